"""Which clauses of a sentence do something, as against telling, asking, supposing or promising."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from nomicbot.readers.messages.conditions import ANY_CONDITION, JOINT, OPENING, doubt_before
from nomicbot.readers.messages.page import FULL_LINE
from nomicbot.readers.messages.patterns import Phrase, either, single_spaced, word_set
from nomicbot.readers.messages.sentences import Sentence, unwrapped
from nomicbot.readers.messages.vocabulary import (
    ADVERB,
    CONNECTIVES,
    DASH,
    EXCUSE,
    JUDGEMENT,
    LEAD_IN,
)

MOST_CLAUSES = 40

_CORE_VERBS = "vote|cast|submit|propose|register|deregister|forfeit|judge|invoke|cfj|call for|abstain|retract"
SUBJECTLESS = word_set("please pls kindly voting submitting cast submit propose deregister forfeit invoke retract")
"""Words that can begin a clause with no "I"."""
_PRONOUN = re.compile(r"i(?<!\wi)(?=[\s,'])")
_SUBJECT = Phrase(
    rf"\b(?=[impvsatk,])(?:i(?=\s(?! ?(?:to|and|for|tiles?|in|from|on|at|with)\b)|(?<!(?-i:\b[A-Z]),\si),\s"
    rf"(?-i:[A-Z]?[a-z]{{2}})[^,]{{0,38}},\s[a-z]{{2}}|'[md]\b|'ll|'ve)"
    rf"|(?=my (?:\w+ )?(?:votes?|ballot|verdict|ruling|{JUDGEMENT})\b[^,;]{{0,40}}?\b(?:is|are|goes)\b)"
    rf"|(?=(?:please|pls|kindly(?<!i\skindly))\b)"
    rf"|(?<=,\s)(?=(?:voting|submitting)\b)|(?P<elided>(?<!ahead\s)and (?:then )?|then |(?<=register),\s)"
    rf"(?=(?:hereby |also |therefore |now )?(?:{_CORE_VERBS}|(?P<trade>buy|give|transfer)"
    r"|(?:would like|wish) to (?:join|register))\b))"
)
_SETTLED = Phrase(
    r"(?:'ve| have| am|'m| agree| disagree| like| dislike| love| hate)\b(?![\s\S]*\b(?:to|not|never)\b)[\s\S]*"
)
_URGING = Phrase(r"\b(?:you(?: all)?|every\w+|players|people|others|voters) to\b")
_AFTER_THOUGHT = Phrase(r"after (?:an?|some|much|long|due|careful) [\w\s]{1,40} and [\w\s]{1,40}(?:tion|thought) $")
_ON_NUMBERS = Phrase(
    r"(?:^for |(?:^|\b(?:and|but) )(?:on|as for|regarding) )(?:proposals? )?\d+(?:(?:,|,? and) \d+)* $"
)
_NUMBERED_VOTE = Phrase(r"i vote (?:for|against) (?:proposals? |p|\#)?\d[^|]*$")
_PAYING = Phrase(r"i (?:\w+ )?(?:spend|pay|use|trade)\b")
# "I must vote AGAINST 5" casts a vote, as "I must register" and "I will vote AGAINST 5" do not.
_RESOLVED = either("""
    \\smust, \\shave (?:no (?:choice|option|alternative) but )?to, \\scan only, (?:'ve|\\shave) decided to,
    (?:'m|\\sam|\\sfeel) (?:\\w+ )?(?:compelled|forced|obliged|bound|pleased|delighted|proud) to,
    (?:'ll|\\swill|\\sshall|(?:'m|\\sam) (?:going to|gonna)) (?:just )?(?:hereby|now|go ahead and)
""")
_DECISIVE = word_set("vote cast judge find rule dismiss return forfeit deregister resign withdraw leave bow submit")
_NEW_STATE = r" (?:(?:now|hereby) (?:an?|the|on)|no longer (?:an?|the|on))\b"
_BECOMING = Phrase(rf"(?:'m|am){_NEW_STATE}|assume the (?:office|role|post|position|title)\b")
"""Verbs that are talk except in these phrases."""
_BEFORE_VERB = Phrase(
    rf"(?:, [^,]{{1,40}},(?: (?:being|having|of|an?) [^,]{{1,60}},)?| \([^()]{{1,40}}\))?(?:,? {ADVERB},?)*"
    rf"(?P<wish>(?:'d| would) (?:{ADVERB} )?(?:like|love) to"
    rf"| (?:wish|want|(?P<chosen>choose|elect|exercise my right(?: under rule \d+)?|(?:use|take) this opportunity)) to"
    rf"|(?P<resolved>{_RESOLVED}))?"
    rf"(?P<going>(?:'m| am)(?!{_NEW_STATE}))?(?:,? {ADVERB},?)* ?"
)
_PROGRESSIVE = {
    "voting": "vote",
    "casting": "cast",
    "submitting": "submit",
    "proposing": "propose",
    "registering": "register",
    "joining": "join",
    "forfeiting": "forfeit",
    "deregistering": "deregister",
    "leaving": "leave",
    "judging": "judge",
    "ruling": "rule",
    "dismissing": "dismiss",
    "calling": "call",
    "invoking": "invoke",
    "abstaining": "abstain",
    "changing": "change",
    "resigning": "resign",
    "quitting": "quit",
    "withdrawing": "withdraw",
    "bowing": "bow",
    "dropping": "drop",
    "signing": "sign",
    "requesting": "request",
    "putting": "put",
    "retracting": "retract",
    "giving": "give",
    "transferring": "transfer",
    "buying": "buy",
    "trading": "trade",
    "claiming": "claim",
    "becoming": "become",
    "appending": "append",
}
_VERB = Phrase(r"(?:'(?=m\b))?[^\W\d]+(?:[-'][a-z]+)?")
_TALK = word_set("""
    am was were have had has will would could should might may can cannot shall must do did don't didn't can't won't
    haven't hadn't wouldn't couldn't shouldn't wasn't dont cant not never always usually often sometimes just really
    only even already almost nearly probably actually generally normally rarely seldom hardly once ever kind sort
    think believe know guess suppose hope expect suspect doubt wonder feel like love hate prefer agree disagree see
    understand mean say assume imagine reckon remember recall forget need want wish intend plan promise swear suggest
    recommend admit note notice realise realize apologise apologize appreciate tend seem keep fear worry gather
    presume mind care hear urge argue thank look try and or but to in of the a for is
    thought knew said saw sent wrote made took gave got went came found told meant felt left bought spent paid won
    lost read heard forgot kept ran became began brought chose held understood withdrew sold built drew
""")

_EMBEDDING = Phrase(
    r"\b(?:"
    + either("""
        if, unless, when(?:ever)?, whether, because, b/?c, cos, coz, cuz, since, as, before, after, until, while, once,
        though, although, (?<!with\\s)(?<!all\\s)(?<!after\\s)(?<!given\\s)(?<!on\\s)that, which, why, how, where,
        what(?:ever)?, time, way, reason(?<!this\\sreason)(?<!that\\sreason), or, nor, like,
        (?<!that\\s)(?<!this\\s)(?<!any\\s)(?<!which\\s)case, provided, assuming, will, would, shall, do, did, can,
        could, may, might, must, had, day, moment, should, event, long
    """)
    + r") ?$|\b(?:says?|said(?<!that\ssaid)|thinks?|claims?|means?|knows?|writes?|wrote"
    r"|put|type|send|use|try|like hell) ?$"
)
_STILL_OPEN = Phrase(r"\b(?:this time|either way|any ?way|(?:by|out of) the way|the same time|now that|that said) ?$")
_DECLARING = Phrase(
    rf"(?:^|[,;:] |\s{DASH}+ |\b(?:and|so|but) )"
    + either("""
        (?:please |kindly )(?:note|record|be advised), take notice, let it be (?:known|recorded|noted),
        notice is (?:hereby )?given, let the record (?:show|state),
        i (?:hereby )?(?:announce|declare|confirm|give notice),
        it(?: is|'s) (?:\\w+ )?with [^.]+, this is to (?:announce|say|confirm),
        i(?:'m| am) (?:afraid|(?:happy|pleased|sorry|sad) to (?:say|announce)), i regret(?: to (?:say|announce))?,
        i fear, (?:so |well )?i (?:guess|suppose),
        (?:which|that|this) is why, that's why, it follows, (?:be it known|know all)(?: \\w+){0,6}?(?= that),
        it (?:will|should) (?:surprise no|come as no surprise)[^.]{0,80}?(?= that)
    """)
    + r",?(?: that(?: i [^.]{1,120} and that)?)? $"
)
_SUPPOSING = Phrase(
    r"\b"
    + either("""
        suppose(?<!i\\ssuppose), supposing, imagine(?<!i\\simagine), pretend, hypothetically, let's say, what if,
        in theory, for (?:example|instance), e\\.g, usually, normally, typically, generally, sometimes, as a rule,
        (?:how|what) about(?: this)?(?=:), every time, each time, maybe(?= ?$), perhaps(?= ?$),
        in (?:my dreams?|other (?:games|nomics)), according to, (?:worst|best)[-\\s]case, at (?:worst|best),
        under (?:this|that|your|\\w+'s) (?:proposal|scheme|plan|system),
        (?:on|by|under) (?:your|\\w+'s) (?:reading|logic|interpretation|theory)
    """)
    + rf"|^(?:{LEAD_IN},? )*(?:say|assume)\b"
)
_REPORTING = Phrase(
    r"(?<!\bas\si\s)(?<!\blike\si\s)(?<!\bthat\s)(?<!\bbeing\s)(?<!\bof\s)(?<!\bto\s)\b"
    + either("""
        sa(?:ys?|id|ying), writ(?:es?|ing), wrote, typ(?:e[sd]?|ing), sen(?:ds?|t|ding), post(?:s|ed|ing)?, reads?,
        repl(?:y|ied), told \\w+, announc(?:e[sd]|ing), words?, phrase, sentence, wording, syntax, format, form, line,
        quote, like(?: this| so)?, such as, was, example, template, try, use, of these, (?<!this\\s)message, signature,
        slogan
    """)
    + r"(?:[^,;:.]{0,40}:|,| ?-+) ?$|\bto (?:say|write|send|type|post)[^,;:.]{0,30}: ?$"
)
_MEANS_TO_END = Phrase(r"^(?:in order )?to\b|\b(?:apparently|rules?|means|then)\b")
_OWN_HEADING = either(f"""
    (?-i:Speaker), votes?, voting, ballot, actions?, {JUDGEMENT}, verdict, conclusion, update, note, notice, decision,
    announcement, business, important, official, summary, tl;dr, edit, addendum, ruling, proposal, cfj, case(?= \\d),
    thing, moves?
""")
SPEAKER_LABEL = Phrase(
    rf"(?!{LEAD_IN}:|(?:\w+ )?{_OWN_HEADING})(?:(?-i:[A-Z][a-z]+|[A-Z]+(?: [A-Z]+){{0,2}}|[A-Z][a-z]+ [A-Z1-9]\b)"
    r"(?: \([^()]*\))?:|<\w+>) ?"
)
"""As in a transcript or a tally."""
_LEAD_INS = Phrase(rf"(?:{LEAD_IN},? ?)*")
_BARGAIN = Phrase(
    either("""
        one more, any more, another, you, give, vote, pass, do, keep, try, make, pay, send, call, say, fix, add, drop,
        change, remove, repeal, amend, cut, lower, raise, reduce, take, put, get, delete, strike, lose, promise,
        support, reword, i (?:miss|make|lose|skip) (?:one|a single)
    """)
    + r"[^,;]*,? and ?$|you vote"
)
_SUBORDINATE = Phrase(
    r"\b(?:if|when(?:ever)?|whether|unless|where|says?|said|told(?! \w+ about)|claims?)\b[^,;]*\b(?:and|or) ?$"
)
_EXCUSED = Phrase(rf"{EXCUSE}: ?$")
_QUESTION_AFTER = Phrase(
    rf"(?:[,;]|\s{DASH}+) (?:(?:but |and |so |because )?(?:wh(?:o|y|ere|en)|how|is there|can (?:some|any|you)|could"
    r"|does any|(?:would|will) you)|(?:but|though) (?:can|should|shall|does|is|are|will)(?:n't)? (?!i\b))[^,;]*\?"
    rf"|\b(?:{JUDGEMENT}|cfj)[^:,]{{0,30}}: [^:]*\?"
)
_TALK_AFTER = Phrase(
    r", (?:\w+ (?:says?|said|wrote|writes)|(?:says|said|wrote|quoth) \w+(?: \w+)?)(?=[,.]|$)"
    r"|(?<=[\w,])\s(?:every time|each time|as a rule)\b"
)
# In "I vote FOR 7, and on 4 I vote AGAINST", the 4 belongs to the second clause.
_NEXT_TOPIC = Phrase(
    r"(?:[,;]|\b(?:and|but)) (?:on|as (?:for|to)|regarding)"
    r" (?:(?!\b(?:on|for|against)\b)[^;]){1,60}$"
)
_VOTE_NEXT = Phrase(r"i (?:\w+ )?(?:vote|cast|abstain|endorse)\b(?![^,;.]*\d)")
_DANGLING_JOINT = Phrase(rf"(?:[\s,;:.!*]|{DASH}|\b(?:taht dna|dna|tub|os|neht|osla|yllanif)\b)*")


class Clause(NamedTuple):
    """A part of a sentence that may be an announcement."""

    words: str
    """Single-spaced, from the verb on, and without the final stop."""
    start: int
    """Where `words` begins on the page."""
    verb: str = ""
    """In lower case. Empty if the subject is not "I"."""
    lead: str = ""
    """What comes before it in its sentence."""
    doubt: str | None = None
    wished: bool = False
    """It is put as "I would like to" or "I must"."""
    resolved: bool = False
    """It is put as "I must", and so is talk unless it is clear."""

    @property
    def text(self) -> str:
        return shortened(f"I {self.words}" if self.verb else self.words)


def shortened(text: str) -> str:
    return text if len(text) <= 160 else f"{text[:157]}..."


def clauses(sentence: Sentence) -> Iterator[Clause]:
    """The main clauses in which the sender speaks in the present tense."""
    masked = sentence.masked
    subjects: list[tuple[int, int, str]] = []
    for found in islice(_SUBJECT.finditer(masked), MOST_CLAUSES):
        if found["elided"]:
            has_verb = subjects and masked[subjects[-1][1] : found.start()].strip()
            if has_verb and not (found["trade"] and _PAYING.match(masked, subjects[-1][0])):
                subjects.append((found.start(), found.end(), "elided"))
        elif _stands_alone(sentence, subjects[-1][1] if subjects else 0, found.start()):
            subjects.append((found.start(), found.end(), "I" if found[0] else ""))
    acting = False
    for place, (start, after, subject) in enumerate(subjects):
        end = subjects[place + 1][0] if place + 1 < len(subjects) else len(masked)
        # In "I will wait and vote later", the second verb is as idle as the first.
        clause = _clause(sentence, start, after, end, subject) if acting or subject != "elided" else None
        if end < len(masked):
            idle = ANY_CONDITION.search(masked, after, end) or _URGING.search(masked, after, end)
            acting = bool(clause or _SETTLED.fullmatch(masked[after:end])) and not idle
        if clause:
            yield clause


def speaks_in_present(text: str) -> bool:
    """Whether any "I" in a text in lower case has a verb that could announce something."""
    return any(_verb(text, found.end(), len(text)) for found in _PRONOUN.finditer(text))


def _verb(text: str, after: int, end: int) -> tuple[str, re.Match[str], re.Match[str]] | None:
    """The verb that follows a subject, where it is written, and what stands before it."""
    before = _BEFORE_VERB.match(text, after, end)
    if not before or not (found := _VERB.match(text, before.end(), end)):
        return None
    if _BECOMING.match(text, found.start(), end):
        return found[0].lower().replace("'m", "am"), found, before
    verb = _PROGRESSIVE.get(found[0].lower(), "") if before["going"] else found[0].lower()
    if not verb or verb in _TALK or (verb.endswith("ed") and not verb.endswith("eed")):
        return None
    decisive = verb in _DECISIVE or (verb in ("join", "register") and "decided" in before[0])
    return None if before["resolved"] and not decisive else (verb, found, before)


def _stands_alone(sentence: Sentence, since: int, start: int) -> bool:
    """Whether a subject begins a main clause, unlike those in "if I vote" and "the way I vote"."""
    if not start:
        return True
    masked = sentence.masked
    before = masked[since:start]
    segment = JOINT.compiled.split(before)[-1]
    if _ON_NUMBERS.search(before[-200:]) and not ANY_CONDITION.search(before):
        return True
    if (opening := OPENING.fullmatch(single_spaced(segment))) and not (since and segment == before):
        if not opening["phrase"] or not _EMBEDDING.search(opening[0][-30:]) or _STILL_OPEN.search(opening[0][-30:]):
            return True
        return bool(_DECLARING.search(masked, max(start - 200, 0), start))
    if _DECLARING.search(masked, max(start - 200, 0), start) or _AFTER_THOUGHT.match(masked, 0, start):
        return True
    if not since and _is_interjection(segment.strip().lower()) and _NUMBERED_VOTE.match(masked, start):
        return True
    line, broken, margin = before.rpartition("\n")
    if not broken or margin.strip() or not line.strip() or line.rsplit(None, 1)[-1].lower() in CONNECTIVES:
        return False
    verb = _VERB.search(line)
    if not since:
        return len(line) < 30 and sentence.column + len(line) < FULL_LINE
    return verb is not None and verb[0].lower() not in _TALK


def _is_interjection(words: str) -> bool:
    """A single word that cannot govern a clause, such as "welp"."""
    governs = words in CONNECTIVES or words in _TALK or words.endswith(("s", "ed", "ing", "day", "lest", "either"))
    return words.isalpha() and not governs and not _EMBEDDING.search(words)


def _clause(sentence: Sentence, start: int, after: int, end: int, subject: str) -> Clause | None:
    masked = sentence.masked
    verb, written, wished, resolved = "", "", False, False
    if subject:
        # An elided subject has taken the space that would follow "I".
        if not (predicate := _verb(masked, after - (subject == "elided"), end)):
            return None
        verb, found, before = predicate
        after, written, resolved = found.start(), found[0], bool(before["resolved"])
        wished = bool(before["wish"]) and not before["chosen"]
    if masked.rstrip(")!.*_ ").endswith("?") and not _QUESTION_AFTER.search(masked, after):
        return None
    if _TALK_AFTER.search(masked, after, end):
        return None
    lead = single_spaced(masked[:start])
    if lead and (_is_talk(lead, subject) or (resolved and _MEANS_TO_END.search(lead))):
        return None
    if _VOTE_NEXT.match(masked, end) and (topic := _NEXT_TOPIC.search(masked, after, end)):
        end = topic.start()
    end -= _DANGLING_JOINT.skip(masked[after:end][::-1]) if end < len(masked) else 0
    words = unwrapped(verb + sentence.text[after + len(written) : end]).rstrip(".!*_ ")
    if words.endswith(")") and words.count(")") > words.count("("):
        words = words[:-1].rstrip(".!")
    if wished and " but " in f"{masked[after : end + 5]} ".replace("\n", " "):
        return None
    said = single_spaced(sentence.text[:start])
    return Clause(words, sentence.start + after, verb, said, doubt_before(lead), wished, resolved)


def _is_transcript(lead: str) -> bool:
    label = SPEAKER_LABEL.match(lead)
    return bool(label and _LEAD_INS.fullmatch(lead[label.end() :]))


def _is_talk(lead: str, subject: str) -> bool:
    if _DECLARING.search(f"{lead} ") or _EXCUSED.search(lead):
        return False
    if _SUPPOSING.search(lead) or _REPORTING.search(lead) or _is_transcript(lead):
        return True
    return subject != "elided" and bool(_BARGAIN.match(lead) or _SUBORDINATE.search(lead))
