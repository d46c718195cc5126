"""Which proposals a reference means, given the docket."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from nomicbot.meaning.messages import reasons
from nomicbot.meaning.messages.bound import Docket, Proposal
from nomicbot.meaning.messages.mentions import numbers_in_talk, span, words_of
from nomicbot.meaning.messages.stored import (
    Authored,
    Ballot,
    Blanket,
    Implied,
    Numbered,
    Reading,
    Reference,
    Titled,
)

_AROUND_TITLES = frozenset(
    {"and", "the", "proposal", "proposals", "one", "my", "on", "&", "too", "also", "please"}
    | {"titled", "entitled", "called", "named", "about"}
)
_CANDIDACY = re.compile(r"(.+?) (?:for|as) (.+)")


class UnresolvedError(Exception):
    """The reason why a reference names no proposals for certain."""

    def __init__(self, reason: str, near: bool = True) -> None:
        self.reason = reason
        self.near = near
        """It resembles a reference to some proposal, so it is not just talk."""


class Resolver:
    def __init__(self, reading: Reading, docket: Docket) -> None:
        self._reading = reading
        self._docket = docket
        self._sure: dict[int, set[int]] = {}
        self.left_out: list[int] = []
        """The open proposals that the last blanket vote passed over."""
        self.withheld: list[int] = []
        """Those that it passed over because the message talks of them."""

    def numbers(self, references: Iterable[Reference]) -> list[int]:
        return list(dict.fromkeys(number for each in references for number in self._numbers(each)))

    @cached_property
    def voted(self) -> set[int]:
        """Every proposal that some ballot of the message is about."""
        apart, numbers = Resolver(self._reading, self._docket), set()
        for ballot in self._reading.announcements:
            if isinstance(ballot, Ballot) and not ballot.doubt:
                with suppress(UnresolvedError):
                    numbers.update(apart.numbers(ballot.references))
        return numbers

    def unanswered(self, ballot: Ballot) -> list[int]:
        """The open proposals that an unread vote is on, and that no other vote of the message names."""
        told: set[int] = set()
        for other in self._reading.announcements:
            if other is ballot:
                break
            told.update(self._surely(other) if isinstance(other, Ballot) and other.unread else ())
        for other in self._reading.announcements:
            told.update(self._surely(other) if isinstance(other, Ballot) and not other.unread else ())
        return [each.number for each in self._open if each.number in self._surely(ballot) - told]

    def is_answered_apart(self, number: int) -> bool:
        """Whether an unread vote of the message is on it."""
        unread = [each for each in self._reading.announcements if isinstance(each, Ballot) and each.unread]
        return bool(self._docket.unvoted([number])) and any(number in self._surely(each) for each in unread)

    def _surely(self, ballot: Ballot) -> set[int]:
        if id(ballot) not in self._sure:
            self._sure[id(ballot)] = set()
            with suppress(UnresolvedError):
                self._sure[id(ballot)].update(self.numbers(ballot.references))
        return self._sure[id(ballot)]

    def bears_on(self, talk: str, numbers: list[int]) -> bool:
        """Whether talk has a telling word from the title of one of the proposals."""
        said = {word.rstrip("s") for word in words_of(talk) if len(word) > 2} - {"the", "for", "and", "all", "against"}
        return any(word.rstrip("s") in said for each in self._open if each.number in numbers for word in _title(each))

    def _numbers(self, reference: Reference) -> list[int]:
        match reference:
            case Numbered():
                return self._numbered(reference)
            case Titled():
                try:
                    return self._titled(reference.words)
                except UnresolvedError as fault:
                    words = words_of(reference.words)
                    if [it.number for it in self._open if _title(it)[: len(words)] == words] == [reference.only]:
                        return [reference.only or 0]
                    if fault.near or reference.under is None:
                        raise
                    return [reference.under]
            case Authored():
                return self._authored(reference)
            case Implied():
                if len(self._reading.distribution) == 1:
                    return self._reading.distribution
                topic = [word for word in words_of(reference.subject) if word != "proposal"]
                if len(named := [each.number for each in self._open if topic and _title(each) == topic]) == 1:
                    return named
                raise UnresolvedError(reasons.WHICH_PROPOSAL, near=bool(self._reading.distribution))
            case Blanket():
                return self._blanket(reference)

    @cached_property
    def _open(self) -> list[Proposal]:
        # No announcement opens or closes a vote, so one look serves the whole message.
        return list(self._docket.open_proposals())

    def _numbered(self, reference: Numbered) -> list[int]:
        if not (numbers := list(span(reference))):
            raise UnresolvedError(reasons.BAD_RANGE)
        if not reference.label or len(numbers) > 1:
            return numbers
        label, proposal = words_of(reference.label.replace("|", " ")), self._docket.proposal(reference.first)
        if proposal and _describes(label, proposal):
            return numbers
        for other in self._open:
            title = _title(other)
            if (
                title
                and other.number != reference.first
                and (label == title or (reference.strict and _holds(label, title)))
            ):
                raise UnresolvedError(f'"{other.title}" is proposal {other.number}, not {reference.first}')
        if reference.strict:
            raise UnresolvedError(f'"{reference.label}" is not the title of proposal {reference.first}', near=False)
        return numbers

    def _titled(self, written: str) -> list[int]:
        words, at = words_of(written), 0
        numbers: list[int] = []
        while at < len(words):
            fitting = [each for each in self._open if (title := _title(each)) and words[at : at + len(title)] == title]
            longest = max((len(_title(each)) for each in fitting), default=0)
            fitting = [each for each in fitting if len(_title(each)) == longest]
            if len(fitting) > 1:
                raise UnresolvedError(reasons.UNKNOWN_TITLE)
            if not fitting and words[at] not in _AROUND_TITLES and not words[at].endswith("'s"):
                return self._described(words, found_some=bool(numbers))
            numbers += [each.number for each in fitting]
            at += longest or 1
        return numbers or self._described(words, found_some=False)

    def _described(self, words: list[str], found_some: bool) -> list[int]:
        """ "The hats proposal" will do if only one title has that word."""
        telling = {word.rstrip("s") for word in words if word not in _AROUND_TITLES and not word.endswith("'s")}
        fitting = [each for each in self._open if telling and telling <= {word.rstrip("s") for word in _title(each)}]
        owners = {word for word in words if word.endswith("'s")}
        fitting = [each for each in fitting if owners <= {f"{each.author.lower()}'s"}]
        if len(fitting) == 1 and not {"proposal", "one"}.isdisjoint(words) and (words[0] == "the" or owners):
            return [fitting[0].number]
        raise UnresolvedError(reasons.UNKNOWN_TITLE, near=found_some or bool(fitting))

    def _authored(self, reference: Authored) -> list[int]:
        if reference.filed:
            if len(filed := list(self._docket.filed())) != 1:
                raise UnresolvedError(reasons.WHICH_PROPOSAL)
            return filed
        author = (reference.author or self._docket.sender()).casefold()
        numbers = [
            each.number
            for each in self._open
            if author and author in (each.author.casefold(), *each.author.casefold().split()[:1])
        ]
        if len({each.author for each in self._open if each.number in numbers}) != 1:
            raise UnresolvedError(reasons.WHICH_PROPOSAL, near=bool(numbers))
        if len(numbers) != (reference.count or (len(numbers) if reference.plural else 1)):
            raise UnresolvedError(f"that author's open proposals are {listed(numbers)}")
        return [number for number in numbers if not reference.plural or number in self._covered or self._passed(number)]

    def _passed(self, number: int) -> bool:
        self.left_out.append(number)
        return False

    @cached_property
    def _covered(self) -> list[int]:
        seen = {each.distributed for each in self._open if each.number in self._reading.seen}
        return self._reading.distribution or [
            each.number for each in self._open if self._docket.seasoned(each) or each.distributed in seen
        ]

    def _blanket(self, blanket: Blanket) -> list[int]:
        covered = blanket.among or self._covered
        if blanket.motions and self._docket.has_open_motions():
            raise UnresolvedError(reasons.WHICH_PROPOSAL)
        if blanket.pointing and not (blanket.among or blanket.rest or self._reading.distribution or blanket.count):
            raise UnresolvedError(reasons.WHICH_PROPOSAL, near=False)
        passed = set(self.numbers(blanket.excepted))
        if blanket.rest:
            passed |= self._named
            self.withheld = [number for number in covered if number in self._spoken_of and number not in passed]
            passed.update(self.withheld)
        numbers = sorted(set(covered) - passed)
        if blanket.count and blanket.count != len(numbers if blanket.rest else covered):
            raise UnresolvedError(reasons.WHICH_PROPOSAL, near=False)
        self.left_out = [each.number for each in self._open if each.number not in covered and each.number not in passed]
        if not numbers:
            raise UnresolvedError(
                reasons.NONE_COVERED + (f" (it leaves out {listed(self.left_out)})" if self.left_out else "")
            )
        return numbers

    @cached_property
    def _named(self) -> set[int]:
        """Every proposal that the message votes on, or tries to, other than as one of the rest."""
        named: set[int] = set()
        for ballot in self._reading.announcements:
            if isinstance(ballot, Ballot) and ballot.doubt != reasons.LAST_ROW_ONLY and not ballot.unread:
                if self._is_other_business(ballot):
                    continue
                try:
                    named.update(self.numbers(each for each in ballot.references if not _has_rest(each)))
                except UnresolvedError as fault:
                    if fault.near or not ballot.tentative:
                        raise UnresolvedError(reasons.UNSURE_REST) from fault
                if not ballot.references:
                    raise UnresolvedError(reasons.UNSURE_REST)
        return named

    def _is_other_business(self, ballot: Ballot) -> bool:
        """Whether a rule takes its words, or they name a candidate and an office, so that it is on no proposal."""
        if ballot.said and self._docket.knows(ballot.said):
            return True
        match ballot.references:
            case [Titled(words)] if ballot.choice == "for" and (named := _CANDIDACY.fullmatch(words)):
                return not self._surely(ballot) and self._docket.knows(f"I vote for {named[1]} as {named[2]}")
        return False

    @cached_property
    def _spoken_of(self) -> set[int]:
        asides = self._reading.asides
        numbers = {number for said in asides for number in numbers_in_talk(said)}
        words = words_of(" ".join(asides))
        return numbers | {each.number for each in self._open if _title(each) and _holds(words, _title(each))}


def _has_rest(reference: Reference) -> bool:
    return isinstance(reference, Blanket) and (reference.rest or any(map(_has_rest, reference.excepted)))


def _title(proposal: Proposal) -> list[str]:
    return words_of((proposal.title or "").replace("\u2019", "'"))


def _describes(label: list[str], proposal: Proposal) -> bool:
    """Whether a label is a proposal's title, its author, or both, and nothing more."""
    title, author = _title(proposal), words_of(proposal.author)
    known = {*title, *author, *words_of(f"{proposal.author}'s by my")}
    return known.issuperset(label) and (_holds(label, title) or label == author)


def _holds(words: list[str], phrase: list[str]) -> bool:
    return f" {' '.join(phrase)} " in f" {' '.join(words)} " or not phrase


def listed(numbers: Iterable[int]) -> str:
    *others, last = map(str, numbers)
    return f"{', '.join(others)} and {last}" if others else last
