"""The reason for an award in a proposal. In a rule the same words could be its occasion, so they are kept there."""

import re

from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.short_forms.rewording import COUNT, Rewordings, is_named

REWORDINGS = Rewordings()
_PROVISO = (
    r"if|unless|when(?:ever)?|once|until|after|before|provided|long as|soon as|each|every|per|will|would|this|next"
    r"|and|but|or|instead|well|loan|@gain~s|@lose~s|gives?|pays?"
)


@REWORDINGS.by(
    rf"^(\w+(?:(?:,|,? and) \w+)*)((?: each)? (?:@gain~s|@lose~s|@gain|@lose) {COUNT} \w+),?"
    rf" (?:as|because|for(?= \w+ing\b| (?:the|his|her|@eir)\b))(?: (?!(?:{_PROVISO})\b)[\w']+)+$",
    example="Bob and Carol each gain 4 points, for holding the finishing tape.",
)
def _reason(found: re.Match[str], lexicon: Lexicon) -> str:
    """Only where players are named, since it could otherwise say which of them are meant."""
    names = re.split(r",? and |, ", found[1])
    return found[1] + found[2] if all(is_named(name, lexicon, "thing") for name in names) else found[0]


REWORDINGS.add(
    "voters",
    r"(?:(?:^all(?: those)?|^those) who|(who)) vote[sd]? (?:(against|on)|for|in favou?r of) this(?! (?:rule|cycle))",
    lambda found, _: f"{found[1] or 'each player who'} voted {found[2] or 'for'} this",
    example="All who vote in favour of this gain 2 points.",
)
