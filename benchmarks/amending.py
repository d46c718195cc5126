"""How long the amendment reader takes on a long proposal, and how it grows on awkward text."""

import random
import textwrap
import time
from collections.abc import Callable
from functools import partial

import nomicbot
from nomicbot import RuleText

WORDS = ("player", "may", "shall", "report", "the", "a", "of", "each", "week", "office", "vote", "asset", "when", "by")
AWKWARD = {
    "unclosed quotes": 'Amend Rule 101 by replacing "a ',
    "unclosed braces": "Enact a rule reading { ",
    "unclosed comments": "(a [b /* ",
    "one endless sentence": "word ",
    "endless edits": 'In Rule 101, replace "a" with "a a" and ',
    "nested conditions": "If Rule 101 exists, ",
    "deepening indentation": "Amend Rule 101 by replacing:\n  a\n",
    "blank space": " \n \t",
}


def paragraph(chance: random.Random, mark: str) -> str:
    sentences = (" ".join(chance.choices(WORDS, k=14)).capitalize() + "." for _ in range(3))
    return textwrap.fill(f"Clause {mark} applies. {' '.join(sentences)}", 66)


def ruleset(chance: random.Random) -> dict[int, RuleText]:
    return {
        number: RuleText("\n\n".join(paragraph(chance, f"{number}{letter}") for letter in "abcd"), f"Topic {number}")
        for number in range(101, 601)
    }


def proposal(chance: random.Random, rules: dict[int, RuleText]) -> str:
    text = ""
    for number in chance.sample(sorted(rules), len(rules)):
        old = textwrap.indent(textwrap.fill(rules[number].text.split("\n\n")[1], 50), "    ")
        new = textwrap.indent(paragraph(chance, "new"), "    ")
        forms = (
            f'Amend Rule {number} ("Topic {number}") by replacing:\n\n{old}\n\nwith:\n\n{new}',
            f'Amend the rule titled "Topic {number}" by replacing "Clause {number}c" with "This clause".',
            f"Amend Rule {number} by deleting its last paragraph and by appending:\n{{\n{new}\n}}",
            f'Enact a new rule titled "Sequel {number}" with the following text:\n\n{new}',
            f"Repeal Rule {number} (Topic {number}).",
        )
        text += f"[A comment on Rule {number}.]\n\n{chance.choice(forms)}\n\n"
        if len(text) >= 15_000:
            break
    return text


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def main() -> None:
    chance = random.Random(1)
    rules = ruleset(chance)
    text = proposal(chance, rules)
    amend = nomicbot.amend
    first = milliseconds(lambda: amend(rules, text))
    later = min(milliseconds(lambda: amend(rules, text)) for _ in range(5))
    outcomes = {change.outcome for change in amend(rules, text).changes}
    if outcomes != {"applied"}:
        raise SystemExit(f"Not every change was applied: {outcomes}")
    print(f"{len(text):,} characters on {len(rules)} rules: {later:.1f} ms (goal: under 50 ms)")
    print(f"The same as a process's first call, which compiles the grammar: {first:.1f} ms (no goal)")
    for name, piece in AWKWARD.items():
        tenth, whole = (piece * (size // len(piece)) for size in (100_000, 1_000_000))
        small, large = (milliseconds(partial(amend, rules, awkward)) for awkward in (tenth, whole))
        print(f"{name}: {small:.0f} ms for 100 kB, {large:.0f} ms for 1 MB (goal: about ten times as long, at most)")


if __name__ == "__main__":
    main()
