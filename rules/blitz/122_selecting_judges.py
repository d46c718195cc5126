"""Rule 122, Mutable: Selecting a Judge

A statement's first Judge is drawn at random from all the players except the one who invoked judgement. Any later Judge
is drawn at random from all the players except that one and the statement's latest Judge.
"""

from nomic import CycleStarted, Game, HoldingChanged, Invoked, Joined, Overdue, Rule, RulesChanged, Selected

rule = Rule()
rule.raises(Selected)


@rule.define("first judges", clause=1)
def first_judges(game: Game, case: int) -> list[str]:
    invoker = game.player(game.get("case", case, "invoker"))
    return [player for player in game.players() if player != invoker]


@rule.define("later judges", clause=2)
def later_judges(game: Game, case: int) -> list[str]:
    latest = game.player(game.get("case", case, "judges")[-1])
    return [player for player in first_judges(game, case) if player != latest]


def eligible(game: Game, case: int) -> list[str]:
    players = game.value("later judges" if game.get("case", case, "judges") else "first judges", case=case) or []
    return [player for player in players if not any(game.values("disqualified", case=case, player=player))]


def queue(game: Game, case: int) -> None:
    if eligible(game, case):
        game.owe("select a Judge", case)


def queue_one(game: Game, event: Invoked | Overdue) -> None:
    queue(game, event.case)


def queue_all(game: Game, event: object) -> None:
    """One review serves for any number of events."""
    if not game.get("duty", "review the cases/", "due") and game.keys("case", "waiting"):
        game.owe("review the cases", "")


@rule.duty("review the cases")
def review(game: Game, key: str) -> None:
    for case in game.keys("case", "waiting"):
        queue(game, int(case))


rule.on(Invoked)(queue_one)
rule.on(Overdue)(queue_one)
# A case waits until somebody is eligible, and any of these may make somebody so.
rule.on(Joined)(queue_all)
rule.on(HoldingChanged)(queue_all)
rule.on(RulesChanged)(queue_all)
rule.on(CycleStarted)(queue_all)


@rule.duty("select a Judge")
def select(game: Game, key: str) -> str | None:
    players = eligible(game, int(key)) if game.get("case", key, "status") == "waiting" else []
    if not players:
        return None
    judge = game.choose(players)
    game.set("case", key, "judge", judge)
    game.set("case", key, "judges", [*game.get("case", key, "judges", []), judge])
    game.set("case", key, "status", "open")
    game.post("judge", case=int(key), judge=judge)
    game.emit(Selected(int(key), judge))
    return judge
