"""How far a sentence that was not understood runs, so that nothing inside it is taken for an instruction."""

import re
from typing import NamedTuple

from nomicbot.english.expressions import phrase
from nomicbot.meaning.changes.model import Unread
from nomicbot.meaning.prose import LABEL
from nomicbot.readers.proposals.grammar import cues, provisos
from nomicbot.readers.proposals.grammar.cursor import Ambiguous, Cursor, Unclear
from nomicbot.readers.proposals.grammar.passages import Unclosed, maybe_passage

NOT_UNDERSTOOD = (
    'This was not understood. A rule change is written like: Amend Rule N by replacing "old words" with "new words".'
)

NOT_ENACTED = 'This reads like a rule, but does not say to enact one. Write: Enact a rule reading "...".'

_LEAD = rf"(?:{cues.FILLER},? )*(?:I (?:propose |move )?(?:to |that (?:we )?)?)?"
_RULE_LIKE = (
    r"(?!.*\b(?:rules?|R\d+|proposal)\b)(?:once (?:a|per|each) \w+, )?"
    r"(?:an?|each|every|any|all|no|the|players?)\b.*\b(?:shall|must|may|can(?:not)?)\b"
    r"|(?:whenever|(?:each|every) (?:time|cycle|day|week)|at the (?:start|beginning|end) of (?:each|every))\b"
)
_ADVICE = {
    rf"{_LEAD}(?:repeal|abolish|scrap)\b": "This was not understood. A repeal is written like: Repeal Rule N.",
    rf"{_LEAD}(?:enact\b|(?:add|create|make) an? (?:new )?rule\b)": (
        'This was not understood. A new rule is written like: Enact a rule reading "...".'
    ),
    rf"{_LEAD}transmute\b": "This was not understood. A transmutation is written like: Transmute Rule N to mutable.",
    rf"{_LEAD}re-?title\b": 'This was not understood. A new title is given like: Retitle Rule N to "...".',
    r".*\b(?:'s mechanics|mechanics of)\b": (
        "This was not understood. Mechanics are changed like: "
        'In Rule N\'s mechanics, replace "old words" with "new words".'
    ),
    rf"{_LEAD}(?:am+end|reword|rewrite)\b": NOT_UNDERSTOOD,
    rf"{_LEAD}(?:in|modify|alter|edit|revise|update|{cues.EDITING})\b.*\b(?:rule|R\d+)\b": NOT_UNDERSTOOD,
    rf"{_LEAD}(?:{_RULE_LIKE})": NOT_ENACTED,
}
"""By how a sentence opens. It may still be an effect, such as `Repeal each rule that ...`."""
_OF_POINTS = r"(?!.*\b(?:rules?|R\d+)\b).*\d points?\b"
_NO_AWARD = "This was not understood. An award is written like: Bob gains 4 points."
_MARK = re.compile(
    r"""(?P<opener>(?<!\w)["\u201c]|\{|```)|(?P<comment>\[)|(?P<colon>:(?=\s))|(?P<line>\n)"""
    r"""|(?P<stop>(?<!\b[A-Z])(?<!\be\.g)(?<!\bi\.e)[.!?]++\)?(?!\S))"""
)
_TABLE = re.compile(rf"(?:[ \t]*+\n\s*+{LABEL}[^\n]*+(?:\n[ \t]++\S[^\n]*+)*+)++(?=\n[ \t]*+\n|\s*+\Z)")
_SETS_TERMS = (
    rf"{provisos.CONDITIONAL}|\b(?:(?:when|once|after)(?! this proposal)|effective|effect|conditions?|requir\w+|needs?"
    r"|must|first|void|(?:not|never) \w+)\b"
)
_LONGEST_TABLE = 2000
_MOST_MARKS = 500
"""A sentence with more lines and quotations than this is taken to run to the end of the proposal."""
_ANNOUNCES_TEXT = rf"[^\n]{{0,200}}\b(?:{cues.EDITING}|enact|create|works|read|reading|text|with|to)\b"
_HEADING = r"(?:(?!not|never|n't|when|after|once|should)[^\n.,:\"]){1,80}"


class Governing(Unclear):
    """Part of a sentence was not understood, and may govern other changes."""

    def __init__(self, reach: provisos.Reach, reason: str = NOT_UNDERSTOOD) -> None:
        super().__init__(reason)
        self.reach = reach


class Missed(NamedTuple):
    action: Unread
    conditional: bool
    reach: provisos.Reach | None
    maybe_effect: bool = False
    """It is no faulty rule change and governs nothing, so the rule language may know it."""


def unread(cursor: Cursor, start: int, fault: Unclear, *, in_list: bool = False) -> Missed:
    """Move past the sentence at `start`."""
    cursor.at = start
    fault = fault if fault.args else cursor.fault or fault
    words: list[str] = []
    reason, open_ended = str(fault), False
    while True:
        mark = _MARK.search(cursor.source, cursor.at) if len(words) < _MOST_MARKS else None
        words.append(cursor.flat[cursor.at : mark.start() if mark else None])
        if not mark:
            cursor.at = len(cursor.source)
            break
        words[-1] += mark["colon"] or ""
        try:
            if mark["colon"] and (end := _table_end(cursor, mark.end(), words)):
                cursor.at, words = end, [re.sub(r"(?i)\bthe following\b", "some", each) for each in words]
                break
            if _ends_at(cursor, mark, start, in_list):
                open_ended = _left_hanging(cursor, mark, " ".join(words))
                break
        except Unclear as unclosed:
            reason, open_ended = str(unclosed), True
            cursor.at = len(cursor.source) if isinstance(unclosed, Unclosed) else cursor.paragraph_end(mark.end())
            break
    own = " ".join(" ".join(words).split())
    reach = provisos.reach(own) or (fault.reach if isinstance(fault, Governing) else None)
    if open_ended:
        reach = "later" if reach in (None, "later") else "all"
    conditional = reach is not None or bool(phrase(provisos.CONDITIONAL).search(own))
    if isinstance(fault, Ambiguous):
        return Missed(Unread(f"{fault}, so it is void.", void=True), conditional, reach)
    advice = next((advice for opening, advice in _ADVICE.items() if phrase(opening).match(own[:500])), "")
    usual = _NO_AWARD if phrase(_OF_POINTS).match(own[:500]) else NOT_UNDERSTOOD
    action = Unread(reason or advice or usual, advised=bool(advice))
    return Missed(action, conditional, reach, maybe_effect=not reason and reach is None)


def _table_end(cursor: Cursor, at: int, words: list[str]) -> int | None:
    """A list that mentions no rule is all that the sentence before it introduces, unless it may list conditions."""
    table = _TABLE.match(cursor.source, at, at + 2 * _LONGEST_TABLE)
    if not table or cursor.past_space(table.end()) > at + _LONGEST_TABLE:
        return None
    if phrase(r"\brules?|\bR\d+|[:{] *$").search(cursor.flat, at, table.end()):
        return None
    return None if phrase(_SETS_TERMS).search(" ".join(words)) else table.end()


def _ends_at(cursor: Cursor, mark: re.Match[str], start: int, in_list: bool) -> bool:
    if mark["comment"]:
        if mark.start() not in cursor.brackets:
            raise Unclosed("A square bracket is never closed, so it is not clear where the comment ends.")
        cursor.at = cursor.brackets[mark.start()] + 1
        return False
    if mark["stop"]:
        cursor.at = mark.end()
        following = cursor.past_space(mark.end(), paragraphs=False)
        return not cursor.flat[following : following + 1].islower() or bool(phrase(LABEL).match(cursor.flat, following))
    cursor.at = mark.start()
    after_passage = cursor.at in cursor.passages
    if mark["opener"]:
        quoted = maybe_passage(cursor, bare=False)
        if quoted is None:
            cursor.at = mark.end()
        return bool(quoted and quoted.loose_stop)
    apart = cursor.flat[mark.start()] == "\n"
    if mark["colon"] or (apart and not after_passage):
        instructs = phrase(_ANNOUNCES_TEXT).match(cursor.flat, start)
        if maybe_passage(cursor, "with|to", bare=bool(instructs and mark["colon"])):
            return False
    cursor.at = mark.end()
    following = cursor.past_space(cursor.at)
    if mark["colon"]:
        return "\n" in cursor.flat[cursor.at : following]
    if in_list and phrase(LABEL).match(cursor.flat, following):
        return True
    if apart or after_passage:
        return not cursor.flat[following : following + 1].islower() and not cursor.flat.startswith("{", following)
    heading = phrase(_HEADING).fullmatch(cursor.flat, start, mark.start())
    return bool(
        heading
        and cursor.flat[following : following + 1].isupper()
        and phrase(cues.INSTRUCTION).match(cursor.flat, following)
    )


def _left_hanging(cursor: Cursor, mark: re.Match[str], words: str) -> bool:
    """Whether it breaks off as if to introduce what comes next."""
    if mark["colon"]:
        return True
    if not mark["line"] or mark.start() in cursor.passages:
        return False
    return bool(phrase(r"^(?:if|unless|when|once|after|should|provided|only)\b|(?:,|\bthen) *$").search(words))
