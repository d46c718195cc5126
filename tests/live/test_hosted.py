"""The bot's own list."""

import pytest

from nomicbot.live.outbound.relay import Refusal
from tests.live.post import LIST_ID, OPERATOR, PROPOSAL, signed
from tests.table import LIST, SPEAKER

MEMBERS = ["alice@example.org", "bob@example.org"]


@pytest.fixture
def game(new_game):
    return new_game(hosts_list=True, members=MEMBERS).join("Alice")


def bounce(game, recipient, quoting=""):
    report = (
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.example.org\n\n"
        f"Final-Recipient: rfc822; {recipient}\nAction: failed\nStatus: 5.1.1\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nSubject: {quoting}\n--b--"
    )
    kind = "multipart/report; report-type=delivery-status; boundary=b"
    game.deliver(game.message("MAILER-DAEMON@example.org", report, SPEAKER, Content_Type=kind))


def test_members_are_invited_once_and_get_the_founding_notice(new_game):
    game = new_game(hosts_list=True, members=MEMBERS)
    game.restart()
    founding, invitation = game.mail("Bob")
    assert founding.message["List-Id"] == LIST_ID
    assert "I register" in invitation.text


def test_a_post_goes_to_every_member_under_the_lists_name(game):
    typed = {"List_Unsubscribe": "<mailto:mallory@example.org>", "Disposition_Notification_To": "mallory@example.org"}
    game.posts(
        "Not Bob <alice@example.org>", "Caf\u00e9 at noon?", Subject="Lunch", Message_ID="<x@example.org>", **typed
    )
    assert sorted(mail.recipient for mail in game.sent) == [*MEMBERS, "referee@example.org"]
    (copy,) = game.mail("Bob")
    assert copy.message["From"] == f"Alice via nomic <{LIST}>"
    assert [copy.message[name] for name in ("Message-ID", "List-Id", "Subject")] == [
        "<x@example.org>",
        LIST_ID,
        "Lunch",
    ]
    assert copy.text == "Caf\u00e9 at noon?"
    assert b"mallory" not in copy.raw


def test_private_mail_is_never_passed_on_whatever_its_list_id(game):
    game.writes("Alice", "I forfeit.", List_Id=LIST_ID)
    assert (game.players, game.mail("Bob")) == (["Alice"], [])


def test_a_post_that_comes_twice_or_loops_is_passed_on_once(game):
    raw = signed(game.message("Alice", PROPOSAL, Cc=SPEAKER))
    game.deliver(raw, LIST)
    game.deliver(raw, SPEAKER)
    copies = game.mail("Bob")
    assert len(copies) == 2
    game.sent.clear()
    for copy in copies:
        game.deliver(copy.raw.replace(b"Message-ID: <", b"Message-ID: <again."), LIST)
    game.posts("Alice", "I am away.", Auto_Submitted="auto-replied")
    assert (game.sent, list(game.state["proposals"])) == ([], ["1"])


def test_unproved_talk_is_marked_and_an_unproved_action_waits(game):
    game.through_list(game.message("Alice", "Good morning."))
    assert "(unverified)" in game.mail("Bob")[0].message["From"]
    game.through_list(game.message("Alice", "I forfeit."))
    assert game.mail("Bob") == []
    game.reply(game.mail("Alice")[-1])
    assert (game.players, game.mail("Bob")[0].text) == ([], "I forfeit.")


def test_a_stranger_gets_in_only_when_the_operator_approves(game):
    game.posts("Carol", "I register.")
    game.posts("Carol", PROPOSAL)
    assert (game.players, game.mail("Bob")) == (["Alice"], [])
    assert "not yet a member" in game.mail("Carol")[0].text
    (request,) = game.mail(OPERATOR)
    game.reply(request, sender="Carol")
    assert game.players == ["Alice"]
    game.reply(request)
    assert (game.players, game.state["proposals"]["1"]["author"]) == (["Alice", "Carol"], "Carol")
    game.posts("Alice", "Welcome!")
    assert game.mail("Carol")[-1].text == "Welcome!"


def test_an_open_list_admits_anyone_who_is_proved_and_joining_subscribes(new_game):
    game = new_game(hosts_list=True, open_list=True).join("Carol")
    game.through_list(game.message("spam@example.org", "Buy now."))
    assert game.sent == []
    game.posts("Dave", "May I watch?")
    assert (game.mail("Carol")[0].text, game.mail("Dave")) == ("May I watch?", [])


def test_unsubscribing_needs_proof_and_lasts(game):
    game.deliver(game.message("Bob", "", SPEAKER, Subject="unsubscribe"))
    (request,) = game.mail("Bob")
    game.posts("Alice", "One.")
    assert len(game.mail("Bob")) == 1
    game.reply(request)
    game.restart()
    game.posts("Alice", "Two.")
    assert [mail.subject for mail in game.mail("Bob")] == [f"You are unsubscribed from {LIST}"]
    game.mail("Alice")
    game.posts("Bob", "Subscribe me, please.")
    game.posts("Alice", "Three.")
    assert [mail.text for mail in game.mail("Alice")] == [game.mail("Bob")[-1].text] == ["Three."]


def test_someone_taken_out_of_members_stops_receiving(game):
    game.restart(members=["carol@example.org"])
    game.posts("Alice", "Hello.")
    assert (game.mail("Bob"), len(game.mail("Alice"))) == ([], 1)


def test_a_subscription_follows_a_change_of_address(game):
    game.writes("Alice", "Change my address to new@example.org")
    game.reply(*game.mail("new@example.org"))
    game.sent.clear()
    game.posts("Bob", "Hello.")
    assert sorted(mail.recipient for mail in game.sent) == ["bob@example.org", "new@example.org", "referee@example.org"]


def test_only_the_bounce_of_a_probe_stops_a_members_mail(game):
    for _ in range(3):
        bounce(game, "bob@example.org")
    (probe,) = game.mail("Bob")
    game.posts("Alice", "One.")
    assert len(game.mail("Bob")) == 1
    bounce(game, "bob@example.org", probe.subject)
    game.posts("Alice", "Two.")
    assert game.mail("Bob") == []
    assert "bob@example.org" in game.mail(OPERATOR)[0].text
    game.posts("Bob", "Back again.")
    assert len(game.mail("Bob")) == 1


def test_one_members_refusal_neither_stops_nor_repeats_the_others_mail(game):
    game.refusals["bob@example.org"] = Refusal("452 4.2.2 Mailbox full", final=False)
    game.posts("Alice", "Hello.")
    game.refusals.clear()
    game.wait(60)
    assert (len(game.mail("Alice")), len(game.mail("Bob"))) == (1, 1)


def test_a_post_with_a_line_too_long_for_smtp_is_passed_on_whole(game):
    words = "It is a good one. " * 60 + "Caf\u00e9?"
    game.posts("Alice", words, Content_Type="text/plain; charset=utf-8")
    (copy,) = game.mail("Bob")
    assert copy.text == words
    assert max(map(len, copy.raw.split(b"\r\n"))) <= 998


def test_members_read_a_proposal_before_its_distribution(game):
    game.posts("Alice", PROPOSAL, Subject="Mine")
    assert [mail.subject for mail in game.mail("Bob")] == ["Mine", "Distribution of Proposal 1"]
