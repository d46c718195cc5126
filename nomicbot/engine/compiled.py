"""The sentences of the rule language that a rule has, as they are stored with it."""

import hashlib
from functools import lru_cache

import msgspec

from nomicbot.engine.state import Properties
from nomicbot.meaning.language.phrases import Node
from nomicbot.meaning.language.sentences import Compiled, Sentence

_MOST_LOADED = 2048
_loaded: dict[str, Compiled] = {}


@lru_cache(8192)
def digest_of(part: Node) -> str:
    return hashlib.blake2b(msgspec.json.encode(part), digest_size=8).hexdigest()


def compiled(rule: Properties) -> Compiled:
    if (digest := rule.get("compiled digest")) is None:
        return Compiled()
    if digest not in _loaded:
        if len(_loaded) > _MOST_LOADED:
            _loaded.clear()
        _loaded[digest] = msgspec.convert(rule["compiled"], Compiled)
    return _loaded[digest]


def restated(found: Compiled) -> list[tuple[Sentence, str]]:
    return list(zip(found.sentences, [*found.says, *[""] * len(found.sentences)], strict=False))


def running(rule: Properties) -> list[tuple[Sentence, str]]:
    """Each sentence with its restatement, but for those that need a name which has gone."""
    stopped = rule.get("stopped", ())
    return [each for place, each in enumerate(restated(compiled(rule))) if place not in stopped]


def joined(*parts: Compiled | None) -> Compiled | None:
    given = [part for part in parts if part]
    if not (sentences := [each for part in given for each in restated(part)]):
        return None
    prose = tuple(line for part in given for line in part.prose)
    return Compiled(tuple(sentence for sentence, _ in sentences), tuple(says for _, says in sentences), prose)
