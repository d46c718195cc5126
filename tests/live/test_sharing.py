"""On a hosted list, no member's mail and no member's mailbox costs the others anything."""

import pytest

from nomicbot.live.outbound.relay import Refusal
from nomicbot.times import DAY, HOUR, MINUTE
from tests.live.post import OPERATOR, PROPOSAL
from tests.table import SPEAKER, address

NAMES = ("Alice", "Bob", "Carol", "Mallory")


@pytest.fixture
def game(new_game):
    game = new_game(hosts_list=True, members=[address(name) for name in NAMES]).join(*NAMES)
    game.wait(DAY + HOUR)
    game.restart(deliveries_per_day=100)
    game.sent.clear()
    return game


def all_text(game, name):
    return " ".join(mail.text for mail in game.sent if mail.recipient == address(name))


def test_talk_goes_in_digests_and_holds_up_no_request_or_failure(game):
    game.posts("Alice", PROPOSAL)
    for n in range(30):
        game.posts(NAMES[n % 4], f"Remark number {n}.")
    assert "Remark number 29." not in all_text(game, "Carol")
    game.deliver(game.message("Bob", "I vote FOR 1.", SPEAKER))
    game.writes("Carol", "I vote FOR 7.")
    assert "confirm" in game.mail("Bob")[-1].subject
    assert "Proposal 7" in game.mail("Carol")[-1].text
    assert len(game.sent) <= 100
    game.wait(DAY + HOUR)
    assert all(all_text(game, "Carol").count(f"Remark number {n}.") == 1 for n in range(30))


def test_one_players_notices_leave_room_for_anothers_and_nobody_is_fined_unwarned(game):
    for n in range(25):
        game.writes("Mallory", f'I call for judgement on the statement "Point {n} is moot."')
    game.posts("Alice", PROPOSAL)
    assert "Distribution of Proposal 1" in [mail.subject for mail in game.mail("Bob")]
    known = sum(f"Point {n} is" in all_text(game, "Bob") for n in range(25))
    game.wait(DAY + HOUR)
    assert known < 25
    assert sum(player["points"] for player in game.state["players"].values()) >= -10 * known


@pytest.mark.parametrize("refusal", [Refusal("450 4.2.0 Greylisted", False), Refusal("550 5.1.1 No such user", True)])
def test_one_refused_member_delays_nothing_and_gets_eir_copy_later(game, refusal):
    game.refusals[address("Carol")] = refusal
    game.posts("Alice", PROPOSAL)
    game.wait(DAY + HOUR)
    assert game.state["proposals"]["1"]["status"] == "rejected"
    assert address("Carol") in game.mail(OPERATOR)[0].text
    game.refusals.clear()
    game.wait(DAY)
    assert "Distribution of Proposal 1" in all_text(game, "Carol") + str([mail.subject for mail in game.mail("Carol")])
    assert address("Carol") in game.look(lambda pipeline: pipeline.subscriptions.people.subscribers())


def test_a_relay_that_refuses_everybody_is_at_fault_and_nobody_is_taken_off_the_list(game):
    game.refusals = {
        address(name): Refusal("550 5.1.1 No such user", final=True) for name in (*NAMES, "referee", "operator")
    }
    game.posts("Alice", PROPOSAL)
    game.wait(DAY + HOUR)
    assert (game.state["proposals"]["1"]["status"], game.service.is_healthy()) == ("open", False)
    game.refusals.clear()
    game.wait(HOUR + MINUTE)
    assert all("Repeal Rule 118" in all_text(game, name) for name in NAMES)
    assert (game.closes(1), game.service.is_healthy()) == (game.now + DAY, True)
