"""Long posts in parts, since a list holds what is over its size limit."""

from collections.abc import Callable


def split(body: str, fits: Callable[[str], bool]) -> list[str]:
    """Pieces that each fit and that join to make the body, cut between paragraphs wherever there are any."""
    if fits(body) or len(body) < 2:
        return [body]
    middle, margin = len(body) // 2, len(body) // 4
    cut = middle
    for gap in ("\n\n", "\n", " "):
        if (found := body.rfind(gap, margin, middle + margin // 2)) >= 0:
            cut = found + len(gap)
            break
    return [*split(body[:cut], fits), *split(body[cut:], fits)]
