"""Where a sentence ends. A row of a table or a heading is a sentence too."""

from nomicbot.readers.messages.layout.brackets import ENCLOSED, quotation_end
from nomicbot.readers.messages.layout.page import FULL_LINE, Page
from nomicbot.readers.messages.layout.shapes import DASH, Shape

LONGEST = 2000
_WIDEST = 100
"""No mail program wraps its lines at more than this."""

CONNECTIVES = frozenset(
    """a an the and or but nor if unless that which who when whenever while whether because since as so than then of on
    in to for against with by from at about except through thru until between under per i i'm i'd i'll we you he she e
    they my your his her eir their our is are was were be been am not no will would could should might may can shall
    must do does did have has had hereby also both all each every vote votes voted voting cast judge find proposal
    proposals prop rule rules case cfj number following say says said write writes wrote think thinks thought like time
    reason way why how suppose""".split()  # noqa: SIM905
)
"""After one of these words, a line break is only wrapping."""

_PICTURES = r"\u2600-\u2704\u2706-\u274b\u274d-\u27bf\U0001f300-\U0001f44c\U0001f44f-\U0001faff"
"""Emoji, but for the thumbs, the tick and the cross, which take a side."""
_EVENT = Shape(
    rf"""[\n.!?"'`{{(\[</:;{_PICTURES}](?<!\w')"""
    r"(?-i:(?!(?<=[a-z,]\n)(?!for |against |yes |no |prop|under rule|also,? i )"
    r"[a-z]{2,}+,? [a-z]++[ ,.][^\n:=\t-]*+(?<!for)(?<!against)(?<![A-Z])\n))",
    ".",
)
"""A mark that may end a sentence or open a quotation. A line break between words of running prose is none."""
_PLAIN_STOP = Shape(r"(?-i:(?<=[a-z]{2})(?<!rop|ops|.iz|.rs|.dr|.vs|.cf|.ms|.no|.os))\.\s", "the end. ")
"""The commonest end of a sentence, after a word that is no abbreviation."""
_STOP = Shape(r"[.!?]++[)\]\"'*_]*+(?=\s|(?-i:I)\s)", "?! ")
_SMILEY = Shape(rf"(?:[{_PICTURES}][\ufe0f\u200d]*+ ?|(?<=\s)[:;]['-]?(?:[()]++|[dp/])(?=\s) ?){{1,9}}+", "so :-( ")
_FRESH_START = Shape(
    r"[^\S\n]*+\n?(?:(?P<subject>(?:(?:also|anyway),? )?i[ '])|(?-i:[A-Z][a-z']+|FOR|AGAINST)\b"
    r"|(?:against|(?:yes|no) (?:to|on)|for(?=[^.\n]{0,40}against| \w+(?:(?:,| and) \d+)*[.!\n]))"
    r" (?:(?:prop\w* ?|[p#])?\d|(?:all|both|these|everything)\b))",
    "against both",
)
_GOVERNING = Shape(
    r"\b(?:if|unless|when(?:ever)?|whether|once|until|suppose|imagine|pretend|says?|said|saying|writes?|wrote|type[sd]?"
    r"|post(?:s|ed)?|sen[dt]s?|tells?|told|goes|went|(?:was|is|be|'s) like|tomorrow|later|next|maybe|perhaps"
    r"|probably|possibly|usually|normally|sometimes)\b|:\s|\b(?:think|thought|doubt|guess|hope|mean|sure)(?: that)?$",
    "Bob wrote",
)
"""What follows one of these may be supposed, doubted, reported or put off, even past a smiley."""
_DOTS = Shape(r"[.!?]*", "...")
_ABBREVIATION = Shape(
    r"\b(?:e\.g|i\.e|cf|vs|viz|mrs?|ms|dr|props?|p\.s|p|(?-i:[B-EG-HJ-MO-XZ])|nos?(?=\. \d+\b(?![:)]|\.? (?:yes|no)\b))"
    r"|(?<=^)no(?=\. \d+:))\.",
    "prop. 4",
)
_CAPITAL_NEXT = Shape(r"\s+(?-i:[A-Z])", " Then")
_UNMASKED = Shape(r"(?:for|against|yes|no|true|false|undecided|dismissed|\d{1,9})[.,]?", "FOR")

_CHOICE = (
    r"(?:for|against|yes|no|aye|nay|yea|accept|reject|in favou?r|present|abstain|endorse|opposed"
    r"|(?-i:[YNFA])(?=\n|$))\b"
)
_NUMBER = r"(?:prop\w*\.? ?|[a-z]{0,2}p ?|no\. |[\[(])?#?\d"
_BULLET = r"[-*+\u2022|]"
_ITEM_NUMBER = Shape(rf"(?:prop\w* |p|#)?\d+(?:{DASH}\d+)?\.+", "4.")
_APART = Shape(
    r"\n|\0|\Z|[^\S\n]*+(?:(?:[-=_*~#/+%>][^\S\n]?){3}|```|\*\*(?:(?-i:[A-Z]{3})|start|begin)|[\[<](?:snip|\.\.\.)|\{"
    r"|(?-i:Ruling|Proposal|PROPOSAL|Proto|CFJ|Title|Judge|Statement):|(?-i:Under) rule \d)",
    "-----",
)
_DISPLAYED = Shape(r'[^"],\n\n[^\S\n]+"|(?:",|.")\n\n[^\S\n]*+(?-i:to be|as|is) ', '1,\n\n  "Bob')
"""A quotation that is set off in the middle of a sentence."""
_UNFINISHED = Shape(r"(?:\b(?:an?|the|my|your|this)|\w's)$", "the need for a")
_NUMBERED_ROW = Shape(
    rf"[^\S\n]*+(?:{_BULLET}[^\S\n]*+)?{_NUMBER}[\d-]*+(?:[.):\]]| {DASH}|(?= +(?-i:[A-Z]{{3}}))|"
    rf"(?=\s+\w+\n))[^\S\n]++{_CHOICE}",
    "4: FOR",
)
_ENTRY = Shape(
    rf"[^\S\n]*+(?:{_BULLET}|\(?\d+(?:[.):]| :)\s|\(?(?:[a-h]|[iv]{{1,3}})\)\s|\d+(?-i:FOR|AGAINST)|\d+\n"
    rf"|{_NUMBER}(?:[^\n]{{0,80}}?\b{_CHOICE}|\d*+[^\S\n]++\w+(?: \w+){{0,3}}\n)"
    r"|(?-i:FOR|AGAINST|PRESENT|TRUE|FALSE)\b"
    rf"|{_CHOICE}(?::|\n| (?:on )?{_NUMBER})|(?-i:[A-Z])[^\n:.]{{0,40}}:\s|[^\n.]{{1,60}}[-:= \t]\s{_CHOICE}\n)",
    "(b) AGAINST 5",
)
"""A line that could stand alone in a list."""
_ROW = Shape(
    rf"(?:{_NUMBER}[^\n]*?|[^\n]*[-:=] )?\b(?:{_CHOICE}|no vote)\W*|(?:hi|hello|hey|dear)\b[\w ]{{0,20}},"
    r"|proposal(?: [a-z]+[\d.]+)?"
    rf"|{_NUMBER}\d*(?:\s\s|\t)[^\n]*",
    "4 for",
)
_BALLOT = Shape(rf"(?:i (?:\w+ )?(?:vote|cast)\b|{_CHOICE}|{_NUMBER}).*(?:[\d)\]]|(?-i:FOR|AGAINST))", "I vote FOR 4")
_DEED_AND_ASIDE = Shape(r"i [^()]* (\w+) \([^()]*\)", "I buy a hat (at last)")
_SUBORDINATE = Shape(r"\b(?:that|if|whether|when|unless|think|hope|promise|say)\b", "that")
_AWAITING = Shape(r"\bi\s(?![\s\S]*\b(?:for|against|true|false)\b)", "I judge case 1")
_CHOICE_FIRST = Shape(r"\s*(?:(?-i:FOR|AGAINST|TRUE|FALSE|UNDECIDED|DISMISSED)\b|(?-i:for|against) \d+\.)", "FALSE.")
_LAST_LINE = Shape(r"[^\S\n]*+(?-i:(?!I\b)[A-Z][a-z]*(?: [A-Z][a-z]+)?),?(?=\n(?:\n|\0|\Z|\w+\n\Z))", "Carol\n")
_NEW_LINE = Shape(r"[^\S\n]*+(?:(?P<subject>(?:(?:under rule \d+|also),? )?i[ '])|(?-i:[A-Z][a-z']))", "I forfeit.")
_LAST_NUMBER = Shape(r"\d{1,9}\.(?:\n| (?-i:I) )", "5.\n")


def sentence_at(page: Page, start: int) -> tuple[int, str]:
    """Its end, and its text with spaces for whatever stands in quotation marks, brackets or braces."""
    text = page.text
    parts: list[str] = []
    at = copied = start
    end = len(text)
    for _ in range(LONGEST):
        if not (event := _EVENT.search(text, at)):
            break
        mark, here, at = event[0], event.start(), event.end()
        if mark == "\n":
            if _ends_at_line(page, start, here):
                end = here
                break
        elif _PLAIN_STOP.match(text, here):
            end = at
            break
        elif mark in ".!?":
            if (stop := _STOP.match(text, here)) and not _runs_on(text, start, here, stop.end()):
                end = stop.end()
                break
            at = _DOTS.skip(text, at)
        elif mark in ":;" or not mark.isascii():
            if smiley := _SMILEY.match(text, here):
                at = here + len(smiley[0].rstrip())
                if _ends_at_smiley(text, start, here, at):
                    end = at
                    break
        elif closed := _closing(page, here):
            parts += (text[copied:here], _masked(text[here:closed]))
            at = copied = closed
            block = mark == "{" or text.startswith("```", here)
            if (block and text[closed] == "\n") or (text[closed - 2] in ".!?" and _CAPITAL_NEXT.match(text, closed)):
                end = closed
                break
    else:
        end = max(page.paragraph_end(at), start + LONGEST + 1)
    return end, "".join(parts) + text[copied:end] if parts else text[start:end]


def _masked(enclosed: str) -> str:
    """A lone choice, verdict or number is the sender's word however it is enclosed."""
    bracket = enclosed[0] in "(["
    if enclosed.lower() in ("[proposal]", "[cfj]"):
        return f" {enclosed[1:-1]}:"
    if len(enclosed) < 14 and _UNMASKED.fullmatch(enclosed[1:-1]) and not (enclosed[0] == "(" or enclosed[1].isdigit()):
        return f" {enclosed[1:-1]} "
    return ("({})" if bracket else '"{}"').format(" " * (len(enclosed) - 2))


def _closing(page: Page, at: int) -> int | None:
    text = page.text
    if text[at] == "{" or text.startswith("```", at):
        return page.blocks.get(at)
    if text[at] in "\"'":
        if text[at - 1].isalnum() or text[at + 1].isspace() or (text[at] == "'" and text[at - 1] not in " \n(:"):
            return None
        # A quotation that is never closed covers the rest of its paragraph.
        return quotation_end(text, at) or (max(page.paragraph_end(at), at + 2) if text[at] == '"' else None)
    brackets = ENCLOSED.match(text, at)
    return brackets.end() if brackets else None


def _runs_on(text: str, start: int, stop: int, end: int) -> bool:
    if text[stop] != "." or (text[end] == "\n" and text[end + 1 : end + 2] in "\n\0"):
        return False
    if end - start < 20 and (item := _ITEM_NUMBER.match(text, start)) and item.end() == end:
        return text[end] != "\n"
    if stop - start == 2 and _NUMBERED_ROW.match(text, start) and text[start - 1] == "\n":
        return True  # "No. 4: FOR"
    if text.startswith("..", stop):
        return not _CAPITAL_NEXT.match(text, end)

    known = _ABBREVIATION.search(text, max(start, stop - 5), end + 12)
    return known is not None and known.end() == end and not text.startswith((" I ", "\nI "), end)


def _ends_at_smiley(text: str, start: int, at: int, after: int) -> bool:
    """In chat it stands for a full stop, if the words before it can end a sentence and those after it can begin one."""
    so_far = text[start:at].rstrip()
    if not (so_far and (fresh := _FRESH_START.match(text, after))) or _GOVERNING.search(so_far):
        return False
    return bool(fresh["subject"]) or so_far.rsplit(None, 1)[-1].lower() not in CONNECTIVES


def _ends_at_line(page: Page, start: int, at: int) -> bool:
    """Whether the writer ended the line, and not the mail program."""
    text, following = page.text, at + 1
    if text[at - 1] in ',"' and _DISPLAYED.match(text, at - 2):
        return False
    if _APART.match(text, following):
        return not (
            text.startswith(("CFJ:", "Proposal:"), following) and _UNFINISHED.search(text, max(start, at - 30), at)
        )
    so_far = text[max(start, at - 200) : at].rstrip()
    if so_far.endswith(":") or (so_far.endswith(")") and text[start - 1] == "(" and "(" not in so_far):
        return True
    entry, capital = _ENTRY.match(text, following), _NEW_LINE.match(text, following)
    if not (entry or capital) or _LAST_NUMBER.match(text, following):
        return False
    if entry and ("\t" in (line := so_far.rpartition("\n")[2].lstrip()) or "    " in line):
        return True
    if entry and _NUMBERED_ROW.match(text, following) and not so_far.endswith((",", " and", " FOR", " AGAINST")):
        return True
    if (_ROW.fullmatch(so_far) and (entry or " vote" not in so_far)) or (entry and so_far.endswith(("; and", ";"))):
        return True
    if entry and (text[page.next_word(at)] in "-*+\u2022|" or _NUMBERED_ROW.match(text, start)):
        return not page.is_wrapped(at) or text[page.next_word(at) + 1] == " "
    if so_far.endswith(",") or not so_far or so_far.rsplit(None, 1)[-1].lower() in CONNECTIVES:
        return False
    if _CHOICE_FIRST.match(text, following) and (_AWAITING.search(so_far) or text[following].islower()):
        return False
    if _LAST_LINE.match(text, following) and len(page.margin(at)) < FULL_LINE + 8:
        return True
    if page.is_wrapped(at):
        if not (capital and capital["subject"]):
            return False
        unwrapped = max(len(page.margin(at)), len(page.line(following))) > _WIDEST
        aside = _DEED_AND_ASIDE.fullmatch(so_far)
        whole = (aside and aside[1].lower() not in CONNECTIVES) or (unwrapped and so_far[:2].lower() == "i ")
        return bool(
            (whole and not _SUBORDINATE.search(so_far)) or (_BALLOT.fullmatch(so_far) and page.starts_line(start))
        )
    return bool(entry or (capital and capital["subject"]) or _BALLOT.fullmatch(so_far))
