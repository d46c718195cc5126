"""Carries a change of figures, or a whole new text, from a rule's text into the sentences that stand beside it."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from nomicbot.english.inflection import singular
from nomicbot.meaning.language.sentences import Compiled
from nomicbot.meaning.language.vocabulary import Vocabulary
from nomicbot.meaning.numbers import NUMBER, number
from nomicbot.meaning.prose import sentences, squeeze
from nomicbot.meaning.wording import Basis, Carried, Misreading, plain
from nomicbot.readers.rules import compile_rule
from nomicbot.readers.rules.variables import alike

_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_NO_UNIT = "and|or|but|if|unless|then|to|from|for|of|on|in|at|by|with|when|each|per|a|an|the|is|are|who|that"
_FIGURE = re.compile(
    rf"""(?<![\w.:/])(?:
      (?P<dice>\d{{0,9}}d\d{{1,9}})
    | (?P<times>{"|".join(_TIMES)}|(?-x:{NUMBER})\s+times)(?:\s+(?:an?|per|each|every)\s+(?P<period>[a-z]+))?
    | (?P<amount>\d{{1,9}}\.\d{{1,6}}|(?-x:{NUMBER}))
      (?:(?P<gap>\s+|-|(?=%))(?P<unit>%|(?!(?:{_NO_UNIT})\b)[a-z]+(?-i:[ ][A-Z][a-z]+)*))?
    )(?!\w|[.:/]\d)""",
    re.IGNORECASE | re.VERBOSE,
)


class _Figure(NamedTuple):
    value: Fraction | str
    unit: str
    """Empty for a bare number."""
    found: re.Match[str]

    def is_among(self, others: list["_Figure"]) -> list["_Figure"]:
        """A bare number could be any figure of its value."""
        return [other for other in others if other.value == self.value and self.unit in ("", other.unit)]


def _figure(found: re.Match[str]) -> _Figure:
    if found["dice"]:
        return _Figure(re.sub("^d", "1d", found["dice"].lower()), "dice", found)
    if times := (found["times"] or "").lower():
        count = _TIMES.get(times) or number(times.removesuffix("times").strip())
        return _Figure(Fraction(count), f"times {found['period'] or ''}".lower(), found)
    value = Fraction(found["amount"]) if "." in found["amount"] else Fraction(number(found["amount"]))
    return _Figure(value, " ".join(map(singular, (found["unit"] or "").lower().split())), found)


def _figures(text: str) -> list[_Figure]:
    return [_figure(found) for found in _FIGURE.finditer(text)]


def _frame(sentence: str) -> str:
    return _FIGURE.sub(lambda found: f"\0{_figure(found).unit}\0", sentence).lower()


def _refigured(old: list[str], new: list[str]) -> Iterator[str]:
    """Each old sentence, as it now stands if only its figures have changed."""
    kept, changed = set(old) & set(new), dict[str, list[str]]()
    for sentence in new:
        if sentence not in kept:
            changed.setdefault(_frame(sentence), []).append(sentence)
    for sentence in old:
        yield sentence if sentence in kept or not changed.get(frame := _frame(sentence)) else changed[frame].pop(0)


def _rewritten(target: _Figure, old: _Figure, new: _Figure) -> str:
    """The words of a figure among the sentences, with the new value."""
    found = target.found
    if found["dice"]:
        return new.found["dice"]
    if found["times"]:
        times = new.found["times"].lower()
        return (times.capitalize() if found[0][0].isupper() else times) + found[0][len(found["times"]) :]
    amount = new.found["amount"] if "." in new.found["amount"] else str(new.value)
    if old.unit and found["unit"] == old.found["unit"]:
        return f"{amount}{found['gap']}{new.found['unit']}"
    return amount + found[0][len(found["amount"]) :]


def _without_unit(figure: _Figure, text: list[_Figure], targets: list[_Figure]) -> list[_Figure]:
    """`at most 20` for `20 points`, if neither has another 20. A 1 may be elsewhere too, as the word "a"."""
    bare = figure._replace(unit="")
    found = bare.is_among(targets)
    alone = len(found) == len(bare.is_among(text)) == 1 and figure.value != 1
    return found if alone and not found[0].unit else []


def carry_figures(text: str, basis: Basis, beside: str, names: Vocabulary) -> Carried | Misreading | None:
    """None if the sentences cannot follow the text at all."""
    found = _with_new_figures(text, basis, beside, names)
    if isinstance(found, Carried) and sentences(found.basis.text) == sentences(plain(text)):
        return found
    return _as_the_text_says(text, basis, beside, names) or found


def _as_the_text_says(text: str, basis: Basis, beside: str, names: Vocabulary) -> Carried | None:
    """Sentences that said no more than the old text give way to a new text that is in the rule language too."""
    old, new = compile_rule(basis.text, names), compile_rule(text, names)
    if not (basis.compiled and isinstance(old, Compiled) and isinstance(new, Compiled) and new.sentences):
        return None
    if not alike(old.sentences, basis.compiled.sentences):
        return None
    return Carried(Basis(text, settled=True, compiled=new), text, [(squeeze(beside), squeeze(text))])


def _with_new_figures(text: str, basis: Basis, beside: str, names: Vocabulary) -> Carried | Misreading | None:
    """None if no sentence of the text has changed in its figures alone."""
    before = sentences(plain(basis.text))
    was, now = " ".join(before), " ".join(_refigured(before, sentences(plain(text))))
    olds, news, targets = _figures(was), _figures(now), _figures(beside)
    if was == now or len(olds) != len(news):
        return None
    edits: dict[tuple[int, int], str] = {}
    for old, new in zip(olds, news, strict=True):
        if old.value == new.value:
            continue
        in_text, found = old.is_among(olds), old.is_among(targets)
        found = found or _without_unit(old, olds, targets)
        amended_first = new.is_among(targets) or _without_unit(new, news, targets)
        if not found and len(amended_first) == len(new.is_among(news)) == 1:
            continue  # The sentences were amended first.
        if len(in_text) > 1 or len(found) != 1 or found[0].found.span() in edits:
            where = "text" if len(in_text) > 1 else "sentences"
            often = "more than once" if found or len(in_text) > 1 else "nowhere"
            return Misreading(old.found[0], f"that figure stands {often} in the rule's {where}")
        edits[found[0].found.span()] = _rewritten(found[0], old, new)
    amended = beside
    for (start, stop), words in sorted(edits.items(), reverse=True):
        amended = f"{amended[:start]}{words}{amended[stop:]}"
    compiled = compile_rule(amended, names)
    # `It also works like this` leaves sentences of the text in force too, and those are not among these.
    if not isinstance(compiled, Compiled) or len(compiled.sentences) != len((basis.compiled or Compiled()).sentences):
        return None
    changes = [(beside[start:stop], words) for (start, stop), words in sorted(edits.items())]
    return Carried(Basis(now, settled=True, compiled=compiled), amended, changes)
