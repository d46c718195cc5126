"""Words that take their meaning from what they answer: "I support this.", "TTttPF", "I do so", "me too" and "YES"."""

from collections.abc import Callable
from itertools import pairwise

from nomicbot.letter import Line
from nomicbot.meaning.messages.mentions import words_of
from nomicbot.meaning.messages.stored import Ballot, Blanket, Deed, Numbered, Titled
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.ballots import findings_for
from nomicbot.readers.messages.layout.page import Page
from nomicbot.readers.messages.layout.quotes import Quote
from nomicbot.readers.messages.layout.shapes import Shape, shortened, single_spaced
from nomicbot.readers.messages.scene import Finding, Scene, Sentence
from nomicbot.readers.messages.texts import is_sign_off
from nomicbot.readers.messages.wording.common import BOUNDARY
from nomicbot.readers.messages.wording.references import references
from nomicbot.readers.messages.wording.votes import Choice, Entry, entries
from nomicbot.readers.messages.wording.words import Phrase, Words, add

ReadAgain = Callable[[Scene, Page], list[Finding]]

_LONGEST = 200
_MOST_LINES = 500

_ECHO_CUES = frozenset("ttpf tttpf ttttpf time so too ditto same +1 do list likewise pf".split())  # noqa: SIM905
_FORUMS = frozenset({"ttpf", "tttpf", "ttttpf", "pf", "list", "forum"})
_ECHO_END = "&([.|'!']* $ | ,|;|:|'('|- | <condition>)"
add("before_echo", "<lead_ins> | whoops|argh|gah <mark>* | [<few>] having <few> ,", "Whoops,")
add(
    "echo",
    f"""(ttpf|tttpf|ttttpf | (this time | again) [,] to the (public forum | list | pf) | to the (public forum | list)
    this time | ((resending | re - sending) | [i] meant to send) [this|that|it] to the list | here it is [again] for|on
    the list) {_ECHO_END}""",
    "TTttPF",
    "resent",
)
add("echo", f"i (hereby|now)* do so [now] {_ECHO_END}", "I do so", "intended")
add(
    "echo",
    "(me too | so|as do i | i do|vote (the same [way] | likewise) | ditto | same [here | for me] | '+' 1) <mark>* $",
    "Me too",
    "copied",
)
_INTENT = Shape(
    r"(?:^|(?<=[.!?]\s))[^.!?]{0,200}?\bi(?: (?:intend|plan|am going) to| will|'ll)\s(?P<deed>[^.]{1,300}?)"
    r"(?:,?\s(?:if|unless|once|when|provided|tomorrow|tonight|later|without|with \w+ support)\b[^.:]{0,200})?"
    r"(?=[.:]|$)",
    "I intend to forfeit if Bob wins.",
)

_THIS = "[this|that|it [one|offer|motion|ruling|application] | the offer|motion|ruling|application]"
_STANCE_END = "&([.|'!']* $ | ,|;|:|'('|- | <condition> | because|since|as|too)"
add(
    "stance",
    f"""([i <adverb>*] (support|accept|confirm|second | consent|agree [to|with]) {_THIS}
    | agreed|seconded|supported|accepted) {_STANCE_END}""",
    "I support this",
    "support",
)
add(
    "stance",
    f"([i <adverb>*] (object [to] | refuse|decline|oppose) {_THIS} | objection|opposed) {_STANCE_END}",
    "I object",
    "object to",
)
add("stance", f"i <adverb>* challenge {_THIS} {_STANCE_END}", "I challenge this", "challenge")
add("opinion", "<adverb>* support|approve|back|favour", "support", Choice("for"))
add("opinion", "<adverb>* (oppose|reject | object to)", "oppose", Choice("against"))
add("before_opinion", "i | (,|;|and|but)+ [i]", ", and I")
_I_AM = Phrase("i_am", "(i am | im) [all]", "I'm")
_GETS_MY_VOTE = Phrase("gets_my_vote", "gets|get|has|have my vote [,] [<lead_in>] [.|'!'] $", "gets my vote")
_CUES = frozenset(
    """support accept confirm second consent agree agreed seconded supported accepted object refuse decline oppose
    challenge objection opposed approve back favour favor reject for against yes no yep nope aye nay +1 1
    vote""".split()  # noqa: SIM905
)
_YES = Phrase(
    "yes",
    "<lead_ins>* (yes|yep|yeah|yup|y|correct) [,] [please|thanks | i did|do | do it | that is|'s right] <mark>*",
    "Yes, please.",
)
_NO = Phrase("no", "<lead_ins>* no|nope|n [,] [thanks | i did not] <mark>*", "No.")


def assent(scene: Scene) -> str:
    """ "yes" or "no", if the message says that and no more."""
    if not 0 < len(scene.sentences) < 4 or len((first := scene.sentences[0]).text) > 30:
        return ""
    if not all(is_sign_off(each.text, scene) for each in scene.sentences[1:]) or first.text[:1].lower() not in "yncosw":
        return ""
    words = first.words
    return "yes" if _YES.fills(words) else "no" if _NO.fills(words) else ""


def read_answer(scene: Scene, sentence: Sentence, read_again: ReadAgain) -> list[Finding] | None:
    """None if the sentence is no such answer."""
    opening = sentence.vocabulary[:8]
    if len(sentence.text) > _LONGEST:
        return None
    if scene.echoes and _may_echo(sentence.vocabulary) and (found := _echo(scene, sentence, read_again)):
        return found
    if (_CUES.isdisjoint(opening) and "my" not in sentence.vocabulary) or (
        sentence.place.focus and opening[0] in ("for", "against")
    ):
        return None
    if notice := _notice(scene, sentence):
        return _stance(scene, sentence, notice, read_again)
    if "my" in sentence.vocabulary and "vote" in sentence.vocabulary and (given := _has_my_vote(scene, sentence)):
        return given
    if scene.is_firm(sentence) or len(scene.subject.proposals) == 1:
        return _opinion(scene, sentence)
    # A short message that answers nothing has nothing else for its numbers to be.
    apart = not (scene.subject.reply or scene.page.quotes) and len(scene.page.text) < _LONGEST
    sides = _opinion(scene, sentence) if apart and any(map(str.isdigit, sentence.vocabulary)) else None
    return sides if sides and sides[0].entry and Numbered in map(type, sides[0].entry.references) else None


def may_answer(scene: Scene, sentence: Sentence) -> bool:
    """A quick look at a sentence away from a ballot."""
    if _may_echo(sentence.vocabulary):
        return True
    if "my vote" in sentence.text:
        return True
    return not _CUES.isdisjoint(sentence.vocabulary[:8]) and bool(scene.subject.proposals or _notice(scene, sentence))


def _may_echo(vocabulary: list[str]) -> bool:
    if len(vocabulary) < 6:
        return not _ECHO_CUES.isdisjoint(vocabulary)
    return not _FORUMS.isdisjoint(vocabulary) or ("so" in vocabulary and ("do", "so") in pairwise(vocabulary))


def _notice(scene: Scene, sentence: Sentence) -> str | None:
    """The numbered thing, such as "ruling 1", whose notice the sentence answers."""
    if sentence.place.focus or not scene.echoes:
        return None
    quote = sentence.place.above or next(iter(scene.page.quotes.values()), None)
    notices = quote.notices if quote and not quote.proposals else set()
    return min(notices) if len(notices) == 1 else None if notices else scene.subject.notice


def _stance(scene: Scene, sentence: Sentence, notice: str, read_again: ReadAgain) -> list[Finding] | None:
    words = sentence.words
    at = words.skip("lead_ins")
    at += 2 * (words.words[at] in ("yes", "no") and words.words[at + 1] == ",")
    if stance := words.longest("stance", at):
        found = read_again(scene, Page([Line("own", f"I {stance[1]} {notice}.")]))
        for each in found:
            each.sentence, each.tail = sentence, words.part(stance[0])
        return found
    choices = entries(words, at)
    if (
        len(choices) != 1
        or choices[0].references
        or not BOUNDARY.opens(words, choices[0].end)
        or words.end - choices[0].end > 2
    ):
        return None
    meant = f"I {'support' if choices[0].choice.name == 'for' else 'object to'} {notice}."
    deed = Deed("", text=single_spaced(sentence.text), doubt=doubts.MAYBE_STANCE, likely=True, suggestion=meant)
    return [Finding("stance", deed, sentence)]


def _has_my_vote(scene: Scene, sentence: Sentence) -> list[Finding]:
    """ "Proposal 4 has my vote", perhaps after a clause of reasons."""
    words = sentence.words
    if not (idiom := _GETS_MY_VOTE.find(words)):
        return []
    start = next((at for at in range(idiom[0], 0, -1) if words.words[at - 1] in (",", ";", ":", "so", "but")), 0)
    named, end = references(subject := words.part(0, idiom[0]), subject.skip("lead_ins", start), titles=False)
    if (
        end != idiom[0]
        or {type(each) for each in named} != {Numbered}
        or (words.words[max(start - 2, 0)].isdigit() and start)
    ):
        return []
    ballot = Ballot("", text=shortened(words.written(start, idiom[1])).rstrip(".!"))
    like = Finding("vote", ballot, sentence, personal=True, lead=words.part(0, start))
    found = findings_for(scene, sentence, words, [Entry(Choice("for"), named, start, words.end)], like)
    for each in found:
        each.mood = "" if scene.is_firm(sentence) or "proposal" in subject.words else "opinion"
        each.said.tentative = True
    return found


def _opinion(scene: Scene, sentence: Sentence) -> list[Finding] | None:
    """ "I'm against this" and "I support 4" are votes only on a ballot."""
    words = sentence.words
    at = words.skip("lead_ins")
    if am := words.longest(_I_AM.part, at):
        found = entries(words, am[0])
    elif words.words[at] == "i" and words.longest("opinion", at + 1):
        found = _sides(words, at)
    else:
        return None
    if (
        not found
        or found[0].number_first
        or words.words[found[-1].end] not in ("", ".", "!", ",", "(", "because", "too")
        or words.part(found[-1].end).has("but")
    ):
        return None
    like = Finding("vote", Ballot("", text=shortened(sentence.text).rstrip(".!")), sentence, personal=True)
    findings = findings_for(scene, sentence, words, found, like)
    for each in findings:
        placed = sentence.place.balloting or (sentence.inline and not sentence.place.heading and found[0].choice.loud)
        each.mood = "" if placed or _sorts(scene, found) or _ends_ballot(scene, sentence, found) else "opinion"
        each.said.tentative = not (scene.subject.voting and any(one.kind == "vote" for one in scene.before(sentence)))
        each.said.said = like.said.text if words.words[at] == "i" and not am else ""
    return findings


def _sides(words: Words, at: int) -> list[Entry]:
    """Those of "I support 4 and oppose the rest"."""
    found: list[Entry] = []
    while (verb := words.longest("before_opinion", at)) and (opinion := words.longest("opinion", verb[0])):
        named, end = references(words, opinion[0])
        if not named or (isinstance(named[0], Titled) and words.words[end - 1].isdigit()):
            return []  # "I support motion 3"
        found.append(Entry(opinion[1], named, at, end))
        at = end
    return found


def _sorts(scene: Scene, found: list[Entry]) -> bool:
    """One who answers a distribution by sorting its numbers into two sides, and says no more of voting, has voted."""
    numbered = all({type(each) for each in entry.references} in ({Numbered}, {Blanket}) for entry in found)
    sides = {entry.choice.name for entry in found}
    return numbered and len(sides) > 1 and bool(scene.subject.distribution) and "vot" not in scene.page.text.lower()


def _ends_ballot(scene: Scene, sentence: Sentence, found: list[Entry]) -> bool:
    """ "I vote FOR 4. I am opposed to 5 and 6.", in answer to a distribution, with no more said of voting."""
    page = scene.page
    numbered = all({type(each) for each in entry.references} == {Numbered} for entry in found)
    voted = any(each.kind == "vote" and each.personal and not each.mood for each in scene.before(sentence))
    last = sentence.words.words[found[-1].end] in ("", ".") and page.paragraph_end(sentence.start) == sentence.end
    return (
        numbered
        and voted
        and last
        and bool(scene.subject.distribution)
        and "vot" not in page.text[sentence.end :].lower()
    )


def _echo(scene: Scene, sentence: Sentence, read_again: ReadAgain) -> list[Finding]:
    words = sentence.words
    if (
        not (echo := words.longest("echo") or words.longest("echo", words.skip("before_echo")))
        or words.words[-2] == "?"
    ):
        return []
    kind, quote = echo[1], sentence.place.above or next(iter(scene.page.quotes.values()), None)
    if kind == "copied" and sentence.inline and scene.before(sentence):
        return []
    talk = "".join(each.text for each in scene.talk(sentence, 1))
    lines, own = [], False
    if kind == "intended" and _INTENT.search(talk):
        lines, own = [Line("own", talk)], True
    elif quote and len(quote.lines) <= _MOST_LINES:
        lines, own = quote.unquoted(), _is_own(quote, scene.names)
    if kind == "intended":
        # "I do so" meets whatever condition the intent had.
        text, intents = _INTENT.compiled.subn(
            r"I \g<deed>", "\n".join(line.text for line in lines if line.kind == "own")[:20_000]
        )
        lines = [Line("own", row) for row in text.split("\n")] if intents else lines
    found = [each for each in read_again(scene, Page(lines)) if not each.dropped]
    tail = words.part(echo[0])
    if own and kind != "copied" and found:
        return [Finding(each.kind, each.said, sentence, personal=True, tail=tail) for each in found]
    if (kind != "copied" and quote) or any(each.kind == "vote" and not each.said.tentative for each in found):
        deed = Deed("", text=shortened(sentence.text), doubt=doubts.NOT_OWN_QUOTE)
        return [Finding("echo", deed, sentence, personal=True, mood="resent" if kind == "resent" else "")]
    return []


def _is_own(quote: Quote, names: frozenset[str]) -> bool:
    writer = quote.attribution.partition(" To:")[0]
    if " via " not in writer and (address := next((word for word in writer.split() if "@" in word), None)):
        return names.issuperset(words_of(address.partition("@")[0].lstrip("<").removeprefix("[mailto:")))
    words = words_of(writer)
    return not words or "i" in words or not names.isdisjoint(words)
