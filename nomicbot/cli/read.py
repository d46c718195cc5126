"""nomicbot read"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nomicbot.cli import options

if TYPE_CHECKING:
    from nomicbot.engine.records import Result


@click.command("read")
@options.game
@options.mail
@options.as_json
def command(game: Path, mail: tuple[Path, ...], as_json: bool) -> None:
    """Show what each message, alone, would do.

    Each message in MAIL (an mbox, a Maildir or .eml files) is tried against the game as it stands. Nothing changes.
    """
    from nomicbot.letter import Letter, person
    from nomicbot.mail.parse import Unreadable, parse
    from nomicbot.mail.saved import SavedMail
    from nomicbot.speaker.dry_run import would_do

    if not mail:
        raise click.UsageError("Missing argument 'MAIL...'.")
    with options.open_store(game) as store:
        facts = store.kernel.state.object("game", "")
        for saved in SavedMail(mail).in_file_order():
            try:
                letter, fault = parse(saved.raw, facts["list"]), None
            except Unreadable as error:
                letter, fault = Letter(message_id="", author=""), f"{saved.origin}: {error}"
            ignored = (
                fault or letter.inert or (person(letter.author) == person(facts["speaker"]) and "the Speaker's own")
            )
            results = [] if ignored else would_do(store, letter, letter.listed)
            if as_json:
                about = {"message_id": letter.message_id, "author": letter.author, "text": letter.own_text}
                options.print_json(about | _as_json(results) | ({"ignored": ignored} if ignored else {}))
            else:
                from nomicbot.reports.writer import Writer

                data = {"letter": letter, "origin": saved.origin, "ignored": ignored, "results": results}
                click.echo(Writer(game).render("terminal/read", **data) + "\n")


def _as_json(results: "list[Result]") -> dict[str, Any]:
    actions, unclear = [], []
    for result in results:
        if result.action:
            failure = {} if result.ok else {"reason": result.reason + (f" (Rule {result.rule})" if result.rule else "")}
            actions.append({"action": ""} | result.arguments | {"action": result.action, "ok": result.ok} | failure)
        else:
            unclear.append({"text": result.text, "reason": result.reason, "suggestion": result.suggestion})
    return {"actions": actions, "unclear": unclear}
