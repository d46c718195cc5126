"""Rule 113, Immutable: Forfeiting

A player is always free to forfeit instead of playing on or bearing a penalty. No penalty can be imposed that the player
who would bear it thinks worse than losing.
"""

from nomic import Game, Rule

rule = Rule()


@rule.action("forfeit")
def forfeit(game: Game, actor: str) -> None:
    """The procedure allows this too, but any rule could bar that."""
    game.dismiss(actor)
    game.reply("You are no longer a player. Your votes and proposals stand, and you can register again.")
