"""Does one action of a message, whole or not at all, under the hook that grants it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

from nomicbot import times
from nomicbot.engine import ballots, budget, claims, roster
from nomicbot.engine.applying import announcements, draws
from nomicbot.engine.applying.announcements import PROCEDURES
from nomicbot.engine.faults import Declined, Exhausted, Overrun, Refusal, RuleFault, Stop
from nomicbot.engine.hooks import Hook
from nomicbot.engine.host import SEALED
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import acting, attempts
from nomicbot.engine.records import Message, Result
from nomicbot.engine.shipped_sets import rule_on
from nomicbot.meaning.messages.bound import Action
from nomicbot.meaning.messages.stored import Reading

_OVER_BUDGET = "the message has used up the time that may be spent on it, so send the rest separately"
_KEPT = "your ballot is kept, and is cast once the rule on voting works, so you need not send it again"


class Performer:
    """For one pass over a message."""

    def __init__(self, kernel: Kernel, message: Message) -> None:
        self._kernel = kernel
        self._context = kernel.context
        self._message = message
        self._done = list(kernel.journal.succeeded(message.twin)) if message.twin else []
        self._counts: dict[str, int] = defaultdict(int)
        self._exhausted = self._begun = False

    def declines(self, action: Action, hook: Hook) -> bool:
        """A phrase that takes any words needs its hook to say whether they are its business."""
        if hook.sentence or not any(":text}" in pattern for pattern in hook.declared.phrases):
            return False
        return isinstance(self._rehearse(action, hook), Declined)

    def would_succeed(self, action: Action, hook: Hook) -> bool:
        """As far as the rule's own code is concerned."""
        return self._rehearse(action, hook) is None

    def _rehearse(self, action: Action, hook: Hook) -> Stop | None:
        with self._kernel.dry_run(self._context.now) as context:
            context.action = action
            try:
                actor = roster.at(self._kernel.state, self._message.author)
                self._kernel.call(hook, (actor,), action.arguments, actor)
            except Stop as stop:
                return stop
        return None

    def perform(self, action: Action, hook: Hook | None) -> Result | None:
        """None if the hook declines the words."""
        kernel, context = self._kernel, self._context
        sealed = action.name in ballots.ACTIONS or (hook is not None and attempts.is_sealed(kernel, hook))
        result = Result(
            action.text, action.name, action.arguments, rule=max(hook.rule, 0) if hook else 0, sealed=sealed
        )
        if (action.name, action.arguments) in self._done:
            self._done.remove((action.name, action.arguments))
            result.ok = result.repeated = True
            return result

        self._counts[action.name] += 1
        context.cause = f"{self._message.twin or context.entry}/{action.name}/{self._counts[action.name]}"
        context.action, context.sealed, context.drew = action, sealed, False
        context.failed.clear()
        mark, fault = kernel.mark(), False
        try:
            if action.name in ballots.ACTIONS and self._keep_ballot(action, result, only_if_waiting=True):
                return result
            if self._exhausted and not (action.name in ballots.ACTIONS and hook and hook.trusted):
                raise Exhausted
            with nullcontext() if sealed else self._within_budget():
                self._act(action, hook, result)
                # An application tells the rules itself, since whether it stands depends on all that it sets off.
                if not (sealed or action.name == "apply"):
                    acting.finish(kernel, hook, mark)
            result.ok = True
            result.said = ["The result depends on a draw."] if context.dry and context.drew else context.said[mark[2] :]
        except (Stop, Exhausted) as stop:
            kernel.undo(mark)
            if isinstance(stop, Declined):
                return None
            self._exhausted |= isinstance(stop, Exhausted)
            result.reason = _OVER_BUDGET if isinstance(stop, Exhausted) else str(stop)
            result.rule = getattr(stop, "rule", 0) or result.rule
            if fault := isinstance(stop, RuleFault):
                result.reason = ("the rule" if hook and hook.sentence else "the rule's code") + f" failed: {stop}"
            result.said = [] if context.dry else draws.told_under(kernel, context.cause)
        finally:
            context.action, context.sealed = None, False
        if action.name in ballots.ACTIONS and context.failed:
            ballots.note_overruns(kernel, action.arguments["proposal"])
            overran = any(isinstance(found, Overrun) for _, found in context.failed.values())
            if not result.ok and (overran or (fault and not self._has_voted(action))):
                self._keep_ballot(action, result)
        return result

    @contextmanager
    def _within_budget(self) -> Iterator[None]:
        """Where a message ran out of time depends on the machine, so that is noted."""
        context, granted = self._context, budget.granted()
        key = f"{context.cause}/overrun/message"
        if not context.dry and (key in context.overruns or self._kernel.state.note(key)):
            raise Exhausted
        timed = granted if granted and (context.dry or context.entry >= granted.first_entry) else None
        try:
            with budget.spending(timed):
                if self._begun:
                    budget.require()
                self._begun = True
                yield
        except Exhausted:
            if timed and timed.spent > timed.seconds and not context.dry:
                context.overruns[key] = "out of time"
            raise

    def _has_voted(self, action: Action) -> bool:
        state = self._kernel.state
        voter = roster.person(state, roster.at(state, self._message.author))
        return state.get(SEALED, f"{ballots.VOTING}/{action.arguments['proposal']}", f"@{voter}") is not None

    def _keep_ballot(self, action: Action, result: Result, only_if_waiting: bool = False) -> bool:
        kernel, voter = self._kernel, roster.at(self._kernel.state, self._message.author)
        if only_if_waiting and not ballots.must_wait(kernel, action.arguments["proposal"], voter):
            return False
        result.kept = ballots.keep(kernel, voter, action.name, action.arguments, self._message.public)
        if result.kept:
            result.reason = f"{result.reason.rstrip('.')}; {_KEPT}" if result.reason else _KEPT
        return result.kept

    def _act(self, action: Action, hook: Hook | None, result: Result) -> None:
        kernel, message = self._kernel, self._message
        game, actor = kernel.state.object("game", ""), roster.at(kernel.state, message.author)
        barred = self._context.now < game["start"] or "ended" in game or kernel.ruleset.hooks("veto", action.name)
        barred = barred or kernel.ruleset.hooks("veto", "act")
        if hook and barred and self.declines(action, hook):
            raise Declined
        if self._context.now < game["start"]:
            result.rule = 0
            raise Refusal(f"the game does not begin until {times.written(game['start'])}")
        if hook is None and action.name in PROCEDURES:
            if "final" in game:
                raise Refusal("the result of the game is final")
            PROCEDURES[action.name](kernel, message, actor, **action.arguments)
            return
        if hook is None or not kernel.goes_on(
            hook.rule, action.arguments.get("case") if action.name == "judge" else ""
        ):
            result.rule = 0
            raise Refusal("the game is over" if "ended" in game else "no rule in force allows that")
        self._admit(action, hook, actor, result)
        act = partial(acting.act, kernel, hook, action, actor)
        if action.name == "judge" and not hook.sentence and claims.allowed(kernel.state):
            announcements.judge(kernel, actor, action.arguments["case"], action.arguments["verdict"], act)
        else:
            act()

    def _admit(self, action: Action, hook: Hook, actor: str, result: Result) -> None:
        """Raises the reason why the actor cannot do it in this message."""
        kernel = self._kernel
        heard = self._message.public or hook.declared.private or (result.sealed and not hook.declared.sealed)
        entitled = hook.declared.anyone or roster.player(kernel.state, actor)
        if not (heard and entitled) and self.declines(action, hook):
            raise Declined
        if not heard:
            result.rule, result.needs_list = rule_on(kernel.state, "announcements"), True
            raise Refusal("that is done by announcement, so it must be posted to the list")
        if not entitled:
            raise Refusal('only a player can do that; to join, post "I register." to the list')


def cast_kept_ballots(kernel: Kernel, proposal: str) -> None:
    """At the close. A voter whose ballot the mended rule refuses is told."""
    state, context = kernel.state, kernel.context
    outer, cause = (context.message, context.action), context.cause
    for person in sorted(name for name in state.object(ballots.KEPT_BALLOTS, proposal) if name.startswith("@")):
        voter = roster.latest_name(state, person[1:])
        for name, arguments, public in ballots.kept(state, proposal, voter):
            action, hooks, mark = Action(name, arguments, ""), kernel.ruleset.hooks("action", name), kernel.mark()
            context.message = Message(roster.address(state, voter) or "", Reading(), public=public)
            context.action, context.sealed, context.cause = action, True, f"{cause}/{person}"
            context.spent.clear()
            context.firing.meters.clear()
            try:
                if not hooks:
                    raise Refusal("no rule in force allows that")
                acting.act(kernel, hooks[0], action, voter)
            except Stop as stop:
                kernel.undo(mark)
                kernel.notify("kept_ballot", voter, proposal=proposal, reason=str(stop))
            finally:
                context.message, context.action, context.sealed, context.cause = *outer, False, cause
        state.set(ballots.KEPT_BALLOTS, proposal, person, None)
    ballots.note_overruns(kernel, proposal)
