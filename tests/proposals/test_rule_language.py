"""What the reader of proposals hands on to the rule language."""

import pytest

from nomicbot import RuleText
from nomicbot.meaning.changes import apply_changes, orders
from nomicbot.meaning.changes.rulebook import BareRulebook
from nomicbot.readers.proposals import read_changes

SAYS = 'When a player joins: announce "Welcome, {that player}".'


class Recording(BareRulebook):
    def __init__(self):
        super().__init__({131: RuleText("Be kind.")})
        self.orders, self.effects = [], []

    def perform(self, order, rule):
        self.orders.append((rule, order))
        return ("applied", "") if isinstance(order, orders.Mechanics) else ("referee", "Unknown.")

    def try_effect(self, text):
        self.effects.append(text)
        return "applied", ""


def applied(text):
    rulebook = Recording()
    apply_changes(read_changes(text), rulebook)
    return rulebook


@pytest.mark.parametrize(
    "enactment",
    [
        'Enact a rule reading "Greet newcomers." It works like this: { SAYS }',
        'Enact a rule reading "Greet newcomers.", which works like this: {SAYS}.',
        "Enact a rule:\n{\nGreet newcomers.\n}\nIt works like this:\n{{{\nSAYS\n}}}",
        "Enact a rule:\n\nGreet newcomers.\n\nIt works like this:\n\n{\n  SAYS\n}",
        "Enact a rule:\nGreet newcomers.\nIt works like this:\n{ SAYS }",
        "Enact a rule:\n    Greet newcomers.\nThe new rule works like this:\n    SAYS",
    ],
)
def test_sentences_go_beside_a_new_rule(enactment):
    rulebook = applied(enactment.replace("SAYS", SAYS))
    assert rulebook.rules[132].text == "Greet newcomers."
    assert rulebook.orders == [(132, orders.Mechanics("sentences", SAYS))]


@pytest.mark.parametrize(
    ("words", "how"),
    [
        ("Rule 131 works like this:", "sentences"),
        ("Ruling: Rule 131 also works like this:", "more sentences"),
        ('Append "Greet." to Rule 131. It also works like this:', "more sentences"),
    ],
)
def test_sentences_go_beside_an_old_rule(words, how):
    assert applied(f"{words} {{ {SAYS} }}").orders == [(131, orders.Mechanics(how, SAYS))]


def test_sentences_that_nothing_sets_off_are_not_done_once():
    rulebook = applied("Rule 131 works like this: Bob is a Monk. Each player loses half of eir points.")
    assert rulebook.orders == rulebook.effects == []


@pytest.mark.parametrize(
    "effect",
    [
        "Each player loses half of eir points.",
        "Bob becomes the Chair.",
        "Set the Mill Price to 12.",
        "Set the Mill Price to 12 plus the Toll.",
        "Add Bob to the front of the Queue.",
        "Remove Bob from the Queue.",
        "Create a Ticket whose owner is Bob.",
        'Announce "It rains. Stay in."',
        "Bob gains 2 points and Carol becomes a Monk.",
        "If Bob is a Monk: Bob gains 2 points; otherwise: nothing happens.",
        "For each Monk: (a) e gains 1 point; (b) e ceases to be a Monk.",
        "For each Monk:\n(a) e gains 1 point;\n(b) e ceases to be a Monk.",
        "After 2 cycles: Bob ceases to be the Chair.",
    ],
)
def test_other_sentences_are_tried_whole_as_effects(effect):
    rulebook = applied(f"Repeal Rule 131. {effect}\n\nEnact a rule: {{ Be brief. }}")
    assert rulebook.effects == [effect]
    assert list(rulebook.rules) == [132]


@pytest.mark.parametrize(
    "text",
    [
        "Bob becomes the Chair. This applies only in winter.",
        "None of what follows happens unless it rains. Bob becomes the Chair.",
        'Amend Rule 131 to read "Be brief.',
    ],
)
def test_what_may_be_governed_or_is_a_faulty_rule_change_is_not_tried(text):
    assert applied(text).effects == []
