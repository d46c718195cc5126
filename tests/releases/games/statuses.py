"""Actions by announcement and statuses, stored with quotas part used and a term still running."""

from tests.releases.games.moves import does, enact

OPTIONS = {}
HOUR = 3600


def play(table):
    table.says("Frank", "I register.", id="frank")
    enact(
        table,
        "Wood and Stone are currencies. Each player starts with 9 Wood. Each player starts with 4 Stone. "
        "A player can spend 2 Wood and 1 Stone to gain 5 points.",
        "A player may give points to other players. No player can give more than 10 points per week.",
        "Once per week, a player can roll a die and gain that many points.",
        "Once a day, a player can claim 1 point.",
        "A player can spend 3 points to make another player lose 1 point.",
        "Once per cycle, a player can pray by announcement. When a player prays, e gains 1 Stone.",
        'Once per week, a player can announce "I dig for treasure" to gain 1d6 Wood.',
        "A player can become a Monk, or cease to be one, by announcement. Each Monk gains 2 points at the start of "
        "each cycle.",
        "The player with the most points is the Leader. At the end of each cycle, the Leader gains 1 Stone.",
        "Spend 4 points to become a Knight. The title lasts 3 days. Knights gain 1 Wood a cycle.",
        "There are two teams, Red and Blue. A player can join a team by announcement. No player can be on both teams. "
        "At the start of each cycle, each player on the Red team gains 1 point.",
        "Mayor is an office. If there is no Mayor, any player can become the Mayor. The Mayor can resign by "
        "announcement. At the start of each cycle, the Mayor gains 3 points.",
        "A player can spend 1 Wood to become the King. There can be only one King at a time. When a player becomes "
        "the King, e gains 7 points.",
        "Alice is the first Treasurer. At the start of each cycle, the Treasurer gains 1 Stone.",
    )
    does(table, "Bob", "I spend 4 Wood and 2 Stone to gain 10 points. I become a Knight. I join the Red team.")
    does(table, "Alice", "I give Carol 6 points. I roll a die. I claim 1 point. I pray. I become the Mayor.")
    does(table, "Carol", "I spend 3 points to make Bob lose 1 point. I dig for treasure. I become a Monk.")
    does(table, "Carol", "I spend 1 Wood to become the King.")
    table.wait(24 * HOUR)
    does(table, "Alice", "I resign as Mayor. I become a Monk. I claim 1 point. I pray.")
    does(table, "Bob", "I become the Mayor.")
    does(table, "Carol", "I cease to be a Monk. I join the Blue team.")


def go_on(table):
    for used_up in ("I give Bob 5 points.", "I roll a die.", "I claim 1 point.", "I pray.", "I become the Mayor."):
        table.says("Alice", used_up)
    table.says("Alice", "I spend 1 Wood to become the King.")
    table.says("Carol", "I join the Red team.")
    table.says("Carol", "I dig for treasure.")
    does(table, "Alice", "I give Bob 4 points.")
    table.wait(24 * HOUR)
    does(table, "Alice", "I claim 1 point. I pray.")
    table.at("6d1h")
    does(table, "Alice", "I give Bob 5 points.")
