"""A game stored by any release opens whole, verifies, can be recomputed, and goes on as that release would have."""

import pytest

from tests.live.post import Game
from tests.releases.games import GAMES, hosted
from tests.releases.store import recompute, without_luck
from tests.releases.stored import STORED, unpack
from tests.table import SPEAKER, Table

LIVE = [game for game in STORED if game.endswith("/hosted")]
PLAYED = [game for game in STORED if game not in LIVE]


def shown(now, stored):
    """The state as far as an earlier release showed it. Later ones may say more of each thing, but have no others."""
    if (now, stored) == ("withdrawn", "lapsed"):
        return stored
    if not isinstance(stored, dict) or not isinstance(now, dict):
        return now
    listed = ("players", "rules", "proposals", "cases", "votes", "assets")
    return {
        key: {name: shown(one, stored[key].get(name)) for name, one in value.items()}
        if key in listed and isinstance(value, dict)
        else shown(value, stored[key])
        for key, value in now.items()
        if key in stored
    }


def upgraded(folder):
    table = Table.of(folder)
    with table.speaker.transaction():
        table.speaker.upgrade(table.now)
    return table


@pytest.mark.parametrize("game", PLAYED)
def test_a_stored_game_opens_whole_and_goes_on(tmp_path, game):
    expected = unpack(game, tmp_path)
    table = upgraded(tmp_path)
    with without_luck(table):
        assert shown(table.state, expected["stored"]) == expected["stored"]
        GAMES[game.partition("/")[2]].go_on(table)
        assert shown(table.state, expected["later"]) == expected["later"]
        assert table.difference() is None


@pytest.mark.parametrize("game", [game for game in PLAYED if not game.endswith("/offers")])
def test_a_stored_game_can_be_recomputed_from_its_first_message(tmp_path, game):
    expected = unpack(game, tmp_path)
    table = upgraded(tmp_path)
    with without_luck(table):
        recompute(table)
        assert table.player("Frank") is None
        assert shown(table.state, expected["recomputed"]) == expected["recomputed"]


@pytest.mark.parametrize("stored", LIVE)
def test_a_live_game_keeps_its_members_and_its_held_and_queued_mail(tmp_path, stored):
    expected = unpack(stored, tmp_path)
    game = Game(tmp_path, **hosted.SETTINGS)
    try:
        assert shown(game.state, expected["stored"]) == expected["stored"]
        game.wait(240)
        assert "Waiting" in [mail.subject for mail in game.mail("Bob")]
        assert (game.mail("Dave"), game.mail("Erin")) == ([], [])
        for purpose, sender in [("author", "Bob"), ("primary address", "alice@example.net"), ("admission", "operator")]:
            game.deliver(game.message(sender, "CONFIRM", SPEAKER, Subject=f"Re: {expected['requests'][purpose]}"))
        assert game.state["proposals"]["1"]["author"] == "Bob"
        assert game.state["players"]["Alice"]["address"] == "alice@example.net"
        assert "Carol" in game.players
        assert game.difference() is None
    finally:
        game.service.stop()
