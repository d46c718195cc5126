"""What every reader of English needs, with nothing in it about the game.

- `tokens` cuts text into words and marks, each with its place in the text.
- `numbers` reads whole numbers, in digits or words.
- `inflection` gives the forms of verbs and nouns.
- `word_classes` lists words that mean the same, such as the verbs for giving.
- `patterns` is the notation in which a grammar is written, `grammar` collects named patterns, and `parser` finds
  every reading of a text by them.
- `expressions` names the same word classes in patterns for text whose layout matters.

`inflection` and `word_classes` are word lists, and may grow at any time. So nothing that runs when a stored game is
replayed may use them, or a new word would change an old game.
"""
