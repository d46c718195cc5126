"""The sender's own words as one string, with a mark where each quote stood."""

from collections.abc import Iterable
from functools import cached_property

from nomicbot.letter import Line
from nomicbot.readers.messages.layout.brackets import pair_blocks
from nomicbot.readers.messages.layout.quotes import Quote
from nomicbot.readers.messages.layout.shapes import Shape

QUOTE = "\0"
FULL_LINE = 56
"""A line this long may have been ended by a mail program."""
_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb\u00a0", '\'\'""""" ')
_PARAGRAPH_END = Shape(r"\n(?=\n|\0|\Z)", "One.\n\nTwo.")
_SPACE = Shape(r"\s*+", " ")


class Page:
    def __init__(self, lines: Iterable[Line]) -> None:
        self.quotes: dict[int, Quote] = {}
        """By the offset of the line that stands for each."""
        self.unclosed: set[str] = set()
        """The kinds of ruled line that have been sought in vain."""
        self._paragraph = range(0)
        """The last that was measured. Each of its sentences may ask again."""
        own: list[str] = []
        size, attribution, attributing = 0, "", False
        quote: Quote | None = None
        for line in lines:
            kind, text, depth = line
            if kind == "own" and (text or quote is None):
                quote, attributing = None, False
                own.append(text.replace(QUOTE, " "))
                size += len(text) + 1
            elif kind in ("own", "quoted", "attribution"):
                # A second attribution begins another writer's words.
                if quote is None or (kind == "attribution" and not depth and not attributing):
                    quote = self.quotes[size] = Quote(attribution)
                    own.append(QUOTE)
                    size += 2
                if kind == "attribution" and depth <= 1 and (attributing or not quote.lines):
                    quote.attribution = attribution = f"{attribution[:400]} {text}" if attributing else text
                attributing = (kind == "attribution" or not text) and (attributing or (not quote.lines and bool(text)))
                quote.lines.append(line)
        self.raw = "\n".join(own) + "\n"
        self.text = self.raw if self.raw.isascii() else self.raw.translate(_STRAIGHT)
        """With straight quotation marks, and at the same offsets as `raw`."""
        for quote in self.quotes.values():
            quote.survey()

    @cached_property
    def blocks(self) -> dict[int, int]:
        return pair_blocks(self.text) if "}" in self.text or "```" in self.text else {}

    def verbatim(self, start: int, end: int) -> str:
        """The text as it was written, with any quoted lines back in place."""
        first, *pieces = self.raw[start:end].split(QUOTE)
        parts, at = [first], start + len(first)
        for piece in pieces:
            parts += "\n".join(f"{'>' * depth} {text}" if depth else text for _, text, depth in self.quotes[at].lines)
            parts.append(piece)
            at += 1 + len(piece)
        return "".join(parts)

    def next_word(self, at: int) -> int:
        return _SPACE.skip(self.text, at)

    def line_end(self, at: int) -> int:
        end = self.text.find("\n", at)
        return end if end >= 0 else len(self.text)

    def line(self, at: int) -> str:
        """The rest of the line."""
        return self.text[at : self.line_end(at)]

    def starts_line(self, at: int) -> bool:
        return self.text[at - 1] == "\n" or not self.margin(at).strip()

    def paragraph_end(self, at: int) -> int:
        if at not in self._paragraph:
            found = _PARAGRAPH_END.search(self.text, at)
            self._paragraph = range(at, (found.start() if found else len(self.text)) + 1)
        return self._paragraph.stop - 1

    def passage_end(self, at: int) -> int:
        """Where the next quote begins, or the page ends."""
        end = self.text.find(QUOTE, at)
        return end if end >= 0 else len(self.text)

    def margin(self, at: int) -> str:
        """What stands before `at` on its line, within reason."""
        before = self.text[max(at - 200, 0) : at]
        return before[before.rfind("\n") + 1 :]

    def is_wrapped(self, end: int) -> bool:
        """Whether the line that ends here is so full that a mail program may have ended it."""
        line = self.margin(end)
        return len(line) >= FULL_LINE and "   " not in line.lstrip() and self.text[end + 1 : end + 2] not in "\n\0"

    def indent(self, at: int) -> int:
        margin = self.margin(at).expandtabs()
        return len(margin) - len(margin.lstrip())

    def indented_end(self, at: int, depth: int) -> int:
        """The end of the lines from `at` that are indented by more than `depth`."""
        end = self.line_end(at)
        while (word := self.next_word(end)) < len(self.text) and self.indent(word) > depth:
            end = self.line_end(word)
        return end
