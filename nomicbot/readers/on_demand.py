"""The readers as the engine asks for them. Each is imported when first needed, since most commands read nothing."""

from collections.abc import Callable

from nomicbot.meaning.applications import Applied
from nomicbot.meaning.changes import Change
from nomicbot.meaning.language.sentences import Compiled, OneOff, Refused
from nomicbot.meaning.language.vocabulary import Vocabulary
from nomicbot.meaning.manifest import Manifest
from nomicbot.meaning.messages.stored import Reading
from nomicbot.meaning.sayings import Grant, Miss, Occasion, Play, Reworded
from nomicbot.meaning.wording import Basis, Carried, Comparison, Misreading


class EnglishReaders:
    def __init__(self) -> None:
        self.read_ahead: dict[str, list[Change]] = {}
        """The changes of the proposals in the message in hand, if another process has read them."""

    def message(self, text: str) -> Reading:
        from nomicbot.readers.messages import read_text

        return read_text(text)

    def changes(self, text: str) -> list[Change]:
        from nomicbot.readers.proposals import read_changes

        return self.read_ahead[text] if text in self.read_ahead else read_changes(text)

    def sentences(self, text: str, names: Vocabulary) -> Compiled | Refused:
        from nomicbot.readers.rules import compile_rule

        return compile_rule(text, names)

    def effects(self, text: str, names: Vocabulary, *, speaking: bool, proposal: bool) -> OneOff | Refused:
        from nomicbot.readers.rules import compile_effects

        return compile_effects(text, names, speaking=speaking, proposal=proposal)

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
        from nomicbot.readers.sayings import reword, without_remarks

        if remarks_only:
            return without_remarks(text, names, verbs, knows)
        return reword(text, names, verbs, knows, grants, named)

    def candidacy(self, text: str, offices: list[str]) -> Reworded:
        from nomicbot.readers.sayings import elections

        return elections.plain(text, offices)

    def miss(self, text: str, occasion: Occasion, play: Play) -> Miss | None:
        from nomicbot.readers.sayings import elections, nearness

        if occasion == "vote":
            return elections.missed_vote(text, play)
        if occasion == "last resort":
            return nearness.among_actions(text, play)
        read = nearness.of_remark if occasion == "remark" else nearness.of_sentence
        return elections.missed(text, play) or read(text, play)

    def application(self, under: str, text: str, names: Vocabulary, rule: str) -> Applied:
        from nomicbot.readers.applications import read_application

        return read_application(under, text, names, rule)

    def compare(self, text: str, basis: Basis, manifest: Manifest, vocabulary: Callable[[], Vocabulary]) -> Comparison:
        from nomicbot.readers.comparison import compare

        return compare(text, basis, manifest, vocabulary)

    def carry_figures(self, text: str, basis: Basis, beside: str, names: Vocabulary) -> Carried | Misreading | None:
        from nomicbot.readers.changed_figures import carry_figures

        return carry_figures(text, basis, beside, names)
