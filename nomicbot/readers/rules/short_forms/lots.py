"""Actions whose figures a player may state, multiply or leave out: "I spend 6 Hats to gain 2 points".

Such an action has one argument for the number of lots, which no wording names. It is worked out from the figures.
"""

from typing import NamedTuple

from msgspec.structs import replace

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.phrases import Phrase, Select, Variable
from nomicbot.meaning.language.sentences import Requirement

LOTS = Variable("lots")
MOST_AT_ONCE = 1000
ONE = p.Number(1)


class Figure(NamedTuple):
    """`slot` is its name in the wordings. The amount speaks of `LOTS` if the player can choose it."""

    slot: str
    amount: Phrase
    asset: str


def times(amount: Phrase) -> Phrase:
    """So much for each lot."""
    return LOTS if amount == ONE else p.Arithmetic("times", amount, LOTS)


def lot(amount: Phrase) -> Phrase:
    if isinstance(amount, p.Arithmetic) and (amount.operator, amount.right) == ("times", LOTS):
        return amount.left
    return p.rewrite(amount, lambda node: ONE if node == LOTS else node)


def varies(part: object) -> bool:
    return LOTS in p.walk(part)


def is_drawn(amount: Phrase) -> bool:
    return any(isinstance(node, p.Dice | p.RandomNumber) for node in p.walk(amount))


def stated_lots(figures: list[Figure], otherwise: Phrase = ONE) -> Phrase:
    for slot, amount, _ in figures:
        if varies(amount):
            lots = p.Arithmetic("divided by", Variable(slot), lot(amount))
            otherwise = p.Conditional(p.Exists(Variable(slot)), p.Rounded(lots, "down"), otherwise)
    return otherwise


def all_of_it(holding: Phrase) -> Phrase:
    """The number of lots in "I give all my points to Bob"."""
    said = p.And((p.Exists(Variable("share")), p.Compare(Variable("share"), "=", p.Text(("all",)))))
    return p.Conditional(said, holding, p.Number(0))


def checks(figures: list[Figure], least: int = 1, most: Phrase | None = None) -> list[Requirement]:
    found = []
    for slot, amount, asset in figures:
        if not is_drawn(amount):
            size = lot(amount)
            rate = f"{size.value}{' for each lot' * varies(amount)}" if isinstance(size, p.Number) else "as it says"
            right = p.Or((p.Not(p.Exists(Variable(slot))), p.Compare(Variable(slot), "=", amount)))
            found.append(Requirement(right, (f"the figure for {asset} is the rule's, which is {rate}",)))
    if any(varies(figure.amount) for figure in figures):
        found.append(
            Requirement(
                p.Compare(LOTS, ">=", p.Number(least)), (f"the amount is given as a number, of at least {least}",)
            )
        )
    if most:
        limit = most.value if isinstance(most, p.Number) else "what the rule allows"
        found.append(Requirement(p.Compare(LOTS, "<=", most), (f"the amount is at most {limit}",)))
    return found


def one_proposal(choices: Select) -> Phrase:
    """The proposal whose number is stated, or else the only one of these."""
    numbered = p.Compare(p.Property("proposal", "number", Variable("numbered")), "=", Variable("number"))
    again = p.rewrite(choices, lambda node: Variable("only") if node == Variable(choices.variable) else node)
    only = replace(again, variable="only")
    sole = p.Conditional(p.Compare(p.Count(choices), "=", ONE), only, p.NOBODY)
    return p.Conditional(p.Exists(Variable("number")), Select("numbered", "proposal", (numbered,)), sole)
