"""Text as a row of words, numbers and marks."""

import re
from typing import NamedTuple

QUOTATION = '""'
"""The `word` of a token that is a whole quotation."""

_WORD = r"""
    [^\W\d_]++ (?: \d\w*+ | ['\u2019] (?i:t|m|re|ve|ll|d) \b )?
    | (?<=\w) ['\u2019] [sS] \b
    | \d{1,3}+ (?:,\d{3}){1,4}+ (?![\d]|,\d) | \d++ (?: \.\d++ | :\d\d\b | d\d++\b | (?:st|nd|rd|th)\b )?
    | \S"""
_TOKEN = re.compile(_WORD, re.VERBOSE)
_TOKEN_OR_QUOTATION = re.compile(rf'["\u201c] [^"\u201c\u201d]*+ ["\u201d] | {_WORD}', re.VERBOSE)
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u2212\u2013\u2014", "''\"\"---")
_NEGATED = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall", "ain't": "is"}
_ENDINGS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would"}


class Token(NamedTuple):
    word: str
    """In lower case, with straight quotes and plain hyphens."""
    start: int
    end: int
    """`text[start:end]` is the token as it was written. The two words of "can't" share one place."""
    pause: str = ""
    """The marks before it that were asked to be left out of the row."""


def tokens(text: str, *, pauses: str = "", quotations: bool = False) -> list[Token]:
    """Cut text into tokens. White space only divides them.

    `Bob's` is `bob` and `'s`. `can't` and `cannot` are `can` and `not`, and `I'm` is `i` and `am`. Each of `A1`,
    `1,000`, `2.5`, `18:00`, `1d6` and `3rd` is one token. Any other mark, a hyphen too, is a token of its own.

    The marks in `pauses` make no token, and are noted on the next one. So a pattern can ask for them, and need not
    allow for them. With `quotations`, text in double quotes is one token, whose word is `QUOTATION`.
    """
    found: list[Token] = []
    pause = ""
    for match in (_TOKEN_OR_QUOTATION if quotations else _TOKEN).finditer(text):
        word = match[0].lower()
        if not word.isascii():
            word = word.translate(_PLAIN)
        start, end = match.span()
        if not word.isalnum() or word == "cannot":
            if len(word) == 1:
                if word in pauses:
                    pause += word
                    continue
            elif word[0] == '"':
                word = QUOTATION
            elif word == "cannot" or "'" in word[1:]:
                first, word = _in_full(word)
                found.append(Token(first, start, end, pause))
                pause = ""
        # Half the time of `Token(...)`, which matters to the reader of mail.
        found.append(tuple.__new__(Token, (word, start, end, pause)))
        pause = ""
    return found


def _in_full(contraction: str) -> tuple[str, str]:
    if contraction in _NEGATED:
        return _NEGATED[contraction], "not"
    stem, _, ending = contraction.partition("'")
    return (stem.removesuffix("n"), "not") if ending == "t" else (stem, _ENDINGS.get(ending, ending))
