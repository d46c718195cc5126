"""The terms on which a verb can be done."""

from typing import cast

from nomicbot.english.grammar import Span
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.phrases import LENGTH, NUMBER, PLAYERS, Select
from nomicbot.meaning.language.sentences import Term
from nomicbot.readers.rules.forms.amounts import UNIT, length
from nomicbot.readers.rules.forms.effects import tested
from nomicbot.readers.rules.forms.names import asset_of
from nomicbot.readers.rules.logic import all_of
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import Forest, form
from nomicbot.readers.rules.typed import THINGS, Typed
from nomicbot.readers.rules.wordings import Words

Terms = tuple[Term, ...]


@form(
    "terms",
    "{parts:term} (([,] and | ,) [only] {parts:term} | &(by | secretly | within | without) {parts:term})*",
    example="once per cycle, by paying 2 points",
)
def terms(s: Scope, parts: tuple[Forest, ...]) -> Terms:
    found = tuple(term for part in parts for term in s.read(part))
    motion = any(isinstance(term, core.Agreement) for term in found)
    periods = sum(isinstance(term, core.Within) for term in found)
    if periods > motion:
        s.refuse("no motion")
    if motion and core.Secretly() in found:
        s.refuse("secret motion")
    return found


_PER = (
    f"[(per | a) per=(cycle|day|week|month|game)"
    f" | (each | per | in any) {{every:operand}} | each {UNIT} | each per=game]"
)
_EACH = "(on|for each | per) {on:noun}"
_SHARED = "shared=[in all | in total | between them]"


def _limit(s: Scope, most: p.Phrase, per: str, every: Forest | None, unit: str, shared: str, **more: str) -> Terms:
    gap = s.node(every, LENGTH) if every else length(s, unit).node if unit else None
    return (core.Limit(most, cast(p.Period, per) if per not in ("", "game") else None, gap, bool(shared), **more),)


@form(
    "term",
    f"[at most | up to | no more than] (word=(once|twice) | {{count:operand}} times|time) {_PER}"
    f" ({_SHARED} [{_EACH}] | {_EACH} shared=(in all))",
    example="3 times per week",
)
def limit(
    s: Scope, shared: str, word: str = "", count: Forest | None = None, per: str = "", every: Forest | None = None,
    unit: str = "", on: Forest | None = None,
) -> Terms:  # fmt: skip
    most = s.node(count, NUMBER) if count else p.Number(1 if word == "once" else 2)
    if not on:
        return _limit(s, most, per, every, unit, shared)
    kind = s.read(on).kind
    found = [each.typed.node for each in s.referents[1:] if each.typed.type.name == kind and each.again is None]
    if len(found) != 1 or not isinstance(found[0], p.Variable):
        s.refuse("not introduced", at=on)
    return _limit(s, most, per, every, unit, shared, on=found[0].name)


@form(
    "term",
    f"(at most | up to | no more than) {{count:operand}} {{currency}} {_PER} {_SHARED}",
    example="up to 5 points per cycle",
)
def limit_in_total(
    s: Scope, count: Forest, currency: Words, shared: str, per: str = "", every: Forest | None = None, unit: str = ""
) -> Terms:
    found = s.latest(lambda each: each.typed.asset == asset_of(s, currency)) or s.refuse("not introduced")
    assert isinstance(found.typed.node, p.Variable)
    if not (per or every or unit or shared):
        return (core.Requirement(p.Compare(found.typed.node, "<=", s.node(count, NUMBER))),)
    return _limit(s, s.node(count, NUMBER), per, every, unit, shared, total=found.typed.node.name)


@form("term", "word=(if | unless | when | while | provided that) {condition}", example="if Bob is rich")
def requirement(s: Scope, word: str, condition: Forest) -> Terms:
    return (core.Requirement(all_of([tested(s, word, condition)])),)


@form(
    "term",
    "by paying|spending ([{to:others}] {sums:money} ((, | [,] and) {sums:money})* | {sums:money} ((, | [,] and)"
    " {sums:money})* to"
    " {to:others})",
    example="by paying the Bank 2 points",
)
def price(s: Scope, sums: tuple[Forest, ...], to: Forest | None = None) -> Terms:
    payee = s.node(to, THINGS) if to else None
    amounts: list[Typed] = [s.read(each) for each in sums]
    return tuple(
        core.Price(each.asset, each.node, payee and (s.again(payee) if at else payee))
        for at, each in enumerate(amounts)
    )


@form("term", "secretly | in secret", example="secretly")
def secretly(s: Scope) -> Terms:
    return (core.Secretly(),)


def _voters(s: Scope, who: Forest, keep: str = "") -> Typed:
    with s.unnoticed():
        return s.phrase(who, PLAYERS, keep=keep)


@form("term", "with the consent of {who:others} | with {who:atom} 's consent", example="with the consent of Bob")
def consent(s: Scope, who: Forest) -> Terms:
    return (core.Consent(_voters(s, who).node),)


@form(
    "term",
    "with the consent of (most | a majority | {count:atom}) of {who:others}",
    example="with the consent of most of the Monks",
)
def consent_of_some(s: Scope, who: Forest, count: Forest | None = None) -> Terms:
    number = s.node(count, NUMBER) if count else None
    voters = _voters(s, who).node
    half = p.Rounded(p.Share(1, 2, p.Count(s.again(voters))), "down")
    return (core.Consent(voters, number or p.Arithmetic("plus", half, p.Number(1))),)


@form("term", "with [{count:sum}] support", example="with 2 support")
def support(s: Scope, count: Forest | None = None) -> Terms:
    return (core.Support(s.node(count, NUMBER) if count else p.Number(1)),)


@form("term", "without [{count:sum}] objection|objections", example="without 3 objections")
def objection(s: Scope, count: Forest | None = None) -> Terms:
    return (core.Objection(s.node(count, NUMBER) if count else p.Number(1)),)


@form(
    "term",
    "if [{condition} [,] and] {who:others} confirms|confirm [that] {quoted}",
    example='if another player confirms "it rhymes"',
)
@form(
    "term",
    "if [{condition} [,] and] [at least] {count:atom} {who:counted} confirms|confirm [that] {quoted}",
    example='if 2 players confirm "it rhymes"',
    name="confirmations",
)
def confirmation(
    s: Scope, who: Forest, quoted: Span, condition: Forest | None = None, count: Forest | None = None
) -> Terms:
    before = requirement(s, "if", condition) if condition else ()
    if before and isinstance(cast(core.Requirement, before[0]).condition, p.Or) and "(" not in s.written(condition):
        s.refuse("mixed")
    words = " ".join(s.shared.text[slice(*quoted)].split())
    if count:
        number, found = s.node(count, NUMBER), s.read(who)
        s.fitted(Typed(found, p.Type(found.kind)), PLAYERS)
        return (*before, core.Confirmation(found, words, count=number))
    typed = _voters(s, who, keep="a")
    return (*before, core.Confirmation(typed.node, words, typed.type.many))


_ODDS = "{ayes:atom} to {noes:atom}"


@form("term", f"by a [majority | {_ODDS}] vote of {{who:others}}", example="by a 2 to 1 vote of the players")
@form(
    "term",
    f"by a vote of {{who:others}} with a ({_ODDS} majority | majority of {_ODDS})",
    example="by a vote of the Monks with a majority of 3 to 2",
)
def vote(s: Scope, who: Forest, ayes: Forest | None = None, noes: Forest | None = None) -> Terms:
    odds = s.node(ayes, NUMBER) if ayes else None
    if odds and noes and (against := s.node(noes, NUMBER)) != p.Number(1):
        odds = p.Arithmetic("divided by", odds, against)
    return (core.Vote(_voters(s, who).node, odds),)


@form("term", "with [{period:operand} ['s | ''']] notice", example="with 3 days notice")
def notice(s: Scope, period: Forest | None = None) -> Terms:
    """There are never as many other players as there are players, so no objections can stop it."""
    unstoppable = core.Objection(p.Count(Select(s.variable(), "player")))
    return (unstoppable, *([core.Within(s.node(period, LENGTH))] if period else []))


@form("term", "within {sum}", example="within 6 hours")
def within(s: Scope, sum: Forest) -> Terms:
    return (core.Within(s.node(sum, LENGTH)),)
