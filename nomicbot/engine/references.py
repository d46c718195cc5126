"""The public facts to which a message's references are bound."""

from collections.abc import Collection, Sequence

from nomicbot.engine import calendar, roster
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import things
from nomicbot.engine.language.scope import Scope
from nomicbot.meaning.messages.bound import Proposal
from nomicbot.meaning.phrases import Words, second_word

_SEASONING = 24
"""A blanket vote passes over what has been open for less than this part of a cycle, so it cannot be ambushed."""


class PublicFacts:
    def __init__(self, kernel: Kernel, author: str, public: bool = True) -> None:
        self._kernel = kernel
        self._state = kernel.state
        self._author = author
        self._public = public

    def is_private(self) -> bool:
        return not self._public

    def player(self, written: str) -> str | None:
        name = self.sender() if written.lower() in ("me", "myself") else written
        return roster.player(self._state, roster.named(self._state, name) or "")

    def is_thing(self, written: str) -> bool:
        """Whether words could name one. What a bare number stands for is left to the action."""
        return things.looks_like_one(Scope(self._kernel, 0), written)

    def knows(self, sentence: str, exactly: bool = False) -> bool:
        """A phrase that takes any words does not count, or it could swallow a ballot."""
        if not (patterns := self._kernel.ruleset.closed_phrases_with(second_word(sentence))):
            return False
        words = Words(sentence)
        matches = (it.match(words, self.player, self.is_thing) for it in patterns)
        return any(match and not match.doubt and not (exactly and match.rest) for match in matches)

    def sender(self) -> str:
        return roster.at(self._state, self._author)

    def proposal(self, number: int) -> Proposal | None:
        found = self._state.object("proposal", str(number))
        if not found:
            return None
        if not (found["public"] or "distributed" in found or "published" in found):
            return Proposal(number, None, "", found.get("status", ""), None)
        author = roster.latest_name(self._state, found["author"])
        return Proposal(number, found.get("title"), author, found.get("status", ""), found.get("distributed"))

    def open_proposals(self) -> Sequence[Proposal]:
        keys = [key for key, found in self._state.objects("proposal", "open") if "closed" not in found]
        return [found for key in keys if (found := self.proposal(int(key)))]

    def seasoned(self, proposal: Proposal) -> bool:
        return (self._kernel.context.now - (proposal.distributed or 0)) * _SEASONING >= calendar.cycle(self._kernel)

    def choices(self) -> Collection[str]:
        return ("for", "against", "abstain") if self._kernel.value("may abstain") else ("for", "against")

    def is_referee(self) -> bool:
        return roster.is_referee(self._state, self._author)

    def open_cases(self) -> Sequence[int]:
        sender, cases = self.sender(), self._state.objects("case", "open")
        return [int(key) for key, case in cases if roster.latest_name(self._state, case.get("judge", "?")) == sender]
