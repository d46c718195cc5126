"""The notes on what sentences do that their writer may not expect."""

import pytest

from nomicbot.reports import cautions
from nomicbot.reports.checks import check
from tests.language.playing import beside, enact
from tests.rules import test_guide
from tests.table import Table

# For each topic, sentences that earn the note, and what to change so that they do not.
CASES = {
    "at once": ("Whenever a player has less than 5 points: e wins the game.", "less", "more"),
    "sealed votes": (
        "When a cycle ends: each player who has not voted this cycle loses 1 point.",
        "cycle ends",
        "proposal closes",
    ),
    "late votes": ("When a player votes against a proposal: reject it.", "votes against", "submits"),
    "sealed proposals": (
        "When a day ends: each player who has submitted a proposal today gains 1 point.",
        "submitted a proposal",
        "posted",
    ),
    "newcomers": (
        "Every 3 days: each player who has not gained points in the last 3 days leaves.",
        "points in",
        "points or joined in",
    ),
    "new verb": (
        "A player can nap. Every 1 day: each player who has not napped in the last 3 days leaves.",
        "in the last 3 days",
        "today",
    ),
    "never given": ("Monk is a status. A player can pray: e ceases to be a Monk.", "ceases to be", "becomes"),
    "never marked": (
        "A proposal can be Dull. When a Dull proposal is adopted: it ceases to be Dull.",
        "ceases to be",
        "becomes",
    ),
    "long ago": (
        "Each player has a Bedtime (a time). A player can nap, once: set eir Bedtime to now plus 1 day. "
        "When a day ends: each player whose Bedtime is before now loses 1 point.",
        "Each player has a Bedtime (a time)",
        "Each player has a Bedtime, which is a time, at first (now plus 1 day)",
    ),
    "immutable verbs": ("A player cannot act if e has no points.", "act", "vote"),
    "vacant": ("Chair is an office. Every 7 days: elect the Chair.", "Every 7 days", "When a week starts"),
    "never set": (
        "The Fee is a number. A player can pray, once: e gains the Fee points.",
        "a number",
        "a number, at first 2",
    ),
    "unused": ("The Fee is 2 times 3. A player can pray, once: e gains 6 points.", "gains 6", "gains the Fee"),
    "free": ("A player can pray: e gains 1 point.", "pray:", "pray, once per day:"),
    "overdraft": (
        "Hats are a currency. A player can shop: e loses 3 points; e gains 1 Hat.",
        ": e loses 3 points;",
        ", by paying 3 points:",
    ),
    "stand-in": (
        "A player can implement an adopted proposal, if it has not been implemented: e gains 1 point.",
        "it has not been implemented",
        "its author is em",
    ),
    "usual award": (
        "When a proposal is adopted, if it is not quorate: its author gains 2 points.",
        "is not quorate",
        "is quorate",
    ),
    "self": ("A player can praise a player, once: that player gains 1 point.", "praise a", "praise another"),
    "unused argument": (
        "There are 9 Cards. A player can draw a Card, once per cycle: e gains 1 point.",
        "e gains 1 point",
        "destroy it",
    ),
    "pays self": (
        "A player can rob another player (the victim): that player pays the victim 1 point.",
        "pays the victim",
        "pays em",
    ),
    "inner if": (
        "A player can act up, once: if 1d6 is 1: e gains 1 point; if 1d6 is 2: e leaves.",
        "if 1d6 is 1: e gains 1 point; if",
        "(a) if 1d6 is 1: e gains 1 point; (b) if",
    ),
    "in the loop": (
        'Every 2 days: for each player: e gains 1 point; announce "Paid".',
        "for each player: e gains",
        "each player gains",
    ),
    "after the lesser": (
        "When a day ends: Bob gains (the lesser of 5 and 1d6 plus 2) points.",
        "1d6 plus 2",
        "(1d6 plus 2)",
    ),
    "too many votes": ("A proposal passes if its votes FOR are at least 75.", "75", "75 times its votes AGAINST"),
    "all rules": ("Every 9 days: suspend each mutable rule other than this rule.", "each", "a random"),
    "ties": (
        "Chair is an office. When a day ends: the player with the most points becomes the Chair.",
        "the player",
        "a random player",
    ),
    "first of a tie": (
        "The Star is a player, at first nobody. When a day ends: set the Star to the player with the most points.",
        "to the player",
        "to a random player",
    ),
    "read once": (
        "A proposal can be Slow. A player can slow a proposal: it becomes Slow. "
        "The voting period of a proposal is 2 days if it is Slow, and otherwise 1 day.",
        "A player can slow",
        "When a player submits",
    ),
    "not granted": ("A player can withdraw a proposal only if its author is em.", " only", ","),
    "fraction": ("When a day ends: each player gains 0.5 points.", "When", "Points are not rounded. When"),
    "public votes": (
        "When a day ends: each player who has not voted today loses 1 point. Votes must be cast publicly.",
        "day ends",
        "proposal closes",
    ),
    "revise": ('When a proposal is distributed: revise it to read "Repeal Rule 124.".', "revise", "correct"),
    "one election": (
        "Chair is an office. Whenever there is no Chair: elect the Chair.",
        "Whenever",
        "When a day ends, if",
    ),
    "late motion": (
        "The Curfew is a time, at first now. A player can report, with 1 support, if now is before the Curfew: e wins.",
        " with 1 support,",
        "",
    ),
    "spent anyway": (
        "A player can beg, by paying 1 point: if e has no points: e gains 5 points.",
        ": if e",
        ", if e",
    ),
    "unread": ("A player can guess some text (the word), once: e gains 1 point.", "once", 'if the word is "ho"'),
    "lone vote": (
        "A player can rest, by a vote of the players: e gains 1 point.",
        "by a vote of",
        "with the consent of most of",
    ),
}


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("cautions") / "game", distribute="each cycle")

    def of(sentences, **how):
        found = check(table.store.kernel, None, beside(sentences, **how), table.now)
        assert found.ok, found.faults
        return [each["note"] for each in found.as_json()["notes"]]

    with table.speaker:
        yield of


def opening(topic):
    return cautions.caution("", topic, "\0").note.partition("\0")[0]


@pytest.mark.parametrize("topic", CASES)
def test_a_note_is_given_only_where_it_applies(notes, topic):
    sentences, old, new = CASES[topic]
    (note,) = notes(sentences)
    assert note.startswith(opening(topic))
    assert notes(sentences.replace(old, new)) == []


def test_a_conflict_is_noted(notes):
    assert "precedence over Rule 113" in notes("A player cannot vote if e has no points.", text="")[0]
    assert "void as a whole" in notes("A player cannot submit a proposal if e has no points.")[0]


@pytest.mark.parametrize(
    "sentences",
    [
        "When this rule is enacted: each player who has voted for proposal 1 gains 1 point.",
        "To file a proposal: nothing happens. When a player files a proposal: e gains (its votes FOR) points.",
        "A player can mourn a rejected proposal that e has voted for, once: e gains 1 point.",
    ],
)
def test_votes_that_cannot_be_hidden_earn_no_note(notes, sentences):
    assert notes(sentences) == []


def test_a_receipt_says_who_could_use_each_verb(table):
    receipt = table.propose(
        beside(
            "There are 3 Plots. Monk is a status. To harvest: nothing happens. "
            "A player can seize a Plot, with 1 support: destroy it. A Monk can pray, once, by paying 1 point: e leaves."
        )
    )
    assert (
        'Any player can post "I seize PLOT", naming a Plot that already exists. It has no limit, no price.' in receipt
    )
    assert 'Some players can post "I pray". It has no check by another player.' in receipt
    assert 'No player can post "I harvest".' in receipt


def test_votes_that_an_earlier_rule_made_public_earn_no_note(table):
    enact(table, "Votes must be cast publicly.")
    assert "See that you mean" not in table.propose(beside("When a day ends: each player who has not voted leaves."))


def test_a_count_of_recent_deeds_does_not_wrong_a_newcomer(notes):
    assert notes("When a day ends: each player who has gained points at least 9 times in the last 2 days leaves.") == []


def test_a_receipt_says_when_things_first_happen(table):
    receipt = table.propose(
        beside(
            "Chair is an office. Every 3 days: elect the Chair. Every 5 days: Bob gains 1 point. The Pot is a number. "
            "When the Pot changes, if the Pot is odd: Bob wins. 2 days after a player joins: increase the Pot by 1."
        )
    )
    assert "\u201cEvery 3 days\u201d, \u201cEvery 5 days\u201d first happens that long after enactment" in receipt
    assert "\u201cWhen the Pot changes\u201d waits for the next change" in receipt
    assert "joins\u201d happens once for each such event" in receipt and "takes office one cycle later" in receipt


def test_a_status_is_said_back_as_it_was_used(table):
    receipt = table.propose(beside("Present is a status. A player can attend, if e is not Present: e becomes Present."))
    assert "a Present" not in receipt and "if e is not Present: e becomes Present." in receipt


def test_mechanics_that_are_only_brackets_leave_the_rule_to_be_played_by_hand(table):
    (fault,) = check(table.store.kernel, None, beside("[Rules should be kind.]"), table.store.now).faults
    assert "would be played by hand" in fault.cause


def test_a_bar_on_closing_cannot_see_private_votes(notes):
    assert notes("A proposal cannot close unless Bob has voted on it.")[0].startswith(opening("sealed votes"))


def test_names_that_nothing_sets_share_a_note(notes):
    (note,) = notes("Each player has a Height (a number) and a Girth (a number).")
    assert "Height" in note and "Girth" in note


def test_first_values_are_no_surprise(notes):
    assert (
        notes("Each player has a Height, which is a number, at first 3. Whenever a player's Height is 9: e wins.") == []
    )


def test_the_first_rule_of_the_guide_has_none(table):
    assert "See that you mean" not in table.propose(test_guide.GAMES["A first rule"][1])


def test_a_receipt_says_what_would_happen_at_once(table):
    receipt = table.propose(beside("Whenever a player has less than 5 points: e gains 2 points."))
    assert "as soon as it was adopted, since its condition already holds: Alice: +2 points. Bob: +2" in receipt
    assert table.points["Bob"] == 0


def test_a_bar_on_all_acts_names_the_verbs_that_it_leaves(notes):
    immutable, outranking = notes("A player cannot act if e has no points.", text="")
    assert "\u201cleave\u201d (Rule 108)" in immutable and immutable.endswith("\u201csubmit\u201d (Rule 110).")
    assert "leave" not in notes("A player cannot act, except to leave.")[0]
    assert "\u201cvote\u201d (Rule 113)" in outranking and "submit" not in outranking


@pytest.mark.parametrize(
    "sentences",
    [
        "Each player has a Nap (a time). A player can doze, if eir Nap is before now: set eir Nap to now plus 1 day.",
        "A Loan is a kind of thing. Each Loan has a term (a time). When a day ends: destroy each Loan whose term is "
        "before now. A player can borrow, once: create a Loan whose term is (now plus 2 days).",
    ],
)
def test_a_time_that_harms_nothing_by_being_past_earns_no_note(notes, sentences):
    assert notes(sentences) == []


def test_what_is_left_to_other_rules_is_noted_last(notes):
    found = notes("Monk is a status. A player can praise a player, once: that player gains 1 point.")
    assert [each.split()[0] for each in found] == ["A", "Nobody"]


def test_a_condition_may_be_a_limit(table):
    receipt = table.propose(beside("A player can beg, if e has no points: e gains 1 point."))
    assert "It has no limit besides its conditions, no price" in receipt


def test_proposals_will_exist_by_the_time_that_a_rule_is_enacted(notes):
    (note,) = notes(
        "Each proposal has an expiry (a time). When a proposal is distributed: set its expiry to now plus 3 hours. "
        "When a day ends: reject each open proposal whose expiry is before now."
    )
    assert "starts as long ago" in note
