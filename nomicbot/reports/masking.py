"""The list's members see each other's addresses, and the web must not."""

import re

from nomicbot.engine import roster
from nomicbot.reports.view import View

HIDDEN = "•••@•••"

_LOCAL = r"(?<![\w.+=&$#!~'-])[\w.+=&$#!~'-]++"
_DOMAIN = r"[\w-]++(?:\.[\w-]++)"
_AT = r"(?:[@\uff20]|%40| ?[\[(]at[\])] ?)"
_ANY_AT = re.compile(r"[@\uff20]|%40|at[\])]", re.IGNORECASE)
_ADDRESS = re.compile(rf'({_LOCAL}|"[^"\n]{{1,64}}"){_AT}({_DOMAIN}*+)', re.IGNORECASE)
_ANY_SPELT = re.compile(rf"at\s++{_DOMAIN}")
_SPELT = re.compile(rf"({_LOCAL})\s++at\s++({_DOMAIN}++)")


class Mask:
    """Hides every address but the list's and the Speaker's. Message-IDs go too, since they can hold one."""

    def __init__(self, view: View) -> None:
        self._state = view.store.kernel.state
        self._open = {view.list_address.lower(), view.speaker.lower()}

    def __call__(self, text: str) -> str:
        if _ANY_AT.search(text):
            text = _ADDRESS.sub(self._written, text)
        return _SPELT.sub(self._spelt, text) if _ANY_SPELT.search(text) else text

    def _written(self, found: re.Match[str]) -> str:
        return found[0] if _address(found) in self._open else HIDDEN

    def _spelt(self, found: re.Match[str]) -> str:
        """Mailman writes "alice at example.org", but so does anyone who says "look at example.org"."""
        address = _address(found)
        return HIDDEN if roster.at(self._state, address) or roster.is_referee(self._state, address) else found[0]


def _address(found: re.Match[str]) -> str:
    return "@".join(found.groups()).lower().lstrip("'")
