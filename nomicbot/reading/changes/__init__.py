"""The amendment reader: English in, changes to rules out."""

import re
from dataclasses import replace

from msgspec import Struct

from nomicbot.reading.changes.orders import Grant
from nomicbot.reading.changes.rulebook import Result, Rulebook, RuleText


class Change(Struct):
    text: str


def read_changes(text: str) -> list[Change]:
    return [Change(" ".join(part.split())) for part in re.split(r"\n\s*\n", text) if part.strip()]


def transmutes(changes: list[Change]) -> bool:
    return any(change.text.startswith("Transmute") for change in changes)


def edits_rules(change: Change) -> bool:
    return change.text.lower().startswith(("amend", "repeal", "enact", "transmute"))


def apply_changes(changes: list[Change], rulebook: Rulebook) -> list[Result]:
    return [_apply(change.text, rulebook) for change in changes]


def _apply(text: str, book: Rulebook) -> Result:
    if found := re.fullmatch(r'Enact a rule reading "(.*)"\.?', text):
        return Result(text, "applied", f"Rule {book.enact(RuleText(found[1]))} is enacted.")
    if found := re.fullmatch(r"Give (\w+) (\d+) points?\.", text):
        return Result(text, *book.perform(Grant([found[1]], "points", int(found[2])), None))
    if found := re.fullmatch(r'(?:Repeal|Amend) Rule (\d+)(?: by replacing "([^"]*)" with "([^"]*)")?\.', text):
        number = int(found[1])
        rule = book.rules.get(number)
        if not rule or not rule.mutable or (found[2] and rule.text.count(found[2]) != 1):
            return Result(text, "void", "It cannot be done (Rule 103).")
        if found[2]:
            book.amend(number, replace(rule, text=rule.text.replace(found[2], found[3])))
        else:
            book.repeal(number)
        return Result(text, "applied", f"Rule {number} is changed.")
    return Result(text, "referee", "This was not understood.")
