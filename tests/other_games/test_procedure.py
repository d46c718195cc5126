"""A game that is taken over: the procedure, and mechanics by wording."""

import re

import pytest

from nomicbot.engine import procedure
from nomicbot.engine.shipped_sets import shipped_set
from nomicbot.meaning import originals
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.meaning.standing import Choices, Player, Standing
from tests.other_games.playing import decide, standing
from tests.table import LIST, SPEAKER, address

NICE = 'Enact a rule reading "Be nice."'
BLANKS = {"list": LIST, "speaker": SPEAKER, "cycle": "24 hours", "cycles": "30"} | procedure.blanks(Choices())
OURS = {name: {rule.number: rule.text for rule in shipped_set(name, BLANKS)} for name in ("blitz", "suber")}


@pytest.fixture
def taken(new_table):
    def take(*texts, state=None, **choices):
        rules = {10 * place: RuleText(text) for place, text in enumerate(texts or ["Be good."], 1)}
        return new_table(
            (), wording=rules, standing=state or standing(), choices=Choices(**choices), distribute="each cycle"
        )

    return take


def mechanics(table):
    return [rule["mechanics"] for rule in table.state["rules"].values()]


@pytest.mark.parametrize(
    ("choices", "against", "silent", "status"),
    [
        ({}, ["Bob"], ["Carol"], "rejected"),
        ({}, [], ["Carol"], "adopted"),
        ({}, [], ["Bob", "Carol"], "rejected"),
        ({"quorum": "1"}, [], ["Bob", "Carol"], "adopted"),
        ({"quorum": "0", "majority": "2/3"}, [], ["Alice", "Bob", "Carol"], "rejected"),
        ({"majority": "2/3"}, ["Bob"], [], "adopted"),
        ({"majority": "67%"}, ["Bob"], [], "rejected"),
    ],
)
def test_the_founders_choices_decide(taken, choices, against, silent, status):
    table = taken(**choices)
    assert decide(table, NICE, "Alice", against, silent)["status"] == status
    assert set(table.points.values()) == {0}


def test_a_private_proposal_is_distributed_at_once_for_the_chosen_period(taken):
    table = taken(voting_period="3 days")
    table.propose(NICE, private=True)
    assert table.view.proposal(310).closes == table.now + 3 * 86_400


def test_a_new_rule_takes_the_number_after_the_highest_ever_used(taken):
    table = taken("Be good.", "Be kind.")
    decide(table, f"Repeal Rule 20. {NICE}", "Alice")
    assert list(table.state["rules"]) == ["10", "21"]


def test_a_part_yields_to_a_rule_and_returns_on_its_repeal(taken):
    table = taken(OURS["blitz"][112].replace("ends one cycle", "ends 2 hours"), OURS["blitz"][115])
    assert "distributed at once" not in table.says("Bob", "rules", private=True)
    table.propose("Repeal Rules 10 and 20.")
    assert table.proposal(310)["status"] == "pending"
    table.at("25h").propose(NICE, "Bob")
    for name in ("Alice", "Bob"):
        table.says(name, "I vote FOR 310.")
    assert table.at("27h").proposal(310)["status"] == "adopted"
    assert table.at("49h").proposal(311)["status"] == "open"
    assert "distributed at once" in table.says("Bob", "rules", private=True)


def test_a_late_judge_is_replaced_without_a_fine(taken):
    table = taken()
    table.says("Alice", 'I call for judgement on the statement "Time flies."')
    first = table.case(1)["judge"]
    assert {first, table.at("25h").case(1)["judge"]} == {"Bob", "Carol"}
    assert set(table.points.values()) == {0}


def test_rules_in_the_language_are_live_in_any_order_and_founding_triggers_none(taken):
    state = Standing(1, [Player("Alice", address("Alice"), {"points": 250, "Hat": 2})])
    table = taken(
        "A player can pray, by paying 1 Hat: increase eir Piety by 1.",
        "Each player has a Piety, which is a number. Hats are a currency.",
        "When a person joins: e gains 5 points. When this rule is enacted: each player gains 7 points.",
        "Whenever a player has at least 100 points: e gains 1 Hat.",
        "Whoever prays best is happiest.",
        state=state,
    ).at("1h")
    assert mechanics(table) == ["live"] * 4 + ["none"]
    table.says("Bob", "I register.")
    assert (table.points, table.player("Alice")["assets"]) == ({"Alice": 250, "Bob": 5}, {"Hat": 2})


def test_subers_wording_is_known_whatever_its_figures_case_and_emphasis(taken):
    texts = [
        re.sub(r"\b(10|25|291)\b", r"**3**", text).replace("proposal", "Proposal") for text in OURS["suber"].values()
    ]
    table = taken(*texts, state=standing("Alice"))
    assert mechanics(table).count("live") == 22
    decide(table, NICE, "Alice", against=["Bob", "Carol"])
    assert table.points["Alice"] == -3 + 102


def test_a_rule_that_needs_turns_has_no_mechanics_without_them(taken):
    table = taken(*(OURS["suber"][number] for number in (202, 203, 212, 213, 206)))
    assert mechanics(table) == ["none"] * 4 + ["live"]
    turns = OURS["suber"][201].replace("1 cycle", "2 days")
    assert mechanics(taken(OURS["suber"][105], turns, state=standing("Bob"))) == ["live", "live"]


def test_an_originals_figure_can_be_amended_and_a_sentence_added(taken):
    table = taken("When a proposed rule change is defeated, the player who proposed it loses *ten* points.")
    decide(table, 'Amend Rule 10 by replacing "ten" with "4".', "Alice")
    decide(table, 'Amend Rule 10 by appending "When a proposal is rejected, Carol gains 1 point."', "Alice")
    decide(table, NICE, "Bob", against=["Alice", "Carol"])
    assert (mechanics(table), table.points) == (["live"], {"Alice": 0, "Bob": -4, "Carol": 1})
    decide(table, 'Amend Rule 10 by replacing "defeated" with "laughed at".', "Alice")
    assert mechanics(table) == ["stale"]


@pytest.mark.parametrize(
    ("other", "alike"),
    [
        ("A rule change shall be judged, i.e., weighed: (a) once.", True),
        ("a *rule-change* MUST be judged (that is, weighed): 1. once", True),
        ("A rule change shall not be judged, i.e., weighed: (a) once.", False),
        ("A rule change may be judged, i.e., weighed: (a) once.", False),
    ],
)
def test_a_fingerprint_ignores_only_what_typists_vary(other, alike):
    model = "The rule-changes must be judged, that is, weighed: (1) once."
    assert (originals.fingerprint(other) == originals.fingerprint(model)) is alike


@pytest.mark.parametrize("turns", [False, True])
def test_the_mail_cites_only_the_games_own_rules(new_table, taken, turns):
    table = new_table((), initial_set="suber", standing=standing("Alice")) if turns else taken()
    for words in ("help", "status", "I forfeit.", "I vote FOR 9.", "I give Bob 1 point.", "I withdraw my proposal."):
        table.says("Alice", words, private=True)
    table.says("Dave", 'I register. I call for judgement on the statement "Time flies."')
    decide(table, NICE, "Alice")
    table.at("8d").says("Alice", "history", private=True)
    mail = " ".join(table.mail())
    assert not re.findall(r"Blitz|Yak|Tile", mail)
    assert set(re.findall(r"[Rr]ule (-?\d+)", mail)) <= table.state["rules"].keys()


def test_a_rule_is_played_by_hand_and_judged_from_the_first_day(taken):
    table = taken("Whoever sings best is owed a hat.")
    table.says("Alice", "Under Rule 10, I gain 2 Hats.")
    assert table.player("Alice")["assets"] == {"Hat": 2}
    table.says("Bob", "I challenge application 1.")
    table.says("Carol", "I judge case 1 FALSE.")
    assert table.state["applications"]["1"]["status"] == "struck"
