"""An amendment: a head that names the rule, and the edits under it."""

from msgspec.structs import replace

from nomicbot.english.expressions import phrase
from nomicbot.meaning.changes.editing.extent import leaves_a_part
from nomicbot.meaning.changes.model import (
    IT,
    Amend,
    AnyAction,
    Change,
    Edit,
    Place,
    Quote,
    Repower,
    Retitle,
    RuleName,
)
from nomicbot.meaning.prose import LABEL, squeeze
from nomicbot.readers.proposals.grammar import cues, provisos
from nomicbot.readers.proposals.grammar.comments import skip_comments
from nomicbot.readers.proposals.grammar.cursor import MOST_CHANGES, Cursor, Unclear
from nomicbot.readers.proposals.grammar.edits import REPLACEMENTS, SINGLE, TO_READ, edit, reworded
from nomicbot.readers.proposals.grammar.endings import at_clause_end, end_sentence
from nomicbot.readers.proposals.grammar.names import ORDER, POWER, listed_rules, rule_names, title
from nomicbot.readers.proposals.grammar.places import IF_PRESENT, Scope, part, qualified
from nomicbot.readers.proposals.grammar.series import MOST_COMPARED, miscounts
from nomicbot.readers.proposals.grammar.unread import Governing, unread

_AMEND = r"(?:am+en?d|amn[de]+|modify|chang|alter|edit|revis|updat|rewrit|reword)(?:e|es|s|ing)?"
_MANNER = (
    rf"{provisos.PURPOSE}(?=:\s*{cues.EDITING}\b|,? by {cues.EDITING}\b)"
    rf"|(?:and )?(?:{ORDER}|in sequence|sequentially|in turn)"
    r"|in each(?: of them| rule| case)?(?=,)|by|be(?= \w+ing)|if it (?:still )?exists"
    r"|so that(?! (?:it|they|its text)\b)"
    rf"|to(?=:\s*(?:{LABEL} )?(?:{cues.EDITING}\b|(?-i:[a-z])\w+ ))"
    r"|(?P<listed>as follows|thus|like so|in the following (?:ways?|manner)"
    rf"|(?:making|applying|doing|performing|with) (?:all of )?(?:the following|these)(?!{REPLACEMENTS})(?: \w+)?"
    r"(?: to (?:it|its text|the rule))?)"
)
_ONE_CHANGE = r"(?:making|performing) (?:the|a) single (?:amendment|change|revision) of"
_JOINER = r"(?:[,;] *)?(?:(?:and|then|also|finally|next|by),? )*(?:and|then|also|finally|next|by)\b,?|[,;]"
_RETITLE = (
    r"(?:(?:chang|am+end|sett?)(?:e|ing)? (?:its|the) (?:title|name)|re-?(?:titl|nam)(?:e|ing) (?:it|the rule))"
    r"(?: to be| to| as)?"
    r"|to be (?:re|en)?titled"
)
_REPOWER = (
    r"(?:chang|sett?|increas|decreas|rais|lower|reduc)(?:e|ing)? its power(?: from [\d.]*\d)? to [\d.]*\d"
    rf"|to have {POWER}"
)
_WITHIN = (
    r"in|within|to(?= rule)|for(?= (?:rule |R)\d+)|(?:make|apply) the following (?:changes?|amendments?|edits?) to"
)
_AND_MECHANICS = r"(?:, *)?and (?:in )?its mechanics"
_NO_MORE = r"(?:and )?(?:leaving|keeping) (?:the rest(?: of the rule)?|everything else) (?:unchanged|as (?:it )?is)"
_ELSEWHERE = r"(?:repeal|enact|creat|transmut|giv|award)\w*|[^.\n\"\u201c{:]{0,80}\b(?:rule |R)\d+"
_RESTATES = "This may replace the whole rule, or only show what the edit before it leaves. Say one or the other."
_PART_OR_RULE = "This may be meant for the part just named or for the whole rule. Say which."
_LONGEST_HEAD = 120
_LONGEST_JOINER, _LONGEST_PLACE = 12, 30


def amendment(cursor: Cursor) -> list[Change]:
    start = cursor.ahead()
    headed = cursor.attempt(lambda cursor: _head(cursor, start).read())
    return headed or Amendment(cursor, start, Scope()).read()


def _head(cursor: Cursor, start: int) -> "Amendment":
    active = cursor.take(rf"{_AMEND}(?: the text of(?= (?:rule |R)\d))?|(?P<within>{_WITHIN})")
    mechanics = active and cursor.take("the mechanics (?:of|for)")
    scope, both = Scope(pronoun=bool(cursor.peek("it"))), None
    if (rules := cursor.attempt(rule_names)) is not None:
        scope.rules = rules
        mechanics = mechanics or cursor.take("'s mechanics")
        both = None if mechanics else cursor.take(_AND_MECHANICS)
        cursor.take("'s|,")
        scope.within = cursor.attempt(lambda cursor: _part_named(cursor, scope))
    elif active and not (active["within"] or mechanics):
        scope.within = qualified(cursor, scope, part(cursor, scope))
        if not scope.rules:
            raise Unclear
    else:
        raise Unclear
    passive = not active and cursor.take(rf"{cues.IS}(?:amended|changed|modified|rewritten|reworded|replaced)")
    if not (active or passive or cursor.peek(rf":|{TO_READ}|(?:by )?{cues.EDITING}")):
        raise Unclear
    head = Amendment(cursor, start, scope)
    head.single = head.mechanics = bool(mechanics or both)
    head.text_too = bool(both)
    head.read_manner()
    return head


def _in_mechanics_too(cursor: Cursor) -> bool:
    cursor.need(_AND_MECHANICS)
    if not cursor.peek(r"\.|\n|$"):
        raise Unclear
    return True


def _part_named(cursor: Cursor, scope: Scope) -> Place | None:
    bracketed = cursor.take(r"\(")
    found = part(cursor, scope)
    return found if not bracketed or cursor.take(r"\)") else None


class Amendment:
    def __init__(self, cursor: Cursor, start: int, scope: Scope) -> None:
        self.cursor, self.start = cursor, start
        self.rules, self.within, self.pronoun = scope.rules, scope.within, scope.pronoun
        self.named = list(scope.rules)
        self.promised = not scope.rules and cursor.at > start
        self.single = self.listed = self.mechanics = self.text_too = False
        self.head = ""
        self.written: Quote | None = None
        self.opening: Place | None = None
        self.changes: list[Change] = []

    @property
    def edits(self) -> list[Edit]:
        return [each for change in self.changes if isinstance(change.action, Amend) for each in change.action.edits]

    def read_manner(self) -> None:
        cursor = self.cursor
        while found := cursor.take(rf"[,(]? *(?:(?P<single>{SINGLE}|{_ONE_CHANGE})|{_MANNER})\)?|,"):
            self.single |= bool(found["single"])
            self.listed |= bool(found["listed"])
            if self.single:
                cursor.take(r"\((?:using|applying|failing|such that|so that|in)\b[^()]{1,200}\)")
        cursor.take(r"by(?= \w+ing)", far=True)
        self.head = squeeze(cursor.wording(self.start))[:_LONGEST_HEAD]

    def read(self) -> list[Change]:
        cursor = self.cursor
        rewritten = cursor.attempt(self._whole_text) if self.rules else None
        braced = (
            not rewritten
            and self.head
            and cursor.take(rf":?\s*\{{(?=\s*(?:{LABEL} )?(?:{cues.FILLER}, )?{cues.EDITING})")
        )
        if not rewritten:
            if braced or (self.head and self._opens_list()):
                self.listed = True
                skip_comments(cursor)
                cursor.take(LABEL)
                cursor.take("by")
            (self._edit_or_unread if self.listed else self._edit)(self.start)
        while len(self.changes) <= MOST_CHANGES and self._another():
            pass
        if braced:
            cursor.attempt(end_sentence)
            cursor.need(r"\}", far=True)
            cursor.passages.add(cursor.at)
        if self.promised:
            self.rules += listed_rules(cursor)
        if len(self.changes) == 1 and not self.mechanics and cursor.attempt(_in_mechanics_too):
            self.mechanics = self.text_too = True
            self.named = self.rules
        cursor.take(rf", {ORDER}")
        self.single |= bool(cursor.take(rf",? *(?:{SINGLE})"))
        if self.mechanics and any(
            getattr(each.action, "rules", None) not in (self.named, [IT]) for each in self.changes
        ):
            raise Unclear
        changes = self._as_one() if self.single else self.changes
        if not self.mechanics:
            return changes
        return [*(changes if self.text_too else []), *map(self._of_mechanics, changes)]

    def _of_mechanics(self, change: Change) -> Change:
        if not isinstance(change.action, Amend):
            raise Unclear
        return replace(change, action=replace(change.action, mechanics=True))

    def _opens_list(self) -> bool:
        cursor = self.cursor
        return bool(
            cursor.take(":") or (self.listed and cursor.take(r"\.")) or cursor.peek(rf"\n|[-*] |{LABEL} {cues.EDITING}")
        )

    def _whole_text(self, cursor: Cursor) -> bool | None:
        """`Amend Rule 114 as follows:` may introduce edits, or the rule's new text."""
        announced = cursor.take(rf"{TO_READ}|(?:to|with|as)(?= *[:\"\u201c{{]| the following| this)")
        quoted = cursor.peek(rf":?\s*{cues.OPENER}(?!\s*(?:{LABEL} )?{cues.EDITING})", far=True)
        if self.head.lower().startswith("rewrit") and not cursor.peek(rf":\s*{cues.EDITING}|:\s*make"):
            quoted = quoted or cursor.peek(r":\n\s*(?-i:[A-Z])\w*")
        if not (announced or self.head.endswith("replaced by") or (quoted and self.head.endswith("as follows"))):
            return None
        made = reworded(cursor, self.within or Place())
        if not at_clause_end(cursor):
            return None
        plain = (announced and announced[0].lower() not in ("with", "as")) or phrase(cues.ANEW).search(self.head)
        self._add(self.start, Amend(self.rules, [replace(made, maybe_excerpt=not plain, pronoun=self.pronoun)]))
        return True

    def _add(self, start: int, action: AnyAction) -> None:
        wording = self.cursor.wording(start)
        self.changes.append(
            Change(wording if start == self.start else f"{self.head} ... {wording}".lstrip(" ."), action)
        )

    def _edit(self, start: int) -> bool:
        cursor, scope = self.cursor, Scope(within=self.within, written=self.written)
        actions: list[AnyAction]
        cursor.take(rf"{cues.FILLER},")
        self.single |= bool(self.changes and cursor.take(rf"(?:{SINGLE}),"))
        cursor.take(rf"to(?= (?:{cues.EDITING}|say|read|include))(?! read[:,]| read (?:in|as)\b)")
        if cursor.take(_RETITLE):
            actions = [Retitle(self.rules, title(cursor))]
        elif cursor.take(_REPOWER):
            actions = [Repower(self.rules)]
        elif self.changes and cursor.take(rf"{TO_READ}|its text to(?: read| be)?(?= *:)"):
            if self.edits:
                raise Unclear(_RESTATES)
            actions = [Amend(self.rules, [reworded(cursor, self.within or Place())])]
        else:
            edits = edit(cursor, scope)
            self._check_sequel(edits, scope, start)
            self.written = edits[-1].new
            if scope.replaces_it and (self.changes or not self.head):
                raise Unclear
            self._adopt(scope.rules)
            if self._points_back(scope):
                edits = [replace(each, pronoun=True) for each in edits]
            # The head's "it" cannot be a part that is named after it.
            self.pronoun &= not any(map(leaves_a_part, edits))
            self.single |= scope.single
            actions = [Amend(self.rules, [each]) for each in edits]
        cursor.take(rf",? *(?:{IF_PRESENT}|{_NO_MORE}|please|in each(?: of them| rule| case)?(?=[.,;]|$))")
        if not (self.rules or self.promised) or not (at_clause_end(cursor) or (self.promised and cursor.peek(":"))):
            raise Unclear
        self.opening = scope.opening or self.opening
        for action in actions:
            self._add(start, action)
        if isinstance(actions[0], Retitle) and len(self.rules) == 1:
            self.rules = [IT]
        return True

    def _points_back(self, scope: Scope) -> bool:
        """A rule or part that has only just been named is what "it" means."""
        return not scope.within and (self.pronoun or (scope.pronoun and bool(self.changes or self.rules == [IT])))

    def _check_sequel(self, edits: list[Edit], scope: Scope, start: int) -> None:
        """An edit that is plain by itself may mean two things after those before it."""
        if not self.changes:
            return
        place = edits[0].place
        if edits[0].how == "replace" and place in (None, Place()) and self.edits:
            raise Unclear(_RESTATES)
        if self.within and place == self.within and scope.rules and not scope.pronoun:
            raise Unclear(_PART_OR_RULE)
        if self.listed:
            return
        by_position = place is None or not (place.quote or place.within or place.unit == "paragraph")
        if self.opening and by_position and edits[0].unit != "paragraph" and not scope.rules:
            raise Unclear(_PART_OR_RULE)
        stepwise = phrase(r"\b(?:then|order|new|now|resulting)\b").search(
            f"{self.head} {self.cursor.flat[max(start - _LONGEST_JOINER, 0) : start + _LONGEST_PLACE]}"
        )
        if not stepwise and any(miscounts(earlier, edits[0]) for earlier in self.edits[-MOST_COMPARED:]):
            raise Unclear('It may count the parts as they were or as the edit before leaves them. Say "then".')

    def _adopt(self, named: list[RuleName]) -> None:
        """An edit that names another rule is not under this head, nor one that names the rule and not its mechanics."""
        if self.mechanics and self.changes and named not in ([], [IT]):
            raise Unclear
        if not self.rules and not self.promised:
            self.rules = named
        elif named not in ([], [IT], self.rules, [RuleName(name.number) for name in self.rules]):
            raise Unclear

    def _edit_or_unread(self, start: int) -> None:
        cursor, here = self.cursor, self.cursor.ahead()
        try:
            self._edit(start)
        except Unclear as fault:
            missed = unread(cursor, here, fault, in_list=True)
            if missed.reach or (not self.listed and missed.conditional):
                raise Governing(missed.reach or "paragraph") from None
            self._add(start, missed.action)

    def _another(self) -> bool:
        cursor, end = self.cursor, self.cursor.at
        joined = cursor.take(_JOINER) or cursor.take(r"and(?: by)?(?= \w+ing)", far=True)
        stopped = not joined and cursor.attempt(end_sentence)
        if not joined and not stopped:
            return False
        if stopped or cursor.peek(r"\n"):
            skip_comments(cursor)
        labelled = cursor.take(LABEL) if self.listed or joined else None
        led = cursor.take(_JOINER)
        start, same_paragraph = cursor.ahead(), "\n" not in cursor.flat[end : cursor.ahead()]
        gerund = cursor.peek(r"\w+ing\b(?<!thing)")
        if not (joined or self.listed or led or same_paragraph or gerund):
            cursor.at = end
        elif cursor.attempt(lambda _: self._edit(start)):
            return True
        elif joined and joined[0] == "," and gerund and not (self.listed or labelled or led):
            # With no "and", a participle such as "excluding the first" qualifies the edit before it.
            raise Governing("paragraph")
        elif ((joined and gerund) or (labelled and self.listed)) and not cursor.peek(_ELSEWHERE):
            self._edit_or_unread(start)
            return True
        cursor.at = end
        return False

    def _as_one(self) -> list[Change]:
        wording = self.cursor.wording(self.start)
        others = [change.action for change in self.changes if not isinstance(change.action, Amend)]
        if len(self.changes) == 1:
            return self.changes
        if others:
            raise Unclear
        return [Change(wording, Amend(self.rules, self.edits))]
