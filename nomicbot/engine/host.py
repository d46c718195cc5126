"""The rule API as the kernel answers it, with the bounds that no rule may cross."""

from typing import Any, NoReturn

from nomicbot import nomic, times
from nomicbot.engine import (
    agenda,
    calendar,
    chance,
    claims,
    holdings,
    language_kinds,
    private_proposals,
    proposals,
    questions,
    renumbering,
    roster,
)
from nomicbot.engine.ballots import KEPT_BALLOTS, STALLED
from nomicbot.engine.ballots import SEALED as SEALED
from nomicbot.engine.context import Edition
from nomicbot.engine.faults import Declined, Refusal, RuleFault
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.lexicon import rule_words
from nomicbot.engine.records import Notice
from nomicbot.engine.rulekeepor import numbers_in_force
from nomicbot.engine.ruleset import IN_FORCE
from nomicbot.engine.shipped_sets import cite
from nomicbot.engine.state import NOTE, Properties

HIDDEN = language_kinds.BOOKKEEPING | frozenset(
    {NOTE, SEALED, KEPT_BALLOTS, STALLED, private_proposals.WITHHELD, "address", "person", "office", "question"}
)
"""Kinds that rules can neither read nor write."""
KEPT = HIDDEN | {
    *language_kinds.MADE - {language_kinds.STATUS},
    *claims.KEPT,
    *("game", "rule", "revision", "player", "holdings", "asset", "deadline", "duty", "phrases", "pace"),
}
"""Kinds that only the kernel writes."""

_READ_ONLY = frozenset({"define", "contribute", "query", "report"})
_KERNEL_SERIES = ("proposal", "rule", "question", "offer", "application")


class Host(nomic.Game):
    """One is made for each call of a hook."""

    def __init__(self, kernel: Kernel, hook: Hook, actor: str) -> None:
        self.kernel = kernel
        self.state = kernel.state
        self.context = kernel.context
        self.hook = hook
        self.rule = hook.rule
        self.actor = actor

    @property
    def edition(self) -> Edition:
        return self.kernel.edition(self.rule)

    def _write(self, sealed: bool = False) -> None:
        if self.hook.declared.kind in _READ_ONLY:
            raise RuleFault(f"a {self.hook.declared.kind} hook can change nothing")
        if self.context.sealed != sealed:
            raise RuleFault("only a sealed action can seal" if sealed else "a sealed action can only seal and reply")

    def _readable(self, kind: str) -> None:
        if kind in HIDDEN:
            raise RuleFault(f'objects of the kind "{kind}" are hidden from the rules')

    def refuse(self, reason: str) -> NoReturn:
        raise Refusal(reason)

    def decline(self) -> NoReturn:
        raise Declined

    # Time

    def now(self) -> int:
        return self.context.now

    def start(self) -> int:
        return int(self.state.get("game", "", "start"))

    def cycle(self) -> int:
        return calendar.cycle(self.kernel)

    def cycle_number(self) -> int:
        return int(self.state.get("game", "", "cycle number", 1))

    def week_number(self) -> int:
        return int(self.state.get("game", "", "week number"))

    def next_cycle(self) -> int:
        return calendar.next_cycle(self.kernel)

    def written(self, time: int) -> str:
        return times.written(min(max(time, 0), times.NEVER))

    def _add(self, kind: agenda.Kind, name: str, key: int | str, at: int, patient: bool = False) -> None:
        self._write()
        if self.kernel.goes_on(self.rule, key):
            item = agenda.Item(max(at, self.context.now), agenda.USUAL, self.rule, name, str(key), patient)
            agenda.add(self.state, kind, item)

    def schedule(self, name: str, key: int | str, at: int) -> None:
        self._add("deadline", name, key, at)

    def cancel(self, name: str, key: int | str) -> None:
        if (at := self.deadline(name, key)) is not None:
            # Setting it again proves that it is this rule's to cancel.
            self.schedule(name, key, at)
            agenda.remove(self.state, "deadline", f"{name}/{key}")

    def deadline(self, name: str, key: int | str) -> int | None:
        due = self.state.get("deadline", f"{name}/{key}", "due")
        return int(due[0]) if due else None

    def owe(self, name: str, key: int | str, at: int | None = None, patient: bool = False) -> None:
        self._add("duty", name, key, at or 0, patient)

    # Players

    def players(self) -> list[str]:
        return list(roster.players(self.state))

    def player(self, name: str) -> str | None:
        return roster.player(self.state, name)

    def person(self, name: str) -> str:
        return roster.person(self.state, name)

    def admit(self, nickname: str | None) -> str:
        self._write()
        message = self.context.message
        if message is None or self.hook.declared.kind != "action" or self.player(self.actor):
            raise RuleFault("only an action by someone who is not a player can admit em")
        wanted = roster.tidy(nickname or self.actor or message.name) or roster.tidy(message.author)
        name = roster.admit(self.state, message.author, wanted, self.context.now)
        if name != wanted:
            self.reply(f'The nickname "{wanted}" would be confusing{cite(self.state, "nicknames")}.')
        self.kernel.emit(nomic.Joined(name))
        return name

    def dismiss(self, player: str) -> None:
        self._write()
        if name := self.player(player):
            dismiss(self.kernel, name)

    def lose(self, player: str) -> None:
        self._write()
        if name := self.player(player):
            self.kernel.emit(nomic.Lost(name))

    def end(self, winners: list[str]) -> None:
        self._write()
        self.kernel.interpreter.end(self.kernel, sorted(set(filter(None, map(self.player, winners)))))

    # Holdings

    def balance(self, player: str, asset: str) -> int:
        return holdings.balance(self.state, player, asset)

    def grant(self, player: str, asset: str, amount: int) -> None:
        self._write()
        self.kernel.interpreter.grant(self.kernel, player, asset, amount)

    def spend(self, player: str, asset: str, amount: int) -> None:
        self._write()
        holdings.spend(self.state, player, asset, amount)
        self.kernel.interpreter.grant(self.kernel, player, asset, -amount, spent=True)

    # Objects

    def _withheld(self, key: str) -> bool:
        """Whether it is a private proposal that this hook may not see. Its author's bars and questions may."""
        if self.hook.shipped or not private_proposals.hidden(self.kernel, key):
            return False
        kind, name = self.hook.declared.kind, self.hook.declared.name
        tells_nobody = kind == "query" or (self.hook.trusted and (kind == "veto" or name.startswith("withdraw")))
        asker = self.context.proposer or (self.actor if tells_nobody else "")
        return not asker or self.person(asker) != self.person(self.state.get("proposal", key, "author"))

    def _handles_proposals(self) -> bool:
        raisers = self.kernel.ruleset.raisers
        return not self.hook.trusted and self.rule in (raisers.get("Proposed"), raisers.get("Distributed"))

    def _object(self, kind: str, key: int | str) -> Properties:
        self._readable(kind)
        found = self.state.object(kind, str(key))
        if kind == "proposal" and self._withheld(str(key)):
            return {"status": found["status"]} if self._handles_proposals() and "status" in found else {}
        return found

    def get(self, kind: str, key: int | str, name: str, default: Any = None) -> Any:
        return _copy(self._object(kind, key).get(name, default))

    def set(self, kind: str, key: int | str, name: str, value: Any) -> None:
        self._write()
        if kind in KEPT:
            raise RuleFault(f'objects of the kind "{kind}" are kept by the bot')
        proposals.check_writing(self.state, kind, str(key), name, value)
        if kind == "proposal" and self._withheld(str(key)) and not self._handles_proposals():
            raise RuleFault(proposals.FORGERY)
        if (kind, name) == ("proposal", "distributed") and private_proposals.hidden(self.kernel, str(key)):
            private_proposals.release(self.kernel, str(key))
            if self.context.dry:
                return
        self.state.set(kind, str(key), name, _copy(value))

    def properties(self, kind: str, key: int | str) -> dict[str, Any]:
        return {name: _copy(value) for name, value in sorted(self._object(kind, key).items())}

    def destroy(self, kind: str, key: int | str) -> None:
        for name in self.properties(kind, key):
            self.set(kind, key, name, None)

    def keys(self, kind: str, status: str | None = None) -> list[str]:
        self._readable(kind)
        keys = self.state.keys(kind, status)
        if kind != "proposal" or self.hook.shipped or self._handles_proposals():
            return keys
        return [key for key in keys if not self._withheld(key)]

    def number(self, series: str) -> int:
        self._write()
        if series in _KERNEL_SERIES or "/" in series:
            raise RuleFault(f'the series "{series}" is kept by the bot')
        if self.context.proposer is not None:
            raise Refusal(private_proposals.POST_IT)
        return chance.number(self.kernel, series)

    # Sealed values

    def seal(self, deadline: str, key: int | str, value: Any) -> None:
        self._write(sealed=True)
        if (
            self.deadline(deadline, key) is None
            or {"opened", "held"} & self.state.object(SEALED, f"{deadline}/{key}").keys()
        ):
            raise Refusal("the time for that is over")
        self.state.set(SEALED, f"{deadline}/{key}", f"@{self.person(self.actor)}", _copy(value))

    def sealed(self, deadline: str, key: int | str) -> Any:
        if not self.actor or not (self.context.sealed or self.hook.declared.kind == "query"):
            raise RuleFault("only a sealed action or a query can read a sealed value")
        return _copy(self.state.get(SEALED, f"{deadline}/{key}", f"@{self.person(self.actor)}"))

    def unseal(self, deadline: str, key: int | str) -> dict[str, Any]:
        # Before it is opened, a full envelope must look just like an empty one.
        envelope = f"{deadline}/{key}"
        return sealed_values(self.kernel, envelope) if self.state.get(SEALED, envelope, "opened") else {}

    # Chance

    def random(self, below: int, label: str = "") -> int:
        # A noted word must never be sought in a range, which could only be done one number at a time.
        return int(self._draw(range(below), f"number {label}"))

    def choose(self, options: list[str], label: str = "") -> str:
        return str(self._draw(options, f"option {label}"))

    def _draw(self, options: Any, label: str) -> Any:
        self._write()
        if not options:
            raise RuleFault("there is nothing to draw from")
        return chance.choose(self.kernel, f"{self.rule}/{self.hook.declared.name}", label, options)

    # Rules

    def figure(self, figure: str, of: int = 1) -> int:
        numerator, denominator, in_cycles = self.state.get("rule", str(self.rule), "figures", {})[figure]
        return int(-(-numerator * of * (self.cycle() if in_cycles else 1) // denominator))

    def value(self, name: str, **about: Any) -> Any:
        return self.kernel.value(name, about)

    def values(self, name: str, **about: Any) -> list[Any]:
        barred = name == "disqualified" and claims.bars_judge(self.state, about.get("case"), about.get("player"))
        return self.kernel.values(name, about) + [True] * barred

    def emit(self, event: Any) -> None:
        self._write()
        if isinstance(event, nomic.Signal):
            event = nomic.Signal(event.name, event.data, self.rule)
        else:
            self._raises(type(event).__name__)
        if isinstance(event, nomic.Proposed) and self.context.proposer is not None:
            self.context.proposed = True
        else:
            self.kernel.emit(event)

    def _raises(self, event: str) -> None:
        if event in KERNEL_EVENTS or self.kernel.ruleset.raisers.get(event) != self.rule:
            raise RuleFault(f"{event} is not this rule's event")

    def rules(self) -> list[int]:
        return numbers_in_force(self.state)

    def this_rule(self) -> int:
        return self.rule

    def is_challenge(self, case: int) -> bool:
        return claims.about(self.state, case) is not None

    def rule_text(self, number: int) -> str | None:
        rule = self.state.object("rule", str(renumbering.present(self.state, number)))
        return rule["text"] if rule.get("status") in IN_FORCE else None

    def file_proposal(self) -> int:
        self._write()
        action = self.context.action
        if action is None or action.name != "propose" or self.hook.declared.kind != "action":
            raise RuleFault('only the "propose" action can file a proposal')
        return proposals.file(self.kernel, self.actor, **action.arguments)

    def count_changes(self, text: str) -> dict[str, int]:
        return proposals.count(self.kernel, text)._asdict()

    def unlocks(self, proposal: int) -> bool:
        return not self._withheld(str(proposal)) and proposals.unlocks(self.kernel, proposal)

    def enact(self, proposal: int) -> None:
        self._write()
        self._raises("Adopted")
        proposals.enact(self.kernel, proposal)

    # Words

    def in_public(self) -> bool:
        return bool(self.context.message and self.context.message.public)

    def sentence(self) -> str:
        if self.context.action is None or self.hook.declared.kind not in ("action", "veto") or self.context.sealed:
            raise RuleFault("only an action that is not sealed, or its veto, can read the sentence")
        return self.context.action.text

    def in_rules(self, word: str) -> bool:
        return word in self.state.derived("rule", rule_words)

    def in_word_list(self, word: str) -> bool:
        return word in self.kernel.lexicon

    def known_words(self, words: list[str]) -> list[str]:
        in_rules, listed = self.state.derived("rule", rule_words), self.kernel.lexicon
        return [word for word in words if word in listed or word in in_rules]

    def words_from(self, prefix: str, letters: str) -> list[str]:
        sources = self.state.derived("rule", rule_words), self.kernel.lexicon
        return sorted({word for source in sources for word in source.completions(prefix, letters)})

    # Mail

    def reply(self, text: str) -> None:
        self._write(self.context.sealed)
        self.context.said.append(text)

    def announce(self, text: str) -> None:
        self._notify("announcement", None, {"text": text, "rule": self.rule})

    def tell(self, player: str, text: str) -> None:
        self._notify("announcement", player, {"text": text, "rule": self.rule})

    def post(self, template: str, to: str | None = None, **data: Any) -> None:
        self._notify(template, to, data)

    def _notify(self, template: str, to: str | None, data: dict[str, Any]) -> None:
        self._write()
        if to is None or self.state.object("player", to):
            self.context.notices.append(Notice(template, data, to))

    def ask(self, about: str, question: str, answers: list[str]) -> None:
        self._write()
        action = self.context.action
        # The judgement of a challenge settles it, so it leaves nothing to ask.
        if not (action and action.name == "judge" and claims.about(self.state, action.arguments["case"])):
            questions.ask(self.kernel, about, "rule", text=question, answers=answers, rule=self.rule)


KERNEL_EVENTS = frozenset(
    {"Joined", "Left", "Lost", "HoldingChanged", "RulesChanged", "Ruled", "Ended"}
    | {"CycleStarted", "CycleEnded", "WeekStarted", "WeekEnded"}
)


def dismiss(kernel: Kernel, player: str) -> None:
    kernel.state.set("player", player, "status", "left")
    kernel.context.firing.estate = dict(kernel.state.object("holdings", player))
    kernel.state.destroy("holdings", player)
    kernel.emit(nomic.Left(player))


def sealed_values(kernel: Kernel, envelope: str) -> dict[str, Any]:
    found = kernel.state.object(SEALED, envelope)
    values = {roster.latest_name(kernel.state, name[1:]): found[name] for name in found if name.startswith("@")}
    return {name: _copy(values[name]) for name in sorted(values)}


def _copy(value: Any) -> Any:
    """Sandboxed code gets copies, so native code must too."""
    if type(value) is dict:
        return {name: _copy(item) for name, item in value.items()}
    return [_copy(item) for item in value] if type(value) is list else value
