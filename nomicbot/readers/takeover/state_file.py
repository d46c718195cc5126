"""The state of a game in progress, and its founders' choices of procedure, from TOML."""

import difflib
import re
import tomllib
from collections.abc import Collection
from fractions import Fraction
from typing import Any

from nomicbot import times
from nomicbot.letter import bare_address
from nomicbot.meaning import figures
from nomicbot.meaning.standing import Choices, Player, Standing

MOST = 10**15
MOST_PLAYERS = 5000
_CURRENCY = re.compile(r"[^\W\d_][\w' -]{0,39}")


def _figure(unit: str, value: object) -> figures.Figure | None:
    text = " ".join(value.split()) if isinstance(value, str) else ""
    return figures.read(unit, text) if re.fullmatch(figures.pattern(unit), text, re.IGNORECASE) else None


def voting_period(value: object) -> str:
    found = _figure("period", value)
    if not found or not 0 < Fraction(*found[:2]) <= (366 if found.in_cycles else 366 * times.DAY):
        raise ValueError(f'voting_period is {value!r}, and should be up to a year, such as "3 days" or "2 cycles"')
    return " ".join(str(value).lower().split())


def _share(value: object) -> str | None:
    found = _figure("%", value)
    return " ".join(str(value).lower().split()) if found and found.numerator <= found.denominator else None


def quorum(value: object) -> str:
    if type(value) in (int, str) and re.fullmatch(r"[0-9]{1,9}", str(value).strip()):
        return str(int(str(value)))
    if share := _share(value):
        return share
    raise ValueError(f'quorum is {value!r}, and should be a number of players, or a share such as "50%"')


def majority(value: object) -> str:
    if share := "simple" if str(value).strip().lower() == "simple" else _share(value):
        return share
    raise ValueError(f'majority is {value!r}, and should be "simple", or a share such as "2/3" or "60%"')


CHOICES = {"voting_period": voting_period, "quorum": quorum, "majority": majority}


def _table(value: object, name: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{name} should be a table")
    for key in value:
        if keys is not None and key not in keys:
            meant = difflib.get_close_matches(key.lower(), keys, 1)
            hint = f"did you mean {meant[0]}?" if meant else f"it can have {', '.join(keys)}"
            raise ValueError(f'{name} has the unknown key "{key}"; {hint}')
    return value


def _whole(value: object, name: str, least: int, most: int = 10**9 - 1) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(
            f"{name} is {value!r}, and should be a whole number from {least:,} to {most:,}, without quotes"
        )
    return value


def _player(name: str, value: object) -> Player:
    table = _table(value, f"[players.{name}]", ("address", "holdings"))
    if not isinstance(table.get("address"), str):
        raise ValueError(f'{name} needs an address, such as address = "alice@example.org"')
    holdings = _table(table.get("holdings", {}), f"the holdings of {name}")
    for asset, amount in holdings.items():
        if not _CURRENCY.fullmatch(asset):
            raise ValueError(f"{name} holds {asset!r}, which is not a word or two such as Hat")
        _whole(amount, f"{name}'s holding of {asset}", -MOST, MOST)
    return Player(name, bare_address(table["address"]), holdings)


def read_state(text: str) -> tuple[Standing, Choices]:
    """Raises ValueError, with the cause."""
    try:
        written = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f'it is not valid TOML, with each name once and text in "straight quotes": {error}') from None
    _table(written, "it", ("next_proposal", "turn", "circuits", "immutable", "procedure", "players"))
    if "next_proposal" not in written:
        raise ValueError("it needs next_proposal, the number that the next proposal is to have")
    if ("turn" in written) != ("circuits" in written):
        raise ValueError("turn and circuits go together: whose turn it is, and how many circuits are complete")
    chosen = _table(written.get("procedure", {}), "[procedure]", CHOICES)
    players = _table(written.get("players", {}), "players")
    if len(players) > MOST_PLAYERS:
        raise ValueError(f"it has more than {MOST_PLAYERS:,} players")
    turn = {name.casefold(): name for name in players}.get(str(written.get("turn")).strip().casefold())
    if "turn" in written and turn is None:
        raise ValueError(f"turn is {written['turn']!r}, who is not among the players")
    if not isinstance(immutable := written.get("immutable", []), list):
        raise ValueError("immutable should be a list of rules' numbers, such as [101, 102]")
    standing = Standing(
        next_proposal=_whole(written["next_proposal"], "next_proposal", 1),
        players=[_player(name, player) for name, player in players.items()],
        turn=turn if "turn" in written else None,
        circuits=_whole(written.get("circuits", 0), "circuits", 0),
        immutable=[_whole(number, "a rule in immutable", 1) for number in immutable],
    )
    return standing, Choices(**{name: CHOICES[name](value) for name, value in chosen.items()})
