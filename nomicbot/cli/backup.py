"""nomicbot backup"""

from pathlib import Path

import click

from nomicbot import times
from nomicbot.cli import options


@click.command("backup")
@options.game
@click.argument("dest", type=click.Path(path_type=Path))
def command(game: Path, dest: Path) -> None:
    """Copy a game, even a running one, to the new folder DEST.

    The copy is a game on SQLite, whatever the original uses. It holds private votes and any passwords in nomic.toml.
    """
    from nomicbot.live.ops.backup import back_up

    with options.open_store(game) as store:
        back_up(store, dest)
        click.echo(f"Copied the game to {dest}, as it stood at {times.written(store.now)}.")
