"""Proposals as people write them who have not read the manual."""

import pytest

from nomicbot.meaning.changes.orders import Grant
from nomicbot.readers.rules import compile_effects
from tests.proposals.club import adopt
from tests.rules.game import FOUNDED, after, compiled, faults

THINGS = after("The Pot is a thing. A Ticket is a kind of thing. Each Ticket has an owner (a player).")
BONUS = 'Enact a rule reading "Be generous." It works like this: { A player can beg: e gains 2 points. }'


def latest(table, subject):
    return [mail for mail in table.mail("list") if subject in mail][-1]


def test_everyone_else_leaves_out_those_just_named_even_if_they_no_longer_fit(table):
    table.rules("Set Alice's points to 40. Set Bob's points to 40.")
    before = table.points
    table.adopt("The player in last place gains 100 points. Everyone else receives 1000 points.")
    assert table.points == {"Alice": before["Alice"] + 1010, "Bob": before["Bob"] + 1000, "Carol": 100}


def test_everyone_else_leaves_out_all_who_tie(table):
    table.adopt("The player in last place gains 100 points. Everyone else receives 1000 points.")
    assert table.points == {"Alice": 1010, "Bob": 100, "Carol": 100}


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Bob gains 5 points. Every other player loses 1 point.", (9, 5, -1)),
        ("I gain 5 points. Everyone else loses 1 point.", (15, -1, -1)),
        ("Everyone else gains 1 point.", (10, 1, 1)),
        ("Bob gains 5 points. Carol gains 2 points. Everyone else loses 1 point.", (10, 5, 2)),
        ("Bob gains 5 points. Repeal Rule 124. Everyone else loses 1 point.", (10, 5, 0)),
        ("Everyone gets 3 points to start with.", (13, 3, 3)),
    ],
)
def test_who_else_is_meant(table, text, points):
    table.adopt(text)
    assert tuple(table.points[name] for name in ("Alice", "Bob", "Carol")) == points


def test_everyone_else_is_refused_after_a_sentence_that_would_govern_it():
    found = compile_effects("If Bob has 3 points: Bob gains 1 point. Everyone else loses 1 point.", FOUNDED)
    assert "other than" in found.faults[0].cause


def test_the_mail_shows_that_the_award_comes_first(table):
    assert "are paid first" in table.propose("The player in last place gains 15 points.")
    table.says("Alice", "I vote FOR 1.")
    table.says("Bob", "I vote FOR 1.")
    body = latest(table.at("2d"), "Resolution")
    assert body.index("Rule 118, before its changes: Alice +10.") < body.index("Bob: +15 points")
    assert "are paid first" not in table.propose("Bob gains 15 points.")


def test_its_is_refused_where_the_payer_could_be_meant():
    draw = "When a week ends, if there is a Ticket: the Pot pays the owner of a random Ticket all {} points."
    assert "could be the payer or a Ticket" in faults(draw.format("its"), THINGS)[0].cause
    assert compiled(draw.format("the Pot's"), THINGS)
    assert compiled("When a week ends: the Pot pays Bob all its points.", THINGS)
    assert compiled("When a week ends: each Ticket pays the Pot all its points.", THINGS)
    assert compiled("When a Ticket is created: it pays the Pot all its points.", THINGS)
    assert compiled("When a Ticket is created: the Pot pays its owner 1 point.", THINGS)


@pytest.mark.parametrize(
    "opening", ["Add a rule that says", "Make a new rule saying that", "I propose a rule that", "Enact a rule so that"]
)
def test_a_new_rules_text_can_run_on(opening):
    club = adopt(f"{opening} whenever a member is late, e pays 2 coins. Repeal Rule 107.")
    assert club.changed == {107: None, 108: "Whenever a member is late, e pays 2 coins."}


@pytest.mark.parametrize("more", [", and repeal Rule 107.", ". Bob gains 2 points.", " if this proposal passes."])
def test_text_that_runs_on_must_end_clearly(more):
    club = adopt(f"Add a rule that says every member is kind{more}")
    assert not club.changed
    assert not club.orders


def test_the_following_new_rule_is_enacted_without_the_sign_off(table):
    text = "When a proposal is rejected, its author gains 1 point."
    table.says(
        "Carol", f'Dear all,\n\nI propose the following new rule, to be called "Pity":\n\n{text}\n\nWith thanks,\nCarol'
    )
    assert table.proposal(1)["text"] == f'Enact a rule titled "Pity":\n{{\n{text}\n}}'
    table.says("Bob", "I propose the following rule change:\n\nRepeal Rule 124.")
    assert table.proposal(2)["text"] == "Repeal Rule 124."


@pytest.mark.parametrize("text", ["Repeal the badge rule.", "Scrap the badges rule.", "The badge rule is repealed."])
def test_a_rule_is_found_by_its_title_in_plain_words(text):
    assert adopt(text).changed == {105: None}


@pytest.mark.parametrize("text", ["Repeal the hat rule.", "Repeal the red badge rule."])
def test_words_that_are_no_title_are_said_to_be_none(text):
    club = adopt(text)
    assert club.outcomes == "referee"
    assert club.results[0].reason.startswith("No rule is titled")


@pytest.mark.parametrize(
    "edit",
    [
        'In Rule 125\'s mechanics, replace "2 points" with "7 points".',
        'Amend the mechanics of Rule 125 by replacing "2" with "3" and then replacing "3" with "7".',
    ],
)
def test_the_sentences_beside_a_rule_can_be_edited(table, edit):
    table.adopt(BONUS)
    assert [change["outcome"] for change in table.adopt(edit)["changes"]] == ["applied"]
    table.says("Bob", "I beg.")
    assert (table.points["Bob"], table.rule(125)["text"]) == (7, "Be generous.")
    assert table.difference() is None


def test_an_edit_of_mechanics_loses_nothing(table):
    table.adopt(BONUS)
    table.adopt(
        'Enact a rule reading "When a player joins, e gains 1 point." '
        "It also works like this: { A player can sing: e gains 2 points. }"
    )
    edits = [(125, "2 wombats"), (126, "3 points"), (118, "3 points")]
    text = " ".join(f'In Rule {rule}\'s mechanics, replace "2 points" with "{new}".' for rule, new in edits)
    assert [change["outcome"] for change in table.adopt(text)["changes"]] == ["void", "referee", "referee"]
    table.says("Bob", "I beg. I sing.")
    assert table.points["Bob"] == 4


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Amend Rule 118 so that players gain 2 points instead of 1.", "by replacing"),
        ("Repeal whatever Bob dislikes.", "Repeal Rule N."),
        ("Change the penalty in Rule 123 a bit.", "by replacing"),
        ("Whenever a proposal fails, its author gets 2 points.", "Enact a rule"),
        ("Once per cycle, a player may plant a seed.", "Enact a rule"),
    ],
)
def test_advice_is_about_what_the_sentence_set_out_to_do(table, text, advice):
    receipt = table.propose(text)
    assert advice in receipt
    assert not any(words in receipt for words in ("declared", "could not read on", "No effect begins"))


def test_a_void_rule_is_not_said_to_be_enforced(table):
    table.propose('Enact a rule reading "No player may submit more than two proposals per day."')
    (distribution,) = [mail for mail in table.mail("list") if "void as a whole" in mail]
    assert "would enforce" not in distribution


def test_the_last_notice_shows_what_was_paid_as_the_game_ended(table):
    table.adopt('Enact a rule reading "When the game ends, Bob gains 50 points."')
    body = latest(table.at("31d"), "The game is over")
    assert "under Rule 119. The winner is Bob." in body
    assert "Points under Rule 125: Bob +50." in body


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("Bob's fine in Case 1 having been harsh, Bob gains 10 points.", 10),
        ("Since he kept the minutes, give Bob 3 points.", 3),
        ("To thank him for the cake, Bob gains 3 points.", 3),
        ("Bob gains 5 points as costs.", 5),
        ("Bob gains 4 points, for holding the tape.", 4),
        ("Take 12 points off Bob.", -12),
    ],
)
def test_an_award_with_its_reason(text, amount):
    assert adopt(text).orders == [Grant(["Bob"], "points", amount)]


@pytest.mark.parametrize(
    "text",
    [
        'Also, amend Rule 107 so we eat at ease: replace "four" with "five".',
        'Amend Rule 107 to give the cook more time by replacing "four" with "five".',
        'To give the cook more time, amend Rule 107 by replacing "four" with "five".',
    ],
)
def test_a_purpose_before_the_edit(text):
    assert adopt(text).changed == {107: "Tea is at five."}


@pytest.mark.parametrize(
    "text",
    [
        "To take effect next week, repeal Rule 107.",
        "So long as Bob agrees, repeal Rule 107.",
        "Proposal 3 having passed, repeal Rule 107.",
        "Anyone having objected, repeal Rule 107.",
        "To keep the peace if Bob wins, repeal Rule 107.",
        'Amend Rule 107 so that only if Bob agrees: replace "four" with "five".',
        "Bob gains 4 points, for each Tile.",
        "Bob gains 4 points, for the next three cycles.",
    ],
)
def test_words_that_may_say_when_or_whether_are_no_reason(text):
    club = adopt(text)
    assert (club.changed, club.orders) == ({}, [])


def test_an_award_that_is_not_understood_is_shown_an_award():
    assert "An award is written like" in adopt("Shower Bob with 4 points.").results[0].reason
