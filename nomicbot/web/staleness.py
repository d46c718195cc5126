"""Which pages of an earlier export may have changed. Most of a long game's pages are about a past that has not."""

import hashlib
import re
from pathlib import Path

import msgspec
from sqlalchemy import func, select

from nomicbot import shipped
from nomicbot.engine import claims, language_kinds
from nomicbot.engine.ruleset import RUNNING
from nomicbot.store import tables
from nomicbot.times import DAY
from nomicbot.version import VERSION
from nomicbot.web import links
from nomicbot.web.sources import Sources

_PAGE = re.compile(r"(rules/at|rules|proposals|archive)/(?!page-|history)([^/]+)(/[0-9]{6}-\w+)?\.html")


class Stamp(msgspec.Struct):
    """Where the game stood at an export."""

    basis: str
    """A digest of what every page depends on."""
    time: int


def stamp_of(sources: Sources) -> Stamp:
    game, store = sources.game, sources.game.store
    folders: list[Path] = [shipped.folder("templates"), store.folder / "templates"]
    templates = [file.read_bytes() for folder in folders for file in sorted(folder.rglob("*")) if file.is_file()]
    posts = tables.outbox.c
    corrections = posts.concerns.contains('"corrected":') | posts.subject.icontains("ruling")
    rulings = store.connection.scalar(
        select(func.count()).where(tables.is_notice, posts.recipient == game.list_address, corrections)
    )
    people = sorted(sources.chronicle.people().items())
    basis = [game.seed_hash, VERSION, templates, rulings, people, sources.mask.basis, game.ended]
    return Stamp(hashlib.sha256(msgspec.json.encode(basis)).hexdigest(), game.now)


class Changes:
    """All that has happened since a day before an export, which allows for mail that came late or was confirmed."""

    def __init__(self, sources: Sources, earlier: Stamp) -> None:
        self._game = sources.game
        self._since = earlier.time - max(DAY, 2 * self._game.cycle)
        store, events = self._game.store, tables.events.c
        changed = select(events.kind, events.key).where(events.stamp >= self._since).distinct()
        self._objects = {tuple(row) for row in store.connection.execute(changed)}
        state = store.kernel.state
        self._cited = {
            state.get(kind, key, "under") for kind, key in self._objects if kind == claims.KINDS["application"]
        }
        self._unresolved = {key for status in ("pending", "open") for key in state.keys("proposal", status)}
        # These pages can show values.
        self._running = {key for status in RUNNING for key in state.keys("rule", status)}
        self._running |= {key.removeprefix("rule ") for key in state.keys(language_kinds.COINED)}
        citations = sources.archive.affected_since(self._since)
        self._mail = {links.Links("", str).mail(citation) for citation in citations}
        days = [day for day in sources.archive.days() if day + DAY <= self._since]
        self._last_old_day = links.formatted(max(days, default=0), links.DATE)

    def may_touch(self, path: str) -> bool:
        if not (found := _PAGE.fullmatch(links.split(path)[0])):
            return True
        folder, key, message = found.groups()
        if folder == "archive":
            return path in self._mail if message else key >= self._last_old_day
        if folder == "rules/at":
            return key >= self._last_old_day
        if folder == "proposals":
            return ("proposal", key) in self._objects or key in self._unresolved or f"Proposal {key}" in self._cited
        return ("rule", key) in self._objects or key in self._running or f"Rule {key}" in self._cited
