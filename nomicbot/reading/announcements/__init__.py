"""From the lines of a letter to what its sender does."""

import re
from collections.abc import Iterator

from nomicbot.letter import Letter
from nomicbot.reading.announcements.bound import Action, Bound, Docket, Sentence
from nomicbot.reading.announcements.unbound import Deed, Query, Reading, Statement

__all__ = ["Query", "Reading", "bind", "read_message", "read_text"]


def read_message(letter: Letter) -> Reading:
    return read_text(letter.own_text)


def read_text(text: str) -> Reading:
    reading = Reading(preview=text.startswith("Preview"))
    found = reading.announcements
    pattern = r'I submit the following proposal(?:, titled "(.*?)")?:\n\{\n(?s:(.*?))\n\}$|^.+'
    for piece in re.finditer(pattern, text, re.MULTILINE):
        line = piece[0].rstrip(".")
        if piece[2] is not None:
            found.append(Deed("propose", "I submit a proposal", {"title": piece[1], "text": piece[2]}))
        elif line.startswith("Ruling:"):
            found.append(Deed("ruling", line, {"text": piece[0][7:].strip()}))
        elif line.startswith("I vote"):
            for choice, numbers in re.findall(r"(FOR|AGAINST)([^A-Z]*)", line):
                for n in re.findall(r"\d+", numbers):
                    found.append(Deed("vote", line, {"proposal": int(n), "choice": choice.lower()}))
        elif m := re.fullmatch(r"I register(?: as (\w+))?", line):
            found.append(Deed("register", line, {"nickname": m[1]}))
        elif line == "I forfeit":
            found.append(Deed("forfeit", line))
        elif m := re.fullmatch(r'I invoke judgement on the statement "(.*)"', line):
            found.append(Deed("invoke", line, {"statement": m[1]}))
        elif m := re.fullmatch(r"I judge case (\d+) (\w+)", line):
            found.append(Deed("judge", line, {"case": int(m[1]), "verdict": m[2]}))
        elif line.startswith("I "):
            found.append(Statement(line))
        elif m := re.fullmatch(r"(help|rules?|scores|proposal|status|history) ?(\d*)", line):
            reading.queries.append(Query(m[1], m[2]))
    return reading


def bind(reading: Reading, docket: Docket) -> Iterator[Bound]:
    for item in reading.announcements:
        yield Action(item.name, item.arguments, item.text) if isinstance(item, Deed) else Sentence(item.text)
