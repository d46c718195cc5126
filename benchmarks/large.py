"""A game of many players, rules and proposals: whether each costs linear time, and the static site."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.forms import LIST, SPEAKER, dress
from benchmarks.games import CACHE, SEED, START
from benchmarks.replay import run
from nomicbot import times, word_list
from nomicbot.mail.saved import write_mbox
from nomicbot.speaker.founding import Charter, found

_A_CYCLE = 50
_APART = 2 * times.MINUTE
_SYLLABLES = ("ba", "de", "fo", "gu", "ha", "ke", "mo", "nu", "pa", "re", "so", "tu", "va", "we", "zo")


class Size(NamedTuple):
    players: int = 300
    rules: int = 2000
    proposals: int = 5000


def _word(number: int) -> str:
    return "".join(_SYLLABLES[number // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(4)).title()


def _change(size: Size, number: int, chance: Random) -> str:
    """Enactments are spread evenly. The rest amend a rule of an earlier cycle, or give points."""
    enacted = number * size.rules // size.proposals
    if (number + 1) * size.rules // size.proposals > enacted:
        return f'Enact a rule reading "Players should honour the {_word(number)} custom, as seems fitting to em."'
    if (earlier := enacted - _A_CYCLE) > 0 and chance.random() < 0.7:
        return f'Amend Rule {125 + chance.randrange(earlier)} by appending "So says Proposal {number + 1}."'
    return f"Give {_word(chance.randrange(size.players))} {chance.randint(2, 9)} points."


def _mail(size: Size, chance: Random) -> Iterator[tuple[str, str, int, bool]]:
    names = [_word(number) for number in range(size.players)]
    yield from (
        (name, f"I register as {name}.", START + (place + 1) * _APART, True) for place, name in enumerate(names)
    )
    for cycle, first in enumerate(range(0, size.proposals, _A_CYCLE)):
        day = START + cycle * times.DAY
        for number in range(first, min(first + _A_CYCLE, size.proposals)):
            text = f"I submit the following proposal:\n{{\n{_change(size, number, chance)}\n}}"
            yield names[number % size.players], text, day + 12 * times.HOUR + (number - first) * _APART, True
        for place, name in enumerate(chance.sample(names, size.players // 4)):
            yield name, "I vote FOR all.", day + times.DAY + 2 * times.HOUR + place * _APART, chance.random() < 0.5


def large_game(size: Size) -> tuple[Path, float]:
    """Its folder, and the seconds that `replay` took."""
    folder, chance = CACHE / f"large-{'-'.join(map(str, size))}", Random(SEED)
    shutil.rmtree(folder, ignore_errors=True)
    words = word_list.load("builtin")
    charter = Charter(list_address=LIST, speaker=SPEAKER, start=START, words=words, word_game=False, cycles=5000)
    found(folder / "game", charter, START)
    letters = (
        (f"{name.lower()}@example.org", time, dress(chance, name, "Nomic", text, time, public))
        for name, text, time, public in _mail(size, chance)
    )
    write_mbox(folder / "mail.mbox", letters)
    until = times.iso(_end(size))
    return folder / "game", run("nomicbot", "replay", folder / "game", folder / "mail.mbox", "--until", until).seconds


def _end(size: Size) -> int:
    return START + (size.proposals // _A_CYCLE + 2) * times.DAY


def site(game: Path, now: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pages, letter = Path(scratch) / "site", Path(scratch) / "one.eml"
        print(f"site: {run('nomicbot', 'site', game, pages).seconds:.1f} s (goal 30 s)")
        text = 'I submit the following proposal:\n{\nEnact a rule reading "Be kind."\n}'
        letter.write_bytes(dress(Random(SEED), _word(0), "Nomic", text, now + 60, True))
        run("nomicbot", "replay", game, letter, "--until", times.iso(now + 120))
        print(f"site again, after one message: {run('nomicbot', 'site', game, pages).seconds:.1f} s (goal 2 s)")


if __name__ == "__main__":
    full = Size()
    game, seconds = large_game(full)
    print(f"replay, {full.players} players, {full.rules:,} rules, {full.proposals:,} proposals: {seconds:.1f} s")
    for name, tenth in (("players", Size(players=30)), ("rules", Size(rules=200)), ("proposals", Size(300, 200, 500))):
        print(f"  10x the {name}: {seconds / large_game(tenth)[1]:.1f}x the time (goal 11x)")
    site(game, _end(full))
