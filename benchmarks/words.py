"""Moves in the word game, in CPU time. Set BENCH_WORDS to "eowl" or a file to use the real list."""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.forms import LIST, SPEAKER
from nomicbot import word_list
from nomicbot.engine import roster
from nomicbot.engine.actions import apply_message
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.records import Message
from nomicbot.readers.messages import read_text
from nomicbot.settings import load_settings
from nomicbot.speaker import Speaker
from nomicbot.speaker.answers import ask_rules
from nomicbot.speaker.founding import Charter, found

START = 1_800_000_000
PLAYERS, RACKS, HAND = 20, 40, "AAEEHILNORSTT"
MOVER = "alice@example.org"
MOVES = [
    "I change my E to EARTH.",
    'I spend A, R, T and H to append "ARTH" to Rack 1.',
    "I spend H, A, R and T to append them to Rack 1.",
    "I spend an S to add it to Rack 3, making bEast.",
    "I remove the t from the end of Bob's Rack 4.",
    'I spend T and O to move the t in Rack 3, making "bEta".',
    "I spend N, O and L to add a capital B to the front of Rack 1.",
    "I turn bEat into bEats.",
]


def milliseconds(work: Callable[[], object], times: int = 1) -> float:
    began = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - began) * 1000 / times


def set_up(kernel: Kernel) -> None:
    """Two Racks each. The mover has "E" and an empty one, which is the worst case for listing moves."""
    chance, state = Random(1), kernel.state
    words = chance.sample([word for word in kernel.lexicon.words if 4 <= len(word) <= 8], RACKS - 4)
    keywords = ["E", "", "bEat", "HEARt", *(word[:2].upper() + word[2:] for word in words)]
    names = ["Alice", "Bob", *(f"Player{letter}" for letter in "ABCDEFGHJKMNPQRSTU")]
    for name in names:
        roster.admit(state, f"{name.lower()}@example.org", name, START)
    for place, keyword in enumerate(keywords):
        state.set("racks", names[place * PLAYERS // RACKS], str(place + 1), keyword)
    state.set("hand", "Alice", "tiles", HAND)


def checking(kernel: Kernel, sentence: str) -> float:
    message = Message(MOVER, read_text(sentence), public=True)

    def move() -> None:
        with kernel.dry_run(START):
            [result] = apply_message(kernel, message)
        assert result.ok, result.reason

    move()
    return milliseconds(move, 100)


def main() -> None:
    words = word_list.load(os.environ.get("BENCH_WORDS", "builtin"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "game"
        found(folder, Charter(list_address=LIST, speaker=SPEAKER, start=START, words=words), START)
        with Speaker.open(folder, load_settings(folder)) as speaker, speaker.store.kernel.dry_run(START):
            kernel = speaker.store.kernel
            loading = milliseconds(lambda: kernel.lexicon.words)
            print(f"loading {words.name}, {len(kernel.lexicon.words):,} words: {loading:.0f} ms (goal: under 50)")
            set_up(kernel)
            moves = [checking(kernel, sentence) for sentence in MOVES]
            print(f"a move read and checked: median {median(moves):.2f} ms, slowest {max(moves):.2f} (goal: under 1)")
            listing = milliseconds(lambda: ask_rules(kernel, "Alice", "moves", START), 5)
            print(f"moves for {len(HAND)} Tiles against {RACKS} Racks: {listing:.0f} ms (goal: under 200)")


if __name__ == "__main__":
    main()
