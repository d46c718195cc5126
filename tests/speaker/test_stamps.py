"""When a message happens, and what becomes of mail that crosses."""

from itertools import permutations
from random import Random

import pytest

from tests.table import moment

NICE = 'Enact a rule reading "Be nice."'


def test_a_vote_sent_in_time_counts_though_it_arrives_after_the_close(table):
    table.propose(NICE)
    table.at("24h3m").says("Bob", "I vote FOR 1.", dated="23h59m")
    assert table.at("25h").proposal(1)["status"] == "adopted"


@pytest.mark.parametrize("dated", ["20h", "9d"])
def test_an_incredible_date_gives_way_to_the_time_of_receipt(table, dated):
    table.propose(NICE)
    receipt = table.at("24h1m").says("Bob", "I vote FOR 1.", dated=dated)
    assert "2027-01-06 00:01 UTC That is when it arrived" in receipt
    assert table.proposal(1)["votes"] == {}


def test_a_reply_is_never_stamped_before_what_it_answers(table):
    table.at("1h").propose(NICE)
    (distribution,) = table.store.outbox.latest(1)
    table.reopen()
    table.at("1h1m").says("Bob", "I vote FOR 1.", dated="58m", headers={"In-Reply-To": distribution.message_id})
    assert table.proposal(1)["votes"] == {"Bob": "for"}


def test_late_mail_takes_its_place_and_only_those_affected_are_told(table):
    table.propose(NICE)
    table.at("2h1m").says("Frank", "I vote FOR 1.", private=True)
    table.says("Bob", "I vote FOR 1.")
    table.mail()
    table.at("2h3m").says("Frank", "I register.", dated="2h")
    assert table.proposal(1)["votes"] == {"Bob": "for", "Frank": "for"}
    told = table.store.outbox.latest(4)
    assert [post.recipient for post in told] == ["frank@example.org"] * 3 + ["bob@example.org"]
    assert sum("Correction" in post.subject and "Vote FOR on Proposal 1" in post.body for post in told) == 1


def test_backdating_never_undoes_what_has_succeeded(table):
    table.propose(NICE)
    table.at("2h2m").says("Bob", "I vote FOR 1.")
    assert "would have undone" in table.at("2h3m").says("Bob", "I vote AGAINST 1.", dated="2h")
    assert table.proposal(1)["votes"] == {"Bob": "for"}


def test_backdating_never_unseats_a_judge(table):
    table.at("2h2m").says("Alice", 'I invoke judgement on the statement "Dice are fair."')
    judge = table.case(1)["judge"]
    for name in ("Dave", "Erin", "Frank", "Grace"):
        table.at("2h3m").says(name, "I register.", dated="2h")
    assert "would have undone" in table.says(judge, "I forfeit.", dated="2h")
    assert table.case(1)["judge"] == judge


def test_a_published_number_never_shifts(table):
    table.at("1h1m").propose(NICE, "Bob")
    table.at("1h3m").propose(NICE, "Alice", dated="1h")
    assert (table.proposal(1)["author"], table.proposal(2)["author"]) == ("Bob", "Alice")


def test_a_message_delivered_twice_acts_and_is_answered_once(table):
    assert table.propose(NICE, id="twice")
    table.reopen()
    assert table.at("1h").propose(NICE, id="twice", dated="0s") == ""
    assert len(table.state["proposals"]) == 1


def test_the_direct_copy_and_the_lists_copy_are_one_announcement(table):
    text = f"I submit the following proposal:\n{{\n{NICE}\n}}\n\nI forfeit."
    assert "Rule 107" in table.says("Bob", text, id="both", private=True)
    receipt = table.at("1m").says("Bob", text, id="both", dated="0s")
    assert "Forfeit" in receipt
    assert "Proposal" not in receipt
    assert (table.player("Bob"), len(table.state["proposals"])) == (None, 1)


def test_a_confirmed_ballot_keeps_its_stamp_and_the_rest_happens_on_confirmation(table):
    table.propose(NICE)
    table.at("23h").says("Bob", "I vote FOR 1. I forfeit.", dated="20h", confirmed="20h")
    votes = [
        entry.stamp
        for entry, outcome, *_ in table.store.journal.since((0, 0))
        if any(it.sealed for it in outcome.results)
    ]
    assert votes[0] == moment("20h")
    assert table.store.before((moment("22h"), 0)).state.get("player", "Bob", "status") == "playing"
    assert table.player("Bob") is None


def test_a_confirmed_ballot_cannot_reopen_a_resolution(table):
    table.propose(NICE)
    assert "had closed" in table.at("30h").says("Bob", "I vote FOR 1.", dated="20h", confirmed="20h")
    assert table.proposal(1)["status"] == "rejected"


def test_a_notice_that_goes_out_late_extends_its_period_even_after_the_close(table):
    table.propose(NICE)
    (distribution,) = table.store.outbox.latest(1)
    table.at("30h")
    with table.speaker.transaction():
        table.speaker.delay(distribution, 30 * 3600, table.now)
    assert any("now ends at 2027-01-07 06:00 UTC" in mail for mail in table.mail("list"))
    table.at("53h").says("Bob", "I vote FOR 1.")
    assert table.at("55h").proposal(1)["status"] == "adopted"


def test_nothing_is_resolved_while_mail_may_be_lying_unread(table):
    table.propose(NICE)
    with table.speaker.transaction():
        table.speaker.attend(moment("30h"), read_through=moment("23h"))
    assert table.proposal(1)["status"] == "open"


@pytest.mark.parametrize("seed", range(6))
def test_mail_that_does_not_compete_gives_the_same_game_in_any_order(new_table, seed):
    chance = Random(seed)
    ballots = [
        (name, f"I vote {chance.choice(['FOR', 'FOR', 'AGAINST'])} 1.") for name in ("Dave", "Alice", "Bob", "Carol")
    ]
    mail = [(f"23h58m{10 * place}s", *message) for place, message in enumerate([("Dave", "I register."), *ballots])]
    games = []
    for order in (mail, chance.choice(list(permutations(mail))[1:])):
        table = new_table()
        table.propose("Give Dave 3 points.")
        table.at("23h59m")
        for dated, name, text in order:
            table.wait(chance.randrange(45)).says(
                name, text, dated=dated, private=chance.random() < 0.5 and "vote" in text
            )
        games.append((table.at("25h").proposal(1), table.points))
    assert games[0] == games[1]
    assert len(games[0][0]["votes"]) == 4


def test_the_lists_copy_may_come_long_after_the_direct_one(table):
    table.propose(NICE)
    table.at("1h").says("Bob", "I vote FOR 1. I forfeit.", private=True, id="both")
    table.at("2h").says("Bob", "I vote FOR 1. I forfeit.", id="both")
    assert table.proposal(1)["votes"] == {"Bob": "for"}
    assert table.player("Bob") is None
