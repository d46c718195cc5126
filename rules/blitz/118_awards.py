"""Rule 118, Mutable: Awards

Whenever a proposal is adopted, every player who voted against it gains 5 points, and its author gains 10 points.
"""

from nomic import Adopted, Game, Rule

rule = Rule()
FOR_DISSENT = rule.figure("points", 0)
FOR_AUTHOR = rule.figure("points", 1)


@rule.on(Adopted, clause=1)
def award(game: Game, event: Adopted) -> None:
    weights = game.get("proposal", event.proposal, "weights", {})
    for voter, choice in game.get("proposal", event.proposal, "votes", {}).items():
        if choice == "against" and weights.get(voter, 1) > 0:
            game.grant(voter, "points", game.figure(FOR_DISSENT))
    game.grant(event.author, "points", game.figure(FOR_AUTHOR))
