"""A list's ARC seal, which proves both route and author. test_games.py has real Mailman's."""

import pytest

from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.proof.examination import examine
from nomicbot.live.site import Site
from nomicbot.settings import Settings
from nomicbot.times import DAY
from tests.live import arc
from tests.live.arc import PASSED, SEALER, sealed
from tests.live.post import START, USUAL, Game, signed, with_header
from tests.live.test_author import forfeit, without
from tests.table import LIST, SPEAKER


def proved(raw, sealer=SEALER):
    mail = examine(Delivery(raw, START), Site(Settings(list_sealer=sealer), LIST, SPEAKER, DAY), arc.dns)
    assert mail.fault is None
    return mail.author, mail.route


def post(**options):
    return signed(forfeit(**{"to": LIST} | options))


def munged(*reply_to):
    headers = {"Reply_To": ", ".join(reply_to), "X_MailFrom": "alice@example.org", "X_Mailman_Version": "3.3.10"}
    return post(sender=f"Alice via Nomic <{LIST}>", **headers)


def test_a_sealed_pass_proves_both_author_and_route():
    assert proved(sealed(post())) == ("seal", "seal")
    assert proved(sealed(munged("Alice <alice@example.org>"))) == ("seal", "seal")


NO_SEAL = {
    "another sealer": lambda: sealed(post(), domain="mallory.example.org"),
    "an altered body": lambda: sealed(post()).replace(b"forfeit", b"register"),
    "an altered verdict": lambda: sealed(post(), "dmarc=fail header.from=example.org").replace(b"=fail", b"=pass"),
    "a second From": lambda: with_header(sealed(post()), "From", "bob@example.org"),
    "an unsealed List-Id": lambda: sealed(post(), covering=USUAL),
    "from an earlier cycle": lambda: sealed(post(date=START - DAY - 1)),
    "a seal alone": lambda: with_header(post(), "ARC-Seal", f"i=1; d={SEALER}").replace(b"forfeit", b"quit"),
}


@pytest.mark.parametrize("forgery", NO_SEAL)
def test_a_forged_seal_proves_nothing(forgery):
    assert proved(NO_SEAL[forgery]()) == (None, None)


def test_no_seal_counts_unless_the_operator_names_its_sealer():
    assert proved(sealed(post()), sealer=None) == (None, None)


NO_AUTHOR = {
    "unsigned": lambda: sealed(forfeit(to=LIST), "dmarc=fail header.from=example.org"),
    "another domain's pass": lambda: sealed(post(), PASSED.replace("from=", "from=mallory.")),
    "written to Mallory": lambda: sealed(post(to="mallory@example.org")),
    "readdressed, with To unsigned": lambda: sealed(signed(forfeit(to=LIST), covering=without("to", "cc"))),
    "with an unsigned Cc": lambda: sealed(
        with_header(signed(forfeit(to="mallory@example.org"), covering=without("cc")), "Cc", LIST)
    ),
    "a colleague beside her in Reply-To": lambda: sealed(munged("Alice <alice@example.org>", "mallory@example.org")),
}


@pytest.mark.parametrize("forgery", NO_AUTHOR)
def test_a_forger_who_posts_through_the_list_gains_only_its_route(forgery):
    assert proved(NO_AUTHOR[forgery]()) == (None, "seal")


def test_spf_for_the_authors_own_address_binds_a_signature_that_leaves_out_to():
    raw = signed(forfeit(to=LIST), covering=without("to", "cc"))
    assert proved(sealed(raw, f"{PASSED}; spf=pass smtp.mailfrom=alice@example.org")) == ("seal", "seal")
    assert proved(sealed(raw, f"{PASSED}; spf=pass smtp.mailfrom=mallory@example.org")) == (None, "seal")


def test_a_subscriber_cannot_make_a_signature_claim_that_it_covers_to(new_game, monkeypatch):
    monkeypatch.setattr(Game, "dns", lambda game, name: arc.dns(name))
    game = new_game(list_sealer=SEALER).join("Alice", "Bob")
    replay = sealed(signed(game.message("Alice", "I forfeit."), covering=without("to", "cc")))
    edited = replay.replace(b"h=from : date", b"h=from : to : date")
    assert edited != replay
    game.deliver(replay)
    game.deliver(edited)
    game.deliver(sealed(signed(game.message("Bob", "I forfeit."))))
    assert game.players == ["Alice"]
