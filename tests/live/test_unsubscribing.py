"""The Unsubscribe button of a mail program."""

import urllib.error
import urllib.request

import pytest

from nomicbot.settings import Settings
from nomicbot.web import serving
from tests.table import SPEAKER

SITE = "https://nomic.example.org"


@pytest.fixture
def game(new_game):
    members = "alice@example.org,bob@example.org"
    return new_game(hosts_list=True, members=members, web="127.0.0.1:0", web_url=SITE).join("Alice", "Bob")


def gets_posts(game, name):
    game.posts("Alice", "Anyone there?")
    return any("Anyone there?" in mail.text for mail in game.mail(name))


def test_one_click_takes_off_the_member_whose_link_it_is_and_a_scanners_visit_does_not(game):
    game.posts("Alice", "Hello.")
    (alices,), (bobs,) = game.mail("Alice"), game.mail("Bob")
    assert bobs.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert alices.message["List-Unsubscribe"] != bobs.message["List-Unsubscribe"]
    path = bobs.message["List-Unsubscribe"].partition(SITE)[2].partition(">")[0]
    with serving(game.folder, Settings(web="127.0.0.1:0"), lambda: True, game.service.unsubscribe) as port:

        def visit(path, data=None):
            with urllib.request.urlopen(f"http://127.0.0.1:{port}{path}", data, timeout=60) as response:
                return response.read().decode()

        assert '<form method="post"' in visit(path)
        with pytest.raises(urllib.error.HTTPError, match="404"):
            visit(path + "%C3%A9", b"")
        assert gets_posts(game, "Bob")
        assert "You are unsubscribed" in visit(path, b"List-Unsubscribe=One-Click")
    assert not gets_posts(game, "Bob") and gets_posts(game, "Alice") and "Bob" in game.players


def test_apple_mails_button_works_though_it_is_marked_as_automatic(game):
    automatic = {"Subject": "unsubscribe", "Auto_Submitted": "auto-replied"}
    game.writes("Bob", "I am away.", **automatic)
    game.deliver(game.message("Bob", "A forgery.", SPEAKER, X_Apple_Unsubscribe="true", **automatic))
    assert gets_posts(game, "Bob")
    game.writes("Bob", "I forfeit.", X_Apple_Unsubscribe="true", **automatic)
    assert not gets_posts(game, "Bob") and "Bob" in game.players
