"""Search on the served site, by SQLite's full-text index. The static export has Pagefind's instead."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from nomicbot.reports.archive import Archive
from nomicbot.reports.threads import Place
from nomicbot.reports.view import View

MOST_HITS = 50
MARK, UNMARK = "\x02", "\x03"
"""These stand around the words that matched. No text holds them once it has been cleaned."""
_MAIL_AT_ONCE = 1000
_MOST_WORDS = 20


class Hit(NamedTuple):
    kind: str
    """A "rule", "proposal" or "case"; or mail, which is a "notice" of the Speaker's or a player's "post"."""
    number: int
    excerpt: str


class Search:
    """It lasts from page to page, and indexes only what is new. Text is masked first, or a search could spell out
    an address."""

    def __init__(self) -> None:
        # A database with no name is a temporary file, so a long game's index does not stay in memory.
        self._index = sqlite3.connect("", check_same_thread=False)
        self._index.execute(
            "CREATE VIRTUAL TABLE found USING fts5(kind UNINDEXED, number UNINDEXED, title, text,"
            " tokenize = 'porter unicode61')"
        )
        self._rows: dict[tuple[str, int], tuple[int | None, str]] = {}
        self._mail: set[Place] = set()

    def update(self, view: View, archive: Archive, clean: Callable[[str], str]) -> bool:
        """Whether all is indexed. Mail is taken newest first and a part at a time, so that no visitor waits long."""
        current = {(kind, number): f"{title}\n{text}" for kind, number, title, text in _records(view)}
        for key in [key for key, (_, text) in self._rows.items() if current.get(key) != text]:
            self._index.execute("DELETE FROM found WHERE rowid = ?", [self._rows.pop(key)[0]])
        for key, text in current.items():
            if key not in self._rows:
                self._rows[key] = self._add(*key, clean(text)), text
        places = list(islice((it for it in reversed(archive.places()) if it not in self._mail), _MAIL_AT_ONCE))
        for place, mail in zip(places, archive.at(places, whole=True), strict=True):
            self._mail.add(place)
            text = f"{mail.sender or ''} {mail.subject}\n{mail.own_text}"
            self._add("notice" if place.by_speaker else "post", place.number, clean(text))
        return len(places) < _MAIL_AT_ONCE

    def _add(self, kind: str, number: int, text: str) -> int | None:
        title, _, body = text.partition("\n")
        return self._index.execute("INSERT INTO found VALUES (?, ?, ?, ?)", (kind, number, title, body)).lastrowid

    def find(self, typed: str) -> list[Hit]:
        """What has all the words, and any phrase in quotation marks. The game's records come before its mail."""
        terms = [phrase or word for phrase, word in re.findall(r'["\u201c]([^"\u201d\0]+)["\u201d]|(\w+)', typed)]
        if not terms:
            return []
        rows = self._index.execute(
            "SELECT kind, number, snippet(found, 3, ?, ?, '…', 24) FROM found WHERE found MATCH ?"
            " ORDER BY kind IN ('notice', 'post'), bm25(found, 0, 0, 5, 1) LIMIT ?",
            (MARK, UNMARK, " ".join(f'"{term}"' for term in terms[:_MOST_WORDS]), MOST_HITS),
        )
        return [Hit(*row) for row in rows]


def _records(view: View) -> Iterator[tuple[str, int, str, str]]:
    for rule in view.rules():
        yield "rule", rule.number, f"Rule {rule.number} {rule.title or ''}", rule.text
    for proposal in view.proposals():
        yield "proposal", proposal.number, f"Proposal {proposal.number} {proposal.title or ''}", proposal.text
    for case in view.cases():
        yield "case", case.number, f"Case {case.number}", case.statement
