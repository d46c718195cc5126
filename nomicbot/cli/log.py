"""nomicbot log"""

from pathlib import Path

import click

from nomicbot.cli import options


@click.command("log")
@options.game
@click.option("--player", metavar="NICKNAME", help="Only changes to this player.")
@click.option("--rule", type=click.IntRange(1, 10**9), metavar="N", help="Only changes to this rule, or made by it.")
@click.option("--proposal", type=click.IntRange(1, 10**9), metavar="N", help="Only changes to this proposal, or by it.")
@click.option("--message", metavar="ID", help="Only changes made by this Message-ID or journal entry.")
@click.option("--draws", is_flag=True, help="List the draws instead, each with its key, options and result.")
@options.as_json
def command(
    game: Path,
    player: str | None,
    rule: int | None,
    proposal: int | None,
    message: str | None,
    draws: bool,
    as_json: bool,
) -> None:
    """List each change, with its message and rule.

    This is the operator's view, so it shows private votes.
    """
    from nomicbot.reports.log import lines

    with options.open_store(game) as store:
        for line in store.objects.draws() if draws else lines(store, player, rule, proposal, message):
            if as_json or draws:
                options.print_json(line)
            else:
                click.echo(line)
