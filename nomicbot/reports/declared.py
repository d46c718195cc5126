"""What players have declared, as everyone may see it. What a repealed rule declared is not here."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from nomicbot import times
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine import roster
from nomicbot.engine.declared import declared
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import conditions, elections, holding_back, motions, things, timers
from nomicbot.engine.language.descriptions import property_of
from nomicbot.engine.language.scope import Scope, attempt
from nomicbot.engine.language.values import GAME, Span, Thing, Time, fits, unpack
from nomicbot.meaning.language import built_in
from nomicbot.meaning.language.hooks import VOTING
from nomicbot.meaning.language.phrases import Type
from nomicbot.meaning.language.sentences import Duty, Formula, Stored
from nomicbot.reports.records import Board, Election, Fact, Group, Item, Motion, Need, Owed, Square, Status

T = TypeVar("T")


class Declared:
    def __init__(self, kernel: Kernel, now: int) -> None:
        self._kernel, self._state, self._now = kernel, kernel.state, now
        self._names = declared(kernel.state)
        self._plain: dict[tuple[Stored, object], Fact] = {}

    def _ask(self, work: Callable[[Scope], T]) -> T | None:
        with self._kernel.dry_run(self._now) as context:
            found = attempt(Scope(self._kernel, 0), work)
            return None if context.drew else found

    def _json(self, value: Any, type_: Type) -> Any:
        match value:
            case tuple():
                each = [self._json(member, Type(type_.name)) for member in value]
                return each if type_.many or each[1:] else next(iter(each), None)
            case Thing():
                return things.name_of(self._state, value)
            case Time():
                return times.iso(min(value, times.NEVER)) if value > 0 else None
            case Span():
                return int(value)
            case Fraction():
                return float(value)
        return value or None if type_.name == "option" else value

    def _fact(self, thing: Thing, sentence: Stored | Formula) -> Fact | None:
        kept = self._state.get(kinds.PROPERTY, thing.key, sentence.name)
        if type(kept) in (int, str) and isinstance(sentence, Stored) and fits(kept, sentence.type):
            # Most of a report is plain numbers, which need no trial, and of which many are the same.
            if (sentence, kept) not in self._plain:
                self._plain[sentence, kept] = self._worded(kept, sentence)
            return self._plain[sentence, kept]
        value = self._ask(partial(property_of, kind=sentence.kind, name=sentence.name, owners=(thing,)))
        return None if value is None else self._worded(value, sentence)

    def _worded(self, value: Any, sentence: Stored | Formula) -> Fact:
        type_, shown = sentence.type, things.shown(self._state, value)
        if type_.name == "text" and not type_.many:
            shown = f'"{" ".join(shown.split())}"'
        elif value in ((), "") and (type_.many or type_.name != "player"):
            shown = "empty" if type_.many else "nothing"
        first = sentence.first if isinstance(sentence, Stored) else None
        usual = value == self._ask(partial(Scope.value, node=first)) if first else not value
        return Fact(sentence.name, self._json(value, type_), shown, usual)

    def _facts(self, thing: Thing, formulas: bool = False) -> list[Fact]:
        sentences: list[Stored | Formula] = [*self._names.stored.values()]
        sentences += self._names.formulas.values() if formulas else ()
        return [fact for it in sentences if it.kind == thing.kind and (fact := self._fact(thing, it))]

    @cached_property
    def _taken(self) -> dict[Thing, list[str]]:
        found: dict[Thing, list[str]] = {}
        for kind, name in self._names.statuses:
            for holder in things.holders(self._state, kind, name):
                found.setdefault(Thing(kind, holder), []).append(name)
        return found

    def _statuses(self, thing: Thing) -> list[str]:
        names = self._names
        listed = [key for key, adjective in names.adjectives.items() if adjective.listed and key[0] == thing.kind]
        fitting = [
            it for kind, it in listed if self._ask(partial(conditions.has_quality, thing=thing, kind=kind, quality=it))
        ]
        return sorted([*self._taken.get(thing, ()), *fitting])

    def _item(self, thing: Thing, formulas: bool = False) -> Item:
        held = sorted(self._state.object(kinds.BELONGINGS, thing.key).items())
        named = [(self._state.get("asset", key, "names", [key]), amount) for key, amount in held]
        holdings = {names[-1]: amount for names, amount in named}
        worded = [f"{amount} {names[0 if amount == 1 else -1]}" for names, amount in named]
        kind = None if thing.kind == "thing" else thing.kind
        return Item(
            things.name_of(self._state, thing),
            kind,
            self._facts(thing, formulas),
            self._statuses(thing),
            holdings,
            worded,
        )

    def _every(self, kind: str) -> tuple[Thing, ...]:
        return self._ask(partial(things.every, kind=kind)) or ()

    # Things

    def values(self, formulas: bool = True) -> list[Fact]:
        return self._facts(GAME, formulas)

    def values_of(self, rule: int) -> list[Fact]:
        """Those that it declares."""
        own = [it for it, number in self._names.rules.items() if number == rule and isinstance(it, Stored | Formula)]
        return [fact for it in own if not it.kind and (fact := self._fact(GAME, it))]

    def player(self, name: str, formulas: bool = False) -> Item:
        return self._item(things.player(self._state, name), formulas)

    def _group(self, kind: str) -> Group:
        plural = self._names.plurals.get(kind) or built_in.KINDS.get(kind, "")
        return Group(kind if plural else "", plural, [self._item(thing) for thing in self._every(kind)])

    @cached_property
    def kinds(self) -> list[Group]:
        """Every thing that players have made, Squares too."""
        return [
            group
            for kind in dict.fromkeys(["thing", *self._names.plurals])
            if (group := self._group(kind)).items or group.kind
        ]

    def own(self, kind: str, number: int) -> Item:
        """What players have added to a proposal, case, rule or Rack."""
        return self._item(Thing(kind, str(number)))

    def _current(self, kind: str) -> list[Item]:
        """Of one of the game's own kinds, those that are still in play and have something to show."""
        if kind == "player":
            return [replace(self.player(name), statuses=[]) for name in roster.players(self._state)]
        found = self._every(kind)
        if kind in ("proposal", "case"):
            live = {key for status in ("pending", "open", "waiting") for key in self._state.keys(kind, status)}
            found = tuple(thing for thing in found if thing.name in live)
        return [item for item in map(self._item, found) if item.statuses or not all(it.usual for it in item.facts)]

    def listed(self) -> Iterator[Group]:
        """For a report, in which Squares are left to their boards, and players' statuses to `statuses`."""
        names, squares = self._names, {grid.kind for grid in self._names.grids.values()}
        yield from (group for group in self.kinds if group.kind not in squares)
        described = {kind for kind, _ in names.stored} | ({kind for kind, _ in names.statuses} - {"player"})
        for kind, plural in built_in.KINDS.items():
            if kind in described and (items := self._current(kind)):
                yield Group(kind, plural, items)

    def _occupants(self, kind: str) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for (owner, name), stored in self._names.stored.items():
            if stored.type.name == kind and not stored.type.many and owner != kind:
                for thing in self._every(owner) if owner else (GAME,):
                    if (fact := self._fact(thing, stored)) and fact.value:
                        found.setdefault(fact.value, []).append(things.name_of(self._state, thing) if owner else name)
        return found

    @cached_property
    def boards(self) -> list[Board]:
        boards = []
        for grid in self._names.grids.values():
            items = {item.name: item for group in self.kinds if group.kind == grid.kind for item in group.items}
            on, columns = self._occupants(grid.kind), [chr(ord("A") + place) for place in range(grid.columns)]
            rows = [
                (row, [_square(items.get(f"{column}{row}"), on.get(f"{column}{row}", [])) for column in columns])
                for row in range(grid.rows, 0, -1)
            ]
            boards.append(Board(grid.name, columns, rows))
        return boards

    def statuses(self) -> list[Status]:
        """Those that players can have."""
        held = {name: self._statuses(things.player(self._state, name)) for name in roster.players(self._state)}
        offices = {name: it.office for (kind, name), it in self._names.statuses.items() if kind == "player"}
        offices |= {
            name: False for (kind, name), it in self._names.adjectives.items() if kind == "player" and it.listed
        }
        return [Status(name, office, [it for it in held if name in held[it]]) for name, office in offices.items()]

    def thing(self, written: str) -> Item | None:
        found = self._ask(partial(things.called, written=written))
        return self._item(found, formulas=True) if found and found.kind not in ("office", "currency") else None

    def having(self, is_wanted: Callable[[str], bool]) -> list[tuple[str, Fact]]:
        """Each thing's property or formula whose name is wanted."""
        sentences: list[Stored | Formula] = [*self._names.stored.values(), *self._names.formulas.values()]
        named = [it for it in sentences if it.kind and is_wanted(it.name)]
        facts = [(thing, self._fact(thing, it)) for it in named for thing in self._every(it.kind)]
        return [(things.name_of(self._state, thing), fact) for thing, fact in facts if fact]

    # Motions, elections and duties

    def motion(self, number: int) -> Motion | None:
        if (found := motions.motion(self._state, number)) is None:
            return None
        name = partial(roster.latest_name, self._state)
        heard = {
            it: agrees
            for it, agrees in found.answers.items()
            if any(need.hears(it, found.mover) for need in found.needs)
        }
        return Motion(
            number,
            found.mover if found.stranger else name(found.mover),
            found.intent.action.text,
            found.rule,
            found.status,
            found.reason,
            timers.due(self._state, kinds.MOTION_DUE, str(number)),
            [Need(it.how, None if it.who is None else [*map(name, it.who)], it.count, it.words) for it in found.needs],
            [name(person) for person, agrees in heard.items() if agrees],
            [name(person) for person, agrees in heard.items() if not agrees],
        )

    def motions(self, status: str | None = "open") -> list[Motion]:
        found = [motion for key in self._state.keys(kinds.MOTION, status) if (motion := self.motion(int(key)))]
        for motion in found if self._kernel.over else ():
            motion.status = "lapsed" if motion.status == "open" else motion.status
        return [motion for motion in found if status in (None, motion.status)]

    def awaiting(self, name: str) -> list[Motion]:
        """The open motions that this player could answer, and has not."""
        unanswered = [it for it in self.motions() if name not in (it.mover, *it.supporters, *it.objectors)]
        return [it for it in unanswered if any(need.who is None or name in need.who for need in it.needs)]

    def elections(self) -> list[Election]:
        offices = [it for it in self._state.keys(kinds.ELECTION) if ("player", it) in self._names.statuses]
        due = partial(timers.due, self._state, kinds.ELECTION_DUE)
        return [Election(it, due(it), elections.candidates(self._state, it)) for it in offices if due(it)]

    def duties(self, name: str) -> list[Owed]:
        owed, player = [], things.player(self._state, name)
        for key, record in self._state.objects(kinds.DUTY, "owed"):
            due = None if "ended" in record else timers.due(self._state, kinds.TIMER_DUE, key)
            if due and player in unpack(record["owing"]) and record["rule"] in self._kernel.ruleset:
                about = [things.name_of(self._state, thing) for thing in unpack(record["about"]) if thing != player]
                voting = all(act.verb in VOTING for act in msgspec.convert(record["duty"], Duty).acts)
                owed.append(Owed(record["says"], record["rule"], due, about, voting))
        return sorted(owed, key=lambda duty: duty.due)

    def held_by(self, proposal: int) -> int | None:
        """The rule that bars the Speaker from distributing or resolving it."""
        return next(
            filter(None, (holding_back.held_by(self._kernel, it, proposal) for it in ("distribute", "resolve"))), None
        )

    def names(self) -> list[str]:
        """What a player can ask about by name."""
        names = self._names
        found = [*names.plurals.values(), *names.things.get("thing", ()), *names.grids]
        found += [name for _, name in (*names.stored, *names.formulas, *names.statuses)]
        asking = {"motions": kinds.MOTION, "elections": kinds.ELECTION}
        return list(dict.fromkeys([*found, *(word for word, kind in asking.items() if self._state.keys(kind))]))


def _square(item: Item | None, occupants: list[str]) -> Square:
    if item is None:
        return Square(None, [], [])
    facts = [fact.shown.strip('"') for fact in item.facts if not fact.usual]
    return Square(
        item,
        occupants,
        [*occupants, *item.statuses, *facts, *item.held],
    )
