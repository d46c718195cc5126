"""Rule, Mutable: Tiles

A Tile bears one letter from A to Z. Only players hold Tiles, and a leaver's are destroyed, as are any that are spent.

Once in the game, each person becomes eligible for 5 Tiles: on first joining, or when this rule is enacted if e is
playing then. At the start of each week, every player becomes eligible for 2 Tiles.

Whenever a player becomes eligible for Tiles, the Lexicographor shall award them, once and by announcement, before a
cycle has passed. E first destroys Tiles of the player's, chosen at random, until no more than 10 Tiles are left. Then
e draws each new Tile's letter at random, with every letter equally likely.
"""

import re
from typing import Any

from nomic import Game, Joined, Left, Rule, RulesChanged, Signal, WeekStarted

rule = Rule()
ON_JOINING = rule.figure("Tiles", 0)
WEEKLY = rule.figure("Tiles", 1)
HAND_LIMIT = rule.figure("Tiles", 2)
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
# Every Tile takes a draw of its own, so a figure in the millions would stop the game.
MOST_AT_ONCE = 1000

NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
COUNTS = {word: place + 1 for place, word in enumerate(NUMBERS)} | {
    "both": 2,
    "pair": 2,
    "another": 1,
    "an": 1,
    "that": 1,
}
DETERMINERS = ("a", "an", "the", "my", "another", "one", "letter", "lowercase", "capital")
IDLE = (
    r"and|,|plus|the|my|of|letters?|own|only|last|spare|remaining|single|new|lowercase|capital|namely|including|them"
    r"|those|these|matching|corresponding|necessary"
)


@rule.define("hand")
def hand(game: Game, player: str) -> str:
    return str(game.get("hand", player, "tiles", ""))


def deal(game: Game, player: str, tiles: str) -> None:
    game.set("hand", player, "tiles", "".join(sorted(tiles)) or None)


@rule.define("lacking")
def lacking(game: Game, player: str, tiles: str) -> str | None:
    """Why the player cannot part with these Tiles, if e cannot."""
    held = hand(game, player)
    for letter in tiles:
        have, need = held.count(letter), tiles.count(letter)
        if have < need:
            short = f"only {have} of the {need} {letter} Tiles" if have else f"no {letter} Tile"
            return f"you have {short} (your Tiles: {', '.join(held) or 'none'})"
    return None


@rule.on(Signal)
def heed(game: Game, event: Signal) -> None:
    """Other rules signal "Tiles lost", "Tiles gained" and "eligible for Tiles"."""
    data = event.data
    if event.name == "Tiles gained":
        deal(game, data["player"], hand(game, data["player"]) + data["tiles"])
    elif event.name == "Tiles lost":
        held = hand(game, data["player"])
        for letter in data["tiles"]:
            held = held.replace(letter, "", 1)
        deal(game, data["player"], held)
    elif event.name == "eligible for Tiles":
        make_eligible(game, data["player"], data["count"], f"{data['why']} {game.number('award')}", data["why"])


def make_eligible(game: Game, player: str, count: int, occasion: str, why: str) -> None:
    """Draws stay with the person and the occasion, however the past is corrected."""
    key = f"{game.person(player)}, {occasion}"
    if count:
        game.set("award", key, "_owed", {"player": player, "count": min(count, MOST_AT_ONCE), "why": why})
        game.owe("award Tiles", key)


def welcome(game: Game, player: str) -> None:
    if not game.get("_newcomer", game.person(player), "Tiles"):
        game.set("_newcomer", game.person(player), "Tiles", True)
        make_eligible(game, player, game.figure(ON_JOINING), "newcomer", "newcomer")


@rule.on(Joined, clause=3)
def welcome_newcomer(game: Game, event: Joined) -> None:
    welcome(game, event.player)


@rule.on(RulesChanged, clause=3)
def welcome_everyone(game: Game, event: RulesChanged) -> None:
    if event.enacted:
        for player in game.players():
            welcome(game, player)


@rule.on(WeekStarted, clause=4)
def grant_weekly(game: Game, event: WeekStarted) -> None:
    for player in game.players():
        make_eligible(game, player, game.figure(WEEKLY), f"week {event.week}", "weekly")


@rule.on(Left)
def clear_away(game: Game, event: Left) -> None:
    game.destroy("hand", event.player)
    for key in game.keys("award"):
        if game.get("award", key, "_owed")["player"] == event.player:
            game.destroy("award", key)


@rule.duty("award Tiles")
def award(game: Game, key: str) -> str | None:
    owed = game.get("award", key, "_owed")
    if owed is None:
        return None
    game.destroy("award", key)
    kept, cut = list(hand(game, owed["player"])), []
    for _ in range(len(kept) - game.figure(HAND_LIMIT)):
        cut.append(game.choose(kept, "destroy"))
        kept.remove(cut[-1])
    destroyed = "".join(sorted(cut))
    drawn = "".join(sorted([game.choose(list(ALPHABET), "award") for _ in range(owed["count"])]))
    deal(game, owed["player"], "".join(kept) + drawn)
    game.post("tiles", player=owed["player"], why=owed["why"], destroyed=destroyed, drawn=drawn)
    return f"destroyed {destroyed or 'none'}, awarded {drawn}"


def is_article(words: list[str], place: int) -> bool:
    """As in "a T" and "a Tile", but not "a, t", "my a Tile" or "a r t"."""
    before, after = ["", *words][place], [*words[place + 1 : place + 3], "", ""]
    spelt_out = len(after[0]) == len(after[1]) == 1 and after[0].islower() and after[1].isalpha()
    return words[place] == "a" and before not in DETERMINERS and after[0] not in ("", ",", "and") and not spelt_out


@rule.define("Tiles named")
def tiles_named(game: Game, player: str, text: str) -> dict[str, Any] | None:
    """The `letters` in words such as "a B and two Qs", and their `count` (0 if unsaid), which may be more.

    None unless every word is about Tiles.
    """
    text = re.sub(r"\b([A-Z]) ?[x*] ?([0-9])\b", r"\2 \1", text.replace("&", " and ").replace("+", " and "))
    text = re.sub(r"\b(?:Tile|TILE)([sS]?)\b", "tile", re.sub(r"\b([0-9]) ?x ?([A-Z])\b", r"\1 \2", text))
    words = re.findall(r"""["'][A-Za-z]+["']|[A-Za-z]'s|[A-Za-z]+|[0-9]+|[^\s"'()/:-]""", text)
    held, letters, count, times, others, every = hand(game, player), "", 0, 0, False, False
    for place, word in enumerate(words):
        bare = word.strip("\"'")
        if is_article(words, place):
            times = times or 1
        elif word in COUNTS or re.fullmatch("[0-9]{1,3}", word):
            times = COUNTS[word] if word in COUNTS else int(word)
            others = others or word == "another"
        elif word in ("any", "other", "more", "extra", "all"):
            every, others = every or word == "all", others or word != "all"
        elif word in ("tile", "tiles") or (times and word in ("letter", "letters") and place == len(words) - 1):
            count, times = (times + len(letters) * others if times else count), 0
        elif re.fullmatch(IDLE, word):
            count, times = (count, times) if word != "," or not times else (times, 0)
        elif re.fullmatch("[A-Z]'?s|[a-z]'s", word) or (times > 1 and re.fullmatch("[a-z]s", word)):
            letters, times = letters + word[0].upper() * (times or max(held.count(word[0].upper()), 2)), 0
        elif re.fullmatch("[A-Za-z]" if bare == word else "[A-Za-z]+", bare) or re.fullmatch("[A-Z]+", bare):
            repeats = held.count(bare) if every and not times else times if len(bare) == 1 else 1
            letters, times = letters + bare.upper() * max(repeats, 1), 0
        else:
            return None
    mentioned = "tile" in words or "tiles" in words
    count = count or (times + len(letters) if times else 0)
    if every and mentioned and not letters and not count:
        return {"letters": held, "count": len(held)}
    if (count and count < len(letters)) or not (letters or mentioned or "letter" in text):
        return None
    return {"letters": letters, "count": count or len(letters)}


@rule.define("Tiles to make up")
def make_up(game: Game, player: str, tiles: str, count: int) -> str | None:
    """These Tiles and enough others to reach the count, sorted, if the player's hand leaves no choice."""
    spare = hand(game, player)
    for letter in tiles:
        spare = spare.replace(letter, "", 1)
    wanted = count - len(tiles)
    settled = wanted in (0, len(spare)) or (0 < wanted < len(spare) and spare[0] == spare[-1])
    return "".join(sorted(tiles + spare[:wanted])) if settled else None


@rule.setting("Tiles")
def set_tiles(game: Game, owner: str, value: str) -> None:
    if game.player(owner) is None:
        game.decline()
    if value.lower() in ("", "none", "nothing", "0"):
        game.destroy("hand", owner)
        return
    named = tiles_named(game, owner, value) or tiles_named(game, owner, value.upper() if value.isalpha() else "")
    if named is None or not 0 < len(named["letters"]) == named["count"] <= MOST_AT_ONCE:
        game.refuse(f'Tiles are set by their letters, up to {MOST_AT_ONCE} of them, as in "C, A, T"')
    deal(game, owner, named["letters"])


@rule.contribute("player state")
def state(game: Game, player: str) -> dict[str, object]:
    return {"tiles": hand(game, player)}
