"""Sentences that change how proposals are voted on and cases are judged."""

from typing import Any, cast

from msgspec.structs import replace

from nomicbot.meaning.language import built_in
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.phrases import LENGTH, NUMBER, PLAYERS, Phrase, Select, Variable
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.forms.declarations import Sentences
from nomicbot.readers.rules.logic import all_of, among, negated
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.short_forms import expansions as x
from nomicbot.readers.rules.short_forms.actions import SHORT
from nomicbot.readers.rules.short_forms.expansions import ACTOR, CASE, votes
from nomicbot.readers.rules.short_forms.powers import PROPOSAL
from nomicbot.readers.rules.short_forms.standings import described, towards_a_win
from nomicbot.readers.rules.trees import Forest, form
from nomicbot.readers.rules.typed import Typed

_PROPOSALS = "([a | each | all] proposal|proposals)"
_PASSES = "(is adopted | passes|pass)"
_TO_PASS = "[in order] to (be adopted | pass)"
_VOTES_FOR = "(vote|votes (for [it] | in favour|favor) | for vote|votes)"
_AGAINST = "[vote|votes] against [it]"


def _of_a_proposal(s: Scope, forest: Forest, *wanted: p.Type) -> Any:
    s.introduce(Typed(PROPOSAL, built_in.PROPOSAL))
    return s.node(forest, *wanted) if wanted else s.read(forest)


# Majorities


@form(
    "share",
    "(a | {times:number} [-]) {over:fraction} | {percent:number} (% | percent | per cent)",
    example="two-thirds",
)
def share(s: Scope, times: int = 1, over: int = 1, percent: int | None = None) -> Phrase:
    return p.Share(times, over, votes("any")) if percent is None else p.Share(percent, 100, votes("any"))


@form("support", "[{comparison}] {sum}", example="at least half of the players", cost=1)
def share_of_votes(s: Scope, sum: Forest, comparison: p.Comparison = ">=") -> Phrase:
    """A bare number might be of votes FOR, or of votes cast."""
    needed = s.node(sum, NUMBER)
    if not isinstance(needed, p.Share) or comparison == "=":
        s.refuse("which votes")
    return p.Compare(votes("for"), comparison, needed)


@form(
    "support",
    "[a] {share} (majority | supermajority | support | approval) | a majority|supermajority of {share}",
    example="a two-thirds majority",
)
def majority_of(s: Scope, share: Forest) -> Phrase:
    return p.Compare(votes("for"), ">=", s.read(share))


@form("support", f"[{{comparison}}] {{number}} {_VOTES_FOR}", example="at least 3 votes for it")
def so_many_votes(s: Scope, number: int, comparison: p.Comparison = ">=") -> Phrase:
    return p.Compare(votes("for"), comparison, p.Number(number))


@form(
    "support",
    f"[at least] (twice=[twice] | {{times:number}} times) as many {_VOTES_FOR} as {_AGAINST}",
    example="at least twice as many votes for as against",
)
def as_many_as_against(s: Scope, twice: str = "", times: int = 1) -> Phrase:
    return p.Compare(votes("for"), ">=", p.Arithmetic("times", p.Number(2 if twice else times), votes("against")))


@form(
    "support",
    f"[[at least] {{number}}] more {_VOTES_FOR} than {_AGAINST}",
    example="at least two more votes for than against",
)
def more_than_against(s: Scope, number: int = 1) -> Phrase:
    return p.Compare(votes("for"), ">=", p.Arithmetic("plus", votes("against"), p.Number(number)))


@form("support", "(word=(no | any) | [{comparison}] {number}) vote|votes against [it]", example="no votes against it")
def opposition(s: Scope, word: str = "", comparison: p.Comparison = ">=", number: int = 1) -> Phrase:
    return p.Compare(votes("against"), "<" if word == "no" else comparison, p.Number(number))


@form(
    "tally",
    "quorate=[it reaches quorum and] [it | they] (get~|receive~|has) {support}",
    example="it gets at least 3 votes for it",
)
@form(
    "tally",
    "{support} [on it] (is (for | in favour|favor) | vote|votes for it)",
    example="more than half of the players vote for it",
)
def tally(s: Scope, support: Forest, quorate: str = "") -> Phrase:
    return all_of([*[p.Is(PROPOSAL, "quorate", "proposal")] * bool(quorate), s.read(support)])


@form("tally", "{condition}", example="its author is rich", cost=3)
def any_condition(s: Scope, condition: Forest) -> Phrase:
    return cast(Phrase, s.read(condition))


@form(
    SHORT,
    f"{_PROPOSALS} (need~|require~ | must get|receive|have) {{tally:support}} [{_TO_PASS}]",
    example="A proposal needs a two-thirds majority to be adopted",
)
@form(
    SHORT,
    f"{_TO_PASS} , {_PROPOSALS} (need~ | must get|receive|have) {{tally:support}}",
    example="To be adopted, a proposal must get a 60% majority",
)
@form(
    SHORT,
    f"{_PROPOSALS} ({_PASSES} only if | only {_PASSES} if | (can not be | is not) adopted unless) {{tally}}",
    example="A proposal passes only if it gets 3 votes for it",
)
@form(
    SHORT,
    f"{_PROPOSALS} failing=(fails|fail | is rejected) if {{tally}}",
    example="A proposal is rejected if it gets any votes against it",
)
def higher_majority(s: Scope, tally: Forest, failing: str = "") -> Sentences:
    met = _of_a_proposal(s, tally)
    return (x.adopted_only_if(negated(met) if failing else met),)


@form(
    SHORT,
    f"{_PROPOSALS} (must be adopted unanimously | need~|require~ unanimous support|approval|consent)",
    example="Proposals must be adopted unanimously",
)
def unanimity(s: Scope) -> Sentences:
    return (x.adopted_only_if(opposition(s, "no")),)


@form(SHORT, f"{_PROPOSALS} {_PASSES} if {{tally}}", example="A proposal is adopted if it gets at least 2 votes for it")
def own_majority(s: Scope, tally: Forest) -> Sentences:
    met = p.And((p.Compare(votes("for"), ">", x.ZERO), _of_a_proposal(s, tally)))
    return (core.Adjective("proposal", "passes", PROPOSAL.name, met),)


@form(
    SHORT,
    f"[a] tied proposal|proposals {_PASSES} | {_PROPOSALS} {_PASSES} (on | in [the] case of | if there is) a tie",
    example="A tied proposal is adopted",
)
def tie(s: Scope) -> Sentences:
    return (x.ties_pass(),)


# Quorum and periods

_QUORUM = "([the] quorum [for|on|of (a proposal | proposals)] | a proposal 's quorum)"
_VOTERS = "[player|players|voter|voters|vote|votes]"
_COUNTED = (
    "[[that there were] (at the when=(end|close|start|beginning) of the|its voting period"
    " | when (the|its voting period | voting) when=(open~|close~|end~|begin~|start~))]"
)


@form(
    SHORT,
    f"{_QUORUM} (is [fixed at] | : | bound=(is never | is not | can not be | is at) bound=(less|fewer|more than"
    f" | least|most)) {{phrase}} {_VOTERS} {_COUNTED} [, {{direction}}]",
    example="Quorum is half of the players at the end of the voting period",
)
def quorum(
    s: Scope, phrase: Forest, bound: str = "", when: str = "", direction: p.Direction | None = None
) -> Sentences:
    counted = f"players at the {'close' if when.startswith(('end', 'clos')) else 'opening'}"

    def at_that_time(node: Any) -> Any:
        everyone = (
            isinstance(node, p.Count) and isinstance(node.of, Select) and node.of == Select(node.of.variable, "player")
        )
        return p.Property("proposal", counted, PROPOSAL) if everyone else node

    amount = p.rewrite(_of_a_proposal(s, phrase, NUMBER), at_that_time)
    side = bound and ("least" if bound.startswith(("le", "few")) else "most")
    made = x.quorum(p.Rounded(amount, direction) if direction else amount, side)
    s.earlier = tuple(_within(s, each, made) for each in s.earlier)
    return (made,)


def _within(s: Scope, earlier: core.Sentence, later: core.Formula) -> core.Sentence:
    """The rule's first word on quorum is the one that is asked, so it must keep to any bound that follows."""
    if not isinstance(earlier, core.Formula) or (earlier.kind, earlier.name) != ("proposal", "quorum"):
        return earlier
    if p.Usual() in p.walk(earlier):
        return earlier
    if p.Usual() not in p.walk(later):
        s.refuse("said twice")
    bound = variables.renamed(later.value, {PROPOSAL.name: earlier.variable})
    return replace(earlier, value=p.rewrite(bound, lambda node: earlier.value if node == p.Usual() else node))


@form(SHORT, f"{_QUORUM} is a majority of [all] [the] players", example="Quorum is a majority of the players")
def quorum_of_a_majority(s: Scope) -> Sentences:
    half = p.Rounded(p.Share(1, 2, p.Property("proposal", "players at the opening", PROPOSAL)), "down")
    return (x.quorum(p.Arithmetic("plus", half, x.ONE)),)


@form(
    SHORT,
    "([the | each | a] voting period [of a proposal] | cycle=((a | each) cycle)) (last~ [for] | is) {operand} [long]",
    example="The voting period lasts 2 cycles",
)
def period(s: Scope, operand: Forest, cycle: str = "") -> Sentences:
    length = s.node(operand, LENGTH)
    if (
        not isinstance(length, p.Length)
        or getattr(length.amount, "value", 0) <= 0
        or (cycle and length.unit == "cycles")
    ):
        s.refuse("no time", at=operand)
    if cycle:
        return (core.Formula("", "cycle length", LENGTH, length),)
    return (core.Formula("proposal", "voting period", LENGTH, length, PROPOSAL.name),)


# Ballots

_DEEMED = (
    "(is deemed|assumed|presumed|considered to (vote | have voted) | automatically vote|votes"
    " | is counted|treated as (voting | having voted))"
)
_UNLESS = "[[,] unless e [explicitly] (vote|votes|say|says otherwise | vote|votes against [it])]"


@form(
    SHORT,
    f"(the author [of a proposal] {_DEEMED} for [it] | (a player|author"
    f" | authors) {_DEEMED} for eir own proposal|proposals) {_UNLESS}",
    example="The author of a proposal is deemed to vote FOR it unless e votes otherwise",
)
def default_vote(s: Scope) -> Sentences:
    return (core.DefaultVote(PROPOSAL.name, p.Property("proposal", "author", PROPOSAL), "for"),)


@form(
    SHORT,
    "a player can (abstain [on a proposal] | vote [for [it] [,] [or] against [it] [,] or] abstain|present [it])",
    example="A player may abstain",
)
def abstaining(s: Scope) -> Sentences:
    return (core.Provision("may abstain"),)


@form(
    SHORT,
    "(abstentions | an abstention) no=[does not] (count|counts | is counted) towards|toward|for quorum"
    " [[,] but (not | is not counted) [as votes] for or against [the proposal]]",
    example="Abstentions count towards quorum",
)
def abstentions(s: Scope, no: str) -> Sentences:
    return (core.Provision("abstentions count", not no),)


_WHILE_OPEN = (
    "[during the|its voting period | before|until (the|its voting period | voting) ends|closes | while voting is open]"
)
_REVOKE = "change|retract|withdraw|cancel"


@form(
    SHORT,
    f"a player can verbs=({_REVOKE} [or {_REVOKE}]) eir vote|votes [on a proposal] {_WHILE_OPEN}",
    example="A player can change or retract eir vote during the voting period",
)
@form(
    SHORT,
    f"[a] vote|votes can be verbs=(changed|retracted|withdrawn [or changed|retracted|withdrawn]) {_WHILE_OPEN}",
    example="Votes can be changed",
)
def second_thoughts(s: Scope, verbs: str) -> Sentences:
    changes = [verb.startswith("change") for verb in verbs.split(" or ")]
    return tuple(core.Provision("may change vote" if change else "may retract vote") for change in changes)


@form("sentence", "a player can change eir vote [only] once", example="A player can change eir vote only once", cost=-3)
def one_change_of_vote(s: Scope) -> Sentences:
    """It grants the change that it limits."""
    changing = p.Act("change vote", x.A_PLAYER, (x.A_PROPOSAL,))
    return core.Provision("may change vote"), core.Only(changing, (core.Limit(x.ONE, on=PROPOSAL.name),))


@form(
    SHORT,
    "([a | all | each] vote|votes (must | can only) be (cast | made) | a player (must | can only) vote) [only]"
    " (public=(publicly | in public | on the list) | privately | in private) [only]",
    example="Votes must be cast publicly",
)
def openness(s: Scope, public: str = "") -> Sentences:
    return (x.voting_only(in_public=bool(public)),)


@form(
    SHORT,
    "(the vote|votes of {who:operand} | {who:atom} 's vote|votes) (count~ (twice|double | as {number} [votes]"
    " | {number} times)) | {who:operand} has {number} votes",
    example="A Monk's vote counts twice",
)
def weighing(s: Scope, who: Forest, number: int = 0) -> Sentences:
    """To count twice is to multiply the weight, which the word game can make more than 1."""
    voters, weight = described(s, who), p.Property("player", "weight", ACTOR, PROPOSAL)
    extra: Phrase = p.Arithmetic("times", p.Number((number or 2) - 1), weight)
    if s.written().lower().endswith("votes"):
        extra = p.Arithmetic("minus", p.Number(number), weight)
    return tuple(x.extra_votes(extra, among(ACTOR, voters)))


# Proposals, Judges and winners


@form(
    SHORT,
    f"{_PROPOSALS} (must have | must be given | need~ | has to have) a title"
    f" | a player can not submit a proposal without a title | {_PROPOSALS} without [a] title|titles is invalid|void",
    example="Every proposal must have a title",
)
def titles(s: Scope) -> Sentences:
    return (x.needing_a_title(),)


@form(
    SHORT,
    "a player can (not have more than | have (at most | no more than)) {number}"
    " ([pending|open|unresolved] proposal|proposals | proposal|proposals pending|open) (at a time | at once"
    " | at the same time)",
    example="A player cannot have more than 2 pending proposals at a time",
)
def unresolved(s: Scope, number: int) -> Sentences:
    return (x.unresolved_at_most(p.Number(number)),)


@form(
    SHORT,
    "(the | a | each) which=[first|later] judge [of a case] (is | must be) [drawn|chosen|selected [at random] from"
    " [among]] {who:operand} [, (other than | except | excluding) {but:operand}]",
    example="The Judge is the player with the most points, other than the invoker",
)
def judges(s: Scope, which: str, who: Forest, but: Forest | None = None) -> Sentences:
    """Rule 122 draws one of them."""
    s.introduce(Typed(CASE, built_in.CASE))
    found = replace(described(s, who), random=False)
    if but:
        found = replace(found, where=(*found.where, p.Not(among(Variable(found.variable), s.node(but, PLAYERS)))))
    if "must" in s.written().lower().split() and not (found.rank or which):
        chosen = p.Act("select", None, (x.A_PLAYER, x.A_CASE))
        return (core.Bar(chosen, negated(among(ACTOR, found))),)
    return (x.candidates(found, which),)


@form(
    "sentence",
    "(when the game ends | at the end of the game) , {who:operand} wins|win [the game]",
    example="When the game ends, each Monk wins",
    cost=-3,
)
@form(
    SHORT,
    "{who:operand} (at the end of the game wins | wins|win [the game] (at the end of the game | when the game ends))",
    example="The player with the fewest points wins when the game ends",
)
def winners(s: Scope, who: Forest) -> Sentences:
    """These win in place of those whom Rule 119 names, and not as well."""
    return (core.Formula("", "winners", PLAYERS, towards_a_win(described(s, who))),)
