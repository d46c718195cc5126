"""nomicbot login"""

import os
from contextlib import suppress
from pathlib import Path

import click

from nomicbot.cli import options
from nomicbot.errors import NomicError


@click.command("login")
@options.game
def command(game: Path) -> None:
    """Sign in to the Speaker's mail account by OAuth.

    This is needed once, and again only if the sign-in is revoked. It works while the game runs.
    """
    from nomicbot.live.oauth.client import OAuthFault
    from nomicbot.live.oauth.sign_in import sign_in
    from nomicbot.live.oauth.tokens import Tokens
    from nomicbot.reports.writer import Writer
    from nomicbot.settings import load_settings

    settings = load_settings(game)
    with options.open_store(game) as store:
        speaker = store.kernel.state.get("game", "", "speaker")
    if not (settings.oauth and settings.oauth_client_id):
        raise NomicError(f"Set oauth and oauth_client_id in {game / 'nomic.toml'} first.")

    def say(url: str | None, code: str | None) -> None:
        click.echo(Writer(game).render("terminal/login", url=url, code=code, speaker=speaker, folder=game))

    try:
        sign_in(settings, Tokens(game, settings), say, _typed_line)
    except OAuthFault as fault:
        raise NomicError(f"The sign-in failed: {fault}.") from None
    say(None, None)


def _typed_line() -> str:
    """A thread may still wait here at exit, which sys.stdin's lock would not survive."""
    with suppress(OSError):
        return os.read(0, 1 << 14).decode(errors="replace")
    return ""
