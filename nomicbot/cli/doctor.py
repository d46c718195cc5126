"""nomicbot doctor"""

from pathlib import Path

import click

from nomicbot.cli import options
from nomicbot.errors import NomicError


@click.command("doctor")
@options.game
@click.option(
    "--wait",
    type=click.IntRange(0),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="How long the probe may take to come back. With 0, none is sent.",
)
def command(game: Path, wait: int) -> None:
    """Check the mail set-up, and say what mends it.

    It logs in, and posts one probe to the list, which subscribers will see. It works while the game runs.
    """
    from nomicbot.live.ops.doctor import Doctor
    from nomicbot.live.proof.keys import system_dns
    from nomicbot.settings import load_settings

    faults = 0
    with options.open_store(game) as store:
        for finding in Doctor(store, load_settings(game), system_dns).examine(wait):
            click.echo(finding.text)
            faults += finding.level == "fault"
    if faults:
        raise NomicError(f"The game is not ready to run: see the {'faults' if faults > 1 else 'fault'} above.")
