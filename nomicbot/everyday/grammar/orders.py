"""Sentences as a board game's rules have them: with a heading, or with "you" left unsaid."""

from collections.abc import Iterator

from nomicbot.everyday.clauses import AddVotes, Finish, Gain, Quota, Roll, Spend, Take
from nomicbot.everyday.drafts import CAN, TO, WILLING, YOU, Event, Items
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.parsing import Parser
from nomicbot.everyday.terms import EACH, PRONOUN, Exists, find

# A closed list, since "Monks:" or "Example:" would change what follows.
g.means(
    "topic",
    True,
    "[<kind of payment>] <payment>",
    "victory|quorum|scoring|currency|taxation|rule",
    "win|victory condition",
    "proposal limit|cap|fee|cost",
)
g.means("lead", True, "<topic> :")


@g.terminal("bidden")
def bidden(parser: Parser, at: int) -> Iterator[tuple[int, bool]]:
    """An order has a bare verb. In a rule about a status, it might be meant for the holders alone."""
    verb = parser.words[at]
    if verb in g.lexicon and not verb.endswith(("s", "ed", "ing")) and not parser.names.has_status_beyond(parser.words):
        yield at, True


@g.form("statement", "{fronted:adjuncts} <bidden> {change} {after:adjuncts} {more:more predicates}")
def _order(fronted: Items, change: Items, after: Items, more: Items) -> Items | None:
    """It is "you" who gain, if the time is the calendar's or is itself about "you"."""
    events = find(Event, (fronted, after, more))
    yours = [event for event in events if event.player]
    rolls = isinstance(change[0], Roll) and yours and more
    if not events or any(event.named for event in events) or WILLING in change or TO in more:
        return None
    if any(condition.who.role != "e" for condition in find(Exists, (fronted, after))):
        return None
    if not (rolls or isinstance(change[0], Gain) or (yours and isinstance(change[0], Take | Finish))):
        return None
    return (YOU, *fronted, PRONOUN, *change, *after, *more)


g.joins("more predicates", "{more:next predicate}*")


@g.form("sentence", "[{quota}] {predicates}")
def _offer(predicates: Items, quota: Quota | None = None) -> Items | None:
    """An order to pay for something, "Spend 10 points to become a Knight", is an offer to every player."""
    bought = any(isinstance(item, Gain | AddVotes | Take) for item in predicates[1:])
    if not isinstance(predicates[0], Spend) or not bought or find(Event, predicates):
        return None
    in_return = TO in predicates or isinstance(predicates[1], Gain | AddVotes)
    return ((*([quota] if quota else []), EACH, CAN, *predicates),) if in_return else None
