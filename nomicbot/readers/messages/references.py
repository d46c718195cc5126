"""Ways of naming proposals: by number, range, title or author, by pointing, or all at once."""

import re

from nomicbot.english.numbers import number
from nomicbot.meaning.messages.stored import Authored, Blanket, Implied, Numbered, Reference, Titled
from nomicbot.readers.messages.conditions import doubt_after
from nomicbot.readers.messages.patterns import Phrase, either
from nomicbot.readers.messages.vocabulary import AFTERTHOUGHT, CONDITION, DASH, LATER, NUMBER_SIGN, PROPOSAL

LONGEST_RANGE = 200

_SMALL = either("one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve")
_TO = rf"(?: ?(?:{DASH}{{1,2}}|\.\.\.?) ?| (?:to|through(?: to)?|thru) )"
_PREFIX = rf"(?:(?:{PROPOSAL}|p\.?(?= ?\d)) ?)?(?:{NUMBER_SIGN} ?)?"
_DIGITS = r"\d{1,9}(?!\d|[.:/]\d\d|\.\d|%|st\b|nd\b|rd\b|th\b)"
NUMBERS = rf"\d{{1,9}}(?:(?:{_TO}|,? and |, ?| ?& ?)\d{{1,9}})*"
_SPAN = Phrase(rf"(\d+)(?:{_TO}(\d+))?")

NUMBERED = Phrase(
    rf"(?:(?:both|(?:each|all)(?= of| prop))(?: of)? |(?:everything|all(?: {PROPOSAL})?|{PROPOSAL}) from "
    rf"(?=\d+{_TO}))?(?:(?:the(?= {PROPOSAL}| number)|my(?: own)?(?= {PROPOSAL})|\w+'s"
    rf"(?= {PROPOSAL}| p?\#?\d+(?:$|[,;.]| and))) )?"
    rf"(?:{_PREFIX}(?P<first>{_DIGITS})"
    rf"(?:{_TO}{_PREFIX}(?P<last>{_DIGITS})(?: inclusive)?)?"
    rf"|(?:(?:{PROPOSAL}|number) |(?=\w+(?:$|[,;]| and )(?<!one)(?<!one,)))(?P<word>{_SMALL}))"
)
_LABEL = Phrase(
    r""" ?\((?!and \d+\))(?P<remark>[^()]{1,200})\)|(?:,|:| -)? (?:(?:en)?titled )?"(?P<title>[^"]{1,120})\""""
)
_BARE_LABEL = Phrase(
    rf"(?:,|:| {DASH})? (?:(?:(?:en)?titled|called|named) )?"
    rf"(?-i:(?!I\b)([A-Z][a-z']+(?: (?:(?:the|of|a|to|in) )?[A-Z][a-z']+)*))"
)
_BYLINE = Phrase(r",? by (?-i:[A-Z])\w+| \(by \w+\)")
_NOT_TITLES = ("for", "against", "yes", "no", "aye", "nay", "present", "abstain", "proposal")
_WHICH = either("""
    open, current(?:ly)?, pending, outstanding, distributed, new, active, listed, above, quoted, following, available
""")
_NOUN = rf"(?:{PROPOSAL}|ones?\b|items?\b|decisions?\b)"
_BLANKET = Phrase(
    r"(?:(?P<all>all|each(?: and every)?(?: one)?|every(?: single)?(?: one)?|everything|anything(?= else)|both"
    r"|the (?:whole |entire )?(?:lot|batch|slate|distribution)|across the board|them all)\b ?)?"
    rf"(?:(?P<count>{_SMALL}|\d\d?(?= (?:of|{PROPOSAL})|$))(?<!\bone) ?)?(?:of )?"
    r"(?:(?P<pointing>these|those|them|the above|the following)\b ?|the )?"
    r"(?:(?P<rest>rest|remainder|remaining|others?|else)\b(?: of (?:them|these|the)\b)? ?)?"
    rf"(?:(?P<late_count>{_SMALL})(?<!\bone) ?)?(?:{_WHICH} ?)*(?:{_NOUN} ?)?"
    r"(?:(?:that(?:'s| are| is) )?(?:currently |now |still )?"
    + either("""
        open(?: for voting)?, (?:listed |quoted )?(?:above|below), here, listed, up for (?:a )?vot(?:e|ing),
        in (?:their|its|the) voting periods?,
        (?:in|from|of) (?:this|the|today's) (?:current |latest )?(?:distribution|batch|round|list),
        this (?:round|cycle|batch), on the (?:table|ballot), (?:that )?i can(?: vote on)?, in it,
        on which i (?:can|may|am (?:\\w+ )?(?:able|entitled|eligible) to) vote
    """)
    + ")?"
)
_NUMBER_ALONE = rf"(?:{PROPOSAL} |p|\#)?\d+(?:$|[,;.)]| and )"
_EXCEPT = Phrase(
    r" ?,? ?\(?"
    + either(f"""
        except(?:ing)?(?: for| on)?, but(?: not)?, apart from, other than, save(?: for)?, bar, excluding,
        besides, aside from, with the exception of,
        (?:not(?: including| counting)?|minus|less|without|skipping|omitting|leaving out)(?= {_NUMBER_ALONE})
    """)
    + " "
)
_WROTE = either("submitted, written, wrote, authored, proposed")
_AUTHORED = Phrase(
    rf"(?:(?P<all>all|both|each|every(?:thing)?|anything)(?: (?P<count>{_SMALL}))?(?: of)? )?(?:"
    rf"(?:(?P<author>(?!(?:it|that|today|let)')[\w.-]+)'s(?: (?:own|new|latest))?|my own|mine\b"
    rf"|my(?= (?:\w+ )?{PROPOSAL}))"
    rf"(?: (?P<late_count>two|three|four))?(?: (?P<noun>{_NOUN}))?"
    rf"|(?:the )?(?:(?P<by_noun>{_NOUN}|two|three) )?(?:that )?(?:(?:{_WROTE} )?(?:by|from(?! me\b)) "
    rf"|(?=\w+ (?:has |have )?{_WROTE}))(?P<by>[\w-]+)(?: (?:has |have )?{_WROTE})?)"
)
_IMPLIED = Phrase(r"(?:this|that|the above|the following)(?: (?:one|proposal))?\b|it\b|the proposal\b")
_QUOTED = Phrase(
    rf"""(?:(?:the|my|\w+'s) )?(?:{PROPOSAL},? )?(?:(?:(?:en)?titled|called|named) )?"""
    r"""(?!.(?:for|against)["'])(?:"([^"]{1,120})"|'([^"]{1,120}?)'(?!\w)|\{([^{}]{1,120})\})"""
    rf"(?: {PROPOSAL})?"
)
_AND = Phrase(
    r"(?:[,;]? (?:and )?(?:the )?(?:ditto|likewise|same)(?: goes)? (?:for|on|with)(?= \#?p?\d| prop)"
    r"|,? and, \w+ly,| \(and(?= \d+\))| ?,? ?(?:a(?:nd|dn)(?: also)?\b|&|as well as\b|plus\b)| ?[,/+]| "
    r"(?:[-*\u2022] )?(?=\#?p?\d|prop))"
    r" ?(?:on |of (?=\d|prop))?"
)

# What may follow a reference. Any other word shows that "7" or "all" was not one: "7 pm", "all the wrong reasons".
_REMARK = either("""
    be[ac]{2}u?\\w*se?, becu\\w+, b/c, since, as, though, although, even, but, and, which, with, without, despite, too,
    also, now, again, anyway, then, please, thanks?,
    for (?:now|the|obvious|reasons?|what|all|sure|me|once|my|its|being), of course,
    on (?:the )?(?:principle|grounds|balance|merits), out of, in (?:protest|the|spite|full|that|this|principle),
    this (?:time|round), \\w+ly, after all, so, regardless, instead, from me, here, today, by the way, btw,
    all the same, lol, thx, ty, cheers, pls, ok, obvs, imo, fwiw, i (?:guess|suppose|think), just,
    to (?:spite|be|keep|make|get|see|annoy|stop|avoid), no matter, whether, whatever, before, while, at last,
    right now, only(?=\\W*$), (?:hop|know|be|hav|trust|not)ing, under (?:protest|rule), per, pursuant, on account,
    due to, by (?:announcement|this), sorry, alas, tho, cos, coz, bc, forthwith, effective (?:now|immediately),
    in (?:accordance|light|view|good|solidarity|its|favou?r of), rather than
""")
BOUNDARY = Phrase(
    rf" ?(?:$|[,;:.!?()\[\]|*/<>^~]|\#(?!\d)|{DASH}(?!\w)|[^\x00-\u2000])| (?:{_REMARK}|{CONDITION}|{LATER}"
    rf"|on (?:\w+'s )?behalf|except\b"
    r"|(?:is )?(?-i:FOR|AGAINST|PRESENT)\b|is (?:for|against)$|(?:for|against) \d|[x*] ?\d|twice)"
)
_PREDICATE = Phrase(r" (?:is|are|was|has|looks?|seems?|needs?|can|will|would|should|does|gets?|i)\b")
_CLAUSE = Phrase(r"\w+ vote[sd]$")
_NARROWING = Phrase(
    r"(?<=proposals)\s(?:which|with(?:out)?)\b(?!(?: \w+)? "
    + either(
        "pleasure, enthusiasm, regret, reluctance, glee, gusto, apolog\\w+, thanks, hesitation, exception, "
        "reservations?, comment, reading, further"
    )
    + ")"
)
_PUT_OFF = Phrase(rf" (?:{LATER}|to (?:follow|come)|when|once|after)")
_TITLE_END = Phrase(
    rf"[;:(\[]|\s{DASH}|[.!?](?!\S)|,? (?:(?:and|but) )?(?-i:FOR|AGAINST|PRESENT)\b|(?:,|,? and|,? but) "
    rf"(?-i:for|a[gia]{{2}}\w+|(?:yes|no|aye|nay) (?:on|to))\b"
    rf"|,? and (?=\d|{PROPOSAL}|(?-i:{AFTERTHOUGHT}|I\b))|,? "
    rf"(?-i:because|since|as|though|but|which|with|too|{CONDITION})\b|, "
    rf"(?-i:(?!and )[a-z\d]|I\b)"
)


def expand(numbers: str) -> list[int]:
    """The numbers in text such as "4, 6-7", without any range that is too long to be real."""
    spans = (span(_numbered(found[1], found[2])) for found in _SPAN.finditer(numbers))
    return sorted({each for some in spans for each in some})


def span(reference: Numbered) -> range:
    last = reference.first if reference.last is None else reference.last
    return range(reference.first, last + 1) if last - reference.first < LONGEST_RANGE else range(0)


def _numbered(first: str, last: str | None) -> Numbered:
    if last and len(last) < len(first) > 2:
        last = first[: -len(last)] + last  # 7426-34
    return Numbered(int(first), int(last) if last else None)


def references(words: str, start: int, titles: bool = True) -> tuple[list[Reference], int]:
    """The list of proposals that begins at `start`, and its end. With `titles`, unknown words may be a title."""
    found: list[Reference] = []
    end = at = start
    while len(found) < LONGEST_RANGE and (item := _known(words, at) or (titles and _title(words, at, bool(found)))):
        if found and (
            _PREDICATE.match(words, item[1]) or (isinstance(item[0], Blanket) and _PUT_OFF.match(words, item[1]))
        ):
            break
        found.append(item[0])
        end = item[1]
        if not (joint := _AND.match(words, end)):
            break
        at = joint.end()
    return _range_with_gaps(words, found, end) or (found, end)


def _range_with_gaps(words: str, found: list[Reference], end: int) -> tuple[list[Reference], int] | None:
    """As in "4-9 except 5"."""
    if not (found and isinstance(last := found[-1], Numbered) and last.last and (joint := _EXCEPT.match(words, end))):
        return None
    excepted, after = references(words, joint.end(), titles="but" not in joint[0])
    if not excepted or not span(last):
        return None
    return [*found[:-1], Blanket(among=list(span(last)), excepted=excepted)], after + words.startswith(")", after)


def _known(words: str, at: int) -> tuple[Reference, int] | None:
    if found := NUMBERED.match(words, at):
        return _labelled(words, found)
    if found := _QUOTED.match(words, at):
        title = (found[1] or found[2] or found[3]).strip(".,")
        if (after := _LABEL.match(words, found.end())) and (named := NUMBERED.fullmatch(after["remark"] or "")):
            return Numbered(int(named["first"] or 0), label=title, strict=True), after.end()
        return Titled(f'"{title}"'), found.end()
    if (found := _AUTHORED.match(words, at)) and BOUNDARY.match(words, found.end()):
        return _authored(found), found.end()
    if (found := _IMPLIED.match(words, at)) and BOUNDARY.match(words, found.end()):
        return Implied(), found.end()
    found = _BLANKET.match(words, at)
    if found and (found["all"] or found["rest"] or found["pointing"] or (found["late_count"] and "above" in found[0])):
        return _blanket(words, found)
    return None


def _labelled(words: str, found: re.Match[str]) -> tuple[Reference, int]:
    numbered = _numbered(found["first"], found["last"]) if found["first"] else Numbered(number(found["word"]))
    end = found.end()
    if label := _LABEL.match(words, end):
        if label["remark"] and not label["remark"].istitle() and (doubt_after(label[0]) or _EXCEPT.match(label[0])):
            return numbered, end
        numbered.label, numbered.strict = label["remark"] or label["title"].strip(".,"), not label["remark"]
        return numbered, _BYLINE.skip(words, label.end())
    label = _BARE_LABEL.match(words, end)
    if label and label[1].lower() not in _NOT_TITLES and BOUNDARY.match(words, label.end()):
        numbered.label, numbered.strict = label[1], words[end] == " " and words[end + 1].isalpha()
        return numbered, label.end()
    return numbered, end


def _count(found: re.Match[str]) -> int | None:
    written = found["count"] or found["late_count"]
    return number(written) if written else 2 if (found["all"] or "").lower() == "both" else None


def _authored(found: re.Match[str]) -> Authored:
    author = found["author"] or found["by"] or ""
    plural = bool(found["all"]) or (found["noun"] or found["by_noun"] or "").lower().endswith("s")
    count = {"two": 2, "three": 3}.get((found["by_noun"] or "").lower()) or _count(found)
    return Authored("" if author.lower() in ("me", "i") else author, plural, count)


def _blanket(words: str, found: re.Match[str]) -> tuple[Reference, int] | None:
    count = _count(found)
    pointing = bool(found["pointing"] or count or "above" in found[0])
    blanket = Blanket(count=count, pointing=pointing, rest=bool(found["rest"]))
    end = found.start() + len(found[0].rstrip())
    if exception := _EXCEPT.match(words, end):
        blanket.excepted, after = references(
            words, exception.end(), titles="but" not in exception[0] or "," not in exception[0]
        )
        if blanket.excepted:
            return blanket, after + (words.startswith(")", after) and "(" in exception[0])
    return (blanket, end) if BOUNDARY.match(words, end) and not _NARROWING.match(words, end) else None


def _title(words: str, at: int, listed: bool) -> tuple[Reference, int] | None:
    if not words[at : at + 1].isalpha() or _TITLE_END.match(words, max(at - 1, 0)):
        return None
    if at and words[at].islower() and BOUNDARY.match(words, at - 1):
        return None
    stop = _TITLE_END.search(words, at)
    title = words[at : stop.start() if stop else len(words)]
    if len(title) > 200 or title.startswith("I ") or (listed and (not title[:2].istitle() or _CLAUSE.match(title))):
        return None
    if stop and (after := _LABEL.match(words, stop.start())) and (named := NUMBERED.fullmatch(after["remark"] or "")):
        return Numbered(int(named["first"] or 0), label=title.strip(), strict=True), after.end()
    return Titled(title.strip()), at + len(title.rstrip())
