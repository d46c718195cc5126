"""The sets of rules that ship with the bot, and an operator's own wording of them."""

import ast
import hashlib
import re
import tomllib
from collections.abc import Mapping

from msgspec.structs import replace

from nomicbot import shipped
from nomicbot.engine.hooks import checked
from nomicbot.engine.programs import program, shipped_sources
from nomicbot.engine.records import FirstRule
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.meaning.wording import masked

_HEADING = re.compile(r"Rule(?: (?P<number>\d+))?, (?P<mutability>Mutable|Immutable): (?P<title>.+)")
_ORIGINAL_BLANKS = {
    "insert mailing list here": "list",
    "amount of time": "cycle",
    "number": "cycles",
    "speaker name": "speaker",
}


def fill(text: str, blanks: Mapping[str, str]) -> str:
    def filled(blank: re.Match[str]) -> str:
        name = " ".join(blank[1].split())
        return blanks.get(_ORIGINAL_BLANKS.get(name, name), blank[0])

    return re.sub(r"\[([a-z\s]+)\]", filled, text)


def shipped_set(name: str, blanks: Mapping[str, str]) -> list[FirstRule]:
    """A file's docstring is its rule: a heading, then the text, with blanks in square brackets."""
    rules = []
    for path, source in shipped_sources().items():
        if path.startswith(f"{name}/"):
            module = ast.parse(source)
            heading, *paragraphs = (ast.get_docstring(module) or "").split("\n\n")
            found = _HEADING.fullmatch(heading)
            assert found, f"{path} has no heading"
            text = fill("\n\n".join(re.sub(r"\s*\n(?!\s*[-*] )\s*", " ", part) for part in paragraphs), blanks)
            number = int(found["number"]) if found["number"] else None
            code = source if len(module.body) > 1 else None
            rules.append(FirstRule(text, found["title"], found["mutability"] == "Mutable", number, path, code, text))
    return rules


def fingerprint(text: str, source: str | None, blanks: Mapping[str, str]) -> str | None:
    """The same for two wordings that differ only in their figures, their blanks and their spacing."""
    for name in ("list", "speaker"):
        text = text.replace(blanks[name], f"[{name}]")
    bare = masked(text, checked(program(source).manifest()).figures if source else [])
    return bare and hashlib.sha256("".join(bare.lower().split()).encode()).hexdigest()[:32]


def reworded(wording: Mapping[int, RuleText], blanks: Mapping[str, str]) -> list[FirstRule]:
    """Mechanics attach by number. They are known to carry out the shipped wording and the original, and no other."""
    originals = tomllib.loads((shipped.folder("rules") / "blitz" / "originals.toml").read_text("utf-8"))
    ours = {rule.number: rule for rule in shipped_set("blitz", blanks)}
    rules = []
    for number, theirs in sorted(wording.items()):
        text = fill(theirs.text, blanks)
        rule = replace(ours.get(number, FirstRule(text)), text=text, title=theirs.title, mutable=theirs.mutable)
        original = number in ours and fingerprint(text, rule.source, blanks) == originals[str(number)]
        rules.append(replace(rule, number=number, basis=text if original else rule.basis))
    return rules
