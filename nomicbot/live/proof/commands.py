"""Mail commands, which concern addresses and subscriptions and not the game: CONFIRM, subscribe and the like."""

import re
from typing import Literal, NamedTuple

from msgspec.structs import replace

from nomicbot.letter import Letter

_OPENING_LINES = 3
_TOKEN = re.compile(r"\b[0-9a-f]{24}\b")
_CONFIRM = re.compile(r"(?:yes,? )?(?:i )?confirm(?:ed| it| this)?")
_SUBSCRIPTION = re.compile(r"(?:please )?(?:i )?((?:un)?subscribe)(?: me)?(?:,? please)?")
_ADDRESS = r":? <?(?:mailto:)?([^\s@<>,;\"()]{1,128}@[\w-]+(?:\.[\w-]+)+)>?(?: ?<mailto:\S+>)?"
_ADD = re.compile(rf"(?:please )?(?:i )?add (?:the |my |an? |another )?(?:new )?(?:e-?mail )?address{_ADDRESS}")
_CHANGE = re.compile(
    rf"(?:please )?(?:(?:i )?change my (?:e-?mail )?address to|my new (?:e-?mail )?address is){_ADDRESS}"
)


class Command(NamedTuple):
    kind: Literal["subscribe", "unsubscribe", "address", "primary address"]
    rest: Letter
    """The message without the line that asks for it."""
    address: str = ""


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())[:5]


def confirmation(letter: Letter) -> Letter | None:
    """The rest of a message whose sender wrote CONFIRM on a line of its own, at or near the top."""
    return next((_without(letter, n) for n, line in _opening(letter) if _CONFIRM.fullmatch(line)), None)


def read(letter: Letter, *, hosted: bool) -> Command | None:
    """Only a first line counts, perhaps after a greeting, so that the text of a proposal is never a command."""
    for n, line in _opening(letter):
        if "@" in line:
            if found := _ADD.fullmatch(line):
                return Command("address", _without(letter, n), found[1])
            if found := _CHANGE.fullmatch(line):
                return Command("primary address", _without(letter, n), found[1])
        elif hosted and (command := _subscription(line, _without(letter, n))):
            return command
        if not line.startswith(("hi", "hello", "dear", "hey")) or len(line.split()) > 3:
            break
    return _subscription(_plain(letter.subject), letter) if hosted else None


def _subscription(line: str, rest: Letter) -> Command | None:
    found = _SUBSCRIPTION.fullmatch(line)
    return found and Command("subscribe" if found[1] == "subscribe" else "unsubscribe", rest)


def _opening(letter: Letter) -> list[tuple[int, str]]:
    own = [(n, line.text) for n, line in enumerate(letter.lines) if line.kind == "own" and line.text.strip()]
    return [(n, _plain(text)) for n, text in own[:_OPENING_LINES]]


def _plain(text: str) -> str:
    return " ".join(text[:400].lower().split()).strip(" .!*_\"'\u201c\u201d\u200b\ufeff")


def _without(letter: Letter, line: int) -> Letter:
    return replace(letter, lines=[*letter.lines[:line], *letter.lines[line + 1 :]], other_lines=None)
