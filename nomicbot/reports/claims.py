"""Applications, numbered rulings and published draws, as reports and pages show them."""

from typing import Any

import msgspec
from msgspec import Struct

from nomicbot.engine import calendar, claims, roster
from nomicbot.engine.applying import answers, applications, citing, draws, effects
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.state import State


class Claim(Struct):
    """An application or a ruling. `changes` says what it did, or would do."""

    noun: claims.Noun
    number: int
    status: str
    by: str
    text: str
    under: str = ""
    referee: bool = False
    posted: int = 0
    message: int = 0
    case: int | None = None
    verdict: str | None = None
    why: str = ""
    """It was settled by "silence", a "verdict", a "count" and so on."""
    settled: int | None = None
    due: int | None = None
    in_effect: bool = msgspec.field(default=False, name="in effect")
    waits: bool = False
    waits_since: str = ""
    """It is under a "proposal", its maker is "distrusted", or it has a wide "reach"."""
    too_late: bool = False
    """It waits, and the game is set to end before it can be made."""
    at_risk: bool = False
    """It waits, and a challenge could leave no time to make it."""
    losers: dict[str, int] = {}
    """Those who lost trust when it was settled, and until when, while that lasts."""
    changes: list[str] = []
    failure: str = ""
    supporters: list[str] = []
    challengers: list[str] = []

    @property
    def name(self) -> str:
        return f"{self.noun.capitalize()} {self.number}"

    @property
    def effects(self) -> list[str]:
        return [line for line in self.changes if not line.endswith(effects.STORY)]

    @property
    def is_offer(self) -> bool:
        """A player's ruling comes before a Judge only when e appeals against an objection."""
        return self.noun == "ruling" and not self.referee

    @property
    def is_open(self) -> bool:
        return self.status in claims.OPEN


class Draw(Struct):
    number: int
    player: str
    written: str
    under: str


def _by_citation(state: State) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for key, application in state.objects(claims.KINDS["application"]):
        found.setdefault(application["under"], []).append(int(key))
    return found


class Claims:
    def __init__(self, kernel: Kernel, now: int) -> None:
        self._now = now
        self._kernel = kernel
        self._state = kernel.state

    def find(self, noun: claims.Noun, number: int) -> Claim | None:
        claim = claims.Claim(noun, number)
        if not (record := claim.record(self._state)):
            return None
        supporters, challengers = (
            [roster.latest_name(self._state, person) or "the referee" for person in side]
            for side in answers.sides(record)
        )
        cause = record.get("cause", "")
        more: dict[str, Any] = {"noun": noun, "number": number, "due": claim.due(self._state)}
        more["too_late"] = noun == "application" and "waits" in record and self._comes_too_late(claim)
        if noun == "application" and record["status"] == "waiting":
            due = more["due"] or calendar.next_cycle(self._kernel) + calendar.cycle(self._kernel)
            more["at_risk"] = applications.is_at_risk(self._kernel, due)
        if "settled" in record and not self._kernel.over:
            more["losers"] = {
                roster.latest_name(self._state, person): until
                for person in answers.losers(record, record["status"] == "upheld", record["why"])
                if (until := claims.distrusted_until(self._state, person, self._now))
            }
        if noun == "application" and (fate := claims.fate(self._state, cause)).get("waits"):
            more["waits_since"] = (
                "proposal" if "proposal" in record else "distrusted" if "distrusted" in fate else "reach"
            )
        more |= {"changes": effects.told(self._kernel, cause), "failure": self._state.note(f"failure/{cause}") or ""}
        return msgspec.convert(record | more | {"supporters": supporters, "challengers": challengers}, Claim)

    def _comes_too_late(self, claim: claims.Claim) -> bool:
        kernel, record = self._kernel, claim.record(self._state)
        if not claim.is_open(self._state):
            return False
        if record["status"] != "challenged":
            soonest = claim.due(self._state) or calendar.next_cycle(kernel) + calendar.cycle(kernel)
        elif "verdict" in record:
            soonest = claim.due(self._state) or 0
        else:
            soonest = self._now + calendar.cycle(kernel)
        return calendar.ends_before(kernel, soonest)

    def application(self, number: int) -> Claim | None:
        return self.find("application", number)

    def numbers(self, noun: claims.Noun = "application") -> list[int]:
        return [int(key) for key in self._state.keys(claims.KINDS[noun])]

    def applications(self) -> list[Claim]:
        return [found for number in self.numbers() if (found := self.application(number))]

    def unsettled(self) -> list[Claim]:
        return [found for claim in claims.open_ones(self._state) if (found := self.find(*claim))]

    def struck_by_the_end(self) -> list[Claim]:
        records = self._state.objects(claims.KINDS["application"], "struck")
        return [found for key, it in records if it["why"] == "the end" and (found := self.application(int(key)))]

    def under(self, cited: str) -> list[Claim]:
        numbers = self._state.derived(claims.KINDS["application"], _by_citation).get(cited, [])
        return [found for number in numbers if (found := self.application(number))]

    def behind(self, cause: str, entry: int, rule: int) -> list[int]:
        """The numbers of the applications that may have made an event."""
        step, _, key = cause.rpartition("/")
        if step.endswith(" application"):
            return [int(key)]
        causes = self._state.note(f"claims of/{entry}") or [] if cause == "message" else []
        numbers = filter(None, (self._state.note(f"number/application/{each}") for each in causes))
        found = (self.application(number) for number in numbers)
        return [it.number for it in found if it and it.in_effect and it.under == f"Rule {rule}"]

    def about(self, case: int) -> Claim | None:
        claim = claims.about(self._state, case)
        return self.find(*claim) if claim else None

    def draw(self, number: int) -> Draw:
        made = self._state.note(f"published draw/{number}")
        return Draw(number, made["player"], draws.written(made), made["under"])

    @property
    def allowed(self) -> bool:
        return claims.allowed(self._state)

    def citable(self, rule: int) -> bool:
        return claims.allowed(self._state) and citing.is_citable(self._kernel, f"Rule {rule}")

    def distrusted_until(self, name: str, now: int) -> int | None:
        return claims.distrusted_until(self._state, roster.person(self._state, name), now)
