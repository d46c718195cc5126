"""What an application may do, and doing it."""

import re
from typing import NamedTuple

import msgspec

from nomicbot.engine import agenda, claims, declared, holdings, language_kinds
from nomicbot.engine.applying import citing, shared_verbs
from nomicbot.engine.faults import Refusal
from nomicbot.engine.installing import digest
from nomicbot.engine.kernel import Kernel, Mark
from nomicbot.engine.language import changes, one_off, settling
from nomicbot.engine.orders import Executor
from nomicbot.engine.rulekeepor import FOUNDING
from nomicbot.engine.state import NOTE, Event, State
from nomicbot.meaning.applications import Applied
from nomicbot.meaning.changes import apply_changes
from nomicbot.meaning.language import effects, sentences, vocabulary
from nomicbot.meaning.language.hooks import BALLOTS
from nomicbot.meaning.language.phrases import walk

_VOTING = frozenset({*BALLOTS.values(), "vote on", "change vote", "retract vote"})
_HARMLESS = frozenset({NOTE, "holdings", "asset", *language_kinds.MADE})
_RECORDS = language_kinds.BOOKKEEPING - {language_kinds.MOTION, language_kinds.ELECTION, language_kinds.SECRET}
_OF_THE_GAME = frozenset(
    {"game", "rule", "revision", "proposal", "case", "player", "office", "question", "sealed", "deadline", "duty"}
)
STORY = "is taken as the reason, and changes nothing itself."


class Forbidden(Refusal):
    """No application can do it, now or later."""


class Plan(NamedTuple):
    actor: str
    under: str
    text: str
    cause: str


class Trial(NamedTuple):
    """What came of a dry run."""

    refusal: Refusal | None
    harmless: bool
    drew: bool
    forecast: list[str]


def _read(kernel: Kernel, plan: Plan) -> Applied:
    """It is read again only if a name in it has since gone, or been declared in another way."""
    state, key = kernel.state, f"application/{plan.cause}"
    names = declared.names_in_force(state)

    def read_with(known: vocabulary.Vocabulary) -> Applied:
        return kernel.readers.application(plan.under, plan.text, known, citing.text_of(state, plan.under))

    def read() -> Applied:
        return shared_verbs.read_apart(kernel, plan.under, names, read_with)

    first = kernel.read_once(key, Applied, read)
    coined = [name for sentence in first.coined for name in vocabulary.declared(sentence)]
    if any(name.key in names.names for name in coined) or vocabulary.missing(first.effects, names.adding(coined)):
        return kernel.read_once(f"{key}/{digest(declared.edition(state))}", Applied, read)
    return first


def is_understood(kernel: Kernel, plan: Plan) -> bool:
    return not _read(kernel, plan).fault


def as_action(kernel: Kernel, plan: Plan) -> str:
    return _read(kernel, plan).as_action


def carry_out(kernel: Kernel, plan: Plan, number: int = 0, settle: bool = False) -> list[str]:
    """Returns what changed. With `settle`, all that it sets off is done too, and otherwise that is for the caller."""
    state, applied, mark = kernel.state, _read(kernel, plan), kernel.mark()
    if applied.fault:
        raise Forbidden(applied.fault)
    executor = Executor(kernel, FOUNDING, by=f"Application {number}")
    outer, state.rule = state.rule, citing.rule_in(plan.under) or 0
    try:
        said = _change_rules(applied, executor) if applied.changes else _run(kernel, plan, applied, executor)
        if any(event.kind == "case" and claims.about(state, event.key) for event in state.trail[mark[0] :]):
            raise Forbidden("an application cannot touch a challenge or its case")
        executor.finish()
    finally:
        state.rule = outer
    if settle:
        own = kernel.mark()
        settling.complete(kernel, mark)
        said += changes.described(state, state.trail[own[0] :])
    return said + _overdrawn(state, state.trail[mark[0] :])


def _overdrawn(state: State, events: list[Event]) -> list[str]:
    """A loss, unlike a payment, is taken even from someone who has too little."""
    before = {(it.key, it.name): it.old or 0 for it in reversed(events) if it.kind == "holdings"}
    return [
        f"That takes {who} below zero, to {holdings.counted(state, held, asset)}."
        for (who, asset), old in sorted(before.items())
        if (held := holdings.balance(state, who, asset)) < min(old, 0)
    ][: changes.MOST_LINES]


def _change_rules(applied: Applied, executor: Executor) -> list[str]:
    results = apply_changes(applied.changes, executor)
    if failed := next((result for result in results if result.outcome != "applied"), None):
        raise Forbidden(failed.reason)
    if executor.unlocked:
        raise Forbidden("an application cannot change an immutable rule")
    return [result.reason for result in results]


def _run(kernel: Kernel, plan: Plan, applied: Applied, executor: Executor) -> list[str]:
    assert applied.effects
    state, secret = kernel.state, _secret_verbs(kernel)
    for node in walk(applied.effects):
        if isinstance(node, effects.Announce | effects.Tell):
            raise Forbidden("an application cannot send mail")
        if isinstance(node, effects.Do) and node.act.verb in _VOTING | secret:
            raise Forbidden("an application cannot vote, or do anything secret")
    if applied.coined:
        _require_new(kernel, plan, applied)
        earlier = state.get(language_kinds.COINED, owner := plan.under.lower(), "sentences", [])
        state.set(
            language_kinds.COINED,
            owner,
            "sentences",
            earlier + msgspec.json.decode(msgspec.json.encode(applied.coined)),
        )
    for sentence in applied.coined:
        if isinstance(sentence, sentences.Currency):
            holdings.declare(state, sentence.singular, sentence.plural)
    done = one_off.run(
        kernel, applied.effects.effects, plan.actor, state.rule, forbidden=_VOTING | secret, executor=executor
    )
    ground = [f'"{applied.ground}" {STORY}'] if applied.ground else []
    return [*ground, *(f"This is new, and belongs to {plan.under}: {says}" for says in applied.coined_says), *done]


def _require_new(kernel: Kernel, plan: Plan, applied: Applied) -> None:
    """What a rule's code keeps, such as the Tile Fee, has no name in the rule language. A copy would only mislead."""
    names = [name for sentence in applied.coined for name in vocabulary.declared(sentence)]
    terms = "|".join(re.escape(word.title()) for name in names for word in (name.name, name.other) if word)
    for key, rule in kernel.state.objects("rule", "live") if terms else ():
        coded = "source" in rule and int(key) != citing.rule_in(plan.under)
        if coded and (term := re.search(rf"(?<=[a-z,]\s)(?:{terms})\b", rule["text"])):
            raise Forbidden(
                f'"{term[0]}" is a term of Rule {key}, whose code keeps it. To change it, amend that rule, as in '
                f'\'Under {plan.under}, amend Rule {key} by replacing "..." with "..."\''
            )


def _secret_verbs(kernel: Kernel) -> frozenset[str]:
    sealed = {hook.declared.name for hook in kernel.ruleset.of_kind("action") if hook.declared.sealed}
    verbs = declared.names_in_force(kernel.state).all("verb") if sealed - {"vote", "retract"} else []
    return frozenset(name.name for name in verbs if name.rule and name.name.partition("(")[0] in sealed)


def _is_harmless(kernel: Kernel, event: Event) -> bool:
    if event.kind == language_kinds.TIMER and event.new:
        # The end of a status that was given for a time is harmless. Other timers may do anything.
        return bool(event.new["what"] == "term")
    if event.kind in _HARMLESS | _RECORDS or language_kinds.is_own("deadline", event.key):
        return True
    shipped = "shipped" in kernel.state.object("rule", str(event.rule))
    if event.kind == "duty":
        return shipped and event.new is not None and not agenda.Item(*event.new).key
    # What is left was made by a player's code, unless the game or a shipped rule keeps it.
    return not (event.kind in _OF_THE_GAME or event.kind in language_kinds.BOOKKEEPING or shipped)


def are_harmless(kernel: Kernel, since: Mark) -> bool:
    """Whether all that has changed is holdings, and the statuses, properties, values and things that players made."""
    return all(_is_harmless(kernel, event) for event in kernel.state.trail[since[0] :])


def try_out(kernel: Kernel, plan: Plan) -> Trial:
    """No die is cast by it, and no ballot is opened."""
    _read(kernel, plan)
    outer = kernel.context
    with kernel.dry_run(outer.now) as context:
        context.readings, mark = dict(outer.readings), kernel.mark()
        try:
            lines = carry_out(kernel, plan, settle=True)
        except Refusal as refusal:
            return Trial(
                refusal, False, context.drew, [] if context.drew else [f"As things stand it would fail: {refusal}"]
            )
        forecast = ["It would depend on a draw."] if context.drew else [f"As things stand: {line}" for line in lines]
        return Trial(None, are_harmless(kernel, mark), context.drew, forecast)


def tell(kernel: Kernel, cause: str, lines: list[str]) -> list[str]:
    """What an application did or would do is worded for people, so it is noted, and is no part of the gamestate."""
    kernel.keep(f"told/{cause}", lines)
    return lines


def told(kernel: Kernel, cause: str) -> list[str]:
    return list(kernel.kept(f"told/{cause}") or [])
