"""When: what a player does, said in a clause of its own or of a subject."""

from msgspec.structs import replace

from nomicbot.everyday.clauses import Happening
from nomicbot.everyday.drafts import FIRST, FIRST_EACH, OR_EVENT, Event, Items, Mark
from nomicbot.everyday.grammar.events import RESOLVED
from nomicbot.everyday.grammar.players import tests_of
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    ACTOR,
    AUTHOR,
    EACH,
    PRONOUN,
    Amount,
    Cast,
    Condition,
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

# What players do


def done_by(who: Who, doing: Event) -> Event | None:
    """The event as it concerns these players. A pronoun is left for the sentence's subject to fill."""
    assert doing.player
    if who.random:
        return None
    if who == PRONOUN:
        return doing
    own_role = who.role in ("each", "some") or (who.role == "judge" and doing.name in ("judged", "overdue"))
    return replace(doing, player=narrowed(doing.player, *(who.tests if own_role else tests_of(who))), named=True)


def _doing(name: Happening, *conditions: Condition) -> Event:
    return Event(name, ACTOR, conditions)


def _authored(outcome: Event) -> Event:
    return replace(outcome, player=AUTHOR)


def _voted_on(ballot: Test, outcome: Event) -> Event | None:
    return replace(outcome, player=Who("each", (ballot,))) if outcome.name not in ("proposed", "distributed") else None


def _voted(ballot: Cast) -> Event:
    if ballot.choice in ("winning", "losing"):
        return Event("resolved", Who("each", (ballot,)))
    return Event("voted", ACTOR if ballot.choice == "any" else Who("actor", (ballot,)))


def _crossing(asset: str, op: Op, amount: Amount) -> Event:
    return Event("crossed", ACTOR, about=Holds(asset, op, amount))


def _reaching(asset: str, signed: int, op: Op | None = None) -> Event | None:
    """Zero can be reached from either side."""
    return _crossing(asset, op or (">=" if signed > 0 else "<="), Number(signed)) if signed or op else None


g.means(
    "in time", True, "on|in time", "within the [allotted|allowed] (time [limit|allowed|allotted] | deadline | limit)"
)
g.means(
    "in time", True, "within (this|that time | eir (time [limit] | deadline))", "before|by the|eir deadline", "promptly"
)
g.means("a judgement", True, "[a|eir|the|any|each] [legal|timely|valid] judgement|verdict|ruling")
g.means("deliver", True, "deliver~|give~|issue~|render~|return~|make~|pass~|publish~|announce~", "hand~ down")
g.means("judges", (), "judge~ [<case>]", "<deliver> <a judgement> [on|in <case>]", "rule~ on <case>")
g.means("judges", lambda verdicts: (Verdict(verdicts),), "judge~|rule~|find~ [<case>] [as | to be] {verdicts}")
g.means(
    "judges",
    lambda verdicts: (Verdict(verdicts),),
    "<deliver> (<a judgement> of {verdicts} | [a] {verdicts} [judgement|verdict])",
)
g.means("judges", lambda verdicts: (Unless((Verdict(verdicts),)),), "<deliver> <a judgement> <except> {verdicts}")
g.means("judges", (Verdict(("DISMISSED",)),), "dismiss~ <case>")
g.means("doing", lambda judges: _doing("judged", *judges), "{judges} [<in time>]")
g.means("doing", _doing("overdue"), "(fail~ to | does not) (judge [<case>] | <deliver> <a judgement>) [<in time>]")
g.means(
    "doing", _doing("overdue"), "miss~ (the|eir|a [judging|judgement] deadline)", "is late|overdue", "run~ out of time"
)
g.means(
    "doing", _doing("selected"), "(is~ selected|chosen|appointed|assigned|drawn (as | to be) | become~) [a|the] judge"
)
g.means("doing", _doing("selected"), "is~ selected|chosen|assigned to (judge [<case>] | <case>)")
g.means("doing", _doing("invoked"), "invoke~|request~ [a] judgement [on a statement]", "call~ for [a] judgement")
g.means("doing", _doing("invoked"), "submit~|make~|raise~|file~ a (statement for judgement | call for judgement | cfj)")
g.means("doing", _doing("joined"), "join~|register~ [the game | as a player]", "become~ a player", "enter~ the game")
g.means("doing", _doing("left"), "leave~|quit~ [the game]", "forfeit~|deregister~ [the game]", "cease~ to be a player")
g.means("doing", _doing("proposed"), "<submit> a|any [new] proposal", "propose~")
g.means("doing", _voted, "[has] {ballot} [[on] a|any|each proposal]")
g.means("doing", _voted_on, "[has] {ballot} [on] {outcome:fated proposal}")
g.means("doing", lambda ballot, outcome: _voted_on(ballot, outcome), "{ballot} [on] a proposal and <it> {outcome}")
g.means(
    "doing",
    lambda outcome=RESOLVED: _voted_on(Not((Cast("any"),)), outcome),
    "(does not | fail~ to) (vote | cast a vote) on (a|any proposal | {outcome:fated proposal})",
)
g.means("doing", _authored, "<submit> {outcome:fated proposal}", "has~|get~ a proposal {outcome:fated}")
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
    _reaching,
    "[has] <attain> [a total of] [{op}] {signed} {asset}",
    "[has] <attain> {signed} ({op:or more} {asset} | {asset} {op:or more})",
)
g.means("doing", _reaching, "[has] <attain> a {asset:balance} of [{op}] {signed} [{op:or more}]")
g.means("doing", lambda op, signed, asset: _crossing(asset, op, Number(signed)), "{op:crosses} {signed} {asset}")
g.means(
    "doing",
    lambda signed, asset, op: _crossing(asset, op, Number(signed)),
    "<falls> to {signed} ({op:or more} {asset} | {asset} {op:or more})",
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
g.means("crosses", ">=", "rise~|climb~ to", "reach~|equal~ or exceed~|pass~")

g.same("own happening", "{balance:moving balance}")
g.means(
    "moving balance", lambda balance, op, value: _crossing(balance, op, value), "{balance} [ever] {op:crosses} {value}"
)
g.means(
    "moving balance",
    lambda balance, op, signed: _crossing(balance, op, Number(signed)),
    "{balance} (<falls> to | become~) {signed} [<asset>] {op:or more}",
)
g.means("moving balance", _reaching, "{asset:balance} [ever] <attain> [{op}] {signed} [<asset>] [{op:or more}]")
g.means(
    "moving balance", lambda balance, level: _crossing(balance, *level), "{balance} [ever] become~|go~|turn~ {level}"
)
g.means("moving balance", lambda balance, level: _crossing(balance, *level), "{balance} would (become|be|go) {level}")
g.means("own happening", _authored, "[own] proposal {outcome}")
g.means("owner", PRONOUN, "[one of] eir")
g.same("owner", "[one of] {who} 's")

g.means("happening", done_by, "{who} {doing}", "{who:owner} {doing:own happening}")
g.means(
    "happening",
    lambda who, outcome: done_by(who, _authored(outcome)),
    "a|any proposal ([<submit>] by {who} | [<that>] {who} [has] <submit>) {outcome}",
)
g.means(
    "happening",
    lambda who, ballot, outcome: (event := _voted_on(ballot, outcome)) and done_by(who, event),
    "a|any proposal [<that>] {who} [has] {ballot} [on] {outcome}",
)
g.means("happening", Event("joined", ACTOR, named=True), "a new player joins|registers [the game]")
g.means("happening", Event("invoked"), "[a] judgement is invoked", "a call for judgement is made")
g.means("happening", Event("selected"), "a|the judge is selected|chosen|assigned|appointed")
g.means("happening", Event("judged"), "(<a judgement> is <deliver> | <case> is judged|decided) [<in time>]")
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
    "immediately after|when",
    "the moment [that]",
)
g.means("when", True, "in the event that", "should", "[immediately] after|when", "if at any time|point", "if and when")
g.same("or doing", "(or | ,) {doing}")
g.joins("occasion", "{time}", "<when> {happening} {more:or happening}*")
g.means("or happening", lambda happening: (OR_EVENT, happening), "or [<when>] {happening}")
g.means("occasion", lambda who, doings: _each_done_by(who, doings), "<when> {who} {doings:several doings}")
g.joins("several doings", "{doing} {second:or doing} {more:or doing}*")
g.joins(
    "occasion",
    "(on|upon|for|after|when | in return for | as a reward|penalty for) {doing:gerund}",
    "for each {event:tally of doings}",
)
g.joins("occasion", "{first} {happening}")
g.means("first", FIRST_EACH, "the first time [that]")
g.means(
    "occasion",
    lambda who, doing: (event := done_by(who, doing)) and (FIRST_EACH, event),
    "<when> {who} (first {doing} | {doing} for the first time)",
)
g.means("gerund", lambda doing: doing, "<ing> {doing}")
g.means("tally of doings", _doing("proposed"), "proposal [<that>] e <submit>")
g.means("tally of doings", _voted, "proposal (on which | [<that>]) e {ballot} [on]")
g.means("tally of doings", _doing("voted"), "vote|ballot [<that>] e cast")
g.means(
    "tally of doings",
    _doing("judged"),
    "(judgement [<that>] e <deliver> | case|statement [<that>] e judge~) [<in time>]",
)
g.means(
    "tally of doings",
    _authored,
    "{outcome:fated} proposal <by em>",
    "(of eir proposal | proposal <by em>) (<that> {outcome} | {outcome:fated})",
)
g.means("tally of doings", _voted_on, "{outcome:fated} proposal (on which | [<that>]) e {ballot} [on]")


def _each_done_by(who: Who, doings: tuple[Event, ...]) -> Items | None:
    events = tuple(done_by(who, doing) for doing in doings)
    return tuple(item for event in events for item in (OR_EVENT, event))[1:] if all(events) else None


# Subjects that carry their own event, such as "a Judge who delivers a judgement"


def _subject(who: Who, doing: Event, first: Mark | None = None) -> Items | None:
    event = done_by(who, doing)
    return (*([first] if first else []), event, PRONOUN) if event and who != PRONOUN else None


g.means("eventful", _subject, "{who:simple who} who|that {doing}", "{who:simple who} whose {doing:own happening}")
g.means("eventful", lambda doing: _subject(EACH, doing), "(whoever | the player who|that | those who) {doing}")
g.means("eventful", lambda doing: _subject(EACH, doing), "the player whose {doing:own happening}", "{doing:newcomer}")
g.means(
    "eventful",
    lambda who, doings: (events := _each_done_by(who, doings)) and (*events, PRONOUN),
    "{who:simple who} who|that {doings:several doings}",
)
g.means(
    "eventful",
    lambda noun, doing: _subject(Who("each", noun), doing, FIRST),
    "the first {noun} (to|who|that {doing} | whose {doing:own happening})",
)
g.means(
    "eventful",
    lambda doing: _subject(EACH, doing, FIRST),
    "whoever (first | is [the] first to) {doing}",
    "(whoever {doing} first | the first to {doing})",
)
g.means(
    "eventful",
    lambda noun, holding: (
        _subject(Who("each", noun), Event("crossed", ACTOR, about=holding), FIRST)
        if isinstance(holding, Holds)
        else None
    ),
    "the first {noun} (with | to|who <has>) {holding}",
)
g.means(
    "eventful", lambda outcome: (outcome, AUTHOR), "[the|each|a] author|proposer|submitter of {outcome:fated proposal}"
)
g.means("eventful", lambda outcome: (outcome, AUTHOR), "{outcome:fated proposal} 's author|proposer")
g.means(
    "eventful",
    lambda choice, outcome: _subject(EACH, event) if (event := _voted_on(Cast(choice or "any"), outcome)) else None,
    "[each|all|a|the] ({choice} voter on | voter {choice}) {outcome:fated proposal}",
)
g.means("eventful", (Event("overdue", ACTOR, named=True), PRONOUN), "[a|each|any] late|overdue|tardy judge")
g.means(
    "newcomer",
    _doing("joined"),
    "[a|each|all|any] (new player | newcomer | newly registered|joined player | joining player)",
)


g.means("occasion", (_doing("judged"),), "(per | for each) judgement")
g.means("occasion", (_doing("proposed"),), "per proposal <submit>")
g.means(
    "cause",
    lambda event: event,
    "[the|each|a] {event:noun of fate} of <a proposal>",
    "a proposal 's {event:noun of fate}",
    "{event:fated proposal}",
    "{event:gerund}",
)
g.means("a vote cast", _doing("voted"), "(each | a) vote|ballot [cast | [<that>] a player cast]")
g.means("occasion", (_doing("voted"),), "(per | for each) vote cast")
g.same("cause", "{event:a vote cast}")
g.means("occasion", (_doing("judged"),), "for each (judgement <deliver> | case|statement judged) [<in time>]")
g.means("occasion", (_doing("joined"),), "on|upon|at registration")
g.means("happening", _authored, "a|any proposal of eirs|theirs|yours {outcome}")
