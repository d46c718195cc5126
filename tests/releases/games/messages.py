"""Every kind of announcement and reference, and every kind of journal entry."""

from unittest.mock import patch

from nomicbot.version import VERSION
from tests.releases.games.moves import does
from tests.table import address

OPTIONS = {"players": ("Alice", "Bob", "Carol", "Dave", "Erin"), "distribute": "each cycle"}


def play(table):
    table.says("Frank", "I register.", id="frank")
    table.propose("Give Alice 1 point.", "Alice", "Alms")
    table.propose("Give Bob 2 points.", "Bob", "Bounty")
    table.propose("Give Carol 3 points.", "Carol", "Charity", private=True)
    table.at("26h")
    (distribution,) = [post for post in table.store.outbox.latest(20) if post.concerns.proposals]
    with table.speaker.transaction():
        table.speaker.delay(distribution, 1800, table.now)
        table.speaker.add_address(address("Bob"), "robert@example.org", table.now, primary=False)
        table.speaker.set_aside(b"\x00 not mail at all", table.now, "it is no message")
    does(table, "Alice", "I vote FOR all.")
    does(table, "Bob", 'I vote AGAINST "Alms". I vote FOR the rest.', private=True)
    does(table, "Carol", "I vote AGAINST Bob's proposal.")
    does(table, "Dave", "FOR", headers={"Subject": "Re: Proposal 3"})
    table.says("Dave", "I vote FOR this proposal.", headers={"Subject": "Re: Bounty"})
    does(table, "Erin", "I vote FOR proposals 1-2.", private=True, dated="25h58m")
    table.says("Erin", "I juggle.")
    table.says("Erin", "status", private=True)
    table.says("Erin", "Preview\nI vote AGAINST 3.", private=True)
    does(table, "Erin", 'I invoke judgement on the statement "Alms are due."')
    does(table, table.case(1)["judge"], "I judge case 1 TRUE.")
    does(table, "Erin", "I forfeit.")
    with patch("nomicbot.speaker.speaker.VERSION", f"{VERSION}+again"), table.speaker.transaction():
        table.speaker.upgrade(table.now)


def go_on(table):
    does(table, "robert", "I submit the following proposal:\n{\nGive Bob 1 point.\n}")
    table.at("2d2h")
