"""nomicbot try"""

from pathlib import Path

import click

from nomicbot.cli import options
from nomicbot.errors import NomicError


@click.command("try")
@options.game
@click.argument("proposal", type=click.Path(path_type=Path, dir_okay=False))
@options.mail
@click.option("--author", help="The nickname of the proposal's author.  [default: the first player]")
@click.option("--until", type=options.TIME, help="Let time pass until then, after the last message.")
@options.as_json
def command(game: Path, proposal: Path, mail: tuple[Path, ...], author: str, until: int | None, as_json: bool) -> None:
    """Adopt a proposal in a scratch copy, and play mail against it.

    PROPOSAL is a text file. MAIL is an mbox, a Maildir or .eml files, or nothing; mail addressed to the list counts as
    posted. It prints the changes, all that the Speaker writes, and the resulting gamestate. The game is not touched.
    """
    from nomicbot.engine import roster
    from nomicbot.mail.saved import SavedMail
    from nomicbot.reports import snapshot
    from nomicbot.speaker import trial

    text, saved = options.read_text(proposal), SavedMail(mail)
    with options.open_store(game) as original, trial.scratch_copy(original) as speaker:
        store = speaker.store
        players = roster.players(store.kernel.state)
        name = roster.named(store.kernel.state, author) if author else next(iter(players), "nobody")
        if name is None:
            raise NomicError(f"No player is called {author}.")
        earlier = max((post.id for post in store.outbox.latest(1)), default=0)
        forecast = trial.adopt(speaker, text, name)
        trial.play(speaker, saved)
        speaker.play_until(max(until or 0, store.now))

        view = speaker.mailer.view(store.now)
        state = snapshot.operators(view, store.kernel)
        if as_json:
            options.print_json(state, indent=2)
        else:
            posts = store.outbox.after(earlier)
            click.echo(speaker.mailer.render("terminal/trial", store.now, forecast=forecast, posts=posts, state=state))
    if failed := [result for result in forecast.results if result.outcome != "applied"]:
        raise NomicError(f"Of the proposal's {len(forecast.results)} changes, {len(failed)} would not be made.")
