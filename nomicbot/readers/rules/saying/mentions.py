"""What has been mentioned so far in a sentence that is being said, and so what a pronoun would mean."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.phrases import Phrase
from nomicbot.meaning.language.sentences import SPEAKING, THIS_PROPOSAL
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.lexicon import Lexicon, plural
from nomicbot.readers.rules.typed import PLAIN

_LETTERS = "PQRSTUWYZ"
_CASES = {"player": ("e", "em", "eir"), "thing": ("it", "it", "its"), SPEAKING: ("I", "me", "my")}
SUBJECT, OBJECT, OWNER = range(3)


class Unsayable(Exception):
    """The language has no words for this. Some short forms expand to such a core."""


class Unnamed(Exception):
    """No pronoun can reach this variable, so it needs a name where it is bound."""


class Mention(NamedTuple):
    node: Phrase
    kind: str
    weak: bool = False
    several: bool = False
    asset: str = ""

    @property
    def person(self) -> bool:
        return self.kind == "player"


class Mentions:
    """`explicit` is for a sentence that would otherwise be misread: it brackets every phrase."""

    def __init__(self, lexicon: Lexicon, whole: object, named: list[str], *, explicit: bool, written: str = "") -> None:
        self.written = written.lower()
        """Where two wordings mean the same, the author's is kept."""
        self.lexicon = lexicon
        self.explicit = explicit
        self.used = variables.used(whole)
        self.usual = ""
        """What the sentence redefines."""
        self.doer: Mention | None = None
        """The subject of the effect that is being said."""
        self.nested = False
        """Whether a clause here could be taken to belong to another noun, or to run on."""
        self.mentioned: tuple[Mention, ...] = ()
        self.members: tuple[Mention, ...] = ()
        self.parts: dict[object, tuple[str, ...]] = {}
        """The words for each part of a requirement, for the receipt of one who fails it."""
        self._named = named
        self._names: dict[str, str] = {}

    @property
    def nothing(self) -> str:
        return "nobody" if "nobody" in self.written else "nothing"

    def label(self, variable: str) -> str:
        """What follows the noun that binds a variable."""
        name = self.name(variable)
        return f" ({name})" if name else ""

    def name(self, variable: str) -> str:
        if variables.is_given(variable):
            self._names[variable] = f"the {variable.rstrip(chr(39))}"
        elif variable in self._named and variable not in self._names:
            turn, place = divmod(self._named.index(variable), len(_LETTERS))
            self._names[variable] = _LETTERS[place] * (turn + 1)
        return self._names.get(variable, "")

    def mention(self, node: Phrase, kind: str, *, weak: bool = False, several: bool = False, asset: str = "") -> None:
        self.mentioned += (Mention(node, kind, weak or several, several, asset),)

    def about(self, node: Phrase) -> Mention | None:
        return next((each for each in reversed(self.mentioned) if each.node == node), None)

    @contextmanager
    def inside(self, member: p.Select | None = None, *, nested: bool | None = None) -> Iterator[None]:
        """What is mentioned inside is forgotten afterwards, and pronouns inside mean the member."""
        before = self.mentioned, self.members, self.nested, self.doer
        if member:
            self.doer = None
            self.concerning(member)
            self.mentioned += self.members[-1:]
        self.nested = self.nested if nested is None else nested
        yield
        self.mentioned, self.members, self.nested, self.doer = before

    @contextmanager
    def followed(self, by_more: bool = True) -> Iterator[None]:
        before, self.nested = self.nested, self.nested or by_more
        yield
        self.nested = before

    @contextmanager
    def outside(self) -> Iterator[None]:
        """In a clause where pronouns do not mean the member."""
        with self.inside():
            self.members, self.mentioned = self.members[:-1], self.mentioned[:-1]
            yield

    def concerning(self, member: p.Select) -> None:
        self.members += (Mention(p.Variable(member.variable), member.kind),)

    def first(self, kind: str) -> Mention | None:
        """What `e` would mean, or for any other kind, `it`."""
        ordered = (*reversed(self.members), *sorted(self.mentioned, key=lambda each: each.weak))
        fitting = (each for each in ordered if each.kind not in PLAIN or each.weak)
        return next((each for each in fitting if (each.kind == "player") == (kind == "player")), None)

    def pronoun(self, variable: str, case: int) -> str:
        if variable == SPEAKING:
            return _CASES[SPEAKING][case]
        words = THIS_PROPOSAL if variable == THIS_PROPOSAL else self._names.get(variable)
        if not words:
            node = p.Variable(variable)
            found = next((each for each in self.members if each.node == node), None) or self.about(node)
            if not found or (self.explicit and variable not in self._named):
                raise Unnamed(variable)
            first = self.first(found.kind)
            # In `the Bank loses its points`, a reader would take them for the Bank's.
            misleads = case == OWNER and self.doer and self.doer.node != node and self.doer.person == found.person
            if first and first.node == node and not misleads and not found.several and not found.asset:
                return _CASES["player" if found.kind == "player" else "thing"][case]
            words = self._demonstrative(found, variable)
        return f"{words}'s" if case == OWNER else words

    def _demonstrative(self, found: Mention, variable: str) -> str:
        alike = [each for each in self.mentioned if (each.kind, each.asset) == (found.kind, found.asset)]
        members = {each.node for each in self.members}
        if self.nested and self.members and self.members[-1].node == found.node and len(alike) > 1:
            raise Unnamed(variable)
        if not alike or sorted(alike, key=lambda each: not each.weak or each.node in members)[-1].node != found.node:
            raise Unnamed(variable)
        if found.asset:
            return f"those {found.asset}"
        return f"those {self.plural(found.kind)}" if found.several else f"that {found.kind}"

    def plural(self, noun: str, kind: str = "") -> str:
        known = self.lexicon.vocabulary.find("status" if kind else "kind", noun, kind)
        return known.other if known and known.other else plural(noun)
