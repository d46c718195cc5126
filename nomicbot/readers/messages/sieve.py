"""A quick look at a whole message. Most mail is talk, and needs no closer reading.

It must let through whatever any part of the grammar could read. The tests check that on each of their messages.
"""

import re

from nomicbot.readers.messages.mood import SUBJECTLESS, speaks_in_present
from nomicbot.readers.messages.page import Page
from nomicbot.readers.messages.patterns import Phrase, word_set, words_of
from nomicbot.readers.messages.quotes import Subject

_TELLING = SUBJECTLESS | word_set("""
    true false undecided dismiss dismissed undecidable irrelevant undetermined paradoxical insufficient unknown
    judgement judgment verdict ruling cfj cfjs register registering ballot
    aye ayes yea yeas noes yay yep nay nays nope favour favor oppose opposed opposition abstain abstaining abstention
    endorse endorsing denounce approve reject fro ofr ttpf tttpf ttttpf ditto +1
""")
_SHOUTED = re.compile(r"(?:F|A[GI]|PRES)[A-Z]{2}")
# These are sought in lower case and begin with their own letters, which makes a search many times quicker.
_PAIRED = {
    "so": re.compile(r"do\s+so"),
    "do": re.compile(r"do\s+(?:i\W*\n|the\s+same|likewise)"),
    "list": re.compile(r"list(?:(?<=to\sthe\slist)|(?<=on\sthe\slist)|(?<=for\sthe\slist))"),
    "i'm": re.compile(r"i'm\s+in[,.!]"),
    "am": re.compile(r"am\s+in[,.!]"),
    "time": re.compile(r"this\s+time"),
    "same": re.compile(r"same(?<!the\ssame)"),
    "me": re.compile(r"me\s+(?:in|up|down|as|to|for|against|too)\b|me(?<=add me)|me(?<=consider me)|me(?<=let me)"),
    "player": re.compile(r"(?:now|hereby|longer)\s+a\s+player"),
    "join": re.compile(r"join(?:(?<=like\sto\sjoin)|(?<=wish\sto\sjoin))"),
    "my": re.compile(r"my\s+(?:\w+\s+)?(?:vot|decision)"),
    "vote": re.compile(r"(?s)vote(?<=and.vote)|vote(?<=then.vote)|vote(?<=also.vote)|vote(?<=hereby.vote)"),
}
_PROPOSING = re.compile(r"prop\w*+(?!\s+#?\d+\s+[a-z])")
_CHOICE = re.compile(r"(?:for|against|yes|no|present|support)\b")
_IN_PASSING = Phrase(r"(?<=[a-z]{2}\s)\w++ (?!(?:on )?(?:prop|p\d)|all\b|every|the rest)[a-z]")


def is_talk(page: Page, subject: Subject) -> bool:
    if subject.voting or subject.labels or any(quote.proposals for quote in page.quotes.values()):
        return False
    if _SHOUTED.search(page.text):
        return False
    text = page.text.lower()
    words = set(words_of(text))
    if not _TELLING.isdisjoint(words):
        return False
    if _PROPOSING.search(text) or any(word in words and pair.search(text) for word, pair in _PAIRED.items()):
        return False
    for choice in _CHOICE.finditer(text):
        if not text[choice.start() - 1].isalpha() and not _IN_PASSING.match(text, choice.start()):
            return False
    return not speaks_in_present(text)
