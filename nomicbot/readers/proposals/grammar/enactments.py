"""New rules, and repealed ones brought back."""

import re
from inspect import cleandoc

from msgspec.structs import replace

from nomicbot.english.expressions import phrase
from nomicbot.english.numbers import number
from nomicbot.meaning.changes.model import Enact
from nomicbot.meaning.prose import LABEL, squeeze
from nomicbot.readers.proposals.grammar import cues
from nomicbot.readers.proposals.grammar.comments import comment_end
from nomicbot.readers.proposals.grammar.cursor import Cursor, Unclear
from nomicbot.readers.proposals.grammar.names import POWER, TITLED, rule_name, title
from nomicbot.readers.proposals.grammar.passages import maybe_passage, passage
from nomicbot.readers.proposals.grammar.unread import Governing

_ENACT = r"(?:enact|creat|add|adopt|introduc|establish|mak|insert|institut)(?:e|es|s|ing)?|replace it with"
_NEW_RULE = (
    r"(?:(?:a|an|another|one(?: more)?|the following|this|the)(?: as an?)? )?"
    rf"(?:(?:new|further|additional|second|third|brand[- ]new|(?P<kind>(?:im)?mutable)|\(?(?:{POWER})\)?),? )*rule"
)
_TEXT = (
    r"(?:(?:with|having|containing|whose) )?(?:(?:the|this|its|a) )?(?:following (?:as its )?|full )?"
    r"(?:text|wording|body|contents?|words)(?: of which)?(?: of| is| being| reading| reads| below| *=)?"
    r"|(?:(?:that|which) (?:shall |will )?|to )(?:read|say|state)s?|reading|saying|stating"
    r"|(?:with|containing) the following"
    rf"|amend(?:ed|ing it) to read|as follows|{cues.IN_FULL}|\({cues.IN_FULL}\)"
)
_IS_ENACTED = rf"{cues.IS}(?:enacted|created|added)"
_PROPERTIES = r"with the following (?:properties|attributes):"
_POWER_LINE = r"Power *[:=] *[\d.]++"
_HEADER = re.compile(
    rf"(?:{_POWER_LINE}\s++)?Title: *([^\n]+)\n\s*+(?:{_POWER_LINE}\s*+)?(?:Text: *)?"
    rf"|(?:Rule [\w/?]++ \({_POWER_LINE}\)\n *+([^\n]{{1,100}})"
    rf"|([^\n.:]{{1,100}}?)(?: \({_POWER_LINE}\)|\n *+[-=]{{3,}}+))\n"
)
_HEADING = re.compile(r"(?:[A-Z][\w'-]*+[ ,]*+(?:(?:of|the|and|for|an?|to|in|on) )*+){1,8}\n\n")
_SAYING = r"(?:(?:that|which) (?:says|states)|saying|stating|to say)(?: that)?|(?:so |such )?that|where(?:by)?"
_OPENS_A_RULE = (
    r"(?:when(?:ever)?|if|at|on|once|an?|the|each|every\w*|any\w*|all|no\w*|players|you|there)\b(?! following)"
)
_MORE_THAN_TEXT = (
    rf"[\"\u201c{{:\[]|\bthis proposal\b|\b(?:rule |R)\d+|(?:[,;]|\band|\bthen) (?:{cues.INSTRUCTION}|{cues.ORDER})"
)
_STOP = re.compile(r"[.!](?!\S)")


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
    """A block may begin with the rule's title, as a header line or as a ruleset would head it."""
    if made.text and (header := _HEADER.match(made.text)):
        named = (header[1] or header[2] or header[3]).strip('"\u201c\u201d ')
        if made.title in (None, named):
            return replace(made, title=named, text=_body(made.text[header.end() :]))
    if made.text and not made.title and _HEADING.match(made.text):
        raise Unclear('Its first line may be a title or part of the text. Say: a rule titled "...".')
    return made


def _body(text: str) -> str:
    """What follows a header may be set off again."""
    cursor = Cursor(text)
    quote = maybe_passage(cursor, bare=False) if cursor.peek(cues.OPENER, far=True) else None
    return quote.text if quote and not text[cursor.at :].strip() else cleandoc(f"\n{text}" if text[:1] == " " else text)


def _described(cursor: Cursor, made: Enact) -> Enact:
    """The title, the power and the text come in any order."""
    while True:
        start = cursor.at
        cursor.take(r",? *and(?: with)?|,")
        if made.text is None and cursor.take(_PROPERTIES):
            cursor.at = cursor.ahead()
            continue
        if cursor.take(
            rf"\(?(?:{POWER})\)?|to the rule(?:set|s| set)|{_IS_ENACTED}|\(mutable\)|as a (?:new )?rule|in its place"
        ):
            continue
        if made.number is None and (
            found := cursor.take(r"\(?(?:(?:as |to be )?rule |numbered |number |with (?:the )?number )?(\d{3,9})\)?")
        ):
            made.number = int(found[1])
        elif found := cursor.take(rf"(\()?(?:to be )?{TITLED}"):
            made.title, made.gloss = title(cursor), False
            if found[1]:
                cursor.take(r"\)")
        elif made.text is not None:
            cursor.at = start
            return made
        elif said := cursor.attempt(_run_on):
            made.text = said
        elif cursor.take(_TEXT):
            made.text = None if cursor.peek(rf",? *(?:{_TEXT}|and|{TITLED})") else passage(cursor).text
        elif made.title is None and (named := cursor.attempt(_title_before_text)):
            made.title = named
        elif quote := maybe_passage(cursor):
            made.text = quote.text
        elif made.title and cursor.source.startswith(".", cursor.at) and _block_follows(cursor):
            cursor.at += 1
        elif cursor.take(r"\.(?= (?:its text|it reads|text))"):
            cursor.need(r"its text (?:is|reads|shall be)|it reads|text")
            cursor.take("as follows")
        else:
            cursor.at = start
            return made


def _run_on(cursor: Cursor) -> str | None:
    """`a rule that says whenever ...`, where the text is the rest of the sentence."""
    cursor.need(_SAYING)
    start, end = cursor.past_space(cursor.at, paragraphs=False), cursor.paragraph_end(cursor.at)
    if "\n" in cursor.source[cursor.at : start] or not phrase(_OPENS_A_RULE).match(cursor.flat, start, end):
        return None
    stop = _STOP.search(cursor.flat, start, end)
    words = squeeze(cursor.flat[start : stop.start() if stop else end])
    if phrase(_MORE_THAN_TEXT).search(words):
        return None
    following = cursor.past_space(stop.end() if stop else end)
    if following < end and not phrase(cues.INSTRUCTION).match(cursor.flat, following):
        raise Governing("later", "It is not clear where the new rule's text ends. Put it in quotes or braces.")
    cursor.at = stop.start() if stop else end
    return f"{words[0].upper()}{words[1:]}."


def _title_before_text(cursor: Cursor) -> str | None:
    if cursor.peek(":"):
        return None
    bracketed = cursor.take(r"\(")
    named = title(cursor)
    if bracketed:
        cursor.need(r"\)")
    if len(named) > 100:
        return None
    if cursor.peek(rf",? *(?::|\{{|(?:and )?(?:{_TEXT}|\(?(?:{POWER})))"):
        return named
    if not named.endswith(".") and cursor.source[cursor.at - 2] != "." and _block_follows(cursor):
        cursor.passages.discard(cursor.at)
        return named
    return None


def _block_follows(cursor: Cursor) -> bool:
    end = cursor.at + cursor.source.startswith(".", cursor.at)
    start = cursor.past_space(end)
    if "\n" not in cursor.source[end:start] or cursor.indent(start) <= cursor.indent(end - 1):
        return False
    return start < len(cursor.source) and not (
        comment_end(cursor, start) or phrase(cues.INSTRUCTION).match(cursor.flat, start)
    )
