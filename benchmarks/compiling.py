"""How long a rule takes to compile, restatement included, and how that grows."""

import re
import statistics
import time
from pathlib import Path

from nomicbot.meaning.language.sentences import Compiled
from nomicbot.meaning.language.vocabulary import Name, Vocabulary, declared
from nomicbot.readers.rules import compile_rule, compiler

COOKBOOK = Path(__file__).parents[1] / "docs" / "cookbook.md"
FOUNDED = Vocabulary([Name("currency", "points", other="point", rule=117)], [f"Player{n}" for n in range(50)])


def milliseconds(text: str, names: Vocabulary, times: int = 5) -> float:
    taken = []
    for _ in range(times):
        compiler._lexicon.cache_clear()
        compiler._compiled.cache_clear()
        start = time.process_time()
        compile_rule(text, names)
        taken.append(time.process_time() - start)
    return 1000 * statistics.median(taken)


def crowded() -> Vocabulary:
    """The names of 200 rules, each with a currency, a property, a value and a verb."""
    names = []
    for rule in range(200):
        word = "".join("bdfgklmnpr"[int(digit)] + "a" for digit in f"{rule:03}")
        text = (
            f"{word}gems are a currency. Each player has a {word}rank (a number). The {word}pot is a number. "
            f"A player can {word}toil: e gains 1 {word}gem."
        )
        compiled = compile_rule(text, FOUNDED)
        assert isinstance(compiled, Compiled), compiled
        names += [name for sentence in compiled.sentences for name in declared(sentence, 125 + rule)]
    return FOUNDED.adding(names)


def main() -> None:
    rules = re.findall(r"```rule\n(.*?)```", COOKBOOK.read_text("utf-8"), re.DOTALL)
    print(f"The first rule in a process: {milliseconds(rules[0], FOUNDED, 1):.0f} ms")
    words = sum(len(rule.split()) for rule in rules)
    for game, names in (("a new game", FOUNDED), ("a game with 200 rules", crowded())):
        taken = [milliseconds(rule, names) for rule in rules]
        print(f"The cookbook, in {game}: {100 * sum(taken) / words:.0f} ms for 100 words, {max(taken):.0f} ms at most")
    sentence = "When a cycle starts: each player who has at least {} points loses half of eir points. "
    for copies in (10, 100, 230):
        text = "".join(map(sentence.format, range(copies)))
        print(f"{len(text):,} characters: {milliseconds(text, FOUNDED, 1):.0f} ms")
    print(f"The same, each with a fault: {milliseconds(text.replace('half', 'most'), FOUNDED, 1):.0f} ms")


if __name__ == "__main__":
    main()
