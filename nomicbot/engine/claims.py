"""Claims: the applications, rulings and offers that players can challenge, as the rest of the engine sees them.

`applying/` holds what is done with them. Kinds begin with an underscore so that no rule's own kind is taken from it.
"""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from nomicbot.engine import agenda, roster
from nomicbot.engine.kernel import CHALLENGES, Kernel
from nomicbot.engine.state import Properties, State

Noun = Literal["application", "ruling"]
NOUNS: tuple[Noun, ...] = ("application", "ruling")
KINDS: dict[Noun, str] = {"application": "_application", "ruling": "offer"}
OPEN = ("standing", "waiting", "challenged")
TRUST, UNPUBLISHED = "_trust", "_unpublished ruling"
KEPT = frozenset({*KINDS.values(), CHALLENGES, TRUST, UNPUBLISHED})
RESUMING = "resume play"


def allowed(state: State) -> bool:
    """A game stored by 1.0.0 has applications, challenges and draws only from its upgrade on."""
    return "applications" in state.object("game", "")


def note_version(state: State, version: str) -> None:
    state.update("game", "", {"version": version, "applications": not version.startswith("1.") or None})


class Claim(NamedTuple):
    noun: Noun
    number: int

    def __str__(self) -> str:
        return f"{self.noun} {self.number}"

    def record(self, state: State) -> Properties:
        return state.object(KINDS[self.noun], str(self.number))

    def update(self, state: State, properties: dict[str, Any]) -> None:
        state.update(KINDS[self.noun], str(self.number), properties)

    def is_open(self, state: State) -> bool:
        return self.record(state).get("status") in OPEN

    @property
    def window(self) -> str:
        """The deadline for a first challenge."""
        return f"challenges to {self.noun}"

    @property
    def hearing(self) -> str:
        """The deadline of one that is challenged: for a judgement, and then for answers."""
        return f"answers on {self.noun}"

    @property
    def duty(self) -> str:
        return f"settle the {self.noun}"

    def due(self, state: State) -> int | None:
        items = (agenda.find(state, "deadline", f"{name}/{self.number}") for name in (self.window, self.hearing))
        return next((item.at for item in items if item), None)

    def unschedule(self, state: State) -> None:
        for name in (self.window, self.hearing):
            agenda.remove(state, "deadline", f"{name}/{self.number}")
        agenda.remove(state, "duty", f"{self.duty}/{self.number}")

    def schedule(self, state: State, name: str, at: int) -> None:
        """It falls before anything else at that instant, the end of the game included."""
        self.unschedule(state)
        agenda.add(state, "deadline", agenda.Item(at, agenda.FIRST, agenda.KERNEL, name, str(self.number)))


def open_ones(state: State, *nouns: Noun) -> Iterator[Claim]:
    for noun in nouns or NOUNS:
        numbers = [int(key) for status in OPEN for key in state.keys(KINDS[noun], status)]
        yield from (Claim(noun, number) for number in sorted(numbers))


def any_unsettled(state: State) -> bool:
    """Offers count too, since the Speaker settles one a little after its time."""
    return any(open_ones(state)) or (allowed(state) and bool(state.keys(KINDS["ruling"], "open")))


def electorate(state: State) -> list[str]:
    return [roster.person(state, name) for name in roster.players(state)]


def distrusted_until(state: State, person: str, now: int) -> int | None:
    until: int = state.get(TRUST, person, "lost until", 0)
    return until if until > now else None


def fate(state: State, cause: str) -> dict[str, bool]:
    """What has befallen the claim that this caused. It is a note, so recomputing from before the claim finds it."""
    found: dict[str, bool] = state.note(f"fate/{cause}") or {}
    return found


def set_fate(state: State, cause: str, **facts: bool) -> None:
    state.set_note(f"fate/{cause}", fate(state, cause) | facts)


def about(state: State, case: object) -> Claim | None:
    found = state.get(CHALLENGES, str(case), "claim")
    return Claim(*found) if found else None


def can_judge(state: State, claim: Claim, name: str) -> bool:
    record, person = claim.record(state), roster.person(state, name)
    return person in record["electorate"] and person not in (record.get("person"), record.get("challenger"))


def bars_judge(state: State, case: object, name: object) -> bool:
    claim = about(state, case)
    return claim is not None and not can_judge(state, claim, str(name))


def resume_play(kernel: Kernel, cause: str) -> None:
    """If a claim was taken back after the end, and the game now has no such end, the time since is made up."""
    if gap := kernel.state.note(f"gap/{cause}"):
        ended, taken_back = gap
        item = agenda.Item(ended + 1, agenda.LAST, agenda.KERNEL, RESUMING, str(taken_back - ended))
        agenda.add(kernel.state, "deadline", item)


def any_in_effect(state: State) -> bool:
    return allowed(state) and any("in effect" in claim.record(state) for claim in open_ones(state, "application"))


def note_maker(kernel: Kernel, cause: str) -> None:
    key = f"claims of/{kernel.context.entry}"
    kernel.state.set_note(key, sorted({*(kernel.state.note(key) or []), cause}))


def is_challenged_in(state: State, entry: int) -> bool:
    """Whether a message made a claim that has been challenged."""
    return any(fate(state, cause).get("challenged") for cause in state.note(f"claims of/{entry}") or [])
