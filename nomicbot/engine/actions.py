"""Applies one message: each announcement in turn, under the rule that grants it."""

import re
from collections import defaultdict
from collections.abc import Iterator

import msgspec

from nomicbot.engine import agenda, ballots, near_misses
from nomicbot.engine.applying import citing, hints, shared_verbs
from nomicbot.engine.applying.announcements import PROCEDURES
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import acting
from nomicbot.engine.performing import Performer
from nomicbot.engine.records import Message, Result
from nomicbot.engine.references import PublicFacts
from nomicbot.engine.sayings import Sayings
from nomicbot.meaning.messages.binding import bind
from nomicbot.meaning.messages.bound import Action, Sentence, Unclear
from nomicbot.meaning.messages.stored import Ballot, Declaration, Numbered, Reading
from nomicbot.meaning.phrases import Words
from nomicbot.meaning.sayings import MOST_ACTIONS

_OF_THE_WORD_GAME = re.compile(r"\bmy [A-Z]\b|\b(?i:tiles?|racks?)\b")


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


class MessagePass:
    """One pass over a message. `only` limits the votes on some proposals to one choice, or to none."""

    def __init__(self, kernel: Kernel, message: Message, only: dict[int, str] | None = None) -> None:
        self._kernel = kernel
        self._message = message
        self._only = only or {}
        self._verbs: set[str] = set()
        self._facts = PublicFacts(kernel, message.author, message.public)
        self._performer = Performer(kernel, message)
        self._sayings = Sayings(kernel, self._facts, self._performer)

    def play(self, reading: Reading) -> Iterator[Result]:
        reading, before = self._sayings.for_elections(reading), ""
        idle = {each.text for each in reading.announcements if isinstance(each, Declaration) and not each.answer}
        self._kernel.context.idle = idle
        for count, item in enumerate(bind(reading, self._facts)):
            if count + self._sayings.repeats >= MOST_ACTIONS:
                yield Result(item.text, reason=f"a message holds at most {MOST_ACTIONS} actions; the rest are not read")
                return
            if self._message.ballots_only and not (isinstance(item, Action) and item.name in ballots.ACTIONS):
                continue
            if isinstance(item, Unclear):
                advised = near_misses.NearMisses(self._kernel, self._message).on_vote(item)
                text, reason, suggestion, likely, offer, sealed = msgspec.structs.astuple(advised)
                yield Result(text, reason=reason, suggestion=suggestion, sealed=sealed, likely=likely, offer=offer)
            elif isinstance(said := self._without_citation(item), Action):
                yield from filter(None, [self._announce(said)])
            else:
                named = self._sayings.meant_by_pronoun(said.text, before, reading)
                for result in self._say(said, item, reading.rewordable and not said.doubt, count, named):
                    self._verbs.update(result.text.casefold().split()[1:2] if result.ok else ())
                    idle.discard(item.text)
                    yield result
            before = item.text
        if reading.remarks and not self._message.ballots_only:
            yield from near_misses.NearMisses(self._kernel, self._message, self._verbs).on_remarks(reading.remarks)

    def _say(self, said: Sentence, item: Action | Sentence, rewordable: bool, count: int, named: str) -> list[Result]:
        sayings = self._sayings
        first = rewordable and sayings.is_left_to_its_rule(said.text)
        whole = sayings.say(said) if first else None
        if rewordable and not (whole and whole.ok) and (results := sayings.say_reworded(said, count, named)):
            return results
        whole = whole if first else sayings.say(said)
        if rewordable and not (whole and whole.ok):
            whole = sayings.say_without_remarks(said, whole) or whole
        if isinstance(item, Action) and not (whole and whole.ok):
            whole = self._apply_instead(item, whole)
        whole = whole or (None if isinstance(item, Action) else self._explain(said))
        return (None if whole and whole.ok else sayings.say_in_halves(said)) or ([whole] if whole else [])

    def _apply_instead(self, item: Action, refused: Result | None) -> Result | None:
        """Words that cite a rule are still an application if no action takes them, or if they only fit a loose phrase
        of another rule's, as "I set my Location to X" fits a move in the word game."""
        kernel, under, text = self._kernel, item.arguments["under"], item.arguments["text"]
        if refused is None:
            return self._announce(item)
        hooks = kernel.ruleset.hooks("action", refused.action) if refused.action else []
        loose = all(not hook.sentence and ":text}" in " ".join(hook.declared.phrases) for hook in hooks)
        if not loose or refused.rule == citing.rule_in(under) or not citing.is_citable(kernel, under):
            return refused
        return refused if _OF_THE_WORD_GAME.search(text) else self._announce(item)

    def _explain(self, sentence: Sentence) -> Result | None:
        misses = near_misses.NearMisses(self._kernel, self._message, self._verbs)
        near = misses.on_sentence(sentence, "sentence") or hints.on_saying(self._kernel, self._message, sentence)
        return near or misses.on_sentence(sentence, "last resort")

    def _without_citation(self, item: Action | Sentence) -> Action | Sentence:
        """`Under Rule N` before an action is that action. But a rule played by hand may ground any payment, and may
        have a verb of its own that is spelt like another rule's."""
        if not (isinstance(item, Action) and item.name == "apply"):
            return item
        under, words = item.arguments["under"], Words(text := " ".join(item.arguments["text"].split()).rstrip(".!"))
        for hook, pattern in self._kernel.ruleset.phrases:
            if not hook.declared.fallback and pattern.match(words, self._facts.player):
                general = words.folded[1] in hints.PAYING and citing.is_citable(self._kernel, under)
                general = general or shared_verbs.is_shared(self._kernel, under, hook)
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
        result = self._performer.perform(action, hooks[0] if hooks else None)
        result = result or (near_misses.on_citing(self._kernel, action) if action.name == "apply" else None)
        if result and action.name in ballots.ACTIONS and not result.repeated:
            posted = self._message.public and arguments["proposal"] not in self._only
            acting.note_ballot(self._kernel, self._message, action, posted, result.ok or result.kept)
        if (
            result
            and action.name == "vote"
            and not result.ok
            and ballots.opens_at_once(self._kernel, arguments["proposal"])
        ):
            result.offer = [Ballot(arguments["choice"], [Numbered(arguments["proposal"])], text=action.text)]
        if result and action.note:
            result.said = [*result.said, action.note]
        return result
