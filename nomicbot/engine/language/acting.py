"""What a message's actions ask of the rule language."""

from nomicbot.engine import holdings, roster
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.faults import Exhausted
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel, Mark
from nomicbot.engine.language import changes, deciding, elections, events, history, settling, things, voting
from nomicbot.engine.language.attempts import Attempt
from nomicbot.engine.language.calls import on_behalf
from nomicbot.engine.language.history import Deed
from nomicbot.engine.records import Message
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.messages.bound import Action


def act(kernel: Kernel, hook: Hook, action: Action, actor: str) -> None:
    """Raises the first reason why it cannot be done."""
    if isinstance(hook.sentence, core.Status):
        elections.take_part(kernel, hook, hook.sentence.name, action, actor)
    elif hook.sentence and hook.declared.fallback:
        deciding.answer(kernel, action.name, actor, action.arguments["motion"])
    elif hook.declared.fallback:
        kernel.call(hook, (actor,), action.arguments, actor)
    else:
        deciding.carry_out(kernel, Attempt(kernel, hook, action, actor), actor, action.name == "propose")


def finish(kernel: Kernel, hook: Hook | None, since: Mark) -> None:
    """Once an action that is not sealed has succeeded. Code words its own receipts, but not what sentences pay."""
    context, state, done = kernel.context, kernel.state, len(kernel.state.trail)
    if (
        context.message
        and not context.message.public
        and all(it.kind != kinds.HISTORY for it in state.trail[since[0] :])
    ):
        # Nobody has heard of it, and a rule that was looked at now might show that it had been sent.
        holdings.tell_rules(kernel, since[0])
    else:
        settling.complete(kernel, since)
    if hook and hook.sentence:
        lines = changes.described(state, state.trail[since[0] :])
        context.said += lines or [changes.UNCHANGED][: context.drew]
    elif hook and (paid := [it for it in state.trail[done:] if it.kind == "holdings"]):
        triggers = {it.rule for it in kernel.ruleset.of_kind("on") if it.sentence}
        context.said += changes.described(state, [it for it in paid if it.rule in triggers])


def _unasked(kernel: Kernel, message: Message, name: str, since: Mark, deed: Deed | None = None) -> None:
    context = kernel.context
    context.cause = f"{context.cause}/{name}"
    try:
        with on_behalf(kernel, message.author, message.name, Action(name, {}, "")):
            if deed:
                events.note(kernel, deed)
            settling.complete(kernel, since)
    except Exhausted:
        kernel.undo(since)


def note_ballot(kernel: Kernel, message: Message, action: Action, posted: bool, counted: bool) -> None:
    mark, actor, given = kernel.mark(), roster.at(kernel.state, message.author), action.arguments
    if voting.sent(kernel, actor, given["proposal"], given.get("choice"), posted, counted):
        _unasked(kernel, message, "posted", mark)


def hears_post(kernel: Kernel, entry: int, message: Message) -> bool:
    """Only mail that arrived after a rule first asked about posting is played for that alone."""
    noted = kernel.state.note(history.POSTS) if message.public and not message.ballots_only else None
    return noted is not None and entry > noted[0]


def note_post(kernel: Kernel, message: Message) -> None:
    name = roster.player(kernel.state, roster.at(kernel.state, message.author))
    if name and not kernel.over and hears_post(kernel, kernel.context.entry, message):
        kernel.context.cause = str(kernel.context.entry)
        _unasked(kernel, message, "post", kernel.mark(), Deed("post", poster := things.player(kernel.state, name)))
        if message.text:
            _unasked(kernel, message, "text", kernel.mark(), Deed("post text", poster, (message.text,)))
