"""All that can be known of a message without the game: its identity and its reading.

That is half the work of playing it, so a long replay has a second process do it ahead of the Speaker.
"""

import hashlib
import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from nomicbot.letter import Letter, person
from nomicbot.mail.parse import Unreadable, parse
from nomicbot.mail.saved import Saved
from nomicbot.meaning.messages.stored import Reading
from nomicbot.readers.messages import read_message

_BATCH = 100
_BATCH_BYTES = 2 << 20
_BATCHES_ALONE = 10
"""Fewer than this are read before a second process could start."""
_BATCHES_AHEAD = 10


class Prereading(NamedTuple):
    identity: int
    reading: Reading


Parsed = tuple[Letter, Prereading | None] | str
"""A letter, or why there is none."""


def identity(letter: Letter) -> int:
    """The same for the direct copy and the list's, which differ in their bytes."""
    words = " ".join([line.text for line in letter.lines if line.kind in ("own", "quoted")]).split()
    text = "\n".join([person(letter.author), letter.message_id, "".join(words)])
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)


def read(letter: Letter) -> Reading:
    return Reading() if letter.inert else read_message(letter)


def _parsed(raw: bytes, list_address: str) -> Letter | str:
    try:
        return parse(raw, list_address)
    except Exception as error:
        return str(error) if isinstance(error, Unreadable) else f"It tripped a bug ({type(error).__name__})."


def _preread(letter: Letter) -> Parsed:
    # The Speaker will meet the same bug in reading it, and set the message aside.
    with suppress(Exception):
        found = Prereading(identity(letter), read(letter))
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


def read_all(mail: Iterable[Saved], list_address: str) -> Iterator[tuple[Saved, Parsed]]:
    batches = _batches(mail)
    first = list(islice(batches, _BATCHES_ALONE))
    if len(first) < _BATCHES_ALONE or _cores() < 2:
        for batch in chain(first, batches):
            yield from zip(batch, _read_each([saved.raw for saved in batch], list_address), strict=True)
        return

    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        asked = (
            (batch, pool.submit(_read_each, [saved.raw for saved in batch], list_address))
            for batch in chain(first, batches)
        )
        waiting = deque(islice(asked, _BATCHES_AHEAD))
        while waiting:
            batch, future = waiting.popleft()
            waiting.extend(islice(asked, 1))
            yield from zip(batch, future.result(), strict=True)
