"""A long game keeps its old ballots, deeds and notes packed, and loads a kind whole once it is much asked for."""

import pytest

from nomicbot.engine import declared, state

COUNTING = "A player can tally: e gains (the number of times that e has voted) Hats. Hats are a currency."


@pytest.mark.parametrize("reopened", [False, True])
def test_what_is_packed_can_be_read_and_recomputed(table, monkeypatch, reopened):
    monkeypatch.setattr(state, "_FEW", 2)
    monkeypatch.setattr(state, "_MANY", 2)
    for number in range(1, 6):
        table.propose("Give Carol 1 point.")
        table.says("Bob", f"I vote FOR {number}.", id=f"vote{number}")
        table.wait(25 * 3600)
    assert table.store.kernel.state._packed
    if reopened:
        table.reopen()
    table.adopt(f'Enact a rule reading "{COUNTING}"', author="Carol")
    table.rules('message <vote1@example.org> means "I vote AGAINST 1."')
    table.rules("message <vote2@example.org> has no effect.")
    table.says("Bob", "I tally.")
    assert [table.proposal(number)["status"] for number in (1, 2, 3)] == ["rejected", "rejected", "adopted"]
    assert table.player("Bob")["assets"] == {"Hat": 5}, "on every proposal but the second"


def test_a_forecast_leaves_nothing_of_its_rules_and_nothing_to_derive_again(table):
    before = declared.names_in_force(table.store.kernel.state)
    table.propose(f'Enact a rule reading "{COUNTING}"')
    assert declared.names_in_force(table.store.kernel.state) is before
    assert before.find("currency", "Hats") is None
