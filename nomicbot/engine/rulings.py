"""What a ruling does, and disputes that ask for one. `applying.offers` decides whether a ruling is made."""

import msgspec

from nomicbot import nomic, times
from nomicbot.engine import ballots, claims, corrections, installing, proposals, questions, roster
from nomicbot.engine.corrections import Correction
from nomicbot.engine.faults import Refusal
from nomicbot.engine.kernel import Cited, Kernel
from nomicbot.engine.orders import Executor
from nomicbot.engine.records import Message
from nomicbot.engine.rulekeepor import FOUNDING, digest, rulings_on
from nomicbot.engine.shipped_sets import cite
from nomicbot.meaning.changes import apply_changes, edits_rules, orders
from nomicbot.meaning.changes.applying import leaves
from nomicbot.meaning.changes.model import Unread
from nomicbot.meaning.language.hooks import VOTING
from nomicbot.meaning.messages.stored import Ballot, Reading

NO_RULE_CHANGES = "a ruling cannot change a rule's text, except by restating an adopted proposal"


class Ruling(Executor):
    forbidden = frozenset(
        {
            "amend",
            "replace",
            "repeal",
            "enact",
            "transmute",
            "suspend",
            "restore",
            "undo",
            "revise",
            "correct",
            "adopt",
            "reject",
            *VOTING,
        }
    )

    def __init__(self, kernel: Kernel, public: bool, offered: bool = False) -> None:
        super().__init__(kernel, FOUNDING)
        self.cause = kernel.context.cause
        self.public = public
        self.offered = offered
        self.discreet = False
        """It concerns private mail, so only its public effects may be told."""
        self.ballots: list[str] = []
        """The proposals on which it may concern a ballot that is still sealed."""
        self.only_ballots = False
        """It tells nothing else of private mail, so its words can be published once those are open."""
        self._name = ""

    def make(self, text: str) -> list[str]:
        """All of it or none. Returns what each part did."""
        changes, self._name = proposals.read(self.kernel, text), cause_of(self.kernel, text)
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

    def permit_effects(self) -> None:
        self._require_standing("")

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

    def _note(self, key: str, value: object, start: tuple[int, int], adds: bool = False) -> None:
        corrections.make(self.kernel, self._name, Correction(key, value, start, adds), self.state.note(key))

    def _reach_back(self, order: orders.Order, rule: int) -> str:
        state = self.state
        if isinstance(order, orders.Restate):
            if not (enacted := state.get("proposal", str(order.proposal), "enacted")):
                raise Refusal(f"Proposal {order.proposal} has not been adopted")
            self._require_understood(order.text)
            self._note(f"restated/{order.proposal}", order.text, tuple(enacted))
            return f"Proposal {order.proposal} is restated."
        if isinstance(order, orders.Mechanics):
            sentences = self.check_mechanics(order, rule)
            if order.how == "code":
                installing.require_fit(self.kernel, order.source.strip(), self.rules[rule].text)
            last = state.get("revision", f"{rule}/{state.get('rule', str(rule), 'revisions')}", "record")
            ruled = [order.how, order.source, *([msgspec.to_builtins(sentences)] if sentences else [])]
            self._note(rulings_on(rule, last), ruled, tuple(last["position"]), adds=True)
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
        if any(claims.is_challenged_in(state, copy.entry) for copy in copies):
            raise Refusal("that message has been challenged, and no ruling can undo a challenge or its outcome")
        start = min((copy.stamp, copy.entry) for copy in copies)
        if isinstance(order, orders.SentAt):
            if not state.get("game", "", "start") <= order.time < context.now:
                raise Refusal("that time is not between the start of the game and now")
            if any(state.note(f"decisions/{copy.entry}") for copy in copies):
                raise Refusal("that message bears on a challenge, and no ruling can undo a challenge or its outcome")
            self._keep_sealed(copies, Reading())
            for copy in copies:
                corrections.make(self.kernel, self._name, Correction(str(copy.entry), order.time, start), copy.stamp)
            return f"Message {order.message} is stamped {times.written(order.time)}."
        reading = self.kernel.readers.message(order.text)
        if order.text and not (first.author and reading.announcements):
            raise Refusal(f'no action is found in "{order.text}"' if first.author else "its sender is unknown")
        self._keep_sealed(copies, reading)
        for copy in copies:
            self._note(f"means/{copy.entry}", msgspec.to_builtins(reading), start)
        return f"Message {order.message} {'is read anew' if order.text else 'has no effect'}."

    def _keep_sealed(self, copies: list[Cited], meant: Reading) -> None:
        journal, votes = self.kernel.journal, [isinstance(each, Ballot) for each in meant.announcements]
        tried = [name for copy in copies for name, _ in journal.succeeded(copy.entry)]
        tried += [result.action for copy in copies for result in journal.refused(copy.entry)]
        if self.discreet and (any(votes) or any(name in ballots.ACTIONS for name in tried)):
            self.only_ballots = all(votes) and (self.only_ballots or not self.ballots)
            opened = self.state.keys("proposal", "open")
            self.ballots = [key for key in opened if self.state.object("deadline", f"{ballots.VOTING}/{key}")]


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


def cause_of(kernel: Kernel, text: str) -> str:
    """If a later ruling puts other words in its message, they are another ruling."""
    return f"{kernel.context.cause}/{digest(text)}"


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
