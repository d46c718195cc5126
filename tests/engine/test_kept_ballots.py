"""A rule that fails on ballots loses none, and betrays none before the close."""

import pytest

from nomicbot.engine.programs import shipped_sources
from nomicbot.engine.sandbox import workers
from tests.sandbox.code import adopt, attaching, enact

SPIN = "\n    while game.balance('Carol', 'points') < 1: pass"
DIVIDE = "\n    1 // game.balance('Carol', 'points')"


@pytest.fixture(autouse=True)
def short_overruns(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS", 0.2)


def edited(name, after="", added=""):
    """A player's copy of a shipped rule, with a line more."""
    source = shipped_sources()[f"blitz/{name}"].split('"""', 2)[2]
    assert after in source
    return attaching(source.replace(after, after + added, 1), f"Rule {name[:3]}")


ON_BALLOTS = edited("113_voting", "choice: str) -> None:", SPIN)
BROKEN = {
    "overruns on a ballot": (113, ON_BALLOTS),
    "fails on a ballot": (113, edited("113_voting", "choice: str) -> None:", DIVIDE)),
    "overruns in counting": (113, edited("113_voting", "event: Closed) -> None:", SPIN)),
    "overruns in closing": (112, edited("112_distribution", "def close(game: Game, key: str) -> None:", SPIN)),
    "overruns in resolving": (115, edited("115_resolution", "key: str) -> str | None:", SPIN)),
    "overruns in deciding": (116, edited("116_adoption", "event: Resolving) -> None:", SPIN)),
}


def vote(table):
    table.propose("Give Bob 7 points.")
    table.mail()
    return [table.says(name, f"I vote {choice} proposal 2.", private=True) for name, choice in VOTES.items()]


VOTES = {"Alice": "for", "Bob": "for", "Carol": "against"}


@pytest.mark.parametrize("how", BROKEN)
def test_the_count_waits_until_the_rule_is_restored(table, how):
    rule, text = BROKEN[how]
    adopt(table, text)
    vote(table)
    table.wait(86399)
    assert [table.rule(rule).get("suspended", False), table.mail("list")] == [False, []]
    table.wait(3600)
    assert [table.rule(rule)["suspended"], table.proposal(2)["status"]] == [True, "open"]
    assert "Every ballot is kept" in " ".join(table.mail("list"))
    assert "Failed" in table.says("Alice", "I vote AGAINST proposal 2.")
    table.rules("set Carol's points to 1.")
    table.rules(f"Rule {rule} is no longer suspended.")
    table.wait(3600)
    assert [table.proposal(2)["status"], table.proposal(2)["votes"], table.points["Bob"]] == ["adopted", VOTES, 7]
    assert table.difference() is None


def test_new_code_counts_them_too(table):
    adopt(table, ON_BALLOTS)
    assert all("you need not send it again" in receipt for receipt in vote(table))
    table.wait(90000).rules(edited("113_voting").replace("Give Rule 113", "Rule 113 has"))
    assert table.wait(3600).proposal(2)["votes"] == VOTES


def test_restoring_code_that_still_overruns_loses_nothing(table):
    adopt(table, ON_BALLOTS)
    vote(table)
    table.wait(90000).rules("Rule 113 is no longer suspended.")
    assert [table.wait(3600).rule(113)["suspended"], table.proposal(2)["status"]] == [True, "open"]
    table.rules("set Carol's points to 1.")
    table.rules("Rule 113 is no longer suspended.")
    assert table.wait(3600).proposal(2)["votes"] == VOTES


def test_ballots_sent_while_the_rule_is_suspended_are_kept_in_order(table):
    adopt(table, ON_BALLOTS)
    vote(table)
    table.wait(80000).propose("Give Bob 1 point.")
    table.wait(10000)
    assert "is kept" in table.says("Bob", "I vote AGAINST proposal 3.")
    assert "both ways" in table.says("Carol", "I vote FOR proposal 3. I vote AGAINST proposal 3.")
    table.rules("set Carol's points to 1.")
    table.rules("Rule 113 is no longer suspended.")
    table.says("Bob", "I vote FOR proposal 3.")
    assert table.wait(86400).proposal(3)["votes"] == {"Bob": "against"}
    assert "that vote is final" in table.mail("Bob")[-1]


def test_a_veto_that_overruns_is_passed_over_and_suspended_at_the_close(table):
    enact(
        table,
        "@rule.veto('vote')\ndef spin(game, actor, proposal, choice):" + SPIN,
        "This rule prevails over Rule 113.",
    )
    vote(table)
    assert not table.wait(86399).rule(125).get("suspended")
    assert [table.wait(3600).rule(125)["suspended"], table.proposal(2)["votes"]] == [True, VOTES]
