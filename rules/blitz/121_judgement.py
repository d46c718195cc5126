"""Rule 121, Mutable: Calls for Judgement

When players differ over whether a move is legal, or over what a rule means or how it applies, any of them may invoke
judgement by sending the Speaker a statement to be judged. For this purpose, players differ whenever any player insists
that they do. The Speaker then has one cycle in which e must select a Judge, as the rules direct, and announce who it
is.
"""

from nomic import Game, Invoked, Rule

rule = Rule()
rule.raises(Invoked)
# The Speaker selects at once, which meets any limit.
TIME_LIMIT = rule.figure("period")


@rule.action("invoke", private=True)
def invoke(game: Game, actor: str, statement: str) -> None:
    case = game.number("case")
    game.set("case", case, "statement", statement)
    game.set("case", case, "invoker", actor)
    game.set("case", case, "invoked", game.now())
    game.set("case", case, "status", "waiting")
    game.reply(f"It is Case {case}.")
    game.emit(Invoked(case, actor))
