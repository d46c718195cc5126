"""People's text as HTML. Whatever makes markup here masks the text and escapes it first."""

import re
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import pairwise
from typing import TypeVar
from urllib.parse import parse_qs, unquote

from markupsafe import Markup, escape

from nomicbot.engine import claims, language_kinds
from nomicbot.reports import layout
from nomicbot.reports.chronicle import Chronicle
from nomicbot.reports.diffs import differences
from nomicbot.reports.records import Proposal
from nomicbot.reports.view import View
from nomicbot.web.links import Links, Premise
from nomicbot.web.search import MARK, UNMARK

# XML has no way to write most of these, and the rest could turn a page's own words back to front.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_CITED = re.compile(
    r"([Rr]ule|[Pp]roposal|[Cc]ase|[Aa]pplication|[Mm]otion)\s([1-9][0-9]{0,8})\b|mailto:([^\s?]{1,320})\?(\S*)"
)
_MOST_FRAGMENTS = 30_000
_HEADING = re.compile(r"^Proposal ([0-9]{1,9})", re.MULTILINE)
_FENCE = re.compile(r"(\{\{\{|\}\}\}|```)")

T = TypeVar("T", bound=Hashable)


def _escaped(text: str) -> str:
    """As `escape`, which takes several times as long to make its Markup."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace("'", "&#39;").replace('"', "&#34;")


class Typesetter:
    """It lasts for as long as the game does not change."""

    def __init__(self, view: View, links: Links, mask: Callable[[str], tuple[str, bool]]) -> None:
        """`mask` is as `Mask.examine`."""
        self._fragments: dict[Hashable, tuple[str, set[str], set[Premise]]] = {}
        self._view = view
        self._links = links
        self._mask = mask
        application = partial(links.claim, "application")
        self._kinds: dict[str, tuple[Callable[[int], object], Callable[[int], str], Premise]] = {
            "rule": (view.has_rule, links.rule, ("exists", "rule")),
            "proposal": (Chronicle(view).has_published, links.proposal, ("published",)),
            "case": (view.case, links.case, ("exists", "case")),
            "motion": (lambda number: view.declared.motion(number), links.motion, ("exists", language_kinds.MOTION)),
            "application": (view.claims.application, application, ("stored", claims.KINDS["application"])),
        }

    def clean(self, text: str) -> str:
        shown, names_a_domain = self._mask(text if text.isprintable() else _UNPRINTABLE.sub("", text))
        if names_a_domain:
            self._links.premises.add(("addresses",))
        return shown

    def once(self, *key: Hashable, caller: Callable[[], Markup]) -> Markup:
        """For `{% call typeset.once(KEY) %}`, around what many pages show alike."""
        return Markup(self._fragment((self._links.root, *key), caller))

    def each(self, items: Iterable[T], *key: Hashable, between: str = "", caller: Callable[[T], Markup]) -> Markup:
        """For `{% call(item) typeset.each(ITEMS, KEY) %}`: a loop, with each turn written `once`."""
        key = self._links.root, *key
        return Markup(_escaped(between).join([self._fragment((key, item), caller, item) for item in items]))

    def _fragment(self, key: Hashable, write: Callable[..., str], *arguments: object) -> str:
        links = self._links
        if (found := self._fragments.get(key)) is None:
            if len(self._fragments) > _MOST_FRAGMENTS:
                self._fragments.clear()
            outer, links.made, links.premises = (links.made, links.premises), set(), set()
            try:
                found = self._fragments[key] = write(*arguments), links.made, links.premises
            finally:
                links.made, links.premises = outer
        text, made, premises = found
        links.made |= made
        links.premises |= premises
        return text

    def named(self, name: str | None) -> str | None:
        """Whoever is not a player may become one."""
        if name and name != "the Speaker" and not self._view.store.kernel.state.object("player", name):
            self._links.premises.add(("roster",))
        return name

    def who(self, name: str | None, person: str | None) -> Markup:
        shown = _escaped(self.clean(name or ""))
        if not person:
            self.named(name)
            return Markup(f'<span class="who">{shown}</span>')
        return Markup(f'<a class="who" href="{self._links.person(person)}">{shown}</a>')

    def brief(self, text: str, length: int) -> str:
        """It is masked before it is cut, or half an address would show."""
        line = " ".join(self.clean(text[: 2 * length + 400]).split())
        return line if len(line) <= length else line[:length].rsplit(" ", 1)[0] + "…"

    def excerpt(self, text: str) -> Markup:
        """What a search found, with the words that matched marked."""
        parts = [escape(self.clean(part)) for part in re.split(f"[{MARK}{UNMARK}]", text)]
        return Markup("".join(f"<mark>{part}</mark>" if place % 2 else part for place, part in enumerate(parts)))

    def linked(self, text: str) -> Markup:
        """With links to the rules, proposals and cases that it cites."""
        return Markup(self._link(self.clean(text)))

    def lines(self, text: str) -> Markup:
        """Mail as it was sent. On a narrow screen its folds are undone, and its tables scroll sideways."""
        return Markup("\n\n".join(map(self._paragraph, self.clean(text).split("\n\n"))))

    def ballot(self, text: str) -> list[Proposal]:
        """The proposals that head sections of the Speaker's mail, and are still open."""
        headings = [int(number) for number in _HEADING.findall(text)]
        self._links.premises.update(("proposal", number) for number in headings)
        if not any(proposal and proposal.closes for proposal in map(self._view.proposal, headings)):
            return []
        numbers = [part.proposal for part in layout.parts(text) if part.proposal]
        return [proposal for proposal in map(self._view.proposal, numbers) if proposal and proposal.closes]

    def _paragraph(self, text: str) -> str:
        lines = text.split("\n")
        if sum(bool(layout.COLUMNS.search(line)) for line in lines) > max(1, len(lines) // 2):
            return f'<span class="table" tabindex="0">{self._link(text)}</span>'
        parts = [self._link(lines[0])]
        for previous, line in pairwise(lines):
            if layout.is_folded(previous, line):
                margin = line[: len(line) - len(line.lstrip())]
                parts.append(f'<span class="fold">\n{margin}</span>{self._link(line.lstrip())}')
            else:
                parts.append(f"\n{self._link(line)}")
        return "".join(parts)

    def _link(self, text: str) -> str:
        parts, start = [], 0
        for found in _CITED.finditer(text):
            if link := self._citation(found) if found[1] else self._mailto(found):
                parts += [_escaped(text[start : found.start()]), link]
                start = found.end()
        return "".join(parts) + _escaped(text[start:])

    def _citation(self, found: re.Match[str]) -> str | None:
        (exists, link, premise), number = self._kinds[found[1].lower()], int(found[2])
        self._links.premises.add((*premise, number))
        if not exists(number):
            return None
        return f'<a href="{link(number)}">{found[0]}</a>'

    def _mailto(self, found: re.Match[str]) -> Markup | None:
        """Anyone can write one, so it is made anew, goes only to the Speaker, and shows all that it would say."""
        fields = {name: values[0] for name, values in parse_qs(found[4]).items()}
        if unquote(found[3]) != self._view.speaker or "body" not in fields:
            return None
        body = self.clean(fields["body"])
        target = self._links.compose(self._view.speaker, "Vote", body)
        return Markup('<a class="draft" href="{}">{}</a>').format(target, body)

    def prose(self, text: str) -> Markup:
        """A rule or a proposal. Code in it stays exact."""
        parts, code = [], False
        for piece in _FENCE.split(text):
            if _FENCE.fullmatch(piece):
                code = piece == "{{{" or (piece == "```" and not code)
            elif piece.strip() and code:
                parts.append(Markup('<pre tabindex="0">{}</pre>').format(self.clean(piece).strip("\n")))
            elif piece.strip():
                parts.append(Markup('<div class="text">{}</div>').format(self.linked(layout.reflow(piece))))
        return Markup("").join(parts)

    def diff(self, old: str, new: str) -> Markup:
        """Word by word."""
        before, after = (re.findall(r"\S+\s*", layout.reflow(self.clean(text)) + " ") for text in (old, new))
        parts = []
        for tag, words in differences(before, after):
            if text := "".join(words):
                core = text.rstrip()
                parts.append(f"<{tag}>{escape(core)}</{tag}>{text[len(core) :]}" if tag else escape(text))
        return Markup(f'<div class="text">{"".join(parts).rstrip()}</div>')
