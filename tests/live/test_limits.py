"""Floods, loops and mail that cannot be read."""

import pytest

from nomicbot.live.inbound import limits
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.times import HOUR
from tests.live.post import OPERATOR, PROPOSAL, signed, with_header
from tests.table import SPEAKER


def test_a_sender_past_the_hourly_limit_is_told_once_and_others_are_not_touched(game):
    game.restart(messages_per_hour=3)
    taken = [
        game.service.deliver(Delivery(signed(game.message("Alice", PROPOSAL, SPEAKER)), game.now)) for _ in range(6)
    ]
    assert taken == [True] * 3 + [False] * 3
    assert game.writes("Bob", PROPOSAL)
    assert sorted("too many" in mail.subject for mail in game.mail("Alice")) == [False] * 3 + [True]
    game.wait(HOUR)
    assert game.writes("Alice", PROPOSAL)
    assert len(game.state["proposals"]) == 5


def test_forgeries_and_replays_are_not_charged_to_their_victim(game):
    game.restart(messages_per_hour=2, answers_per_hour=2, unproved_per_hour=4)
    genuine = signed(game.message("Alice", "scores", SPEAKER))
    for n in range(8):
        game.deliver(game.message("Alice", PROPOSAL, SPEAKER))
        game.deliver(with_header(genuine, "X-Copy", n))
    assert len(game.mail("Alice")) == 4 + 1
    assert game.writes("Alice", PROPOSAL)
    assert "Done" in game.mail("Alice")[0].text


def test_forged_strangers_draw_little_mail_and_leave_room_for_players(game):
    game.restart(unproved_per_hour=8)
    taken = [game.through_list(game.message(f"victim{n}@example.org", "I register.")) for n in range(10)]
    assert taken == [True] * 2 + [False] * 8
    assert len(game.mail(OPERATOR)) == 1
    assert game.through_list(game.message("Alice", "I forfeit."))
    assert len(game.sent) == 4


def test_one_players_unproved_mail_cannot_crowd_out_anothers(game):
    game.restart(unproved_per_hour=8)
    taken = [game.deliver(game.message("Alice", PROPOSAL, SPEAKER)) for _ in range(10)]
    assert taken == [True] * 8 + [False] * 2
    assert game.deliver(game.message("Bob", PROPOSAL, SPEAKER))
    game.reply(*game.mail("Bob"))
    assert game.state["proposals"]["1"]["author"] == "Bob"


def converse(game, sender, threaded):
    """A responder that does not mark its mail as automatic answers all that the Speaker sends it."""
    game.writes(sender, "help")
    turns = 0
    while (answers := game.mail(sender)) and turns < 50:
        turns += 1
        headers = {"In_Reply_To": answers[-1].message["Message-ID"]} if threaded else {}
        game.writes(sender, f"Thank you. Your ticket is number {turns}.", **headers)
    return turns


def test_two_responders_cannot_keep_the_bot_talking(game):
    assert converse(game, "Alice", threaded=True) <= limits.LONGEST_EXCHANGE
    assert converse(game, "Carol", threaded=False) <= limits.LONGEST_EXCHANGE
    assert game.writes("Alice", "scores") and len(game.mail("Alice")) == 1


def test_an_unsigned_responder_that_asks_for_something_draws_few_requests(game):
    game.deliver(game.message("Alice", "help", SPEAKER))
    while (requests := game.mail("Alice")) and len(game.sent) < 50:
        game.deliver(game.message("Alice", "help", SPEAKER, Subject=f"Ticket: {requests[-1].subject}"))
    assert len(game.sent) == limits.LONGEST_EXCHANGE


def test_a_person_who_always_replies_to_the_last_answer_is_always_answered(game):
    game.writes("Alice", "scores")
    for _ in range(limits.LONGEST_EXCHANGE + 1):
        (answer,) = game.mail("Alice")
        game.wait(HOUR // 2)
        game.writes("Alice", "scores", In_Reply_To=answer.message["Message-ID"])
    assert len(game.mail("Alice")) == 1


def test_past_the_limit_of_answers_mail_still_acts(game):
    game.restart(answers_per_hour=2)
    for _ in range(5):
        game.writes("Alice", PROPOSAL)
    assert [mail.subject for mail in game.mail("Alice")][2:] == ["Answers are paused"]
    game.wait(HOUR)
    assert [mail.text.count("Done") for mail in game.mail("Alice")] == [3]
    assert len(game.state["proposals"]) == 5


def test_automatic_mail_and_the_null_sender_neither_act_nor_are_answered(game):
    game.posts("Alice", "I forfeit.", Auto_Submitted="auto-replied")
    game.service.deliver(Delivery(signed(game.message("Alice", PROPOSAL, SPEAKER)), game.now, (SPEAKER,), True))
    game.writes("speaker", "help")
    assert (game.players, game.state["proposals"], game.sent) == (["Alice", "Bob"], {}, [])


def test_a_list_that_marks_every_post_bulk_still_plays(game):
    game.posts("Alice", "I forfeit.", Precedence="Bulk")
    assert game.players == ["Bob"]


@pytest.mark.faulty
def test_mail_nested_too_deep_is_kept_and_both_sender_and_operator_are_told(game):
    body = "".join(f"--b{n}\nContent-Type: multipart/mixed; boundary=b{n + 1}\n\n" for n in range(60))
    raw = game.message("Alice", body, SPEAKER, Content_Type="multipart/mixed; boundary=b0")
    assert game.deliver(raw)
    assert "nested" in game.mail("Alice")[0].text
    assert "nested" in game.mail(OPERATOR)[0].text
    assert game.look(lambda pipeline: raw in map(pipeline.store.journal.raw, range(len(pipeline.store.journal) + 1)))


@pytest.mark.faulty
@pytest.mark.parametrize("where", ["nomicbot.live.proof.examination.parse", "nomicbot.live.proof.commands.read"])
def test_a_message_that_trips_a_bug_is_set_aside_and_the_game_goes_on(game, monkeypatch, where):
    with monkeypatch.context() as patch:
        patch.setattr(where, lambda *_, **__: 1 / 0)
        assert game.posts("Alice", "I forfeit.")
    assert "ZeroDivisionError" in game.mail(OPERATOR)[0].text
    game.posts("Bob", "I forfeit.")
    assert game.players == ["Alice"]


def test_a_players_text_stays_text(new_game):
    game = new_game(hosts_list=True, members=["alice@example.org"])
    subject = "=?utf-8?q?{{_7*7_}}=0D=0ABcc:_mallory@example.org?="
    game.sent.clear()
    game.through_list(game.message("Alice", "I register as {{ 7*7 }}.", Subject=subject))
    game.reply(*game.mail("Alice"))
    game.posts("Alice", "Hello.")
    assert len(game.sent) > 3
    assert not any(mail.message["Bcc"] or " 49" in f"{mail.message['From']} {mail.subject}" for mail in game.sent)


@pytest.mark.faulty
def test_the_referee_can_say_what_an_unreadable_post_meant(game):
    game.posts("Alice", "!!!", Content_Transfer_Encoding="base64", Message_ID="<torn@example.org>")
    assert "alice@example.org" in game.mail(OPERATOR)[0].text
    game.posts("referee", 'Ruling: message <torn@example.org> means "I forfeit."')
    assert game.players == ["Bob"]


@pytest.mark.faulty
def test_mail_with_no_author_is_kept_and_reported(game):
    raw = game.message("Alice", "I forfeit.", From=None)
    assert game.deliver(raw)
    assert "no single From address" in game.mail(OPERATOR)[0].text
    assert game.look(lambda pipeline: raw in map(pipeline.store.journal.raw, range(len(pipeline.store.journal) + 1)))
