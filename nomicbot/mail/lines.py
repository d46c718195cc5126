"""Tell the sender's own lines from quotes, attributions, signatures and footers.

Where a line could be either the sender's or someone else's, it is not the sender's: a missed action costs a second
message, and an invented one can cost the game.
"""

import re

from nomicbot.letter import Line, LineKind
from nomicbot.mail import enclosed, quotes, trailers
from nomicbot.mail.attributions import ENDINGS, Attribution, attribution, ends_wrapped_attribution
from nomicbot.mail.blocks import blocks
from nomicbot.mail.characters import visible_rows

# Twice as fast as calling Line, whose constructor is written in Python.
_new = tuple.__new__
_QUOTED_ONCE = re.compile(r">(?:$| ++[A-Za-z0-9][^>]{0,16}+(?:$|(?<=[^>]{17})))").match
_MAYBE_MARKS = frozenset(">|:")
_BLANK = Line("own", "")
_PLAIN_START = frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789")


def classify(text: str, *, is_reply: bool = False) -> list[Line]:
    """Each line of a text. `is_reply` says that the message answers another, and does not forward it."""
    rows = visible_rows(text := trailers.unglued(text))
    if rows == [""]:
        return []
    # A closing brace is a quote mark only where nothing was opened.
    marks = "}" if "\n} " in text and "{" not in text else ""
    return _Reader(rows, blocks(rows, text), marks, is_reply).read()


class _Reader:
    """Reads from top to bottom, making one line for each row."""

    def __init__(self, rows: list[str], blocks: dict[int, int], marks: str, is_reply: bool) -> None:
        self.rows = rows
        self.blocks = blocks
        self.marks = marks
        self.is_reply = is_reply
        self.lines: list[Line] = []
        self.kind: LineKind = "own"
        """What a row is here if nothing marks it as anything else."""
        self.depth = 0
        """How many messages, enclosed without quote marks, we are inside."""
        self.open_pairs: list[int] = []
        self.open_rules: set[str] = set()
        self.next_marked = 0
        self.run_on: dict[int, Line] = {}

    def read(self) -> list[Line]:
        lines, blank = self.lines, _BLANK
        for number, row in enumerate(self.rows):
            if number < len(lines):
                continue
            if not row:
                if blank.kind != self.kind or blank.depth != self.depth:
                    blank = Line(self.kind, "", self.depth)
                lines.append(blank)
            elif row[0] == ">" and _QUOTED_ONCE(row):
                lines.append(_new(Line, ("quoted", row[2:], self.depth + 1)))
            elif self._is_prose(number, row) or (
                len(row) == 1 and row not in quotes.RARE_MARKS and number not in self.blocks
            ):
                lines.append(_new(Line, (self.kind, row, self.depth)))
            else:
                self._read_row(number, row)
        if self.run_on:
            return [line for n, last in enumerate(lines) for line in (self.run_on.get(n), last) if line]
        return lines

    def _is_prose(self, number: int, row: str) -> bool:
        """Most rows bear none of the marks that `_read_row` looks for."""
        return (
            row[0] in _PLAIN_START
            and ":" not in row
            and ">" not in row
            and row.isascii()
            and number not in self.blocks
            and not row.endswith(ENDINGS)
            and not (len(row) <= 30 and number and self.lines[-1].depth > self.depth)
            and not trailers.opening(row)
        )

    def _read_row(self, number: int, row: str) -> None:
        text = row.lstrip()
        start = text[0]
        if (start in _MAYBE_MARKS or start in self.marks or ">" in text[:18]) and self._quote(number, row):
            return
        if number in self.blocks and self.kind == "own":
            self._extend("own", self.blocks[number] + 1)
            return
        if start in "-_=*~" and self._ruled(number, text):
            return
        if (":" in text or not text.isascii()) and self._headed(number, text):
            return
        if text.endswith(ENDINGS) and self._attributed(number):
            return
        if (trailer := trailers.opening(text)) and not self.depth and trailers.is_tagline(trailer):
            self.lines.append(Line("signature", row))
            return
        if trailer and self.kind != "footer" and trailers.starts_footer(trailer, self.rows, number):
            self._take_rule("footer")
            self.kind, self.depth = "footer", 0
        elif self._is_overflow(number):
            self.lines.append(self.lines[-1]._replace(text=row))
            return
        self.lines.append(_new(Line, (self.kind, row, self.depth)))

    def _extend(self, kind: LineKind, end: int, depth: int = 0) -> None:
        self.lines += [_new(Line, (kind, row, depth)) for row in self.rows[len(self.lines) : end]]

    def _quote(self, number: int, row: str) -> bool:
        if row.startswith(">From ") and quotes.is_escaped_from(self.rows, number):
            self.lines.append(Line(self.kind, row[1:], self.depth))
            return True
        if not self.depth and (end := quotes.groupwise_end(self.rows, number)) > number:
            self._extend("attribution", end)
            self._enclose()
            return True
        depth, text = quotes.unquote(row, self.marks)
        if not depth or (number and row[0].isalpha() and self._leaves_bracket_open(number - 1)):
            return False
        self.lines.append(_new(Line, ("quoted", text, self.depth + depth)))
        if depth == 2 and not (number and self.lines[-2].depth > self.depth):
            self._extend("quoted", quotes.bracketed_end(self.rows, number), self.depth + 1)
        return True

    def _leaves_bracket_open(self, number: int) -> bool:
        return self.lines[number].kind != "quoted" and self.rows[number].rfind("<") > self.rows[number].rfind(">")

    def _is_overflow(self, number: int) -> bool:
        inside = 0 < number < len(self.rows) - 1 and self.lines[-1].depth > self.depth
        return inside and quotes.is_overflow(*self.rows[number - 1 : number + 2])

    def _ruled(self, number: int, text: str) -> bool:
        """A signature's dashes, a footer's ruled line, or a banner."""
        if text == "--" and self.kind == "own" and len(self.rows[number]) <= 3:
            self.kind = "signature"
        elif trailers.is_rule(text):
            if trailers.rules_off_footer(self.rows, number, closes_passage=text in self.open_rules):
                self.kind, self.depth = "footer", 0
            elif self.kind == "own":
                self.open_rules ^= {text}
        elif self.open_pairs and enclosed.closes_pair(text):
            self._extend("attribution", number + 1)
            # Text goes back to its writer only if no other message, with no end of its own, was begun since.
            if self.open_pairs.pop() == self.depth:
                self.depth -= 1
                self.kind = "quoted" if self.depth else "own"
            return True
        else:
            return self._bannered(number, text)
        self._extend(self.kind, number + 1, self.depth)
        return True

    def _headed(self, number: int, text: str) -> bool:
        if not enclosed.field_of(text):
            return text[-1] == ":" and " " in text and self._bannered(number, text)
        ruled = bool(self.lines) and trailers.is_rule(self.lines[-1].text)
        end = enclosed.header_block(self.rows, number, announced=ruled)
        if end > number:
            self._take_rule("attribution")
            # MH's reply form indents a few headers above a marked quote.
            cites = self.is_reply and not self.lines and self.rows[0][0] == " " and self._is_marked(self._next_row(end))
            self._extend("attribution", end)
            if not cites:
                self._enclose()
        return end > number

    def _bannered(self, number: int, text: str) -> bool:
        if not enclosed.is_banner(text):
            return False
        # Outlook Express leaves its banner unmarked above a marked quote, which its user then answers below.
        answered_below = self.is_reply and text == "----- Original Message -----" and self._nothing_written()
        below = self._next_row(number + 1)
        end = enclosed.header_block(self.rows, below, announced=True)
        if answered_below and end == below < len(self.rows) and self.rows[below].startswith("From: "):
            end += 1
        self._extend("attribution", end if end > below else number + 1)
        if not (self._is_marked(self._next_row(end)) and (end == below or answered_below)) or enclosed.opens_pair(text):
            was_own = self.kind == "own" or bool(self.depth)
            self._enclose()
            if was_own and enclosed.opens_pair(text):
                self.open_pairs.append(self.depth)
        return True

    def _nothing_written(self) -> bool:
        return len(self.lines) < 5 and not any(line.text for line in self.lines)

    def _enclose(self) -> None:
        self.kind, self.depth = "quoted", self.depth + 1

    def _take_rule(self, kind: LineKind) -> None:
        """A ruled line just above belongs with what starts here, unless it closes a passage of the sender's."""
        for number in range(len(self.lines) - 1, max(len(self.lines) - 3, -1), -1):
            line = self.lines[number]
            if line.text:
                closes_passage = line.kind == "own" and line.text.lstrip() not in self.open_rules
                if line.depth <= self.depth and trailers.is_rule(line.text.lstrip()) and not closes_passage:
                    self.lines[number] = Line(kind, line.text)
                return

    def _attributed(self, number: int) -> bool:
        if " " not in self.rows[number] and not ends_wrapped_attribution(self.rows[number]):
            return False
        first = number
        while first > max(number - 2, 0) and self._is_running_text(first - 1):
            first -= 1
        found = attribution(self.rows[first : number + 1])
        if not found:
            return False
        below = self._next_row(number + 1)
        quote = self.rows[below] if below < len(self.rows) else ""
        marked = self._is_marked(below) or self._adopt_mark(quote, adjacent=below == number + 1)
        indented = _indent(quote) >= _indent(self.rows[number]) + 2
        if not (marked or indented or found.by_client or self._marked_row_after(number) < len(self.rows)):
            return False
        self._attribute(number, found)
        if marked:
            # A signature above the quote ends here, for the sender may answer between its lines.
            self.kind = "quoted" if self.depth else "own"
        elif quote.startswith("<<") and (end := quotes.bracketed_end(self.rows, below, ">>")) > below:
            self._extend(self.kind, below, self.depth)
            self._extend("quoted", end, self.depth + 1)
        elif indented and not found.never_marked:
            self._indented_quote(below)
        elif found.never_marked or (found.by_client and self._quote_is_unmarked(below)):
            self._enclose()
        return True

    def _is_running_text(self, number: int) -> bool:
        line = self.lines[number]
        return bool(line.text) and line.kind == self.kind and line.depth == self.depth

    def _attribute(self, number: int, found: Attribution) -> None:
        del self.lines[number + 1 - found.rows :]
        self._extend("attribution", number + 1)
        if found.column:
            row = self.rows[number]
            self.run_on[number] = Line(self.kind, row[: found.column].rstrip(), self.depth)
            self.lines[number] = Line("attribution", row[found.column :])

    def _adopt_mark(self, quote: str, adjacent: bool) -> bool:
        mark = quote.lstrip()[:1]
        if not mark or mark not in quotes.RARE_MARKS + quotes.BULLET_MARKS * (adjacent and quote[1:2] == " "):
            return False
        self.marks = "".join(sorted({*self.marks, mark}))
        return True

    def _indented_quote(self, start: int) -> None:
        margin = _indent(self.rows[len(self.lines) - 1]) + 2
        self._extend(self.kind, start, self.depth)
        end = start
        while end < len(self.rows) and _indent(self.rows[end]) >= margin:
            self._extend("quoted", end + 1, self.depth + 1)
            end = self._next_row(end + 1)

    def _quote_is_unmarked(self, start: int) -> bool:
        """Some write a line or two between the attribution and a marked quote; failing that, the quote starts here."""
        if start == len(self.rows) or self.rows[start].lstrip()[0] in '"\u201c{':
            return False
        marked = self._marked_row_after(start)
        if marked == len(self.rows):
            return True
        introductions = self.rows[max(marked - 2, start + 1) : marked]
        return any(row.endswith(ENDINGS) and attribution([row]) for row in introductions)

    def _next_row(self, number: int) -> int:
        while number < len(self.rows) and not self.rows[number]:
            number += 1
        return number

    def _is_marked(self, number: int) -> bool:
        return number < len(self.rows) and quotes.unquote(self.rows[number], self.marks)[0] > 0

    def _marked_row_after(self, number: int) -> int:
        # The search never goes back, so the whole reading stays linear.
        self.next_marked = max(self.next_marked, number)
        while self.next_marked < len(self.rows) and not self.rows[self.next_marked].lstrip().startswith(">"):
            self.next_marked += 1
        return self.next_marked


def _indent(row: str) -> int:
    return len(row[: len(row) - len(row.lstrip())].expandtabs())
