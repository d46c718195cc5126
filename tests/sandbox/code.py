"""Proposals that attach code."""

import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"


def source(body):
    return f"from nomic import *\nrule = Rule()\n{textwrap.dedent(body).strip()}"


def attaching(code, to="it"):
    return f"Give {to} these mechanics:\n{{{{{{\n{code}\n}}}}}}"


def enacting(body, text="Something happens."):
    """The body begins at line 3."""
    return f'Enact a rule reading "{text}"\n\n{attaching(source(body))}'


def adopt(table, proposal):
    changes = table.adopt(proposal)["changes"]
    assert {change["outcome"] for change in changes} == {"applied"}, changes
    table.mail()


def enact(table, body, text="Something happens."):
    adopt(table, enacting(body, text))


def poke(*lines, flags=""):
    """The action "I poke", whose lines begin at line 5. Its `game` has no type, which gets anything past the check."""
    body = textwrap.indent(textwrap.dedent("\n".join(lines)).strip(), "    ")
    return f'@rule.action("poke", "I poke"{flags})\ndef poke(game, actor):\n{body}\n'


def pokes(*bodies):
    """The action "I poke N", which does the Nth of these one-line bodies."""
    branches = [f"    if n == {n}: {body}" for n, body in enumerate(bodies)]
    return "\n".join(['@rule.action("poke", "I poke {n:int}")', "def poke(game, actor, n):", *branches, ""])
