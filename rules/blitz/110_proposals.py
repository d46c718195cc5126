"""Rule 110, Immutable: Proposals

A proposal is a document, plainly marked as a proposal when it is submitted, that sets out any number of changes to the
gamestate, or none. A player can submit one either on the public forum or privately to the Speaker. Proposals take the
numbers 1, 2, 3 and so on, in turn.
"""

from nomic import Ended, Game, Proposed, Rule

rule = Rule()
rule.raises(Proposed)


@rule.action("propose", private=True)
def propose(game: Game, actor: str, title: str | None, text: str) -> None:
    number = game.file_proposal()
    game.set("proposal", number, "status", "pending")
    game.reply(f"It is Proposal {number}.")
    game.emit(Proposed(number, actor))


@rule.action(
    "withdraw a proposal",
    "I withdraw|retract|cancel [my | this | that | the] [last|latest] proposal [{number:int}]",
    fallback=True,
    private=True,
)
def withdraw(game: Game, actor: str, number: int | None) -> None:
    game.refuse("no rule allows a proposal to be withdrawn")


@rule.on(Ended)
def lapse(game: Game, event: Ended) -> None:
    for number in game.keys("proposal", "pending") + game.keys("proposal", "open"):
        game.set("proposal", number, "status", "lapsed")
