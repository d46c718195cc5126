from nomicbot.meaning.standing import Player, Standing
from tests.table import address


def standing(turn=None, circuits=0, next_proposal=310, **points):
    points = points or {"Alice": 0, "Bob": 0, "Carol": 0}
    players = [Player(name, address(name), {"points": amount}) for name, amount in points.items()]
    return Standing(next_proposal, players, turn, circuits)


def decide(table, text, author, against=(), silent=()):
    """Propose it, have the others vote FOR, and wait until it is resolved. Returns it as `state` shows it."""
    assert "It is Proposal" in table.propose(text, author)
    number = max(map(int, table.state["proposals"]))
    for name in set(table.state["players"]) - set(silent):
        table.says(name, f"I vote {'AGAINST' if name in against else 'FOR'} proposal {number}.")
    table.wait(table.view.proposal(number).closes + table.speaker.tolerance - table.now)
    return table.proposal(number)
