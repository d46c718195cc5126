"""What a message would do, found by doing it and undoing it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from nomicbot.engine import ballots, budget, proposals, roster
from nomicbot.engine.actions import apply_message, first_result
from nomicbot.engine.faults import Refusal
from nomicbot.engine.records import Message, Result
from nomicbot.engine.references import PublicFacts
from nomicbot.letter import Letter
from nomicbot.meaning.messages.binding import bind
from nomicbot.meaning.messages.bound import Action
from nomicbot.meaning.sayings import MOST_ACTIONS
from nomicbot.speaker import intake
from nomicbot.store.game import Store


@contextmanager
def tried(store: Store, message: Message, now: int) -> Iterator[list[Result]]:
    """Inside the block, the game is as the message would leave it."""
    with store.kernel.dry_run(now):
        yield apply_message(store.kernel, message)


def file_refused(store: Store, message: Message, results: list[Result]) -> None:
    """Inside `tried`. A proposal that would be refused, as one out of turn is, can then be forecast all the same."""
    kernel = store.kernel
    actor = roster.player(kernel.state, roster.at(kernel.state, message.author))
    for result in results:
        if actor and result.action == "propose" and not result.ok:
            with suppress(Refusal):
                number = proposals.file(kernel, actor, **result.arguments)
                kernel.state.set("proposal", str(number), "status", "pending")


def attempts_anything(store: Store, message: Message) -> bool:
    """It stops at the first action, on a small budget, since the sender may be anybody."""
    with store.kernel.dry_run(store.now), budget.granting(budget.Budget(budget.SECONDS / 10)):
        return first_result(store.kernel, message) is not None


def ballots_in(store: Store, message: Message) -> set[int]:
    """The proposals on which it would vote, or take a vote back."""
    with store.kernel.dry_run(store.now):
        items = islice(bind(message.reading, PublicFacts(store.kernel, message.author)), MOST_ACTIONS)
        return {it.arguments["proposal"] for it in items if isinstance(it, Action) and it.name in ballots.ACTIONS}


def would_do(store: Store, letter: Letter, public: bool) -> list[Result]:
    """A preview does nothing, so it would do nothing. Private mail in which nothing is found is told so."""
    message = intake.read(store, letter, public)
    with tried(store, message, store.now) as results:
        if message.reading.preview:
            return []
        if results or public or message.reading.queries or intake.is_also_posted(store, letter):
            return results
        return [Result(letter.own_text, reason="no action or question was found in it")]
