"""One clause in its setting, as it is handed to the reader of its act."""

from typing import NamedTuple

from nomicbot.meaning.messages.stored import Announcement, Ballot, Deed, Verdict
from nomicbot.readers.messages.layout.shapes import shortened, single_spaced
from nomicbot.readers.messages.scene import Finding, Scene, Sentence
from nomicbot.readers.messages.wording.acts import Act
from nomicbot.readers.messages.wording.clauses import Clause
from nomicbot.readers.messages.wording.words import Words


def kind_of(said: Announcement) -> str:
    if isinstance(said, Deed):
        return said.name
    return "vote" if isinstance(said, Ballot) else "judge" if isinstance(said, Verdict) else "sentence"


class Said(NamedTuple):
    scene: Scene
    sentence: Sentence
    clause: Clause

    @property
    def words(self) -> Words:
        return self.sentence.words

    @property
    def act(self) -> Act:
        assert self.clause.act
        return self.clause.act

    @property
    def verb(self) -> str:
        return self.words.words[self.clause.verb]

    @property
    def lead(self) -> Words:
        return self.words.part(0, self.clause.start)

    @property
    def rest(self) -> Words:
        """What follows the words of its act."""
        return self.words.part(self.clause.after, self.clause.stop)

    @property
    def plain(self) -> str:
        """In the simple present, without "hereby", lead-in or final stop."""
        words, clause = self.words, self.clause
        if not clause.personal:
            return single_spaced(words.written(clause.start, clause.stop)).rstrip(".!*_ ")
        rest = words.text[words.tokens[clause.verb].end : words.tokens[max(clause.stop - 1, clause.verb)].end]
        rest = single_spaced(f"I {self.verb}{rest}").rstrip(".!*_ ")
        return rest[:-1].rstrip(".!") if rest.endswith(")") and rest.count(")") > rest.count("(") else rest

    @property
    def text(self) -> str:
        """Short enough to quote in a receipt."""
        if self.clause.mood == "intended":
            return shortened(self.words.written(self.clause.start, self.clause.stop)).rstrip(".! ")
        return shortened(self.plain)

    def offset(self, at: int) -> int:
        """Where a token begins on the page."""
        return self.sentence.start + self.words.tokens[at].start

    def offset_after(self, at: int) -> int:
        """Where the token before this one ends on the page."""
        return self.sentence.start + self.words.tokens[at - 1].end

    def is_taken(self) -> bool:
        """Whether it stands inside a text that an earlier clause of the sentence introduced."""
        at = self.offset(self.clause.start)
        return any(start <= at < end and kind != "block" for start, end, kind in self.scene.parts[-2:])

    def finding(self, said: Announcement, after: int | None = None) -> Finding:
        clause = self.clause
        tail = self.words.part(clause.after if after is None else after, clause.stop)
        formal = clause.act is None or clause.act.formal
        return Finding(kind_of(said), said, self.sentence, clause.personal, False, formal, clause.mood, self.lead, tail)
