"""What follows from a player's holdings and statuses as they stand, and what e starts with."""

from typing import Any

from msgspec.structs import replace

from nomicbot.meaning.language import effects as e
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.phrases import NUMBER, PLAYER, PLAYERS, Act, Select, Variable
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.forms.acts import Use
from nomicbot.readers.rules.forms.declarations import Sentences
from nomicbot.readers.rules.logic import among
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.short_forms import expansions
from nomicbot.readers.rules.short_forms.actions import SHORT, title_of
from nomicbot.readers.rules.short_forms.expansions import ACTOR
from nomicbot.readers.rules.short_forms.people import teams
from nomicbot.readers.rules.trees import Forest, form
from nomicbot.readers.rules.typed import Typed
from nomicbot.readers.rules.wordings import Words


def described(s: Scope, who: Forest) -> Select:
    with s.having(matching=True):
        return s.selection(s.phrase(who, PLAYERS, keep="a"))


def towards_a_win(who: Select) -> Select:
    return p.rewrite(who, lambda node: expansions.certain(node) if isinstance(node, p.Holding) else node)


@form(
    SHORT,
    "{who:operand} &(win|wins|lose|loses|become|becomes) {verb}",
    example="A player who has at least 100 points wins the game",
)
def threshold(s: Scope, who: Forest, verb: Forest) -> Sentences:
    """All who qualify at one moment win together."""
    found = described(s, who)
    act: Act = s.read(verb, Use("effect", Typed(Variable(found.variable), PLAYER)))
    measured = any(isinstance(node, p.Holding) for node in p.walk(found.where))
    if act.verb not in ("win", "lose the game", "become") or act.arguments or found.rank or not measured:
        s.refuse("no occasion")
    found = _at_least(towards_a_win(found) if act.verb == "win" else found) if act.verb != "lose the game" else found
    again = variables.renamed(found, {name: s.variable("again") for name in variables.bound(found)})
    return (core.Whenever(p.Exists(found), (e.Do(replace(act, subject=again) if act.verb == "win" else act),)),)


def _at_least(who: Select) -> Select:
    """Nobody means that 101 points would be too many."""

    def loosened(test: p.Phrase) -> p.Phrase:
        exact = isinstance(test, p.Compare) and test.comparison == "=" and getattr(test.right, "value", 0) > 0
        return replace(test, comparison=">=") if exact else test

    return replace(who, where=tuple(map(loosened, who.where)))


@form(
    SHORT,
    "when a player comes to have {holding} , {effects} [, {terms}]",
    example="When a player comes to have at least 12 points, e gains 1 Hat",
)
def crossing(s: Scope, holding: Forest, effects: Forest, terms: Forest | None = None) -> Sentences:
    player = Typed(ACTOR, PLAYER)
    s.introduce(player)
    found = Select(ACTOR.name, "player", (s.read(holding, player),))
    done = s.read(effects)
    if any(isinstance(effect, e.Do) and effect.act.verb == "win" for effect in done):
        found = towards_a_win(found)
    return (core.Whenever(p.Exists(found), done, changes=True, limits=_limits(s, terms)),)


def _limits(s: Scope, terms: Forest | None) -> tuple[core.Limit, ...]:
    found = s.read(terms) if terms else ()
    return found if all(isinstance(each, core.Limit) for each in found) else s.refuse("no limit", at=terms)


@form(SHORT, "{who:operand} is [a | the] {quality}", example="A player with at least 40 points is rich")
def status_by_description(s: Scope, who: Forest, quality: Words) -> Sentences:
    name = s.lexicon.quality("player", quality)
    if (
        not name
        or name.sort != "adjective"
        or name.rule
        or any(getattr(each, "name", "") == name.name for each in s.earlier)
    ):
        s.refuse("no occasion")
    found = described(s, who)
    if found.random or any(isinstance(node, p.Is) and node.quality == name.name for node in p.walk(found)):
        s.refuse("no occasion")
    return (core.Adjective("player", name.name, ACTOR.name, among(ACTOR, found), listed=True),)


_STARTS = "(start~|begin~ [out | off | the game] with)"


@form(
    SHORT,
    "((each | all | a) player|players | new=([each | a] new player|players | a player who joins [the game]"
    f" | when a player joins , e)) {_STARTS} {{sums:money}} (and {{sums:money}})*",
    example="Each player starts with 5 Hats",
)
def starting(s: Scope, sums: tuple[Forest, ...], new: str = "") -> Sentences:
    s.introduce(Typed(ACTOR, PLAYER))
    found = [s.read(each) for each in sums]
    made = (expansions.starting_with(each.asset, _of_others(each.node), newcomers=bool(new)) for each in found)
    return tuple(sentence for sentences in made for sentence in sentences)


@form(SHORT, "a new player 's score starts at {phrase}", example="A new player's score starts at 5")
def starting_score(s: Scope, phrase: Forest) -> Sentences:
    s.introduce(Typed(ACTOR, PLAYER))
    typed = s.phrase(phrase, NUMBER)
    if typed.asset not in ("", p.POINTS):
        s.refuse("wrong type", typed.asset, p.POINTS, at=phrase)
    return tuple(expansions.starting_with(p.POINTS, _of_others(typed.node), newcomers=True))


def _of_others(amount: p.Phrase) -> p.Phrase:
    """A newcomer is no part of the lowest, average or highest score."""

    def others(node: Any) -> Any:
        if not isinstance(node, p.Aggregate) or ACTOR in p.walk(node.over):
            return node
        other = p.Not(p.Among(Variable(node.over.variable), ACTOR))
        return replace(node, over=replace(node.over, where=(*node.over.where, other)))

    return p.rewrite(amount, others)


@form(
    SHORT,
    "a player (can not be on (both | two | more than one) | can (only be on | be on only) one) team|teams [at a time"
    " | at once]",
    example="A player cannot be on both teams",
)
def one_team(s: Scope) -> Sentences:
    return tuple(expansions.exclusive(teams(s.lexicon))) or s.refuse("not introduced")


@form(
    SHORT,
    "there can (be only | only be | be at most) {most:number} {quality} [at a time | at once]",
    example="There can be only one Chair at a time",
)
def seats(s: Scope, most: int, quality: Words) -> Sentences:
    return (expansions.seats(title_of(s, quality).name, most),)


@form(SHORT, "{who:atom} is the first {quality}", example="Alice is the first Chair")
def first_holder(s: Scope, who: Forest, quality: Words) -> Sentences:
    taken = Act("become", s.node(who, PLAYER), about=title_of(s, quality).name)
    return (core.Trigger(Act("enact", None, (p.ThisRule(),)), (e.Do(taken),)),)
