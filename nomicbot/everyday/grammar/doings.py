"""When: what a player does."""

import re

from msgspec.structs import replace

from nomicbot.everyday.clauses import Happening
from nomicbot.everyday.drafts import FIRST_EACH, OR_EVENT, SAME, Event, Items
from nomicbot.everyday.grammar.events import RESOLVED, UNANIMOUS
from nomicbot.everyday.grammar.players import tests_of
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.parsing import Parser
from nomicbot.everyday.terms import (
    ACTOR,
    AUTHOR,
    PRONOUN,
    Amount,
    Cast,
    Condition,
    Exists,
    Holds,
    Not,
    Number,
    Op,
    Test,
    Unless,
    Verdict,
    Who,
    narrowed,
)


def done_by(who: Who, doing: Event) -> Event | None:
    """The event as it concerns these players. A pronoun is left for the sentence's subject to fill."""
    assert doing.player
    if who.random:
        return None
    if who == PRONOUN:
        return doing
    own_role = who.role in ("each", "some") or (who.role == "judge" and doing.name in ("judged", "overdue"))
    return replace(doing, player=narrowed(doing.player, *(who.tests if own_role else tests_of(who))), named=True)


def act_of(name: Happening, *conditions: Condition) -> Event:
    return Event(name, ACTOR, conditions)


def _authored(outcome: Event) -> Event:
    return replace(outcome, player=AUTHOR)


def voted_on(ballot: Test, outcome: Event) -> Event | None:
    return replace(outcome, player=Who("each", (ballot,))) if outcome.name not in ("proposed", "distributed") else None


def voted(ballot: Cast) -> Event:
    if ballot.choice in ("winning", "losing"):
        return Event("resolved", Who("each", (ballot,)))
    return Event("voted", ACTOR if ballot.choice == "any" else Who("actor", (ballot,)))


def _crossing(asset: str, op: Op, amount: Amount) -> Event:
    return Event("crossed", ACTOR, about=Holds(asset, op, amount))


def reaching(asset: str, signed: int, op: Op | None = None) -> Event | None:
    """Zero can be reached from either side."""
    return _crossing(asset, op or (">=" if signed > 0 else "<="), Number(signed)) if signed or op else None


@g.never("doing")
def _is_done_throughout(parser: Parser, start: int, end: int) -> bool:
    """To vote "on every proposal" is a record, and no one event."""
    return bool(re.search(r"\b(?:each|(?<!at )all|everyone)\b", parser.said(start, end)))


@g.never("happening")
def _happens_to_all(parser: Parser, start: int, end: int) -> bool:
    """ "If every player votes" asks for all of them, whereas "when each player joins" takes them one by one."""
    one_by_one = parser.tokens[start].text.lower() == "each" and parser.words[start - 1] != "if"
    return parser.words[start] in ("each", "all", "everyone") and not one_by_one


g.means(
    "in time", True, "on|in time", "within the [allotted|allowed] (time [limit|allowed|allotted] | deadline | limit)"
)
g.means(
    "in time", True, "within (this|that time | eir (time [limit] | deadline))", "before|by the|eir deadline", "promptly"
)
g.means("a judgement", True, "[a|eir|the|any|each] [legal|timely|valid] judgement|verdict|ruling")
g.means(
    "deliver",
    True,
    "deliver~|give~|issue~|render~|return~|make~|pass~|publish~|announce~|post~|submit~|provide~|complete~",
    "hand~ down|in",
)
g.means(
    "judges",
    (),
    "judge~ [<case>]",
    "<deliver> <a judgement> [on|in <case>]",
    "rule~ (on <case> | <in time>)",
    "decide~|resolve~|settle~ (a|the|any|each case|dispute)",
)
g.means("judges", lambda verdicts: (Verdict(verdicts),), "judge~|rule~|find~ [<case>] [as | to be] {verdicts}")
g.means(
    "judges",
    lambda verdicts: (Verdict(verdicts),),
    "<deliver> (<a judgement> of {verdicts} | [a] {verdicts} [judgement|verdict])",
)
g.means("judges", lambda verdicts: (Unless((Verdict(verdicts),)),), "<deliver> <a judgement> <except> {verdicts}")
g.means("judges", (Verdict(("DISMISSED",)),), "dismiss~ <case>")
g.means(
    "doing",
    lambda judges: act_of("judged", *judges),
    "[has | (serve~|act~ as | is) [a|the] judge and] [successfully] {judges} [<in time>] [as [a|the] judge]",
)
g.means("doing", act_of("overdue"), "(fail~ to | does not) (judge [<case>] | <deliver> <a judgement>) [<in time>]")
g.means(
    "doing", act_of("overdue"), "miss~ (the|eir|a [judging|judgement] deadline)", "is late|overdue", "run~ out of time"
)
g.means(
    "doing", act_of("selected"), "(is~ selected|chosen|appointed|assigned|drawn (as | to be) | become~) [a|the] judge"
)
g.means("doing", act_of("selected"), "is~ selected|chosen|assigned to (judge [<case>] | <case>)")
g.means("doing", act_of("invoked"), "invoke~|request~ [a] judgement [on a statement]", "call~ for [a] judgement")
g.means("doing", act_of("invoked"), "submit~|make~|raise~|file~ a (statement for judgement | call for judgement | cfj)")
g.means(
    "doing",
    act_of("joined"),
    "[has] join~|register~ [the|this game | as a [new] player] [<hereafter>]",
    "become~ a [new] player",
    "enter~ the game",
    "sign~ up [for the game | to play | as a player]",
    "arrive~",
)
g.means(
    "hereafter",
    True,
    "late|later|hereafter",
    "from now on",
    "in [the] future",
    "after (the game <starts> | this rule (is enacted|adopted | takes effect))",
    "mid game",
)
g.means("doing", act_of("left"), "leave~|quit~ [the game]", "forfeit~|deregister~ [the game]", "cease~ to be a player")
g.means("doing", act_of("proposed"), "[has] <submit> a|any [new] proposal", "propose~")
g.means("doing", voted, "[has] {ballot} [[on] a|any|each proposal | on something|anything]")
g.means("doing", voted_on, "[has] {ballot} [on] {outcome:fated proposal}")
g.means("doing", lambda ballot, outcome: voted_on(ballot, outcome), "{ballot} [on] a proposal and <it> {outcome}")
g.means(
    "doing",
    lambda outcome=RESOLVED: voted_on(Not((Cast("any"),)), outcome),
    "(does not | fail~ to) (vote | cast a vote) on (a|any proposal | {outcome:fated proposal})",
)
g.means(
    "doing",
    _authored,
    "<submit> {outcome:fated proposal}",
    "has~|get~ (a proposal [of eir own] | one of eir proposal | eir proposal) {outcome:fated}",
    "is the author of {outcome:fated proposal}",
    "propose~ something <that> {outcome}",
)
g.means("doing", lambda status: Event("became", ACTOR, about=status), "become~ {status}", "join~ {status:team}")
g.means(
    "doing",
    lambda status: Event("ceased", ACTOR, about=status),
    "(cease~ to be | stop~|cease~ being) {status}",
    "leave~ {status:team}",
)
g.means("doing", Event("so", ACTOR), "does~ so|this|that")
g.means("doing", lambda verb: Event("so", ACTOR), "{verb:known verb}")
g.means(
    "doing",
    reaching,
    "[has] <attain> [a total of] [{op}] {signed} {asset}",
    "[has] <attain> {signed} ({op:or more} {asset} | {asset} {op:or more})",
)
g.means("doing", reaching, "[has] <attain> a {asset:balance} of [{op}] {signed} [{op:or more}]")
g.means("doing", lambda op, signed, asset: _crossing(asset, op, Number(signed)), "{op:crosses} {signed} {asset}")
g.means(
    "doing",
    lambda signed, asset, op: _crossing(asset, op, Number(signed)),
    "(<falls> | rise~|climb~) to {signed} ({op:or more} {asset} | {asset} {op:or more})",
)
g.means("doing", lambda asset: _crossing(asset, "<=", Number(0)), "run~ out of {asset}", "lose~ eir last {asset}")
g.means(
    "doing",
    lambda asset="points": _crossing(asset, "<", Number(0)),
    "go~ (negative | into debt | into negative {asset})",
)
g.means("attain", True, "reach~|attain~|hit~|accumulate~|amass~|collect~|achieve~", "get~ to", "come~ to has|hold")
g.means("falls", True, "fall~|drop~|sink~|dip~|go~", "is reduced")
g.means("crosses", "<", "<falls> (below|under | to fewer than)")
g.means("crosses", "<=", "<falls> [down] to [or below]")
g.means("crosses", ">", "rise~|go~|climb~|get~ above|over|past|beyond", "exceed~|pass~|surpass~|top~")
g.means("crosses", ">=", "hit~|meet~ or exceed~|pass~|surpass~", "reach~ or (surpass~ | go~ above|over|past)")
g.means("crosses", ">=", "rise~|climb~ to", "reach~|equal~ or exceed~|pass~")

g.same("own happening", "{balance:moving balance}")
g.means(
    "moving balance", lambda balance, op, value: _crossing(balance, op, value), "{balance} [ever] {op:crosses} {value}"
)
g.means(
    "moving balance",
    lambda balance, op, signed: _crossing(balance, op, Number(signed)),
    "{balance} (<falls> to | become~ | rise~|climb~|get~ to) {signed} [<asset>] {op:or more}",
)
g.means("moving balance", reaching, "{asset:balance} [ever] <attain> [{op}] {signed} [<asset>] [{op:or more}]")
g.means(
    "moving balance", lambda balance, level: _crossing(balance, *level), "{balance} [ever] become~|go~|turn~ {level}"
)
g.means("moving balance", lambda balance, level: _crossing(balance, *level), "{balance} would (become|be|go) {level}")
g.means("own happening", _authored, "[own] proposal {outcome}")
g.means("owner", PRONOUN, "[one of] eir")
g.same("owner", "[one of] {who} 's")

g.means("happening", done_by, "{who} [ever] {doing}", "{who:owner} {doing:own happening}")
g.means(
    "happening",
    lambda who, outcome: done_by(who, _authored(outcome)),
    "a|any proposal ([<submit>] by {who} | [<that>] {who} [has] <submit>) {outcome}",
)
g.means(
    "happening",
    lambda who, ballot, outcome: (event := voted_on(ballot, outcome)) and done_by(who, event),
    "a|any proposal [<that>] {who} [has] {ballot} [on] {outcome}",
)
g.means("happening", Event("joined", ACTOR, named=True), "(<newcomer> | someone|anyone new) <joins>")
g.means("happening", Event("invoked"), "[a] judgement is invoked", "a call for judgement is made")
g.means("happening", Event("selected"), "a|the judge is selected|chosen|assigned|appointed")
g.means(
    "happening",
    Event("judged"),
    "(<a judgement> (is | has been) <deliver> | <case> (is | has been) (judged|decided | ruled on)) [<in time>]",
)
g.means(
    "happening",
    lambda verdicts: Event("judged", None, (Verdict(verdicts),)),
    "<case> is judged|ruled|found [to be] {verdicts}",
    "<a judgement> of {verdicts} is <deliver>",
)
g.means("happening", Event("judged", None, (Verdict(("DISMISSED",)),)), "<case> is dismissed")
g.means("happening", Event("so", ACTOR), "this|that happens|occurs")

g.means(
    "when",
    True,
    "when|if|once|after",
    "each|any time [that]",
    "as soon as",
    "the moment [that]",
)
g.means("when", True, "in the event [that]", "should", "if at any time|point", "if and when")
g.same("or doing", "(or | ,) {doing}")
g.joins("occasion", "{time}", "<when> {happening} {more:or happening}*")
g.means("or happening", lambda happening: (OR_EVENT, happening), "or [<when>] {happening}")
g.means("occasion", lambda who, doings: each_done_by(who, doings), "<when> {who} {doings:several doings}")
g.joins("several doings", "{doing} {second:or doing} {more:or doing}*")
g.joins(
    "occasion",
    "(on|for|after|when | in return for | as a reward|penalty for) {doing:gerund}",
    "for each {event:tally of doings}",
)
g.joins("occasion", "{first} {happening}")
g.means("first", FIRST_EACH, "the first time [that]")
g.means(
    "occasion",
    lambda who, doing: (event := done_by(who, doing)) and (FIRST_EACH, event),
    "<when> {who} (first {doing} | {doing} for the first time)",
    "<when> {who:owner} {doing:own happening} for the first time",
    "<when> {who:owner} {doing:first crossing}",
)
g.means("gerund", lambda doing: doing, "<ing> {doing}")
g.means("tally of doings", act_of("proposed"), "proposal [<that>] e <submit>")
g.means("tally of doings", voted, "proposal (on which | [<that>]) e {ballot} [on]")
g.means("tally of doings", act_of("voted"), "[valid] vote|ballot [<that>] e cast [on a proposal]")
g.means(
    "tally of doings",
    act_of("judged"),
    "(judgement [<that>] e <deliver> | case|statement [<that>] e (judge~|decide~ | rule~ on)) [<in time>]",
)
g.means(
    "tally of doings",
    _authored,
    "{outcome:fated} proposal <by em>",
    "(of eir proposal | proposal <by em>) (<that> {outcome} | {outcome:fated})",
)
g.means("tally of doings", voted_on, "{outcome:fated} proposal (on which | [<that>]) e {ballot} [on]")


def each_done_by(who: Who, doings: tuple[Event, ...]) -> Items | None:
    events = tuple(done_by(who, doing) for doing in doings)
    return tuple(item for event in events for item in (OR_EVENT, event))[1:] if all(events) else None


g.means("occasion", (act_of("judged"),), "(per | for each) judgement")
g.means("occasion", (act_of("proposed"),), "per proposal <submit>")
g.means(
    "cause",
    lambda event: event,
    "[the|each|a] {event:noun of fate} of <a proposal>",
    "a proposal 's {event:noun of fate}",
    "{event:fated proposal}",
    "{event:gerund}",
)
g.means("a vote cast", act_of("voted"), "(each | a) vote|ballot [cast | [<that>] (a player | e) cast] [on a proposal]")
g.means("occasion", (act_of("voted"),), "(per | for each) vote cast")
g.same("cause", "{event:a vote cast}")
g.means("occasion", (act_of("judged"),), "(per | for each) (judgement <deliver> | case|statement judged) [<in time>]")
g.means("occasion", (act_of("joined"),), "on|at registration")
g.means("happening", _authored, "a|any proposal of eirs|theirs|yours {outcome}")
g.means("first crossing", reaching, "{asset:balance} first <attain> [{op}] {signed} [<asset>] [{op:or more}]")
g.means(
    "first crossing", lambda balance, op, value: _crossing(balance, op, value), "{balance} first {op:crosses} {value}"
)
g.means(
    "happening",
    lambda who, outcome: done_by(who, _authored(outcome)),
    "a|any proposal (of which {who} is the author | whose author is {who}) {outcome}",
)
g.means("happening", lambda ballot, outcome: voted_on(ballot, outcome), "a|any proposal on which e {ballot} {outcome}")
g.means("happening", Event("voted", ACTOR, named=True), "a vote is cast [on a proposal]")
g.means("cause", act_of("judged"), "(each | a) [timely] judgement [<deliver>] [<in time>]")
g.means(
    "occasion",
    lambda who, ballot: (event := done_by(who, voted(ballot))) and (event,),
    "for each proposal (on which | [<that>]) {who:simple who} {ballot} [on]",
)
g.means("occasion", (act_of("voted"),), "for each vote [<that>] a player cast")
g.means(
    "happening", Event("adopted", None, (UNANIMOUS,)), "(nobody | no player) vote~ against a proposal and it <passes>"
)
g.means(
    "happening",
    lambda who: done_by(who, _authored(Event("adopted", None, (UNANIMOUS,)))),
    "(nobody | no player) vote~ against {who:owner} proposal and it <passes>",
)
g.means(
    "happening",
    lambda op, signed: _crossing(SAME, op, Number(signed)),
    "it {op:crosses} {signed} [again]",
    "it (rise~|climb~|return~|get~|go~|come~ [back] [up] to | reach~) {signed} {op:or more} [again]",
)
g.means("gerund", Event("resolved", Who("each", (Not((Cast("any"),)),))), "not voting on a|any proposal")
g.means(
    "occasion",
    lambda who, edge, period, holding: (Event(f"{period} {edge}"), Exists(narrowed(who, holding))),  # type: ignore[arg-type]
    "<when> {who} {edge:turns} a|the|any {period} with {holding}",
)
g.means("occasion", lambda gerund: (FIRST_EACH, gerund), "on|after first {gerund}")
g.means("occasion", (act_of("judged"),), "on|after [the] delivery of <a judgement>")
