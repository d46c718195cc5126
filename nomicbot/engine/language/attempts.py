"""One try at an action, whoever grants it: the vetoes, bars and terms on it, and then the doing."""

import re
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from nomicbot.engine import holdings, roster
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.ballots import VOTING
from nomicbot.engine.faults import Refusal, Stop
from nomicbot.engine.hooks import Hook
from nomicbot.engine.host import SEALED
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import bars, calls, changes, events, motions, terms, things, timers, verbs, voting
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import Scope, attempt, guarded
from nomicbot.engine.language.terms import Terms
from nomicbot.engine.language.values import Thing
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.hooks import ACTIONS, BALLOTS, code_verb
from nomicbot.meaning.language.phrases import Is, Not, Select, Type, Variable
from nomicbot.meaning.messages.bound import Action
from nomicbot.meaning.phrases import items

Stage = Literal["announced", "revealed", "agreed"]
SEALED_ACTS = "acts"
_OWN_VERBS = {"register": "join", "forfeit": "leave", "propose": "submit", "invoke": "invoke"}


def consult_vetoes(kernel: Kernel, action: Action, hook: Hook, actor: str) -> None:
    for veto in kernel.ruleset.hooks("veto", action.name):
        if not veto.sentence and (veto.rule == hook.rule or kernel.ruleset.outranks(veto.rule, hook.rule)):
            try:
                reason = kernel.call(veto, (actor,), action.arguments, actor)
            except Stop as stop:
                reason = str(stop) if isinstance(stop, Refusal) else None
            if reason:
                raise Refusal(str(reason), veto.rule)


def can_have(kernel: Kernel, hook: Hook, sort: Any) -> bool:
    """Whether its own sentence, or another that prevails over it, has a term of this sort."""
    others = [it for it in kernel.ruleset.hooks("veto", hook.declared.name) if kernel.ruleset.binds(it.rule, hook.rule)]
    return any(isinstance(term, sort) for it in (hook, *others) for term in getattr(it.sentence, "terms", ()))


def is_sealed(kernel: Kernel, hook: Hook) -> bool:
    return hook.declared.sealed or (
        hook.declared.name not in ACTIONS.values() and can_have(kernel, hook, core.Secretly)
    )


def _argument(s: Scope, parameter: core.Parameter, written: Any) -> Any:
    type_ = parameter.type
    if type_.options:
        if option := next((it for it in type_.options if it.casefold() == written.strip("\"'").casefold()), None):
            return option
        raise Refusal(f'"{written}" is not one of {", ".join(type_.options)}')
    if type_.name in ("number", "text"):
        if type_.name == "number" and written > holdings.MOST:
            raise Refusal(f"no number can be more than {holdings.MOST:,}")
        return written
    if type_.many:
        plural = s.declared.plurals.get(type_.name, f"{type_.name}s")
        names = items(re.sub(rf"(?i)^(?:the |my )?{re.escape(plural)} ", "", written))
        found = [thing for name in names for thing in _argument(s, core.Parameter(Type(type_.name)), name)]
        if len(set(found)) < len(found):
            raise Refusal(f"that names the same {type_.name} twice")
        return tuple(found)
    thing = things.called(s, str(written), type_.name)
    if thing is None or type_.name not in (thing.kind, "thing"):
        raise Refusal(f"there is no {type_.name} {'' if str(written).isdigit() else 'called '}{written}")
    return (thing,)


def _lacking(s: Scope, description: Select, value: Any) -> str:
    """A status that one who must fit the description lacks, or should not have, as in "not the Chair"."""
    for test in description.where if type(value) is tuple and len(value) == 1 else ():
        asked = test.condition if isinstance(test, Not) else test
        if isinstance(asked, Is) and asked.what == Variable(description.variable):
            s.vars[description.variable] = value
            if (status := s.declared.statuses.get((asked.kind, asked.quality))) and not s.value(test):
                return "not " * (asked is test) + changes.title(status)
    return ""


class Attempt:
    def __init__(
        self,
        kernel: Kernel,
        hook: Hook,
        action: Action,
        actor: str,
        stage: Stage = "announced",
        sent: int | None = None,
    ) -> None:
        self._kernel, self._hook, self._action, self._actor = kernel, hook, action, actor
        self._stage, self._sent = stage, sent
        self._sentence = hook.sentence if isinstance(hook.sentence, core.Action) else None
        self._terms: list[Terms] = []
        self.motion: int | None = None
        """The one that it has opened."""
        self._subject = self._doer()

    def _doer(self) -> Thing:
        message = self._kernel.context.message
        if self._actor or not message:
            return things.player(self._kernel.state, self._actor)
        names = (self._action.arguments.get("nickname") or "", message.name, "A newcomer")
        return Thing("person", next(filter(None, map(roster.tidy, names))))

    def _scope(self) -> Scope:
        s = Scope(self._kernel, self._hook.rule)
        s.strict = True
        return s

    def _declared_deed(self, sentence: core.Action, s: Scope) -> Deed:
        slots, verb = self._action.arguments, sentence.verb
        s.vars |= {name: () if value is None else value for name, value in slots.items()}
        s.vars[sentence.who.variable] = (self._subject,)
        s.privy = self._subject if verb.key == "withdraw" else None
        arguments = []
        for place, parameter in enumerate(verb.parameters):
            written, default = slots.get(f"a{place + 1}"), next(iter(sentence.defaults[place:]), None)
            value = _argument(s, parameter, written) if written is not None else s.value(default) if default else ()
            if written is None and default and type(value) is tuple and len(value) != 1:
                raise Refusal(f"say which {parameter.type.name}")
            arguments.append(value)
            s.vars |= {select.variable: value for select in sentence.arguments[place : place + 1]}
        deed = Deed(verb.key, self._subject, tuple(arguments))
        if (at := verbs.misfit(s, sentence, deed)) is not None:
            who = things.shown(s.state, arguments[at - 1]) if at else "you"
            who = f"one of {who}" if at and verb.parameters[at - 1].type.many else who
            lacking = _lacking(s, (sentence.who, *sentence.arguments)[at], arguments[at - 1] if at else (deed.subject,))
            if lacking:
                raise Refusal(f'{who} {"is" if at else "are"} {lacking}, and the rule says: "{self._hook.says}"')
            raise Refusal(f'{who} {"does" if at else "do"} not fit the rule: "{self._hook.says}"')
        return deed

    def _coded_deeds(self) -> list[Deed]:
        """The first is what is done. Any other is something else that it amounts to."""
        name, given, subject, state = self._action.name, self._action.arguments, self._subject, self._kernel.state
        if name in _OWN_VERBS:
            kind = {"propose": "proposal", "invoke": "case"}.get(name)
            return [Deed(_OWN_VERBS[name], subject, ((Thing(kind, things.DRAFT),),) if kind else ())]
        if name == "judge" and "case" in given:
            return [Deed("judge", subject, ((Thing("case", str(given["case"])),), given.get("verdict")))]
        if name == "retract" and "proposal" in given:
            return [Deed("retract vote", subject, ((Thing("proposal", str(given["proposal"])),),))]
        if name == "vote" and given.get("choice") in BALLOTS:
            cast = voting.ballot(subject, given["proposal"], given["choice"])
            earlier = state.get(SEALED, f"{VOTING}/{given['proposal']}", f"@{subject.name}", given["choice"])
            return [cast] if earlier == given["choice"] else [cast, replace(cast, verb="change vote")]
        verb, slots = code_verb(self._hook.declared)
        values = [
            (parameter.type.name, given.get(slot)) for parameter, slot in zip(verb.parameters, slots, strict=True)
        ]
        return [
            Deed(
                verb.key, subject, tuple(things.playing(state, [it]) if kind == "player" else it for kind, it in values)
            )
        ]

    def _has(self, sort: Any) -> bool:
        return any(each.all(sort) for each in self._terms)

    @property
    def _waits(self) -> Literal["sealed", "motion", ""]:
        if not self._terms:
            return ""
        sealed = self._has(core.Secretly) and self._action.name not in ACTIONS.values()
        if self._stage == "announced" and sealed:
            return "sealed"
        return "motion" if self._stage != "agreed" and self._has(core.Agreement) else ""

    def admit(self) -> None:
        """Raises the first reason why it cannot be done. If it is to be done now, its price is paid."""
        kernel, hook, mark = self._kernel, self._hook, self._kernel.mark()
        self._terms = []
        if self._sentence:
            s = self._scope()
            deeds = [guarded(s, partial(self._declared_deed, self._sentence))]
            self._terms.append(Terms(s, self._sentence.terms, self._sentence.verb.key, granting=True))
        else:
            deeds = self._coded_deeds()
        self._deed = deeds[0]
        for deed in [*deeds, Deed("act", self._subject, about=self._deed.verb)]:
            if not (restrictions := bars.restrictions(kernel, deed, hook.rule)):
                continue
            if barred := bars.refusal(kernel, deed, hook.rule):
                raise barred
            for other in restrictions:
                if isinstance(only := other.sentence, core.Only):
                    s = bars.scope_for(kernel, other, deed)
                    s.strict = True
                    if attempt(s, partial(bars.applies, only, deed)):
                        self._terms.append(Terms(s, only.terms, f"only {only.act.verb} {other.place}", granting=False))
        posted = self._terms and kernel.context.message and kernel.context.message.public
        if posted and self._has(core.Secretly) and self._action.name in ACTIONS.values() and hook.declared.private:
            raise Refusal("that must be sent privately to the Speaker")
        consult_vetoes(kernel, self._action, hook, self._actor)
        if not self._terms:
            return
        terms.meet(self._terms, self._deed)
        if self._waits == "motion" and not self._sentence and not kernel.context.secret:
            # A motion is no use if the rule would refuse it anyway.
            self._call()
        if self._waits:
            kernel.undo(mark)

    def _call(self) -> None:
        self._kernel.call(self._hook, (self._actor,), self._action.arguments, self._actor)

    def do(self) -> None:
        kernel, context, deed = self._kernel, self._kernel.context, self._deed
        public = bool(context.message and context.message.public)
        if (waits := self._waits) == "sealed":
            self._seal()
        elif waits:
            if not public:
                raise Refusal("that takes a motion, so it must be posted to the list")
            self.motion = motions.move(
                kernel, calls.intent(kernel, self._hook, self._action), self._subject, self._terms
            )
        elif context.sealed and (self._sentence or not (self._hook.declared.sealed or deed.verb in ACTIONS)):
            raise Refusal("the rule does not let you do that in secret")
        elif not context.sealed and (found := bars.replacement(kernel, deed, self._hook.rule)):
            context.said.append(f"Rule {found[1].rule} has something else happen instead.")
            if deed.verb == "join" and context.message:
                things.note_applicant(kernel.state, self._subject, context.message.author)
            bars.run_instead(*found, self._scope())
        elif self._sentence:
            guarded(self._terms[0].scope, partial(verbs.run_declared, self._sentence, deed, sent=self._sent))
        else:
            self._call()
            if public and deed.verb not in ACTIONS:
                events.note(kernel, deed, self._sent)
        if public and not waits:
            events.note(kernel, Deed("act", self._subject), self._sent)

    def _seal(self) -> None:
        """A later use of the verb replaces an earlier one."""
        kernel, name = self._kernel, f"{self._subject.name}/{self._deed.verb}"
        order = max((act[0] for act in kernel.state.object(kinds.SECRET, SEALED_ACTS).values()), default=0) + 1
        replaces = kernel.state.get(kinds.SECRET, SEALED_ACTS, name) is not None
        sealed = timers.stored(calls.intent(kernel, self._hook, self._action))
        kernel.state.set(kinds.SECRET, SEALED_ACTS, name, [order, sealed])
        kernel.context.said.append(
            f"It stays sealed until the cycle ends{', and replaces your earlier one' * replaces}."
        )
