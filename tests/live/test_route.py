"""Proof that a message came through the list."""

import pytest

from nomicbot.errors import NomicError
from nomicbot.times import DAY, HOUR
from tests.live.post import LIST_ID, OPERATOR, PROPOSAL, SECRET, START, USUAL, Game, listed, signed, with_header
from tests.live.test_author import examined, forfeit
from tests.table import LIST, SPEAKER

WITH_ID = [*USUAL, "list-id"]


def route(raw, **options):
    return examined(raw, **{"subscribed_as": SECRET, "list_signer": "lists.example.org"} | options).route


def test_a_typed_list_id_does_not_make_a_message_public(game):
    game.writes("Alice", "I forfeit.", List_Id=LIST_ID)
    assert "Alice" in game.players
    assert "Rule 107" in game.mail("Alice")[0].text
    assert "subscribed_as" in game.mail(OPERATOR)[0].text
    assert not any(b"s3cret" in mail.raw for mail in game.sent)


def test_delivery_to_the_secret_address_proves_it():
    raw = listed(forfeit(to=LIST))
    assert route(raw, envelope=(SECRET,)) == "secret address"
    assert route(with_header(raw, "Delivered-To", SECRET.upper())) == "secret address"
    assert route(with_header(raw, "Delivered-To", "speaker+guess@example.org"), envelope=(SPEAKER,)) is None


def test_the_lists_signature_proves_it_only_over_its_own_list_id():
    raw = forfeit(to=LIST)
    assert route(signed(listed(raw), "lists.example.org", WITH_ID)) == "signature"
    assert route(listed(signed(raw, "lists.example.org"))) is None
    assert route(signed(listed(raw), "example.org", WITH_ID)) is None
    sister = signed(with_header(raw, "List-Id", "<other.lists.example.org>"), "lists.example.org", WITH_ID)
    assert route(sister) is None
    assert route(listed(sister)) is None
    assert route(signed(listed(forfeit(date=START - 2 * DAY)), "lists.example.org", WITH_ID)) is None


@pytest.mark.parametrize(("to", "proof"), [("nomic@groups.io", "signature"), ("other@groups.io", None)])
def test_groups_io_is_known_by_its_signed_to(to, proof):
    raw = signed(forfeit("Alice via groups.io <alice=example.org@groups.io>", to=to), "groups.io")
    mail = examined(with_header(raw, "List-Id", "<nomic.groups.io>"), list_address="nomic@groups.io")
    assert (mail.letter.author, mail.author, mail.route) == ("alice@example.org", None, proof)


def test_a_post_waits_for_the_lists_key_and_is_not_taken_for_private(new_game):
    game = new_game(subscribed_as=None, list_signer="lists.example.org")
    game.writes("Alice", "help")
    game.dns_is_down = True
    game.deliver(signed(listed(signed(game.message("Alice", "I register."))), "lists.example.org", WITH_ID))
    assert len(game.mail("Alice")) == 1
    game.dns_is_down = False
    game.wait(10)
    assert game.players == ["Alice"]


def test_mail_from_another_list_is_neither_public_nor_private(game):
    game.writes("Alice", "help", List_Id="<other.lists.example.org>")
    assert game.sent == []


@pytest.mark.parametrize(("secret", "complaint"), [(None, "Nothing can prove"), (SPEAKER, "must be a secret")])
def test_it_refuses_to_start_with_no_way_to_prove_it(folder, secret, complaint):
    with pytest.raises(NomicError, match=complaint):
        Game(folder, subscribed_as=secret)


@pytest.mark.parametrize("comes", [True, False])
def test_a_player_is_told_if_only_the_direct_copy_of_eir_post_arrives(game, comes):
    raw = signed(game.message("Alice", "I forfeit.", Cc=SPEAKER))
    game.deliver(raw)
    if comes:
        game.through_list(raw)
    game.wait(2 * HOUR)
    game.wait(2 * HOUR)
    assert len([mail for mail in game.mail("Alice") if "did not reach the Speaker" in mail.subject]) == (not comes)


def test_posts_to_an_existing_list_are_not_marked_as_automatic_and_still_never_act(game):
    game.posts("Alice", PROPOSAL)
    (notice,) = game.mail(LIST)
    assert "Auto-Submitted" not in notice.message and "Auto-Submitted" in game.mail("Alice")[0].message
    game.through_list(signed(notice.raw))
    assert (list(game.state["proposals"]), game.mail(SPEAKER)) == (["1"], [])
