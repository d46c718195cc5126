"""Take out of a text what a person would not see in it."""

import re
import unicodedata

_CONTROLS = bytes([*range(9), *range(11, 32), 127])
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_ODD_SPACE = re.compile(r"[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_INVISIBLE = re.compile(
    r"[\x80-\x9f\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufffc\ud800-\udfff"
    r"\U000e0000-\U000e007f]"
)
# Joiners are part of the spelling of emoji and of some scripts, but never of Latin text.
_IDLE_JOINER = re.compile(r"[\u200c\u200d](?:(?<![^\x00-\u024f\u200c\u200d].)|(?![^\x00-\u024f]))")
_LONG_RUN_OF_MARKS = re.compile(r"[^\w\x00-\u02ff]{30}")

_SIGNED = "-----BEGIN PGP SIGNED MESSAGE-----"
_SIGNATURE = "-----BEGIN PGP SIGNATURE-----"
_END = "-----END PGP SIGNATURE-----"


def visible_rows(text: str) -> list[str]:
    """The lines of a text, with ordinary spaces, no trailing space, and no inline PGP armour."""
    if not text.isascii():
        text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))
        if "\u200c" in text or "\u200d" in text:
            text = _IDLE_JOINER.sub("", text)
        # Normalising takes time in the square of the length of a run of combining marks.
        if not _LONG_RUN_OF_MARKS.search(text):
            text = unicodedata.normalize("NFC", text)
    encoded = text.encode()
    if len(encoded.translate(None, _CONTROLS)) < len(encoded):
        text = _CONTROL.sub("", text)
    rows = [row.rstrip() for row in text.rstrip().split("\n")]
    return _without_armour(rows) if _SIGNED in text else rows


def _without_armour(rows: list[str]) -> list[str]:
    """RFC 4880 section 7."""
    kept = []
    section = "outside"
    for row in rows:
        if section == "outside" and row == _SIGNED:
            section = "headers"
        elif section == "headers" and row.startswith(("Hash:", "Charset:", "NotDashEscaped:")):
            continue
        elif section in ("headers", "text"):
            if row != _SIGNATURE and (row or section == "text"):
                kept.append(row.removeprefix("- "))
            section = "signature" if row == _SIGNATURE else "text"
        elif section == "signature":
            section = "outside" if row == _END else section
        else:
            kept.append(row)
    return kept
