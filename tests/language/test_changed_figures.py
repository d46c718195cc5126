"""Amending a figure in a rule whose mechanics stand beside its text."""

import pytest

TEXT = (
    "Twice a day you may dig, for 5 points. Every 3 cycles the tide brings everyone 1 Shell. "
    "A dive finds 2d6 of them. A nap costs 4 points, and so does a bath. The limit is 9."
)
SENTENCES = """Shells are a currency.
A player can dig, twice per day: 2 times: e gains 5 points.
Every 3 cycles: each player gains 1 Shell.
A player can dive: e gains 2d6 Shells.
A player can nap: e loses 4 points.
A player can bathe: e loses 4 points."""


@pytest.fixture
def game(table):
    table.adopt(f'Enact a rule reading "{TEXT}"\nIt works like this: {{\n{SENTENCES}\n}}')
    assert table.rule(125)["mechanics"] == "live"
    return table


def beside(game):
    assert game.rule(125)["mechanics"] == "live"
    return "\n".join(game.view.rule(125).beside)


@pytest.mark.parametrize(
    ("old", "new", "was", "now"),
    [
        ("5 points", "seven points", "5 points", "7 points"),
        ("Every 3 cycles", "Every 2 cycles", "3 cycles", "2 cycles"),
        ("2d6", "3d6", "2d6", "3d6"),
        ("Twice a day", "Three times a day", "twice per day", "three times per day"),
        ("1 Shell", "2 Shells", "1 Shell", "2 Shells"),
    ],
)
def test_a_figure_is_carried_into_the_sentences(game, old, new, was, now):
    amendment = f'In Rule 125, replace "{old}" with "{new}".'
    assert f'would follow: "{was}" becomes "{now}".' in game.says(
        "Bob", f"Preview\nI propose: {{ {amendment} }}", private=True
    )
    game.adopt(amendment)
    assert beside(game) == SENTENCES.replace(was, now)


def test_the_new_figure_is_played_and_replay_reads_nothing(game, monkeypatch):
    game.adopt('In Rule 125, replace "5 points" with "7 points".')
    game.adopt('In Rule 125, replace "7 points" with "8 points".')
    game.says("Bob", "I dig.")
    assert game.points["Bob"] == 16
    monkeypatch.delattr("nomicbot.readers.on_demand.EnglishReaders.carry_figures")
    monkeypatch.delattr("nomicbot.readers.on_demand.EnglishReaders.compare")
    assert game.difference() is None


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("4 points", "6 points", "more than once in the rule's sentences"),
        ("is 9", "is 8", "nowhere in the rule's sentences"),
        ("5 points", "5 Shells", ""),
        ("for 5 points", "for at most 7 points", ""),
    ],
)
def test_anything_less_plain_is_stale_and_its_author_is_told_what_to_add(game, old, new, why):
    amendment = f'In Rule 125, replace "{old}" with "{new}".'
    receipt = game.propose(amendment)
    assert "Rule 125 would be stale" in receipt
    assert why in receipt
    assert """In Rule 125's mechanics, replace "OLD WORDS" with "NEW WORDS".""" in receipt
    assert "Rule 125 keeps its mechanics." in receipt
    game.adopt(f"{amendment} Rule 125 keeps its mechanics.")
    assert beside(game) == SENTENCES


TO_TEXT = 'In Rule 125, replace "5 points" with "7 points".'
TO_MECHANICS = 'Amend the mechanics of Rule 125 by replacing "5 points" with "7 points".'


@pytest.mark.parametrize(
    "text",
    [
        f"{TO_TEXT} {TO_MECHANICS}",
        f"{TO_MECHANICS} {TO_TEXT}",
        'In Rule 125 and its mechanics, replace "5 points" with "7 points".',
        'Amend Rule 125 and its mechanics by replacing "5 points" with "7 points".',
        'Replace "5 points" with "7 points" in Rule 125 and its mechanics.',
    ],
)
def test_text_and_mechanics_can_be_amended_together(game, text):
    assert [change["outcome"] for change in game.adopt(text)["changes"]] == ["applied", "applied"]
    assert "7 points" in game.rule(125)["text"]
    assert beside(game) == SENTENCES.replace("5 points", "7 points")


def test_another_edit_of_the_mechanics_keeps_the_figure(game):
    game.adopt(f"""{TO_TEXT} In Rule 125's mechanics, replace "bathe" with "wash".""")
    assert beside(game) == SENTENCES.replace("5 points", "7 points").replace("bathe", "wash")


@pytest.mark.parametrize(("effect", "mechanics"), [("e gains the stake points", "live"), ("e gains 20 Yaks", "stale")])
def test_the_sentences_may_omit_the_unit_of_a_number_that_they_have_once(table, effect, mechanics):
    sentence = f"A player can bet some points (the stake), if the stake is at most 20: {effect}."
    table.adopt(
        f'Enact a rule reading "Bet up to 20 points." It works like this: {{ Yaks are a currency. {sentence} }}'
    )
    amendment = 'In Rule 125, replace "20 points" with "50 points".'
    table.adopt(amendment)
    assert table.rule(125)["mechanics"] == mechanics
    assert ("at most 50" in " ".join(table.view.rule(125).beside)) == (mechanics == "live")
    assert any('follow "20 points". That' in mail for mail in table.mail()) == (mechanics == "stale")
