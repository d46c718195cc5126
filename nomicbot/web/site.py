"""Renders the pages. A file in a game's own templates/web/ folder overrides the shipped one."""

import logging
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec
from jinja2 import Environment, FileSystemLoader, TemplateError, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from nomicbot import shipped, times
from nomicbot.engine.faults import MISTAKES
from nomicbot.reports import writer
from nomicbot.reports.view import View
from nomicbot.store.game import Store
from nomicbot.web import links
from nomicbot.web.links import Links
from nomicbot.web.markup import Typesetter
from nomicbot.web.pages import Data, Missing, Pages
from nomicbot.web.sources import Indexes, Sources

log = logging.getLogger(__name__)

_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".atom": "application/atom+xml",
    ".json": "application/json",
}


class Document(NamedTuple):
    content: bytes
    media_type: str
    links: set[str]
    found: bool = True
    settled: bool = False
    """It cites nothing that is yet to be made, and offers no vote."""


@pass_context
def _cleaned(context: Context, value: object) -> object:
    """Every value that a template writes passes through here, so none can forget to mask an address."""
    if isinstance(value, Markup | int | float):
        return value
    return "" if value is None else context["typeset"].clean(str(value))


@pass_context
def _json(context: Context, value: object) -> Markup:
    def clean(item: object) -> object:
        if isinstance(item, dict):
            return {clean(key): clean(part) for key, part in item.items()}
        if isinstance(item, list):
            return [clean(part) for part in item]
        return context["typeset"].clean(item) if isinstance(item, str) else item

    return Markup(msgspec.json.format(msgspec.json.encode(clean(value)), indent=2).decode())


@lru_cache(4096)
def _worded(time: int, form: str) -> str:
    """As strftime, but with no 0 before the day of the month."""
    return links.formatted(time, form.replace("%d", links.formatted(time, "%d").lstrip("0")))


def _environment(*folders: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(folders, encoding="utf-8-sig"),
        autoescape=True,
        finalize=_cleaned,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update(writer.FILTERS, iso=times.iso, formatted=_worded, json=_json)
    environment.filters["urn"] = lambda name: uuid.uuid5(uuid.NAMESPACE_URL, name).urn
    return environment


class Site:
    """`live` means that a server answers, so that forms work. With a `playground`, buttons start mail there."""

    def __init__(self, store: Store, *, live: bool, playground: bool = False) -> None:
        self._store = store
        self._playground = playground
        self._indexes = Indexes()
        self._held: Sources | None = None
        self._settings: Data = {"live": live}
        self._settings["wording"] = writer.Writer(store.folder).part
        self._shipped = _environment(shipped.folder("templates"))
        own = store.folder / "templates"
        self._own = _environment(own, shipped.folder("templates")) if own.is_dir() else None

    @contextmanager
    def holding(self) -> Iterator[Sources]:
        """For many pages of a game that does not change meanwhile. They share what has been looked up."""
        self._held = Sources(self._store, self._indexes)
        try:
            yield self._held
        finally:
            self._held = None

    def page(self, path: str, query: Mapping[str, str] | None = None) -> Document:
        first, number = links.split(path)
        pages, context = self._context(path, number, query or {}, masked=True)
        try:
            template, data = pages.find(first)
        except Missing:
            return self._render("missing.html", context)._replace(found=False)
        return self._render(template, context | data)

    def answer(self, template: str, path: str, **data: object) -> Document:
        """A page that no other links to, and that is never exported."""
        return self._render(template, self._context(path, 1, {}, masked=True)[1] | data)

    def unmasked(self, template: str, path: str, data: Callable[[View], Data]) -> Document:
        """A page in the site's style that is no part of it, and shows addresses."""
        _, context = self._context(path, 1, {}, masked=False)
        return self._render(template, context | data(context["game"]))

    def _context(self, path: str, number: int, query: Mapping[str, str], masked: bool) -> tuple[Pages, Data]:
        sources = (masked and self._held) or Sources(self._store, self._indexes)
        to = Links(path, sources.mask, self._playground)
        typeset = Typesetter(sources.game, to, sources.mask if masked else str, sources.fragments)
        pages = Pages(sources, number, query, typeset.clean, self._settings["live"])
        past = {"archive": sources.archive, "chronicle": sources.chronicle, "corrections": sources.corrections}
        return pages, {"game": sources.game, "to": to, "typeset": typeset, **past, **self._settings}

    def _render(self, template: str, context: Data) -> Document:
        text = None
        if self._own:
            try:
                text = self._own.get_template(f"web/{template}").render(context)
            except (TemplateError, *MISTAKES) as error:
                log.error("The game's own templates failed on %s, so the shipped ones are used: %s", template, error)
        if text is None:
            text = self._shipped.get_template(f"web/{template}").render(context)
        media_type = _MEDIA_TYPES[PurePosixPath(template).suffix]
        return Document(text.encode(), media_type, context["to"].made, settled=context["to"].settled)
