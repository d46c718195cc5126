"""Rule, Mutable: The Lexicographor

The Lexicographor is an office, which the Speaker holds. E keeps track of Yaks, Racks, Keywords and Tiles, none of which
is secret. At the start of each week e publishes a report of every player's VLOP, Racks, Tiles and Yaks, of the fees,
and of the latest moves.

On private request, e tells a player what e holds and which moves e can make.
"""

import re
from typing import Any

from nomic import Game, Rule, Signal, WeekStarted

rule = Rule()
MOST_LISTED = 5
RAREST_FIRST = "QJXZWKVFYBHGMPUDCLTONRAISE"


def racks_of(game: Game, player: str) -> dict[str, str]:
    return game.value("racks", player=player) or {}


def holdings(game: Game, player: str) -> str:
    racks = [f'  Rack {number}: "{keyword}"' for number, keyword in racks_of(game, player).items()]
    tiles = " ".join(game.value("hand", player=player) or "") or "none"
    heading = f"{player}: VLOP {game.value('VLOP', player=player) or 0}, {game.balance(player, 'Yaks')} Yaks"
    return "\n".join([heading, *racks, f"  Tiles: {tiles}"])


@rule.report("Players", office="lexicographor")
def players(game: Game) -> str:
    vlops = {player: game.value("VLOP", player=player) or 0 for player in game.players()}
    ranked = sorted(vlops, key=lambda player: -vlops[player])
    return "\n".join([holdings(game, player) for player in ranked]) or "There are none."


@rule.report("Fees", office="lexicographor")
def fees(game: Game) -> str:
    if game.value("fee", of="Tile") is None:
        return "There are none."
    return f"Tile Fee: {game.value('fee', of='Tile')} Yaks\nRack Fee: {game.value('fee', of='Rack')} Yaks"


@rule.on(Signal)
def record(game: Game, event: Signal) -> None:
    if event.name == "moved":
        made = event.data | {"time": game.now(), "week": game.week_number()}
        game.set("move", game.number("move"), "_made", made)


@rule.on(WeekStarted)
def forget(game: Game, event: WeekStarted) -> None:
    for key in game.keys("move"):
        if game.get("move", key, "_made")["week"] < event.week - 1:
            game.destroy("move", key)


@rule.report("Moves since last week began", office="lexicographor")
def latest_moves(game: Game) -> str:
    lines = [
        f"{game.written(move['time'])}, {move['player']}, for {' '.join(move['spent']) or 'nothing'}:\n"
        f'  {move["owner"]}\'s Rack {move["rack"]}, "{move["old"]}" to "{move["new"]}"'
        for move in sorted([game.get("move", key, "_made") for key in game.keys("move")], key=lambda move: move["time"])
    ]
    return "\n".join(lines) or "There were none."


@rule.query("hand", "[my] (hand|tiles|racks|yaks|vlop)")
def hand(game: Game, actor: str) -> str:
    if game.player(actor) is None:
        return "Only players have Racks, Tiles and Yaks."
    price = game.value("price of a Rack", player=actor)
    return f"{holdings(game, actor)}\n\n{fees(game)}" + ("" if price is None else f" (your next Rack costs {price})")


def payment(held: str, move: dict[str, Any]) -> str | None:
    """The Tiles that the move needs, and for the rest those that are hardest to use."""
    for letter in move["needs"]:
        if letter not in held:
            return None
        held = held.replace(letter, "", 1)
    others = move["count"] - len(move["needs"])
    return None if others > len(held) else str(move["needs"] + held[:others])


def open_moves(game: Game, actor: str) -> dict[str, list[tuple[int, int, str]]]:
    """Under each heading: what a move loses against the rest of the field, its cost, and a sentence that makes it."""
    held = "".join(sorted(game.value("hand", player=actor) or "", key=lambda tile: RAREST_FIRST.find(tile)))
    groups: dict[str, list[tuple[int, int, str]]] = {"Raise your VLOP": [], "Lower a rival's VLOP": [], "Others": []}
    for owner in game.players():
        own = owner == actor
        kinds = game.value("kinds of move", own=own) or []
        for number, keyword in racks_of(game, owner).items():
            for moves in game.values("moves", keyword=keyword, kinds=kinds, tiles=held, words=True):
                for move in moves:
                    tiles = payment(held, move)
                    if tiles is None:
                        continue
                    growth = len(move["new"]) - len(keyword)
                    gain = growth if own else -growth
                    spending = f"spend {', '.join(tiles)} to " if tiles else ""
                    line = f'{growth:+d} {owner}: I {spending}make Rack {number} "{move["new"]}".'
                    heading = "Others" if gain <= 0 else "Raise your VLOP" if own else "Lower a rival's VLOP"
                    groups[heading].append((-gain, len(tiles), line))
    return groups


def list_moves(game: Game, actor: str, most: int | None) -> str:
    if game.player(actor) is None:
        return "Only players can make moves."
    if not game.value("may move"):
        return "No rule lets a player make a move."
    sections = []
    for heading, moves in open_moves(game, actor).items():
        lines = list(dict.fromkeys([line for _, _, line in sorted(moves)]))
        if most is not None and len(lines) > most:
            lines = [*lines[:most], f'And {len(lines) - most} more, which "moves all" lists.']
        if lines:
            sections.append("\n  ".join([f"{heading}:", *lines]))
    if not sections:
        return "You cannot make any move with the Tiles that you hold."
    key = 'Each line shows whose VLOP changes and by how much. Post one, from "I" on, to make that move.'
    return "\n\n".join([key, *sections])


@rule.query("moves", "my moves")
def best_moves(game: Game, actor: str) -> str:
    return list_moves(game, actor, MOST_LISTED)


@rule.query("moves all", "all [my] moves")
def all_moves(game: Game, actor: str) -> str:
    return list_moves(game, actor, None)


@rule.action(
    "deal in the word game",
    "I spend|pay|use|play|give|transfer|buy|purchase|trade|exchange|swap|destroy|discard|create|change {rest:text}",
    fallback=True,
)
def not_understood(game: Game, actor: str, rest: str) -> None:
    """An attempt that no rule can follow must not pass in silence."""
    if not re.search(r"\b(?:tiles?|racks?|keywords?|yaks?)\b", rest.lower()) or " that " in f" {rest}":
        game.decline()
    game.refuse('I could not follow that. Say one thing in each sentence; send me "help" for examples')
