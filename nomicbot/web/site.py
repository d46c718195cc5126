"""Renders the pages. A file in a game's own templates/web/ folder overrides the shipped one."""

import logging
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from types import MethodType
from typing import Any, NamedTuple

import msgspec
from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, Template, TemplateError, pass_context
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

from nomicbot import shipped, times
from nomicbot.engine.faults import MISTAKES
from nomicbot.reports import writer
from nomicbot.reports.view import View
from nomicbot.store.game import Store
from nomicbot.version import VERSION
from nomicbot.web import links
from nomicbot.web.links import Links, Premise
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
_UNMASKED = (Markup, int, float)


class Document(NamedTuple):
    content: bytes
    media_type: str
    links: set[str]
    found: bool = True
    premises: set[Premise] | None = None
    """All that it was written from, if that is known."""


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        """No method or macro of ours wants Jinja's context, and finding that out takes longer than most calls."""
        if type(function) is not MethodType and type(function) is not Macro:
            return super().call(function, *arguments, **named)
        named.pop("_block_vars", None)
        named.pop("_loop_vars", None)
        return function(*arguments, **named)


class _Shipped(Template):
    def make_module(
        self, vars: Data | None = None, shared: bool = False, locals: Mapping[str, Any] | None = None
    ) -> TemplateModule:
        """Shipped macros use only what all pages share, so each file of them is imported once for all."""
        modules: dict[str | None, TemplateModule] = (vars or {}).get("modules", {})
        if self.name not in modules:
            modules[self.name] = super().make_module(vars, shared, locals)
        return modules[self.name]


@pass_context
def _cleaned(context: Context, value: object) -> object:
    """Every value that a template writes passes through here, so none can forget to mask an address."""
    if isinstance(value, _UNMASKED):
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


@lru_cache(4096)
def _timed(time: int, form: str) -> Markup:
    return Markup(f'<time datetime="{times.iso(time)}">{escape(_worded(time, form))}</time>')


def _environment(*folders: Path) -> Environment:
    environment = writer.QuickEnvironment(
        loader=FileSystemLoader(folders, encoding="utf-8-sig"),
        autoescape=True,
        finalize=_cleaned,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        cache_size=-1,
    )
    environment.filters.update(writer.FILTERS, iso=times.iso, formatted=_worded, timed=_timed, json=_json)
    environment.filters["urn"] = lambda name: uuid.uuid5(uuid.NAMESPACE_URL, name).urn
    return environment


class Site:
    """`live` means that a server answers, so that forms work. With a `playground`, buttons start mail there."""

    def __init__(self, store: Store, *, live: bool, playground: bool = False) -> None:
        self._store = store
        self._playground = playground
        self._indexes = Indexes()
        self._held: tuple[Sources, Data] | None = None
        self._settings: Data = {"live": live}
        self._settings["wording"] = writer.Writer(store.folder).part
        self._shipped = _environment(shipped.folder("templates"))
        self._shipped.template_class, self._shipped.context_class = _Shipped, _Context
        if not live:
            # Compiling the templates would be a tenth of an export that has little to write.
            with suppress(OSError, RuntimeError):
                self._shipped.bytecode_cache = FileSystemBytecodeCache(pattern=f"nomicbot-{VERSION}-site-%s")
        own = store.folder / "templates"
        # There is no telling what a game's own pages show.
        self._has_own_pages = any(file.suffix not in (".css", ".svg", ".js") for file in (own / "web").glob("*"))
        self._own = _environment(own, shipped.folder("templates")) if own.is_dir() else None

    @contextmanager
    def holding(self) -> Iterator[Sources]:
        """For many pages of a game that does not change meanwhile. They share what has been looked up."""
        self._held = self._shared(Sources(self._store, self._indexes, in_bulk=True), masked=True)
        try:
            yield self._held[0]
        finally:
            self._held = None

    def page(self, path: str, query: Mapping[str, str] | None = None) -> Document:
        first, number = links.split(path)
        pages, context = self._context(path, number, query or {}, masked=True)
        try:
            template, data = pages.find(first)
        except Missing:
            return self._render("missing.html", context)._replace(found=False)
        document = self._render(template, context | data)
        known = pages.premises and not self._has_own_pages
        return document._replace(premises=context["to"].premises.union(pages.premises)) if known else document

    def answer(self, template: str, path: str, **data: object) -> Document:
        """A page that no other links to, and that is never exported."""
        return self._render(template, self._context(path, 1, {}, masked=True)[1] | data)

    def unmasked(self, template: str, path: str, data: Callable[[View], Data]) -> Document:
        """A page in the site's style that is no part of it, and shows addresses."""
        _, context = self._context(path, 1, {}, masked=False)
        return self._render(template, context | data(context["game"]))

    def _shared(self, sources: Sources, masked: bool) -> tuple[Sources, Data]:
        to = Links("", sources.mask, self._playground)
        typeset = Typesetter(sources.game, to, sources.mask.examine if masked else lambda text: (text, False))
        past = {"archive": sources.archive, "chronicle": sources.chronicle, "corrections": sources.corrections}
        return sources, {"game": sources.game, "to": to, "typeset": typeset, "modules": {}, **past, **self._settings}

    def _context(self, path: str, number: int, query: Mapping[str, str], masked: bool) -> tuple[Pages, Data]:
        sources, context = (masked and self._held) or self._shared(Sources(self._store, self._indexes), masked)
        context["to"].begin(path)
        return Pages(sources, number, query, context["typeset"].clean, self._settings["live"]), context

    def _render(self, template: str, context: Data) -> Document:
        text = None
        if self._own and (self._has_own_pages or not template.endswith(".html")):
            try:
                text = self._own.get_template(f"web/{template}").render(context)
            except (TemplateError, *MISTAKES) as error:
                log.error("The game's own templates failed on %s, so the shipped ones are used: %s", template, error)
        if text is None:
            text = self._shipped.get_template(f"web/{template}").render(context)
        media_type = _MEDIA_TYPES[PurePosixPath(template).suffix]
        return Document(text.encode(), media_type, context["to"].made)
