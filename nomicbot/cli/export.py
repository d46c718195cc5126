"""nomicbot export"""

import sys
from pathlib import Path

import click

from nomicbot.cli import options


@click.command("export")
@options.game
@click.option("--mbox", type=options.MBOX, help="The file to write.  [default: stdout]")
def command(game: Path, mbox: Path | None) -> None:
    """Write the public mail as an mbox.

    It holds the players' posts and the Speaker's, in order of time, and no private mail.
    """
    import shutil
    import tempfile

    from nomicbot.mail.saved import write_mbox
    from nomicbot.speaker.archive import public_mail

    with options.open_store(game) as store, tempfile.TemporaryDirectory() as scratch:
        write_mbox(path := mbox or Path(scratch) / "mbox", public_mail(store))
        if not mbox:
            with path.open("rb") as written:
                shutil.copyfileobj(written, sys.stdout.buffer)
