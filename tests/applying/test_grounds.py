"""Applications that tell what was done, as well as what changes."""

import pytest

from tests.table import Table

HERDING = (
    "Once per cycle a player can herd eir flock. A player who herds gains 15 Yaks, or can sacrifice a Yak to the sky."
)


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("board"), word_game=True)
    table.adopt(f'Enact a rule reading "Life is pastoral. {HERDING}"')
    yield table
    table.speaker.close()


def preview(table, words):
    return table.says("Bob", f"Preview: {words}", private=True)


@pytest.mark.parametrize(
    "words",
    [
        "Under Rule 136, I herd my yaks and gain 15 Yaks.",
        "Under rule 136 I herd, +15 yaks.",
        "Under Rule 136: +15 Yaks.",
        "Pursuant to Rule 136, I herd, and accordingly gain 15 Yaks.",
        "Under Rule 136, I herd, gaining 15 Yaks.",
        "Under Rule 136, I herd to gain 15 Yaks.",
        "Under Rule 136, I herd, so I gain 15 Yaks.",
        "Under Rule 136, having herded, I gain 15 Yaks.",
        "Under Rule 136, I gain 15 Yaks by herding my yaks.",
        "Accordingly, for Monday's unrecorded herding: under Rule 136, I gain 15 Yaks.",
        "And for today's: under Rule 136, I gain 15 Yaks.",
        "As usual, under Rule 136, I gain 15 Yaks.",
        "I herd. Under Rule 136, I gain 15 Yaks.",
    ],
)
def test_the_rules_own_deed_is_only_the_ground(board, words):
    receipt = preview(board, words)
    assert "Works:" in receipt and "Bob: +15 Yaks." in receipt and "Unclear:" not in receipt


@pytest.mark.parametrize(
    "words",
    [
        "Under Rule 136, I herd 3 Yaks and gain 15 Yaks.",
        "Under Rule 136, I herd twice and gain 15 Yaks.",
        "Under Rule 136, I herd tomorrow and gain 15 Yaks.",
        "Under Rule 136, I herd a Yak and gain 15 points.",
        "Under Rule 136, I herd or gain 15 Yaks.",
        "For example, under Rule 136, I gain 15 Yaks.",
        "For all I know, under Rule 136, I gain 15 Yaks.",
        "For tomorrow: under Rule 136, I gain 15 Yaks.",
    ],
)
def test_what_might_be_a_price_or_a_condition_is_no_ground(board, words):
    assert "Works:" not in preview(board, words)


@pytest.mark.parametrize(
    ("rule", "offered"),
    [
        (
            "Once a day a player can herd, for which e gains 2 points.",
            "A player can claim, once per day: e gains 2 points.",
        ),
        ("A player can herd if the sun shines, for which e gains 2 points.", ""),
    ],
)
def test_a_sentence_is_offered_only_with_the_rules_terms(table, rule, offered):
    table.adopt(f'Enact a rule reading "Life is pastoral. {rule}"')
    receipt = [table.says("Bob", "Under Rule 125, I gain 2 points.") for _ in range(3)][-1]
    assert "Application 3" in receipt and offered in receipt and ("claim" in receipt) == bool(offered)


def test_a_ground_holds_once_its_object_is_a_currency(table):
    table.adopt('Enact a rule reading "Life is pastoral. Whoever feels able may rear a lamb, or pet lambs for luck."')
    for player in ("Bob", "Carol"):
        assert "Done:" in table.says(player, "Under Rule 125, I rear a lamb and gain 1 Lamb.")
    assert "Done:" in table.says("Bob", "Under Rule 125, I pet my two lambs and gain 1 point.")
    assert "Done:" not in table.says("Bob", "Under Rule 125, I rear a lamb and gain 5 points.")
