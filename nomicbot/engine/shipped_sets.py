"""The sets of rules that ship with the bot, each a folder of `rules/`, and an operator's own wording of them.

A folder has a file for each rule. One that a game can be founded on also has a `set.toml`, which holds all that the
engine needs to know of its numbers and wording.
"""

import ast
import hashlib
import re
import tomllib
from collections.abc import Mapping
from functools import cache

import msgspec
from msgspec.structs import replace

from nomicbot import shipped
from nomicbot.engine.hooks import checked
from nomicbot.engine.programs import program, shipped_sources
from nomicbot.engine.records import FirstRule
from nomicbot.engine.ruleset import IN_FORCE
from nomicbot.engine.state import State
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.meaning.wording import masked

_HEADING = re.compile(r"Rule(?: (?P<number>\d+))?, (?P<mutability>Mutable|Immutable): (?P<title>.+)")
_NO_EMPHASIS = str.maketrans("", "", "*_")


class SetFacts(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    first_number: int
    """No new rule is given a lower one."""
    topics: dict[str, str]
    """For each thing that the engine does by itself, the file of the rule that calls for it."""
    examples: dict[str, str]
    blanks: dict[str, str] = {}
    """The bot's name for each blank, by its name in the original wording."""
    originals: dict[str, list[str]] = {}
    """Fingerprints of the original wording, by rule number."""


@cache
def all_facts() -> dict[str, SetFacts]:
    paths = sorted(shipped.folder("rules").glob("*/set.toml"))
    return {path.parent.name: msgspec.convert(tomllib.loads(path.read_text("utf-8")), SetFacts) for path in paths}


def _rules_by_topic(state: State) -> dict[str, int]:
    numbers = {rule.get("shipped"): int(key) for status in IN_FORCE for key, rule in state.objects("rule", status)}
    files = [(topic, f"{name}/{file}") for name, facts in all_facts().items() for topic, file in facts.topics.items()]
    return {topic: numbers[file] for topic, file in files if file in numbers}


def rule_on(state: State, topic: str) -> int:
    """The number that the rule on a topic, such as "precedence", has in this game. It is 0 if none is in force."""
    return state.derived("rule", _rules_by_topic).get(topic, 0)


def cite(state: State, topic: str) -> str:
    """Such as " (Rule 7)", to end a sentence, or nothing."""
    return f" (Rule {number})" if (number := rule_on(state, topic)) else ""


def fill(text: str, blanks: Mapping[str, str]) -> str:
    names = {theirs: ours for facts in all_facts().values() for theirs, ours in facts.blanks.items()}

    def filled(blank: re.Match[str]) -> str:
        name = " ".join(blank[1].split())
        return blanks.get(names.get(name, name), blank[0])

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


def _originals(rule: FirstRule) -> list[str]:
    facts = all_facts().get((rule.shipped or "").partition("/")[0])
    return facts.originals.get(str(rule.number), []) if facts else []


def _as_worded(ours: FirstRule | None, number: int, theirs: RuleText, text: str) -> FirstRule:
    return replace(ours or FirstRule(text), text=text, title=theirs.title, mutable=theirs.mutable, number=number)


def attached_by_number(name: str, wording: Mapping[int, RuleText], blanks: Mapping[str, str]) -> list[FirstRule]:
    """Each rule gets the mechanics of that number in the set, which are stale unless the wording is a known one."""
    ours = {rule.number: rule for rule in shipped_set(name, blanks)}
    rules = []
    for number, theirs in sorted(wording.items()):
        rule = _as_worded(ours.get(number), number, theirs, fill(theirs.text, blanks))
        original = fingerprint(rule.text, rule.source, blanks) in _originals(rule)
        rules.append(replace(rule, basis=rule.text) if original else rule)
    return rules


def attached_by_wording(wording: Mapping[int, RuleText], blanks: Mapping[str, str]) -> list[FirstRule]:
    """A rule gets mechanics, whatever its number, if it has the shipped or the original wording of a rule of any set.

    Figures, letter case, spacing and marks of emphasis may differ.
    """
    known = [
        (ours, {fingerprint(ours.text, ours.source, blanks), *_originals(ours)} - {None})
        for name in all_facts()
        for ours in shipped_set(name, blanks)
    ]
    rules = []
    for number, theirs in sorted(wording.items()):
        text = fill(theirs.text, blanks)
        forms = dict.fromkeys([text, text.translate(_NO_EMPHASIS)])
        fits = (
            replace(ours, basis=form)
            for ours, prints in known
            for form in forms
            if fingerprint(form, ours.source, blanks) in prints
        )
        rules.append(_as_worded(next(fits, None), number, theirs, text))
    return rules
