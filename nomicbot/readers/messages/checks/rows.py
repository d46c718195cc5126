"""Checks on rows. With no verb, a vote needs more support from its surroundings than a sentence does."""

from nomicbot.meaning.messages.stored import Blanket, Implied, Numbered, Titled
from nomicbot.readers.messages.checks.votes import entry_of, first_named, is_lone_blanket, is_social, votes_beside
from nomicbot.readers.messages.layout.shapes import Shape
from nomicbot.readers.messages.scene import Finding, Scene
from nomicbot.readers.messages.wording.common import BOUNDARY, CHAT, PREDICATE, is_shouted
from nomicbot.readers.messages.wording.votes import is_hedged
from nomicbot.readers.messages.wording.words import Phrase, Words

_LONGEST_REMARK = 8
_MOST_ROWS = 30
_MOST_QUOTED = 200
_SHORT_MESSAGE = 300
_LONG_MESSAGE = 1500

_CLAUSE = Phrase("remark_clause", "<predicate> | <hedge> | i|we|you|see|vote~|?", "seems")
_PLAIN_TAIL = Phrase(
    "plain_tail",
    f"""$ | . | '(' | '!' | [,] ({CHAT.replace(" ", "|")}|please|thanks|too | thank you | as well | from me
    | of course | obviously|naturally
    | definitely|certainly|absolutely|clearly|gladly|happily|sadly|reluctantly|regretfully) <mark>* $""",
    ", thanks",
)
_COMMENT = Phrase("comment", ",|;|-|:|because|since | as it|this|i|we|they | <condition> | <multiplier>", "because")
_FROM_ME = Phrase("from_me", "get|gets <choice> from me", "get a yes from me")
_VOTERS = Phrase(
    "voters",
    """[:] <capitalised> ((,|and) <capitalised>)+ ($|,|;|.) | , <capitalised> <capitals> | , against , | : <few> [,
    <few>] for|against :""",
    ": Alice, Bob",
)
_TALLYING = Phrase(
    "tallying",
    """passes|passed|fails|failed|adopted|rejected|tally|count|result~|stands|total~|score|carried|finished|went | so
    far""",
    "so far",
)
_QUESTIONS = Shape(r"\bquestions\b|^which\b.*\?", "your questions")
_HOW_MANY = Shape(r"\b(?:count|tally|how many|score|stand)\b[^.]*\?", "What's the count?")
_TWO_COUNTS = Shape(r"for:? \d+,?\s+against:? \d+\W*\n|\d+ for,? (?:and )?\d+ against\b", "FOR: 5 AGAINST: 4\n")
_BOTH_COUNTS = Shape(r"(?:ayes?|yeas?|yes):? \d+,? (?:no|noes|nays?):? \d+\.?|\d+ for,? \d+ against\.?", "yes 5, no 4")
_LIST_ROW = Shape(r"(?m)^[a-z]{2,7}: \d{1,9}(?:,| and|-) ?\d", "FOR: 4, 6")
"""No tally has one."""
_BARE_BALLOT = Shape(r"(?:(?:for|against): \d{1,9}[.,]?\s++){1,9}(?:\S{1,20}\s*+)?", "FOR: 9\nAGAINST: 8\n")
_ONLY_MARKS = Phrase("only_marks", "(!? <mark>)*", "!")
_ANSWERABLE = Shape(r"\?|^\W*+\d[.)] ", "1. Do we need it?")
_OTHER_SIDE = Shape(r"\b(?:for|against):", "Against:")


def _closes_answer(found: Finding, scene: Scene) -> bool:
    """Whether it ends a short answer to one quoted row, or a short message about one proposal."""
    sentence, above = found.sentence, found.sentence.place.above
    one = (above and len(set(above.group)) == 1) or sentence.place.heading or len(scene.subject.proposals) == 1
    ends = (
        scene.below(sentence)
        or scene.is_last(sentence)
        or (scene.subject.voting and len(sentence.vocabulary) == 1)
        or (scene.page.text[sentence.end] == "\n" and sentence.place.heading)
    )
    return bool(one and ends and sentence.index - sentence.place.since < 5)


def _is_only_ballot(found: Finding, scene: Scene) -> bool:
    """Whether its sentence is nothing but sides and numbers, with no question or list that they could answer."""
    sentence, page, votes = found.sentence, scene.page, votes_beside(found)
    for vote in votes:
        named = entry_of(vote).references
        if not named or not all(isinstance(each, Numbered) and not each.label for each in named):
            return False
        if vote.lead or not entry_of(vote).choice.name or not _ONLY_MARKS.fills(vote.tail):
            return False
    mark = sentence.words.words[1] if entry_of(found).number_first else ""
    if mark in (".", ")") or (mark == ":" and "?" in page.text[: sentence.start]):
        return False  # The items of any list are numbered so.
    if any(_ANSWERABLE.search(line.text) for quote in page.quotes.values() for line in quote.lines[:_MOST_QUOTED]):
        return False
    before = page.text[page.text.rfind("\n\n", 0, sentence.start) + 1 : sentence.start].strip("\0\n ")
    if "?" in before or before.endswith(":") or _QUESTIONS.search(f"{scene.subject.topic} {page.text[:300]}"):
        return False
    if before and not scene.before(sentence):
        # It may go on from the talk before it: "I would sell it. For 5.", "It was close. Yes 5, no 4."
        talk = Words(before[-200:])
        if not sentence.words.has("to", "on") or is_hedged(talk) or talk.has("told", "wrote", "ballot"):
            return False
    return not is_social(found, scene)


def is_ordinary_word(found: Finding, scene: Scene) -> bool:
    """As in "For how long?", "Against all odds" and "FOR SALE"."""
    first, sentence = votes_beside(found)[0], found.sentence
    entry, named, tail = entry_of(first), first_named(first), votes_beside(found)[-1].tail
    firm = scene.is_firm(sentence)
    if entry.choice.name == "follow":
        return not (firm and (sentence.inline or entry.choice.loud or entry.number_first))
    if entry.number_first:
        return False
    if entry.choice.loud:
        titled = isinstance(named, Titled)
        shouting = sentence.masked.isupper() and (titled or (len(sentence.vocabulary) > 2 and not BOUNDARY.opens(tail)))
        headed = tail.words[0] == ":" and tail.words[1] not in (")", "(", "-", "p", "d")
        return (not firm and (shouting or tail.words[0] == "or")) or (headed and not _gives_reason(found, scene))
    if any(isinstance(each, Titled) for each in entry.references) or not BOUNDARY.opens(tail):
        return True
    if named and not isinstance(named, Implied):
        follows = bool(scene.before(sentence)) or (sentence.inline and isinstance(named, Blanket))
        brief = follows and firm and tail.end < 5 and not PREDICATE.within(tail)
        several = len(votes_beside(found)) > 1 or is_lone_blanket(found, scene)
        plain = _PLAIN_TAIL.opens(tail) and (firm or isinstance(named, Numbered) or several)
        definite = isinstance(named, Numbered) or (isinstance(named, Blanket) and scene.subject.voting)
        remarked = definite and _has_remark(found, scene)
        return not (sentence.place.balloting or brief or plain or remarked)
    if sentence.inline and not found.lead:
        return not (_PLAIN_TAIL.opens(tail) or _COMMENT.opens(tail)) or (
            tail.words[0] == ":" and not _gives_reason(found, scene)
        )
    placed = _closes_answer(found, scene) or (not scene.talk(sentence) and not found.lead)
    return not (_PLAIN_TAIL.opens(tail) and placed)


def _has_remark(found: Finding, scene: Scene) -> bool:
    """As in "Against 6, too soon!". A whole clause, or a lone "For 6,", shows that the proposal is only a topic."""
    votes = votes_beside(found)
    last = entry_of(votes[-1]).choice
    if found.lead or votes[-1].tail.end > _LONGEST_REMARK or _CLAUSE.within(votes[-1].tail):
        return False
    among_votes = len(votes) > 1 or any(each.kind == "vote" for each in scene.before(found.sentence))
    sided = len(votes) > 1 or last.name == "against" or last.weak
    return sided and (among_votes or scene.is_firm(found.sentence) or _opens_thread(found, scene))


def _opens_thread(found: Finding, scene: Scene) -> bool:
    """Whether only votes come before it in a message that answers nothing, so that its numbers can be nothing else."""
    if scene.page.quotes or scene.subject.reply or found.sentence.index > _MOST_ROWS:
        return False
    rows = all(each.findings and not each.is_talk for each in scene.sentences[: found.sentence.index])
    return rows and isinstance(first_named(found), Numbered) and len(scene.page.text) < _SHORT_MESSAGE


def _gives_reason(found: Finding, scene: Scene) -> bool:
    """Whether "Against: it is too dear" under a row is a vote, and not one side of an argument or a tally."""
    sentence, page = found.sentence, scene.page
    if not sentence.inline or sentence.place.heading or found.tail.end < 3 or not found.tail.spelling(1).islower():
        return False
    return not _OTHER_SIDE.search(page.text, sentence.end, min(page.passage_end(sentence.end), sentence.end + 2000))


def is_answer(found: Finding, scene: Scene) -> bool:
    sentence, place, entry = found.sentence, found.sentence.place, entry_of(votes_beside(found)[0])
    if not entry.choice.weak or place.balloting:
        return False
    if not entry.references:
        top_posted = not sentence.index and len(scene.subject.proposals) == 1 and scene.subject.voting
        asked = place.above is not None and place.above.ending(1).endswith("?")
        expected = scene.subject.voting or (place.above and place.above.in_section)
        plain = _PLAIN_TAIL.opens(found.tail) or entry.choice.loud
        return asked or not (plain and (top_posted or (sentence.inline and expected)))
    if sentence.words.has("works") and not scene.subject.voting:
        return True  # "7 works for me" is as often a time.
    if (place.focus and not place.heading) or is_lone_blanket(found, scene) or _is_only_ballot(found, scene):
        return False
    if _opens_thread(found, scene) and not _QUESTIONS.search(scene.subject.topic):
        return False
    quoted = place.above.ending(20) if place.above else ""
    own = scene.sentences[0].text if scene.sentences[0].is_talk else ""
    return (
        not (scene.is_firm(sentence) or "proposal" in sentence.words.words)
        or "?" in quoted
        or bool(_QUESTIONS.search(f"{own}\n{quoted}"))
    )


def is_prose(found: Finding, scene: Scene) -> bool:
    """As in "Bob is FOR", "I would say, FOR" and "England 94 for 6 at lunch"."""
    first, lead = votes_beside(found)[0], found.lead
    entry, named = entry_of(first), first_named(first)
    if lead:
        overcome = lead.has("but", "so") and not lead.has("he", "she", "they", "you", "lean", "leaning")
        shouts = any(is_shouted(lead, at) and lead.words[at] in ("for", "against") for at in range(lead.end))
        hopeful = lead.words[0] == "should" and lead.end < 5
        return (
            shouts
            or lead.has('""')
            or (is_hedged(lead) and not (overcome or hopeful))
            or (str(lead)[:-1].istitle() and lead.end > 2 and not overcome)
        )
    if not entry.number_first:
        return False
    strict = named.label if isinstance(named, Numbered) and named.strict else ""
    label = Words(named.words if isinstance(named, Titled) else strict)
    if isinstance(named, Titled) and (is_hedged(label) or PREDICATE.within(label) or not named.words[0].isalpha()):
        return True
    if label and (
        (label.words[-2].isdigit() and (len(votes_beside(found)) > 1 or not entry.choice.loud))
        or (label.has("is", "at", "was") and not label.text.istitle())
    ):
        return True
    if isinstance(named, Implied | Blanket):
        own = isinstance(named, Blanket) and scene.subject.voting and _FROM_ME.within(found.sentence.words)
        return not (entry.choice.loud or own or ":" in found.sentence.masked or _is_all(found, scene))
    return not (
        entry.choice.loud or scene.is_firm(found.sentence) or votes_beside(found)[-1].tail.words[0] in ("", ".")
    )


def _is_all(found: Finding, scene: Scene) -> bool:
    """Whether the message is only "all for", unlike "All for it!"."""
    bare = found.sentence.vocabulary[-1] in ("for", "against") and len(found.sentence.vocabulary) == 2
    return bare and is_lone_blanket(found, scene)


def is_tally(found: Finding, scene: Scene) -> bool:
    """ "FOR: 3" and "3 FOR, 2 AGAINST" may count votes, and not cast them."""
    sentence, place, votes = found.sentence, found.sentence.place, votes_beside(found)
    tail, words = votes[-1].tail, sentence.words
    aside = tail.longest("aside")
    if _VOTERS.opens(tail) or (
        aside and (_VOTERS.fills(Words(aside[1])) or (aside[1].isdigit() and not first_named(found)))
    ):
        return True
    named = [each for vote in votes for each in entry_of(vote).references]
    if any(isinstance(each, Numbered) and 0 < (each.last or 0) < each.first for each in named):
        return True
    if (
        place.balloting
        or len(named) != len(votes)
        or not all(isinstance(each, Numbered) and not each.last for each in named)
    ):
        return False
    if (words.words[1] in (":", ".", ")", "=") and words.words[0].isdigit() and not words.words[2].isdigit()) or any(
        word[:1] == "p" and word != "present" for word in words.words[:3]
    ):
        return False
    talk = [each.words for each in scene.talk(sentence)] + [tail.part(0, 3)]
    if (
        (place.heading and sentence.index - place.since < 3 and not words.words[0].isdigit())
        or "0" in words.words
        or any(map(_TALLYING.within, [*talk, found.lead] if found.lead.has(":") else talk))
    ):
        return True
    if place.above and not place.focus and _HOW_MANY.search(place.above.ending(3)):
        return True
    two = len(votes) == 2 and entry_of(found).number_first and len(talk) > 1
    unsure = not scene.is_firm(sentence) and (words.part(found.lead.end).has(":") or two)
    return unsure and not (_LIST_ROW.search(scene.page.text, 0, 2000) or _is_bare_ballot(scene))


def _is_bare_ballot(scene: Scene) -> bool:
    """Whether the message begins a thread, and holds nothing but rows such as "FOR: 9" and a name."""
    return not scene.subject.reply and bool(_BARE_BALLOT.fullmatch(scene.page.text))


def may_be_tally(found: Finding, scene: Scene) -> bool:
    sentence = found.sentence
    if _BOTH_COUNTS.fullmatch(sentence.masked.strip()):
        return sentence.words.has("ayes", "yeas") or (scene.subject.reply and not scene.is_firm(sentence))
    return not scene.is_firm(sentence) and _is_bare_ballot(scene) and not _LIST_ROW.search(scene.page.text)


def is_stray(found: Finding, scene: Scene) -> bool:
    """A row with no capitals or context, or one such as "5: meh", counts only among other votes."""
    if is_lone_blanket(found, scene):
        return False
    entry = entry_of(found)
    others = [each for each in scene.findings if each.kind == "vote" and each.sentence is not found.sentence]
    if not entry.choice.name:
        return not entry.choice.loud and not any(
            each.entry and each.entry.choice.name and not each.dropped for each in others
        )
    faint = found.row and not (
        entry.choice.loud or scene.is_firm(found.sentence) or "proposal" in found.sentence.words.words
    )
    sorts = len({entry_of(each).choice.name for each in votes_beside(found)}) > 1
    return (
        faint
        and not (others or (sorts and _PLAIN_TAIL.opens(votes_beside(found)[-1].tail)))
        and len(scene.page.text) - len(found.sentence.text) > 35
        and not (_closes_answer(found, scene) or _is_only_ballot(found, scene))
    )


def is_buried(found: Finding, scene: Scene) -> bool:
    """A long message that never says that it is a ballot may hold a heading or a tally that looks like one."""
    place = found.sentence.place
    answers = place.above and place.focus and not place.heading
    own = len(scene.page.text) - sum(end - start for start, end, kind in scene.parts if kind == "text")
    return own > _LONG_MESSAGE and not (answers or scene.is_firm(found.sentence))


def may_be_count(found: Finding, scene: Scene) -> bool:
    """Under one quoted row, "FOR: 5, AGAINST: 4" or "2 FOR" may be about that row."""
    sentences, place = scene.sentences, found.sentence.place
    if not scene.is_under_one_row(first := sentences[place.since]) or found.sentence.index > place.since + 1:
        return False
    named = first_named(found)
    few = (
        isinstance(named, Numbered)
        and named.first < min(4, place.focus[-1])
        and found.sentence.words.words[1] in ("for", "against")
    )
    return few or bool(_TWO_COUNTS.match(scene.page.text, first.start))
