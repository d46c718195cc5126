"""Walks through a message's parts, hands each clause to the reader of its act, and has the checks judge the rest."""

from collections.abc import Callable

from nomicbot.english.parser import TooComplex
from nomicbot.meaning.messages.stored import Declaration, Deed
from nomicbot.readers.messages import (
    answers,
    applications,
    attempts,
    ballots,
    calls,
    doubts,
    evidence,
    membership,
    proposals,
    rows,
    rulings,
    verdicts,
)
from nomicbot.readers.messages.checks.table import apply_checks, screen_rows
from nomicbot.readers.messages.clause import Said
from nomicbot.readers.messages.layout.delimiters import RULED_LINE, delimited, is_boxed_signature, is_worded_opening
from nomicbot.readers.messages.layout.grids import grid_at
from nomicbot.readers.messages.layout.page import QUOTE, Page
from nomicbot.readers.messages.layout.quotes import Quote
from nomicbot.readers.messages.layout.sentences import LONGEST, sentence_at
from nomicbot.readers.messages.layout.shapes import Shape, single_spaced
from nomicbot.readers.messages.scene import Finding, Place, Scene, Sentence
from nomicbot.readers.messages.wording.clauses import clauses, unlikely_clause
from nomicbot.readers.messages.wording.cues import is_brief_thought, may_be_declared
from nomicbot.readers.messages.wording.words import Phrase

MOST_STEPS = 15_000
MOST_FINDINGS = 1000

READERS: dict[str, Callable[[Said], list[Finding]]] = {
    "vote": ballots.read_vote,
    "abstain": ballots.read_withholding,
    "retract": ballots.read_withholding,
    "follow": ballots.read_following,
    "proxy": ballots.read_following,
    "propose": proposals.read_submission,
    "another": proposals.read_another,
    "suggest": proposals.read_suggestion,
    "headed": proposals.read_headed,
    "proto": proposals.read_proto,
    "invoke": calls.read_call,
    "judge": verdicts.read_verdict,
    "unread verdict": verdicts.read_unread,
    "register": membership.read_joining,
    "forfeit": membership.read_leaving,
    "ruling": rulings.read_ruling,
    "nearly ruling": rulings.read_slip,
    "claim": applications.read_claim,
    "roll": applications.read_roll,
    "draw": applications.read_draw,
    "dispute": rulings.read_dispute,
    "mistyped": lambda said: [said.finding(Deed(said.act.details["verb"], text=said.text, doubt=doubts.MISSPELT))],
}
"""By the name of an act in `wording.acts`. Each gives nothing if the words turn out to be no such act."""

_RARE_CUES = applications.CUES | verdicts.WORDS
_BEFORE_PART = Shape(
    r"(?:[\s\u2022\u2192|^.,;]|[*_](?![*_]{2}|\*?(?-i:START|BEGIN))|[-=]+>+|[-+](?![-=+]|1\b)|[\[<](?:snip\w*"
    r"|\.\.\.)[\]>]"
    r"|\((?=[^()]{0,300}\)[.\s]*\n|\d{1,9}\))|(?:\(?(?:[a-h]|[iv]{1,3})\)|(?-i:[a-h])\.)(?= ))*+",
    " * (a) ",
)
_FRAME = Shape(r"(?!/\*)[-=~#/*_+]{2,}+[^\S\n]*+", "=== ")
_EXHIBIT = Shape(
    r"[-=~#*_ ]*+(?:begin|start)(?: of)? (?!proposal|text|vot|ballot|judg|cfj|call|pgp)"
    r"(\w+)[^\n.]{0,40}\n[^\0]{0,5000}?\n\W*+end(?: of)? \1[^\n]*",
    "-- begin quote --\nI forfeit.\n-- end quote --",
)
_TERMS = Phrase(
    "terms",
    """([by] using|spending|paying|playing | with|for|on|in|from|to|at &(<few> (tile~|rack~|keyword~|yaks|fee
    | <letter>)) | twice|thrice | <number> [more] times)""",
    "paying",
)


def read_scene(scene: Scene) -> Scene:
    page, text = scene.page, scene.page.text
    while (at := _BEFORE_PART.skip(text, scene.end)) < len(text):
        scene.steps += 1
        if scene.taken and (start := min(scene.taken)) <= at:
            scene.end = max(scene.taken.pop(start), scene.end)
        elif scene.steps > MOST_STEPS or len(scene.findings) > MOST_FINDINGS:
            _give_up(scene, at, doubts.TOO_LONG)
            break
        elif text[at] == QUOTE:
            _enter(page.quotes[at], scene)
            scene.end = at + 1
        elif (text[at].isalpha() and text[at] not in "BbSs") or not _is_marked_part(scene, at):
            try:
                _read_sentence(scene, at)
            except TooComplex:
                scene.steps += 1000
                _give_up(scene, at, doubts.TOO_INVOLVED)
            scene.end = max(scene.end, at + 1)
    try:
        if all(each.kind == "sentence" or each.dropped for each in scene.findings):
            scene.findings += verdicts.read_unworded(scene) or attempts.read_unkept(scene)
        if scene.findings:
            apply_checks(scene)
            attempts.keep_rows(scene)
            attempts.mark_private_votes(scene)
            applications.note_answers(scene)
        scene.findings += verdicts.read_reasoned(scene)
        scene.findings += evidence.read_unread(scene)
        scene.findings += attempts.read_pasted(scene, _read_again) or attempts.read_shortfall(scene)
    except TooComplex:
        scene.findings.clear()
        _give_up(scene, 0, doubts.TOO_INVOLVED)
    return scene


def _give_up(scene: Scene, at: int, doubt: str) -> None:
    words = single_spaced(scene.page.text[at : at + 60].replace(QUOTE, ""))
    sentence = Sentence(at, "", "", len(scene.sentences), scene.place)
    scene.findings.append(Finding("limit", Deed("", text=words, doubt=doubt), sentence))


def _enter(quote: Quote, scene: Scene) -> None:
    """A quote with no heading goes on with the section before it, if that has no vote yet."""
    place, focus = scene.place, () if quote.odd_row else tuple(quote.proposals)
    before = place.above
    if not quote.proposals and before and before.in_section and before.attribution == quote.attribution:
        voted = any(not each.is_talk for each in scene.sentences[place.since :])
        quote.in_section = not (voted or quote.odd_row)
        focus = place.focus[-1:] if quote.in_section else ()
    scene.place, scene.listing = Place(quote, focus, False, len(scene.sentences), place.balloting), None


def _is_marked_part(scene: Scene, at: int) -> bool:
    """Passes over or reads a part that is no sentence, if one begins here."""
    page = scene.page
    if page.text[at] in "{`" and (span := delimited(page, at)):
        # Braces that nothing introduced are on display, unless they hold the votes that were promised.
        proposals.read_displayed(scene, at)
        scene.parts.append((at, span.after, "block"))
        scene.end = span.start if scene.place.balloting and not scene.findings else span.after
    elif exhibit := _EXHIBIT.match(page.text, at):
        scene.parts.append((at, exhibit.end(), "block"))
        scene.end = exhibit.end()
    elif is_worded_opening(page, at):
        proposals.read_marked(scene, _new_sentence(scene, at, page.line(at)))
    elif page.text[at].isalnum():
        return False
    elif is_boxed_signature(page, at, scene.names):
        scene.end = page.passage_end(at)
        scene.parts.append((at, scene.end, "signature"))
    elif found := RULED_LINE.match(page.text, at) or _FRAME.match(page.text, at):
        scene.end = found.end()
    else:
        return False
    return True


def _new_sentence(scene: Scene, at: int, masked: str) -> Sentence:
    sentence = Sentence(at, scene.page.text[at : at + len(masked)], masked, len(scene.sentences), scene.place)
    scene.sentences.append(sentence)
    scene.end = sentence.end
    return sentence


def _read_sentence(scene: Scene, at: int) -> None:
    end, masked = sentence_at(scene.page, at)
    if end - at > LONGEST:
        scene.end, scene.steps = end, scene.steps + 100
        return
    sentence = _new_sentence(scene, at, masked)
    if _is_prose(scene, sentence):
        rows.note_heading(scene, sentence)
        return
    if found := rows.read_plainest(scene, sentence):
        sentence.findings += found
        scene.findings += found
        return
    if (
        not (scene.listing or (masked[0].isalpha() and masked[-1] == "."))
        and ("  " in masked or "\t" in masked or len(masked) < 30)
        and (grid := grid_at(scene.page, at))
    ):
        scene.take(at, grid.end, "grid")
        found = rows.read_grid(scene, sentence, grid)
    else:
        found = _read_words(scene, sentence)
    if found:
        sentence.findings += found
        scene.findings += found
        screen_rows(found, scene)
        if sentence.inline and all(each.check == "prose" for each in found):
            # Straight under a row, words with FOR or AGAINST in them may still be an attempt.
            sentence.findings += (attempt := rows.read_attempt(scene, sentence, sentence.words))
            scene.findings += attempt
    if not found or sentence.is_talk:
        rows.note_heading(scene, sentence)


def _is_prose(scene: Scene, sentence: Sentence) -> bool:
    """Most sentences are long talk away from any ballot, in which no reader would find anything."""
    vocabulary = sentence.vocabulary
    return (
        len(vocabulary) > 5
        and not sentence.cued
        and sentence.masked[0].isalpha()
        and sentence.masked[-1] in ".?"
        and not (scene.listing or sentence.place.focus or scene.is_firm(sentence))
        and _RARE_CUES.isdisjoint(vocabulary)
        and not (
            is_brief_thought(vocabulary)
            or ("i" in vocabulary[:3] and may_be_declared(vocabulary))
            or rows.may_be_row(sentence, False)
            or answers.may_answer(scene, sentence)
        )
    )


def _read_words(scene: Scene, sentence: Sentence) -> list[Finding]:
    if (answer := answers.read_answer(scene, sentence, _read_again)) is not None:
        return answer
    cited = not applications.CUES.isdisjoint(sentence.vocabulary) and applications.read_application(scene, sentence)
    if not cited:
        return _read_clauses(scene, sentence)
    # A citation before one of the game's own actions is only a lead-in.
    end, application = cited
    first = next(iter(clauses(sentence.words)), None)
    if first and first.act and first.start == application.lead.end and not applications.builds_on(first, sentence):
        found = _read_clauses(scene, sentence)
        if first.act.name == "vote" or (found and found[0].kind != "sentence"):
            return found
    if end > sentence.end:
        scene.take(sentence.end, end, "application")
    return [application]


def _read_clauses(scene: Scene, sentence: Sentence) -> list[Finding]:
    found: list[Finding] = []
    listing, read_to = scene.listing, 0
    if sentence.cued:
        for clause in clauses(sentence.words):
            said, read_to = Said(scene, sentence, clause), clause.stop
            if said.offset(clause.start) < scene.end > sentence.end or said.is_taken():
                continue
            read = READERS[clause.act.name](said) if clause.act else attempts.read_loosely(said)
            found += read or ([_declaration(said)] if clause.personal and clause.mood != "resolved" else [])
        scene.steps += sentence.words.steps // 20
    if scene.end > sentence.end or scene.listing is not listing:
        return found
    votes = rows.read_row(scene, sentence, found)
    if not (votes or found) and is_brief_thought(sentence.vocabulary):
        # "I promise" or "I thank Bob" is talk, unless a rule makes it an action.
        thought = Declaration(text=single_spaced(sentence.text).rstrip(".!"))
        found = [Finding("sentence", thought, sentence, personal=True, tail=sentence.words.part(2))]
    elif not votes and may_be_declared(sentence.vocabulary) and (other := unlikely_clause(sentence.words, read_to)):
        # "I have a nightcap" and "I found a city" go to the engine only in the very words of a rule.
        said = Said(scene, sentence, other)
        found.append(said.finding(Declaration(text=said.plain, unread=True), other.verb + 1))
    return votes + found + ([] if votes else verdicts.read_conclusion(scene, sentence, found))


def _declaration(said: Said) -> Finding:
    """ "Paying Q and Z, I cut..." and "On Bob's Rack, I add..." give terms that the action depends on."""
    lead = said.lead
    terms = lead and not lead.has("i") and _TERMS.find(lead)
    fronted = str(lead.part(terms[0])).rstrip(", ") if terms else ""
    text = said.plain + (f", {fronted[0].lower()}{fronted[1:]}" if fronted else "")
    return said.finding(Declaration(text=text), said.clause.verb + 1)


def _read_again(scene: Scene, page: Page) -> list[Finding]:
    scene.echoes -= 1
    return read_scene(Scene(page, scene.subject, scene.names, echoes=0)).findings
