"""Carries out a clause's deeds, and counts them against its quotas."""

from dataclasses import replace

from nomicbot.everyday.clauses import Change, Deed, Finish, Gain, Give, Leave, Quota, Roll, Set, Spend, Take
from nomicbot.everyday.hooks import clock, statuses
from nomicbot.everyday.hooks.occasion import Occasion, key_of
from nomicbot.everyday.terms import POINTS, ROLLED, walk
from nomicbot.nomic import Game

WIN = Finish("win")


def affected(occasion: Occasion, deed: Deed) -> list[str]:
    if WIN in deed.changes:
        occasion = replace(occasion, deciding=True, known={})
    return [
        player
        for player in occasion.players(deed.who)
        if occasion.game.player(player) and occasion.meets(deed.conditions, player)
    ]


def perform(occasion: Occasion, deeds: tuple[Deed, ...], chosen: bool = False) -> list[str]:
    """Returns rolls and changes of status in words. An actor who has `chosen` to act is refused the impossible."""
    settled = [None if deed.later or ROLLED in walk(deed.conditions) else affected(occasion, deed) for deed in deeds]
    said, winners = [], []
    for deed, players in zip(deeds, settled, strict=True):
        players = affected(occasion, deed) if players is None else players
        for change in deed.changes:
            winners += players if change == WIN else []
            said += _change(occasion, change, players, chosen)
            occasion.known.clear()
    if winners:
        occasion.game.end(winners)
    return said


def _change(occasion: Occasion, change: Change, players: list[str], chosen: bool) -> list[str]:
    game = occasion.game
    match change:
        case Gain() | Spend() | Set() | Give():
            _holdings(occasion, change, players, chosen)
        case Roll(dice):
            occasion.rolls = {player: occasion.amount(dice, player) for player in players}
            return [f"{player} rolled {roll}." for player, roll in occasion.rolls.items()]
        case Take(status, term=term):
            reasons = {player: statuses.take(game, player, change, players) for player in players}
            if chosen and (reason := next(filter(None, reasons.values()), None)):
                game.refuse(reason)
            until = f", until {game.written(statuses.end_of(game, term))}" if term else ""
            return [
                f"{player} is now {statuses.described(status)}{until}." for player in players if not reasons[player]
            ]
        case Leave(status):
            left = [player for player in players if statuses.leave(game, player, key_of(status))]
            return [f"{player} is no longer {statuses.described(status)}." for player in left]
        case Finish("lose" | "leave" as how):
            for player in players:
                (game.lose if how == "lose" else game.dismiss)(player)
    return []


def _holdings(occasion: Occasion, change: Gain | Spend | Set | Give, players: list[str], chosen: bool) -> None:
    """Every amount is worked out before any is paid."""
    game, asset = occasion.game, change.asset
    amounts = {player: occasion.amount(change.amount, player) for player in players}
    others = occasion.players(change.other) if isinstance(change, Give) and players else []
    before = {player: game.balance(player, asset) for player in (*players, *others)}
    for player, amount in amounts.items():
        match change:
            case Set():
                game.grant(player, asset, amount - before[player])
            case Spend():
                game.spend(player, asset, amount)
            case Gain(loss=loss, bound=bound):
                room = amount if bound is None else max(0, before[player] - bound if loss else bound - before[player])
                game.grant(player, asset, min(amount, room) * (-1 if loss else 1))
            case Give(taking=taking):
                for other in others:
                    payer, payee = (other, player) if taking else (player, other)
                    # Only a score can be taken below zero by another player's choice.
                    _transfer(game, payer, payee, asset, amount, chosen and not (taking and asset == POINTS))
    for player, held in before.items():
        occasion.moved[player, asset] += game.balance(player, asset) - held


def _transfer(game: Game, payer: str, payee: str, asset: str, amount: int, covered: bool) -> None:
    if payer != payee and game.player(payer) and game.player(payee):
        if covered:
            game.spend(payer, asset, amount)
        else:
            game.grant(payer, asset, -amount)
        game.grant(payee, asset, amount)


def charge(occasion: Occasion, quotas: tuple[Quota, ...], player: str, amount: int = 1, times: int = 1) -> Quota | None:
    """Count one more use, unless that would exceed a quota, which is then returned."""
    game, counts = occasion.game, {}
    for quota in quotas:
        turn = clock.number(game, quota.period)
        scope = occasion.proposal if quota.period == "proposal" else quota.period
        key = (
            f"{quota.tally}/{scope}/{'total' if quota.total else 'times'}",
            "" if quota.shared else game.person(player),
        )
        last_turn, used = game.get("quota", key[0], f"@{key[1]}", [turn, 0])
        counts[key] = [turn, (used if last_turn == turn else 0) + (amount if quota.total else times)]
        if counts[key][1] > quota.most:
            return quota
    for (tally, person), count in counts.items():
        game.set("quota", tally, f"@{person}", count)
    return None
