"""Keeps an application from doing another rule's action, which would escape that rule's limits and prices."""

from collections.abc import Callable

from nomicbot.engine.applying import citing
from nomicbot.engine.hooks import Hook, example_of
from nomicbot.engine.kernel import Kernel
from nomicbot.meaning.applications import Applied
from nomicbot.meaning.language.effects import Do
from nomicbot.meaning.language.hooks import OWN_VERBS
from nomicbot.meaning.language.phrases import Variable, walk
from nomicbot.meaning.language.sentences import SPEAKING, Action
from nomicbot.meaning.language.vocabulary import Vocabulary


def _foreign(kernel: Kernel, under: str) -> dict[str, Hook]:
    """By the key of its verb, each action that only other rules declare."""
    cited = citing.rule_in(citing.present(kernel.state, under))
    found = [(it.sentence.verb.key, it) for it, _ in kernel.ruleset.phrases if isinstance(it.sentence, Action)]
    own = {key for key, hook in found if hook.rule == cited}
    return {key: hook for key, hook in found if key not in own and key not in OWN_VERBS}


def _is_in_text(kernel: Kernel, under: str, hook: Hook) -> bool:
    assert isinstance(hook.sentence, Action)
    text = citing.stems(citing.text_of(kernel.state, under))
    return all(citing.stems(word) & text for word in hook.sentence.verb.words.split() if word not in ("a", "an", "the"))


def is_shared(kernel: Kernel, under: str, hook: Hook) -> bool:
    """Whether a rule that can be cited has the verb of another rule's action, and so may mean its own deed by it."""
    foreign = hook in _foreign(kernel, under).values()
    return foreign and citing.is_citable(kernel, under) and _is_in_text(kernel, under, hook)


def read_apart(kernel: Kernel, under: str, names: Vocabulary, read: Callable[[Vocabulary], Applied]) -> Applied:
    """The applicant's own deed is story if the cited rule has its verb too, and is otherwise refused.

    Only an application that says nothing else can have others do an action, as "Bob digs at A1" does.
    """
    applied, foreign = read(names), _foreign(kernel, under)
    deeds = [it for it in walk(applied.effects) if isinstance(it, Do)] if applied.effects else []
    if not (borrowed := [it.act for it in deeds if it.act.verb in foreign]):
        return applied
    alone = applied.effects and len(applied.effects.effects) == 1 and len(deeds) == len(borrowed)
    if alone and all(it.subject != Variable(SPEAKING) for it in borrowed):
        return applied
    hooks = {it.verb: foreign[it.verb] for it in borrowed}
    hook = next(iter(hooks.values()))
    advice = (
        f'To do the action of Rule {hook.rule}, post "{example_of(hook)}." by itself, and cite no rule. '
        f'To play {under} by hand, say what changes, as in "Under {under}, I gain 1 point."'
    )
    if all(_is_in_text(kernel, under, it) for it in hooks.values()):
        others = [it for it in names.names.values() if not (it.sort == "verb" and it.name in hooks)]
        told = read(Vocabulary(others, names.players))
        if not told.fault and not any(isinstance(it, Do) and it.act.verb in foreign for it in walk(told.effects)):
            return told
    return Applied(fault=f"An application does not do another rule's action. {advice}")
