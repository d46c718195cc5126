"""What rules in the rule language cost a message: the same mail in a game with one such rule, and with 200."""

import tempfile
import time
from collections.abc import Callable
from email.utils import formatdate
from itertools import count, product
from pathlib import Path
from statistics import median

from benchmarks.forms import LIST, SPEAKER
from nomicbot import times
from nomicbot.mail.parse import parse
from nomicbot.reports.view import View
from nomicbot.settings import load_settings
from nomicbot.speaker import Arrival, Speaker
from nomicbot.speaker.founding import Charter, found
from nomicbot.word_list import WordList

START = times.instant("2020-01-07")
_WORDS = ["".join(parts) for parts in product(("ba", "ko", "mi", "ru", "ze", "da", "fo"), repeat=3)]
PLAYERS = [f"{word.title()}n" for word in _WORDS[:50]]
RULE = """Each player has a {0}th, which is a number, at first 3. The {0}pot is a number. {0}ling is a status.
A player can {0}nk another player (the victim), 9 times per cycle, if the victim is not a {0}ling and eir {0}th is
at least 1: increase eir {0}th by 1d6; increase the {0}pot by 1; the victim gains 1 point.
A {0}ling cannot {0}nk a player unless the {0}pot is more than 100.
When a player {0}nks a player, if the {0}pot is a multiple of 10: e gains 2 points.
Whenever a player's {0}th is at least 40: e becomes a {0}ling for 2 days.
When a cycle starts: set the {0}pot to half of the {0}pot."""
_AT_A_TIME = 10


def proposal(words: list[str]) -> str:
    rules = [
        f'Enact a rule reading "Play {word}."\n\nIt works like this:\n{{{{{{\n{RULE.format(word)}\n}}}}}}'
        for word in words
    ]
    return "I submit the following proposal:\n{\n" + "\n\n".join(rules) + "\n}"


def proposals(rules: int) -> list[str]:
    return [proposal(_WORDS[at : min(rules, at + _AT_A_TIME)]) for at in range(0, rules, _AT_A_TIME)]


def require_live(speaker: Speaker, rules: int) -> None:
    live = [rule for rule in View(speaker.store).rules() if rule.beside and rule.status == "live"]
    if len(live) != rules:
        raise SystemExit(f"Only {len(live)} of the {rules} rules are live.")


class Game:
    def __init__(self, folder: Path, rules: int) -> None:
        words = WordList("none", "", "")
        choices = {"word_game": False, "distribute": "at once", "seed": "1"}
        found(folder, Charter(list_address=LIST, speaker=SPEAKER, start=START, words=words, **choices), START)  # type: ignore[arg-type]
        self.speaker, self.now, self._ids = Speaker.open(folder, load_settings(folder)), START, count()
        for name in PLAYERS:
            self.says(name, f"I register as {name}.")
        for name, text in zip(PLAYERS, proposals(rules), strict=False):
            self.says(name, text)
        self.wait(2 * times.HOUR)
        for name in PLAYERS[:10]:
            self.says(name, "I vote FOR all open proposals.")
        self.wait(times.DAY)
        require_live(self.speaker, rules)

    def wait(self, seconds: int) -> None:
        self.now += seconds
        with self.speaker.transaction():
            self.speaker.play_until(self.now)

    def says(self, name: str, text: str, public: bool = True) -> None:
        """From the bytes to the committed receipt."""
        headers = f"From: {name} <{name.lower()}@example.org>\nTo: {LIST if public else SPEAKER}\nSubject: Nomic\n"
        raw = f"{headers}Date: {formatdate(self.now)}\nMessage-ID: <{next(self._ids)}@example.org>\n\n{text}\n".encode()
        with self.speaker.transaction():
            self.speaker.receive(Arrival(raw, parse(raw, LIST), self.now, public), self.now)
        if "Failed:" in (receipt := self.speaker.store.outbox.latest(1)[0].body) or "Unclear:" in receipt:
            raise SystemExit(receipt)


def milliseconds(work: Callable[[int], object], turns: int) -> float:
    taken = []
    for turn in range(turns):
        began = time.process_time()
        work(turn)
        taken.append(1000 * (time.process_time() - began))
    return median(taken)


def measure(game: Game, rules: int) -> dict[str, float]:
    game.says(PLAYERS[0], "I submit the following proposal:\n{\nRepeal Rule 124.\n}")
    game.wait(1)
    number = View(game.speaker.store).proposals("open")[0].number
    work: dict[str, tuple[Callable[[int], object], int]] = {
        "a ballot": (lambda turn: game.says(PLAYERS[turn], f"I vote FOR proposal {number}."), 50),
        "a declared action": (
            lambda turn: game.says(PLAYERS[turn], f"I {_WORDS[turn % rules]}nk {PLAYERS[turn - 1]}."),
            50,
        ),
        "a proposal of one such rule": (lambda turn: game.says(PLAYERS[turn], proposal([_WORDS[300 + turn]])), 9),
        "a newcomer": (lambda turn: game.says(f"{_WORDS[100 + turn]}x", "I register."), 9),
        "`status`": (lambda turn: game.says(PLAYERS[turn], "status", public=False), 9),
        "the Speaker's report": (lambda _: game.speaker.mailer.render("reports/speaker", game.now), 3),
        "a day with no mail": (lambda _: game.wait(times.DAY), 9),
    }
    return {name: milliseconds(*each) for name, each in work.items()}


def main() -> None:
    figures = []
    for rules in (1, 200):
        with tempfile.TemporaryDirectory() as scratch:
            game = Game(Path(scratch), rules)
            with game.speaker:
                figures.append(measure(game, rules))
    print(f"With 50 players, and 1 or 200 rules of {len(RULE.split())} words (goal: a receipt in 50 ms):")
    for name, one in figures[0].items():
        print(f"{name}: {one:.1f} ms, {figures[1][name]:.1f} ms")


if __name__ == "__main__":
    main()
