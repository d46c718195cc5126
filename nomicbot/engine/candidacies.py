"""Puts a plain candidacy, or a vote for oneself, in the words that an open election takes."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.installing import digest
from nomicbot.engine.kernel import Kernel
from nomicbot.meaning.messages.stored import Ballot, Declaration, Reading
from nomicbot.meaning.sayings import Reworded

_CANDIDATE = r"(?:as )?an? (?:candidate|nominee)"
_OFFICE = (
    r"(?: (?:for|as|in|to be) (?:the |this )?(?:election(?: for)? ?)?(?:(?:office|post|position) of )?(?P<office>.*))?"
)
_STANDING = re.compile(
    rf"I (?:(?:stand|run|volunteer|(?:offer|present|propose) myself)(?= )(?: {_CANDIDATE})?"
    rf"|(?:nominate myself|put (?:myself|my name) forward)(?: {_CANDIDATE})?|declare myself {_CANDIDATE}"
    rf"|(?:declare|announce|submit) my candida(?:cy|ture)|(?:throw|put|toss) my hat in(?:to)? the ring){_OFFICE}",
    re.IGNORECASE,
)
_OWN_VOTE = re.compile(r"I (?:vote|cast my vote) for (?:me|myself)(?: in (?:the|this) election)?", re.IGNORECASE)


def _plain(text: str, offices: list[str]) -> Reworded:
    """Nothing, unless just one election can be meant."""
    if _OWN_VOTE.fullmatch(text) and len(offices) == 1:
        return Reworded([f"I vote for myself as {offices[0]}"])
    if not (found := _STANDING.fullmatch(text)):
        return Reworded()
    meant = [office for office in offices if (found["office"] or office).casefold() == office.casefold()]
    return Reworded([f"I stand for {meant[0]}"] if len(meant) == 1 else [])


def restated(kernel: Kernel, reading: Reading, knows: Callable[[str], bool]) -> Reading:
    """It is noted, so that learning more words changes no game's past."""
    offices = list(kernel.state.keys(kinds.ELECTION))
    if not offices or not (reading.rewordable or reading.remarks):
        return reading
    announcements, remarks = list(reading.announcements), reading.remarks
    for place, each in enumerate(announcements):
        text = each.text if isinstance(each, Declaration) else each.said if isinstance(each, Ballot) else ""
        if not text or each.doubt or each.said_doubt or knows(text):
            continue
        key = f"reworded/{kernel.context.entry}/{digest(f'in an election: {text}')}"
        for plain in kernel.read_once(key, Reworded, partial(_plain, text, offices)).sentences:
            announcements[place], remarks = Declaration(text=plain), [it for it in remarks if it != text]
    return replace(reading, announcements=announcements, remarks=remarks)
