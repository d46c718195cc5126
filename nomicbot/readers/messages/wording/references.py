"""Ways of naming proposals: by number, range, title or author, by pointing, or all at once."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from nomicbot.english.parser import Parser
from nomicbot.english.patterns import FIGURE
from nomicbot.meaning.messages.mentions import LONGEST_RANGE, numbered, span
from nomicbot.meaning.messages.stored import Authored, Blanket, Implied, Numbered, Reference, Titled
from nomicbot.readers.messages.layout.shapes import Shape
from nomicbot.readers.messages.wording.common import BOUNDARY, CONDITION, LATER, PREDICATE
from nomicbot.readers.messages.wording.words import GRAMMAR, Phrase, Words, add

_PLAIN_ENDS = [[""], [".", ""], ["and", "for"], ["and", "against"]]
_FIGURE = Shape(r"(?:[a-z]{0,2}p)?(\d{1,9})", "p4")


@GRAMMAR.terminal("figure", first_words=[FIGURE])
def _figure(parser: Parser, at: int) -> Iterable[tuple[int, str]]:
    """A proposal's number in digits, perhaps with a P against it."""
    word = parser.words[at]
    found = word[-1:].isdigit() and _FIGURE.fullmatch(word)
    return [(at + 1, found[1])] if found and parser.words[at + 1] != "%" else ()


add(
    "noun",
    "proposal|proposals|proposition|propositions|p|inp|inps [.|referenda] [number|numbers|no|nos] [.] [:] [#]",
    "prop. #",
)
add("noun", "# | number|numbers | no|nos .", "No.")
add("owner", "the | my [own] | <word> 's", "Bob's")
add("to", "- [-] | . . [.] | to | through [to]", "through")
add(
    "numbered",
    "[<noun>] {figure} [<to> [<noun>] {last:figure} [[,] inclusive|inclusively]]",
    "P4 to 6",
    lambda figure, last=None: numbered(figure, last),
)
add("numbered", "<noun> !<figure> {number}", "proposal four", lambda number: Numbered(number))
add(
    "known",
    "[both|each|all [<count> of | of] | (everything | all [<noun>] | <noun>) from] [<owner>] {numbered}",
    "each of Bob's proposals 4-5",
)
add("known", "!(one|a|<figure>) {number} &($|,|;|.|and)", "four", lambda number: Numbered(number))
add(
    "known",
    "[all] <noun> [numbered] between {figure} and {last:figure}",
    "proposals between 4 and 6",
    lambda figure, last: numbered(figure, last),
)
add("known", "<capitalised> &proposal {numbered}", "Internomic Proposal 4")
add("known", "this|that|your [very] !@preposition <word> &proposal {numbered}", "this outrageous proposal 4")
add("known", "(this|that|your|my | <word> 's) <word> [<word> [<word>]] , &<noun> {numbered}", "my pet, proposal 4")
add("known", "the [<word>] vote|ballot|referendum|referenda|decision on [<capitalised>] {numbered}", "the ballot on 4")
add(
    "known",
    "[<owner>] [proposal [,]] [titled|entitled|called|named] {quotation} [proposal]",
    'the proposal "Hats"',
    lambda quotation: Titled('"{}"'.format(" ".join(quotation.split()).strip(".,"))),
)
add(
    "known",
    "(this|that | the above|following) [one|proposal] &(<boundary>|is) | (it | the proposal) &<boundary>",
    "this one",
    Implied(),
)


def _authored(author: str = "", every: str = "", count: int | None = None, noun: str = "") -> Authored:
    plural = bool(every) or noun.endswith("s")
    return Authored("" if author.lower() in ("me", "i") else author, plural, count or (2 if every == "both" else None))


add("count", "!(one|a) {number}", "three")
_EVERY = "[every=(all|both|each|every|everything|anything) [{count}] [of]]"
_NOUN = "noun=(proposal|proposals|one|ones)"
_WROTE = "submitted|written|wrote|authored|proposed"
add(
    "known",
    f"{_EVERY} (!(it|that|today|let) {{author:word}} 's [own|new|latest] | my own | mine"
    " | my &([two|three] proposal|proposals))"
    f" [{{count}}] [{_NOUN}] &<boundary>",
    "both of Bob's proposals",
    _authored,
)
add(
    "known",
    f"{_EVERY} [the] [{_NOUN} | {{count}}] [that] ([{_WROTE}] (by | from !me) {{author:word}}"
    f" | {{author:word}} [has|have] {_WROTE})"
    " &<boundary>",
    "everything Bob proposed",
    _authored,
)


def _blanket(
    every: str = "", count: int | None = None, pointing: str = "", rest: str = "", where: str = "", motions: str = ""
) -> Any:
    count = count or (2 if every == "both" else None)
    points = bool(pointing or count or "above" in where)
    return (
        Blanket(count=count, pointing=points, rest=bool(rest), motions=bool(motions))
        if every or rest or pointing or "above" in where
        else None
    )


add(
    "blanket",
    """[every=(all | each [and every] [one] | every [single] [one] | everything | anything &else | both | them all
              | the [whole|entire] lot|batch|slate|distribution | across the board)]
    [{count}] [of] [pointing=(these|those|them | the above|following) | the]
    [rest=(rest|remainder|remaining|other|others|else) [of them|these|the]] [{count}]
    (open|current|currently|pending|outstanding|distributed|new|active|listed|above|quoted|available)*
    [proposal|proposals|one|ones|items|decisions | motions=(motions)]
    [where=([that is|are|'s] [currently|now|still] <where>)]""",
    "all of the other open proposals",
    _blanket,
)
add(
    "where",
    """open [for voting] | [listed|quoted] above|below | here | listed | up for [a] vote|voting | this round|cycle|batch
    | in their|its|the voting period|periods | on the table|ballot | [that] i can [vote on] | in it
    | in|from|of (this|the | today 's) [current|latest] distribution|batch|round|list
    | on which i (can|may | am [<word>] able|entitled|eligible to) vote""",
    "in this distribution",
)
_EXCEPT = Phrase(
    "except",
    """[,] (except|excepting|save [for|on] | but [not] | apart|aside from | other than | bar|excluding|besides | with
    the exception of | (not [including|counting] | minus|less|without|skipping|omitting | leaving out) &<numbered>)""",
    ", apart from",
)
_NARROWING = Phrase(
    "narrowing",
    "that | which|with|without !([<word>] pleasure|enthusiasm|regret|reluctance|glee|gusto|apologies|thanks|hesitation"
    "|exception|reservation|reservations|comment|reading|further)",
    "with",
)
_AND = Phrase(
    "and",
    "[,] (and [also] [, <manner> ,] | '&' | as well as | plus) [on | of &<numbered>] | (,|/) [on &<numbered>] | '+'",
    ", and also",
    "[,|;] [and] [the] ditto|likewise|same [goes] for|on|with &<numbered>",
    ", ditto for 5",
)
_TITLE_END = Phrase(
    "title_end",
    """$ | ;|:|'('|'!'|?|. | '|' | - | [,] [and|but] &<capitals> for|against|present | , (i | !and !<capitalised>)
    | (,|and|but) !<capitalised> (for|against | yes|no|aye|nay on|to)
    | [,] and (<numbered> | i|we|will|shall|leave|hope|urge|look|reserve|thank|expect|encourage|declare|abstain|vote)
    | !<capitalised> (because|since|as|though|but|which|with|too|twice | <condition>
      | obviously|naturally | of course)""",
    ", and AGAINST",
)
_PUT_OFF = Phrase("put_off", "<later> | to follow|come | when|once|after", "to follow")
_BYLINE = Phrase("byline", "[,] by <capitalised>", ", by Bob")
add("name", "<capitalised> ([the|of|a|to|in] <capitalised>)*", "Tax the Rich")
add("label", "[,|:|-] [titled|entitled|called|named] {quotation}", ', "Hats"')


def references(words: Words, start: int, titles: bool = True) -> tuple[list[Reference], int]:
    """The list of proposals that begins at `start`, and its end. With `titles`, unknown words may be a title."""
    found: list[Reference] = []
    end = at = start
    while len(found) < LONGEST_RANGE and (item := _known(words, at) or (titles and _title(words, at, bool(found)))):
        named, after = item
        if found and (PREDICATE.opens(words, after) or words.words[after] in ("i", "get", "gets", "votes", "vote")):
            break
        if found and isinstance(named, Blanket) and _PUT_OFF.opens(words, after):
            break
        if found and words.tokens[at].start == words.tokens[at - 1].end and words.words[at].isdecimal():
            named = _in_full(named, found[-1])
        found.append(named)
        at = end = after
        if (aside := words.longest("aside", end)) and aside[1].startswith("and "):
            more, stop = references(inner := Words(aside[1]), 1, titles=False)
            if stop == inner.end:
                return found + more, aside[0]
        if joint := words.longest(_AND.part, end):
            at = joint[0]
        elif not (isinstance(named, Numbered) and words.words[end].isdigit()):
            break
    return found, end


def _in_full(named: Reference, before: Reference) -> Reference:
    """A list is shortened as a range is: "370,3" names 373."""
    if isinstance(named, Numbered) and isinstance(before, Numbered) and not named.last:
        return replace(named, first=numbered(str(before.last or before.first), str(named.first)).last)
    return named


def _known(words: Words, at: int) -> tuple[Reference, int] | None:
    if (word := words.words[at]).isdecimal() and len(word) < 10 and words.words[at + 1 : at + 3] in _PLAIN_ENDS:
        return Numbered(int(word)), at + 1  # The commonest reference needs no search.
    end, named = words.longest("known", at) or (at, None)
    if not isinstance(named, Numbered) and (blanket := words.longest("blanket", at)) and blanket[0] > end:
        end, named = blanket
        narrowed = words.words[end - 1] == "proposals" and _NARROWING.opens(words, end)
        fits = BOUNDARY.opens(words, end) or words.words[end] in ("for", "against", "i", "twice", "is", "get", "gets")
        return _excepting(words, replace(named), end) or ((replace(named), end) if fits and not narrowed else None)
    if isinstance(named, Numbered):
        gaps = named.last and span(named) and _excepting(words, Blanket(among=list(span(named))), end)
        return gaps or _labelled(words, replace(named), end)
    return named and _numbered_after(words, replace(named), end)


def _excepting(words: Words, blanket: Blanket, at: int) -> tuple[Reference, int] | None:
    if aside := words.longest("aside", at):
        inner = _excepting(Words(aside[1]), blanket, 0)
        return inner and (blanket, aside[0])
    if joint := words.longest(_EXCEPT.part, at):
        blanket.excepted, end = references(words, joint[0], titles=words.words[at : at + 2] != [",", "but"])
        return (blanket, end) if blanket.excepted else None
    return None


def _labelled(words: Words, named: Numbered, end: int) -> tuple[Reference, int]:
    """Words beside a number are kept, since they may be another proposal's title."""
    if aside := words.longest("aside", end):
        remark = Words(aside[1])
        conditional = CONDITION.within(remark) or LATER.within(remark) or _EXCEPT.opens(remark)
        if aside[1].istitle() or not (conditional or remark.has("twice", "x", "x2", "and", "votes", "times")):
            named.label, end = str(remark)[:200], aside[0]
    elif label := words.longest("label", end):
        named.label, named.strict, end = " ".join(label[1].split()).strip(".,"), True, label[0]
    else:
        start = end + (words.words[end] in (",", ":", "-"))
        name = words.longest("name", start)
        choice = name and name[0] == start + 1 and words.longest("choice", start)
        if name and not choice and not words.longest("noun", start) and BOUNDARY.opens(words, name[0]):
            named.label, named.strict, end = " ".join(words.written(start, name[0]).split()), start == end, name[0]
    return named, words.skip(_BYLINE.part, end)


def _numbered_after(words: Words, named: Reference, end: int) -> tuple[Reference, int]:
    """As in "Free Hats (9)"."""
    if (
        isinstance(named, Titled)
        and (aside := words.longest("aside", end))
        and (inner := Words(aside[1]).whole("numbered"))
    ):
        return Numbered(inner[0].first, label=named.words.strip('"'), strict=True), aside[0]
    return named, end


def _title(words: Words, at: int, listed: bool) -> tuple[Reference, int] | None:
    written = words.spelling(at)
    if not written[:1].isalpha() or words.words[at] == "i" or _TITLE_END.opens(words, at):
        return None
    if written.islower() and (listed or BOUNDARY.opens(words, at)):
        return None
    end = next(
        (
            end
            for end in range(at + 1, min(words.end + 1, at + 30))
            if _TITLE_END.opens(words, end) and not _is_hyphen(words, end)
        ),
        0,
    )
    if not end or (listed and (words.words[end - 1] in ("votes", "voted") or _is_clause(words.part(at, end)))):
        return None
    return _numbered_after(words, Titled(" ".join(words.written(at, end).split())), end)


def _is_clause(words: Words) -> bool:
    return (verb := PREDICATE.find(words)) is not None and words.spelling(verb[0]).islower()


def _is_hyphen(words: Words, at: int) -> bool:
    return words.words[at] == "-" and words.tokens[at].start == words.tokens[at - 1].end
