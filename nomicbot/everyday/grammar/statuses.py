"""The verbs of taking and leaving a status, a team or an office."""

from nomicbot.everyday.clauses import Leave, Take
from nomicbot.everyday.drafts import (
    IS,
    IT,
    OBJECT,
    OR,
    RESUME,
    Items,
    Qualifier,
)
from nomicbot.everyday.grammar.changes import LEAVE_IT, done_to
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    Exists,
    Has,
    Status,
    Who,
)


def _take(status: Status) -> Items:
    return (Take(status),)


def _one_of(teams: tuple[Status, ...]) -> Items:
    return tuple(item for team in teams for item in (OR, Take(team)))[1:]


def _switch(teams: tuple[Status, ...]) -> Items:
    options = [
        (OR, Take(team), Exists(Who("e", (Has(others),))), *map(Leave, others))
        for team in teams
        if (others := tuple(t for t in teams if t != team))
    ]
    return tuple(item for option in options for item in option)[1:]


g.means("the status", True, "it|one|so|such", "(the|that|this|eir) (status|office|title|role|position|post|rank)")
g.means(
    "become",
    True,
    "become~",
    "(is|get) (made|named|declared|appointed|crowned|designated|elected) [as]",
    "is now",
    "turn into",
)
g.means(
    "become",
    True,
    "declare|make|name|appoint|proclaim|designate|mark emself [as | to be]",
    "go",
    "register|enlist|volunteer as",
)
g.means(
    "become",
    True,
    "take~|claim~|assume~|seize~|gain~|get|receive~|earn~|acquire~|buy [up|on|over]",
    "is awarded|given|granted",
)
g.means("change", _take, "<become> {status} [again]")
g.means("change", lambda status: (Take(status), IS), "(is [known as | called | considered] | hold) {status}")
g.means("change", lambda one, other: _one_of((one, other)), "become [either] {one:status} or {other:status}")
g.means(
    "change",
    _one_of,
    "(join~|enter~|choose|pick | become a member of | is assigned to | is placed|put on|in) [either] {teams:any team}",
)
g.means(
    "change", _switch, "switch|change|swap {teams}", "switch|defect|move to (the other | another | a different) {teams}"
)
g.means(
    "change",
    lambda teams: tuple(item for team in teams for item in (OR, Leave(team)))[1:],
    "leave~|quit~ (eir [current] {teams} | {teams:any team})",
)
g.means("cease", True, "cease~ (to be | being)", "stop~|quit~ being", "is no longer", "no longer is")
g.means("cease", True, "resign~|abdicate~|retire~ [as|from | from being]", "step|stand down as|from")
g.means(
    "cease", True, "give~ up", "renounce~|relinquish~|lose~|drop~|leave~|vacate~|quit~|abandon~|shed", "is stripped of"
)
g.means("change", lambda status: (Leave(status),), "<cease> {status} [again]")
g.means(
    "change", (LEAVE_IT,), "<cease> <the status> [again]", "resign|abdicate|retire", "step|stand down", "give it up"
)
g.means("change", (LEAVE_IT,), "leave (it | that team) [again]", "cease to be", "stop")
g.means(
    "change",
    lambda who, status: done_to(who, _take(status)),
    "appoint|name|make|declare|designate|crown {who} [as | to be] {status}",
)
g.means(
    "change",
    lambda who, status: (Leave(status), OBJECT, who, Take(status), RESUME),
    "pass|give|hand|transfer {status} [on|over] to {who}",
)
g.means("adjunct", (Qualifier("ousting"),), "(replacing|displacing|ousting | in place of | taking it from) <incumbent>")
g.means(
    "incumbent",
    True,
    "(the|any|its [previous|current|old|former|existing] (holder | one | <status name>) | whoever "
    "(held it | is <status>) [before]) [if any]",
)
g.means("change", (Take(IT),), "take|claim|assume|seize|fill|become <the status>")
g.means("change", _one_of, "join (one | either [one] | one of em | either of em) {teams:the teams}")
g.means("change", lambda status: (Leave(status),), "<become> {status:opposite of} [again]")
g.means(
    "change",
    lambda status, opposite: (Take(status), OR, Leave(opposite)),
    "<become> ({status} or {opposite:opposite of} | {opposite:opposite of} or {status}) [again]",
)
g.means("change", lambda team: (Take(team), OR, Leave(team)), "join or|and leave|quit {team}", "leave or join {team}")
g.means(
    "change",
    lambda teams: (*_one_of(teams), *(item for team in teams for item in (OR, Leave(team)))),
    "join or|and leave|quit {teams:any team}",
)
g.means(
    "change",
    lambda status: (Take(status), OR, Leave(status)),
    "(become or|and (cease to be | stop being) | take|claim|assume [up|on] or|and "
    "(give up | resign|leave|drop|relinquish)) {status}",
)
