import pytest

from nomicbot.meaning.phrases import Phrase, Words

GIVE = "I give|pay {to:player} {amount:int} [of my] points"
PLAYERS = {"bob": "Bob", "frank moss": "Frank Moss"}


def match(pattern, text):
    return Phrase(pattern).match(Words(text), lambda name: PLAYERS.get(name.lower()))


@pytest.mark.parametrize(
    ("text", "to", "amount"),
    [
        ("I give Bob 5 points", "Bob", 5),
        ("I PAY bob a point", "Bob", 1),
        ("I give Frank Moss twenty-one of my points", "Frank Moss", 21),
        ("I give Bob 1,000 points, because he asked", "Bob", 1000),
    ],
)
def test_wording_is_tolerated(text, to, amount):
    assert match(GIVE, text)[:2] == ({"to": to, "amount": amount}, None)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("I give Zed 5 points", "no player is called Zed"),
        ("I give Bob -5 points", "not a whole number"),
        ("I give Bob 2.5 points", "not a whole number"),
        ("I give Bob 5 points for each of his votes", "not part of that action"),
        ("I give Bob 5 points tomorrow", "not part of that action"),
    ],
)
def test_a_near_miss_names_its_doubt(text, doubt):
    assert doubt in match(GIVE, text).doubt


@pytest.mark.parametrize("text", ["I give up", "I give Bob credit", "I pay no attention to points"])
def test_talk_does_not_match(text):
    assert match(GIVE, text) is None


def test_groups_possessives_and_optional_slots():
    pattern = "I (take back | seize) {whose:player}'s {thing:word} [for {price:int}]"
    assert match(pattern, 'I take back Bob\'s "hat"').slots == {"whose": "Bob", "thing": "hat", "price": None}
    assert Phrase(pattern).example() == "I take back PLAYER's THING"


@pytest.mark.parametrize("pattern", ["I (give", "I give]", "I give {amount}", "I give {amount:float}"])
def test_an_ill_formed_phrase_is_refused(pattern):
    with pytest.raises(ValueError, match=r"balance|not a slot"):
        Phrase(pattern)
