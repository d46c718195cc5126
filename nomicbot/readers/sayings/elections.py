"""Candidacies and votes for an officer, in other words than an open election takes."""

import re

from nomicbot.meaning.sayings import Miss, Play, Reworded
from nomicbot.readers.sayings.nearness import MOST_NAMED
from nomicbot.readers.sayings.remarks import any_of

_CANDIDATE = r"(?:as )?an? (?:candidate|nominee)"
_OFFICE = (
    r"(?: (?:for|as|in|to be) (?:the |this )?(?:election(?: for)? ?)?(?:(?:office|post|position) of )?(?P<office>.*))?"
)
_CANDIDACY = re.compile(
    rf"I (?:(?:stand|run|volunteer|(?:offer|present|propose) myself)(?= )(?: {_CANDIDATE})?"
    rf"|(?:nominate myself|put (?:myself|my name) forward)(?: {_CANDIDATE})?|declare myself {_CANDIDATE}"
    rf"|(?:declare|announce|submit) my candida(?:cy|ture)|(?:throw|put|toss) my hat in(?:to)? the ring){_OFFICE}",
    re.IGNORECASE,
)
_OWN_VOTE = re.compile(r"I (?:vote|cast my vote) for (?:me|myself)(?: in (?:the|this) election)?", re.IGNORECASE)
_FOR_AN_OFFICER = re.compile(r"I vote (?i:for) (?:myself|[A-Z]).{0,25}? (?:(?:as|for) [A-Z]|in .*[Ee]lection)")
_FOR_SOMEBODY = re.compile(r"\bvot(?:e|ing) for ([\w-]+)(?![\w'-])", re.IGNORECASE)
_OTHER_FORM = "it does not have the form that the election takes"
_SELF = any_of(r"i im me my myself ^standing ^running ^candidate")
_STANDING = any_of(r"stand(?:ing)? run(?:ning)? candida\w+ nominat\w+ volunteer\w* hat name (?:put|count|sign)_me")
_VOTING = any_of("votes? voting ballot elect choose choice pick back support endorse nominate")
_UNMEANT = any_of(
    r"not never no if unless would might may should could maybe voted was were against who think thanks? \w+n't"
)


def plain(text: str, offices: list[str]) -> Reworded:
    """Nothing, unless just one election can be meant."""
    if _OWN_VOTE.fullmatch(text) and len(offices) == 1:
        return Reworded([f"I vote for myself as {offices[0]}"])
    if not (found := _CANDIDACY.fullmatch(text)):
        return Reworded()
    meant = [office for office in offices if (found["office"] or office).casefold() == office.casefold()]
    return Reworded([f"I stand for {meant[0]}"] if len(meant) == 1 else [])


def missed(text: str, play: Play) -> Miss | None:
    """The signs are an office, one player, and a word of standing or voting, or no other words at all."""
    if not play.offices:
        return Miss("no election is open") if _FOR_AN_OFFICER.match(text) else None
    if _UNMEANT.search(text):
        return None
    named = [office for office in play.offices if any_of(re.escape(office).replace(r"\ ", "_")).search(text)]
    on_topic = named or re.search(r"(?i)\b(?:election|candida\w+)\b", text)
    words = {word: play.player(word) for word in re.findall(r"[\w-]+(?:'s)?", text)}
    people = set(filter(None, words.values()))
    others = {word.casefold() for word, player in words.items() if not player} - set(" ".join(named).casefold().split())
    slogan = named and others and others <= {"for", "as", "the"}
    voting = _VOTING.search(text) and (on_topic or ({"i", "vote"} <= others <= {"i", "cast", "my", "vote", "for"}))
    standing = _STANDING.search(text) or (people and "i" not in others and (slogan or voting))
    reason, offices = _OTHER_FORM, (named or play.offices)[:MOST_NAMED]
    if on_topic and standing and _SELF.search(text) and people <= {play.player("me")}:
        return Miss(reason, [f"I stand for {office}." for office in offices], len(offices) == 1)
    if len(people) == 1 and (slogan or voting):
        meant = [f"I vote for {min(people)} as {office}." for office in offices]
        return Miss(reason, meant, len(meant) == 1, offered=len(meant) == 1)
    return None


def missed_vote(text: str, play: Play) -> Miss | None:
    """A vote for no known proposal is meant for an open election if it is for a player."""
    found = _FOR_SOMEBODY.search(text)
    if not (found and play.offices and (player := play.player(found[1]))):
        return None
    offices = [office for office in play.offices if office.casefold() in text.casefold()] or play.offices
    return Miss(_OTHER_FORM, [f"I vote for {player} as {office}." for office in offices[:MOST_NAMED]])
