"""Rule 108, Immutable: Joining and Leaving

Nobody shall publish anything that is meant to deceive others about who published it.

Any person whom no other rule prevents can join the game by announcement, and any player can leave it by announcement.
To leave by choice in this way is to "forfeit". No player shall choose a nickname that is confusing.
"""

from nomic import Game, Rule

rule = Rule()


@rule.action("register", anyone=True)
def register(game: Game, actor: str, nickname: str | None) -> None:
    game.require(game.player(actor) is None, f"you are already a player, as {actor}")
    for reason in game.values("bar", person=game.person(actor)):
        game.refuse(reason)
    name = game.admit(nickname)
    game.reply(f"You are now a player, as {name}.")
    game.post("welcome", to=name)


@rule.action("forfeit")
def forfeit(game: Game, actor: str) -> None:
    game.dismiss(actor)
    game.reply("You are no longer a player. Your votes and proposals stand, and you can register again.")


@rule.action("change nickname", "I change my nickname to {name:text}", fallback=True, private=True)
def rename(game: Game, actor: str, name: str) -> None:
    game.refuse("no rule allows a nickname to be changed, short of forfeiting and starting again")
