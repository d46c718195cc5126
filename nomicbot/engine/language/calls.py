"""Doing an action for a player who is not asking for it now: as an effect, a carried motion, or a sealed act."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from nomicbot.engine import renumbering, roster
from nomicbot.engine.compiled import digest_of
from nomicbot.engine.faults import Declined, Exhausted, Refusal, RuleFault
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import things
from nomicbot.engine.language.scope import STEPS, Futile, Scope
from nomicbot.engine.language.values import Thing
from nomicbot.engine.records import Message
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.messages.bound import Action
from nomicbot.meaning.messages.stored import Reading


class Intent(Struct, omit_defaults=True):
    """An action as it was announced, to be done later."""

    action: Action
    rule: int
    author: str
    name: str
    sent: int
    verb: str = ""
    sentence: str = ""

    def hook(self, kernel: Kernel) -> Hook:
        """If its sentence has been amended since, the one that has taken its place."""
        hooks = [hook for hook in kernel.ruleset.hooks("action", self.action.name) if _verb(hook) == self.verb]
        rule = renumbering.present(kernel.state, self.rule)
        own = [hook for hook in hooks if hook.rule == rule] if self.verb else hooks
        if not own or own[0].declared.fallback:
            raise Refusal("no rule allows that any longer")
        return next((hook for hook in own if hook.sentence and digest_of(hook.sentence) == self.sentence), own[0])


def _verb(hook: Hook) -> str:
    return hook.sentence.verb.key if isinstance(hook.sentence, core.Action) else ""


def intent(kernel: Kernel, hook: Hook, action: Action) -> Intent:
    message, sentence = kernel.context.message, digest_of(hook.sentence) if hook.sentence else ""
    assert message
    return Intent(action, hook.rule, message.author, message.name, kernel.context.now, _verb(hook), sentence)


@contextmanager
def on_behalf(kernel: Kernel, author: str, name: str, action: Action) -> Iterator[None]:
    """As if it had just been posted to the list. What the rules reply is for nobody."""
    context, said = kernel.context, len(kernel.context.said)
    outer = context.message, context.action, context.firing.unprompted
    context.message, context.action, context.firing.unprompted = Message(author, Reading(), name, True), action, True
    try:
        yield
    except Exhausted:
        if outer[0]:
            raise
        raise Refusal("too much was done at that moment") from None
    finally:
        context.message, context.action, context.firing.unprompted = outer
        del context.said[said:]


def call_code(s: Scope, player: Thing | None, name: str, arguments: dict[str, Any]) -> None:
    """Have a player do the action of a rule with code, free of its vetoes."""
    hooks = [hook for hook in s.kernel.ruleset.hooks("action", name) if not hook.sentence and not hook.declared.sealed]
    if not (hooks and player and things.exists(s, player)) or s.context.secret:
        raise Futile("no rule in force allows that")
    s.charge(STEPS, 1000)
    actor = things.nickname(s.state, player)
    with on_behalf(s.kernel, roster.address(s.state, actor) or "", actor, Action(name, arguments, f"I {name}")):
        try:
            s.kernel.call(hooks[0], (actor,), arguments, actor)
        except (Declined, Refusal, RuleFault) as stop:
            raise Futile(str(stop) or "no rule in force allows that") from None
