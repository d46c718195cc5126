"""The procedure, which does whatever no rule has mechanics for.

Its parts are kept as rules are, so that their hooks run alike, but under numbers below 0 and a status of their own.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from nomicbot.engine import installing
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.programs import shipped_sources
from nomicbot.engine.records import Part
from nomicbot.engine.ruleset import PROCEDURE, mechanics
from nomicbot.engine.shipped_sets import all_facts, fill
from nomicbot.meaning import figures
from nomicbot.meaning.standing import Choices


def blanks(choices: Choices) -> dict[str, str]:
    quorum, fixed, simple = choices.quorum, choices.quorum.isdigit(), choices.majority == "simple"
    voters = f"{quorum} {'voter' if quorum == '1' else 'voters'}"
    numerator, denominator, _ = figures.read("%", "0%" if fixed else quorum)
    share = (
        f"{quorum} of its head count"
        if quorum.endswith("%")
        else f"its head count times {numerator} divided by {denominator}"
    )
    return {
        "voting period": choices.voting_period,
        "quorum": voters if fixed else f"{quorum} of the players at distribution, rounded up",
        "quorum number": quorum if fixed else "0",
        "quorum share": "0%" if fixed else quorum,
        "quorum of the head count": f"the lesser of {quorum} and its head count" if fixed else f"{share}, rounded up",
        "majority": "more votes FOR than AGAINST" if simple else f"at least {choices.majority} of the votes cast",
        "majority share": "0%" if simple else choices.majority,
    }


def parts(filled: Mapping[str, str]) -> list[Part]:
    return [
        replace(
            part,
            text=fill(part.text, filled),
            source=shipped_sources()[part.shipped],
            figures={name: fill(figure, filled) for name, figure in part.figures.items()},
        )
        for part in all_facts()[PROCEDURE].parts
    ]


def install(kernel: Kernel, first_parts: list[Part]) -> None:
    for number, part in enumerate(first_parts, -len(first_parts)):
        read = {name: list(figures.read(name.rpartition(" ")[0], figure)) for name, figure in part.figures.items()}
        wording = {"status": PROCEDURE, "title": part.title, "text": part.text, "mutable": True}
        fitted = {"shipped": part.shipped, "figures": read, "dropped": part.dropped or None}
        kernel.state.update("rule", str(number), wording | fitted)
        installing.upgrade(kernel, number, part.source)


def displacing(kernel: Kernel, number: int) -> list[int]:
    """The rules that a part yields to, in all or some of its matter."""
    ruleset, found = kernel.ruleset, mechanics(number, kernel.state.object("rule", str(number)))
    rules = {ruleset.raisers.get(event, 0) for event in found.raises}
    for hook in found.hooks:
        kind, name = hook.declared.kind, hook.declared.name
        if kind in ("action", "define") and not hook.declared.fallback:
            rivals = [*ruleset.hooks(kind, name), *(ruleset.hooks("veto", name) if kind == "action" else [])]
            rules |= {rival.rule for rival in rivals}
    return sorted(rule for rule in rules if rule > 0)
