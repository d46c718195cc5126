"""Arguments that several commands take, and what they all do with them."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from nomicbot import times
from nomicbot.errors import NomicError

if TYPE_CHECKING:
    from nomicbot.store.game import Store

T = TypeVar("T")

game = click.argument("game", type=click.Path(path_type=Path))
mail = click.argument("mail", nargs=-1, type=click.Path(path_type=Path))
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class Checked(click.ParamType[Any]):
    """A value that a function reads, or refuses with a ValueError."""

    def __init__(self, name: str, read: Callable[[str], Any]) -> None:
        self.name = name
        self._read = read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(value) if isinstance(value, str) else value
        except ValueError as error:
            self.fail(f"{error}.", param, ctx)


TIME = Checked("time", times.instant)


def _mbox_to_write(text: str) -> Path:
    path = Path(text)
    if path.is_dir() or (path.is_file() and not _begins(path, b"From ")):
        raise ValueError(f"{path} exists and is not an mbox, so it is not overwritten")
    return path


def _begins(path: Path, start: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(start)) in (start, b"")


MBOX = Checked("file", _mbox_to_write)


def open_store(folder: Path) -> "Store":
    """For commands that only look, which may run beside the Speaker."""
    from nomicbot.settings import load_settings
    from nomicbot.store.game import Store

    return Store.open(folder, load_settings(folder).database)


def progress(label: str, length: int, items: Iterable[T] | None = None) -> Any:
    hidden = length < 1000 or not sys.stderr.isatty()
    return click.progressbar(items or range(length), length, label, hidden, file=sys.stderr, update_min_steps=100)


def print_json(value: object, indent: int = 0) -> None:
    import msgspec

    encoded = msgspec.json.encode(value)
    click.echo(msgspec.json.format(encoded, indent=indent) if indent else encoded)


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise NomicError(f"{path} is not UTF-8 text; save it as UTF-8.") from None
