"""Votes in sentences."""

from nomicbot.meaning.messages.stored import Announcement, Ballot, Blanket, Implied, Numbered, Titled
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.choices import Entry, choice_first, reference_first
from nomicbot.readers.messages.conditions import doubt_after
from nomicbot.readers.messages.focus import in_context, topic_of
from nomicbot.readers.messages.mood import Clause
from nomicbot.readers.messages.patterns import Phrase, either
from nomicbot.readers.messages.references import BOUNDARY, references
from nomicbot.readers.messages.rows import HEDGED, PREDICATE
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.vocabulary import ADVERB, DASH, PROPOSAL

_CASTING = "cast change switch record register submit place enter give lodge"
VERBS = (
    f"vote {_CASTING} abstain endorse denounce retract withdraw rescind cancel revoke take join "
    "authorise authorize delegate appoint empower copy mirror match follow second echo"
)
_A_VOTE = (
    r"(?:(?:a single|an?|my(?: one and only)?|one|the following|these) )?(?:(?!for|against|yes|no|aye|nay)\w+ )??"
    r"(?:votes?|ballots?)\b"
)
_OPENER = Phrase(
    rf"(?:vote\b|(?:{_CASTING.replace(' ', '|')}|count|log|put down) {_A_VOTE}(?: of\b| as\b(?! follows)"
    rf"| to(?= (?:for|against)))?"
    r"|cast\b|join \w+ in voting\b|my (?:\w+ )?(?:votes?|ballot)\b|(?:put|mark|count|record) me\b(?: down\b)?"
    r"(?: as\b| for(?= (?-i:FOR|AGAINST)))?(?: voting\b"
    rf"| {_A_VOTE})?|voting\b)"
    rf"(?: (?:is|are|goes)\b(?: (?:hereby )?cast\b)?)?(?: (?!strongly|for\b){ADVERB})?"
    r"(?:,? (?:as follows|thus|like so|the following"
    rf"|these(?=:)|this way))?(?:[\s,:]|{DASH}\s)*"
)
_ASIDE = Phrase(
    r"(?:(?:with(?:out)?|despite|though|as|after|under|per) (?:[^,\d]{1,60}|rule [^,]{1,60}),|\([^()]{1,80}\)) "
    r"(?=(?-i:FOR|AGAINST)\b)"
)
_PLEASE = Phrase(r"(?:(?:please|pls|kindly),? (?=record|register|count|log|put|mark|cast|enter|change))?")
_REQUEST = Phrase(r"(?:put|mark|count|record) (?:me|my)\b(?! in\b(?! favo))[^?]*$")
_INDIRECT = Phrase(
    r"(?:(?:please )?(?:count|consider|take|treat) this (?:message )?(?:as )?(?:an?|my)|(?:this|here)(?: is|'s) "
    r"(?:my|a(?= vote (?-i:FOR|AGAINST)))"
    r"|one(?= vote (?-i:FOR|AGAINST))|let me(?: just| now)?) (?=vote\b)|(?:an? )?(?=vote .{1,40} from me\b)"
    r"|(?:(?P<undersigned>the undersigned(?: player)?)|(?P<name>\w+)) (?:hereby )?votes\b"
)
_MY_VOTE = Phrase(r"my (?:\w+ )?(?:votes?|ballot) ")
_VOTES_FOLLOW = Phrase(r",? (?:as follows|thus|like so)|: (?-i:FOR|AGAINST)")
_CHOICE_BELOW = Phrase(r" (?-i:FOR|AGAINST)\b")
_SUGGESTION = Phrase(r"\b(?:(?:shall|should) (?:i|we)|(?:i|we) could|how about|what about|why not)\b")
_ASKS_FOR_VOTES = Phrase(rf"\b(?:vot|adopt|pass|{PROPOSAL} \d)")
_AMOUNTS = Phrase(r"\d,? or \d+ (?:points|hours|days|cycles|yaks|players)\b")
_TAG = Phrase(r", (?:would|will|could) you(?: please)?\?$")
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
    r"(?:on \d+ (?:goes|is) )?(?:with the majority|the same as)|(?:with|as|like|the way|whichever way|how|whatever) "
    r"(?-i:[A-Z])|with the (?:majority|author)|the opposite"
)
_COPYING = Phrase(
    r"(?:copy|mirror|match|follow|second|echo) \w+'s (?:votes?|ballot)|(?:cast )?(?:the )?same votes? as \w"
    r"|(?:whatever|however) \w+ votes,? i vote"
)
_ABOUT_PROPOSALS = Phrase(rf"\b{PROPOSAL} ?\#?\d|(?-i:\b(?:FOR|AGAINST|PRESENT)\b)|^(?:\w+ )?on \d+\W*$")
_PROPOSAL_NAMED = Phrase(r"\b(?:prop(?!osition)|p ?\d)")
_RIVAL_NUMBERS = Phrase(r"\n ?\(?[1-3][.)] |\b" + either("choices, alternatives, designs, versions, candidates, names"))
_POLL = Phrase(r"^(?:ot|off.?topic)\b|\d,? or \d[^\n.]*\?|\bhow (?:many|long|much)\b|\n\d[.)] [^\n]*\n\d[.)] ")
_SOME_ONE = Phrase(r"(?:the|that|this|those|\w+'s)(?: \w+)? ones?\b")
_FIGURES = Phrase(r"\w+ \w+(?:(?:[\x20|]{3}|\t)[\x20|\t]*+[-+]?\d+){2}")
_SOCIAL = Phrase(
    r"\b" + either("meet(?:up|ing)?, pub, dinner, lunch, drinks, o'clock, \\d+ ?[ap]m, options?, what time")
)


def read_vote(clause: Clause, scene: Progress) -> list[Announcement] | None:
    """A clause such as "I vote FOR 4", "my vote on 4 is FOR" or "I retract my vote on 4"."""
    words = clause.words
    if special := _RETRACTION.match(words) or _ABSTENTION.match(words):
        named, end = references(words, special.end())
        choice = "abstain" if clause.verb == "abstain" else "retract"
        if not (named and isinstance(named[0], Numbered)) and " on " not in words and not scene.is_about_game():
            return []
        entries = [Entry(choice, named, doubt_after(words[end:]), loud=not named or choice == "retract")]
    elif _COPYING.match(words):
        return [Ballot("", text=clause.text, doubt=doubts.FOLLOWING)] if scene.subject.voting or scene.focus else None
    elif _DELEGATION.match(words):
        return [Ballot("", text=clause.text, doubt=doubts.PROXY)]
    elif clause.verb in ("endorse", "denounce"):
        if not (scene.balloting or scene.subject.voting or scene.focus):
            return None
        entries = choice_first(words)
    elif opener := _OPENER.match(words, _PLEASE.skip(words)):
        rest = words[opener.end() :]
        if rest.startswith("for ") and _is_preposition(opener[0], rest, scene):
            rest = f"on {rest[4:]}".replace(" as follows:", ":")
        aside = (opener[0].endswith(", ") or rest.startswith("(")) and _ASIDE.match(rest)
        if aside and not doubt_after(f" {aside[0]}"):
            rest = rest[aside.end() :]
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
        if PREDICATE.match(entries[-1].tail.lstrip()) or _FIGURES.match(scene.page.text, clause.start):
            return []
        marked = entries[0].loud or scene.subject.voting or "prop" in words.lower()
        titled = isinstance(next(iter(entries[0].references), None), Titled)
        if not (marked or titled) and _SOCIAL.search(f"{scene.subject.topic} {scene.page.text[:500]}"):
            return []
        if _is_elsewhere(entries, words, scene):
            return []
    else:
        return None
    topic = topic_of(clause.lead)
    if clause.lead and not topic:
        scene.talk.append(clause.lead)
    ballots: list[Ballot] = []
    for entry in entries:
        if topic and entry.references in ([], [Implied()]):
            entry.references = topic
        if _is_answer(entry, words, scene):
            entry.doubt = entry.doubt or doubts.ANSWER
        # In lower case, "I vote for the pub" and "I vote for that" are everyday English.
        vague = (entry.weak or not entry.loud) and bool(entry.choice) and not scene.balloting
        ballots += in_context(entry, clause.text, scene, vague and _is_wordy(entry, scene), clause.lead)
    if len(entries) == 1 and _may_be_elsewhere(entries[0], words, scene):
        for ballot in ballots:
            ballot.thread = f"{scene.subject.topic} {scene.page.text[:300]}".replace("\0", "")
    return [*ballots]


def _is_preposition(opener: str, rest: str, scene: Progress) -> bool:
    """As in "my vote for 4 was lost" and "I cast my votes for 4-9 as follows"."""
    named, end = references(rest, 4, titles=False)
    heads = rest[end:] == ":" and ("votes" in opener or _CHOICE_BELOW.match(scene.page.text, scene.end))
    return bool(named and (_MY_VOTE.fullmatch(opener) or _VOTES_FOLLOW.match(rest, end) or heads))


def _is_answer(entry: Entry, words: str, scene: Progress) -> bool:
    """ "I vote yes", under a question that is not how to vote."""
    if (entry.loud and not entry.weak) or scene.balloting or scene.focus or scene.spoke or not scene.above:
        return False
    asked = " ".join(line.text for line in scene.above.lines[-3:])[-300:]
    if entry.references in ([], [Implied()]):
        return bool(_SUGGESTION.search(asked) and not _ASKS_FOR_VOTES.search(asked))
    return bool(_AMOUNTS.search(asked) and not _PROPOSAL_NAMED.search(words))


def _is_elsewhere(entries: list[Entry], words: str, scene: Progress) -> bool:
    """Whether a vote that the grammar cannot follow, or that names nothing, is in some other poll."""
    first = entries[0]
    named = first.references[0] if first.references else Implied()
    if isinstance(named, Numbered | Titled):
        lost = first.doubt == doubts.WHICH_PROPOSAL and not first.loud
    elif isinstance(named, Blanket):
        lost = scene.subject.reply and not first.loud and not named.excepted and len(entries) == 1
    else:
        lost = isinstance(named, Implied) and scene.subject.reply and first.weak
    return lost and not _PROPOSAL_NAMED.search(words) and not scene.is_about_game()


def _may_be_elsewhere(entry: Entry, words: str, scene: Progress) -> bool:
    """ "I vote for 8", in answer to a thread on something else."""
    plain = (entry.weak or not entry.loud) and len(entry.references) == 1 and isinstance(entry.references[0], Numbered)
    if not plain or _PROPOSAL_NAMED.search(words) or scene.balloting:
        return False
    options = scene.above.lines[-10:] if scene.above and not scene.above.proposals else []
    if not scene.subject.voting and _POLL.search(
        "\n".join([scene.subject.topic, *scene.talk[-2:], *(line.text for line in options)])
    ):
        return True
    return bool(scene.subject.reply or _RIVAL_NUMBERS.search(scene.page.text, 0, 2000)) and not scene.is_about_game()


def read_indirect(clause: Clause, scene: Progress) -> list[Announcement] | None:
    """A vote with no "I", such as "Put me down as FOR 4" or "This is my vote FOR 4"."""
    words = _TAG.compiled.sub("", clause.words)
    if words.endswith("?"):
        return None
    if (found := _INDIRECT.match(words)) and (not found["name"] or found["name"].lower() in scene.names):
        words = f"{'vote' if found['name'] or found['undersigned'] else ''}{words[found.end() :]}"
        return read_vote(clause._replace(words=words), scene) or None
    return read_vote(clause._replace(words=words), scene) if _REQUEST.match(words) or _COPYING.match(words) else None


def _is_wordy(entry: Entry, scene: Progress) -> bool:
    match entry.references:
        case [Titled(words), *_] if _SOME_ONE.match(words):
            return scene.subject.reply and not scene.is_about_game()
        case [Titled(words), *_]:
            return not (words.startswith('"') and scene.subject.voting) and "propos" not in words.lower()
        case [Numbered(), *_]:
            return entry.doubt == doubts.WHICH_PROPOSAL and not scene.subject.voting
        case [] | [Implied()] | [Blanket(pointing=True)]:
            return not (scene.subject.voting or scene.focus) and bool(scene.above or scene.talk or entry.tail)
    return False


def _unread(clause: Clause, rest: str, scene: Progress) -> list[Announcement]:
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
