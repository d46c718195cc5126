"""Actions by announcement."""

import zlib
from functools import partial
from typing import Any

import msgspec

from nomicbot.everyday import restating
from nomicbot.everyday.actions import action_name, phrases, price_and_point, second_price
from nomicbot.everyday.clauses import AddVotes, Gain, Give, Leave, Power, Withdraw
from nomicbot.everyday.hooks.deeds import charge, perform
from nomicbot.everyday.hooks.occasion import Occasion
from nomicbot.everyday.hooks.statuses import described
from nomicbot.everyday.names import singular
from nomicbot.everyday.terms import CHOSEN, Amount, Dice, Number, Status, find, walk
from nomicbot.nomic import Game, Rule

PERIOD = "voting period"
MOST_AT_ONCE = 1000


def stage(game: Game, proposal: int | str) -> str | None:
    status: str | None = game.get("proposal", proposal, "status")
    return "closed" if status == "open" and game.deadline(PERIOD, proposal) is None else status


def unresolved(game: Game, author: str | None = None) -> list[int]:
    numbers = game.keys("proposal", "pending") + game.keys("proposal", "open")
    return [int(number) for number in numbers if author in (None, game.player(game.get("proposal", number, "author")))]


def _multiple(occasion: Occasion, stated: list[tuple[int | None, Amount, str]], scales: bool) -> int:
    """How many of the rule's lots the player's figures come to."""
    multiples = set()
    for figure, amount, asset in stated:
        if figure is not None and not find(Dice, amount):
            lot = occasion.amount(amount, occasion.actor)
            if scales or CHOSEN in walk(amount):
                occasion.game.require(lot > 0 and figure % lot == 0, f"the rule deals in lots of {lot} ({asset})")
                multiples.add(figure // lot)
            else:
                occasion.game.require(figure == lot, f"the rule's figure is {lot} ({asset}), and not {figure}")
    occasion.game.require(len(multiples) < 2, "those figures are not at the rule's rate")
    return multiples.pop() if multiples else 1


def _proposal(game: Game, stated: int | None, choices: list[int]) -> int:
    game.require(stated is not None or len(choices) == 1, "say which proposal, by its number")
    number = choices[0] if stated is None else stated
    game.require(stage(game, number), f"there is no Proposal {number}")
    return number


def _withdraw(game: Game, actor: str, change: Withdraw, stated: int | None) -> int:
    own = unresolved(game, actor)
    number = _proposal(game, stated, own)
    game.require(stage(game, number) in change.stages, f"Proposal {number} cannot be withdrawn at this stage")
    game.require(number in own, f"you are not the author of Proposal {number}")
    game.set("proposal", number, "status", "lapsed")
    game.set("proposal", number, "reasons", ["its author withdrew it"])
    game.reply(f"Proposal {number} is withdrawn.")
    return number


def _add_votes(ledger: str, game: Game, actor: str, count: int, stated: int | None, side: str | None) -> int:
    """They add to the weight of eir ballot, which stays sealed."""
    game.require(game.value("may buy votes"), "a rule that takes precedence allows only one vote")
    number = _proposal(game, stated, [number for number in unresolved(game) if stage(game, number) == "open"])
    game.require(stage(game, number) == "open", f"Proposal {number} is not open for voting")
    side = (side or "any").lower()
    game.require(side in ("any", "for", "against"), "a vote is FOR or AGAINST")
    key = f"@{game.person(actor)} {side}"
    game.set(ledger, number, key, game.get(ledger, number, key, 0) + count)
    way = "the way that you vote" if side == "any" else f"if you vote {side.upper()}"
    game.reply(f"You have {count} more on Proposal {number}, to count {way}.")
    return number


def _bought(ledger: str, game: Game, proposal: int, voter: str) -> int:
    bought = game.properties(ledger, proposal)
    sides = ("any", game.unseal(PERIOD, proposal).get(voter)) if bought else ()
    return sum(bought.get(f"@{game.person(voter)} {side}", 0) for side in sides)


def _leave_to_another(game: Game, status: Status) -> None:
    """ "I leave my team" fits the action of every team, and is meant for the one that the player is on."""
    if status.kind in ("team", "office") and singular(status.name).lower() not in game.sentence().lower():
        game.decline()


def _admit(occasion: Occasion, power: Power, actor: str) -> None:
    game, target = occasion.game, occasion.target
    game.require(occasion.includes(power.who, actor), f"that is only for {restating.who(power.who)}")
    game.require(occasion.meets(power.conditions), f"that can be done only if {restating.conditions(power.conditions)}")
    if power.target:
        game.require(target, "say to which player")
        game.require(target != actor or not find(Give, power), "the other player cannot be you")
        game.require(
            occasion.includes(power.target, target or ""), f"that can be done only to {restating.who(power.target)}"
        )


def add(rule: Rule, power: Power) -> None:
    price, point, targeted = price_and_point(power)
    second = second_price(power)
    # Each way of buying votes counts only its own, or two rules that sell them would double every one.
    ledger = f"bought votes {zlib.crc32(msgspec.json.encode(power)):08x}"
    chooses = CHOSEN in walk(power)
    # "I spend 6 Hats to gain 2 points" makes an exchange of 3 for 1 twice over.
    repeats = (
        not chooses and price is not None and isinstance(point, Gain | AddVotes) and isinstance(point.amount, Number)
    )
    repeats = repeats and price is not None and isinstance(price.amount, Number) and price.amount.value > 0

    @rule.action(action_name(power), *phrases(power))
    def act(game: Game, actor: str, **slots: Any) -> None:
        occasion = Occasion(game, actor, slots.get("to"))
        if isinstance(point, Leave) and not targeted and actor not in occasion.holders(point.status):
            _leave_to_another(game, point.status)
        _admit(occasion, power, actor)
        if "share" in slots and isinstance(point, Give) and CHOSEN in walk(point):
            game.require((slots["share"] or "").lower() == "all", "say how many, as a number")
            slots["amount"] = max(game.balance(actor, point.asset), 0)
        elif slots.get("share"):
            game.refuse("say how many, as a number")
        sized = [(slots.get(slot), part) for slot, part in (("cost", price), ("also", second), ("amount", point))]
        stated = [
            (figure, part.amount, getattr(part, "asset", "votes"))
            for figure, part in sized
            if part and hasattr(part, "amount")
        ]
        multiple = _multiple(occasion, stated, repeats)
        times, occasion.chosen = (multiple, 1) if repeats else (1, multiple)
        game.require(multiple >= power.least, f"the least is {power.least}")
        game.require(power.most is None or multiple <= power.most, f"the most is {power.most}")
        if power.ceiling:
            ceiling = occasion.amount(power.ceiling, actor)
            game.require(multiple <= ceiling, f"the most is now {ceiling}")
        game.require(times <= MOST_AT_ONCE, f"that can be done at most {MOST_AT_ONCE} times at once")

        if price and times > 1:
            cost, held = times * occasion.amount(price.amount), game.balance(actor, price.asset)
            game.require(cost <= held, f"that takes {cost} {price.asset}, and {actor} has {held}")

        if isinstance(point, Withdraw):
            occasion.proposal = _withdraw(game, actor, point, slots.get("proposal"))
        elif isinstance(point, AddVotes):
            count = times * occasion.amount(point.amount)
            occasion.proposal = _add_votes(ledger, game, actor, count, slots.get("proposal"), slots.get("side"))
        elif isinstance(point, Leave):
            holder = occasion.target if targeted else actor
            game.require(holder in occasion.holders(point.status), f"{holder} is not {described(point.status)}")
        measured = (
            [amount for _, amount, _ in stated if not find(Dice, amount)] if any(q.total for q in power.quotas) else []
        )
        total = times * occasion.amount(measured[-1], actor) if measured else times
        if exceeded := charge(occasion, power.quotas, actor, total, times):
            game.refuse(f"the limit is {restating.quota(exceeded)}")
        said = []
        for turn in range(times):
            if turn:
                _admit(occasion, power, actor)
            said += perform(occasion, power.deeds, chosen=True)
        for line in said:
            game.reply(line)
        # Other rules may yet cap a holding, so the receipt gives only the changes.
        for (player, asset), change in occasion.moved.items():
            game.reply(f"{player}: {change:+} {singular(asset) if abs(change) == 1 else asset}.")

    if isinstance(point, AddVotes):
        rule.define("may buy votes")(lambda game: True)
        rule.contribute("extra votes")(partial(_bought, ledger))
