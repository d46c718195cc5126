"""Statuses, teams and offices. Those who hold one are the "holders" of an object of the kind "status".

The terms that are running are the properties of one object, each a status's ends by person.
"""

from nomicbot.everyday.actions import titled
from nomicbot.everyday.clauses import Exclusive, Roster, Seats, Span, Take
from nomicbot.everyday.hooks import clock
from nomicbot.everyday.hooks.occasion import Occasion, key_of
from nomicbot.everyday.terms import Status
from nomicbot.nomic import Game, Left, Rule, Signal

TAKEN, LEFT = "status taken", "status left"


def described(status: Status) -> str:
    return (
        f"{'on' if status.kind == 'team' else 'in'} {titled(status)}"
        if status.kind in ("team", "group")
        else titled(status)
    )


def _people(game: Game, key: str) -> list[str]:
    return list(game.get("status", key, "holders", []))


def end_of(game: Game, term: Span) -> int:
    return game.now() + term.seconds + term.cycles * game.cycle()


def _ends(game: Game, key: str) -> dict[str, int]:
    return dict(game.get("term", "", key, {}))


def _set_end(game: Game, key: str, person: str, end: int | None) -> None:
    ends = _ends(game, key)
    if end:
        game.set("term", "", key, ends | {person: end})
        clock.set_alarm(game, end)
    elif ends.pop(person, None):
        game.set("term", "", key, ends or None)


def leave(game: Game, player: str, key: str) -> bool:
    people, person = _people(game, key), game.person(player)
    if person in people:
        game.set("status", key, "holders", [other for other in people if other != person] or None)
        _set_end(game, key, person, None)
        game.emit(Signal(LEFT, {"player": player, "status": key}))
    return person in people


def take(game: Game, player: str, change: Take, peers: list[str]) -> str | None:
    """Returns why e cannot. `peers` take it at the same time, and so do not oust each other."""
    status, key = change.status, key_of(change.status)
    seats = min(game.values("seats", status=key), default=None)
    if change.ousting or (status.kind == "office" and seats is None):
        for holder in filter(None, map(game.player, _people(game, key))):
            if holder not in peers:
                leave(game, holder, key)
    person, end = game.person(player), end_of(game, change.term) if change.term else None
    if person in _people(game, key):
        # Taking it again can lengthen a term, but never shortens one.
        if running := _ends(game, key).get(person):
            _set_end(game, key, person, end and max(end, running))
        return f"{player} is already {described(status)}"
    if seats is not None and len(_people(game, key)) >= seats:
        return f"only {seats} can be {described(status)} at a time"
    for rivals in game.values("rival statuses", status=key):
        for rival, switching in rivals.items():
            if person in _people(game, rival.lower()):
                if not switching:
                    return f"nobody can have both {rival} and {status.name}, and {player} has {rival}"
                leave(game, player, rival.lower())
    game.set("status", key, "holders", [*_people(game, key), person])
    _set_end(game, key, person, end)
    game.emit(Signal(TAKEN, {"player": player, "status": key}))
    return None


def end_on_leaving(rule: Rule, statuses: list[Status]) -> None:
    @rule.on(Left)
    def end(game: Game, event: Left) -> None:
        for status in statuses:
            leave(game, event.player, key_of(status))


def end_terms(game: Game, due: int) -> None:
    for key in game.properties("term", ""):
        for person, end in _ends(game, key).items():
            if end == due and (player := game.player(person)):
                leave(game, player, key)


def add(rule: Rule, clause: Roster | Seats | Exclusive) -> None:
    match clause:
        case Seats(seated, most):
            rule.contribute("seats")(lambda game, status: most if status == key_of(seated) else None)
        case Exclusive(statuses, switching):

            @rule.contribute("rival statuses")
            def rivals(game: Game, status: str) -> dict[str, bool] | None:
                others = {other.name: switching for other in statuses if key_of(other) != status}
                return others if len(others) < len(statuses) else None

        case Roster(listed, holders):
            if holders:
                rule.define(f"holders of {key_of(listed)}")(lambda game: Occasion(game).players(holders))

            @rule.report(listed.name + (" team" if listed.kind == "team" else ""))
            def report(game: Game) -> str:
                return ", ".join(sorted(Occasion(game).holders(listed))) or "Nobody."
