"""What a player's code costs: one hook that makes four calls, and the check of a rule at submission."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from nomicbot import nomic
from nomicbot.engine import installing
from nomicbot.engine.programs import shipped_sources
from nomicbot.engine.sandbox import Sandboxed
from nomicbot.speaker.founding import Charter, found
from nomicbot.store.game import Store
from nomicbot.word_list import WordList

SOURCE = """
from nomic import Adopted, Game, Rule

rule = Rule()

@rule.on(Adopted)
def tally(game: Game, event: Adopted) -> None:
    count = game.get("tally", event.author, "adopted", 0)
    game.set("tally", event.author, "adopted", count + 1)
    if game.balance(event.author, "points") < 100:
        game.grant(event.author, "points", count)
"""


def milliseconds(work: Callable[[], object], times: int) -> list[float]:
    """By the wall clock, since half of the work is done in another process."""
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        taken.append((time.perf_counter() - began) * 1000)
    return taken


def time_a_hook(store: Store) -> list[float]:
    kernel = store.kernel
    installing.attach(kernel, 124, "benchmark", SOURCE, kernel.state.get("rule", "124", "text"))
    (hook,) = (hook for hook in kernel.ruleset.hooks("on", "Adopted") if not hook.trusted)

    def call() -> None:
        with kernel.dry_run(0):
            kernel.call(hook, (nomic.Adopted(1, "Alice"),))
            assert kernel.state.get("tally", "Alice", "adopted") == 1

    return milliseconds(call, 3000)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        words = WordList("none", "", "")
        found(Path(scratch), Charter(list_address="l@example.org", speaker="s@example.org", start=1, words=words), 1)
        with Store.open(Path(scratch), None) as store:
            print(f"a sandboxed hook that makes four calls: {median(time_a_hook(store)):.2f} ms (goal: under 1)")
    voting = shipped_sources()["blitz/113_voting"]
    checks = milliseconds(lambda: Sandboxed(voting).manifest(), 10)
    print(f"checking the code of Rule 113 at submission: {median(checks):.0f} ms (goal: under 1,000)")


if __name__ == "__main__":
    main()
