"""The game's own kinds, properties, adjectives and verbs. Currencies, points too, come from the rules in force."""

from typing import Any

from nomicbot.meaning.language.phrases import LENGTH, NUMBER, PLAYER, PLAYERS, TEXT, TIME, Type
from nomicbot.meaning.language.sentences import Parameter, Verb
from nomicbot.meaning.language.vocabulary import Name

PROPOSAL, CASE, RULE = Type("proposal"), Type("case"), Type("rule")
VERDICT = Type("option", options=("TRUE", "FALSE", "UNDECIDED", "DISMISSED"))

KINDS = {
    "player": "players", "proposal": "proposals", "case": "cases", "rule": "rules", "Rack": "Racks",
    "office": "offices", "currency": "currencies",
}  # fmt: skip

# The kind "" is for values.
PROPERTIES = {
    "player": {
        "nickname": TEXT, "weight": NUMBER, "VLOP": NUMBER, "number of Tiles": NUMBER, "starting points": NUMBER,
        "undetermined points": NUMBER,
    },
    "proposal": {
        "number": NUMBER, "title": TEXT, "text": TEXT, "author": PLAYER, "votes FOR": NUMBER, "votes AGAINST": NUMBER,
        "quorum": NUMBER, "voting period": LENGTH, "closing time": TIME, "electorate": PLAYERS,
        "players at the opening": NUMBER, "players at the close": NUMBER, "rule changes": NUMBER,
    },
    "case": {
        "number": NUMBER, "statement": TEXT, "invoker": PLAYER, "Judge": PLAYER, "past Judges": PLAYERS,
        "candidates": PLAYERS, "judging period": LENGTH, "verdict": VERDICT,
    },
    "rule": {"number": NUMBER, "title": TEXT, "text": TEXT, "author": PLAYER},
    "Rack": {"number": NUMBER, "owner": PLAYER, "Keyword": TEXT},
    "office": {"name": TEXT, "holder": PLAYER},
    "currency": {"name": TEXT},
    "": {"winners": PLAYERS, "cycle length": LENGTH},
}  # fmt: skip
SETTABLE = {("proposal", "title"), ("proposal", "text"), ("case", "Judge"), ("case", "verdict"), ("office", "holder")}
REDEFINABLE = {
    ("player", "weight"), ("player", "starting points"),
    ("proposal", "quorum"), ("proposal", "voting period"), ("proposal", "electorate"), ("proposal", "passes"),
    ("case", "candidates"), ("case", "judging period"), ("", "winners"), ("", "cycle length"),
}  # fmt: skip

YIELDING_NAMES = {
    "past Judges", "undetermined points", "players at the opening", "players at the close", "quorate", "judged",
    "rule changes", "withdrawn", "vacant", "suspended", "being rewarded",
}  # fmt: skip
YIELDING_VERBS = {
    "act", "abstain on", "change vote", "retract vote", "fail to judge", "replace", "stand", "destroy", "admit",
    "extend", "revise", "correct", "undo", "suspend", "restore", "post text",
}  # fmt: skip
"""A game can give these words meanings of its own."""

ADJECTIVES = {
    "proposal": (
        "pending", "open", "closed", "adopted", "rejected", "withdrawn", "unresolved", "passes", "quorate",
        "being rewarded",
    ),
    "case": ("open", "judged"),
    "rule": ("mutable", "immutable", "suspended"),
    "office": ("vacant",),
}  # fmt: skip


def _verb(key: str, *parameters: Type | Parameter, words: str = "", **details: Any) -> Verb:
    taken = tuple(Parameter(each) if isinstance(each, Type) else each for each in parameters)
    return Verb(key, words or key, taken, **details)


def _event(key: str, *parameters: Type, words: str = "") -> Verb:
    return _verb(key, *parameters, words=words, subject="", effect=False, barrable=False)


def _order(key: str, *parameters: Type | Parameter, **details: Any) -> Verb:
    """What only an effect does."""
    return _verb(key, *parameters, subject="", barrable=False, **details)


HOLDER = Type("thing")
"""As a parameter, or as the subject "thing", anything at all: a player, the Bank, a Ticket."""

VERBS = (
    # The number is an amount of the act's currency.
    _verb("gain", NUMBER, subject="thing", about="asset"),
    _verb("lose", NUMBER, subject="thing", about="asset"),
    _verb("pay", HOLDER, NUMBER, subject="thing", about="asset"),
    _verb("share", NUMBER, Parameter(Type("thing", many=True), "among"), subject="thing", about="asset", event=False),
    # Only a status can be taken or left as an effect.
    _verb("become", Parameter(LENGTH, "for"), subject="thing", about="quality"),
    _verb("cease", words="cease to be", subject="thing", about="quality"),
    _verb("join"),
    _verb("leave"),
    _verb("post", barrable=False),
    _verb("post text", TEXT, words="post", effect=False, barrable=False),
    _order("admit", PLAYER, event=False),
    _verb("win", words="win the game"),
    _verb("lose the game"),
    _verb("become eligible", Parameter(NUMBER, "for", "Tiles"), event=False, barrable=False),
    _verb("act", effect=False),
    _verb("stand", words="stand for", about="quality", effect=False),
    # As effects, "submit" takes the new proposal's text and "invoke" the statement.
    _verb("submit", PROPOSAL),
    _verb("withdraw", PROPOSAL),
    # "vote on" is any ballot. As an effect it needs one of the next three.
    _verb("vote on", PROPOSAL, effect=False),
    _verb("vote for", PROPOSAL),
    _verb("vote against", PROPOSAL),
    _verb("abstain on", PROPOSAL),
    _verb("change vote", PROPOSAL, words="change eir vote on", effect=False, event=False),
    _verb("retract vote", PROPOSAL, words="retract eir vote on", event=False),
    _verb("distribute", PROPOSAL, subject=""),
    _verb("resolve", PROPOSAL, subject=""),
    _verb("close", PROPOSAL, subject=""),
    _verb("adopt", PROPOSAL, subject=""),
    _order("reject", PROPOSAL),
    _order("cancel votes", PROPOSAL, words="cancel the votes on", event=False),
    _order("extend", PROPOSAL, Parameter(LENGTH, "by"), words="extend the voting on"),
    _order("revise", PROPOSAL, Parameter(TEXT, "to read")),
    _order("correct", PROPOSAL, Parameter(TEXT, "to read")),
    _order("undo", PROPOSAL),
    _verb("invoke", CASE),
    _verb("judge", CASE, VERDICT),
    _verb("fail to judge", CASE, effect=False, barrable=False),
    _verb("select", PLAYER, Parameter(CASE, "for"), subject=""),
    _order("reopen", CASE),
    _event("create", HOLDER),
    _event("destroy", HOLDER),
    # It is about a property of its argument, or with none, a value.
    _event("change", HOLDER),
    _event("enact", RULE),
    _order("amend", RULE, Parameter(TEXT, "to read")),
    _order("replace", TEXT, Parameter(TEXT, "with"), Parameter(RULE, "in"), event=False),
    _order("repeal", RULE),
    _order("suspend", RULE, Parameter(LENGTH, "for")),
    _order("restore", RULE),
    _event("transmute", RULE),
    _verb("end", subject=""),
    *(_event(f"{period} {edge}") for period in ("cycle", "day", "week") for edge in ("starts", "ends")),
    _event("month starts"),
)

LASTING = ("become", "suspend")
"""Their last argument is how long they last, which can be left out, and which no event has."""
ONLY_BARRED = ("adopt", "close", "stand")
"""These can be forbidden, but not replaced or put on other terms."""

NAMES = (
    *(Name("kind", kind, other=plural) for kind, plural in KINDS.items()),
    *(
        Name(
            "property" if kind else "value", name, kind, type_,
            settable=(kind, name) in SETTABLE, redefinable=(kind, name) in REDEFINABLE,
            yields=name in YIELDING_NAMES or (kind, name) == ("rule", "title"),
        )
        for kind, properties in PROPERTIES.items()
        for name, type_ in properties.items()
    ),
    *(
        Name("adjective", name, kind, redefinable=(kind, name) in REDEFINABLE, yields=name in YIELDING_NAMES)
        for kind, names in ADJECTIVES.items()
        for name in names
    ),
    *(Name("verb", verb.key, verb=verb) for verb in VERBS),
)  # fmt: skip
