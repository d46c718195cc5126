"""A receipt that lists a message's other moves looks like success, so a vote that was not read among them is named."""

import re

from nomicbot.meaning.messages.mentions import span
from nomicbot.meaning.messages.stored import Ballot, Numbered
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.layout.shapes import Shape, shortened
from nomicbot.readers.messages.scene import Finding, Scene

_MOST_SENTENCES = 60
_MOVES = ("sentence", "apply", "vote", "propose")
_OWN_SIDE = Shape(
    r"\b(?:I vote (?:for|against)|(?:gets?|ha(?:s|ve)) my vote|thumbs (?:up|down)|\d+ is an? (?:yes|no|aye|nay))\b",
    "Ken's 29 gets my vote",
)
_UNMEANT = Shape(r"\b(?:if|unless|when|whether|would|might|should|not|never|said|says?|wrote|that)\b|n't\b|\"", "if")
_NUMBER = re.compile(r"(?<![\w.:/-])(?<![Rr]ule )(?<![Cc]ase )\d{1,9}(?![\w%/-]|[.:]\d| (?:points?|votes?|times)\b)")


def _may_be_talk(found: Finding) -> bool:
    return found.kind == "sentence" or found.said.tentative


def read_unread_votes(scene: Scene) -> list[Finding]:
    """Each is tentative, so it is told only if its number is that of an open proposal."""
    kept = [each for each in scene.findings if not each.dropped]
    if len(scene.sentences) > _MOST_SENTENCES or not any(each.kind in _MOVES for each in kept):
        return []
    found = []
    for sentence in scene.sentences:
        text = sentence.text
        if not (cue := _OWN_SIDE.search(text)) or "?" in text or _UNMEANT.search(text, 0, cue.start()):
            continue
        others = any(each.sentence is not sentence for each in kept)
        if not others or not all(each.dropped or _may_be_talk(each) for each in sentence.findings):
            continue
        ballots = [each.said for each in kept if isinstance(each.said, Ballot)]
        named = {n for each in ballots for one in each.references if isinstance(one, Numbered) for n in span(one)}
        for number in sorted(set(map(int, _NUMBER.findall(text))) - named):
            ballot = Ballot("", [Numbered(number)], text=shortened(text), doubt=doubts.UNREAD_VOTE, tentative=True)
            found.append(Finding("vote", ballot, sentence))
    return found
