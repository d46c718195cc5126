"""Random applications, challenges and verdicts, each game from a seed."""

from random import Random

import pytest

PLAYERS = ("Alice", "Bob", "Carol", "Dave", "Erin")
EFFECTS = (
    "I gain {n} points", "I pay {other} {n} points", "{other} loses {n} points", "I gain {n} Acorns",
    "I pay {other} {n} Acorns", "I become a Monk", "each player gains {n} points", "set my Girth to {n}",
)  # fmt: skip


def play(game, random):
    """Returns each application and gift as its time, sender, words and number."""
    moves = []
    for _ in range(45):
        game.wait(random.randint(1, 150) * 60)
        name, other = random.sample(PLAYERS, 2)
        numbers, kind = list(game.state["applications"]), random.random()
        if kind < 0.45 or not numbers:
            effect = random.choice(EFFECTS).format(n=random.randint(2, 6), other=other)
            words = f"Under Rule 125, {effect}." if kind < 0.35 else f"I give {other} 3 points."
            game.says(name, words)
            made = game.state["applications"].keys() - set(numbers)
            moves.append((game.now, name, words, int(made.pop()) if made else None))
        elif kind < 0.8:
            verb = random.choice(("challenge", "challenge", "support", "withdraw"))
            game.says(name, f"I {verb} application {random.choice(numbers[-2:])}.")
        for case in game.view.cases("open"):
            # Nobody may be fined, or the two games would differ by that.
            if random.random() < 0.4 or case.due - game.now < 4 * 3600:
                game.says(case.judge, f"I judge case {case.number} {('DISMISSED', 'FALSE', 'TRUE')[case.number % 3]}.")
    for case in game.view.cases("open"):
        game.says(case.judge, f"I judge case {case.number} TRUE.")
    game.wait(3 * game.view.cycle)
    return moves


def belongings(game):
    def held(found):
        return {name: value for name, value in found.items() if value}

    players = game.state["players"].items()
    return {name: (it["points"], held(it["assets"]), it["statuses"], held(it["properties"])) for name, it in players}


@pytest.mark.parametrize("seed", range(6))
def test_a_struck_application_leaves_the_game_as_if_it_had_never_been_made(new_game, seed):
    game, twin = new_game(PLAYERS), new_game(PLAYERS)
    moves, timed = play(game, Random(seed)), []
    for time, name, words, number in moves:
        found = number and game.view.claims.application(number)
        if found and found.status == "upheld":
            # One that waited, as a distrusted player's does, took effect when it was upheld.
            timed.append((time if found.in_effect else found.settled - 1, name, words))
        elif not words.startswith("Under"):
            timed.append((time, name, words))
    for time, name, words in sorted(timed, key=lambda move: move[0]):
        twin.wait(time - twin.now).says(name, words)
    assert {it.status for it in game.view.claims.applications()} == {"upheld", "struck"}
    assert belongings(game) == belongings(twin)


@pytest.mark.parametrize("seed", range(12))
def test_nothing_that_most_players_challenge_in_time_is_upheld(new_game, seed):
    game, random = new_game(PLAYERS), Random(seed)
    maker, *others = random.sample(PLAYERS, 5)
    if noun := random.choice(("application", "")):
        game.says(
            maker, f"Under Rule 125, {random.choice(('I gain 99 points', 'I repeal Rule 118', 'I win the game'))}."
        )
    else:
        game.rules(f"set {maker}'s points to 99.")
    named = f"{noun or 'ruling'} 1"
    moves = [(name, f"I challenge {named}.") for name in others[:3]] + [(others[3], f"I support {named}."), ("", "")]
    for place, (name, words) in enumerate(random.sample(moves, len(moves))):
        game.wait(random.randint(1, 200) * 60)
        if name:
            game.says(name, words, id=f"answer{place}")
            if random.random() < 0.5:
                game.rules(f"message <answer{place}@example.org> has no effect.")
        elif game.case(1):
            game.says(game.case(1)["judge"], "I judge case 1 TRUE.")
    game.wait(4 * game.view.cycle)
    assert game.view.claims.find(noun or "ruling", 1).status == "struck"
    assert (game.points[maker] < 99, game.state["over"], game.rule(118) is not None) == (True, False, True)
