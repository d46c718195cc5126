"""A proposal as a document: filed with its changes read, and enacted if a rule adopts it."""

import logging
from dataclasses import replace
from typing import Any

import msgspec

from nomicbot.engine import chance, questions, roster
from nomicbot.engine.faults import MISTAKES, Refusal, RuleFault
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.orders import Executor
from nomicbot.engine.rulekeepor import FOUNDING, digest
from nomicbot.engine.shipped_sets import cite
from nomicbot.engine.state import State
from nomicbot.meaning.changes import Change, apply_changes, transmutes
from nomicbot.meaning.changes.counting import Counts, Tally
from nomicbot.meaning.changes.rulebook import Result

log = logging.getLogger(__name__)

LONGEST = 100_000
MOST_WAITING = 250_000
"""Characters of one author's that may wait for a distribution, so that nobody can hold up the others' proposals."""
_HEADING = 100
FORGERY = "no rule can forge or alter a proposal's text"
FILED = frozenset({"title", "text", "author", "submitted", "public", "published", "message", "changes", "enacted"})
_SHAPES: dict[str, dict[str, Any]] = {
    "proposal": {"status": str, "votes": dict[str, str], "weights": dict[str, int], "reasons": list[str]}
    | dict.fromkeys(("distributed", "closed", "resolved", "for", "against", "quorum", "players"), int),
    "case": {"judges": list[str], "invoked": int, "judged": int}
    | dict.fromkeys(("status", "statement", "invoker", "judge", "verdict"), str),
}
"""What the reports read. Any rule may write these, but only in their proper shape."""


def check_writing(state: State, kind: str, key: str, name: str, value: Any) -> None:
    if kind not in _SHAPES:
        return
    if kind == "proposal" and (name in FILED or not state.object(kind, key)):
        raise RuleFault(FORGERY)
    try:
        int(key)
        if value is not None and type(value) is not _SHAPES[kind].get(name, type(value)):
            msgspec.convert(value, _SHAPES[kind][name])
    except ValueError as error:
        raise RuleFault(f'{kind} {key} cannot have that as its "{name}": {error}') from None


def _waiting(state: State, author: str) -> int:
    pending = [found for _, found in state.objects("proposal", "pending")]
    names = {
        name for name in {it["author"] for it in pending} if roster.person(state, name) == roster.person(state, author)
    }
    return sum(len(it["text"]) + len(it.get("title", "")) + _HEADING for it in pending if it["author"] in names)


def file(kernel: Kernel, author: str, title: str | None, text: str) -> int:
    if len(text) > LONGEST:
        raise Refusal(f"a proposal is at most {LONGEST:,} characters long")
    if _waiting(kernel.state, author) + len(text) + len(title or "") > MOST_WAITING:
        raise Refusal(
            f"one player's share of a distribution is at most {MOST_WAITING:,} characters, "
            "so send this again once your other proposals have gone out"
        )
    first = kernel.state.get("game", "", "first proposal") or kernel.value("first proposal number") or 1
    number, context = chance.number(kernel, "proposal", least=first), kernel.context
    filed = {"title": title, "text": text, "author": author, "submitted": context.now, "message": context.entry}
    kernel.state.update("proposal", str(number), filed | {"public": bool(context.message and context.message.public)})
    changes(kernel, number)
    return number


def read(kernel: Kernel, text: str) -> list[Change]:
    return kernel.state.once(f"changes/{digest(text)}", list[Change], lambda: kernel.readers.changes(text))


def changes(kernel: Kernel, number: int) -> list[Change]:
    restated = kernel.state.note(f"restated/{number}")
    return read(kernel, kernel.state.get("proposal", str(number), "text", "") if restated is None else restated)


def _cited(kernel: Kernel, result: Result) -> Result:
    """Applying a change knows no game, so it cannot say under which rule a change is void."""
    if result.outcome != "void" or result.reason.startswith("Under Rule"):
        return result
    return replace(
        result, reason=result.reason.replace(" is void.", f" is void{cite(kernel.state, 'rule changes')}.", 1)
    )


def carry_out(kernel: Kernel, number: int) -> tuple[list[Result], Executor]:
    """If the changes trip a bug, none is made, and all wait for a ruling."""
    executor, mark = Executor(kernel, number), kernel.mark()
    try:
        results = executor.renumber(apply_changes(changes(kernel, number), executor))
        executor.reconcile()
        return [_cited(kernel, result) for result in results], executor
    except MISTAKES:
        log.exception("Proposal %d tripped a bug", number)
        kernel.undo(mark)
    text = kernel.state.get("proposal", str(number), "text")
    return [Result(text, "referee", "A fault in the bot stopped this change.")], Executor(kernel, number)


def count(kernel: Kernel, text: str) -> Counts:
    """Of a proposal that is not filed yet."""
    if len(text) > LONGEST:
        return Counts(rules=0, others=0, unread=1)

    def is_effect(words: str) -> bool:
        with kernel.dry_run(kernel.context.now):
            return Executor(kernel, FOUNDING).try_effect(words)[0] != "referee"

    found = kernel.read_once(f"changes/{digest(text)}", list[Change], lambda: kernel.readers.changes(text))
    return Tally(Executor(kernel, FOUNDING), is_effect).count(found)


def unlocks(kernel: Kernel, number: int) -> bool:
    """Whether it would make an immutable rule mutable. Only a dry run can tell, since that may be conditional."""
    if not transmutes(changes(kernel, number)):
        return False
    with kernel.dry_run(kernel.context.now):
        return carry_out(kernel, number)[1].unlocked


def enact(kernel: Kernel, number: int) -> None:
    state, context, key = kernel.state, kernel.context, str(number)
    if state.get("proposal", key, "status") != "adopted" or state.get("proposal", key, "enacted"):
        raise RuleFault(f"Proposal {number} is not waiting to take effect")
    state.set("proposal", key, "enacted", [context.now, context.entry])
    results, executor = carry_out(kernel, number)
    executor.finish()
    state.set("proposal", key, "changes", msgspec.to_builtins(results))
    executor.settle()
    if unread := [result.text for result in results if result.outcome == "referee"]:
        questions.ask(kernel, f"proposal {number}", "changes", proposal=number, first=unread[0][:200])
