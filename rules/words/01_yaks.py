"""Rule, Mutable: Yaks and Fees

Yaks are a currency that only players hold. A player can give Yaks to another player, or destroy eir own, by
announcement. Yaks that are spent are destroyed.

Once in the game, each person gains 300 Yaks: on first joining, or when this rule is enacted if e is playing then. At
the start of each week, which is Monday at midnight UTC, every player gains 100 Yaks.

The Tile Fee is 80 Yaks, and the Rack Fee is 300 Yaks. A proposal can set either fee to another whole number, which
stands until that fee is next set or amended.
"""

import re

from nomic import Game, Joined, Rule, RulesChanged, WeekStarted

rule = Rule()
rule.asset("Yak", "Yaks")
ON_JOINING = rule.figure("Yaks", 0)
WEEKLY = rule.figure("Yaks", 1)
FEES = {"Tile Fee": rule.figure("Yaks", 2), "Rack Fee": rule.figure("Yaks", 3)}
GIVE = "I give|transfer|pay|send|donate|gift"


def welcome(game: Game, player: str) -> None:
    if not game.get("_newcomer", game.person(player), "Yaks"):
        game.set("_newcomer", game.person(player), "Yaks", True)
        game.grant(player, "Yaks", game.figure(ON_JOINING))


@rule.on(Joined, clause=4)
def welcome_newcomer(game: Game, event: Joined) -> None:
    welcome(game, event.player)


@rule.on(RulesChanged, clause=4)
def welcome_everyone(game: Game, event: RulesChanged) -> None:
    if event.enacted:
        for player in game.players():
            welcome(game, player)


@rule.on(WeekStarted, clause=5)
def pay_weekly(game: Game, event: WeekStarted) -> None:
    for player in game.players():
        game.grant(player, "Yaks", game.figure(WEEKLY))


def part_with(game: Game, actor: str, amount: int | None) -> int:
    """With no amount, all of them."""
    amount = max(game.balance(actor, "Yaks"), 0) if amount is None else amount
    game.spend(actor, "Yaks", amount)
    game.reply(f"Your Yaks: {game.balance(actor, 'Yaks')}.")
    return amount


@rule.action(
    "give Yaks",
    GIVE + " {to:player} ({amount:int} [of my] | all [of] my) Yaks",
    GIVE + " ({amount:int} [of my] | all [of] my) Yaks to {to:player}",
    clause=2,
)
def give(game: Game, actor: str, to: str, amount: int | None) -> None:
    game.require(to != actor, "Yaks can be given only to another player")
    game.grant(to, "Yaks", part_with(game, actor, amount))


@rule.action("destroy Yaks", "I destroy|discard|burn ({amount:int} [of my] | all [of] my) Yaks", clause=2)
def destroy(game: Game, actor: str, amount: int | None) -> None:
    part_with(game, actor, amount)


@rule.define("fee")
def fee(game: Game, of: str) -> int:
    return int(game.get("fee", f"{of} Fee", "amount", game.figure(FEES[f"{of} Fee"])))


def set_fee(game: Game, name: str, owner: str, value: str) -> None:
    amount = re.fullmatch(r"([0-9]{1,15})(?: [Yy]aks?)?", value)
    if owner or not amount:
        game.refuse(f"the {name} is one whole number of Yaks for the whole game, from 0 up")
    game.set("fee", name, "amount", int(amount[1]))
    game.set("fee", name, "instead of", game.figure(FEES[name]))


@rule.setting("Tile Fee")
def set_tile_fee(game: Game, owner: str, value: str) -> None:
    set_fee(game, "Tile Fee", owner, value)


@rule.setting("Rack Fee")
def set_rack_fee(game: Game, owner: str, value: str) -> None:
    set_fee(game, "Rack Fee", owner, value)


@rule.on(RulesChanged)
def follow_amended_fees(game: Game, event: RulesChanged) -> None:
    for name, figure in FEES.items():
        if game.get("fee", name, "instead of") != game.figure(figure):
            game.destroy("fee", name)
