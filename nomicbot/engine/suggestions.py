"""The sentence that would announce an action, with the arguments that a player's own words plainly give."""

import re

from nomicbot.engine.hooks import Hook, example_of
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import things
from nomicbot.engine.language.scope import Scope
from nomicbot.meaning.language.sentences import Action

_SLOT = re.compile(r"\{(\w+):(\w+)\}")
_CANDIDATE = re.compile(r"\b([A-Za-z]\w*)\b(?!')( \d{1,9}\b)?")
_ORIGIN = re.compile(r"\bfrom \w+(?= to )")
_MOST_WORDS = 30


def given(kernel: Kernel, hook: Hook, text: str) -> dict[str, str]:
    """By slot. An argument is taken only where the action has one of its kind, and the words name just one."""
    kinds = dict(_SLOT.findall(hook.declared.phrases[0]))
    if isinstance(hook.sentence, Action):
        types = {f"a{place}": it.type for place, it in enumerate(hook.sentence.verb.parameters, 1)}
        kinds |= {slot: types[slot].name for slot, kind in kinds.items() if kind == "thing" and slot in types}
    found, scope = {}, Scope(kernel, 0)
    phrases = _CANDIDATE.findall(_ORIGIN.sub("", text))[2:_MOST_WORDS]
    candidates = {words for word, numeral in phrases for words in (word, word + numeral)}
    for slot, kind in kinds.items():
        if kind in ("word", "text", "quote", "proposal") or list(kinds.values()).count(kind) > 1:
            continue
        if kind == "int":
            named = set(re.findall(r"(?<![\w.,-])\d{1,9}(?![.,]?\w| times)", text))
            # A number may instead be that of a thing, or a price.
            named = named if set(kinds.values()) <= {"int", "player"} and _has_unit(hook, slot, text) else set()
        else:
            called = (things.called(scope, words, kind) for words in candidates)
            named = {things.name_of(kernel.state, thing) for thing in called if thing and thing.kind == kind}
        if len(named) == 1:
            found[slot] = named.pop()
    return found


def _has_unit(hook: Hook, slot: str, text: str) -> bool:
    """Whether the word that the action has after its number also follows one in the text."""
    unit = example_of(hook, **{slot: "#"}).partition("# ")[2].partition(" ")[0].removesuffix("s")
    return bool(re.search(rf"\d ?{re.escape(unit)}", text, re.IGNORECASE))


def suggestion(kernel: Kernel, hook: Hook, text: str) -> str:
    return f"{example_of(hook, **given(kernel, hook, text))}."
