"""Rule, Mutable: Choices Left Open

All that a description says must be true of the move. It may leave out anything, such as the result, its case, the Rack
or the Tiles, so long as just one move that the player can make fits it. If several fit, it describes none of them, and
the Lexicographor lists the choices.
"""

from typing import Any

from nomic import Game, Rule

rule = Rule()
# A description has any of these keys: kind; letters, and whether they are ordered, small or to swap; their case, size,
# nth occurrence, spots and steps; rack, owner, rival and nth_rack; the old Keyword, the new, and words that may be
# either; the Tiles paid, their count, and whether they are besides the one that the move needs.
Facts = dict[str, Any]
MOST_CHOICES = 12
KINDS = {
    "add": ["add", "append", "capital"],
    "append": ["append"],
    "remove": ["remove", "cut"],
    "move": ["move"],
}
LIMITS = {
    "add": " (lowercase letters are added one at a time, and capitals are appended at the end)",
    "append": " (appending puts capitals at the end)",
    "remove": " (only its owner can remove capitals, or more than one letter)",
    "move": " (only one lowercase letter can be moved)",
}
OWNERS_ONLY = {"append": "append capitals", "capital": "add a capital", "cut": "remove capitals or a run of letters"}


def nth(items: list[Any], place: int) -> list[Any]:
    """Counting from 1, or back from -1. With 0, all of them."""
    return items if not place else [items[place - (place > 0)]] if abs(place) <= len(items) else []


def racks_meant(game: Game, actor: str, said: Facts) -> list[Facts] | str:
    owner = said.get("owner")
    racks = [
        {"rack": number, "owner": player, "old": keyword}
        for player in ([owner] if owner else game.players())
        for number, keyword in (game.value("racks", player=player) or {}).items()
    ]
    if "rack" in said:
        racks = [rack for rack in racks if rack["rack"] == said["rack"]]
        if not racks:
            return f"{owner + ' has' if owner else 'there is'} no Rack {said['rack']}"
    racks = [rack for rack in nth(racks, said.get("nth_rack", 0)) if not (said.get("rival") and rack["owner"] == actor)]
    if "old" in said:
        racks = [rack for rack in racks if spelt(rack["old"], said["old"])]
        return racks or f'no Rack that you could mean has the Keyword "{said["old"]}"'
    return racks or "there is no such Rack"


def spelt(word: str, written: str) -> bool:
    """Writing in one case, or with only an initial capital, need not be meant to show case."""
    caseless = written.islower() or written.isupper() or written.istitle()
    return word == written or (caseless and word.lower() == written.lower())


def starts(word: str, letters: str, size: int, place: int) -> list[int]:
    """Where the letters, or with none any run of that size, begin in the word for the nth time."""
    found = [at for at in range(len(word) - size + 1) if word[at : at + size].upper().startswith(letters.upper())]
    return nth(found, place)


def is_at(spot: Facts, rest: str, at: int) -> bool:
    """Whether a gap in the letters that stay put is the one described."""
    if "index" in spot:
        return at in nth(list(range(len(rest) + 1)), spot["index"])
    if spot["side"] == "inside":
        return 0 < at < len(rest)
    size = len(spot["letters"]) or 1
    return at - size * (spot["side"] == "after") in starts(rest, spot["letters"], size, spot["nth"])


def is_placed(move: Facts, said: Facts) -> bool:
    old, at, to, size = move["old"], move["at"], move["to"], len(move["letters"])
    rest = old if at < 0 else old[:at] + old[at + size :]
    if "nth" in said:
        among = starts(old, move["letters"], size, said["nth"])
        if not (at in among if at >= 0 else is_at({"index": said["nth"]}, rest, to)):
            return False
    if "steps" in said and not (min(at, to) >= 0 and to - at in said["steps"]):
        return False
    return all(is_at(spot, rest, at if to < 0 or (spot["from"] and at >= 0) else to) for spot in said.get("spots", []))


def is_swap(move: Facts, letters: str) -> bool:
    changed = [old for old, new in zip(move["old"], move["new"], strict=True) if old != new]
    return sorted("".join(changed).upper()) == sorted(letters)


def fits(move: Facts, said: Facts) -> bool:
    letters, written = move["letters"], said.get("letters")
    if said.get("swap") and written:
        if not is_swap(move, written):
            return False
    elif written and letters.upper() != written and (said.get("ordered") or sorted(letters.upper()) != sorted(written)):
        return False
    return (
        len(letters) == said.get("size", len(letters))
        and ("case" not in said or (letters.islower() if said["case"] == "lowercase" else letters.isupper()))
        and ("new" not in said or spelt(move["new"], said["new"]))
        and all(spelt(move["old"], word) or spelt(move["new"], word) for word in said.get("words", []))
        and is_placed(move, said)
    )


def described(game: Game, actor: str, said: Facts, racks: list[Facts]) -> list[Facts]:
    """The moves that fit, legal or not."""
    kinds = KINDS.get(said.get("kind", "")) or game.value("kinds of move", own=True) or []
    paid = said["paid"] if "paid" in said and len(said["paid"]) == said.get("count") else ""
    tiles = said.get("letters") or paid or game.value("hand", player=actor) or ""
    about = {"kinds": kinds, "tiles": tiles, "goal": said.get("new", "").upper()}
    if "letters" in said:
        about["capitals"] = said["letters"]
    by_keyword = {
        keyword: [move for moves in game.values("moves", keyword=keyword, **about) for move in moves]
        for keyword in dict.fromkeys([rack["old"] for rack in racks])
    }
    return [move for move in [move | rack for rack in racks for move in by_keyword[rack["old"]]] if fits(move, said)]


def joined(tiles: str, others: str) -> str:
    """The fewest Tiles that include both lots."""
    for letter in tiles:
        others = others.replace(letter, "", 1)
    return tiles + others


def priced(move: Facts, said: Facts) -> bool:
    """Whether it can cost what the player said. No Tile that e did not offer is added to those e named."""
    named, count = said.get("paid", ""), said.get("count") or move["count"]
    tiles = move["needs"] + named if said.get("besides") else joined(named, move["needs"])
    move["tiles"] = tiles
    return bool(len(tiles) == move["count"] if said.get("besides") else len(tiles) <= count == move["count"])


def price(move: Facts) -> str:
    others = move["count"] - len(move["needs"])
    if others or not move["needs"]:
        return f"{move['needs'] + ' and ' if move['needs'] else ''}{others} Tile{'s' * (others != 1)} of your choice"
    return ", ".join(move["needs"])


def either(texts: list[str], most: int = 4) -> str:
    distinct = list(dict.fromkeys(texts))
    return " or ".join(distinct[:most]) + (f" or {len(distinct) - most} others" if len(distinct) > most else "")


def legal(game: Game, actor: str, said: Facts, moves: list[Facts]) -> list[Facts] | str:
    """Those of the moves that can be made, or else what stops the ones that came nearest."""
    on_any_rack = game.value("kinds of move", own=False)
    allowed = [move for move in moves if move["owner"] == actor or move["kind"] in on_any_rack]
    paid_for = [move for move in allowed if priced(move, said)]
    barred = [] if paid_for else [move for move in moves if priced(move, said) or not allowed]
    if barred:
        return f"only a Rack's owner can {either([OWNERS_ONLY.get(move['kind'], 'do that') for move in barred])}"
    if not paid_for:
        return f"that move costs {either([price(move) for move in allowed])}, which is not what you offered"
    eligible = set(game.value("eligible words", among=[move["new"] for move in paid_for]) or [])
    words = [move for move in paid_for if move["new"] in eligible]
    if not words:
        results = either([f'"{move["new"]}"' for move in paid_for])
        return f"the result would be {results}, which is not an eligible word"
    held = game.value("hand", player=actor) or ""
    affordable = [move for move in words if len(joined(held, move["tiles"])) == len(held) >= move["count"]]
    if not affordable:
        lacking = game.value("lacking", player=actor, tiles=words[0]["tiles"])
        return lacking or f"that move costs {price(words[0])}, and you have {len(held)} in all"
    return affordable


def preferred(moves: list[Facts], said: Facts) -> list[Facts]:
    """Case and order as written settle a choice, but only among moves on one Rack for the same Tiles."""
    if len({(move["rack"], move["spent"]) for move in moves}) > 1:
        return moves
    moves = [move for move in moves if move["new"] == said.get("new")] or moves
    moves = [move for move in moves if move["letters"].islower() and said.get("small")] or moves
    return [move for move in moves if "ordered" in said and move["letters"].upper() == said["letters"]] or moves


def choice(move: Facts) -> str:
    cost = price(move) if move["spent"] is None else ", ".join(move["spent"]) or "nothing"
    return f'"{move["new"]}" on Rack {move["rack"]} for {cost}'


def why_none(game: Game, said: Facts, racks: list[Facts]) -> str:
    if "new" in said and not game.value("eligible words", among=[said["new"]]):
        return f'"{said["new"]}" is not an eligible word'
    where = either([f'"{rack["old"]}"' for rack in racks])
    return f"no single move does that to {where}{LIMITS.get(said.get('kind', ''), '')}"


@rule.define("move described")
def move_described(game: Game, actor: str, said: Facts) -> Facts | str:
    """The one move that fits what the player said, with the Tiles `spent`, or else the reason why there is none."""
    racks = game.value("lacking", player=actor, tiles=said.get("paid", "")) or racks_meant(game, actor, said)
    if isinstance(racks, str):
        return racks
    fitting = described(game, actor, said, racks)
    moves = legal(game, actor, said, fitting) if fitting else why_none(game, said, racks)
    if isinstance(moves, str):
        return moves
    if "letters" in said and "paid" not in said:
        # "I add S" names the S Tile, if that will do, and not three others.
        plain = {(move["rack"], move["new"]) for move in moves if move["kind"] == "append"}
        moves = [move for move in moves if move["kind"] != "capital" or (move["rack"], move["new"]) not in plain]
    distinct = {}
    for move in moves:
        move["spent"] = game.value("Tiles to make up", player=actor, tiles=move["tiles"], count=move["count"])
        distinct[choice(move)] = move
    moves = preferred(list(distinct.values()), said)
    if len(moves) > 1 or moves[0]["spent"] is None:
        choices = either([choice(move) for move in moves], MOST_CHOICES)
        return f"that leaves a choice, so give the Tiles, the Rack and the result: you can make {choices}"
    return moves[0]
