"""A ballot's own wording: choices, the proposals that each is for, and remarks on them."""

import re
from dataclasses import dataclass

from nomicbot.meaning.messages.stored import Numbered, Reference, Titled
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.conditions import doubt_after
from nomicbot.readers.messages.patterns import Phrase, either, is_slip
from nomicbot.readers.messages.references import BOUNDARY, NUMBERED, references
from nomicbot.readers.messages.vocabulary import DASH, MANNER, PROPOSAL

_MEANINGS = {
    "for": either(
        "for(?! (?-i:FOR|AGAINST) on| once,), in favou?r(?: of)?, in support(?: of)?, ayes?, yeas?, to "
        "(?:adopt|approve|accept|pass), in the affirmative"
    ),
    "against": either(
        "against, nays?, noes, opposed(?: to)?, in opposition(?: to)?, to (?:reject|oppose|defeat), "
        "down(?= \\d|$| prop), in the negative"
    ),
    "abstain": either("present, (?:to )?abstain(?:ing)?, abstention"),
    "follow": either("endors(?:e|ing), denounce, (?:the )?same (?:way )?as, however(?= \\w+ (?:votes|does))"),
    "weak_for": either("yes, yep, yay, [yf](?= ?$), approve, accept, support") + r"|\+1\b",
    "weak_against": either("no(?!\\.? ?\\d+ ?[:-])(?! (?:votes?|ballot)\\b), nope, [na](?= ?$), reject, oppose")
    + r"|-1\b",
    "slip": either("a[gia][a-z]{4,6}, fro, ofr, (?-i:FO[A-Z]|F[A-Z]R)"),
}
_STRESS = either(f"""
    very(?: much)?, strong, weak, firm, reluctant, enthusiastic, emphatic, definite, absolute, obvious, resounding,
    hearty, grudging, wholehearted, happy, glad, sad, mild, regretful, cautious, narrow, big, hard, easy, proud,
    vehement, dead, total, clear, solid, resolute, lukewarm, soft, loud, huge, fat, selfish, an?, also, still,
    of course, really, with (?:some |great |much )?\\w+(?=,), {MANNER}
""")
_CHOICE = Phrase(
    rf"(?:(?:{_STRESS}|\(\w+ly\)),? )*[*_\"']*(?P<word>"
    + "|".join(f"(?P<{meaning}>{words})" for meaning, words in _MEANINGS.items())
    + r")(?:[*_\"']+(?![\w#]))?(?:,? (?P=word)(?=(?:,? (?P=word))*!*$))*(?: votes?(?= on\b))?"
)
_LINK = Phrase(
    rf" ?(?:(?::|{DASH}+|=) ?)?(?P<on>(?:on|to|for(?= (?:\d|{PROPOSAL}))) )?"
    rf"(?:(?:the following|these)(?: proposals)?: ?)?"
)
_BEFORE_CHOICE = Phrase(
    rf"(?:[\s:=.,|)\]>*/\u2192]|{DASH}(?!1\b))*(?:(?:is|are|as|to|all|both|vote:?|i vote|(?:gets?|ha(?:s|ve))"
    rf"(?: my vote,?| an?)) )?"
)
_NEXT = Phrase(r"(?:[\s,;/|&!]|(?:and|but|then|also|while)\b|(?:an?|my|one) vote\b)*")
_ASIDE = Phrase(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_RESUMING = Phrase(
    rf"(?:[,;]| and| but) (?=(?-i:FOR|AGAINST) |against \d)|(?:;| and| but) (?=(?:for|against) (?:\d|{PROPOSAL}))"
)
_HEDGE = Phrase(r"\b(?:would|voted|votes?|voting|was|were|not|should|might|will|argue\w*|arguments?)\b|'(?:d|ll)\b")
_MULTIPLIER = Phrase(r" ?\(?(?:[x*\u00d7] ?\d|twice\b|\d+ times\b)")
_SECOND_THOUGHT = Phrase(
    rf"(?:[\s,.!(/]|{DASH})*"
    r"(?:or\b|(?<=/)(?:for|against)\b|(?:(?:no|wait|actually|sorry|er+|um+|oops|rather|make that)\W+)+"
    r"(?:(?:for|against)\W*$|(?-i:FOR|AGAINST)|\d+\W*$)|(?-i:FOR|AGAINST)\W*$|maybe\W*$|probably\W*$|for now\?|\?"
    r"|.*\brespectively|(?:except|apart from|other than|excluding)(?: for)? (?:proposals? )?\d)"
)
_EXCEPTION_VOTE = Phrase(
    r"[\s,(]*(?:(?:on |for )?which|where|that one|those)?(?: i(?:'m| am)?(?: vot(?:e|ing))?| gets?(?: an?)?)? ?"
)
_PRONOUN = Phrase(r" (?:it|them|(?:that|this|the same|said) proposal|from me|vote)\b")
_REASONS = Phrase(r"(?: or \d+)?(?: [a-z]+)? reasons?\b")
_CHAT = Phrase(r"(?:sorry|from me|as well)\b")
_PREPOSITION = Phrase(rf"(?:(?:my )?vote )?(?:on |(?-i:[Ff]or) (?=\d|{PROPOSAL}))|(?:re:?|as (?:for|to)|regarding) ")
_RIVAL = Phrase(r",? in favou?r of\b")
_MARKED = re.compile(r"[-:=|>\u2013\u2014]|[A-Z]{2}")
_LABEL_END = Phrase(r"\b(?=[a-z])")


@dataclass(slots=True)
class Entry:
    choice: str
    references: list[Reference]
    doubt: str | None = None
    loud: bool = False
    """The choice is in capitals."""
    weak: bool = False
    """The choice is a word such as "yes", which has many other uses."""
    tail: str = ""
    """What follows, on the last entry."""


def _choice(words: str, at: int) -> tuple[Entry, int] | None:
    found = _CHOICE.match(words, at)
    if not found:
        return None
    meaning = next(meaning for meaning in _MEANINGS if found[meaning])
    entry = Entry(meaning.removeprefix("weak_"), [], loud=found["word"].isupper(), weak=meaning.startswith("weak"))
    if meaning == "follow":
        entry.choice, entry.doubt = "", doubts.FOLLOWING
    elif meaning == "slip":
        # "AGIANST" can be nothing else, but a short word with one letter wrong could be anything.
        if is_slip(found["word"].lower(), "against"):
            entry.choice = "against"
        elif len(found["word"]) == 3:
            entry.choice, entry.doubt = "", doubts.MISSPELT
        else:
            return None
    return entry, found.end()


def choice_first(words: str, inline: bool = True) -> list[Entry]:
    """The entries of "FOR 4 and 6, AGAINST the rest", or of a bare "FOR". Inline, a dash leads only to a remark."""
    # In "my vote for proposal 5: AGAINST", the first word is no choice.
    if words.startswith(("for ", "For ")) and (rows := reference_first(words)):
        last = rows[-1]
        plain = not any(each.doubt or getattr(each.references[0], "strict", False) for each in rows)
        if plain and isinstance(rows[0].references[0], Numbered) and last.tail[:2] in ("", " ("):
            return rows
    entries: list[Entry] = []
    at = end = settled = 0
    while len(entries) < 100 and (chosen := _choice(words, at)):
        entry, after = chosen
        if entry.doubt == doubts.FOLLOWING:
            on = words.rfind(" on ", after)
            entry.references = references(words, on + 4, titles=False)[0] if on > 0 else []
            return [*entries, entry]
        link = _LINK.match(words, after)
        assert link
        plain = link[0].strip() in ("", "on", "to", "for")
        if not (_MULTIPLIER.match(words, after) or (link["on"] == "to " and BOUNDARY.match(words, after))):
            remark = not link["on"] and (not plain or entry.weak)
            listed = ":" in link[0] and not (inline and words[link.end() : link.end() + 1].islower())
            titles = not remark or listed or (not inline and words[link.end() :].split(" ")[-1].istitle())
            named, named_end = references(words, link.end(), titles)
            chat = named and isinstance(named[0], Titled) and entry.loud and _CHAT.match(named[0].words)
            if named and not chat and not (remark and not BOUNDARY.match(words, named_end)):
                entry.references, after = named, named_end
        if entries and not entry.references:
            break
        if entries and (_is_remark(entry, entries[-1], joint=words[end:at]) or _REASONS.match(words, after)):
            break
        entries.append(entry)
        after = end = _excepted(words, after, entries)
        if entry.choice == "against" and (rival := _RIVAL.match(words, end)) and (entry.loud or rival[0][0] != ","):
            break  # "AGAINST 4 in favour of 8" says only why.
        aside = _ASIDE.skip(words, after)
        at = _NEXT.skip(words, aside)
        if not _choice(words, at) and (resumed := _resumption(words, aside)):
            at, aside = resumed.end(), resumed.start()
        if _choice(words, at):
            entries[-1].doubt = entries[-1].doubt or doubt_after(words[after:aside])
            settled = len(entries) if words[aside:at].strip() not in ("", "and", ",") else settled
    return _closed(entries, words, end, settled)


def _is_remark(entry: Entry, before: Entry, joint: str) -> bool:
    """Whether what looks like another vote is like the end of "AGAINST 5, for several reasons"."""
    named = entry.references[0]
    if entry.loud or not isinstance(named, Titled) or not named.words.islower():
        return False
    return before.loud or before.choice == entry.choice or "and" not in joint


def _resumption(words: str, at: int) -> re.Match[str] | None:
    """Where the votes go on after a remark, as in "FOR 4 because it is short, and AGAINST 5"."""
    found = _RESUMING.search(words, at)
    if not found or not BOUNDARY.match(words, at):
        return None
    remark = words[at : found.start()]
    return None if _HEDGE.search(remark) or remark.count("(") > remark.count(")") or '"' in remark else found


def _excepted(words: str, at: int, entries: list[Entry]) -> int:
    """Reads the end of "all except 8, on which I vote AGAINST"."""
    named = entries[-1].references
    excepted: list[Reference] = getattr(named[-1], "excepted", []) if named else []
    if not excepted:
        return at
    last = excepted[-1]
    if isinstance(last, Numbered) and (chosen := _choice(last.label, 0)) and chosen[1] == len(last.label):
        last.label, end = "", at
    elif (chosen := _choice(words, _EXCEPTION_VOTE.skip(words, at))) and BOUNDARY.match(words, end := chosen[1]):
        if references(words, _LINK.skip(words, end), titles=False)[0]:
            return at
    else:
        return at
    chosen[0].references = excepted
    entries.append(chosen[0])
    return end


def reference_first(words: str) -> list[Entry]:
    """The entries of "4 FOR, 5 AGAINST", "4 (Longer Cycles): FOR" or "Free Hats - FOR"."""
    entries: list[Entry] = []
    at = end = 0
    while len(entries) < 100 and (row := _row(words, at, first=not entries)):
        entries.append(row[0])
        end = row[1]
        aside = _ASIDE.skip(words, end)
        at = _NEXT.skip(words, aside)
        row[0].doubt = row[0].doubt or doubt_after(words[end:aside])
    return _closed(entries, words, end, max(len(entries) - 1, 0))


def _row(words: str, at: int, first: bool) -> tuple[Entry, int] | None:
    named, after = references(words, _PREPOSITION.skip(words, at), titles=False)
    if named and (chosen := _final_choice(words, _BEFORE_CHOICE.skip(words, after))):
        chosen[0].references = named
        return chosen
    numbered = NUMBERED.match(words, at)
    if not numbered and not (first and _MARKED.search(words, 0, 110)):
        return None
    start = numbered.end() if numbered else at
    for place in _LABEL_END.finditer(words, start + 1, start + 100):
        if chosen := _final_choice(words, place.start()):
            written = words[start : place.start()]
            label = written.strip(" :=.,|->*\u2013\u2014")
            marked = written.rstrip()[-1:] in ":-=|>\u2013\u2014"
            if numbered and numbered["first"] and not numbered["last"]:
                chosen[0].references = [Numbered(int(numbered["first"]), label=label, strict=True)]
            elif not numbered and label and (marked or chosen[0].loud):
                named, after = references(label, 0)
                chosen[0].references = named if after == len(label) and label.endswith(")") else [Titled(label)]
            else:
                continue
            return chosen
    return None


def _final_choice(words: str, at: int) -> tuple[Entry, int] | None:
    chosen = _choice(words, at)
    if chosen and (pronoun := _PRONOUN.match(words, chosen[1])):
        chosen = chosen[0], pronoun.end()
    if not chosen or chosen[0].doubt == doubts.FOLLOWING or BOUNDARY.match(words, chosen[1]):
        return chosen
    named, after = references(words, chosen[1] + 1, titles=False)
    return chosen if named and _choice(words, _BEFORE_CHOICE.skip(words, after)) else None


def _closed(entries: list[Entry], words: str, end: int, settled: int) -> list[Entry]:
    """Applies what follows the last entry to every entry that it might govern."""
    if not entries:
        return entries
    tail = entries[-1].tail = words[end:]
    if not tail or entries[-1].doubt == doubts.FOLLOWING:
        return entries
    if _MULTIPLIER.match(tail):
        doubt: str | None = doubts.MULTIPLIED
    elif _SECOND_THOUGHT.match(tail):
        doubt = doubts.NO_CHOICE
    else:
        doubt = doubt_after(tail) or (None if BOUNDARY.match(tail) else doubts.WHICH_PROPOSAL)
    for entry in entries[min(settled, len(entries) - 1) :]:
        entry.doubt = entry.doubt or doubt
    return entries
