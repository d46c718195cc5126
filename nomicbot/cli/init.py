"""nomicbot init"""

import re
import sys
import time
from pathlib import Path

import click

from nomicbot import times
from nomicbot.cli import options
from nomicbot.errors import NomicError


def _address(text: str) -> str:
    if not re.fullmatch(r"[^\s@<>,;\[\]]+@[\w-]+(\.[\w-]+)*", text := text.strip()):
        raise ValueError(f"{text!r} is not a bare mail address, such as nomic@example.org")
    return text


def _cycle(text: str) -> str:
    if not 0 < times.duration(text) <= 366 * times.DAY:
        raise ValueError("a cycle lasts from a second to a year")
    return re.sub(r"(\d)\s*(?=[a-z])", r"\1 ", text.strip().lower())


def _has_word_game(text: str) -> bool:
    names = set(re.findall(r"\w+", text.lower()))
    if names not in ({"blitz"}, {"blitz", "words"}):
        raise ValueError(f'{text!r} is neither "blitz,words" nor "blitz"')
    return "words" in names


_ADDRESS = options.Checked("address", _address)


@click.command("init")
@options.game
@click.option("--list", "list_address", type=_ADDRESS, required=True, help="The mailing list.")
@click.option("--speaker", type=_ADDRESS, required=True, help="The bot's own address.")
@click.option("--referee", type=_ADDRESS, help="Who settles open questions.  [default: the players]")
@click.option(
    "--rules",
    "word_game",
    type=options.Checked("sets", _has_word_game),
    default="blitz,words",
    help='"blitz", without the word game.  [default: blitz,words]',
)
@click.option("--cycle", type=options.Checked("length", _cycle), default="24 hours", show_default=True)
@click.option("--cycles", type=click.IntRange(1, 100_000), default=30, show_default=True, help="How long the game is.")
@click.option("--start", type=options.TIME, help="When the game begins.  [default: now]")
@click.option("--distribute", type=click.Choice(["each cycle", "at once"]), default="each cycle", show_default=True)
@click.option("--words", metavar="eowl|builtin|FILE", help="The word list. eowl is downloaded.")
@click.option("--text", type=click.Path(path_type=Path), help="Your own wording of the Blitz rules.")
@click.option("--seed", help="Fix the draws, for tests. Such a game cannot run live.")
def command(
    game: Path,
    list_address: str,
    speaker: str,
    referee: str | None,
    word_game: bool,
    cycle: str,
    cycles: int,
    start: int | None,
    distribute: str,
    words: str | None,
    text: Path | None,
    seed: str | None,
) -> None:
    """Found a game in the folder GAME."""
    from nomicbot import word_list
    from nomicbot.letter import person
    from nomicbot.readers.ruleset import read_ruleset
    from nomicbot.reports.view import View
    from nomicbot.reports.writer import Writer
    from nomicbot.speaker.founding import Charter, found

    now = int(time.time())
    if list_address.lower() == speaker.lower() or (referee and person(referee) in map(person, (speaker, list_address))):
        raise NomicError("--list, --speaker and --referee must be different addresses.")
    if start is not None and not 0 < start < times.NEVER // 2:
        raise NomicError("--start must be after 1970, and not thousands of years ahead.")
    wording = read_ruleset(options.read_text(text)) if text else None
    offered = words is None and sys.stdin.isatty() and sys.stdout.isatty()
    if offered and click.confirm("Download the English Open Word List for the word game?", default=True):
        words = "eowl"
    charter = Charter(
        list_address=list_address,
        speaker=speaker,
        start=now if start is None else start,
        words=word_list.load(words or "builtin"),
        word_game=word_game,
        cycle=cycle,
        cycles=cycles,
        referee=referee,
        distribute=distribute,
        wording=wording,
        seed=seed,
    )
    found(game, charter, now)
    with options.open_store(game) as store:
        data = {"folder": game, "now": now, "stand_in": words is None, "seeded": seed is not None}
        click.echo(Writer(game).render("terminal/founded", game=View(store), **data))
