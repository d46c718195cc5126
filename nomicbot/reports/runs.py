"""Sums a run of like results, so that an action done many times takes one entry of a receipt."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from nomicbot.engine.records import Result
from nomicbot.english.inflection import plural, singular

SHORTEST_RUN = 3
_MOST_ROLLS = 50
_GAIN = re.compile(r"(?P<who>[^:]+): (?P<amount>[-+]\d{1,30}) (?P<unit>[^.]+)\.")
_ROLL = re.compile(r"The roll of (?P<dice>\d+d\d+) is (?P<total>\d{1,30})(?: \(.*\))?\.")
_SETTING = re.compile(r"(?P<what>(?:The|.+?'s) [\w ]+?) is now .+\.")


class Run(NamedTuple):
    result: Result
    times: int


def runs(results: Iterable[Result]) -> list[Run]:
    found = []
    for _, group in groupby(results, lambda it: replace(it, said=[]) if it.ok else it):
        same = list(group)
        if len(same) < SHORTEST_RUN or not same[0].action:
            found += [Run(it, 1) for it in same]
        else:
            said = _summed([line for it in same for line in it.said]) if same[0].ok else same[0].said
            found.append(Run(replace(same[0], said=said), len(same)))
    return found


def _subject(line: str) -> tuple[str, ...]:
    if gain := _GAIN.fullmatch(line):
        return "gain", gain["who"], singular(gain["unit"])
    if roll := _ROLL.fullmatch(line):
        return "roll", roll["dice"]
    return ("setting", setting["what"]) if (setting := _SETTING.fullmatch(line)) else ("other", line)


def _summed(lines: list[str]) -> list[str]:
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for line in lines:
        alike[_subject(line)].append(line)
    return [_as_one(subject[0], same) if same[1:] else same[0] for subject, same in alike.items()]


def _as_one(sort: str, lines: list[str]) -> str:
    if sort == "gain":
        gains = [found for line in lines if (found := _GAIN.fullmatch(line))]
        total = sum(int(it["amount"]) for it in gains)
        units = {abs(int(it["amount"])) == 1: it["unit"] for it in gains}
        unit = units.get(abs(total) == 1) or (singular if abs(total) == 1 else plural)(gains[0]["unit"])
        return f"{gains[0]['who']}: {total:+d} {unit} in all."
    if sort == "roll":
        rolls = [found for line in lines if (found := _ROLL.fullmatch(line))]
        totals = [int(it["total"]) for it in rolls]
        shown = ", ".join(map(str, totals[:_MOST_ROLLS])) + ", ..." * (len(totals) > _MOST_ROLLS)
        return f"The {len(rolls)} rolls of {rolls[0]['dice']} come to {sum(totals)} ({shown})."
    return lines[-1] if sort == "setting" else f"{lines[0]} ({len(lines)} times)"
