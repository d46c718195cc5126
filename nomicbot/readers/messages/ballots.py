"""Votes in sentences, and which proposals a vote is about when it says "this" or "these", or names none."""

from nomicbot.meaning.messages.mentions import expand, span
from nomicbot.meaning.messages.reasons import LAST_ROW_ONLY
from nomicbot.meaning.messages.stored import Authored, Ballot, Blanket, Implied, Numbered, Reference, Titled
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.clause import Said
from nomicbot.readers.messages.layout.shapes import Shape, single_spaced
from nomicbot.readers.messages.scene import Finding, Scene, Sentence
from nomicbot.readers.messages.wording.common import is_shouted
from nomicbot.readers.messages.wording.references import references
from nomicbot.readers.messages.wording.votes import LINK, Choice, Entry, entries
from nomicbot.readers.messages.wording.words import Phrase, Words

_FAR = 30
"""Proposals that are open together are fewer than this apart."""
_AS_TO = Phrase(
    "as_to",
    """on | as for|to|regards | for | regarding | re [:] | about | concerning | in|with respect|regard of|to
    | in|on the matter|question|subject of | (turning | moving on | coming) to | in|on the referendum|referenda on""",
    "as for",
)
_TOPIC_END = Phrase("topic_end", "[, which <few> ,] (,|:|.|')'|-|<lead_in>)* $", ", then,")
_MENTION = Shape(
    r"(?:\bprop\w* ?#?|\bp|#|^|\b(?:on|about|like|and|but|read|number) )(\d{1,9}(?:(?:-| to |,? and |, ?)\d{1,9})*)\b"
    r"(?![%:.]\d|%| (?:points?|hours?|cycles?|days?|players?))",
    "I like 4 and 5",
)
_EXCEPTION = Phrase(
    "exception",
    """except~|apart|aside|besides|barring|bar|not|minus|exclude~|without|skip~|omit~|ignore~|leave~|abstain~|undecided
    | unsure | other than | sit~ out | pass~ on | hold~ off | (still | yet to) think~|decide~|mull~|read~ | come back to
    | excepted|wait|later|tomorrow | to follow""",
    "still thinking",
)
_EPITHET = Phrase(
    "epithet", "(this|that|your | my own) (!(<capitalised>|proposal|proposals) <word>)+", "this daylight robbery"
)
_NOT_REMARK = Phrase("not_remark", "no|not|maybe|perhaps|probably|probs|ish|soon|proposal~|one|ones", "maybe")
_FOLLOWS = Phrase("votes_follow", "[,] (as follows | thus | like so) | : $ | : <capitals>", "as follows")
_STANDS = Phrase("stands", "is|are <few> &<capitals> <side> | goes|go with|to", "goes with")
_NO_VOTE = Phrase("no_vote", "no|neither|not|we|that|none", "no")


def read_vote(said: Said) -> list[Finding]:
    """A clause such as "I vote FOR 4", "my vote on 4 is FOR" or "Votes:"."""
    scene, clause = said.scene, said.clause
    if (name := said.act.details.get("name")) and name.lower() not in scene.names:
        subject, shouted = scene.subject, "FOR" in said.sentence.masked or "AGAINST" in said.sentence.masked
        meant = said.words.has("hereby") or (shouted and subject.voting and not subject.reply and not said.lead)
        return read_following(said) if meant and name[0].isupper() else []
    words = said.words.part(0, clause.stop)
    if said.verb == "my" and words.has("was", "were", "would"):
        return []
    # The shortest opening comes first, so that "cast a second vote FOR" is seen to count.
    ends = sorted({end for end, _ in words.read("voting", clause.verb)} | {clause.after})
    starts = sorted({start for end in ends for start in _starts(words, end)})
    named, after = (
        references(words, starts[-1] + 1, False)
        if words.words[starts[-1]] in ("for", "on", "in") and words.has(":", "follows", "thus", "so")
        else ([], 0)
    )
    announces = bool(named) and _FOLLOWS.opens(words, after)
    found = max((entries(words, at) for at in starts), key=_reach)
    if announces and (not found or found[-1].end <= after + 1) and _is_preamble(words, after, found):
        found = entries(words, words.skip("how", after))
        for entry in found:
            entry.references = entry.references or named
    elif (
        found
        and words.words[found[0].start] == "for"
        and words.words[clause.verb] == "my"
        and found[0].start == clause.after
    ):
        found = [] if not found[0].choice.loud and not found[0].number_first else found
    if not found:
        return _unread(said, words, starts[-1], announces)
    pointing = found[0].references in ([], [Blanket(pointing=True)]) or words.words[-3:-1] == ["proposal", ","]
    if (
        len(found) == 1
        and pointing
        and _heads_list(scene, said.sentence, words.part(words.skip(LINK.part, found[0].end)))
    ):
        scene.listing = found[0]
        return []
    topic = topic_of(said.words.part(clause.since, clause.start))
    for entry in found:
        entry.references = topic if topic and entry.references in ([], [Implied()]) else entry.references
    findings = findings_for(scene, said.sentence, words, found, said.finding(Ballot("", text=said.text)))
    numbered = any(isinstance(each, Numbered) for entry in found for each in entry.references)
    if not numbered or words.part(found[-1].end).has("as") or found[0].choice.name not in ("for", "against"):
        for each in findings:
            each.said.said = said.plain if clause.personal else ""
    return findings


def _reach(found: list[Entry]) -> tuple[int, bool]:
    """Of two readings that go as far, the better takes no unknown words for a title."""
    guessed = found and found[0].number_first and isinstance(found[0].references[0], Titled)
    return found[-1].end if found else 0, not guessed


def _starts(words: Words, at: int) -> list[int]:
    places = [at]
    while found := words.longest("how", places[-1]):
        if found[0] == places[-1]:
            break
        places.append(found[0])
    return places


def _is_preamble(words: Words, after: int, found: list[Entry]) -> bool:
    """Whether the "for" of "my votes for 4-9:" is no choice."""
    plural = words.part(0, after).has("votes") or words.words[after] != ":" or after + 1 < words.end
    return not found or (not found[0].choice.loud and plural)


def _heads_list(scene: Scene, sentence: Sentence, tail: Words) -> bool:
    """Whether a list of proposals stands under a choice that names none."""
    if (tail.words[0] not in (":", "") and tail.words != [",", ""]) or (sentence.inline and not tail):
        return False
    return bool(LISTED.match(scene.page.text, sentence.end))


LISTED = Shape(
    r"\s*?\n[^\S\n]*+(?:[-*+\u2022][^\S\n]*+)?(?:prop\w* |p|#)?\d(?![^\n]*(?:(?-i:FOR|AGAINST)|\b(?:for"
    r"|against|yes|no)\W*\n))",
    "\n - Proposal 4\n",
)


def _unread(said: Said, words: Words, at: int, announces: bool) -> list[Finding]:
    scene, rest = said.scene, words.part(at)
    if (
        announces
        or (rest.words[0] in ("", ".") and (at > said.clause.after or words.words[at - 1] in (":", "-") or not rest))
        or (rest.words[0] == "on" and words.words[-2] == ":")
    ):
        if not said.words.has("would", "if", "not", "were", "was"):
            scene.place = scene.place._replace(balloting=True)
            if said.clause.personal and (announces or _FOLLOWS.within(words) or words.has("following")):
                scene.promise = said.finding(Ballot("", text=said.text, doubt=doubts.NO_VOTES), said.clause.stop)
        return []
    if said.clause.personal and said.sentence.text.endswith(":") and words.has("following", "follows"):
        scene.promise = said.finding(Ballot("", text=said.text, doubt=doubts.NO_VOTES), said.clause.stop)
    on_topic = said.sentence.inline or any(isinstance(each, Numbered) for each in topic_of(said.lead))
    shouted = any(is_shouted(rest, at) and rest.longest("side", at) for at in range(rest.end))
    named = rest.has("proposal", "proposals") or (
        rest.has("on") and rest.words[rest.words.index("on") + 1][-1:].isdigit()
    )
    own = said.clause.personal or (said.verb == "my" and _STANDS.within(rest))
    if own and (on_topic or shouted or named) and not _NO_VOTE.opens(rest):
        return [said.finding(Ballot("", text=said.text, doubt=doubts.NO_CHOICE, said=said.plain), said.clause.stop)]
    return []


def read_withholding(said: Said) -> list[Finding]:
    """ "I abstain on 4" or "I retract my vote on 4"."""
    words = said.words.part(0, said.clause.stop)
    named, end = references(words, said.clause.after)
    numbered = any(isinstance(each, Numbered) for each in named)
    if not (numbered or words.has("on") or said.scene.is_about_game()) or (not named and words.words[end] == "of"):
        return []
    choice = Choice(said.act.name, loud=not named or any(map(str.isdigit, str(words))))
    found = [Entry(choice, named or topic_of(said.lead), said.clause.verb, end)]
    found += entries(words, end + 1) if words.words[end] == "and" else []
    findings = findings_for(said.scene, said.sentence, words, found, said.finding(Ballot("", text=said.text)))
    for each in findings:
        each.said.said = said.plain if said.clause.personal else ""
    return findings


def read_following(said: Said) -> list[Finding]:
    if said.act.name == "follow" and not (said.scene.is_firm(said.sentence) or said.sentence.place.focus):
        return []
    doubt = doubts.FOLLOWING if said.act.name == "follow" else doubts.PROXY
    return [said.finding(Ballot("", text=said.text, doubt=doubt, said=said.plain), said.clause.stop)]


def topic_of(lead: Words) -> list[Reference]:
    """The proposals in a lead-in such as "On proposal 7,"."""
    for at in range(max(lead.end - 30, 0), lead.end):
        on = lead.longest(_AS_TO.part, at)
        if on or not at:
            named, end = references(lead, on[0] if on else 0, titles=bool(on) or lead.words[-2] == ":")
            wordy = named and isinstance(named[0], Titled) and named[0].words[0].islower()
            if named and not wordy and _TOPIC_END.opens(lead, end) and not (at and lead.words[at - 1] == "vote"):
                return named
    return []


def findings_for(scene: Scene, sentence: Sentence, words: Words, found: list[Entry], like: Finding) -> list[Finding]:
    """One for each entry. The words after the last also govern those that plain joints link to it."""
    findings: list[Finding] = []
    last_tail = shared = words.part(found[-1].end)
    stop = words.end
    for entry in reversed(found):
        tail = words.part(entry.end, stop) if stop < words.end else last_tail
        if stop < words.end and tail.words[:-1] not in ([], ["and"], [","]):
            shared = tail
        while tail and stop < words.end and tail.words[-2] in (",", "and", "but", ";", "/"):
            tail = tail.part(0, tail.end - 1)
        choice, stop = entry.choice.name, entry.start
        doubt = {"follow": doubts.FOLLOWING, "slip": doubts.MISSPELT}.get(choice)
        ballot = Ballot("" if doubt else choice, entry.references, text=like.said.text, doubt=doubt)
        findings[:0] = [
            Finding(
                "vote", each, sentence, like.personal, like.row, like.formal, like.mood, like.lead, tail, shared, entry
            )
            for each in in_context(scene, sentence, ballot, entry, (like.lead, tail))
        ]
    return findings


def in_context(
    scene: Scene, sentence: Sentence, ballot: Ballot, entry: Entry, around: tuple[Words, Words]
) -> list[Ballot]:
    match ballot.references:
        case [Implied()] | [Authored("", False)] if _follows_proposal(scene, sentence, ballot):
            ballot.references = [Authored(filed=True)]
            return [ballot]
        case [Titled(title) as titled] if entry.choice.loud and sentence.place.focus:
            if _EPITHET.fills(words := Words(title)) and not title.endswith(("ls", "es")):
                ballot.references = []
            elif (
                scene.is_under_one_row(sentence) and words.end < 3 and title.islower() and not _NOT_REMARK.within(words)
            ):
                titled.under = sentence.place.focus[-1]
        case [Numbered(count, None)] if entry.number_first and count < 6 and scene.is_under_one_row(sentence):
            # Under the row of Proposal 40, "2 FOR" is two votes.
            if sentence.place.focus[-1] > count + _FAR and sentence.words.words[1] in ("for", "against"):
                ballot.references, entry.choice = [], entry.choice._replace(counted=count > 1)
                entry.references = []
    if ballot.references in ([], [Implied()]):
        return about_one(scene, sentence, ballot, around[0])
    for place, each in enumerate(ballot.references):
        if isinstance(each, Titled) and len(scene.subject.distribution) == 1 and ballot.text.startswith("I "):
            each.only = scene.subject.distribution[0]
        if isinstance(each, Blanket) and not (each.rest or each.among):
            _point(scene, sentence, ballot, each, around[0])
        covered = list(span(each)) if isinstance(each, Numbered) and each.last else []
        if covered or isinstance(each, Blanket):
            # As in "Apart from 5, I vote FOR everything".
            label = Words(getattr(each, "label", ""))
            if exceptions := tuple(words for words in (*around, label) if _EXCEPTION.within(words)):
                ballot.references[place] = blanket = each if isinstance(each, Blanket) else Blanket(among=covered)
                blanket.rest, entry.exceptions = True, exceptions
    return [ballot]


def _follows_proposal(scene: Scene, sentence: Sentence, ballot: Ballot) -> bool:
    """After a proposal in the same message, that is "my proposal", and straight after it, "it"."""
    if not (proposed := [each.sentence for each in scene.findings[-20:] if each.kind == "propose"]):
        return False
    straight = sentence.index - proposed[-1].index < 2 and sentence.place.above is proposed[-1].place.above
    return straight or isinstance(ballot.references[0], Authored)


def _mentioned(talk: list[str]) -> list[int]:
    return sorted(
        {n for said in talk for found in _MENTION.finditer(single_spaced(said[:300])) for n in expand(found[1])}
    )


def _talk(scene: Scene, sentence: Sentence, lead: Words) -> list[str]:
    return [each.text for each in scene.talk(sentence)] + ([str(lead)] if lead else [])


def _point(scene: Scene, sentence: Sentence, ballot: Ballot, blanket: Blanket, lead: Words) -> None:
    """Finds the rows that "these" or a verbless "all" points at."""
    points = blanket.pointing or "them all" in ballot.text or "each one" in ballot.text
    if not points and ballot.text.startswith("I "):
        return
    above, below, talk = sentence.place.above, scene.below(sentence), _talk(scene, sentence, lead)
    answered = [above.ending(3)] if above and not sentence.place.focus else []
    if below and below.proposals and (ballot.text.endswith(":") or not above):
        blanket.among = sorted(set(below.proposals))
    elif points and len(mentioned := _mentioned(talk or answered)) > 1:
        blanket.among = mentioned
    elif above and above.proposals:
        group = sorted(set(above.group))
        blanket.among = group if blanket.count == len(group) else sorted(set(above.proposals))
    elif len(sentence.place.focus) > 1:
        blanket.among = sorted(sentence.place.focus)
    elif points and talk and "'s proposals" in talk[-1] and "oday's" not in talk[-1]:
        ballot.doubt = ballot.doubt or doubts.WHICH_PROPOSAL
    elif "all of them" in ballot.text and not (talk or above):
        blanket.pointing = False  # There is nothing else that "them" could be.


def about_one(scene: Scene, sentence: Sentence, ballot: Ballot, lead: Words) -> list[Ballot]:
    place, below = sentence.place, scene.below(sentence)
    above, focus = place.above, list(dict.fromkeys(reversed(place.focus)))
    unsure = scene.votes_above_rows or bool(above and above.odd_row)
    if below and below.proposals and (ballot.text.endswith(":") or not ((above and above.proposals) or focus)):
        focus = below.proposals[:1] if len(set(below.proposals)) == 1 else []
        scene.votes_above_rows, unsure = not ballot.text.endswith(":"), False
    elif not focus and len(scene.subject.proposals) == 1:
        focus = scene.subject.proposals
    talk = _talk(scene, sentence, lead) if lead or not sentence.inline else []
    # Of several remarks, each with its own vote, only the latest counts.
    if (
        (mentioned := _mentioned(talk[-1:]) or _mentioned(talk))
        and focus[:1] != mentioned
        and not (focus and ballot.text.isupper())
    ):
        unsure = unsure or bool(focus) or len(mentioned) > 1
        focus = focus or mentioned[:1]
    # Under a whole distribution, a lone FOR may be meant for all of it, unless the quote goes on below.
    several = len(focus) > 1 and (place.heading or (above is not None and len(set(above.group)) > 1))
    if several and not (below and (below.proposals or (above and above.in_section))):
        unsure = unsure or not any(each.kind == "vote" for each in scene.findings)
    ballot.doubt = ballot.doubt or (doubts.WHICH_PROPOSAL if unsure else None)
    if not focus:
        title = (
            talk[-1]
            if len(scene.subject.proposals) > 1 and talk and talk[-1].istitle() | talk[-1][-1].isalpha()
            else ""
        )
        ballot.references = [Implied(title if not scene.before(sentence) and title else scene.subject.topic)]
        return [ballot]
    ballot.references = [Numbered(focus[0])]
    if several and not unsure and above and not above.in_section:
        return [ballot, Ballot(ballot.choice, [Numbered(focus[1])], text=ballot.text, doubt=LAST_ROW_ONLY)]
    return [ballot]
