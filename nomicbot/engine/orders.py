"""Carries out the changes that are not to a rule's text, for a proposal or a ruling."""

from collections.abc import Callable, Iterable

from nomicbot import nomic, times
from nomicbot.engine import agenda, budget, calendar, declared, holdings, installing, questions, roster
from nomicbot.engine.compiled import compiled
from nomicbot.engine.faults import Declined, Refusal, RuleFault
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language_kinds import ELECTION_DUE, MOTION_DUE
from nomicbot.engine.records import FirstRule
from nomicbot.engine.rulekeepor import Rulekeepor
from nomicbot.engine.ruleset import RUNNING
from nomicbot.engine.shipped_sets import cite, shipped_set
from nomicbot.meaning.changes import orders
from nomicbot.meaning.changes.rulebook import Outcome
from nomicbot.meaning.language.sentences import Compiled, Fault, Refused

MOST_ATTACHMENTS = 20
"""Any player can have code checked, and a check can take seconds."""

_PUBLISHED_DEADLINES = (
    "voting period",
    "judgement",
    "turn",
    "overruling",
    "offer",
    "end of the game",
    MOTION_DUE,
    ELECTION_DUE,
)
"""Those that players' rules set may be secret."""


class Unknown(Exception):
    """The order names something that the bot does not know, but that a person might."""


def listed(faults: Iterable[Fault]) -> str:
    return "\n".join(f'"{fault.sentence}" {fault.cause}' for fault in faults)


class Executor(Rulekeepor):
    forbidden: frozenset[str] = frozenset()
    """The verbs that its effects cannot do."""

    def __init__(self, kernel: Kernel, proposal: int, by: str = "") -> None:
        super().__init__(kernel, proposal, by)
        self.faults: list[Fault] = []
        """Of the sentences that it was given as mechanics or as effects."""
        self.reads_holdings = False
        """Whether an effect depended on what somebody holds."""
        self.statuses: set[str] = set()
        """Those that its effects give, even if nobody yet qualifies."""
        self._settled = kernel.mark()

    def edited_sentences(self, number: int, edit: Callable[[str], str]) -> str | None:
        rule = self.state.object("rule", str(number))
        if (text := installing.sentences_beside(rule)) is None:
            return None
        alone, whole = installing.read_sentences(self.kernel, number, self.cause, text, False), compiled(rule)
        # `It also works like this` leaves the sentences of the rule's own text in force too.
        if isinstance(alone, Compiled) and whole and len(whole.sentences) > len(alone.sentences):
            return None
        # The author wrote the edit for the sentences as e knew them, before any figure was carried into them.
        earlier = self.carried.get(number, [])
        text = edit(earlier[0][0] if earlier else text)
        for _, carried in earlier:
            text = carried.into(text)
        return text

    def settle(self) -> None:
        """What the changes so far have set off happens before the next, unless that is a change to a rule."""
        if any(event.kind == "rule" for event in self.state.trail[self._settled[0] :]):
            self.reconcile()
        self.kernel.interpreter.settle(self.kernel, self._settled)
        self._settled = self.kernel.mark()

    def perform(self, order: orders.Order, rule: int | None) -> tuple[Outcome, str]:
        budget.require()
        if rule is None:
            self.settle()
        mark = self.kernel.mark()
        try:
            done = self.carry_out(order, rule or 0)
        except (Refusal, RuleFault, Unknown) as stop:
            self.kernel.undo(mark)
            reason = (
                f"The code fails its check:\n{stop}"
                if isinstance(stop, RuleFault)
                else f"{str(stop).removesuffix('.')}."
            )
            return "referee" if isinstance(stop, Unknown) else "void", reason[0].upper() + reason[1:]
        if rule is None:
            self.settle()
        return "applied", done

    def permit_effects(self) -> None:
        """Raises Refusal if it may have none."""

    def try_effect(self, text: str) -> tuple[Outcome, str]:
        budget.require()
        self.settle()
        outcome = self.kernel.interpreter.one_off(self.kernel, text, self)
        self.settle()
        return outcome

    def carry_out(self, order: orders.Order, rule: int) -> str:
        """Returns what happened, or raises the reason why nothing did."""
        match order:
            case orders.Grant(names, asset, amount, but):
                left_out = self._players(but)
                players = [player for player in self._players(names) if player not in left_out]
                return self._grant(players, self._asset(asset), amount)
            case orders.Transfer(source, target, asset, amount):
                givers, takers = self._players([source]), self._players([target])
                for giver in givers:
                    for taker in takers:
                        holdings.spend(self.state, giver, self._asset(asset), amount)
                        self.kernel.interpreter.grant(self.kernel, giver, asset, -amount, spent=True)
                        self.kernel.interpreter.grant(self.kernel, taker, asset, amount)
                return f"{holdings.counted(self.state, amount, asset)} from {', '.join(givers)} to {', '.join(takers)}."
            case orders.Assign(name, owners, value):
                return self._assign(name, owners, value)
            case orders.Undetermined(player, asset, amount):
                self._assign(f"undetermined {holdings.key(self.state, asset)}", [player], str(amount))
                self.answer("undetermined", most=1)
                return f"{holdings.counted(self.state, amount, asset)} of {player}'s will not count towards a win."
            case orders.Lose(names):
                return self._lose(self._players(names))
            case orders.Extend(seconds, cycles):
                return self.extend(seconds + cycles * calendar.cycle(self.kernel))
            case orders.Appoint(referee):
                return self._appoint(referee)
            case orders.EnactSet(name):
                return self.enact_set(name)
            case orders.Dismiss(question):
                if not self.answer(f"question {question}"):
                    raise Refusal(f"there is no open Question {question}")
                return f"Question {question} is closed."
            case orders.Mechanics() | orders.Void() | orders.Restore():
                return self.concern_rule(order, rule)
        raise Refusal("a proposal cannot reach into the past" + cite(self.state, "retroactivity"))

    def answer(self, about: str, most: int | None = None) -> bool:
        keys = questions.open_about(self.state, about)[:most]
        questions.close(self.state, keys)
        return bool(keys)

    def _players(self, names: list[str]) -> list[str]:
        if orders.EVERYONE in names:
            return list(roster.players(self.state))
        found = []
        for written in names:
            author = self.state.get("proposal", str(self.proposal), "author")
            name = author if written == orders.AUTHOR else roster.named(self.state, written)
            if name is None:
                raise Unknown(f"no player is called {written}")
            if (player := roster.player(self.state, name)) is None:
                raise Refusal(f"{name} is no longer a player")
            found.append(player)
        return found

    def _asset(self, name: str) -> str:
        if holdings.known(self.state, name):
            return name
        if self._settings(name):
            raise Unknown(f'"{name}" can be set, but not given or taken by number')
        raise Unknown(f'the bot keeps no count of "{name}"')

    def _grant(self, players: list[str], asset: str, amount: int) -> str:
        for player in players:
            self.kernel.interpreter.grant(self.kernel, player, asset, amount)
        change = holdings.counted(self.state, abs(amount), asset)
        return f"{', '.join(players) or 'Nobody'}: {'-' if amount < 0 else '+'}{change}."

    def _settings(self, name: str) -> list[Hook]:
        forms = (name.casefold(), holdings.key(self.state, name))
        return [hook for hook in self.kernel.ruleset.of_kind("setting") if hook.declared.name.casefold() in forms]

    def _assign(self, name: str, owners: list[str], value: str) -> str:
        if not (hooks := self._settings(name)):
            asset, players = self._asset(name), self._players(owners)
            if not owners or not value.removeprefix("-").isdecimal() or len(value) > 16:
                raise Unknown(f"it does not set any player's {name} to a whole number")
            for player in players:
                holdings.grant(self.state, player, asset, int(value) - holdings.balance(self.state, player, asset))
            return f"{', '.join(players)}: now {holdings.counted(self.state, int(value), asset)}."
        for written in owners or [""]:
            is_player = written in (orders.EVERYONE, orders.AUTHOR) or roster.named(self.state, written)
            for owner in self._players([written]) if is_player else [written]:
                try:
                    self.kernel.call(hooks[0], (owner, value))
                except (Declined, RuleFault):
                    raise Unknown(f"Rule {hooks[0].rule} could not set that") from None
        whose = f" ({', '.join(owners).replace(orders.EVERYONE, 'everyone')})" if owners else ""
        return f"{hooks[0].declared.name}{whose}: now {value or 'empty'}."

    def _lose(self, players: list[str]) -> str:
        if not self.kernel.ruleset.hooks("on", "Lost"):
            raise Unknown("no rule says what happens to a player who loses")
        for player in players:
            self.kernel.emit(nomic.Lost(player))
        return f"Lost the game: {', '.join(players)}."

    def extend(self, seconds: int) -> str:
        for item in agenda.items(self.state, "deadline"):
            if item.rule != agenda.KERNEL or item.name not in calendar.TICKS:
                agenda.postpone(self.state, item, seconds)
            if item.name in _PUBLISHED_DEADLINES and agenda.coming(self.kernel, item.name, item.key):
                self.kernel.notify("delay", name=item.name, key=item.key, until=item.at + seconds, ordered=True)
        self.state.set("game", "", "extended", self.state.get("game", "", "extended", 0) + seconds)
        return f"Every deadline is {times.spoken(seconds)} later."

    def _appoint(self, referee: str | None) -> str:
        name = None if referee is None or "@" in referee[1:] else self._players([referee])[0]
        self.state.set("office", "referee", "address", roster.address(self.state, name) if name else referee)
        questions.ask_again(self.kernel)
        return f"{name or referee} is the referee." if referee else "There is no referee."

    def enact_set(self, name: str) -> str:
        if any(
            rule.get("shipped", "").startswith(f"{name}/")
            for status in RUNNING
            for _, rule in self.state.objects("rule", status)
        ):
            raise Refusal("those rules are already in force")
        blanks = {"word list": self.state.get("game", "", "word list")}
        rules = self.state.once(f"set/{self.cause}/{name}", list[FirstRule], lambda: shipped_set(name, blanks))
        return f"Rules {', '.join(str(self.install(rule)) for rule in rules)} are enacted."

    def concern_rule(self, order: orders.Order, rule: int) -> str:
        if not self.rules[rule].mutable:
            cited = cite(self.state, "rule changes")
            raise Refusal(f"Rule {rule} is immutable, so no proposal can touch its mechanics{cited}")
        if not isinstance(order, orders.Mechanics):
            return self.switch(order, rule)
        if self.proposal and self.before.get(rule, True):
            installing.remember(self.state, rule, self.proposal)
        self.set_mechanics(rule, order.how, order.source, self.check_mechanics(order, rule))
        self.record(rule, "amended", self.rules[rule])
        if order.how != "keep":
            self.carried.pop(rule, None)
        return self.describe(order, rule)

    def check_mechanics(self, order: orders.Mechanics, rule: int) -> Compiled | None:
        """Returns its sentences, if it gives any."""
        self.attachments += order.how == "code"
        if order.how == "code" and self.attachments > MOST_ATTACHMENTS:
            raise Refusal(f"one proposal can give code to at most {MOST_ATTACHMENTS} rules")
        if order.how == "keep" and self.state.get("rule", str(rule), "status") not in RUNNING:
            raise Refusal(f"Rule {rule} has no mechanics to keep")
        if not order.how.endswith("sentences"):
            return None
        self.reconcile()
        found = installing.read_sentences(self.kernel, rule, self.cause, order.source, order.how != "sentences")
        if isinstance(found, Refused):
            self.faults += found.faults
            raise Refusal(f"the bot cannot follow its sentences:\n{listed(found.faults)}")
        return found

    def describe(self, order: orders.Mechanics, rule: int) -> str:
        done = {"keep": "keeps its", "none": "has no", "more sentences": "has more"}.get(order.how, "has new")
        return f"Rule {rule} {done} mechanics."

    def switch(self, order: orders.Order, rule: int) -> str:
        if isinstance(order, orders.Void):
            if order.void and not self.rules[rule].mutable:
                raise Refusal("only a mutable rule can be void" + cite(self.state, "precedence"))
            self.state.set("rule", str(rule), "void", order.void or None)
            declared.reconcile(self.state)
            if order.void:
                self.answer(f"rule {rule}")
            else:
                self.restore(rule)
            return f"Rule {rule} is {'void' if order.void else 'no longer void'}."
        if not self.restore(rule):
            raise Refusal(f"Rule {rule} is not suspended")
        return f"Rule {rule} is no longer suspended."

    def restore(self, rule: int) -> bool:
        """Whatever vouches for a suspended rule's mechanics lets them run again."""
        if not self.state.get("rule", str(rule), "suspended"):
            return False
        self.state.set("rule", str(rule), "suspended", None)
        questions.close(self.state, questions.open_about(self.state, f"rule {rule}", "suspended"))
        return True
