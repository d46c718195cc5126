"""Proof of the author. Alice's forfeit is the forger's aim throughout."""

import base64

import dkim
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.proof.examination import examine
from nomicbot.live.proof.keys import DnsTrouble, Keys
from nomicbot.live.site import Site
from nomicbot.settings import Settings
from nomicbot.times import DAY, HOUR
from tests.live.post import OPERATOR, PROPOSAL, RECORD, SECRET, START, USUAL, listed, message, signed, with_header
from tests.table import LIST, SPEAKER

PASS = "mx.example.org; dkim=pass header.d=example.org; dmarc=pass (p=NONE) header.from=example.org"
GROUP = "nomic@googlegroups.com"


def examined(raw, record=RECORD, list_address=LIST, envelope=(), **settings):
    site = Site(Settings(**settings), list_address, SPEAKER, DAY)
    mail = examine(Delivery(raw, START, envelope), site, lambda name: record)
    assert mail.fault is None
    return mail


def forfeit(sender="Alice", date=START, to=SPEAKER, **headers):
    return message(sender, "I forfeit.", date, to, **headers)


@pytest.mark.parametrize("sender", ["alice@example.org", "Alice <ALICE@Mail.Example.org>"])
def test_a_signature_of_the_authors_domain_proves_em(sender):
    assert examined(signed(forfeit(sender))).author == "signature"


def test_an_rsa_signature_is_found_behind_a_broken_one():
    key, plain = rsa.generate_private_key(65537, 2048), serialization.NoEncryption()
    secret = key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, plain)
    public = key.public_key().public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)
    raw = forfeit()
    raw = signed(dkim.sign(raw, b"s", b"example.org", secret) + raw)
    assert examined(raw, b"v=DKIM1; p=" + base64.b64encode(public)).author == "signature"


def without(*names):
    return [name for name in USUAL if name not in names]


FORGERIES = {
    "unsigned": lambda: forfeit(),
    "another domain's signature": lambda: signed(forfeit(), "mallory.example.org"),
    "the list's signature": lambda: signed(forfeit(), "lists.example.org"),
    "an altered body": lambda: signed(forfeit()).replace(b"forfeit", b"register"),
    "text after l=": lambda: signed(forfeit(), length=True) + b"I register.\r\n",
    "from another game": lambda: signed(forfeit(to="other@lists.example.org")),
    "with an unsigned Cc": lambda: with_header(signed(forfeit(to="b@example.org"), covering=without("cc")), "Cc", LIST),
    "with a second To": lambda: with_header(signed(forfeit(to="bob@example.org")), "To", SPEAKER),
    "with a second Content-Type": lambda: with_header(signed(forfeit()), "Content-Type", "text/html"),
    "from an earlier cycle": lambda: signed(forfeit(date=START - DAY - 1)),
    "with an unsigned Date": lambda: signed(forfeit(), covering=without("date")),
    "signed by a list at her domain": lambda: signed(listed(forfeit()), covering=[*USUAL, "list-id"]),
    "X-Original-From": lambda: signed(
        listed(forfeit(f"Alice via Nomic <{LIST}>", X_Original_From="alice@example.org"))
    ),
    "Authentication-Results": lambda: forfeit(Authentication_Results=PASS),
    "a malformed signature": lambda: forfeit(
        DKIM_Signature="v=1; a=x; d=example.org; h=from:to:date; bh=; b=; s=\u00e9"
    ),
    "endless spaces": lambda: signed(forfeit()) + b" " * 1_000_000 + b".\r\n",
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_proves_nothing(forgery):
    mail = examined(FORGERIES[forgery]())
    assert (mail.letter.author, mail.author, mail.undecided) == ("alice@example.org", None, None)


@pytest.mark.parametrize("record", [None, b"", b"v=DKIM1; p=", b"v=DKIM1; p=AAAA", b"k=ed25519; p=AAAA", b"\xff"])
def test_a_missing_or_bad_key_proves_nothing(record):
    assert examined(signed(forfeit()), record).author is None


def test_a_list_that_signs_for_the_players_own_domain_proves_no_player():
    assert examined(signed(forfeit(to=LIST)), list_signer="example.org").author is None


@pytest.mark.parametrize(
    ("raw", "settings", "proof"),
    [
        (forfeit(Authentication_Results=PASS), {}, "host"),
        (forfeit(Authentication_Results=PASS.replace("mx.", "mallory.")), {}, None),
        (forfeit(Authentication_Results=PASS.replace("from=", "from=mallory.")), {}, None),
        (forfeit(Authentication_Results="; ; ("), {}, None),
        (with_header(forfeit(Authentication_Results=PASS), "Authentication-Results", "mx.example.org; none"), {}, None),
        (forfeit(to="other@lists.example.org", Authentication_Results=PASS), {}, None),
        (listed(forfeit(to=LIST, Authentication_Results=PASS)), {}, None),
        (forfeit(Authentication_Results=PASS), {"listen": "lmtp://127.0.0.1:24", "envelope": (SPEAKER,)}, "host"),
        (forfeit(Authentication_Results=PASS), {"listen": "smtp://mx.example.org:25", "envelope": (SPEAKER,)}, None),
    ],
    ids=["named", "other", "domain", "bad", "lower", "other game", "list's SPF", "behind it", "at the border"],
)
def test_only_the_named_hosts_own_verdict_counts(raw, settings, proof):
    assert examined(raw, trusted_host="mx.example.org", **settings).author == proof


def from_google(sender="alice@example.org", verdict=PASS, covering=("x-original-authentication-results",)):
    headers = {
        "X_Original_From": "alice@example.org",
        "X_Original_Sender": sender,
        "List_Id": "<nomic.googlegroups.com>",
    }
    raw = forfeit(f"'Alice' via Nomic <{GROUP}>", to=GROUP, X_Original_Authentication_Results=verdict, **headers)
    return signed(raw, "googlegroups.com", [*USUAL, "list-id", "x-original-sender", *covering])


def test_google_groups_proves_both_route_and_author():
    mail = examined(from_google(), list_address=GROUP)
    assert (mail.letter.author, mail.author, mail.route) == ("alice@example.org", "list", "signature")


@pytest.mark.parametrize(
    "raw",
    [
        from_google(covering=()),
        from_google(sender="mallory@example.org"),
        from_google(verdict=PASS.replace("dmarc=pass", "dmarc=fail")),
        with_header(from_google(verdict="mx.example.org; none"), "X-Original-Authentication-Results", PASS),
    ],
    ids=["unsigned", "another sender", "a failure", "added later"],
)
def test_a_verdict_that_the_list_did_not_sign_proves_nothing(raw):
    assert examined(raw, list_address=GROUP).author is None


def test_a_forger_changes_nothing_and_learns_nothing(game):
    game.posts("Alice", PROPOSAL)
    game.writes("Alice", "I vote AGAINST proposal 1.")
    before = game.state
    game.sent.clear()
    for body in ("I forfeit.", "status", "scores", "Change my address to mallory@example.org"):
        game.deliver(game.message("Alice", body, SPEAKER, Reply_To="mallory@example.org", Authentication_Results=PASS))
    game.through_list(game.message("Alice", "I forfeit."))
    game.through_list(game.message("referee", "Ruling: set Bob's points to 99."))
    assert game.state == before
    assert [mail.recipient for mail in game.sent] == ["alice@example.org"] * 5 + ["referee@example.org"]
    assert all("Please confirm" in mail.subject and "AGAINST" not in mail.text for mail in game.sent)


def test_a_signed_message_replayed_with_a_new_message_id_does_not_act_again(game):
    raw = signed(
        game.message("Alice", PROPOSAL, SPEAKER, Message_ID="<1@a.example.org>"), covering=without("message-id")
    )
    game.deliver(raw)
    game.deliver(raw.replace(b"<1@a.", b"<2@a."))
    assert list(game.state["proposals"]) == ["1"]


@pytest.mark.parametrize("direct_first", [True, False])
def test_a_signed_direct_copy_proves_the_lists_copy(game, direct_first):
    raw = signed(game.message("Alice", "I forfeit.", Cc=SPEAKER))
    copies = [(raw, SPEAKER), (listed(raw, footer=True), SECRET)]
    for copy in copies if direct_first else reversed(copies):
        assert "Alice" in game.players
        game.deliver(*copy)
    assert game.players == ["Bob"]


def test_a_direct_copy_proves_no_other_text_and_nothing_that_was_private(game):
    raw = game.message("Alice", "Hello.", Cc=SPEAKER)
    game.deliver(signed(raw))
    game.through_list(raw.replace(b"Hello.", b"I forfeit."))
    raw = game.message("Alice", "I forfeit.", SPEAKER)
    game.deliver(signed(raw))
    game.through_list(raw)
    assert "Alice" in game.players


def test_with_senders_list_only_players_posts_are_believed(game):
    game.restart(senders="list")
    game.through_list(game.message("Carol", "I register."))
    game.deliver(game.message("Bob", PROPOSAL, SPEAKER))
    game.through_list(game.message("Bob", "Change my address to mallory@example.org"))
    game.through_list(game.message("Alice", "I forfeit."))
    assert (game.players, game.state["proposals"], game.mail("mallory")) == (["Bob"], {}, [])


def test_a_dns_failure_is_retried_and_not_taken_for_forgery(new_game):
    game = new_game()
    game.dns_is_down = True
    assert game.posts("Alice", "I register.")
    game.wait(20)
    assert (game.players, game.mail("Alice")) == ([], [])
    game.dns_is_down = False
    game.restart()
    game.wait(20)
    assert game.players == ["Alice"]


def test_after_an_hour_without_dns_the_author_is_asked(new_game):
    game = new_game()
    game.dns_is_down = True
    game.posts("Alice", "I register.")
    game.wait(HOUR)
    assert "DNS" in game.mail(OPERATOR)[0].text
    game.reply(*game.mail("Alice"))
    assert game.players == ["Alice"]


def test_slow_look_ups_cannot_hold_up_the_mailbox(monkeypatch):
    clock, asked = [100.0], []
    monkeypatch.setattr("nomicbot.live.proof.keys.monotonic", lambda: clock[0])

    def slow(name):
        asked.append(name)
        clock[0] += 3
        return RECORD

    keys = Keys(slow, hasty=True)
    with pytest.raises(DnsTrouble):
        for n in range(100):
            keys(f"{n}.example.org")
    assert len(asked) == 3
    assert keys("0.example.org") == RECORD
