"""What is known at one point of a sentence, and the choice among its readings."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, NoReturn, TypeVar

from nomicbot.english.grammar import Span
from nomicbot.english.parser import TooComplex
from nomicbot.meaning.language.phrases import Named, Phrase, Select, ThisRule, Type, Variable
from nomicbot.meaning.language.sentences import Sentence
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.lexicon import Lexicon, plural
from nomicbot.readers.rules.trees import Forest, Tree, Unfit
from nomicbot.readers.rules.typed import Typed, fits, is_thing, listed, one, with_article
from nomicbot.readers.rules.wordings import Words, words_of

T = TypeVar("T")
MOST_CHECKS = 20_000
STEPS_TO_CHECK = 4
_CLAUSE = re.compile(r"[\s,]*(?:who|whom|that|which|whose|and|or|other|except|in|with|for wh|such|next)\b", re.I)
_TELLING = ("which", "wrong type", "no property", "no quality")
"""The causes that say most, first."""


class Referent(NamedTuple):
    """Something that a later pronoun or name can mean."""

    typed: Typed
    name: Words = ()
    noun: str = ""
    """The status by which it was introduced, as in `a Monk`."""
    weak: bool = False
    """A pronoun means it only if nothing else fits."""
    again: Phrase | None = None
    """How to find it afresh, where its variable may not have been bound."""


class Sentencewide:
    """What all readings of a sentence share."""

    def __init__(self, text: str, lexicon: Lexicon, parse: Callable[[str, Span], Forest], *, declared: bool) -> None:
        self.text = text
        self.declared = declared
        """Whether the lexicon already has the names that this sentence declares."""
        self.lexicon = lexicon
        self.parse = parse
        self.choice: int | None = None
        self.checks = 0


class Scope:
    """Every field is immutable, so that trying a reading needs only a shallow copy."""

    def __init__(self, shared: Sentencewide, earlier: tuple[Sentence, ...] = ()) -> None:
        self.shared = shared
        self.lexicon = shared.lexicon
        self.earlier = earlier
        """The rule's sentences before this one, which a short form may rewrite."""
        self.previous: Scope | None = None
        """What was known at the end of the sentence before."""
        self.span = Span(0, 0)
        self.referents: tuple[Referent, ...] = ()
        self.members: tuple[Referent, ...] = ()
        """Those that the enclosing `for each`, `who` or `whose` are going through."""
        self.quantified: tuple[tuple[str, Select], ...] | None = None
        """In a condition, the `a`, `no` and `each` phrases that it has yet to be wrapped in."""
        self.matching = False
        """Whether an act is being described, and not done."""
        self.measured: Typed | None = None
        """Whose property a bare `points` or `price` is."""
        self.usual: tuple[str, Type] | None = None
        self.given: frozenset[str] = frozenset()
        self.describing: Phrase | None = None
        """The member that the clause being read is about."""
        self.loose: frozenset[str] = frozenset()
        """Variables like that of the proposal in `the author of a proposal cannot`, which stand for no one thing."""
        self.alone = True
        """No sentence came before, so `everyone else` can leave out whoever is speaking."""
        self.topic: Phrase | None = None
        """The subject of the predicate or verb that is being read."""
        self.asset = ""
        """The currency last gained or lost, which `and Bob loses 1` goes on with."""
        self.joined = ""
        """The `and` or `or` that joined the condition just read, unless it was in brackets."""
        self.dangling = False
        """Whether the effects just read end in an `if` that an `otherwise` would belong to."""
        self.delayed = False
        """Whether the effects being read are put off until later."""
        self.cost = 0
        self.reaches: tuple[tuple[str, Span], ...] = ()

    def copy(self) -> Scope:
        other = Scope.__new__(Scope)
        other.__dict__.update(self.__dict__)
        return other

    # Reading

    def read(self, forest: Forest, *passed: Any, check: Callable[[Scope, Any], Any] | None = None) -> Any:
        """The one meaning of a part. `check` can refuse or alter each reading before they are compared."""
        trees, outer = list(_trees(forest)), self.span
        if len(trees) == 1:
            meaning = self._mean(trees[0], forest.span, passed, check)
        else:
            readings, faults = [], []
            for tree in trees:
                scope = self.copy()
                try:
                    readings.append((scope, scope._mean(tree, forest.span, passed, check)))
                except Unfit as fault:
                    if fault.cause in ("two unsaid", "mixed") and not tree.cost:
                        raise
                    fault.cost = scope.cost if fault.cost is None else fault.cost
                    faults.append((fault.cost, fault))
            if not readings:
                raise min(faults, key=_rank)[1]
            scope, meaning = self._chosen(readings, forest.span)
            self.__dict__.update(scope.__dict__)
        self.span = outer
        return meaning

    def _mean(self, tree: Tree, span: Span, passed: tuple[Any, ...], check: Callable[[Scope, Any], Any] | None) -> Any:
        self.shared.checks += 1
        self.lexicon.spent += STEPS_TO_CHECK
        if self.shared.checks > MOST_CHECKS:
            raise TooComplex
        self.span = span
        self.cost += tree.cost
        meaning = tree.meaning(self, *passed, **tree.parts)
        return check(self, meaning) if check else meaning

    def _chosen(self, readings: list[tuple[Scope, Any]], span: Span) -> tuple[Scope, Any]:
        least = min(scope.cost for scope, _ in readings)
        readings = [reading for reading in readings if reading[0].cost == least]
        nearest = [each for each in readings if not any(self._nearer(other, each[0]) for other, _ in readings)]
        first, *others = nearest or readings
        for other in others:
            if not variables.alike(_compared(*first), _compared(*other)):
                return self.either(first, other, cause="two unsaid", span=span)
        return first

    def either(self, first: T, second: T, *, cause: str = "mixed", span: Span | None = None) -> T:
        """Refuse words that have two readings, unless the sentence is being read only to show one of them."""
        if self.shared.choice is None:
            raise Unfit(cause, span or self.span)
        return (first, second)[self.shared.choice]

    def reach(self, what: str) -> None:
        """Note that these words are a noun phrase or a clause, which takes all the further clauses that it can."""
        self.reaches += ((what, self.span),)

    def _nearer(self, first: Scope, second: Scope) -> bool:
        ends = [
            {(span.start, what): span.end for what, span in s.reaches[len(self.reaches) :]} for s in (first, second)
        ]
        differing = [key for key, end in ends[0].items() if ends[1].get(key, end) != end]
        if not differing:
            return False
        longer, shorter = (each[max(differing)] for each in ends)
        return longer > shorter and bool(_CLAUSE.match(self.shared.text, shorter))

    def refuse(self, cause: str, *details: str, at: Forest | None = None) -> NoReturn:
        raise Unfit(cause, at.span if at else self.span, *details)

    def written(self, forest: Forest | None = None) -> str:
        return " ".join(self.shared.text[slice(*(forest.span if forest else self.span))].split())

    @contextmanager
    def having(self, **fields: Any) -> Iterator[None]:
        before = {name: getattr(self, name) for name in fields}
        self.__dict__.update(fields)
        yield
        self.__dict__.update(before)

    # Types

    def phrase(self, forest: Forest, *wanted: Type, keep: str = "") -> Typed:
        """A phrase of one of these types. The caller deals with the determiners in `keep`."""
        return self.read(forest, check=lambda s, typed: s.fitted(s.settled(typed, keep), *wanted))  # type: ignore[no-any-return]

    def node(self, forest: Forest, *wanted: Type) -> Phrase:
        return self.phrase(forest, *wanted).node

    def fitted(self, typed: Typed, *wanted: Type) -> Typed:
        if wanted and not any(fits(typed.type, each) for each in wanted):
            shown = (each if typed.type.many else one(each) for each in wanted)
            self.refuse("wrong type", self.called(typed.type), *dict.fromkeys(map(self.called, shown)))
        return typed

    def called(self, type_: Type) -> str:
        """A type, as a declaration words it."""
        if type_.name.startswith("the "):
            return type_.name
        if type_.name == "option":
            return f"one of {listed(type_.options)}" if len(type_.options) > 1 else type_.options[0]
        if type_.many:
            kind = self.lexicon.vocabulary.find("kind", type_.name)
            return f"a list of {kind.other if kind and kind.other else plural(type_.name)}"
        return {"text": "some text", "nothing": "nothing"}.get(type_.name) or with_article(type_.name)

    def settled(self, typed: Typed, keep: str = "") -> Typed:
        """In a condition, `a Monk` is some Monk. Where something is done or worked out, it does not say which."""
        determiner, node = typed.determiner, typed.node
        if determiner in ("", "the", "all") or determiner in keep.split() or not isinstance(node, Select):
            return typed
        if self.quantified is not None:
            return self.quantify(typed)
        if determiner == "no" or (determiner == "a" and not self.matching):
            self.refuse("which")
        self.loose |= {node.variable} if determiner == "a" else set()
        return typed

    def quantify(self, typed: Typed) -> Typed:
        select = self.selection(typed)
        self.quantified = (*(self.quantified or ()), (typed.determiner, select))
        return Typed(Variable(select.variable), one(typed.type))

    def selection(self, typed: Typed) -> Select:
        """The phrase as a `Select`, whose variable can stand for each member."""
        if isinstance(typed.node, Select):
            return typed.node
        return Select(self.variable("each"), typed.type.name, among=typed.node)

    # Names and pronouns

    def variable(self, purpose: str = "", name: str = "") -> str:
        """A name that is unique in the sentence, and the same in each reading of these words."""
        wanted = name or f"_{purpose}{self.span.start}-{self.span.end}"
        while wanted in self.given:
            wanted += "'"
        self.given |= {wanted}
        return wanted

    def introduce(self, typed: Typed, name: str = "", **details: Any) -> None:
        self.referents += (Referent(typed._replace(determiner=""), words_of(name), **details),)

    def recall(self, referent: Referent) -> Typed:
        return referent.typed._replace(node=self.again(referent.typed.node))

    def again(self, node: Phrase) -> Phrase:
        """The same phrase, with new names for any variables of its own."""
        fresh = {name: self.variable(f"again{place}") for place, name in enumerate(variables.bound(node))}
        return variables.renamed(node, fresh)

    def candidates(self, player: bool) -> list[Referent]:
        """What `e` or `it` could mean. The first is what it does mean."""
        ordered = (*reversed(self.members), *sorted(self.referents, key=lambda each: each.weak))
        return [
            each
            for each in ordered
            if (each.typed.type.name == "player") == player and (is_thing(each.typed.type) or each.weak)
        ]

    def latest(self, fitting: Callable[[Referent], bool]) -> Referent | None:
        members = {each.typed.node for each in self.members}
        ordered = sorted(
            self.referents, key=lambda each: bool(each.name) or not each.weak or each.typed.node in members
        )
        # In `its owner is that player`, that player is not the owner.
        ordered.sort(key=lambda each: each.again is None or each.again != self.topic)
        # Nor, in `players whose patron is that player`, is e one of those players.
        ordered.sort(key=lambda each: each.typed.node != self.describing or bool(each.name))
        return next(filter(fitting, reversed(ordered)), None)

    @contextmanager
    def enclosed(self, member: Typed | None = None, name: str = "") -> Iterator[None]:
        """What is introduced inside is not to be relied on afterwards. Pronouns inside mean the `member`."""
        known, members = len(self.referents), self.members
        if member:
            self.members += (Referent(member._replace(determiner="", several=False)),)
            self.introduce(self.members[-1].typed, name)
        yield
        self.members = members
        inner = self.referents[known:]
        self.referents = self.referents[:known]
        gone = {each.typed.node.name for each in inner if isinstance(each.typed.node, Variable)}
        for each in inner:
            if each.again is not None and not each.name and not gone & variables.used(each.again):
                self.referents += (each._replace(typed=each.typed._replace(node=each.again)),)

    @contextmanager
    def unnoticed(self) -> Iterator[None]:
        """No later pronoun means what is introduced inside."""
        known = self.referents
        yield
        self.referents = known

    @contextmanager
    def outside(self) -> Iterator[None]:
        """Pronouns mean what they did before the innermost member came."""
        member, known = self.members[-1].typed.node, self.referents
        others = tuple(each for each in known if each.typed.node != member or each.name)
        with self.having(members=self.members[:-1], referents=others):
            yield

    def concerning(self, typed: Typed) -> None:
        """In an effect on `each ...`, a pronoun means the member. The caller puts `members` back."""
        if typed.determiner in ("each", "all") and isinstance(typed.node, Select):
            self.members += (Referent(Typed(Variable(typed.node.variable), one(typed.type))),)

    def subject(self, forest: Forest, *wanted: Type, keep: str = "") -> Typed:
        """A phrase that later pronouns go on meaning, even if what it describes then changes."""
        return self.read(forest, check=lambda s, typed: s._held(s.fitted(s.settled(typed, keep), *wanted)))  # type: ignore[no-any-return]

    def _held(self, typed: Typed) -> Typed:
        last = self.referents[-1] if self.referents else None
        if not last or last.again is not typed.node or last.typed.node is not typed.node or typed.type.many:
            return typed
        if isinstance(typed.node, Named | ThisRule | Variable) or not is_thing(typed.type):
            return typed
        select = self.selection(typed)
        held = last._replace(typed=last.typed._replace(node=Variable(select.variable)), weak=False)
        self.referents = (*self.referents[:-1], held)
        return typed._replace(node=select)

    def described(self, typed: Typed, *, weak: bool = False, noun: str = "") -> Typed:
        """Introduce a phrase that can be worked out again wherever a pronoun stands for it."""
        if is_thing(typed.type) or weak:
            weak = weak or typed.type.many
            self.introduce(typed, weak=weak, again=typed.node, noun=noun)
        return typed


def _trees(forest: Forest) -> Iterator[Tree]:
    for tree in forest.trees:
        if isinstance(tree, Forest):
            yield from _trees(tree)
        else:
            yield tree


def _compared(scope: Scope, meaning: Any) -> object:
    quantified = tuple(scope.quantified or ())
    return quantified, scope.earlier, (meaning.node, meaning.type) if isinstance(meaning, Typed) else meaning


def _rank(failed: tuple[int, Unfit]) -> tuple[int, int, int]:
    """The fault to report is that of the plainest reading that got furthest."""
    cost, fault = failed
    return cost, -fault.span.start, _TELLING.index(fault.cause) if fault.cause in _TELLING else len(_TELLING)
