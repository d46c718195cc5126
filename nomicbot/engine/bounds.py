"""The bounds on a player's own code that go beyond those on every rule. Each guards a secret or another rule's work."""

import re
from typing import Annotated, Any, TypedDict

import msgspec

from nomicbot.engine import agenda, calendar, language_kinds, questions
from nomicbot.engine.applying import announcements
from nomicbot.engine.ballots import VOTING
from nomicbot.engine.faults import RuleFault
from nomicbot.engine.hooks import Hook
from nomicbot.engine.host import Host
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.private_proposals import is_counter
from nomicbot.engine.records import Choice
from nomicbot.engine.state import Properties
from nomicbot.times import NEVER

_KERNEL_NAMES = {
    "deadline": {*calendar.DEADLINES, *announcements.DEADLINES, *language_kinds.DEADLINES},
    "duty": {*calendar.DUTIES, *announcements.DUTIES, *questions.DUTIES},
}
_JOURNAL_NUMBERS = ("message", "enacted")
"""Properties of a proposal that hold its place in the journal. The gaps between those would count private mail."""
_KERNEL_SUBJECT = re.compile(r"(?:message|proposal|rule|question) \d+")
_Time = Annotated[int, msgspec.Meta(ge=0, le=NEVER)]
_SHAPES: dict[tuple[str, str], Any] = {
    ("proposal", "votes"): dict[str, Choice],
    ("undetermined", "points"): int,
    **{("proposal", name): _Time for name in ("distributed", "closed", "resolved")},
    **{("case", name): _Time for name in ("invoked", "judged")},
}
"""Nonsense in these would leave a proposal unresolved, a report unwritten, or the game without an end."""


class _OfProposal(TypedDict):
    proposal: int


class _Resolution(_OfProposal):
    totals: dict[str, int]


class _OfCase(TypedDict):
    case: int


class _Award(TypedDict):
    player: str


_NOTICES: dict[str, tuple[type, tuple[str, ...]]] = {
    "distribution": (_OfProposal, ("Distributed",)),
    "resolution": (_Resolution, ("Resolving",)),
    "judge": (_OfCase, ("Selected", "Overdue")),
    "turn": (dict, ()),
    "welcome": (dict, ()),
    "tiles": (_Award, ()),
}
"""What the shipped rules post, so that a copy of one works: the data, and the events of the rules that may post it."""


def _require_shape(value: Any, shape: Any, what: str) -> None:
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise RuleFault(f"{what} is not of the right shape: {error}") from None


class BoundedHost(Host):
    _filed = False

    def _readable(self, kind: str) -> None:
        super()._readable(kind)
        if kind in ("revision", "pace"):
            raise RuleFault(f'objects of the kind "{kind}" are hidden from the rules')

    def _object(self, kind: str, key: int | str) -> Properties:
        found = super()._object(kind, key)
        if kind != "proposal":
            return {} if is_counter(kind, str(key)) else found
        return {name: value for name, value in found.items() if name not in _JOURNAL_NUMBERS}

    def keys(self, kind: str, status: str | None = None) -> list[str]:
        return [key for key in super().keys(kind, status) if not is_counter(kind, key)]

    def set(self, kind: str, key: int | str, name: str, value: Any) -> None:
        if value is not None and (kind, name) in _SHAPES:
            _require_shape(value, _SHAPES[kind, name], f'the "{name}" of {kind} {key}')
        if is_counter(kind, str(key)):
            raise RuleFault(f'the {kind} "{key}" is kept by the bot')
        super().set(kind, key, name, value)

    def _add(self, kind: agenda.Kind, name: str, key: int | str, at: int, patient: bool = False) -> None:
        """Whoever sets a deadline first owns it, so a name is kept for the first rule in precedence to handle it."""
        handlers = self.kernel.ruleset.hooks(kind, name)
        if name in _KERNEL_NAMES[kind] or (handlers and handlers[0].rule != self.rule):
            raise RuleFault(f'the {kind} "{name}" belongs to another rule, so choose another name')
        if "/" in name:
            raise RuleFault(f'the name of a {kind} cannot hold a "/"')
        super()._add(kind, name, key, at, patient)

    def _require_envelope(self, deadline: str, key: int | str) -> None:
        """No hook may copy a sealed value to where it would be opened sooner."""
        action, voting = self.context.action, self.kernel.ruleset.hooks("action", "vote")
        if action and action.name in ("vote", "retract"):
            allowed = (deadline, str(key)) == (VOTING, str(action.arguments["proposal"]))
        elif voting and voting[0].rule == self.rule:
            allowed = deadline == VOTING
        else:
            item = agenda.find(self.state, "deadline", f"{deadline}/{key}")
            allowed = deadline != VOTING and "/" not in deadline and (item is None or item.rule == self.rule)
        if not allowed:
            raise RuleFault(f'what is sealed until "{deadline}" is not this hook\'s to handle')

    def seal(self, deadline: str, key: int | str, value: Any) -> None:
        if self.hook.declared.kind != "action":
            raise RuleFault("only a sealed action can seal")
        self._require_envelope(deadline, key)
        super().seal(deadline, key, value)

    def sealed(self, deadline: str, key: int | str) -> Any:
        # A query, and a veto of a ballot, can seal nothing and answer only the actor.
        action = self.context.action
        if self.hook.declared.kind != "query" and not (action and action.name in ("vote", "retract")):
            self._require_envelope(deadline, key)
        return super().sealed(deadline, key)

    def file_proposal(self) -> int:
        if self._filed:
            raise RuleFault("one action files one proposal")
        self._filed = True
        return super().file_proposal()

    def post(self, template: str, to: str | None = None, **data: Any) -> None:
        shape, events = _NOTICES.get(template, (None, ()))
        if shape is None or (events and self.rule not in map(self.kernel.ruleset.raisers.get, events)):
            raise RuleFault(f'"{template}" is not a notice that this rule can post; use announce or tell')
        _require_shape(data, shape, f'the notice "{template}"')
        if template in ("distribution", "resolution") and self.get("proposal", data["proposal"], "distributed") is None:
            raise RuleFault(f"Proposal {data['proposal']} has not been distributed")
        super().post(template, to, **data)

    def ask(self, about: str, question: str, answers: list[str]) -> None:
        """An open question lets players offer rulings on its subject, so a rule cannot open the bot's own subjects."""
        if _KERNEL_SUBJECT.fullmatch(about) and about != f"rule {self.rule}":
            raise RuleFault(f'only the bot can ask about "{about}"')
        super().ask(about, question, answers)


def host_for(kernel: Kernel, hook: Hook, actor: str) -> Host:
    return (Host if hook.trusted else BoundedHost)(kernel, hook, actor)
