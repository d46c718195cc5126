"""Words that stand for other words: "TTttPF" (this time to the public forum), "I do so" and "me too"."""

from typing import NamedTuple

from nomicbot.letter import Line
from nomicbot.readers.messages.conditions import doubt_after
from nomicbot.readers.messages.patterns import Phrase, word_set, words_of
from nomicbot.readers.messages.quotes import Quote
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.vocabulary import CONDITION, DASH, LATER, LEAD_IN

_MOST_LINES = 500

ECHO_CUES = word_set("ttpf tttpf ttttpf time so too ditto same +1 do list")
_ECHO = Phrase(
    rf"(?:\W|(?:{LEAD_IN}|oops|whoops|argh|gah|(?:[^,?\"]{{1,80}}(?:having|so)|having)\b[^,?\"]{{0,80}},(?= i))\W)*"
    r"(?:(?P<resent>t{2,4}pf|this time,? to the (?:public forum|list)|to the (?:public forum|list) this time"
    r"|(?:re-?sending|(?:i )?meant to send)(?: (?:this|that|it))? to the list|here it is (?:again )?"
    r"(?:for|on) the list)"
    r"|(?P<so>i (?:hereby |now )*do so(?: now)?)"
    r"|(?:me too|(?:so|as) do i|i (?:do|vote) (?:the same(?: way)?|likewise)|ditto|same(?: here| for me)?|\+1)(?=\W*$))"
    rf"(?P<tail>[.!]*|(?:[,;:.]| \(| {DASH}| {CONDITION})[^?]*)"
)
# "I do so" meets whatever condition the intent had.
_INTENT = Phrase(
    r"(?:^|(?<=[.!?]\s))[^.!?]{0,200}?\bi(?: (?:intend|plan|am going) to| will|'ll) (?P<deed>[^.]{1,300}?)"
    rf"(?:,? (?:{CONDITION}|{LATER})[^.:]{{0,200}})?(?=[.:]|$)"
)


class Echo(NamedTuple):
    lines: list[Line]
    """The words that it stands for."""
    performs: bool
    """They are the sender's own, and the sender now says them in earnest."""
    insists: bool
    """It is plainly meant to do something."""
    doubt: str | None


def find_echo(words: str, scene: Progress) -> Echo | None:
    if len(words) > 200 or not (echo := _ECHO.fullmatch(words)):
        return None
    quote = scene.above or next(iter(scene.page.quotes.values()), None)
    lines, own = [], False
    if echo["so"] and scene.talk and _INTENT.search(scene.talk[-1]):
        lines, own = [Line("own", scene.talk[-1])], True
    elif quote and len(quote.lines) <= _MOST_LINES:
        lines, own = quote.unquoted(), _is_own(quote, scene.names)
    if echo["so"]:
        text, intents = _INTENT.compiled.subn(
            r"I \g<deed>", "\n".join(line.text for line in lines if line.kind == "own")[:20_000]
        )
        lines = [Line("own", row) for row in text.split("\n")] if intents else lines
    meant = bool(echo["resent"] or echo["so"])
    return Echo(lines, own and meant, meant and quote is not None, doubt_after(echo["tail"]))


def _is_own(quote: Quote, names: frozenset[str]) -> bool:
    writer = quote.attribution.partition(" To:")[0]
    if " via " not in writer and (address := next((word for word in writer.split() if "@" in word), None)):
        return names.issuperset(words_of(address.partition("@")[0].lstrip("<").removeprefix("[mailto:")))
    words = words_of(writer)
    return not words or "i" in words or not names.isdisjoint(words)
