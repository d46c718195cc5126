"""Plays saved mail as if it were live, taking the operator's word for its authors and routes."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import islice

from nomicbot.errors import NomicError
from nomicbot.mail.saved import Saved
from nomicbot.prereading import Parsed, read_all
from nomicbot.speaker.intake import Arrival
from nomicbot.speaker.speaker import Speaker
from nomicbot.store.outbox import NEVER_SENT
from nomicbot.store.touched import take_touched

_TO_A_COMMIT = 2000


@dataclass
class Played:
    messages: int = 0
    later: int = 0
    """Those received after the end of the replay."""
    undated: int = 0
    unreadable: int = 0


def replay(speaker: Speaker, mail: Iterable[Saved], until: int, reader: Executor | None = None) -> Played:
    """`mail` is in order of receipt. A `reader` reads it ahead of the Speaker."""
    if speaker.store.facts.get("live"):
        raise NomicError("This game has run live, so saved mail cannot be replayed into it.")
    speaker.mailer.sent = NEVER_SENT
    played = Played()
    due = read_all(_due(mail, until, played), speaker.list_address, reader)
    with speaker.transaction():
        speaker.upgrade(speaker.store.facts.get("clock", 0))
    while True:
        with speaker.transaction():
            before = played.messages
            for saved, parsed in islice(due, _TO_A_COMMIT):
                _deliver(speaker, saved, parsed, until if saved.received is None else max(saved.received, 1))
                played.messages += 1
                played.unreadable += isinstance(parsed, str)
            # Only a game that runs live has checkpoints.
            take_touched(speaker.store.connection)
            if played.messages - before < _TO_A_COMMIT:
                speaker.play_until(max(until, speaker.store.facts.get("clock", 0)))
                return played


def _due(mail: Iterable[Saved], until: int, played: Played) -> Iterator[Saved]:
    for saved in mail:
        if saved.received is not None and saved.received > until:
            played.later += 1
        else:
            played.undated += saved.received is None
            yield saved


def _deliver(speaker: Speaker, saved: Saved, parsed: Parsed, received: int) -> None:
    speaker.play_until(received)
    if isinstance(parsed, str):
        speaker.set_aside(saved.raw, received, f"{saved.origin}: {parsed}")
    else:
        letter, read = parsed
        speaker.receive(Arrival(saved.raw, letter, received, letter.listed, preread=read), received)
