"""Tells a player that a rule is played by hand, or that the bot could play it. A hint changes nothing in the game."""

import re

from nomicbot.engine import claims, roster
from nomicbot.engine.applying import citing, effects
from nomicbot.engine.applying.citing import stems
from nomicbot.engine.applying.effects import Plan
from nomicbot.engine.installing import digest
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.records import Message, Result
from nomicbot.engine.state import State
from nomicbot.meaning.messages.bound import Sentence
from nomicbot.meaning.messages.stored import Deed

PAYING = frozenset({"give", "pay", "transfer", "send", "gain", "lose", "spend", "take", "become"})
REPEATS = 3
_NO_DEEDS = frozenset(
    {"am", "can", "cannot", "could", "do", "have", "may", "might", "must", "shall", "should", "was", "will", "would"}
    | {"agree", "believe", "feel", "hope", "know", "like", "mean", "need", "see", "think", "want", "wish"}
)


def _stems_by_rule(state: State) -> dict[int, set[str]]:
    return {number: stems(state.get("rule", str(number), "text")) for number in citing.citable_rules(state)}


def _is_first(kernel: Kernel, key: str) -> bool:
    """Whether this message is the one that earns a hint. A recomputation gives no new ones."""
    context = kernel.context
    if kernel.kept(key) is None and context.fresh:
        kernel.keep(key, context.entry)
    return bool(kernel.kept(key) == context.entry)


def on_saying(kernel: Kernel, message: Message, sentence: Sentence) -> Result | None:
    """For `I VERB ...`, where the verb is no action, but a rule that can be cited has it."""
    state, verb = kernel.state, "".join(sentence.text.casefold().split()[1:2])
    if sentence.doubt or verb in _NO_DEEDS or kernel.over or not claims.allowed(state):
        return None
    cited = re.search(r"\b(?:under|per|pursuant to) rule (\d{1,9})\b", sentence.text.casefold())
    if cited and citing.is_citable(kernel, f"Rule {int(cited[1])}"):
        reason = f'to act on a rule by hand, begin the sentence with "Under Rule {int(cited[1])},"'
        return Result(sentence.text, reason=reason)
    if (
        any(isinstance(each, Deed) and each.name == "apply" for each in message.reading.announcements)
        and verb not in PAYING
    ):
        return None  # The sentence tells the story of the application beside it.
    forms = stems(verb)
    rules = {number: words for number, words in state.derived("rule", _stems_by_rule).items() if forms & words}
    if not rules:
        return None
    # Long words say most about which rule is meant.
    said = stems(sentence.text)
    rule = max(rules, key=lambda number: sum(len(stem) ** 2 for stem in rules[number] & said))
    actor = roster.player(state, roster.at(state, message.author))
    key = f"hinted/{roster.person(state, actor or '')}/{state.get('game', '', 'cycle number')}"
    if not actor or key in kernel.context.counts or not _is_first(kernel, key):
        return None
    kernel.context.counts[key] = 1
    return Result(sentence.text, reason=_advice(state, rule))


def _advice(state: State, number: int) -> str:
    """A live rule can be cited for what its mechanics may leave out, but only its prose is played by hand."""
    rule = state.object("rule", str(number))
    live = rule["status"] == "live"
    if live and not rule.get("compiled", {}).get("prose"):
        return f"no rule has an action in those words. If you mean Rule {number}, the bot enforces it"
    return (
        f"no action has that verb. If you are acting on Rule {number}, which is {'partly ' * live}played by hand, "
        f'post "Under Rule {number}," and then what changes, such as "I gain 2 points."'
    )


def on_repeating(kernel: Kernel, plan: Plan) -> list[str]:
    """An application that is made again and again earns its maker the sentence that would automate it, once."""
    same = digest(" ".join(plan.text.casefold().split()))
    key = f"repeated/{roster.person(kernel.state, plan.actor)}/{plan.under}/{same}"
    made = kernel.kept(key) or []
    if len(made) < REPEATS and plan.cause not in made:
        kernel.keep(key, made := [*made, plan.cause])
    if made[REPEATS - 1 :] != [plan.cause] or not (sentence := effects.as_action(kernel, plan)):
        return []
    return [
        f"You have now made this application {REPEATS} times. To have the bot enforce it, put a verb of your own for "
        f'"claim", add any condition on who can do it, and propose: {plan.under} also works like this: {{ {sentence} }}'
    ]
