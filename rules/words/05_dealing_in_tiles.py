"""Rule, Mutable: Dealing in Tiles

By announcement, a player can spend the Tile Fee to become eligible for 3 Tiles.

By announcement, a player can spend 5 Tiles to become eligible for 3 Tiles.

By announcement, a player can give Tiles to another player, or destroy eir own.
"""

import re

from nomic import Game, Rule, Signal

rule = Rule()
BOUGHT = rule.figure("Tiles", 0)
TRADED_IN = rule.figure("Tiles", 1)
TRADED_FOR = rule.figure("Tiles", 2)

GET = "(buy|purchase|get|draw|obtain|receive|gain|acquire | become eligible (for | to receive) | be awarded)"
FRESH = "[a (set|batch) of] [some|another] [{count:int}] [new|more|fresh|random|extra|additional|other]"
PAYING = "(for|with|using | at a cost of | [by] spending|paying|trading [in])"
PRICE = "({price:int} [of my] Yaks | the Tile Fee [of {price:int} [Yaks]])"
PURPOSE = f"([in order] to|and {GET} | [in exchange] for|on)"
REPEATS = "[twice | {times:int} times]"
MOST_REPEATS = 1000
AWAITED = "The Lexicographor announces your new Tiles on the list, and you can use them from then on."
REMARK = r"\b(?:because|since|as (?:promised|agreed|thanks|a gift)|in thanks|destroying (?:it|them))\b"
GIVE = "I give|transfer|send|donate|gift|pass|hand|pay"


def make_eligible(game: Game, actor: str, asked: int | None, count: int, why: str) -> None:
    game.require(asked in (None, count), f"each {why} is of {count} Tiles, not {asked}")
    game.require(game.value("hand", player=actor) is not None, "no rule provides Tiles")
    game.emit(Signal("eligible for Tiles", {"player": actor, "count": count, "why": why}))


def part_with(game: Game, actor: str, text: str, exactly: int | None = None) -> str:
    """Take the Tiles that the words name. Words that name none are some other rule's business."""
    named = game.value("Tiles named", player=actor, text=re.split(REMARK, text)[0])
    if named is None:
        game.decline()
    count = named["count"] or exactly or 0
    game.require(exactly in (None, count), f"that takes {exactly} Tiles, not {count}")
    reason = game.value("lacking", player=actor, tiles=named["letters"])
    game.require(reason is None, reason)
    held = game.value("hand", player=actor)
    game.require(count <= len(held), f"that takes {count} Tiles, and you have {len(held)}")
    tiles = game.value("Tiles to make up", player=actor, tiles=named["letters"], count=count)
    game.require(tiles, f"name the Tiles by their letters (your Tiles: {', '.join(held) or 'none'})")
    game.emit(Signal("Tiles lost", {"player": actor, "tiles": tiles}))
    game.reply(
        f"You part with {', '.join(tiles)}. Your Tiles: {', '.join(game.value('hand', player=actor)) or 'none'}."
    )
    return str(tiles)


@rule.action(
    "buy Tiles",
    "I buy|purchase " + FRESH + f" Tiles [{PAYING} ({PRICE} | [my] Yaks)] {REPEATS}",
    f"I {GET} {FRESH} Tiles {PAYING} {PRICE} {REPEATS}",
    f"I spend|pay|use {PRICE} {PURPOSE} {FRESH} Tiles {REPEATS}",
    "I spend|pay the Tile Fee [of {price:int} [Yaks]] " + REPEATS,
    clause=1,
)
def buy(game: Game, actor: str, price: int | None, times: int | None, count: int | None = None) -> None:
    fee = game.value("fee", of="Tile")
    game.require(fee is not None, "no rule sets a Tile Fee")
    lot = game.figure(BOUGHT)
    lots = count // lot if count and lot and count % lot == 0 else 1
    twice = re.search(r"(?i)\b(?:tiles?|yaks?|fee|\d+),? twice\b", re.split(REMARK, game.sentence())[0])
    if lots > 1 and times is None and not twice and price in (None, lots * fee):
        # The number of Tiles is that of several purchases, and so is any price.
        price, times, count = fee, lots, None
    game.require(price in (None, fee), f"the Tile Fee is {fee} Yaks, not {price}")
    if times is None:
        times = 2 if twice else 1
    game.require(1 <= times <= MOST_REPEATS, f"one sentence makes from 1 to {MOST_REPEATS} purchases")
    game.spend(actor, "Yaks", fee * times)
    for _ in range(times):
        make_eligible(game, actor, count, lot, "purchase")
    game.reply(f"That cost {fee * times} Yaks. Your Yaks: {game.balance(actor, 'Yaks')}. {AWAITED}")


@rule.action(
    "trade Tiles",
    "I trade {tiles:text} for {count:int} Tiles",
    "I trade|exchange|swap|spend|pay|use|cash|turn|discard|hand [in] {tiles:text} [in] "
    + f"{PURPOSE} {FRESH} (Tiles|ones)",
    f"I {GET} {FRESH} Tiles {PAYING} " + "{tiles:text}",
    "I trade|exchange|swap|spend|cash|discard [in] {tiles:text} [in] (for | to draw) {count:int} [new|more|others]",
    "I trade|cash in {tiles:text}",
    clause=2,
)
def trade(game: Game, actor: str, tiles: str, count: int | None = None) -> None:
    part_with(game, actor, tiles, game.figure(TRADED_IN))
    make_eligible(game, actor, count, game.figure(TRADED_FOR), "trade")
    game.reply(AWAITED)


@rule.action("give Tiles", GIVE + " {tiles:text} to {to:player}", GIVE + " {to:player} {tiles:text}", clause=3)
def give(game: Game, actor: str, to: str, tiles: str) -> None:
    given = part_with(game, actor, tiles)
    game.require(to != actor, "Tiles can be given only to another player")
    game.emit(Signal("Tiles gained", {"player": to, "tiles": given}))


@rule.action("destroy Tiles", "I destroy|discard|burn {tiles:text}", clause=3)
def destroy(game: Game, actor: str, tiles: str) -> None:
    part_with(game, actor, tiles)
