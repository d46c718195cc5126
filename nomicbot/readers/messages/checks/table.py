"""Every check, with its reason. The first that applies to a finding settles it, and one that none stops is done."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import NamedTuple

from nomicbot.meaning.messages.stored import Declaration
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.checks import clauses, frames, rows, votes
from nomicbot.readers.messages.checks.scopes import Frame
from nomicbot.readers.messages.scene import Finding, Scene


class Outcome(Enum):
    TALK = "talk"
    """It does nothing, and gets no answer."""
    UNCLEAR = "unclear"
    """It does nothing, and its sender is told why."""
    SHOWN = "shown"
    """It is unclear if it says "I", and otherwise talk."""
    EXAMPLE = "example"
    """It is talk, unless it is too solemn for an example: it says "I", and is a document or is done "hereby"."""
    RECORDED = "recorded"
    """As SHOWN, but a Judge is asked about a verdict, since e may have filled in the record under a nickname."""
    LIKELY = "likely"
    """It does nothing, and its sender is asked "Did you mean?"."""
    TENTATIVE = "tentative"
    """It is talk unless it names an open proposal, or a case that awaits the sender. The later checks still apply."""


class On(Enum):
    """What a finding must have for a check to be worth trying."""

    ANY = 0
    LEAD = 1
    TAIL = 2
    CLAUSE = 3
    ROW = 4
    VOTE = 5
    PROPOSAL = 6


class Check(NamedTuple):
    name: str
    outcome: Outcome
    reason: str
    on: On
    test: Callable[[Finding, Scene], object] | Frame


TALK, UNCLEAR, SHOWN, EXAMPLE, RECORDED, LIKELY, TENTATIVE = Outcome
ANY, LEAD, TAIL, CLAUSE, ROW, VOTE, PROPOSAL = On

# fmt: off
CHECKS = [
    # The sentence itself is no announcement.
    Check("unsure-row",      UNCLEAR, doubts.NO_CHOICE,                       ROW,    clauses.is_unsure_row),
    Check("question",        TALK, "it asks",                                 CLAUSE, clauses.asks),
    Check("addressed",       SHOWN, doubts.SHOWN,                             LEAD,   clauses.may_be_addressed),
    Check("reported",        TALK, "it gives what someone says or writes",    LEAD,   clauses.is_reported),
    Check("supposed",        TALK, "it is supposed, or habitual",             LEAD,   clauses.is_supposed),
    Check("bargain",         TALK, "it is one half of a bargain or a story",  LEAD,   clauses.is_bargain),
    Check("mentioned",       TALK, "its words are spoken of, and not used",   TAIL,   clauses.is_mentioned),
    Check("idle-wish",       TALK, "it wishes, but does not",                 CLAUSE, clauses.is_idle_wish),
    Check("not-nomic",       TALK, "nothing shows that it is for the game",   PROPOSAL, clauses.is_not_for_game),
    # A row is no vote.
    Check("preposition",     TALK, '"for" or "against" is an ordinary word',  ROW,    rows.is_ordinary_word),
    Check("answer",          TALK, '"yes" or "no" answers something else',    ROW,    rows.is_answer),
    Check("prose",           TALK, "the words around the choice are prose",   ROW,    rows.is_prose),
    Check("tally",           TALK, "it counts votes",                         ROW,    rows.is_tally),
    Check("stray-row",       TALK, "it is one faint row amid talk",           VOTE,   rows.is_stray),
    Check("other-poll",      TALK, "it votes on something else",              VOTE,   votes.is_in_other_poll),
    # Other sentences of the message disown it.
    Check("disclaimed",      TALK, "the message says that it is not meant",   ANY,    frames.DISCLAIMED),
    Check("undecided",       TALK, "the message shows that it is not decided", ANY,   frames.UNDECIDED),
    Check("supposition",     TALK, "it is part of a supposition",             ANY,    frames.SUPPOSITION),
    Check("introduced",      EXAMPLE, doubts.SHOWN,                           ANY,    frames.INTRODUCED),
    Check("uncast",          TALK, "it is under words about votes not being cast", ANY, frames.UNCAST),
    Check("record",          RECORDED, doubts.RECORDED,                       ANY,    frames.RECORD),
    Check("case-sheet",      TENTATIVE, "the message names another as the Judge", ANY, frames.CASE_SHEET),
    Check("displayed",       SHOWN, doubts.SHOWN,                             ANY,    frames.DISPLAYED),
    Check("signed-off",      SHOWN, doubts.SIGNED_OFF,                        ANY,    frames.SIGNED_OFF),
    Check("verse",           SHOWN, doubts.SHOWN,                             ANY,    clauses.is_verse),
    Check("draft-subject",   SHOWN, doubts.DRAFT,                             ANY,    clauses.is_under_draft_subject),
    # It is an attempt, but cannot act.
    Check("taken-back",      UNCLEAR, doubts.TAKEN_BACK,                      TAIL,   clauses.is_taken_back),
    Check("second-thought",  UNCLEAR, doubts.TAKEN_BACK,                      ANY,    frames.TAKEN_BACK),
    Check("condition-before", UNCLEAR, doubts.CONDITIONAL,                    LEAD,   clauses.has_condition_before),
    Check("condition-after", UNCLEAR, doubts.CONDITIONAL,                     TAIL,   clauses.has_condition_after),
    Check("condition-apart", UNCLEAR, doubts.CONDITIONAL,                     ANY,    frames.CONDITIONAL),
    Check("another-time",    UNCLEAR, doubts.POSTPONED,                       CLAUSE, clauses.is_postponed),
    Check("another-person",  UNCLEAR, doubts.PROXY,                           CLAUSE, clauses.is_for_another),
    Check("another-ballot",  UNCLEAR, doubts.PROXY,                           ANY,    frames.DELEGATED),
    Check("another-order",   UNCLEAR, doubts.REORDERED,                       ANY,    frames.REORDERED),
    Check("provisional",     UNCLEAR, doubts.PROVISIONAL,                     LEAD,   clauses.is_provisional),
    Check("wish",            UNCLEAR, doubts.WISHED,                          CLAUSE, clauses.is_wished_sentence),
    Check("split-vote",      UNCLEAR, doubts.NO_CHOICE,                       VOTE,   votes.is_split),
    Check("maybe-a-count",   UNCLEAR, doubts.COUNT,                           ROW,    rows.may_be_count),
    Check("everyday-words",  TENTATIVE, "the words are also everyday English", VOTE,  votes.is_everyday),
    Check("unknown-words",   UNCLEAR, doubts.WHICH_PROPOSAL,                  VOTE,   votes.has_unknown_words),
    # One reading is likely.
    Check("counted-vote",    LIKELY, doubts.MULTIPLIED,                       VOTE,   votes.is_counted),
    Check("intent",          LIKELY, doubts.INTENDED,                         CLAUSE, clauses.is_intended),
    Check("maybe-a-tally",   LIKELY, doubts.COUNT,                            ROW,    rows.may_be_tally),
    Check("buried-row",      LIKELY, doubts.RECORDED,                         ROW,    rows.is_buried),
    Check("not-i",           LIKELY, doubts.PLURAL,                           CLAUSE, clauses.is_plural),
    Check("opinion",         LIKELY, doubts.OPINION,                          VOTE,   votes.is_opinion),
    Check("maybe-an-answer", LIKELY, doubts.ANSWER,                           VOTE,   votes.may_be_answer),
    Check("suggestion",      LIKELY, doubts.UNLABELLED,                       PROPOSAL, clauses.is_suggestion),
    Check("loose-end",       LIKELY, doubts.WHERE_IT_ENDS,                    PROPOSAL, clauses.has_loose_end),
    Check("arguing",         LIKELY, doubts.MAYBE_ARGUING,                    ANY,    clauses.is_arguing),
    # It adds nothing.
    Check("repeated",        TALK, "the message says it more plainly elsewhere", ANY, clauses.is_repeated),
]
# fmt: on
WORDING_CHECKS = ("preposition", "answer", "prose", "idle-wish", "other-poll", "stray-row")
"""These find that words are not the action that they resemble. The others find that the sender does not mean them."""


@cache
def _checks(lead: bool, tail: bool, clause: bool, row: bool, vote: bool, proposal: bool, framed: bool) -> list[Check]:
    has = (True, lead, tail, clause, row, vote, proposal)
    return [
        each
        for each in CHECKS
        if has[each.on.value] and each not in _SCREENING and (framed or not isinstance(each.test, Frame))
    ]


_BARE = ([""], [".", ""])
"""The words of a tail that is nothing but a full stop."""
_SCREENING = [each for each in CHECKS if each.on is ROW and each.outcome is TALK]


def screen_rows(findings: list[Finding], scene: Scene) -> None:
    """Whether a row is talk is settled at once, since what follows is read in the light of it."""
    for found in findings:
        for check in _SCREENING if found.row else ():
            if callable(check.test) and check.test(found, scene) and _settle(found, check):
                break


def apply_checks(scene: Scene) -> None:
    standing = [each for each in scene.findings if not each.dropped and each.kind != "limit"]
    if not standing:
        return
    scene.kinds = frozenset(each.kind for each in standing)
    scene.unspoken = frozenset(each.kind for each in standing if not each.personal or each.said.tentative)
    scopes = frames.scopes(scene)
    for found in standing:
        lead, tail = bool(found.lead), found.tail.words[:2] not in _BARE or found.last_tail.words[:2] not in _BARE
        tail = tail or "(" in found.sentence.masked
        vote = found.entry is not None and (
            found.row
            or (found.personal and not found.sentence.is_plain)
            or tail
            or not found.formal
            or found.entry.choice.counted
        )
        clause = lead or tail or bool(found.mood)
        for check in _checks(lead, tail, clause, found.row, vote, found.kind == "propose", bool(scopes)):
            if found.kind == "sentence" and check.on is VOTE:
                continue
            test = check.test
            if isinstance(test, Frame):
                applies: object = test in scopes and any(scope.holds(found) for scope in scopes[test])
            else:
                applies = test(found, scene)
            if applies and _settle(found, check):
                break
        if found.mood in ("resolved", "intended", "immediate") and found.said.doubt and not found.said.likely:
            found.check, found.dropped = "idle-wish", True


def undisowned(attempts: list[Finding], scene: Scene) -> list[Finding]:
    """Those that no other sentence of the message disowns."""
    scene.kinds = scene.unspoken = frozenset(each.kind for each in attempts)
    read, scene.findings = scene.findings, scene.findings + attempts
    scopes = [scope for found in frames.scopes(scene).values() for scope in found]
    scene.findings = read
    return [each for each in attempts if not any(scope.holds(each) for scope in scopes)]


def _settle(found: Finding, check: Check) -> bool:
    said, outcome = found.said, check.outcome
    if outcome is TENTATIVE:
        said.tentative = True
        return False
    found.check = check.name
    if outcome is EXAMPLE:
        solemn = found.kind in ("propose", "invoke", "echo") or "hereby" in found.sentence.vocabulary
        outcome = SHOWN if solemn else TALK
    elif outcome is RECORDED and found.kind == "judge":
        outcome, said.tentative = LIKELY, True
    elif outcome is RECORDED:
        outcome = SHOWN
    if found.kind == "ruling" and outcome in (TALK, SHOWN):
        # A referee is always told why a line that begins "Ruling:" was not carried out.
        said.doubt, said.tentative = said.doubt or doubts.SHOWN, True
    elif outcome is TALK and check.on is VOTE and said.said:
        # It is no vote on a proposal, but a rule may know it.
        found.kind, found.said = "sentence", Declaration(text=said.said)
        return False
    elif outcome is TALK or (outcome is SHOWN and not found.personal):
        found.dropped = True
    else:
        said.said_doubt = None if check.on in (ROW, VOTE) else check.reason
        said.likely = outcome is LIKELY and (said.likely or not said.doubt)
        said.doubt = said.doubt or check.reason
    return True
