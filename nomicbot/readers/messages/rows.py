"""Votes with no verb: rows of a table, and choices under the quoted rows of a distribution."""

from nomicbot.meaning.messages.stored import (
    Announcement,
    Authored,
    Ballot,
    Blanket,
    Implied,
    Numbered,
    Reference,
    Titled,
)
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.choices import Entry, choice_first, reference_first
from nomicbot.readers.messages.conditions import doubt_before
from nomicbot.readers.messages.focus import ITEM, in_context, topic_of
from nomicbot.readers.messages.mood import SPEAKER_LABEL, Clause
from nomicbot.readers.messages.patterns import Phrase, either
from nomicbot.readers.messages.references import BOUNDARY, references
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.tallies import TALLYING, is_answering, is_tally, may_be_count
from nomicbot.readers.messages.vocabulary import DASH, HEDGE, PROPOSAL

_NUMBER_FIRST = Phrase(rf"(?:{PROPOSAL} |p|\#)?\d")
_SHOUTED = Phrase(r"(?<![\"'])\b(?-i:FOR|AGAINST)\b(?!:)")
_DRESSING = Phrase(
    r"^\[(?=\w+\]$|\d)|(?<=^\[\w{3})\]$|(?<=^\[against)\]$|(?<=\d)(?=(?-i:FOR|AGAINST))"
    r"|^(?:that|it|this)(?:'s| is) (?=an? (?:\w+ )?(?:(?-i:FOR|AGAINST)|\w+ from me))| from me$"
)
_CONDITIONAL = Phrase(
    r"\bconditional\w*\W+(?:vote\W+)?(?:for|against|if)\b"
    r"|^(?:\S+ ){0,3}(?<!FOR\s)(?<!AGAINST\s)(?:if|unless)\b.*(?:,|then|else|otherwise) (?-i:FOR|AGAINST)\b"
)
_QUIET_END = Phrase(rf"(?:,|;|\s{DASH}+)(?: (?:so|but))? (?=(?:for|against)$)")
_OTHERS_VOTING = Phrase(r"\b(?:he|she|e|they|you|(?-i:(?!I\b)[A-Z]\w+))(?:'ll| will| would)? vot|\blean")
_ASIDE_QUESTION = Phrase(
    rf"(?:\d+: )?(?:(?-i:FOR)|against)(?:,|;| {DASH}+) (?!(?:or|right|i|maybe|perhaps|then)\b)(?:\S+ ){{1,30}}\S+"
)
_OTHER_SIDE = Phrase(r"\b(?:for|against):")
_DEFERRING = Phrase(
    r"^(?!.*\b(?:not?|later|yet)\b|.*n't).{0,20}\b"
    + either("whatever, whichever, however \\w+ votes, opposite, majority, same as, (?:follow|copy|defer to) \\w+$")
)
_SIGNED = Phrase(r"\[(\w+)\]:? |(\w+)[:>] ")
_OPINION = Phrase(r"i(?:'m| am) (?=(?:\w+ ){0,2}(?:for|against|in favou?r)\b)")
_GETS_MY_VOTE = Phrase(r"(?<!\bwho\s)\b(?:gets?|ha(?:s|ve)) my vote(?:(?=[:,] (?-i:FOR))[:,] for)?$")
_LIKEWISE = Phrase(
    r"(?:(?:the )?same(?: again| goes)?|ditto|likewise)(?: (?:for|on|with))?,? ?(?P<after>.*)"
    r"|(?P<before>.+?):? (?:ditto|same|likewise|too|as well)"
)
_PREPOSITION = Phrase(r"(?:now|today|once|then|all|me|the|what|which|sure|just|this|my)\b")
_COURTESY = Phrase(r", (?!no|yes|see)\w+(?: \w+)?")
_SHORT_ANSWER = Phrase(rf"(?:{PROPOSAL} |p|\#)?\d{{1,9}}(?::| {DASH})? (?:no|yes|for|against)(?: [a-z]+){{1,2}}")
_ODDS = Phrase(r"(?:\d|\bpass)[\s:|]+\d+(?: to |[/:])\d+ (?-i:against|on)\b")
_ASSENT = Phrase(r"yes|no|yep|nope|[+-]1")
_PLAINEST = {"FOR": "for", "AGAINST": "against"}
PREDICATE = Phrase(r"\b(?:is|are|was|were|would|will|means|seems)\b")
_ROW_LABEL = Phrase(
    rf"(?:(?:(?:and |here are )?my )?(?:votes?|ballot|voting)(?: ?(?::|{DASH}) ?)|(?P<voting>voting ))?"
    rf"(?:\d[.)] (?=(?:for|against) (?:\d|p)|{PROPOSAL} \d))?"
)
_MAY_BE_ROW = Phrase(
    r"\b(?=[fayneposrdm])(?:for|a[gia]\w+|yes|no|ayes?|nays?|yeas?|noes|yep|nope|accept|present|abst\w+|endors\w+"
    r"|favou?r|opposed?"
    r"|support"
    r"|approve|reject|fro|same as)\b|[+-]1|\d(?-i:FOR|AG)|\b[ynfa]$|\bdenounce|\bmy vote|(?-i:\bF\w\w\b)"
)
_AFTER_REMARK = Phrase(
    rf"(?:,|;|\s{DASH}+|\.\.\.)(?: (?:so|but|hence|therefore),?)? (?=(?-i:FOR|AGAINST)\b)|\bso (?=(?-i:FOR|AGAINST)\b)"
)
HEDGED = Phrase(
    r"'(?:d|ll)\b|\b"
    + either(
        "would, will, might, may, should(?! (?:be \\w+|work|do)$), could, vot\\w+, said, says?, leaning, probably, "
        "maybe, either, was, were"
    )
)
_CHECKBOX = Phrase(r"\[\s?\] ?(?:for|against|yes|no)\b|\[[x*]\]|\(\s?\) ?(?:for|against)\b|\([x*]\)")
_BOX_AFTER = Phrase(r"\b(for|against|yes|no) ?(\[[\sx*]?\])(?=.*\]$|$)")
_REASON = Phrase(r"because\b|since\b|as (?:it|this|i|we|they)\b")
_RELENTING = Phrase(r"i (?:would have|was (?:going|about) to|nearly|almost) vot\w+ \w+,? but\b")
_CHOICES_ALONE = Phrase(r"(?:[^:]{1,30}: )?(?-i:FOR|AGAINST)(?:, (?-i:FOR|AGAINST|PRESENT)){2,}")
_ODD_ROW = Phrase(
    rf"(?:{PROPOSAL} |p)?\d{{1,9}}(?::| {DASH})? \w+(?: not)?\??$|no way$|(?-i:[A-Z]{{3,12}})\??$|"
    r"(?:whatever|what|as) \w+ "
    r"(?:says|said|votes|does)"
)


def read_plainest(words: str, scene: Progress) -> list[Announcement]:
    """The commonest vote of all: one word under a quoted row."""
    if (choice := _PLAINEST.get(words)) and scene.focus and not scene.spoke:
        return [*in_context(Entry(choice, [], loud=True), words, scene, tentative=False)]
    return []


def read_row(clause: Clause, scene: Progress) -> list[Announcement] | None:
    """A vote with no verb. It needs more support from its surroundings than a sentence does."""
    inline = bool(scene.focus) and not scene.spoke
    if plainest := read_plainest(clause.words, scene):
        return plainest
    firm = scene.balloting or scene.subject.voting or (inline and not scene.heading)
    asks = clause.words.endswith("?") and not (
        (inline or (firm and _item(clause.words))) and _ASIDE_QUESTION.fullmatch(clause.words)
    )
    if firm and len(clause.words) < 40 and (repeated := _repeated(clause, scene, inline)):
        return repeated
    if firm and (inline or (scene.latest and _item(clause.words))) and _is_deferring(clause.words, scene):
        return [*in_context(Entry("", _item(clause.words), doubts.FOLLOWING), clause.text, scene, tentative=False)]
    if not (_MAY_BE_ROW.search(clause.words, 0, 160) or _SHOUTED.search(clause.words)) or asks:
        return _odd(clause, scene) if firm else None
    scene.steps += 2
    if _ASSENT.fullmatch(clause.words) and _tops_distribution(scene):
        return [*in_context(Entry("", [], doubts.NO_CHOICE), clause.text, scene, tentative=False)]
    label = _ROW_LABEL.match(clause.words)
    assert label
    words = clause.words[label.end() :]
    if (signed := _SIGNED.match(words)) and (signed[1] or signed[2]).lower() in scene.names:
        words = words[signed.end() :]
    words = _DRESSING.compiled.sub(" ", words).strip()
    if _OPINION.match(words) or _GETS_MY_VOTE.search(words):
        return _opinion(words, clause, scene, inline) if firm else None
    if _CHECKBOX.search(words):
        words = _BOX_AFTER.compiled.sub(r"\2 \1", words)
        words = " ".join(_CHECKBOX.compiled.sub("", words).split())
    firm = firm or bool(label[0])
    if firm and _CHOICES_ALONE.fullmatch(words):
        return [Ballot("", text=clause.text, doubt=doubts.WHICH_PROPOSAL)]
    placed = (inline and not scene.heading) or (firm and ITEM.match(words))
    if placed and _CONDITIONAL.search(words) and not HEDGE.search(words):
        return [*in_context(Entry("", _item(words), doubts.CONDITIONAL), clause.text, scene, tentative=False)]
    entries = choice_first(words, bool(scene.focus) or not firm)
    if not (entries and _is_ballot(entries, words, scene, firm, inline)):
        entries = [] if label["voting"] else reference_first(words)
        if (not entries or _is_worded(entries[0].references[0])) and (remarked := _after_remark(words, scene)):
            entries = remarked
        elif not entries or not _is_table(entries, words, scene, firm):
            return _garbled(clause, scene) if firm else None
    if is_tally(entries, words, scene, firm):
        return []
    if may_be_count(clause.start, scene):
        scene.doubt = scene.doubt or doubts.COUNT
    if (below := scene.next_quote()) and words.endswith(":") and below.proposals and not entries[0].references:
        entries[0].references = [Blanket(pointing=True)]
    ballots: list[Announcement] = []
    for entry in entries:
        titled = bool(entry.references) and isinstance(entry.references[0], Titled)
        labelled = any(isinstance(each, Numbered) and each.strict for each in entry.references)
        sure = entry.loud and (scene.balloting or inline) if titled or labelled else firm
        ballots += in_context(entry, clause.text, scene, tentative=not sure)
    if not (firm or entries[0].loud or "prop" in words.lower()):
        scene.faint += ballots
    return ballots


def _tops_distribution(scene: Progress) -> bool:
    """Whether the sentence is all that stands above a quoted distribution of one proposal."""
    below = scene.next_quote()
    return bool(scene.subject.voting and not (scene.spoke or scene.above) and below and len(set(below.proposals)) == 1)


def _is_deferring(words: str, scene: Progress) -> bool:
    """A row of a ballot such as "7: whatever Bob votes"."""
    among_votes = scene.balloting or any(isinstance(each, Ballot) for each in scene.found[-1:])
    return among_votes and len(words) < 60 and bool(_DEFERRING.match(words)) and not _SHOUTED.search(words)


def _is_worded(reference: Reference) -> bool:
    return isinstance(reference, Titled) or (isinstance(reference, Numbered) and reference.strict)


def _repeated(clause: Clause, scene: Progress, inline: bool) -> list[Announcement]:
    """ "Ditto" or "Same for 6", straight after a vote."""
    last = scene.found[-1] if scene.found and (scene.latest or inline) else None
    if not isinstance(last, Ballot) or not last.choice or len({each.text for each in scene.latest}) > 1:
        return []
    if len({getattr(each, "choice", "") for each in scene.latest}) > 1:
        return []
    found = _LIKEWISE.fullmatch(clause.words)
    continued = (
        scene.page.text[max(clause.start - 12, 0) : clause.start]
        .rstrip(", \n")
        .lower()
        .endswith(("and", "also", "likewise", "similarly"))
    )
    if not (found or continued):
        return []
    words = (found["after"] or found["before"] or "") if found else clause.words.removeprefix("for ")
    named, end = references(words, 0, titles=False)
    if end < len(words) or not (inline or (named and isinstance(named[0], Numbered))):
        return []
    return [*in_context(Entry(last.choice, named, last.doubt), clause.text, scene, tentative=False)]


def _opinion(words: str, clause: Clause, scene: Progress, inline: bool) -> list[Announcement] | None:
    """ "I'm FOR 4" and "4 gets my vote" are votes only on a ballot."""
    idiom = _GETS_MY_VOTE.search(words)
    if idiom:
        entries = reference_first(f"{words[: idiom.start()]}: FOR") if idiom.start() else choice_first("FOR")
    else:
        entries = choice_first(words[_OPINION.skip(words) :])
    if not entries or not (entries[0].loud or (scene.balloting and not entries[-1].tail)):
        return None
    ballots: list[Announcement] = []
    for entry in entries:
        if not (scene.balloting or (inline and not scene.heading) or words.endswith(": FOR")):
            entry.doubt = entry.doubt or doubts.OPINION
        ballots += in_context(entry, clause.text, scene, tentative=True)
    return ballots


def _odd(clause: Clause, scene: Progress) -> list[Announcement] | None:
    """Among votes, a row such as "5: meh" is an attempt."""
    words = clause.words
    placed = (scene.focus and not scene.spoke) or not words.replace(" ", "").isalpha()
    if placed and any(isinstance(each, Ballot) for each in scene.found[-1:]) and _ODD_ROW.match(words):
        return [Ballot("", text=clause.text, doubt=doubts.NO_CHOICE)]
    return None


def _garbled(clause: Clause, scene: Progress) -> list[Announcement] | None:
    """A short row that shouts a choice is an attempt, even where the grammar cannot follow it."""
    words = clause.words
    row = (scene.focus and not scene.spoke) or _NUMBER_FIRST.match(words)
    if scene.latest and isinstance(scene.latest[-1], Ballot) and _SHORT_ANSWER.fullmatch(words):
        return [*in_context(Entry("", references(words, 0)[0], doubts.NO_CHOICE), clause.text, scene, tentative=False)]
    if not row or len(words) >= 80 or words.endswith(":") or len(_SHOUTED.compiled.findall(words)) != 1:
        return _odd(clause, scene)
    counts = TALLYING.search(words) or any(map(str.isdigit, words[3:].split()[2:]))
    if counts or HEDGED.search(words) or PREDICATE.search(words):
        return None
    return [Ballot("", text=clause.text, doubt=doubts.NO_CHOICE)]


def _item(words: str) -> list[Reference]:
    return [Numbered(int(item[1]))] if (item := ITEM.match(words)) else []


def _is_ballot(entries: list[Entry], words: str, scene: Progress, firm: bool, inline: bool) -> bool:
    """Whether words that begin with a choice are a vote, unlike "For how long?" and "No, it isn't"."""
    first, tail = entries[0], entries[-1].tail.strip()
    plain = not tail or tail[0] in "([!" or tail.lstrip(", ") in ("please", "thanks", "thank you", "too", "as well")
    if not firm and words.isupper() and words.count(" ") > 1 and (first.doubt or not any(map(str.isdigit, words))):
        return words.startswith(("FOR ALL", "AGAINST ALL")) and not first.doubt
    if (tail == ":" and first.references and not first.loud) or (first.weak and is_answering(scene)):
        return False
    if first.doubt == doubts.FOLLOWING:
        return firm and (inline or first.loud)
    if (
        (not BOUNDARY.match(entries[-1].tail) and not first.loud)
        or PREDICATE.match(tail)
        or tail.startswith(("or ", "and AG"))
    ):
        return False
    if not first.references:
        headed = tail.startswith(":") and tail[1:2] not in (")", "(", "-", "P", "D")
        if first.loud and tail == ":" and (below := scene.next_quote()) and below.proposals:
            return firm
        if (headed and not _gives_reason(tail, scene, inline)) or (
            first.weak and not (inline and (plain or first.loud or scene.balloting))
        ):
            return False
        if first.weak and not (scene.balloting or scene.subject.voting or (scene.above and scene.above.in_section)):
            return False
        if first.weak and scene.above and scene.above.lines[-1].text.endswith("?"):
            return False
        if first.weak and not (first.loud or scene.balloting or scene.found or scene.next_quote() or scene.is_last()):
            first.doubt = first.doubt or doubts.OPINION
        if not (first.loud or first.weak or tail or scene.focus) and scene.talk and _closes_thread(scene):
            first.doubt = doubts.OPINION
            return True
        if first.loud:
            return not (tail[:1] == "(" and tail[1:2].isdigit())
        return (
            inline
            and (
                plain
                or headed
                or not tail[0].isalpha()
                or bool(first.doubt or _REASON.match(tail))
                or (len(tail) < 16 and not _PREPOSITION.match(tail))
            )
        ) or (plain and not first.weak and (not scene.talk or _closes_answer(scene)))
    if isinstance(first.references[0], Titled):
        return (
            first.loud and not reference_first(words) and (":" not in words or not first.references[0].words.islower())
        )
    if first.weak and not firm:
        return False
    return (
        first.loud
        or scene.balloting
        or (firm and bool(scene.latest) and isinstance(first.references[0], Numbered) and tail.count(" ") < 2)
        or (inline and firm and isinstance(first.references[0], Blanket) and bool(_COURTESY.fullmatch(tail)))
        or (plain and (firm or len(entries) > 1 or isinstance(first.references[0], Numbered)))
    )


def _closes_answer(scene: Progress) -> bool:
    """Whether the sentence is the last of a short answer to one quoted row."""
    one_row = scene.above and len(set(scene.above.group)) == 1 and not scene.heading and len(scene.talk) < 4
    return bool(one_row and scene.subject.voting and (scene.next_quote() or scene.is_last()))


def _closes_thread(scene: Progress) -> bool:
    """Whether it is the last of a short message about one proposal."""
    return len(scene.subject.proposals) == 1 and len(scene.talk) < 4 and scene.is_last()


def _gives_reason(tail: str, scene: Progress, inline: bool) -> bool:
    """Whether "Against: it is too dear" under a row is a vote, and not one side of an argument or a tally."""
    if not inline or scene.heading or not tail[1:].lstrip()[:1].islower() or tail.count(" ") < 2:
        return False
    return not _OTHER_SIDE.search(scene.page.text, scene.end, min(scene.page.passage_end(scene.end), scene.end + 2000))


def _is_table(entries: list[Entry], words: str, scene: Progress, firm: bool) -> bool:
    first = entries[0]
    if isinstance(first.references[0], Titled) and HEDGED.search(words):
        return False
    if isinstance(first.references[0], Titled) and len(entries) > 1 and first.references[0].words[-1].isdigit():
        return False
    if isinstance(first.references[0], Titled) and PREDICATE.search(first.references[0].words):
        return False
    if isinstance(named := first.references[0], Numbered) and len(entries) > 1 and named.label[-1:].isdigit():
        return False
    if isinstance(first.references[0], Implied | Blanket) and not first.loud and ":" not in words:
        return False
    if first.weak:
        return (firm and not is_answering(scene)) or words.lower().startswith("prop")
    odds = _ODDS.search(words)
    return not odds and (first.loud or firm or not entries[-1].tail)


def _after_remark(words: str, scene: Progress) -> list[Entry]:
    """The vote in "Too long, so AGAINST"."""
    placed = _closes_answer(scene) or (scene.subject.voting and ITEM.match(words))
    joint = _AFTER_REMARK.search(words) or (_QUIET_END.search(words) if placed else None)
    if not joint or not (scene.focus or scene.subject.voting or len(scene.subject.proposals) == 1):
        return []
    if (relenting := _RELENTING.match(words)) and (joint := _AFTER_REMARK.search(words, relenting.end())) is None:
        return []
    remark = words[_RELENTING.skip(words) : joint.start()]
    item = ITEM.match(remark)
    overcome = ("but" in joint[0] or "so" in joint[0]) and not _OTHERS_VOTING.search(remark)
    if SPEAKER_LABEL.match(remark) or _SHOUTED.search(remark):
        return []
    if (
        (not overcome and (remark.istitle() or HEDGED.search(remark)))
        or '"' in remark
        or (remark[:1].isdigit() and not item)
    ):
        return []
    if item and ("|" in remark or remark[item.end() :].split(" ")[-1].istitle()):
        return []
    entries = choice_first(words[joint.end() :])
    topic = _item(remark) or [each for each in topic_of(remark) if not (scene.focus and isinstance(each, Authored))]
    for entry in entries:
        entry.references = entry.references or topic
        entry.doubt = entry.doubt or doubt_before(remark)
    return entries if entries and not entries[-1].tail else []
