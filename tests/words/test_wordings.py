from pathlib import Path

import pytest

from tests.words.positions import position


def wordings():
    for line in Path(__file__).with_name("wordings.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            setup = line.strip("[]").split("; ")
        elif line.startswith(("=", "!", ".")):
            expected = line
        elif line[:1].isalpha():
            yield pytest.param(setup, line, expected, id=line)


@pytest.mark.parametrize(("setup", "sentence", "expected"), list(wordings()))
def test_a_sentence_makes_the_move_that_it_describes_or_none(board, setup, sentence, expected):
    with position(board, setup[0], Alice=setup[1], Bob=setup[2]) as game:
        outcome = game.attempt(sentence)
    if expected.startswith("="):
        _, rack, keyword, tiles = expected.split()
        assert outcome == ({int(rack): keyword}, tiles)
    elif expected.startswith("!"):
        assert isinstance(outcome, str)
        assert expected[2:] in outcome
    else:
        assert outcome is None
