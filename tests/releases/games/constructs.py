"""Every kind of node of the rule language. Each rule that adds one is in force for a cycle, and is then repealed."""

import re
from pathlib import Path

import msgspec

from nomicbot.meaning.language.sentences import Compiled
from nomicbot.readers.rules import compile_rule
from tests.rules import test_guide, test_played
from tests.rules.game import FOUNDED

OPTIONS = {"cycles": 500}
MEANINGS = Path(__file__).parents[2] / "short_forms" / "meanings.txt"
OTHERS = [
    "Votes must be cast publicly.",
    "Points are rounded to the nearest.",
    "When a cycle starts: each player whose points are prime gains (the position of em in the players) points.",
    "When a cycle starts, if today is a Friday or the cycle number is a multiple of 3: Bob gains 1 point.",
]


def nodes(stored):
    return set(re.findall(r'"node":\s*"([^"]+)"', stored))


def _texts():
    yield from (text for sort, text, _ in test_guide.GAMES.values() if sort == "rule")
    yield from (text for text, _ in test_played.GAMES.values())
    yield from (each.partition("\n=>")[0] for each in MEANINGS.read_text("utf-8").split("\n\n"))
    yield from OTHERS


def play(table):
    table.says("Frank", "I register.", id="frank")
    seen = set()
    for text in (" ".join(text.split()) for text in _texts()):
        found = compile_rule(text, FOUNDED)
        if isinstance(found, Compiled) and (new := nodes(msgspec.json.encode(found).decode()) - seen):
            seen |= new
            rule = max(map(int, table.state["rules"])) + 1
            table.adopt(f"Enact a rule reading {{{{{{ {text} }}}}}}")
            table.adopt(f"Repeal Rule {rule}.")


def go_on(table):
    table.adopt("Give Bob 1 point.")
