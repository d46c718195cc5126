"""HTML mail as the plain text that a person sees, with quotation marked by `>`."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from nomicbot.mail.unreadable import Unreadable

MAX_TAGS = 100_000
MAX_NESTING = 500
MAX_STYLE_RULES = 200

_UNSEEN = frozenset(
    {"head", "title", "style", "script", "template", "noembed", "noframes", "iframe", "object", "svg", "select"}
    | {"datalist", "audio", "video", "canvas", "dialog", "rp", "xml", "del", "s", "strike"}
)
_BLOCKS = frozenset(
    {"div", "p", "blockquote", "pre", "li", "ul", "ol", "dl", "dt", "dd", "table", "tr", "caption", "center", "address"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "header", "footer", "figure", "form", "summary"}
)
_PARAGRAPHS = frozenset({"p", "h1", "h2", "h3", "h4", "h5", "h6"})
_HIDING = re.compile(
    r"(?<![\w-])(?:display:none|visibility:(?:hidden|collapse)|mso-hide:all|color:(?:transparent|rgba\([\d,]{5,12},0\))"
    r"|opacity:(?:0|0?\.0\d*+)(?![\d.])|(?:left|top|text-indent):-\d{3}|text-decoration(?:-line)?:line-through)"
)
_NO_HEIGHT = re.compile(r"(?<![\w-])(?:max-)?(?:height|width):[01](?:px|pt|em|%)?(?![\w.])")
_FONT_SIZE = re.compile(r"(?<![\w-])font(?:-size)?:(?:(0*+\.?0*+(?![\d.])|[01](?:\.\d++)?p[xt])|[\d.]++p[xt])")
_COLOUR = re.compile(r"(?<![\w-])(color|background(?:-color)?):([^;!]++)")
_WHITES = ("white", "#fff", "#ffffff", "rgb(255,255,255)")
_STYLE_NOISE = re.compile(r"/\*.*?(?:\*/|\Z)|\s++", re.DOTALL)
_STYLE_TOKEN = re.compile(r"([^{}]*+)([{}]|\Z)")
_QUOTE_CLASSES = ("yahoo_quoted", "protonmail_quote", "zmail_extra", "moz-forward-container")
_SIGNATURE_CLASSES = ("gmail_signature", "moz-signature", "protonmail_signature_block")
_SPACE = re.compile(r"[ \t\n\f]+")
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)")
_NEED_NO_END = frozenset(
    {"br", "p", "li", "td", "th", "tr", "dd", "dt", "hr", "img", "meta", "link", "col", "wbr", "input", "option"}
)


def as_text(markup: str) -> str:
    _check_size(markup)
    document = LexborHTMLParser(markup)
    if document.body is None:
        return ""
    page = _Page(_hidden_by_style_sheets(document))
    page.add(document.body, 0)
    page.end_line()
    return "\n".join(page.lines)


def _check_size(markup: str) -> None:
    """The HTML parser's time grows with the square of the nesting, so that is judged from the tags beforehand."""
    tags = markup.count("<")
    if tags > MAX_TAGS:
        raise Unreadable(f"The message's HTML has more tags than the limit of {MAX_TAGS:,}.")
    if tags <= MAX_NESTING:
        return
    unclosed: dict[str, int] = {}
    nesting = 0
    for closing, name in _TAG.findall(markup.lower()):
        if name not in _NEED_NO_END and (not closing or unclosed.get(name)):
            step = -1 if closing else 1
            unclosed[name] = unclosed.get(name, 0) + step
            if (nesting := nesting + step) > MAX_NESTING:
                raise _too_deep()


def _too_deep() -> Unreadable:
    return Unreadable(f"The message's HTML is nested deeper than the limit of {MAX_NESTING}.")


def _tidy(style: str) -> str:
    return _STYLE_NOISE.sub("", style).lower()


def _hides(style: str) -> bool:
    return bool(_HIDING.search(style) or ("overflow" in style and "hidden" in style and _NO_HEIGHT.search(style)))


def _hidden_by_style_sheets(document: LexborHTMLParser) -> set[int]:
    selectors = []
    for sheet in document.tags("style"):
        selector = ""
        for text, brace in _STYLE_TOKEN.findall(sheet.text().replace("<!--", "")):
            if brace == "{":
                selector = text.rpartition("*/")[2].rpartition(";")[2].strip()
            elif _hides(style := _tidy(text)) or ((size := _FONT_SIZE.search(style)) and size[1]):
                selectors += selector.split(",")
    if len(selectors) > MAX_STYLE_RULES:
        raise Unreadable(f"The message's HTML hides text by more rules than the limit of {MAX_STYLE_RULES}.")
    hidden: set[int] = set()
    for selector in selectors:
        # Only the last step of a selector is matched: that may hide too much, but cannot be made slow.
        target = re.split(r"[\s>+~]", selector.strip()[-200:])[-1]
        try:
            hidden.update(node.mem_id for node in document.css(target) if "(" not in target)
        except SelectolaxError:
            continue
    return hidden


class _Page:
    """Lines of text, laid out as the tree is walked."""

    def __init__(self, hidden: set[int]) -> None:
        self.lines: list[str] = []
        self._hidden = hidden
        self._words: list[str] = []
        self._depth = 0
        self._indent = ""
        self._preformatted = False
        self._tiny = False
        self._ink, self._paper = "", _WHITES[0]
        self._number: int | None = None

    def end_line(self, *, even_if_empty: bool = False) -> None:
        text = "".join(self._words)
        self._words.clear()
        if text or even_if_empty:
            self.lines.append(f"{'>' * min(self._depth, 50)}{' ' if self._depth else ''}{self._indent}{text}")

    def _blank_line(self) -> None:
        if self.lines and self.lines[-1].strip("> \xa0"):
            self.end_line(even_if_empty=True)

    def _write(self, text: str) -> None:
        if self._tiny or self._ink == self._paper:
            return
        if self._preformatted:
            *whole, text = text.split("\n")
            for line in whole:
                self._words.append(line)
                self.end_line(even_if_empty=True)
        else:
            text = _SPACE.sub(" ", text)
            if not self._words or self._words[-1].endswith(" "):
                text = text.lstrip(" ")
        if text:
            self._words.append(text)

    def add(self, parent: LexborNode, nesting: int) -> None:
        if nesting > MAX_NESTING:
            raise _too_deep()
        for node in parent.iter(include_text=True):
            tag = node.tag or "-comment"
            if tag == "-text":
                self._write(node.text_content or "")
                continue
            if tag == "-comment" or tag in _UNSEEN or (self._hidden and node.mem_id in self._hidden):
                continue
            attributes = node.attributes
            style = _tidy(attributes.get("style") or "") if attributes else ""
            if "hidden" in attributes or (style and _hides(style)):
                continue
            if tag == "br":
                self.end_line(even_if_empty=True)
            elif tag == "hr":
                self.end_line()
                self._words.append("_" * 32)
                self.end_line()
            else:
                outside = self._depth, self._indent, self._preformatted, self._tiny, self._ink, self._paper
                number = self._number
                spaced = self._open(tag, attributes, style)
                self.add(node, nesting + 1)
                if tag in _BLOCKS:
                    self.end_line()
                self._depth, self._indent, self._preformatted, self._tiny, self._ink, self._paper = outside
                if tag in ("ol", "ul"):
                    self._number = number
                if spaced:
                    self._blank_line()

    def _open(self, tag: str, attributes: dict[str, str | None], style: str) -> bool:
        """Begin an element, and say whether blank lines set it off."""
        classes = attributes.get("class") or ""
        # Outlook writes each line as a paragraph without margins.
        spaced = tag in _PARAGRAPHS and "Mso" not in classes and "margin:0" not in style and "bottom:0" not in style
        if tag in _BLOCKS:
            self.end_line()
            if spaced:
                self._blank_line()
            self._open_block(tag, attributes, classes, style)
        elif tag in ("td", "th") and self._words:
            self._words.append("  ")
        if style or "color" in attributes or "bgcolor" in attributes:
            self._apply(f"color:{attributes.get('color') or ''};background:{attributes.get('bgcolor') or ''};{style}")
        return spaced

    def _open_block(self, tag: str, attributes: dict[str, str | None], classes: str, style: str) -> None:
        if tag == "blockquote" and "border:none" in style and not classes and "type" not in attributes:
            # This is what Gmail's "indent" button writes.
            self._indent = f"{self._indent}    "[:80]
        elif tag == "blockquote" or (classes and any(name in classes for name in _QUOTE_CLASSES)):
            self._depth += 1
        elif classes and any(name in classes for name in _SIGNATURE_CLASSES) and "empty" not in classes:
            self._words.append("-- ")
            self.end_line()
        elif tag == "pre":
            self._preformatted = True
        elif tag in ("ol", "ul"):
            start = attributes.get("start") or ""
            self._number = None if tag == "ul" else int(start) if start.isdecimal() and len(start) < 10 else 1
        elif tag == "li" and self._number is None:
            self._words.append("- ")
        elif tag == "li" and self._number is not None:
            self._words.append(f"{self._number}. ")
            self._number += 1

    def _apply(self, style: str) -> None:
        if "white-space:pre" in style:
            self._preformatted = True
        if size := _FONT_SIZE.search(style):
            self._tiny = bool(size[1])
        for name, written in _COLOUR.findall(style):
            colour = _WHITES[0] if written.lower() in _WHITES else written.lower()
            if name == "color":
                self._ink = colour
            elif colour not in ("transparent", "inherit", "none"):
                self._paper = colour
