"""The words for effects."""

import re
from string import ascii_lowercase

from nomicbot.meaning.language import effects as e
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.effects import Effect
from nomicbot.meaning.language.phrases import Act, Select
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.logic import negated
from nomicbot.readers.rules.saying import acts
from nomicbot.readers.rules.saying.conditions import condition
from nomicbot.readers.rules.saying.mentions import OWNER, SUBJECT, Mentions, Unnamed, Unsayable
from nomicbot.readers.rules.saying.phrases import Level, figure, measure, member_of, role_for, say, type_of
from nomicbot.readers.rules.typed import with_article
from nomicbot.readers.rules.wordings import OWN_VERBS

_GOVERNING = (e.If, e.ForEach, e.After, e.Repeat)


def effects(m: Mentions, parts: tuple[Effect, ...], *, outermost: bool = True, closed: bool = False) -> str:
    """Letters or brackets show how far each `if` governs. `closed` is for effects that an `otherwise` follows."""
    if not parts:
        return "nothing happens"
    found = [_effect(m, part) for part in parts]
    if (
        outermost
        and any(isinstance(part, _GOVERNING) for part in parts[:-1])
        and len(parts) <= ascii_lowercase.index("i")
    ):
        return "; ".join(f"({letter}) {words}" for letter, words in zip(ascii_lowercase, found, strict=False))
    open_ = [isinstance(part, _GOVERNING) and (closed or at < len(parts) - 1) for at, part in enumerate(parts)]
    return "; ".join(f"({words})" if bracket else words for words, bracket in zip(found, open_, strict=True))


def _governed(m: Mentions, parts: tuple[Effect, ...], member: Select | None = None, *, closed: bool = False) -> str:
    with m.inside(member):
        return effects(m, parts, outermost=False, closed=closed)


def _effect(m: Mentions, part: Effect) -> str:
    members = m.members
    words = _block(m, part) if isinstance(part, _GOVERNING) else _simple(m, part)
    m.members, m.doer = members, None
    return words


def _block(m: Mentions, part: e.If | e.ForEach | e.After | e.Repeat) -> str:
    with m.inside():
        match part:
            case e.If(test, then, otherwise):
                nests = bool(otherwise) or any(
                    getattr(each, "otherwise", ()) for each in then[-1:] if isinstance(each, e.If)
                )
                words = f"{_opening(m, test)}: {_governed(m, then, closed=nests)}"
                return f"{words}; otherwise: {_governed(m, otherwise)}" if otherwise else words
            case e.ForEach(what, parts, order):
                words = say(m, what, role="each")
                words = f"each of ({words})" if not words.lstrip("(").startswith("each") else words
                words = words[1:-1] if words.startswith("(") else words
                if order:
                    words += f", from the {'highest' if order.highest else 'lowest'} {measure(m, order.by, what)}"
                return f"for {words}: {_governed(m, parts, what)}"
            case e.After(p.Arithmetic("minus", time, p.Clock("now")), parts):
                return f"at {say(m, time, Level.SUM)}: {_governed(m, parts)}"
            case e.After(length, parts):
                return f"after {say(m, length, Level.SUM)}: {_governed(m, parts)}"
            case e.Repeat(times, parts):
                return f"{figure(m, times)} times: {_governed(m, parts)}"


def _opening(m: Mentions, test: p.Phrase) -> str:
    if isinstance(test, p.Compare) and (test.left, test.comparison) == (p.Dice(1, 100), "<="):
        chance = figure(m, test.right)
        return f"with {'an' if re.fullmatch('8.?|11|18', chance) else 'a'} {chance}% chance"
    return f"if {condition(m, test)}"


def _held(m: Mentions, what: p.Phrase) -> str:
    return say(m, what, role="one" if variables.only_names(what) else "any")


def _place(m: Mentions, place: e.Place, rest: object = None) -> str:
    owner = getattr(place, "of", None)
    several = (
        isinstance(owner, Select)
        and not (owner.rank or owner.random)
        and (owner.variable in variables.used(rest) or not owner.where)
    )
    with m.followed():
        words = say(m, place, role="each" if several else "any")
    if several and isinstance(owner, Select):
        m.concerning(owner)
    m.mentioned = tuple(each._replace(weak=True) if each.node is place else each for each in m.mentioned)
    return words


def _simple(m: Mentions, part: Effect) -> str:
    match part:
        case e.Do(act):
            return _deed(m, act)
        case e.Set(place, p.Listed(())) if role_for(type_of(m, place)) == "list":
            return f"clear {_place(m, place)}"
        case e.Set(place, p.Listed(())) if type_of(m, place) != p.PLAYER:
            return f"set {_place(m, place)} to {m.nothing}"
        case e.Set(place, value):
            return f"set {_place(m, place, value)} to {say(m, value, Level.PHRASE, role_for(type_of(m, place)))}"
        case e.Increase(place, by, decrease):
            return f"{'decrease' if decrease else 'increase'} {_place(m, place, by)} by {say(m, by, Level.PHRASE)}"
        case e.Add(what, to, front):
            with m.followed():
                return f"add {_held(m, what)} to {'the front of ' * front}{_place(m, to)}"
        case e.Remove(what, out_of):
            with m.followed():
                return f"remove {_held(m, what)} from {_place(m, out_of)}"
        case e.Create(variable, kind, properties):
            label, found = m.label(variable), []
            for name, value in properties:
                with m.followed(len(properties) > 1):
                    type_ = type_of(m, p.Property(kind, name, p.NOBODY))
                    found.append(f" whose {name} is {say(m, value, Level.SUM, role_for(type_))}")
            m.mention(p.Variable(variable), kind)
            return f"create {with_article(kind)}{label}{' and'.join(found)}"
        case e.Destroy(what):
            return f"destroy {say(m, what)}"
        case e.Forfeit(who, to):
            subject = acts.party(m, who, "each", SUBJECT)
            doer = m.about(who) or m.about(p.Variable(getattr(who, "variable", "")))
            whose = "my" if subject == "I" else "its" if doer and not doer.person else "eir"
            verb = ("pay" if to else "lose") + "s" * (subject != "I")
            return f"{subject} {verb} {f'{say(m, to)} ' if to else ''}all {whose} holdings"
        case e.Announce(text):
            return f"announce {say(m, text, Level.PHRASE)}"
        case e.Tell(who, text):
            with m.followed():
                return f"tell {acts.party(m, who, 'each')} {say(m, text)}"
        case e.Elect(office, which):
            return f"elect {say(m, which)}" if which else f"elect the {office}"
        case e.Let(variable, value):
            if not (name := m.name(variable)):
                raise Unnamed(variable)
            with m.inside():
                words = say(
                    m, value, Level.PHRASE, "one" if m.explicit and isinstance(value, Select) and value.where else "any"
                )
                kind = m.mentioned[-1].kind if m.mentioned and m.about(value) else getattr(value, "kind", "number")
            m.mention(p.Variable(variable), kind)
            return f"let {name} be {words}"
        case e.Require(test):
            words = condition(m, test)
            m.parts[part] = (words,)
            return (
                f"the action fails unless ({words})"
                if not isinstance(test, p.Not)
                else f"the action fails if ({condition(m, negated(test))})"
            )
    raise Unsayable


def _deed(m: Mentions, act: Act) -> str:
    if act.verb == "retract vote" and act.subject and act.arguments[0]:
        whose = f"the vote of {say(m, act.subject, Level.ATOM)}"
        whose = f"{say(m, act.subject, case=OWNER)} vote" if isinstance(act.subject, p.Variable) else whose
        return f"cancel {whose} on {say(m, act.arguments[0])}"
    if act.verb == "enact" and act.arguments[0]:
        return f"enact a rule reading {say(m, act.arguments[0])}"
    if act.verb == "transmute":
        return f"{acts.verb_phrase(m, act, 'plain', effect=True)} to immutable"
    if act.subject is not None:
        who = acts.party(m, act.subject, "each", SUBJECT)
        # After "each", a pronoun would mean the member.
        if (kind := member_of(m, act.subject)) and not variables.used(act.arguments):
            who = f"each {kind} in {who}"
        m.doer = m.about(act.subject) or m.about(p.Variable(getattr(act.subject, "variable", "")))
        several = (
            who == "I"
            or who.startswith("those ")
            or isinstance(act.subject, p.Listed)
            or bool(re.match(r"the \S+ (high|low)est |\d+ random ", who))
        )
        return f"{who} {acts.verb_phrase(m, act, 'plain' if several else 'present', effect=True)}"
    if act.verb in OWN_VERBS and act.verb != "end":
        return acts.verb_phrase(m, act, "plain", effect=True)
    return f"{acts.doer(m, act)} {acts.verb_phrase(m, act, 'present', effect=True)}"
