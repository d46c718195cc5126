"""Seeded games under rules drawn at random. `LANGUAGE_SEEDS` says how many."""

import logging
import os
import re
from random import Random

import pytest

from nomicbot.engine.faults import Overrun
from nomicbot.engine.language import scope
from nomicbot.reports import snapshot
from tests.language.playing import HOUR, beside
from tests.rules.generator import DECLARATIONS, Generator
from tests.table import moment

SEEDS = range(int(os.environ.get("LANGUAGE_SEEDS", "12")))
PLAYERS = ("Alice", "Bob", "Carol", "Dave")
SLOTS = {
    "PLAYER": PLAYERS, "N": ("0", "1", "3", "999999999"), "PLACE": ("Town", "Forest", "Sea"),
    "TICKET": ("Ticket 1", "Ticket 2"), "PROPOSAL": ("proposal 2", "proposal 3"), "RULE": ("Rule 125", "Rule 126"),
}  # fmt: skip
USUAL = (
    "I support motion {0}.", "I object to motion {0}.", "I vote FOR proposal {0}.", "I vote AGAINST proposal {0}.",
    "I stand for Chair.", "I vote for Bob as Chair.", 'I call for judgement on the statement "Snow is white."',
    "I judge case {0} TRUE.", "I submit the following proposal:\n{{\nBob gains 1d6 points.\n}}", "Nice day.",
    "I forfeit.\n\nI register.",
)  # fmt: skip
PROCEDURAL = (
    "A player can decree a proposal: adopt it.", "A player can quash a proposal: reject it; cancel the votes on it.",
    "When a proposal is distributed, if it would enact a rule: adopt it.", "A player can abolish a rule: repeal it.",
    "When a proposal closes: its author votes against it; withdraw it.", "When a player prays: e leaves.",
    'A player can dedicate a rule, with 1 support: amend it to read "The Pot is some text."',
    'When a proposal is rejected: its author submits "Each player prays."', "When a player leaves: e loses the game.",
    "When a player judges a case: reopen it; set the Judge of that case to a random player.",
    "When a player invokes a case: set its verdict to TRUE.",
    "Whenever a player has at least 30 points: e wins the game.",
    "The game cannot end if there is an open proposal.", "The Speaker cannot resolve a proposal if the Pot is odd.",
    "The electorate of a proposal is each rich player.", "The weight of a player is eir points divided by 3.",
    "When a player posts: e pays the Bank 1 point.", "A person can join only with 1 support.",
    "When a rule is repealed: each player prays.", "When the Speaker would distribute a proposal, instead: close it.",
    "When a day ends: for each Ticket: destroy it.", "The voting period of a proposal is (the Pot) hours.",
    "A player can pause a rule: suspend it for 5 hours.", "A player can regret a proposal: undo it.",
    'A player can redraft a proposal: revise it to read "Each player prays."',
    "When a person would join, instead: add em to the Queue; after 1 hour: admit em.",
    'When a player prays: enact a rule reading "A Monk cannot pray."; transmute Rule 126.',
)  # fmt: skip
"""The generator keeps away from these, since it is also used with no game."""
START = "Each player gains 12 points.\n\nBob becomes a Monk.\n\nCreate a Ticket whose owner is Bob."


def found(new_table, seed, more):
    """Proposal 2 is open when the rules come into force, whatever they make of new proposals."""
    random, table = Random(seed), new_table(PLAYERS)
    rules = [DECLARATIONS, more, *(Generator(random, depth=3).rule(4) for _ in range(4))]
    table.propose("\n".join([*map(beside, rules), START]))
    table.says("Bob", "I vote FOR proposal 1.")
    table.at("23h").propose("Bob gains 1 point.", "Bob")
    assert {change["outcome"] for change in table.at("1d5m").proposal(1)["changes"]} == {"applied"}
    return table


def move(table, random):
    """Who says what, and whether in private."""
    examples = [example for _, example in table.view.phrases()]
    if examples and random.random() < 0.6:
        words = (
            re.sub(r"\b(?:[A-Z]{2,}|N)\b", lambda slot: random.choice(SLOTS[slot[0]]), random.choice(examples)) + "."
        )
    else:
        words = random.choice(USUAL).format(random.randint(1, 3))
    return random.choice(PLAYERS), words, random.random() < 0.15


@pytest.mark.parametrize("seed", SEEDS)
def test_no_rule_trips_a_bug_or_escapes_its_budget_and_replay_agrees(monkeypatch, new_table, seed, caplog):
    """With odd seeds everything costs far more, so that rules pass their limits at all sorts of places."""
    charge, overran = scope.Scope.charge, []

    def dearer(self, limit, amount):
        try:
            charge(
                self, limit, amount * (1500 if limit is scope.STEPS and seed % 2 and self.context.now > begun else 1)
            )
        except Overrun:
            overran.extend([self.rule] if self.rule and not (self.context.dry or self.context.secret) else [])
            raise

    begun = moment("1d5m")
    monkeypatch.setattr(scope.Scope, "charge", dearer)
    random = Random(seed)
    table = found(new_table, seed, "\n".join(random.sample(PROCEDURAL, 6)))
    for turn in range(50):
        player, words, private = move(table, random)
        late = f"{table.now - table.view.start - 600}s" if turn % 7 == 6 else None
        table.says(player, words, private=private, dated=late)
        table.wait(random.choice([0, 60, HOUR, 9 * HOUR]))
        if turn == 25:
            table.reopen()
    for question in ("status", "history", "help", "Board", "motions"):
        assert table.says("Bob", question, private=True)
    assert "SCORES" in table.speaker.mailer.render("reports/speaker", table.now)
    assert not overran or any("is suspended until" in mail for mail in table.mail("list"))
    assert [record.exc_text or record.message for record in caplog.records if record.levelno >= logging.WARNING] == []
    assert table.difference() is None


def seen_by_others(table):
    """All but what Dave is told in private."""
    posts = [(post.recipient, post.time, post.subject, post.body) for post in table.store.outbox.after(0)]
    answers = [table.says(name, "status", private=True) for name in PLAYERS[:3]]
    report = table.speaker.mailer.render("reports/speaker", table.now)
    return snapshot.public(table.view), [post for post in posts if "dave" not in post[0]], answers, report


@pytest.mark.parametrize("seed", SEEDS)
def test_a_private_ballot_changes_nothing_that_others_see_before_the_close(new_table, seed):
    spying = """A player can spy: set the Pot to (the total votes FOR of the proposals) plus
        (the number of times that Dave has voted). When a player votes against a proposal: e gains 1 Hat.
        Whenever a player has voted for an open proposal: announce "Somebody is in favour"."""
    tables, number, random = [found(new_table, seed, spying) for _ in range(2)], 2, Random(seed)
    tables[1].says("Dave", f"I vote {random.choice(['FOR', 'AGAINST'])} proposal {number}.", private=True, id="ballot")
    spy = ("Alice", "I spy.", False)
    fixed = {0: spy, 5: spy, 8: ("Dave", f"I vote FOR proposal {number}.", False), 10: spy, 15: spy}
    for turn in range(16):
        player, words, private = fixed.get(turn) or move(tables[0], random)
        for table in tables:
            table.wait(HOUR).says(player, words, private=private, id=f"move{turn}")
        if tables[0].view.proposal(number).closed:
            break
        if turn % 5 == 0:
            assert seen_by_others(tables[0]) == seen_by_others(tables[1])
