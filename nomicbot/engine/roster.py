"""People, their addresses and their nicknames.

A person is known by the first nickname that e took. Objects of kind "person" and "address" are hidden from the rules.
"""

import re
import unicodedata

from nomicbot.engine.state import State
from nomicbot.letter import person as canonical

LONGEST_NICKNAME = 32
_RESERVED = ("Speaker", "the Speaker", "Lexicographor", "referee", "the referee", "everyone", "nobody", "me", "myself")
_ARTICLES = {"a", "an", "the", "my"}
_LOOKALIKES = str.maketrans(
    "\u0430\u0432\u0435\u043a\u043c\u043d\u043e\u0440\u0441\u0442\u0443\u0445\u0455\u0456\u0458"
    "\u03b1\u03b2\u03b5\u03b9\u03ba\u03bd\u03bf\u03c1\u03c4\u03c7\u0131i10",
    "abekmhopctyxsljabelkvoptxlllo",
)


def _skeleton(name: str) -> str:
    """Names that a reader could confuse have the same skeleton."""
    return "".join(filter(str.isalnum, _plain(name))).translate(_LOOKALIKES)


def _playing(state: State) -> list[str]:
    return sorted(state.keys("player", "playing"), key=lambda name: state.get("player", name, "place"))


def _plain(name: str) -> str:
    """Without capitals or accents."""
    letters = unicodedata.normalize("NFKD", " ".join(name.split())).casefold()
    return letters if letters.isascii() else "".join(letter for letter in letters if not unicodedata.combining(letter))


def _spellings(state: State) -> dict[str, str | None]:
    """Each player by eir whole nickname, and by its first or last word if no other nickname has that."""
    spellings: dict[str, str | None] = {}
    for name in state.keys("player"):
        words = _plain(name).split()
        for word in {words[0], words[-1]} - _ARTICLES:
            spellings[word] = None if word in spellings else name
    return spellings | {_plain(name): name for name in state.keys("player")}


def players(state: State) -> list[str]:
    return state.derived("player", _playing)


def person(state: State, name: str) -> str:
    return str(state.get("player", name, "person", name))


def latest_name(state: State, name: str) -> str:
    return str(state.get("person", person(state, name), "nickname", name))


def player(state: State, name: str) -> str | None:
    """The present nickname of whoever has or had this one, if e is a player."""
    if state.get("player", name, "status") == "playing":
        return name
    name = latest_name(state, name)
    return name if state.get("player", name, "status") == "playing" else None


def named(state: State, written: str) -> str | None:
    """Whoever a name in a message stands for, whether or not e still plays."""
    return state.derived("player", _spellings).get(_plain(written))


def at(state: State, address: str) -> str:
    """The latest nickname of the person with this address, or nothing for a stranger."""
    known = state.get("address", canonical(address), "person")
    return str(state.get("person", known, "nickname")) if known else ""


def address(state: State, name: str) -> str | None:
    found: str | None = state.get("person", person(state, name), "address")
    return found


def tidy(name: str) -> str:
    """A nickname is one short line, with no comma to garble a list, and never an address."""
    name = " ".join(reversed(name.split(",", 1))) if re.fullmatch(r"[\w' -]+, [\w' -]{3,}", name) else name
    visible = "".join(character for character in name if character.isprintable() or character.isspace())
    words = re.sub(r"@\S*|,", " ", unicodedata.normalize("NFC", visible)).split()
    return " ".join(words)[:LONGEST_NICKNAME].strip(" \"'()")


def first_confusing(names: list[str]) -> str | None:
    """The first that `admit` would alter, if they all joined a new game."""
    taken = set(map(_skeleton, _RESERVED))
    for name in names:
        if name != tidy(name) or not any(map(str.isalpha, name)) or _skeleton(name) in taken:
            return name
        taken.add(_skeleton(name))
    return None


def admit(state: State, sender: str, wanted: str, now: int) -> str:
    """A confusing nickname does not prevent joining: it is made distinct."""
    known = state.get("address", canonical(sender), "person")
    taken = {_skeleton(name) for name, found in state.objects("player") if found["person"] != known}
    taken |= set(map(_skeleton, _RESERVED))
    wanted = wanted if any(map(str.isalpha, wanted)) else f"Player {wanted}".strip()
    name, count = wanted, 1
    while _skeleton(name) in taken:
        count += 1
        name = f"{wanted}-{count}"
    place = state.get("game", "", "joinings", 0) + 1
    state.set("game", "", "joinings", place)
    state.update("player", name, {"status": "playing", "person": known or name, "place": place, "since": now})
    state.set("person", known or name, "nickname", name)
    if not known:
        state.set("address", canonical(sender), "person", name)
        state.set("person", name, "address", sender)
    return name


def add_address(state: State, known: str, added: str, primary: bool) -> bool:
    owner = state.get("address", canonical(known), "person")
    if not owner or state.get("address", canonical(added), "person", owner) != owner:
        return False
    state.set("address", canonical(added), "person", owner)
    if primary:
        state.set("person", owner, "address", added)
    return True


def taken_over(state: State) -> list[str | None]:
    """The addresses of the players who came with the game, and so never joined by mail."""
    return [address(state, name) for name in players(state) if state.get("player", name, "taken over")]


def referee(state: State) -> str | None:
    found: str | None = state.get("office", "referee", "address")
    return found


def same(state: State, one: str, other: str) -> bool:
    """Whether two addresses are one person's."""
    return canonical(one) == canonical(other) or at(state, one) == at(state, other) != ""


def is_referee(state: State, sender: str) -> bool:
    holder = referee(state)
    return holder is not None and same(state, holder, sender)
