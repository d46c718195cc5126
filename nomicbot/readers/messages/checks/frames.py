"""Sentences that govern others: disclaimers, suppositions, introductions, second thoughts and pasted records."""

from functools import cache

from nomicbot.readers.messages import doubts, rows
from nomicbot.readers.messages.checks.clauses import EXCUSE, SPEAKER_LABEL, opens_with_condition
from nomicbot.readers.messages.checks.scopes import (
    FRAMES,
    Finder,
    Frame,
    Scope,
    is_earnest,
    last_acting,
    passage_below,
    until,
)
from nomicbot.readers.messages.layout.delimiters import delimited, is_opening
from nomicbot.readers.messages.layout.shapes import Shape
from nomicbot.readers.messages.scene import Scene, Sentence
from nomicbot.readers.messages.texts import HEADING, is_sign_off
from nomicbot.readers.messages.wording import framing
from nomicbot.readers.messages.wording.common import PROXY
from nomicbot.readers.messages.wording.words import Phrase, Words

_LISTED = Shape(r"\(?\w[.)]|[-*]|step \d|day \d", "1.")
_GOING_ON = Shape(r"\s+(?-i:and|or|but|then|which|to|in|is|would|will|instead) (?!i\b)", "\n\nand you are in")
_INDENTED_OPENING = Shape(
    r"\n*(?=\s+i\s)(?:(?:\t| {4})[^\n]*\n){1,10}(?=\n\w[^\n]{25})",
    "    I forfeit.\n\nYou take that back at once, Erin.",
)
_ROWS_BELOW = Shape(r"\n[^\S\n]*(?:\d+:? (?:for|against)\b|(?:for|against):? \d|i\b)", "\n4 FOR")


def scopes(scene: Scene) -> dict[Frame, list[Scope]]:
    found: dict[Frame, list[Scope]] = {}
    everything = Scope(0, len(scene.page.text))
    if scene.subject.report and not (
        scene.subject.reply or any(each.inline for each in scene.sentences if not each.place.heading)
    ):
        found[RECORD] = [everything._replace(kinds=("vote", "propose", "invoke", "judge"), verbless=True)]
    if scene.subject.reply and (quote := _INDENTED_OPENING.match(scene.page.text)):
        found[DISPLAYED] = [Scope(0, quote.end())]  # Some quote by indenting, and answer at the margin.
    by_word, by_ending = _index()
    # Only these reach back further than to the next sentence.
    last = max(each.sentence.index for each in scene.findings if not each.dropped) + 1
    backward = {DISCLAIMED, UNDECIDED, SUPPOSITION, RECORD, CASE_SHEET, REORDERED}
    for sentence in scene.sentences if len(scene.sentences) > 1 else ():
        if any(not each.dropped for each in sentence.findings) and (len(sentence.vocabulary) < 3 or sentence.is_plain):
            continue
        ending = sentence.masked[-1] if sentence.masked[-1] in ":?.!" else " "
        frames = {frame for word in by_word.keys() & sentence.vocabulary for frame in by_word[word]}
        for frame in frames.union(by_ending.get(ending, ())) if sentence.index <= last else frames & backward:
            if scope := frame.find(sentence, scene):
                found.setdefault(frame, []).append(scope)
    return found


@cache
def _index() -> tuple[dict[str, list[Frame]], dict[str, list[Frame]]]:
    by_word: dict[str, list[Frame]] = {}
    by_ending: dict[str, list[Frame]] = {}
    for frame in FRAMES:
        for word in {word for phrase in frame.phrases for word in phrase.cues}:
            by_word.setdefault(word, []).append(frame)
        for ending in frame.endings:
            by_ending.setdefault(ending, []).append(frame)
    return by_word, by_ending


def _holds(sentence: Sentence, phrase: Phrase) -> bool:
    return phrase.may_be_among(sentence.vocabulary) and phrase.within(sentence.words)


def _resumes_voting(sentence: Sentence, scene: Scene) -> bool:
    own_name = sentence.text.rstrip(":").lower() in scene.names
    return own_name or is_earnest(sentence) or ("vot" in sentence.text.lower() and rows.is_preamble(scene, sentence))


def _disclaimed(sentence: Sentence, scene: Scene) -> Scope | None:
    if _holds(sentence, framing.NO_ACTIONS):
        return Scope(0, len(scene.page.text))
    kinds = tuple(
        kind
        for kind, phrase in framing.DISCLAIMERS.items()
        if (kind in scene.kinds or (kind == "draft" and scene.kinds != {"sentence"})) and _holds(sentence, phrase)
    )
    if not kinds or (kinds == ("vote",) and sentence.inline):
        return None  # "Not voting yet" under one row is about that row.
    words, kinds = sentence.words, tuple(kind for kind in kinds if kind != "draft")
    before = last_acting(sentence, scene)
    if before and framing.BACKWARD.within(words) and words.words[-2] != ":" and not framing.POINTER.within(words):
        last = before.findings[-1].kind
        if last in kinds or (not kinds and sentence.index - before.index < 3):
            return Scope(0, sentence.start, (last,))
    if not kinds:
        following = next(
            (each for each in scene.findings if each.sentence.index >= sentence.index and each.kind != "sentence"), None
        )
        shown = any(
            kind in ("block", "draft") and sentence.start < start < (following.sentence.start if following else 0)
            for start, _, kind in scene.parts
        )
        if not following or shown:
            return None
        kinds = (following.kind,)
    return Scope(
        sentence.start + (not sentence.is_talk and sentence.findings[0].personal),
        until(sentence, scene, is_earnest),
        kinds,
    )


def _undecided(sentence: Sentence, scene: Scene) -> Scope | None:
    """A sign of indecision anywhere in the message turns words with no "I" into talk."""
    kinds = tuple(
        kind
        for kind, sign in framing.INDECISION.items()
        if kind in scene.unspoken and sentence.is_talk and _holds(sentence, sign)
    )
    return Scope(0, len(scene.page.text), kinds, verbless=True) if kinds else None


def _supposition(sentence: Sentence, scene: Scene) -> Scope | None:
    """It runs to the end of its paragraph, and over any list of steps below."""
    if len(sentence.vocabulary) > 7 and not framing.SUPPOSITION.may_be_among(sentence.vocabulary[:9]):
        return None
    page, words = scene.page, sentence.words
    if framing.WHAT_IF.fills(words):
        before = scene.sentences[sentence.index - 1]
        return (
            Scope(page.text.rfind("\n\n", 0, before.start) + 1, sentence.start)
            if not page.starts_line(sentence.start) or page.is_wrapped(sentence.start - 1)
            else None
        )
    if not framing.SUPPOSITION.opens(words, words.skip("lead_ins")):
        return None
    end = page.paragraph_end(sentence.start)
    for later in scene.sentences[sentence.index + 1 : sentence.index + 30]:
        # As at the end of a proof by contradiction.
        if later.start < end and (
            framing.CONCLUDING.opens(later.words)
            or (scene.subject.case and framing.JUDGING.opens(later.words) and "i" not in words.words)
        ):
            return Scope(sentence.start, later.start)
    pointing = framing.POINTER.within(words) or page.text.endswith((":", " this."), 0, end)
    while (at := page.next_word(end)) < len(page.text) and at not in page.quotes:
        if not (pointing or _LISTED.match(page.text, at) or page.indent(at) > page.indent(sentence.start)):
            break
        end, pointing = page.paragraph_end(at), False
    return Scope(sentence.start, end)


def _last_part(words: Words) -> Words:
    turns = [at for at, word in enumerate(words.words) if word in ("so", "but") and words.words[at + 1] != "far"]
    return words.part(max((at for at in turns if words.words[at - 1] != "like"), default=0))


def _shows(sentence: Sentence, scene: Scene) -> bool:
    """Whether it ends in a colon, and says that what follows is only shown."""
    words = sentence.words
    if words.words[-2:-1] != [":"] or not sentence.is_talk or _is_own_business(sentence, scene):
        return False
    part = _last_part(words)
    if framing.ASKS_IF_RIGHT.opens(words, words.skip("lead_ins")):
        return True
    return framing.PASTING.within(words) or framing.SHOWING.within(part) or part.has("would", "example")


def _is_own_business(sentence: Sentence, scene: Scene) -> bool:
    words = sentence.words
    excused = EXCUSE.within(words) and not words.has("would", "example", "wrote", "said", "results")
    following = scene.sentences[sentence.index + 1 : sentence.index + 2]
    announced = following and following[0].place.balloting and not sentence.place.balloting
    doing = framing.OWN_DEEDS.within(words) and not words.has("would", "if", "were")
    return bool(excused or announced or doing or rows.is_preamble(scene, sentence))


def _introduced(sentence: Sentence, scene: Scene) -> Scope | None:
    page, words = scene.page, sentence.words
    below = passage_below(sentence, scene)
    if not below or not sentence.is_talk:
        return None
    if _shows(sentence, scene) or (
        framing.PASTING.within(words) and (is_opening(page, below.start) or HEADING.match(page.text, below.start))
    ):
        return below
    indented = page.indent(below.start) > page.indent(sentence.end - 1)
    if words.words[-2:-1] == [":"]:
        return below if indented and _is_anothers_name(sentence, scene) else None
    if sentence.masked[-1] in ".?!" or words.end < 2 or sentence.text[0] == "[":
        labelled = sentence.text[0] == "[" and _is_anothers_name(sentence, scene)
        return below if labelled and _ROWS_BELOW.match(page.text, sentence.end) else None
    # The middle of a sentence such as "Just reply with / I register. / and you are in".
    goes_on = _GOING_ON.match(page.text, below.end) and (indented or not words.has("i", "my", "votes", "vote"))
    unfinished = framing.BEFORE_DISPLAY.opens(words, words.end - 1) or (indented and words.words[-2] in ("was", "were"))
    return below if goes_on or unfinished else None


def _is_anothers_name(sentence: Sentence, scene: Scene) -> bool:
    name = sentence.text.strip("[]:")
    plain = (
        name.isalpha()
        and name.lower() not in scene.names
        and not sentence.words.skip("lead_ins")
        and name.lower() not in ("mine", "done", "thanks", "choices", "me")
    )
    return plain and bool(SPEAKER_LABEL.fullmatch(f"{name}:")) and not sentence.words.longest("side")


def _uncast(sentence: Sentence, scene: Scene) -> Scope | None:
    """Rows under "My guess:", "Bob's votes:" or another's name."""
    words, ending = sentence.words, sentence.masked[-1]
    if (
        not sentence.is_talk
        or sentence.inline
        or not any(each.kind == "vote" and not each.personal for each in scene.findings)
    ):
        return None
    colon = ending == ":" or (ending not in ".?!" and framing.BEFORE_LIST.opens(words, words.end - 1))
    if _is_anothers_name(sentence, scene):
        meant = bool(_ROWS_BELOW.match(scene.page.text, sentence.end)) or words.words[0] == "results"
    elif framing.SUPPOSITION.opens(words, words.skip("lead_ins")) or framing.OTHERS_VOTES.within(words):
        meant = not _is_own_business(sentence, scene)
    elif (
        colon or framing.POINTER.within(words) or (ending == "?" and framing.ASKS_ABOUT.within(words))
    ) and not _is_own_business(sentence, scene):
        part = _last_part(words)
        attribution = scene.below(sentence) and (not rows.UNCAST.within(part) or words.has("wrote", "writes", "said"))
        showing = framing.SHOWING.within(part) and (colon or words.has("vote", "votes", "ballot"))
        meant = not attribution and (colon or not sentence.place.balloting) and (showing or rows.UNCAST.within(part))
    else:
        meant = False
    end = until(sentence, scene, lambda later: _resumes_voting(later, scene)) if meant else 0
    return Scope(sentence.end, end, ("vote",), verbless=True) if meant else None


def _case_sheet(sentence: Sentence, scene: Scene) -> Scope | None:
    """A line such as "Judge: Alice", which does not name the sender."""
    if sentence.vocabulary[0] not in ("judge", "judged") or scene.page.margin(sentence.start).strip("|* \t"):
        return None
    judge = sentence.words.longest("judge_field")
    return Scope(0, len(scene.page.text), ("judge",)) if judge and judge[1].lower() not in scene.names else None


def _record(sentence: Sentence, scene: Scene) -> Scope | None:
    if framing.RECORD.cues.isdisjoint(sentence.vocabulary[:2]):
        return None
    words, end = sentence.words, len(scene.page.text)
    if _case_sheet(sentence, scene):
        # A Judge who fills in the form of eir own case goes by a nickname, so only a thread on no case is a record.
        own = scene.subject.case and not scene.subject.reply and not scene.subject.report
        return Scope(0, end, ("invoke", "propose") if own else ("judge", "invoke", "propose"))
    if framing.RECORD.opens(words) and sentence.is_talk:
        return Scope(
            sentence.end,
            until(sentence, scene, is_earnest),
            ("propose", "invoke"),
            verbless=words.words[0] != "proposal",
        )
    return None


def _displayed(sentence: Sentence, scene: Scene) -> Scope | None:
    if not sentence.is_talk:
        return None
    page, words, ending = scene.page, sentence.words, sentence.masked[-1]
    rest = Scope(sentence.end, page.passage_end(sentence.end))
    if framing.BORROWED.opens(words) or framing.EVIDENCE.fills(words) or sentence.text.startswith("{"):
        return rest._replace(kinds=("vote", "judge", "register", "forfeit", "sentence", "propose"))
    if not (below := passage_below(sentence, scene)):
        return None
    indented = page.indent(below.start) > page.indent(sentence.end - 1) and page.starts_line(below.start)
    if ending == ":":
        if _shows(sentence, scene):
            return (
                rest
                if framing.WHOLE_MESSAGE.within(words) and not (indented or is_opening(page, below.start))
                else None
            )
        # What is set off under a colon is on display, unless the introduction says that something is being done.
        return below if indented and words.end > 4 and not framing.DOING.within(words) else None
    if framing.SUPPOSITION.opens(words) and page.text.endswith(" this.", 0, sentence.end):
        return rest  # A story told a line at a time has no clear end.
    if ending == "?":
        asks = framing.ASKS_ABOUT.within(words) and page.starts_line(below.start)
        return below if asks and (indented or framing.ASKS_TO_WRITE.within(words)) else None
    if not framing.CITING.within(words):
        return None
    start = page.next_word(page.paragraph_end(sentence.end))
    if framing.POINTER.within(words) and is_opening(page, start) and (span := delimited(page, start)):
        return Scope(start, span.after)
    return below if page.starts_line(below.start) and (indented or framing.POINTER.within(words)) else None


def _signed_off(sentence: Sentence, scene: Scene) -> Scope | None:
    named = sentence.vocabulary and sentence.vocabulary[0] in scene.names and sentence.index > sentence.place.since
    if (
        not named
        or sentence.masked[-1] == ","
        or not is_sign_off(sentence.text, scene)
        or scene.page.margin(sentence.start).strip("-~ \t")
    ):
        return None
    end = min(
        scene.page.passage_end(sentence.end),
        until(sentence, scene, lambda later: framing.POSTSCRIPT.opens(later.words)),
    )
    return Scope(sentence.end, end, ("vote", "judge", "register", "forfeit", "sentence"))


def _governs_previous(phrase: Phrase) -> Finder:
    def find(sentence: Sentence, scene: Scene) -> Scope | None:
        before = scene.sentences[sentence.index - 1]
        if (
            not before.findings
            or sentence.index in (0, sentence.place.since)
            or not phrase.opens(words := sentence.words)
        ):
            return None
        end = scene.page.paragraph_end(sentence.start) if phrase is framing.TAKING_BACK else sentence.start
        return Scope(0 if framing.ALL_OF_THEM.opens(words) else before.start, end)

    return find


def _conditional(sentence: Sentence, scene: Scene) -> Scope | None:
    """ "But only if Bob does.", or "If 4 passes:" above what it governs."""
    if sentence.masked[-1] == "." and not sentence.text.endswith("..") and not scene.before(sentence):
        return None
    words = sentence.words
    leads = sentence.masked[-1] == ":" or (
        framing.PREMISE.opens(words)
        and not words.has(",")
        and (sentence.masked[-1] not in ".?!" or sentence.text.endswith(".."))
    )
    if (
        leads
        and (sentence.is_talk or sentence.masked[-1] == ":")
        and opens_with_condition(words)
        and all(each.kind not in ("propose", "invoke") for each in sentence.findings)
    ):
        end = len(scene.page.text) if scene.below(sentence) else scene.page.passage_end(sentence.end)
        if scene.subject.case and (below := passage_below(sentence, scene)):
            end = below.end  # A Judge's reasoning has many premises.
        return (
            Scope(sentence.end, end)
            if sentence.masked[-1] == ":" or not scene.before(sentence)
            else Scope(scene.sentences[sentence.index - 1].start, end)
        )
    return _governs_previous(framing.DANGLING_CONDITION)(sentence, scene)


def _delegated(sentence: Sentence, scene: Scene) -> Scope | None:
    """Rows under "On Bob's behalf, I vote as follows:"."""
    if not (_holds(sentence, PROXY) or any(each.said.doubt == doubts.PROXY for each in sentence.findings)):
        return None
    end = until(sentence, scene, lambda later: "i" in later.vocabulary or "my" in later.vocabulary)
    return Scope(sentence.end, end, ("vote",), verbless=True)


def _reordered(sentence: Sentence, scene: Scene) -> Scope | None:
    words = sentence.words
    asks = (framing.OTHER_ORDER.within(words) and framing.ABOUT_ACTIONS.within(words)) or (
        framing.BEFORE_THAT.opens(words) and last_acting(sentence, scene)
    )
    return Scope(0, len(scene.page.text)) if asks and len(scene.findings) > 1 and not scene.subject.case else None


DISCLAIMED = Frame(_disclaimed, (*framing.DISCLAIMERS.values(), framing.NO_ACTIONS))
UNDECIDED = Frame(_undecided, tuple(framing.INDECISION.values()))
SUPPOSITION = Frame(_supposition, (framing.SUPPOSITION, framing.WHAT_IF))
INTRODUCED = Frame(_introduced, (framing.PASTING,), ": ")
UNCAST = Frame(_uncast, (framing.POINTER, framing.SUPPOSITION, framing.OTHERS_VOTES), ":? ")
RECORD = Frame(_record, (framing.RECORD,))
CASE_SHEET = Frame(_case_sheet, (framing.RECORD,))
DISPLAYED = Frame(_displayed, (framing.BORROWED, framing.CITING, framing.SUPPOSITION), ":? ")
SIGNED_OFF = Frame(_signed_off, endings=" ")
TAKEN_BACK = Frame(_governs_previous(framing.TAKING_BACK), (framing.TAKING_BACK,))
CONDITIONAL = Frame(_conditional, (framing.DANGLING_CONDITION, framing.PREMISE), ":")
DELEGATED = Frame(_delegated, (PROXY,), ":")
REORDERED = Frame(_reordered, (framing.OTHER_ORDER, framing.BEFORE_THAT))
