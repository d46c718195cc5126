"""nomicbot site"""

from pathlib import Path

import click

from nomicbot.cli import options


@click.command("site")
@options.game
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
def command(game: Path, folder: Path) -> None:
    """Write the public web site as static files.

    The links are relative, so DIR can be put on any web host or opened from disk. Repeat it to bring DIR up to date.
    Files that it did not write are left alone.
    """
