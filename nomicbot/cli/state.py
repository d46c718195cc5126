"""nomicbot state"""

from pathlib import Path

import click

from nomicbot import times
from nomicbot.cli import options
from nomicbot.errors import NomicError


@click.command("state")
@options.game
@options.as_json
@click.option("--at", type=options.TIME, help="Show the game as it stood then.")
def command(game: Path, as_json: bool, at: int | None) -> None:
    """Show the gamestate, private votes included."""
    from nomicbot.reports import snapshot
    from nomicbot.reports.view import View

    with options.open_store(game) as store:
        if at is not None and at > store.now:
            raise NomicError(f"--at is later than the game's own clock, which is at {times.written(store.now)}.")
        kernel = store.kernel if at is None else snapshot.kernel_at(store, max(at, 0))
        view = View(store, kernel, at)
        state = snapshot.operators(view, kernel)
        if as_json:
            options.print_json(state, indent=2)
        else:
            from nomicbot.reports.writer import Writer

            click.echo(Writer(game).render("terminal/state", game=view, state=state))
