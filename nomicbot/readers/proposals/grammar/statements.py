"""A whole proposal, sentence by sentence."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from nomicbot.english.expressions import phrase
from nomicbot.english.others import THE_REST
from nomicbot.meaning.changes.applying import leaves
from nomicbot.meaning.changes.model import IT, Amend, Change, Enact, Halt, If, Perform, Place, RuleAction, Unread
from nomicbot.meaning.prose import LABEL, squeeze
from nomicbot.readers.proposals.grammar.clauses import clause
from nomicbot.readers.proposals.grammar.comments import skip_comments, skip_title
from nomicbot.readers.proposals.grammar.conditions import condition, opposite
from nomicbot.readers.proposals.grammar.cursor import MOST_CHANGES, Cursor, Tangled, Unclear
from nomicbot.readers.proposals.grammar.edits import TO_READ, reworded
from nomicbot.readers.proposals.grammar.endings import WITH_MECHANICS, end_sentence
from nomicbot.readers.proposals.grammar.names import rule_name
from nomicbot.readers.proposals.grammar.passages import maybe_passage, passage
from nomicbot.readers.proposals.grammar.unread import Governing, Missed, unread

LONGEST = 1_000_000

_DEEPEST = 4
_ESCAPED_FROM = re.compile(r"(?:\A|(?<=\n\n))>(?=From [^\n]*+(?!\n>))")
"""Mail archives put `>` before a line that begins `From `."""
_INTRODUCTION = (
    r"(?:(?:I (?:hereby )?propose|(?:this proposal )?(?:makes?|does)|do|apply"
    r"|perform) the following(?:(?: rule)? changes| amendments)?"
    r"|(?:when this proposal (?:is adopted|takes effect), )?(?:each of |all of )?the following (?:occur|happen)s?"
    r"|the following changes are made|amend the rule(?:s|set) as follows|I (?:hereby )?propose(?: that)?)"
    r"(?:,? (?:in (?:this |the (?:listed |given )?)?order(?: listed| given)?|separately|if possible))* *:"
)
_SUBMISSION = r"I (?:hereby )?(?:submit|create) (?:the following|this) proposal *:"
_RECITAL = r"whereas (?:(?!\b(?:if|unless|until)\b)[^.{]){1,1000} resolves? (?:the following|as follows):?"
_INSEVERABLE = (
    r"(?:apply|make) the following(?: rule)? (?:changes|amendments),?(?: in order,?(?: and)?)?"
    r" (?:(?:non-?|in)severably|atomically)(?: \((?:that is|i\.e\.)[^()]{1,100} all fail\))?:"
)
_NOT_INSEVERABLE = "Only changes to existing rules can stand or fall together, and each must be understood."
_UNDER_IT_TOO = "The condition is not met, and it is not clear whether the next sentence depends on it too."
_WHO_ELSE = 'It is not clear whom this leaves out. Say so, as in "Each player except Bob gains 1 point."'
_THE_PROPOSAL = r"(?:(?P<rest>the (?:rest|remainder) of )?this proposal|this)"
_NO_EFFECT = (
    r"(?:has|shall have) no (?P<further>further |other )?effects?|does nothing(?P<else> else| further)?"
    r"|is void|does not take effect"
)
_ONLY = r"only (?:takes effect|applies)(?= if)|(?:takes effect|applies)(?= only if)"


def read_proposal(text: str) -> list[Change]:
    if len(text) > LONGEST:
        return [Change(text[:200], Unread(f"A proposal can be read only up to {LONGEST:,} characters."))]
    cursor = Cursor(_unquoted(_ESCAPED_FROM.sub("", text)))
    try:
        return _read(cursor)
    except Tangled:
        return [Change(text[:200], Unread("It is not clear where its passages end. Put each in braces."))]


def _read(cursor: Cursor) -> list[Change]:
    cursor.take(_SUBMISSION, far=True)
    submitted = cursor.at
    skip_comments(cursor)
    if cursor.braces.get(cursor.at) == len(cursor.source.rstrip()) - 1 > 0:
        cursor = Cursor(passage(cursor).text)
    else:
        cursor.at = submitted
    skip_title(cursor)
    return Proposal(cursor).read()


def _unquoted(text: str) -> str:
    """A proposal copied from a reply has `>` before its first and last lines, and before most between."""
    lines = text.strip().splitlines()
    if len(lines) < 2 or not (lines[0].startswith(">") and lines[-1].startswith(">")):
        return text
    starts = (line for line, before in zip(lines[1:], lines, strict=False) if not before.strip())
    if not all(line.startswith(">") for line in starts if line.strip()):
        return text
    return "\n".join(line.removeprefix(">").removeprefix(" ") if line.startswith(">") else line for line in lines)


class Sentence(NamedTuple):
    changes: list[Change]
    cancels: bool = False
    """It may cancel the whole proposal, so it must be applied first wherever it stands."""


class Proposal:
    def __init__(self, cursor: Cursor, depth: int = 0) -> None:
        self.cursor, self.depth = cursor, depth
        self.changes: list[Change] = []
        self.paragraph = 0
        """The first change in the paragraph being read."""
        self.held_by: str | None = None
        self.orders_held_by: str | None = None
        self.governed = False
        self.carried = 0
        """How many changes have been put under the condition of an earlier sentence."""

    def read(self) -> list[Change]:
        cursor, doubted = self.cursor, None
        while (start := self._next_sentence()) < len(cursor.source):
            if len(self.changes) + self.carried > MOST_CHANGES:
                break
            follows_on = cursor.peek(r"(?:and )?(?:then|also|next|after that|afterwards)\b")
            sequel = doubted if follows_on else None
            try:
                made, cancels = self._sentence(start, self.depth)
            except Unclear as fault:
                missed = unread(cursor, start, fault)
                doubted = cursor.wording(start) if missed.conditional else None
                self._hold(cursor.wording(start), missed._replace(maybe_effect=missed.maybe_effect and not sequel))
                self._join_the_rest()
                continue
            doubted = sequel
            if follows_on and not (sequel or cancels) and self._carry_on_condition(made, start):
                continue
            at = 0 if cancels else len(self.changes)
            self.changes[at:at] = [replace(change, held_by=sequel or self._holder(change)) for change in made]
        if len(self.changes) + self.carried > MOST_CHANGES:
            return [Change(cursor.source[:200], Unread(f"A proposal can make at most {MOST_CHANGES:,} changes."))]
        return self.changes

    def _carry_on_condition(self, made: list[Change], start: int) -> bool:
        """After `If A, do B.`, `Then do C.` is sure to be meant only if A holds."""
        last = self.changes[-1] if len(self.changes) > self.paragraph else None
        if not (last and isinstance(last.action, If) and last.text.lower().startswith("if")):
            return False
        branches, doubt = last.action, Unread(_UNDER_IT_TOO)
        if any(change.action != doubt for change in branches.otherwise):
            return False
        if any(isinstance(change.action, Halt) for change in leaves(branches.then + made)):
            return False
        self.carried += len(made)
        last.text += f" {self.cursor.wording(start)}"
        branches.then = branches.then + [replace(change, held_by=self._holder(change)) for change in made]
        branches.otherwise = [Change(last.text, doubt)]
        return True

    def _holder(self, change: Change) -> str | None:
        return self.held_by or (self.orders_held_by if isinstance(change.action, Perform | If) else None)

    def _next_sentence(self) -> int:
        cursor, end = self.cursor, self.cursor.at
        skip_comments(cursor)
        while cursor.take(rf"{LABEL}|{_INTRODUCTION}|{_RECITAL}|[.;](?!\S)"):
            skip_comments(cursor)
        if "\n" in cursor.flat[max(end - 1, 0) : cursor.at]:
            self.paragraph = len(self.changes)
        cursor.passages.clear()
        cursor.fault = None
        return cursor.at

    def _hold(self, wording: str, missed: Missed) -> None:
        reach = missed.reach
        if reach == "paragraph" and all(isinstance(change.action, Unread) for change in self.changes[self.paragraph :]):
            reach = "all"
        if reach in ("all", "earlier", "paragraph"):
            for change in self.changes[self.paragraph if reach == "paragraph" else 0 :]:
                change.held_by = change.held_by or wording
        if reach in ("all", "later"):
            self.held_by = self.held_by or wording
        if reach == "orders":
            self.orders_held_by = wording
        self.governed |= reach is not None
        free = not (self.held_by or self.orders_held_by)
        self.changes.append(Change(wording, missed.action, maybe_effect=missed.maybe_effect and free))

    def _join_the_rest(self) -> None:
        """`Everyone else` leaves out those just named, so the two sentences are one effect."""
        last = self.changes[-1]
        if not (last.maybe_effect and phrase(THE_REST).match(squeeze(last.text))):
            return
        effects = [each for each in self.changes[:-1] if not isinstance(each.action, RuleAction | Enact)]
        doubt = Unread(_WHO_ELSE, advised=True)
        if len(effects) == 1 and effects[0] is self.changes[-2] and effects[0].maybe_effect and not effects[0].held_by:
            self.changes[-2:] = [Change(f"{effects[0].text.rstrip('.!')}. {last.text}", doubt, maybe_effect=True)]
        elif effects:
            self.changes[-1] = Change(last.text, doubt)

    def _sentence(self, start: int, depth: int) -> Sentence:
        cursor = self.cursor
        cursor.take(r"(?:then|next|finally|also),?(?= if)")
        if depth < _DEEPEST and cursor.take(_INSEVERABLE):
            return self._inseverable(start, depth)
        if rewrite := cursor.attempt(_rewrite_if_different):
            end_sentence(cursor)
            return Sentence([Change(cursor.wording(start), rewrite)])
        if depth < _DEEPEST and (made := cursor.attempt(condition)):
            return self._under(made, start, depth)
        halt = cursor.take(rf"{_THE_PROPOSAL} (?:{_NO_EFFECT}|(?P<only>{_ONLY}))")
        changes = [Change(cursor.wording(start), Halt())] if halt else self._clauses()
        if made := cursor.attempt(_closing_condition):
            made = opposite(made) if halt and halt["only"] else made
            changes = [_conditional(made, changes, cursor.wording(start))]
        elif halt and (halt["only"] or not (depth or self._is_all_there_is())):
            raise Unclear
        if not (depth and cursor.peek(r"[;,] *(?:otherwise|else|if not)")):
            end_sentence(cursor)
        if len(changes) == 1:
            changes[0].text = cursor.wording(start)
        return Sentence(changes, bool(halt and not (halt["rest"] or halt["further"] or halt["else"])))

    def _inseverable(self, start: int, depth: int) -> Sentence:
        """All the rest of the proposal. Only changes to existing rules can be tried beforehand."""
        cursor = self.cursor
        inner = Proposal(Cursor(cursor.source[cursor.at :]), depth + 1)
        changes = inner.read()
        cursor.at = len(cursor.source)
        if changes and all(isinstance(change.action, RuleAction) and not change.held_by for change in changes):
            return Sentence([Change(cursor.wording(start), If([], changes, inseverable=True))])
        wording = cursor.wording(start)
        self._hold(wording, Missed(Unread(_NOT_INSEVERABLE), conditional=True, reach="all" if inner.governed else None))
        return Sentence([])

    def _is_all_there_is(self) -> bool:
        return not self.changes and bool(self.cursor.peek(r"\.?\s*$"))

    def _under(self, made: If, start: int, depth: int) -> Sentence:
        cursor = self.cursor
        # American style puts the comma inside the quotation.
        divided = cursor.take(r",? *then\b,?|,|:") or cursor.flat[cursor.at - 2] == ","
        if not divided and not cursor.peek("amend|repeal|enact"):
            raise Unclear
        then = self._branch(depth)
        otherwise = self._branch(depth) if cursor.attempt(_otherwise) else Sentence([])
        made.then, made.otherwise = then.changes, otherwise.changes
        cancels = then.cancels or otherwise.cancels
        if cancels and self.changes and made.otherwise:
            raise Governing("all")
        return Sentence([Change(cursor.wording(start), made)], cancels)

    def _clauses(self) -> list[Change]:
        cursor = self.cursor
        changes = clause(cursor)
        while len(changes) <= MOST_CHANGES and (more := cursor.attempt(_next_clause)):
            changes += more
        cursor.take(rf"[;,](?: and)?(?= *(?:\n|$|{LABEL}))")
        return changes

    def _branch(self, depth: int) -> Sentence:
        cursor = self.cursor
        if (
            cursor.flat[cursor.at - 1] == ":"
            or cursor.take(r"(?:do (?:all of |each of )?the following)? *:")
            or cursor.peek(r"\{")
        ):
            if block := maybe_passage(cursor, bare=False):
                inner = Proposal(Cursor(block.text), depth + 1)
                changes = inner.read()
                if inner.governed:
                    raise Governing("all")
                return Sentence(changes)
            runs_on = "\n" in cursor.source[cursor.at : cursor.ahead()]
            cursor.at = cursor.ahead()
            branch = self._sentence(cursor.at, depth + 1)
            # With nothing to mark the end of the branch, more changes after it may or may not be under it.
            if runs_on and cursor.ahead() < len(cursor.source) and not cursor.peek("otherwise", far=True):
                raise Governing("later")
            return branch
        return self._sentence(cursor.ahead(), depth + 1)


def _rewrite_if_different(cursor: Cursor) -> Amend:
    """The condition can be set aside, since the text ends up the same either way."""
    cursor.need("if")
    name = rule_name(cursor)
    cursor.need(r"does not (?:already )?(?:have the following text|read as follows), (?:then )?amend it")
    cursor.need(TO_READ)
    return Amend([name], [reworded(cursor, Place())])


def _next_clause(cursor: Cursor) -> list[Change]:
    if not cursor.peek(WITH_MECHANICS):
        cursor.need(r"[,;]|and|then")
    return clause(cursor)


def _closing_condition(cursor: Cursor) -> If:
    cursor.take(",")
    return condition(cursor)


def _otherwise(cursor: Cursor) -> bool:
    cursor.take("[;,]")
    return bool(cursor.need(r"(?:otherwise|else|if not|if it does(?: not|n't))(?:,|(?=:)|(?= \w))", far=True))


def _conditional(made: If, changes: list[Change], wording: str) -> Change:
    """A condition at the end of a sentence is clear only if one change comes before it."""
    if len(changes) > 1:
        raise Unclear
    action = changes[0].action
    if isinstance(action, RuleAction) and any(test.rule == IT and not test.proposal for test in made.conditions):
        if len(action.rules) > 1:
            raise Unclear
        made.conditions = [replace(test, rule=action.rules[0]) if test.rule == IT else test for test in made.conditions]
    return Change(wording, replace(made, then=changes))
