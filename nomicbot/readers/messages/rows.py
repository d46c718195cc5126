"""Votes with no verb: rows of a table, choices under quoted rows, grids and lists. The checks tell them from talk."""

from nomicbot.meaning.messages.mentions import words_of
from nomicbot.meaning.messages.stored import Ballot, Blanket, Numbered, Reference
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.ballots import LISTED, about_one, findings_for, topic_of
from nomicbot.readers.messages.layout.grids import Grid
from nomicbot.readers.messages.layout.quotes import ROW
from nomicbot.readers.messages.layout.shapes import DASH, Shape, shortened, single_spaced
from nomicbot.readers.messages.scene import Finding, Scene, Sentence
from nomicbot.readers.messages.wording.common import CONDITION, HEDGE, is_shouted
from nomicbot.readers.messages.wording.cues import word_set
from nomicbot.readers.messages.wording.references import references
from nomicbot.readers.messages.wording.votes import Choice, Entry, entries, is_hedged
from nomicbot.readers.messages.wording.words import NO_WORDS, Phrase, Words, add

_PLAINEST = {
    f"{word.upper()}{stop}": Entry(Choice(word, loud=True), [], 0, 1)
    for word in ("for", "against")
    for stop in ("", ".")
}
_PLAIN_SENTENCE = Shape(r"i\svote\s(?-i:(FOR|AGAINST))\s(?:proposal\s)?(\d{1,9})\.", "I vote FOR proposal 4.")
_PLAIN_ROW = Shape(r"(\d{1,9}): (?-i:(FOR|AGAINST))", "4: FOR")
_ROW_CUES = word_set(
    """for against yes no nope aye ayes nay nays yea yeas noes favour favor opposed oppose abstain present
    y n yep yup nah thumbs concur"""
)
_OWNING = word_set("my how am m please below follow inline interleaved")
_REPEATING = word_set("same ditto likewise similarly and also too well")
_MAY_BE_ROW = Shape(
    r"(?-i:FOR|AGAINST|PRESENT)|^\W*+(?:\w+\W++){0,3}(?:(?:for|yes|no|nope|ayes?|nays?|yeas?|noes)\b"
    r"|a[gia]{2}\w+|in favo|oppos|abst|present|thumbs|concur)"
    r"|\d[^\n]{0,100}\b(?:for|against|yes|no|aye|nay|favou?r)\b|\b(?:for|against)\W*$|\bgets? [^\n]{1,30} from me\b"
    r"|^\d{1,9}\W{1,3}(?:[yn]|yep|yup|nah)\b",
    "Too long, so against.",
)
_HEADING = Shape(
    rf"(?:(?:on|re:?|for(?=.*:$)) )?(?:prop\w*\.? ?#?|p|#)?(\d{{1,9}})(?:[.:)]?$|(?:[.,:)]| {DASH})?\s+"
    rf"(?-i:[A-Z(\"])[^.?!]{{0,80}}$)",
    "Proposal 4: Longer Cycles",
)
_ITEM = Shape(rf"(?:(?:on|re:?) )?(?:prop\w*\.? ?#?|p|#)?(\d{{1,9}})(?:[.:)]| {DASH}+)\s+(?=\D)", "4: I like it")
_CASE_HEADING = Shape(
    rf"(?:judge?ment:? (?:of |on |in )?)?(?:case|cfj) #?(\d{{1,9}})(?: ?$|:| \(| {DASH}| ==)", "CFJ 1"
)
_NUMBERED = Shape(r"\D{0,22}+\d", "Proposal 4")
_ITEM_START = Shape(r"\W*(?:[a-z]+\W+){0,2}?p?\d+\W+(?!is |was |would |only |needs |has )", "For proposal 4, ")
_TICKED = Shape(r"[\[(][x*][\])] ?(for|against|yes|no)\b|\b(for|against|yes|no) ?[\[(][x*][\])]", "[x] FOR")
_BOX_FIRST = Shape(r"(?:\S*\d\S* +)?[\[(].?[\])]", "4: [ ]")
_PREAMBLE = Phrase(
    "preamble",
    """my [own|actual|real|final] votes|ballot
    (are|is|on|in|for|to|this|follow|below|differ|inline|interleaved|go|.|,|:|$) | how i (am voting | vote) | i am
    voting <few> : $ | votes|vote|voting|ballot [below|follow|inline|interleaved] [.|:] $ | please count|record|accept
    the following""",
    "my votes are",
    needs="votes ballot vote voting following",
)
UNCAST = Phrase(
    "uncast",
    """would|were|was|might|will|should|voted|guess~|predict~|prediction~|forecast|expect|tally|result~|example|not
    | hypothetical|hypothetically|lean~|plan~|intend~|thinking|recommend~|suggest~|advice|advise|earlier|yesterday
    | previous|already|received|format|template|probably|likely|guide|standings|recap|missing|private
    | so far | last round|time|week|cycle | things stand | 's [<word>] vote|votes|ballot""",
    "so far",
)
_LIKEWISE = Phrase(
    "likewise", "([the] same [again|goes] | ditto|likewise|similarly|and|also) [for|on|with] [,]", "Same for"
)
_TOO = Phrase("too", "[:] (ditto|same|likewise|too | as well) [.] $", ": ditto")
_DEFERRING = Phrase(
    "deferring", "whatever|whichever|opposite|majority | same as | follow|copy <capitalised>", "whatever"
)
_ODD = Phrase(
    "odd", "<numbered> [:|-|.|')'] !<predicate> <word> [<word>] [.|?|'!'] | no way [.|'!'] | <capitals> [?]", "5: meh"
)
_UNNUMBERED = Phrase("unnumbered", "for|against (, for|against)+ , for|against [.] $", "FOR, AGAINST, FOR")
_CHOICE_BELOW = Shape(r"\s+(?:for|against)\W*\n", " FOR.\n")
_UNDECIDED = Phrase("undecided", "no vote | undecided|later|tomorrow|yet|skip~|none|pass|tbd", "no vote")
_RELENTING = Phrase(
    "relenting", "i (would have | was going|about to | nearly|almost) vote~ <side> [,] but", "I nearly voted FOR, but"
)
_NO_LEAD_IN = Phrase(
    "no_lead_in",
    """<uncast> | <predicate> | <figure> | <quotation> | he|she|e|they|you|his|her|their|your|'s
    | write~|say~|tell~|type~|like|from|possible""",
    "his",
)
_LAUGH = Shape(r"lol|lmao|(?:ha){2,3}|[\U0001f600-\U0001f637\U0001f923]", "lol")
_RELAYING = Phrase("relaying", "he|she|e|they|:|write~|tell~|type~|post~|put|went|goes|like|imagine|suppose", "wrote")
add("item_number", "<figure> (.|')') &(<side> <numbered> | <noun>)", "1. FOR 4")


def read_plainest(scene: Scene, sentence: Sentence) -> list[Finding]:
    """The commonest votes of all need no parsing: one word under a quoted row, "4: FOR" and "I vote FOR 4."."""
    if plain := _PLAIN_SENTENCE.fullmatch(sentence.text):
        vote = Entry(Choice(plain[1].lower(), loud=True), [Numbered(int(plain[2]))], 2, 4)
        ballot = Ballot(vote.choice.name, vote.references, text=single_spaced(sentence.text).rstrip("."))
        return [Finding("vote", ballot, sentence, personal=True, entry=vote)]
    if not sentence.place.focus:
        if not (scene.subject.voting and not scene.listing and (plain := _PLAIN_ROW.fullmatch(sentence.text))):
            return []
        vote = Entry(Choice(plain[2].lower(), loud=True), [Numbered(int(plain[1]))], 0, 3, number_first=True)
        return [Finding("vote", Ballot(vote.choice.name, vote.references, text=plain[0]), sentence, entry=vote)]
    if not (sentence.inline and (entry := _PLAINEST.get(sentence.text))):
        return []
    ballots = about_one(scene, sentence, Ballot(entry.choice.name, text=sentence.text), NO_WORDS)
    return [Finding("vote", each, sentence, entry=entry) for each in ballots]


def read_row(scene: Scene, sentence: Sentence, others: list[Finding]) -> list[Finding]:
    """`others` is what its clauses do."""
    firm = scene.is_firm(sentence) or scene.listing is not None or _continues_rows(scene, sentence)
    # Where votes are expected, so are rows that hold no choice: an item of a list, "ditto", or a failed attempt.
    repeating = firm and len(sentence.vocabulary) < 7 and not _REPEATING.isdisjoint(sentence.vocabulary)
    expected = repeating or (firm and (sentence.inline or _NUMBERED.match(sentence.text)))
    if not (expected or scene.listing or may_be_row(sentence, firm)):
        return []
    scene.steps += 6
    if sentence.text.endswith(":") and _HEADING.match(sentence.text) and not sentence.words.words[-3].isalpha():
        return []
    if firm and not others and sentence.text.count(",") > 1 and _UNNUMBERED.within(sentence.words):
        return _unclear(scene, sentence, sentence.words, [], doubts.WHICH_PROPOSAL, loud=True)
    words = _unticked(sentence) or sentence.words
    start = words.skip("item_number", words.skip("lead_ins"))
    if words.words[start] == "(" or words.words[start + (start < words.end)] in (":", ">"):
        own = words.words[start] in scene.names or words.written(start, start + 2).strip("[]").lower() in scene.names
        start += 2 * own
    if acts := [each for each in others if each.kind != "sentence"]:
        found = entries(words := acts[0].lead, min(start, acts[0].lead.end)) if acts[0].lead else []
        bare_before_vote = acts[0].kind == "vote" and found and not (found[0].references or found[0].number_first)
        return (
            _findings(scene, sentence, words, found) if found and found[0].choice.loud and not bare_before_vote else []
        )
    if listed := _listed(scene, sentence, words) or (repeating and _repeated(scene, sentence, words)):
        return listed
    found = entries(words, start, titles=not sentence.place.focus)
    if len(found) == 1 and not found[0].references and words.words[found[0].end] in (":", ""):
        if not sentence.inline and LISTED.match(scene.page.text, sentence.end):
            scene.listing = found[0]
            return []
        if words.words[found[0].end] == ":" and (below := scene.below(sentence)) and below.proposals and firm:
            found[0].references, found[0].end = [Blanket(pointing=True)], words.end
    labelled = found and found[0].number_first and getattr(found[0].references[0], "strict", True)
    if (not found or labelled or found[0].choice.weak) and (
        remarked := _after_laugh(scene, sentence, words)
        or _after_colon(scene, sentence, words)
        or _after_remark(scene, sentence, words)
    ):
        return remarked
    if found:
        return _findings(scene, sentence, words, found)
    return read_attempt(scene, sentence, words) if firm else []


def _continues_rows(scene: Scene, sentence: Sentence) -> bool:
    """As "5 sure" does, under "4 yes"."""
    numbered = sentence.text[0].isdigit() and len(sentence.vocabulary) < 4
    return numbered and any(each.entry and each.entry.number_first for each in scene.before(sentence))


def may_be_row(sentence: Sentence, firm: bool) -> bool:
    """A quick look. Away from a ballot, a long sentence needs a number or capitals to be a row."""
    text = sentence.masked
    if "FOR" in text or "AGAINST" in text or "PRESENT" in text:
        return True
    if len(sentence.vocabulary) > 3 and _ROW_CUES.isdisjoint(sentence.vocabulary):
        return False
    brief = firm or len(sentence.vocabulary) < 9 or sentence.place.focus or _ITEM_START.match(text)
    return bool(brief and _MAY_BE_ROW.search(text, 0, 300))


def _findings(
    scene: Scene, sentence: Sentence, words: Words, found: list[Entry], lead: Words = NO_WORDS
) -> list[Finding]:
    text = shortened(sentence.text).rstrip(".!*_| ")
    return findings_for(
        scene, sentence, words, found, Finding("vote", Ballot("", text=text), sentence, row=True, lead=lead)
    )


def _unticked(sentence: Sentence) -> Words | None:
    """ "4: [x] FOR [ ] AGAINST" as "4: FOR"."""
    if "]" not in sentence.text and ")" not in sentence.text:
        return None
    side = 1 if _BOX_FIRST.match(sentence.text) else 2
    ticked = [
        found[side]
        for at in range(len(sentence.text[:80]))
        if (found := _TICKED.match(sentence.text, at)) and found[side]
    ]
    item = _ITEM.match(sentence.text)
    return Words(f"{item[0] if item else ''}{' or '.join(ticked).upper()}") if ticked else None


def _listed(scene: Scene, sentence: Sentence, words: Words) -> list[Finding]:
    """A proposal in a list that a choice heads."""
    if not (head := scene.listing):
        return []
    named, end = references(words, 0, titles=False)
    if (
        not named
        or not isinstance(named[0], Numbered)
        or any(word in ("FOR", "AGAINST") for word in sentence.text.split())
    ):
        scene.listing = None
        return []
    if len(named) == 1 and words.spelling(end).istitle() | (words.words[end] in (".", ")")) and words.end - end > 1:
        named[0].label, named[0].strict, end = words.written(1, words.end).strip(".)( "), True, words.end
    found = _findings(scene, sentence, words, [Entry(head.choice, named, 0, end)])
    for each in found:
        each.row, each.said.tentative = False, not scene.is_firm(sentence)
        each.said.text = f"{head.choice.name.upper()} {each.said.text}"
    return found


def _repeated(scene: Scene, sentence: Sentence, words: Words) -> list[Finding]:
    """ "Ditto" or "Same for 6", straight after a vote."""
    before = scene.before(sentence)
    if (
        words.end > 8
        or not before
        or not (last := before[-1].entry)
        or len({each.entry and each.entry.choice for each in before}) > 1
    ):
        return []
    start = (words.longest(_LIKEWISE.part) or (0,))[0]
    named, end = references(words, start, titles=False)
    numbered = bool(named) and isinstance(named[0], Numbered)
    fits = (
        words.words[end] in ("", ".")
        if start and (numbered or words.words[0] not in ("and", "also"))
        else _TOO.opens(words, end)
    )
    if not (fits and (numbered or sentence.inline)):
        return []
    found = _findings(scene, sentence, words, [Entry(last.choice, named, 0, words.end)])
    for each in found:
        each.row, each.last_tail = False, before[-1].tail
    return found


def _after_laugh(scene: Scene, sentence: Sentence, words: Words) -> list[Finding]:
    """The votes in "nice try lol FOR 4, AGAINST 5". In chat, a laugh or a picture stands for a full stop."""
    at = next((at for at, word in enumerate(words.words) if word in ("for", "against") and is_shouted(words, at)), 0)
    if not (at and scene.subject.voting and _LAUGH.fullmatch(words.words[at - 1])):
        return []
    lead, found = words.part(0, at), entries(words, at, titles=False)
    if is_hedged(lead) or CONDITION.within(lead) or UNCAST.within(lead) or _RELAYING.within(lead):
        return []
    numbered = found and all(each.references and isinstance(each.references[0], Numbered) for each in found)
    return _findings(scene, sentence, words, found) if numbered and words.words[found[-1].end] in ("", ".", "!") else []


def _after_colon(scene: Scene, sentence: Sentence, words: Words) -> list[Finding]:
    """The vote in "Short and sweet: FOR 5". A name, a number or a clause before the colon may make it another's."""
    if ":" not in words.words:
        return []
    lead = words.part(0, words.words.index(":") + 1)
    found = entries(words, lead.end, titles=False)
    if not (found and found[0].references and isinstance(found[0].references[0], Numbered)):
        return []
    if not (found[0].choice.loud or scene.is_firm(sentence)) or found[0].number_first:
        return []
    if lead.end < 3 or not lead.written(1, lead.end).islower() or _NO_LEAD_IN.within(lead):
        return []
    findings = _findings(scene, sentence, words, found, lead)
    for each in findings:
        each.mood = "opinion"  # On the list, any lead-in may make it advice.
    return findings


def _after_remark(scene: Scene, sentence: Sentence, words: Words) -> list[Finding]:
    """The vote in "Too long, so AGAINST" or "4: good idea, for"."""
    if not (sentence.place.focus or scene.subject.voting or len(scene.subject.proposals) == 1):
        return []
    item = _ITEM.match(sentence.text)
    for at in range(words.end - 1, 0, -1):
        if words.words[at - 1] in (",", ";", "-", ".", "so", "but", "hence", ")", "then") and (
            found := entries(words, at, False)
        ):
            lead = words.part((words.longest(_RELENTING.part) or (0,))[0], at)
            if found[0].number_first or found[0].choice.weak or words.words[found[-1].end] not in ("", ".", "!", "("):
                continue
            if (
                lead.spelling(max(lead.end - 2, 0)).istitle()
                and (item or lead.end < 3 or str(lead).istitle())
                and words.words[at - 1] == "-"
            ):
                return []
            for entry in found:
                entry.references = entry.references or ([Numbered(int(item[1]))] if item else _topic(sentence, lead))
            return _findings(scene, sentence, words, found, lead)
    return []


def _topic(sentence: Sentence, lead: Words) -> list[Reference]:
    return [each for each in topic_of(lead) if isinstance(each, Numbered) or not sentence.place.focus]


def read_attempt(scene: Scene, sentence: Sentence, words: Words) -> list[Finding]:
    """Where a vote belongs, a short row that the grammar cannot follow is still an attempt."""
    named = references(words, 0, titles=False)[0][:1]
    named = named if named and isinstance(named[0], Numbered) else []
    if not (sentence.inline or named) or words.end > 24 or words.words[-2] == ":" or _UNDECIDED.within(words):
        return []
    shouted = [at for at in range(words.end) if is_shouted(words, at) and words.words[at] in ("for", "against")]
    if (
        shouted
        and words.has("if", "unless", "conditional", "conditionally")
        and not is_hedged(words.part(0, shouted[0]))
    ):
        doubt = doubts.CONDITIONAL
    elif _DEFERRING.within(words) and not words.has("not", "no"):
        doubt = doubts.FOLLOWING
    elif _CHOICE_BELOW.match(scene.page.text, sentence.end):
        return []
    elif _ODD.fills(words) or (
        shouted and not _is_discussed(words, sentence) and sum(map(str.isdigit, words.words)) < 2
    ):
        doubt = doubts.NO_CHOICE
    else:
        return []
    return _unclear(scene, sentence, words, named, doubt, loud=bool(shouted))


def _is_discussed(words: Words, sentence: Sentence) -> bool:
    """Straight under a row, FOR and AGAINST together are a split vote even if the word "vote" is used."""
    split = sentence.inline and words.words.count("vote") > 1 and words.has("for") and words.has("against")
    return words.has("is", "are") or (HEDGE.within(words) if split else is_hedged(words))


def _unclear(
    scene: Scene, sentence: Sentence, words: Words, named: list[Reference], doubt: str, loud: bool
) -> list[Finding]:
    found = _findings(scene, sentence, words, [Entry(Choice("", loud=loud), named, 0, words.end)])
    for each in found:
        each.said.doubt, each.row, each.formal = doubt, False, False
    return found


def read_grid(scene: Scene, sentence: Sentence, grid: Grid) -> list[Finding]:
    """A grid with a row for each of several voters is a report, unless it was announced and the first is the sender."""
    found = []
    own = scene.promise and not scene.names.isdisjoint(words_of(grid.voters[0])[:1])
    for number, written in grid.cells if len(grid.voters) == 1 or own else ():
        mark = written.removeprefix("*") or written
        choices = Words(mark.upper().replace("X", "") if mark[0].isdigit() else mark.upper()).whole("choice")
        choice = choices[0]._replace(loud=True, weak=False) if choices else Choice("abstain" if mark in "*Pp" else "")
        doubt = None if choice.name and number else doubts.NO_CHOICE if number else doubts.WHICH_PROPOSAL
        named: list[Reference] = [Numbered(number)] if number else []
        ballot = Ballot(
            choice.name,
            named,
            text=f"{number or ''} {mark}".strip(),
            doubt=doubt,
            tentative=not scene.is_firm(sentence),
        )
        found += [Finding("vote", ballot, sentence, entry=Entry(choice, named, 0, 0))] if mark not in "-." else []
    return found


def note_heading(scene: Scene, sentence: Sentence) -> None:
    """Notes what a sentence that does nothing tells of those below it: that votes follow, or what they are about."""
    place, text = scene.place, sentence.text
    if (
        not _PREAMBLE.cues.isdisjoint(sentence.vocabulary)
        and _may_be_preamble(sentence.vocabulary)
        and is_preamble(scene, sentence)
    ):
        scene.place = place._replace(balloting=True)
    elif len(text) > 200 or not _NUMBERED.match(text) or scene.page.margin(sentence.start).strip("-*( \t"):
        return
    elif heading := _CASE_HEADING.match(text):
        scene.case = int(heading[1])
    elif (row := ROW.match(text)) and row["row"]:
        # Rows that were pasted with no quote marks.
        earlier = (
            place.focus
            if place.heading
            and place.since == sentence.index
            and "\n\n" not in scene.page.text[sentence.start - 3 : sentence.start]
            else ()
        )
        numbers = [int(found["row"]) for line in text.split("\n") if (found := ROW.match(line)) and found["row"]]
        scene.place = place._replace(focus=(*earlier, *numbers), heading=True, since=sentence.index + 1)
        scene.end = (
            max(scene.end, scene.page.line_end(sentence.end - 1))
            if not _MAY_BE_ROW.search(scene.page.line(sentence.end))
            else scene.end
        )
    elif found := _HEADING.match(text) or _ITEM.match(text):
        since = sentence.index + bool(_HEADING.match(text))
        scene.place = place._replace(focus=(int(found[1]),), heading=True, since=since)


def _may_be_preamble(vocabulary: list[str]) -> bool:
    return len(vocabulary) < 9 or not _OWNING.isdisjoint(vocabulary) or vocabulary[-1] in _PREAMBLE.cues


def is_preamble(scene: Scene, sentence: Sentence) -> bool:
    """Whether it says that the sender's votes follow."""
    words = sentence.words
    if not (found := _PREAMBLE.find(words)) or (
        words.words[found[0]].startswith(("vot", "bal"))
        and found[0]
        and words.words[found[0] - 1] not in (",", "s", "'s")
    ):
        return False
    own = words.words[found[0] - 1] == "'s" and words.words[found[0] - 2] in scene.names
    last_part = max((at for at, word in enumerate(words.words[: found[0]]) if word in ("so", "but", ",")), default=0)
    return own or not UNCAST.within(words.part(last_part))
