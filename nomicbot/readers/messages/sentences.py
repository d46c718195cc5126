"""Where a sentence ends. A row of a table or a heading is a sentence too."""

from typing import NamedTuple

from nomicbot.readers.messages.blocks import quotation_end
from nomicbot.readers.messages.page import FULL_LINE, Page
from nomicbot.readers.messages.patterns import Phrase, single_spaced
from nomicbot.readers.messages.vocabulary import CONDITION, CONNECTIVES, DASH, GREETING, PROPOSAL, SIGN_OFF

LONGEST = 2000
MASK = "\x01"

RULED_LINE = r"[^\S\n]*+(?:[-=_*~\#/+]\s?){3}"

_EVENT = Phrase(r"""[\n.!?"'`{(\[</](?<!\w')""")
_STOP = Phrase(r"[.!?]++[)\]\"'*_]*+(?=\s|(?-i:I)\s)")
_DOTS = Phrase(r"[.!?]*")
_ABBREVIATION = Phrase(
    r"\b(?:e\.g|i\.e|cf|vs|viz|mrs?|ms|dr|props?|p\.s|p|nos?(?=\. \d+\b(?![:)]|\.? (?:yes|no)\b)))\."
)
_ITEM_NUMBER = Phrase(rf"(?:{PROPOSAL} |p|\#)?\d+(?:{DASH}\d+)?\.+")
_BRACKETS = Phrase(r"\((?:[^()\0]|\([^()\0]{0,200}\)){0,600}+\)|\[[^\[\]\0]{0,600}+\]|`[^`\n]{1,200}+`")
_OTHER_QUOTATION = Phrase(
    r"<<[^<\0]{1,1500}?>>|/\*[^\0]{1,1500}?\*/|``[^`\0]{1,1500}?''|`[^`'\0]{1,200}'(?!\w)"
    r"|[\[<](quote|code|joke|sarcasm|example)\b[^\0]{1,1500}?[\[<]/\1[\]>]"
)
_CAPITAL_NEXT = Phrase(r" (?-i:[A-Z])")

_CHOICE = (
    r"(?:for|against|yes|no|aye|nay|yea|accept|reject|in favou?r|present|abstain|endorse|opposed"
    r"|(?-i:[YNFA])(?=\n|$))\b"
)
_NUMBER = rf"(?:{PROPOSAL} ?|p ?|no\.\x20|\[)?\#?\d"
_BULLET = r"(?:[-*+\u2022|][^\S\n]*+)"
_APART = Phrase(
    rf"\n|\0|\Z|{RULED_LINE}|[^\S\n]*+(?:```|\[(?:snip|\.\.\.)|(?-i:Ruling|Proposal|Proto|CFJ|Title|Judge):)"
)
_ENTRY = Phrase(
    rf"[^\S\n]*+(?:{_BULLET}|\(?\d+[.):]\s|\(?(?:[a-h]|[iv]{{1,3}})\)\s|\d+(?-i:FOR|AGAINST)"
    rf"|{_NUMBER}[^\n]{{0,80}}?\b{_CHOICE}"
    r"|(?-i:FOR|AGAINST|PRESENT|TRUE|FALSE)\b"
    rf"|{_CHOICE}(?::|\n| (?:on )?{_NUMBER})|(?-i:[A-Z])[^\n:.]{{0,40}}:\s|[^\n.]{{1,60}}[-:=\x20\t]\s{_CHOICE}\n|\{{)"
)
_ROW = Phrase(rf"(?:{_NUMBER}[^\n]*?|[^\n]*[-:=] )?\b(?:{_CHOICE}|no vote)\W*|{GREETING}[\w\s]{{0,20}},")
_NUMBERED_ROW = Phrase(rf" ?{_BULLET}?{_NUMBER}[\d-]*+(?:[.):]|\s{DASH}|(?= (?-i:[A-Z]{{3}}))) {_CHOICE}")
_SHOUTED_ROW = Phrase(r"\d{1,9}(?:[):]\x20+|\t)(?-i:FOR|AGAINST)\b")
_PLAIN_WORD = Phrase(rf"(?!{CONDITION}|only|every|these|those|this)(?-i:[a-z]+)\b")
_NUMBER_FIRST = Phrase(_NUMBER)
_WRAPPED_VERDICT = Phrase(r"(?<=[^\n]{55}(?-i:[a-z]))\n(?-i:TRUE|FALSE)")
_WRAPPED_PHRASE = Phrase(r"(?<=[a-z])(?<!vote)(?<!votes)\n(?-i:for|against) \d+\.")
_LAST_NUMBER = Phrase(r"\n\d{1,9}\.(?:\n| (?-i:I) )")
_NEXT_TOPIC = Phrase(rf"(?:,| and| but) (?:on|as for) (?:{PROPOSAL} )?\d+(?:(?:,| and) \d+)*$")
_AFTER_PROSE = Phrase(r"(?-i:[a-z\d]+\x20[^\n]*\w)[.!?]\x20+$")
_UNFINISHED = Phrase(r"(?:\b(?:an?|the|my|your|this)|\w's)$")
_NUMBER_NEXT = Phrase(r"\d")
_SHORT_ROW = Phrase(r"\d{1,9}(?:\x20+[a-z']+){1,3}$")
_PLAIN_ROW = Phrase(rf"\d{{1,9}}\x20+{_CHOICE}\n")
_BULLETED = Phrase(r"\n[^\S\n]*+[-*\u2022]\s")
_CHOICE_NEXT = Phrase(rf" {_CHOICE}\W*\n")
_COLUMN_GAP = Phrase(r"(?<=\w)(?:\t|[^\S\n]{2})[^\S\n]*+(?=\w)")
_COLUMNS = Phrase(r"\w(?:\t|\x20{3})")
_BALLOT = Phrase(rf"(?:i (?:\w+ )?(?:vote|cast)\b|{_CHOICE}|{_NUMBER}).*(?:[\d)\]]|(?-i:FOR|AGAINST))")
_I_VOTE = Phrase(r"\bi (?:\w+ )?(?:vote|cast)\b")
_LIST_FOLLOWS = Phrase(r"\b(?:for|against|favou?r of|on|proposals|these|following):$")
_LIST = Phrase(rf" ?{_BULLET}?{_NUMBER}(?![^\n]*(?:(?-i:FOR|AGAINST)|\b{_CHOICE}\W*\n))")
_LAST_LINE = Phrase(
    rf"[^\S\n]*+(?:{SIGN_OFF}[^\n]{{0,20}}|(?-i:(?!I\b)[A-Z][a-z]*(?:\s[A-Z][a-z]+)?)(?=\n(?:\n|\0|\Z)))\n"
)
_NEW_LINE = Phrase(r"[^\S\n]*+(?-i:[A-Z][a-z'\s])")


class Sentence(NamedTuple):
    start: int
    end: int
    text: str
    masked: str
    """The text, with whatever stands in quotation marks, brackets or braces blotted out."""
    column: int
    """Where it begins on its line."""


def unwrapped(text: str) -> str:
    """Single-spaced, with commas for bullets, so that "- 4" above "- 7" is no range, and bars between columns."""
    if _NUMBER_FIRST.match(text):
        text = _COLUMN_GAP.compiled.sub(" | ", text)
    return single_spaced(_BULLETED.compiled.sub(", ", text).replace(":, ", ": ") if "\n" in text else text)


def sentence_at(page: Page, start: int) -> Sentence:
    text = page.text
    hidden: list[tuple[int, int]] = []
    at, end = start, len(text)
    for _ in range(LONGEST):
        if not (event := _EVENT.search(text, at)):
            break
        mark, here, at = event[0], event.start(), event.end()
        if mark == "\n":
            if _ends_at_line(page, start, here):
                end = here
                break
        elif mark in ".!?":
            if (stop := _STOP.match(text, here)) and not _runs_on(text, start, here, stop.end()):
                end = stop.end()
                break
            at = _DOTS.skip(text, at)
        elif closed := _closing(page, here):
            hidden.append((here + 1, closed - 1))
            at = closed
            block = mark == "{" or text.startswith("```", here)
            if (block and text[closed] == "\n") or (text[closed - 2] in ".!?" and _CAPITAL_NEXT.match(text, closed)):
                end = closed
                break
    else:
        end = max(page.paragraph_end(at), start + LONGEST + 1)
    words = text[start:end]
    column = 0 if text[start - 1] == "\n" else len(page.margin(start))
    if not hidden:
        return Sentence(start, end, words, words, column)
    parts: list[str] = []
    at = start
    for first, last in hidden:
        parts += (text[at:first], MASK * (last - first))
        at = last
    return Sentence(start, end, words, "".join(parts) + text[at:end], column)


def _closing(page: Page, at: int) -> int | None:
    text = page.text
    if text[at] == "{" or text.startswith("```", at):
        return page.blocks.get(at)
    if text[at] in "\"'":
        if text[at - 1].isalnum() or text[at + 1].isspace() or (text[at] == "'" and text[at - 1] not in " \n(:"):
            return None
        # A quotation that is never closed covers the rest of its paragraph.
        return quotation_end(text, at) or (max(page.paragraph_end(at), at + 2) if text[at] == '"' else None)
    brackets = _OTHER_QUOTATION.match(text, at) or _BRACKETS.match(text, at)
    return brackets.end() if brackets else None


def _runs_on(text: str, start: int, stop: int, end: int) -> bool:
    if text[stop] != "." or (text[end] == "\n" and text[end + 1 : end + 2] in "\n\0"):
        return False
    if end - start < 20 and (item := _ITEM_NUMBER.match(text, start)) and item.end() == end:
        return text[end] != "\n"
    if stop - start == 2 and _NUMBERED_ROW.match(text, start) and text[start - 1] == "\n":
        return True  # "No. 4: FOR"
    if text.startswith("..", stop):
        return bool(_CHOICE_NEXT.match(text, end) or text.startswith("NOT", end + 1)) or not _CAPITAL_NEXT.match(
            text, end
        )
    if text[stop - 6 : stop].isalpha():
        return False
    known = _ABBREVIATION.search(text, max(start, stop - 5), end + 12)
    return known is not None and known.end() == end


def _is_remark(text: str, at: int) -> bool:
    """Whether the line under a lone FOR is about it, and does not go on with it."""
    word = _PLAIN_WORD.match(text, at)
    return bool(word and word[0] not in CONNECTIVES)


def _is_short_row(text: str, start: int, end: int) -> bool:
    """A line such as "5 no way", where it or the next is a plain vote."""
    return bool(
        _SHORT_ROW.match(text, start, end)
        and text[start - 1] == "\n"
        and (_PLAIN_ROW.match(text, start) or _PLAIN_ROW.match(text, end + 1))
    )


def _is_running_prose(page: Page, start: int, at: int) -> bool:
    """Whether the sentence at the end of a full line is of a kind that only wrapping breaks."""
    text = page.text
    if _LAST_NUMBER.match(text, at) or _NEXT_TOPIC.search(text, max(start, at - 40), at):
        return True
    if _NUMBERED_ROW.match(text, at + 1) or _LAST_LINE.match(text, at + 1) or _BULLETED.match(text, at):
        return False
    return at - start < FULL_LINE and bool(_AFTER_PROSE.search(text, max(start - 40, 0), start))


def _ends_at_line(page: Page, start: int, at: int) -> bool:
    """Whether the writer ended the line, and not the mail program."""
    text = page.text
    if _APART.match(text, at + 1):
        return not (text.startswith("CFJ:", at + 1) and _UNFINISHED.search(text, max(start, at - 30), at))
    so_far = text[max(start, at - 200) : at].rstrip()
    if so_far.endswith(":"):
        return not (_LIST_FOLLOWS.search(so_far) and _LIST.match(text, at + 1))
    if (row := _PLAIN_ROW.match(text, at + 1)) and _PLAIN_ROW.match(text, row.end()) and not so_far[-1:].isdigit():
        return True
    if _WRAPPED_VERDICT.match(text, at) or (page.is_wrapped(at) and _is_running_prose(page, start, at)):
        return False
    if _SHOUTED_ROW.match(text, at + 1) or (so_far in ("FOR", "AGAINST") and _is_remark(text, at + 1)):
        return True
    if _NUMBER_NEXT.match(text, at + 1) and _is_short_row(text, start, at):
        return True
    if not (entry := _ENTRY.match(text, at + 1)) and not _NEW_LINE.match(text, at + 1):
        return False
    if entry and _COLUMNS.search(so_far.rpartition("\n")[2]) and _COLUMN_GAP.search(entry[0]):
        return True
    if (
        (_ROW.fullmatch(so_far) and (entry or not _I_VOTE.search(so_far)))
        or (entry and so_far.endswith(("; and", ";")))
        or (_NUMBERED_ROW.match(text, start) and _NUMBERED_ROW.match(text, at + 1))
    ):
        return True
    if so_far.endswith(",") or not so_far or so_far.rsplit(None, 1)[-1].lower() in CONNECTIVES:
        return False
    if entry and _WRAPPED_PHRASE.match(text, at) and so_far.count(" ") > 2 and not _BALLOT.fullmatch(so_far):
        return False
    if entry:
        return not (_LIST.match(text, at + 1) and _LIST_FOLLOWS.search(so_far.partition("\n")[0]))
    return bool(_BALLOT.fullmatch(so_far) or _LAST_LINE.match(text, at + 1))
