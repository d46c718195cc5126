"""Judgements."""

from collections.abc import Callable

from nomicbot.meaning.messages import reasons
from nomicbot.meaning.messages.mentions import words_of
from nomicbot.meaning.messages.stored import Verdict
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.clause import Said
from nomicbot.readers.messages.layout.shapes import shortened
from nomicbot.readers.messages.scene import Finding, Scene, Sentence
from nomicbot.readers.messages.wording.clauses import JOINTS
from nomicbot.readers.messages.wording.common import BOUNDARY, CONDITION, HEDGE, is_shouted
from nomicbot.readers.messages.wording.words import Phrase, Words, add

VERDICTS = ("TRUE", "FALSE", "UNDECIDED", "DISMISSED")
WORDS = frozenset("true false undecided dismissed dismiss undecidable irrelevant undetermined paradoxical".split())  # noqa: SIM905

_REASONED = 300

add("on_case", "on|in|for|to {the_case}", "on CFJ 1")
add(
    "conclusion",
    """<lead_ins>* ([it follows that | which|that makes] {cases:the_case} ['s] <is>* | so|hence|therefore|thus <mark>*)
    verdict=<verdict> [[,] and (i so judge|rule|find | so i judge | i judge (it so | accordingly))] [.|'!'] $""",
    "so the statement is TRUE.",
    lambda verdict, cases=(): (verdict, cases),
)
add(
    "next_verdict",
    "(, | [,] and) ({cases:the_case} <is>* verdict=<verdict> | verdict=<verdict> {cases:on_case})",
    "and case 2 FALSE",
    lambda verdict, cases: (verdict, cases) if cases else None,
)
add(
    "case_topic",
    """[in|on|for|regarding|re|concerning | as for|to | with regard|respect to] [:]
    (the matter|case|question|statement|appeal of|in)* {cases}""",
    "in the matter of case 1",
)
add("stated", "the|this statement is <adverb>* verdict=<verdict> &<boundary>", "The statement is false")
_OTHER_VERDICT = Phrase("other_verdict", "([,] or|and | /) <verdict>", "or FALSE")
_OTHER_SENSE = Phrase("other_sense", "that|of|to | and|or !(i|so|<verdict>) <word> ($|,|;|.)", "and offensive.")
_AFTER_LONE = Phrase(
    "after_lone", "$ | .|'!'|'('|-|; | (,|:) <word> | because|since|as|for|on|in|per|by | it is", "because"
)
_REPORTED = Phrase(
    "reported_verdict",
    "argue~|say~|claim~|think~|view|reading|according|sight|glance|then|believe~|argument~",
    "argues",
)
_OF_A_CASE = Phrase("of_a_case", "speaker|statement|case|cfj|verdict|judgement|invoke~ | true or false", "verdict")
_AS_SAID = Phrase(
    "as_said", "judge [[it] so|accordingly|thus | as such] [.] $ | so judge|rule|find", "judge accordingly"
)


def read_verdict(said: Said) -> list[Finding]:
    words, clause, details = said.words, said.clause, said.act.details
    verb, noun, after, cases = details.get("verb", ""), details.get("noun"), clause.after, details.get("cases", ())
    if on := words.longest("on_case", after):
        after, cases = on[0], cases or on[1]
    named = words.part(clause.verb, after).has("statement", "statements", "case", "cases", "cfj", "cfjs")
    shouted = any(is_shouted(words, at) and words.words[at] in WORDS for at in range(clause.verb, after))
    rest = words.part(after, clause.stop)
    if verb == "dismiss":
        if rest.part(0, min(3, rest.end)).has("cases", "cfjs"):
            unsure = Verdict("DISMISSED", text=said.text, doubt=reasons.WHICH_CASE, tentative=True)
            return [said.finding(unsure, clause.stop)]
        sure = named
        fits = named or (rest.words[0] in ("", ".", ",") and not words.has("claim"))
    else:
        # "I find that true" is everyday English, and a heading may be anyone's opinion or record.
        sure = verb == "judge" or (
            clause.personal and bool(noun or shouted) and verb not in ("find", "conclude", "decide", "determine")
        )
        fits = (
            sure
            or shouted
            or (verb != "conclude" and bool(noun or named or verb == "rule" or said.lead.has("judge", "case")))
        )
        fits = fits and (
            shouted
            or not (_OTHER_SENSE.opens(rest) or (said.lead and not clause.personal and not said.scene.subject.case))
        )
    formal = verb == "judge" or bool(cases) or (named and clause.personal)
    closing = shouted and (verb == "rule" or not said.scene.subject.reply) and said.scene.is_last(said.sentence)
    if (
        not fits
        or not (sure or BOUNDARY.opens(rest))
        or not (formal or closing or said.scene.subject.case or said.scene.is_about_game())
    ):
        return []
    cases = cases or (said.lead.longest("case_topic", said.lead.skip("lead_ins")) or (0, ()))[1]
    found = _verdicts(said.scene, said.sentence, details["verdict"], cases, said.text, sure)
    while cases and (more := words.longest("next_verdict", after)) and more[0] <= clause.stop:
        after, rest = more[0], words.part(more[0], clause.stop)
        found += _verdicts(said.scene, said.sentence, more[1][0], more[1][1], said.text, sure)
    for each in found:
        each.doubt = each.doubt or (doubts.NO_VERDICT if _OTHER_VERDICT.opens(rest) else None)
    return [said.finding(each, after) for each in found]


def _verdicts(
    scene: Scene, sentence: Sentence, word: str, cases: tuple[int, ...] | str, text: str, sure: bool
) -> list[Verdict]:
    verdict = "DISMISSED" if word.startswith("dismiss") else word.upper()
    doubt = None if verdict in VERDICTS else doubts.NO_VERDICT
    if isinstance(cases, str):
        return [Verdict(verdict, every=True, text=text, doubt=doubt, tentative=not sure)]
    above = sentence.place.above
    around = scene.case or (above and above.case) or scene.subject.case
    return [Verdict(verdict, case, text=text, doubt=doubt, tentative=not sure) for case in cases or [around]]


def read_unread(said: Said) -> list[Finding]:
    """ "I judge it half TRUE" is an attempt. "It is TRUE, and I so judge" says what it judges."""
    words, clause, scene = said.words, said.clause, said.scene
    if _AS_SAID.opens(words, clause.verb) or words.words[clause.verb - 1] == "so":
        before = said.lead or next((each.words for each in scene.talk(said.sentence, 1)), said.lead)
        shouted = [
            at for at in range(before.end) if before.words[at] in WORDS and before.words[at - 1] in ("is", "therefore")
        ]
        if len(shouted) == 1 and not CONDITION.within(before):
            return [
                said.finding(each)
                for each in _verdicts(scene, said.sentence, before.words[shouted[0]], (), said.text, True)
            ]
    rest = words.part(clause.verb + 1, clause.stop)
    if rest.words[-2:-1] == [":"]:
        return []
    meant = (
        rest.has("case", "cfj", "statement")
        or any(is_shouted(rest, at) for at in range(rest.end))
        or _AS_SAID.opens(words, clause.verb)
    )
    if said.act.formal and not (meant or (rest.has(*WORDS) and scene.subject.case)):
        return []
    verdict = Verdict("", text=said.text, doubt=doubts.NO_VERDICT, tentative=not said.act.formal, said=said.plain)
    return [said.finding(verdict, clause.stop)]


def read_conclusion(scene: Scene, sentence: Sentence, others: list[Finding]) -> list[Finding]:
    """A lone "TRUE", or an argument that ends "so the statement is TRUE"."""
    if WORDS.isdisjoint(sentence.vocabulary) or any(each.kind != "sentence" for each in others):
        return []
    words, above = sentence.words, sentence.place.above
    at, text = words.skip("manner", words.skip("lead_ins")), shortened(sentence.text).rstrip(".!")
    first = above is not None and sentence.index == sentence.place.since
    if words.words[at] in WORDS and _AFTER_LONE.opens(words, at + 1) and words.words[-2] != ";":
        on = words.longest("on_case", at + 1)
        answers_talk = (
            first
            and above
            and not (
                above.case or on or (scene.subject.case and _asks_for_verdict(above.attribution, above.ending(20)))
            )
        )
        about = scene.subject.case or scene.is_about_game() or (not scene.subject.reply and scene.is_last(sentence))
        mixed = _last_shouted(words) not in (None, words.words[at])
        if answers_talk or mixed or not (about and is_shouted(words, at)):
            return []
        # The Judge who answers the notice of eir own case is told even if it is closed.
        judge = words_of(scene.subject.topic.partition(" assigned to ")[2])
        own = (first or not sentence.index) and not scene.names.isdisjoint(judge)
        found = _verdicts(scene, sentence, words.words[at], on[1] if on else (), text, own)
        return [Finding("judge", each, sentence, tail=words.part(on[0] if on else at + 1)) for each in found]
    in_thread = scene.subject.case or (above and above.case) or scene.case or "judg" in scene.subject.topic.lower()
    if not (in_thread or words.has("case", "cfj")):
        return []
    for at in range(words.end):
        if (not at or words.words[at - 1] in JOINTS or words.words[at] == "so") and (
            found_here := words.longest("conclusion", at)
        ):
            lead, (verdict, cases) = words.part(0, at), found_here[1]
            if (
                HEDGE.within(lead)
                or _REPORTED.within(lead)
                or CONDITION.within(lead)
                or (words.words[at - 1] == ":" and at > 2)
            ):
                return []
            decides = cases and words.words[at] == "so" and _is_only_verdict(scene, sentence)
            plain = verdict.upper() in sentence.text and (decides or (in_thread and scene.is_last(sentence)))
            if not (plain or (in_thread and words.has("statement", "cfj", "case"))):
                return []
            found = _verdicts(scene, sentence, verdict, cases, text, False)
            for each in found if not plain else ():
                each.doubt, each.likely = each.doubt or doubts.MAYBE_VERDICT, not each.doubt
            return [Finding("judge", each, sentence) for each in found]
    return []


def _is_only_verdict(scene: Scene, sentence: Sentence) -> bool:
    """Whether it ends its paragraph, in a message too short for an argument and with no other verdict in it."""
    page = scene.page
    closes = not page.text[sentence.end : page.paragraph_end(sentence.end - 1)].strip()
    return closes and len(page.text) < 2 * _REASONED and sum(word in WORDS for word in words_of(page.text)) == 1


def read_unworded(scene: Scene) -> list[Finding]:
    """In the thread of a case, a Judge who seems to give a verdict in eir own words is asked whether that is it."""
    return [] if any(each.kind == "judge" for each in scene.findings) else _offer(scene, _likely_verdict)


def read_reasoned(scene: Scene) -> list[Finding]:
    """A Judge who writes at length on eir case, and names a verdict, is never left to think that it was taken."""
    if not scene.subject.case or len(scene.page.text) < _REASONED or scene.subject.draft:
        return []
    for each in scene.findings:
        if isinstance(each.said, Verdict) and (
            each.check == "undecided" if each.dropped else each.said.case in (None, scene.subject.case)
        ):
            return []
    return _offer(scene, lambda _, sentence: None if "?" in sentence.masked else _last_shouted(sentence.words))


def _offer(scene: Scene, verdict_in: Callable[[Scene, Sentence], str | None]) -> list[Finding]:
    if not (case := scene.subject.case):
        return []
    for sentence in reversed(scene.sentences):
        if not WORDS.isdisjoint(sentence.vocabulary) and (word := verdict_in(scene, sentence)):
            (verdict,) = _verdicts(scene, sentence, word, (case,), shortened(sentence.text), False)
            verdict.doubt, verdict.likely = verdict.doubt or doubts.MAYBE_VERDICT, not verdict.doubt
            return [Finding("judge", verdict, sentence)]
    return []


def _last_shouted(words: Words) -> str | None:
    shouted = [word for at, word in enumerate(words.words) if word in WORDS and is_shouted(words, at)]
    return shouted[-1] if shouted else None


def _likely_verdict(scene: Scene, sentence: Sentence) -> str | None:
    words, last = sentence.words, sentence.vocabulary[-1]
    denied = words.has("?", "going", "intend") or "not" in words.words[-6:]
    if denied or scene.subject.topic in sentence.text or CONDITION.within(words):
        return None
    if stated := words.longest("stated", words.skip("lead_ins")):
        return str(stated[1])
    if len(sentence.vocabulary) == 1:
        return last if len(scene.sentences) < 3 and not (sentence.index or sentence.place.above) else None
    reported = _REPORTED.within(words) and f": {last.upper()}" not in sentence.text
    answers = sentence.place.above and words.words[0] in WORDS
    return None if reported or answers or HEDGE.within(words) else _last_shouted(words)


def _asks_for_verdict(attribution: str, quoted: str) -> bool:
    return _OF_A_CASE.within(Words(f"{attribution} {quoted[-600:]}".replace('"', " ")))
