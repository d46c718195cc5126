"""The playground's mail, as it passes, in the terminal."""

import textwrap

import click

from nomicbot.playground.game import CAST
from nomicbot.playground.inboxes import Received

_MARGIN = " " * 9


def _print(name: str, text: str, colour: str, note: str = "") -> None:
    text = "".join(character for character in text if character.isprintable() or character == "\n")
    lines = textwrap.indent("\n".join(filter(str.strip, text.splitlines())), _MARGIN).lstrip()
    click.echo(click.style(name.ljust(len(_MARGIN)), colour, bold=True) + lines + click.style(note, dim=True))


def said(name: str, public: bool, text: str) -> None:
    _print(name, text, "cyan", "" if public else "  (in private)")


def heard(received: Received) -> None:
    """Notices go by their subjects. Mail for a visitor's own address is shown whole, since it goes nowhere else."""
    mail = received.mail
    if mail.sender is not None:
        return
    if not received.public and (strangers := received.recipients - CAST.keys()):
        _print("Speaker", f"To {', '.join(strangers)}: {mail.subject}\n{mail.own_text}", "yellow")
    elif received.public:
        told = mail.subject.startswith("Resolution")
        _print("Speaker", f"{mail.subject}\n{mail.own_text if told else ''}", "yellow")
