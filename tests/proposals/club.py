"""A small ruleset with the layouts that real ones have, and a rulebook that records orders."""

import msgspec

from nomicbot import RuleText
from nomicbot.meaning.changes import Change, apply_changes
from nomicbot.meaning.changes.rulebook import BareRulebook
from nomicbot.meaning.prose import squeeze
from nomicbot.readers.proposals import read_changes

RULES = {
    101: RuleText("Members keep the rules.", "Obedience", mutable=False),
    102: RuleText(
        "Dues are 10 coins a month. A late member pays 2 coins more. The Clerk\u2019s word is final.", "Dues"
    ),
    103: RuleText(
        "The Clerk is an office.\n\n"
        "The Clerk reports each week:\n\n"
        "1. the members, with their\n   addresses;\n\n"
        "2. the dues owed; and\n\n"
        "3. the minutes.\n\n"
        "A late report is void. The Clerk may\nresign.",
        "The Clerk",
    ),
    104: RuleText("The Chair shall: a) open each meeting, and b) close it."),
    105: RuleText("Badges are these:\n\n- Red: for rule-\n  abiding members.\n- Blue: for the rest.", "Badges"),
    107: RuleText("Tea is at four.", "Tea"),
}


class Club(BareRulebook):
    def __init__(self):
        super().__init__(RULES)
        self.orders = []

    def adopted(self, proposal):
        return {1: True, 2: False}.get(proposal)

    def perform(self, order, rule):
        self.orders.append(order if rule is None else (rule, order))
        return "applied", "Done."

    @property
    def changed(self):
        texts = {number: squeeze(rule.text) for number, rule in self.rules.items() if rule != RULES.get(number)}
        return texts | dict.fromkeys(RULES.keys() - self.rules.keys())


def adopt(text):
    """Through JSON, as a game stores it."""
    club = Club()
    stored = msgspec.json.encode(read_changes(text))
    club.results = apply_changes(msgspec.json.decode(stored, type=list[Change]), club)
    club.outcomes = " ".join(result.outcome for result in club.results)
    return club


def swapped(number, *pairs):
    text = squeeze(RULES[number].text)
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert text.count(old) == 1
        text = text.replace(old, new)
    return {number: text}
