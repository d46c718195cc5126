"""What the short forms about procedure and statuses come to. The translation of stored games uses these too."""

from collections.abc import Iterator, Sequence

from nomicbot.meaning.language import effects as e
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.phrases import Act, Phrase, Select, Variable
from nomicbot.readers.rules.lexicon import plural
from nomicbot.readers.rules.short_forms.powers import PROPOSAL, Title

ACTOR, CASE = Variable("_actor"), Variable("_case")
A_PLAYER, A_PROPOSAL, A_CASE = (
    Select(ACTOR.name, "player"),
    Select(PROPOSAL.name, "proposal"),
    Select(CASE.name, "case"),
)
SUBMITTING, VOTING = Act("submit", A_PLAYER, (A_PROPOSAL,)), Act("vote on", A_PLAYER, (A_PROPOSAL,))
ZERO, ONE = p.Number(0), p.Number(1)


def votes(choice: str, proposal: Phrase = PROPOSAL) -> Phrase:
    """A weighted total. "any" is FOR and AGAINST together."""
    if choice == "any":
        return p.Arithmetic("plus", votes("for", proposal), votes("against", proposal))
    return p.Property("proposal", f"votes {choice.upper()}", proposal)


def on_side(winning: bool, player: Phrase, proposal: Phrase) -> Phrase:
    sides = ("for", "against") if winning else ("against", "for")
    voted = (p.Did(Act(f"vote {side}", player, (proposal,))) for side in sides)
    return p.Conditional(p.Is(proposal, "adopted", "proposal"), *voted)


def bounded(amount: Phrase, held: Phrase, bound: Phrase, *, loss: bool) -> Phrase:
    """As much of a gain or loss as does not take a holding past the bound."""
    room = p.Arithmetic("minus", *((held, bound) if loss else (bound, held)))
    return p.Arithmetic("lesser", amount, p.Arithmetic("greater", ZERO, room))


def certain(holding: p.Holding) -> Phrase:
    """Undetermined points do not count towards a win."""
    if holding.asset != p.POINTS:
        return holding
    return p.Arithmetic("minus", holding, p.Property("player", "undetermined points", holding.of))


def declaration(title: Title, *, office: bool | None = None) -> core.Status:
    """A team's plural is `the Red team`, which is how other rules know it for one."""
    others = {"team": f"{title.name} team", "group": f"{title.name} members", "adjective": ""}
    noun, of, rest = title.name.partition(" of ")
    many = others.get(title.kind, plural(noun) + of + rest)
    return core.Status(title.name, many, office=title.kind == "office" if office is None else office)


def has_no_long_form(status: core.Status) -> bool:
    """A team or a group, or a name that the long form would not allow."""
    return " of " in status.name or status.plural in (f"{status.name} team", f"{status.name} members")


def starting_with(asset: str, amount: Phrase, *, newcomers: bool) -> Iterator[core.Sentence]:
    """Rule 117 gives a starting score too, so Rule 106 decides. Any other currency goes to present players as well."""
    if asset == p.POINTS and not any(isinstance(node, p.Dice) for node in p.walk(amount)):
        yield core.Formula("player", "starting points", p.NUMBER, amount, ACTOR.name)
        return
    given = (e.Do(Act("gain", ACTOR, (amount,), asset)),)
    if newcomers:
        yield core.Trigger(Act("join", A_PLAYER), given)
        return
    # The history of a verb outlasts amendments, so that nobody is given it twice.
    verb = core.declared_verb(f"take eir first {asset.lower()}")
    waiting = p.Not(p.Did(Act(verb.key, ACTOR), p.Since(Act("join", ACTOR))))
    yield core.Routine(verb, A_PLAYER, effects=given)
    yield core.Whenever(p.Exists(Select(ACTOR.name, "player", (waiting,))), (e.Do(Act(verb.key, ACTOR)),))


def exclusive(names: Sequence[str], *, switching: bool = False) -> Iterator[core.Sentence]:
    """Nobody has two of these statuses. A second is refused, unless `switching` gives up the first."""
    for taken, held in ((taken, held) for taken in names for held in names if taken != held):
        becoming, left = Act("become", A_PLAYER, about=taken), e.Do(Act("cease", ACTOR, about=held))
        yield core.Trigger(becoming, (left,)) if switching else core.Bar(becoming, p.Is(ACTOR, held))


def seats(name: str, most: int) -> core.Sentence:
    other = Variable("_other")
    others = Select(other.name, "player", (p.Is(other, name), p.Not(p.Among(other, ACTOR))))
    return core.Bar(Act("become", A_PLAYER, about=name), p.Compare(p.Count(others), ">=", p.Number(most)))


def unresolved_at_most(most: Phrase, who: Select = A_PLAYER) -> core.Sentence:
    own = Variable("_own")
    theirs = p.Among(p.Property("proposal", "author", own), Variable(who.variable))
    others = Select(own.name, "proposal", (p.Is(own, "unresolved", "proposal"), theirs, p.Not(p.Among(own, PROPOSAL))))
    return core.Bar(Act("submit", who, (A_PROPOSAL,)), p.Compare(p.Count(others), ">=", most))


def needing_a_title() -> core.Sentence:
    return core.Bar(SUBMITTING, p.Compare(p.Property("proposal", "title", PROPOSAL), "=", p.Text()))


def voting_only(*, in_public: bool) -> core.Sentence:
    return core.Bar(VOTING, p.Not(p.InPublic()) if in_public else p.InPublic())


def ties_pass() -> core.Sentence:
    tied = p.And((p.Compare(votes("for"), ">", ZERO), p.Compare(votes("for"), "=", votes("against"))))
    return core.Adjective("proposal", "passes", PROPOSAL.name, p.Or((tied, p.Usual())))


def adopted_only_if(condition: Phrase, proposal: Select = A_PROPOSAL) -> core.Sentence:
    """Rule 116 allows for a higher majority, so this conflicts with nothing."""
    failing = condition.condition if isinstance(condition, p.Not) else p.Not(condition)
    return core.Bar(Act("adopt", None, (proposal,)), failing)


def any_vote_for_passes() -> core.Sentence:
    """It takes the place of Rule 116's own majority, and leaves the matter to `adopted_only_if`."""
    return core.Adjective("proposal", "passes", PROPOSAL.name, p.Compare(votes("for"), ">", ZERO))


def quorum(amount: Phrase, bound: str = "") -> core.Formula:
    """With the bound "least" or "most", it only keeps the usual quorum from going past the amount."""
    amount = amount if isinstance(amount, p.Number | p.Rounded) else p.Rounded(amount, "up")
    if bound:
        amount = p.Arithmetic("greater" if bound == "least" else "lesser", p.Usual(), amount)
    return core.Formula("proposal", "quorum", p.NUMBER, amount, PROPOSAL.name)


def extra_votes(extra: Phrase, *conditions: Phrase) -> Iterator[core.Sentence]:
    """Rule 113 allows only one vote, a conflict that Rule 106 must settle. The voter is `ACTOR`."""
    counts = p.And((p.Provided("may weigh votes"), *conditions))
    yield core.Provision("may weigh votes")
    yield core.Formula("player", "extra votes", p.NUMBER, p.Conditional(counts, extra, ZERO), ACTOR.name, PROPOSAL.name)


def candidates(judges: Phrase, which: str = "", case: str = CASE.name) -> core.Sentence:
    """From whom a case's "first" Judge, its "later" ones, or all of them are drawn."""
    if which:
        later = p.Exists(p.Property("case", "past Judges", Variable(case)))
        judges = p.Conditional(later if which == "later" else p.Not(later), judges, p.Usual())
    return core.Formula("case", "candidates", p.PLAYERS, judges, case)
