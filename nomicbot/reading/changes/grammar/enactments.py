"""New rules, and repealed ones brought back."""

import re
from inspect import cleandoc

from msgspec.structs import replace

from nomicbot.reading.changes.grammar import cues
from nomicbot.reading.changes.grammar.cursor import Cursor, Unclear
from nomicbot.reading.changes.grammar.names import POWER, TITLED, rule_name, title
from nomicbot.reading.changes.grammar.passages import maybe_passage, passage
from nomicbot.reading.changes.model import Enact
from nomicbot.reading.numbers import number
from nomicbot.reading.prose import LABEL

_ENACT = r"(?:enact|creat|add|adopt|introduc|establish|mak|insert|institut)(?:e|es|s|ing)?|replace it with"
_NEW_RULE = (
    r"(?:(?:a|an|another|one(?: more)?|the following|this|the)(?: as an?)? )?"
    rf"(?:(?:new|further|additional|second|third|brand[- ]new|(?P<kind>(?:im)?mutable)|\(?(?:{POWER})\)?),? )*rule"
)
_TEXT = (
    r"(?:(?:with|having|containing|whose) )?(?:(?:the|this|its) )?(?:following |full )?"
    r"(?:text|wording|body|contents?|words)(?: of| is| being| reading| reads)?"
    r"|(?:(?:that|which) (?:shall |will )?|to )(?:read|say|state)s?|reading|saying|stating"
    r"|(?:with|containing) the following"
    rf"|amended to read|as follows|{cues.IN_FULL}|\({cues.IN_FULL}\)"
)
_IS_ENACTED = rf"{cues.IS}(?:enacted|created|added)"
_HEADER = re.compile(r"Title: *([^\n]+)\n\s*+(?:Power: *[\d.]+\s*+)?(?:Text: *)?")


def enactment(cursor: Cursor) -> Enact:
    if cursor.take(r"re-?enact(?:s|ing)?|reinstat(?:e|es|ing)"):
        name = rule_name(cursor, bare=True)
        if name.number is None:
            raise Unclear("Give the number of the rule to re-enact.")
        return _described(cursor, Enact(None, name.title, name.number, again=True, gloss=name.gloss))
    proposed = cursor.flat.endswith("propose", 0, cursor.at)
    verb = cursor.take(_ENACT)
    rule = cursor.take(_NEW_RULE)
    if rule and rule["kind"] and rule["kind"].lower() == "immutable":
        raise Unclear("A new rule is mutable. Enact it, and then transmute it.")
    if verb and not rule and verb[0].lower().startswith("enact"):
        cursor.take("the following|this")
    elif not rule or not (verb or proposed or cursor.take(_IS_ENACTED) or "new" in rule[0].lower()):
        raise Unclear
    made = _headed(_described(cursor, Enact(None)))
    if not made.text:
        raise Unclear
    return made


def enactments(cursor: Cursor) -> list[Enact]:
    """`Enact two rules:`, each of them in quotes or braces."""

    def one(cursor: Cursor) -> Enact:
        cursor.take(r"[,;.]? *and|[,;]|\.(?=\s+(?:\S{1,4} )?[\"\u201c{])")
        cursor.take(LABEL, far=True)
        if not cursor.peek(r"[\"\u201c{]", far=True):
            raise Unclear
        return Enact(passage(cursor).text)

    counted = cursor.need(
        rf"(?:{_ENACT}) (?:the following |these )?(?:(two|three|four|five|\d) )?"
        r"(?:new )?rules(?:,? in (?:this )?order)?:"
    )
    made = list(iter(lambda: cursor.attempt(one), None))
    if len(made) < 2 or (counted[1] and number(counted[1]) != len(made)):
        raise Unclear
    return [each for each in made if each]


def _headed(made: Enact) -> Enact:
    """A block may carry the rule's title as a header line."""
    if made.text and not made.title and (header := _HEADER.match(made.text)):
        return replace(made, title=header[1].strip('"\u201c\u201d '), text=cleandoc(made.text[header.end() :]))
    return made


def _described(cursor: Cursor, made: Enact) -> Enact:
    """The title, the power and the text come in any order."""
    while True:
        start = cursor.at
        cursor.take(r",? *and(?: with)?|,")
        if cursor.take(
            rf"\(?(?:{POWER})\)?|to the rule(?:set|s| set)|{_IS_ENACTED}|\(mutable\)|as a (?:new )?rule|in its place"
        ):
            continue
        if made.number is None and (
            found := cursor.take(r"\(?(?:(?:as |to be )?rule |numbered |number |with (?:the )?number )?(\d{3,9})\)?")
        ):
            made.number = int(found[1])
        elif cursor.take(f"(?:to be )?{TITLED}"):
            made.title, made.gloss = title(cursor), False
        elif made.text is not None:
            cursor.at = start
            return made
        elif cursor.take(_TEXT):
            made.text = None if cursor.peek(rf",? *(?:{_TEXT}|and|{TITLED})") else passage(cursor).text
        elif made.title is None and (named := cursor.attempt(_title_before_text)):
            made.title = named
        elif quote := maybe_passage(cursor):
            made.text = quote.text
        elif cursor.take(r"\.(?= (?:its text|it reads|text))"):
            cursor.need(r"its text (?:is|reads|shall be)|it reads|text")
            cursor.take("as follows")
        else:
            cursor.at = start
            return made


def _title_before_text(cursor: Cursor) -> str | None:
    if cursor.peek(":"):
        return None
    bracketed = cursor.take(r"\(")
    named = title(cursor)
    if bracketed:
        cursor.need(r"\)")
    return named if cursor.peek(rf",? *(?::|\{{|(?:and )?(?:{_TEXT}|{POWER}))") and len(named) <= 100 else None
