"""Seeded long games. Each is played as it is written, so that ballots and moves fit what has happened."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks import language
from benchmarks.forms import LIST, SPEAKER, dress
from benchmarks.players import Draft, Players
from nomicbot import times, word_list
from nomicbot.mail.parse import parse
from nomicbot.mail.saved import write_mbox
from nomicbot.reports.view import View
from nomicbot.settings import load_settings
from nomicbot.speaker import Arrival, Speaker
from nomicbot.speaker.founding import Charter, found
from nomicbot.store.outbox import NEVER_SENT

SEED = int(os.environ.get("BENCH_SEED", "1"))
REFEREE = "referee@example.org"
MESSAGES_PER_CYCLE = 100
START = times.instant("2020-01-07")
CACHE = Path(os.environ.get("BENCH_CACHE") or Path(tempfile.gettempdir()) / "nomicbot-benchmarks")


class LongGame(NamedTuple):
    mbox: Path
    new: Path
    """As it was founded."""
    played: Path
    until: int


def long_game(messages: int, players: int = 20, seed: int = SEED, rules: int = 0) -> LongGame:
    """Made once and kept, so copy a folder before changing it. `make bench` starts from nothing.

    `rules` in the rule language are adopted in the second cycle.
    """
    folder = CACHE / f"{messages}-{players}-{seed}{f'-{rules}' * bool(rules)}"
    until = START + (messages // MESSAGES_PER_CYCLE + 1) * times.DAY
    game = LongGame(folder / "mail.mbox", folder / "new", folder / "played", until)
    if not game.mbox.exists():
        shutil.rmtree(folder, ignore_errors=True)
        words = word_list.load(os.environ.get("BENCH_WORDS", "builtin"))
        charter = Charter(list_address=LIST, speaker=SPEAKER, start=START, words=words, cycles=50_000, referee=REFEREE)
        found(game.new, replace(charter, seed=str(seed)), START)
        shutil.copytree(game.new, game.played)
        with Speaker.open(game.played, load_settings(game.played)) as speaker, speaker.transaction():
            speaker.mailer.sent = NEVER_SENT
            write_mbox(folder / "unfinished", _play(speaker, Random(seed), messages, players, rules))
            speaker.play_until(until)
            language.require_live(speaker, rules)
        (folder / "unfinished").rename(game.mbox)
    return game


def _play(speaker: Speaker, chance: Random, messages: int, count: int, rules: int) -> Iterator[tuple[str, int, bytes]]:
    players, arrivals = Players(chance, count), [0]
    opening = {place: Draft(name, "Joining", "I register.") for place, name in enumerate(players.names)}
    for place, text in enumerate(proposals := language.proposals(rules)):
        opening[count + place] = Draft(players.names[place], "Proposal", text)
    for place, name in enumerate(players.names if rules else ()):
        opening[MESSAGES_PER_CYCLE + place] = Draft(name, "Votes", f"I vote FOR proposals 1-{len(proposals)}.")
    for place in range(messages):
        cycle, turn = divmod(place, MESSAGES_PER_CYCLE)
        if turn == 0:
            arrivals = sorted(chance.sample(range(times.HOUR, times.DAY), MESSAGES_PER_CYCLE))
        now = START + cycle * times.DAY + arrivals[turn]
        speaker.play_until(now)
        game = View(speaker.store)
        if turn == 0:
            speaker.store.flush()
            players.look(game)
        draft = opening.get(place) or players.write(game)
        raw = dress(chance, draft.name, draft.subject, draft.text, now, draft.public)
        speaker.receive(Arrival(raw, parse(raw, LIST), now, draft.public), now)
        yield f"{draft.name.lower()}@example.org", now, raw


if __name__ == "__main__":
    # A process of its own makes them, since a child's peak memory starts from its parent's.
    for size in ((10_000, 20), (10_000, 200), (20_000, 20), (100_000, 20)):
        long_game(*size)
    long_game(20_000, rules=100)
