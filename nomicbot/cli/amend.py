"""`nomicbot amend`: what a proposal would do to any Nomic's ruleset."""

from pathlib import Path

import click

from nomicbot.cli.options import read_text

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("amend")
@click.argument("ruleset", type=_FILE)
@click.argument("proposal", type=_FILE)
@click.option("--output", "-o", type=_FILE, help="Write the amended ruleset to this file.")
def command(ruleset: Path, proposal: Path, output: Path | None) -> None:
    """Show what PROPOSAL would do to RULESET. Needs no game."""
    from nomicbot.readers.proposals.standalone import account, amend
    from nomicbot.readers.ruleset import read_ruleset, write_ruleset

    rules = read_ruleset(read_text(ruleset))
    amended = amend(rules, read_text(proposal))
    click.echo(account(rules, amended))
    if output:
        with click.open_file(output, "w", encoding="utf-8", atomic=True) as file:
            file.write(write_ruleset(amended.rules))
