"""nomicbot draft"""

from functools import partial
from pathlib import Path

import click

from nomicbot.cli import options
from nomicbot.errors import NomicError


@click.command("draft")
@options.game
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option("--prompt", is_flag=True, help="Print the prompt, to paste into any assistant, and ask no model.")
def command(game: Path, file: Path, prompt: bool) -> None:
    """Have a language model draft the mechanics of a rule.

    FILE holds the rule's prose, a proposal, or words such as "rule 131". It prints the sentences and the bot's
    restatement of them. The game is not touched.
    """
    from nomicbot.drafting import drafts, requests
    from nomicbot.drafting.model import Model
    from nomicbot.reports.writer import Writer
    from nomicbot.settings import load_settings

    settings, writer = load_settings(game), Writer(game)
    with options.open_store(game) as store:
        request = requests.read_request(store, options.read_text(file), store.now, even_if_live=True)
        if prompt:
            click.echo("\n\n".join(rule.prompt for rule in request.rules))
            return
        if not settings.drafter:
            raise NomicError("No model is set up: set drafter and drafter_model, or use --prompt.")
        made = drafts.draft(request, Model(settings).ask, partial(drafts.check_in, store.kernel, store.now), writer)
    click.echo(writer.render("terminal/draft", draft=made))
