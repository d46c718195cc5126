"""Renders the plain-text templates. A file in a game's own templates/ folder overrides the shipped one."""

import logging
import re
import textwrap
from collections.abc import Iterable, MutableMapping, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, TemplateError, select_autoescape

from nomicbot import shipped, times
from nomicbot.engine.faults import MISTAKES
from nomicbot.engine.records import Result
from nomicbot.reports import diffs, layout, runs

log = logging.getLogger(__name__)

WIDTH = 72
_LONGEST_WITH_HTML = 40_000
"""Gmail cuts off HTML at about 100 KB."""
_REPLIES = re.compile(r"\b(?:re: ?){2,}", re.IGNORECASE)
_REPLY = re.compile(r"(?:\[[^\]]*\] ?)?(?:re|aw|sv):", re.IGNORECASE)
_LIST_MARK = re.compile(r"\s*(?:(?:[-*]|\(?\w{1,2}[.)])\s+)?")


def wrap(text: object, first: str = "", rest: str | None = None) -> str:
    """One paragraph. A word is never split, since it may be a link or a Message-ID."""
    return _wrap(" ".join(str(text).split()), first, " " * len(first) if rest is None else rest)


def _wrap(text: str, indent: str, rest: str) -> str:
    lines, start = [], 0
    while len(text) - start > (room := max(WIDTH - len(indent), 20)):
        cut = text.rfind(" ", start + 1, start + room + 1)
        if cut < 0 and (cut := text.find(" ", start + room)) < 0:
            break
        lines.append(indent + text[start:cut])
        start, indent = cut + 1, rest
    return "\n".join([*lines, indent + text[start:]])


def hanging(text: object, indent: int, first: str | None = None) -> str:
    """Like `wrap`, but each line of the text is a paragraph of its own."""
    margin = " " * indent
    head, *tail = str(text).strip().splitlines() or [""]
    return "\n".join([wrap(head, first or margin, margin), *(_wrap(line, margin, margin).rstrip() for line in tail)])


def shown(value: object) -> str:
    """Any stored value, on one line."""
    if isinstance(value, dict):
        return ", ".join(f"{name} {shown(item)}" for name, item in value.items())
    return ", ".join(map(shown, value)) if isinstance(value, list) else str(value) or '""'


@lru_cache(4096)
def block(text: str, indent: int = 4) -> str:
    """Someone's own lines, indented. Long ones are folded, unless there is code, which must stay exact."""
    margin = " " * indent
    exact = "import " in text and "def " in text
    lines = []
    for line in textwrap.dedent(text).strip("\n").splitlines():
        if exact or len(line) <= WIDTH:
            lines.append((margin + line).rstrip())
        else:
            mark = _LIST_MARK.match(line)
            lines.append(_wrap(line, margin, margin + " " * min(mark.end() if mark else 0, 12)))
    return "\n".join(lines)


def count(amount: int, singular: str, plural: str | None = None) -> str:
    return f"{amount} {singular if abs(amount) == 1 else plural or singular + 's'}"


def numbered(numbers: Iterable[int], noun: str) -> str:
    """Such as "Proposals 4, 6-9"."""
    ordered = sorted(set(numbers))
    runs = [[number for _, number in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])]
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{noun}{'s' if len(ordered) > 1 else ''} {ranges}"


def sentence(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("" if text.rstrip('"').endswith((".", "?", "!")) else ".")


def stopped(quotation: str) -> str:
    """In quotation marks, with a full stop after them if there is none inside."""
    return f'"{quotation}"' + ("" if quotation.rstrip('"').endswith((".", "?", "!")) else ".")


def named(results: Iterable[Result], argument: str, *actions: str) -> list[int]:
    """The numbers given for an argument of what succeeded, in these actions or else in any."""
    done = (it.arguments.get(argument) for it in results if it.ok and (not actions or it.action in actions))
    return list(dict.fromkeys(number for number in done if isinstance(number, int)))


def mailto(address: str, subject: str, body: str) -> str:
    return f"mailto:{quote(address, '@')}?subject={quote(subject)}&body={quote(body).replace('.', '%2E')}"


def reply_to(subject: str, otherwise: str) -> str:
    subject = _REPLIES.sub("Re: ", " ".join(subject.split())[:200])
    return otherwise if not subject else subject if _REPLY.match(subject) else f"Re: {subject}"


FILTERS = {
    "wrap": wrap,
    "hanging": hanging,
    "block": block,
    "squeeze": lambda text: " ".join(text.split()),
    "shown": shown,
    "weighed": lambda voter: "{} ({})".format(*voter),
    "count": count,
    "padded": lambda text, width: str(text)[:width].ljust(width),
    "numbered": numbered,
    "named": named,
    "sentence": sentence,
    "stopped": stopped,
    "mailto": mailto,
    "passages": diffs.passages,
    "reflow": layout.reflow,
    "runs": runs.runs,
    "reply_to": reply_to,
    "time": times.written,
    "day": lambda time: times.written(time)[:10],
    "period": times.spoken,
}


class QuickEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own ChainMap is gone through, slowly, for every rendering and import."""
        return {**self.globals, **(d or {})}

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Filters such as `map` ask records for items, which Jinja finds only by way of an exception."""
        if type(argument) is str and not hasattr(obj, "__getitem__"):
            return self.getattr(obj, argument)
        return super().getitem(obj, argument)


def _environment(folders: list[Path]) -> Environment:
    environment = QuickEnvironment(
        loader=FileSystemLoader(folders, encoding="utf-8-sig"),
        autoescape=select_autoescape(["html"]),
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    environment.filters.update(FILTERS)
    return environment


@lru_cache(1)
def _shipped() -> Environment:
    return _environment([shipped.folder("templates")])


class Writer:
    """Templates are named without their ".txt". The first line of each is the subject of its message."""

    def __init__(self, folder: Path) -> None:
        self._own = folder / "templates"

    @cached_property
    def _environment(self) -> Environment:
        return _environment([self._own, shipped.folder("templates")]) if self._own.is_dir() else _shipped()

    def render(self, template: str, /, **data: Any) -> str:
        return self._environment.get_template(f"{template}.txt").render(data).strip("\n")

    def html(self, subject: str, body: str, speaker: str, ballot: Sequence[int]) -> str | None:
        """The HTML part of a message, if it can have one. The plain part is complete without it."""
        if len(body) > _LONGEST_WITH_HTML:
            return None
        data = {"subject": subject, "parts": layout.parts(body, ballot), "speaker": speaker, "ballot": ballot}
        try:
            return self._environment.get_template("mail/part.html").render(data)
        except (TemplateError, *MISTAKES):
            log.exception("The template mail/part.html failed")
            return None

    def part(self, macro: str, /, *arguments: Any, file: str = "parts.txt") -> str:
        """One of the pieces that templates share, for pages that say the same as the mail."""
        return str(getattr(self._environment.get_template(file).module, macro)(*arguments))

    def render_shipped(self, template: str, /, **data: Any) -> str:
        """The last resort: nothing, if even that fails."""
        try:
            return _shipped().get_template(f"{template}.txt").render(data).strip("\n")
        except (TemplateError, *MISTAKES):
            return ""
