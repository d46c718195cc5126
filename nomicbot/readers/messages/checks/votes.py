"""Checks on votes. A row, which has no verb, needs more support from its surroundings than a sentence does."""

from nomicbot.meaning.messages.stored import Ballot, Blanket, Implied, Numbered, Reference, Titled
from nomicbot.readers.messages.layout.shapes import Shape
from nomicbot.readers.messages.scene import Finding, Scene
from nomicbot.readers.messages.wording.common import BOUNDARY, HEDGE, PREDICATE, is_shouted
from nomicbot.readers.messages.wording.votes import MULTIPLIER, Entry, is_hedged
from nomicbot.readers.messages.wording.words import Phrase, Words

_PLAIN_TAIL = Phrase(
    "plain_tail", "$ | . | '(' | '!' | [,] (please|thanks|too | thank you | as well | from me) <mark>* $", ", thanks"
)
_COMMENT = Phrase("comment", ",|;|-|:|because|since | as it|this|i|we|they | <condition> | <multiplier>", "because")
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
_SECOND_THOUGHT = Phrase(
    "second_thought",
    """<mark>* (or | (no|wait|actually|sorry|er|um|oops|rather <mark>* | make that)+ (<side>|<figure>) | &<capitals>
    <choice> <mark>* $ | maybe|probably <mark>* $ | (except | apart from | other than | excluding) [for] <numbered>) | ?
    | / <side> | ([,] [and] | <multiplier> [,] [and]) <times> <side>""",
    ", no wait, AGAINST",
)
_COUNTED_ON = Phrase("counted_on", "[[,] [and] <figure> <side>] on <numbered>", "and 2 AGAINST on 4")
_SUGGESTION = Shape(
    r"\b(?:(?:shall|should) (?:i|we)|(?:i|we) could|how about|what about|why not)\b(?![\s\S]*\b(?:vot|adopt|pass))",
    "Shall I",
)
_AMOUNTS = Shape(r"\d,? or \d+ (?:points|hours|days|cycles|yaks|players)\b", "5 or 10 points")
_POLL = Shape(
    r"^(?:ot|off.?topic)\b|\d,? or \d[^\n.]*\?|\bhow (?:many|long|much)\b|\n\d[.)] [^\n]*\n\d[.)] ", "4 or 8?"
)
_RIVAL_NUMBERS = Shape(
    r"\n ?\(?[1-3][.)] |\b(?:choices|alternatives|designs|versions|candidates|names)\b", "five designs"
)
_SOCIAL = Shape(r"\b(?:meet(?:up|ing)?|pub|dinner|lunch|drinks|o'clock|\d+ ?[ap]m|options?|what time)\b", "the pub")
_QUESTIONS = Shape(r"\bquestions\b|^which\b.*\?", "your questions")
_HOW_MANY = Shape(r"\b(?:count|tally|how many|score|stand)\b[^.]*\?", "What's the count?")
_TWO_COUNTS = Shape(r"for:? \d+,?\s+against:? \d+\W*\n|\d+ for,? (?:and )?\d+ against\b", "FOR: 5 AGAINST: 4\n")
_OTHER_SIDE = Shape(r"\b(?:for|against):", "Against:")
_FIGURES = Shape(r"\w+ \w+ \w+(?:(?:[ |]{3}|\t)[ |\t]*+[-+]?\d+){2}", "I vote FOR    0    5")


def _entry(found: Finding) -> Entry:
    assert found.entry
    return found.entry


def _named(found: Finding) -> Reference | None:
    """The first thing that the sender wrote for it to be about."""
    return next(iter(_entry(found).references), None)


def _all(found: Finding) -> list[Finding]:
    """The votes of its sentence."""
    return [each for each in found.sentence.findings if each.entry]


def _closes_answer(found: Finding, scene: Scene) -> bool:
    """Whether it ends a short answer to one quoted row, or a short message about one proposal."""
    sentence, above = found.sentence, found.sentence.place.above
    one = (above and len(set(above.group)) == 1) or sentence.place.heading or len(scene.subject.proposals) == 1
    ends = (
        scene.below(sentence)
        or scene.is_last(sentence)
        or (scene.page.text[sentence.end] == "\n" and sentence.place.heading)
    )
    return bool(one and ends and sentence.index - sentence.place.since < 5)


def is_ordinary_word(found: Finding, scene: Scene) -> bool:
    """As in "For how long?", "Against all odds" and "FOR SALE"."""
    first, sentence = _all(found)[0], found.sentence
    entry, named, tail, firm = _entry(first), _named(first), _all(found)[-1].tail, scene.is_firm(sentence)
    if entry.choice.name == "follow":
        return not (firm and (sentence.inline or entry.choice.loud or entry.number_first))
    if entry.number_first:
        return False
    if entry.choice.loud:
        shouting = (
            sentence.masked.isupper()
            and len(sentence.vocabulary) > 2
            and not BOUNDARY.opens(tail) | isinstance(named, Titled)
        )
        headed = tail.words[0] == ":" and tail.words[1] not in (")", "(", "-", "p", "d")
        return (
            not firm
            and (shouting or tail.words[0] == "or" or (isinstance(named, Titled) and sentence.masked.isupper()))
        ) or (headed and not _gives_reason(found, scene))
    if any(isinstance(each, Titled) for each in entry.references) or not BOUNDARY.opens(tail):
        return True
    if named and not isinstance(named, Implied):
        follows = bool(scene.before(sentence)) or (sentence.inline and isinstance(named, Blanket))
        brief = follows and firm and tail.end < 5 and not PREDICATE.within(tail)
        plain = _PLAIN_TAIL.opens(tail) and (firm or isinstance(named, Numbered) or len(_all(found)) > 1)
        return not (sentence.place.balloting or brief or plain or (firm and MULTIPLIER.opens(tail)))
    if sentence.inline and not found.lead:
        return not (_PLAIN_TAIL.opens(tail) or _COMMENT.opens(tail)) or (
            tail.words[0] == ":" and not _gives_reason(found, scene)
        )
    placed = (
        _closes_answer(found, scene)
        or (not scene.talk(sentence) and not found.lead)
        or (found.lead and sentence.words.words[0].isdigit())
    )
    return not (_PLAIN_TAIL.opens(tail) and placed)


def _gives_reason(found: Finding, scene: Scene) -> bool:
    """Whether "Against: it is too dear" under a row is a vote, and not one side of an argument or a tally."""
    sentence, page = found.sentence, scene.page
    if not sentence.inline or sentence.place.heading or found.tail.end < 3 or not found.tail.spelling(1).islower():
        return False
    return not _OTHER_SIDE.search(page.text, sentence.end, min(page.passage_end(sentence.end), sentence.end + 2000))


def is_answer(found: Finding, scene: Scene) -> bool:
    sentence, place, entry = found.sentence, found.sentence.place, _entry(_all(found)[0])
    if not entry.choice.weak or place.balloting:
        return False
    if not entry.references:
        top_posted = not sentence.index and len(scene.subject.proposals) == 1 and scene.subject.voting
        asked = place.above is not None and place.above.ending(1).endswith("?")
        expected = scene.subject.voting or (place.above and place.above.in_section)
        plain = _PLAIN_TAIL.opens(found.tail) or entry.choice.loud
        return asked or not (plain and (top_posted or (sentence.inline and expected)))
    if place.focus and not place.heading:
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
    first, lead = _all(found)[0], found.lead
    entry, named = _entry(first), _named(first)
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
    label = Words(
        named.words
        if isinstance(named, Titled)
        else named.label
        if isinstance(named, Numbered) and named.strict
        else ""
    )
    if isinstance(named, Titled) and (is_hedged(label) or PREDICATE.within(label) or not named.words[0].isalpha()):
        return True
    if label and (
        (label.words[-2].isdigit() and (len(_all(found)) > 1 or not entry.choice.loud))
        or (label.has("is", "at", "was") and not label.text.istitle())
    ):
        return True
    if isinstance(named, Implied | Blanket):
        return not (entry.choice.loud or ":" in found.sentence.masked)
    return not (entry.choice.loud or scene.is_firm(found.sentence) or _all(found)[-1].tail.words[0] in ("", "."))


def is_tally(found: Finding, scene: Scene) -> bool:
    """ "FOR: 3" and "3 FOR, 2 AGAINST" may count votes, and not cast them."""
    sentence, place, votes = found.sentence, found.sentence.place, _all(found)
    tail, words = votes[-1].tail, sentence.words
    aside = tail.longest("aside")
    if _VOTERS.opens(tail) or (
        aside and (_VOTERS.fills(Words(aside[1])) or (aside[1].isdigit() and not _named(found)))
    ):
        return True
    named = [each for vote in votes for each in _entry(vote).references]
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
        or any(map(_TALLYING.within, talk))
    ):
        return True
    if place.above and not place.focus and _HOW_MANY.search(place.above.ending(3)):
        return True
    two = len(votes) == 2 and _entry(found).number_first and len(talk) > 1
    return not scene.is_firm(sentence) and (":" in sentence.masked or two)


def is_stray(found: Finding, scene: Scene) -> bool:
    """A row with no capitals or context, or one such as "5: meh", counts only among other votes."""
    entry, others = (
        _entry(found),
        [each for each in scene.findings if each.kind == "vote" and each.sentence is not found.sentence],
    )
    if not entry.choice.name:
        return not entry.choice.loud and not any(
            each.entry and each.entry.choice.name and not each.dropped for each in others
        )
    faint = found.row and not (
        entry.choice.loud or scene.is_firm(found.sentence) or "proposal" in found.sentence.words.words
    )
    return (
        faint
        and not others
        and len(scene.page.text) - len(found.sentence.text) > 35
        and not _closes_answer(found, scene)
    )


def is_in_other_poll(found: Finding, scene: Scene) -> bool:
    """Whether a vote that the grammar cannot follow, or that names nothing, is not on a proposal."""
    entry, named, sentence = _entry(found), _named(found), found.sentence
    if _FIGURES.match(sentence.text):
        return True
    if (
        found.row
        or (entry.choice.loud and not entry.choice.weak)
        or scene.subject.voting
        or sentence.words.has("proposal", "proposals")
    ):
        return False
    if (
        not isinstance(named, Titled)
        and not entry.choice.loud
        and _SOCIAL.search(f"{scene.subject.topic} {scene.page.text[:500]}")
    ):
        return True
    if isinstance(named, Blanket):
        lost = scene.subject.reply and not named.excepted and len(_all(found)) == 1
    else:
        lost = not BOUNDARY.opens(found.tail) if named else scene.subject.reply and entry.choice.weak
    return lost and not scene.is_about_game()


def is_split(found: Finding, _: Scene) -> bool:
    """As in "half FOR, half AGAINST", "FOR, no wait, AGAINST" and "5 FOR and 2 AGAINST on 4"."""
    last = _all(found)[-1].tail
    counts = (_entry(found).number_first and _COUNTED_ON.opens(last)) or found.sentence.words.has("respectively")
    return bool(
        counts
        or _SECOND_THOUGHT.opens(found.tail)
        or _SECOND_THOUGHT.opens(found.last_tail)
        or (found.sentence.words.has("half") and _entry(found).choice.counted)
    )


def may_be_count(found: Finding, scene: Scene) -> bool:
    """Under one quoted row, "FOR: 5, AGAINST: 4" or "2 FOR" may be about that row."""
    sentences, place = scene.sentences, found.sentence.place
    if not scene.is_under_one_row(first := sentences[place.since]) or found.sentence.index > place.since + 1:
        return False
    named = _named(found)
    few = (
        isinstance(named, Numbered)
        and named.first < min(4, place.focus[-1])
        and found.sentence.words.words[1] in ("for", "against")
    )
    return few or bool(_TWO_COUNTS.match(scene.page.text, first.start))


def is_everyday(found: Finding, scene: Scene) -> bool:
    """In lower case, "I vote for the pub" and "I vote for that" are everyday English."""
    entry, named, sentence = _entry(found), _named(found), found.sentence
    if found.row:
        worded = isinstance(named, Titled) or (isinstance(named, Numbered) and named.strict)
        return not (
            entry.choice.loud and (sentence.place.balloting or sentence.inline) if worded else scene.is_firm(sentence)
        )
    _note_thread(found, scene)
    if (entry.choice.loud and not entry.choice.weak) or sentence.place.balloting or sentence.inline:
        return False
    if isinstance(named, Titled):
        if " one" in named.words or named.words.endswith("ones"):
            return scene.subject.reply and not scene.is_about_game()
        return not (
            (named.words[0] == '"' and scene.subject.voting)
            or scene.subject.distribution
            or "propos" in named.words.lower()
        )
    if isinstance(named, Numbered):
        return not (BOUNDARY.opens(found.tail) or scene.subject.voting)
    pointing = not named or isinstance(named, Implied) or (isinstance(named, Blanket) and named.pointing)
    talked = sentence.place.above or scene.talk(sentence) or found.tail.words[0] not in ("", ".")
    return bool(pointing and talked and not (scene.subject.voting or sentence.place.focus))


def _note_thread(found: Finding, scene: Scene) -> None:
    """Keeps the talk around "I vote for 8", in a thread that may be on something else, for binding to weigh."""
    entry, sentence, above = _entry(found), found.sentence, found.sentence.place.above
    plain = (
        (entry.choice.weak or not entry.choice.loud)
        and len(entry.references) == 1
        and isinstance(_named(found), Numbered)
    )
    if (
        not plain
        or sentence.place.balloting
        or len(_all(found)) > 1
        or any(
            (word[0] == "p" and word[1:].isdigit()) or word in ("proposal", "inp") for word in sentence.words.words[:-1]
        )
    ):
        return
    around = [
        scene.subject.topic,
        *(each.text for each in scene.talk(sentence, 2)),
        above.ending(10) if above and not above.proposals else "",
    ]
    polled = not scene.subject.voting and _POLL.search("\n".join(around))
    if polled or (
        (scene.subject.reply or _RIVAL_NUMBERS.search(scene.page.text, 0, 2000)) and not scene.is_about_game()
    ):
        assert isinstance(found.said, Ballot)
        found.said.thread = f"{scene.subject.topic} {scene.page.text[:300]}".replace("\0", "")


def has_unknown_words(found: Finding, _: Scene) -> bool:
    """Words that are no comment may say which proposals are meant, as in "all proposals with typos"."""
    tail, entry = found.tail, _entry(found)
    gap = tail.text[max(tail.tokens[0].start - 2, 0) : tail.tokens[0].start]
    apart = entry.number_first and (gap.isspace() or "\t" in gap)
    return not (
        BOUNDARY.opens(tail) or MULTIPLIER.opens(tail) or apart or (is_shouted(tail, 0) and tail.longest("side"))
    )


def is_counted(found: Finding, _: Scene) -> bool:
    tail = found.tail
    inner = Words(aside[1]) if (aside := tail.longest("aside")) else tail
    each = found.last_tail.has("each") and MULTIPLIER.within(found.last_tail)
    return _entry(found).choice.counted or MULTIPLIER.opens(inner) or each or found.lead.words[0] == "twice"


def is_opinion(found: Finding, scene: Scene) -> bool:
    """As in "I'm against this", or "Yes." with more to follow."""
    entry, sentence = _entry(found), found.sentence
    if not found.row or entry.references or entry.choice.loud or sentence.place.balloting:
        ongoing = found.mood == "going" and not (entry.choice.loud or scene.is_firm(sentence))
        return found.mood == "opinion" or (ongoing and not isinstance(_named(found), Numbered))
    if entry.choice.weak:
        among_votes = any(each.kind == "vote" and each.sentence is not sentence for each in scene.findings)
        return not sentence.inline or not (among_votes or scene.below(sentence) or scene.is_last(sentence))
    return not sentence.place.focus and bool(scene.talk(sentence) or found.lead)


def may_be_answer(found: Finding, scene: Scene) -> bool:
    """ "I vote yes", under a question that is not how to vote."""
    entry, sentence, place = _entry(found), found.sentence, found.sentence.place
    if (
        (entry.choice.loud and not entry.choice.weak)
        or place.balloting
        or place.focus
        or not place.above
        or sentence.index > place.since
    ):
        return False
    asked = place.above.ending(3)
    if entry.references in ([], [Implied()]):
        return bool(_SUGGESTION.search(asked))
    return bool(_AMOUNTS.search(asked)) and "proposal" not in sentence.words.words and not HEDGE.opens(found.tail)
