"""Adjectives and formulas, and how amounts are rounded."""

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.built_in import PROPOSAL
from nomicbot.meaning.language.phrases import NUMBER, TRUTH, Type
from nomicbot.readers.rules.forms.declarations import Sentences, defined_for, fresh, is_own_passive, later
from nomicbot.readers.rules.forms.descriptions import Noun
from nomicbot.readers.rules.forms.effects import tested
from nomicbot.readers.rules.forms.words import New
from nomicbot.readers.rules.logic import all_of
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import SKIPPED, Forest, Unfit, form
from nomicbot.readers.rules.typed import NOTHING, Typed
from nomicbot.readers.rules.wordings import Words, words_of

UNKNOWN = Type("unknown")
"""The type of a formula whose name has been found, and which has yet to be worked out."""

later("later phrase", "phrase")
later("later condition", "condition")
_ONE = "a|each|any {noun} [{label}]"


@form(
    "new definition",
    f"{_ONE} is [a] {{new}} [,] word=(if [and only if] | unless | when | while) {{condition:later condition}}",
    example="A player is poor if e has at most 3 points",
)
def adjective(s: Scope, noun: Forest, new: New, word: str, condition: Forest, label: Forest | None = None) -> Sentences:
    variable, found, tests = defined_for(s, noun, label)
    name = fresh(s, new, "adjective", found.kind)
    if is_own_passive(name, found.kind) or name.split()[-1] == "only":
        raise Unfit("own name", new.span)
    test = p.And(()) if condition is SKIPPED else all_of([*tests, tested(s, word, condition)])
    return (core.Adjective(found.kind, name, variable, test),)


@form(
    "new definition",
    f"{_ONE} passes word=(if [and only if] | unless) {{condition:later condition}}",
    example="A proposal passes if its votes FOR are at least 3",
)
def passing(s: Scope, noun: Forest, word: str, condition: Forest, label: Forest | None = None) -> Sentences:
    variable, found, tests = defined_for(s, noun, label)
    s.fitted(Typed(p.Variable(variable), Type(found.kind)), PROPOSAL)
    s.usual = "passes", TRUTH
    test = p.And(()) if condition is SKIPPED else tested(s, word, condition)
    if tests:
        test = p.Or((all_of([*tests, test]), p.And((p.Not(all_of(tests)), p.Usual()))))
    return (core.Adjective("proposal", "passes", variable, test),)


_ON = "[on a {on:kind} [{called:label}]]"


@form(
    "new definition",
    f"([the] {{new}} of|for {_ONE} {_ON} | {_ONE} 's {{new}} {_ON} | the {{new}}) is !(<type> ($ | from | , at))"
    f" {{value:later phrase}}",
    example="The tithe of a player is 5 if e is rich, and otherwise 2",
)
def formula(
    s: Scope, new: New, value: Forest, noun: Forest | None = None, label: Forest | None = None, on: Words = (),
    called: Forest | None = None,
) -> Sentences:  # fmt: skip
    variable, found, tests = defined_for(s, noun, label) if noun else ("", Noun(""), [])
    sort = "property" if noun else "value"
    own = next((name for name in s.lexicon.names(sort, words_of(new.text)) if name.kind == found.kind), None)
    own = own if own and own.redefinable else None
    if not noun and {"for", "with", "on"}.intersection(words_of(new.text)):
        # A name such as "the reward for judging a case" would hold a figure, and pay nobody.
        raise Unfit("no name", new.span)
    name = own.name if own else fresh(s, new, sort, found.kind)
    proposal = ""
    if on:
        if name != "weight" or s.lexicon.names("kind", on)[0].name != "proposal":
            s.refuse("two owners")
        given = s.read(called) if called else ""
        s.introduce(Typed(p.Variable(proposal := s.variable("on", given)), PROPOSAL), given)
    if tests and not own:
        s.refuse("some only", name, found.kind, at=noun)
    if value is SKIPPED:
        return (core.Formula(found.kind, name, UNKNOWN, p.NOBODY),)
    if own and own.type:
        s.usual = own.name, own.type
        node = s.node(value, own.type)
        node = p.Conditional(all_of(tests), node, p.Usual()) if tests else node
        return (core.Formula(found.kind, name, own.type, node, variable, proposal),)
    typed = s.phrase(value)
    if typed.type == NOTHING:
        s.refuse("no first", "player")
    return (core.Formula(found.kind, name, typed.type, typed.node, variable),)


@form(
    "sentence",
    "[eir | the] ({name:currency} | {name:value} | {name:property}) is ({direction} | not rounded)",
    example="Points are rounded to the nearest",
)
def rounding_of(s: Scope, name: Words, direction: p.Direction | None = None) -> Sentences:
    found = next(each for sort in ("currency", "value", "property") for each in s.lexicon.names(sort, name))
    if found.sort != "currency" and not (found.settable and found.type == NUMBER):
        s.refuse("not settable")
    return (core.Rounding(found.name, direction),)
