"""Which proposals a vote is about when it says "this" or "these", or names none."""

from nomicbot.meaning.messages.stored import Ballot, Blanket, Implied, Numbered, Reference, Titled
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.choices import Entry
from nomicbot.readers.messages.patterns import Phrase, either
from nomicbot.readers.messages.quotes import Quote
from nomicbot.readers.messages.references import NUMBERS, expand, references, span
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.vocabulary import DASH, LEAD_IN, PROPOSAL

_AS_TO = either("""
    on, as (?:for|to|regards), for, regarding, re(?:: ?)?, about, concerning, (?:in|with) (?:respect|regard) (?:of|to),
    (?:in|on) the (?:matter|question|subject) of, (?:turning|moving on|coming) to
""")
_TOPIC = Phrase(rf"(?:^|[,;] |\b{LEAD_IN},? )(?P<on>{_AS_TO} ?)?")
_TOPIC_END = Phrase(rf"(?:, which [^,\d]+,)?(?:[\s,:.)]|{DASH}|{LEAD_IN})*$")
_MENTION = Phrase(
    rf"(?:\b{PROPOSAL} ?\#?|\bp|\#|^|\b(?:on|about|like|and|but|read|number) )({NUMBERS})\b(?![%:.]\d|%"
    rf"| (?:points?|hours?|cycles?|days?|players?))"
)
_EXCEPTION = Phrase(
    r"\b"
    + either("""
        except\\w*, apart, aside, other than, besides, barring, bar, not, minus, exclud\\w+, without, skip\\w*,
        omit\\w*, ignor\\w+, leav\\w+, sit(?:ting)? out, pass(?:ing)? on, hold(?:ing)? off, abstain\\w*, undecided,
        unsure, (?:still|yet to) (?:think|decid|mull|read)\\w*, come back to
    """)
    + r".*|\d.* (?:aside|excepted|excluded|can wait|later|tomorrow|to follow)"
)
_HEADING = Phrase(
    rf"(?:(?:on|re:?|for(?=.*:$)) )?(?:{PROPOSAL} ?\#?|p|\#)?(\d{{1,9}})(?:[.:)]?$|(?:[.,:)]| {DASH})? "
    rf"(?-i:[A-Z(\"])[^.?!]{{0,80}}$)"
)

ITEM = Phrase(rf"(?:(?:on|re:?) )?(?:{PROPOSAL} ?\#?|p|\#)?(\d{{1,9}})(?:[.:)]| {DASH}+) (?=\D)")
"""A remark on one proposal, such as "4: I like it"."""
_EPITHET = Phrase(r"(?-i:this|that|my own|your)(?: (?-i:[a-z][\w'-]*)){1,4}(?<!s)|this (?:mess|madness|silliness)")
_REMARK = Phrase(r"(?!.*\b(?:not?|maybe|perhaps|prob\w*|ish|soon|prop\w*|ones?)\b)(?-i:[a-z']+(?: [a-z']+)?)")
_SOME_PROPOSALS = Phrase(r"\b(?!today|speaker|cycle|week)\w+'s (?:\w+ )?proposals\b")
_TITLE = Phrase(r"(?-i:[A-Z\"])[^.?!,:]{2,60}:?")


def enter(quote: Quote, scene: Progress) -> None:
    """Moves the focus to a quote. One with no heading goes on with the section before it, if that has no vote yet."""
    before = scene.above
    voted = any(
        isinstance(each, Ballot) and Numbered(scene.focus[-1]) in each.references
        for each in scene.found[-3:]
        if scene.focus
    )
    if not quote.proposals and before and before.in_section and before.attribution == quote.attribution and not voted:
        quote.in_section = True
        scene.focus = before.proposals[-1:] or scene.focus
    else:
        scene.focus = quote.proposals
    scene.above, scene.spoke, scene.heading, scene.talk, scene.doubt = quote, False, False, [], None


def note_heading(words: str, start: int, scene: Progress) -> bool:
    """Moves the focus to a line of the sender's such as "Proposal 4: Longer Cycles"."""
    if found := _HEADING.match(words):
        scene.focus, scene.heading, scene.spoke, scene.talk = [int(found[1])], True, False, []
    elif (item := ITEM.match(words)) and not scene.page.margin(start).strip("-*( "):
        scene.focus, scene.heading, scene.talk = [int(item[1])], True, []
    return bool(found)


def topic_of(lead: str) -> list[Reference]:
    """The proposals in a lead-in such as "On proposal 7,"."""
    for found in _TOPIC.finditer(lead[-200:]):
        if found["on"] or not found.start():
            named, end = references(found.string, found.end(), titles=bool(found["on"]) or lead.endswith(":"))
            wordy = named and isinstance(named[0], Titled) and named[0].words[0].islower()
            if named and not wordy and _TOPIC_END.match(found.string, end):
                return named
    return []


def in_context(entry: Entry, text: str, scene: Progress, tentative: bool, lead: str = "") -> list[Ballot]:
    match entry.references:
        case [Titled(words)] if entry.loud and scene.focus and _EPITHET.fullmatch(words):
            entry.references = []
        case [Titled(words) as titled] if entry.loud and is_under_one_row(scene) and _REMARK.fullmatch(words):
            titled.under = scene.focus[-1]
    ballot = Ballot(entry.choice, entry.references, text=text, doubt=entry.doubt, tentative=tentative)
    if entry.references in ([], [Implied()]):
        return _about_one(ballot, scene)
    for place, each in enumerate(entry.references):
        if isinstance(each, Blanket) and not (each.rest or each.among) and (_points(each, text) or text[:2] != "I "):
            each.among = _pointed_at(each, text, scene)
            if "all of them" in text and entry.loud and not (scene.talk or scene.above):
                each.pointing = False  # There is nothing else that "them" could be.
            if _points(each, text) and not each.among and any(map(_SOME_PROPOSALS.search, scene.talk[-1:])):
                ballot.doubt = ballot.doubt or doubts.WHICH_PROPOSAL
        covered = list(span(each)) if isinstance(each, Numbered) and each.last else []
        # As in "Apart from 5, I vote FOR everything".
        around = f"{lead} {getattr(each, 'label', '')} {entry.tail}"
        if (covered or isinstance(each, Blanket)) and (exception := _EXCEPTION.search(around)):
            entry.references[place] = blanket = each if isinstance(each, Blanket) else Blanket(among=covered)
            blanket.rest = True
            scene.asides.insert(0, exception[0])
    return [ballot]


def is_under_one_row(scene: Progress) -> bool:
    return bool(scene.focus and not scene.spoke and scene.above and len(set(scene.above.group)) == 1)


def note_remark(words: str, scene: Progress) -> None:
    """Keeps talk for later votes to look back on. Under one quoted row, it is about that proposal."""
    scene.asides.append(f"{scene.focus[-1]} {words}" if is_under_one_row(scene) else words)
    scene.talk.append(words)
    scene.spoke = True


def _points(blanket: Blanket, text: str) -> bool:
    return blanket.pointing or "them all" in text


def _mentioned(talk: list[str]) -> list[int]:
    return sorted({n for said in talk[-3:] for found in _MENTION.finditer(said[:300]) for n in expand(found[1])})


def _pointed_at(blanket: Blanket, text: str, scene: Progress) -> list[int]:
    below = scene.next_quote()
    if below and below.proposals and (text.endswith(":") or not scene.above):
        return sorted(set(below.proposals))
    answered = [line.text for line in scene.above.lines[-3:]] if scene.above and not scene.focus else []
    if _points(blanket, text) and len(mentioned := _mentioned(scene.talk or answered)) > 1:
        return mentioned
    if scene.above and scene.above.proposals:
        group = sorted(set(scene.above.group))
        return group if blanket.count == len(group) else sorted(set(scene.above.proposals))
    return []


def _about_one(ballot: Ballot, scene: Progress) -> list[Ballot]:
    below = scene.next_quote()
    focus = list(dict.fromkeys(reversed(scene.focus)))
    if (
        below
        and below.proposals
        and (ballot.text.endswith(":") or not ((scene.above and scene.above.proposals) or focus))
    ):
        focus = list(dict.fromkeys(below.proposals))
        focus = focus if len(focus) == 1 else []
        scene.votes_above_rows = not ballot.text.endswith(":")
    elif scene.votes_above_rows:
        ballot.doubt = ballot.doubt or doubts.WHICH_PROPOSAL
    elif not focus and len(scene.subject.proposals) == 1:
        focus = scene.subject.proposals
    mentioned = _mentioned(scene.talk)
    if mentioned and focus[:1] != mentioned and not (focus and ballot.text.isupper()):
        if focus or len(mentioned) > 1:
            ballot.doubt = ballot.doubt or doubts.WHICH_PROPOSAL
        if not focus and len(mentioned) == 1:
            scene.talk.clear()
        focus = focus or mentioned[:1]
    scene.bare_votes += 1
    if not focus:
        titled = (
            len(scene.subject.proposals) > 1 and scene.talk and not scene.latest and _TITLE.fullmatch(scene.talk[-1])
        )
        ballot.references = [Implied(scene.talk[-1] if titled else scene.subject.topic)]
        return [ballot]
    ballot.references = [Numbered(focus[0])]
    above = scene.above
    if len(focus) == 1 or not above or len(set(above.group)) == 1:
        return [ballot]
    # Under a whole distribution, a lone FOR may be meant for all of it.
    if scene.bare_votes == 1 and not (below and (below.proposals or above.in_section)):
        ballot.doubt = ballot.doubt or doubts.WHICH_PROPOSAL
    elif not above.in_section:
        return [ballot, Ballot(ballot.choice, [Numbered(focus[1])], text=ballot.text, doubt=doubts.LAST_ROW_ONLY)]
    return [ballot]
