"""Votes in sentences."""

from nomicbot.reading.announcements import doubts
from nomicbot.reading.announcements.choices import Entry, choice_first, reference_first
from nomicbot.reading.announcements.conditions import doubt_after
from nomicbot.reading.announcements.focus import in_context, topic_of
from nomicbot.reading.announcements.mood import Clause
from nomicbot.reading.announcements.patterns import Phrase, either
from nomicbot.reading.announcements.references import BOUNDARY, references
from nomicbot.reading.announcements.rows import HEDGED, PREDICATE
from nomicbot.reading.announcements.scene import Scene
from nomicbot.reading.announcements.unbound import Announcement, Ballot, Blanket, Implied, Numbered, Titled
from nomicbot.reading.announcements.vocabulary import ADVERB, DASH, PROPOSAL

_CASTING = "cast change switch record register submit place enter give lodge"
VERBS = (
    f"vote {_CASTING} abstain endorse denounce retract withdraw rescind cancel revoke take "
    "authorise authorize delegate appoint empower"
)
_A_VOTE = (
    r"(?:(?:a single|an?|my|one|the following|these) )?(?:(?!for|against|yes|no|aye|nay)\w+ )??(?:votes?|ballots?)\b"
)
_OPENER = Phrase(
    rf"(?:vote\b|(?:{_CASTING.replace(' ', '|')}|count|log|put down) {_A_VOTE}(?: of\b| as\b(?! follows)"
    rf"| to(?= (?:for|against)))?"
    rf"|cast\b|my (?:\w+ )?votes?\b|(?:put|mark|count|record) me (?:down|as)\b(?: as\b)?(?: voting\b"
    rf"| {_A_VOTE})?|voting\b)"
    rf"(?: (?:is|are|goes)\b)?(?: (?!strongly){ADVERB})?(?:,? (?:as follows|thus|like so|the following"
    rf"|these(?=:)|this way))?(?:[\s,:]|{DASH}\s)*"
)
_PLEASE = Phrase(r"(?:(?:please|pls),? (?=record|register|count|log|put|mark|cast|enter|change))?")
_REQUEST = Phrase(r"(?:put|mark|count|record) (?:me|my)\b(?! in\b)[^?]*$")
_NO_VOTE = Phrase(r"^(?:no|neither|not|we|that)\b|as follows")
_DELEGATION = Phrase(
    r"(?:authori[sz]e|delegate|appoint|empower|give)\b.*\b"
    r"(?:my (?:votes?|proxy)(?! (?:for|against|to (?:prop|\d)))|vote (?:for me|on my behalf))\b"
)
_RETRACTION = Phrase(
    r"(?:retract|withdraw|rescind|cancel|revoke|take back) (?:all )?my (?:\w+ )??(?:votes?|ballots?)\b ?"
    r"(?:(?:on|for|against) )?"
)
_ABSTENTION = Phrase(r"abstain\b ?(?:(?:from voting on|from|on) )?")
_FOLLOWING = Phrase(
    r"(?:with|as|like|the way|whichever way|how|whatever) (?-i:[A-Z])|with the (?:majority|author)|the opposite"
)
_ABOUT_PROPOSALS = Phrase(rf"\b{PROPOSAL} ?\#?\d|(?-i:\b(?:FOR|AGAINST|PRESENT)\b)|^(?:\w+ )?on \d+\W*$")
_SOCIAL = Phrase(
    r"\b" + either("meet(?:up|ing)?, pub, dinner, lunch, drinks, o'clock, \\d+ ?[ap]m, options?, what time")
)


def read_vote(clause: Clause, scene: Scene) -> list[Announcement] | None:
    """A clause such as "I vote FOR 4", "my vote on 4 is FOR" or "I retract my vote on 4"."""
    words = clause.words
    if special := _RETRACTION.match(words) or _ABSTENTION.match(words):
        named, end = references(words, special.end())
        choice = "abstain" if clause.verb == "abstain" else "retract"
        entries = [Entry(choice, named, doubt_after(words[end:]), loud=not named or choice == "retract")]
    elif _DELEGATION.match(words):
        return [Ballot("", text=clause.text, doubt=doubts.PROXY)]
    elif clause.verb in ("endorse", "denounce"):
        if not (scene.balloting or scene.subject.voting or scene.focus):
            return None
        entries = choice_first(words)
    elif opener := _OPENER.match(words, _PLEASE.skip(words)):
        rest = words[opener.end() :]
        entries = choice_first(rest)
        if not entries or (entries[0].references[:1] and isinstance(entries[0].references[0], Titled) and ":" in rest):
            entries = [] if _FOLLOWING.match(rest) else reference_first(rest) or entries
        if opener[0].lower().startswith("voting") and not (
            entries
            and BOUNDARY.match(entries[-1].tail)
            and not HEDGED.search(f"{clause.lead} {entries[-1].tail}")
            and not PREDICATE.search(words)
        ):
            return None
        if not entries:
            return _unread(clause, rest, scene)
        if PREDICATE.match(entries[-1].tail.lstrip()):
            return []
        marked = entries[0].loud or scene.subject.voting or "prop" in words.lower()
        if not marked and _SOCIAL.search(f"{scene.subject.topic} {scene.page.text[:500]}"):
            return []
    else:
        return None
    topic = topic_of(clause.lead)
    if clause.lead and not topic:
        scene.talk.append(clause.lead)
    ballots: list[Announcement] = []
    for entry in entries:
        if topic and entry.references in ([], [Implied()]):
            entry.references = topic
        # In lower case, "I vote for the pub" and "I vote for that" are everyday English.
        vague = (entry.weak or not entry.loud) and bool(entry.choice) and not scene.balloting
        ballots += in_context(entry, clause.text, scene, vague and _is_wordy(entry, scene), clause.lead)
    return ballots


def read_request(clause: Clause, scene: Scene) -> list[Announcement] | None:
    """An order to the Speaker, such as "Put me down as FOR 4"."""
    return read_vote(clause, scene) if _REQUEST.match(clause.words) else None


def _is_wordy(entry: Entry, scene: Scene) -> bool:
    match entry.references:
        case [Titled(words), *_]:
            return not (words.startswith('"') and scene.subject.voting) and "propos" not in words.lower()
        case [Numbered(), *_]:
            return entry.doubt == doubts.WHICH_PROPOSAL and not scene.subject.voting
        case [] | [Implied()] | [Blanket(pointing=True)]:
            return not (scene.subject.voting or scene.focus) and bool(scene.above or scene.talk or entry.tail)
    return False


def _unread(clause: Clause, rest: str, scene: Scene) -> list[Announcement]:
    if not rest or (rest.lower().startswith(("as follows", "on ")) and clause.words.endswith(":")):
        scene.balloting = True
        scene.doubt = scene.doubt or clause.doubt
        return []
    if _FOLLOWING.match(rest):
        return [Ballot("", text=clause.text, doubt=doubts.FOLLOWING)]
    on_topic = any(isinstance(each, Numbered) for each in topic_of(clause.lead)) or (scene.focus and not scene.spoke)
    if clause.verb in ("vote", "cast") and (on_topic or _ABOUT_PROPOSALS.search(rest)) and not _NO_VOTE.search(rest):
        return [Ballot("", text=clause.text, doubt=doubts.NO_CHOICE)]
    return []
