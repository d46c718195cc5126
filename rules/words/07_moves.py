"""Rule, Mutable: Moves

A move changes the Keyword of one Rack into an eligible word, and costs Tiles. These moves can be made on anybody's
Rack, and the letter concerned must be on a Tile that is spent:
- for 1 Tile, add a letter in lowercase, anywhere;
- for 1 Tile, remove a lowercase letter;
- for 2 Tiles, move a lowercase letter to another place.

These moves can be made only on one's own Rack:
- for the Tiles that bear them, append any number of letters as capitals, at the end and in any order;
- for 3 Tiles, whatever their letters, add any one capital, anywhere;
- for 2 Tiles, whatever their letters, remove any unbroken run of letters, in either case.
"""

from typing import Any

from nomic import Game, Rule

rule = Rule()
COSTS = {kind: rule.figure("Tiles", place) for place, kind in enumerate(["add", "remove", "move", "capital", "cut"])}
ON_ANY_RACK = ("add", "remove", "move")
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

# The new Keyword, the letters concerned, and where they began in the old Keyword and begin in the new (or -1).
Edit = tuple[str, str, int, int]


def insertions(word: str, letters: str) -> list[Edit]:
    return [(word[:to] + c + word[to:], c, -1, to) for c in dict.fromkeys(letters) for to in range(len(word) + 1)]


def removals(word: str, lengths: list[int]) -> list[Edit]:
    return [(word[:at] + word[at + n :], word[at : at + n], at, -1) for n in lengths for at in range(len(word) - n + 1)]


def lowercase_removals(word: str) -> list[Edit]:
    return [edit for edit in removals(word, [1]) if edit[1].islower()]


def shifts(word: str) -> list[Edit]:
    return [
        (new, letter, at, to)
        for rest, letter, at, _ in lowercase_removals(word)
        for new, _, _, to in insertions(rest, letter)
        if new != word
    ]


def appendings(game: Game, word: str, letters: str) -> list[Edit]:
    """Only orders that make a word, and the order given, since there are too many others."""
    words = game.value("eligible completions", prefix=word, letters=letters) or []
    endings = dict.fromkeys([letters] + [found[len(word) :].upper() for found in words])
    return [(word + ending, ending, -1, len(word)) for ending in endings if ending]


def edits(game: Game, kind: str, word: str, tiles: str, capitals: str) -> list[Edit]:
    if kind == "append":
        return appendings(game, word, tiles)
    if kind in ("add", "capital"):
        return insertions(word, tiles.lower() if kind == "add" else capitals)
    if kind == "cut":
        return removals(word, list(range(1, len(word) + 1)))
    return shifts(word) if kind == "move" else lowercase_removals(word)


def edits_towards(kind: str, word: str, goal: str) -> list[Edit]:
    """A known result leaves few edits to try."""
    growth = len(goal) - len(word)
    found: list[Edit] = []
    if kind == "append" and growth > 0:
        found = [(word + goal[len(word) :], goal[len(word) :], -1, len(word))]
    elif kind in ("add", "capital") and growth == 1:
        found = insertions(word, goal.lower() if kind == "add" else goal)
    elif kind == "cut" and growth < 0:
        found = removals(word, [-growth])
    elif kind == "remove" and growth == -1:
        found = lowercase_removals(word)
    elif kind == "move" and sorted(word.upper()) == sorted(goal):
        found = shifts(word)
    return [edit for edit in found if edit[0].upper() == goal]


@rule.contribute("moves")
def moves(
    game: Game,
    keyword: str,
    kinds: list[str],
    tiles: str,
    capitals: str = ALPHABET,
    goal: str = "",
    words: bool = False,
) -> list[dict[str, Any]]:
    """What the kinds of move could do to a Keyword, whoever owns it and whatever e holds.

    Letters are added from `tiles` or `capitals`, or as the `goal` needs. With `words`, results must be eligible. A move
    costs `count` Tiles, among them those that it `needs`.
    """
    found = []
    for kind in kinds:
        tried = edits_towards(kind, keyword, goal) if goal else edits(game, kind, keyword, tiles, capitals)
        if words:
            eligible = set(game.value("eligible words", among=[edit[0] for edit in tried]) or [])
            tried = [edit for edit in tried if edit[0] in eligible]
        cost = game.figure(COSTS[kind]) if tried and kind in COSTS else 0
        for new, letters, at, to in tried:
            count = len(letters) if kind == "append" else cost
            needs = "" if kind in ("capital", "cut") else letters.upper()[:count]
            found.append(
                {"kind": kind, "new": new, "letters": letters, "at": at, "to": to, "needs": needs, "count": count}
            )
    return found


@rule.define("kinds of move")
def kinds_of_move(game: Game, own: bool) -> list[str]:
    return [*ON_ANY_RACK, "append", "capital", "cut"] if own else list(ON_ANY_RACK)
