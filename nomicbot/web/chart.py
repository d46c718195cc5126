"""The geometry of the chart of scores, in percentages of its width and height, so that it fits any screen."""

from itertools import count
from typing import NamedTuple

MOST_LINES = 6
_MOST_BANDS = 5


class Chart(NamedTuple):
    paths: dict[str, str]
    """Each player's line, as the data of an SVG path."""
    ends: dict[str, float]
    levels: list[tuple[int, float]]
    start: int
    stop: int


def chart(series: dict[str, list[tuple[int, int]]], start: int, now: int) -> Chart:
    points = [point for line in series.values() for point in line]
    stop = max(now, start + 1, *(time for time, _ in points))
    low, high = min([0, *(score for _, score in points)]), max([5, *(score for _, score in points)])
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(step for step in steps if high - low <= step * _MOST_BANDS)
    low, high = low // step * step, -(-high // step) * step

    def x(time: int) -> float:
        # The margin lets a change at the last moment show as a step.
        return round(96 * (time - start) / (stop - start), 2)

    def y(score: int) -> float:
        return round(100 * (high - score) / (high - low), 2)

    paths = {
        name: f"M{x(first[0])} {y(first[1])}{''.join(f'H{x(time)}V{y(score)}' for time, score in rest)}H100"
        for name, (first, *rest) in series.items()
    }
    ends = {name: y(line[-1][1]) for name, line in series.items()}
    return Chart(paths, ends, [(score, y(score)) for score in range(low, high + 1, step)], start, stop)
