"""Answers a player's words that no rule takes, where a reader finds that they were an attempt. It changes nothing."""

from collections.abc import Callable, Collection
from functools import cached_property

from msgspec.structs import replace

from nomicbot.engine import claims, roster, suggestions
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.applying import citing
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.performing import Performer
from nomicbot.engine.records import Message, Result
from nomicbot.engine.references import PublicFacts
from nomicbot.engine.sayings import Sayings, granted
from nomicbot.meaning.messages.bound import Action, Sentence, Unclear
from nomicbot.meaning.messages.reasons import UNKNOWN_TITLE
from nomicbot.meaning.messages.stored import Declaration, Deed
from nomicbot.meaning.sayings import Grant, Occasion


def on_citing(kernel: Kernel, action: Action) -> Result | None:
    """People cite rules in talk too, but "Under Rule N, I ..." is the very form of an application."""
    reason = citing.why_not_citable(kernel, action.arguments["under"])
    own = action.arguments["text"].casefold().split()[:1] == ["i"]
    return Result(action.text, reason=reason) if reason and own else None


class NearMisses:
    """The `Play` of one message. `done` has the verbs of what it has done so far."""

    def __init__(self, kernel: Kernel, message: Message, done: Collection[str] = ()) -> None:
        self._kernel, self._message, self.done = kernel, message, done
        self._facts = PublicFacts(kernel, message.author)
        self._playing = not kernel.over and roster.player(kernel.state, self._facts.sender())
        self.player: Callable[[str], str | None] = self._facts.player
        self.knows: Callable[[str], bool] = self._facts.knows
        self.verbs, self.offices = kernel.ruleset.verbs, list(kernel.state.keys(kinds.ELECTION))

    def on_sentence(self, sentence: Sentence, occasion: Occasion) -> Result | None:
        return None if sentence.doubt else self._answer(sentence.text, occasion)

    def on_remarks(self, remarks: list[str]) -> list[Result]:
        """For words that are no announcement, such as "Buy 5 hats" or "Carol for Chair"."""
        return [found for it in remarks if (found := self._answer(it, "remark")) and not self.knows(it)]

    def on_vote(self, unclear: Unclear) -> Unclear:
        """Only the advice changes, since it is still not known what the vote was for."""
        found = self._answer(unclear.text, "vote") if self.offices and unclear.reason == UNKNOWN_TITLE else None
        return replace(unclear, reason=found.reason or "", suggestion=found.suggestion) if found else unclear

    def _answer(self, text: str, occasion: Occasion) -> Result | None:
        if not self._playing or not (miss := self._kernel.readers.miss(text, occasion, self)):
            return None
        result = Result(text, reason=miss.reason, suggestion=" or ".join(miss.meant) or None, likely=miss.likely)
        result.offer = [Declaration(text=miss.meant[0].rstrip("."))] if miss.offered else []
        return result

    @cached_property
    def grants(self) -> dict[Grant, Hook]:
        return granted(self._kernel)

    @cached_property
    def acts(self) -> bool:
        said = self._message.reading.announcements
        if any(isinstance(each, Deed) and each.name == "apply" for each in said):
            return False  # Its other sentences tell the story of the application.
        return bool(self.done) or any(self.knows(each.text) for each in said if isinstance(each, Declaration))

    @property
    def has_business(self) -> bool:
        said = [each for each in self._message.reading.announcements if not (each.doubt or each.tentative)]
        return bool(self.done) or not all(isinstance(each, Declaration) for each in said)

    def is_move(self, sentence: str) -> bool:
        return Sayings(self._kernel, self._facts, Performer(self._kernel, self._message)).would_be_read(sentence)

    def given(self, grant: Grant, text: str) -> dict[str, str]:
        return suggestions.given(self._kernel, self.grants[grant], text)

    def suggestion(self, grant: Grant, text: str) -> str:
        return suggestions.suggestion(self._kernel, self.grants[grant], text)

    def waiting(self) -> dict[str, str]:
        state = self._kernel.state
        offers = [claims.Claim("ruling", it) for it in sorted(map(int, state.keys(claims.KINDS["ruling"], "open")))]
        waiting = [*claims.open_ones(state), *offers]
        makers = {str(it): roster.player(state, it.record(state).get("by", "")) or "" for it in waiting}
        return makers | {f"motion {number}": "" for number in sorted(map(int, state.keys(kinds.MOTION, "open")))}
