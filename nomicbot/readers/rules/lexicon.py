"""The game's names, by the words that spell them."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from typing import Any, Self, TypeVar

from nomicbot.english import inflection
from nomicbot.meaning.language import built_in
from nomicbot.meaning.language.sentences import Verb
from nomicbot.meaning.language.vocabulary import Name, Vocabulary
from nomicbot.readers.rules.wordings import Wording, Words, wordings, words_of

T = TypeVar("T")
MOST_STEPS_IN_ALL = 600_000
"""For a whole text. Steps are counted, and not seconds, so that every machine refuses the same texts."""
_MOST_RECALLED = 8192
SORTS = ("kind", "thing", "property", "value", "currency", "quality", "option", "nickname")
_NO_SORTS: frozenset[str] = frozenset()
_ADJECTIVAL = re.compile(
    r"^(?:on|in|off|out|at) |(?:[^e]ed|active|ful|less|ous|[^Kk]ing|[ai]ble|sleep|way|dle|live|eady?|empt|[kh]y)$",
    re.IGNORECASE,
)
_ALSO_CALLED = {
    ("kind", "player"): ("person", "people"),
    ("property", "votes FOR"): ("FOR votes",),
    ("property", "votes AGAINST"): ("AGAINST votes",),
    ("property", "nickname"): ("name",),
}


def plural(name: str) -> str:
    """Keeping the name's capitals."""
    return _cased(inflection.plural(name.lower()), name)


def singular(name: str) -> str:
    return _cased(inflection.singular(name.lower()), name)


def _cased(word: str, like: str) -> str:
    same = next((at for at, (new, old) in enumerate(zip(word, like.lower(), strict=False)) if new != old), len(word))
    kept = like[:same]
    return kept + word[len(kept) :]


@lru_cache(8192)
def numbers_of(name: str) -> frozenset[Words]:
    """A noun in the singular and the plural, whichever it was given in."""
    lower = name.lower()
    return frozenset(map(words_of, (lower, *inflection.plurals(lower), *inflection.singulars(lower))))


def is_noun(quality: Name) -> bool:
    """`A player is a Veteran if ...` lets a rule speak of `each Veteran`."""
    return quality.sort == "status" or quality.name[0].isupper()


def reads_as_noun(quality: Name) -> bool:
    """`a Monk`, but not `an Inactive`."""
    return is_noun(quality) and (quality.office or not _ADJECTIVAL.search(quality.name))


class Lexicon:
    """A vocabulary that can grow, with each name found by its words.

    The sorts are those of `Name`, with "quality" for statuses and adjectives, and "option" and "nickname".
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = Vocabulary(players=vocabulary.players)
        self.words: set[str] = set()
        self.spent = 0
        """The steps taken so far in reading the text that these names are for."""
        self._entries: dict[tuple[str, Words], tuple[Any, ...]] = {}
        self._lengths: dict[tuple[str, str], frozenset[int]] = {}
        self._sorts: dict[str, frozenset[str]] = {}
        self._verbs: dict[str, tuple[Wording, ...]] = {}
        self._recalled: dict[Hashable, tuple[Any, int]] = {}
        self._edition = object()
        """The same in copies that have gained the same names."""
        for name in (*built_in.NAMES, *vocabulary.names.values()):
            self.add(name)
        for nickname in vocabulary.players:
            self._enter("nickname", [words_of(nickname)], nickname)

    def copy(self) -> Self:
        """It shares what `recall` knows."""
        other = copy(self)
        other.vocabulary = Vocabulary(players=self.vocabulary.players)
        other.vocabulary.names, other.words = self.vocabulary.names.copy(), self.words.copy()
        other._entries, other._lengths, other._verbs = self._entries.copy(), self._lengths.copy(), self._verbs.copy()
        other._sorts = self._sorts.copy()
        return other

    def recall(self, key: Hashable, work: Callable[[], T]) -> T:
        """Work that depends only on its key and these names is done once. Its steps are counted each time."""
        found: tuple[T, int] | None = self._recalled.get(key := (self._edition, key))
        if found and self.spent + found[1] < MOST_STEPS_IN_ALL:
            self.spent += found[1]
            return found[0]
        before, result = self.spent, work()
        if len(self._recalled) >= _MOST_RECALLED:
            self._recalled.clear()
        self._recalled[key] = result, self.spent - before
        return result

    def add(self, name: Name) -> None:
        """The first name with a key counts. A formula is added again when its type is known."""
        known = self.vocabulary.names.get(name.key)
        if known and (known.type or not name.type) and (name.yields or not known.yields):
            return
        self.vocabulary.names[name.key] = name
        self._edition = self.recall(name, object)
        for option in name.type.options if name.type else ():
            self._enter("option", [words_of(option)], option)
        if name.verb:
            self._add_verb(name.verb)
        elif name.sort == "adjective" and is_noun(name):
            self._enter("quality", numbers_of(name.name), name.key)
        elif name.sort in ("thing", "adjective"):
            self._enter("quality" if name.sort == "adjective" else "thing", [words_of(name.name)], name.key)
        else:
            others = (name.other, *(_ALSO_CALLED.get((name.sort, name.name), ()) if not name.rule else ()))
            spellings = {*numbers_of(name.name), *map(words_of, others)}
            self._enter("quality" if name.sort == "status" else name.sort, spellings, name.key)

    def _enter(self, sort: str, spellings: Iterable[Words], entry: Any) -> None:
        for words in filter(None, spellings):
            if entry not in (entries := self._entries.get((sort, words), ())):
                self._entries[sort, words] = (*entries, entry)
            self._lengths[sort, words[0]] = self._lengths.get((sort, words[0]), frozenset()) | {len(words)}
            self._sorts[words[0]] = self.sorts(words[0]) | {sort}
            self.words.update(words)

    def _add_verb(self, verb: Verb) -> None:
        for option in (option for each in verb.parameters for option in each.type.options):
            self._enter("option", [words_of(option)], option)
        for wording in wordings(verb):
            self.words.update(wording.words, wording.ending, *(place.before for place in wording.places))
            for spelling in inflection.forms(wording.words[0]):
                self._verbs[spelling] = (*self.verbs(spelling), wording)
                self._sorts[spelling] = self.sorts(spelling) | {"verb"}
                self.words.add(spelling)

    def spelt(self, sort: str, words: Sequence[str], at: int) -> Iterator[Words]:
        """The spellings of this sort that begin at a place."""
        for length in self._lengths.get((sort, words[at]), ()):
            if (sort, found := tuple(words[at : at + length])) in self._entries and len(found) == length:
                yield found

    def sorts(self, word: str) -> frozenset[str]:
        """Those of which some name begins with this word."""
        return self._sorts.get(word, _NO_SORTS)

    def names(self, sort: str, words: Words) -> list[Name]:
        """Those spelt exactly so, or else in the other number."""
        found = [self.vocabulary.names[key] for key in self._entries.get((sort, words), ())]
        return sorted(found, key=lambda name: words_of(name.name) != words)

    def spelling(self, sort: str, words: Words) -> str | None:
        """An option or nickname, as it was declared."""
        return next(iter(self._entries.get((sort, words), ())), None)

    def verbs(self, word: str) -> tuple[Wording, ...]:
        """Those whose first word has this form."""
        return self._verbs.get(word, ())

    def property(self, kind: str, words: Words) -> Name | None:
        return next((name for name in self.names("property", words) if name.kind.lower() == kind.lower()), None)

    def quality(self, kind: str, words: Words) -> Name | None:
        return next((name for name in self.names("quality", words) if name.kind.lower() == kind.lower()), None)
