"""When: the calendar, and what becomes of a proposal."""

import re

from msgspec.structs import replace

from nomicbot.everyday.drafts import Event
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.parsing import Parser
from nomicbot.everyday.terms import (
    AGAINST,
    FOR,
    Compare,
    Condition,
    Number,
    Quorate,
    Unless,
    Variable,
)

UNANIMOUS, TIED, NO_QUORUM = Compare(AGAINST, "=", Number(0)), Compare(FOR, "=", AGAINST), Unless((Quorate(),))
ALL_AGAINST = (Compare(FOR, "=", Number(0)), Compare(AGAINST, ">", Number(0)))
RESOLVED = Event("resolved")

# The calendar


def _numbered(number: int, edge: str = "end") -> Event:
    return Event(
        "cycle start" if edge == "start" else "cycle end", None, (Compare(Variable("cycle"), "=", Number(number)),)
    )


g.means("edge", "start", "<start>")
g.means("edge", "end", "<end>")
g.means("turns", "start", "<starts>")
g.means("turns", "end", "<ends>")
g.means(
    "time",
    lambda edge, period: Event(f"{period} {edge}"),  # type: ignore[arg-type]
    "at|on|with {edge} of (each | a | the | any | each and every) [new] {period}",
    "at [each] {period} ['s] {edge}",
    "each {period} (at its|the {edge} | when|as it {edge:turns})",
    "as (each | a) [new] {period} {edge:turns}",
)
for _period in ("cycle", "day", "week"):
    g.means("time", Event(f"{_period} start", loose=True), f"([in|during|for] each | per|a) {_period}")  # type: ignore[arg-type]
    g.means("time", Event(f"{_period} end"), f"after each {_period}")  # type: ignore[arg-type]
g.means("time", lambda period: Event(f"{period} start"), "with each new {period}")  # type: ignore[arg-type]
g.means("time", Event("week start", loose=True), "weekly")
g.means("time", Event("day start", loose=True), "daily")
g.means(
    "time", Event("week start"), "[on] each monday", "on mondays", "each week on monday", "at <start> of each monday"
)
g.means("time", Event("game end"), "at <end> of the game", "at game end")
g.means("time", Event("enacted"), "on [the] enactment|adoption of this rule", "on this rule 's enactment")
g.means("time", _numbered, "at {edge} of (cycle {number} | the {number} st|nd|rd|th cycle)")
g.means(
    "time",
    lambda number: Event("cycle end", None, (Compare(Variable("cycle"), ">=", Number(number)),)) if number else None,
    "after {number} cycle",
    "{number} cycle after (the game <starts> | <start> [of the game])",
    "once|when|after {number} cycle has passed|elapsed [since <start> [of the game]]",
)
g.means("happening", lambda edge, period: Event(f"{period} {edge}"), "a|each|the|any [new] {period} {edge:turns}")  # type: ignore[arg-type]
g.means("happening", Event("week start"), "the week rolls over")
g.means("happening", Event("game end"), "the game <ends>")
g.means(
    "happening",
    Event("enacted"),
    "this rule (is [first] enacted|adopted|created | takes effect | comes into force|effect)",
)

# Proposals

g.means("fate", Event("adopted"), "<passes>")
g.means("fate", Event("rejected"), "<fails>")
g.means(
    "fate",
    Event("rejected", None, (NO_QUORUM,)),
    "<misses quorum>",
    "<fails> (for lack|want of [a] quorum | because it <misses quorum>)",
)
g.means("fate", Event("rejected", None, (NO_QUORUM,)), "fail~ quorum")
g.means(
    "fate",
    Event("resolved"),
    "(is | get~ | has been) resolved|decided [<either way>]",
    "resolve~|close~ [<either way>]",
)
g.means("fate", Event("resolved"), "[either] <passes> or (<fails> | <rejected>)", "is either <adopted> or <rejected>")
g.means("fate", Event("adopted", None, (UNANIMOUS,)), "is unanimously <adopted>", "<passes> unanimously")
g.means("fate", Event("rejected", None, ALL_AGAINST), "is unanimously <rejected>", "<fails> unanimously")
g.means("fate", Event("rejected", None, (Compare(FOR, "=", Number(0)),)), "get~|receive~ no <for votes> [at all]")
g.means("fate", Event("proposed"), "is submitted|made|proposed")
g.means("fate", Event("distributed"), "is distributed")
g.means(
    "either way",
    True,
    "either way",
    "(whatever | regardless|irrespective of | no matter [what]) the|its outcome|result",
    "win or lose",
    "pass or fail",
    "one way or the other",
)
g.means(
    "either way",
    True,
    "[regardless|irrespective of | no matter] whether (or not <it> <passes> | "
    "[<it> is] <adopted> or (not | <rejected>) | <it> <passes> or "
    "(not | <fails>))",
)
g.means("misses quorum", True, "(does not | fail~ to) <reach> [a] quorum", "lack~|miss~ [a] quorum", "is inquorate")
g.means("reach", True, "reach~|achieve~|meet~|make~|has~|attain~")
g.same("margin", "with {bar}")
g.means(
    "margin",
    UNANIMOUS,
    "unopposed",
    "with (nobody | no player) voting against [it]",
    "without anyone voting against [it]",
    "without (opposition|dissent | (any | a [single]) <against vote>)",
)
g.means("against vote", True, "vote [cast] against [it]", "against|dissenting|opposing vote")


@g.form("outcome", "{fate} [{margin}]")
def _outcome(fate: Event, margin: Condition | None = None) -> Event:
    return replace(fate, conditions=(*fate.conditions, margin)) if margin else fate


# A bar measures the votes FOR, which are not what a proposal is rejected by.
g.means("outcome", lambda fate, bar: _outcome(fate, bar) if fate.name == "adopted" else None, "{fate} by {bar}")


@g.never("outcome")
def _denies_a_margin(parser: Parser, start: int, end: int) -> bool:
    """A proposal that "does not pass unanimously" may yet pass."""
    return bool(re.search(r"(?:not|fail\w* to) (?:\w+ )?(?:pass|adopt)\w* (?:unan|unop|with)", parser.said(start, end)))


g.means("fated", Event("adopted"), "<adopted>", "successful|passing|winning", "newly|successfully <adopted>")
g.means("fated", Event("rejected"), "<rejected>", "unsuccessful|failing|losing")
g.means("fated", Event("resolved"), "resolved")
g.means("fated", Event("adopted", None, (UNANIMOUS,)), "unanimously <adopted>")
g.means("fated", Event("rejected", None, ALL_AGAINST), "unanimously <rejected>")
g.same(
    "fated proposal",
    "[a|each|any|the] {fated} proposal",
    "[a|each|any] proposal [<that>] {outcome}",
    "something <that> {outcome}",
)
g.same("fated proposal", "[a|each|any] proposal {fated}")
g.same("happening", "<a proposal> {outcome}", "instead <a proposal> {outcome}", "it {outcome} instead")
g.means("happening", Event("resolved"), "<voting period> <ends>", "the speaker resolves <a proposal>")
g.means("happening", Event("distributed"), "<voting period> <starts>", "the speaker distributes <a proposal>")
g.means("noun of fate", Event("adopted"), "adoption|passage|passing")
g.means("noun of fate", Event("rejected"), "rejection|failure|defeat")
g.means("noun of fate", Event("resolved"), "resolution")
g.means("noun of fate", Event("distributed"), "distribution")
g.means("noun of fate", Event("proposed"), "submission")
g.same(
    "time",
    "(on|at|after|following | at the time of) [the | each | its | a|the proposal 's] {event:noun of fate} "
    "[of <a proposal>]",
)
g.same("time", "for each {event:fated proposal}")
g.means("time", Event("resolved"), "at <end> of (<voting period> | each voting period)")
g.same("happening", "the vote on <a proposal> {outcome}")
g.means("happening", Event("resolved"), "the vote on <a proposal> (<ends> | is counted|tallied)")
g.means("time", Event("week start"), "at the turn of each|the week")
g.same("time", "in the event of <a proposal> being {fated}")
g.means("time", Event("resolved"), "on|when resolving <a proposal>")
g.same("happening", "the speaker (resolves <a proposal> as | declares|announces <a proposal> [to be]) {fated}")
g.means(
    "time",
    lambda edge, period: Event(f"{period} {edge}"),  # type: ignore[arg-type]
    "once (per|a|each) {period} at its|the {edge}",
)
