"""Sets up a game's first rules, and the players and holdings of one that is taken over."""

from nomicbot.engine import calendar, claims, declared, holdings, installing, procedure, roster
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.orders import Executor
from nomicbot.engine.records import Founding
from nomicbot.engine.rulekeepor import FOUNDING
from nomicbot.engine.state import State
from nomicbot.meaning.standing import Standing


def found(kernel: Kernel, founding: Founding) -> None:
    state = kernel.state
    facts = {"list": founding.list_address, "speaker": founding.speaker, "seed hash": founding.seed_hash}
    state.update("game", "", facts | {"distribute": founding.distribute, "word list": founding.word_list})
    claims.note_version(state, founding.version)
    state.set("game", "", "cycle", founding.cycle)
    state.set("office", "referee", "address", founding.referee)
    calendar.begin(kernel, founding.start)
    kernel.notify("founding")
    procedure.install(kernel, founding.procedure)
    if founding.standing:
        kernel.context.firing.quiet = True
        _seat(kernel, founding.standing, founding.start)
    executor = Executor(kernel, FOUNDING)
    tried = {}
    for rule in founding.rules:
        names = _names(state) if founding.procedure else 0
        tried[executor.install(rule)] = names
    for name in founding.sets:
        executor.enact_set(name)
    if founding.procedure:
        _compile_the_rest(kernel, tried)
    executor.finish()
    executor.settle()


def _seat(kernel: Kernel, standing: Standing, start: int) -> None:
    for player in standing.players:
        roster.admit(kernel.state, player.address, player.name, start)
        kernel.state.set("player", player.name, "taken over", True)
        for asset, amount in player.holdings.items():
            holdings.grant(kernel.state, player.name, asset, amount)
    kernel.state.set("game", "", "first proposal", standing.next_proposal)
    if standing.turn:
        kernel.state.update("turn", "", {"_first": standing.turn, "circuits": standing.circuits})


def _names(state: State) -> int:
    return len(declared.names_in_force(state).names)


def _compile_the_rest(kernel: Kernel, tried: dict[int, int]) -> None:
    """A rule can use names that a later one declares. `tried` tells with how many names each was last read."""
    state, before = kernel.state, None
    while (names := _names(state)) != before:
        before = names
        for number in [number for number in tried if tried[number] != names]:
            if state.get("rule", str(number), "doubt"):
                tried[number] = _names(state)
                installing.match_to_text(kernel, number, kernel.context.nth("founding"))
