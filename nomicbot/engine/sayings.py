"""Finds the action that a sentence announces, among the phrases of the rules, and has it done."""

import re
from collections.abc import Callable
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.declared import names_in_force
from nomicbot.engine.hooks import Hook, example_of
from nomicbot.engine.installing import digest
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import attempts
from nomicbot.engine.performing import Performer
from nomicbot.engine.records import Result
from nomicbot.engine.references import PublicFacts
from nomicbot.engine.state import State
from nomicbot.engine.suggestions import given, suggestion
from nomicbot.meaning.gifts import halves
from nomicbot.meaning.language.sentences import Action as DeclaredAction
from nomicbot.meaning.language.sentences import Agreement
from nomicbot.meaning.messages.bound import Action, Sentence
from nomicbot.meaning.messages.stored import Ballot, Declaration, Reading
from nomicbot.meaning.phrases import Phrase, Words, phrase, second_word
from nomicbot.meaning.sayings import (
    INTENDING,
    LIGHT_VERB,
    MOST_ACTIONS,
    OTHER_FORM,
    OWN_TILES,
    PRONOUN,
    TAKING_BACK,
    TOO_MANY,
    UNKNOWN,
    Grant,
    Reworded,
)


def _known_phrases(state: State) -> list[tuple[int, str, Phrase]]:
    return [
        (int(rule), name, phrase(pattern))
        for rule, known in state.objects("phrases")
        for pattern, name in sorted(known.items())
    ]


def granted(kernel: Kernel) -> dict[Grant, Hook]:
    verbs: dict[Hook, frozenset[str]] = {}
    for hook, pattern in kernel.ruleset.phrases:
        if not hook.declared.fallback:
            verbs[hook] = verbs.get(hook, frozenset()) | (pattern.verbs or frozenset())
    found = {}
    for hook, own in verbs.items():
        rule, spelt = kernel.state.object("rule", str(hook.rule)), ":word}" in hook.declared.phrases[0]
        text = f"{rule.get('title') or ''}\n{' '.join(rule.get('text', '').split())}"
        found[Grant(example_of(hook), hook.says, text, own, attempts.is_sealed(kernel, hook), spelt)] = hook
    return found


class Sayings:
    """For one pass over a message."""

    def __init__(self, kernel: Kernel, facts: PublicFacts, performer: Performer) -> None:
        self._kernel = kernel
        self._context = kernel.context
        self._facts = facts
        self._player = facts.player
        self._performer = performer
        self.repeats = 0
        """How many more actions have been tried than there were sentences."""

    def for_elections(self, reading: Reading) -> Reading:
        """With each plain candidacy, or vote for oneself, in the words that an open election takes."""
        kernel, offices = self._kernel, list(self._kernel.state.keys(kinds.ELECTION))
        if not offices or not (reading.rewordable or reading.remarks):
            return reading
        announcements, remarks = list(reading.announcements), reading.remarks
        for place, each in enumerate(announcements):
            text = each.text if isinstance(each, Declaration) else each.said if isinstance(each, Ballot) else ""
            if not text or each.doubt or each.said_doubt or self._facts.knows(text):
                continue
            key = f"reworded/{self._context.entry}/{digest(f'in an election: {text}')}"
            for plain in kernel.read_once(key, Reworded, partial(kernel.readers.candidacy, text, offices)).sentences:
                announcements[place], remarks = Declaration(text=plain), [it for it in remarks if it != text]
        return replace(reading, announcements=announcements, remarks=remarks)

    def say(self, sentence: Sentence, intending: bool = False) -> Result | None:
        """A sentence that no rule has ever known is talk. So is an intention, unless it opens a motion."""
        intended = INTENDING.sub("I ", sentence.text, 1)
        if intended != sentence.text and (moved := self.say(Sentence(intended, sentence.doubt), intending=True)):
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
                if not unclear and not self._performer.declines(
                    Action(hook.declared.name, match.slots, sentence.text), hook
                ):
                    example = None if hook.declared.fallback else suggestion(self._kernel, hook, sentence.text)
                    unclear = Result(sentence.text, reason=doubt, suggestion=example)
                continue
            tried.append(hook)
            result = self._performer.perform(Action(hook.declared.name, match.slots, sentence.text), hook)
            if result and result.ok:
                return result
            refused = refused or result
        if refused and refused.needs_list and (secret := self._as_secret(sentence, verb)):
            return secret
        if refused and not intending and (declared := self._as_declared(sentence, words, tried)):
            return declared
        if refused or unclear or intending or tried:
            return refused or unclear
        return self._lapsed(sentence, words, verb)

    def _as_secret(self, sentence: Sentence, verb: str) -> Result | None:
        """Where a secret action shares its verb with a public one, advice to post the words could give it away."""
        kernel = self._kernel
        hooks = [hook for hook, it in kernel.ruleset.phrases_with(verb) if it.verbs and not hook.declared.fallback]
        secret = next((hook for hook in hooks if attempts.is_sealed(kernel, hook)), None)
        if not secret or self._facts.knows(sentence.text) or self.would_be_read(sentence.text):
            return None
        reason = f"it does not have the form of the secret action of Rule {secret.rule}, so send it again, privately"
        return Result(sentence.text, reason=reason, suggestion=suggestion(kernel, secret, sentence.text))

    def _as_declared(self, sentence: Sentence, words: Words, tried: list[Hook]) -> Result | None:
        """Words that the word game refused, and that have all the words and arguments of a declared verb."""
        kernel, text = self._kernel, sentence.text
        reading = [hook for hook, _ in self._reading_hooks(text)]
        if any(hook not in reading for hook in tried) or OWN_TILES.search(text):
            return None
        for hook, _ in kernel.ruleset.phrases_with(second_word(text)):
            if not isinstance(declared := hook.sentence, DeclaredAction):
                continue
            own = [word for word in example_of(hook).split()[1:] if word.islower()]
            complete = len(given(kernel, hook, text)) == len(declared.verb.parameters)
            # The first word is no evidence, since the word game has it too.
            if own[1:] and set(own) <= set(words.folded) and complete:
                return Result(text, reason=OTHER_FORM, suggestion=suggestion(kernel, hook, text))
        return None

    def meant_by_pronoun(self, text: str, before: str, reading: Reading) -> str:
        """The player whom the announcement before names, if neither it nor any talk names another."""
        if not (reading.rewordable and PRONOUN.search(text)):
            return ""
        talk = " ".join([*reading.remarks, *(it.argument for it in reading.queries)])
        named, others = (
            {self._player(word) for word in re.findall(r"\w+", it) if word not in ("I", "me", "myself")} - {None}
            for it in (before, talk)
        )
        return (named.pop() or "") if len(named) == 1 and others <= named else ""

    def _intend_reworded(self, text: str) -> Result | None:
        """An intention with other words around it, which is talk unless it opens a motion."""
        kernel, intended = self._kernel, INTENDING.sub("I ", text, 1)
        hooks = [hook for hook, _ in kernel.ruleset.phrases_with(second_word(intended))] if intended != text else []
        if not any(not it.declared.fallback and attempts.can_have(kernel, it, Agreement) for it in hooks):
            return None
        if self._facts.knows(intended):
            return None
        plain = self._reworded(intended, partial(self._facts.knows, exactly=True), remarks_only=False)
        return self.say(Sentence(plain.sentences[0]), intending=True) if len(plain.sentences) == 1 else None

    def say_reworded(self, sentence: Sentence, count: int, named: str) -> list[Result]:
        """One that repeats an action, lists several, or has other words around one. Each is checked by itself.

        `count` sentences came before it, and a pronoun in it would mean the player `named`.
        """
        text = sentence.text
        if moved := self._intend_reworded(text):
            return [moved]
        known_verb = self._kernel.ruleset.closed_phrases_with(second_word(text)) or TAKING_BACK.match(text)
        if not (known_verb or LIGHT_VERB.match(text)) or self._facts.knows(text, exactly=True):
            return []
        plain = self._reworded(text, partial(self._facts.knows, exactly=True), remarks_only=False, named=named)
        if (plain.doubt or plain.skipped) and (results := self.say_in_halves(sentence)):
            return results
        if plain.doubt:
            return [Result(text, reason=plain.doubt)]
        if count + self.repeats + len(plain.sentences) > MOST_ACTIONS:
            return [Result(text, reason=TOO_MANY)]
        results = []
        for each, same in groupby(plain.sentences):
            for left in reversed(range(len(list(same)))):
                results.append(result := self.say(Sentence(each)) or Result(each, reason=UNKNOWN))
                if not result.ok:
                    result.said += [f"So it was not tried the other {f'{left} times' if left > 1 else 'time'}."][:left]
                    break
        self.repeats += len(results[1:])
        if plain.skipped and results[-1].ok:
            results[-1].said += [f'The words "{plain.skipped}" name no action, and did nothing more.']
        return results

    def say_without_remarks(self, sentence: Sentence, failed: Result | None) -> Result | None:
        """For a shipped rule that reads a sentence by itself, as the word game does, and could not follow this one."""
        if not (failed or OWN_TILES.search(sentence.text)) or not self._reading_hooks(sentence.text):
            return None
        plain = self._reworded(sentence.text, self.would_be_read, remarks_only=True)
        return self.say(Sentence(plain.sentences[0])) if plain.sentences else None

    def _reading_hooks(self, text: str) -> list[tuple[Hook, Phrase]]:
        phrases = self._kernel.ruleset.phrases_with(second_word(text))
        return [(hook, it) for hook, it in phrases if hook.shipped and not hook.sentence and ":text}" in it.pattern]

    def is_left_to_its_rule(self, text: str) -> bool:
        """Whether only such a rule takes the sentence as it stands, so that it is best tried before it is reworded."""
        if not (reading := {hook for hook, _ in self._reading_hooks(text)}):
            return False
        words, phrases = Words(text), self._kernel.ruleset.phrases_with(second_word(text))
        matches = (
            (hook, it.match(words, self._player, self._facts.is_thing)) for hook, it in phrases if hook not in reading
        )
        return all(hook.declared.fallback or not match or match.doubt for hook, match in matches)

    def would_be_read(self, text: str) -> bool:
        """Whether such a rule would do what the sentence says."""
        words = Words(text)
        return any(
            self._performer.would_succeed(Action(hook.declared.name, match.slots, text), hook)
            for hook, pattern in self._reading_hooks(text)
            if (match := pattern.match(words, self._player)) and not match.doubt
        )

    def _reworded(self, text: str, knows: Callable[[str], bool], remarks_only: bool, named: str = "") -> Reworded:
        """It is noted, so that a reader which learns more changes no game's past."""
        kernel = self._kernel

        def read() -> Reworded:
            names, verbs = names_in_force(kernel.state), frozenset(kernel.ruleset.verbs)
            grants = [grant for grant, hook in granted(kernel).items() if isinstance(hook.sentence, DeclaredAction)]
            return kernel.readers.saying(text, names, verbs, knows, grants, remarks_only=remarks_only, named=named)

        key = f"reworded/{self._context.entry}/{digest(text)}{'/bare' * remarks_only}{named and f'/{named}'}"
        return kernel.read_once(key, Reworded, read)

    def say_in_halves(self, sentence: Sentence) -> list[Result] | None:
        """Two gifts, or two verbs under one "I", are two actions if both can be done."""
        first, joint, second = sentence.text.partition(" and ")
        verbs = [(first.rstrip(","), f"I {second.removeprefix('then ')}")] if joint else []
        for pair in [] if sentence.doubt else [*halves(sentence.text), *verbs]:
            mark = self._kernel.mark()
            results = [result for half in pair if (result := self.say(Sentence(half))) and result.ok]
            if len(results) == len(pair):
                return results
            self._kernel.undo(mark)
        return None

    def _lapsed(self, sentence: Sentence, words: Words, verb: str) -> Result | None:
        for rule, name, pattern in self._kernel.state.derived("phrases", _known_phrases):
            if (pattern.verbs and verb not in pattern.verbs) or not (match := pattern.match(words, self._player)):
                continue
            action = Action(name, match.slots, sentence.text)
            if not match.doubt and (":text}" not in pattern.pattern or self._was_meant(action, rule)):
                suspended = self._kernel.state.object("rule", str(rule)).keys() & {"suspended", "paused"}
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
            return any(hook.rule == rule and not self._performer.declines(action, hook) for hook in hooks)
