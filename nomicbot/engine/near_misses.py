"""Answers a player's `I VERB ...` that no rule takes, where the game shows that it was an attempt."""

import re

from nomicbot.engine import claims, roster
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.hooks import Hook, example_of
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.records import Message, Result
from nomicbot.engine.state import State
from nomicbot.meaning.messages.bound import Sentence

_MOST_WORDS = 14
_MOST_NAMED = 3
_SIDES = dict.fromkeys(("support", "accept", "confirm", "second"), "support") | {
    "object": "object to",
    "challenge": "challenge",
}
_COMMON = frozenset(
    """that this these those with from your their them they have than then each every some other more into what when
    which player point rule time game proposal number""".split()  # noqa: SIM905
)
_CLAUSAL = frozenset({"is", "are", "was", "were", "would", "should"})
"""They show a remark, as in "I add that my Rack is bare"."""
_NO_DEEDS = frozenset(
    """agree believe feel hope know like love hate mean need see think want wish miss prefer doubt wonder remember find
    suspect understand thank propose suggest recommend intend expect""".split()  # noqa: SIM905
)


def on_saying(kernel: Kernel, message: Message, sentence: Sentence, done: set[str]) -> Result | None:
    """`done` has the verbs of what the message has already done."""
    state, words = kernel.state, re.findall(r"\w+", sentence.text.casefold())
    if sentence.doubt or not 1 < len(words) <= _MOST_WORDS or kernel.over or not claims.allowed(state):
        return None
    verb, nouns = words[1], _nouns(words[2:])
    remarks = verb in _NO_DEEDS or not _CLAUSAL.isdisjoint(words)
    if remarks or not roster.player(state, roster.at(state, message.author)):
        return None
    hooks = [(hook, pattern.verbs or ()) for hook, pattern in kernel.ruleset.phrases if not hook.declared.fallback]
    if verb in _SIDES and (waiting := _waiting(state, verb, words[2:], [hook for hook, _ in hooks])):
        suggestion = " or ".join(f"I {_SIDES[verb]} {each}." for each in waiting[-_MOST_NAMED:])
        return Result(sentence.text, reason="it does not give the number of what it answers", suggestion=suggestion)
    for hook, verbs in hooks:
        if verb in verbs and (verb in done or nouns & _nouns(_text_of(state, hook))):
            reason = "it does not have the form that the rule gives"
            return Result(sentence.text, reason=reason, suggestion=f"{example_of(hook)}.")
    for hook, _ in hooks:
        if hook.sentence and nouns & _nouns(re.findall(r"\w+", example_of(hook).casefold())[1:]):
            reason = "no rule has an action in those words"
            return Result(sentence.text, reason=reason, suggestion=f"{example_of(hook)}.")
    return None


def _nouns(words: list[str]) -> set[str]:
    return {word.removesuffix("s") for word in words if len(word) > 3 and word not in _COMMON} - _COMMON


def _text_of(state: State, hook: Hook) -> list[str]:
    return re.findall(r"\w+", f"{example_of(hook)} {state.get('rule', str(hook.rule), 'text', '')}".casefold())


def _waiting(state: State, verb: str, rest: list[str], hooks: list[Hook]) -> list[str]:
    """What awaits an answer, of the kind that the words name. A bare "I accept" may be about any."""
    bare = set(rest) <= {"this", "that", "it", "to"}
    found = [
        str(claim)
        for claim in claims.open_ones(state)
        if claim.noun in rest or (claim.noun == "ruling" and "offer" in rest) or (bare and verb == "challenge")
    ]
    motions = sorted(map(int, state.keys(kinds.MOTION, "open"))) if verb != "challenge" else []
    if motions and (
        bare
        or "motion" in rest
        or any(hook.sentence and _nouns(rest) & _nouns(example_of(hook).casefold().split()) for hook in hooks)
    ):
        found += [f"motion {number}" for number in motions]
    return found
