"""Mail in from a real Dovecot."""

import pytest

from nomicbot.times import DAY, HOUR, MINUTE
from tests.live.post import OPERATOR, PROPOSAL, SECRET, START, listed, message, signed, with_header
from tests.live.servers import eventually
from tests.table import SPEAKER

pytestmark = pytest.mark.slow


def post(dovecot, sender, body, time, folder="INBOX"):
    dovecot.append(
        SPEAKER, folder, time, with_header(listed(signed(message(sender, body, time))), "Delivered-To", SECRET)
    )


@pytest.fixture
def game(dovecot, new_game):
    return new_game(imap=dovecot.url(SPEAKER), listen=None).join("Alice", "Bob")


def test_old_mail_neither_acts_nor_is_answered_and_nothing_is_deleted_or_marked(dovecot, new_game):
    post(dovecot, "Alice", "I register.", START - 1)
    dovecot.append(SPEAKER, "INBOX", START - 400 * DAY, signed(message("Carol", "help", START, SPEAKER)))
    post(dovecot, "Bob", "I register.", START)
    game = new_game(imap=dovecot.url(SPEAKER))
    assert (game.players, game.mail("Alice"), game.mail("Carol")) == (["Bob"], [], [])
    assert len(dovecot.doveadm("search", "-u", SPEAKER, "unseen", "undeleted").splitlines()) == 3


def test_the_spam_folder_is_read_too_in_order_of_receipt(game, dovecot):
    game.service.stop()
    post(dovecot, "Carol", "I register.", game.now + 1, "Spam")
    post(dovecot, "Carol", PROPOSAL, game.now + 2)
    post(dovecot, "Carol", "I vote FOR 1.", game.now + 20, "Junk")
    post(dovecot, "Dave", "I register.", game.now + 3, "Drafts")
    game.now += 30
    game.start()
    assert (game.players, game.state["proposals"]["1"]["author"]) == (["Alice", "Bob", "Carol"], "Carol")


def test_after_an_outage_the_backlog_is_read_before_the_deadline_is_acted_on(game, dovecot):
    game.posts("Alice", PROPOSAL)
    game.service.stop()
    post(dovecot, "Bob", "I vote FOR 1.", game.now + DAY - MINUTE)
    post(dovecot, "Alice", "I vote AGAINST 1.", game.now + DAY + HOUR)
    game.sent.clear()
    game.now += 2 * DAY
    game.start()
    assert (game.state["proposals"]["1"]["status"], game.state["proposals"]["1"]["votes"]) == (
        "adopted",
        {"Bob": "for"},
    )
    assert not any("rejected" in mail.text.lower() for mail in game.sent)


@pytest.mark.faulty
def test_nothing_is_resolved_while_the_mailbox_is_down_and_the_operator_is_told(game, dovecot):
    game.posts("Alice", PROPOSAL)
    post(dovecot, "Bob", "I vote FOR 1.", game.now)
    dovecot.stop()
    eventually(lambda: not game.service.is_healthy())
    game.wait(2 * DAY)
    assert "mailbox cannot be read" in eventually(lambda: [m for m in game.sent if m.recipient == OPERATOR])[0].subject
    assert game.state["proposals"]["1"]["status"] == "open"
    dovecot.start()
    eventually(lambda: game.state["proposals"]["1"]["status"] == "adopted")


@pytest.mark.faulty
def test_a_new_uidvalidity_repeats_nothing(game, dovecot):
    post(dovecot, "Alice", PROPOSAL, game.now)
    dovecot.append(SPEAKER, "INBOX", game.now, game.message("Alice", PROPOSAL, SPEAKER))
    game.wait(1)
    game.reply(*[mail for mail in game.mail("Alice") if "confirm" in mail.subject])
    game.mail("Alice")
    dovecot.doveadm("mailbox", "update", "-u", SPEAKER, "--uid-validity", "42", "INBOX")
    post(dovecot, "Carol", "I register.", game.now)
    eventually(lambda: "Carol" in game.players)
    assert (list(game.state["proposals"]), game.mail("Alice")) == (["1", "2"], [])


@pytest.mark.faulty
def test_a_message_that_cannot_be_fetched_is_passed_over_and_read_once_it_can_be(game, dovecot, dovecot_folder):
    game.posts("Alice", PROPOSAL)
    game.service.stop()
    post(dovecot, "Bob", "I vote FOR 1.", game.now)
    (damaged,) = [path for path in dovecot_folder.glob("mail/*/*/*") if path.parent.name in ("new", "cur")]
    damaged.chmod(0)
    post(dovecot, "Carol", "I register.", game.now)
    game.start()
    assert "Carol" in game.players
    assert "could not be fetched" in game.mail(OPERATOR)[0].subject
    for path in dovecot_folder.glob(f"mail/*/*/{damaged.name.partition(':')[0]}*"):
        path.chmod(0o600)
    game.wait(HOUR)
    assert game.state["proposals"]["1"]["votes"] == {"Bob": "for"}


@pytest.mark.faulty
def test_a_new_uidvalidity_revives_nothing_that_was_refused(game, dovecot):
    game.restart(messages_per_hour=1)
    for body in ("Hello.", "I forfeit."):
        post(dovecot, "Alice", body, game.now)
    game.wait(2 * HOUR)
    game.service.stop()
    dovecot.doveadm("mailbox", "update", "-u", SPEAKER, "--uid-validity", "42", "INBOX")
    game.start()
    assert game.players == ["Alice", "Bob"]


def test_a_ballot_that_lay_unread_past_the_close_can_still_be_confirmed(game, dovecot):
    game.posts("Alice", PROPOSAL)
    game.service.stop()
    dovecot.append(SPEAKER, "INBOX", game.now, game.message("Bob", "I vote FOR 1.", SPEAKER))
    game.now += 2 * DAY
    game.start()
    game.wait(HOUR)
    game.reply(game.mail("Bob")[0])
    assert game.state["proposals"]["1"]["votes"] == {"Bob": "for"}


@pytest.mark.faulty
def test_the_mail_servers_stamp_bears_out_a_leap_of_the_clock(game, dovecot):
    game.posts("Alice", PROPOSAL)
    post(dovecot, "Bob", "I vote FOR 1.", game.now)
    game.wait(10 * DAY)
    assert game.state["proposals"]["1"]["status"] == "open"
    post(dovecot, "Carol", "I register.", game.now)
    game.service.settle()
    assert "Carol" in game.players


@pytest.mark.faulty
def test_mail_past_the_size_limit_is_reported_and_what_follows_is_read(game, dovecot):
    game.restart(max_message_kb=4)
    post(dovecot, "Alice", "I forfeit." + "\nPadding." * 1000, game.now)
    post(dovecot, "Bob", "I forfeit.", game.now)
    game.wait(1)
    assert game.players == ["Alice"]
    assert "limit of 4 KB" in game.mail("Alice")[0].text
    assert "limit of 4 KB" in game.mail(OPERATOR)[0].text
