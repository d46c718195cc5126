"""nomicbot demo"""

import signal
from contextlib import closing, suppress

import click

from nomicbot.errors import NomicError

_PORT = click.IntRange(0, 65_535)


@click.command("demo")
@click.option("--port", type=_PORT, help="For the playground.  [default: 8080, or any that is free]")
@click.option("--smtp-port", type=_PORT, help="For your own mail.  [default: 2525, or any that is free]")
@click.option(
    "--rules", type=click.Choice(["blitz", "suber"], case_sensitive=False), default="blitz", show_default=True
)
def command(port: int | None, smtp_port: int | None, rules: str) -> None:
    """Try a game on this machine, in your browser.

    It plays the opening of a scratch game, and then takes your own mail, from the playground or any SMTP client. It
    needs no account, server or network, listens only on loopback, and keeps nothing.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _demonstrate(port, smtp_port, rules)
    click.echo("\nThe scratch game is gone. To found a real one, see `nomicbot init --help`.")


def _free(chosen: int | None, usual: int, option: str) -> int:
    from nomicbot.playground.game import HOST
    from nomicbot.web.process import listen

    try:
        listen(HOST, usual if chosen is None else chosen, option).close()
    except NomicError:
        if chosen is None:
            return 0
        raise
    return usual if chosen is None else chosen


def _demonstrate(port: int | None, smtp_port: int | None, rules: str) -> None:
    click.echo("The first days of a game of Nomic, in which the bot is the Speaker:\n")

    from nomicbot.playground import app, opening, terminal, turns
    from nomicbot.playground.game import HOST, LIST, SPEAKER, playing
    from nomicbot.web.app import server_for
    from nomicbot.web.process import listen

    with (
        listen(HOST, _free(port, 8080, "--port"), "--port") as listener,
        playing(_free(smtp_port, 2525, "--smtp-port"), rules) as game,
    ):
        game.inboxes.on_mail = terminal.notice
        (turns.play if game.has_turns else opening.play)(game, terminal.said)
        game.inboxes.on_mail = terminal.notice_or_answer
        address = click.style(f"http://{HOST}:{listener.getsockname()[1]}{app.PATH}", bold=True)
        click.echo(f"\nYour turn. Play in your browser:\n\n    {address}\n")
        click.echo(f"Or send mail through SMTP at {HOST}:{game.service.port}, from any address, to")
        click.echo(f"{LIST} (the list) or {SPEAKER} (in private).")
        click.echo('Try "I register." The answers appear here. Ctrl-C stops the demo.\n')
        visit = app.Visit(game)
        with closing(visit.reader):
            server_for(app.application(visit, game)).run([listener])
