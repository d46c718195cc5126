"""Ballots laid out in columns: marks under proposals' numbers, or crosses under FOR and AGAINST."""

from typing import NamedTuple

from nomicbot.readers.messages.layout.page import Page
from nomicbot.readers.messages.layout.shapes import Shape

_MARK = r"(?:\*?\d?x?(?:for|against|[fayn])|(?-i:\d?[FA]/?\d?[FA]+)|[-*xp.+?]|present|abstain|yes|no)(?![^\s|])"
_NUMBERS = r"(?:(?:[a-z.#]+:?[ \t|]+)?(?:p?\d{1,9}(?:[ \t|]+|(?=\n)))++\n[ \t|]*+)"
_GRID = Shape(
    rf"(?P<numbers>{_NUMBERS}{{1,6}})(?:[-=+| \t]*+\n)*+"
    rf"(?P<rows>(?:[ \t|]*+(?:(?!{_MARK})[^\s|]+[ \t|]++){{0,3}}(?:{_MARK}[ \t|]*+)++\n){{1,50}})",
    "4  5  6\n\nBob  F  A  F\n",
)
_CELL = Shape(r"[^\s|]+", "F")
_MARKED = Shape(_MARK, "2F")
_HEADER = Shape(r"(?:[\w#.]+[ \t|]+){0,3}?(?:for[ \t|]+against|against[ \t|]+for)\b[^\n.]*", "No.  FOR  AGAINST")
_COLUMN = Shape(r"\b(?:for|against|present|abstain)\b", "FOR")
_CROSSED_ROW = Shape(r"(?:\n[-=+|\t ]{3,200})?\n([|\t ]*+(?:prop\w* |p|#)?(\d{1,9})\b[^\n]{0,200})", "\n4   X")
_CROSS = Shape(r"(?<![^\s|\[(])[x*\u2713\u2714](?![^\s|\])])", "X")


class Grid(NamedTuple):
    cells: list[tuple[int | None, str]]
    """Each mark, with the proposal that it stands squarely under or beside, if any."""
    voters: list[str]
    """The start of each row of marks."""
    end: int


def grid_at(page: Page, at: int) -> Grid | None:
    """The cells are those of its first row."""
    if found := _GRID.match(page.text, at):
        numbers = (page.margin(at) + found["numbers"]).expandtabs().rstrip().split("\n")
        rows = (page.margin(found.start("rows")) + found["rows"]).expandtabs().rstrip("\n").split("\n")
        if len(columns := _columns(numbers)) > 1 or len(numbers) > 1:
            return Grid(_under(columns, rows[0]), [row.strip("| \t")[:30] for row in rows], found.end())
    return _crosses(page, at) if _HEADER.match(page.text, at) else None


def _columns(rows: list[str]) -> dict[int, int]:
    """Numbers may be written downwards, and a digit that is left out is the one to its left."""
    cells = [
        {cell.end(): cell[0].lstrip("Pp") for cell in _CELL.finditer(row) if cell[0][-1].isdigit()} for row in rows
    ]
    digits = dict.fromkeys(cells[-1], "")
    for row in cells:
        digit = ""
        for place in digits:
            digit = row.get(place, digit)
            digits[place] += digit
    return {place: int(number) for place, number in digits.items()}


def _under(columns: dict[int, int], row: str) -> list[tuple[int | None, str]]:
    cells = list(_CELL.finditer(row))
    marks = [cell for cell in cells if _MARKED.fullmatch(cell[0])]
    if len(cells) > len(marks) and marks[0].end() not in columns and row[marks[0].start() - 2].isalpha():
        del marks[0]  # The initial of "Ann A".
    if len(marks) == len(columns):
        return [(number, mark[0]) for number, mark in zip(columns.values(), marks, strict=True)]
    return [(columns.get(mark.end()), mark[0]) for mark in marks]


def _crosses(page: Page, at: int) -> Grid | None:
    header, end = (page.margin(at) + page.line(at)).expandtabs(), page.line_end(at)
    cells: list[tuple[int | None, str]] = []
    while len(cells) < 200 and (found := _CROSSED_ROW.match(page.text, end)):
        row, end = found[1].expandtabs(), found.end()
        if marked := [_column(header, row, cross.start()) for cross in _CROSS.finditer(row)]:
            cells.append((int(found[2]), marked[0] if len(marked) == 1 else "?"))
    return Grid(cells, [""], end) if cells else None


def _column(header: str, row: str, at: int) -> str:
    for name in _COLUMN.finditer(header):
        in_cell = header.count("|", 0, name.start()) == row.count("|", 0, at)
        if in_cell if "|" in header else name.start() <= at < name.end():
            return name[0]
    return "?"
