"""Two provisions of one rule for the same case. The bot would apply both, where an exception may be meant."""

import re
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from nomicbot.everyday.clauses import Clause, Gain, Quorum, Restriction, Trigger
from nomicbot.everyday.parsing import Unclear
from nomicbot.everyday.terms import EACH, Number, Who

_CONTRAST = re.compile(r"(?i)\b(?:but(?! (?:not?|never|only|at most)\b)|however|(?:al)?though|except that)\b")
_ADDITION = re.compile(r"(?i)\b(?:also|extra|addition(?:al|ally)?|further|more(?! than)|bonus|on top|as well|too)\b")


class _Award(NamedTuple):
    event: str
    who: Who
    conditional: bool
    gain: Gain


def _awards(clauses: tuple[Clause, ...]) -> Iterator[_Award]:
    for trigger in (clause for clause in clauses if isinstance(clause, Trigger)):
        for deed in trigger.deeds:
            for gain in (change for change in deed.changes if isinstance(change, Gain)):
                yield _Award(trigger.event, deed.who, bool(trigger.conditions or deed.conditions), gain)


def _may_replace(special: _Award, usual: _Award, contrasted: bool) -> bool:
    """ "Its author gains 5 points. If it is unanimous, e gains 10" could come to 10 or to 15."""
    one, other = special.gain, usual.gain
    if (special.event, one.asset, one.loss) != (usual.event, other.asset, other.loss) or usual.conditional:
        return False
    narrower = special.who.role == usual.who.role and set(special.who.tests) >= set(usual.who.tests)
    if contrasted:
        return narrower or usual.who == EACH or special.who.role != usual.who.role
    larger = (
        isinstance(one.amount, Number) and isinstance(other.amount, Number) and one.amount.value > other.amount.value
    )
    return larger and special.conditional and special.who == usual.who


def _clash(special: Clause, usual: Clause) -> bool:
    match special, usual:
        case Quorum(bound=None), Quorum(bound=None):
            return True
        case Restriction() as one, Restriction() as other if one.action == other.action and other.who == EACH:
            looser = any(
                (a.period, a.shared) == (b.period, b.shared) and a.most > b.most
                for a in one.quotas
                for b in other.quotas
            )
            return looser or bool(one.price and other.price and one.price.asset == other.price.asset)
    return False


def check_overlaps(earlier: tuple[Clause, ...], clauses: tuple[Clause, ...], sentence: str) -> None:
    """`clauses` are what the sentence has made of the `earlier` ones."""
    if any(_clash(*pair) for pair in permutations(dict.fromkeys(clauses), 2)):
        raise Unclear("the rule gives two answers for one case; say whom each is for")
    if _ADDITION.search(sentence):
        return
    old, contrasted = set(_awards(earlier)), bool(_CONTRAST.search(sentence))
    awards = list(_awards(clauses))
    for place, special in enumerate(awards):
        if special not in old and any(_may_replace(special, usual, contrasted) for usual in awards[:place]):
            raise Unclear('it is not certain whether the second amount replaces the first; if not, say "extra"')
