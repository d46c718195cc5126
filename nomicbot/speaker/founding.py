"""Founds a game."""

import secrets
import stat
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nomicbot.engine import chance, shipped_sets
from nomicbot.engine.records import FirstRule, Founding
from nomicbot.errors import NomicError
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.settings import FILE, Settings, load_settings, starter_file
from nomicbot.shipped import DEFAULT_SET
from nomicbot.speaker.speaker import Speaker
from nomicbot.store import database
from nomicbot.store.game import Store
from nomicbot.version import VERSION
from nomicbot.word_list import WordList


@dataclass(frozen=True, kw_only=True)
class Charter:
    list_address: str
    speaker: str
    start: int
    words: WordList
    initial_set: str = DEFAULT_SET
    word_game: bool = True
    cycle: str = "24 hours"
    cycles: int = 30
    referee: str | None = None
    distribute: str = "each cycle"
    wording: Mapping[int, RuleText] | None = None
    """The founder's own text of the rules."""
    by_wording: bool = False
    """Mechanics attach to that text by what each rule says, and not by its number."""
    seed: str | None = None


def _first_rules(charter: Charter, blanks: Mapping[str, str]) -> list[FirstRule]:
    if not charter.wording:
        return shipped_sets.shipped_set(charter.initial_set, blanks)
    if charter.by_wording:
        return shipped_sets.attached_by_wording(charter.wording, blanks)
    return shipped_sets.attached_by_number(charter.initial_set, charter.wording, blanks)


def refuse_to_overwrite(folder: Path) -> None:
    if (folder / database.FILE).exists():
        raise NomicError(f"{folder} already holds a game, and init never overwrites one.")


def found(folder: Path, charter: Charter, now: int, settings: Settings | None = None) -> None:
    """The folder may exist, and may already hold the settings, but never a game."""
    blanks = {"list": charter.list_address, "speaker": charter.speaker}
    blanks |= {"cycle": charter.cycle, "cycles": str(charter.cycles)}
    seed = secrets.token_hex(16) if charter.seed is None else charter.seed
    founding = Founding(
        list_address=charter.list_address,
        speaker=charter.speaker,
        referee=charter.referee,
        start=charter.start,
        distribute=charter.distribute,
        word_list=charter.words.name,
        seed_hash=chance.seed_hash(seed),
        version=VERSION,
        rules=_first_rules(charter, blanks),
        sets=["words"] if charter.word_game else [],
    )
    facts = {"seed": seed, "seeded": charter.seed is not None, "founded": now, "initial set": charter.initial_set}
    facts |= {"words": charter.words.words, "word list notice": charter.words.notice}

    settings = settings or load_settings(folder)
    refuse_to_overwrite(folder)
    if folder.is_dir() and folder.stat().st_mode & stat.S_ISVTX:
        raise NomicError(f"{folder} is shared with other users, so give the game a folder of its own.")
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    with Speaker(Store(folder, database.connect(folder, settings.database, create=True)), settings) as speaker:
        if speaker.store.facts.get("seed") is not None:
            raise NomicError(f"The database of {folder} already holds a game, and init never overwrites one.")
        with speaker.transaction():
            for name, value in facts.items():
                speaker.store.facts.set(name, value)
            speaker.found(founding, min(now, charter.start))
    if not (folder / FILE).exists():
        (folder / FILE).touch(0o600)
        (folder / FILE).write_text(starter_file(), "utf-8")
