"""The words for whole sentences, and for the terms of an action."""

from nomicbot.meaning.language import built_in
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.effects import Create
from nomicbot.meaning.language.phrases import Act, Phrase, Select, Type
from nomicbot.meaning.language.sentences import OneOff, Sentence, Term
from nomicbot.readers.rules.forms.actions import is_idle
from nomicbot.readers.rules.forms.words import WEEKDAYS
from nomicbot.readers.rules.lexicon import plural as plural_of
from nomicbot.readers.rules.lexicon import singular
from nomicbot.readers.rules.logic import conjuncts
from nomicbot.readers.rules.saying import acts
from nomicbot.readers.rules.saying.conditions import condition, conditions
from nomicbot.readers.rules.saying.effects import effects
from nomicbot.readers.rules.saying.mentions import SUBJECT, Mentions, Unsayable
from nomicbot.readers.rules.saying.phrases import Level, figure, role_for, say
from nomicbot.readers.rules.typed import is_thing, listed, with_article
from nomicbot.readers.rules.variables import alike
from nomicbot.readers.rules.wordings import plain, wordings, words_of


def sentence(m: Mentions, whole: Sentence | OneOff) -> str:
    words = _declaration(m, whole) or _about_verbs(m, whole) or _occasion(m, whole)
    return f"{words[0].upper()}{words[1:]}."


def _type(m: Mentions, type_: Type) -> str:
    if type_.options:
        return f"one of {listed(type_.options)}"
    if type_.many:
        return f"a list of {m.plural(type_.name)}"
    return "some text" if type_ == p.TEXT else with_article(type_.name)


def _some(name: str) -> str:
    return name if singular(name) != name and name[-2:] != "as" else with_article(name)


def _bound(m: Mentions, kind: str, variable: str) -> str:
    m.mention(p.Variable(variable), kind)
    return with_article(kind) + m.label(variable)


def _declaration(m: Mentions, whole: Sentence | OneOff) -> str:
    match whole:
        case core.Kind(name, plural, names, count):
            if names:
                return f"{listed(names)} {f'are {plural}' if len(names) > 1 else f'is {with_article(name)}'}"
            if count:
                return f"there are {count} {plural}" if count > 1 else f"there is 1 {name}"
            return (
                f"{with_article(name)} is a kind of thing"
                if plural == plural_of(name)
                else f"{plural} are a kind of thing"
            )
        case core.Thing(name):
            return f"the {name} is a thing"
        case core.Grid(name, _, plural, columns, rows):
            return f"the {name} is a grid of {columns} by {rows} {plural}"
        case core.Currency(singular, plural):
            return f"{'the ' * plural[0].islower()}{plural} {'is' if plural == singular else 'are'} a currency"
        case core.Status(name, _, kind, office):
            if kind != "player" or name[0].islower():
                return f"the {name} is an office" if office else f"{with_article(kind)} can be {name}"
            return f"{name} is {'an office' if office else 'a status'}"
        case core.Stored(kind, name, type_, first, variable, bounds):
            words = (
                f"each {_bound(m, kind, variable).partition(' ')[2]} has {_some(name)}, which"
                if kind
                else f"the {name}"
            )
            ends = f" from {bounds[0]} to {bounds[1]}" if bounds else ""
            needed = not kind and is_thing(type_) and not type_.many
            start = say(m, first, Level.PHRASE, role_for(type_)) if first else "nobody" * needed
            return f"{words} is {_type(m, type_)}{ends}{', at first ' * bool(start)}{start}"
        case core.Adjective(kind, name, variable, test, False):
            m.usual = name
            said = "passes" if name == "passes" else f"is {acts.standing(m, name, kind)}"
            return f"{_bound(m, kind, variable)} {said} if {condition(m, test)}"
        case core.Formula(kind, name, type_, value, variable, on):
            m.usual = name
            of = f" of {_bound(m, kind, variable)}" if kind else ""
            of += f" on {_bound(m, 'proposal', on)}" if on else ""
            verb = "are" if name in ("winners", "candidates") else "is"
            return f"the {name}{of} {verb} {say(m, value, Level.PHRASE, role_for(type_))}"
        case core.Rounding(name, direction):
            subject = f"{name} are" if m.lexicon.vocabulary.find("currency", name) else f"the {name} is"
            return f"{subject} rounded {direction}" if direction else f"{subject} not rounded"
    return ""


def _verb_words(m: Mentions, whole: core.Action | core.Routine) -> str:
    """In quotes if a noun among them would be taken for an argument, as it is unless the sentence creates one."""
    row = (*plain(words_of(whole.verb.words)), "")
    nouns = [each for at in range(1, len(row)) if row[at - 1] == "a" for each in m.lexicon.spelt("kind", row, at)]
    kinds = {name.name for each in nouns for name in m.lexicon.names("kind", each)}
    made = {node.kind for node in p.walk(whole) if isinstance(node, Create)}
    return f'"{whole.verb.words}"' if kinds - made else whole.verb.words


def _signature(m: Mentions, whole: core.Action | core.Routine) -> str:
    found = [_verb_words(m, whole)]
    idle = whole.arguments[0] if isinstance(whole, core.Action) and is_idle(whole, m.lexicon) else None
    for parameter, taken in zip(whole.verb.parameters, whole.arguments, strict=True):
        found.append(parameter.preposition)
        if parameter.asset or parameter.type.options:
            label = m.label(taken.variable)
            m.mention(p.Variable(taken.variable), taken.kind, weak=True, asset=parameter.asset)
            found.append((f"some {parameter.asset}" if parameter.asset else _type(m, parameter.type)) + label)
        elif parameter.type.many:
            found.append("some " + say(m, taken, role="list").removeprefix("the "))
        else:
            words = acts.argument(m, taken, "a")
            words = f"any {words.partition(' ')[2]}" if taken is idle else words
            found.append(words[1:-1] if words.startswith("(") else words)
    return " ".join(filter(None, [*found, whole.verb.ending]))


def _if(m: Mentions, test: Phrase | None, before: str = ", ") -> str:
    return f"{before}if {condition(m, test)}" if test else ""


def _modal(m: Mentions, act: Act, modal: str) -> str:
    if (
        acts.passive_place(act) is not None
        and act.arguments[0]
        and (acts.verb_of(m, act.verb).subject or act.verb in built_in.ONLY_BARRED)
    ):
        what = acts.party(m, act.arguments[0], "a", SUBJECT)
        return f"{what} {modal} be {acts.verb_phrase(m, act, 'participle', gap=0)}"
    return f"{acts.doer(m, act)} {modal} {acts.verb_phrase(m, act, 'plain')}"


def _about_verbs(m: Mentions, whole: Sentence | OneOff) -> str:
    match whole:
        case core.Action(_, who, _, given, done, (), ()):
            actor = acts.party(m, who, "a", SUBJECT)
            m.mentioned = (m.mentioned[-1]._replace(node=p.Variable(who.variable), weak=False, several=False),)
            words = f"{actor} can {_signature(m, whole)}{', ' * bool(given)}{terms(m, given)}"
            bare = not done and len(words.split()) <= 4 and whole.verb not in built_in.VERBS
            return words if bare or (not done and whole.verb in built_in.VERBS) else f"{words}: {effects(m, done)}"
        case core.Routine(_, who, _, done):
            m.mention(p.Variable(who.variable), "player")
            return f"to {_signature(m, whole)}: {effects(m, done)}"
        case core.Bar(act, p.Not(p.InPublic()), ()):
            return f"{_modal(m, act, 'can')} only in public"
        case core.Bar(act, test, excepted):
            words = _modal(m, act, "cannot")
            if excepted:
                verbs = [" ".join(wordings(acts.verb_of(m, key))[0].words) for key in excepted]
                words += f", except to {listed(verbs, 'or')}{',' * bool(test)}"
            if isinstance(test, p.Not) and not isinstance(test.condition, p.Did | p.Exists):
                return f"{words} unless {condition(m, test.condition)}"
            return words + _if(m, test, " ")
        case core.Only(act, given):
            return f"{_modal(m, act, 'can')} only {terms(m, given)}"
        case core.Instead(act, done, test):
            return f"when {_modal(m, act, 'would')}{_if(m, test)}, instead: {effects(m, done)}"
    return ""


def _occasion(m: Mentions, whole: Sentence | OneOff) -> str:
    match whole:
        case OneOff(done):
            return effects(m, done)
        case core.Trigger(act, done, test, delay, limits):
            event = acts.event(m, act)
            words = f"{say(m, delay)} after {event}" if delay else f"when {event}"
            return f"{words}{_if(m, test)}{', ' * bool(limits)}{terms(m, limits)}: {effects(m, done)}"
        case core.Whenever(test, done, False, limits):
            words = condition(m, test)
            words = f"whenever {f'({words})' if m.explicit else words}{', ' * bool(limits)}{terms(m, limits)}"
            return f"{words}: {effects(m, done)}"
        case core.Repeating(length, done):
            return f"every {say(m, length)}: {effects(m, done)}"
        case core.Weekly(weekday, minute, done):
            day = "day" if weekday is None else WEEKDAYS[weekday]
            return f"each {day} at {minute // 60:02}:{minute % 60:02}: {effects(m, done)}"
        case core.Duty(act, who, owed, length, test, otherwise):
            words = f"when {acts.event(m, act)}{_if(m, test)}"
            members = m.members
            words += f", {acts.party(m, who, 'each', SUBJECT)} must "
            with m.inside():
                words += " or ".join(acts.verb_phrase(m, each, "plain") for each in owed)
            m.members = members
            time = acts.until(length)
            words += f" before {say(m, time, Level.SUM)}" if time else f" within {say(m, length, Level.SUM)}"
            with m.inside(who):
                return f"{words}. Otherwise: {effects(m, otherwise)}" if otherwise else words
    raise Unsayable


def terms(m: Mentions, given: tuple[Term, ...]) -> str:
    return ", ".join(_term(m, each) for each in given)


def _voters(m: Mentions, who: Phrase, every: bool = True) -> str:
    with m.inside():
        if every:
            return say(m, who)
        return acts.party(m, who, "a", SUBJECT) if isinstance(who, Select) else say(m, who, case=SUBJECT)


def _term(m: Mentions, term: Term) -> str:
    match term:
        case core.Limit(tally=""):
            return _limit(m, term)
        case core.Requirement(test):
            m.parts[term] = tuple(conditions(m, conjuncts(test)))
            words = " and ".join(m.parts[term])
            return f"if {words[1:-1] if isinstance(test, p.Or) else words}"
        case core.Price(asset, amount, to):
            with m.followed():
                return f"by paying {f'{say(m, to)} ' if to else ''}{acts.money(m, amount, asset)}"
        case core.Secretly():
            return "secretly"
        case core.Consent(who, p.Arithmetic("plus", p.Rounded(p.Share(1, 2, p.Count(same))), _)) if alike(who, same):
            return f"with the consent of most of {_voters(m, who)}"
        case core.Consent(who, count):
            return f"with the consent of {f'{figure(m, count)} of ' if count else ''}{_voters(m, who)}"
        case core.Support(count):
            return f"with {figure(m, count)} support"
        case core.Objection(p.Count(Select(_, "player", (), None, None, False))):
            return "with notice"
        case core.Objection(count):
            return "without objection" if count == p.Number(1) else f"without {figure(m, count)} objections"
        case core.Confirmation(who, words, _, count) if count:
            with m.inside():
                return f'if {figure(m, count)} {say(m, who, role="list").removeprefix("the ")} confirm "{words}"'
        case core.Confirmation(who, words, every):
            with m.inside(nested=True):
                subject = say(m, who, role="each") if every and isinstance(who, Select) else _voters(m, who, every)
            return f'if {subject} confirms "{words}"'
        case core.Vote(who, odds):
            return f"by a {f'{figure(m, odds)} to 1 ' if odds else ''}vote of {_voters(m, who)}"
        case core.Within(length):
            return f"within {say(m, length, Level.SUM)}"
    raise Unsayable


def _limit(m: Mentions, limit: core.Limit) -> str:
    total, on = m.about(p.Variable(limit.total)), m.about(p.Variable(limit.on))
    if total:
        words = f"up to {figure(m, limit.most)} {total.asset}"
    else:
        words = "once" if limit.most == p.Number(1) else f"{figure(m, limit.most)} times"
    words += (
        f" every {say(m, limit.every)}" if limit.every else f" per {limit.per or 'game'}" if limit.per or total else ""
    )
    return words + (f" for each {on.kind}" if on else "") + " in all" * limit.shared
