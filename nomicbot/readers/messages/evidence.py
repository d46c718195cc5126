"""What the grammar did not read is still an attempt, if it takes a side on something that is open to its sender.

Only the game can show that, so each is stored as `unread`, and `bind` answers it or lets it go. None ever acts.
"""

from nomicbot.meaning.messages.mentions import expand
from nomicbot.meaning.messages.stored import Ballot, Blanket, Declaration, Implied, Numbered, Reference, Verdict
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.applications import bare_answer
from nomicbot.readers.messages.checks.table import WORDING_CHECKS, undisowned
from nomicbot.readers.messages.checks.votes import SOCIAL
from nomicbot.readers.messages.layout.shapes import Shape, shortened
from nomicbot.readers.messages.scene import Finding, Scene, Sentence
from nomicbot.readers.messages.verdicts import WORDS
from nomicbot.readers.messages.wording.common import CONDITION, HEDGE, PREDICATE
from nomicbot.readers.messages.wording.sides import CUES, DOUBTS, SIGN, Side, sides
from nomicbot.readers.messages.wording.words import Words

_MOST_SENTENCES = 60
_SHORT_MESSAGE = 400
_MOST_WORDS = 30
_VERDICT = r"(?P<verdict>true|false|(?-i:UNDECIDED|DISMISSED))"
_END = r"(?=\W*$|[,;:]| \(| -| (?:because|since|as|then|lol)\b)"
_CASE_AND_VERDICT = Shape(
    rf"\b(?:case|cfj) ?#?(?P<case>\d{{1,9}})\W+(?:[\w']+\W+){{0,5}}{_VERDICT}{_END}", "case 1 is true"
)
_VERDICT_AND_CASE = Shape(rf"\b{_VERDICT} (?:on|for|in) (?:case |cfj )?#?(?P<case>\d{{1,9}}){_END}", "true on 1")
_NAMED = Shape(r"\d|\bboth\b", "both")
_SHOWN = Shape(
    r"^(?-i:[A-Z])[^\d:]{0,40}(?<!vote)(?<!ballot):|:$|(?:[\w>]\s|^# )(?-i:I\svote\s[A-Z]{3})|^(?-i:V)ote .*!$"
    r"|\s{3}\d",
    "Bob: FOR 4",
)
"""Words under a label, the set form of a vote inside another clause, a call to others, or a table."""
_ANSWERING = {"challenge": "challenge", "challenging": "challenge", "supporting": "support", "objecting": "object"}
_CUES = CUES | WORDS | set(_ANSWERING)


def read_unread(scene: Scene) -> list[Finding]:
    if len(scene.sentences) > _MOST_SENTENCES:
        return []
    found: list[Finding] = []
    for sentence in scene.sentences:
        vocabulary = sentence.vocabulary
        if _CUES.isdisjoint(vocabulary) and not (len(vocabulary) < 9 and SIGN.search(sentence.masked)):
            continue
        if sentence.findings and (sentence.is_plain or (sentence.inline and _is_whole_vote(sentence))):
            continue
        if len(vocabulary) <= _MOST_WORDS and "?" not in sentence.masked and _is_unread(sentence):
            found += _votes(scene, sentence) + _verdict(sentence) + _answer(sentence)
    for each in found:
        each.said.tentative = each.said.likely = each.said.unread = True
    return undisowned(found, scene) if found else []


def _is_whole_vote(sentence: Sentence) -> bool:
    return len(sentence.vocabulary) < 4 and sentence.findings[0].kind == "vote" and not sentence.findings[0].dropped


def _is_unread(sentence: Sentence) -> bool:
    """Not so if a check found that the sender does not mean it, or if e is told of it already."""
    return all(
        each.check in WORDING_CHECKS if each.dropped else not each.said.doubt or each.said.tentative
        for each in sentence.findings
    )


def _votes(scene: Scene, sentence: Sentence) -> list[Finding]:
    text = sentence.masked
    if not DOUBTS.isdisjoint(sentence.vocabulary):
        return []
    quoted = bool(sentence.place.focus) and not sentence.place.heading
    expected = quoted or scene.is_firm(sentence) or len(scene.subject.proposals) == 1
    if not (expected or (_NAMED.search(text) and _is_business(scene))):
        return []
    if read := [each for each in sentence.findings if each.entry and not (each.dropped or each.said.tentative)]:
        # Only another clause can hold another vote.
        text = str(read[-1].tail).lstrip(", ")
        if not text.startswith(("but ", "and ")):
            return []
    if _SHOWN.search(text) or (
        any(each.check == "answer" for each in sentence.findings) and _is_asked(scene, sentence)
    ):
        return []
    return [
        Finding("vote", Ballot(side.choice, named, text=shortened(sentence.text), doubt=doubts.UNREAD_VOTE), sentence)
        for side in sides(text, expected) or _opening_side(scene, sentence)
        if (named := _about(scene, sentence, side, expected))
    ]


def _opening_side(scene: Scene, sentence: Sentence) -> list[Side]:
    """Straight under a row of a distribution, "No, too dear" may be a vote as well as a retort."""
    if not (scene.subject.voting and scene.is_under_one_row(sentence)):
        return []
    return [
        Side(each.entry.choice.name, [])
        for each in sentence.findings
        if each.entry and each.check == "answer" and not each.entry.references and each.tail.words[0] in (",", "-")
        if not PREDICATE.within(each.tail)
    ]


def _is_business(scene: Scene) -> bool:
    """Away from a ballot, votes come in a short message, or among a day's moves."""
    brief = len(scene.page.text) < _SHORT_MESSAGE or any(each.personal and not each.dropped for each in scene.findings)
    return brief and not SOCIAL.search(scene.subject.topic)


def _is_asked(scene: Scene, sentence: Sentence) -> bool:
    """Whether a yes or no has a question to answer."""
    above = sentence.place.above
    before = scene.page.text[: sentence.start] + (above.ending(20) if above and not above.proposals else "")
    return "?" in before or "question" in before


def _about(scene: Scene, sentence: Sentence, side: Side, expected: bool) -> list[Reference]:
    """A side that names no proposal is on the one that the message answers, if it answers only one."""
    place, above = sentence.place, sentence.place.above
    match side.references:
        case [Blanket([], None)] if not expected or not scene.subject.voting:
            return []
        case [named] if not isinstance(named, Implied):
            return [named]
    if not expected or (above and above.ending(1).endswith("?") and not above.in_section):
        return []
    if place.focus:
        one = place.heading or (above and len(set(above.group)) == 1)
        return [Numbered(place.focus[-1])] if one and sentence.index - place.since < 3 else []
    if not scene.subject.voting or len(scene.page.text) > _SHORT_MESSAGE or _is_asked(scene, sentence):
        return []
    numbers = [number for each in scene.talk(sentence, 1) for number in expand(each.masked)] or scene.subject.proposals
    return [Numbered(numbers[0])] if len(numbers) == 1 else []


def _verdict(sentence: Sentence) -> list[Finding]:
    """A case and a verdict, a few words apart, with which a clause ends."""
    if len(WORDS.intersection(sentence.vocabulary)) != 1:
        return []
    found = _CASE_AND_VERDICT.search(text := sentence.masked) or _VERDICT_AND_CASE.search(text)
    if not found or CONDITION.within(sentence.words):
        return []
    if (HEDGE.within(words := Words(text[: found.end()])) and not words.has("say")) or words.has(
        "not", "judged", "you"
    ):
        return []
    verdict = Verdict(found["verdict"].upper(), int(found["case"]), text=shortened(sentence.text))
    verdict.doubt = doubts.UNREAD_VERDICT
    return [Finding("judge", verdict, sentence)]


def _answer(sentence: Sentence) -> list[Finding]:
    """As in "Challenging 69", with no "I"."""
    if sentence.findings or _ANSWERING.keys().isdisjoint(sentence.vocabulary[:3]):
        return []
    words = sentence.words
    at = words.skip("lead_ins")
    if (verb := _ANSWERING.get(words.words[at])) and (answer := bare_answer(f"I {verb} {words.part(at + 1)}")):
        said = Declaration(text=shortened(sentence.text), answer=answer, said_doubt=doubts.NO_SUBJECT)
        return [Finding("sentence", said, sentence)]
    return []
