"""Effects that stand alone: in a proposal, a ruling or an application."""

from functools import partial

from nomicbot.engine import declared
from nomicbot.engine.faults import Refusal, RuleFault
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import changes, things
from nomicbot.engine.language.scope import Scope, guarded
from nomicbot.engine.language.values import Thing
from nomicbot.engine.orders import Executor, listed
from nomicbot.engine.rulekeepor import Rulekeepor, digest
from nomicbot.meaning.changes.rulebook import Outcome
from nomicbot.meaning.language.effects import Do, Effect
from nomicbot.meaning.language.phrases import Holding, walk
from nomicbot.meaning.language.sentences import SPEAKING, THIS_PROPOSAL, OneOff, Refused


def read(kernel: Kernel, text: str, cause: str, *, speaking: bool = True, proposal: bool = False) -> OneOff | Refused:
    """With the names in force. It is noted under its cause, so replay reads nothing."""
    state = kernel.state

    def compiled() -> OneOff | Refused:
        return kernel.readers.effects(text, declared.names_in_force(state), speaking=speaking, proposal=proposal)

    key = f"effects/{cause}/{digest(text + declared.edition(state))}"
    return kernel.read_once(key, OneOff | Refused, compiled)  # type: ignore[arg-type]


def run(
    kernel: Kernel,
    effects: tuple[Effect, ...],
    actor: str = "",
    rule: int = 0,
    *,
    proposal: int = 0,
    strict: bool = True,
    forbidden: frozenset[str] = frozenset(),
    executor: Rulekeepor | None = None,
) -> list[str]:
    """All or nothing. Returns what changed, or raises Refusal. Triggers fire when the caller's own work is complete.

    If it is `strict`, a payment that cannot be met fails it, as it would an action. Doing a verb that is `forbidden`
    fails it too. Rule changes are credited to the `executor`, whose owner must `finish` it, or else to the rule.
    """
    s, mark, said = Scope(kernel, rule), len(kernel.state.trail), len(kernel.context.said)
    s.vars[SPEAKING] = things.playing(kernel.state, [actor])
    s.vars[THIS_PROPOSAL] = (Thing("proposal", str(proposal)),) if proposal else ()
    s.strict, s.insists, s.forbidden, s.executor = strict, True, forbidden, executor
    for node in walk(effects):
        if isinstance(node, Do) and node.act.verb in forbidden:
            raise Refusal(f'"{node.act.verb}" is not something that can be done in that way')
    try:
        # Whoever wrote the effects is to blame for their faults, and not the rule that they cite.
        guarded(s, partial(Scope.run, effects=effects), blame=False)
    except RuleFault as fault:
        raise Refusal(str(fault)) from None
    lines = [*changes.described(kernel.state, kernel.state.trail[mark:]), *kernel.context.said[said:]]
    del kernel.context.said[said:]
    return lines


def carry_out(kernel: Kernel, text: str, executor: Executor) -> tuple[Outcome, str]:
    """One change of a proposal or a ruling."""
    context, proposal = kernel.context, executor.proposal
    found = read(kernel, text, executor.cause, speaking=bool(proposal), proposal=bool(proposal))
    if isinstance(found, Refused):
        executor.faults += found.faults
        return "referee", " ".join(fault.cause for fault in found.faults[:1]) if found.faults[1:] == () else listed(
            found.faults
        )
    executor.permit_effects()
    executor.reads_holdings |= any(isinstance(node, Holding) for node in walk(found.effects))
    acts = [node.act for node in walk(found.effects) if isinstance(node, Do)]
    executor.statuses |= {act.about for act in acts if act.verb == "become"}
    author, context.drew = kernel.state.get("proposal", str(proposal), "author", ""), False
    try:
        lines = run(
            kernel,
            found.effects,
            author,
            proposal=proposal,
            strict=False,
            forbidden=executor.forbidden,
            executor=executor,
        )
    except Refusal as refusal:
        return "void", f"{str(refusal)[:1].upper()}{str(refusal)[1:].removesuffix('.')}."
    return "applied", found.says if (context.dry and context.drew) or not lines else " ".join(lines)
