"""nomicbot run"""

import logging
import os
import signal
import time
from contextlib import ExitStack
from pathlib import Path

import click

from nomicbot.cli import options

log = logging.getLogger(__name__)

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


@click.command("run")
@options.game
@click.option("--as-it-stands", is_flag=True, help="Play on from a backup that cannot catch up with its original.")
@click.option("--trust-clock", is_flag=True, help="The clock is right, though it has leapt by more than a week.")
def command(game: Path, as_it_stands: bool, trust_clock: bool) -> None:
    """Play live until stopped.

    It reads the mailbox or listens for mail, as nomic.toml says, and logs to standard error. Ctrl-C or SIGTERM stops
    it cleanly, and a kill loses nothing. Try `nomicbot doctor` first.
    """
    stops: list[int] = []
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda number, _: stops.append(number))

    from nomicbot.live.service import Service
    from nomicbot.settings import load_settings

    settings = load_settings(game)
    os.umask(0o077)
    _start_logging()
    with ExitStack() as stack:
        service = stack.enter_context(Service(game, settings, as_it_stands=as_it_stands, trust_clock=trust_clock))
        if settings.web:
            from nomicbot.web import serving

            stack.enter_context(serving(game, settings, service.is_healthy, service.unsubscribe))
        if settings.senders == "trusted":
            log.warning('With senders = "trusted", anyone can write as any player.')
        if not settings.smtp:
            log.warning("Without the setting smtp, mail stays in the outbox.")
        log.info("The Speaker of %s is at work.", service.site.list_address)
        while not stops:
            time.sleep(0.2)
    log.info("Stopped.")


def _start_logging() -> None:
    """Only the bot's own, since libraries log the mail and the logins that pass through them."""
    formatter = logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
    formatter.converter = time.gmtime
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    handler.addFilter(logging.Filter("nomicbot"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("nomicbot").setLevel(logging.INFO)
