"""New text, and the phrases that say where it goes, which come in any order."""

from msgspec.structs import replace

from nomicbot.reading.changes.grammar.cursor import Ambiguous, Cursor, Unclear
from nomicbot.reading.changes.grammar.passages import maybe_passage, passage
from nomicbot.reading.changes.grammar.places import ORDINAL, UNIT, WORDS, Scope, nth, place, place_or_rule, unit
from nomicbot.reading.changes.model import Edit, How, Place, Quote, Unit

_READING = (
    r"(?:,? *(?:(?:that|which) (?:reads?|says?)|reading|saying|to read|with (?:the|this) (?:following )?text))?"
    r"(?:,? as follows)?"
)
_NEW = (
    r"(?:(?:the|this|these|an?|another|one) )?(?:(?:following|new|additional|further|extra|single|separate|two|three"
    r"|four) ){0,3}"
    rf"(?:{ORDINAL} )?(?:new )?(?:{UNIT}|{WORDS})|the following(?: two| three)?|this|these"
)
_MOST_PHRASES = 10
_EDGES: dict[str, How] = {"end": "end", "bottom": "end", "beginning": "start", "start": "start", "top": "start"}


def new_text(cursor: Cursor) -> tuple[Quote, Unit]:
    lead = cursor.take(rf"(?:{_NEW}){_READING}")
    return passage(cursor), unit(lead["unit"]) if lead and lead["unit"] else "text"


def _first_of_two(cursor: Cursor, scope: Scope) -> Place:
    first = place(cursor, scope)
    if first.count == 2 and first.quote is None:
        return replace(first, count=1)
    cursor.need("and")
    return replace(first, before=place(cursor, scope))


class Insertion:
    """Gathers phrases until the next words are none of them."""

    def __init__(self, cursor: Cursor, scope: Scope) -> None:
        self.cursor, self.scope = cursor, scope
        self.new: Quote | None = None
        self.unit: Unit = "text"
        self.how: How | None = None
        self.place: Place | None = None
        self._gather()

    def finish(self, verb: str) -> Edit:
        self._gather()
        if self.new is None:
            raise Unclear
        verb = verb.lower()
        if self.how is None and not verb.startswith(("app", "pre")):
            sentence = self.unit not in ("text", "word") or self.new.block or self.new.text.endswith((".", "!", "?"))
            if not sentence or not (verb.startswith("add") or self.unit == "item"):
                plain = self.cursor.peek(r"somewhere|anywhere|\.|$")
                raise Ambiguous("It does not say where the new text goes") if plain else Unclear
        if self.how == "replace":
            raise Unclear
        return Edit(self.how or ("start" if verb.startswith("pre") else "end"), self.place, self.new, self.unit)

    def _gather(self) -> None:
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
        closely = r"(?:(?:immediately|directly|just|right) )?"
        if found := cursor.take(
            rf"{closely}(?:(after|following(?! (?:text|sent|para|word)))|before|preceding|prior to|in front of)"
        ):
            self._put("after" if found[1] else "before", place(cursor, self.scope, "the|this|insert|add"))
        elif found := cursor.take(rf"(?:at|to|on|onto) (?:the|its) (?:very )?({'|'.join(_EDGES)})(?: thereof)?"):
            self._put(_EDGES[found[1].lower()], place_or_rule(cursor, self.scope) if cursor.take("of") else None)
        elif cursor.take("between"):
            self._put("after", _first_of_two(cursor, self.scope))
        elif cursor.take(r"in (?:its|their) (?:place|stead)|instead|in (?:lieu|place) thereof"):
            self._put("replace", None)
        elif cursor.take(r"(?-i:to|into|onto|in|within|TO)(?! read)"):
            self._put(None, place_or_rule(cursor, self.scope))
        elif found := cursor.take(
            rf"as (?:(?:an?|the|its(?: own)?) )?(?:(?:new|separate|additional) )?(?:{ORDINAL} )?(?:new )?{UNIT}"
        ):
            self._called(found["unit"], found["nth"])
            if cursor.take("of"):
                self._put(None, place_or_rule(cursor, self.scope))
        elif found := cursor.take(r"an? (?:new )?paragraph break"):
            self.new, self.unit = Quote(""), "paragraph"
        elif self.new is not None:
            return False
        elif found := cursor.take(rf"(?:{_NEW}){_READING}|(?=\w){_READING}"):
            self._called(found["unit"], found["nth"])
        else:
            self.new = maybe_passage(cursor)
            return self.new is not None
        return True

    def _called(self, name: str | None, ordinal: str | None) -> None:
        if name:
            self.unit = unit(name)
        if ordinal:
            position = nth(ordinal)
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
