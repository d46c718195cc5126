import random
import textwrap

import msgspec
import pytest

from nomicbot.meaning.messages.stored import Reading
from tests.messages.docket import bound, done, reading

ACTIONS = [
    "I vote FOR 4, 6 and 8, and AGAINST 5.",
    "On proposal 7 I vote against.",
    "I hereby cast my vote FOR Free Hats.",
    "For these reasons I judge case 1 FALSE.",
    'I call for judgement on the statement "Bob has 10 points."',
    "I register with the nickname Moss.",
    "I vote FOR 9 if Bob votes FOR 4.",
    "Then I forfeit the game.",
]
TALK = [
    "I would vote FOR 5 if it were smaller.",
    "What happens if I forfeit?",
    "Dave said that I vote AGAINST 8 too often.",
    'The words are "I register." and nothing more.',
    "It has been a long week.",
]
SEEDS = range(60)


def message(seed):
    chance = random.Random(seed)
    sentences = chance.sample(ACTIONS, 3) + chance.sample(TALK, 2)
    chance.shuffle(sentences)
    return " ".join(sentences)


@pytest.mark.parametrize("seed", SEEDS)
def test_quoting_removes_actions(seed):
    assert done(message(seed))
    assert bound(textwrap.indent(textwrap.fill(message(seed), 60), "> ")) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_wrapping_in_a_proposal_removes_actions(seed):
    opening, closing = random.Random(seed).choice([("{", "}"), ("{{{", "}}}"), ("=====", "====="), ("```", "```")])
    text = textwrap.fill(message(seed), 60)
    assert done(f"I submit the following proposal:\n{opening}\n{text}\n{closing}") == f"propose:{text}"


@pytest.mark.parametrize("seed", SEEDS)
def test_rewrapping_changes_nothing(seed):
    text = message(seed)
    for width in range(20, 80, 3):
        assert done(textwrap.fill(text, width)) == done(text), width


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("It's not as though I vote FOR everything.", ""),
        ("Bob hopes I vote against 7.", ""),
        ("Every game I register, and every game I lose.", ""),
        ("I vote FOR 4, Bob votes AGAINST, and we tie. What then?", ""),
        ("I propose the following reading of Rule 116: changes happen in order.", ""),
        ("I vote FOR 4-8, skipping 5.", "4+ 6+ 7+ 8+"),
        ("I vote AGAINST 4. Likewise for 5.", "4- 5-"),
        ("I vote FOR 7, and on 4 I vote AGAINST.", "7+ 4-"),
        ("I cast my vote for proposal 4 as follows: AGAINST", "4-"),
        ("I CFJ on this statement: the rule says: nobody wins.", "invoke:the rule says: nobody wins."),
    ],
)
def test_a_full_line_may_break_at_any_word(words, expected):
    for at in (at for at, letter in enumerate(words) if letter == " "):
        body = f"It has been a long and tiresome week at the office here. {words[:at]}\n{words[at + 1 :]}"
        assert done(body, "Re: Distribution of Proposals 4-9") == expected, body


@pytest.mark.parametrize("seed", SEEDS)
def test_any_jumble_is_read_stored_and_bound(seed):
    chance = random.Random(seed)
    pieces = " ".join(ACTIONS + TALK).split()
    pieces += [*"{}\"'():\0", "\n", "\n\n", "\n> ", "```", "\n-----\n", "all except"]
    pieces += ["Proposal:", "\nRuling:", "CFJ:", "I submit these proposals", "I do so.", "the rest", "I vote", "Title:"]
    for _ in range(20):
        body = " ".join(chance.choices(pieces, k=chance.randint(1, 30)))
        read = reading(body)
        assert msgspec.json.decode(msgspec.json.encode(read), type=Reading) == read
        assert all(each.text for each in bound(body))
