"""The playground's mail, as it passes, in the terminal."""

import textwrap

import click

from nomicbot.playground.inboxes import Received

_MARGIN = " " * 9


def _print(name: str, text: str, colour: str, note: str = "") -> None:
    text = "".join(character for character in text if character.isprintable() or character == "\n")
    lines = textwrap.indent(text.strip(), _MARGIN).lstrip()
    click.echo(click.style(name.ljust(len(_MARGIN)), colour, bold=True) + lines + click.style(note, dim=True))


def said(name: str, public: bool, text: str) -> None:
    _print(name, text, "cyan", "" if public else "  (in private)")


def notice(received: Received) -> None:
    """Only a resolution is shown whole."""
    mail = received.mail
    if mail.sender is None and received.public:
        _print("Speaker", f"{mail.subject}\n{mail.own_text if mail.subject.startswith('Resolution') else ''}", "yellow")


def notice_or_answer(received: Received) -> None:
    if received.public:
        notice(received)
    else:
        _print(
            "Speaker",
            f"To {', '.join(received.recipients)}: {received.mail.subject}\n{received.mail.own_text}",
            "yellow",
        )
