""" "Did you mean?", its YES, and the other nets under an attempt that did nothing."""

import pytest

from tests.language.playing import enact
from tests.table import moment

NICE = 'Enact a rule reading "Be nice."'
REPLY = {"Subject": "Re: Distribution of Proposal 1"}


def answering(table):
    """The headers of a reply to the Speaker's last message."""
    post = table.store.outbox.latest(1)[0]
    return {"In-Reply-To": post.message_id, "Subject": f"Re: {post.subject}"}


def test_yes_does_what_was_offered_as_of_the_reply(table):
    table.propose(NICE)
    receipt = table.at("1h").says("Bob", "I'm against this.", headers=REPLY)
    assert "Did you mean: I vote AGAINST proposal 1. If so, reply YES." in receipt
    assert table.proposal(1)["votes"] == {}
    headers = answering(table)
    assert "Vote AGAINST on Proposal 1" in table.at("2h").says(
        "Bob", "Yes please.\n\nBob", private=True, headers=headers
    )
    assert table.proposal(1)["votes"] == {"Bob": "against"}
    assert table.store.journal.get(len(table.store.journal)).entry.stamp == moment("2h")


def test_a_bare_answer_to_a_receipt_is_never_a_ballot(table):
    table.propose(NICE)
    table.says("Bob", "I vote FOR 1 if Carol does.", headers=REPLY)
    headers = answering(table) | REPLY
    assert "offered you nothing" in table.says("Bob", "YES", private=True, headers=headers)
    table.says("Bob", "NO", private=True, headers=headers)
    assert table.proposal(1)["votes"] == {}


def test_an_offer_is_only_for_the_one_to_whom_it_was_made(table):
    table.propose(NICE)
    table.says("Bob", "I oppose this.", headers=REPLY)
    table.says("Carol", "YES", private=True, headers=answering(table))
    assert table.proposal(1)["votes"] == {}


def test_an_offer_is_taken_once(table):
    assert "reply YES" in table.says(
        "Bob", "I propose that we repeal Rule 124. Any thoughts?", headers={"Subject": "Rule 124"}
    )
    headers = answering(table)
    table.says("Bob", "YES", private=True, headers=headers)
    assert "already said YES" in table.says("Bob", "YES", private=True, headers=headers)
    assert len(table.state["proposals"]) == 1


def test_what_must_be_public_is_offered_as_words_to_post(table):
    assert "Did you mean: I register. If so, post those words" in table.says("Dave", "I'm in!")
    table.says("Dave", "YES", private=True, headers=answering(table))
    assert "Dave" not in table.points


def test_a_reminder_says_that_a_reply_held_no_vote(new_table):
    table = new_table(distribute="each cycle")
    table.at("1h").propose(NICE)
    table.at("1d1h").says("Bob", "What a splendid idea.", headers=REPLY)
    table.at("2d")
    reminders = {post.recipient: post.body for post in table.store.outbox.after(0) if "Reminder" in post.subject}
    assert "You replied to the distribution" in reminders["bob@example.org"]
    assert "You replied" not in reminders["carol@example.org"]


def alternative(plain, html):
    body = f"--b\nContent-Type: text/plain\n\n{plain}\n--b\nContent-Type: text/html\n\n{html}\n--b--"
    return {"body": body, "headers": {"Content-Type": 'multipart/alternative; boundary="b"'}}


def test_plain_and_html_versions_must_agree(table):
    table.propose(NICE)
    assert "versions of the message differ" in table.says(
        "Bob", **alternative("I vote FOR 1.", "<p>I vote AGAINST 1.</p>")
    )
    assert "versions of the message differ" in table.says("Bob", **alternative("I forfeit.", "<p>Good morning.</p>"))
    table.says(
        "Carol", **alternative("I vote *FOR* 1. See <https://example.org>", "I vote <b>FOR</b> 1. See <a>it</a>")
    )
    assert (table.proposal(1)["votes"], len(table.points)) == ({"Carol": "for"}, 3)


def test_a_vote_for_an_officer_is_answered_when_no_election_is_open(table):
    assert "No election is open" in table.says("Bob", "I hereby vote for Carol as Treasurer.")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("I dine.\nthumbs up on 1.", True),
        ("Alice's 1 gets my vote.", True),
        ("On the ballot: 7 is a no (it wouldn't even work), 1 is a yes.", True),
        ("Alice, I vote for your 1, publicly, and hope that you will be kind.", True),
        ("Alice, you treasure, I vote for 1.", True),
        ("Carol said that 1 gets my vote.", False),
        ("Thumbs up to Carol for her 1 point.", False),
        ("Alice's 7 gets my vote.", False),
    ],
)
def test_a_vote_that_is_not_read_among_other_moves_is_named(table, words, told):
    table.propose(NICE)
    table.propose(NICE)
    receipt = table.at("1h").says("Bob", f"I vote AGAINST proposal 2.\n\n{words}")
    assert "Vote AGAINST on Proposal 2" in receipt
    assert ("I vote FOR proposal 1." in receipt or "Vote FOR on Proposal 1" in receipt) is told


def test_a_side_in_any_words_is_offered_until_the_sender_has_voted(table):
    table.propose(NICE)
    assert "Did you mean: I vote AGAINST proposal 1." in table.at("1h").says("Bob", "hard pass on 1", headers=REPLY)
    # That Bob was asked shows that he had not voted.
    assert table.view.results_of(len(table.store.journal)) == []
    table.says("Bob", "yes", private=True, headers=answering(table))
    assert table.proposal(1)["votes"] == {"Bob": "against"}
    assert table.says("Bob", "hard pass on 1", headers=REPLY) == ""


def test_a_receipt_for_a_vote_names_what_is_left(table):
    for _ in range(3):
        table.propose(NICE)
    assert "You have not yet voted on Proposals 2-3." in table.says("Bob", "I vote FOR 1. The others can go hang.")
    assert "not yet voted" not in table.says("Bob", "I vote AGAINST 2 and 3.")
    assert "not yet voted" not in table.propose(NICE, "Carol")


def test_a_vote_for_it_is_on_the_proposal_just_submitted(table):
    table.propose(NICE, "Bob")
    receipt = table.says("Bob", 'I propose "Less":\n{\nRepeal Rule 124.\n}\nand obv I vote for my own proposal')
    assert "Vote FOR on Proposal 2" in receipt or "Proposal 2 has not been distributed" in receipt
    assert table.proposal(1)["votes"] == {}


def test_a_receipt_lists_the_sentences_that_did_nothing(table):
    table.propose(NICE)
    body = (
        "Hello all, and good day.\n\nThe weather is foul here. My new rack now reads KILOBYTE. Is it raining there?\n"
        "I polish every last one of my trophies.\n\nI vote FOR 1. It is a kind rule.\n\nBest wishes,\nBob"
    )
    listed = '"The weather is foul here." "My new rack now reads KILOBYTE." "I polish every last one of my trophies."'
    assert f"Taken as talk: {listed} Stamp" in table.says("Bob", body)
    longer = body.replace("Is it raining there?", "The roof has sprung a leak.")
    assert f"Taken as talk: {listed} and 1 more. Stamp" in table.says("Bob", longer)
    assert "KILOBYTE" not in table.says("Bob", "I vote FOR 1. My rack reads KILOBYTE?")
    assert not table.says("Bob", "I polish every last one of my trophies. The weather is foul here.")


def test_what_a_rule_takes_is_not_listed_as_talk(table):
    table.propose(
        'Enact a rule reading "Drink." It works like this: { A player can "have a nightcap": e gains 1 point. }'
    )
    table.says("Bob", "I vote FOR 1.")
    table.says("Carol", "I vote FOR 1.")
    receipt = table.at("3d").says("Bob", "I have a nightcap. I have a cold.")
    assert 'Done: "I have a nightcap"' in receipt
    assert 'Taken as talk: "I have a cold." Stamp' in receipt
    assert "Did you mean: I have a nightcap." in table.says(
        "Carol", f"I propose:\n{{\n{NICE}\n}}\n\nAlso I'll have a nightcap."
    )


@pytest.mark.parametrize("other", ["I vote for Carol as Chair.", "I vote for Carol for chair, keep the tea coming"])
def test_a_vote_for_an_officer_does_not_void_the_other_two(table, other):
    enact(table, "Chair is an office. When this rule is enacted: elect the Chair.")
    table.says("Carol", "I stand for Chair.")
    for _ in range(3):
        table.propose(NICE)
    receipt = table.says(
        "Bob", f"no to 2, yes to the other two. {other}", headers={"Subject": "Re: Distribution of Proposals 2-4"}
    )
    assert "Vote FOR on Proposal 3" in receipt and "Vote FOR on Proposal 4" in receipt
