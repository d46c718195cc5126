"""The `nomicbot` command. Each subcommand is a module, and imports what it needs only when it runs."""

import atexit
import gc
import importlib
import os
import sys
from typing import Any

import click

from nomicbot.errors import NomicError
from nomicbot.version import VERSION

_COMMANDS = (
    *("demo", "init", "login", "doctor", "run", "backup"),
    *("state", "report", "log", "outbox", "export", "site", "verify"),
    *("replay", "read", "check", "draft", "try", "amend"),
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name.replace('try', 'try_')}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            error.ctx = None
            raise
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            if os.environ.get("PYTHONDEVMODE"):
                raise
            raise click.ClickException(_sentence(error)) from None


def _sentence(error: Exception) -> str:
    if isinstance(error, NomicError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}."
    if cause := getattr(error, "orig", None):
        return f"The database failed: {str(cause).strip().splitlines()[0]}."
    return f"This is a bug in nomicbot ({type(error).__name__}: {error}); set PYTHONDEVMODE=1 to see where."


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="nomicbot")
def main() -> None:
    """The Speaker and Lexicographor of a game of Nomic on a mailing list.

    A GAME is a folder that `init` makes. Times are ISO 8601, in UTC unless they name a zone.
    """
    # Importing and replaying make many objects and few cycles, so collecting as often as usual is a tenth of the time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
