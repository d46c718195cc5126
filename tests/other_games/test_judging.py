"""Suber's Judges, overruling, and the win by paradox."""

import pytest

from tests.other_games.playing import decide

CALL = 'I call for judgement on the statement "Time flies."'


def test_a_case_waits_for_the_first_turn(new_table):
    table = new_table(initial_set="suber")
    table.says("Carol", CALL)
    assert table.case(1)["judge"] is None
    assert table.at("24h").case(1)["judge"] == "Carol"


def test_late_judges_give_way_unfined_until_the_mover_is_reached(suber):
    suber.says("Bob", CALL)
    assert [suber.at(time).case(1)["judge"] for time in ("26h", "50h", "74h")] == ["Carol", "Bob", None]
    assert (suber.case(1)["verdict"], set(suber.points.values())) == ("DISMISSED", {0})
    assert "Nobody is left to judge it" in suber.mail("list")[-1]


def test_all_the_others_must_overrule_in_time(suber):
    suber.says("Bob", CALL)
    assert "no judgement to overrule" in suber.says("Bob", "I overrule case 1.")
    suber.says("Carol", "I judge case 1 TRUE.")
    assert "cannot overrule emself" in suber.says("Carol", "I overrule case 1.")
    assert "Still to agree on Case 1: Bob." in suber.says("Alice", "I overrule the judgement.")
    suber.says("Bob", "I vote to overrule the judgement in case 1.")
    assert (suber.case(1)["judge"], suber.case(1)["verdict"]) == ("Bob", None)
    assert "overruled Carol, whose judgement is erased. The Judge is Bob." in suber.mail("list")[-1]
    suber.says("Bob", "I judge case 1 FALSE.")
    suber.says("Carol", "I overrule case 1.")
    assert "has run out" in suber.at("50h").says("Alice", "I overrule case 1.")
    assert suber.case(1)["verdict"] == "FALSE"


def test_a_paradox_wins_once_the_judgement_has_outlasted_overruling(suber):
    assert "(Rule 213)" in suber.says("Bob", "I claim the win by paradox.")
    suber.says("Alice", "I claim the win by paradox.")
    suber.says("Carol", "I judge case 1 TRUE.")
    for name in ("Alice", "Bob"):
        suber.at("30h").says(name, "I overrule case 1.")
    suber.says("Bob", "I judge case 1 TRUE.")
    assert not suber.at("53h").state["over"]
    assert suber.at("55h").state["winners"] == ["Alice"]


def test_the_procedure_judges_again_once_the_rule_is_repealed(suber):
    suber.says("Bob", CALL)
    suber.at("26h")
    decide(suber, "Repeal Rule 212.", "Alice")
    suber.says("Carol", CALL)
    assert suber.case(2)["judge"] in ("Alice", "Bob")
    suber.says(suber.case(1)["judge"], "I judge case 1 TRUE.")
    assert suber.case(1)["verdict"] == "TRUE"


def test_cases_are_still_judged_once_turns_are_abolished(suber):
    decide(suber, "Repeal Rule 201.", "Alice")
    suber.says("Carol", CALL)
    assert suber.case(1)["judge"] == "Bob"


def challenged(table, applicant, challenger):
    decide(table, 'Enact a rule reading "Whoever sings best is owed something."', "Alice")
    decide(table, 'Amend Rule 301 by replacing "best" with "loudest".', "Bob")
    table.says(applicant, "Under Rule 301, I gain 2 points.")
    assert table.state["applications"]["1"]["under"] == "Rule 302"
    table.says(challenger, "I challenge application 1.")
    return table


def test_a_challenge_skips_its_parties_and_is_not_overruled(suber):
    challenged(suber, "Bob", "Carol").says("Alice", "I judge case 1 TRUE.")
    assert "support or challenge that instead" in suber.says("Carol", "I overrule case 1.")
    assert suber.wait(90_000).state["applications"]["1"]["status"] == "upheld"


@pytest.mark.parametrize(("answer", "status"), [("I support application 1.", "upheld"), ("Hm.", "struck")])
def test_the_players_decide_a_challenge_that_only_the_mover_could_judge(suber, answer, status):
    assert challenged(suber, "Alice", "Bob").case(1)["verdict"] == "DISMISSED"
    assert "None" not in " ".join(suber.mail("list"))
    suber.says("Carol", answer)
    assert suber.wait(90_000).state["applications"]["1"]["status"] == status
