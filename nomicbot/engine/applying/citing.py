"""What an application can cite: whatever the bot may not wholly follow."""

import re

from nomicbot.engine import questions, renumbering
from nomicbot.engine.faults import Refusal
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.ruleset import IN_FORCE
from nomicbot.engine.state import State

_ENDING = re.compile(r"(?:(.)\1(?:ed|ing)|ie[sd]|ing|e[sd]|[sey])$")


def _stem(word: str) -> str:
    return _ENDING.sub(r"\1", word)


def stems(text: str) -> set[str]:
    return {stem for word in re.findall(r"\w+", text.casefold()) for stem in (word, _stem(word))}


def _number(under: str, noun: str) -> int | None:
    cited, _, number = under.partition(" ")
    return int(number) if cited == noun else None


def rule_in(under: str) -> int | None:
    """`under` is "Rule 131" or "Proposal 12"."""
    return _number(under, "Rule")


def present(state: State, under: str) -> str:
    """With the number that a rule has now."""
    return under if (number := rule_in(under)) is None else f"Rule {renumbering.present(state, number)}"


def text_of(state: State, under: str) -> str:
    """Nothing, for a proposal."""
    number = rule_in(under)
    return "" if number is None else str(state.get("rule", str(renumbering.present(state, number)), "text", ""))


def proposal_in(under: str) -> int | None:
    return _number(under, "Proposal")


def _why_not(state: State, number: int) -> str | None:
    number = renumbering.present(state, number)
    rule = state.object("rule", str(number))
    if rule.get("status") not in IN_FORCE:
        return f"there is no Rule {number} in force"
    if "void" in rule:
        return f"Rule {number} is void"
    if "paused" in rule:
        return f"Rule {number} is suspended"
    if "shipped" in rule and rule["status"] != "live":
        unchanged = rule["text"] == renumbering.revision(state, number, 1)["text"]
        return f"Rule {number} is one of the first rules, and leaves nothing to be done by hand" if unchanged else None
    beside = "source" in rule or "beside" in rule or rule.get("compiled", {}).get("prose")
    if rule["status"] == "live" and ("shipped" in rule or not beside):
        return f"the bot enforces all of Rule {number}, so nothing is done under it by hand"
    return None


def citable_rules(state: State) -> list[int]:
    numbers = sorted(int(key) for status in IN_FORCE for key in state.keys("rule", status))
    return [number for number in numbers if _why_not(state, number) is None]


def is_citable(kernel: Kernel, under: str) -> bool:
    return why_not_citable(kernel, under) is None


def why_not_citable(kernel: Kernel, under: str) -> str | None:
    if (number := rule_in(under)) is not None:
        return _why_not(kernel.state, number)
    if questions.open_about(kernel.state, under.lower(), "changes"):
        return None
    return f"{under} is not an adopted proposal with an open question"


def require_citable(kernel: Kernel, under: str) -> None:
    if reason := why_not_citable(kernel, under):
        raise Refusal(reason)
