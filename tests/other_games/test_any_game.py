"""Seeded random games of Suber's Nomic, and its code as a player's own. `new_table` verifies each at its end."""

from random import Random

import pytest

from nomicbot import times
from nomicbot.engine.programs import shipped_sources
from tests.other_games.playing import decide
from tests.table import START

NAMES = ["Alice", "Bob", "Carol", "Dave"]


def change(chance, table):
    rule = chance.choice([number for number in table.state["rules"] if number != "201"])
    return chance.choice(
        [
            'Enact a rule reading "Every 2 cycles: each moving player gains 1 point."',
            f'Amend Rule {rule} by appending "When a proposal is adopted: each absent player loses 1 point."',
            f'Retitle Rule {rule} to "Odds".',
            f"Transmute Rule {rule}.",
            f"Repeal Rule {rule}.",
            'Retitle the rule titled "Turns" to "Rota".',
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_after_late_mail_and_rulings_the_stored_game_is_the_journals(resumed, seed):
    chance, table = Random(seed), resumed("Alice", 1)
    for sent in range(90):
        table.wait(chance.choice([30, times.HOUR, 7 * times.HOUR]))
        state, name = table.state, chance.choice(NAMES)
        mover, case = (state["turn"] or {}).get("player", name), len(state["cases"])
        name, text = chance.choice(
            [
                *[(mover, f"I submit the following proposal:\n{{\n{change(chance, table)}\n}}")] * 4,
                *[(name, f"I vote FOR {max(state['proposals'], default=310)}.")] * 10,
                (name, chance.choice(["I register.", "I forfeit. I register."])),
                (name, chance.choice(['I call for judgement on "Time flies."', f"I overrule case {case}."])),
                (name, f"I judge case {case} FALSE."),
                ("referee", f"Ruling: message <m{max(sent - chance.randrange(1, 9), 0)}@example.org> has no effect."),
            ]
        )
        table.says(name, text, id=f"m{sent}", dated=f"{max(table.now - START - chance.randrange(200), 0)}s")
    table.reopen()
    assert any(proposal["status"] == "adopted" for proposal in table.state["proposals"].values())
    assert not any(rule.failed for rule in table.view.rules())


@pytest.mark.parametrize("file", ["201_turns", "202_a_turn", "212_judgement"])
def test_a_rules_code_can_be_copied_edited_and_proposed(suber, file):
    code = shipped_sources()[f"suber/{file}"] + "\n# Ours now."
    proposal = decide(suber, f"Give Rule {file[:3]} these mechanics:\n{{{{{{\n{code}\n}}}}}}", "Alice")
    assert proposal["changes"][0]["outcome"] == "applied", proposal["changes"][0]["reason"]
    suber.says("Bob", 'I call for judgement on the statement "Time flies."')
    suber.says("Alice", "I judge case 1 TRUE.")
    for name in ("Bob", "Carol"):
        suber.says(name, "I overrule case 1.")
    decide(suber, "Repeal Rule 210.", "Bob")
    assert (suber.points["Bob"], suber.state["turn"]["player"], suber.view.case(1).judges) == (
        11,
        "Carol",
        ["Alice", "Carol"],
    )
    assert suber.view.troubled_rules() == []
