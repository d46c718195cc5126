"""Short forms that have a long form are put into its words, so that the one grammar checks them like any other.

A rewording never decides that a sentence is understood. What it leaves must still be read to the last word.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from nomicbot.english.expressions import needs, phrase
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.wordings import GIVING_UP, OWN_VERBS, words_of

Words = Callable[[re.Match[str], Lexicon], str]
_QUOTATION = re.compile(r"\"[^\"]*\"|(?<!\w)'I [^']*'")
_MASK = re.compile(r'"(\d+)"')

PERIOD = "(?:cycle|day|week)"
COUNT = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|twenty|fifty)"
CLAUSE_START = r"(?:^|(?<=[,;:)]\s)|(?<=\band\s))"
PERMITS = r"can|cannot"
_NO_MERE_DEED = (
    rf"{'|'.join(GIVING_UP)}|@give|@eir|his|her|{COUNT}|choose|elect|opt|decide|try|attempt|ask|apply|expect|hope"
    r"|need|be|able|not|skip|miss|pass|abstain|waive|and|or|to|once|twice|only|buy|purchase|never|someone|somebody"
    r"|anyone"
)
_MET_BY_A_PRICE = r"(?:buy|purchase) (?=an? )|(?:cash (?:in|out)|gamble|bet|wager|trade)$"


class Rewording(NamedTuple):
    """`pattern` is in the notation of `english.expressions`. `only` and `unless` are sought in the whole sentence."""

    name: str
    pattern: str
    words: str | Words
    example: str
    only: str
    unless: str

    def applied(self, text: str, lexicon: Lexicon) -> str:
        if not _may_say(text, self.pattern):
            return text
        if (self.only and not says(text, self.only)) or (self.unless and says(text, self.unless)):
            return text
        words = self.words
        return _whole_words(self.pattern).sub(
            words if isinstance(words, str) else lambda found: words(found, lexicon), text
        )


class Rewordings(list[Rewording]):
    """They are applied in the order in which they were added."""

    def add(
        self, name: str, pattern: str, words: str | Words, *, example: str, only: str = "", unless: str = ""
    ) -> None:
        self.append(Rewording(name, pattern, words, example, only, unless))

    def by(self, pattern: str, *, example: str, only: str = "", unless: str = "") -> Callable[[Words], Words]:
        def add(words: Words) -> Words:
            self.add(words.__name__.strip("_"), pattern, words, example=example, only=only, unless=unless)
            return words

        return add


@cache
def _whole_words(pattern: str) -> re.Pattern[str]:
    return phrase(rf"(?!(?<=\w)\w)(?:{pattern})")


def says(text: str, pattern: str) -> re.Match[str] | None:
    return _whole_words(pattern).search(text) if _may_say(text, pattern) else None


def _may_say(text: str, pattern: str) -> bool:
    """Most patterns need a word that the text lacks, and are then not even compiled."""
    if text.isascii():
        has = text.lower().__contains__
        for words in needs(pattern):
            if not any(map(has, words)):
                return False
    return True


def is_named(words: str, lexicon: Lexicon, *sorts: str) -> bool:
    """Whether the game has such a name, which then keeps its own meaning."""
    spelt = words_of(words)
    sorts = sorts or ("kind", "thing", "property", "value", "currency", "quality")
    return bool(lexicon.spelling("nickname", spelt) and "thing" in sorts) or any(lexicon.names(s, spelt) for s in sorts)


def is_mere_deed(verb: str, lexicon: Lexicon, *, paid: bool = False) -> bool:
    """Not if it gives something up, as in `discard a Card`, since a gain for it would then come free.

    A price that is `paid` says what `cash out` or `buy a ticket` gives up.
    """
    if paid and (met := phrase(_MET_BY_A_PRICE).match(verb)):
        return not any(lexicon.sorts(word) - {"verb"} for word in verb[met.end() :].lower().split())
    words = verb.lower().split()
    named = any(lexicon.sorts(word) - {"verb"} for word in words)
    return not (named or says(verb, _NO_MERE_DEED) or any(it.verb.key in OWN_VERBS for it in lexicon.verbs(words[0])))


def reworded(text: str, rewordings: list[Rewording], lexicon: Lexicon) -> list[str]:
    """The sentences that it comes to, without their full stops. Quotations are left as they are."""
    quoted: list[str] = []

    def mask(found: re.Match[str]) -> str:
        quoted.append(found[0][1:-1])
        return f'"{len(quoted) - 1}"'

    parts = [" ".join(_QUOTATION.sub(mask, text).split()).rstrip(".!")]
    for rewording in rewordings:
        changed = [rewording.applied(part, lexicon) for part in parts]
        if changed != parts:
            parts = [_tidy(sentence) for part in changed for sentence in part.split("\n")]
    return [_MASK.sub(lambda found: f'"{quoted[int(found[1])]}"', part) for part in parts if part]


def _tidy(text: str) -> str:
    return re.sub(r"(?: ?,)+ ?(?=[,;:.])| (?=[,;:])", "", " ".join(text.split())).strip(" ,")
