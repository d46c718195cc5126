"""Rule 212, Mutable: Judgement

Any player who insists that there is a dispute over a move or a rule can invoke judgement on a statement. The Judge is
the player who comes before the mover in the order of turns. E has 1 cycle to post TRUE, FALSE, UNDECIDED or DISMISSED.
Play goes on meanwhile.

A judgement is erased if, within a cycle of it, all the other players post that they overrule it. A Judge who is late or
overruled gives way, without penalty, to the player before em. If that would be the player who was the mover when
judgement was invoked, the case is DISMISSED.

A Judge follows the rules, and is not bound by earlier Judges. Where the rules are silent, unclear or at odds, e looks
first to the customs and the spirit of the game.
"""

from nomic import Game, Invoked, Judged, Left, Overdue, Rule, Selected, Signal

rule = Rule()
rule.raises(Selected, Judged, Overdue)
TIME_LIMIT = rule.figure("period")


def place(name: str) -> list[str]:
    return [name.lower(), name]


@rule.define("first judges")
@rule.define("later judges")
def bench(game: Game, case: int) -> list[str]:
    """Backwards from the latest Judge, as far as the player who was the mover."""
    mover = place(game.get("case", case, "_mover", ""))
    latest = place(game.get("case", case, "judges", [mover[1]])[-1])
    backwards = list(reversed(game.value("turn order") or sorted(game.players(), key=place)))
    before = [player for player in backwards if place(player) < mover]
    after = [player for player in backwards if place(player) > mover]
    if latest > mover:
        return [player for player in after if place(player) < latest]
    return [player for player in before if place(player) < latest] + after


def queue(game: Game, case: int) -> None:
    """A case waits for the first turn. If turns are abolished, its invoker stands for the mover."""
    turn = game.value("turn") or {"player": game.get("case", case, "invoker")}
    mover = game.get("case", case, "_mover") or turn["player"]
    if mover:
        game.set("case", case, "_mover", mover)
        game.owe("select a Judge", case)


@rule.on(Invoked)
def queue_one(game: Game, event: Invoked) -> None:
    queue(game, event.case)


@rule.on(Signal)
def queue_all(game: Game, event: Signal) -> None:
    for case in game.keys("case", "waiting") if event.name in ("turn", "paradox") else []:
        queue(game, int(case))


@rule.duty("select a Judge")
def select(game: Game, key: str) -> str | None:
    if game.get("case", key, "status") != "waiting":
        return None
    case, judges = int(key), game.get("case", key, "judges", [])
    players = game.value("later judges" if judges else "first judges", case=case) or []
    players = [player for player in players if not any(game.values("disqualified", case=case, player=player))]
    overruled = game.get("case", key, "_overruled")
    game.set("case", key, "_overruled", None)
    if not players:
        close(game, case, "DISMISSED")
        game.post("judge", case=case, overruled=overruled)
        return "DISMISSED"
    judge: str = players[0]
    game.set("case", key, "judge", judge)
    game.set("case", key, "judges", [*judges, judge])
    game.set("case", key, "status", "open")
    game.schedule("judgement", key, game.now() + game.figure(TIME_LIMIT))
    game.post("judge", case=case, judge=judge, overruled=overruled, overrulable=not game.is_challenge(case))
    game.emit(Selected(case, judge))
    return judge


def close(game: Game, case: int, verdict: str) -> None:
    game.set("case", case, "verdict", verdict)
    game.set("case", case, "judged", game.now())
    game.set("case", case, "status", "judged")


def give_way(game: Game, case: int) -> None:
    for name in ("judge", "verdict", "judged", "_overruling"):
        game.set("case", case, name, None)
    game.set("case", case, "status", "waiting")
    queue(game, case)


@rule.action("judge")
def judge(game: Game, actor: str, case: int, verdict: str) -> None:
    record = game.properties("case", case)
    game.require(record, f"there is no Case {case}")
    game.require("verdict" not in record, f"Case {case} has been judged")
    game.require("judge" in record, f"the Judge of Case {case} is yet to be announced; if it is you, judge it then")
    game.require(game.player(record.get("judge", "")) == actor, f"you are not the Judge of Case {case}")
    game.require(game.deadline("judgement", case), f"your time for judging Case {case} has run out")
    game.cancel("judgement", case)
    close(game, case, verdict)
    if not game.is_challenge(case):
        game.schedule("overruling", case, game.now() + game.cycle())
        game.reply(f"It stands unless all the others overrule it by {game.written(game.now() + game.cycle())}.")
    game.emit(Judged(case, actor, verdict))


@rule.deadline("judgement")
def run_out(game: Game, key: str) -> None:
    game.owe("replace a Judge", key, patient=True)


@rule.duty("replace a Judge")
def replace(game: Game, key: str) -> str | None:
    if game.get("case", key, "status") != "open":
        return None
    late: str = game.get("case", key, "judge")
    give_way(game, int(key))
    game.post("judge", case=int(key), late=late)
    game.emit(Overdue(int(key), late))
    return late


def weigh(game: Game, case: int) -> list[str]:
    """Erases the judgement if nobody is left to overrule it. Returns those who are."""
    judge, overruling = game.get("case", case, "judge", ""), game.get("case", case, "_overruling", [])
    others = [player for player in game.players() if player != game.player(judge)]
    needed = [player for player in others if game.person(player) not in overruling]
    if others and not needed:
        game.cancel("overruling", case)
        give_way(game, case)
        game.set("case", case, "_overruled", judge)
    return needed


@rule.action(
    "overrule",
    "I overrule case {case:int}",
    "I [vote to] overrule [the|this|that] [judgement|judgment|verdict|Judge] [in|on|of] [(case|CFJ) {case:int}]",
)
def overrule(game: Game, actor: str, case: int | None) -> None:
    if case is None:
        cases = [int(key) for key in game.keys("case", "judged") if game.deadline("overruling", key)]
        game.require(cases, "no judgement can be overruled now")
        game.require(len(cases) == 1, f'say which case you mean, as in "I overrule case {cases[-1]}."')
        case = cases[0]
    record = game.properties("case", case)
    game.require(record, f"there is no Case {case}")
    game.require(not game.is_challenge(case), f"Case {case} is a challenge's, so support or challenge that instead")
    game.require("verdict" in record and "judge" in record, f"Case {case} has no judgement to overrule")
    game.require(game.deadline("overruling", case), f"the time for overruling Case {case} has run out")
    game.require(game.player(record["judge"]) != actor, "a Judge cannot overrule emself")
    game.set("case", case, "_overruling", sorted({*record.get("_overruling", []), game.person(actor)}))
    needed = weigh(game, case)
    game.reply(
        f"Still to agree on Case {case}: {', '.join(needed)}."
        if needed
        else f"That erases the judgement in Case {case}."
    )


@rule.on(Left)
def weigh_again(game: Game, event: Left) -> None:
    for case in game.keys("case", "judged"):
        if game.deadline("overruling", case):
            weigh(game, int(case))


@rule.deadline("overruling")
def stand(game: Game, key: str) -> None:
    game.set("case", key, "_overruling", None)
