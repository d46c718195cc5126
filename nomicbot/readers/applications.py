"""Reads what an application asks for: changes to the rules, or effects of the rule language with any new names."""

import re
from collections.abc import Iterator
from itertools import count, islice
from typing import cast

from nomicbot.english.inflection import bases, forms, plural, singular
from nomicbot.english.word_classes import WORD_CLASSES
from nomicbot.meaning.applications import Applied
from nomicbot.meaning.changes import Change, model, orders
from nomicbot.meaning.changes.applying import leaves
from nomicbot.meaning.language import built_in
from nomicbot.meaning.language.phrases import Number, Period, Select
from nomicbot.meaning.language.sentences import SPEAKING, Action, Compiled, Fault, Limit, OneOff, Refused, declared_verb
from nomicbot.meaning.language.vocabulary import Vocabulary, declared
from nomicbot.meaning.numbers import NUMBER, number
from nomicbot.readers.proposals import read_changes
from nomicbot.readers.rules import compile_effects, compile_rule, variables
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.saying.restating import restate

_MOST_TRIES = 200
_I = re.compile(r"\Ai (?:hereby |now )?", re.IGNORECASE)
_IT_WORKS = re.compile(r"\A(?:it|this rule|the rule)(?= (?:also )?works\b)", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_]\w*(?:(?<=\w)\s+(?-i:[A-Z])\w+)*")
_OWN = {word.casefold() for name in built_in.NAMES for word in (name.name, name.other)}
"""No slip for one of these, such as "Height" for "weight", could be set or given."""
_OWNED = re.compile(r"\b(?:whose|the(?= \w+ of\b)) (\w+)")
_CALLED = re.compile(r'(\bcreates? an? [^",;.]{1,60}?) (?:called|named) (?=["\u201c])', re.IGNORECASE)
_REASON = re.compile(
    r"(?:\s\([^()]{1,300}\)|,?\s(?:because|since|as|(?P<relation>for|(?:from|by)(?=\s(?:\w+ing|my|the|an?)\b)))"
    r'\s[^;"()]{1,300})[.!]?\Z'
)
_GOVERNING = re.compile(
    r"\b(?:if|unless|when|until|provided|only|each|every|per|times|and|but|then|long|soon|now|ever|good)\b"
    r"|(?<!last )(?<!this )\b(?:minute|hour|day|week|cycle|month|turn)s?\b"
)
_MOST_JOINTS = 5
_SIGNED = re.compile(r"(?:(?P<who>\w+):? )?(?P<sign>[-+]) ?(?P<amount>\d.*)")
_DOER = re.compile(r"(?:I (?:have |just |[a-z]+ly )*|Having )([a-z].*)", re.IGNORECASE)
_CONSEQUENCE = re.compile(
    r"(?:[,;:]? (?:and|so|to|in order to),?|[,;:]| -+>?|(?= \+\d)) "
    r"(?:(?:so|thus|thereby|therefore|accordingly|hence|then|duly),? )*"
)
_CHANGING = frozenset(
    word
    for group in ("give", "award", "fine", "deduct", "gain", "lose", "increase", "decrease", "auxiliary", "think")
    for word in WORD_CLASSES[group]
) | {"spend", "take", "steal", "trade", "swap", "exchange", "buy", "sell", "set", "create", "destroy", "sacrifice"}
_ONE_GAINED = re.compile(r"(?:I )?(?:gain|get|receive)\w* (?:an?|one|1) (\w+)", re.IGNORECASE)
_UNDONE = re.compile(r"\b(?:not|never|no|or|tomorrow|later|next|maybe)\b|n't\b", re.IGNORECASE)
_OFTEN = re.compile(
    rf"\b(?:(?:at most|only|up to|no more than) )?(?:(?P<word>once|twice)|(?P<count>{NUMBER}) times?) "
    r"(?:per|an?|each|every|in each) (?P<period>cycle|day|week|month)\b",
    re.IGNORECASE,
)
_TERMS = re.compile(
    r"\b(?:if|unless|only|when|whenever|while|until|provided|once|twice|times|per|most|least|than|not|cannot|no|first"
    r"|except|(?:each|every|an?) (?:\w+ )?(?:cycle|day|week|month|turn)s?|daily|weekly|whose|with"
    r"|who (?:is|has|owns|holds))\b",
    re.IGNORECASE,
)
_ADVICE = (
    'Say only what changes, as in "I gain 2 Hats", "I pay Bob 1 point", "I become a Monk", "I set my Location to '
    '\u201cTown\u201d" or "I create a Boat whose owner is me". Tell the story in a sentence of its own.'
)
_TYPES = ("a number", "some text", "a player", "a time", "a list of players")


def read_application(under: str, text: str, vocabulary: Vocabulary, rule: str = "") -> Applied:
    if changes := _rule_changes(_IT_WORKS.sub(under, _I.sub("", text))):
        return Applied(changes)
    text = re.sub(r"\A(i) (?:hereby|now) ", r"\1 ", text, flags=re.IGNORECASE)
    text = _CALLED.sub(r"\1 whose name is ", text)
    found, ground = _effects(text, vocabulary, rule), ""
    for deed, rest in _after_deed(text, vocabulary, rule) if isinstance(found, Fault) else ():
        if not isinstance(after := _effects(rest, vocabulary, rule), Fault):
            found, ground = after, deed
            break
    if isinstance(found, Fault):
        # Advice on declaring names is for the authors of rules.
        cause = f"The bot cannot follow \u201c{found.words}\u201d." if "declare" in found.cause else found.cause
        return Applied(fault=f"{cause} {_ADVICE}" if found.words else cause)
    effects, coined = found
    names = vocabulary.adding(name for sentence in coined.sentences for name in declared(sentence))
    return Applied([], effects, coined.sentences, coined.says, _as_action(effects, names, rule), ground=ground)


def _effects(text: str, vocabulary: Vocabulary, rule: str) -> tuple[OneOff, Compiled] | Fault:
    if signed := _SIGNED.fullmatch(text):
        who = signed["who"] or "I"
        text = f"{who} {'gain' if signed['sign'] == '+' else 'lose'}{'s' * (who != 'I')} {signed['amount']}"
    found = _with_new_names(text, vocabulary, Compiled(), count())
    if isinstance(found, Fault) and (bare := _without_reason(text, vocabulary, rule)):
        return _with_new_names(bare, vocabulary, Compiled(), count())
    return found


def _is_rules_deed(words: str, vocabulary: Vocabulary, rule: str) -> bool:
    """Whether they begin with a verb of the rule's, and could not be a price, a condition or a change of their own."""
    # "My two kittens" says no more than "my kittens".
    verb, *rest = re.sub(rf"\bmy {NUMBER} ", "my ", words).split()
    stems = {verb.casefold(), *bases(verb.casefold())}
    if not stems.isdisjoint(_CHANGING) or _GOVERNING.search(words) or _UNDONE.search(words):
        return False
    if any(it.verb and it.verb.words.split()[0] in stems for it in vocabulary.all("verb")):
        return False
    assets = "|".join(re.escape(it.other) for it in vocabulary.all("currency"))
    if re.search(
        rf"\b(?:{NUMBER}|twice|thrice|all|some|(?:an?|another) (?:{assets}))\b", " ".join(rest), re.IGNORECASE
    ):
        return False
    return any(form in re.findall(r"\w+", rule.casefold()) for stem in stems for form in forms(stem))


def _without_gain(deed: str, rest: str) -> str:
    """In "I foster a puppy and gain 1 Puppy", the puppy is what is gained, and so is no price."""
    gained = _ONE_GAINED.match(rest)
    return re.sub(rf" (?:an?|another|one|1) {gained[1]}\b", "", deed, flags=re.IGNORECASE) if gained else deed


def _after_deed(text: str, vocabulary: Vocabulary, rule: str) -> Iterator[tuple[str, str]]:
    """ "I herd my yaks and gain 15 Yaks", as the deed and a sentence that says what comes of it."""
    for joint in islice(_CONSEQUENCE.finditer(text), _MOST_JOINTS):
        deed, rest = _DOER.fullmatch(text[: joint.start()]), text[joint.end() :]
        if deed and rest and _is_rules_deed(_without_gain(deed[1], rest), vocabulary, rule):
            verb, _, more = rest.partition(" ")
            yield deed[0], rest
            yield from ((deed[0], f"I {plain} {more}") for plain in (bases(verb) if verb.endswith("ing") else [verb]))


def _without_reason(text: str, vocabulary: Vocabulary, rule: str) -> str | None:
    """A reason at the end changes nothing, unless it might hold a condition, a multiple, a price or another party."""
    if not (reason := _REASON.search(text)) or _GOVERNING.search(reason[0]):
        return None
    currencies = [name.other for name in vocabulary.all("currency")]
    trades = any(word.casefold() in reason[0].casefold() for word in (*vocabulary.players, *currencies))
    deed = reason[0].strip(",.! ").partition(" ")[2]
    trades = trades and not (re.match(r"\w+ing\b", deed) and _is_rules_deed(deed, vocabulary, rule))
    return None if trades and reason["relation"] else text[: reason.start()] + "."


def _as_action(effects: OneOff, names: Vocabulary, rule: str) -> str:
    """Nothing, if the rule has a term that the sentence would leave out."""
    often = _OFTEN.search(rule)
    if _TERMS.search(_OFTEN.sub("", rule, 1)):
        return ""
    limits = []
    if often:
        most = number(often["count"]) if often["count"] else 1 if often["word"].lower() == "once" else 2
        limits.append(Limit(Number(most), cast(Period, often["period"].lower())))
    actor, verb = Select("_actor", "player"), declared_verb("claim")
    done = variables.renamed(effects.effects, {SPEAKING: actor.variable})
    action = variables.tidy(Action(verb, actor, terms=tuple(limits), effects=done))
    said = restate(action, Lexicon(names.adding(declared(action))))
    return said.words if said else ""


def _rule_changes(text: str) -> list[Change]:
    """Nothing, unless that is all that the text holds."""
    changes = read_changes(text[:1].upper() + text[1:])
    return changes if all(_is_rule_change(leaf.action) for leaf in leaves(changes)) else []


def _is_rule_change(action: object) -> bool:
    if isinstance(action, model.Perform):
        return isinstance(action.order, orders.Mechanics)
    return isinstance(action, model.RuleAction | model.Enact)


def _with_new_names(
    text: str, vocabulary: Vocabulary, coined: Compiled, tries: Iterator[int]
) -> tuple[OneOff, Compiled] | Fault:
    """Each declaration that a new name could have is tried, and the checker decides which fits its use."""
    compiled = compile_effects(text, vocabulary, proposal=False)
    if not isinstance(compiled, Refused):
        return compiled, coined
    fault, spellings = compiled.faults[0], _spellings(vocabulary)
    for name, declaration in _candidates(text, fault, vocabulary):
        if next(tries) >= _MOST_TRIES or isinstance(new := compile_rule(declaration, vocabulary), Refused):
            continue
        wider = vocabulary.adding(each for sentence in new.sentences for each in declared(sentence))
        both = Compiled(coined.sentences + new.sentences, (*coined.says, declaration))
        if len(wider.names) == len(vocabulary.names):
            continue
        if isinstance(found := _with_new_names(text, wider, both, tries), Fault):
            continue
        words = [each.name for sentence in found[1].sentences for each in declared(sentence)]
        if any(re.search(rf"\b{re.escape(name)}\s+{re.escape(singular(it))}", text, re.IGNORECASE) for it in words):
            continue  # Two words side by side are more likely one name than two new ones.
        spelt = {name.casefold(), singular(name).casefold()}
        slips = (word for word in sorted(spellings.keys() - _OWN) for form in spelt if _one_letter_apart(form, word))
        if near := spellings.get(next(slips, "")):
            return Fault(text, f'"{name}" is one letter from "{near}", so it is not clear whether it is a new name.')
        return found
    return fault


def _spellings(vocabulary: Vocabulary) -> dict[str, str]:
    words = [word for name in vocabulary.names.values() if name.sort != "verb" for word in (name.name, name.other)]
    return {word.casefold(): word for word in (*words, *vocabulary.players) if word}


def _candidates(text: str, fault: Fault, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """The name at fault, with each declaration that it could have."""
    kinds = [it.name for it in vocabulary.all("kind") if it.name.casefold() in text.casefold()]
    kinds = [kind for kind in kinds if kind.casefold() not in _OWN]
    for owned in _OWNED.finditer(text, max(fault.start - len("whose "), 0), fault.end + len(" of")):
        # Kinds can share the name of a property.
        yield from ((owned[1], declaration) for declaration in _properties(owned[1], kinds))
    if (written := _NAME.match(text, fault.start)) and written[0].casefold() not in _spellings(vocabulary):
        name, after_the = " ".join(written[0].split()), text[: fault.start].casefold().split()[-1:] == ["the"]
        yield from ((name, declaration) for declaration in _declarations(name, after_the, kinds))


def _properties(name: str, kinds: list[str]) -> list[str]:
    return [f"Each {kind} has a {name}, which is {type_}." for kind in kinds for type_ in _TYPES]


def _declarations(name: str, after_the: bool, kinds: list[str]) -> Iterator[str]:
    """The likeliest first. A property may be of a player, or of any of the `kinds`."""
    one = singular(name)
    currency = f"{name if one != name else plural(name)} are a currency."
    properties = _properties(name, [*kinds, "player"])
    yield from [currency, *properties] if one != name else [*properties, currency]
    yield f"{one} is {'an office' if after_the else 'a status'}."
    yield f"A {one} is a kind of thing."
    if after_the:
        yield from (f"The {name} is {type_}." for type_ in (*_TYPES, "a thing"))
        yield f"The {name} is a player, at first nobody."


def _one_letter_apart(one: str, other: str) -> bool:
    """One is changed, added or left out, or two are swapped."""
    start = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    if start is None:
        return bool(other) and abs(len(one) - len(other)) == 1
    one, other = one[start:], other[start:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one == other[1::-1] + other[2:]
