"""A live game on the bot's own list, stopped with mail held for each purpose, and more waiting for the relay."""

from unittest.mock import patch

from nomicbot.live import pipeline
from nomicbot.store.checkpoints import Checkpoints
from tests.live.post import PROPOSAL, Game, found_game, signed
from tests.table import SPEAKER

MEMBERS = [f"{name}@example.org" for name in ("alice", "bob", "dave", "erin", "frank")]
SETTINGS = {"hosts_list": True, "members": MEMBERS}


def bounce(game, recipient, quoting=""):
    report = (
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.example.org\n\n"
        f"Final-Recipient: rfc822; {recipient}\nAction: failed\nStatus: 5.1.1\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nSubject: {quoting}\n--b--"
    )
    kind = "multipart/report; report-type=delivery-status; boundary=b"
    game.deliver(game.message("MAILER-DAEMON@example.org", report, SPEAKER, Content_Type=kind))


def play(folder):
    """Returns the stopped game's state, and the subjects of the requests that are still to be answered."""
    # As with a mailbox that has yet to take a checkpoint.
    with patch.object(pipeline, "Checkpoints", lambda store, kept: Checkpoints(store, kept=True)):
        game = Game(found_game(folder), **SETTINGS).join("Alice", "Bob")
    game.writes("Dave", "unsubscribe")
    for member in ("erin@example.org", "frank@example.org"):
        for _ in range(3):
            bounce(game, member)
    bounce(game, "erin@example.org", game.mail("Erin")[-1].subject)
    game.writes("Alice", "Change my address to alice@example.net")
    game.writes("Bob", "Add address bob@example.net")
    game.posts("Carol", "I register.")
    game.through_list(game.message("Bob", PROPOSAL))
    asked = {"author": "Bob", "primary address": "alice@example.net", "admission": "operator"}
    requests = {purpose: game.mail(recipient)[-1].subject for purpose, recipient in asked.items()}
    game.relay_is_down = True
    game.posts("Alice", "Is anyone there?", Subject="Waiting")
    game.posts("Alice", 'I invoke judgement on the statement "The relay is down."')
    game.dns_is_down = True
    game.through_list(signed(game.message("zed@example.com", "I register."), "example.com"))
    state = game.state
    game.service.stop()
    return {"stored": state, "requests": requests}
