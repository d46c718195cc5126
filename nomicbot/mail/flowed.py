"""format=flowed (RFC 3676)."""

_SIGNATURE = "-- "
# A list glues its footer to the last line, even if that ends in a space.
_FOOTER = "_" * 20


def unflow(text: str, *, delete_space: bool) -> str:
    """Join the lines that the sender's client broke, and undo space-stuffing."""
    pieces: list[str] = []
    flowing, depth = False, 0
    for line in text.split("\n"):
        content = line.lstrip(">")
        marks = len(line) - len(content)
        content = content.removeprefix(" ")
        if not flowing or marks != depth or content == _SIGNATURE or content.startswith(_FOOTER):
            pieces.append(f"\n{line[:marks]} " if marks else "\n")
        elif not content:
            # A space typed at the end of a paragraph must not swallow the blank line after it.
            pieces.append(f"\n{line[:marks]}")
        flowing, depth = content.endswith(" ") and content != _SIGNATURE and not content.isspace(), marks
        pieces.append(content[:-1] if flowing and delete_space else content)
    return "".join(pieces)[1:]
