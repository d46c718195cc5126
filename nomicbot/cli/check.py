"""nomicbot check"""

from pathlib import Path

import click

from nomicbot.cli import options


@click.command("check")
@options.game
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, dir_okay=False), metavar="FILE...")
@options.as_json
def command(game: Path, files: tuple[Path, ...], as_json: bool) -> None:
    """Check proposals, and say how their rules would be enforced.

    Each FILE is a proposal's text, and is tried alone against the game as it stands. Nothing changes. The exit status
    is 1 unless every change would be made and every rule that is touched would be live, or --json is given.
    """
    from nomicbot.reports.checks import check, submitted
    from nomicbot.reports.writer import Writer

    texts = [options.read_text(file) for file in files]
    failed = advised = False
    with options.open_store(game) as store:
        for file, text in zip(files, texts, strict=True):
            found = check(store.kernel, *submitted(store.kernel, text), store.now)
            failed = failed or not found.ok
            if as_json:
                options.print_json({"file": str(file)} | found.as_json())
            else:
                checklist = found.has_mechanics and not advised
                advised = advised or checklist
                click.echo(Writer(game).render("terminal/check", file=file, found=found, checklist=checklist) + "\n")
    if failed and not as_json:
        raise SystemExit(1)
