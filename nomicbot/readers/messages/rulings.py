"""Rulings, and what players say about them."""

from nomicbot.meaning.messages.stored import Announcement, Deed
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.conditions import doubt_after
from nomicbot.readers.messages.mood import Clause, shortened
from nomicbot.readers.messages.patterns import Phrase, single_spaced
from nomicbot.readers.messages.references import BOUNDARY
from nomicbot.readers.messages.scene import Progress

_RULING = Phrase(r"ruling ?:(?! ?\W*(?:true|false|undecided|dismissed)\b) ?")
_NEARLY_RULING = Phrase(r"(?:(?:my|referee's|official|a) ruling(?: is)? ?:|ruling ?[-:\u2013\u2014]|rule that) ?\w")
_EVENT = Phrase(r"\{|```|\n")
_BREAK = Phrase(r" ?(?:ruling ?:|\0|\Z)|\n")
_BLOCK = Phrase(r" ?(?=\{|```)")
_STANCE = Phrase(
    r"(?P<name>support|object) (?:to )?(?:the )?(?:offered )?ruling (?:\#|no\.? |number )?(?P<number>\d{1,9})\b"
)
_DISPUTE = Phrase(
    r"dispute (?:(?:this|that|the|your) (?:reading|receipt|interpretation)|this|(?=message|<))"
    r"(?: of)?(?: ?(?:my |this |the )?message)? ?(?P<id><[^<>\s]+>)?"
)


def read_ruling(clause: Clause, scene: Progress) -> list[Announcement] | None:
    """A ruling runs to the line that ends its sentence, over any blocks."""
    page = scene.page
    text = page.text
    if not (opening := _RULING.match(text, clause.start)) or page.margin(clause.start).strip("*-0123456789.) "):
        return None
    at = opening.end()
    while event := _EVENT.search(text, at):
        at = event.end()
        if event[0] != "\n":
            at = page.blocks.get(event.start(), len(text))
            continue
        ended = text.endswith((".", '."', "}", "```"), 0, event.start())
        if (block := _BLOCK.match(text, at)) and not ended:
            at = block.end()
        elif ended or _BREAK.match(text, at):
            break
    scene.end = at
    words = page.verbatim(opening.end(), at).strip()
    return [Deed("ruling", {"text": words}, text=shortened(f"Ruling: {single_spaced(words[:400])}"))] if words else []


def read_slip(clause: Clause, scene: Progress) -> list[Announcement] | None:
    """From the referee, "My ruling: ..." and "I rule that ..." are attempts."""
    if _NEARLY_RULING.match(clause.words) and (clause.verb or not clause.words.lower().startswith("rule ")):
        return [Deed("ruling", text=clause.text, doubt=doubts.NOT_A_RULING, tentative=True)]
    return None


def read_stance(clause: Clause, scene: Progress) -> list[Announcement] | None:
    if found := _STANCE.match(clause.words):
        deed = Deed(found["name"].lower(), {"ruling": int(found["number"])}, text=clause.text)
    elif found := _DISPUTE.match(clause.words):
        deed = Deed("dispute", {"message": found["id"]}, text=clause.text)
    else:
        return None
    tail = clause.words[len(found[0].rstrip()) :]
    deed.doubt = doubt_after(tail)
    return [deed] if BOUNDARY.match(tail) else None
