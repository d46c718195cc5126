"""Applications, what players say about them, and draws. The effects of an application are read later, in the game."""

import re
from typing import Any

from nomicbot.meaning.messages.mentions import expand
from nomicbot.meaning.messages.stored import Deed
from nomicbot.meaning.numbers import COUNT, number
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.clause import Said
from nomicbot.readers.messages.layout.shapes import Shape, shortened, single_spaced
from nomicbot.readers.messages.rulings import statement_end
from nomicbot.readers.messages.scene import Finding, Scene, Sentence
from nomicbot.readers.messages.wording.acts import Act
from nomicbot.readers.messages.wording.clauses import Clause, clauses
from nomicbot.readers.messages.wording.common import BOUNDARY, HEDGE, LATER, PREDICATE
from nomicbot.readers.messages.wording.words import Phrase, Words, add

CUES = frozenset({"under", "pursuant", "per", "accordance"})
_MOST_AT_ONCE = 50
_JOINTS = frozenset({"and", "then", ",", ";", ":"})

_CITED = "noun=(rule|proposal) {cited:case_number} [<aside>] [,|:|-]"
add(
    "citation",
    f"[acting] under {_CITED} !(and|or|'s | <figure>) | (pursuant to | [as] per | in accordance with) {_CITED} &i",
    "Under Rule 131,",
    lambda noun, cited: f"{noun.title()} {cited}",
)
add(
    "claims",
    "{first:case_number} [(-|to|through) {last:case_number}]",
    "4-6",
    lambda first, last=None: range(first, (first if last is None else last) + 1),
)
add(
    "act",
    """verb=(challenge|contest|dispute|support|second|endorse|oppose|appeal|withdraw|retract | object [to])
    [the|my|both | [the] offered | <word> 's]
    noun=(application~|ruling~) {spans:claims} ((, | [,] and) [application~|ruling~] {spans:claims})* &<boundary>""",
    "challenge applications 4-6",
    lambda **details: Act("claim", details=details),
)
add("act", "roll [a|one]", "roll", lambda: Act("roll"))
add("act", "(draw|pick|choose) [at random] one (of|from) [the following] [:]", "draw one of", lambda: Act("draw"))

_OCCASION = Phrase(
    "occasion",
    """for !(example|instance) | having | as usual|always|ever|promised|before | this morning|afternoon|evening|time
    | today | (off|back|time) to|for | one more | another | (my|the) daily|usual | daily
    | with <few> thanks|apologies""",
    "for",
)
_NAMES = {"contest": "challenge", "dispute": "challenge", "object to": "object", "retract": "withdraw"}
_NAMES |= {"second": "support", "endorse": "support", "oppose": "object"}
_DICE = Shape(
    rf"(?:(?P<dice>\d{{1,9}})?d(?P<sides>\d{{1,9}})|(?:(?P<count>{COUNT}) )??"
    rf"(?:(?P<faces>{COUNT})[- ]sided )?(?P<noun>die|dice))"
    r"(?: ?(?P<add>[-+] ?\d{1,9}))?(?=$|[,(]| (?:for|under|to|\())",
    "2d6 + 1",
)
_BARE_ANSWER = Shape(
    r"i (?P<verb>challenge|contest|support|second|oppose|object to|withdraw) (?:both )?(?:apps? )?"
    r"(?P<numbers>#?\d{1,9}(?:(?:-|,? (?:and|&) |, ?)#?\d{1,9})*+)(?P<rest>.*)",
    "I challenge 69 and 75",
)
_OF_DICE = Shape(r"\b(?:die|dice|\d*d\d+)\b", "dice")
_OPTIONS = re.compile(r",? (?:and|or) |, ?")


def read_application(scene: Scene, sentence: Sentence) -> tuple[int, Finding] | None:
    """With the place on the page where it ends."""
    words, page = sentence.words, scene.page
    if not (cited := words.longest("citation", words.skip("lead_ins")) or _after_occasion(words)):
        return None
    after, end = cited[0], sentence.end
    if _explains_dispute(scene, sentence, after):
        return None
    following = page.next_word(end)
    if following in page.blocks and not sentence.masked.rstrip().endswith("."):
        end = page.blocks[following]
    elif sentence.masked.rstrip().endswith((":", ";")):
        end = statement_end(page, following)
    start = sentence.start + words.tokens[after - 1].end
    if not (text := page.verbatim(start, end).strip()):
        return None
    deed = Deed(
        "apply", {"under": cited[1], "text": text}, text=shortened(f"Under {cited[1]}, {single_spaced(text[:400])}")
    )
    return end, Finding("apply", deed, sentence, personal=words.words[after] == "i", lead=words.part(0, after))


def builds_on(clause: Clause, sentence: Sentence) -> bool:
    """Whether it is a roll that the sentence goes on from, as an application does to use its result."""
    rest = sentence.words.words[clause.after :]
    return clause.act is not None and clause.act.name == "roll" and not _JOINTS.isdisjoint(rest)


def _explains_dispute(scene: Scene, sentence: Sentence, after: int) -> bool:
    """As in "I dispute this. Under Proposal 8 I wrote FOR.", where the sender does nothing now."""
    dispute = next((each for each in reversed(scene.findings) if each.kind == "dispute"), None)
    if not dispute or any(each.personal for each in clauses(sentence.words)):
        return False
    return sentence.words.words[after] in ("i", "you") or sentence.start < scene.page.paragraph_end(
        dispute.sentence.start
    )


def _after_occasion(words: Words) -> tuple[int, Any] | None:
    """ "For today's herding: under Rule 141, I ...". A lead-in with a clause in it could be an opinion."""
    opening = words.skip("lead_ins")
    for at in range(opening + 1, words.end) if _OCCASION.opens(words, opening) else ():
        if words.words[at] in ("i", "you") or any(it.opens(words, at) for it in (HEDGE, LATER, PREDICATE)):
            return None
        cited = words.words[at] in (",", ":", "-") and words.longest("citation", words.skip("lead_ins", at + 1))
        if cited and words.words[cited[0]] == "i":
            return cited
    return None


def read_claim(said: Said) -> list[Finding]:
    details = said.act.details
    noun, verb = details["noun"].removesuffix("s"), _NAMES.get(details["verb"], details["verb"])
    name = "withdraw application" if verb == "withdraw" else verb
    if not all(details["spans"]) or sum(map(len, details["spans"])) > _MOST_AT_ONCE:
        return [said.finding(Deed(name, text=said.text, doubt=doubts.WHICH_APPLICATIONS))]
    numbers = dict.fromkeys(each for span in details["spans"] for each in span)
    return [said.finding(Deed(name, {noun: each}, text=said.text)) for each in numbers]


def note_answers(scene: Scene) -> None:
    """In "I challenge 69 and 75", only the game can show what the numbers are."""
    for found in scene.findings:
        text = found.said.text if found.kind == "sentence" else found.said.said
        if text and not found.dropped and len(found.sentence.findings) == 1:
            found.said.answer = bare_answer(text)


def bare_answer(text: str) -> tuple[str, list[int]] | None:
    if not (bare := _BARE_ANSWER.match(text)) or not BOUNDARY.opens(Words(bare["rest"])):
        return None
    numbers, verb = expand(bare["numbers"]), _NAMES.get(bare["verb"].lower(), bare["verb"].lower())
    return ("object to" if verb == "object" else verb, numbers) if len(numbers) <= _MOST_AT_ONCE else None


def read_roll(said: Said) -> list[Finding]:
    rest = single_spaced(str(said.rest)).rstrip(".! ")
    if not (dice := _DICE.match(rest)) or ((dice["noun"] or "").lower() == "dice" and not dice["count"]):
        unclear = Deed("roll", text=said.text, doubt=doubts.WHICH_DICE, said=said.plain, suggestion="I roll 2d6.")
        return [said.finding(unclear)] if _OF_DICE.search(rest) and not rest.lower().startswith("the dice") else []
    count, sides = (number(dice["dice"] or dice["count"] or "1"), number(dice["sides"] or dice["faces"] or "6"))
    roll = {"dice": count, "sides": sides, "add": int((dice["add"] or "0").replace(" ", ""))}
    return [said.finding(Deed("roll", roll, text=said.text, said=said.plain))]


def read_draw(said: Said) -> list[Finding]:
    written = single_spaced(str(said.rest)).rstrip(".! ")
    at_random = "random" in said.plain
    options = [option.strip('"\u201c\u201d ') for option in _OPTIONS.split(written.removesuffix(" at random"))]
    if len(options) < 2 or not all(options) or not (said.verb == "draw" or at_random):
        return []
    return [said.finding(Deed("draw", {"options": options}, text=said.text, said=said.plain))]
