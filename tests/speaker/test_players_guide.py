"""The examples in the player's guide, played in order."""

import re
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs" / "players.md"


def test_each_example_gets_the_answer_shown(table):
    examples = re.findall(
        r"^```(list|private)\n(.*?)\n→ (.*?)\n```$", GUIDE.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )
    assert len(examples) == GUIDE.read_text("utf-8").count("\n→ ")
    for route, text, answer in examples:
        assert answer in table.says("Frank", text, private=route == "private")
