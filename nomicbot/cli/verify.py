"""nomicbot verify"""

from pathlib import Path

import click

from nomicbot.cli import options
from nomicbot.errors import NomicError


@click.command("verify")
@options.game
def command(game: Path) -> None:
    """Recompute the game from its journal, and compare."""
    from nomicbot.speaker.audit import complaint

    with options.open_store(game) as store, options.progress("Verifying", entries := len(store.journal)) as bar:
        difference = complaint(store, bar.update)
    if difference:
        raise NomicError(difference)
    click.echo(f"The stored game follows from the {entries} entries of its journal.")
