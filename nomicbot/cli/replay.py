"""nomicbot replay"""

from pathlib import Path

import click

from nomicbot import times
from nomicbot.cli import options


@click.command("replay")
@options.game
@options.mail
@click.option("--until", type=options.TIME, required=True, help="Play up to and including this time.")
def command(game: Path, mail: tuple[Path, ...], until: int) -> None:
    """Play saved mail as if live, and send nothing.

    MAIL is an mbox, a Maildir or .eml files, or nothing. Each message is played at its time of receipt, and the Speaker
    acts as duties fall due. From and List-Id are believed. Repeat it to go on; no message acts twice.
    """
    from nomicbot.mail.saved import SavedMail
    from nomicbot.prereading import second_process

    saved = SavedMail(mail)
    with second_process(len(saved)) as reader:
        from nomicbot.settings import load_settings
        from nomicbot.speaker import Speaker
        from nomicbot.speaker.saved import replay

        with Speaker.open(game, load_settings(game)) as speaker:
            with options.progress("Playing", len(saved), saved) as messages:
                played = replay(speaker, messages, until, reader)
            now = speaker.store.now
    click.echo(f"Played {played.messages} of {len(saved)} messages. The game's clock is at {times.written(now)}.")
    if played.later:
        click.echo(f"{played.later} came after --until, and were left.")
    if played.unreadable:
        click.echo(f"{played.unreadable} could not be read, and were set aside.")
    if played.undated:
        click.echo(f"{played.undated} had no time of receipt or Date, and were played last.")
