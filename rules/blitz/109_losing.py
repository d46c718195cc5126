"""Rule 109, Immutable: Losing

A player who loses the game under another rule stops being a player there and then. Having lost, e can never rejoin.
"""

from nomic import Game, Lost, Rule

rule = Rule()


@rule.on(Lost)
def remove(game: Game, event: Lost) -> None:
    game.set("loser", game.person(event.player), "lost", True)
    game.dismiss(event.player)
    game.announce(f"{event.player} has lost the game, and is no longer a player.")


@rule.contribute("bar")
def bar(game: Game, person: str) -> str | None:
    if game.get("loser", person, "lost"):
        return f"you have lost the game, and Rule {game.this_rule()} bars your return"
    return None
