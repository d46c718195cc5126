import pytest

from nomicbot.english import inflection
from nomicbot.english.tokens import tokens


def test_tokens_keep_their_places():
    text = "I\u2019m sure Bob's 1,000 can't reach A1 by 18:00, 1d6 or 2.5."
    words = "i am sure bob 's 1,000 can not reach a1 by 18:00 , 1d6 or 2.5 ."
    assert " ".join(token.word for token in tokens(text)) == words
    assert [text[token.start : token.end] for token in tokens(text)[3:5]] == ["Bob", "'s"]


@pytest.mark.parametrize(
    "forms",
    [
        "rob robs robbed robbed robbing",
        "steal steals stole stolen stealing",
        "outbid outbids outbid outbid outbidding",
        "withdraw withdraws withdrew withdrawn withdrawing",
        "marry marries married married marrying",
        "visit visits visited visited visiting",
        "submit submits submitted submitted submitting",
        "offer offers offered offered offering",
        "travel travels travelled travelled travelling",
        "veto vetoes vetoed vetoed vetoing",
        "agree agrees agreed agreed agreeing",
        "tie ties tied tied tying",
        "tax taxes taxed taxed taxing",
        "repeal repeals repealed repealed repealing",
    ],
)
def test_verbs(forms):
    verb, *rest = forms.split()
    made = [inflection.third_person, inflection.past, inflection.participle, inflection.gerund]
    assert [make(verb) for make in made] == rest
    assert all(verb in inflection.bases(form) for form in rest)


@pytest.mark.parametrize("pair", ["hat,hats", "box,boxes", "magic ruby,magic rubies", "thief,thieves", "bonus,bonuses"])
def test_nouns(pair):
    one, many = pair.split(",")
    assert (inflection.plural(one), inflection.singular(many), inflection.singular(one)) == (many, one, one)
