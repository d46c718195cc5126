"""What sentences of the rule language do that their writer may not expect. The words are in `cautions.toml`."""

import tomllib
from collections.abc import Container, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.compiled import restated, running
from nomicbot.engine.declared import declared
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import things
from nomicbot.engine.language.scope import Scope
from nomicbot.engine.ruleset import RUNNING
from nomicbot.meaning.language import effects as e
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.hooks import ACTIONS, DEFINITIONS, EXTRA_VOTES, OWN_VERBS, VOTING, action_name
from nomicbot.meaning.language.sentences import Compiled, Sentence
from nomicbot.meaning.language.vocabulary import key, needed
from nomicbot.shipped import folder

MOST = 6
"""For one rule."""
_AFTER_THE_CLOSE = ("close", "resolve", "adopt", "reject", *VOTING)
_GRAVE = (
    "stand-in", "sealed votes", "public votes", "unused argument", "unread", "free", "usual award", "revise",
    "late motion", "spent anyway", "one election", "immutable verbs", "outranking verbs", "long ago",
)  # fmt: skip
"""These most often mean that a rule does something else than its text says, so they come first."""
_TOLD_TOGETHER = ("never given", "never marked", "never set", "unused")
"""These are most often meant, so they come last."""
_CLOSED = ("closed", "adopted", "rejected")
_BY_ITSELF = (core.Trigger, core.Whenever, core.Repeating, core.Weekly)
Found = Iterator[tuple[str, str]]
"""The topic of each, and the name that it concerns."""


class Caution(NamedTuple):
    sentence: str
    note: str


@cache
def _notes() -> dict[str, str]:
    return tomllib.loads((folder("templates") / "cautions.toml").read_text("utf-8"))


def caution(sentence: str, topic: str, name: str = "") -> Caution:
    return Caution(sentence, _notes()[topic].format(name=name))


def cautions(
    kernel: Kernel, number: int, new: Compiled, had: Iterable[Sentence] = (), given: Container[str] = ()
) -> list[Caution]:
    """Of a rule's new sentences, in the state that adopting them would leave. Each note is given once.

    The proposal itself gives the statuses that are `given`.
    """
    state = kernel.state
    everything = [it for status in RUNNING for _, rule in state.objects("rule", status) for it, _ in running(rule)]
    game, old, found = (
        _Game(kernel, number, everything, set(new.sentences) - set(had)),
        set(had),
        dict[str, tuple[str, Caution]](),
    )
    words, alike = "", dict[str, list[str]]()
    for sentence, says in restated(new):
        words = says or words
        topics = (
            *_secrets(sentence, game),
            *_beginnings(sentence, game),
            *_actions(sentence, game),
            *_edges(sentence, game),
            *_unbound(sentence, game),
        )
        for topic, name in () if sentence in old else (*topics, *_effects(sentence, game)):
            if topic in ("never given", "never marked") and name in given:
                continue
            if topic in _TOLD_TOGETHER:
                alike.setdefault(topic, []).append(name)
                found[topic] = topic, caution("", topic, "\u201d, \u201c".join(alike[topic]))
            else:
                made = caution(words, topic, name)
                found.setdefault(made.note, (topic, made))
    ranked = sorted(found.values(), key=lambda each: (each[0] not in _GRAVE, each[0] in _TOLD_TOGETHER))
    return [made for _, made in ranked][:MOST]


@lru_cache(8192)
def _does(sentence: Sentence) -> frozenset[tuple[str, str]]:
    """The statuses that it gives, the names that it sets, and the verbs that it does, grants, restricts or hears of."""

    def of(node: p.Node) -> Iterator[tuple[str, str]]:
        match node:
            case e.Elect(name):
                yield from (("gives", name), ("elects", name))
            case e.Do(p.Act("become", about=name)):
                yield "gives", name
            case e.Do(act):
                yield "does", act.verb
            case e.Set(p.Property("office", "holder")):
                yield "gives", ""
            case e.Set(place) | e.Increase(place) | e.Add(_, place):
                yield "sets", getattr(place, "name", "")
            case e.Create(_, _, properties):
                yield from (("sets", name) for name, _ in properties)
            case core.Action(verb):
                yield "grants", verb.key
            case core.Routine(verb):
                yield "names", verb.key
            case core.Bar(p.Act("vote on"), p.Not(p.InPublic())):
                yield "opens", ""
            case core.Only(act) | core.Bar(act):
                yield "restricts", act.verb
            case core.Trigger(act) | core.Instead(act) | core.Duty(act) | p.Did(act) | p.Times(act):
                yield "hears", act.verb
            case core.Rounding(name):
                yield "rounds", name

    return frozenset(each for node in p.walk(sentence) for each in of(node))


class _Game:
    def __init__(self, kernel: Kernel, rule: int, sentences: list[Sentence], new: set[Sentence]) -> None:
        self.kernel = kernel
        self.state = kernel.state
        self.rule = rule
        self.new = new
        self.sentences = sentences
        self._doing: dict[tuple[str, str], list[Sentence]] = {}
        for sentence in sentences:
            for each in _does(sentence):
                self._doing.setdefault(each, []).append(sentence)

    def that(self, how: str, *names: str) -> list[Sentence]:
        return [sentence for name in names for sentence in self._doing.get((how, name), ())]


def _questions(sentence: Sentence) -> list[p.Did | p.Times | p.Latest]:
    return [node for node in p.walk(sentence) if isinstance(node, p.Did | p.Times | p.Latest)]


def _required(sentence: Sentence) -> list[p.Phrase]:
    """What must be so of an action's arguments."""
    return [test for each in getattr(sentence, "arguments", ()) for test in each.where]


def _secrets(sentence: Sentence, game: _Game) -> Found:
    asked = {each.act.verb for each in _questions(sentence)}
    event = getattr(sentence, "event", None) or getattr(sentence, "act", p.Act(""))
    redefines = (getattr(sentence, "kind", ""), getattr(sentence, "name", "")) in (*DEFINITIONS, EXTRA_VOTES)
    closed = event.verb in _AFTER_THE_CLOSE and not (
        isinstance(sentence, core.Bar | core.Only) and event.verb in (*VOTING, "close")
    )
    # A rule is enacted after its own vote, and who knows when another will use a verb that is only for rules?
    closed |= event.verb == "enact" or bool(game.that("names", event.verb))
    closed |= any(isinstance(it, p.Is) and it.quality in _CLOSED for it in _required(sentence))
    tallies = any(isinstance(node, p.Property) and node.name.startswith("votes ") for node in p.walk(sentence))
    counted = tallies and not isinstance(sentence, core.Formula | core.Adjective)
    if (counted or asked.intersection(VOTING)) and not (closed or redefines):
        opening = game.that("opens", "")
        yield from [("public votes", "")] * game.new.issuperset(opening) if opening else [("sealed votes", "")]
    if isinstance(sentence, core.Trigger | core.Instead) and event.verb in VOTING:
        yield "late votes", ""
    heard = isinstance(sentence, core.Trigger) and event.verb == "submit" and game.that("restricts", "distribute")
    if (heard or ("submit" in asked and isinstance(sentence, _BY_ITSELF))) and game.state.get(
        "game", "", "distribute"
    ) != "at once":
        yield "sealed proposals", ""


def _beginnings(sentence: Sentence, game: _Game) -> Found:
    """What nothing starts, sets or uses."""
    match sentence:
        case core.Status(name, _, kind, office) if not things.holders(game.state, kind, name):
            givers = game.that("gives", name, *[""] * office)
            if not givers:
                yield "never given" if kind == "player" else "never marked", name
            elif office and all(isinstance(each, core.Repeating | core.Weekly) for each in givers):
                yield "vacant", name
        case core.Stored(_, name, _, None) if not game.that("sets", name):
            if not any(name in found for _, found in game.state.objects(kinds.PROPERTY)):
                yield "never set", name
        case core.Stored(kind, name, p.TIME, None) if kind and _is_overdue_at_once(kind, name, game):
            yield "long ago", name
        case core.Formula(kind, name) | core.Adjective(kind, name, listed=False):
            sort = "adjective" if isinstance(sentence, core.Adjective) else "property" if kind else "value"
            wanted = {key(sort, name, kind), key(sort, name, "*")}
            used = any(not wanted.isdisjoint(needed(each)) for each in game.sentences)
            if not used and (kind, name) not in (*DEFINITIONS, EXTRA_VOTES):
                yield "unused", name
            if name in ("voting period", "quorum") and _reads_what_changes(sentence, game):
                yield "read once", name
        case core.Routine(verb, effects=effects) if effects and not game.that("does", verb.key):
            yield "unused", verb.words
    if isinstance(sentence, (*_BY_ITSELF, core.Adjective)) and not getattr(sentence, "delay", None):
        asked = [it for it in _questions(sentence) if isinstance(it, p.Did) and not it.least]
        lately = [it.act for it in asked if isinstance(it.window, p.Last) and isinstance(it.window.length, p.Length)]
        verbs = {act.verb for act in lately if act.subject}
        if not any(it.act.verb in ("join", "enact") for it in _questions(sentence)):
            for done in sorted(verbs - {"post", "leave"}):
                if done in OWN_VERBS:
                    yield "newcomers", ""
                elif not isinstance(sentence, core.Adjective | core.Trigger):
                    yield "new verb", done.partition("(")[0]


def _is_overdue_at_once(kind: str, name: str, game: _Game) -> bool:
    """Whether something happens by itself once this time is past, to things for which nothing has set it."""
    if any(isinstance(it, core.Trigger) and it.event.verb == "enact" for it in game.that("sets", name)):
        return False
    tests = [
        it for each in game.new if isinstance(each, _BY_ITSELF) for it in p.walk(each) if isinstance(it, p.Compare)
    ]
    earlier = tuple(it.left if "<" in it.comparison else it.right for it in tests if it.comparison != "=")
    asked = any(isinstance(it, p.Property) and (it.kind, it.name) == (kind, name) for it in p.walk(earlier))
    # More proposals can be submitted before this one is adopted.
    return asked and (kind == "proposal" or bool(things.every(Scope(game.kernel, game.rule), kind)))


def _unbound(sentence: Sentence, game: _Game) -> Found:
    """The verbs that a restriction on all acts does not reach, since the rules that grant them prevail."""
    if not isinstance(sentence, core.Bar | core.Only) or sentence.act.verb != "act":
        return
    ruleset, spared = game.kernel.ruleset, dict[str, list[str]]()
    meant = {action_name(verb) for verb in ("join", *getattr(sentence, "excepted", ()))}
    own = {action: verb for verb, action in ACTIONS.items() if verb not in (*VOTING, "change vote")}
    for hook in ruleset.of_kind("action"):
        name, grant = hook.declared.name, hook.sentence
        granted = isinstance(grant, core.Action) and name == action_name(grant.verb.key)
        if not granted and (grant or hook.declared.fallback):
            continue
        if name not in meant and hook is ruleset.hooks("action", name)[0] and not ruleset.binds(game.rule, hook.rule):
            topic = "outranking verbs" if game.state.get("rule", str(hook.rule), "mutable") else "immutable verbs"
            words = grant.verb.words if isinstance(grant, core.Action) else own.get(name, name)
            spared.setdefault(topic, []).append(f"\u201c{words}\u201d (Rule {hook.rule})")
    yield from ((topic, ", ".join(verbs)) for topic, verbs in spared.items())


def _reads_what_changes(sentence: Sentence, game: _Game) -> bool:
    """Something of the proposal's that a player's action can alter once it is open."""
    names = [node.name if isinstance(node, p.Property) else node.quality for node in p.walk(sentence)
             if isinstance(node, p.Property | p.Is) and node.kind == "proposal"]  # fmt: skip
    return any(isinstance(each, core.Action) for each in game.that("sets", *names) + game.that("gives", *names))


def _actions(sentence: Sentence, game: _Game) -> Found:
    if isinstance(sentence, core.Only | core.Bar) and sentence.act.verb == "withdraw":
        yield from [] if game.that("grants", "withdraw") else [("not granted", "")]
    if any(isinstance(term, core.Vote) for term in getattr(sentence, "terms", ())):
        yield "lone vote", ""
    if not isinstance(sentence, core.Action) or sentence.phrases or game.that("restricts", sentence.verb.key, "act"):
        return
    actor = p.Variable(sentence.who.variable)
    own = [it.act for it in sentence.effects if isinstance(it, e.Do) and it.act.subject == actor]
    unchecked = not any(isinstance(node, p.Holding | core.Price) for node in p.walk(sentence))
    if own and all(it.verb == "gain" for it in own) and len(own) == len(sentence.effects) and not sentence.terms:
        yield from [] if sentence.who.where or sentence.who.among else [("free", "")]
    if _is_stand_in(sentence):
        yield "stand-in", sentence.verb.words
    if unchecked and len(sentence.effects) > 1:
        yield from (("overdraft", act.about) for act in own if act.verb == "lose" and act.about)
    checked = any(isinstance(term, core.Requirement | core.Agreement) for term in sentence.terms)
    for argument, parameter in zip(sentence.arguments, sentence.verb.parameters, strict=True):
        if parameter.type == p.PLAYER and not (argument.where or argument.among or checked or sentence.who.where):
            yield "self", ""
        made = parameter.type.name in declared(game.state).plurals and not (argument.where or argument.among)
        if made and p.Variable(argument.variable) not in p.walk(sentence):
            yield "unused argument", parameter.type.name


def _edges(sentence: Sentence, game: _Game) -> Found:
    """An attempt that fails or is late, and an election that nobody wins."""
    for office in (node.office for node in p.walk(sentence) if isinstance(node, e.Elect) and node.office):
        if not any(map(_recurs, game.that("elects", office))):
            yield "one election", office
    if not isinstance(sentence, core.Action) or sentence.phrases:
        return
    terms, effects = sentence.terms, sentence.effects
    tests = [node.condition for node in p.walk((terms, effects)) if isinstance(node, core.Requirement | e.If)]
    if any(isinstance(term, core.Agreement) for term in terms):
        yield from [("late motion", "")] * (p.Clock("now") in p.walk(tuple(tests)))
    else:
        for argument in sentence.arguments if effects and not game.that("hears", sentence.verb.key) else ():
            if argument.kind in ("text", "number") and p.Variable(argument.variable) not in p.walk(sentence):
                yield "unread", argument.kind
    spends = any(isinstance(each, core.Price | e.Destroy) for each in (*terms, *effects))
    rest = [each for each in effects if not isinstance(each, e.Destroy)]
    if spends and rest and all(_may_do_nothing(each, game) for each in rest):
        yield "spent anyway", ""


def _recurs(sentence: Sentence) -> bool:
    """Whether it can happen again though no holder has changed."""
    if isinstance(sentence, core.Trigger):
        return sentence.event.verb not in ("enact", "become", "cease", "leave")
    return not isinstance(sentence, core.Whenever)


def _may_do_nothing(effect: e.Effect, game: _Game) -> bool:
    """By a test that is no matter of luck, or by leaving the work to other rules."""
    if isinstance(effect, e.If):
        luck = any(isinstance(node, p.Dice | p.RandomNumber | p.Pick) for node in p.walk(effect.condition))
        return not (effect.otherwise or luck)
    routines = game.that("names", effect.act.verb) if isinstance(effect, e.Do) else []
    return any(isinstance(each, core.Routine) and not each.effects for each in routines)


def _is_stand_in(action: core.Action) -> bool:
    """Whether anyone can be credited for a proposal, case or rule that e had no part in, and does nothing to."""
    actor = p.Variable(action.who.variable)

    def credits(effect: e.Effect) -> bool:
        if isinstance(effect, e.Increase):
            return getattr(effect.place, "of", None) == actor
        return isinstance(effect, e.Do) and (effect.act.verb, effect.act.subject) == ("gain", actor)

    tied = action.who.where or action.who.among or actor in p.walk((action.arguments, action.terms))
    earned = tied or any(isinstance(term, core.Price | core.Agreement) for term in action.terms)
    about = any(each.kind in ("proposal", "case", "rule") for each in action.arguments)
    return about and not earned and bool(action.effects) and all(map(credits, action.effects))


def _is_tie(what: object) -> bool:
    return isinstance(what, p.Select) and bool(what.rank and not what.rank.count and not what.random)


def _spares(condition: p.Phrase) -> bool:
    """`if it is not Minor` is how a writer tries to withhold an award."""
    return isinstance(condition, p.Not) and isinstance(condition.condition, p.Is)


def _picked(rules: p.Select) -> bool:
    """Whether anything but being mutable, or being some other rule, picks them out."""
    return bool(rules.among) or any(
        isinstance(it, p.Property | p.Did) or (isinstance(it, p.Is) and it.quality != "mutable") for it in p.walk(rules)
    )


def _effects(sentence: Sentence, game: _Game) -> Found:
    statuses, players = declared(game.state).statuses, max(5, len(things.players(game.state)))
    for node in p.walk(sentence):
        match node:
            case e.If(_, (_, *_, e.If(otherwise=())), ()):
                yield "inner if", ""
            case e.ForEach(what, (_, *_, last)) if p.Variable(what.variable) not in p.walk(last):
                made = {it.variable for it in p.walk(node.effects) if isinstance(it, e.Let | e.Create)}
                if not any(p.Variable(name) in p.walk(last) for name in made):
                    yield "in the loop", ""
            case e.Do(p.Act("become", who, about=name)) if _is_tie(who):
                yield from [("ties", "")] * getattr(statuses.get(("player", name)), "office", False)
            case p.Arithmetic("plus" | "minus" | "times" | "divided by", p.Arithmetic("lesser" | "greater" as name)):
                yield "after the lesser", name
            case p.Compare(p.Property("proposal", "votes FOR"), ">=" | ">", p.Number(least)) if least > 2 * players:
                yield "too many votes", str(least)
            case e.Do(p.Act("suspend" | "repeal", arguments=(p.Select(random=False, rank=None) as rules, *_))):
                yield from [] if _picked(rules) else [("all rules", "")]
            case core.Trigger(p.Act("adopt"), (e.Do(p.Act("gain", about=p.POINTS)), *_), condition) if condition:
                yield from [("usual award", "")] * _spares(condition)
            case e.Do(p.Act("revise")):
                yield "revise", ""
            case e.Do(p.Act("pay", p.Variable() as payer, (payee, _))) if payer == payee:
                yield "pays self", ""
            case e.Set(_, p.Select(kind="player") as value) if _is_tie(value):
                yield "first of a tie", ""
            case (
                core.Stored(name=name, first=p.Number(over=over))
                | e.Increase(p.Property(name=name) | p.Value(name), p.Number(over=over))
                | e.Do(p.Act(arguments=(*_, p.Number(over=over)), about=name))
            ) if over != 1 and name and not game.that("rounds", name):
                yield "fraction", name
