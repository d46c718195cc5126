"""The names that the sentences in force declare, and what becomes of the sentences that need a name which has gone."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TypeVar

import msgspec

from nomicbot.engine import roster
from nomicbot.engine.compiled import compiled, running
from nomicbot.engine.language_kinds import COINED
from nomicbot.engine.ruleset import IN_FORCE, RUNNING, in_force, kept_while_in_force, mechanics
from nomicbot.engine.state import Properties, State
from nomicbot.meaning.language import built_in, hooks, vocabulary
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.sentences import Compiled, Sentence
from nomicbot.meaning.language.vocabulary import Key, Name, Vocabulary

T = TypeVar("T")


class Declared:
    """Properties, formulas and the like go by kind and name."""

    def __init__(self, sentences: Iterable[tuple[int, Sentence]]) -> None:
        self.plurals: dict[str, str] = {}
        self.things: dict[str, dict[str, None]] = defaultdict(dict)
        """The names of those of each kind that no effect had to create."""
        self.grids: dict[str, core.Grid] = {}
        self.stored: dict[tuple[str, str], core.Stored] = {}
        self.formulas: dict[tuple[str, str], core.Formula] = {}
        self.adjectives: dict[tuple[str, str], core.Adjective] = {}
        self.statuses: dict[tuple[str, str], core.Status] = {}
        self.roundings: dict[str, core.Rounding] = {}
        self.rules: dict[Sentence, int] = {}
        for rule, sentence in sentences:
            if self._add(sentence):
                self.rules.setdefault(sentence, rule)
        self.spellings = {name.casefold(): (kind, name) for kind in self.things for name in self.things[kind]}

    def _add(self, sentence: Sentence) -> bool:
        match sentence:
            case core.Kind(name, plural, names, count):
                self.plurals.setdefault(name, plural)
                self.things[name] |= dict.fromkeys([*names, *map(str, range(1, count + 1))])
            case core.Thing(name):
                self.things["thing"][name] = None
            case core.Grid(name, kind, plural):
                self.plurals.setdefault(kind, plural)
                self.grids.setdefault(name, sentence)
                self.things[kind] |= dict.fromkeys(vocabulary.squares(sentence))
            case core.Stored(kind, name):
                self.stored.setdefault((kind, name), sentence)
            case core.Formula(kind, name) if (kind, name) not in (*hooks.DEFINITIONS, hooks.EXTRA_VOTES):
                self.formulas.setdefault((kind, name), sentence)
            case core.Adjective(kind, name) if (kind, name) not in hooks.DEFINITIONS:
                self.adjectives.setdefault((kind, name), sentence)
            case core.Status(name, _, kind):
                self.statuses.setdefault((kind, name), sentence)
            case core.Rounding(name):
                self.roundings.setdefault(name.casefold(), sentence)
            case _:
                return False
        return True


def _coins(state: State) -> list[tuple[int, Sentence]]:
    return [
        (int(key.removeprefix("rule ")) if key.startswith("rule ") else 0, sentence)
        for key, found in state.objects(COINED)
        for sentence in msgspec.convert(found["sentences"], list[Sentence])
    ]


def _coined(state: State) -> list[tuple[int, Sentence]]:
    return [each for each in state.derived(COINED, _coins) if state.get("rule", str(each[0]), "status") != "repealed"]


def _rules(state: State) -> dict[int, Properties]:
    """Those whose names stand, by number. A suspended rule's do."""
    return _kept(state, "rules", None, lambda: _standing(state))


def _standing(state: State) -> dict[int, Properties]:
    rules = {int(key): rule for status in RUNNING for key, rule in state.objects("rule", status) if "void" not in rule}
    void = in_force(state).void if any("compiled" in rule for rule in rules.values()) else ()
    return {number: rules[number] for number in sorted(rules) if number not in void}


_declared = lru_cache(8)(Declared)
"""Every forecast changes the rules and puts them back, so recent ones are kept."""


def _kept(state: State, topic: object, besides: object, compute: Callable[[], T]) -> T:
    """Until a rule whose mechanics run changes, or what else it depends on does."""
    kept = kept_while_in_force(state)
    if topic not in kept or kept[topic][0] != besides:
        kept[topic] = besides, compute()
    found: T = kept[topic][1]
    return found


def _sentences(state: State, without: int = 0) -> list[tuple[int, Sentence]]:
    return [(number, it) for number, rule in _rules(state).items() if number != without for it, _ in running(rule)]


def declared(state: State) -> Declared:
    coined = _coined(state)
    return _kept(state, "declared", coined, lambda: _declared((*_sentences(state), *coined)))


@lru_cache(8192)
def names_of(sentence: Sentence, rule: int) -> list[Name]:
    return vocabulary.declared(sentence, rule)


_code_names: dict[str, list[Name]] = {}


def _names_of_code(number: int, rule: Properties) -> list[Name]:
    if "source" not in rule:
        return []
    if rule["digest"] not in _code_names:
        own = [hook.declared for hook in mechanics(number, rule).hooks if not hook.sentence]
        _code_names[rule["digest"]] = [name for each in own for name in hooks.code_names(each)]
    return [msgspec.structs.replace(name, rule=number) for name in _code_names[rule["digest"]]]


def _given(state: State, rules: dict[int, Properties]) -> Iterator[Name]:
    """The names that no rule's sentences declare. A currency outlasts its rule."""
    yield from built_in.NAMES
    for _, asset in state.objects("asset"):
        yield Name("currency", asset["names"][1], other=asset["names"][0])
    for number, rule in rules.items():
        yield from _names_of_code(number, rule)
    for number, sentence in _coined(state):
        yield from names_of(sentence, number)


def _abandoned(state: State) -> set[str]:
    """The currencies of repealed rules that no rule in force speaks of, in lower case."""
    repealed = [(key, it) for key, it in state.objects("rule", "repealed") if "source" in it or "compiled" in it]
    if not (assets := [asset for key, rule in repealed for asset in mechanics(int(key), rule).assets]):
        return set()
    rules = [rule for status in IN_FORCE for _, rule in state.objects("rule", status)]
    said = " ".join(part for it in rules for part in (it["text"], it.get("source", ""), *compiled(it).says)).casefold()
    spoken = (re.search(rf"\b(?:{'|'.join(map(re.escape, names)).casefold()})\b", said) for names in assets)
    return {plural.casefold() for (_, plural), found in zip(assets, spoken, strict=True) if not found}


def currencies(state: State) -> dict[str, str]:
    """The singular name of each by its plural, but for those that a repeal has hidden."""
    hidden = state.derived("rule", _abandoned)
    return {
        it["names"][1]: it["names"][0] for _, it in state.objects("asset") if it["names"][1].casefold() not in hidden
    }


def names_in_force(state: State, without: int = 0) -> Vocabulary:
    """`without` is a rule whose sentences are being replaced."""
    rules, players = _rules(state), roster.players(state)
    without = without if without in rules else 0

    def gather() -> Vocabulary:
        names = [name for number, sentence in _sentences(state, without) for name in names_of(sentence, number)]
        return Vocabulary([*_given(state, rules), *names], players)

    return _kept(state, ("names", without), (_others(state), players), gather)


def _others(state: State) -> object:
    """The sources of names besides the rules."""
    return [asset["names"] for _, asset in state.objects("asset")], _coined(state)


def edition(state: State) -> str:
    """Tells apart the states of one game in which words could compile differently."""
    rules = [rule["compiled digest"] for rule in _rules(state).values() if "compiled" in rule]
    coined = [(key, len(found["sentences"])) for key, found in state.objects(COINED)]
    return repr([rules, state.keys("asset"), coined, roster.players(state)])


@lru_cache(2048)
def _keys(found: Compiled) -> tuple[set[Key], set[Key]]:
    """What its sentences provide, and what they need."""
    names = [name for sentence in found.sentences for name in names_of(sentence, 0)]
    return vocabulary.provided(names), set().union(*map(vocabulary.needed, found.sentences))


def _lacking(state: State, rules: dict[int, Properties]) -> dict[tuple[int, int], list[Key]]:
    """By rule and place. A sentence that stops takes its own names with it."""
    whole = {number: compiled(rule) for number, rule in rules.items() if "compiled" in rule}
    given = vocabulary.provided(_given(state, rules)) if whole else set()
    known = given.union(*(_keys(found)[0] for found in whole.values()))
    if all(_keys(found)[1] <= known for found in whole.values()):
        return {}
    sentences = {(number, place): it for number, found in whole.items() for place, it in enumerate(found.sentences)}
    lacking: dict[tuple[int, int], list[Key]] = {}
    while newly := {at: sorted(keys) for at, it in sentences.items() if (keys := vocabulary.needed(it) - known)}:
        lacking |= newly
        sentences = {at: sentence for at, sentence in sentences.items() if at not in newly}
        known = given | vocabulary.provided(name for it in sentences.values() for name in names_of(it, 0))
    return lacking


def reconcile(state: State) -> list[int]:
    """Stop the sentences whose names have gone, and start those whose names are back. Returns their rules."""
    rules, changed = _rules(state), []
    stopped: dict[int, dict[int, list[Key]]] = defaultdict(dict)
    lacking = _kept(state, "lacking", _others(state), lambda: _lacking(state, rules))
    for (number, place), names in sorted(lacking.items()):
        stopped[number][place] = names
    for number, rule in rules.items():
        if not (found := stopped.get(number, {})) and "stopped" not in rule:
            continue
        lacks = sorted({name.partition("(")[0] for names in found.values() for *_, name in names})
        stale = "doubt" in rule or (lacks and lacks != rule.get("excused"))
        properties = {"stopped": list(found) or None, "lacks": lacks or None, "status": "stale" if stale else "live"}
        if any(rule.get(name) != value for name, value in properties.items()):
            changed.append(number)
            state.update("rule", str(number), properties)
    return changed
