"""Words that the grammar does not read, and what the game shows about them. The labels are model-labelled."""

import pytest

from nomicbot.meaning.messages.bound import Sentence, Unclear
from tests.messages import docket
from tests.messages.docket import bound, done
from tests.messages.test_wordings import wordings

DISTRIBUTION = "Re: Distribution of Proposals 4-9"


def offered(body, subject, sender="Carol", **facts):
    ballots = [it for each in bound(body, subject, sender, **facts) if isinstance(each, Unclear) for it in each.offer]
    return [f"{each.first}{'+' if it.choice == 'for' else '-'}" for it in ballots for each in it.references]


@pytest.mark.parametrize(("body", "subject", "sender", "meant"), list(wordings("offers.txt")))
def test_what_is_not_cast_is_offered(body, subject, sender, meant):
    cast = [each for each in done(body, subject, sender).split() if each != "?"]
    assert sorted({*cast, *offered(body, subject, sender)}) == meant.split()


def test_a_side_is_talk_unless_the_proposal_is_open_to_the_sender():
    assert offered("hard pass on 5", DISTRIBUTION) == ["5-"]
    assert done("hard pass on 5", DISTRIBUTION, voted=(5,)) == ""
    assert done("hard pass on 5", DISTRIBUTION, "Frank") == ""
    assert done("hard pass on 15", DISTRIBUTION) == ""
    assert done("hard pass on 5. I vote AGAINST 5.", DISTRIBUTION) == "5-"


def test_both_needs_two_open_proposals(monkeypatch):
    assert done("for both! pls vote for paintball guys", "Re: oops") == ""
    monkeypatch.setattr(docket, "OPEN", docket.OPEN[:2])
    assert offered("for both! pls vote for paintball guys", "Re: oops") == ["4+", "5+"]


def test_a_verdict_is_an_attempt_only_from_one_who_judged_the_case():
    assert done("my call on case 1 is true", sender="Dave") == ""
    assert done("case 2 is FALSE, it was packed") == ""
    (told,) = bound("case 3 is FALSE, it was packed")
    assert told.reason == "that case no longer awaits your judgement"


def test_a_bare_number_is_an_application_only_if_it_can_be_nothing_else():
    assert done("I support 4.", applications=()) == "?"
    assert done("I support 30.", applications=()) == ""
    assert done("I challenge 4.", applications=(4,)) == "challenge:4"
    (told,) = bound("I support 4.", DISTRIBUTION, applications=(4,), private=True)
    assert told.suggestion == "I support application 4. or I vote FOR 4."
    assert done("I challenge 69 if Bob does.") == "?"
    assert done("Bob said: I challenge 69.") == ""
    assert done("I challenge 69 players to a duel.") == ""


def test_an_offer_has_the_whole_ballot():
    assert offered("that is just your own tiles FOR 4 and 5, AGAINST 6", DISTRIBUTION) == ["4+", "5+", "6-"]


def test_what_is_kept_out_of_the_rest_is_not_offered_with_its_side():
    told = [each for each in bound("hard pass on 5. For all the others.", DISTRIBUTION) if isinstance(each, Unclear)]
    assert [each.suggestion for each in told] == ["I vote AGAINST proposal 5."]


def test_motions_are_proposals_only_while_none_is_open():
    assert done("I vote FOR all pending motions.", motions=True) == "?"


@pytest.mark.parametrize(
    ("body", "action"),
    [
        ("I have a nightcap.", "I have a nightcap"),
        ("I hereby have a nightcap.", "I have a nightcap"),
        ("Then I found a city!", "I found a city"),
        ("I dig, and I have a nightcap.", "I have a nightcap"),
        ("I do a dance.", "I do a dance"),
        ("Also I thank Bob.", "I thank Bob"),
    ],
)
def test_any_verb_reaches_a_rule_that_has_it(body, action):
    assert Sentence(action) in bound(body, phrases=(action,))
    assert Sentence(action) not in bound(body)
    assert Sentence(action) not in bound(f"{body[:-1]} if Bob does.", phrases=(action,))
    assert Sentence(action) not in bound(f"Suppose that. {body}", phrases=(action,))
