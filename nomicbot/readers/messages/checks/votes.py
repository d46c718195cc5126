"""Checks on votes: whether each is on a proposal, is whole, and is meant."""

from nomicbot.meaning.messages.stored import Ballot, Blanket, Implied, Numbered, Reference, Titled
from nomicbot.readers.messages.layout.shapes import Shape
from nomicbot.readers.messages.scene import Finding, Scene
from nomicbot.readers.messages.wording.common import BOUNDARY, HEDGE, is_shouted
from nomicbot.readers.messages.wording.votes import MULTIPLIER, Entry
from nomicbot.readers.messages.wording.words import Phrase, Words

_LONGEST_ROW = 30

_SECOND_THOUGHT = Phrase(
    "second_thought",
    """<mark>* (or | (no|wait|actually|sorry|er|um|oops|rather <mark>* | make that)+ (<side>|<figure>) | &<capitals>
    <choice> <mark>* $ | maybe|probably <mark>* $ | (except | apart from | other than | excluding) [for] <numbered>) | ?
    | / <side> | ([,] [and] | <multiplier> [,] [and]) <times> <side>""",
    ", no wait, AGAINST",
)
_BARE_VOTE = Phrase(
    "bare_vote",
    "<lead_ins>* (i [am] | im) <adverb>* <word> <side> [on] <figure> ([,] <remark> <few>)* <mark>*",
    "Oh, and I vote for 4.",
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
SOCIAL = Shape(r"\b(?:meet(?:up|ing)?|pub|dinner|lunch|drinks|o'clock|\d+ ?[ap]m|options?|what time)\b", "the pub")
_FIGURES = Shape(r"\w+ \w+ \w+(?:(?:[ |]{3}|\t)[ |\t]*+[-+]?\d+){2}", "I vote FOR    0    5")


def entry_of(found: Finding) -> Entry:
    assert found.entry
    return found.entry


def first_named(found: Finding) -> Reference | None:
    """The first thing that the sender wrote for it to be about."""
    return next(iter(entry_of(found).references), None)


def votes_beside(found: Finding) -> list[Finding]:
    """The votes of its sentence."""
    return [each for each in found.sentence.findings if each.entry]


def is_lone_blanket(found: Finding, scene: Scene) -> bool:
    """Whether a message such as "Yes to everything." answers nothing else, and so may answer the open proposals."""
    blanket = found.row and isinstance(first_named(found), Blanket)
    alone = not (scene.page.quotes or scene.subject.reply or found.sentence.index > 1)
    return blanket and alone and scene.is_last(found.sentence)


def is_social(found: Finding, scene: Scene) -> bool:
    """Whether the subject or the talk is of a time or place to meet. Moves, titles and proposals show nothing."""
    talk = [each.masked for each in scene.sentences[:12] if not each.findings or each is found.sentence]
    return bool(SOCIAL.search(" ".join([scene.subject.topic, *talk])))


def is_in_other_poll(found: Finding, scene: Scene) -> bool:
    """Whether a vote that the grammar cannot follow, or that names nothing, is not on a proposal."""
    entry, named, sentence = entry_of(found), first_named(found), found.sentence
    if _FIGURES.match(sentence.text):
        return True
    if (
        found.row
        or (entry.choice.loud and not entry.choice.weak)
        or scene.subject.voting
        or sentence.words.has("proposal", "proposals")
    ):
        return False
    if not isinstance(named, Titled) and not entry.choice.loud and is_social(found, scene):
        return True
    if isinstance(named, Blanket):
        lost = scene.subject.reply and not named.excepted and len(votes_beside(found)) == 1
    else:
        lost = not BOUNDARY.opens(found.tail) if named else scene.subject.reply and entry.choice.weak
    return lost and not scene.is_about_game()


def is_split(found: Finding, _: Scene) -> bool:
    """As in "half FOR, half AGAINST", "FOR, no wait, AGAINST" and "5 FOR and 2 AGAINST on 4"."""
    last = votes_beside(found)[-1].tail
    counts = (entry_of(found).number_first and _COUNTED_ON.opens(last)) or found.sentence.words.has("respectively")
    return bool(counts or _SECOND_THOUGHT.opens(found.tail) or _SECOND_THOUGHT.opens(found.last_tail))


def is_everyday(found: Finding, scene: Scene) -> bool:
    """In lower case, "I vote for the pub" and "I vote for that" are everyday English."""
    entry, named, sentence = entry_of(found), first_named(found), found.sentence
    if (
        found.row
        and entry.choice.loud
        and not named
        and sentence.place.above
        and not sentence.index
        and scene.is_last(sentence)
    ):
        return False  # A reply that is nothing but FOR is an attempt.
    if found.row:
        worded = isinstance(named, Titled) or (isinstance(named, Numbered) and named.strict)
        return not (
            entry.choice.loud and (sentence.place.balloting or sentence.inline) if worded else scene.is_firm(sentence)
        )
    if found.lead and found.lead.whole("citation"):
        return False
    _note_thread(found, scene)
    if (entry.choice.loud and not entry.choice.weak) or sentence.place.balloting or sentence.inline:
        return False
    if isinstance(named, Titled):
        if " one" in named.words:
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
    entry, sentence, above = entry_of(found), found.sentence, found.sentence.place.above
    plain = (
        (entry.choice.weak or not entry.choice.loud)
        and len(entry.references) == 1
        and isinstance(first_named(found), Numbered)
    )
    if (
        not plain
        or sentence.place.balloting
        or len(votes_beside(found)) > 1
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
    if polled or (scene.subject.reply and not scene.is_about_game() and _may_answer_thread(found, scene, around)):
        assert isinstance(found.said, Ballot)
        found.said.thread = f"{scene.subject.topic} {scene.page.text[:300]}".replace("\0", "")


def _may_answer_thread(found: Finding, scene: Scene, around: list[str]) -> bool:
    """Players vote in whatever thread is at hand. It takes a question, or more words about the number, to doubt it."""
    named, sentence = first_named(found), found.sentence
    assert isinstance(named, Numbered)
    moves = [each for each in scene.findings if each.personal and each.sentence.cued and each.kind != "vote"]
    if sentence.index > sentence.place.since and sum(not each.dropped for each in moves) > 1:
        return False
    if not _BARE_VOTE.fills(sentence.words) or "?" in "".join(around) + scene.page.text[: sentence.start]:
        return True
    later = [each.text for each in scene.sentences[sentence.index + 1 : sentence.index + 3] if each.is_talk]
    return any(it == named.first for *_, it in Words(" ".join(around + later)[:600]).search("number"))


def has_unknown_words(found: Finding, _: Scene) -> bool:
    """Words that are no comment may say which proposals are meant, as in "all proposals with typos"."""
    tail, entry = found.tail, entry_of(found)
    gap = tail.text[max(tail.tokens[0].start - 2, 0) : tail.tokens[0].start]
    if (
        tail.words[0] == "-"
        and tail.end > 1
        and tail.text[tail.tokens[0].start - 1 : tail.tokens[0].end + 1].replace("-", "", 1).isalpha()
    ):
        return True  # "FOR-ish"
    apart = entry.number_first and (gap.isspace() or "\t" in gap)
    return not (
        BOUNDARY.opens(tail) or MULTIPLIER.opens(tail) or apart or (is_shouted(tail, 0) and tail.longest("side"))
    )


def is_counted(found: Finding, _: Scene) -> bool:
    tail = found.tail
    inner = Words(aside[1]) if (aside := tail.longest("aside")) else tail
    return entry_of(found).choice.counted or MULTIPLIER.opens(inner)


def is_opinion(found: Finding, scene: Scene) -> bool:
    """As in "I'm against this", or "Yes." with more to follow."""
    entry, sentence = entry_of(found), found.sentence
    if entry.choice.weak and sentence.words.has("concur", "works"):
        # One can agree with anything, so only a proposal's own row or heading may stand above it.
        above = sentence.place.above
        row = above and sentence.place.focus and (last := Words(above.ending(1))).end < _LONGEST_ROW
        if scene.talk(sentence) or (above and not (row and str(sentence.place.focus[-1]) in last.words[:3])):
            return True
    if entry.choice.weak and not scene.is_firm(sentence) and is_lone_blanket(found, scene):
        return True
    if not found.row or entry.references or entry.choice.loud or sentence.place.balloting:
        ongoing = found.mood == "going" and not (entry.choice.loud or scene.is_firm(sentence))
        return found.mood == "opinion" or (ongoing and not isinstance(first_named(found), Numbered))
    if entry.choice.weak:
        among_votes = any(each.kind == "vote" and each.sentence is not sentence for each in scene.findings)
        return not sentence.inline or not (among_votes or scene.below(sentence) or scene.is_last(sentence))
    return not sentence.place.focus and bool(scene.talk(sentence) or found.lead)


def may_be_answer(found: Finding, scene: Scene) -> bool:
    """ "I vote yes", under a question that is not how to vote."""
    entry, sentence, place = entry_of(found), found.sentence, found.sentence.place
    if (
        (entry.choice.loud and not entry.choice.weak)
        or place.balloting
        or place.focus
        or not place.above
        or sentence.index > place.since
    ):
        return False
    asked = place.above.ending(3)
    if found.row and not entry.references and "?" in asked and "vot" not in asked:
        return True
    if entry.references in ([], [Implied()]):
        return bool(_SUGGESTION.search(asked))
    return bool(_AMOUNTS.search(asked)) and "proposal" not in sentence.words.words and not HEDGE.opens(found.tail)
