"""The last nets. Where a message seems to hold more than was found in it, its sender is told."""

from collections.abc import Callable

from nomicbot.meaning.messages.mentions import words_of
from nomicbot.meaning.messages.stored import Ballot, Deed, Numbered, Titled, Verdict
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.calls import labelled_statement
from nomicbot.readers.messages.checks.table import WORDING_CHECKS
from nomicbot.readers.messages.checks.votes import entry_of
from nomicbot.readers.messages.clause import Said
from nomicbot.readers.messages.layout.page import Page
from nomicbot.readers.messages.layout.quotes import Quote
from nomicbot.readers.messages.layout.shapes import Shape, shortened, single_spaced
from nomicbot.readers.messages.scene import Finding, Scene, Sentence
from nomicbot.readers.messages.wording.words import Phrase, Words

_MOST_PASTED = 5
_MOST_LINES = 500
_MOST_SENTENCES = 6
_LONGEST_REMARK = 120

_OBJECT = "(!(to|of|for|on|in|that|about|from|with|proto|draft|no) <word> | <number> | -)*"
_LOOSE = {
    "propose": Phrase(
        "loose_proposal",
        f"submit|resubmit|make|propose|introduce|file {_OBJECT} proposal|proposals (<boundary> | titled|entitled)",
        "submit the following rather long and very dull little proposal:",
    ),
    "invoke": Phrase(
        "loose_call",
        f"submit|resubmit|make|call|invoke|issue|file|initiate|raise {_OBJECT} <a_call>",
        "submit the following one hundred CFJs",
    ),
}
_PROMISE = Phrase(
    "promise", "vote|votes|ballot [are|is] inline|interleaved|below|above|follow|follows|attached", "votes below"
)
_CALLING = Shape(r"(?:an? |new |my )*(?:cfjs?|call for judge?ment)\b(?!\W*\d)", "CFJ on Rule 114")
_BALLOT = Shape(r"(?:my |\w+'s )?votes?\b.*", "My votes on 4-9")
_PROPOSAL_LINE = Shape(r"(?m)^\W*+(?:proposal|amend|repeal|transmute|enact)\b", "Proposal, to be numbered")
_PROPOSING = Shape(r"^(?:\w+ ){0,3}proposals?(?: submission| from \w+| ?:|$)", "Two proposals")
_JOINING = Shape(r"\b(?:regist(?:er|ering|ration)|new player)\b", "New player")
_CHANGE_LINE = Shape(
    r"(?m)^[^\S\n]*+(?:\d[.)] )?(?:(?:amend|repeal|transmute|enact|create) (?:an? |the )?(?:new |following )?"
    r"(?:rule\b|r?\d{3})|(?:be it|let) [^\n]{0,40}\b(?:rules?|resolved)\b|title:)[^\n]*",
    "1. Amend Rule 114",
)
_SEVERAL = Shape(
    r"(?:^|\bmessage (?:contains|has) )(?P<count>[2-9]|two|three|four|five) (?:\w+ )?(?:(?P<call>cfjs)|proposals)\b",
    "Three CFJs",
)
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5}
_VERDICT = Shape(r"(?-i:\b(?:TRUE|FALSE|UNDECIDED|DISMISSED)\b)", "Case 1: TRUE")
_HEADERS = Shape(r"\s*+(?:from|date|to|subject|received|return-path|message-id):", "From: Bob")
_WRITER = Shape(r"\bfrom:(.{0,100}?)(?= [\w-]+:|$)", "From: Bob To: Alice")


def read_loosely(said: Said) -> list[Finding]:
    """An "I submit ... proposal" or "I make ... CFJ" that the grammar cannot follow."""
    clause, words = said.clause, said.words
    for kind, phrase in _LOOSE.items() if clause.personal and not clause.mood else ():
        if phrase.opens(words, clause.verb) and words.has("hereby", "following") and said.scene.is_about_game():
            return [said.finding(Deed(kind, text=said.text, doubt=doubts.TOO_INVOLVED, said=said.plain), clause.stop)]
    return []


def read_unkept(scene: Scene) -> list[Finding]:
    """A message in which nothing was found may still have promised something."""
    if scene.promise:
        return [scene.promise]
    for each in scene.sentences if scene.page.quotes and scene.place.balloting else ():
        if _PROMISE.within(each.words):
            return [Finding("vote", Ballot("", text=shortened(each.text), doubt=doubts.NO_VOTES), each)]
    if scene.subject.reply or scene.subject.draft:
        return []
    return _read_subject(scene)


def keep_rows(scene: Scene) -> None:
    """A row that a check took for talk is not lost in silence where a vote is likely."""
    lost = [each for each in scene.findings if each.dropped and each.entry]
    votes = [each for each in scene.findings if each.kind == "vote" and not each.dropped] if lost else []
    for each in lost:
        if _is_beside_rows(each, votes):
            each.dropped, each.said.doubt, each.said.tentative = False, doubts.COUNT, True


def _is_beside_rows(found: Finding, votes: list[Finding]) -> bool:
    """ "AGAINST 2" may be a tally, but other rows count."""
    entry = entry_of(found)
    named = entry.choice.loud and any(isinstance(each, Numbered) for each in entry.references) and not found.lead
    return named and found.check in ("tally", "stray-row", "preposition") and not all(each.personal for each in votes)


def mark_private_votes(scene: Scene) -> None:
    """Nobody argues with the Speaker alone, so there a bare side on numbered proposals is no mere opinion."""
    for each in scene.findings:
        if each.check == each.mood == "opinion" and isinstance(each.said, Ballot) and each.said.likely:
            named = {type(one) for vote in each.sentence.findings if vote.entry for one in vote.entry.references}
            wavering = any(one.is_talk and "vot" in one.text.lower() for one in scene.sentences[:_MOST_LINES])
            plain = each.row or each.last_tail.words[0] in ("", ".", "!")
            each.said.sure_in_private = plain and Numbered in named and Titled not in named and not wavering


def read_remarks(scene: Scene) -> list[str]:
    """What a short message says besides its announcements. Only the game can show whether that was an attempt."""
    # A day's moves make a longer message, and in it one word can be an attempt.
    read = [each for each in scene.findings if not (each.dropped or (each.kind == "sentence" and each.said.unread))]
    playing = any(each.kind in ("sentence", "apply", "vote") for each in read)
    if len(scene.sentences) > _MOST_SENTENCES * (1 + playing):
        return []
    remarks = []
    for each in scene.sentences:
        if all(found.kind == "sentence" and found.said.unread and not found.dropped for found in each.findings):
            said = [each.text]
        elif any(found.dropped and found.check not in WORDING_CHECKS for found in each.findings):
            continue
        elif all(found.dropped for found in each.findings):
            said = [each.text]
        else:
            # "I vote for Carol" names no proposal, but may name a candidate.
            said = [found.said.said for found in each.findings if found.kind == "vote" and found.said.tentative]
        for text in said:
            if 0 < len(text) < _LONGEST_REMARK and (playing or " " in text) and "?" not in text:
                remarks.append(single_spaced(text).rstrip(".! "))
    return list(dict.fromkeys(remarks))


def _read_subject(scene: Scene) -> list[Finding]:
    subject, text = scene.subject, scene.page.text
    named = (subject.labels == "propose" or _PROPOSING.search(subject.topic)) and not (subject.voting or subject.musing)
    drafted = any(kind == "draft" for *_, kind in scene.parts)
    if named and not drafted and (change := _CHANGE_LINE.search(text)):
        # The sentence that the change stands in, so that any disclaimer above it applies.
        sentence = next((each for each in scene.sentences if each.end > change.start()), None)
        deed = Deed("propose", text=shortened(change[0]), doubt=doubts.SUBJECT_ONLY)
        return [Finding("propose", deed, sentence)] if sentence else []
    if _JOINING.search(subject.topic) and _JOINING.search(text) and not subject.report:
        deed = Deed("register", text=subject.topic, doubt=doubts.SUBJECT_ONLY, tentative=True)
        return [_of_message(scene, deed)]
    if _CALLING.match(subject.topic) and (statement := labelled_statement(scene)):
        deed = Deed(
            "invoke", {"statement": statement}, text=shortened(statement), doubt=doubts.SUBJECT_ONLY, likely=True
        )
        return [_of_message(scene, deed)]
    if named and not drafted and subject.labels and _PROPOSAL_LINE.search(text):
        return [_of_message(scene, Deed("propose", text=subject.topic, doubt=doubts.SUBJECT_ONLY))]
    if _BALLOT.fullmatch(subject.topic) and scene.place.balloting and not scene.findings:
        return [_of_message(scene, Ballot("", text=subject.topic, doubt=doubts.NO_VOTES))]
    if subject.case and "re:" not in subject.topic.lower() and (word := _VERDICT.search(subject.topic)):
        verdict = Verdict(word[0], subject.case, text=subject.topic, doubt=doubts.SUBJECT_ONLY, tentative=True)
        verdict.likely = True
        return [_of_message(scene, verdict)]
    return []


def read_shortfall(scene: Scene) -> list[Finding]:
    """Fewer proposals or calls were found than the subject or the first words count."""
    if not scene.kinds & {"propose", "invoke"}:
        return []
    said = _SEVERAL.search(scene.page.text, 0, 100) or (not scene.subject.reply and _SEVERAL.match(scene.subject.topic))
    if not said:
        return []
    kind = "invoke" if said["call"] else "propose"
    found = [each for each in scene.findings if each.kind == kind and not each.dropped]
    if any(each.said.doubt for each in found) or not 0 < len(found) < (
        _COUNTS.get(said["count"].lower()) or int(said["count"])
    ):
        return []
    return [_of_message(scene, Deed(kind, text=said[0], doubt=doubts.FEWER_FOUND))]


def read_pasted(scene: Scene, read_again: Callable[[Scene, Page], list[Finding]]) -> list[Finding]:
    """Nothing marks the end of a message under pasted headers, so the sender may have gone on in eir own words."""
    found: list[Finding] = []
    pasted = [each for each in scene.page.quotes.items() if _HEADERS.match(each[1].lines[0].text)]
    for at, quote in pasted[-_MOST_PASTED:] if scene.echoes else ():
        if len(quote.lines) <= _MOST_LINES and _may_go_on(scene, at, quote):
            found += [
                _of_message(scene, Deed("", text=each.said.text, doubt=doubts.UNDER_HEADERS))
                for each in read_again(scene, Page(quote.last_enclosed()))
                if each.personal and not each.dropped and each.kind != "sentence" and not each.said.tentative
            ]
    return found[:_MOST_PASTED]


def _may_go_on(scene: Scene, at: int, quote: Quote) -> bool:
    """A mail program puts such headers above the message that is answered, which is neither introduced nor signed."""
    if not scene.subject.reply:
        return True
    writer = _WRITER.search(quote.attribution)
    if writer and not scene.names.isdisjoint(words_of(writer[1].partition("@")[0])):
        return Words(scene.page.text[max(at - 200, 0) : at].replace("\0", " ")).has("following", "below")
    return quote.ending(1).strip("-~ .").lower() in scene.names


def _of_message(scene: Scene, said: Ballot | Deed | Verdict) -> Finding:
    return Finding("subject", said, Sentence(0, "", "", 0, scene.place))
