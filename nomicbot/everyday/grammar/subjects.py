"""Subjects that carry their own event, such as "a Judge who delivers a judgement"."""

from nomicbot.everyday.drafts import FIRST, FIRST_EACH, Event, Items, Mark
from nomicbot.everyday.grammar.doings import act_of, done_by, each_done_by, reaching, voted, voted_on
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import ACTOR, AUTHOR, EACH, PRONOUN, Cast, Holds, Who, narrowed


def _subject(who: Who, doing: Event, first: Mark | None = None) -> Items | None:
    event = done_by(who, doing)
    return (*([first] if first else []), event, PRONOUN) if event and who != PRONOUN else None


g.means(
    "eventful", _subject, "{who:simple who} who|that [ever] {doing}", "{who:simple who} whose {doing:own happening}"
)
g.means("eventful", lambda doing: _subject(EACH, doing), "(whoever | the player who|that | those who) {doing}")
g.means(
    "eventful",
    lambda doing: _subject(EACH, doing),
    "(the player whose | whoever 's) {doing:own happening}",
    "{doing:newcomer}",
)
g.means(
    "eventful",
    lambda who, doings: (events := each_done_by(who, doings)) and (*events, PRONOUN),
    "{who:simple who} who|that {doings:several doings}",
)
g.means(
    "eventful",
    lambda noun, doing: _subject(Who("each", noun), doing, FIRST),
    "[the] first {noun} (to|who|that {doing} | whose {doing:own happening})",
)
g.means(
    "eventful",
    lambda doing: _subject(EACH, doing, FIRST),
    "whoever (first | is [the] first to) {doing}",
    "(whoever {doing} first | [the] first to {doing})",
)
g.means(
    "eventful",
    lambda noun, holding: (
        _subject(Who("each", noun), Event("crossed", ACTOR, about=holding), FIRST)
        if isinstance(holding, Holds)
        else None
    ),
    "[the] first {noun} (with | to|who <has>) {holding}",
)
g.means(
    "eventful", lambda outcome: (outcome, AUTHOR), "[the|each|a] author|proposer|submitter of {outcome:fated proposal}"
)
g.means("eventful", lambda outcome: (outcome, AUTHOR), "{outcome:fated proposal} ['s] author|proposer")
g.means(
    "eventful",
    lambda choice, outcome: _subject(EACH, event) if (event := voted_on(Cast(choice or "any"), outcome)) else None,
    "[each|all|a|the] ({choice} voter on | voter {choice}) {outcome:fated proposal}",
)
g.means("eventful", (Event("overdue", ACTOR, named=True), PRONOUN), "[a|each|any] late|overdue|tardy judge")
g.means(
    "newcomer",
    act_of("joined"),
    "[a|each|all|any] ((new|joining|incoming | newly registered|joined|arrived) player|participant | "
    "newcomer|latecomer | new|late joiner|arrival|entrant|registrant)",
)


g.means("eventful", lambda doing: _subject(EACH, doing) if doing.name != "so" else None, "{doing} and e")
g.means("fated side", Cast("for"), "supporter|backer")
g.means("fated side", Cast("against"), "opponent")
g.means(
    "eventful",
    lambda ballot, outcome: (event := voted_on(ballot, outcome)) and _subject(EACH, event),
    "[each|all|any] [the] {ballot:fated side} of {outcome:fated proposal}",
)
g.means(
    "eventful",
    lambda side: _subject(EACH, voted(side)),
    "(anyone|everyone|those | [a|each|any|all] player|voter) {side} of a|any vote|proposal",
)
g.means("eventful", lambda fated: (fated, AUTHOR), "[a|each|the] {fated} author|proposer")
g.means(
    "eventful",
    lambda doing: _subject(EACH, doing, FIRST),
    "[the] first [player|person|one] to {doing:mark}",
    "whoever get~|has~|earn~|score~ {doing:mark} first",
    "[the] first [player|person|one] to|who get~|earn~|score~ {doing:mark}",
)
g.means("mark", reaching, "{signed} {asset} [{op:or more}]")
g.means("eventful", _subject, "{who:head} {doing:gerund}")
g.means("eventful", lambda doing: _subject(EACH, doing), "those {doing:gerund}")
g.means(
    "eventful",
    lambda who, edge, period, holding: (Event(f"{period} {edge}"), narrowed(who, holding)),  # type: ignore[arg-type]
    "{who:head} who {edge:turns} a|the|any {period} with {holding}",
)
g.means(
    "eventful",
    lambda who, doing: _subject(who, doing, FIRST_EACH),
    "{who:head} ({doing:gerund} | who {doing}) for the first time",
)
g.means(
    "eventful",
    lambda noun, standing: (
        _subject(Who("each", noun), Event("crossed", ACTOR, about=standing), FIRST)
        if isinstance(standing, Holds)
        else None
    ),
    "[the] first {noun} whose {standing}",
)
