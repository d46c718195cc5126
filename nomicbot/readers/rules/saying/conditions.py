"""The words for conditions."""

from collections.abc import Callable

from msgspec.structs import replace

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.phrases import Phrase, Select
from nomicbot.readers.rules.forms.words import MONTHS, WEEKDAYS
from nomicbot.readers.rules.saying import acts
from nomicbot.readers.rules.saying.mentions import SUBJECT, Mentions, Unsayable
from nomicbot.readers.rules.saying.phrases import (
    Level,
    Role,
    Said,
    clause_for,
    figure,
    member_of,
    say,
    type_of,
    words_for,
)
from nomicbot.readers.rules.typed import with_article

_PLURAL = {
    "is": "are",
    "has": "have",
    "does": "do",
    "contains": "contain",
    "begins": "begin",
    "ends": "end",
    "exists": "exist",
    "owns": "own",
}
Statement = tuple[Phrase, Callable[[], str]]
"""A subject, and what gives the words that are said of it once the subject has been mentioned."""


def condition(m: Mentions, node: Phrase) -> str:
    match node:
        case p.And(parts) | p.Or(parts):
            return f" {'and' if isinstance(node, p.And) else 'or'} ".join(conditions(m, parts))
        case p.Not(p.Exists(Select() as what, None)) if not (what.random or what.among or what.rank):
            return f"there is {say(m, what, role='no')}"
        case p.Exists(Select(variable, _, (*_, test), None, None, False) as what, None) if (
            not m.explicit and not isinstance(test, p.Is) and _is_about(m, test, variable) and _plain(what.where[:-1])
        ):
            return _quantified(m, replace(what, where=what.where[:-1]), test, "a")
        case p.Not(p.Exists(what, None)) if kind := member_of(m, what):
            return f"there is no {kind} in {say(m, what)}"
        case p.Exists(what, None) if kind := member_of(m, what):
            return f"there is {with_article(kind)} in {say(m, what)}"
        case p.Exists(what, None):
            return f"there is {say(m, what, role='a' if isinstance(what, Select) else 'any')}"
        case p.Every(what, test) | p.Exists(Select() as what, test) if test:
            return _quantified(m, what, test, "each" if isinstance(node, p.Every) else "a")
        case p.Today() | p.Not(p.Today()):
            day = node.condition if isinstance(node, p.Not) else node
            assert isinstance(day, p.Today)
            date = WEEKDAYS[day.weekday] if day.weekday is not None else f"{day.day} {MONTHS[(day.month or 1) - 1]}"
            return f"today is {'not ' * (day is not node)}{date}"
        case p.Usual() | p.Not(p.Usual()):
            return f"it would {'not ' * isinstance(node, p.Not)}usually pass"
    if found := _statement(m, node):
        with m.followed(m.explicit or not isinstance(found[0], Select)):
            subject = say(m, found[0], Level.SUM, "one" if isinstance(found[0], Select) else "any", SUBJECT)
        plural = subject == "I" or subject.startswith("those ") or _is_plural(m, found[0])
        return f"{subject} {_agreeing(found[1](), plural, subject == 'I')}"
    if isinstance(node, p.Not):
        return f"not ({condition(m, node.condition)})"
    if isinstance(node, p.Did):
        return f"{acts.doer(m, node.act)} {_did(m, node, '', None)}"
    raise Unsayable


def conditions(m: Mentions, parts: tuple[Phrase, ...]) -> list[str]:
    found = []
    for part in parts:
        with m.followed(part is not parts[-1] and m.explicit):
            words = condition(m, part)
        found.append(f"({words})" if isinstance(part, p.And | p.Or) or (m.explicit and len(parts) > 1) else words)
    return found


def _is_plural(m: Mentions, node: Phrase) -> bool:
    name = node.name if isinstance(node, p.Property | p.Value) else ""
    return isinstance(node, p.Holding) or bool(getattr(node, "items", ())) or name.startswith(("votes", "winners"))


def _agreeing(words: str, plural: bool, first_person: bool = False) -> str:
    first, space, rest = words.partition(" ")
    return ("am" if first_person and first == "is" else _PLURAL.get(first, first)) + space + rest if plural else words


def _is_about(m: Mentions, test: Phrase, variable: str) -> bool:
    found = _statement(m, test)
    return (
        found is not None
        and found[0] == p.Variable(variable)
        and not isinstance(getattr(test, "condition", None), p.Among)
    )


def _plain(tests: tuple[Phrase, ...]) -> bool:
    return all(isinstance(test, p.Is) for test in tests)


def _quantified(m: Mentions, what: Select, test: Phrase, role: Role) -> str:
    with m.followed():
        subject = say(m, what, role=role)
    found = _statement(m, test)
    if found and found[0] == p.Variable(what.variable) and not m.explicit:
        return f"{subject} {found[1]()}"
    with m.inside(what):
        return f"for {subject}, ({condition(m, test)})"


def _statement(m: Mentions, node: Phrase) -> Statement | None:
    no = "not " if isinstance(node, p.Not) else ""
    match node.condition if isinstance(node, p.Not) else node:
        case p.Is(what, "passes"):
            return what, lambda: "does not pass" if no else "passes"
        case p.Is(what, quality, kind):
            return what, lambda: f"is {no}{acts.standing(m, quality, kind)}"
        case p.Among(p.Variable() as what, Select(_, kind, (), None, None, False)) if kind != "player":
            return what, lambda: "does not exist" if no else "exists"
        case p.Among(what, p.Listed(())) if (type_ := type_of(m, what)) and type_ != p.PLAYER:
            return what, lambda: f"is {no}{'empty' if type_.many else m.nothing}"
        case p.Among(what, group):
            return what, lambda: f"is {no}{_group(m, group)}"
        case p.Exists(
            Select(variable, _, (*tests, p.Among(p.Property(_, "owner", owned), p.Variable() as owner))) as what, None
        ) if owned == p.Variable(variable) and not (m.explicit or what.rank or what.random or what.among):
            return (
                owner,
                lambda: f"{'does not own' if no else 'owns'} {say(m, replace(what, where=tuple(tests)), role='a')}",
            )
        case p.Compare(
            p.Holding(asset, p.Variable() as of), "<" | ">" as how, p.Holding(same, p.Variable() as other)
        ) if asset == same and not no:
            return of, lambda: f"has {'more' if how == '>' else 'fewer'} {asset} than {say(m, other)}"
        case p.Compare(p.Clock("time of day") as left, "<" | ">" as how, p.Length(p.Number(minute, 1), "minutes")) if (
            0 <= minute < 24 * 60
        ):
            return left, lambda: f"is {no}{'before' if how == '<' else 'after'} {minute // 60:02}:{minute % 60:02}"
        case p.Compare(p.Holding(asset, p.Variable() | p.Named() as of), "<=", p.Number(0)) if not no:
            return of, lambda: f"has no {asset}"
        case p.Compare(p.Holding(asset, p.Variable() | p.Named() | p.Property() as of), how, right) if (
            not m.explicit and not getattr(type_of(m, of), "many", False)
        ):
            return of, lambda: f"{'does not have' if no else 'has'} {acts.COMPARISONS[how]}{_held(m, right, asset)}"
        case p.Compare(left, how, right):
            return left, lambda: f"is {no}{_comparison(m, how, left, right)}{say(m, right, Level.SUM)}"
        case p.Multiple(amount, p.Number(2, 1)):
            return amount, lambda: "is odd" if no else "is even"
        case p.Multiple(amount, of):
            return amount, lambda: f"is {no}a multiple of {say(m, of)}"
        case p.Prime(amount):
            return amount, lambda: f"is {no}prime"
        case p.NextTo(what, square, None):
            return what, lambda: f"is {no}next to {say(m, square)}"
        case p.NextTo(what, square, through) if through:
            return what, lambda: f"is {no}connected to {say(m, square, Level.ATOM)} through {say(m, through)}"
        case p.Contains(text, how, part):
            return text, lambda: f"{'does not ' + _agreeing(how, True) if no else how} {say(m, part)}"
        case p.Would(proposal, change, rules):
            return proposal, lambda: f"would {no}{change} {acts.party(m, rules, 'a') if rules else 'a rule'}"
        case p.Did(act) as did if about := act.subject or (act.arguments[0] if act.arguments else None):
            return about, lambda: _did(m, did, no, acts.passive_place(did.act))
    return None


def _held(m: Mentions, amount: Phrase, asset: str) -> str:
    return acts.money(m, amount, asset) if isinstance(amount, p.Number) else f"{figure(m, amount)} {asset}"


def _comparison(m: Mentions, how: str, *sides: Phrase) -> str:
    timed = any(
        getattr(each, "reading", "").startswith(("now", "end"))
        or isinstance(each, p.Date | p.Latest)
        or type_of(m, each) == p.TIME
        for each in sides
    )
    return {"=": "", **({"<": "before ", ">": "after "} if timed else {})}.get(how, acts.COMPARISONS[how])


def _group(m: Mentions, group: Phrase) -> str:
    if m.members and m.nested and group == m.members[-1].node and say(m, group) in ("em", "it"):
        return f"{say(m, group)}self"
    type_ = type_of(m, group)
    if isinstance(group, Select) and not group.rank:
        return acts.party(m, group, "a")
    if (
        isinstance(group, p.Pieces)
        or (isinstance(group, Select) and group.rank and group.rank.count)
        or (type_ and type_.many)
    ):
        return f"in {say(m, group)}"
    return f"{'one of ' * bool(getattr(group, 'items', ()))}{say(m, group)}"


def _did(m: Mentions, node: p.Did, no: str, gap: int | None, *, passive: bool = True) -> str:
    with m.followed(bool(node.least or node.window)):
        done = acts.verb_phrase(m, node.act, "participle", gap=gap)
    often = f" at least {figure(m, node.least)} times" if node.least else ""
    has = f"has {no}{'already ' * node.already}{'been ' * (passive and gap is not None)}"
    return f"{has}{done}{often}{acts.window(m, node.window)}"


@clause_for.register
def _clause(node: p.Node, m: Mentions, member: Select, plural: bool) -> str:
    variable, who = p.Variable(member.variable), member.kind == "player"
    test: Phrase = node  # type: ignore[assignment]
    match test:
        case p.Not(p.Among(what, group)) if (
            what == variable
            and group != p.NOBODY
            and _comes_first(test, member)
            and not getattr(type_of(m, group), "many", False)
        ):
            with m.outside():
                return f"other than {say(m, group, Level.CHOICE if isinstance(group, p.Listed) else Level.OPERAND)}"
        case p.Did(act) | p.Not(p.Did(act)) if variable in act.arguments and isinstance(
            act.subject, p.Variable | p.Named
        ):
            did = test.condition if isinstance(test, p.Not) else test
            assert isinstance(did, p.Did)
            with m.outside():
                subject = say(m, act.subject, case=SUBJECT)
            done = _did(m, did, "not " * (did is not test), act.arguments.index(variable), passive=False)
            return f"that {subject} {done}"
        case p.Would(proposal, change, rules) if rules == variable:
            with m.outside():
                return f"that {say(m, proposal, Level.ATOM, 'one', SUBJECT)} would {change}"
    found = _statement(m, test)
    if found and not m.explicit:
        subject_node, words = found
        if subject_node == variable:
            return f"{'who' if who else 'that'} {_agreeing(words(), plural)}"
        if isinstance(subject_node, p.Property) and subject_node.of == variable and not subject_node.on:
            return f"whose {subject_node.name} {_agreeing(words(), _is_plural(m, subject_node))}"
    with m.inside(nested=False):
        return f"for {'whom' if who else 'which'} ({condition(m, test)})"


def _comes_first(test: Phrase, member: Select) -> bool:
    """`other than` reads well only straight after the noun."""
    return _plain(member.where[: member.where.index(test)])


def _as_phrase(node: Phrase, m: Mentions, role: Role) -> Said:
    return condition(m, node), Level.PHRASE


for _type in (
    p.Compare, p.Multiple, p.Is, p.Among, p.NextTo, p.Exists, p.Every, p.Contains, p.Did, p.Today, p.Would, p.Not,
    p.And, p.Or, p.Prime,
):  # fmt: skip
    words_for.register(_type, _as_phrase)
