"""What a refusal says."""

import re
import tomllib
from pathlib import Path

import pytest

from nomicbot.readers import rules
from nomicbot.shipped import folder
from tests.rules.game import NAMES, after, compiled, faults, same

CAUSES = tomllib.loads((folder("templates") / "faults.toml").read_text("utf-8"))["causes"]
WHEN = "When a player prays: "


def test_every_sentence_at_fault_is_listed_with_its_place():
    text = f"Gems are a currency.\n{WHEN}e gains 1 Gme.\n[Aside.] {WHEN}e gains 1 Gem.\n{WHEN}set the Pot to Town."
    found = faults(text)
    assert [(each.sentence, text[each.start : each.end]) for each in found] == [
        (f"{WHEN}e gains 1 Gme.", "Gme"),
        (f"{WHEN}set the Pot to Town.", "Town"),
    ]


def test_a_fault_in_a_declaration_is_not_blamed_on_its_uses():
    assert len(faults(f"The Toll is the Rate plus 1. {WHEN}e gains (the Toll) points.")) == 1
    assert len(faults(f"A player can sing: e gains 1 Gem. A player is loud if e has sung. {WHEN}e sings.")) == 1


@pytest.mark.parametrize(
    ("effect", "name"),
    [
        ("increase eir Karma by 1", "Karma"),
        ("e gains 2 Gold Coins", "Gold Coins"),
        ("e becomes a Knight", "Knight"),
        ("increase the Grand Total by 1", "Grand Total"),
        ("create a Sword", "Sword"),
        ("e gains (eir Karma plus 1) points", "Karma"),
        ("if e is famous: e prays", "famous"),
    ],
)
def test_the_declaration_that_is_offered_mends_an_undeclared_name(effect, name):
    (fault,) = faults(f"{WHEN}{effect}.")
    assert fault.words == name
    offered = re.search("(?:add|such as|as in) \u201c(.*?)\u201d", fault.cause)[1]
    compiled(f"{offered} {WHEN}{effect}.")


@pytest.mark.parametrize(
    "text",
    [
        "A player can sing, if e is rich and e is a Monk or the Pot is odd: e prays.",
        "A player can sing, if e is rich or is a Monk and the Pot is odd: e prays.",
        "A player cannot pray if e is not rich and a Monk.",
        f"{WHEN}each player who is rich and is a Monk or has prayed gains 1 point.",
    ],
)
def test_both_readings_are_shown_and_each_compiles(text):
    (fault,) = faults(text)
    first, second = re.search("Either \u201c(.*)\u201d or \u201c(.*)\u201d", fault.cause).groups()
    assert not same(compiled(first), compiled(second))


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        (f"{WHEN}e gains points equal to eir Location.", "eir Location", "is a Place, but here there must be a number"),
        (f"{WHEN}a Monk gains 1 point.", "a Monk", "does not say which"),
        (f"{WHEN}set eir levy to 1.", "eir levy", "no effect can change it"),
        (f"{WHEN}e becomes rich.", "rich", "is an adjective"),
        (f"{WHEN}increase eir price by 1.", "price", "not a property of a player, but of a Ticket"),
        (f"{WHEN}e gains (1 plus 2 points.", "(", "has no partner"),
        (f"{WHEN}set the Pot to.", "to", "stops too soon"),
        (f"{WHEN}e gains 1 pointt.", "pointt", "a slip for \u201cpoint"),
        (f"{WHEN}e gains 10 Hats plus 2 points.", "10 Hats plus 2 points", "mixes Hats with points"),
        (
            "When a player votes for a proposal, if it is rejected: e prays.",
            "a player votes for a proposal",
            "is rejected: each player who has voted for it",
        ),
        (f"{WHEN}e robs.", "robs", "needs a player"),
        (f"{WHEN}I gain 1 point.", "I", "only in effects that stand alone"),
        ("When a cycle starts: e gains 1 point.", "e", "no player comes before it"),
        ("When each player prays: Bob prays.", "each player", "is not one event"),
        ("A rule cannot be repealed.", "repealed", "A proposal cannot be adopted if"),
        ("A player can vote on a proposal: e prays.", "vote on", "the game's own verbs"),
        ("Play nice.", "Play nice", "No sentence of the rule language begins"),
        (f"{WHEN}if e is that player: e prays.", "e is that player", "the very thing"),
        (f"{WHEN}create a Ticket whose depth is 1.", "depth", "not a property of a Ticket, but of a Square"),
        (f"{WHEN}e pays the owner of each Plot 1 point.", "the owner of each Plot", "Begin with"),
        ("When the owner of a Plot prays: destroy it.", "When the owner of a Plot prays: destroy it", "only mentioned"),
        (f"{WHEN}set the Judge of case 1 to nobody.", "nobody", "Name another"),
        ("When a player gains 1 of a currency: e prays.", "a currency", "does not say which"),
        ("A player can sing: e sings.", "sing", "do itself for ever"),
        ("A player can draw a Ticket: e prays.", "draw a Ticket", "any Ticket"),
        (f"{WHEN}e gains 3 points to start em off.", "to start em", "as far as"),
        (
            "Whenever a player has voted on a proposal (the bill): reject the bill.",
            "Whenever a player has voted on a proposal (the bill): reject the bill",
            "the bill\u201d means",
        ),
        (f"{WHEN}each player whose (eir levy plus 1) is 3 prays.", "whose (", "for which"),
        ("Bob is a status.", "Bob", "already a player's nickname"),
        ("The Pot is some text.", "Pot", "already a value in Rule 125"),
        ("The Unit of Flotation is 3.", "Unit of Flotation", "no name can hold"),
        ("The Loop is the Loop plus 1.", "the Loop", "depends on itself"),
        ("There are 5000 Cells.", "There are 5000 Cells", "from 1 to 1000"),
        ("A player can sing, within 2 days: e prays.", "within 2 days", "period of one motion"),
    ],
)
def test_a_fault_has_its_words_and_its_cause(text, words, cause):
    (fault,) = faults(text)
    assert fault.words == words
    assert cause in fault.cause


@pytest.mark.parametrize(
    "prose",
    [
        "Cheating is wrong.",
        "Players are people.",
        "Bob is a Monk.",
        "The Speaker is Bob.",
        "Players may discuss strategy in private.",
        "A player can have at most 3 Hats.",
        "A player can buy 3 Hats.",
        "A proposal can be withdrawn.",
        "A rule can be repealed at any time.",
        "There are 3 ways to win.",
        "A player can immediately vote on eir proposal.",
    ],
)
def test_prose_does_not_pass_for_a_declaration(prose):
    assert faults(prose)


@pytest.mark.parametrize(
    "text",
    [
        "x " * 20_000,
        f"{WHEN}set the Pot to {'(' * 500}1{')' * 500}.",
        f"{WHEN}{'if e is rich: ' * 500}e prays.",
        f"{WHEN}each player{' whose patron is a player' * 300} prays.",
    ],
    ids=["long", "brackets", "ifs", "clauses"],
)
def test_what_is_too_large_is_refused(text):
    (fault,) = faults(text)
    assert re.search("longer than|too long", fault.cause)


def test_prose_is_not_taken_for_a_name_in_a_hint():
    assert "\u201cbe\u201d" not in faults(f"{WHEN}let the old rule be transmuted, so that it is mutable.")[0].cause
    assert "too soon" not in faults("Every player is encouraged to keep a hat.")[0].cause


def test_both_readings_of_a_noun_after_a_verb_can_be_written_and_are_said_back():
    texts = [f"A player can {verb}: e prays." for verb in ("draw any Ticket", '"draw a Ticket"')]
    assert [compiled(text).says[0] for text in texts] == texts
    assert [len(compiled(text).sentences[0].arguments) for text in texts] == [1, 0]


def test_the_ninth_item_of_a_list_is_no_roman_numeral():
    items = "; ".join(f"({letter}) if the Pot is {at}: e gains 1 point" for at, letter in enumerate("abcdefghi"))
    assert len(compiled(f"{WHEN}{items}.").sentences[0].effects) == 9


def test_no_other_word_is_offered_for_a_short_one():
    (fault,) = faults(f"{WHEN}destroy the seat.")
    assert "slip" not in fault.cause


def test_another_rules_declaration_can_be_repeated():
    assert after("Hats are a currency. The Pot is a number. Moor is a Place.", NAMES).find("thing", "Moor", "Place")


def test_every_cause_has_its_words_and_no_words_are_unused():
    source = " ".join(path.read_text("utf-8") for path in Path(rules.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'(?:refuse|Unfit)\(\s*"([^"]+)"', source)) <= CAUSES.keys()
    assert [cause for cause in CAUSES if f'"{cause}"' not in source and not cause.startswith("not for")] == []


def test_a_list_with_two_ands_is_blamed_only_if_a_comma_would_mend_it():
    (fault,) = faults(f"{WHEN}each player other than em and Bob and Carol gains 1 point.")
    assert "with commas" in fault.cause
    (fault,) = faults(f"{WHEN}if there is a player other than em and e prays and: Bob wins.")
    assert "with commas" not in fault.cause


def test_a_thing_cannot_do_a_verb():
    (fault,) = faults("When a Ticket is created: it prays.")
    assert fault.cause.startswith("Only a player can pray, and not a Ticket.")


def test_an_argument_needs_a_kind():
    (fault,) = faults("To lend a Ticket to a thing (the borrower): nothing happens.")
    assert fault.words == "a thing" and "of what kind" in fault.cause


def test_a_bar_on_rejection_is_told_what_can_be_said():
    (fault,) = faults("A proposal cannot be rejected if its author is rich.")
    assert "A proposal passes if" in fault.cause and "cannot close" in fault.cause
