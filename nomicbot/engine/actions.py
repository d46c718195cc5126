"""Applies one message: each announcement in turn, under the rule that grants it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

import msgspec

from nomicbot import times
from nomicbot.engine import agenda, ballots, budget, claims, near_misses, roster
from nomicbot.engine.applying import announcements, citing, draws, hints
from nomicbot.engine.applying.announcements import PROCEDURES
from nomicbot.engine.faults import Declined, Exhausted, Overrun, Refusal, RuleFault, Stop
from nomicbot.engine.hooks import Hook, example_of
from nomicbot.engine.host import SEALED
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import acting, attempts
from nomicbot.engine.records import Message, Result
from nomicbot.engine.references import PublicFacts
from nomicbot.engine.shipped_sets import rule_on
from nomicbot.engine.state import State
from nomicbot.meaning.gifts import halves
from nomicbot.meaning.language.sentences import Action as DeclaredAction
from nomicbot.meaning.language.sentences import Agreement
from nomicbot.meaning.messages.binding import bind
from nomicbot.meaning.messages.bound import Action, Sentence, Unclear
from nomicbot.meaning.messages.stored import Reading
from nomicbot.meaning.phrases import Phrase, Words, phrase

MOST_ACTIONS = 1000
_INTENDING = re.compile(r"^I (?:intend|move) to ")
_FEW_WORDS = 8
_OVER_BUDGET = "the message has used up the time that may be spent on it, so send the rest separately"
_KEPT = "your ballot is kept, and is cast once the rule on voting works, so you need not send it again"


def apply_message(kernel: Kernel, message: Message) -> list[Result]:
    meant = kernel.state.note(f"means/{kernel.context.entry}")
    reading = message.reading if meant is None else msgspec.convert(meant, Reading)
    kernel.context.message = message
    acting.note_post(kernel, message)
    if reading.preview and not kernel.context.dry:
        return []
    mark = kernel.mark()
    results = list(MessagePass(kernel, message).play(reading))
    if not (contested := _contested(results)):
        return results

    # A message that votes both ways casts neither vote, unless only one of them could succeed.
    possible: dict[int, set[str]] = defaultdict(set)
    for choice in sorted(set().union(*contested.values())):
        kernel.undo(mark)
        for result in MessagePass(kernel, message, dict.fromkeys(contested, choice)).play(reading):
            if result.action == "vote" and (result.ok or result.kept):
                possible[result.arguments["proposal"]].add(result.arguments["choice"])
    kernel.undo(mark)
    return list(
        MessagePass(kernel, message, {number: "" for number in contested if len(possible[number]) > 1}).play(reading)
    )


def first_result(kernel: Kernel, message: Message) -> Result | None:
    kernel.context.message = message
    return next(MessagePass(kernel, message).play(message.reading), None)


def _contested(results: list[Result]) -> dict[int, set[str]]:
    choices: dict[int, set[str]] = defaultdict(set)
    for result in results:
        if result.action == "vote":
            choices[result.arguments["proposal"]].add(result.arguments["choice"])
    return {number: chosen for number, chosen in choices.items() if len(chosen) > 1}


def _known_phrases(state: State) -> list[tuple[int, str, Phrase]]:
    return [
        (int(rule), name, phrase(pattern))
        for rule, known in state.objects("phrases")
        for pattern, name in sorted(known.items())
    ]


class MessagePass:
    """One pass over a message. `only` limits the votes on some proposals to one choice, or to none."""

    def __init__(self, kernel: Kernel, message: Message, only: dict[int, str] | None = None) -> None:
        self._kernel = kernel
        self._context = kernel.context
        self._message = message
        self._only = only or {}
        self._done = list(kernel.journal.succeeded(message.twin)) if message.twin else []
        self._counts: dict[str, int] = defaultdict(int)
        self._verbs: set[str] = set()
        self._exhausted = self._begun = False
        self._facts = PublicFacts(kernel, message.author, message.public)
        self._player = self._facts.player

    def play(self, reading: Reading) -> Iterator[Result]:
        for count, item in enumerate(bind(reading, self._facts)):
            if count == MOST_ACTIONS:
                yield Result(item.text, reason=f"a message holds at most {MOST_ACTIONS} actions; the rest are not read")
                return
            if self._message.ballots_only and not (isinstance(item, Action) and item.name in ballots.ACTIONS):
                continue
            if isinstance(item, Unclear):
                text, reason, suggestion, likely, offer = msgspec.structs.astuple(item)
                yield Result(text, reason=reason, suggestion=suggestion, likely=likely, offer=offer)
            elif isinstance(said := self._without_citation(item), Action):
                yield from filter(None, [self._announce(said)])
            else:
                # Words that cite a rule, and that no rule's action takes after all, are still an application.
                whole = self._say(said) or (self._announce(item) if isinstance(item, Action) else self._explain(said))
                self._verbs.update(said.text.casefold().split()[1:2] if whole and whole.ok else ())
                yield from (None if whole and whole.ok else self._say_in_halves(said)) or filter(None, [whole])
        if not self._message.ballots_only:
            yield from near_misses.on_remarks(self._kernel, self._message, reading.remarks, self._verbs)

    def _explain(self, sentence: Sentence) -> Result | None:
        near = near_misses.on_saying(self._kernel, self._message, sentence, self._verbs)
        return near or hints.on_saying(self._kernel, self._message, sentence)

    def _without_citation(self, item: Action | Sentence) -> Action | Sentence:
        """`Under Rule N` before an action is that action. But a rule played by hand may ground any payment."""
        if not (isinstance(item, Action) and item.name == "apply"):
            return item
        under, words = item.arguments["under"], Words(text := " ".join(item.arguments["text"].split()).rstrip(".!"))
        for hook, pattern in self._kernel.ruleset.phrases:
            if not hook.declared.fallback and pattern.match(words, self._player):
                general = words.folded[1] in hints.PAYING and citing.is_citable(self._kernel, under)
                if hook.rule == citing.rule_in(under) or not general:
                    return Sentence(text)
        return item

    def _announce(self, action: Action) -> Result | None:
        arguments, still_open = action.arguments, self._message.still_open
        if still_open is not None and (number := arguments.get("proposal")) not in still_open:
            was_open = agenda.find(self._kernel.state, "deadline", f"{ballots.VOTING}/{number}")
            reason = f"voting on Proposal {number} {ballots.CONFIRMED_LATE}"
            return Result(action.text, action.name, arguments, reason=reason, sealed=True) if was_open else None
        if action.name == "vote" and self._only.get(arguments["proposal"], arguments["choice"]) != arguments["choice"]:
            number = arguments["proposal"]
            reason = f"the message votes both ways on Proposal {number}"
            return Result(action.text, reason=reason, suggestion=f"I vote {arguments['choice'].upper()} {number}.")
        hooks = [] if action.name in PROCEDURES else self._kernel.ruleset.hooks("action", action.name)
        hooks = [hook for hook in hooks if not hook.sentence]
        result = self._perform(action, hooks[0] if hooks else None)
        result = result or (near_misses.on_citing(self._kernel, action) if action.name == "apply" else None)
        if result and action.name in ballots.ACTIONS and not result.repeated:
            posted = self._message.public and arguments["proposal"] not in self._only
            acting.note_ballot(self._kernel, self._message, action, posted, result.ok or result.kept)
        if result and action.note:
            result.said = [*result.said, action.note]
        return result

    def _say(self, sentence: Sentence, intending: bool = False) -> Result | None:
        """A sentence that no rule has ever known is talk. So is an intention, unless it opens a motion."""
        intended = _INTENDING.sub("I ", sentence.text, 1)
        if intended != sentence.text and (moved := self._say(Sentence(intended, sentence.doubt), intending=True)):
            return moved
        words = Words(sentence.text)
        verb = words.folded[1] if len(words.folded) > 1 else ""
        refused = unclear = None
        tried: list[Hook] = []
        for hook, pattern in self._kernel.ruleset.phrases_with(verb):
            if hook.declared.fallback and (refused or unclear or intending):
                continue
            if intending and not attempts.can_have(self._kernel, hook, Agreement):
                continue
            if hook in tried or not (match := pattern.match(words, self._player, self._facts.is_thing)):
                continue
            if hook.declared.fallback and not tried and (lapsed := self._lapsed(sentence, words, verb)):
                return lapsed
            if doubt := sentence.doubt or match.doubt:
                if not unclear and not self._declines(Action(hook.declared.name, match.slots, sentence.text), hook):
                    example = None if hook.declared.fallback else example_of(hook) + "."
                    unclear = Result(sentence.text, reason=doubt, suggestion=example)
                continue
            tried.append(hook)
            result = self._perform(Action(hook.declared.name, match.slots, sentence.text), hook)
            if result and result.ok:
                return result
            refused = refused or result
        if refused or unclear or tried or intending:
            return refused or unclear
        return self._lapsed(sentence, words, verb) or self._incomplete(sentence, words, verb)

    def _incomplete(self, sentence: Sentence, words: Words, verb: str) -> Result | None:
        """A declared verb, with arguments that are not its own."""
        for hook, _ in [] if sentence.doubt else self._kernel.ruleset.phrases_with(verb):
            declared = hook.sentence
            if isinstance(declared, DeclaredAction) and declared.verb.parameters and not declared.phrases:
                opening = declared.verb.words.split()
                if words.folded[1 : len(opening) + 1] == opening and len(words.folded) <= len(opening) + _FEW_WORDS:
                    reason = "it does not have the form that the rule gives"
                    return Result(sentence.text, reason=reason, suggestion=f"{example_of(hook)}.")
        return None

    def _say_in_halves(self, sentence: Sentence) -> list[Result] | None:
        """Two gifts, or two verbs under one "I", are two actions if both can be done."""
        first, joint, second = sentence.text.partition(" and ")
        verbs = [(first.rstrip(","), f"I {second.removeprefix('then ')}")] if joint else []
        for pair in [] if sentence.doubt else [*halves(sentence.text), *verbs]:
            mark = self._kernel.mark()
            results = [result for half in pair if (result := self._say(Sentence(half))) and result.ok]
            if len(results) == len(pair):
                return results
            self._kernel.undo(mark)
        return None

    def _declines(self, action: Action, hook: Hook) -> bool:
        """A phrase that takes any words needs its hook to say whether they are its business."""
        if hook.sentence or not any(":text}" in pattern for pattern in hook.declared.phrases):
            return False
        with self._kernel.dry_run(self._context.now) as context:
            context.action = action
            try:
                actor = roster.at(self._kernel.state, self._message.author)
                self._kernel.call(hook, (actor,), action.arguments, actor)
            except Stop as stop:
                return isinstance(stop, Declined)
        return False

    def _lapsed(self, sentence: Sentence, words: Words, verb: str) -> Result | None:
        for rule, name, pattern in self._kernel.state.derived("phrases", _known_phrases):
            if (pattern.verbs and verb not in pattern.verbs) or not (match := pattern.match(words, self._player)):
                continue
            action = Action(name, match.slots, sentence.text)
            if not match.doubt and (":text}" not in pattern.pattern or self._was_meant(action, rule)):
                suspended = self._kernel.state.get("rule", str(rule), "suspended")
                reason = "the rule that allows that is suspended" if suspended else "that is no longer allowed"
                return Result(sentence.text, name, match.slots, reason=reason, rule=rule)
        return None

    def _was_meant(self, action: Action, rule: int) -> bool:
        """Ask the rule as if it and its shipped fellows stood. A player's own code, once repealed, never runs."""
        kernel = self._kernel
        with kernel.dry_run(self._context.now):
            for key, repealed in kernel.state.objects("rule", "repealed"):
                if "shipped" in repealed or "source" not in repealed:
                    kernel.state.set("rule", key, "status", "live")
            hooks = kernel.ruleset.hooks("action", action.name)
            return any(hook.rule == rule and not self._declines(action, hook) for hook in hooks)

    def _perform(self, action: Action, hook: Hook | None) -> Result | None:
        """None if the hook declines the words."""
        kernel, context = self._kernel, self._context
        sealed = action.name in ballots.ACTIONS or (hook is not None and attempts.is_sealed(kernel, hook))
        result = Result(
            action.text, action.name, action.arguments, rule=max(hook.rule, 0) if hook else 0, sealed=sealed
        )
        if (action.name, action.arguments) in self._done:
            self._done.remove((action.name, action.arguments))
            result.ok = result.repeated = True
            return result

        self._counts[action.name] += 1
        context.cause = f"{self._message.twin or context.entry}/{action.name}/{self._counts[action.name]}"
        context.action, context.sealed, context.drew = action, sealed, False
        context.failed.clear()
        mark, fault = kernel.mark(), False
        try:
            if action.name in ballots.ACTIONS and self._keep_ballot(action, result, only_if_waiting=True):
                return result
            if self._exhausted and not (action.name in ballots.ACTIONS and hook and hook.trusted):
                raise Exhausted
            with nullcontext() if sealed else self._within_budget():
                self._act(action, hook, result)
                # An application tells the rules itself, since whether it stands depends on all that it sets off.
                if not (sealed or action.name == "apply"):
                    acting.finish(kernel, hook, mark)
            result.ok = True
            result.said = ["The result depends on a draw."] if context.dry and context.drew else context.said[mark[2] :]
        except (Stop, Exhausted) as stop:
            kernel.undo(mark)
            if isinstance(stop, Declined):
                return None
            self._exhausted |= isinstance(stop, Exhausted)
            result.reason = _OVER_BUDGET if isinstance(stop, Exhausted) else str(stop)
            result.rule = getattr(stop, "rule", 0) or result.rule
            if fault := isinstance(stop, RuleFault):
                result.reason = ("the rule" if hook and hook.sentence else "the rule's code") + f" failed: {stop}"
            result.said = [] if context.dry else draws.told_under(kernel, context.cause)
        finally:
            context.action, context.sealed = None, False
        if action.name in ballots.ACTIONS and context.failed:
            ballots.note_overruns(kernel, action.arguments["proposal"])
            overran = any(isinstance(found, Overrun) for _, found in context.failed.values())
            if not result.ok and (overran or (fault and not self._has_voted(action))):
                self._keep_ballot(action, result)
        return result

    @contextmanager
    def _within_budget(self) -> Iterator[None]:
        """Where a message ran out of time depends on the machine, so that is noted."""
        context, granted = self._context, budget.granted()
        key = f"{context.cause}/overrun/message"
        if not context.dry and (key in context.overruns or self._kernel.state.note(key)):
            raise Exhausted
        timed = granted if granted and (context.dry or context.entry >= granted.first_entry) else None
        try:
            with budget.spending(timed):
                if self._begun:
                    budget.require()
                self._begun = True
                yield
        except Exhausted:
            if timed and timed.spent > timed.seconds and not context.dry:
                context.overruns[key] = "out of time"
            raise

    def _has_voted(self, action: Action) -> bool:
        state = self._kernel.state
        voter = roster.person(state, roster.at(state, self._message.author))
        return state.get(SEALED, f"{ballots.VOTING}/{action.arguments['proposal']}", f"@{voter}") is not None

    def _keep_ballot(self, action: Action, result: Result, only_if_waiting: bool = False) -> bool:
        kernel, voter = self._kernel, roster.at(self._kernel.state, self._message.author)
        if only_if_waiting and not ballots.must_wait(kernel, action.arguments["proposal"], voter):
            return False
        result.kept = ballots.keep(kernel, voter, action.name, action.arguments, self._message.public)
        if result.kept:
            result.reason = f"{result.reason.rstrip('.')}; {_KEPT}" if result.reason else _KEPT
        return result.kept

    def _act(self, action: Action, hook: Hook | None, result: Result) -> None:
        kernel, message = self._kernel, self._message
        game, actor = kernel.state.object("game", ""), roster.at(kernel.state, message.author)
        barred = self._context.now < game["start"] or "ended" in game or kernel.ruleset.hooks("veto", action.name)
        barred = barred or kernel.ruleset.hooks("veto", "act")
        if hook and barred and self._declines(action, hook):
            raise Declined
        if self._context.now < game["start"]:
            result.rule = 0
            raise Refusal(f"the game does not begin until {times.written(game['start'])}")
        if hook is None and action.name in PROCEDURES:
            if "final" in game:
                raise Refusal("the result of the game is final")
            PROCEDURES[action.name](kernel, message, actor, **action.arguments)
            return
        if hook is None or not kernel.goes_on(
            hook.rule, action.arguments.get("case") if action.name == "judge" else ""
        ):
            result.rule = 0
            raise Refusal("the game is over" if "ended" in game else "no rule in force allows that")
        self._admit(action, hook, actor, result)
        act = partial(acting.act, kernel, hook, action, actor)
        if action.name == "judge" and not hook.sentence and claims.allowed(kernel.state):
            announcements.judge(kernel, actor, action.arguments["case"], action.arguments["verdict"], act)
        else:
            act()

    def _admit(self, action: Action, hook: Hook, actor: str, result: Result) -> None:
        """Raises the reason why the actor cannot do it in this message."""
        kernel = self._kernel
        heard = self._message.public or hook.declared.private or (result.sealed and not hook.declared.sealed)
        entitled = hook.declared.anyone or roster.player(kernel.state, actor)
        if not (heard and entitled) and self._declines(action, hook):
            raise Declined
        if not heard:
            result.rule, result.needs_list = rule_on(kernel.state, "announcements"), True
            raise Refusal("that is done by announcement, so it must be posted to the list")
        if not entitled:
            raise Refusal('only a player can do that; to join, post "I register." to the list')


def cast_kept_ballots(kernel: Kernel, proposal: str) -> None:
    """At the close. A voter whose ballot the mended rule refuses is told."""
    state, context = kernel.state, kernel.context
    outer, cause = (context.message, context.action), context.cause
    for person in sorted(name for name in state.object(ballots.KEPT_BALLOTS, proposal) if name.startswith("@")):
        voter = roster.latest_name(state, person[1:])
        for name, arguments, public in ballots.kept(state, proposal, voter):
            action, hooks, mark = Action(name, arguments, ""), kernel.ruleset.hooks("action", name), kernel.mark()
            context.message = Message(roster.address(state, voter) or "", Reading(), public=public)
            context.action, context.sealed, context.cause = action, True, f"{cause}/{person}"
            context.spent.clear()
            context.firing.meters.clear()
            try:
                if not hooks:
                    raise Refusal("no rule in force allows that")
                acting.act(kernel, hooks[0], action, voter)
            except Stop as stop:
                kernel.undo(mark)
                kernel.notify("kept_ballot", voter, proposal=proposal, reason=str(stop))
            finally:
                context.message, context.action, context.sealed, context.cause = *outer, False, cause
        state.set(ballots.KEPT_BALLOTS, proposal, person, None)
    ballots.note_overruns(kernel, proposal)
