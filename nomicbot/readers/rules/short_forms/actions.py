"""Actions that say what they do, and so need no verb or effects of their own."""

import re
from typing import NamedTuple

from nomicbot.english.grammar import Span
from nomicbot.meaning.language import effects as e
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.built_in import PROPOSAL as A_PROPOSAL
from nomicbot.meaning.language.phrases import LENGTH, NUMBER, PLAYERS, Act, Phrase, Select, Variable
from nomicbot.readers.rules.forms.actions import doer_of
from nomicbot.readers.rules.forms.declarations import Sentences
from nomicbot.readers.rules.forms.names import asset_of
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.short_forms import powers
from nomicbot.readers.rules.short_forms.lots import LOTS, is_drawn
from nomicbot.readers.rules.short_forms.powers import PROPOSAL, TOTAL, Point, Power, Title
from nomicbot.readers.rules.short_forms.wordings import wordings
from nomicbot.readers.rules.trees import Forest, form
from nomicbot.readers.rules.typed import Typed
from nomicbot.readers.rules.wordings import Words

SHORT = "short sentence"
"""The part that is tried where the long form has no reading."""
_OWN_ACTIONS = re.compile(r"(?:vote (?:for|against)|forfeit|register|submit|propose|invoke|judge)\b", re.IGNORECASE)


class Stated(NamedTuple):
    """An amount that is the rule's, or that the player chooses within bounds. It may be said to be eir `own`."""

    amount: Phrase
    asset: str
    own: bool = False
    least: int = 1
    most: Phrase | None = None


@form(
    SHORT,
    "{who:others} can {choices:power} ([,] or {choices:power})* [[,] [only] {terms}]",
    example="A player can give up to 5 points to another player, once per cycle",
)
def power(s: Scope, who: Forest, choices: tuple[Forest, ...], terms: Forest | None = None) -> Sentences:
    doer, found = doer_of(s, who), list[core.Sentence]()
    for choice in choices:
        scope = s.copy()
        made: Power = scope.read(choice, Power(doer))
        if made.point.asset:
            scope.introduce(Typed(TOTAL, NUMBER, made.point.asset), weak=True)
        read = (*made.terms, *(scope.read(terms) if terms else ()))
        prices = tuple(term for term in read if isinstance(term, core.Price))
        made = made._replace(prices=prices, terms=tuple(term for term in read if term not in prices))
        if s.written(choice).lower().startswith(("buy", "purchase")) and not prices:
            s.refuse("no price", at=choice)
        _check(s, made)
        found += powers.expanded(made, wordings(made))
    return tuple(found)


def _check(s: Scope, made: Power) -> None:
    """What would let a player take any amount, or win for the asking, is more likely a slip than meant."""
    point = made.point
    unbounded = not made.most and not any(isinstance(term, core.Limit) and term.total for term in made.terms)
    if point.deed in ("gain", "lose", "take") and point.amount == LOTS and unbounded:
        s.refuse("how much")
    if point.deed == "win" and not (made.who.where or made.who.rank or made.who.among or made.prices or made.terms):
        s.refuse("no effects")
    if made.prices and (point.deed == "give" or point.amount == LOTS):
        s.refuse("no effects")


# Amounts


@form("stated", "{money}", example="5 points")
def fixed_amount(s: Scope, money: Forest) -> Stated:
    typed = s.read(money)
    return Stated(typed.node, typed.asset, own=p.Holding in map(type, p.walk(typed.node)))


@form(
    "stated",
    "most=[up to | at most | no more than] {count:atom} own=[of eir [own]] {currency}",
    example="up to 5 of eir points",
    cost=1,
)
def counted_amount(s: Scope, most: str, count: Forest, own: str, currency: Words) -> Stated:
    size, asset = s.node(count, NUMBER), asset_of(s, currency)
    return Stated(LOTS, asset, bool(own), most=size) if most else Stated(size, asset, bool(own))


@form("stated", "(up to | at most) {operand}", example="up to half of eir points", cost=2)
def share_at_most(s: Scope, operand: Forest) -> Stated:
    typed = s.phrase(operand, NUMBER)
    return Stated(LOTS, typed.asset or s.refuse("no currency"), own=True, most=typed.node)


@form(
    "stated",
    "([some [or all] [of] | any [number|amount] of] | between {least:number} and {most:number}) own=[eir"
    " [own]] {currency}",
    example="any number of eir points",
    cost=-1,
)
def chosen_amount(s: Scope, own: str, currency: Words, least: int = 1, most: int = 0) -> Stated:
    return Stated(LOTS, asset_of(s, currency), bool(own), least, p.Number(most) if most else None)


def _moving(s: Scope, base: Power, deed: powers.Deed, stated: Forest, target: Forest | None = None) -> Power:
    found: Stated = s.read(stated)
    other = _target(s, target) if target else None
    if deed == "gain" and other and found.own:
        deed = "give"
    if deed == "give" and is_drawn(found.amount):
        s.refuse("how much")
    doer = Variable(base.who.variable)
    whom = Variable(other.variable) if other else doer
    acts = [Act(deed, whom, (found.amount,), found.asset)]
    if deed == "give":
        acts = [Act("pay", doer, (whom, found.amount), found.asset)]
    elif deed == "take" and found.asset != p.POINTS:
        acts = [Act("pay", whom, (doer, TOTAL), found.asset)]
    elif deed == "take":
        # Like a fine, it can leave a score below zero.
        acts = [Act("lose", whom, (TOTAL,), found.asset), Act("gain", doer, (TOTAL,), found.asset)]
    if deed == "take" and is_drawn(found.amount):
        s.refuse("how much")
    point = Point(deed, found.asset, found.amount, targeted=bool(other) and deed in ("gain", "lose"))
    return base._replace(point=point, effects=tuple(map(e.Do, acts)), target=other, least=found.least, most=found.most)


def _target(s: Scope, target: Forest) -> Select:
    with s.having(matching=True):
        typed = s.phrase(target, PLAYERS, keep="a")
    return s.selection(typed) if typed.determiner != "each" else s.refuse("each in event", at=target)


@form("power", "@give [away] ({stated} to {target:operand} | {target:atom} {stated})", example="give 2 points to Bob")
def giving(s: Scope, base: Power, stated: Forest, target: Forest) -> Power:
    return _moving(s, base, "give", stated, target)


@form(
    "power",
    "@award ({stated} to {target:operand} | {target:atom} {stated}) | make {target:atom} gain {stated}",
    example="award 2 points to Bob",
)
def awarding(s: Scope, base: Power, stated: Forest, target: Forest) -> Power:
    return _moving(s, base, "gain", stated, target)


@form("power", "(make {target:operand} lose | @fine {target:atom}) {stated}", example="make Bob lose 1 point")
def fining(s: Scope, base: Power, stated: Forest, target: Forest) -> Power:
    return _moving(s, base, "lose", stated, target)


@form("power", "take|steal {stated} from {target:operand}", example="steal 2 points from Bob")
def taking(s: Scope, base: Power, stated: Forest, target: Forest) -> Power:
    return _moving(s, base, "take", stated, target)


@form("power", "@gain|claim|collect|buy|purchase {stated}", example="claim 2 points")
def claiming(s: Scope, base: Power, stated: Forest) -> Power:
    return _moving(s, base, "gain", stated)


@form("power", "set|reset {held:atom} to {phrase}", example="set eir points to 0")
def setting(s: Scope, base: Power, held: Forest, phrase: Forest) -> Power:
    place, value = s.node(held, NUMBER), s.node(phrase, NUMBER)
    if not isinstance(place, p.Holding) or place.of != Variable(base.who.variable):
        s.refuse("no effects")
    return base._replace(point=Point("set", place.asset, value), effects=(e.Set(place, value),))


@form("power", "announce|say {quoted} to {inner:power}", example='announce "I dig" to gain 1 point')
def announcing(s: Scope, base: Power, quoted: Span, inner: Forest) -> Power:
    words = re.fullmatch(r"I ([A-Za-z][A-Za-z' -]*)[.!]?", s.shared.text[slice(*quoted)])
    made: Power = s.read(inner, base)
    if not words or _OWN_ACTIONS.match(words[1]) or made.target or made.point.amount == LOTS:
        s.refuse("no wording")
    return made._replace(wording=words[1])


# Statuses


def title_of(s: Scope, quality: Words) -> Title:
    name = s.lexicon.quality("player", quality)
    if not name or name.sort != "status":
        s.refuse("no status", " ".join(quality))
    joined = {f"{name.name} team": "team", f"{name.name} members": "group", "": "adjective"}
    return Title(name.name, "office" if name.office else joined.get(name.other, "noun"))


@form(
    "power",
    "(become | join | make {target:atom}) [a | the] {quality} [for {length:operand}]",
    example="become a Monk for 2 cycles",
)
def becoming(
    s: Scope, base: Power, quality: Words, target: Forest | None = None, length: Forest | None = None
) -> Power:
    title, other = title_of(s, quality), _target(s, target) if target else None
    term = s.node(length, LENGTH) if length else None
    if isinstance(term, p.Length) and term.amount == p.Number(0):
        s.refuse("no time", at=length)
    effects = powers.taking(Variable((other or base.who).variable), title, term)
    return base._replace(point=Point("become", title=title, targeted=bool(other)), effects=effects, target=other)


@form("power", "(cease to be | stop being | leave) [a | the] {quality}", example="cease to be a Monk")
def ceasing(s: Scope, base: Power, quality: Words) -> Power:
    title = title_of(s, quality)
    left = e.Do(Act("cease", Variable(base.who.variable), about=title.name))
    return base._replace(point=Point("cease", title=title), effects=(left,))


@form("power", "win [the game]", example="win the game")
def winning(s: Scope, base: Power) -> Power:
    return base._replace(point=Point("win"), effects=(e.Do(Act("win", Variable(base.who.variable))),))


# Proposals


@form(
    "power",
    "buy|purchase|cast|gain (a | one) (extra|additional|second) vote|votes [on a|any proposal] once=[per proposal]",
    example="buy an extra vote on a proposal",
)
def buying_votes(s: Scope, base: Power, once: str) -> Power:
    s.introduce(Typed(PROPOSAL, A_PROPOSAL))
    limits = (core.Limit(p.Number(1), on=PROPOSAL.name),) if once or "second" in s.written() else ()
    return base._replace(point=Point("buy votes", amount=p.Number(1)), terms=limits)


_UNTIL = (
    "(before|until (its|the voting period ends|closes | voting ends|closes) | during its|the voting period"
    " | while voting is open | before|until it is distributed)"
)


@form(
    SHORT,
    "(the author of a proposal can @withdraw|cancel it | a player|author can @withdraw|cancel (eir [own]"
    " | one of eir) proposal|proposals"
    f" | a proposal can be withdrawn by its author) ([before it is resolved] | early={_UNTIL})",
    example="The author of a proposal can withdraw it before its voting period ends",
)
def withdrawing(s: Scope, early: str = "") -> Sentences:
    doer = Select(s.variable(), "player")
    stages = ("open",) if early.startswith(("during", "while")) else ("pending", "open", *["closed"] * (not early))
    stages = ("pending",) if early.endswith("distributed") else stages
    made = Power(doer, Point("withdraw", stages=stages), (e.Do(Act("withdraw", Variable(doer.variable), (PROPOSAL,))),))
    return tuple(powers.expanded(made, wordings(made)))


@form(
    SHORT,
    "a player can not verb=(@give|claim) more than {most:number} {currency} (per|each|a | in (a"
    " | any one|single)) period=(cycle|day|week)",
    example="A player cannot give more than 10 points per week",
)
def limit_on_total(s: Scope, verb: str, most: int, currency: Words, period: p.Period) -> Sentences:
    name = f"{'claim' if verb == 'claim' else 'give'} {asset_of(s, currency)}"
    granted = s.lexicon.vocabulary.find("verb", f"{name}()")
    if not granted or not granted.verb:
        s.refuse("not granted", name)
    arguments = (*[None] * (len(granted.verb.parameters) - 1), Select(TOTAL.name, "number"))
    act = Act(granted.name, Select(s.variable(), "player"), arguments)
    return (core.Only(act, (core.Limit(p.Number(most), period, total=TOTAL.name),)),)
