"""Positions of the word game, set up in a rehearsal so that many sentences can be tried on one game."""

from contextlib import contextmanager

from nomicbot.engine.actions import apply_message
from nomicbot.engine.records import Message
from nomicbot.readers.messages import read_text
from nomicbot.speaker.answers import ask_rules
from tests.table import address

PLAYERS = ("Alice", "Bob", "Carol")
WORDS = """
    ad ah an art at ate bad bard be bear beast beat beats best bet beta brad dear dearth ear ears earth east eat eats
    eta hat hear heart hearth hearts hears heat rat rate sat sea seat set star start tar tart tat tea tear teat test
"""


class Position:
    """Alice moves. `racks` gives each player's Keywords, which are numbered from 1 in that order."""

    def __init__(self, kernel, tiles, racks):
        self._kernel = kernel
        numbers = iter(range(1, 100))
        for player in PLAYERS:
            kernel.state.destroy("racks", player)
            kernel.state.update("racks", player, {str(next(numbers)): word for word in racks.get(player, ["E"])})
            kernel.state.set("hand", player, "tiles", "".join(sorted(tiles)) if player == "Alice" else "")

    @property
    def keywords(self):
        return {int(n): word for player in PLAYERS for n, word in self._kernel.state.object("racks", player).items()}

    def tiles(self, player="Alice"):
        return self._kernel.value("hand", {"player": player})

    def says(self, sentence):
        return apply_message(self._kernel, Message(address("Alice"), read_text(sentence), public=True))

    def attempt(self, sentence):
        """The Keywords that it would change and the Tiles that it would cost; or why it fails; or None for talk."""
        keywords, spent, mark = self.keywords, list(self.tiles()), self._kernel.mark()
        results = self.says(sentence)
        changed = {number: word for number, word in self.keywords.items() if word != keywords.get(number)}
        for letter in self.tiles():
            spent.remove(letter)
        self._kernel.undo(mark)
        if changed or spent:
            return changed, "".join(spent)
        return " ".join(f"{result.reason} {result.suggestion or ''}" for result in results) if results else None


@contextmanager
def position(table, tiles, **racks):
    with table.store.kernel.dry_run(table.now):
        yield Position(table.store.kernel, tiles, {name: words.split(",") for name, words in racks.items()})


def ask(table, question, asker="Alice"):
    """The rules' answer to a private question, with its lines as they are."""
    return ask_rules(table.store.kernel, asker, question, table.now)


def rule_number(table, title):
    return next(number for number, rule in table.state["rules"].items() if rule["title"] == title)
