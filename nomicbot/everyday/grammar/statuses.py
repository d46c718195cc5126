"""The verbs of taking and leaving a status, a team or an office."""

from nomicbot.everyday.clauses import Leave, Span, Take
from nomicbot.everyday.drafts import (
    CAN,
    IS,
    IT,
    OBJECT,
    OR,
    RESUME,
    VACANT,
    Items,
    Qualifier,
)
from nomicbot.everyday.grammar.changes import LEAVE_IT, done_to
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    EACH,
    Exists,
    Has,
    Status,
    Who,
)


def _take(status: Status, term: Span | None = None) -> Items:
    return (Take(status, term=term),)


def _one_of(teams: tuple[Status, ...]) -> Items:
    return tuple(item for team in teams for item in (OR, Take(team)))[1:]


def _either(one: Status, other: Status) -> Items:
    """ "Asleep or Awake" are two states of one thing, whereas a Monk may be a Knight too."""
    if one.kind == other.kind == "adjective":
        return (Take(one), Leave(other), OR, Take(other), Leave(one))
    return _one_of((one, other))


def _switch(teams: tuple[Status, ...]) -> Items:
    options = [
        (OR, Take(team), Exists(Who("e", (Has(others),))), *map(Leave, others))
        for team in teams
        if (others := tuple(t for t in teams if t != team))
    ]
    return tuple(item for option in options for item in option)[1:]


g.means("the status", True, "it|one|so|such", "(the|that|this|eir) (status|office|title|role|position|post|rank|job)")
g.means(
    "become",
    True,
    "become~",
    "(is|get) (made|named|declared|appointed|crowned|designated|elected) [as]",
    "is now",
    "is promoted|elevated to",
    "turn into",
)
g.means(
    "become",
    True,
    "declare|make|name|appoint|proclaim|designate|mark emself [as | to be]",
    "go",
    "register|enlist|volunteer|enrol|enroll as",
    "sign up (as | to be)",
    "opt in|into [to] being",
    "(announce|declare|state) [that] e is [now|becoming]",
    "announce|declare [that] e become",
)
g.means(
    "become",
    True,
    "take~|claim~|assume~|seize~|gain~|get|receive~|earn~|acquire~|buy|purchase|adopt|obtain|attain|occupy|fill "
    "[up|on|over]",
    "is awarded|given|granted",
)
g.means("duration", lambda length: Span(*length) if any(length) else None, "[a period|term of] {length}")
g.same("term", "for [the next|following] {duration}")
g.means("change", _take, "<become> {status} [again] [{term}]")
g.means(
    "change",
    lambda status, term=None: (*_take(status, term), IS),
    "(is [known as | called | considered] | hold) {status} [{term}]",
)
g.means(
    "rider",
    lambda duration, status=IT: Qualifier("term", (duration, status)),
    "(<the status> | [being] {status} | which) [shall] (last [for] | expire|end|lapse after | wear off after) "
    "{duration}",
)
g.means(
    "change",
    _either,
    "(become | declare emself [to be]) [either] {one:status} or {other:status}",
)
g.means(
    "change",
    _one_of,
    "(join~|enter~|choose|pick | enlist|enrol|enroll in|with | sign up for|with|to | become a member of | "
    "is assigned to | is placed|put on|in) [either] {teams:any team}",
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
    "cease",
    True,
    "give~ up",
    "renounce~|relinquish~|lose~|drop~|leave~|vacate~|quit~|abandon~|shed|forfeit~|surrender~",
    "is stripped of",
    "(announce|declare|state) [that] e is no longer",
    "declare emself no longer [to be]",
)
g.means(
    "change",
    lambda status: (Leave(status),),
    "<cease> {status} [again]",
    "<cease> eir ({status:status name} status|title | status|title|office as|of {status} | membership of|in {status})",
    "<cease> being {status}",
    "(return~ | come~ back) {status:back from}",
)
g.means(
    "change",
    (LEAVE_IT,),
    "<cease> <the status> [again]",
    "resign|abdicate|retire",
    "step|stand down",
    "give it up",
    "lay|put it down [again]",
)
g.means(
    "change",
    (LEAVE_IT,),
    "leave|quit (it | em | that team) [again]",
    "cease to be",
    "stop|quit",
    "opt out [again]",
    "renounce|revoke|undo|withdraw|retract (this|that | this|that|the|eir declaration)",
    "end (it | this|that status)",
    "unmark emself",
)
g.means(
    "change",
    lambda who, status, term=None: done_to(who, _take(status, term)),
    "appoint|name|make|declare|designate|crown {who} [as | to be] {status} [{term}]",
)
g.means(
    "change",
    lambda who, status: (Leave(status), OBJECT, who, Take(status), RESUME),
    "pass|give|hand|transfer {status} [on|over] to {who}",
)
g.means(
    "adjunct", (Qualifier("ousting"),), "(replacing|displacing|ousting | in place of | [taking it] from) <incumbent>"
)
g.means(
    "incumbent",
    True,
    "(the|any|its [previous|current|old|former|existing] (holder | one | <status name>) | whoever "
    "(held it | is <status>) [before]) [if any]",
)
g.means("change", (Take(IT),), "take|claim|assume|seize|fill|become|adopt|occupy [up|on] <the status>")
g.means(
    "change",
    _one_of,
    "join|pick|choose (one | either [one] | [any] one of em|these | either|any of em|these) {teams:the teams}",
)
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
    "join {teams:any team} or|and leave|quit (it | one) [again]",
)
g.means(
    "change",
    lambda status: (Take(status), OR, Leave(status)),
    "<take or leave> {status}",
)
g.means("change", (Take(IT), OR, LEAVE_IT), "<take or leave> <the status>")
g.means(
    "take or leave",
    True,
    "become or|and (cease to be | stop|cease|quit being)",
    "take|claim|assume|adopt|gain [up|on] or|and (give up | resign|leave|drop|relinquish|renounce|lose|shed|abandon)",
)
g.means(
    "movable",
    (EACH, CAN, Take(IT), OR, LEAVE_IT),
    "which|that [a|any] player can (join or|and leave|quit | <take or leave>)",
)
g.means("movable", (EACH, CAN, Take(IT)), "which|that [a|any] player can join|take|claim|assume")
g.means(
    "change",
    lambda status: (Take(status), VACANT),
    "take|claim|assume|fill the vacant office|position|post of {status}",
)
g.means("change", (Take(IT), VACANT), "take|claim|assume|fill the vacant office|position|post", "fill the|a vacancy")
g.means(
    "change",
    lambda who: (LEAVE_IT, OBJECT, who, Take(IT), RESUME),
    "pass|give|hand|transfer the|this|eir office|title|position|post [on|over] to {who}",
)
