"""Seeded random games, rulings and late mail included. The `new_table` fixture verifies each at its end."""

from copy import deepcopy
from random import Random

import pytest

from nomicbot import times
from nomicbot.speaker.audit import BEGINNING
from tests.table import START

NAMES = ["Alice", "Bob", "Carol", "Dave", "Erin"]
CHANGES = [
    'Enact a rule reading "Be nice."',
    'Enact a rule reading "When a proposal is rejected, its author loses 3 points."',
    'Amend Rule 118 by replacing "10 points" with "20 points".',
    'Amend Rule 118 by replacing "voted" with "argued".',
    'Amend Rule 119 by replacing "24 hours" with "12 hours".',
    "Repeal Rule 114.",
    "Repeal Rule 125.",
    "Give Bob 7 points.",
    "Erin loses the game.",
    "Whoever wrote the limerick gets 4 points.",
]


def everything(kernel, kinds):
    return deepcopy({kind: dict(kernel.state.objects(kind)) for kind in kinds})


def move(chance, table, sent, rulings):
    name, number = chance.choice(NAMES), len(table.view.proposals()) - chance.randrange(2)
    cited = f"message <m{chance.randrange(sent + 3)}@example.org>"
    if rulings and chance.random() < 0.15:
        return "referee", "Ruling: " + chance.choice(
            [
                f"{cited} has no effect.",
                f'{cited} means "I vote FOR {number}".',
                f"{cited} was sent at {times.written(chance.randint(START, table.now))}.",
                f"proposal {number - 1} means {{ {chance.choice(CHANGES)} }}",
                f"Rule 118 {chance.choice(['keeps its', 'has no'])} mechanics.",
                f"set {name}'s points to {chance.randrange(30)}.",
                "extend all deadlines by 3 hours.",
            ]
        )
    return name, chance.choice(
        [
            *[f"I vote {chance.choice(['FOR', 'FOR', 'AGAINST'])} {number}."] * 6,
            *[f"I submit the following proposal:\n{{\n{chance.choice(CHANGES)}\n}}"] * 2,
            *["I register.", "I forfeit. I register.", "I buy 3 Tiles.", "I give Bob 50 Yaks."],
            f"I dispute {cited}.",
            'I invoke judgement on the statement "Time flies."',
            f"I judge case {len(table.view.cases())} {chance.choice(['TRUE', 'UNDECIDED'])}.",
        ]
    )


def play(chance, table, count, rulings):
    earlier = []
    for sent in range(count):
        table.wait(chance.choice([20, 60, 3 * times.HOUR, 7 * times.HOUR]))
        name, text = move(chance, table, sent, rulings)
        earlier.append((name, text, f"m{sent}"))
        if chance.random() < 0.15:
            # Another copy of a recent message, or other words under its Message-ID.
            author, words, message_id = chance.choice(earlier[-4:])
            table.says(author, chance.choice([words, words, text]), id=message_id, private=chance.random() < 0.3)
        dated = f"{max(table.now - START - chance.randrange(200), 0)}s"
        table.says(name, text, id=f"m{sent}", dated=dated, private=name != "referee" and chance.random() < 0.2)
        if chance.random() < 0.05:
            table.reopen()


@pytest.mark.parametrize("seed", range(5))
def test_undoing_any_run_of_actions_restores_the_state(new_table, seed):
    chance, table = Random(seed), new_table(word_game=True)
    play(chance, table, 30, rulings=False)
    then = table.wait(times.HOUR).now
    kinds = table.store.objects.kinds()
    before = everything(table.store.kernel, kinds)
    play(Random(seed + 100), table.wait(times.HOUR), 60, rulings=False)
    every_kind = {*kinds, *table.store.objects.kinds()}
    assert everything(table.store.kernel, kinds) != before
    assert everything(table.store.before((then + 1, 0)), every_kind) == {kind: {} for kind in every_kind} | before
    assert not any(everything(table.store.before(BEGINNING), every_kind).values())


@pytest.mark.parametrize("seed", range(12))
def test_after_any_rulings_the_stored_game_is_the_journals(new_table, seed):
    table = new_table(word_game=seed % 2 == 0, distribute=["at once", "each cycle"][seed % 3 == 0])
    play(Random(seed), table, 90, rulings=True)
    table.reopen()
    assert any("ruling has been made" in mail for mail in table.mail("list"))
    assert table.difference() is None
