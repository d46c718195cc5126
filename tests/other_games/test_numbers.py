"""Suber's renumbering, and his limits on mutable rules."""

from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.reports.chronicle import Chronicle
from tests.other_games.playing import decide, standing

NICE = 'Enact a rule reading "Be nice."'


def test_a_rule_takes_its_mechanics_and_history_to_each_new_number(suber):
    assert "It becomes Rule 301 (Rule 108)." in str(
        decide(suber, 'Amend Rule 206 by replacing "10" with "3".', "Alice")
    )
    between = suber.now
    decide(suber, "Transmute Rule 301.", "Bob")
    assert [suber.rule(206), suber.rule(301), suber.rule(302)["formerly"]] == [None, None, [206, 301]]
    answer = suber.says("Bob", "rule 206", private=True)
    assert "Rule 206 has become Rule 302" in answer
    assert "enacted at the founding" in answer
    assert "amended by Proposal 301 (Alice)" in answer
    decide(suber, NICE, "Carol", against=["Alice", "Bob", "Carol"])
    assert suber.points["Carol"] == -3
    editions = [Chronicle(suber.view).rules_at(time).keys() & {206, 301, 302} for time in (between, suber.now)]
    assert editions == [{301}, {302}]


def test_a_former_number_is_void_and_the_receipt_gives_the_new(suber):
    decide(suber, 'Amend Rule 206 by replacing "10" with "3".', "Alice")
    assert "Rule 206 has become Rule 301" in suber.propose("Repeal Rule 206.", "Bob")


def test_the_turn_goes_on_when_its_own_rule_is_renumbered(suber):
    decide(suber, 'Amend Rule 201 by replacing "1 cycle" with "3 cycles".', "Alice")
    assert "(Rule 301)" in suber.propose(NICE, "Carol")
    assert [suber.wait(2 * 86_400).state["turn"]["player"] for _ in range(2)] == ["Bob", "Carol"]
    assert suber.view.troubled_rules() == []


def test_a_reenacted_rule_takes_the_proposals_number(suber):
    decide(suber, "Repeal Rule 206.", "Alice")
    decide(suber, "Re-enact Rule 206.", "Bob")
    assert (suber.rule(302)["formerly"], suber.rule(302)["mechanics"]) == ([206], "live")


def test_precedence_follows_the_new_number_and_claims_follow_the_rule(suber):
    def weight():
        return suber.store.kernel.value("weight", {"voter": "Bob"})

    decide(suber, 'Enact a rule reading "The weight of a player is 2."', "Alice")
    assert weight() == 1
    decide(suber, 'Amend Rule 207 by replacing "1" with "3".', "Bob")
    assert weight() == 2
    decide(
        suber, 'Enact a rule reading "The weight of a player is 4. This rule takes precedence over Rule 301."', "Carol"
    )
    decide(suber, 'Amend Rule 303 by replacing "4" with "5".', "Alice")
    assert weight() == 5


def test_what_a_rule_has_made_and_counted_goes_with_it(suber):
    rule = "Each player has a Mood, which is a number. A player can cheer, once: increase eir Mood by 1."
    decide(suber, f'Enact a rule reading "{rule} Every 3 cycles: Carol gains 1 point."', "Alice")
    suber.says("Bob", "I cheer.")
    decide(suber, 'Amend Rule 301 by replacing "by 1" with "by 2".', "Bob")
    suber.says("Alice", "I cheer.")
    assert [suber.player(name)["properties"]["Mood"] for name in ("Alice", "Bob")] == [2, 1]
    assert suber.wait(2 * 86_400).points["Carol"] == 1


def test_a_reference_to_a_former_number_leads_to_the_rule(suber):
    decide(suber, 'Enact a rule reading "A player can rebel: repeal Rule 206."', "Alice")
    decide(suber, 'Amend Rule 206 by replacing "10" with "3".', "Bob")
    suber.says("Carol", "I rebel.")
    assert suber.rule(302) is None


def test_a_change_past_the_limit_is_void_and_its_proposal_adopted(suber):
    decide(suber, 'Amend Rule 209 by replacing "25" with "13".', "Alice")
    for text, author in ((NICE, "Bob"), ("Transmute Rule 116.", "Carol")):
        proposal = decide(suber, text, author)
        assert (proposal["status"], proposal["changes"][0]["outcome"]) == ("adopted", "void")
        assert "Rule 301" in proposal["changes"][0]["reason"]
    assert suber.rule(116)["mutable"] is False


def test_the_last_mutable_rule_stays(new_table, suber):
    rules = {1: RuleText(suber.rule(114)["text"], mutable=False), 2: RuleText("Be nice.")}
    table = new_table((), wording=rules, standing=standing())
    outcomes = [decide(table, f"{verb} Rule 2.", "Bob")["changes"][0]["outcome"] for verb in ("Repeal", "Transmute")]
    assert outcomes == ["void", "void"]
