"""`nomicbot amend`: what a proposal would do to any Nomic's ruleset."""

from pathlib import Path

import click

from nomicbot.errors import NomicError

_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)


@click.command("amend")
@click.argument("ruleset", type=_FILE)
@click.argument("proposal", type=_FILE)
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write the amended ruleset here.")
def command(ruleset: Path, proposal: Path, output: Path | None) -> None:
    """Show what PROPOSAL would do to RULESET. Either may be - for standard input."""
    from nomicbot.reading.changes.standalone import account, amend
    from nomicbot.reading.ruleset import read_ruleset, write_ruleset

    rules = read_ruleset(_text(ruleset))
    amended = amend(rules, _text(proposal))
    click.echo(account(rules, amended))
    if output:
        try:
            with click.open_file(output, "w", encoding="utf-8", atomic=True) as file:
                file.write(write_ruleset(amended.rules))
        except OSError as error:
            raise NomicError(f"Cannot write {output}: {error.strerror}.") from None


def _text(path: Path) -> str:
    try:
        with click.open_file(path, encoding="utf-8-sig") as file:
            return str(file.read())
    except UnicodeError:
        raise NomicError(f"{path} is not UTF-8 text: save it as UTF-8.") from None
