"""What rules do to other rules' verbs: forbid them, and replace them."""

from functools import partial

from nomicbot.engine.faults import Refusal
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import built_in, events, history, things
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import Scope, attempt, guarded
from nomicbot.engine.language.values import Thing
from nomicbot.meaning.language.hooks import VOTING, action_name
from nomicbot.meaning.language.phrases import InPublic, Not
from nomicbot.meaning.language.sentences import Bar, Formula, Instead, Only

_NOT_IN_PUBLIC = Not(InPublic())


def scope_for(kernel: Kernel, hook: Hook, deed: Deed) -> Scope:
    """What is asked about a player's own proposing can see eir private proposals, since it answers only em."""
    s = Scope(kernel, hook.rule)
    s.privy = deed.subject if deed.verb in ("submit", "invoke") else None
    return s


def applies(sentence: Bar | Only | Instead, deed: Deed, s: Scope) -> bool:
    condition = getattr(sentence, "condition", None)
    if condition == _NOT_IN_PUBLIC and not s.context.message:
        # What a rule does by itself, such as a vote by default, is not done in private.
        return False
    return history.matcher(sentence.act)(s, deed) and (condition is None or bool(s.value(condition)))


def restrictions(kernel: Kernel, deed: Deed, grant: int) -> list[Hook]:
    """Those on its verb that prevail over the rule that grants it."""
    ruleset, found = kernel.ruleset, []
    for hook in ruleset.hooks("veto", action_name(deed.verb)):
        act = getattr(hook.sentence, "act", None)
        concerned = hook.sentence and (act is None or act.about.casefold() in ("", deed.about.casefold()))
        if concerned and (deed.verb == "join" or ruleset.binds(hook.rule, grant)):
            found.append(hook)
    return found


def _outside_electorate(deed: Deed, s: Scope) -> bool:
    proposal: Thing = deed.arguments[0][0]
    return things.exists(s, proposal) and deed.subject not in built_in.electorate(s, proposal)


def refusal(kernel: Kernel, deed: Deed, grant: int) -> Refusal | None:
    """Why it is barred, if it is. A bar that fails bars nothing."""
    for hook in restrictions(kernel, deed, grant):
        match sentence := hook.sentence:
            case Bar() if deed.verb != "act" or deed.about not in sentence.excepted:
                if attempt(scope_for(kernel, hook, deed), partial(applies, sentence, deed)):
                    return Refusal(f'that is not allowed: "{hook.says}"' if hook.says else "that is barred", hook.rule)
            case Formula() if deed.verb in VOTING:
                if attempt(Scope(kernel, hook.rule), partial(_outside_electorate, deed)):
                    return Refusal(f"you are not in the electorate of Proposal {deed.arguments[0][0].name}", hook.rule)
    return None


def replacement(kernel: Kernel, deed: Deed, grant: int) -> tuple[Instead, Scope] | None:
    """No mutable rule can replace what an immutable one grants."""
    state = kernel.state
    for hook in events.listeners(kernel, "instead", deed):
        sentence = hook.sentence
        assert isinstance(sentence, Instead)
        entrenched = state.get("rule", str(grant), "mutable") is False and deed.verb != "join"
        if sentence in kernel.context.firing.replacing or (entrenched and not kernel.ruleset.binds(hook.rule, grant)):
            continue
        if attempt(s := scope_for(kernel, hook, deed), partial(applies, sentence, deed)):
            return sentence, s
    return None


def run_instead(sentence: Instead, s: Scope, caller: Scope | None = None) -> None:
    """Inside an action it can fail that action. Elsewhere it fails alone."""
    firing = s.context.firing
    outer, firing.replacing = firing.replacing, (*firing.replacing, sentence)
    s.strict, s.forbidden, s.privy = bool(caller and caller.strict), caller.forbidden if caller else s.forbidden, None
    try:
        (guarded if s.strict else attempt)(s, partial(Scope.run, effects=sentence.effects))
    finally:
        firing.replacing = outer


def replaced(s: Scope, deed: Deed, grant: int | None = None) -> bool:
    """If a rule says that something else happens instead, do that."""
    if found := replacement(s.kernel, deed, s.rule if grant is None else grant):
        run_instead(*found, s)
    return bool(found)
