"""One sentence that makes two gifts, which different rules may grant.

Stored sentences are divided here whenever a game is replayed, so these verbs must not change.
"""

import re

_VERB = r"(?P<verb>I (?:give|transfer|pay|send|hand|donate) )"
_SHAPES = [
    re.compile(rf"{_VERB}(?P<one>.+) and (?P<other>.+?)(?P<after> to .+)"),
    re.compile(rf"{_VERB}(?P<before>\S+ )(?P<one>.+) and (?P<other>.+)"),
    re.compile(rf"{_VERB}(?P<one>.+) and (?P<other>.+)"),
]
_LONGEST = 200


def halves(sentence: str) -> list[list[str]]:
    """Each way to read "I give a U Tile and 20 Yaks to Bob" as two sentences."""
    if " and " not in sentence or len(sentence) > _LONGEST:
        return []
    found = [match.groupdict() for shape in _SHAPES if (match := shape.fullmatch(sentence))]
    return [
        [parts["verb"] + parts.get("before", "") + parts[half] + parts.get("after", "") for half in ("one", "other")]
        for parts in found
    ]
