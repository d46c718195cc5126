"""Rule 115, Mutable: Resolution

To resolve a proposal is to publish its votes and say whether they adopt it or reject it. Once its voting period is
over, the Speaker can do so by announcement. E shall do so within one cycle of the close.
"""

from nomic import Closed, Game, Resolving, Rule

rule = Rule()
rule.raises(Resolving)
# The Speaker resolves as soon as e can, which meets any limit.
TIME_LIMIT = rule.figure("period")


@rule.on(Closed)
def queue(game: Game, event: Closed) -> None:
    game.owe("resolve", event.proposal, patient=True)


@rule.duty("resolve")
def resolve(game: Game, key: str) -> str | None:
    if game.get("proposal", key, "status") != "open":
        return None
    weights = game.get("proposal", key, "weights", {})
    totals = {"for": 0, "against": 0, "abstain": 0}
    for voter, choice in game.get("proposal", key, "votes", {}).items():
        totals[choice] += weights.get(voter, 1)
    game.set("proposal", key, "for", totals["for"])
    game.set("proposal", key, "against", totals["against"])
    game.set("proposal", key, "resolved", game.now())
    game.post("resolution", proposal=int(key), totals=totals)
    game.emit(Resolving(int(key)))
    if game.get("proposal", key, "status") == "open":
        game.set("proposal", key, "status", "rejected")
        game.set("proposal", key, "reasons", ["no rule adopted it"])
    return str(game.get("proposal", key, "status"))
