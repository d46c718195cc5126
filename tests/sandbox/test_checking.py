"""The check at submission."""

import pytest

from nomicbot.engine.faults import RuleFault
from nomicbot.engine.sandbox import Sandboxed
from tests.sandbox.code import attaching, enacting, source

FAULTS = {
    "@rule.on(Adopted)\ndef f(game: Game, event: Adopted) -> None:\n    event.autor": "line 5: .*autor",
    "def f(game: Game) -> None:\n    game.grant('Bob', 'points', 3 / 2)": "line 4: .*Expected `int`",
    "@rule.on(Adopted)\ndef f(game: Game, event: Rejected) -> None: ...": "line 3: .*Rejected",
    "@rule.action('a', 'I add {n:int}')\ndef f(game: Game, actor: str, m: int): ...": "line 4: f is called with",
    "@rule.action('a', 'I add {n:int}')\ndef f(game: Game, actor: str, n: str): ...": "line 4: .*Expected `str`",
    "@rule.define('quorum')\ndef f(game: Game) -> int:\n    return 3": r"line 4: f is called with \(game, proposal\)",
    "@rule.deadline('d')\ndef f(game: Game) -> None: ...": "line 4: f is called with",
    "rule.action('a', 'I (add')(print)": "do not balance",
    "rule.action('vote', 'I cheer')(print)": "needs another name",
    "rule.asset('a\\0', 'b')": "NUL",
    "rule.manifest['hooks'] = [3]": "Expected `object`",
    "x = (": "line 3",
    "x = 1\ndel x": "line 4: .*'del'",
    "import socket": "line 3: .*socket",
    "import time\nSTART = time.time()": "line 4: .*not supported",
    "x = list(range(900_000))": "more than 2 MB",
    "x = 'a' * 10**9": "line 3: it used too much memory",
    "\n".join(f"x{n}" for n in range(15)): "\nand 5 more$",
}


@pytest.mark.parametrize(("body", "fault"), FAULTS.items(), ids=range(len(FAULTS)))
def test_a_mistake_is_named_with_its_line(body, fault):
    with pytest.raises(RuleFault, match=fault):
        Sandboxed(source(body)).manifest()


@pytest.mark.parametrize("code", ["", "rule = 3"])
def test_code_must_make_a_rule(code):
    with pytest.raises(RuleFault, match=r"rule = Rule\(\)"):
        Sandboxed(code).manifest()


def test_a_phrase_of_nested_options_is_checked_quickly():
    phrase = "[[a]]" * 100 + "b"
    assert Sandboxed(source(f"rule.action('a', '{phrase}')(print)")).manifest()["hooks"][0]["phrases"] == [phrase]


def test_the_author_hears_at_once_and_the_change_is_void(table):
    proposal = enacting("@rule.on(Adopted)\ndef f(game: Game, event: Adopted) -> None:\n    event.autor")
    assert "line 5: Object of type `Adopted` has no attribute `autor`" in table.propose(proposal)
    assert [change["outcome"] for change in table.adopt(proposal)["changes"]] == ["applied", "void"]
    assert table.rule(125)["mechanics"] == "none"


def test_a_proposal_has_only_so_much_code_checked(table):
    changes = table.adopt("\n\n".join([attaching(source(""), "Rule 124")] * 21))["changes"]
    assert [change["outcome"] for change in changes] == ["applied"] * 20 + ["void"]
