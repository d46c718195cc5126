"""New text, and the phrases that say where it goes, which come in any order."""

import re

from msgspec.structs import replace

from nomicbot.english.expressions import keyword, phrase
from nomicbot.meaning.changes.model import Edit, How, Place, Quote, Unit
from nomicbot.meaning.prose import LABEL, paragraph_spans
from nomicbot.readers.proposals.grammar import cues
from nomicbot.readers.proposals.grammar.cursor import Ambiguous, Cursor, Unclear
from nomicbot.readers.proposals.grammar.endings import at_clause_end
from nomicbot.readers.proposals.grammar.passages import maybe_passage, passage
from nomicbot.readers.proposals.grammar.places import (
    ORDINAL,
    UNIT,
    UNQUOTED,
    WORDS,
    Scope,
    just_written,
    nth,
    place,
    place_or_rule,
    punctuation,
    unit,
)

_READING = (
    r"(?: *\((?:including|excluding|without) (?:an?|the|its) [\w ]{0,20}(?:list|quotes|braces|bullet(?: point)?)\))?"
    r"(?:,? *(?:(?:that|which) (?:read|say|state)s?|reading|saying|stating|to read|below(?= *:)"
    r"|(?:with|consisting of|containing) (?:the|this) (?:following )?(?:text|contents?|wording)))?"
    r"(?:,? *as follows)?"
)
_NEW = (
    r"(?:(?:the|this|these|an?|another|one) )?(?:(?:following|new|additional|further|extra|single|separate|two|three"
    r"|four) ){0,3}"
    rf"(?:{ORDINAL} )?(?:new )?(?:{UNIT}|{WORDS})"
    r"|the following(?: two| three|(?: new)? (?!rule|mechanics|code|title|to\b|in\b|at\b|as\b)(?-i:[a-z]+)"
    r"(?: (?-i:[a-z]+)(?= to the list))?"
    r"(?= *:| (?:after|before|below|above|(?:to|at) the) )(?<!after)(?<!before)(?<!below)(?<!above)(?<!ly)(?<!ing))?"
    r"|this|these|the below|one(?= that| which| reading)"
)
BESIDE = (
    r"(?:(?:immediately|directly|just|right) )?"
    r"(?:(after|below|following(?! (?:text|sent|para|word)))|before|above|preceding|prior to|in front of)"
)
_IN_ITS_PLACE = (
    r"in (?:its|their) (?:place|stead)|instead|in (?:lieu|place) thereof"
    r"|(?:(?:immediately )?(?:after|at|in) the (?:location|place|point) (?:from which|where)|where)"
    r" (?:it|th(?:at|e) text) was(?: deleted| removed)?"
)
_ITS_OWN = r"(?:a new|a separate|its own)\b"
_AWAITED = "the|this|insert|add"
_RULE_HEADING = re.compile(r"Rule \d++(?:/\d++)?(?: \(Power[^()\n]*+\)|, (?:Imm|M)utable[^\n]*+)\n")
_ELISION = re.compile(r"^ *+(?:\.\.\.|\u2026) *+$|\[(?:\.\.\.|\u2026)\]|\A(?:\.\.\.|\u2026) ?\w", re.MULTILINE)
_MOST_PHRASES = 10
_EDGES: dict[str, How] = {"end": "end", "bottom": "end", "beginning": "start", "start": "start", "top": "start"}
_EDGE = (
    r"(?:at|to|on|onto|after(?= the end)|before(?= the (?:beginning|start))) (?:the|its) (?:very )?"
    rf"(?P<edge>{'|'.join(_EDGES)})(?: thereof)?"
)


def new_text(cursor: Cursor) -> tuple[Quote, Unit]:
    lead = cursor.take(rf"(?:{_NEW}){_READING}")
    new, said = passage(cursor), unit(lead["unit"]) if lead and lead["unit"] else "text"
    if lead and said == "paragraph" and not lead["plural"]:
        _check_one_paragraph(new)
    if _RULE_HEADING.match(new.text):
        raise Unclear("The new text begins with a rule's heading. Leave that out.")
    if _ELISION.search(new.text):
        raise Unclear("The dots may stand for text that is to be kept. Give the new text in full.")
    return new, said


def _check_one_paragraph(new: Quote) -> None:
    """Rulekeepors differ on whether the author meant the first paragraph, all of them, or nothing definite."""
    if len(paragraph_spans(new.text)) > 1 and not phrase(rf":\s*\n|\n\s*{LABEL} ").search(new.text + " "):
        raise Unclear('It says "paragraph", but gives more than one. Say "paragraphs".')


def _text_below(cursor: Cursor) -> Quote:
    """An instruction that still lacks its text may have it after a full stop, or as a bare item after a quotation."""
    if cursor.source.startswith(".\n", cursor.at):
        cursor.at += 1
        if found := maybe_passage(cursor, bare=False):
            return replace(found, block=True)
    if not phrase(rf"\s*\n\s*{LABEL}(?! {cues.EDITING})").match(cursor.flat, cursor.at):
        raise Unclear
    cursor.passages.discard(cursor.at)
    return passage(cursor)


def _first_of_two(cursor: Cursor, scope: Scope) -> Place:
    first = place(cursor, scope)
    if first.count == 2 and (first.quote is None or first.run):
        return replace(first, count=1, run=[], before=first.run[0] if first.run else None)
    cursor.need("and")
    if first.match != "is" and cursor.peek(cues.OPENER):
        return replace(first, before=replace(first, quote=passage(cursor)))
    return replace(first, before=place(cursor, scope))


class Insertion:
    """Gathers phrases until the next words are none of them."""

    def __init__(self, cursor: Cursor, scope: Scope) -> None:
        self.cursor, self.scope = cursor, scope
        self.new: Quote | None = None
        self.unit: Unit = "text"
        self.singular = self.indefinite = False
        self.how: How | None = None
        self.place: Place | None = None
        self.gather()

    def finish(self, verb: str) -> Edit:
        self.gather()
        if self.new is None:
            self.new = _text_below(self.cursor)
        if self.how is None and self.cursor.at in self.cursor.passages:
            self.cursor.attempt(self._set_apart)
        if self.unit == "paragraph" and self.singular:
            _check_one_paragraph(self.new)
        verb = verb.lower()
        if self.how is None and not verb.startswith(("app", "pre")):
            sentence = self.unit not in ("text", "word") or self.new.block or self.new.text.endswith((".", "!", "?"))
            if not sentence or not (verb.startswith("add") or self.unit == "item"):
                plain = self.cursor.peek(r"somewhere|anywhere|\.|$")
                raise Ambiguous("It does not say where the new text goes") if plain else Unclear
        if self.how == "replace":
            raise Unclear
        return Edit(self.how or ("start" if verb.startswith("pre") else "end"), self.place, self.new, self.unit)

    def _set_apart(self, cursor: Cursor) -> bool | None:
        """A position may stand under the new text with a capital, unless it begins the next edit."""
        cursor.at = cursor.ahead()
        found = cursor.need(BESIDE)
        where = place(cursor, self.scope, _AWAITED)
        if cursor.peek(rf"[,:]? *{cues.EDITING}", far=True) or not at_clause_end(cursor):
            return None
        self._put("after" if found[1] else "before", where)
        return True

    def gather(self) -> None:
        for _ in range(_MOST_PHRASES):
            if not (self.cursor.attempt(self._bracketed) or self._phrase()):
                return
        raise Unclear

    def _bracketed(self, cursor: Cursor) -> bool | None:
        closer = r"\)" if cursor.need("[,(]")[0] == "(" else ",?"
        if not self._phrase():
            return None
        if not cursor.take(closer) and closer != ",?":
            raise Unclear
        return True

    def _phrase(self) -> bool:
        cursor = self.cursor
        self.scope.pronoun |= bool(cursor.peek(r"(?:at|to|on|onto|as) its(?! own)"))
        if found := cursor.take(_EDGE):
            self._put(_EDGES[keyword(found["edge"])], place_or_rule(cursor, self.scope) if cursor.take("of") else None)
        elif cursor.take(_IN_ITS_PLACE):
            self._put("replace", None)
        elif found := cursor.take(BESIDE):
            awaited = UNQUOTED if self.indefinite and self.new is None else _AWAITED
            self._put("after" if found[1] else "before", place(cursor, self.scope, awaited))
        elif self.scope.written and cursor.take(r"(?:immediately |directly )?thereafter"):
            self._put("after", just_written(self.scope))
        elif self.place and self.how in ("after", "end") and cursor.take(r"(?:but|and) before"):
            self.place = replace(self.place, before=place(cursor, self.scope, _AWAITED))
        elif found := cursor.take(r"as (?:list )?item \(?([2-9]|[1-9]\d)\b\)?"):
            self.unit = "item"
            self._put("after", Place("item", Quote(str(int(found[1]) - 1)), "label"))
        elif cursor.take("between"):
            self._put("after", _first_of_two(cursor, self.scope))
        elif cursor.take(r"in the same (?:format|style) as the (?:rest|others?)(?: items)?(?: of the list)?"):
            pass
        elif cursor.take(rf"(?-i:to|into|onto|in|within|TO)(?! read| {_ITS_OWN})") or (
            self.new is None and cursor.take("to(?= the)")
        ):
            self._put(None, place_or_rule(cursor, self.scope))
        elif found := cursor.take(
            rf"(?:as|in(?= {_ITS_OWN})) (?:(?:an?|the|its(?: own)?) )?"
            rf"(?:(?:new|separate|additional) )?(?:{ORDINAL} )?(?:new )?{UNIT}"
        ):
            self._called(found)
            if cursor.take("of"):
                self._put(None, place_or_rule(cursor, self.scope))
        elif cursor.take(r"an? (?:new )?paragraph break"):
            self.new, self.unit = Quote(""), "paragraph"
        elif self.new is not None:
            return False
        elif mark := punctuation(cursor):
            self.new = mark
        elif found := cursor.take(rf"(?:{_NEW}){_READING}|(?=\w){_READING}"):
            self._called(found)
        else:
            self.new = maybe_passage(cursor)
            return self.new is not None
        return True

    def _called(self, found: re.Match[str]) -> None:
        if found["unit"]:
            self.unit, self.singular = unit(found["unit"]), not found["plural"]
            self.scope.unit = self.unit
            self.indefinite = keyword(found[0]).startswith(("a ", "an ", "another "))
        if found["nth"]:
            position = nth(found["nth"])
            if abs(position) == 1:
                self._put("start" if position == 1 else "end", None)
            else:
                self._put("after", Place(self.unit, nth=position - 1))

    def _put(self, how: How | None, where: Place | None) -> None:
        if how and self.how not in (None, how):
            raise Unclear
        self.how = how or self.how
        if where is None or where == Place():
            return
        if self.place is None:
            self.place = where
        elif how and where.within is None:
            self.place = replace(where, within=self.place)
        elif not how and self.place.within is None:
            self.place = replace(self.place, within=where)
        else:
            raise Unclear
