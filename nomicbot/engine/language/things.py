"""The things of the game: which there are, what they are called, and the properties and statuses that are kept."""

import re
from fractions import Fraction
from typing import Any

from nomicbot import times
from nomicbot.engine import chance, holdings, private_proposals, roster
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.declared import Declared, currencies
from nomicbot.engine.declared import declared as declared_in
from nomicbot.engine.faults import Refusal
from nomicbot.engine.language.scope import STEPS, STORED, Gone, Scope, nested
from nomicbot.engine.language.values import (
    GAME,
    Amount,
    Span,
    Thing,
    Time,
    empty,
    fits,
    members,
    pack,
    rounded,
    unpack,
)  # fmt: skip
from nomicbot.engine.rulekeepor import numbers_in_force
from nomicbot.engine.ruleset import IN_FORCE
from nomicbot.engine.state import State, natural
from nomicbot.meaning.language.sentences import Stored

DRAFT = "0"
"""The name of a proposal or case that is being sent, and has no number yet."""
APPLICANTS = "applicants"
_NUMBERED = re.compile(r"(?:(.+?) ?)??(?:number |no\.? ?|#)?([0-9]{1,9})")
_TITLES = {"proposal": "Proposal", "case": "Case", "rule": "Rule"}
_SHORT = {"p": "proposal", "prop": "proposal", "r": "rule", "cfj": "case"}


def player(state: State, nickname: str) -> Thing:
    return Thing("player", roster.person(state, nickname))


def playing(state: State, nicknames: Any) -> tuple[Thing, ...]:
    """Those of them who are players. A rule with code may have given any value for the list."""
    names = [name for name in nicknames if isinstance(name, str)] if isinstance(nicknames, list) else []
    return tuple(player(state, name) for name in names if roster.player(state, name))


def nickname(state: State, thing: Thing) -> str:
    return roster.latest_name(state, thing.name) if thing.kind == "player" else thing.name


def _players(state: State) -> dict[Thing, None]:
    return dict.fromkeys(player(state, name) for name in roster.players(state))


def players(state: State) -> tuple[Thing, ...]:
    return tuple(state.derived("player", _players))


def note_applicant(state: State, person: Thing, address: str) -> None:
    """Something else has happened instead of eir joining. E can be kept in a list, and admitted later."""
    if (earlier := applicant(state, person)) and not roster.same(state, earlier, address):
        raise Refusal(f"somebody else is waiting to join as {person.name}")
    state.set(kinds.WAITING, APPLICANTS, person.key, address)


def applicant(state: State, person: Thing) -> str | None:
    """Eir address, if e is waiting to join."""
    address: str | None = state.get(kinds.WAITING, APPLICANTS, person.key)
    return address if address and not roster.player(state, roster.at(state, address)) else None


def _made(state: State) -> dict[str, dict[str, bool]]:
    made: dict[str, dict[str, bool]] = {}
    for key, found in state.objects(kinds.THING):
        kind, _, name = key.rpartition("/")
        made.setdefault(kind, {})[name] = found["exists"]
    return {kind: {name: names[name] for name in sorted(names, key=natural)} for kind, names in made.items()}


def racks(s: Scope) -> dict[str, tuple[Thing, str]]:
    """The owner and Keyword of each, by number."""
    found = {
        number: (owner, keyword)
        for owner in s.state.derived("player", _players)
        for number, keyword in (s.kernel.value("racks", {"player": nickname(s.state, owner)}) or {}).items()
    }
    s.charge(STEPS, 5 * len(found))
    return {number: found[number] for number in sorted(found, key=natural)}


def exists(s: Scope, thing: Thing) -> bool:
    state = s.state
    match thing.kind:
        case "player":
            return thing in state.derived("player", _players)
        case "proposal":
            found = state.object("proposal", thing.name)
            hidden = private_proposals.hidden(s.kernel, thing.name)
            return bool(found) and (not hidden or player(state, found["author"]) == s.privy)
        case "case":
            return bool(state.object("case", thing.name))
        case "rule":
            return state.get("rule", thing.name, "status") in IN_FORCE
        case "Rack" | "office" | "currency":
            return thing in every(s, thing.kind)
    named = thing.name in s.declared.things.get(thing.kind, ())
    made = state.get(kinds.THING, thing.key, "exists", named)
    return bool(made) and (named or thing.kind in s.declared.plurals)


def every(s: Scope, kind: str) -> tuple[Thing, ...]:
    """Oldest first."""
    state = s.state
    match kind:
        case "player":
            return players(state)
        case "proposal" | "case":
            return tuple(thing for key in state.keys(kind) if exists(s, thing := Thing(kind, key)))
        case "rule":
            return tuple(Thing(kind, str(number)) for number in numbers_in_force(state))
        case "Rack":
            return tuple(Thing(kind, number) for number in racks(s))
        case "office":
            return tuple(Thing(kind, status.name) for status in s.declared.statuses.values() if status.office)
        case "currency":
            return tuple(Thing(kind, plural) for plural in currencies(state))
    named = dict.fromkeys(s.declared.things.get(kind, ()), True)
    made = state.derived(kinds.THING, _made).get(kind, {}) if named or kind in s.declared.plurals else {}
    return tuple(Thing(kind, name) for name, there in (named | made).items() if there)


def create(s: Scope, kind: str) -> Thing:
    if kind not in s.declared.plurals:
        raise Gone
    named = s.declared.things.get(kind, {})
    thing = Thing(kind, str(chance.number(s.kernel, f"thing/{kind}", taken=lambda number: str(number) in named)))
    s.charge(STORED, 100)
    s.state.set(kinds.THING, thing.key, "exists", True)
    return thing


def name_of(state: State, thing: Thing) -> str:
    if thing.kind in ("player", "person"):
        return nickname(state, thing)
    return f"{_TITLES.get(thing.kind, thing.kind)} {thing.name}" if thing.name.isdigit() else thing.name


def called(s: Scope, written: str, kind: str = "") -> Thing | None:
    """The thing that a player's words name. A bare number is of the given kind."""
    words = " ".join(written.casefold().strip("\"'").split())
    words = re.sub(r"^(?:the|my) ", "", words) if words not in s.declared.spellings else words
    known = {name.casefold(): name for name in (*s.declared.plurals, *_TITLES, "Rack")} | _SHORT
    unkinded = words.removeprefix(f"{kind.casefold()} ")
    candidates = [Thing(*s.declared.spellings[each]) for each in (words, unkinded) if each in s.declared.spellings]
    # Two grids each have an A1.
    candidates += [Thing(kind, each.name) for each in candidates if each.name in s.declared.things.get(kind, ())]
    candidates = [thing for thing in candidates if not thing.name.isdigit()]
    if numbered := _NUMBERED.fullmatch(words):
        candidates.append(Thing(known.get(numbered[1], "?") if numbered[1] else kind or "?", str(int(numbered[2]))))
    candidates += [office for office in every(s, "office") if office.name.casefold() == words]
    if holdings.known(s.state, words):
        candidates.append(Thing("currency", s.state.get("asset", holdings.key(s.state, words), "names")[1]))
    if name := roster.named(s.state, written):
        candidates.append(player(s.state, name))
    found = [thing for thing in candidates if exists(s, thing)]
    return next((thing for thing in found if thing.kind == kind), found[0] if found else None)


def looks_like_one(s: Scope, written: str) -> bool:
    kinds_ = (*s.declared.plurals, *_TITLES, "Rack")
    named = [kind for kind in kinds_ if written.casefold().removeprefix("the ").startswith(f"{kind.casefold()} ")]
    numbered = _NUMBERED.fullmatch(written.casefold().removeprefix("my "))
    if numbered and numbered[1] in (None, "proposal"):
        # It may be a private one, which only the action can know of.
        return True
    return any(called(s, written, kind) for kind in named or [""])


def shown(state: State, value: Any) -> str:
    match value:
        case tuple():
            return ", ".join(shown(state, member) for member in value) or "nobody"
        case Thing():
            return name_of(state, value)
        case bool():
            return "true" if value else "false"
        case Time():
            return times.written(min(value, times.NEVER)) if value > 0 else "never"
        case Span():
            return f"{'-' * (value < 0)}{times.spoken(abs(value))}" if value else "no time"
        case Fraction():
            return f"{float(value):.4f}".rstrip("0").rstrip(".")
    return str(value)


# Properties and values


def stored(s: Scope, kind: str, name: str) -> Stored:
    if (found := s.declared.stored.get((kind, name))) is None:
        raise Gone
    return found


def _kept(state: State, thing: Thing, declared: Stored) -> Any:
    value = unpack(state.get(kinds.PROPERTY, thing.key, declared.name))
    return value if fits(value, declared.type) else None


def read(s: Scope, thing: Thing, declared: Stored) -> Any:
    value = _kept(s.state, thing, declared)
    if value is None:
        if (first := declared.first) is None:
            return empty(declared.type)
        inner = s.inner(s.declared.rules[declared], {declared.variable: (thing,)})
        value = _storable(s, declared, nested(inner, lambda scope: scope.value(first)))
    if type(value) is tuple:
        s.charge(STEPS, len(value))
        return tuple(it for it in value if type(it) is not Thing or exists(s, it) or applicant(s.state, it))
    return value


def kept_amount(declared: Declared, name: str, amount: Amount) -> Amount:
    """As it is stored, gained, lost or paid."""
    rounding = declared.roundings.get(name.casefold())
    direction = rounding.direction if rounding else "towards zero"
    amount = rounded(amount, direction) if direction else amount
    if not -holdings.MOST <= amount <= holdings.MOST:
        raise Refusal(f"no number can be more than {holdings.MOST:,}")
    return amount


def _storable(s: Scope, declared: Stored, value: Any) -> Any:
    type_ = declared.type
    if type_.many:
        return tuple(dict.fromkeys(members(value)))
    if type(value) is tuple:
        # A property holds one, so of several who tie it takes the first.
        if not value or type(value[0]) is Thing:
            return value[:1] or empty(type_)
        value = value[0]
    if type_.name in ("time", "length"):
        seconds = max(-times.NEVER, min(int(value), times.NEVER))
        return Time(seconds) if type_.name == "time" else Span(seconds)
    if type_.name == "number":
        if declared.bounds:
            value = max(declared.bounds[0], min(value, declared.bounds[1]))
        amount = kept_amount(s.declared, declared.name, value)
        return int(amount) if isinstance(amount, int) else amount
    return (
        next((option for option in type_.options if option.casefold() == value.casefold()), value)
        if type_.options
        else value
    )


def write(s: Scope, thing: Thing, declared: Stored, value: Any) -> None:
    if thing == GAME or exists(s, thing):
        packed = pack(_storable(s, declared, value))
        s.charge(STORED, 50 + len(packed) * (1 if type(packed) is str else 4) if type(packed) in (str, list) else 50)
        s.state.set(kinds.PROPERTY, thing.key, declared.name, packed)


def begin(s: Scope, thing: Thing, declared: Stored) -> None:
    """`at first` is worked out once, since it can be a draw or depend on the time."""
    if declared.first is not None and _kept(s.state, thing, declared) is None:
        outer, s.member = s.member, thing.name
        write(s, thing, declared, read(s, thing, declared))
        s.member = outer


def declared_for(state: State, thing: Thing) -> list[tuple[Stored, int]]:
    """Its properties that have a first value, each with its rule."""
    names = declared_in(state)
    return [(it, names.rules[it]) for it in names.stored.values() if it.kind == thing.kind and it.first is not None]


def forget(state: State, thing: Thing) -> None:
    """A player can come back, so e must be struck out of what names em. Other things are passed over when read."""
    state.destroy(kinds.PROPERTY, thing.key)
    state.destroy(kinds.BELONGINGS, thing.key)
    gone = pack(thing)
    for key, properties in state.objects(kinds.PROPERTY) if thing.kind == "player" else ():
        for name, value in sorted(properties.items()):
            if type(value) is list and gone in value:
                state.set(kinds.PROPERTY, key, name, [member for member in value if member != gone])


# Holdings

REMAINDER = "part of one of "


def can_pay(s: Scope, thing: Thing) -> bool:
    return thing == s.context.firing.leaving or exists(s, thing)


def balance(state: State, thing: Thing, asset: str) -> Amount:
    """Holdings are whole. Where a rule keeps fractions, what is over is a property."""
    key = holdings.key(state, asset)
    whole = state.get("holdings", nickname(state, thing), key) if thing.kind == "player" else None
    if whole is None:
        whole = state.get(kinds.BELONGINGS, thing.key, key, 0)
    over = state.get(kinds.PROPERTY, thing.key, REMAINDER + key)
    total: Amount = whole + unpack(over) if over else whole
    return total


def hold(state: State, thing: Thing, asset: str, total: Amount) -> None:
    key, whole = holdings.key(state, asset), int(total)
    if thing.kind == "player" and (name := roster.player(state, thing.name)):
        holdings.grant(state, name, asset, whole - holdings.balance(state, name, asset))
    elif abs(whole) > holdings.MOST:
        raise Refusal(f"nothing can hold more than {holdings.MOST:,} of anything")
    else:
        state.set(kinds.BELONGINGS, thing.key, key, whole or None)
    state.set(kinds.PROPERTY, thing.key, REMAINDER + key, pack(total - whole) if total != whole else None)


# Statuses


def status_key(kind: str, name: str) -> str:
    return name.lower() if kind == "player" else f"{kind}/{name.lower()}"


def holders(state: State, kind: str, name: str) -> list[str]:
    found = state.get(kinds.STATUS, status_key(kind, name), "holders")
    return [holder for holder in found if type(holder) is str] if type(found) is list else []
