"""Rulings: made by the referee, or offered and settled by the players where there is none."""

import msgspec

from nomicbot import nomic, times
from nomicbot.engine import calendar, chance, installing, proposals, questions, roster
from nomicbot.engine.faults import Refusal
from nomicbot.engine.kernel import Cited, Kernel
from nomicbot.engine.orders import Executor
from nomicbot.engine.records import Message, Position, Recomputation
from nomicbot.engine.rulekeepor import FOUNDING, rulings_on
from nomicbot.engine.shipped_sets import cite
from nomicbot.meaning.changes import apply_changes, edits_rules, orders
from nomicbot.meaning.changes.applying import leaves
from nomicbot.meaning.changes.model import Unread
from nomicbot.meaning.changes.rulebook import Outcome
from nomicbot.meaning.language.hooks import VOTING

NO_RULE_CHANGES = "a ruling cannot change a rule's text, except by restating an adopted proposal"


class Ruling(Executor):
    forbidden = frozenset({"amend", "replace", "repeal", "adopt", "reject", *VOTING})

    def __init__(self, kernel: Kernel, public: bool, offered: bool = False) -> None:
        super().__init__(kernel, FOUNDING)
        self.cause = kernel.context.cause
        self.public = public
        self.offered = offered
        self.discreet = False
        """It concerns private mail, so only its public effects may be told."""

    def make(self, text: str) -> list[str]:
        """All of it or none. Returns what each part did."""
        changes = proposals.read(self.kernel, text)
        if any(map(edits_rules, changes)):
            raise Refusal(NO_RULE_CHANGES + cite(self.state, "rule changes"))
        results = apply_changes(changes, self)
        for result in results:
            if result.outcome == "referee":
                raise Refusal(f'"{result.text}" is no ruling that the bot knows. {result.reason}')
            if result.outcome == "void":
                raise Refusal(result.reason)
        if not results:
            raise Refusal("it says nothing")
        self.kernel.emit(nomic.Ruled(text))
        return [result.reason for result in results]

    def try_effect(self, text: str) -> tuple[Outcome, str]:
        outcome = super().try_effect(text)
        if outcome[0] == "applied":
            self._require_standing("")
        return outcome

    def _require_standing(self, about: str, discreet: bool = False) -> None:
        if self.offered and not (about and questions.open_about(self.state, about)):
            raise Refusal("players can offer a ruling only on an open question")
        if not self.public and not discreet:
            cited = cite(self.state, "announcements")
            raise Refusal(f"a ruling must be posted to the list, unless it concerns a private message{cited}")

    def carry_out(self, order: orders.Order, rule: int) -> str:
        if isinstance(order, orders.EnactSet):
            raise Refusal(NO_RULE_CHANGES + cite(self.state, "rule changes"))
        reaches_back = isinstance(order, orders.Means | orders.SentAt | orders.Restate | orders.Mechanics)
        key = f"ruled/{self.kernel.context.nth('ruling')}"
        # The past that it corrected is gone, so such a ruling is checked only once.
        if not (reaches_back and self.state.note(key)):
            about = self._about(order, rule)
            self._require_standing(about, isinstance(order, orders.Means | orders.SentAt | orders.Dismiss))
            if not reaches_back:
                return super().carry_out(order, rule)
            self.state.set_note(key, [about, self._reach_back(order, rule), self.discreet])
            self.state.set_note(f"reached back/{self.kernel.context.entry}", True)
        about, done, self.discreet = self.state.note(key)
        self.restore(rule)
        for question in questions.open_about(self.state, about):
            if self.state.get("question", question, "topic") in ("dispute", "aside"):
                questions.close(self.state, [question])
        return str(done)

    def _about(self, order: orders.Order, rule: int) -> str:
        match order:
            case orders.Means(message) | orders.SentAt(message):
                # A player must not learn from the answer whether some private message exists.
                copies = _copies(self.kernel, message) if self.offered else find(self.kernel, message)
                return f"message {copies[0].entry}" if copies else ""
            case orders.Restate(proposal):
                return f"proposal {proposal}"
            case orders.Dismiss(question):
                return f"question {question}"
            case orders.Undetermined():
                return "undetermined"
        return f"rule {rule}" if rule else ""

    def concern_rule(self, order: orders.Order, rule: int) -> str:
        return self.switch(order, rule)

    def _recompute_from(self, start: Position, restamped: dict[int, int] | None = None) -> None:
        self.kernel.context.recomputations.append(Recomputation(start, restamped or {}))

    def _reach_back(self, order: orders.Order, rule: int) -> str:
        state = self.state
        if isinstance(order, orders.Restate):
            if not (enacted := state.get("proposal", str(order.proposal), "enacted")):
                raise Refusal(f"Proposal {order.proposal} has not been adopted")
            self._require_understood(order.text)
            state.set_note(f"restated/{order.proposal}", order.text)
            self._recompute_from(tuple(enacted))
            return f"Proposal {order.proposal} is restated."
        if isinstance(order, orders.Mechanics):
            sentences = self.check_mechanics(order, rule)
            if order.how == "code":
                installing.require_fit(self.kernel, order.source.strip(), self.rules[rule].text)
            last = state.get("revision", f"{rule}/{state.get('rule', str(rule), 'revisions')}", "record")
            key = rulings_on(rule, last)
            ruled = [order.how, order.source, *([msgspec.to_builtins(sentences)] if sentences else [])]
            state.set_note(key, [*(state.note(key) or []), ruled])
            self._recompute_from(tuple(last["position"]))
            return self.describe(order, rule)
        assert isinstance(order, orders.Means | orders.SentAt)
        return self._correct(order, find(self.kernel, order.message))

    def _require_understood(self, restatement: str) -> None:
        """A restatement that would itself need a ruling settles nothing."""
        for change in leaves(proposals.read(self.kernel, restatement)):
            if isinstance(change.action, Unread) and not change.action.void:
                raise Refusal(f'"{change.text}" restates nothing that the bot can do. {change.action.reason}')

    def _correct(self, order: orders.Means | orders.SentAt, copies: list[Cited]) -> str:
        state, context, first = self.state, self.kernel.context, copies[0]
        self.discreet = not any(copy.public for copy in copies)
        if not self.public and not self.discreet:
            raise Refusal("a ruling on a public message must be posted to the list" + cite(state, "announcements"))
        if any(state.note(f"reached back/{copy.entry}") for copy in copies):
            raise Refusal("that message is itself a ruling on the past, so make a new ruling in its place")
        start = min((copy.stamp, copy.entry) for copy in copies)
        if isinstance(order, orders.SentAt):
            if not state.get("game", "", "start") <= order.time < context.now:
                raise Refusal("that time is not between the start of the game and now")
            self._recompute_from(min(start, (order.time, first.entry)), {copy.entry: order.time for copy in copies})
            return f"Message {order.message} is stamped {times.written(order.time)}."
        reading = self.kernel.readers.message(order.text)
        if order.text and not (first.author and reading.announcements):
            raise Refusal(f'no action is found in "{order.text}"' if first.author else "its sender is unknown")
        for copy in copies:
            state.set_note(f"means/{copy.entry}", msgspec.to_builtins(reading))
        self._recompute_from(start)
        return f"Message {order.message} {'is read anew' if order.text else 'has no effect'}."


def _copies(kernel: Kernel, reference: str) -> list[Cited]:
    """Only those that came before, or a citation that failed would succeed when it was recomputed."""
    citing = kernel.context.entry
    return [copy for copy in kernel.journal.cited(reference) if not citing or copy.entry < citing]


def find(kernel: Kernel, reference: str) -> list[Cited]:
    """Every copy of one message, oldest first."""
    copies = _copies(kernel, reference)
    originals = [copy for copy in copies if copy.twin is None]
    if not copies:
        raise Refusal(f"there is no message {reference}")
    if len(originals) > 1:
        choices = " or ".join(f'"message {copy.entry}" ({times.written(copy.stamp)})' for copy in originals[:5])
        raise Refusal(f"several messages bear that Message-ID, so cite {choices}")
    return copies


def _publish(kernel: Kernel, ruling: Ruling, text: str, offer: int | None = None) -> None:
    done = ruling.make(text)
    kernel.context.said += done
    discreet = ruling.discreet or not ruling.public
    kernel.notify("ruling", text=None if discreet else text, offer=offer)


def rule(kernel: Kernel, message: Message, actor: str, text: str) -> None:
    """One that has only ever been refused stays refused. No reading of it is kept, and a later reader may differ."""
    context, made = kernel.context, f"made/{kernel.context.cause}"
    if not (context.fresh or kernel.state.note(made)):
        for result in kernel.journal.refused(context.entry):
            if context.action and (result.action, result.arguments) == ("ruling", context.action.arguments):
                raise Refusal(result.reason)
    _make_or_offer(kernel, message, actor, text)
    kernel.state.set_note(made, True)


def _make_or_offer(kernel: Kernel, message: Message, actor: str, text: str) -> None:
    state = kernel.state
    if roster.is_referee(state, message.author):
        _publish(kernel, Ruling(kernel, message.public), text)
        return
    if roster.referee(state):
        raise Refusal("only the referee can make a ruling")
    _require_player(kernel, message, actor)
    if kernel.over:
        raise Refusal("an offer takes a cycle, and by then the result of the game will be final")
    if not state.note(key := f"offered/{kernel.context.cause}"):
        proposals.read(kernel, text)
        mark = kernel.mark()
        Ruling(kernel, public=True, offered=True).make(text)
        kernel.undo(mark)
        state.set_note(key, True)
    number = chance.number(kernel, "offer")
    state.update("offer", str(number), {"status": "open", "text": text, "by": actor})
    calendar.schedule(kernel, "offer", kernel.context.now + calendar.cycle(kernel), str(number))
    kernel.context.said.append(f"It is offered as ruling {number}.")
    kernel.notify("offer", offer=number)


def _require_player(kernel: Kernel, message: Message, actor: str) -> None:
    if not roster.player(kernel.state, actor):
        raise Refusal("only a player can do that")
    if not message.public:
        raise Refusal("that must be posted to the list" + cite(kernel.state, "announcements"))


def _open_offer(kernel: Kernel, message: Message, actor: str, ruling: int) -> str:
    _require_player(kernel, message, actor)
    if not kernel.state.object("deadline", f"offer/{ruling}"):
        offered = kernel.state.object("offer", str(ruling))
        raise Refusal(f"the time to answer ruling {ruling} is over" if offered else f"no ruling {ruling} is offered")
    return str(ruling)


def support(kernel: Kernel, message: Message, actor: str, ruling: int) -> None:
    key = _open_offer(kernel, message, actor, ruling)
    if roster.player(kernel.state, kernel.state.get("offer", key, "by")) == actor:
        raise Refusal("an offer needs the support of another player")
    kernel.state.set("offer", key, "supported", True)


def object_to(kernel: Kernel, message: Message, actor: str, ruling: int) -> None:
    kernel.state.set("offer", _open_offer(kernel, message, actor, ruling), "objected", True)


def dispute(kernel: Kernel, message: Message, actor: str, cited: str | None) -> None:
    state, reference = kernel.state, cited or message.answers
    if reference is None:
        raise Refusal("say which message, by replying to its receipt")

    def first_copy() -> Cited | None:
        copies = _copies(kernel, reference)
        own = [copy for copy in copies if roster.same(state, copy.author, message.author)]
        seen = own or [copy for copy in copies if copy.public and roster.player(state, actor)]
        return seen[0]._replace(entry=seen[0].twin or seen[0].entry) if seen else None

    found = state.once(f"disputed/{kernel.context.cause}", Cited | None, first_copy)  # type: ignore[arg-type]
    if not actor or found is None:
        raise Refusal(f"{reference} is no message that you can dispute" if actor else "only a player can do that")
    waiting = questions.open_about(state, f"message {found.entry}")
    if any(roster.referee(state) or not message.public or questions.is_public(kernel, key) for key in waiting):
        raise Refusal("that message is already waiting for a ruling")
    details = {"message": found.entry, "message_id": found.message_id, "public": found.public}
    number = questions.ask(kernel, f"message {found.entry}", "dispute", by=actor, says=kernel.context.entry, **details)
    kernel.context.said.append(f"It is Question {number}.")
    if not (roster.referee(state) or message.public or found.public):
        kernel.context.said.append(
            "There is no referee, and the players have not been told, since the message was private. "
            f'To put it to them, post "I dispute the reading of {found.message_id}." to the list.'
        )


def _settle(kernel: Kernel, key: str) -> str:
    state, mark = kernel.state, kernel.mark()
    offer = state.object("offer", key)
    try:
        if offer.get("objected") or not offer.get("supported"):
            raise Refusal("a player objected" if offer.get("objected") else "no other player supported it")
        if state.get("game", "", "final"):
            raise Refusal("the result of the game is final")
        _publish(kernel, Ruling(kernel, True, offered=not state.note(f"settled/{key}")), offer["text"], int(key))
        state.set_note(f"settled/{key}", True)
        state.set("offer", key, "status", "made")
    except Refusal as refusal:
        kernel.undo(mark)
        state.set("offer", key, "status", "failed")
        kernel.notify("offer", offer=int(key), failed=str(refusal))
    return str(state.get("offer", key, "status"))


DEADLINES: dict[str, calendar.Handler] = {
    "offer": lambda kernel, key: calendar.owe(kernel, "settle an offer", key, patient=True)
}
DUTIES: dict[str, calendar.Handler] = {"settle an offer": _settle}
