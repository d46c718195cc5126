"""Amounts written with letters, as in "F-A points, where F is the votes for it and A is the votes against it"."""

import re
from collections.abc import Iterator

from nomicbot.everyday.drafts import Quantity
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.parsing import Parser
from nomicbot.everyday.terms import Amount, Number, Pair, scaled

_OPERAND = r"(?:(?:\d{1,6} ?[*\u00d7]? ?)?[A-Z](?: ?/ ?[1-9]\d{0,5})?|\d{1,6})(?!\w)"
# Matched in the sentence itself, since tokens have lost their hyphens and asterisks.
_FORMULA = re.compile(rf"(?<![-\u2212])({_OPERAND})(?: ?([-+\u2212]|minus|plus) ?({_OPERAND}))?")
Formula = tuple[str, str | None, str | None]
Definitions = tuple[tuple[str, Amount], ...]


@g.terminal("letter")
def letter(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    if re.fullmatch("[A-Z]", parser.tokens[at].text):
        yield at + 1, parser.tokens[at].text


@g.terminal("formula")
def formula(parser: Parser, at: int) -> Iterator[tuple[int, Formula]]:
    if found := _FORMULA.match(parser.sentence, parser.tokens[at].start):
        yield parser.place_after(found.end()), (found[1], found[2], found[3])


def _operand(text: str, values: dict[str, Amount]) -> Amount:
    if found := re.fullmatch(r"(\d*)\W*([A-Z])\W*(\d*)", text):
        return scaled(values[found[2]], int(found[1] or 1), int(found[3] or 1))
    return Number(int(text))


def _evaluated(formula: Formula, definitions: Definitions) -> Amount | None:
    """Each letter is used once, since a roll that stood in two places would be made twice."""
    left, sign, right = formula
    if sorted(re.findall("[A-Z]", f"{left}{right or ''}")) != sorted(name for name, _ in definitions):
        return None
    values = dict(definitions)
    if len(values) < len(definitions):
        return None
    if not right:
        return _operand(left, values)
    return Pair("plus" if sign in ("+", "plus") else "minus", _operand(left, values), _operand(right, values))


g.means("definition", lambda letter, value: ((letter, value),), "{letter} (is [equal to] | equals) {value}")
g.joins("definitions", "where {definition} [(and | ,) {other:definition}]")
g.means(
    "sized",
    lambda formula, asset, definitions: (amount := _evaluated(formula, definitions)) and Quantity(asset, amount),
    "({formula} {asset} | {asset} equal to {formula}) {definitions}",
)
