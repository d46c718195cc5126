"""Whole commands on long games, beside the yardstick: speed, scaling, memory and recomputation."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.forms import LIST, dress
from benchmarks.games import SEED, LongGame, long_game
from nomicbot import times
from nomicbot.mail.parse import parse
from nomicbot.mail.saved import SavedMail
from nomicbot.settings import load_settings
from nomicbot.speaker import Arrival, Speaker

_QUERIES = "help|rules|rule 118|scores|proposal 3|status|history|mechanics 118|hand|word teapot|moves"


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def run(*words: object) -> Cost:
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", *map(str, words)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{words} failed")
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


@contextmanager
def copy_of(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(shutil.copytree(folder, Path(scratch) / "game"))


def replay(game: LongGame) -> Cost:
    with copy_of(game.new) as folder:
        return run("nomicbot", "replay", folder, game.mbox, "--until", times.iso(game.until))


def against_the_yardstick() -> None:
    game = long_game(20_000)
    with tempfile.TemporaryDirectory() as scratch:
        yardstick = run("benchmarks.yardstick", game.mbox, Path(scratch) / "events.sqlite")
    ours = replay(game)
    print(f"yardstick, 20,000 messages: {20_000 / yardstick.seconds:,.0f} a second")
    print(f"replay, 20,000 messages: {20_000 / ours.seconds:,.0f} a second")
    print(f"  {yardstick.seconds / ours.seconds:.2f}x the yardstick (goal 3x), {yardstick.cpu / ours.cpu:.2f}x by CPU")
    ruled = replay(long_game(20_000, rules=100))
    print(f"with 100 rules in the rule language: {ruled.seconds / ours.seconds:.2f}x the time (goal 2x)")


def scaling(large: LongGame) -> Cost:
    small, crowded = replay(long_game(10_000)), replay(long_game(10_000, 200))
    long = replay(large)
    print(f"10x the messages: {long.seconds / small.seconds:.1f}x the time (goal 11x)")
    print(f"10x the players: {crowded.seconds / small.seconds:.1f}x the time (goal 11x)")
    print(f"replay, 100,000 messages: {long.seconds:.1f} s, {long.megabytes:.0f} MB (goal 250 MB)")
    return long


def commands(game: LongGame) -> None:
    verify = run("nomicbot", "verify", game.played)
    print(f"verify, 100,000 messages: {verify.seconds:.1f} s, {verify.megabytes:.0f} MB (goal 250 MB)")
    with tempfile.TemporaryDirectory() as scratch:
        letter, mbox, folder = Path(scratch) / "one.eml", Path(scratch) / "out.mbox", game.played
        letter.write_bytes(dress(Random(SEED), "Alice", "Votes", "I vote FOR all. I buy 3 Tiles.", game.until, True))
        quick: list[tuple[str, list[object]]] = [
            ("--help (goal 0.2 s)", ["--help"]),
            *(
                (f"report {name} (goal 0.7 s)", ["report", folder, name])
                for name in ("speaker", "lexicographor", "ruleset")
            ),
            ("read (goal 0.7 s)", ["read", folder, letter, "--json"]),
            ("state --json", ["state", folder, "--json"]),
            ("log --player", ["log", folder, "--player", "Alice"]),
            ("log --proposal", ["log", folder, "--proposal", 3]),
        ]
        for label, words in quick:
            print(f"{label}: {median(run('nomicbot', *words).seconds for _ in range(3)):.2f} s")
        print(f"state --at, early: {run('nomicbot', 'state', folder, '--json', '--at', '2020-02-01').seconds:.2f} s")
        for name in ("outbox", "export"):
            print(f"{name} --mbox: {run('nomicbot', name, folder, '--mbox', mbox).seconds:.1f} s")


def deliver(speaker: Speaker, name: str, text: str, received: int, now: int, public: bool = True) -> float:
    """Seconds from bytes to the commit of every answer."""
    raw = dress(Random(f"{name}{text}{received}"), name, "Nomic", text, received, public)
    began = time.perf_counter()
    with speaker.transaction():
        speaker.receive(Arrival(raw, parse(raw, LIST), received, public), now)
        speaker.attend(now)
    return time.perf_counter() - began


def corrections(game: LongGame, full: Cost) -> None:
    with copy_of(game.played) as folder, Speaker.open(folder, load_settings(folder)) as speaker:
        now = game.until + 2 * times.HOUR
        deliver(speaker, "Alice", "status", now, now, public=False)
        answers = {query: deliver(speaker, "Bob", query, now, now, public=False) for query in _QUERIES.split("|")}
        print("mail queries: " + ", ".join(f"{query} {1000 * took:.0f} ms" for query, took in answers.items()))
        late = []
        for name in ("Carol", "Dave", "Erin", "Frank", "Grace"):
            now += times.HOUR
            deliver(speaker, "Bob", f"I give {name} 1 Yak.", now, now)
            late.append(deliver(speaker, name, "I vote FOR all.", now - times.MINUTE, now))
        print(f"a late message: {1000 * median(late):.0f} ms (goal 100 ms)")
        recent = next(speaker.store.journal.public(now - times.DAY, now)).entry.message_id
        took = _ruling(speaker, f'message {recent} means "I give Bob 1 Yak."', now + 60)
        print(f"a ruling on a message a cycle old: {took:.2f} s (goal 1 s)")
        first = parse(next(iter(SavedMail([game.mbox]))).raw, LIST).message_id
        took = _ruling(speaker, f'message {first} means "I register as Alice."', now + 120)
        print(f"a ruling on the first message: {took:.1f} s (goal 12 s; a full replay took {full.seconds:.1f} s)")


def _ruling(speaker: Speaker, words: str, now: int) -> float:
    took = deliver(speaker, "Referee", f"Ruling: {words}", now, now)
    if not any("ruling has been made" in post.subject for post in speaker.store.outbox.latest(5)):
        raise SystemExit("the ruling was not made")
    return took


if __name__ == "__main__":
    against_the_yardstick()
    large = long_game(100_000)
    full = scaling(large)
    commands(large)
    corrections(large, full)
