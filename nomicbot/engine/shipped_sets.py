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
from nomicbot.engine.programs import program
from nomicbot.engine.records import FirstRule, Part
from nomicbot.engine.ruleset import IN_FORCE
from nomicbot.engine.state import State
from nomicbot.meaning import originals
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.meaning.originals import Retelling, is_original, unmarked
from nomicbot.meaning.wording import masked

_HEADING = re.compile(r"Rule(?: (?P<number>\d+))?, (?P<mutability>Mutable|Immutable): (?P<title>.+)")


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
    figures: dict[str, tuple[str, str]] | None = None
    """Only for a set whose original has other figures than ours, or in other places: see `Retelling`."""
    procedure: bool = False
    """It stands on the procedure."""
    need_turns: list[str] = []
    parts: list[Part] = []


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
    """A rule is a heading, then its text, with blanks in square brackets.

    It is the docstring of a Python file, or else the whole of a .txt file, whose text is in the rule language.
    """
    rules = []
    for path in sorted(path for path in (shipped.folder("rules") / name).iterdir() if path.suffix in (".py", ".txt")):
        source, worded = path.read_text("utf-8").strip(), path.suffix == ".txt"
        module = ast.parse("" if worded else source)
        heading, *paragraphs = (ast.get_docstring(module) or source).split("\n\n")
        found = _HEADING.fullmatch(heading)
        assert found, f"{path} has no heading"
        text = fill("\n\n".join(re.sub(r"\s*\n(?!\s*[-*] )\s*", " ", part) for part in paragraphs), blanks)
        number, mutable = int(found["number"]) if found["number"] else None, found["mutability"] == "Mutable"
        code, basis = source if len(module.body) > 1 else None, None if worded else text
        rules.append(FirstRule(text, found["title"], mutable, number, f"{name}/{path.stem}", code, basis))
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


def _recognised(text: str, ours: FirstRule, facts: SetFacts, blanks: Mapping[str, str]) -> FirstRule | None:
    """The shipped rule, fitted to a wording that is its own or its original's."""
    bare, known = unmarked(text), _originals(ours)
    marked = Retelling() if bare != text else None
    if facts.figures is not None:
        retelling = Retelling(ours.text, known, facts.figures.get(str(ours.number)))
        if is_original(text, retelling):
            return replace(ours, retelling=retelling)
        if not ours.source:
            alike = originals.fingerprint(text) == originals.fingerprint(ours.text)
            return replace(ours, basis=ours.basis and bare, retelling=marked) if alike else None
    found = fingerprint(bare, ours.source, blanks)
    fits = found and (found in known or found == fingerprint(unmarked(ours.text), ours.source, blanks))
    return replace(ours, basis=bare, retelling=marked) if fits else None


def attached_by_wording(wording: Mapping[int, RuleText], blanks: Mapping[str, str]) -> list[FirstRule]:
    """A rule gets mechanics, whatever its number, if it has the shipped or the original wording of a rule of any set.

    Figures, letter case, spacing and marks of emphasis may differ. If two rules say the same, only the first gets any.
    """
    sets = {name: facts for name, facts in all_facts().items() if facts.originals}
    unmatched = {ours.shipped: (ours, facts) for name, facts in sets.items() for ours in shipped_set(name, blanks)}
    rules = []
    for number, theirs in sorted(wording.items()):
        text = fill(theirs.text, blanks)
        fits = (_recognised(text, ours, facts, blanks) for ours, facts in unmatched.values())
        if found := next(filter(None, fits), None):
            del unmatched[found.shipped]
        rules.append(_as_worded(found, number, theirs, text if found else theirs.text))
    if gives_turns(rules):
        return rules
    needy = {f"{name}/{file}" for name, facts in sets.items() for file in facts.need_turns}
    return [FirstRule(it.text, it.title, it.mutable, it.number) if it.shipped in needy else it for it in rules]


def gives_turns(rules: list[FirstRule]) -> bool:
    hooks = (hook for rule in rules if rule.source for hook in checked(program(rule.source).manifest()).hooks)
    return any((hook.kind, hook.name) == ("define", "turn") for hook in hooks)
