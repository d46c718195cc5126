"""The list's members see each other's addresses, and the web must not."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from nomicbot.engine import roster
from nomicbot.engine.records import Message
from nomicbot.engine.state import State
from nomicbot.letter import betrays, person
from nomicbot.reports.view import View
from nomicbot.store.game import Store

HIDDEN = "•••@•••"

# Any address, in the spellings that can be nothing else.
_LOCAL = r"""(?:(?<![\w.+=&$#!~'-])[\w.+=&$#!~'-]{1,200}?|"[^"\n]{1,64}")"""
_SIGN = r"[@\uff20\ufe6b]|%(?:25)*40|&\#0*64;|&\#x0*40;|&commat;"
_WORD = r"[\[({<]\s?(?:at|@)\s?[\])}>]|[-_]+at[-_]+"
_DOT = r"(?:\.|%(?:25)*2e|\s?[\[({<](?:dot|\.)[\])}>]\s?|\s(?-i:DOT)\s)"
_DOMAIN = rf"(?:(?:[\w-]++{_DOT})+[^\W\d_][\w-]++|\[[\w.:]+\])"
_AT = re.compile(rf"{_SIGN}|{_WORD}|\s(?-i:AT)\s", re.IGNORECASE)
_ADDRESS = re.compile(rf"({_LOCAL})(?:{_SIGN}|\s?(?:{_WORD})\s?|\s+(?:@|(?-i:AT))\s+)({_DOMAIN})", re.IGNORECASE)
_SPACED = re.compile(r"(?:@|AT)\s")
# A Message-ID may name a host with no domain. "3@80 Yaks" is a price.
_MESSAGE_ID = re.compile(
    rf"(?<=<)[^\s<>@]{{1,200}}@[\w.-]+(?=>)|(?<![\w.$=+-])(?=[\w.$=+-]{{8}})[\w.$=+-]++(?:{_SIGN})[^\W\d][\w-]*"
)

# An address that the game knows, however it is broken up.
_NOISE = r"[\W_]|%(?:25)*[0-9a-f]{2}|&\#?\w{1,8};|dot|no\W?spam|remove(?:\W?(?:this|me))?"
_SOME_NOISE = rf"(?:{_NOISE}){{0,12}}?"
_BETWEEN = rf"{_SOME_NOISE}(?:at|{_SIGN}|[#=*|/\[({{<]){_SOME_NOISE}"
_LONGEST_LOCAL = 200
_SHORT = 400


class Mask:
    """Hides every address but the list's and the Speaker's. Message-IDs go too, since they can hold one."""

    def __init__(self, view: View) -> None:
        state = view.store.kernel.state
        self._open = {view.list_address.lower(), view.speaker.lower()}
        known = state.derived("address", _addresses) | {person(it) for it in [roster.referee(state)] if it}
        self.known = sorted(known - self._open)
        self._known = _known(frozenset(self.known))
        self.domains = sorted({address.rpartition("@")[2] for address in self.known})
        # The pattern for many addresses is slow to make, and most text has only these, which none of them ends like.
        ends = [_letters(address) for address in self.known]
        self.apart = sorted(it for it in self._open if not any(end.endswith(_letters(it)) for end in ends))
        self.aliases = dict(_aliases(view.store))
        names = "|".join(map(re.escape, sorted(self.aliases, key=len, reverse=True)))
        self._aliased = re.compile(rf"(?<![\w.+-])(?:{names})(?![\w@%-]|\.\w)") if names else None
        self._short = lru_cache(1 << 16)(self._masked)

    def __call__(self, text: str) -> str:
        return self.examine(text)[0]

    def examine(self, text: str) -> tuple[str, bool]:
        """The text as it is shown, and whether that could depend on which addresses are known at the `domains`."""
        return self._short(text) if len(text) < _SHORT else self._masked(text)

    def _masked(self, text: str) -> tuple[str, bool]:
        if self._aliased:
            text = self._aliased.sub(lambda found: self.aliases[found[0]], text)
        # The search is slow, and only an address with space around its sign can span a blank line.
        paragraphs = [text] if _SPACED.search(text) else text.split("\n\n")
        text = "\n\n".join(map(self._hide_any, paragraphs))
        rest = text.lower()
        for address in self.apart:
            rest = rest.replace(address, "")
        return (self._known.hide(text), True) if self._known.has_domain(rest) else (text, False)

    def _hide_any(self, text: str) -> str:
        return _MESSAGE_ID.sub(self._message_id, _ADDRESS.sub(self._address, text)) if _AT.search(text) else text

    def _address(self, found: re.Match[str]) -> str:
        return found[0] if "@".join(found.groups()).lower().lstrip("'") in self._open else HIDDEN

    def _message_id(self, found: re.Match[str]) -> str:
        """The open addresses have been left standing."""
        rest = found.string[found.start() :][:_LONGEST_LOCAL].lower()
        return found[0] if rest.startswith(tuple(self._open)) else HIDDEN


class _KnownAddresses:
    """Mailman writes "alice at example.org", but so does anyone who says "look at example.org".

    A game has many addresses and few domains, so each domain is found first, and then what stands before it.
    """

    def __init__(self, addresses: frozenset[str]) -> None:
        self._locals: dict[str, list[str]] = defaultdict(list)
        for address in sorted(addresses):
            local, _, domain = address.rpartition("@")
            for spelling in [domain, "googlemail.com"] if domain == "gmail.com" else [domain]:
                self._locals[spelling].append(local)

    def has_domain(self, lower: str) -> bool:
        return any(_label(domain) in lower and _domain(domain).search(lower) for domain in self._locals)

    def hide(self, text: str) -> str:
        lower = text.lower()
        for domain, locals_ in self._locals.items():
            if _label(domain) in lower:
                text = _hide(text, _domain(domain), tuple(locals_))
        return text


def _letters(address: str) -> str:
    return "".join(filter(str.isalnum, address.replace("@googlemail.", "@gmail.")))


@lru_cache(1024)
def _label(domain: str) -> str:
    return domain.partition(".")[0].partition("-")[0]


def _hide(text: str, domain: re.Pattern[str], locals_: tuple[str, ...]) -> str:
    parts, done = [], 0
    for found in domain.finditer(text):
        if before := _local(locals_).search(text, max(done, found.start() - _LONGEST_LOCAL), found.start()):
            parts += [text[done : before.start()], HIDDEN]
            done = found.end()
    return "".join([*parts, text[done:]])


@lru_cache(1024)
def _domain(domain: str) -> re.Pattern[str]:
    return re.compile(_SOME_NOISE.join(re.findall(r"[^\W_]+", domain)) + r"(?![^\W_])", re.IGNORECASE)


@lru_cache(1024)
def _local(locals_: tuple[str, ...]) -> re.Pattern[str]:
    """Gmail ignores dots, so one may stand after any letter, and a plus-tag after the last."""
    spelt = "|".join(_SOME_NOISE.join(re.findall(r"[^\W_]", local)) or re.escape(local) for local in locals_)
    return re.compile(rf"(?<![^\W_])(?:{spelt})(?:\+[\w.-]*?)?{_BETWEEN}\Z", re.IGNORECASE)


_known = lru_cache(8)(_KnownAddresses)


def _addresses(state: State) -> frozenset[str]:
    return frozenset(state.keys("address"))


def _aliases(store: Store) -> Iterator[tuple[str, str]]:
    """What is shown in place of each nickname that was made from an address."""
    state = store.kernel.state
    for name, found in state.objects("player"):
        address = roster.address(state, name) or ""
        if betrays(name, address) or (name == roster.tidy(address) and _was_nameless(store, name)):
            yield name, f"Player {found['place']}"


def _was_nameless(store: Store, nickname: str) -> bool:
    """Whether the message by which e first joined gave no name but eir address."""
    record = store.journal.get(next(store.events.of("player", nickname)).entry)
    message = record.entry.body if record else None
    return isinstance(message, Message) and betrays(message.name or message.author, message.author)
