"""nomicbot init"""

import re
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from nomicbot import times
from nomicbot.cli import options, takeover
from nomicbot.errors import NomicError
from nomicbot.letter import bare_address, person


def _cycle(text: str) -> str:
    if not 0 < times.duration(text) <= 366 * times.DAY:
        raise ValueError("a cycle lasts from a second to a year")
    return re.sub(r"(\d)\s*(?=[a-z])", r"\1 ", text.strip().lower())


_ADDRESS = options.Checked("address", bare_address)


@click.command("init")
@options.game
@click.option("--list", "list_address", type=_ADDRESS, help="The mailing list.  [required, unless on a terminal]")
@click.option("--speaker", type=_ADDRESS, help="The bot's own address.  [required, unless on a terminal]")
@click.option("--referee", type=_ADDRESS, help="Who settles open questions.  [default: the players]")
@click.option(
    "--rules",
    type=options.Checked("sets", takeover.sets),
    default="blitz,words",
    help='"blitz", without the word game, or "suber".  [default: blitz,words]',
)
@click.option("--cycle", type=options.Checked("length", _cycle), default="24 hours", show_default=True)
@click.option("--cycles", type=click.IntRange(1, 100_000), default=30, show_default=True, help="How long the game is.")
@click.option("--start", type=options.TIME, help="When the game begins.  [default: now]")
@click.option("--distribute", type=click.Choice(["each cycle", "at once"]), default="each cycle", show_default=True)
@click.option("--words", metavar="eowl|builtin|FILE", help="The word list. eowl is downloaded.")
@takeover.takeover_options
@click.option("--seed", help="Fix the draws, for tests. Such a game cannot run live.")
def command(
    game: Path,
    list_address: str | None,
    speaker: str | None,
    referee: str | None,
    rules: takeover.Sets,
    cycle: str,
    cycles: int,
    start: int | None,
    distribute: str,
    words: str | None,
    seed: str | None,
    **taken_over: Any,
) -> None:
    """Found a game in the folder GAME.

    On a terminal it asks for what it lacks, writes nomic.toml, and checks the mail set-up.
    """
    from nomicbot import word_list
    from nomicbot.reports.view import View
    from nomicbot.reports.writer import Writer
    from nomicbot.settings import FILE, starter_file
    from nomicbot.speaker.founding import Charter, first_rules, found, refuse_to_overwrite

    refuse_to_overwrite(game)
    list_address, speaker = _addresses(list_address, speaker)
    if list_address.lower() == speaker.lower() or (referee and person(referee) in map(person, (speaker, list_address))):
        raise NomicError("--list, --speaker and --referee must be different addresses.")
    if start is not None and not 0 < start < times.NEVER // 2:
        raise NomicError("--start must be after 1970, and not thousands of years ahead.")
    word_game = rules.word_game and not (taken_over["text"] and taken_over["state"])
    offered = word_game and words is None and _on_a_terminal()
    if offered and click.confirm("Download the English Open Word List for the word game?", default=True):
        words = "eowl"
    charter = Charter(
        list_address=list_address,
        speaker=speaker,
        start=start or 0,
        words=word_list.load(words or "builtin"),
        word_game=word_game,
        cycle=cycle,
        cycles=cycles,
        referee=referee,
        distribute=distribute,
        initial_set=rules.initial,
        seed=seed,
    )
    charter, kept = takeover.complete(charter, **taken_over)
    asks = _on_a_terminal() and seed is None
    if asks:
        # A fault in the files is told before the questions, whose answers it would waste.
        first_rules(charter)
    settings = _mail_settings(game, speaker, list_address) if asks else ""
    now = int(time.time())
    found(game, replace(charter, start=start or now), now)
    if settings:
        (game / FILE).write_text(f"{settings}\n{starter_file()}", "utf-8")
    with options.open_store(game) as store:
        data = {"folder": game, "now": now, "stand_in": words is None, "seeded": seed is not None}
        data |= {"set_up": bool(settings), "standing": charter.standing}
        click.echo(Writer(game).render("terminal/founded", game=View(store), kept=kept, **data))
    if settings:
        _check_the_mail(game)


def _on_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _addresses(list_address: str | None, speaker: str | None) -> tuple[str, str]:
    if list_address and speaker:
        return list_address, speaker
    if not _on_a_terminal():
        raise click.UsageError(f"Missing option '{'--speaker' if list_address else '--list'}'.")
    from nomicbot.live.site import plus_address

    speaker = speaker or click.prompt("The bot's own address, which needs a mailbox", type=_ADDRESS)
    question = "The list's address (with the default, the bot hosts the list)"
    return list_address or click.prompt(question, plus_address(speaker, "list"), type=_ADDRESS), speaker


def _mail_settings(game: Path, speaker: str, list_address: str) -> str:
    """Nothing, if the operator has begun on them already."""
    from nomicbot.cli import questions
    from nomicbot.settings import FILE, load_settings

    settings = load_settings(game)
    if (game / FILE).exists() or settings.imap or settings.listen or not click.confirm("Set up its mail now?", True):
        return ""
    return questions.as_toml(questions.ask_for_settings(speaker, list_address))


def _check_the_mail(game: Path) -> None:
    from nomicbot.cli import doctor, login
    from nomicbot.settings import load_settings

    settings, context = load_settings(game), click.get_current_context()
    try:
        if settings.oauth:
            context.invoke(login.command, game=game)
        probes = settings.hosts_list or click.confirm("Once the Speaker is subscribed, post a test to the list?", True)
        context.invoke(doctor.command, game=game, **({} if probes else {"wait": 0}))
    except NomicError as error:
        raise NomicError(f"{error} It is founded, so mend nomic.toml and run `nomicbot doctor {game}`.") from None
    click.echo(f"\nTo play: nomicbot run {game}")
