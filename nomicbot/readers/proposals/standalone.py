"""The amendment reader with no game behind it, for the Rulekeepors of other Nomics."""

from collections.abc import Mapping
from dataclasses import dataclass
from textwrap import fill, shorten

from nomicbot.meaning.changes.applying import apply_changes
from nomicbot.meaning.changes.rulebook import BareRulebook, Result, RuleText
from nomicbot.meaning.prose import diff
from nomicbot.readers.proposals.grammar.statements import read_proposal

_WIDTH, _SHOWN = 72, 62


@dataclass(frozen=True, slots=True)
class Amended:
    rules: dict[int, RuleText]
    changes: list[Result]


def amend(rules: Mapping[int, RuleText], proposal_text: str) -> Amended:
    """The rules as they would be if the proposal were adopted, and what came of each of its changes."""
    rulebook = BareRulebook(rules)
    return Amended(rulebook.rules, apply_changes(read_proposal(proposal_text), rulebook))


def account(before: Mapping[int, RuleText], amended: Amended) -> str:
    """Each change with its outcome, then each rule that differs."""
    parts = [
        f"{result.outcome.upper()}: {shorten(result.text[:1000], _SHOWN, placeholder=' ...')}\n"
        + fill(result.reason, _WIDTH, initial_indent="    ", subsequent_indent="    ")
        for result in amended.changes
    ] or ["The proposal makes no changes."]
    for number in sorted(before.keys() | amended.rules.keys()):
        old, new = before.get(number), amended.rules.get(number)
        if old != new:
            change = diff(old.text if old else "", new.text if new else "")
            parts.append(f"Rule {number}: {_summary(old, new)}\n{change}".rstrip())
    return "\n\n".join(parts)


def _summary(old: RuleText | None, new: RuleText | None) -> str:
    if old is None or new is None:
        return "repealed" if new is None else "enacted"
    differences = {
        "amended": old.text != new.text,
        f'retitled "{new.title}"': old.title != new.title,
        "made mutable" if new.mutable else "made immutable": old.mutable != new.mutable,
    }
    return ", ".join(words for words, differs in differences.items() if differs)
