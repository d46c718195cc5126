"""Rule 123, Mutable: Judging

From the Speaker's announcement, a Judge has one cycle to give a legal judgement. A Judge who does not is fined 10
points, and the Speaker must select another before a further cycle is out.

Judgements are given by announcement. Only TRUE, FALSE, UNDECIDED and DISMISSED are legal. The Judge may add reasoning,
which is not part of the judgement.

UNDECIDED need not end the game: instead, as little of the game as possible is held to be undetermined, and is left out
when deciding who wins.
"""

from nomic import Game, Joined, Judged, Overdue, Rule, Selected

rule = Rule()
rule.raises(Judged, Overdue)
TIME_LIMIT = rule.figure("period")
FINE = rule.figure("points")


@rule.on(Selected)
def begin(game: Game, event: Selected) -> None:
    game.schedule("judgement", event.case, game.now() + game.figure(TIME_LIMIT))


@rule.action("judge")
def judge(game: Game, actor: str, case: int, verdict: str) -> None:
    record = game.properties("case", case)
    game.require(record, f"there is no Case {case}")
    game.require("verdict" not in record, f"Case {case} has been judged, and the first judgement is final")
    judges = [game.player(judge) for judge in record.get("judges", [])]
    sitting = game.player(record.get("judge", "")) == actor
    game.require(sitting or actor in judges, f"you are not the Judge of Case {case}")
    game.require(sitting and game.deadline("judgement", case), f"your time for judging Case {case} has run out")
    game.cancel("judgement", case)
    game.set("case", case, "verdict", verdict)
    game.set("case", case, "judged", game.now())
    game.set("case", case, "status", "judged")
    if verdict == "UNDECIDED":
        game.ask(
            "undetermined",
            f'{actor} has judged Case {case} UNDECIDED: "{record["statement"]}" What is undetermined?',
            ["N of PLAYER's points are undetermined."],
        )
    game.emit(Judged(case, actor, verdict))


@rule.deadline("judgement")
def run_out(game: Game, key: str) -> None:
    game.owe("replace a Judge", key, patient=True)


@rule.duty("replace a Judge")
def replace(game: Game, key: str) -> str | None:
    if game.get("case", key, "status") != "open":
        return None
    late: str = game.get("case", key, "judge")
    game.set("case", key, "judge", None)
    game.set("case", key, "status", "waiting")
    game.emit(Overdue(int(key), late))
    return late


@rule.on(Overdue, clause=2)
def fine(game: Game, event: Overdue) -> None:
    amount = game.figure(FINE) if game.player(event.judge) and not game.get("game", "", "ended") else 0
    game.grant(event.judge, "points", -amount)
    game.post("judge", case=event.case, late=event.judge, fine=amount)


@rule.setting("undetermined points")
def set_aside(game: Game, owner: str, value: str) -> None:
    game.require(game.player(owner), f"{owner} is not a player")
    game.require(value.isdigit(), f"{value} is not a number of points")
    game.set("undetermined", game.person(owner), "points", int(value))


@rule.on(Joined)
def start_afresh(game: Game, event: Joined) -> None:
    """The points that were in doubt went when e left."""
    game.destroy("undetermined", game.person(event.player))
