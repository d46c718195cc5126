"""The bot's own outages, and a clock that leaps."""

import pytest

from nomicbot.live.clock import ClockFault
from nomicbot.live.health import StorageFault
from nomicbot.live.outbound.relay import Refusal
from nomicbot.store.game import Store
from nomicbot.times import DAY, HOUR, MINUTE
from tests.live.post import OPERATOR, PROPOSAL
from tests.table import SPEAKER, address


@pytest.fixture
def closes(game):
    game.posts("Alice", PROPOSAL)
    return game.closes(1)


def test_time_in_which_the_listener_was_stopped_is_given_back(game, closes):
    game.wait(HOUR)
    game.service.stop()
    game.now += 2 * DAY
    game.start()
    assert game.closes(1) == closes + 2 * DAY
    assert "could not handle mail" in " ".join(mail.text for mail in game.sent)


def test_a_quick_restart_extends_nothing(game, closes):
    game.service.stop()
    game.now += MINUTE
    game.start()
    assert game.closes(1) == closes


@pytest.mark.faulty
def test_a_ballot_deferred_just_before_the_close_has_time_to_be_offered_again(game, closes, monkeypatch):
    def fail(store):
        raise OSError(28, "No space left on device")

    game.wait(DAY - MINUTE)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "flush", fail)
        with pytest.raises(StorageFault):
            game.writes("Bob", "I vote FOR 1.")
    game.wait(HOUR)
    game.writes("Bob", "I vote FOR 1.")
    assert game.state["proposals"]["1"]["votes"] == {"Bob": "for"}


def test_voting_waits_while_the_relay_keeps_a_voter_from_being_asked_to_confirm(game, closes):
    game.wait(DAY - HOUR)
    game.refusals[address("Bob")] = Refusal("550 5.4.5 Daily sending limit exceeded", final=False, general=True)
    game.refusals |= dict.fromkeys([OPERATOR, game.service.site.list_address], game.refusals[address("Bob")])
    game.deliver(game.message("Bob", "I vote FOR 1.", SPEAKER))
    game.wait(5 * HOUR)
    game.refusals.clear()
    game.wait(HOUR)
    game.reply(game.mail("Bob")[-1])
    assert game.state["proposals"]["1"]["votes"] == {"Bob": "for"}


@pytest.mark.faulty
@pytest.mark.parametrize("leap", [365 * DAY, -365 * DAY])
def test_a_leap_ends_nothing_and_the_game_goes_on_when_it_is_undone(game, closes, leap):
    game.sent.clear()
    game.wait(leap)
    game.restart()
    game.service.settle()
    with pytest.raises(ClockFault):
        game.writes("Bob", "I vote FOR 1.")
    assert {(mail.recipient, mail.subject) for mail in game.sent} <= {(OPERATOR, "nomicbot: the clock has leapt")}
    assert game.sent
    game.wait(MINUTE - leap)
    game.writes("Bob", "I vote FOR 1.")
    assert (game.closes(1), game.state["proposals"]["1"]["votes"]) == (closes, {"Bob": "for"})
    assert game.service.is_healthy()


def test_the_operator_can_vouch_for_a_leap(game, closes):
    game.service.stop()
    game.now += 10 * DAY
    game.start("trust_clock")
    assert game.writes("Bob", "I vote FOR 1.")
    assert game.closes(1) == closes + 10 * DAY
