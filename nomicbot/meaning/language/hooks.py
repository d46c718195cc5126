"""The hooks that a sentence needs. It is found by the verb that it concerns, so no other verb costs it anything."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import structs

from nomicbot.meaning.language import built_in
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.phrases import NUMBER, PLAYER, TEXT, Act, Length, walk
from nomicbot.meaning.language.sentences import Parameter, Sentence, Verb
from nomicbot.meaning.language.vocabulary import Name
from nomicbot.meaning.manifest import Declaration

OWN_VERBS = {verb.key: verb for verb in built_in.VERBS}
BALLOTS = {"for": "vote for", "against": "vote against", "abstain": "abstain on"}
VOTING = ("vote on", *BALLOTS.values())
ACTIONS = {
    "join": "register", "leave": "forfeit", "submit": "propose", "invoke": "invoke", "judge": "judge",
    "retract vote": "retract", "change vote": "vote", **dict.fromkeys(VOTING, "vote"),
}  # fmt: skip
"""The actions by which the game's own verbs are done."""
_TAKEN = {*ACTIONS.values(), *OWN_VERBS, "ruling", "support", "object", "dispute"}
"""A declared verb with one of these for its words, as in `vote a player off`, is known by its whole key."""
DEFINITIONS = {
    ("player", "weight"): ["weight"], ("player", "starting points"): ["starting points"],
    ("proposal", "quorum"): ["quorum"], ("proposal", "voting period"): ["voting period"],
    ("proposal", "electorate"): ["electorate"], ("proposal", "passes"): ["majority"],
    ("case", "candidates"): ["first judges", "later judges"], ("case", "judging period"): ["judging period"],
    ("", "winners"): ["winners"], ("", "cycle length"): ["cycle"],
}  # fmt: skip
"""The values under which rules with code ask for what a sentence can redefine."""
VALUE_OF, PLAYERS_WHO_ARE = "value of ", "players who are "
"""By defining a value whose name begins so, a rule with code gives the language a number or an adjective."""
POST_TEXTS = "texts of posts"
"""A post's words are kept with it only while some rule has this hook."""
EXTRA_VOTES = ("player", "extra votes")
"""A formula of this name adds to those of other rules."""

SUPPORT, OBJECT, WITHDRAW = "support a motion", "object to a motion", "withdraw a motion"
_MOTION = "[the] motion [number|no|#] [.] {motion:int}"
_MOTION_PHRASES = {
    SUPPORT: f"I (support|second|accept|confirm|approve | consent|agree [to|with] | vote for) {_MOTION}",
    OBJECT: f"I (object [to] | oppose|refuse|decline|reject | vote against) {_MOTION}",
    WITHDRAW: f"I withdraw|retract|cancel [my] {_MOTION}",
}
STAND, STAND_DOWN, ELECT = "stand for", "withdraw from the election for", "vote in the election for"
_SLOT = re.compile(r"(?:\b(to|for|from|with|on|at|in|against) )?\{(\w+):(\w+)\}")
_SLOT_TYPES = {"number": "int", "player": "player", "text": "quote"}


@lru_cache(1024)
def action_name(verb: str) -> str:
    """The name by which a rule with code knows the action of a verb."""
    words = verb.partition("(")[0].strip()
    return ACTIONS.get(verb) or (verb if words in _TAKEN else words)


def code_verb(declared: Declaration) -> tuple[Verb, list[str]]:
    """The action of a rule with code as a verb, with the slot that each of its arguments fills."""
    return _code_verb(declared.name, "".join(declared.phrases[:1]))


@lru_cache(1024)
def _code_verb(action: str, pattern: str) -> tuple[Verb, list[str]]:
    slots = {name: (before, kind) for before, name, kind in _SLOT.findall(pattern)}
    types = {"int": NUMBER, "player": PLAYER}
    parameters = tuple(Parameter(types.get(kind, TEXT), before) for before, kind in slots.values())
    return structs.replace(core.declared_verb(action, parameters), words=action.lower()), list(slots)


def code_names(declared: Declaration) -> Iterator[Name]:
    """What one hook of a rule with code gives the language."""
    if declared.kind == "action" and declared.phrases and not declared.fallback:
        verb = code_verb(declared)[0]
        yield Name("verb", verb.key, verb=verb)
    elif declared.kind == "define" and declared.name.startswith(VALUE_OF):
        yield Name("value", declared.name.removeprefix(VALUE_OF), type=NUMBER)
    elif declared.kind == "define" and declared.name.startswith(PLAYERS_WHO_ARE):
        yield Name("adjective", declared.name.removeprefix(PLAYERS_WHO_ARE), "player")


def _words(text: str) -> str:
    """In the first person, and with none of a phrase's own marks."""
    text = re.sub(r"\b(?:eir|their)\b", "my", re.sub(r"[][(){}|]", " ", text))
    return re.sub(r"\b(?:emself|themself|themselves)\b", "myself", text)


def _slot(place: int, parameter: Parameter) -> str:
    type_ = parameter.type
    if type_.options:
        return f"{{a{place}:{'word' if all(option.isalnum() for option in type_.options) else 'text'}}}"
    if type_.many:
        return f"{{a{place}:things}}"
    unit = f" [of my] {_words(parameter.asset)}" if parameter.asset else ""
    return f"{{a{place}:{_SLOT_TYPES.get(type_.name, 'thing')}}}{unit}"


def wording(verb: Verb) -> str:
    slots = [_slot(place, parameter) for place, parameter in enumerate(verb.parameters, 1)]
    joints = [
        "[of]" if (it.preposition, it.type.name) == ("of", "currency") else _words(it.preposition)
        for it in verb.parameters
    ]
    arguments = " ".join(map(" ".join, zip(joints, slots, strict=True)))
    # What is given to a player can come before em or after.
    match [(each.preposition, each.type == PLAYER) for each in verb.parameters]:
        case [("", False), ("to", True)] | [("", False), ("of", False), ("to", True)]:
            arguments = f"({arguments.strip()} | {slots[-1]} {arguments.rpartition(' to ')[0]})"
        case [("", True), ("", False)]:
            arguments = f"({arguments.strip()} | {slots[1]} to {slots[0]})"
    words = "win [the game]" if verb.key == "win" else _words(verb.words)
    return " ".join(f"I {words} {arguments} {_words(verb.ending)}".split())


def _terms(terms: Iterable[core.Term]) -> Iterator[Declaration]:
    if any(isinstance(term, core.Agreement) for term in terms):
        for name, phrase in _MOTION_PHRASES.items():
            yield Declaration("action", name, [phrase], fallback=True)


def _elections(office: str) -> Iterator[Declaration]:
    named = f"[the] [office|post|position of] {_words(office)}"
    standing = (
        "I (stand|run [for election | in the election | as a candidate] | nominate myself [as a candidate]"
        f" | declare|announce (my candidacy | myself a candidate) | put (myself | my name) forward) for|as {named}"
    )
    leaving = f"I withdraw (my candidacy | from the election) for|as {named}"
    voting = f"I (vote | cast my vote) [for] {{candidate:player}} (as | for | to be | in the election for) {named}"
    yield Declaration("action", f"{STAND} {office}", [standing], fallback=True)
    yield Declaration("action", f"{STAND_DOWN} {office}", [leaving], fallback=True)
    yield Declaration("action", f"{ELECT} {office}", [voting], private=True, sealed=True, fallback=True)


def _own(sentence: Sentence) -> Iterator[Declaration]:
    match sentence:
        case core.Action(verb, terms=terms):
            secret = core.Secretly() in terms
            name = f"{verb.key}()" if verb.key in ACTIONS else action_name(verb.key)
            phrases = list(sentence.phrases or [wording(verb)])
            yield Declaration("action", name, phrases, private=secret or verb.key == "withdraw", sealed=secret)
            yield Declaration("on", f"do {verb.key}")
            yield from _terms(terms)
        case core.Routine(verb):
            yield Declaration("on", f"do {verb.key}")
        case core.Trigger(event) | core.Duty(event):
            yield Declaration("on", f"when {event.verb}")
            for owed in dict.fromkeys(act.verb for act in getattr(sentence, "acts", ())):
                yield Declaration("on", f"owe {owed}")
        case core.Whenever():
            yield Declaration("on", "watch")
        case core.Repeating(Length(unit="cycles")):
            yield Declaration("on", "when cycle starts")
        case core.Repeating() | core.Weekly():
            yield Declaration("on", "repeat")
        case core.Bar(Act("adopt")):
            yield Declaration("contribute", "shortfall")
        case core.Bar(Act("select")):
            yield Declaration("contribute", "disqualified")
        case core.Bar(act) | core.Only(act):
            yield Declaration("veto", action_name(act.verb))
            yield from _terms(getattr(sentence, "terms", ()))
        case core.Instead(act):
            yield Declaration("on", f"instead {act.verb}")
        case core.Status(name, office=True):
            yield from _elections(name)
        case core.Formula(kind, name) if (kind, name) == EXTRA_VOTES:
            yield Declaration("contribute", name)
        case core.Adjective("player", name, listed=True):
            yield Declaration("define", f"holders of {name.lower()}")
        case core.Formula(kind, name) | core.Adjective(kind, name):
            yield from (Declaration("define", value) for value in DEFINITIONS.get((kind, name), ()))
            if (kind, name) == ("proposal", "electorate"):
                yield Declaration("veto", "vote")
        case core.Provision("needs quorum"):
            yield Declaration("contribute", "quorum waived")
        case core.Provision(name):
            yield Declaration("define", name)
        case core.DefaultVote():
            yield Declaration("contribute", "default votes")


def declarations(sentence: Sentence) -> list[Declaration]:
    verbs = {node.verb for node in walk(sentence) if isinstance(node, Act)}
    found = list(_own(sentence))
    if verbs & {"become", "cease"}:
        found.append(Declaration("on", "qualities"))
    if verbs & {"day starts", "day ends", "month starts"}:
        found.append(Declaration("on", "days"))
    if verbs & {"post", "post text"}:
        found.append(Declaration("on", "posts"))
    if "post text" in verbs:
        found.append(Declaration("on", POST_TEXTS))
    return found
