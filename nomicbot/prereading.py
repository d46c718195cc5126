"""All that can be known of a message without the game: its identity and its reading.

That is half the work of playing it, so a long replay has a second process do it ahead of the Speaker.
"""

import gc
import hashlib
import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

from nomicbot.letter import Letter, person
from nomicbot.mail.parse import Unreadable, parse
from nomicbot.mail.saved import Saved
from nomicbot.meaning.changes.model import Change
from nomicbot.meaning.messages.bound import Talk
from nomicbot.meaning.messages.stored import Deed, Reading
from nomicbot.readers.messages import read_with_talk
from nomicbot.readers.proposals import read_changes

_BATCH = 100
_BATCH_BYTES = 2 << 20
_FEWEST_FOR_A_PROCESS = 1000
_BATCHES_AHEAD = 10
_MOST_PROPOSED = 10_000


class Prereading(NamedTuple):
    identity: int
    reading: Reading
    talk: list[Talk]
    changes: dict[str, list[Change]]
    """Those of each proposal in it, by its text."""


Parsed = tuple[Letter, Prereading | None] | str
"""A letter, or why there is none."""


def identity(letter: Letter) -> int:
    """The same for the direct copy and the list's, which differ in their bytes."""
    words = " ".join([line.text for line in letter.lines if line.kind in ("own", "quoted")]).split()
    text = "\n".join([person(letter.author), letter.message_id, "".join(words)])
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)


def read(letter: Letter) -> tuple[Reading, list[Talk]]:
    return (Reading(), []) if letter.inert else read_with_talk(letter)


def _parsed(raw: bytes, list_address: str) -> Letter | str:
    try:
        return parse(raw, list_address)
    except Exception as error:
        return str(error) if isinstance(error, Unreadable) else f"It tripped a bug ({type(error).__name__})."


def _proposed(reading: Reading) -> list[str]:
    """A message with more than a few short proposals is left to the Speaker, who limits what it may cost."""
    deeds = [each for each in reading.announcements if isinstance(each, Deed) and each.name == "propose"]
    texts = [each.arguments["text"] for each in deeds if not each.doubt]
    return texts if sum(map(len, texts)) < _MOST_PROPOSED else []


def _preread(letter: Letter) -> Parsed:
    # The Speaker will meet the same bug in reading it, and set the message aside.
    with suppress(Exception):
        reading, talk = read(letter)
        found = Prereading(identity(letter), reading, talk, {text: read_changes(text) for text in _proposed(reading)})
        letter.lines, letter.other_lines = [], None
        return letter, found
    return letter, None


def _read_each(raws: list[bytes], list_address: str) -> list[Parsed]:
    """A stage at a time, which keeps that stage's code in the processor's cache."""
    letters = [_parsed(raw, list_address) for raw in raws]
    return [letter if isinstance(letter, str) else _preread(letter) for letter in letters]


def _batches(mail: Iterable[Saved]) -> Iterator[list[Saved]]:
    batch, size = [], 0
    for saved in mail:
        batch.append(saved)
        size += len(saved.raw)
        if len(batch) == _BATCH or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _cores() -> int:
    """Those that this process may use, which in a container can be fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def second_process(messages: int) -> Iterator[Executor | None]:
    """None unless it would pay. It starts at once, and so gets ready while the game is being opened."""
    if messages < _FEWEST_FOR_A_PROCESS or _cores() < 2:
        yield None
        return

    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(1, get_context("spawn"), gc.set_threshold, gc.get_threshold()) as pool:
        pool.submit(_read_each, [], "")
        yield pool


def read_all(mail: Iterable[Saved], list_address: str, reader: Executor | None) -> Iterator[tuple[Saved, Parsed]]:
    batches = ((batch, [saved.raw for saved in batch]) for batch in _batches(mail))
    if reader is None:
        for batch, raws in batches:
            yield from zip(batch, _read_each(raws, list_address), strict=True)
        return
    asked = ((batch, reader.submit(_read_each, raws, list_address)) for batch, raws in batches)
    waiting = deque(islice(asked, _BATCHES_AHEAD))
    while waiting:
        batch, future = waiting.popleft()
        waiting.extend(islice(asked, 1))
        yield from zip(batch, future.result(), strict=True)
