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
@click.option("--explain", is_flag=True, help="Also show each message's parts, and which check took or dropped each.")
def command(game: Path, mail: tuple[Path, ...], as_json: bool, explain: bool) -> None:
    """Show what each message, alone, would do.

    Each message in MAIL (an mbox, a Maildir or .eml files) is tried against the game as it stands. Nothing changes.
    """
    from nomicbot.letter import Letter, person
    from nomicbot.mail.parse import Unreadable, parse
    from nomicbot.mail.saved import SavedMail
    from nomicbot.readers.messages import explaining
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
            parts = explaining.explain(letter) if explain and not ignored else []
            if as_json:
                about: dict[str, Any] = {"message_id": letter.message_id, "author": letter.author}
                about["text"] = letter.own_text
                if explain:
                    about["parts"] = [it._asdict() | {"fates": [fate._asdict() for fate in it.fates]} for it in parts]
                options.print_json(about | _as_json(results) | ({"ignored": ignored} if ignored else {}))
            else:
                from nomicbot.reports.writer import Writer

                data = {"letter": letter, "origin": saved.origin, "ignored": ignored, "results": results}
                click.echo(Writer(game).render("terminal/read", parts_found=parts, **data) + "\n")


def _as_json(results: "list[Result]") -> dict[str, Any]:
    actions, unclear = [], []
    for result in results:
        if result.action:
            failure = {} if result.ok else {"reason": result.reason + (f" (Rule {result.rule})" if result.rule else "")}
            actions.append({"action": ""} | result.arguments | {"action": result.action, "ok": result.ok} | failure)
        else:
            advice = {"suggestion": result.suggestion} | ({"likely": True} if result.likely else {})
            unclear.append({"text": result.text, "reason": result.reason} | advice)
    return {"actions": actions, "unclear": unclear}
