"""The short sentences that did nothing, for a receipt to list. They are not stored, and never cause a receipt."""

from nomicbot.meaning.messages.bound import Talk
from nomicbot.meaning.messages.stored import Declaration
from nomicbot.readers.messages.layout.shapes import Shape, single_spaced
from nomicbot.readers.messages.scene import Scene, Sentence
from nomicbot.readers.messages.wording.cues import is_brief_thought

_MOST_SENTENCES = 60
_LONGEST = 100
_DEED, _OWN, _OTHER = range(3)
"""How likely it is to have been meant as an action."""

_COURTESY = Shape(
    r"\W*(?:hi|hiya|hello|hey|dear|greetings|(?:good )?(?:morning|afternoon|evening)|(?:many )?thanks|thank you|thx"
    r"|cheers|(?:\w+ )?regards|best wishes|all the best|yours|sincerely|respectfully|sorry|good luck|see you"
    r"|sent from)\b",
    "Good morning, all",
)
_OF_THE_SENDER = Shape(r"\b(?:i|im|my|me)\b|\d|(?-i:[A-Z]{3})", "My rack now reads KILOBYTE")
_ARGUED = frozenset({"judge", "invoke", "apply", "ruling", "dispute", "challenge"})


def read_talk(scene: Scene, asks: bool) -> list[Talk]:
    """Likeliest first. Beside a request (`asks`) or an argument, only what is worded as a deed is worth listing."""
    only_deeds = asks or any(each.kind in _ARGUED and not each.dropped for each in scene.findings)
    ranked: list[tuple[int, Talk]] = []
    for sentence in scene.sentences[:_MOST_SENTENCES]:
        if sentence.findings and sentence.findings[0].kind != "sentence" and not sentence.findings[0].dropped:
            continue
        standing = [each.said for each in sentence.findings if not each.dropped]
        if "?" in sentence.masked or not all(isinstance(each, Declaration) for each in standing):
            continue
        if any(each.check == "repeated" for each in sentence.findings):
            continue
        whole = single_spaced(sentence.text)
        for said in standing:
            thought = said.unread or is_brief_thought(sentence.vocabulary)
            if not (thought and (only_deeds or _is_reason(scene, sentence))):
                alone = len(standing) == 1 and len(whole) <= _LONGEST
                talk = Talk(whole if alone else f"{said.text}.", sentence.start, said.text)
                ranked.append((_OWN if thought else _DEED, talk))
        if not (standing or only_deeds or _is_framing(scene, sentence) or _is_reason(scene, sentence)):
            ranked.append((_OWN if _OF_THE_SENDER.search(whole) else _OTHER, Talk(whole, sentence.start)))
    return [talk for _, talk in sorted(ranked, key=lambda pair: pair[0]) if len(talk.text) <= _LONGEST]


def _is_framing(scene: Scene, sentence: Sentence) -> bool:
    """A greeting, a sign-off, a heading or an exclamation."""
    words, text = sentence.vocabulary, sentence.text
    if len(text) > 2 * _LONGEST or text[-1] in ",:" or _COURTESY.match(text):
        return True
    if len(words) < 3 and not (sentence.inline or any(map(str.isdigit, words))):
        return True
    signed = len(words) < 7 and not scene.names.isdisjoint(words) and "i" not in words and scene.is_last(sentence)
    later = scene.sentences[sentence.index + 1 : sentence.index + 2]
    heads = later and (later[0].place.balloting > sentence.place.balloting or later[0].place.since > sentence.index)
    return signed or bool(heads and later[0].place.above is sentence.place.above)


def _is_reason(scene: Scene, sentence: Sentence) -> bool:
    """Whether a vote stands beside it in its paragraph, or near it under the same quoted proposal."""
    for other in scene.sentences[max(sentence.index - 3, 0) : sentence.index + 4]:
        if any(each.kind == "vote" and not each.dropped for each in other.findings):
            between = scene.page.text[min(other.end, sentence.end) : max(other.start, sentence.start)]
            near = bool(sentence.place.focus) or abs(other.index - sentence.index) == 1
            if near and "\0" not in between and "\n\n" not in between:
                return True
    return False
