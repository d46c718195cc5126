"""One clause that changes something, in whichever form fits it."""

from collections.abc import Callable
from functools import partial

from nomicbot.meaning.changes import orders
from nomicbot.meaning.changes.model import AnyAction, AnyOrder, Change, Perform
from nomicbot.readers.proposals.grammar import awards, cues, enactments, provisos, rule_changes, rulings
from nomicbot.readers.proposals.grammar.amendments import amendment
from nomicbot.readers.proposals.grammar.cursor import Cursor, Unclear
from nomicbot.readers.proposals.grammar.endings import at_clause_end

Form = Callable[[Cursor], list[Change]]

_HOLDINGS = (orders.Grant, orders.Transfer, orders.Assign, orders.Lose)
_ON_ADOPTION = (
    r"(?:immediately )?(?:up)?on (?:the |its )?(?:adoption|passage|enactment)(?: of this proposal)?"
    r"|(?:when|if|once) (?:this(?: proposal)? (?:is adopted|passes|is passed|takes effect)|adopted)"
)
_PREAMBLE = (
    rf"(?:{_ON_ADOPTION}|{cues.FILLER}|effective immediately|if possible|ruling:|(?:be it (?:hereby )?)?"
    r"(?:resolved|enacted)"
    r"(?:,? that|:)"
    rf"|(?:I|we) {cues.HEREBY}(?:would like to )?(?:propose|move|rule)(?: that(?: we)?| to)?"
    r"(?! the following changes)|let's|let us|let(?= rule)"
    r"|I(?:'d| would) like(?: to|(?= a new rule))"
    r"|(?:I|we|this proposal(?: would| will| shall)?)"
    rf"(?= {cues.HEREBY}(?:amend|repeal|enact|transmute|create|retitle|replace|change|award|grant|set)s?\b)"
    r"|this proposal(?= gives))(?: *[,:])?"
)

_EXPLANATION = rf"(?:{provisos.PURPOSE}|{provisos.GROUNDS}),"
_MOTIVE = rf",? *(?:since|because)(?: (?!{provisos.CONDITIONAL}|and\b|but\b)[\w'-]+){{1,30}}(?=\.|$)"


def clause(cursor: Cursor, *, explained: bool = False) -> list[Change]:
    while not cursor.peek("amend|enact|repeal") and cursor.take(_PREAMBLE):
        pass
    for form in _forms(cursor):
        if changes := cursor.attempt(partial(_complete, form)):
            return changes
    if explained or not cursor.take(_EXPLANATION):
        raise Unclear
    return clause(cursor, explained=True)


def _complete(form: Form, cursor: Cursor) -> list[Change] | None:
    changes = form(cursor)
    if cursor.peek(r"\.(?!\S)|$"):
        return changes
    cursor.take(
        rf",? *(?:{_ON_ADOPTION}|effective immediately|with immediate effect|if possible|please|thanks|thank you)"
    )
    if not cursor.take(_MOTIVE) and cursor.peek(","):
        cursor.take(provisos.REMARK)
    if changes and changes[-1].maybe_effect:
        cursor.take(provisos.TRAILING_PURPOSE)
    return changes if at_clause_end(cursor) else None


def _forms(cursor: Cursor) -> list[Form]:
    """The commonest verbs go straight to their form, which saves compiling the others."""
    if cursor.peek(r"(?:amend (?:rule |R)|in rule )\d+|amend the rule"):
        return [amendment]
    if cursor.peek(r"repeal rule \d+(?![\d'])"):
        return [_action(rule_changes.repeal)]
    if cursor.peek(r"(?:enact|create) an? (?:new )?rule"):
        return [_action(enactments.enactment)]
    return [
        _action(rule_changes.repeal),
        _action(rule_changes.transmutation),
        _action(rule_changes.retitling),
        _action(rule_changes.power_change),
        _orders(rulings.about_the_game),
        _action(enactments.enactment),
        lambda cursor: _worded(cursor, cursor.ahead(), [*enactments.enactments(cursor)]),
        _action(rulings.about_a_rule),
        amendment,
        _orders(rulings.about_a_message),
        _orders(rulings.about_a_proposal),
        _orders(awards.appointment),
        _orders(awards.transfer),
        _orders(awards.award),
        _orders(awards.gain),
        _orders(awards.undetermined),
        _orders(awards.adjustment),
        _orders(awards.assignment),
    ]


def _action(read: Callable[[Cursor], AnyAction]) -> Form:
    return lambda cursor: _worded(cursor, cursor.ahead(), [read(cursor)])


def _orders(read: Callable[[Cursor], list[AnyOrder]]) -> Form:
    return lambda cursor: _worded(cursor, cursor.ahead(), [Perform(order) for order in read(cursor)])


def _worded(cursor: Cursor, start: int, actions: list[AnyAction]) -> list[Change]:
    wording = cursor.wording(start)
    about_holdings = len(actions) == 1 and isinstance(actions[0], Perform) and isinstance(actions[0].order, _HOLDINGS)
    return [Change(wording, action, maybe_effect=about_holdings) for action in actions]
