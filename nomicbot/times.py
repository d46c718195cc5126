"""Times are whole seconds since the epoch, and lengths of time are whole seconds."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from time import gmtime, strftime

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
UNITS = {"week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
NEVER = 253_402_300_799
"""The last second of the year 9999, beyond which no date can be written."""


def duration(text: str) -> int:
    """Read "24 hours"."""
    found = re.fullmatch(rf"(\d{{1,9}})\s*({'|'.join(UNITS)})s?", text.strip().lower())
    if not found:
        raise ValueError(f'{text!r} is not a length of time such as "24 hours"')
    return int(found[1]) * UNITS[found[2]]


def instant(text: str) -> int:
    """Read ISO 8601, or "2027-01-06 00:00 UTC". A time with no zone is in UTC."""
    try:
        time = datetime.fromisoformat(text.strip().upper().removesuffix("UTC").strip())
    except ValueError:
        raise ValueError(f"{text!r} is not a time such as 2027-01-05T12:00Z") from None
    if not 1 < time.year < 9999:
        raise ValueError(f"{text!r} is too far from the present")
    return int(time.replace(tzinfo=time.tzinfo or UTC).timestamp())


def iso(time: int) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat()


@lru_cache(256)
def written(time: int) -> str:
    """In the form that a ruling accepts."""
    return strftime("%Y-%m-%d %H:%M:%S UTC" if time % MINUTE else "%Y-%m-%d %H:%M UTC", gmtime(time))


def spoken(seconds: int) -> str:
    """In the largest unit that divides it, except that a day or two is told in hours."""
    unit = next(u for u, size in UNITS.items() if seconds % size == 0 and (size <= HOUR or seconds > 2 * DAY))
    count = seconds // UNITS[unit]
    return f"{count} {unit}{'' if count == 1 else 's'}"


def next_week(time: int) -> int:
    """A week begins on Monday at 00:00 UTC, and the epoch was a Thursday."""
    return time - (time + 3 * DAY) % WEEK + WEEK


def month_start(time: int) -> int:
    """The first instant of its month, in UTC."""
    return time - time % DAY - (datetime.fromtimestamp(time, UTC).day - 1) * DAY
