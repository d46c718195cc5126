"""Rule 213, Mutable: Winning by Paradox

The mover can claim the win by paradox if e cannot complete eir turn: because the rules make further play impossible,
because there is no settling whether a move is legal, or because a move is just as legal as illegal. The claim opens a
case. If that is judged TRUE, and the time for overruling passes with the judgement standing, the claimant wins,
whatever other rules say about the winner.
"""

from nomic import Game, Judged, Rule, Signal

rule = Rule()


@rule.action("claim the win", "I claim the win by paradox", "I claim [a|the] win|victory by|through [a] paradox")
def claim(game: Game, actor: str) -> None:
    game.require(
        actor in (game.value("players who are moving") or []), "only the player whose turn it is can claim that"
    )
    earlier = game.get("_paradox", game.person(actor), "case", 0)
    undecided = game.get("case", earlier, "status") in ("waiting", "open") or game.deadline("paradox", earlier)
    game.require(not undecided, f"your claim in Case {earlier} is not settled yet")
    case = game.number("case")
    game.set("_paradox", game.person(actor), "case", case)
    game.set("case", case, "statement", f"{actor} cannot complete eir turn, and so wins by paradox.")
    game.set("case", case, "invoker", actor)
    game.set("case", case, "invoked", game.now())
    game.set("case", case, "status", "waiting")
    game.reply(f"It is Case {case}. Tell the list why you cannot move.")
    game.emit(Signal("paradox", {"case": case}))


@rule.on(Judged)
def wait(game: Game, event: Judged) -> None:
    claimant = game.person(game.get("case", event.case, "invoker", ""))
    if event.verdict == "TRUE" and game.get("_paradox", claimant, "case") == event.case:
        game.schedule("paradox", event.case, game.deadline("overruling", event.case) or game.now())


@rule.deadline("paradox")
def win(game: Game, key: str) -> None:
    claimant = game.player(game.get("case", key, "invoker"))
    if claimant and game.get("case", key, "verdict") == "TRUE":
        game.end([claimant])
