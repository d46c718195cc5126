"""Sentences that change how voting and judging work, stored with a bought vote still to be counted."""

from tests.releases.games.moves import does, enact, last_proposal, votes

OPTIONS = {"players": ("Alice", "Bob", "Carol", "Dave")}
PREVAILS = " In case of conflict, this rule prevails."
DAY = 24 * 3600


def play(table):
    table.says("Frank", "I register.", id="frank")
    table.rules("set Bob's points to 30. Set Dave's points to 5.")
    table.adopt("Transmute Rule 110.")
    table.adopt(
        'Amend Rule 116 by replacing "more votes for than against" with "at least 60% of the votes cast".\n\n'
        'Amend Rule 118 by appending "When a proposal is rejected, its author loses 2 points."'
    )
    enact(
        table,
        "A proposal fails if fewer than two players vote on it.",
        "Quorum is half of the players at the end of the voting period. Quorum is never less than 2." + PREVAILS,
        "The author of a proposal is deemed to vote FOR it unless e votes otherwise.",
        "A player may abstain. Abstentions count towards quorum.",
        "A player can change or retract eir vote during the voting period." + PREVAILS,
        "A player can spend 5 points to buy an extra vote on a proposal." + PREVAILS,
        "A player can become a Monk by announcement. A Monk's vote counts twice." + PREVAILS,
        "The voting period lasts 2 cycles." + PREVAILS,
        "The author of a proposal can withdraw it before its voting period ends.",
        "A player cannot submit more than 2 proposals per week. Submitting a proposal costs 1 point." + PREVAILS,
        "A player with negative points cannot be selected as Judge.",
        "The Judge is the player with the most points, other than the invoker." + PREVAILS,
        "When the game ends, the player with the fewest points wins." + PREVAILS,
    )
    does(table, "Carol", "I become a Monk.")
    table.propose("Give Dave 20 points.", "Dave")
    does(table, "Dave", f"I withdraw proposal {last_proposal(table)}.")
    table.propose("Give Dave 3 points.", "Dave")
    votes(table, Carol="AGAINST", Alice="FOR", Bob="ABSTAIN")
    does(table, "Alice", 'I invoke judgement on the statement "Monks are heavy."')
    does(table, table.case(1)["judge"], "I judge case 1 FALSE.")
    table.wait(2 * DAY + 600).propose("Give Bob 3 points.", "Bob")
    does(table, "Bob", f"I spend 5 points to buy an extra vote on proposal {last_proposal(table)}.")
    votes(table, Carol="AGAINST", Bob="FOR", Alice="AGAINST")


def go_on(table):
    table.propose("Give Dave 1 point.", "Dave")
    votes(table, Alice="FOR")
    does(table, "Carol", 'I invoke judgement on the statement "Votes can be bought."')
    does(table, table.case(2)["judge"], "I judge case 2 TRUE.")
    table.at("30d1h")
