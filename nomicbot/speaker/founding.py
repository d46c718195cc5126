"""Founds a game."""

import secrets
import stat
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from nomicbot import times
from nomicbot.engine import chance, holdings, procedure, roster, shipped_sets
from nomicbot.engine.records import FirstRule, Founding
from nomicbot.engine.ruleset import PROCEDURE
from nomicbot.errors import NomicError
from nomicbot.letter import person
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.meaning.standing import Choices, Standing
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
    standing: Standing | None = None
    """Of a game that is taken over. Mechanics then attach to the text by what each rule says, and not by its number."""
    choices: Choices = field(default_factory=Choices)
    seed: str | None = None


def _blanks(charter: Charter) -> dict[str, str]:
    blanks = {"list": charter.list_address, "speaker": charter.speaker}
    return blanks | {"cycle": charter.cycle, "cycles": str(charter.cycles)} | procedure.blanks(charter.choices)


def first_rules(charter: Charter) -> list[FirstRule]:
    """Raises NomicError if the state of a game that is taken over does not fit them."""
    blanks = _blanks(charter)
    if not charter.wording:
        rules = shipped_sets.shipped_set(charter.initial_set, blanks)
    elif charter.standing:
        rules = shipped_sets.attached_by_wording(charter.wording, blanks)
    else:
        rules = shipped_sets.attached_by_number(charter.initial_set, charter.wording, blanks)
    if not charter.standing:
        return rules
    _check(charter, charter.standing, rules)
    immutable = set(charter.standing.immutable)
    return [replace(rule, mutable=False) if rule.number in immutable else rule for rule in rules]


def _check(charter: Charter, standing: Standing, rules: list[FirstRule]) -> None:
    if missing := sorted(set(standing.immutable).difference(rule.number for rule in rules)):
        raise NomicError(f"The state calls Rule {missing[0]} immutable, but the ruleset has no such rule.")
    if standing.turn is None and shipped_sets.gives_turns(rules):
        raise NomicError(
            'These rules have turns, so the state needs two more lines, such as turn = "Alice" and circuits = 0.'
        )
    owners = {person(charter.list_address): "the list", person(charter.speaker): "the Speaker"}
    for player in standing.players:
        if (owner := owners.setdefault(person(player.address), player.name)) != player.name:
            raise NomicError(f"The state gives {player.name} the address {player.address}, which is also {owner}'s.")
        if len({holdings.plural(asset) for asset in player.holdings}) < len(player.holdings):
            raise NomicError(f"The state names one of {player.name}'s holdings twice.")
    if name := roster.first_confusing([player.name for player in standing.players]):
        raise NomicError(
            f'The state has a player "{name}". A nickname has a letter, at most {roster.LONGEST_NICKNAME} characters, '
            "and no comma or @, and cannot be mistaken for another player or an officer."
        )


def refuse_to_overwrite(folder: Path) -> None:
    if (folder / database.FILE).exists():
        raise NomicError(f"{folder} already holds a game, and init never overwrites one.")


def found(folder: Path, charter: Charter, now: int, settings: Settings | None = None) -> None:
    """The folder may exist, and may already hold the settings, but never a game."""
    initial_set = PROCEDURE if charter.wording and charter.standing else charter.initial_set
    falls_back = bool(charter.standing) or shipped_sets.all_facts()[initial_set].procedure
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
        rules=first_rules(charter),
        sets=["words"] if charter.word_game else [],
        procedure=procedure.parts(_blanks(charter)) if falls_back else [],
        cycle=times.duration(charter.cycle) if falls_back else None,
        standing=charter.standing,
    )
    facts = {"seed": seed, "seeded": charter.seed is not None, "founded": now, "initial set": initial_set}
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
