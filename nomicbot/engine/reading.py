"""How the engine has English read. It imports no reader, so that readers can change without changing any game.

The engine asks only about text for which the journal has no note, and notes the answer. Replaying a game asks only
for `miss`, which changes nothing in it.
"""

from collections.abc import Callable
from typing import Protocol

from nomicbot.meaning.applications import Applied
from nomicbot.meaning.changes import Change
from nomicbot.meaning.language.sentences import Compiled, OneOff, Refused
from nomicbot.meaning.language.vocabulary import Vocabulary
from nomicbot.meaning.manifest import Manifest
from nomicbot.meaning.messages.stored import Reading
from nomicbot.meaning.sayings import Grant, Miss, Occasion, Play, Reworded
from nomicbot.meaning.wording import Basis, Carried, Comparison, Misreading


class Readers(Protocol):
    def message(self, text: str) -> Reading:
        """What bare words would do, sent as a message."""

    def changes(self, text: str) -> list[Change]:
        """What a proposal or a ruling says is to change."""

    def sentences(self, text: str, names: Vocabulary) -> Compiled | Refused:
        """Mechanics in the rule language."""

    def effects(self, text: str, names: Vocabulary, *, speaking: bool, proposal: bool) -> OneOff | Refused:
        """Effects that stand alone. The flags say whether "I" and "this proposal" mean anything."""

    def saying(
        self,
        text: str,
        names: Vocabulary,
        verbs: frozenset[str],
        knows: Callable[[str], bool],
        grants: list[Grant],
        *,
        remarks_only: bool,
        named: str = "",
    ) -> Reworded:
        """The sentences, each of which the game `knows`, that one in other words stands for."""

    def candidacy(self, text: str, offices: list[str]) -> Reworded:
        """The sentence that an election for one of the offices takes."""

    def miss(self, text: str, occasion: Occasion, play: Play) -> Miss | None:
        """What words that no rule takes were an attempt at. None if they are talk."""

    def application(self, under: str, text: str, names: Vocabulary, rule: str) -> Applied:
        """What follows "Under Rule 131,". `rule` is the text of that rule."""

    def compare(self, text: str, basis: Basis, manifest: Manifest, vocabulary: Callable[[], Vocabulary]) -> Comparison:
        """How far a rule's text is still the wording that its mechanics carry out, with any new sentences compiled."""

    def carry_figures(self, text: str, basis: Basis, beside: str, names: Vocabulary) -> Carried | Misreading | None:
        """The sentences `beside` a rule, with the figures that have changed in its text, or why one has no place."""
