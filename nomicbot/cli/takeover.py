"""The part of `nomicbot init` that chooses a set of rules, or takes over a game from its files."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click

from nomicbot.cli import options
from nomicbot.errors import NomicError

if TYPE_CHECKING:
    from nomicbot.readers.takeover.kept import KeptRules
    from nomicbot.speaker.founding import Charter

F = TypeVar("F", bound=Callable[..., Any])

LARGEST = 5_000_000
MOST_FILES = 20_000
_SETS = (("blitz", "words"), ("blitz",), ("suber",))


class Sets(NamedTuple):
    initial: str
    word_game: bool


def sets(text: str) -> Sets:
    names = tuple(sorted(set(re.findall(r"\w+", text.lower()))))
    if names not in _SETS:
        raise ValueError(f'{text!r} is not "blitz,words", "blitz" or "suber"')
    return Sets(names[0], "words" in names)


def takeover_options(command: F) -> F:
    """They are the keywords of `complete`."""
    path = click.Path(path_type=Path)
    for option in (
        click.option("--majority", metavar="SHARE", help='With suber or --state: such as "2/3".  [default: simple]'),
        click.option("--quorum", metavar="NUMBER|SHARE", help="With suber or --state.  [default: 50%]"),
        click.option("--voting-period", metavar="LENGTH", help="With suber or --state.  [default: 1 cycle]"),
        click.option("--state", type=path, help="Take over a game in progress: its players and scores, in TOML."),
        click.option("--text", type=path, help="With --state, the game's rules. Alone, your own wording of Blitz's."),
    ):
        command = option(command)
    return command


def complete(
    charter: "Charter", text: Path | None, state: Path | None, **procedure: str | None
) -> "tuple[Charter, KeptRules | None]":
    """The charter with what these options add, and what was found in the ruleset of a game that is taken over."""
    from msgspec import structs

    from nomicbot.engine.shipped_sets import all_facts
    from nomicbot.readers.ruleset import read_ruleset
    from nomicbot.readers.takeover.state_file import CHOICES, read_state

    try:
        chosen = {name: CHOICES[name](value) for name, value in procedure.items() if value is not None}
    except ValueError as error:
        raise NomicError(f"--{str(error).replace('_', '-', 1)}.") from None
    has_procedure = all_facts()[charter.initial_set].procedure
    if state is None:
        if chosen and not has_procedure:
            option = next(iter(chosen)).replace("_", "-")
            raise NomicError(f"Blitz's own rules settle --{option}, so it goes only with --rules suber or --state.")
        if text and (has_procedure or text.is_dir()):
            raise NomicError("To found a game on a ruleset of your own, give --state as well as --text.")
        wording = read_ruleset(options.read_text(text)) if text else None
        return replace(charter, wording=wording, choices=structs.replace(charter.choices, **chosen)), None
    try:
        standing, choices = read_state(_read(state))
    except ValueError as error:
        raise NomicError(f"Cannot use {state}: {error}.") from None
    charter = replace(charter, standing=standing, choices=structs.replace(choices, **chosen))
    if text is None:
        return charter, None
    kept = _read_rules(text)
    return replace(charter, wording=kept.rules), kept


def _require_small(path: Path, size: int) -> None:
    if size > LARGEST:
        raise NomicError(f"{path} is larger than {LARGEST // 1_000_000} MB, which is the most that init reads.")


def _read(path: Path) -> str:
    _require_small(path, path.stat().st_size)
    if "\0" in (text := options.read_text(path)):
        raise NomicError(f"{path} is not UTF-8 text; save it as UTF-8.")
    if "\x1b" in text:
        raise NomicError(f"{path} holds a terminal's colour codes; save it as plain text.")
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").removesuffix("\x1a")


def _files(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "__MACOSX"]
        yield from (Path(parent, name) for name in names if not name.startswith((".", "~$")))


def _read_rules(path: Path) -> "KeptRules":
    from nomicbot.readers.takeover.document import read_document
    from nomicbot.readers.takeover.folder import number_of, read_folder

    if path.is_dir():
        files, size = dict[PurePath, str](), 0
        for file in _files(path):
            files[file.relative_to(path)] = text = "" if number_of(file) is None else _read(file)
            _require_small(path, size := size + len(text))
            if len(files) > MOST_FILES:
                raise NomicError(f"{path} has more than {MOST_FILES:,} files, so it is not a folder of rules.")
        kept, advice = read_folder(files), "each should be a .md or .txt file with its number in its name"
    else:
        kept = read_document(_read(path))
        advice = 'each should begin like "## 101", "### Rule 101: Title", "**101**", "101." or "Rule 101, Immutable"'
    if not kept.rules:
        raise NomicError(f"Found no rules in {path}: {advice}.")
    return kept
