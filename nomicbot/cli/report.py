"""nomicbot report"""

from pathlib import Path

import click

from nomicbot.cli import options
from nomicbot.errors import NomicError


@click.command("report")
@options.game
@click.argument("name", type=click.Choice(["speaker", "lexicographor", "ruleset"], case_sensitive=False))
def command(game: Path, name: str) -> None:
    """Print a weekly report as it would be mailed now."""
    from nomicbot.reports.view import View
    from nomicbot.reports.writer import Writer

    with options.open_store(game) as store:
        view = View(store)
        if name not in view.reports():
            raise NomicError("The word game is not in force, so the Lexicographor has nothing to report.")
        click.echo(Writer(game).render(f"reports/{name}", game=view))
