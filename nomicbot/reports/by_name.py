"""The answer to a private message that is just the name of something that players have declared."""

import re

import inflection
from msgspec import Struct

from nomicbot.meaning.language import built_in
from nomicbot.reports.declared import Declared
from nomicbot.reports.records import Board, Election, Fact, Group, Item, Motion, Status


class Found(Struct):
    values: list[Fact] = []
    statuses: list[Status] = []
    boards: list[Board] = []
    groups: list[Group] = []
    motions: list[Motion] | None = None
    elections: list[Election] | None = None


def _plain(name: str) -> str:
    return inflection.singularize(" ".join(name.casefold().strip("?. ").split()).removeprefix("the "))


def look_up(declared: Declared, words: str) -> Found | None:
    wanted = _plain(re.sub(r"(?i)^(?:who|where)(?:'s| is| are) ", "", words))
    if numbered := re.fullmatch(r"motion #?(\d{1,9})", wanted):
        return Found(motions=[motion]) if (motion := declared.motion(int(numbered[1]))) else None
    if wanted in ("motion", "open motion"):
        return Found(motions=declared.motions())
    if wanted == "election":
        return Found(elections=declared.elections())
    found = Found(
        [fact for fact in declared.values() if _plain(fact.name) == wanted],
        [status for status in declared.statuses() if _plain(status.name) == wanted],
        [board for board in declared.boards if _plain(board.name) == wanted],
        [group for group in declared.kinds if wanted in (_plain(group.kind), _plain(group.plural))],
        elections=[election for election in declared.elections() if _plain(election.office) == wanted] or None,
    )
    items = [Item(owner, None, [fact], [], {}) for owner, fact in declared.having(lambda name: _plain(name) == wanted)]
    if (item := declared.thing(words.strip("?. "))) and (item.notes or item.kind not in built_in.KINDS):
        items.append(item)
    found.groups += [Group("", "", items)] if items else []
    return found if found != Found() else None
