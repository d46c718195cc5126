"""The notes in which release 1.0.0 kept what it made of each rule's text."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from nomicbot.engine.compiled import digest_of, joined
from nomicbot.engine.installing import digest
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.state import NOTE, Properties
from nomicbot.meaning.language.sentences import Compiled, Currency
from nomicbot.meaning.language.vocabulary import Name, Vocabulary, declared
from nomicbot.meaning.wording import Comparison
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.saying.restating import restated
from nomicbot.store.translating.clauses import translated
from nomicbot.store.translating.powers import in_brief
from nomicbot.store.translating.terms import Old

T = TypeVar("T")
_FOLLOWING = "following/"


class Notes:
    """`wordings` has, for each rule, the wordings of its actions. `assets` are the game's currencies."""

    def __init__(self, kernel: Kernel, wordings: dict[str, Properties], assets: dict[str, Properties]) -> None:
        self._kernel, self._wordings = kernel, wordings
        found = kernel.state.objects(NOTE)
        self._old: dict[str, Old] = {key: note["value"] for key, note in found if key.startswith(_FOLLOWING)}
        self._origins: dict[str, list[Old]] = {}
        """The clauses that each translation was made from, by its digest."""
        every = [each for note in self._old.values() for each in translated(note.get("sentences", []), {})]
        every += [Currency(*asset["names"]) for asset in assets.values()]
        names: list[Name] = [name for each in every for name in declared(each)]
        self._lexicon = Lexicon(Vocabulary(names))

    def translate(self) -> None:
        for key, note in self._old.items():
            if "sentences" in note:
                self._kernel.state.put(NOTE, key, "value", self._comparison(key, note, 0))

    def _comparison(self, key: str, note: Old, vouched: int) -> Any:
        """A note repeated the clauses that a ruling had vouched for, which now stay in the rule's basis alone."""
        clauses = note.get("sentences", [])[vouched:]
        sentences = tuple(map(variables.tidy, translated(clauses, self._wordings.get(key.split("/")[-2], {}))))
        compiled = restated(Compiled(sentences, tuple(map(in_brief, sentences))), self._lexicon) if clauses else None
        kept = {name: value for name, value in note.items() if name != "sentences"}
        return msgspec.json.decode(msgspec.json.encode(kept | {"compiled": compiled}))

    def following(self, read_once: Callable[[str, type[T], Callable[[], T]], T]) -> Callable[..., Any]:
        """Wraps `Kernel.read_once`. A note's key holds a digest of the rule's basis, which may have been translated."""

        def read(key: str, shape: type[T], reading: Callable[[], T]) -> Any:
            if not key.startswith(_FOLLOWING):
                return read_once(key, shape, reading)
            rule = self._kernel.state.object("rule", key.split("/")[-2])
            basis, old = dict(rule.get("basis", {})), self._old.get(key)
            vouched = msgspec.convert(basis.pop("compiled", None), Compiled | None)
            if vouched and (clauses := self._origins.get(digest_of(vouched))):
                was = digest(repr((rule["text"], basis | {"sentences": clauses}, rule.get("digest"))))
                if old := self._old.get(f"{key.rpartition('/')[0]}/{was}"):
                    self._kernel.state.put(NOTE, key, "value", self._comparison(key, old, len(clauses)))
            found: Any = read_once(key, shape, reading)
            if old and isinstance(found, Comparison) and (whole := joined(vouched, found.compiled)):
                self._origins[digest_of(whole)] = old.get("sentences", [])
            return found

        return read
