"""A ballot's own wording: choices, and the proposals that each is for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from nomicbot.english.parser import Parser
from nomicbot.english.patterns import FIGURE, WORD
from nomicbot.meaning.messages.stored import Blanket, Numbered, Reference, Titled
from nomicbot.readers.messages.wording.common import BOUNDARY, HEDGE, is_shouted
from nomicbot.readers.messages.wording.references import references
from nomicbot.readers.messages.wording.words import GRAMMAR, Phrase, Words, add, is_slip

MOST_ENTRIES = 100


class Choice(NamedTuple):
    name: str
    """"for", "against" or "abstain"; "follow" for another's vote; or "slip" for a short word with a letter wrong."""
    weak: bool = False
    """It is a word such as "yes", which has many other uses."""
    loud: bool = False
    counted: bool = False
    """It is more or less than one vote."""


add(
    "side",
    "for !(once ,) | in favour|support [of] | aye|ayes|yea|yeas | in the affirmative",
    "in favour of",
    Choice("for"),
)
add("side", "thumbs up", "thumbs up", Choice("for"))
add("side", "thumbs down", "thumbs down", Choice("against"))
add("side", "to adopt|approve|accept|pass", "to adopt", Choice("for"))
add("side", "against|nay|nays|noes | opposed [to] | in opposition [to] | in the negative", "nay", Choice("against"))
add("side", "to reject|oppose|defeat | down &($|.|<numbered>)", "to reject", Choice("against"))
add("side", "present|presence|abstention | [to] abstain|abstaining", "PRESENT", Choice("abstain"))
add("side", "endorse|endorsing|denounce | [the] same [way] as | however <word> votes|does", "endorse", Choice("follow"))
add(
    "side",
    "yes|yep|yup|yay|approve|accept|support | y|f &($ | . | [,] <figure> y|n) | '+' 1"
    " | (i concur | works for me) &(<mark>* $)",
    "yes",
    Choice("for", weak=True),
)
add(
    "side",
    "no !(vote|votes|ballot|way|idea|comment|one | . <figure>) | nope|nah|reject|oppose"
    " | n|a &($ | . | [,] <figure> y|n) | - 1",
    "no",
    Choice("against", weak=True),
)
add(
    "stress",
    """very [much] | strong|weak|firm|reluctant|enthusiastic|emphatic|definite|absolute|obvious|resounding|hearty|sad
    | grudging|wholehearted|happy|glad|mild|regretful|cautious|narrow|big|hard|easy|proud|vehement|dead|total|clear|fat
    | solid|resolute|lukewarm|soft|loud|huge|selfish|a|an|also|still|really | of course | with [<word>] <word> &,
    | <manner>""",
    "resounding",
)
add("times", "once | (one|1|a|my | a single) vote [of]", "one vote", 1)
add(
    "times",
    """twice|thrice|half|double | (!(one|1|a) <number> | both [my] | all [of] my [<number>]) [more|extra] (votes [of]
    | times) | <number> (x | <star> | \u00d7) | ([yet] another | [a|an|my|one]
    second|third|extra|additional|more|further) vote""",
    "two votes",
    2,
)
MULTIPLIER = Phrase(
    "multiplier",
    """[,] (twice|thrice|x2|x3|x4|x5 | a second|third time | (x | <star> | \u00d7) <figure> | !(one|1) <number>
    (times|x|votes) | with both|two|all [my] votes)""",
    ", twice",
)


@GRAMMAR.terminal("star")
def _star(parser: Parser, at: int) -> Iterable[tuple[int, bool]]:
    """A sign of multiplication, unlike the stars of "*FOR* 4", which stand for bold type."""
    before = parser.text[: parser.tokens[at].start][-3:] if "*" in parser.tokens[at].pause else ""
    return [(at, True)] if before == " * " or (before.endswith("*") and before[-2:-1].isalnum()) else ()


@GRAMMAR.terminal("chosen", first_words=[WORD, FIGURE, "+", "-"])
def _chosen(parser: Parser, at: int) -> Iterable[tuple[int, Choice]]:
    loud = is_shouted(parser, at) or (parser.words[at] == "in" and is_shouted(parser, at + 1))
    for end, choice in parser.read("side", at):
        while parser.words[end] == parser.words[at] and parser.words[end + 1] in (parser.words[at], "", "!"):
            end += 1
        yield end, choice._replace(loud=loud)
    word = parser.words[at]
    if (len(word) == 3 and loud and word[0] == "f" and is_slip(word, "for")) or word in ("fro", "agst"):
        yield at + 1, Choice("slip", loud=loud)
    elif word.isdigit() and parser.words[at + 1] in ("xfor", "xagainst"):
        yield at + 2, Choice(parser.words[at + 1][1:], loud=True, counted=word != "1")
    elif word.isdigit() and parser.written(at, at + 2) in (f"{word}F", f"{word}A"):
        yield at + 2, Choice("for" if parser.words[at + 1] == "f" else "against", loud=True, counted=word != "1")


add(
    "choice",
    "[{times}] (<stress> [,])* {chosen} [vote|votes &on]",
    "two votes AGAINST",
    lambda chosen, times=1: chosen._replace(counted=chosen.counted or times > 1),
)
LINK = Phrase(
    "link",
    """[: | - [-] | '='] [on|to | for &<numbered> | in &(the referendum|referenda on)]
    [(the following | these) [proposals] :]""",
    "on",
)
_BEFORE_CHOICE = Phrase(
    "before_choice",
    """[as follows] (: | '=' | . | , | '|' | ')' | ']' | > | / | \u2192 | - !1)* [is|are|as|to|all|both | vote [:] | i
    vote | gets|get|has|have [my vote [,]]]""",
    "->",
)
_PREPOSITION = Phrase(
    "about", "[my] [vote] on | !<capitals> for &<numbered> | re [:] | as for|to | regarding", "as for"
)
_PRONOUN = Phrase("pronoun", "it|them|vote | that|this|said proposal | from me", "from me")
_JOINT = Phrase(
    "next_vote",
    ", | ; | / | '|' | '&' | '!' | and|but|then|also|while|once | (i | i am) vote|voting|cast | cast|vote",
    "and",
)
_EXCEPTION_VOTE = Phrase(
    "exception_vote",
    "[,] [[on|for] which | where | that one | those] [i vote | i am [voting] | gets|get]",
    ", on which I vote",
)
_PAST = Phrase("past_vote", "<hedge> | vote~|not|argue~|argument~", "voted")


@dataclass(slots=True)
class Entry:
    choice: Choice
    references: list[Reference]
    start: int
    end: int
    number_first: bool = False
    exceptions: tuple[Words, ...] = ()
    """Words around a blanket vote that may leave some proposals out."""


def entries(words: Words, at: int, titles: bool = True) -> list[Entry]:
    """Those of "FOR 4, AGAINST 5" or of "4 FOR, 5 AGAINST", whichever way of reading goes further."""
    chosen_first = _choice_first(words, at, titles)
    # Nothing that names a proposal first can begin with a choice in capitals, unless it is all in capitals.
    if (
        chosen_first
        and chosen_first[0].choice.loud
        and (not words.text.isupper() or chosen_first[-1].end + 1 >= words.end)
    ):
        return chosen_first
    named_first = _reference_first(words, at)
    if not (chosen_first and named_first):
        return chosen_first or named_first
    guessed = (
        any(isinstance(each, Titled) for each in chosen_first[-1].references)
        or words.words[chosen_first[-1].end] == ":"
    )
    labelled = isinstance(first := named_first[0].references[0], Numbered) and first.strict
    further = named_first[-1].end - chosen_first[-1].end
    return named_first if (further > 0 and (guessed or not labelled)) or (further == 0 and guessed) else chosen_first


def _choice_first(words: Words, at: int, titles: bool) -> list[Entry]:
    found: list[Entry] = []
    while len(found) < MOST_ENTRIES and (chosen := words.longest("choice", at)):
        entry = Entry(chosen[1], [], at, chosen[0])
        if entry.choice.name == "follow":
            on = next((place for place in range(words.end, at, -1) if words.words[place] == "on"), 0)
            return [*found, replace(entry, references=references(words, on + 1, False)[0] if on else [], end=words.end)]
        _attach(words, entry, titles)
        if found and _is_remark(words, entry, found[-1]):
            break
        found += [entry, *_excepted(words, entry)]
        if not (at := _resumption(words, found[-1]) or 0):
            break
    return found


def _attach(words: Words, entry: Entry, titles: bool) -> None:
    """Takes the proposals after a choice. After a dash or a weak word, only what is plainly a list will do."""
    at = entry.end
    if MULTIPLIER.opens(words, at) or (words.words[at] == "to" and BOUNDARY.opens(words, at)):
        return
    start = (words.longest(LINK.part, at) or (at,))[0]
    plain = words.words[start - 1] in ("on", "to", "for", "in") or (start == at and not entry.choice.weak)
    listed = titles and start > at and words.spelling(start).istitle() and words.spelling(words.end - 1).istitle()
    named, end = references(words, start, plain or listed)
    if named and (plain or BOUNDARY.opens(words, end)):
        entry.references, entry.end = named, end


def _is_remark(words: Words, entry: Entry, before: Entry) -> bool:
    """Whether what looks like another vote is like the end of "AGAINST 5, for several reasons"."""
    if not entry.references or words.part(entry.end, min(entry.end + 4, words.end)).has("reasons", "reason"):
        return True
    if before.choice.name == "against" and words.words[entry.start] == "in" and words.words[entry.start - 1] != "and":
        return True
    named = entry.references[0]
    if entry.choice.loud or not isinstance(named, Titled) or not named.words.islower():
        return False
    return before.choice.loud or before.choice.name == entry.choice.name or words.words[entry.start - 1] != "and"


def _resumption(words: Words, entry: Entry) -> int | None:
    """Where the next vote begins, perhaps after a remark, as in "FOR 4 because it is short, and AGAINST 5"."""
    if entry.end + 1 >= words.end:
        return None
    at = words.skip(_JOINT.part, words.skip("aside", words.skip(MULTIPLIER.part, entry.end)))
    if words.words[at - 1] == "once" and words.longest("choice", at - 1):
        return at - 1
    if words.longest("choice", at):
        return at
    for place in range(at + 1, words.end) if BOUNDARY.opens(words, entry.end) else ():
        word, joint = words.words[place], words.words[place - 1]
        if word in ("for", "against") and joint in (",", ";", "and", "but"):
            numbered = words.longest("numbered", place + 1) and (word == "against" or joint != ",")
            if is_shouted(words, place) or numbered:
                return None if _PAST.within(words.part(at, place)) else place
    return None


def _excepted(words: Words, entry: Entry) -> list[Entry]:
    """The end of "all except 8, on which I vote AGAINST"."""
    if not (entry.references and isinstance(blanket := entry.references[-1], Blanket) and blanket.excepted):
        return []
    if isinstance(last := blanket.excepted[-1], Numbered) and (labels := Words(last.label).whole("choice")):
        last.label = ""
        return [Entry(labels[0], blanket.excepted, entry.end, entry.end)]
    at = (words.longest(_EXCEPTION_VOTE.part, entry.end) or (entry.end,))[0]
    chosen = words.longest("choice", at)
    if (
        not chosen
        or not BOUNDARY.opens(words, chosen[0])
        or references(words, words.skip(LINK.part, chosen[0]), False)[0]
    ):
        return []
    return [Entry(chosen[1], blanket.excepted, entry.end, chosen[0])]


def _reference_first(words: Words, at: int) -> list[Entry]:
    found: list[Entry] = []
    while len(found) < MOST_ENTRIES and (entry := _row(words, at, first=not found)):
        found.append(entry)
        at = words.skip(_JOINT.part, words.skip("aside", words.skip(MULTIPLIER.part, entry.end)))
    return found


def _row(words: Words, at: int, first: bool) -> Entry | None:
    """ "4 FOR", "4 (Longer Cycles): FOR", "4  Alice  Longer Cycles  FOR" or "Free Hats - FOR"."""
    begin = words.skip(_PREPOSITION.part, at)
    named, after = references(words, begin, titles=False)
    for place, _ in sorted(words.read(_BEFORE_CHOICE.part, after)) if named else ():
        if chosen := _final_choice(words, place):
            match named:
                case [Numbered(proposal), Numbered(count, None)] if (
                    count < proposal and words.words[after - 2].isdigit()
                ):
                    # "12 2 FOR" is two votes on 12.
                    return Entry(chosen[1]._replace(counted=count > 1), named[:1], at, chosen[0], number_first=True)
            return Entry(chosen[1], named, at, chosen[0], number_first=True)
    start, number = words.longest("numbered", begin) or (
        begin if words.words[at] in ("my", "vote") or words.spelling(at) == "on" else at,
        None,
    )
    if number.last if number else not first:
        return None
    for place in range(start + 1, min(start + 20, words.end)):
        if words.words[place] not in _FINAL_WORDS or not (chosen := _final_choice(words, place)):
            continue
        label = " ".join(words.written(start, place).split()).strip(" :=.,|->*\u2013\u2014")
        marked = words.words[place - 1] in (":", "-", "=", "|", ">")
        if number and label.isdigit() and words.words[start] in (":", "-"):
            return Entry(chosen[1]._replace(counted=label != "1"), [Numbered(number.first)], at, chosen[0], True)
        if number:
            return Entry(chosen[1], [Numbered(number.first, label=label, strict=True)], at, chosen[0], True)
        if label and (marked or chosen[1].loud):
            named, after = references(words, at)
            whole = after >= place - 1 and named and isinstance(named[0], Numbered)
            return Entry(
                chosen[1],
                named
                if whole
                else [Titled(label.removesuffix(" gets my vote").removesuffix(" is" if start > at else ""))],
                at,
                chosen[0],
                number_first=True,
            )
    return None


_FINAL_WORDS = frozenset({"for", "against", "yes", "no", "aye", "nay", "present", "abstain", "in", "opposed"})


def _final_choice(words: Words, at: int) -> tuple[int, Choice] | None:
    if not (chosen := words.longest("choice", at)):
        return None
    end = words.skip(_PRONOUN.part, chosen[0])
    if chosen[1].name == "follow":
        return words.end, chosen[1]
    gap = words.text[words.tokens[end - 1].end : words.tokens[end].start]
    if BOUNDARY.opens(words, end) or MULTIPLIER.opens(words, end) or (chosen[1].loud and (len(gap) > 1 or gap == "\t")):
        return end, chosen[1]
    named, after = references(words, end, titles=False)
    follows = named and any(words.longest("choice", place) for place, _ in words.read(_BEFORE_CHOICE.part, after))
    return (end, chosen[1]) if follows else None


def is_hedged(words: Words) -> bool:
    return HEDGE.within(words) or words.has("vote", "votes", "voted", "voting")
