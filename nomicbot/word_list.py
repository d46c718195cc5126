"""The word list on which a game is founded. The game keeps its own copy, so this runs once."""

import gzip
import hashlib
import json
import logging
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from nomicbot.errors import NomicError

EOWL_URL = "https://raw.githubusercontent.com/BartMassey/wordlists/af52415c13af809bd8757a40f17f46e79d09583c/eowl.txt.gz"
EOWL_DOWNLOAD_HASH = "17b6a17fc845f1527a8cb0b6e69d6bac02edbe2d2428e23342717b341f107227"
EOWL_WORDS_HASH = "4db75243ebf3bdaaeb62bcfd1adffea1069c387934ef5c56a8ab6c359fcfb434"
"""Of its words as a game keeps them, so that a copy is known however it was saved."""
MOST_BYTES = 32 << 20

# The licence requires its own text, from the second paragraph on, to be shown word for word.
_EOWL_NOTICE = """\
The English Open Word List was made by Ken Loge from the UK Advanced
Cryptics Dictionary.

UK Advanced Cryptics Dictionary Licensing Information:

Copyright © J Ross Beresford 1993-1999. All Rights Reserved. The
following restriction is placed on the use of this publication: if the
UK Advanced Cryptics Dictionary is used in a software package or
redistributed in any form, the copyright notice must be prominently
displayed and the text of this document must be included verbatim.

There are no other restrictions: I would like to see the list
distributed as widely as possible."""
_BUILTIN_NOTICE = """\
The word list is the English one from pyspellchecker, under the MIT
License. Copyright (c) 2018-2021 Tyler Barrus."""


class WordList(NamedTuple):
    name: str
    """As it stands in the text of the rule on eligible words."""
    words: str
    """In lower case, sorted, one to a line."""
    notice: str
    """Its copyright notice, if one is known."""


def load(choice: str) -> WordList:
    """`choice` is "eowl", "builtin" or a path. Only "eowl" reaches the network, and only until it is cached."""
    if choice == "builtin":
        return _builtin()
    path = _download() if choice == "eowl" else Path(choice).expanduser()
    words = "\n".join(_read(path))
    if hashlib.sha256(words.encode()).hexdigest() == EOWL_WORDS_HASH:
        return WordList("the English Open Word List", words, _EOWL_NOTICE)
    label = " ".join("".join(c if c.isalnum() or c in "-_." else " " for c in path.name).split())
    return WordList(f'the word list "{label}"', words, "")


def _is_word(entry: str) -> bool:
    return entry.isascii() and entry.isalpha()


def _sorted(words: Iterable[str]) -> list[str]:
    return sorted({word.lower() for word in words})


def _builtin() -> WordList:
    from spellchecker import SpellChecker

    # A spelling checker accepts each letter by itself, which would make any one Tile a word.
    words = _sorted(entry for entry in SpellChecker(language="en") if _is_word(entry) and len(entry) > 1)
    return WordList("the English word list of pyspellchecker", "\n".join(words), _BUILTIN_NOTICE)


def _download() -> Path:
    import pooch  # type: ignore[import-untyped]

    pooch.get_logger().setLevel(logging.WARNING)
    instead = "so try again, or give --words a file or builtin"
    try:
        cache = pooch.os_cache("nomicbot")
        return Path(pooch.retrieve(EOWL_URL, f"sha256:{EOWL_DOWNLOAD_HASH}", "eowl.txt.gz", cache))
    except OSError as error:
        cause = error.strerror or type(error).__name__
        raise NomicError(f"The English Open Word List could not be fetched ({cause}), {instead}.") from error
    except ValueError as error:
        raise NomicError(f"The download is not the English Open Word List (its hash differs), {instead}.") from error


def _read(path: Path) -> list[str]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is not a whole gzip file"
        raise NomicError(f"The word list {path} cannot be read: {cause}.") from error
    if len(data) > MOST_BYTES:
        raise NomicError(f"The word list {path} is larger than {MOST_BYTES >> 20} MB.")
    # Only A to Z count, so 8-bit encodings need not be told apart: just UTF-8 from UTF-16, as JSON does.
    lines = data.decode(json.detect_encoding(data), "replace").splitlines()
    entries = [entry for line in lines if (entry := line.strip().strip('",'))]
    words = list(filter(_is_word, entries))
    if 2 * len(words) <= len(entries):
        raise NomicError(f"{path} is not a word list: most of its lines must be one word each, in the letters A to Z.")
    return _sorted(words)
