"""The public facts to which a message's references are bound."""

from collections.abc import Collection, Iterable, Sequence

from nomicbot.engine import ballots, calendar, claims, language_kinds, roster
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

    def has_open_motions(self) -> bool:
        return any(self._state.keys(language_kinds.MOTION, "open"))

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

    def filed(self) -> Sequence[int]:
        context = self._kernel.context
        entries = (context.entry, context.message and context.message.twin)
        return [int(key) for key, found in self._state.objects("proposal", "pending") if found["message"] in entries]

    def unvoted(self, proposals: Iterable[int]) -> list[int]:
        state = self._state
        if not (voter := roster.player(state, self.sender())):
            return []
        key = f"@{roster.person(state, voter)}"
        return sorted(
            number
            for number in proposals
            if key not in state.object(ballots.SEALED, f"{ballots.VOTING}/{number}")
            and key not in state.object(ballots.KEPT_BALLOTS, str(number))
        )

    def open_under(self, number: int) -> Sequence[str]:
        nouns: list[str] = [noun for noun in claims.NOUNS if claims.Claim(noun, number).is_open(self._state)]
        return nouns + ["motion"] * (self._state.get(language_kinds.MOTION, str(number), "status") == "open")

    def was_judge(self, case: int) -> bool:
        found = self._state.object("case", str(case))
        judges = [roster.latest_name(self._state, name) for name in found.get("judges", [])]
        return "verdict" not in found and self.sender() in judges

    def choices(self) -> Collection[str]:
        return ("for", "against", "abstain") if self._kernel.value("may abstain") else ("for", "against")

    def is_referee(self) -> bool:
        return roster.is_referee(self._state, self._author)

    def open_cases(self) -> Sequence[int]:
        sender, cases = self.sender(), self._state.objects("case", "open")
        return [int(key) for key, case in cases if roster.latest_name(self._state, case.get("judge", "?")) == sender]
