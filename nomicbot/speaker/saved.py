"""Plays saved mail as if it were live, taking the operator's word for its authors and routes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from nomicbot.errors import NomicError
from nomicbot.mail.parse import Unreadable, parse
from nomicbot.mail.saved import Saved
from nomicbot.speaker.intake import Arrival
from nomicbot.speaker.speaker import Speaker
from nomicbot.store.outbox import NEVER_SENT

_TO_A_COMMIT = 2000


@dataclass
class Played:
    messages: int = 0
    later: int = 0
    """Those received after the end of the replay."""
    undated: int = 0


def replay(speaker: Speaker, mail: Iterable[Saved], until: int) -> Played:
    """`mail` is in order of receipt."""
    if speaker.store.facts.get("live"):
        raise NomicError("This game has run live, so saved mail cannot be replayed into it.")
    speaker.desk.sent = NEVER_SENT
    played = Played()
    due = _due(mail, until, played)
    with speaker.transaction():
        speaker.upgrade(speaker.store.facts.get("clock", 0))
    while True:
        with speaker.transaction():
            before = played.messages
            for saved, received in islice(due, _TO_A_COMMIT):
                speaker.play_until(received)
                _deliver(speaker, saved, received)
            if played.messages == before:
                speaker.play_until(max(until, speaker.store.facts.get("clock", 0)))
                return played


def _due(mail: Iterable[Saved], until: int, played: Played) -> Iterator[tuple[Saved, int]]:
    for saved in mail:
        if saved.received is not None and saved.received > until:
            played.later += 1
            continue
        played.messages += 1
        played.undated += saved.received is None
        yield saved, until if saved.received is None else max(saved.received, 1)


def _deliver(speaker: Speaker, saved: Saved, received: int) -> None:
    try:
        letter = parse(saved.raw, speaker.list_address)
    except Unreadable as error:
        speaker.set_aside(saved.raw, received, f"{saved.origin}: {error}")
    else:
        speaker.receive(Arrival(saved.raw, letter, received, letter.listed), received)
