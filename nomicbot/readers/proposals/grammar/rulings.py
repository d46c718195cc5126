"""Orders about mechanics, messages, questions and deadlines. Most come from the referee."""

from nomicbot import times
from nomicbot.english.expressions import keyword
from nomicbot.english.numbers import COUNT, number
from nomicbot.meaning.changes import orders
from nomicbot.meaning.changes.model import IT, AnyOrder, Perform
from nomicbot.meaning.prose import squeeze
from nomicbot.readers.proposals.grammar import cues
from nomicbot.readers.proposals.grammar.cursor import Cursor, Unclear
from nomicbot.readers.proposals.grammar.names import rule_name
from nomicbot.readers.proposals.grammar.passages import code, maybe_passage, passage

_MECHANICS = r"(?:mechanics|code|implementation)"
_THESE = rf"(?:these|this|the following|the|new) (?:new |python )?{_MECHANICS}(?: below| as follows)?"
_MEANS = (
    r"(?:means|meant|(?:is|should be|shall be) (?:to be )?(?:read|taken|understood|restated) (?:as|to mean))"
    r"(?: the following| this)?"
)
_MESSAGE = (
    r"(?:(?:the )?(?:message|e?mail)(?:[- ]id)?:? )?(?P<id><[^\s<>]{1,998}>)|message "
    r"(?:#?(?P<number>\d{1,9})|(?P<bare>[^\s<>@]{1,500}@[^\s<>]{0,500}\w))"
)
_TIME = r"\d{4}-\d\d-\d\d(?:T| )\d\d:\d\d(?::\d\d)?(?: *(?:Z|UTC|[+-]\d\d:?\d\d))?"


def about_a_rule(cursor: Cursor) -> Perform:
    if cursor.take(rf"attach {_THESE} to|(?:set|replace|change) the {_MECHANICS} (?:of|for)"):
        name = rule_name(cursor)
        cursor.take(rf"(?:to|with)(?: {_THESE}| the following| these| this)?")
        return Perform(orders.Mechanics("code", code(cursor)), name)
    if cursor.take(rf"its {_MECHANICS} (?:are|is)(?: as follows| these)?|with {_THESE}|{_MECHANICS}(?=:)"):
        return Perform(orders.Mechanics("code", code(cursor)), IT)
    if found := cursor.take(
        rf"(?:(keep|retain)|remove|drop) the (?:current |existing |old )?{_MECHANICS} (?:of|from|for)"
    ):
        return Perform(orders.Mechanics("keep" if found[1] else "none"), rule_name(cursor))
    if cursor.take(r"restore|unsuspend|resume|lift the suspension (?:of|on)"):
        return Perform(orders.Restore(), rule_name(cursor))
    if works := cursor.take(rf"(?:which|that|this rule) {cues.WORKS}"):
        return Perform(_sentences(cursor, also=bool(works["also"])), IT)
    given = cursor.take("give")
    name = rule_name(cursor)
    if not given and (works := cursor.take(cues.WORKS)):
        return Perform(_sentences(cursor, also=bool(works["also"])), name)
    has = "" if given else r"(?:now |shall |will )?(?:has|have|gets?|uses?) "
    if cursor.take(rf"{has}{_THESE}|'s {_MECHANICS} (?:are|is)(?: as follows| these)?"):
        return Perform(orders.Mechanics("code", code(cursor)), name)
    forms: dict[str, AnyOrder] = {
        (
            rf"{has}no (?:longer any )?{_MECHANICS}|no longer has (?:any )?{_MECHANICS}|loses its {_MECHANICS}"
        ): orders.Mechanics("none"),
        (
            rf"(?:shall |should |will )?(?:keep|retain)s? its (?:current |existing |old |present )?{_MECHANICS}"
        ): orders.Mechanics("keep"),
        r"is (?:no longer|not) void(?: under (?:rule |R)106)?": orders.Void(False),
        rf"{cues.IS}(?:entirely |wholly )?void(?: (?:under|by|per) (?:rule |R)106)?": orders.Void(True),
        rf"is no longer suspended|{cues.IS}restored": orders.Restore(),
    }
    for words, order in forms.items():
        if cursor.take(words):
            return Perform(order, name)
    raise Unclear


def _sentences(cursor: Cursor, *, also: bool) -> orders.Mechanics:
    quote = maybe_passage(cursor, bare=False)
    if not (quote and quote.text):
        raise Unclear("Put the sentences that say how the rule works in braces.")
    return orders.Mechanics("more sentences" if also else "sentences", quote.text)


def about_a_message(cursor: Cursor) -> list[AnyOrder]:
    ignored = cursor.take("ignore|disregard|strike")
    found = cursor.need(_MESSAGE)
    message = found["id"] or found["number"] or f"<{found['bare']}>"
    if ignored or cursor.take(r"ha[sd] no effect|(?:does|did|means) nothing|is (?:void|ignored|of no effect)"):
        return [orders.Means(message)]
    if cursor.take(_MEANS):
        return [orders.Means(message, passage(cursor).text)]
    cursor.need(r"(?:was|is deemed|counts as) (?:sent|stamped|dated)(?: at| on)?")
    try:
        return [orders.SentAt(message, times.instant(squeeze(cursor.need(_TIME)[0])))]
    except (ValueError, Unclear):
        raise Unclear("Write the time like 2027-01-06 00:00 UTC.") from None


def about_a_proposal(cursor: Cursor) -> list[AnyOrder]:
    proposal = int(cursor.need(r"(?:proposal |P)#?(\d{1,9})")[1])
    if cursor.take(r"(?:does|means|changes) nothing|has no effect|makes no changes?"):
        return [orders.Restate(proposal, "")]
    cursor.need(_MEANS)
    return [orders.Restate(proposal, passage(cursor).text)]


def about_the_game(cursor: Cursor) -> list[AnyOrder]:
    if cursor.take(rf"(?:enact|adopt|add|start)s? the word game(?: rules)?|the word game {cues.IS}enacted"):
        return [orders.EnactSet("words")]
    if found := cursor.take(r"(?:dismiss|close) question #?(\d{1,9})") or cursor.take(
        rf"question #?(\d{{1,9}}) (?:needs no (?:ruling|answer)|{cues.IS}(?:dismissed|closed))"
    ):
        return [orders.Dismiss(int(found[1]))]
    deadlines = r"(?:all|every|each)(?: the)?(?: current| open| running)? deadlines?"
    cursor.need(rf"(?:extend|postpone)s? {deadlines} by|{deadlines} {cues.IS}(?:extended|postponed) by")
    found = cursor.need(rf"(?P<count>{COUNT}) (?P<unit>cycle|{'|'.join(times.UNITS)})s?")
    count, unit = number(squeeze(found["count"])), keyword(found["unit"])
    return [orders.Extend(cycles=count) if unit == "cycle" else orders.Extend(count * times.UNITS[unit])]
