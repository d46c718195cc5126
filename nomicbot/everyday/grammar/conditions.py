"""On what condition."""

from nomicbot.everyday.drafts import ONLY_IF, VACANT, WHEN, Mark
from nomicbot.everyday.grammar.events import NO_QUORUM, TIED, UNANIMOUS
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    ROLLED,
    Compare,
    Condition,
    Count,
    Exists,
    Extreme,
    Has,
    Number,
    Quorate,
    Status,
    Test,
    Unless,
    Verdict,
    Who,
    narrowed,
    negated,
)


def _holds_of(who: Who, traits: tuple[Test, ...]) -> Condition | None:
    """ "If each player has..." says that nobody lacks it."""
    if who.random:
        return None
    if who.role == "each" and not any(isinstance(test, Extreme) for test in who.tests):
        return Unless((Exists(narrowed(who, negated(*traits))),))
    return Exists(narrowed(who, *traits))


def _nobody(traits: tuple[Test, ...] = (), noun: tuple[Test, ...] = ()) -> Condition:
    return Unless((Exists(Who("each", (*noun, *traits))),))


def _vacant(status: Status) -> Condition:
    return _nobody((Has((status,)),))


g.means("condition", _holds_of, "{who} {traits}")
g.means("condition", lambda who, standing: _holds_of(who, (standing,)), "{who:owner} {standing}")
g.means(
    "condition",
    _nobody,
    "(nobody [else] | no [other] {noun}) [currently|already] {traits}",
    "there is [currently] no {noun}",
)
g.means("condition", _vacant, "{status} is [currently] vacant|empty|unfilled|unheld")
g.means(
    "condition", VACANT, "(it | the|that office|position|post|title|role) is [currently] vacant|empty|unfilled|unheld"
)
g.means(
    "condition",
    VACANT,
    "(nobody | no [other] player) [else] [currently|already] <has> (it | the|that office|position|post|title|role)",
    "there is (none | not [already] one)",
    "(nobody else | no other player) is [already]",
)
g.means(
    "condition", lambda op, number, who: Compare(Count(who), op, Number(number)), "there is {op} {number} {who:head}"
)
g.means(
    "condition",
    lambda op, number, traits: Compare(Count(Who("each", traits)), op, Number(number)),
    "({op} {number} | {number} {op:or more}) player {traits}",
)
g.same("condition", "<it> <get> {bar}", "there is {bar}", "{bar:tally}")
g.means("condition", UNANIMOUS, "(the vote|voting | it) is unanimous")
g.means("condition", TIED, "(the vote [on <it>] | <it>) (is [a] tie|tied | tie~ | end~ in a tie)")
g.means("condition", Quorate(), "<it> <reach> [a] quorum", "quorum is <reach>")
g.means("condition", NO_QUORUM, "<it> <misses quorum>", "quorum is not <reach>")
g.means("condition", lambda verdicts: Verdict(verdicts), "(the|eir|that judgement|verdict | it) is {verdicts}")
g.means(
    "condition",
    lambda verdicts: Unless((Verdict(verdicts),)),
    "(the|eir|that judgement|verdict | it) is not {verdicts}",
)
g.same("condition", "(<rolled> is | e roll~ | (it | the die|dice) (shows | comes up | lands on)) {condition:face}")
g.means(
    "face",
    lambda number, op="=": Compare(ROLLED, op, Number(number)),
    "[a] {number} [{op:or more}]",
    "{op} [a] {number}",
)
g.means(
    "face",
    lambda low, high: Unless((Unless((Compare(ROLLED, ">=", Number(low)), Compare(ROLLED, "<=", Number(high)))),)),
    "[a] {low:number} to|through {high:number}",
)
g.means(
    "face",
    lambda one, other: Unless(tuple(Unless((Compare(ROLLED, "=", Number(n)),)) for n in (one, other))),
    "[a] {one:number} or [a] {other:number}",
)
g.means("get", True, "[has] get~|receive~|has~|obtain~|gain~|win~|attract~|secure~|achieve~|reach~")

g.means(
    "if", True, "if|while|provided|providing|where", "provided|providing that", "as|so long as", "on condition that"
)
g.joins("conditions", "{condition} {more:and condition}*")
g.same("and condition", "and|but [if] {condition}")
g.joins("proviso", "<if> {conditions}", "on [a roll of] {face}")
g.joins("proviso", "{when:whenever} {conditions}", "{only} (<if> | when) {conditions}")
g.means(
    "whenever", WHEN, "when|once", "as soon as", "the moment|instant [that]", "[if] at any time|point", "any|each time"
)
g.means("only", ONLY_IF, "[but] only", "if and only")
g.means(
    "proviso",
    lambda conditions: (unless(conditions),) if all(not isinstance(c, Mark) for c in conditions) else None,
    "(unless | except if|when|while) {conditions}",
)


def unless(conditions: tuple[Condition, ...]) -> Condition:
    """A player who has a role is there to be tested, so the test is what is denied."""
    match conditions:
        case (Exists(Who(role, tests)),) if role not in ("each", "some") and tests:
            return Exists(Who(role, (negated(*tests),)))
        case (Unless((condition,)),):
            return condition
    return Unless(conditions)
