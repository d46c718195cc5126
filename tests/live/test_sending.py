"""Mail out: retries, the budget, long posts, and notices that are late."""

import random

import pytest

from nomicbot.live.outbound.relay import Refusal
from nomicbot.live.outbound.splitting import split
from nomicbot.times import DAY, HOUR, MINUTE
from tests.live.post import LIST_ID, OPERATOR, PROPOSAL, SECRET, Game, found_game, listed
from tests.table import LIST, SPEAKER


def hold_notice(game, post):
    headers = {"Subject": f"Your message to {LIST} awaits moderator approval", "List_Id": LIST_ID}
    game.deliver(game.message("nomic-bounces@lists.example.org", f"Held:\n\n    {post.subject}", SPEAKER, **headers))


@pytest.fixture
def distribution(game):
    game.posts("Alice", PROPOSAL)
    return game.mail(LIST)[0]


def test_a_receipt_is_threaded_automatic_and_never_sent_to_reply_to(game):
    game.writes("Alice", PROPOSAL, Message_ID="<p@example.org>", Reply_To="mallory@example.org")
    (receipt,) = game.mail("Alice")
    assert (receipt.message["In-Reply-To"], receipt.message["Auto-Submitted"]) == ("<p@example.org>", "auto-replied")
    assert game.mail("mallory") == []


@pytest.mark.faulty
def test_a_period_does_not_end_while_its_notice_is_unsent(game):
    game.relay_is_down = True
    game.posts("Alice", PROPOSAL)
    game.wait(DAY + HOUR)
    assert game.state["proposals"]["1"]["status"] == "open"
    game.now += HOUR
    game.relay_is_down = False
    game.restart()
    assert "Repeal Rule 118" in game.mail(LIST)[0].text
    assert game.closes(1) == game.now + DAY


@pytest.mark.parametrize(("late", "extension"), [(4 * MINUTE, 0), (HOUR, HOUR)])
def test_a_notice_later_than_the_tolerance_extends_its_period(game, late, extension):
    game.refusals[LIST] = Refusal("451 4.7.1 Greylisted", final=False)
    game.posts("Alice", PROPOSAL)
    closes = game.closes(1)
    game.refusals.clear()
    game.wait(late)
    assert "Repeal Rule 118" in game.mail(LIST)[0].text
    assert game.closes(1) == closes + extension


def test_a_held_notice_is_reported_and_its_period_runs_from_its_release(game, distribution):
    hold_notice(game, distribution)
    assert distribution.subject in game.mail(OPERATOR)[0].text
    game.wait(3 * HOUR)
    game.deliver(listed(distribution.raw), SECRET)
    assert game.closes(1) == game.now + DAY


@pytest.mark.parametrize("says_so", [True, False])
def test_a_notice_that_the_list_keeps_back_is_posted_again_and_nothing_is_resolved(game, distribution, says_so):
    game.deliver(listed(distribution.raw), SECRET)
    game.posts("Alice", PROPOSAL)
    (held,) = game.mail(LIST)
    if says_so:
        hold_notice(game, held)
    game.wait(HOUR)
    assert held.subject in game.mail(OPERATOR)[0].text
    game.wait(2 * DAY)
    assert [proposal["status"] for proposal in game.state["proposals"].values()] == ["rejected", "open"]
    assert held.raw in [mail.raw for mail in game.mail(LIST)]
    game.deliver(listed(held.raw), SECRET)
    assert game.closes(2) == game.now + DAY


def test_a_players_reply_shows_that_a_notice_was_passed_on(game, distribution):
    game.deliver(listed(distribution.raw), SECRET)
    game.posts("Alice", PROPOSAL)
    (lost,) = game.mail(LIST)
    game.wait(HOUR)
    game.posts("Bob", "FOR", In_Reply_To=lost.message["Message-ID"])
    game.wait(DAY + HOUR)
    assert game.state["proposals"]["2"]["status"] == "adopted"


def test_a_list_from_which_nothing_has_come_back_is_reported(game, distribution):
    game.wait(HOUR)
    assert "may be dropping" in game.mail(OPERATOR)[0].subject


def test_one_players_share_of_a_distribution_is_bounded(tmp_path):
    game = Game(found_game(tmp_path / "game", distribute="each cycle")).join("Alice", "Bob")
    for _ in range(3):
        game.writes("Alice", PROPOSAL.replace("Repeal", "[" + "Words and words.\n" * 5500 + "]\nRepeal"))
    game.writes("Bob", PROPOSAL)
    authors = [proposal["author"] for proposal in game.state["proposals"].values()]
    game.service.stop()
    assert authors == ["Alice", "Alice", "Bob"]
    assert "share of a distribution" in game.mail("Alice")[-1].text


@pytest.mark.parametrize("comes_back", [True, False])
def test_an_imitated_hold_notice_extends_nothing(game, distribution, comes_back):
    if comes_back:
        game.deliver(listed(distribution.raw), SECRET)
    hold_notice(game, distribution)
    game.wait(DAY + HOUR)
    assert game.state["proposals"]["1"]["status"] == "rejected"


def test_a_post_too_long_for_the_list_goes_in_parts(game):
    lines = [f"Line {n} of a long rule, \u00e9tendu." for n in range(2000)]
    game.posts("Alice", "I submit the following proposal:\n{\nEnact a rule:\n" + "\n".join(lines) + "\n}")
    parts = game.mail(LIST)
    assert len(parts) > 1
    assert all(len(part.raw) < 40 * 1024 for part in parts)
    assert parts[-1].subject.endswith(f"({len(parts)}/{len(parts)})")
    assert len({part.message["Message-ID"] for part in parts}) == len(parts)
    assert " ".join(lines) in " ".join(part.text for part in parts)


def test_splitting_loses_nothing():
    chance = random.Random(1)
    for _ in range(200):
        body = "".join(chance.choices(["word", " ", "\n", "\n\n", "x" * 90], k=chance.randrange(200)))
        pieces = split(body, lambda piece: len(piece) <= 50)
        assert "".join(pieces) == body
        assert max(map(len, pieces)) <= 50


def test_one_players_questions_leave_room_for_the_others_and_are_all_answered(game):
    game.wait(DAY + HOUR)
    game.sent.clear()
    game.restart(deliveries_per_day=20)
    for _ in range(20):
        game.writes("Alice", "scores")
    game.restart()
    game.posts("Bob", PROPOSAL)
    assert len(game.sent) <= 20
    assert (len(game.mail(LIST)), len(game.mail("Bob"))) == (1, 1)
    assert "deliveries_per_day" in game.mail(OPERATOR)[0].text
    game.wait(DAY + HOUR)
    answers = game.mail("Alice")
    assert sum(f"{mail.subject} {mail.text}".count(answers[0].subject) for mail in answers) >= 20


def test_mail_for_a_mailbox_that_is_refused_is_reported_and_tried_again(game):
    game.refusals["alice@example.org"] = Refusal("550 5.1.1 No such user", final=True)
    game.writes("Alice", "scores")
    game.refusals.clear()
    game.wait(HOUR)
    assert len(game.mail("Alice")) == 1
    assert "No such user" in game.mail(OPERATOR)[0].text


@pytest.mark.faulty
def test_a_reminder_that_has_missed_its_cycle_is_not_sent(game):
    game.posts("Alice", PROPOSAL)
    game.relay_is_down = True
    game.wait(19 * 3600)
    unsent = game.look(lambda pipeline: pipeline.store.outbox.unsent())
    assert any(post.subject.startswith("Reminder") for post in unsent)
    game.wait(6 * 3600)
    game.relay_is_down = False
    game.wait(1000)
    assert [mail.subject for mail in game.mail("Bob")] == []
