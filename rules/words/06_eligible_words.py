"""Rule, Mutable: Eligible Words

A string of letters is an eligible word if, letter case aside, it is a whole word in the text of a current rule, or is
in [word list]. A Keyword stays as it is when its word ceases to be eligible.
"""

from nomic import Game, Rule

rule = Rule()


@rule.define("eligible words")
def eligible(game: Game, among: list[str]) -> list[str]:
    return game.known_words(among)


@rule.define("eligible completions")
def completions(game: Game, prefix: str, letters: str) -> list[str]:
    return game.words_from(prefix, letters)


@rule.query("word {word:word}", "is {word:word} (a word | eligible | an eligible word)")
def look_up(game: Game, actor: str, word: str) -> str:
    if not (word.isascii() and word.isalpha() and game.value("eligible words", among=[word])):
        return f'"{word}" is not an eligible word.'
    if game.in_word_list(word):
        return f'"{word}" is an eligible word: it is in the word list{", and in the rules" * game.in_rules(word)}.'
    if game.in_rules(word):
        return f'"{word}" is an eligible word for as long as it is in the rules. It is not in the word list.'
    return f'"{word}" is an eligible word.'
