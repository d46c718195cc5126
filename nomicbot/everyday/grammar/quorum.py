"""How many must vote."""

from fractions import Fraction

from nomicbot.everyday.clauses import Quorum
from nomicbot.everyday.drafts import Remark
from nomicbot.everyday.grammar.amounts import part_of
from nomicbot.everyday.grammar.voting import HALF
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    Amount,
    Count,
    Number,
    Op,
    Pair,
    Rounded,
    Rounding,
    Variable,
    Who,
)

AT_OPENING, AT_CLOSE = Variable("players at the opening"), Variable("players at the close")


def _of_players(share: Fraction, roll: Amount, op: Op | None = None, rounded: Rounding | None = None) -> Amount | None:
    amount = part_of(share, roll)
    if op == ">":
        return Pair("plus", Rounded(amount, "down"), Number(1))
    return None if op not in (None, ">=") else Rounded(amount, rounded) if rounded else amount


g.means(
    "roll call",
    AT_OPENING,
    "((at | as of) <start> of <voting period> | (when | at the time|moment) "
    "(<voting period> <starts> | <it> is distributed) | at [the time of] [its] "
    "distribution)",
)
g.means(
    "roll call",
    AT_CLOSE,
    "((at | as of) <end> of <voting period> | (when | at the time|moment) "
    "(<voting period> <ends> | <it> is resolved) | at [the time of] [its] "
    "resolution | at the close)",
)
g.means(
    "roll",
    lambda when=AT_OPENING: when,
    "[all] [the] [total] [number of] [all] [current|registered] player [in the game] "
    "[[[that] there is | counted|registered] {when:roll call}]",
)
g.means("roll", lambda noun: Count(Who("each", noun)) if noun else None, "[all] [the] [number of] {noun}")
g.means("quota of voters", lambda number: Number(number), "{number} [player|vote|voter|ballot|people] [voting|cast]")
g.means("quota of voters", _of_players, "[{op}] {share} [{rounded}] [of] {roll} [{rounded}]")
g.means(
    "quota of voters", lambda share, rounded=None: _of_players(share, AT_OPENING, None, rounded), "{share} [{rounded}]"
)
g.means("quota of voters", lambda roll: _of_players(HALF, roll, ">"), "a [simple] majority of {roll}")
g.means("quota of voters", lambda number: Number(number), "{number} or more player|vote|voter")
g.same("quota of voters", "{roll}")
g.same("voters", "{amount:quota of voters}")
g.means("voters", lambda left, plus, number: Pair(plus, left, Number(number)), "{left:quota of voters} {plus} {number}")
g.means(
    "voters", lambda number, left: Pair("minus", left, Number(number)), "{number} fewer than {left:quota of voters}"
)
g.means("voters", lambda number, left: Pair("plus", left, Number(number)), "{number} more than {left:quota of voters}")
g.means("greater", "greater", "greater|larger|higher|more|bigger|maximum")
g.means("greater", "lesser", "lesser|smaller|lower|fewer|minimum")
g.means(
    "voters",
    lambda left, right, greater: Pair(greater, left, right),
    "{left:quota of voters} or {right:quota of voters} whichever is [the] {greater}",
    "{left:quota of voters} or {right:quota of voters} if (that|this|it is) {greater}",
    "the {greater} of {left:quota of voters} and|or {right:quota of voters}",
)
g.means(
    "voters",
    lambda left, bound: Pair(
        "greater" if bound[1] is None else "lesser", left, Number(bound[0] if bound[1] is None else bound[1])
    ),
    "{left:quota of voters} {bound} [player|vote|voter]",
)
g.means(
    "quorum",
    True,
    "[the|a] [required] quorum [needed|required] [on|for|of (<a proposal> | a|any|each vote)]",
    "a|the|each proposal 's quorum",
)
g.means(
    "is defined",
    True,
    "[shall] is [always|now|instead] [defined (to be | as) | set at|to | equal to | fixed at]",
    "equals|requires",
    "consist of",
)
g.means("for quorum", True, "(for | [in order] to (<reach> | constitute|form)) [a] quorum")
g.means("provision", lambda voters: (Quorum(voters),), "<quorum> (<is defined> | :) {voters}")
g.means(
    "provision",
    lambda voters: (Quorum(voters),),
    "(<a proposal> [only] <reach> [a] quorum | <quorum> is [only] <reach>) [only] if|when [<at least>] {voters} [has] "
    "(vote~ | is cast) "
    "[on <it>]",
    "(no proposal <reach> quorum | <quorum> is not <reach>) unless [<at least>] {voters} [has] (vote~ | is cast) "
    "[on <it>]",
    "(<a proposal> <requires> [<at least>] {voters} | [<at least>] {voters} is required|needed | "
    "it takes [<at least>] {voters}) <for quorum> [on <a proposal>]",
    "{voters} [shall] (constitute|make|form | make up) [a] quorum [on|for <a proposal>]",
    "<a proposal> <requires> a quorum of [<at least>] {voters}",
    "a quorum of [<at least>] {voters} is required|needed [on|for <a proposal>]",
    "[<at least>] {voters} shall (vote | is cast) [on <a proposal>] "
    "[in order] (for <a proposal> to (<reach> quorum | count | is quorate|valid) | for quorum [to is <reach>] | "
    "to <reach> quorum)",
)
g.means(
    "provision",
    lambda number: (Quorum(Number(number), "least"),),
    "<quorum> ([shall] is [always] at least | (is never | can|shall <not> is) (fewer|lower than | below) | "
    "(can <not> | never) <falls> below) {number} "
    "[player|vote|voter]",
    "the minimum quorum is {number} [player|vote|voter]",
)
g.means(
    "provision",
    lambda number: (Quorum(Number(number), "most"),),
    "<quorum> ([shall] is at most | (is never | can|shall <not> is) (more|higher|greater than | above) | "
    "(can <not> | never) exceed) {number} [player|vote|voter]",
)
g.means(
    "provision",
    lambda number, again: (Quorum(Number(number), "least"),) if number == again else None,
    "if <quorum> (is | would [otherwise] is) (fewer|lower than | below) {number} (<quorum> | it) is [instead] "
    "{again:number} [instead]",
    "if this|that (is | would [otherwise] is) (fewer|lower than | below) {number} <quorum> is [instead] "
    "{again:number} [instead]",
)
g.means(
    "provision",
    (Quorum(Number(0)),),
    "there is no quorum [requirement]",
    "<a proposal> (does not need|require [a] | need no) quorum",
)
g.means("turnout", lambda voters: (Quorum(voters),), "[<at least>] {voters} [has] (vote~ | is cast) [on <it>]")
g.same("provision", "<a proposal> (is quorate (only if | if|when) | (fail quorum | <misses quorum>) unless) {turnout}")
g.same("provision", "(for <a proposal> to <reach> quorum | to <reach> quorum) {quorum:turnout needed}")
g.means(
    "turnout needed",
    lambda voters: (Quorum(voters),),
    "[<at least>] {voters} shall (vote | is cast) [on <a proposal>]",
    "<a proposal> (need|require | shall <get>) [<at least>] {voters}",
    "<a proposal> (need|require | shall <get>) vote from [<at least>] {voters}",
)
g.means(
    "provision",
    lambda voters: (Quorum(voters),),
    "<a proposal> on which fewer than {voters} vote~ (fail quorum | <misses quorum>)",
    "<a proposal> (fail quorum | <misses quorum>) if fewer than {voters} vote~ [on <it>]",
    "<a proposal> (need|require | shall <get>) vote from [<at least>] {voters} "
    "(<for quorum> | or it (fail quorum | <misses quorum>))",
)
g.means(
    "provision",
    (Remark("Quorum"),),
    "<a proposal> <that> (<misses quorum> | fail~ quorum) <fails>",
    "[both] for and against vote count <to quorum>",
)
g.means(
    "provision",
    lambda voters: (Quorum(voters),),
    "<quorum> is raised|lowered|increased|reduced|changed [from <quota of voters>] to {voters}",
)
g.means(
    "voters",
    lambda number, again=None: Pair("lesser", Number(number), AT_OPENING) if again in (None, number) else None,
    "{number} [player|vote|voter] or (all [[of] the] | each) player if there is fewer "
    "[than {again:number} [player] | than that]",
)
