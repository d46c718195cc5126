import re
from collections import Counter
from itertools import combinations
from random import Random
from string import ascii_uppercase

import pytest

from tests.words.positions import PLAYERS, WORDS, ask, position

OFFER = re.compile(r'I spend ([A-Z, ]+) to make Rack (\d+) "(\w+)"\.')
AWARD = re.compile(r"\* (\w+): ([A-Z ]+) \(([^)]*)\)(?: First destroyed, to keep to the limit: ((?:[A-Z] )+))?")


def awards(table):
    """Each as its player, the letters drawn, the occasion and the letters destroyed."""
    found = AWARD.findall(" ".join(table.mail("list")))
    return [(player, Counter(drawn.split()), why, Counter(cut.split())) for player, drawn, why, cut in found]


def random_position(table, chance, tiles):
    def keyword():
        return "".join(chance.choice([letter, letter.upper()]) for letter in chance.choice([*WORDS.split(), "", "e"]))

    return position(table, chance.choices("ABEHRSTT", k=tiles), Alice=f"{keyword()},{keyword()}", Bob=keyword())


def offers(table):
    return {
        found[0]: (int(found[2]), found[3], "".join(sorted(found[1].split(", "))))
        for found in OFFER.finditer(ask(table, "moves all"))
    }


def by_the_rules(old, tiles, own, words):
    """Every Keyword that one move can make, worked out from the table of moves and not by the bot."""
    gaps, found = range(len(old) + 1), set()
    for letter in tiles.lower():
        found |= {old[:gap] + letter + old[gap:] for gap in gaps}
        for rest in [old[:at] + old[at + 1 :] for at in range(len(old)) if old[at] == letter]:
            found |= {rest} | {rest[:gap] + letter + rest[gap:] for gap in gaps if len(tiles) >= 2}
    if own:
        endings = [word[len(old) :].upper() for word in words if word.startswith(old.lower())]
        found |= {old + ending for ending in endings if all(ending.count(c) <= tiles.count(c) for c in ending)}
        found |= {old[:gap] + letter + old[gap:] for gap in gaps for letter in ascii_uppercase if len(tiles) >= 3}
        found |= {old[:start] + old[stop:] for start, stop in combinations(gaps, 2) if len(tiles) >= 2}
    return {new for new in found if new != old and new.lower() in words}


@pytest.mark.parametrize("seed", range(20))
def test_the_moves_offered_are_those_that_the_rules_allow_and_each_succeeds(board, seed):
    texts = " ".join(rule["text"] for rule in board.state["rules"].values())
    words = set(WORDS.split()) | set(re.findall("[a-z]+", texts.lower()))
    with random_position(board, Random(seed), 1 + seed % 7) as game:
        offered = offers(board)
        assert {(rack, new) for rack, new, _ in offered.values()} == {
            (rack, new)
            for rack, old in game.keywords.items()
            for new in by_the_rules(old, game.tiles(), rack <= 2, words)
        }
        for sentence, (rack, new, tiles) in offered.items():
            assert game.attempt(sentence) == ({rack: new}, tiles)


@pytest.mark.parametrize("seed", range(3))
def test_no_move_that_succeeds_is_missing_from_those_offered(board, seed):
    with random_position(board, Random(seed), 3) as game:
        offered = {(rack, new) for rack, new, _ in offers(board).values()}
        outcomes = [
            game.attempt(f'I spend {", ".join(tiles)} to make Rack {rack} "{word}".')
            for size in (1, 2, 3)
            for tiles in sorted(set(combinations(game.tiles(), size)))
            for rack in (1, 2, 3)
            for word in WORDS.split()
        ]
    made = {change for outcome in outcomes if isinstance(outcome, tuple) for change in outcome[0].items()}
    assert made
    assert made <= offered


@pytest.mark.parametrize("seed", range(2))
def test_tiles_and_yaks_are_conserved_apart_from_awards_and_spending(table, seed):
    def totals():
        players = table.state["players"].values()
        return Counter("".join(player["tiles"] for player in players)), sum(player["yaks"] for player in players)

    chance, done = Random(seed), set()
    table.rules("set the Tile Fee to 20.")
    table.rules("set the Rack Fee to 30.")
    tiles, yaks = totals()
    for _ in range(120):
        actor, other = chance.sample(PLAYERS, 2)
        own = table.player(actor)
        some = chance.sample(own["tiles"] + "QQQXX", 5) if chance.random() < 0.3 else list(own["tiles"][:5])
        move = chance.choice(list(OFFER.finditer(ask(table, "moves", actor))) or [("I append QQ.", "")])
        amount = chance.randrange(150)
        options = {
            "give Yaks": (f"I give {other} {amount} Yaks.", [], 0),
            "destroy Yaks": ("I destroy 3 Yaks.", [], 3),
            "give Tiles": (f"I give {', '.join(some[:2])} to {other}.", [], 0),
            "destroy Tiles": (f"I destroy {', '.join(some[:1])}.", some[:1], 0),
            "buy": ("I buy 3 Tiles.", [], 20),
            "trade": (f"I trade {', '.join(some)} for 3 Tiles.", some, 0),
            "Rack": ("I create a Rack.", [], 30 * len(own["racks"])),
            "move": (move[0], move[1].split(", "), 0),
        }
        name = chance.choice([*options, "buy"])
        sentence, tiles_spent, yaks_spent = options[name]
        if "Done:" in table.says(actor, sentence):
            done.add(name)
            tiles.subtract(tiles_spent)
            yaks -= yaks_spent
        table.wait(4 * 3600)
        for _, drawn, why, cut in awards(table):
            tiles.update(drawn)
            tiles.subtract(cut)
            yaks += 100 * (why == "for the week")
        assert totals() == (tiles, yaks)
    assert done == set(options)


def chi_squared(counts):
    expected = counts.total() / 26
    return sum((counts[letter] - expected) ** 2 / expected for letter in ascii_uppercase)


def test_letters_are_drawn_and_destroyed_evenly(table):
    table.adopt(
        'Amend Rule 129 by replacing "Tile Fee to become eligible for 3" with "Tile Fee to become eligible for 40".'
    )
    table.rules("set the Tile Fee to 0.")
    drawn, kept = Counter(), Counter()
    for _ in range(40):
        table.rules(f"set Alice's Tiles to {', '.join(ascii_uppercase)}.")
        table.says("Alice", "I buy Tiles.")
        [(_, new, _, cut)] = awards(table)
        drawn += new
        kept += Counter(ascii_uppercase) - cut
    assert (drawn.total(), kept.total()) == (1600, 400)
    # An even draw exceeds this once in a thousand seeds, with 25 degrees of freedom.
    assert chi_squared(drawn) < 52.6
    assert chi_squared(kept) < 52.6
