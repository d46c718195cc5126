"""Currencies as things, so that a rule can speak of whichever one a player has named."""

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.phrases import NUMBER, Phrase, Type
from nomicbot.readers.rules.forms.names import asset_of
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import Forest, form
from nomicbot.readers.rules.typed import THINGS, Typed
from nomicbot.readers.rules.wordings import Words

CURRENCY = Type("currency")


@form("atom", "{currency}", example="Hats", cost=6)
def named_currency(s: Scope, currency: Words) -> Typed:
    return Typed(p.Named("currency", asset_of(s, currency)), CURRENCY)


@form("money", "{sum} of {what:operand}", example="3 of a random currency", cost=1)
def sum_of(s: Scope, sum: Forest, what: Forest) -> Typed:
    return Typed(p.Sum(s.node(sum, NUMBER), s.node(what, CURRENCY)), NUMBER)


@form("owned", "holding of {what:atom}", example="holding of Hats")
def holding_of(s: Scope, owner: Typed, what: Forest) -> Typed:
    return Typed(p.Held(s.node(what, CURRENCY), s.fitted(owner, THINGS).node), NUMBER)


@form("holding", "word=(any | some | none) of {what:atom}", example="any of Hats")
def any_of_it(s: Scope, subject: Typed, word: str, what: Forest) -> Phrase:
    return p.Compare(holding_of(s, subject, what).node, "<=" if word == "none" else ">", p.Number(0))


@form("quantity", "of {what:atom}", example="of Hats", cost=1)
def quantity_of(s: Scope, subject: Typed, what: Forest) -> Phrase:
    return holding_of(s, subject, what).node
