"""nomicbot site"""

import sys
from pathlib import Path

import click

from nomicbot.cli import options
from nomicbot.errors import NomicError


@click.command("site")
@options.game
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
def command(game: Path, folder: Path) -> None:
    """Write the public web site as static files.

    The links are relative, so DIR can be put on any web host or opened from disk. Repeat it to bring DIR up to date.
    Files that it did not write are left alone.
    """
    from nomicbot.web.export import export
    from nomicbot.web.site import Site

    if folder.resolve() in (game.resolve(), *game.resolve().parents):
        raise NomicError(f"{folder} holds the game, with its private mail, so choose another folder to publish.")
    with options.open_store(game) as store:
        pages = export(Site(store, live=False), folder)
        with click.progressbar(
            pages, label="Writing", hidden=not sys.stderr.isatty(), show_pos=True, file=sys.stderr, update_min_steps=20
        ) as shown:
            count = sum(1 for _ in shown)
    click.echo(f"{count:,} files are up to date. The front page is {folder / 'index.html'}.")
