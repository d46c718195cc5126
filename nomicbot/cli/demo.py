"""nomicbot demo"""

import click


@click.command("demo")
def command() -> None:
    """Try a game on this machine, in your browser."""
