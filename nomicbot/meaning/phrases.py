"""Match a player's sentence against a rule's phrase, such as "I give|pay {to:player} {amount:int} [of my] points".

Letter case, commas and plurals do not matter. `a|b` is either word, `(a b | c)` either group, `[a b]` is optional, and
`{name:type}` is a slot: `int`, `player`, `word`, `text`, `quote` (text in quotes), `thing` (the name of one) or
`things` (several, in order).
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import inflection

from nomicbot.meaning.numbers import COUNT, number

MOST_WORDS = 80
_WIDTHS = {"int": 8, "player": 8, "word": 3, "text": MOST_WORDS, "quote": MOST_WORDS, "thing": 8, "things": MOST_WORDS}
_TOKEN = re.compile(r"'s\b|-?\w+|[^\w\s,]")
_SECOND = re.compile(rf"(?:[\s,]*+((?>{_TOKEN.pattern}))){{2}}")
_PIECE = re.compile(r"\{[^{}]*\}|[\w']+(?:\|[\w']+)+|" + _TOKEN.pattern)
_SLOT = re.compile(r"\{(\w+):(\w+)\}")
_REMARK = re.compile(
    r"[\s,(-]*(?:because\b|since\b|by announcement$|(?:under|per|using|as (?:allowed|permitted) by) r(?:ule )?\d+$"
    r"|as (?:promised|agreed|thanks|a (?:gift|thank))|(?:in|with) (?:thanks|gratitude)|(?:right )?now$|please$|too$"
    r"|(?:again|today|this cycle|this week)$"
    r"|for (?:fun$|(?:being|helping|writing|voting|judging|the|that|his|her|eir|their)\b)"
    r"(?!.*\b(?:each|every|next|per)\b))",
    re.IGNORECASE,
)


class Node(NamedTuple):
    """A word to match, a slot to fill, or (with neither) a fork. Successors are places in the list of nodes."""

    following: list[int]
    words: frozenset[str] = frozenset()
    slot: tuple[str, str] | None = None


class Match(NamedTuple):
    slots: dict[str, Any]
    doubt: str | None
    """Why the sentence only nearly fits."""
    rest: str = ""
    """The words at its end that the phrase does not have."""


def second_word(sentence: str) -> str:
    """Folded. It is the verb of a sentence that begins with "I"."""
    return found[1].casefold() if (found := _SECOND.match(sentence)) else ""


class Words:
    """A sentence cut into tokens."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text[: MOST_WORDS * 30]))[:MOST_WORDS]
        self.folded = [token[0].casefold() for token in self.tokens]

    def between(self, start: int, stop: int) -> str:
        return self.text[self.tokens[start].start() : self.tokens[stop - 1].end()]

    def after(self, place: int) -> str:
        return self.text[self.tokens[place - 1].end() :].strip(" .!") if place else self.text


@cache
def _count() -> re.Pattern[str]:
    return re.compile(rf"#?({COUNT})", re.IGNORECASE)


@lru_cache(4096)
def _forms(word: str) -> frozenset[str]:
    word = word.casefold()
    if len(word) < 3:
        return frozenset({"a", "an"} if word in ("a", "an") else {word})
    return frozenset({word, inflection.pluralize(word), inflection.singularize(word), word.removesuffix("s")})


class Phrase:
    def __init__(self, pattern: str) -> None:
        """Raises ValueError, for the rule's author, if the pattern is ill-formed."""
        self.pattern = pattern
        self._nodes = [Node([])]
        self._slots: set[str] = set()
        pieces = _PIECE.findall(pattern.rstrip("."))[::-1]
        self._end = self._choice(pieces, 0, None)
        self.verbs = self._second_words()

    def _choice(self, pieces: list[str], start: int, closer: str | None) -> int:
        ends, last = [start] if closer == "]" else [], start
        while (piece := pieces.pop() if pieces else None) != closer:
            if piece is None or piece in (")", "]"):
                raise ValueError(f'the brackets in "{self.pattern}" do not balance')
            if piece == "|":
                ends, last = [*ends, last], start
            elif piece in ("(", "["):
                last = self._choice(pieces, last, ")" if piece == "(" else "]")
            else:
                last = self._add([last], self._node(piece))
        return self._add([*ends, last], Node([]))

    def _node(self, piece: str) -> Node:
        if not piece.startswith("{"):
            return Node([], frozenset().union(*map(_forms, piece.split("|"))))
        name, _, kind = piece.strip("{}").partition(":")
        if kind not in _WIDTHS or not name.isidentifier():
            raise ValueError(f"{piece} is not a slot such as {{n:int}}, {{who:player}}, {{w:word}} or {{t:text}}")
        self._slots.add(name)
        return Node([], slot=(name, kind))

    def _add(self, before: list[int], node: Node) -> int:
        for place in before:
            self._nodes[place].following.append(len(self._nodes))
        self._nodes.append(node)
        return len(self._nodes) - 1

    def _next(self, place: int) -> list[int]:
        """Forks can rejoin, so each is passed through only once."""
        found, seen, stack = [], set(), list(self._nodes[place].following)
        while stack:
            if (following := stack.pop()) not in seen:
                seen.add(following)
                node = self._nodes[following]
                if node.words or node.slot or following == self._end:
                    found.append(following)
                else:
                    stack += node.following
        return found

    def _second_words(self) -> frozenset[str] | None:
        """What a matching sentence must have after its "I", or None if that could be anything."""
        firsts = self._next(0)
        seconds = [self._nodes[second] for first in firsts for second in self._next(first)]
        if all(self._nodes[first].words for first in firsts) and all(node.words for node in seconds):
            return frozenset().union(*(node.words for node in seconds))
        return None

    def match(
        self, words: Words, player: Callable[[str], str | None], is_thing: Callable[[str], bool] = bool
    ) -> Match | None:
        """A full match if there is one; else one that fits but for a name or its last words; else None."""
        best: Match | None = None
        seen = set()
        stack: list[tuple[int, int, dict[str, Any], str | None]] = [(0, 0, dict.fromkeys(sorted(self._slots)), None)]
        while stack:
            place, at, slots, doubt = stack.pop()
            if (place, at, doubt is None) in seen:
                continue
            seen.add((place, at, doubt is None))
            if place == self._end:
                rest = words.after(at)
                if not doubt and not rest:
                    return Match(slots, None)
                if rest and not _REMARK.match(rest):
                    doubt = doubt or f'the words "{rest[:60]}" are not part of that action'
                if best is None or (best.doubt and not doubt):
                    best = Match(slots, doubt, rest)
            for following in reversed(self._nodes[place].following):
                node = self._nodes[following]
                if node.slot:
                    name, kind = node.slot
                    for stop in range(min(at + _WIDTHS[kind], len(words.tokens)), at, -1):
                        value, why = _fill(kind, words.between(at, stop), player, is_thing)
                        if value is not None:
                            stack.append((following, stop, slots | {name: value}, doubt or why))
                elif not node.words:
                    stack.append((following, at, slots, doubt))
                elif at < len(words.tokens) and words.folded[at] in node.words:
                    stack.append((following, at + 1, slots, doubt))
        return best

    def example(self, **slots: str) -> str:
        """The plainest sentence that fits, with its slots in capitals."""
        text, count = self.pattern.rstrip("."), 1
        while count:
            text, count = re.subn(r"\[[^\[\]]*\]", "", text)
        text, count = re.sub(r"(?<=[\w'])(?:\|[\w']+)+(?![^(]*\))", "", text), 1
        while count:
            text, count = re.subn(r"\(([^()|]*)[^()]*\)", r"\1", text)
        names = {"int": "N", "player": "PLAYER", "quote": '"TEXT"'}
        return " ".join(_SLOT.sub(lambda it: slots.get(it[1]) or names.get(it[2], it[1].upper()), text).split())


def items(text: str) -> list[str]:
    """Of `Bob, Carol and Dave`, or `Bob > Carol`."""
    return re.split(r"(?:\s*[,>]|\s+(?:and|then)\b)+\s*", text.strip())


def _fill(
    kind: str, text: str, player: Callable[[str], str | None], is_thing: Callable[[str], bool]
) -> tuple[Any, str | None]:
    if kind == "quote":
        found = re.fullmatch(r"\"([^\"]*)\"|'(.*)'", text)
        return (found[1] or found[2] or "", None) if found else (None, None)
    if kind == "thing":
        if is_thing(text):
            return text, None
        named = re.fullmatch(r"(?:the )?(?:[A-Z]\w*|\w+ \d+)", text)
        return (text, f"nothing is called {text}") if named else (None, None)
    if kind == "things":
        # The first of `Tickets 1 and 2` is no name by itself.
        found_each = [_fill("thing", re.sub(r"^\w+s (?=\d+$)", "", it), player, is_thing) for it in items(text)]
        whole = all(value is not None for value, _ in found_each)
        return (text, next((why for _, why in found_each if why), None)) if whole else (None, None)
    if kind == "int":
        if found := _count().fullmatch(text):
            return number(found[1]), None
        return (
            (0, f"{text} is not a whole number from 0 up") if re.fullmatch(r"-\d+|-?\d*\.\d+", text) else (None, None)
        )
    if kind == "player":
        if name := player(text):
            return name, None
        return (text, f"no player is called {text}") if text.istitle() and text.isalpha() else (None, None)
    if kind == "word":
        return (found[2], None) if (found := re.fullmatch(r"([\"']?)(\w+)\1", text)) else (None, None)
    return text, None


phrase = lru_cache(4096)(Phrase)
