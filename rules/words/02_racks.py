"""Rule, Mutable: Racks

Only players own Racks, and a Rack never changes hands. Racks are numbered in the order of their making, and no number
is used twice. Each bears a Keyword, which is a string of letters, perhaps empty, in which case matters.

Whenever a player has no Rack, e is given one whose Keyword is "E". By announcement, a player can destroy one of eir
Racks, or create a Rack with an empty Keyword by spending as many Yaks as the Rack Fee times the number of Racks that e
already owns. A leaver's Racks are destroyed.
"""

import re

from nomic import Game, Joined, Left, Rule, RulesChanged

rule = Rule()
FIRST_KEYWORD = "E"
LONGEST_KEYWORD = 100
CREATE = "create|buy|purchase|make|build|get|acquire|obtain|add|open"
A_RACK = "[myself] a|one|another|my [new|extra|additional|more|second|third|fourth|fifth] [empty|blank] Rack"
MINE = "[in my possession | for myself]"
PRICE = "({price:int} [of my] Yaks | the Rack Fee [of {price:int} [Yaks]])"
THE_RACK = "([my] Rack [number|#] {rack:int} | my [only] Rack)"


@rule.define("racks")
def racks(game: Game, player: str) -> dict[str, str]:
    """Keywords by Rack number, in order."""
    owned = game.properties("racks", player)
    return {number: owned[number] for number in sorted(owned, key=int)}


def make_rack(game: Game, player: str, keyword: str) -> int:
    number = game.number("rack")
    game.set("racks", player, str(number), keyword)
    return number


def ensure_rack(game: Game, player: str) -> None:
    if not racks(game, player):
        make_rack(game, player, FIRST_KEYWORD)


@rule.on(Joined)
def equip_newcomer(game: Game, event: Joined) -> None:
    ensure_rack(game, event.player)


@rule.on(RulesChanged)
def equip_everyone(game: Game, event: RulesChanged) -> None:
    for player in game.players():
        ensure_rack(game, player)


@rule.on(Left)
def clear_away(game: Game, event: Left) -> None:
    game.destroy("racks", event.player)


@rule.define("price of a Rack")
def price_of_rack(game: Game, player: str) -> int | None:
    fee = game.value("fee", of="Rack")
    return None if fee is None else fee * len(racks(game, player))


@rule.action(
    "create a Rack",
    f"I {CREATE} {A_RACK} {MINE} [(for|with|using | at a cost of | [by] spending|paying) {PRICE}]",
    f"I spend|pay|use {PRICE} ([in order] to|and {CREATE} | for|on) {A_RACK} {MINE}",
)
def create(game: Game, actor: str, price: int | None) -> None:
    cost = game.value("price of a Rack", player=actor)
    game.require(cost is not None, "no rule sets a Rack Fee")
    game.require(price in (None, cost), f"your next Rack costs {cost} Yaks, not {price}")
    game.spend(actor, "Yaks", cost)
    number = make_rack(game, actor, "")
    game.reply(f"It is Rack {number}, and cost {cost} Yaks. Your Yaks: {game.balance(actor, 'Yaks')}.")


@rule.action("destroy a Rack", f"I destroy|discard|scrap {THE_RACK}")
def destroy(game: Game, actor: str, rack: int | None) -> None:
    owned = list(racks(game, actor))
    game.require(rack is not None or len(owned) == 1, f"say which of your Racks: {', '.join(owned)}")
    number = owned[0] if rack is None else str(rack)
    game.require(number in owned, f"you do not own Rack {number}")
    game.set("racks", actor, number, None)
    if len(owned) == 1:
        game.reply(f'That left you with none, so you have Rack {make_rack(game, actor, FIRST_KEYWORD)}: "E".')


@rule.action(
    "give a Rack",
    "I give|transfer|send|donate|gift {to:player} " + THE_RACK,
    "I give|transfer|send|donate|gift " + THE_RACK + " to {to:player}",
    fallback=True,
)
def give(game: Game, actor: str, to: str, rack: int | None) -> None:
    game.refuse("a Rack never changes hands")


@rule.setting("Keyword")
def set_keyword(game: Game, owner: str, value: str) -> None:
    """The owner is a Rack, or a player who has only one."""
    game.require(
        re.fullmatch("[A-Za-z]*", value) and len(value) <= LONGEST_KEYWORD,
        f"a Keyword is up to {LONGEST_KEYWORD} letters from A to Z",
    )
    named = re.fullmatch(r"(?:rack )?#?([0-9]+)", owner.lower())
    found = [
        (player, number)
        for player in game.players()
        for number in racks(game, player)
        if (number == named[1] if named else owner in (player, f"{player}'s Rack"))
    ]
    game.require(found or not named, f"there is no {owner}")
    if len(found) != 1:
        game.decline()
    game.set("racks", found[0][0], found[0][1], value)


@rule.contribute("player state")
def state(game: Game, player: str) -> dict[str, object]:
    return {"racks": racks(game, player)}
