"""The words for verbs with their arguments."""

import re
from typing import Literal

from nomicbot.english import inflection
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.built_in import LASTING
from nomicbot.meaning.language.phrases import Act, Phrase, Select
from nomicbot.meaning.language.sentences import Verb
from nomicbot.readers.rules.lexicon import reads_as_noun
from nomicbot.readers.rules.saying.mentions import OWNER, SUBJECT, Mentions, Unsayable
from nomicbot.readers.rules.saying.phrases import Level, Role, Said, figure, is_of_any, say, type_of, words_for
from nomicbot.readers.rules.typed import with_article
from nomicbot.readers.rules.wordings import OWN_VERBS, QUALITY, wordings, words_of

Tense = Literal["plain", "present", "past", "participle"]
COMPARISONS = {"<": "less than ", "<=": "at most ", "=": "exactly ", ">=": "at least ", ">": "more than "}
_FORMS = {
    "plain": str,
    "present": inflection.third_person,
    "past": inflection.past,
    "participle": inflection.participle,
}


def verb_of(m: Mentions, key: str) -> Verb:
    name = m.lexicon.vocabulary.find("verb", key)
    if not name or not name.verb:
        raise Unsayable
    return name.verb


def standing(m: Mentions, quality: str, kind: str = "player") -> str:
    name = m.lexicon.vocabulary.find("status", quality, kind)
    if not name or not reads_as_noun(name) or kind != "player":
        return quality
    if not name.office and re.search(
        rf"\b(?:is|are|be|been|not|bec[ao]mes?) {re.escape(quality.lower())}\b", m.written
    ):
        return quality
    return f"the {quality}" if name.office else with_article(quality)


def money(m: Mentions, amount: Phrase, asset: str, *, gained: bool = False) -> str:
    if isinstance(amount, p.Sum):
        return say(m, amount)
    if isinstance(amount, Select):
        test = amount.where[0] if amount.where else None
        bound = COMPARISONS[test.comparison] + f"{figure(m, test.right)} " if isinstance(test, p.Compare) else ""
        label = m.label(amount.variable)
        m.mention(p.Variable(amount.variable), "number", weak=True, asset=asset)
        return f"{bound or 'some ' * bool(label)}{asset}{label}"
    if amount == p.Number(1):
        known = m.lexicon.vocabulary.find("currency", asset)
        return f"1 {known.other if known and known.other else asset}"
    whole = amount.of if isinstance(amount, p.Share) else amount
    if (
        not gained
        and isinstance(whole, p.Holding)
        and whole.asset == asset
        and isinstance(whole.of, p.Variable)
        and not m.explicit
    ):
        words = say(m, amount)
        return f"all {words}" if whole is amount else words
    words = figure(m, amount)
    return words[1:-1] if words == f"(those {asset})" else f"{words} {asset}"


def argument(m: Mentions, node: Phrase, role: Role) -> str:
    if isinstance(node, Select) and node.kind in ("number", "text") and node.among is None:
        label = m.label(node.variable)
        m.mention(p.Variable(node.variable), node.kind, weak=True)
        ends = [figure(m, test.right) for test in node.where if isinstance(test, p.Compare)]
        bounds = f" from {ends[0]} to {ends[1]}" if len(ends) == 2 else ""
        return ("a number" if node.kind == "number" else "some text") + bounds + label
    return party(m, node, role)


def party(m: Mentions, node: Phrase, role: Role, case: int = 1) -> str:
    """A subject or an object. In an effect, `each` is for all but those that the words make one."""
    if isinstance(node, Select):
        known = (
            m.lexicon.vocabulary.find("status", getattr(node.where[0], "quality", ""), node.kind)
            if node.where
            else None
        )
        single = node.random or (known and known.office)
        if node.among is not None and not (node.where or node.rank or node.random):
            type_, spoken = type_of(m, node.among), m.about(node.among)
            several = isinstance(node.among, p.Listed) or (type_ and type_.many) or (spoken and spoken.several)
            role = role if several or (role == "a" and is_of_any(node.among)) else "one"
        elif ((single or (node.rank and not node.rank.count and case != SUBJECT)) and role == "each") or (
            known and known.office and len(node.where) == 1
        ):
            role = "one"
    words = say(
        m,
        node,
        Level.CHOICE if case == SUBJECT and isinstance(node, p.Listed) else Level.OPERAND,
        role if isinstance(node, Select) or (role == "a" and isinstance(node, p.Property)) else "any",
        case,
    )
    if role == "each" and isinstance(node, Select):
        m.concerning(node)
    return words


def until(length: Phrase) -> Phrase | None:
    """The time at which a length ends, if it was given so."""
    match length:
        case p.Arithmetic("minus", time, p.Clock("now")):
            return time
    return None


def verb_phrase(m: Mentions, act: Act, tense: Tense, *, effect: bool = False, gap: int | None = None) -> str:
    """The verb and its arguments, but for the one in the `gap`."""
    verb = verb_of(m, act.verb)
    if not wordings(verb):
        raise Unsayable
    wording, own = wordings(verb)[0], verb.key in OWN_VERBS
    first, *rest = (verb.words if not own else " ".join(wording.words).replace("speaker", "Speaker")).split()
    found = [_FORMS[tense](first), *rest]  # type: ignore[operator]
    given = dict(enumerate(act.arguments))
    for place, (before, at) in enumerate(wording.places):
        node = given.get(at)
        if at == QUALITY:
            kinds = [name.kind for name in m.lexicon.names("quality", words_of(act.about))]
            said = standing(m, act.about, "player" if "player" in kinds else kinds[0])
            found.append(act.about if f"for {act.about.lower()}" in m.written else said)
        elif node is not None:
            parameter = verb.parameters[at]
            found.append(" ".join(before) if own else parameter.preposition)
            asset = (
                act.about if verb.about == "asset" and parameter.type == p.NUMBER else "" if own else parameter.asset
            )
            with m.followed(any(given.get(later.at) for later in wording.places[place + 1 :]) or bool(verb.ending)):
                if act.verb in LASTING and (time := until(node)):
                    found[-1:] = ["until", say(m, time, Level.SUM)]
                    continue
                role: Role = "a" if not effect else "list" if parameter.type.many else "each"
                found.append(
                    ""
                    if at == gap
                    else money(m, node, asset, gained=verb.key == "gain")
                    if asset
                    else argument(m, node, role)
                )
    ending = verb.ending or " ".join(wording.ending).title()
    return " ".join(filter(None, [*found, ending]))


def passive_place(act: Act) -> int | None:
    """Which argument a verb with no subject is said of."""
    return 0 if act.subject is None and act.arguments and act.arguments[0] is not None else None


def doer(m: Mentions, act: Act) -> str:
    if act.subject is not None:
        with m.followed(isinstance(act.subject, Select) and m.explicit):
            words = party(m, act.subject, "a", SUBJECT)
        return words.replace("a player", "a person", act.verb == "join" and words.startswith("a player"))
    return "the game" if act.verb == "end" else "the Speaker"


def event(m: Mentions, act: Act, tense: Literal["present", "past", "perfect"] = "present") -> str:
    if act.verb.endswith((" starts", " ends")):
        return f"a {act.verb}" if tense == "present" else f"the {act.verb.removesuffix('s')}ed"
    if act.verb == "change":
        owner = f"{party(m, act.arguments[0], 'a', OWNER)}" if act.arguments and act.arguments[0] else "the"
        return f"{owner} {act.about} changes"
    if passive_place(act) is None:
        who = doer(m, act)
        form: Tense = "participle" if tense == "perfect" else "plain" if who == "I" and tense == "present" else tense
        return f"{who} {'has ' * (tense == 'perfect')}{verb_phrase(m, act, form)}"
    assert act.arguments[0] is not None
    what = party(m, act.arguments[0], "a", SUBJECT)
    if act.verb == "close" and tense == "present":
        return f"{what} closes"
    be = {"present": "is", "past": "was", "perfect": "has been"}[tense]
    return f"{what} {be} {verb_phrase(m, act, 'participle', gap=0)}"


def window(m: Mentions, during: p.Window | None) -> str:
    match during:
        case p.Current(period):
            return " today" if period == "day" else f" this {period}"
        case p.Previous(period):
            return " yesterday" if period == "day" else f" last {period}"
        case p.Last(
            p.Arithmetic("plus", p.Arithmetic("minus", p.Clock("now"), time), p.Length(p.Number(1, 1), "seconds"))
        ):
            return f" since {say(m, time, Level.ATOM)}"
        case p.Last(length):
            return f" in the last {say(m, length)}"
        case p.Since(act):
            with m.inside():
                return f" since {event(m, act, 'past')}"
    return ""


@words_for.register
def _times(node: p.Times, m: Mentions, role: Role) -> Said:
    with m.inside(nested=node.window is not None):
        if node.total is None:
            return f"the number of times that {event(m, node.act, 'perfect')}{window(m, node.window)}", Level.OPERAND
        places = [
            at for at, each in enumerate(node.act.arguments) if p.Variable(getattr(each, "variable", "")) == node.total
        ]
        if not places or node.act.subject is None:
            raise Unsayable
        asset = node.act.about or verb_of(m, node.act.verb).parameters[places[0]].asset
        who = say(m, node.act.subject, Level.ATOM, "a", SUBJECT)
        done = verb_phrase(m, node.act, "participle", gap=places[0])
        return f"the total {asset} that {who} has {done}{window(m, node.window)}", Level.OPERAND


@words_for.register
def _latest(node: p.Latest, m: Mentions, role: Role) -> Said:
    with m.inside():
        return f"the last time that {event(m, node.act, 'past')}", Level.OPERAND
