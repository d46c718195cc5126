"""Rule 201, Mutable: Turns

Players take turns in alphabetical order of nickname, and a newcomer takes eir place in that order at once. Each time
that the order wraps round, a circuit is complete. Everyone starts with 0 points.

The player whose turn it is, the mover, has 1 cycle in which to submit a single proposal, and nobody else can submit
any. The turn ends when that proposal is resolved. If the mover runs out of time or leaves first, the turn passes
without penalty. A player who missed eir last turn is absent.

The first turn begins when the game is a cycle old, or as soon afterwards as it has a second player.
"""

from nomic import Adopted, CycleStarted, Game, Joined, Left, Proposed, Rejected, Rule, RulesChanged, Signal

rule = Rule()
START = rule.figure("points")
TIME_LIMIT = rule.figure("period")
TURN = "turn"
UNRESOLVED = ("pending", "open")


def place(name: str) -> list[str]:
    return [name.lower(), name]


@rule.define("starting points")
def starting_points(game: Game, player: str) -> int:
    return game.figure(START)


@rule.define("turn")
def turn(game: Game) -> dict[str, str | int | None]:
    return {
        "player": game.get(TURN, "", "mover"),
        "circuits": circuits(game),
        "proposal": game.get(TURN, "", "_proposal"),
        "ends": game.deadline(TURN, ""),
    }


@rule.define("turn order")
def order(game: Game) -> list[str]:
    return sorted(game.players(), key=place)


@rule.define("value of Circuit Count")
def circuits(game: Game) -> int:
    return int(game.get(TURN, "", "circuits", 0))


@rule.define("players who are absent")
def absent(game: Game) -> list[str]:
    return [player for player in game.players() if game.get("_absence", game.person(player), "missed")]


@rule.define("players who are moving")
def moving(game: Game) -> list[str]:
    return [player for player in game.players() if player == game.player(game.get(TURN, "", "mover", ""))]


@rule.on(RulesChanged)
def prepare(game: Game, event: RulesChanged) -> None:
    """A game that was taken over has been told whose turn comes first."""
    if event.enacted and game.deadline(TURN, "") is None and not game.get(TURN, "", "_proposal"):
        game.schedule(TURN, "", game.start() + (0 if game.get(TURN, "", "_first") else game.cycle()))


def begin_next(game: Game, missed: str | None = None) -> None:
    players, last, first = order(game), game.get(TURN, "", "_last"), game.get(TURN, "", "_first")
    for name in ("mover", "_proposal", "_first", "_waiting"):
        game.set(TURN, "", name, None)
    game.cancel(TURN, "")
    if len(players) < (1 if last or first else 2):
        game.set(TURN, "", "_waiting", True)
        return
    later = [player for player in players if player == first or place(player) > place(last or first or "")]
    if not later:
        game.set(TURN, "", "circuits", circuits(game) + 1)
    mover = (later or players)[0]
    game.set(TURN, "", "mover", mover)
    game.set(TURN, "", "_last", mover)
    game.schedule(TURN, "", game.now() + game.figure(TIME_LIMIT))
    game.post("turn", mover=mover, missed=missed)
    game.emit(Signal("turn", {"mover": mover}))


@rule.deadline(TURN)
def run_out(game: Game, key: str) -> None:
    missed = None if game.get(TURN, "", "_proposal") else game.player(game.get(TURN, "", "mover", ""))
    if missed:
        game.set("_absence", game.person(missed), "missed", True)
    begin_next(game, missed)


@rule.on(Joined)
def resume(game: Game, event: Joined) -> None:
    if game.get(TURN, "", "_waiting"):
        begin_next(game)


@rule.on(Left)
def pass_on(game: Game, event: Left) -> None:
    game.destroy("_absence", game.person(event.player))
    if event.player == game.get(TURN, "", "mover") and not game.get(TURN, "", "_proposal"):
        begin_next(game)


@rule.veto("propose")
def out_of_turn(game: Game, actor: str, title: str | None, text: str) -> str | None:
    mover, made, due = game.get(TURN, "", "mover"), game.get(TURN, "", "_proposal"), game.deadline(TURN, "")
    if mover is None:
        when = f"at {game.written(due)}" if due else "once there are two players"
        return f"only the player whose turn it is can propose, and the first turn begins {when}"
    if actor not in moving(game):
        return f"it is {mover}'s turn, and only e can propose; send it again when your turn comes"
    return f"you have already made this turn's proposal, Proposal {made}" if made else None


@rule.action("pass", "I pass [on] [my|this] [turn]", "I skip my|this turn", fallback=True, private=True)
def pass_early(game: Game, actor: str) -> None:
    due = game.deadline(TURN, "")
    if due is None or actor not in moving(game):
        game.decline()
    game.refuse(f"a turn cannot be given up, but if you propose nothing it passes at {game.written(due)}")


@rule.query("turns", "whose|who's turn [is it] [now]", "is it my turn", "[the] turn order")
def whose_turn(game: Game, actor: str) -> str:
    mover, due = game.get(TURN, "", "mover"), game.deadline(TURN, "")
    until = f", until {game.written(due)}" if due else ""
    now = f"It is {mover}'s turn{until}." if mover else "It is nobody's turn yet."
    return f"{now} The order is {', '.join(order(game))}. Complete circuits: {circuits(game)}."


@rule.on(Proposed)
def move(game: Game, event: Proposed) -> None:
    if event.author in moving(game) and not game.get(TURN, "", "_proposal"):
        game.set(TURN, "", "_proposal", event.proposal)
        game.destroy("_absence", game.person(event.author))
        game.cancel(TURN, "")


def end_turn(game: Game, event: object) -> None:
    """A proposal that is withdrawn raises no event, so each cycle looks as well."""
    made = game.get(TURN, "", "_proposal")
    if made and game.get("proposal", made, "status") not in UNRESOLVED:
        game.owe("pass the turn", made)


rule.on(Adopted)(end_turn)
rule.on(Rejected)(end_turn)
rule.on(CycleStarted)(end_turn)


@rule.duty("pass the turn")
def pass_the_turn(game: Game, key: str) -> str | None:
    if game.get(TURN, "", "_proposal") == int(key):
        begin_next(game)
    mover: str | None = game.get(TURN, "", "mover")
    return mover
