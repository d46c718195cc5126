"""Sentences that the long form could not read, in the words that it might."""

from collections.abc import Container, Iterator
from functools import partial

from nomicbot.english.grammar import Span
from nomicbot.english.others import THE_REST
from nomicbot.meaning.wording import plain
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.reading import Passage
from nomicbot.readers.rules.short_forms import (
    manner,
    occasions,
    one_offs,
    people,
    permissions,
    possessions,
    reasons,
    sequels,
    thresholds,
    truisms,
    voting,
)
from nomicbot.readers.rules.short_forms.rewording import Rewording, is_mere_deed, reworded, says

LONGEST = 800
"""In characters. A longer sentence is no short form."""
EFFECT_REWORDINGS = [*one_offs.REWORDINGS, *manner.REWORDINGS, *people.REWORDINGS, *reasons.REWORDINGS]
"""An effect that stands alone is given no occasion."""
REWORDINGS = [
    each
    for part in (sequels, manner, voting, truisms, possessions, people, permissions, occasions, thresholds)
    for each in part.REWORDINGS
]
_GOVERNS = r"if|unless|for each|after|chance|let|;|and .* (?:@gain~s|@lose~s)"
"""Words that would reach over a further clause, or leave it open which players that excludes."""
_POWERS = r"@gain|@award|@fine|@withdraw|become|join|leave|make|take|steal|claim|collect|(?:re)?set|cease|stop|cast|win"
"""Verbs that say by themselves what they do."""


def expanded(
    passages: list[Passage], failed: Container[Passage], lexicon: Lexicon
) -> Iterator[tuple[Passage, Passage]]:
    """Each sentence to read, with the words that it stands for."""
    groups: list[Passage] = []
    joined = set()
    for passage in passages:
        if groups and passage in failed and sequels.is_sequel(passage.written):
            passage = Passage(passage.text, Span(groups.pop().span.start, passage.span.end), lexicon)
            joined.add(passage)
        groups.append(passage)
    for group in groups:
        same = [Passage(group.text, group.span, lexicon)]
        found = in_long_form(same[0], REWORDINGS) if group in failed or group in joined else same
        yield from ((each, group) for each in found)


def with_the_rest(passages: list[Passage]) -> list[Passage]:
    """Effects, where a sentence about `everyone else` is joined to the one that names whom it leaves out."""
    found: list[Passage] = []
    for passage in passages:
        if found and says(passage.written, THE_REST) and not says(found[-1].written, _GOVERNS):
            first, rest = found.pop().written.rstrip(".!"), passage.written
            text = f"{first}; {rest[0].lower()}{rest[1:]}"
            passage = Passage(text, Span(0, len(text)), passage.lexicon)
        found.append(passage)
    return found


def in_long_form(passage: Passage, rewordings: list[Rewording]) -> list[Passage]:
    written = plain(passage.written)
    if len(written) > LONGEST:
        return [passage]
    reword = partial(reworded, written, rewordings, passage.lexicon)
    texts = passage.lexicon.recall(("reworded", written, rewordings is REWORDINGS), reword)
    if [text.rstrip(".!") for text in texts] == [written.rstrip(".!")]:
        return [passage]
    # The rule's other sentences stay in view, since one of them may give a new verb its point.
    verb = says(texts[0], r"can (\w+)") if texts else None
    coined = verb and is_mere_deed(verb[1], passage.lexicon) and not says(verb[1], _POWERS)
    others = f" {passage.text[: passage.span.start]} {passage.text[passage.span.end :]}" if coined else ""
    return [Passage(f"{it[0].upper()}{it[1:]}.{others}", Span(0, len(it) + 1), passage.lexicon) for it in texts]
