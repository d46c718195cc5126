"""What phrases come to, and how that is stored.

A description comes to a tuple, so `nobody`, `Bob` and a list are all alike. An amount is exact.
"""

import math
from fractions import Fraction
from typing import Any

from msgspec import Struct

from nomicbot.meaning.language.phrases import Direction, Type

Amount = int | Fraction


class Thing(Struct, frozen=True, gc=False):
    """A player's name is the key of the person, which lasts through leaving. One who has never played is a "person"."""

    kind: str
    name: str

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.name}"


GAME = Thing("", "")
"""Values are its properties."""


class Money(Struct, frozen=True):
    """An amount of a currency that a description has picked out."""

    amount: Amount
    asset: str


class Time(int):
    """Seconds since the epoch. The type tells how to write it."""


class Span(int):
    """A length, in seconds."""


_EMPTY: dict[str, Any] = {"number": 0, "text": "", "option": "", "time": Time(0), "length": Span(0), "truth": False}
_CLASSES: dict[str, Any] = {"number": Amount, "text": str, "option": str, "time": Time, "length": Span, "truth": bool}


def empty(type_: Type) -> Any:
    return () if type_.many else _EMPTY.get(type_.name, ())


def fits(value: Any, type_: Type) -> bool:
    """A name may be declared again with another type, and then what it held before means nothing."""
    if type_.many or type_.name not in _CLASSES:
        return type(value) is tuple and all(is_of(member, type_.name) for member in value)
    if type_.options and value:
        return value in type_.options
    return isinstance(value, _CLASSES[type_.name])


def is_of(member: Any, kind: str) -> bool:
    if type(member) is Thing:
        return kind in (member.kind, "thing") or (kind, member.kind) == ("player", "person")
    return kind in _CLASSES


def members(value: Any) -> tuple[Any, ...]:
    return value if type(value) is tuple else (value,)


def alone(member: Any) -> Any:
    """The value of a variable that stands for one member."""
    return (member,) if type(member) is Thing else member


def folded(member: Any) -> Any:
    return member.casefold() if type(member) is str else member


def rounded(amount: Amount, direction: Direction) -> int:
    if isinstance(amount, int):
        return amount
    if direction == "to the nearest":
        return math.trunc(amount + Fraction(1 if amount > 0 else -1, 2))
    return math.ceil(amount) if direction == "up" else math.floor(amount) if direction == "down" else int(amount)


def ratio(top: Amount, bottom: Amount) -> Amount:
    if not bottom:
        return 0
    exact = Fraction(top, bottom)
    return exact.numerator if exact.denominator == 1 else exact


def pack(value: Any) -> Any:
    match value:
        case tuple():
            return [pack(member) for member in value]
        case Thing():
            return {"a": value.kind, "is": value.name}
        case Time() | Span():
            return {"time" if type(value) is Time else "length": int(value)}
        case Fraction():
            return {"ratio": str(value)}
    return value


def unpack(stored: Any) -> Any:
    if type(stored) is list:
        return tuple(map(unpack, stored))
    if type(stored) is not dict:
        return stored
    if "a" in stored:
        return Thing(stored["a"], stored["is"])
    if "ratio" in stored:
        return Fraction(stored["ratio"])
    return Time(stored["time"]) if "time" in stored else Span(stored["length"])
