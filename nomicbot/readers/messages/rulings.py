"""Rulings, and what players say about them."""

from nomicbot.meaning.messages.stored import Deed
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.clause import Said
from nomicbot.readers.messages.layout.page import Page
from nomicbot.readers.messages.layout.shapes import Shape, shortened, single_spaced
from nomicbot.readers.messages.scene import Finding
from nomicbot.readers.messages.wording.words import NO_WORDS

_EVENT = Shape(r"\{|```|\n", "{")
_BREAK = Shape(r"\s*+(?:ruling ?:|\0|\Z)|\n", "Ruling:")
_BLOCK = Shape(r"\s*+(?=\{|```)", " {")
_MESSAGE_ID = Shape(r"<[^<>\s]+>", "<a@example.org>")


def read_ruling(said: Said) -> list[Finding]:
    page, start = said.scene.page, said.scene.page.next_word(said.offset_after(said.clause.after))
    if page.margin(said.offset(said.clause.start)).strip("*_-0123456789.) "):
        return read_slip(said)
    end = statement_end(page, start)
    said.scene.take(start, end, "ruling")
    if not (words := page.verbatim(start, end).strip()):
        return []
    found = said.finding(Deed("ruling", {"text": words}, text=shortened(f"Ruling: {single_spaced(words[:400])}")))
    found.tail = NO_WORDS
    return [found]


def statement_end(page: Page, at: int) -> int:
    """The end of the line that ends the sentence, over any blocks."""
    text = page.text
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
    return at


def read_slip(said: Said) -> list[Finding]:
    """From the referee, "My ruling: ..." and "I rule that ..." are attempts."""
    return [said.finding(Deed("ruling", text=said.text, doubt=doubts.NOT_A_RULING, tentative=True), said.clause.stop)]


def read_dispute(said: Said) -> list[Finding]:
    cited = _MESSAGE_ID.match(said.words.text, said.words.tokens[said.clause.after].start)
    return [
        said.finding(
            Deed("dispute", {"message": cited and cited[0]}, text=said.text), said.clause.stop if cited else None
        )
    ]
