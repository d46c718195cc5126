"""Sentences that act by themselves, with every kind of amount and test."""

from tests.releases.games.moves import does, enact, last_proposal, votes

OPTIONS = {"players": ("Alice", "Bob", "Carol", "Dave")}
DAY = 24 * 3600


def play(table):
    table.says("Frank", "I register.", id="frank")
    enact(
        table,
        "Hats are a currency. Each player starts with 5 Hats. New players start with the lowest score.",
        "When a proposal is resolved, its author gains points equal to the votes for it minus the votes against it.",
        "When a proposal is adopted, the author and each player who voted for it gain 1 point.",
        "When a proposal is adopted unanimously, its author gains 1d6 points.",
        "When a proposal is resolved, each player who did not vote on it loses 1 point.",
        "When your proposal is rejected, roll a die and lose that many points.",
        "At the start of each week, every player's score is halved, rounded down.",
        "At the end of each cycle, the player with the most points gives 2 points to the player with the fewest "
        "points.",
        "At the start of each day, a randomly chosen player receives 1 Hat.",
        "When a player votes, e gains 1 Hat, at most 2 times per week.",
        "When a player invokes judgement, e loses 1 point. If the statement is judged TRUE, the invoker gains 2 "
        "points.",
        "At the end of each week, each player with fewer points than the average gains 3 points.",
        "When a player reaches 8 Hats, e gains 4 points.",
        "No player's score can go below -3.",
        "The first player to reach 500 points wins the game.",
        "When a proposal fails to reach quorum, its author loses 1 Hat.",
    )
    table.adopt("Give Dave 2 points.", "Bob")
    table.propose("Give Carol 50 points.", "Carol")
    votes(table, Carol="FOR", Alice="AGAINST", Bob="AGAINST")
    table.wait(DAY + 600).propose("Give Dave 9 points.", "Dave")
    does(table, "Bob", 'I invoke judgement on the statement "Hats are forever."')
    does(table, table.case(1)["judge"], "I judge case 1 TRUE.")
    does(table, "Erin", "I register.")
    table.at("6d1h").propose("Give Erin 1 point.", "Erin")
    votes(table, Alice="FOR")


def go_on(table):
    does(table, "Bob", f"I vote FOR proposal {last_proposal(table)}.")
    does(table, "Grace", "I register.")
    table.wait(DAY).adopt("Give Bob 1 point.", "Bob")
    table.at("13d1h")
