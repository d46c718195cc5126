"""What a message says, before the gamestate gives its references a meaning.

These records are stored for the life of a game: add fields with defaults, and never rename a field or a tag.
"""

from typing import Any

from msgspec import Struct


class Numbered(Struct, tag="number", omit_defaults=True):
    first: int
    last: int | None = None
    label: str = ""
    """Words beside the number, which must not be another proposal's title."""
    strict: bool = False
    """The label is no comment: it must be this proposal's title or author."""


class Titled(Struct, tag="title", omit_defaults=True):
    words: str
    """One title or several, as written."""
    under: int | None = None
    """The proposal that is meant if the words are no title, but a remark under its quoted row."""
    only: int | None = None
    """The one proposal of the distribution that is answered. The first words of its title are enough."""


class Authored(Struct, tag="author", omit_defaults=True):
    author: str = ""
    """Empty for the sender."""
    plural: bool = False
    count: int | None = None
    filed: bool = False
    """It is the one that this message has just submitted."""


class Implied(Struct, tag="implied", omit_defaults=True):
    """The one proposal that the message answers."""

    subject: str = ""


class Blanket(Struct, tag="all", omit_defaults=True):
    among: list[int] = []
    """The quoted rows that it points at. If there are none, it covers the distribution."""
    count: int | None = None
    pointing: bool = False
    """It says "these" or "both", and not just "all"."""
    rest: bool = False
    """It leaves out whatever the message names elsewhere."""
    excepted: "list[Reference]" = []
    motions: bool = False
    """It calls them "motions", which means proposals only while no motion is open."""


Reference = Numbered | Titled | Authored | Implied | Blanket


class _Said(Struct, kw_only=True, omit_defaults=True):
    text: str
    doubt: str | None = None
    """Why it does nothing."""
    tentative: bool = False
    """It is mere talk unless the docket bears it out."""
    likely: bool = False
    """It is probably meant in spite of its doubt, so its sender is asked."""
    said: str = ""
    """Its whole clause, if a rule might know those words as another action. The rule's meaning then comes first."""
    said_doubt: str | None = None
    """Why it does nothing even so."""
    unread: bool = False
    """The grammar did not read it. It is answered only as far as it is about something that is open to the sender."""
    answer: tuple[str, list[int]] | None = None
    """A verb such as "support", and bare numbers. Those of applications that are open make it an answer to them."""


class Ballot(_Said, tag="ballot"):
    choice: str
    """"for", "against", "abstain" or "retract"; or nothing, with a doubt."""
    references: list[Reference] = []
    thread: str = ""
    """The subject and talk around a vote that may be about something else. They must bear on the proposal."""
    sure_in_private: bool = False
    """Its doubt holds only on the list, where the words may be for other players."""


class Verdict(_Said, tag="verdict"):
    verdict: str
    case: int | None = None
    every: bool = False
    """It is for each case that awaits the sender."""


class Deed(_Said, tag="deed"):
    """An action that refers to nothing in the docket."""

    name: str
    arguments: dict[str, Any] = {}
    suggestion: str | None = None
    """The sentence that is probably meant."""


class Declaration(_Said, tag="sentence"):
    """A sentence that a rule may know as an action."""


Announcement = Ballot | Verdict | Deed | Declaration


class Query(Struct, omit_defaults=True):
    """A request that is answered only if the mail is private."""

    topic: str
    argument: str = ""


class Reading(Struct, omit_defaults=True):
    announcements: list[Announcement] = []
    preview: bool = False
    queries: list[Query] = []
    distribution: list[int] = []
    """The proposals of the distribution that the message quotes, names or answers."""
    asides: list[str] = []
    """Talk that may keep a proposal out of "the rest", such as "I am still thinking about 7"."""
    assent: str = ""
    """"yes" or "no", if that is all that the message says."""
    seen: list[int] = []
    """Proposals voted on by number beside "the rest". The sender has seen the distributions that hold them."""
    remarks: list[str] = []
    """Short sentences that announce nothing, but that the game may show to be attempts, such as "Buy 5 hats"."""
    rewordable: bool = False
    """Its sentences may be put in the rules' own words. Those that version 1.0.0 read act only as they were written."""
