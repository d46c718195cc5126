"""A reader can learn a word at any time, and no stored game is changed by it."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest

from nomicbot.english.expressions import needs, phrase
from nomicbot.english.word_classes import WORD_CLASSES
from nomicbot.readers.messages.wording import words
from nomicbot.readers.rules import compiler
from nomicbot.readers.rules.short_forms import rewording
from tests.releases.stored import STORED, unpack
from tests.table import Table

GIFT = "Bestow Bob 4 points."
RULE = 'Enact a rule reading "Each cycle, each player is bestowed 1 point."'


@contextmanager
def synonyms():
    """One for the reader of mail, and one that the readers of proposals and of rules share."""

    def forget():
        phrase.cache_clear()
        needs.cache_clear()
        compiler._lexicon.cache_clear()
        compiler._compiled.cache_clear()
        rewording._whole_words.cache_clear()
        words._respelt.cache_clear()

    awards = {"award": (*WORD_CLASSES["award"], "bestow")}
    try:
        with patch.dict(WORD_CLASSES, awards), patch.dict(words._SHORT_FORMS, {"matriculate": "register"}):
            forget()
            yield
    finally:
        forget()


def understood(table, newcomer):
    """By the readers of mail, of proposals and of rules."""
    table.says(newcomer, f"I matriculate as {newcomer}.")
    gift = table.adopt(f"{GIFT} [{newcomer}]")["changes"][0]["outcome"]
    table.adopt(RULE)
    rule = table.rule(max(map(int, table.state["rules"])))
    return [bool(table.player(newcomer)), gift == "applied", rule["mechanics"] == "live"]


def test_words_that_meant_nothing_go_on_meaning_nothing(table):
    assert understood(table, "Dave") == [False, False, False]
    with synonyms():
        assert table.difference() is None
        assert understood(table, "Erin") == [True, True, True]
    assert table.difference() is None


@pytest.mark.parametrize("game", STORED)
def test_a_stored_game_still_verifies(tmp_path, game):
    unpack(game, tmp_path)
    with synonyms():
        table = Table.of(tmp_path)
        with table.speaker:
            assert table.difference() is None
