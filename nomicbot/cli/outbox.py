"""nomicbot outbox"""

from pathlib import Path

import click

from nomicbot import times
from nomicbot.cli import options


@click.command("outbox")
@options.game
@click.option("--mbox", type=options.MBOX, help="Write an mbox instead of printing.")
def command(game: Path, mbox: Path | None) -> None:
    """Show all that the Speaker has written, oldest first."""
    from nomicbot.mail.saved import write_mbox
    from nomicbot.reports.writer import Writer
    from nomicbot.settings import load_settings
    from nomicbot.speaker.archive import as_mail

    with options.open_store(game) as store:
        if mbox:
            plain = None if load_settings(game).hosts_list else store.kernel.state.get("game", "", "list")
            writer, posts = Writer(game), store.outbox.where()
            write_mbox(mbox, (as_mail(store, post, None if post.recipient == plain else writer) for post in posts))
            return
        for post in store.outbox.where():
            waiting = " (not yet sent)" if post.sent is None else ""
            head = f"Date: {times.written(post.time)}{waiting}\nTo: {post.recipient}\nSubject: {post.subject}"
            click.echo(f"{'=' * 72}\n{head}\n\n{post.body}")
