"""Seeded: an edit is made on a list of words, put into English, and read back."""

import itertools
import random
import textwrap

import pytest

import nomicbot
from nomicbot import RuleText
from tests.proposals.club import RULES, adopt
from tests.proposals.test_edits import SAME_EDIT

SMALL = ["with", "to", "and", "by", "the", "rule", "after", "text", "if", "replacing"]
ORDINALS = ["first", "second", "third", "fourth"]


class Author:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.fresh = (f"w{n}" for n in itertools.count())

    def words(self):
        """Unique at both ends, with words of the grammar in between."""
        return [next(self.fresh), *self.chance.choices(SMALL, k=self.chance.randrange(6)), next(self.fresh)]

    def sentence(self):
        return " ".join(self.words() + self.words()).capitalize() + "."

    def rule(self):
        return [[self.sentence() for _ in range(self.chance.randint(2, 4))] for _ in range(self.chance.randint(2, 4))]

    def wrapped(self, text):
        return textwrap.fill(text, self.chance.randint(30, 72))

    def quoted(self, text):
        text = self.wrapped(text)
        block = textwrap.indent(text, " " * self.chance.randint(2, 6))
        forms = [
            f' "{text}" ',
            f" \u201c{text}\u201d ",
            f" {{{text}}} ",
            f"\n{{{{{{\n{text}\n}}}}}}\n",
            f":\n\n{block}\n\n",
        ]
        return self.chance.choice(forms)

    def edit(self, rule):
        """Returns the edit's wording and the words that the rule should then have."""
        flat = " ".join(itertools.chain(*rule))
        p = self.chance.randrange(len(rule))
        s = self.chance.randrange(len(rule[p]))
        old, new, words = rule[p][s], self.sentence(), " ".join(self.words())
        start, paragraph = old.split()[0], " ".join(rule[p])
        quoted = self.quoted
        forms = [
            (f"replacing{quoted(old)}with{quoted(new)}", old, new),
            (f"changing the text{quoted(start)}to read{quoted(words)}", f"{start} ", f"{words} "),
            (f"deleting{quoted(old)}", old, ""),
            (f"inserting{quoted(words)}after{quoted(start)}", f"{start} ", f"{start} {words} "),
            (f"deleting the {ORDINALS[s]} sentence of the {ORDINALS[p]} paragraph", old, ""),
            (f"replacing the {ORDINALS[p]} paragraph with{quoted(new)}", paragraph, new),
            (f'replacing the sentence beginning "{start}" with{quoted(new)}', old, new),
            (f"appending to the {ORDINALS[p]} paragraph the sentence{quoted(new)}", paragraph, f"{paragraph} {new}"),
            (f'inserting before the sentence containing "{start}" the following{quoted(new)}', old, f"{new} {old}"),
            (f"appending the following paragraph{quoted(new)}", flat, f"{flat} {new}"),
            (f"prepending{quoted(new)}", flat, f"{new} {flat}"),
        ]
        wording, before, after = self.chance.choice(forms)
        return wording.rstrip(), flat.replace(before, after).split()


@pytest.mark.parametrize("seed", range(10))
def test_a_generated_edit_is_made_exactly_and_touches_no_other_rule(seed):
    author = Author(seed)
    for _ in range(100):
        parts = {number: author.rule() for number in (101, 102, 103)}
        rules = {
            number: RuleText("\n\n".join(author.wrapped(" ".join(paragraph)) for paragraph in rule), f"Topic {number}")
            for number, rule in parts.items()
        }
        wording, expected = author.edit(parts[102])
        name = author.chance.choice(["Rule 102", "R102 (Topic 102)", 'rule 102, "Topic 102",', 'the rule "Topic 102"'])
        comment = author.chance.choice(["", "[Repeal Rule 101.]"])
        text = f"{comment}\n\nAmend {name} by {wording}\n\n{comment}"
        amended = nomicbot.amend(rules, text)
        assert [change.outcome for change in amended.changes] == ["applied"], text
        assert amended.rules[102].text.split() == expected, text
        assert amended.rules | {102: rules[102]} == rules


@pytest.mark.parametrize("seed", range(5))
def test_mangled_wordings_never_raise_and_every_result_has_a_reason(seed):
    chance = random.Random(seed)
    texts = [text for _, wordings in SAME_EDIT for text in wordings]
    for _ in range(200):
        first, second = chance.sample(texts, 2)
        joint = chance.choice(["", " ", "\n", "\n\n", '"', "{", "(", "[", ":", " if "])
        club = adopt(first[: chance.randrange(len(first))] + joint + second[chance.randrange(len(second)) :])
        assert all(result.text and result.reason for result in club.results)
        assert club.rules[101] == RULES[101]
        assert not club.changed or "applied" in club.outcomes


@pytest.mark.parametrize(
    ("text", "limit"),
    [("Repeal Rule 107. " + "x" * 1_000_000, "1,000,000 characters"), ("Repeal Rule 107.\n" * 1001, "1,000 changes")],
    ids=["length", "changes"],
)
def test_a_proposal_past_a_limit_changes_nothing(text, limit):
    club = adopt(text)
    assert (club.outcomes, club.changed) == ("referee", {})
    assert limit in club.results[0].reason


def test_doubling_a_rule_again_and_again_is_stopped():
    club = adopt('Amend Rule 107 by replacing every instance of "at" with "at at".\n' * 40)
    assert club.results[-1].outcome == "referee"
    assert len(club.rules[107].text) < 100_000


def test_passages_that_each_run_to_the_end_are_not_read_again_and_again():
    club = adopt("sentence:\n\n" * 900)
    assert club.outcomes == "referee"
    assert "where its passages end" in club.results[0].reason


@pytest.mark.parametrize(
    "text",
    [
        "In Rule 102, add {Hello.} at the beginning.",
        "In Rule 103, change the comma to a semicolon.",
        "Delete the first sentence of Rule 102.",
        "Extend all deadlines by 6 minutes.",
    ],
)
def test_a_dotless_i_is_read_as_the_letter_it_matches(text):
    club, plain = adopt(text.replace("i", "\u0131")), adopt(text)
    assert (club.outcomes, club.changed, club.orders) == ("applied", plain.changed, plain.orders)
