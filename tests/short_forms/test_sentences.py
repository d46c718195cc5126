"""meanings.txt has rules in short forms, each with its restatement. refused.txt has rules that are unclear."""

import random
import re
from pathlib import Path

import pytest

from nomicbot.meaning.language.sentences import Compiled
from nomicbot.readers.rules import compile_rule, compiler
from nomicbot.readers.rules.short_forms import expanding
from nomicbot.readers.rules.short_forms.actions import SHORT
from nomicbot.readers.rules.trees import GRAMMAR
from tests.rules.game import FOUNDED, after, compiled, faults, same

HERE = Path(__file__).parent
MEANINGS = [entry.strip().split("\n=> ") for entry in (HERE / "meanings.txt").read_text().split("\n\n")]
GUIDE = (HERE.parents[1] / "docs" / "short-forms.md").read_text()
NAMES = after("Hats are a currency. Monk is a status. Chair is an office. A player is rich if e has at least 9 points.")
EARLIER = {
    "limit_on_total": "A player can give points to another player. ",
    "one_team": "There are two teams, Red and Blue. ",
}


def examples(kind):
    return [text.strip() for block in re.findall(rf"```{kind}\n(.*?)```", GUIDE, re.S) for text in block.split("\n\n")]


@pytest.mark.parametrize("rewording", expanding.REWORDINGS, ids=lambda each: each.name)
def test_a_rewording_is_needed_by_its_example(rewording, monkeypatch):
    meant = compiled(rewording.example, NAMES)
    monkeypatch.setattr(expanding, "REWORDINGS", [each for each in expanding.REWORDINGS if each is not rewording])
    monkeypatch.setattr(compiler, "_lexicon", compiler._lexicon.__wrapped__)
    monkeypatch.setattr(compiler, "_compiled", compiler._compiled.__wrapped__)
    without = compile_rule(rewording.example, NAMES)
    assert not (isinstance(without, Compiled) and same(without, meant))


@pytest.mark.parametrize("production", GRAMMAR.productions[SHORT], ids=lambda each: each.name)
def test_a_short_sentence_compiles_its_example(production):
    example = production.example.replace("is rich", "is a Noble")
    assert compiled(f"{EARLIER.get(production.name, '')}{example}.", NAMES).sentences


@pytest.mark.parametrize("texts", MEANINGS, ids=[texts[0][:60] for texts in MEANINGS])
def test_a_rule_means_what_its_restatement_does(texts):
    first, *others = (compiled(text, FOUNDED) for text in texts)
    assert first.sentences
    assert all(same(first, other) for other in others)


@pytest.mark.parametrize("text", [*examples("rule"), *re.findall(r"(?m)^\| `(.*?)` \|", GUIDE)])
def test_every_example_that_players_are_shown_compiles_and_so_does_its_restatement(text):
    found = compiled(text, FOUNDED)
    assert same(found, compiled(" ".join(found.says), FOUNDED))


@pytest.mark.parametrize("text", [*examples("refused"), *(HERE / "refused.txt").read_text().splitlines()])
def test_what_is_unclear_is_refused_in_its_own_words(text):
    assert all(fault.sentence in text for fault in faults(text, FOUNDED))


def test_one_unknown_word_anywhere_holds_back_the_whole_rule():
    chance = random.Random(1)
    for text, *_ in chance.sample([each for each in MEANINGS if re.match("When|At the", each[0])], 60):
        words = text.split()
        words.insert(chance.randrange(1, len(words)), "grudgingly")
        assert faults(" ".join(words), FOUNDED), words


def test_spliced_sentences_either_compile_or_are_refused():
    chance = random.Random(2)
    built = 0
    for _ in range(300):
        one, other = (texts[0].split() for texts in chance.sample(MEANINGS, 2))
        text = " ".join(one[: chance.randrange(len(one) + 1)] + other[chance.randrange(len(other)) :])
        built += isinstance(compile_rule(text, FOUNDED), Compiled)
    assert 0 < built < 300


def test_a_fault_is_found_past_the_words_that_were_reworded():
    text = "When a player joins, e gains 1 point. If your proposal fails, you are fined 2 Gems."
    (fault,) = faults(text, FOUNDED)
    assert (fault.sentence, text[fault.start : fault.end]) == ("If your proposal fails, you are fined 2 Gems.", "Gems")


def test_a_long_form_declares_no_status_by_giving_it():
    assert "Mnok" in faults("When a player joins: e becomes a Mnok.", NAMES)[0].cause


def test_a_name_of_the_games_keeps_its_meaning():
    names = after("Leader is an office.")
    assert "most points" not in " ".join(compiled("Each cycle, the Leader is awarded 1 point.", names).says)


@pytest.mark.parametrize("piece", ["a player other than ", "each, when a ", "you can ", "1 point for each ", ", "])
def test_awkward_text_is_refused(piece):
    assert faults(f"Each cycle, {piece * (700 // len(piece))} em gains 1 point.", FOUNDED)
