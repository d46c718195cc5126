"""The MIME tree of a message, within limits, and the text that a mail client would show of it."""

import codecs
import re
from collections.abc import Iterator
from functools import lru_cache

from fast_mail_parser import MimeStructureError, ParseError, PyLazyMimePart, parse_email_tree

from nomicbot.mail.fields import Headers, first
from nomicbot.mail.flowed import unflow
from nomicbot.mail.unreadable import Unreadable

Part = PyLazyMimePart

MAX_BYTES = 10 * 1024 * 1024
MAX_HEADER_BYTES = 256 * 1024
MAX_DEPTH = 20
MAX_PARTS = 1000
MAX_TEXT = 2_000_000
"""Characters of text or HTML, attachments aside."""

_HARMLESS_BYTES = 32 * 1024
_MOST_DASHED_LINES = 20 * MAX_PARTS
_MAYBE_MESSAGE = re.compile(rb'\ncontent-type\s*+:[\s"]*+(?:message/|[^;=\n]{0,30}+=\?)')
_ENCODED = re.compile(rb"\ncontent-transfer-encoding\s*+:(?!\s*+(?:7bit|8bit|binary))")
_PADDED_ENCODING = re.compile(r"(base64|quoted-printable)[\s;(]", re.IGNORECASE)
_BLANK_LINE = re.compile(rb"\n\r?\n")
_PARAMETER = re.compile(r';\s*+([\w-]++)\s*+=\s*+"?([^";\s]*+)')
_MARKUP = re.compile(rb"<[^<>]{0,2000}+>|&#?\w{1,8};")
_NOT_LETTERS = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())
_PLACEHOLDER = re.compile(r"[^\n]{0,100}\bHTML\b[^\n]{0,100}")
"""Such as "This message needs an HTML viewer"."""
# Clients label text with the smaller charset and use the larger. Unlabelled text is UTF-8, as in RFC 6532.
_SUPERSETS = {"ascii": "utf-8", "iso8859-1": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949", "shift_jis": "cp932"}
_NOT_CHARSETS = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape"}


def tree(raw: bytes) -> Part:
    if len(raw) > MAX_BYTES:
        raise Unreadable(f"The message is larger than the limit of {MAX_BYTES >> 20} MB.")
    if len(raw) > _HARMLESS_BYTES:
        _check_outline(raw)
    try:
        root = parse_email_tree(raw, mode="lazy")
    except MimeStructureError as error:
        raise _too_deep() from error
    except ParseError as error:
        raise Unreadable(f"The message is not well-formed mail ({error}).") from error
    level, parts = root.children, 0
    for _ in range(MAX_DEPTH):
        if not level:
            return root
        if (parts := parts + len(level)) > MAX_PARTS:
            raise _too_many_parts()
        level = [child for part in level for child in part.children]
    raise _too_deep()


def _check_outline(raw: bytes) -> None:
    """The parser builds the whole tree before it applies its own limits, and a deep one overflows its stack."""
    top = b"\n" + head(raw).lower()
    if b"boundary" not in top and b"=?" not in top and not _MAYBE_MESSAGE.search(top):
        return
    lower = b"\n" + raw.lower()
    if lower.count(b"\ncontent-type") > MAX_PARTS or lower.count(b"\n--") > _MOST_DASHED_LINES:
        raise _too_many_parts()
    for count, section in enumerate(_header_sections(lower), 1):
        # Each enclosed message is copied, and an encoded one would hide its parts from the count above.
        if count * len(raw) > MAX_DEPTH * MAX_BYTES:
            raise _too_many_parts()
        if _ENCODED.search(section):
            raise Unreadable("The message encloses another in a transfer encoding, which RFC 2046 forbids.")


def _header_sections(lower: bytes) -> Iterator[bytes]:
    """The headers of each part that encloses a message."""
    start = 0
    while found := _MAYBE_MESSAGE.search(lower, start):
        begin = max(start, lower.rfind(b"\n\n", start, found.start()), lower.rfind(b"\n\r\n", start, found.start()))
        end = _BLANK_LINE.search(lower, found.start() + 1)
        start = end.end() - 1 if end else len(lower)
        yield lower[begin:start]


def _too_deep() -> Unreadable:
    return Unreadable(f"The message's MIME parts are nested deeper than the limit of {MAX_DEPTH}.")


def _too_many_parts() -> Unreadable:
    return Unreadable(
        f"The message has more MIME parts, or deeper ones, than the limit of {MAX_PARTS}, {MAX_DEPTH} deep."
    )


def head(raw: bytes) -> bytes:
    """The header section alone."""
    if end := _BLANK_LINE.search(raw, 0, MAX_HEADER_BYTES):
        return raw[: end.end()]
    if len(raw) > MAX_HEADER_BYTES:
        raise Unreadable(f"The message's headers are larger than the limit of {MAX_HEADER_BYTES >> 10} KB.")
    return raw


@lru_cache(maxsize=256)
def _header_name(written: str) -> str:
    return written.lower().rstrip()


def headers_of(part: Part) -> Headers:
    written = part.headers
    headers: dict[str, list[str]] = dict(zip(map(_header_name, written), written.values(), strict=True))
    if len(headers) < len(written):
        # "From" beside "FROM" is still two From headers.
        headers = {}
        for name, values in written.items():
            headers.setdefault(_header_name(name), []).extend(values)
    return headers


def visible_text(root: Part, headers: Headers) -> str:
    """The body as plain text, with quotation marked by `>` however the sender's client marked it."""
    return _text(_shown(root, leading=True), root, headers)


def other_text(root: Part, headers: Headers, shown: str) -> str | None:
    """The version that `visible_text` passed over, if some readers of the message see other words."""
    if not root.children:
        return None
    parts = _shown(root, leading=True, other=True)
    try:
        # Rendering HTML is slow, and nearly always the two have the same letters.
        if _letters(b"".join(_MARKUP.sub(b"", part.content or b"") for part in parts)) == _letters(
            shown.encode(errors="replace")
        ):
            return None
        text = _text(parts, root, headers)
    except (ParseError, Unreadable):
        return None
    same = _letters(text.encode(errors="replace")) == _letters(shown.encode(errors="replace"))
    return None if same or not text.strip() or _PLACEHOLDER.fullmatch(text.strip()) else text


def _letters(text: bytes) -> bytes:
    return text.translate(None, _NOT_LETTERS)


def _text(parts: list[Part], root: Part, headers: Headers) -> str:
    try:
        texts = [_decoded(part, headers if part is root else headers_of(part)) for part in parts]
    except ParseError as error:
        raise Unreadable(f"The message's text cannot be decoded ({error}).") from error
    if sum(len(text) for text, _ in texts) > MAX_TEXT:
        raise Unreadable(f"The message's text is longer than the limit of {MAX_TEXT:,} characters.")
    return "\n".join([_plain(part, *decoded) for part, decoded in zip(parts, texts, strict=True)])


def _shown(part: Part, *, leading: bool, other: bool = False) -> list[Part]:
    if part.disposition == "attachment" or (part.filename and not (leading and part.disposition == "inline")):
        return []
    kind = part.content_type
    if kind in ("text/plain", "text/html", "text", ""):
        return [part]
    if kind == "multipart/alternative":
        versions = [shown for child in part.children if (shown := _shown(child, leading=leading, other=other))]
        best = _best(versions)
        return next((each for each in reversed(versions) if each is not best), best) if other else best
    if not kind.startswith("multipart/") or kind == "multipart/encrypted":
        return []
    # The other parts of these are the signature, and the pictures in the text.
    children = part.children[:1] if kind in ("multipart/signed", "multipart/related") else part.children
    return [leaf for n, child in enumerate(children) for leaf in _shown(child, leading=leading and not n, other=other)]


def _best(alternatives: list[list[Part]]) -> list[Part]:
    """The plain version is the sender's client's own rendering, so it wins unless it has lost something."""
    plain = next((parts for parts in alternatives if parts[0].content_type != "text/html"), None)
    rich = next((parts for parts in alternatives if parts[0].content_type == "text/html"), None)
    if plain is None or rich is None:
        return plain or rich or []
    try:
        text, markup = plain[0].content or b"", rich[0].content or b""
    except ParseError:
        return plain
    unmarked = b"\n>" not in text and not text.startswith(b">") and b"<blockquote" in markup
    return rich if unmarked or not text.strip() or b"yahoo_quoted" in markup else plain


def _decoded(part: Part, headers: Headers) -> tuple[str, dict[str, str]]:
    codec, parameters = _parameters(first(headers, "content-type"))
    content = part.content or b""
    if padded := _PADDED_ENCODING.match(first(headers, "content-transfer-encoding")):
        # The parser does not know an encoding that a space or a comment follows, and leaves the text undecoded.
        content = (
            parse_email_tree(b"Content-Transfer-Encoding: %b\n\n%b" % (padded[1].encode(), content)).content or b""
        )
    return content.decode(codec, "replace"), parameters


def _plain(part: Part, text: str, parameters: dict[str, str]) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if part.content_type == "text/html":
        from nomicbot.mail.html import as_text

        return as_text(text)
    if parameters.get("format") == "flowed":
        return unflow(text, delete_space=parameters.get("delsp") == "yes")
    return text


@lru_cache(maxsize=64)
def _parameters(content_type: str) -> tuple[str, dict[str, str]]:
    """With the codec that they name."""
    parameters = dict(_PARAMETER.findall(content_type.lower()))
    return _codec(parameters.get("charset", "")[:40]), parameters


def _codec(charset: str) -> str:
    try:
        name = codecs.lookup(charset.removeprefix("x-").removesuffix("-i").replace("windows-", "cp")).name
        b" ".decode(name, "replace")
    except (LookupError, ValueError):
        return "utf-8"
    return "utf-8" if name in _NOT_CHARSETS else _SUPERSETS.get(name, name)
