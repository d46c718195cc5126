"""Walks through a message a sentence at a time, and offers each clause to the parts of the grammar."""

from collections.abc import Callable, Iterable

from nomicbot.meaning.messages.stored import Announcement, Ballot, Declaration, Deed
from nomicbot.readers.messages import (
    ballots,
    calls,
    disclaimers,
    doubts,
    focus,
    framing,
    grids,
    membership,
    proposals,
    rows,
    rulings,
    verdicts,
)
from nomicbot.readers.messages.conditions import doubt_after
from nomicbot.readers.messages.documents import delimited, is_sign_off
from nomicbot.readers.messages.echoes import ECHO_CUES, find_echo
from nomicbot.readers.messages.mood import Clause, clauses, shortened
from nomicbot.readers.messages.page import QUOTE, Page
from nomicbot.readers.messages.patterns import Phrase, is_slip, single_spaced, word_set, words_of
from nomicbot.readers.messages.quotes import Subject
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.sentences import LONGEST, Sentence, sentence_at, unwrapped
from nomicbot.readers.messages.vocabulary import DASH, GREETING, LEAD_IN

MOST_STEPS = 15_000
MOST_ANNOUNCEMENTS = 1000

Part = Callable[[Clause, Progress], list[Announcement] | None]
"""Gives None for a clause that is not its business, and an empty list for one that is, but does nothing."""


def _index(*table: tuple[Part, str]) -> dict[str, list[Part]]:
    parts: dict[str, list[Part]] = {}
    for part, words in table:
        for word in words.split():
            parts.setdefault(word, []).append(part)
    return parts


# Each part of the grammar, with the verbs that can follow "I" in what it reads. The first to claim a clause has it.
_BY_VERB = _index(
    (ballots.read_vote, ballots.VERBS),
    (calls.read_call, calls.VERBS),
    (proposals.read_proposal, proposals.VERBS),
    (verdicts.read_judgement, verdicts.VERBS),
    (membership.read_joining, membership.JOINING_VERBS),
    (membership.read_leaving, membership.LEAVING_VERBS),
    (rulings.read_slip, "rule"),
    (rulings.read_stance, "support object dispute"),
)
# Likewise for clauses with no "I", such as "Please record my vote" and "My verdict is TRUE", by their first word.
_BY_OPENING = _index(
    (ballots.read_vote, "please pls kindly my voting"),
    (calls.read_call, "please"),
    (proposals.read_proposal, "please submitting"),
    (verdicts.read_judgement, "my"),
    (membership.read_joining, "please"),
    (membership.read_leaving, "please"),
)
# And for headings and other whole sentences, by any word in them. Any of these may instead be a row of a ballot.
_BY_KEYWORD: list[tuple[Part, frozenset[str]]] = [
    (grids.read_grid, word_set("against")),
    (grids.read_headed_list, word_set("for against")),
    (ballots.read_indirect, word_set("me vote votes")),
    (rulings.read_ruling, word_set("ruling")),
    (proposals.read_heading, word_set(proposals.KEYWORDS)),
    (calls.read_heading, word_set(calls.KEYWORDS)),
    (verdicts.read_judgement, word_set(verdicts.KEYWORDS)),
    (rulings.read_slip, word_set("ruling")),
    (membership.read_joining, word_set("me registering player i'm am")),
    (membership.read_leaving, word_set("me player")),
]
_OFTEN_MISTYPED = ("vote", "register", "deregister", "forfeit", "submit", "judge", "propose")

_START = Phrase(
    r"(?:[\s*_\u2022\u2192|^]|[-=]+>+|[-+](?!1\b)|[=~\#/]{2,}|[.,;]|\[(?:snip\w*|\.\.\.)\]|<snip>"
    r"|\((?=[^()]{0,300}\)[.\s]*\n|\d{1,9}\))"
    r"|(?:\(?(?:[a-h]|[iv]{1,3})\)|(?-i:[a-h])\.)(?=\x20))*+"
)
_LEAD_IN = Phrase(
    rf"(?:(?!all\b){GREETING}(?: speaker,?|(?: (?:all|everyone|folks))?(?:[,:]| {DASH}+)) |{LEAD_IN}[.,:]* )*"
)
_TERMS = Phrase(
    r"\b(?:(?:by )?(?:using|spending|paying|playing) |(?:with|for|on|in|from|to|at) "
    r"(?=[^,]{0,80}\b(?:tiles?|racks?|keywords?|yaks|fee|(?-i:[A-HJ-Z]))\b))(?:(?!\bi\s(?!and\b))[^;:]){1,80}$"
)
_VOTING = Phrase(r"vot|ballot|cast")
_HEADING_LIKE = Phrase(r"i (?:am|have an?|have another|would like an?|vote(?= (?:for|against)[a-z\s]{0,25}:))\b")
_ENDS_IN_CHOICE = Phrase(r"(?:(?-i:FOR|AGAINST)|\bso (?:for|against))\W*$")
_NEARLY_VOTE = Phrase(r"(?:v\wte|vo\we|vo+t\w?|vte|voe|[bc]ote|votte) (?:for|against) (?:proposals? |p|\#)?\d")
_BARE_DOCUMENT = Phrase(r"[\s{]*+(?:(?:amend|repeal|transmute|enact) (?:an? )?(?:new )?rule\b|statement:)[^\n]*")
_ROW_AND = Phrase(r"(.*(?-i:FOR|AGAINST)),? (?:and|but)$")
_POSTSCRIPT = Phrase(r"p\.?p?\.?s\b|oh\b|also\b")


def _first_word(clause: Clause) -> str:
    return clause.words.partition(" ")[0].partition(":")[0].strip("*_\"'.,;!").lower()


def _is_same_vote(one: Announcement, other: Announcement) -> bool:
    """As in "Yes please. FOR"."""
    if not (isinstance(one, Ballot) and isinstance(other, Ballot) and one.references):
        return False
    return (one.choice, one.references, one.doubt) == (other.choice, other.references, other.doubt)


def _unkept(scene: Progress) -> list[Announcement]:
    """A message in which nothing was found may still have promised something."""
    if scene.promise and scene.page.quotes:
        return [Ballot("", text=shortened(scene.promise), doubt=doubts.NO_VOTES)]
    if scene.subject.labels and not scene.subject.draft and (bare := _BARE_DOCUMENT.match(scene.page.text)):
        return [Deed(scene.subject.labels, text=shortened(single_spaced(bare[0])), doubt=doubts.SUBJECT_ONLY)]
    return []


class Reader:
    def __init__(self, page: Page, subject: Subject, names: frozenset[str], echoes: int = 3) -> None:
        self.scene = Progress(page, subject, names)
        self._echoes_left = echoes
        self._reordered = False
        self._signed = False
        self._paragraph = 0
        """How much had been found before this paragraph."""
        if subject.report and not subject.reply:
            self.scene.muted |= {"rows", "record"}
        if subject.verse:
            self.scene.doubt = doubts.SHOWN
        framing.note_indented_opening(self.scene)

    def read(self, start: int = 0) -> list[Announcement]:
        scene = self.scene
        text = scene.page.text
        scene.end = start
        while (at := _START.skip(text, scene.end)) < len(text):
            scene.steps += 1
            if scene.steps > MOST_STEPS or len(scene.found) > MOST_ANNOUNCEMENTS:
                scene.found.append(
                    Deed("", text=single_spaced(text[at : at + 60].replace(QUOTE, "")), doubt=doubts.TOO_LONG)
                )
                break
            if text[at] == QUOTE:
                focus.enter(scene.page.quotes[at], scene)
                scene.end, scene.latest, self._signed = at + 1, [], False
            elif text[at] in "{`" and self._block(at):
                continue
            else:
                if text.endswith(("\n\n", f"{QUOTE}\n"), 0, at):
                    self._paragraph = len(scene.found)
                sentence = sentence_at(scene.page, at)
                scene.end = sentence.end
                if sentence.end - at <= LONGEST:
                    self._sentence(sentence)
                else:
                    scene.steps += 100
                scene.end = max(scene.end, at + 1)
        if len(scene.found) == 1 and scene.found == scene.faint and sum(map(len, scene.asides)) > 30:
            return []
        if not (scene.found or scene.muted or scene.undecided):
            return _unkept(scene)
        if scene.undecided:
            musings = {id(each) for each in scene.offhand if disclaimers.kind_of(each) in scene.undecided}
            scene.found[:] = [each for each in scene.found if id(each) not in musings]
        membership.drop_hints(scene.found)
        if self._reordered and len(scene.found) > 1:
            for each in scene.found:
                each.doubt = each.doubt or doubts.REORDERED
        return scene.found

    def _block(self, at: int) -> bool:
        """Passes over braces that nothing introduced, unless they hold the votes that were promised."""
        scene = self.scene
        span = delimited(scene.page, at)
        if span and scene.balloting and not scene.found:
            scene.end = span.start
        elif span:
            scene.block, scene.end = (span.start, span.end), span.after
            scene.muted.discard("draft")
        elif scene.page.text[at] == "{":
            scene.end, scene.doubt = at + 1, doubts.SHOWN
        return bool(span) or scene.end > at

    def _sentence(self, sentence: Sentence) -> None:
        scene = self.scene
        if found := rows.read_plainest(sentence.text, scene):
            before = len(scene.found)
            self._admit(found, Clause(sentence.text, sentence.start))
            scene.latest, scene.spoke = scene.found[before:], True
            return
        masked = single_spaced(sentence.masked)
        tag = sentence.text[:12] if masked.startswith("[") else ""
        vocabulary = frozenset(words_of(f"{tag} {masked}"))
        if scene.muted or not disclaimers.CUES.isdisjoint(vocabulary):
            if len(scene.found) > self._paragraph and disclaimers.is_what_if(masked):
                if sentence.column or scene.page.is_wrapped(sentence.start - 1):
                    disclaimers.suppose(self._paragraph, scene)
            elif scene.latest and disclaimers.reconsider(masked, scene):
                scene.doubt = doubts.TAKEN_BACK
            if proposals.skip_proto(sentence.start, scene):
                return
            if framing.is_supposition(masked):
                framing.pass_over_supposition(masked, sentence.start, scene)
                return
            disclaimers.disclaim(masked, vocabulary, scene)
            if not disclaimers.ORDERING.isdisjoint(vocabulary) and disclaimers.is_reordering(masked, scene):
                self._reordered = True
        words = masked if sentence.text is sentence.masked else single_spaced(sentence.text)
        before = len(scene.found)
        understood = (not ECHO_CUES.isdisjoint(vocabulary) and self._echo(words)) or self._announcements(
            sentence, words, vocabulary
        )
        scene.latest = scene.found[before:]
        if understood:
            scene.spoke = True
            return
        framing.note_record(masked, scene)
        if not disclaimers.MUSING.isdisjoint(vocabulary):
            disclaimers.note_indecision(masked, scene)
        if masked.endswith(":") or not framing.INTRODUCING.isdisjoint(vocabulary):
            framing.introduce(masked, scene)
        if masked.endswith("?"):
            framing.note_question(masked, scene)
        if masked[-1:] not in ".?!" and scene.end == sentence.end:
            framing.pass_over_display(masked, scene)
        if not focus.note_heading(words, sentence.start, scene):
            self._signed = self._signed or self._is_name(words, sentence)
            focus.note_remark(words, scene)

    def _is_name(self, words: str, sentence: Sentence) -> bool:
        scene = self.scene
        if (
            not scene.spoke
            or words.strip(". ").lower().partition(" ")[0] not in scene.names
            or words.endswith((":", ","))
        ):
            return False
        return is_sign_off(words, scene) and not scene.page.margin(sentence.start).strip("-~ ") and words[-1] != "."

    def _announcements(self, sentence: Sentence, words: str, vocabulary: frozenset[str]) -> bool:
        scene = self.scene
        if _POSTSCRIPT.match(words):
            self._signed = False
        understood, resumed = False, sentence.start
        if not words.startswith(("I ", "i ")) or _HEADING_LIKE.match(words) or _ENDS_IN_CHOICE.search(words[-12:]):
            skipped = _LEAD_IN.skip(sentence.text)
            clause = Clause(unwrapped(sentence.text[skipped:]).rstrip(".!*_| "), sentence.start + skipped)
            parts = [part for part, keywords in _BY_KEYWORD if not keywords.isdisjoint(vocabulary)]
            if clause.words and (found := self._first(parts, clause)) is not None:
                self._admit(found, clause)
                return True
            if clause.words and (found := self._row(clause, sentence)):
                self._admit(found, clause)
                understood = True
        for clause in clauses(sentence) if " " in words else ():
            scene.steps += 1 + len(clause.lead) // 20
            if clause.start < resumed:
                continue
            found = self._clause(clause)
            if scene.end != sentence.end:
                resumed = scene.end
            self._admit(found or [], clause)
            understood = (
                understood or resumed > sentence.start or any(not isinstance(each, Declaration) for each in found or [])
            )
        return understood

    def _row(self, clause: Clause, sentence: Sentence) -> list[Announcement] | None:
        for each in clauses(sentence) if _VOTING.search(sentence.masked) else ():
            if (each.verb or _first_word(each)) in ("vote", "cast", "my") and not each.lead[:3].isupper():
                row = _ROW_AND.match(each.lead)
                return rows.read_row(clause._replace(words=row[1]), self.scene) if row else None
        return rows.read_row(clause, self.scene)

    def _first(self, parts: Iterable[Part], clause: Clause) -> list[Announcement] | None:
        for part in parts:
            if (found := part(clause, self.scene)) is not None:
                return found
        return None

    def _clause(self, clause: Clause) -> list[Announcement] | None:
        if clause.lead.startswith("[") and framing.is_anothers_name(clause.lead, self.scene):
            return None
        if not clause.verb:
            return self._first(_BY_OPENING.get(_first_word(clause), ()), clause)
        if (found := self._first(_BY_VERB.get(clause.verb, ()), clause)) is not None:
            return found
        if verb := next((verb for verb in _OFTEN_MISTYPED if is_slip(clause.verb, verb)), None):
            return self._mistyped(clause, verb)
        if _NEARLY_VOTE.match(clause.words):
            return self._mistyped(clause, "vote")
        if clause.resolved or len(clause.words) > 300:
            return None
        # "Paying Q and Z, I cut..." and "On Bob's Rack, I add..." give terms that the action depends on.
        terms = None if clause.lead.startswith(("I ", "i ")) else _TERMS.search(clause.lead)
        fronted = f", {terms[0][0].lower()}{terms[0][1:].rstrip(', ')}" if terms else ""
        doubt = doubts.WISHED if clause.wished else doubt_after(clause.words)
        return [Declaration(text=f"I {clause.words}{fronted}", doubt=doubt)]

    def _mistyped(self, clause: Clause, verb: str) -> list[Announcement] | None:
        """Two letters swapped in a long verb leave no doubt. Any other slip is only pointed out."""
        if len(verb) < 6 or sorted(verb) != sorted(clause.verb):
            return [Deed(verb, text=clause.text, doubt=doubts.MISSPELT)]
        page = self.scene.page
        page.text = page.text[: clause.start] + verb + page.text[clause.start + len(verb) :]
        return self._clause(clause._replace(verb=verb, words=verb + clause.words[len(verb) :]))

    def _admit(self, found: list[Announcement], clause: Clause) -> None:
        scene = self.scene
        muted = scene.muted
        for each in found:
            kind = disclaimers.kind_of(each)
            if "draft" in muted and kind != "sentence":
                muted.remove("draft")
                muted.add(kind)
            scene.steps += len(clause.words) // 20
            doubt = clause.doubt or scene.doubt or (doubts.SIGNED_OFF if self._signed else None)
            doubt = doubt or (doubts.SHOWN if clause.start < scene.shown_until else None)
            if kind in muted or "all" in muted or (clause.resolved and (doubt or each.doubt)):
                continue
            if not clause.verb and kind != "ruling":
                recorded = "rows" in muted if kind == "vote" else "record" in muted and kind != "judge"
                if recorded or doubt in (doubts.SHOWN, doubts.SIGNED_OFF) or (scene.subject.draft and kind != "vote"):
                    continue
            musing = scene.subject.musing and kind == "propose" and not clause.verb
            if musing or (scene.subject.draft and kind in ("propose", "judge", "invoke")):
                doubt = doubt or doubts.DRAFT
            each.doubt = each.doubt or doubt
            if not clause.verb and scene.latest and _is_same_vote(each, scene.latest[-1]):
                continue
            scene.found.append(each)
            if not clause.verb or (kind == "judge" and each.tentative):
                scene.offhand.append(each)

    def _echo(self, words: str) -> bool:
        scene = self.scene
        if not self._echoes_left or not (echo := find_echo(words, scene)):
            return False
        self._echoes_left -= 1
        found = Reader(Page(echo.lines), scene.subject, scene.names, echoes=0).read()
        clause = Clause(words, 0, verb="do", doubt=echo.doubt)
        if echo.performs and found:
            self._admit(found, clause)
        elif echo.insists or any(isinstance(each, Ballot) and not each.tentative for each in found):
            self._admit([Deed("", text=shortened(words), doubt=doubts.NOT_OWN_QUOTE)], clause)
        else:
            return False
        return True
