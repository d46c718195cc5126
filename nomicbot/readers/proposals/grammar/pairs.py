"""Which delimiter closes which, worked out once so that an unclosed one costs nothing more."""

import re

DOUBLE_QUOTES = '"\u201c\u201d\u201e'
_QUOTE = re.compile(f"[{DOUBLE_QUOTES}]")
_OPENS = re.compile(r"""(?<![^\s(\[{/:\u2014-])(?:["\u201c\u201e](?![\s)\]]|[.,;:]+(?:\s|\Z)|\Z|"(?!\w)))""")


def brackets(text: str, opener: str, closer: str) -> dict[int, int]:
    """For each opener that is closed, the offset of its closer."""
    closers, waiting = {}, []
    for mark in re.finditer(f"[{re.escape(opener + closer)}]", text):
        if mark[0] == opener:
            waiting.append(mark.start())
        elif waiting:
            closers[waiting.pop()] = mark.start()
    return closers


def quotes(text: str) -> dict[int, int]:
    """For each quote mark, where the quotation would close if that mark opened one.

    People mix straight and curly marks and nest them unescaped, so an inner mark is judged by what is beside it.
    """
    closers: dict[int, int] = {}
    marks = [mark.start() for mark in _QUOTE.finditer(text)]
    for mark, following in zip(marks[-2::-1], marks[::-1], strict=False):
        adjacent = following == mark + 1
        if not (text[following + 1 : following + 2].isalnum() if adjacent else _OPENS.match(text, following)):
            closers[mark] = following
        elif closers.get(following, -1) in closers:
            closers[mark] = closers[closers[following]]
    return closers
