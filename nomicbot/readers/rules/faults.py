"""Why a sentence was refused, and how to go on. The words are in `templates/faults.toml`."""

import re
import tomllib
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from typing import Any

from nomicbot.english.grammar import Span
from nomicbot.english.inflection import bases
from nomicbot.english.parser import Failure, Parser, TooComplex
from nomicbot.english.patterns import END
from nomicbot.english.word_classes import WORD_CLASSES
from nomicbot.meaning.language.sentences import Fault, OneOff, Sentence
from nomicbot.meaning.language.vocabulary import Vocabulary
from nomicbot.meaning.prose import squeeze
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.forms.words import MOST_NAME_WORDS
from nomicbot.readers.rules.lexicon import Lexicon, plural, singular
from nomicbot.readers.rules.reading import Passage, Unparsed, moved
from nomicbot.readers.rules.saying.restating import restate
from nomicbot.readers.rules.trees import GRAMMAR, Unfit
from nomicbot.readers.rules.typed import listed, with_article
from nomicbot.shipped import folder

MOST_WAYS = 9
_CLOSE = 0.82
_PAIRS = {"(": ")", "[": "]", "{": "}"}
_WITH_OF = re.compile(r"(?:The |An? )?((?:[A-Z]\w+ )+of (?:the )?([A-Z]\w+)(?: [A-Z]\w+)*) (?:is|are) ")
_AND_TWICE = re.compile(r"other than(?: [\w']+){1,3}( and)(?: [\w']+){1,3} and\b")
_NOUNS = ("property", "currency", "quality", "kind", "value", "thing")
_AFTER_A_VERB = ("the", "a", "an", "each", "every", "all", "this", "its", "my", "rule", "proposal")
"""A first word that one of these follows is an order, and so no name."""
_LIKELY = (":", ",", END, "is", "has", "can", "to", "by", "of", "and", ")", "otherwise", "within")
"""The words that are offered first, where many could have come."""


@cache
def _messages() -> dict[str, Any]:
    return tomllib.loads((folder("templates") / "faults.toml").read_text("utf-8"))


@cache
def _grammar_words() -> frozenset[str]:
    return frozenset(GRAMMAR.words()).union(*WORD_CLASSES.values())


@cache
def _own_words() -> frozenset[str]:
    return _grammar_words() | Lexicon(Vocabulary()).words


def fault_in(passage: Passage, error: Exception) -> Fault:
    try:
        error = _recalled(passage, error) if isinstance(error, Unparsed) else error
    except (TooComplex, RecursionError) as deeper:
        error = deeper
    if not isinstance(error, Unfit):
        error = Unfit("too complex", passage.span)
    if error.cause in ("two unsaid", "mixed") and len(both := _readings(passage)) == 2:
        error = Unfit("two readings", error.span, *both)
    words = squeeze(passage.text[slice(*error.span)])
    cause = _messages()["causes"][error.cause].format(*error.details, words=words, rest=listed(error.details[1:], "or"))
    return Fault(passage.written, cause, words, *error.span)


def _readings(passage: Passage) -> list[str]:
    """The whole sentence, said once for each reading."""
    found = []
    for choice in (0, 1):
        with suppress(Unfit, TooComplex, RecursionError):
            meaning = variables.tidy(passage.read_again(choice))
            parts = meaning if isinstance(meaning, tuple) else (meaning,)
            wholes = parts if all(isinstance(each, Sentence) for each in parts) else (OneOff(parts),)
            said = [restate(each, passage.lexicon) for each in wholes]
            found += [" ".join(each.words for each in said if each)] if all(said) else []
    return list(dict.fromkeys(found))


def _recalled(passage: Passage, error: Unparsed) -> Unfit:
    def diagnose() -> tuple[str, Span, tuple[str, ...]]:
        found = _diagnosed(passage, error)
        return found.cause, moved(found.span, -passage.span.start), found.details

    cause, span, details = passage.lexicon.recall(("fault", error.key), diagnose)
    return Unfit(cause, moved(span, passage.span.start), *details)


def _diagnosed(passage: Passage, error: Unparsed) -> Unfit:
    parser = error.parser()
    if (at := _unpaired(parser)) is not None:
        return Unfit("unpaired", parser.span(at, at + 1))
    whole = error.part not in ("effects", "phrase")
    if whole and passage.fits("effects"):
        return Unfit("only an effect", passage.span)
    if (
        whole
        and (named := _WITH_OF.match(passage.text, passage.span.start))
        and not passage.lexicon.sorts(named[2].lower())
    ):
        return Unfit("of in name", Span(*named.span(1)))
    failure = error.failure()
    at = failure.at
    if name := _undeclared(passage, parser, failure):
        return name
    # Any words could be a new name, so it is no progress to have read some as one.
    if at == 0 or (whole and at <= MOST_NAME_WORDS and "is" in failure.words and not _begins_a_phrase(parser)):
        return Unfit("no sentence" if whole else "no effect", parser.span(0, min(3, parser.end)))
    if listing := _AND_TWICE.search(passage.text, *passage.span):
        with_comma = passage.text[: listing.start(1)] + ",   " + passage.text[listing.end(1) :]
        if Passage(with_comma, passage.span, passage.lexicon).fits(error.part):
            return Unfit("and twice", Span(*listing.span()))
    before = squeeze(parser.written(max(0, at - 5), at))
    if at == parser.end:
        return Unfit("unfinished", parser.span(at - 1, at), before, _ways(failure))
    if parser.words[at - 1 : at + 1] == ["whose", "("]:
        return Unfit("whose what", parser.span(at - 1, at + 1))
    if parser.words[max(0, at - 1) : at + 1] == ["thing", "("] and parser.words[at - 2] in ("a", "any", "another"):
        return Unfit("any thing", parser.span(at - 2, at))
    rest = parser.span(at, min(at + 3, parser.end))
    return Unfit("left over", rest, before) if END in failure.words else Unfit("stuck", rest, before, _ways(failure))


def _begins_a_phrase(parser: Parser) -> bool:
    return parser.words[0] in ("the", "a", "an", "each", "every", "when", "whenever") or bool(parser.read("doer", 0))


def _unpaired(parser: Parser) -> int | None:
    opened: list[int] = []
    for at, word in enumerate(parser.words):
        if word in _PAIRS:
            opened.append(at)
        elif word == '"' or (word in _PAIRS.values() and (not opened or _PAIRS[parser.words[opened.pop()]] != word)):
            return at
    return opened[-1] if opened else None


def _undeclared(passage: Passage, parser: Parser, failure: Failure) -> Unfit | None:
    """A word that the game does not know, or one with a capital, where a name could have come."""

    def unknown(at: int) -> bool:
        word = parser.words[at]
        capital = at > 0 and parser.written(at, at + 1)[:1].isupper() and word != "i"
        known = word in _grammar_words() or word in passage.lexicon.words or any(word in each for each in passage.given)
        return word[:1].isalpha() and (
            not known or (capital and word not in passage.lexicon.words and word != "speaker")
        )

    start, before = failure.at, parser.words[failure.at - 1] if failure.at else ""
    parts = set(failure.parts)
    if not unknown(start) or (start == 0 and "effect" not in parts):
        return None
    if start == 0 and parser.words[1] in _AFTER_A_VERB:
        return None
    end = start + 1
    while unknown(end) and parser.written(end, end + 1)[0].isupper():
        end += 1
    name = squeeze(parser.written(start, end))
    if name.islower() and parts & {"verb", "bare verb", "past verb"} and not before.isdecimal():
        sorts = ["verb"]
    elif "currency" in parts and (before.isdecimal() or before == ")"):
        sorts = ["currency"]
    elif "create" in parser.words[max(0, start - 3) : start]:
        sorts = ["kind"]
    elif before == "the":
        sorts = ["property"] if parser.words[end] == "of" else ["value", "thing", "quality"]
    elif "owned" in parts and before in ("eir", "its", "their", "my", "'s", "whose"):
        sorts = ["property"] if singular(name) == name else ["currency", "property"]
    elif "complement" in parts and name.islower():
        sorts, parts = ["adjective"], {"adjective"}
    else:
        sorts = ["quality", "kind"] if "noun" in parts else [sort for sort in _NOUNS if sort in parts]
    sorts = [sort for sort in sorts if sort in parts or sort == "verb"]
    close = _close_to(name.lower(), passage.lexicon.words | _grammar_words())
    # Short words of the language are a letter away from others that mean something else: "send" and "spend".
    close = [word for word in close if len(word) > 4 or word not in _own_words()]
    if (
        any(base in passage.lexicon.words or base in _grammar_words() for base in bases(name.lower()))
        and name.islower()
    ):
        # Another form of a known word is no new name, and no slip of the pen.
        close, sorts = [], sorts * (sorts == ["verb"] and name.lower() not in _grammar_words())
    if not sorts and not close:
        return None
    name = plural(name) if sorts == ["currency"] and before == "1" else name
    one = singular(name)
    words = {"name": name, "one": one, "a": with_article(name), "is": "is" if one == name else "are"}
    words["A"] = "A" + with_article(one)[1:]
    advice = " ".join(_messages()["declaring"][sort].format(**words) for sort in sorts)
    span = Span(*parser.span(start, end))
    return Unfit("misspelt", span, close[0], advice) if close else Unfit("undeclared", span, advice)


def _close_to(word: str, known: set[str]) -> list[str]:
    """A letter that only one of two words has is unmatched, which rules out most at little cost."""
    letters, loose = set(word), 1 - _CLOSE
    near = [it for it in known if len(letters.symmetric_difference(it)) <= loose * (len(it) + len(word)) + 0.01]
    return get_close_matches(word, near, 1, _CLOSE)


def _ways(failure: Failure) -> str:
    named = [
        next((said for part, said in group.items() if part in failure.parts), "") for group in _messages()["parts"]
    ]
    if "operand" in failure.parts or "atom" in failure.parts:
        return listed([each for each in named[:2] if each], "or")
    named = list(dict.fromkeys(way for each in named for way in re.split(" or (?=an? )", each)))
    words = [word for word in _LIKELY if word in failure.words]
    if len(failure.words) <= MOST_WAYS and not any(named):
        words += [word for word in failure.words if word not in words]
    shown = [
        "the full stop" if word == END else f"\u201c{word}\u201d" for word in words or failure.words * (not any(named))
    ]
    return listed([*filter(None, named), *shown][:MOST_WAYS], "or") or _messages()["causes"]["other words"]
