"""Rule 112, Mutable: Distribution

To distribute a proposal, the Speaker publishes it with its number. Its voting period opens then, and ends one cycle
later. The Speaker shall distribute each proposal within one cycle of its arrival.
"""

from nomic import Closed, Distributed, Game, Proposed, Rule

rule = Rule()
rule.raises(Distributed, Closed)
VOTING_PERIOD = rule.figure("period", 0)
TIME_LIMIT = rule.figure("period", 1)


@rule.define("voting period")
def voting_period(game: Game) -> int:
    return game.figure(VOTING_PERIOD)


@rule.on(Proposed)
def queue(game: Game, event: Proposed) -> None:
    at_once = game.get("game", "", "distribute") == "at once"
    due = game.now() if at_once else min(game.next_cycle(), game.now() + game.figure(TIME_LIMIT))
    game.owe("distribute", event.proposal, at=due)


@rule.duty("distribute")
def distribute(game: Game, key: str) -> str | None:
    if game.get("proposal", key, "status") != "pending":
        return None
    game.set("proposal", key, "status", "open")
    game.set("proposal", key, "distributed", game.now())
    game.set("proposal", key, "players", len(game.players()))
    game.schedule("voting period", key, game.now() + game.value("voting period"))
    game.post("distribution", proposal=int(key))
    game.emit(Distributed(int(key), game.get("proposal", key, "author")))
    return "distributed"


@rule.deadline("voting period")
def close(game: Game, key: str) -> None:
    if game.get("proposal", key, "status") == "open":
        game.set("proposal", key, "closed", game.now())
        game.emit(Closed(int(key)))
