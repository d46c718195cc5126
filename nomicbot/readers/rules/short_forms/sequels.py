"""Sentences that go on with the one before them. The two are reworded together, into one sentence or two."""

import re

from nomicbot.english.inflection import forms, third_person
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.short_forms.rewording import COUNT, PERIOD, PERMITS, Rewordings, is_mere_deed, says

REWORDINGS = Rewordings()
add = REWORDINGS.add

_A_TIE = (
    r"(?:(?:if there is|in (?:the )?case of|in) a tie|if (?:several|two or more|more than one)(?: players?)?"
    r" (?:(?:is|are) tied|ties?)(?: for (?:first|last)(?: place)?)?)"
)
_HAVING_DONE_IT = r"(?:if|when(?:ever)?|(?:each|every) time) (?:@e|you) do(?:es)?(?: so| this| that)?,"
_BOTH = r"(?:both(?: of them| players)?|they both|each of them)"
_YIELDS = r"(?P<deed>doing (?:so|this|that)|\w+ing(?: \w+){0,3}?) (?:gives|earns|gets) (?:@em|you|that player)"
_ON = r"(?:on|if it(?: is|'s| lands on| comes up)|if) "
_SUM = rf"(?:{COUNT}|\d*d\d+) \w+"
_OPENING = (
    r"^(?:\(?this (?:can|may|does not|status|costs|gives|earns)|the (?:title|status) lasts"
    r"|each \w+(?: vote)? costs|(?:@e|you)"
    rf" (?:also |then )?(?:@gain~s|@lose~s)|then,? (?:@e|you)|{_HAVING_DONE_IT}|{_BOTH}|{_YIELDS}|roll an?|{_ON}heads"
    rf"|if (?:it|the vote) is|(?:its|the) author also|{_A_TIE}|only the"
    r" (?:last|latest|most recent)|\w+ (?:cycle|day|week)s? later)"
)
_ADDRESSING = (
    r"^(?:lobby|petition|address|consult|visit|greet|salute|thank|praise|flatter|compliment|applaud|toast|heckle)"
    r"( the (?-i:[A-Z]\w*(?: [A-Z]\w*)*))"
)
"""These do nothing to an officer, as `depose` or `replace` would."""
_FATE = r"(?:adopted|passes|rejected|fails)"


def is_sequel(sentence: str) -> bool:
    return bool(says(sentence, _OPENING))


add(
    "this_can_be_done",
    r"\. this (?:can|may) (?:only be done|be done(?: only)?)",
    ",",
    example="A player can claim 2 points. This can be done only once per cycle.",
    only=PERMITS + "|may",
)
add(
    "this_costs",
    rf"(become [^.]*)\. this costs ({COUNT} \w+)$",
    r"\1, by paying \2",
    example="A player can become a Monk. This costs 2 points.",
)
add(
    "each_costs",
    rf"buy ((?:extra )?(\w+?))s?((?: by announcement)?)\. each (?:extra )?\2 costs ({COUNT} \w+)$",
    r"buy a \1 for \4\3",
    example="A player can buy Hats by announcement. Each Hat costs 4 points.",
)
add(
    "title_lasts",
    r"(becomes? (?:an? |the )?(?-i:[A-Z]\w*(?: [A-Z]\w*)*))([^.]*)\. (?:the|this) (?:title|status) lasts"
    r" (?:for )?(\w+ \w+)$",
    r"\1 for \3\2",
    example="A player can become a Monk. The title lasts one week.",
)
add(
    "does_not_apply",
    r"((?:each|every) player)((?:(?!each player)[^.])*)\. this does not apply to ([^,]*)$",
    r"\1 other than (\3)\2",
    example="Each cycle, each player gains 2 points. This does not apply to the player with the most points.",
    unless=PERMITS,
)
add(
    "goes_on",
    r"\. (@e|you|(?:its|the) author(?= also)) (?=(?:also )?(?:@gain~s|@lose~s) (?!that many))",
    r"; \1 ",
    example="When a player joins, e gains 1 point. E also gains 1 Hat.",
    only="^when(?:ever)?",
    unless=PERMITS,
)


_CAN = (
    rf"^(?:(once (?:per|a|each) {PERIOD}),? )?((?:(?:an?|any|each|the) [^.:,]*?|players|anyone|you) (?:can|may)"
    r" ([^.:]*?))"
)
_GRANT = rf"{_CAN}\.(?: {_HAVING_DONE_IT})?"


def _granted(found: re.Match[str], lexicon: Lexicon, other: str = "") -> str:
    """A match of `_CAN` as the head of an action, if its verb does nothing by itself. `other` is its object."""
    head, deed = (re.sub(rf"\b(buy [^,]*?) for ({COUNT} \w+)", r"\1 by paying \2", found[at]) for at in (2, 3))
    verb = re.split(r",? (?:by (?:paying|spending)|once|twice) ", deed)[0]
    paid = bool(says(deed, "by (?:paying|spending)"))
    if not verb.endswith(other) or not is_mere_deed(verb.removesuffix(other), lexicon, paid=paid):
        return ""
    return f"{head}{f', {found[1]}' if found[1] else ''}:"


@REWORDINGS.by(
    rf"{_GRANT} {_BOTH} (@gain|@lose)s? ({COUNT} \w+)$",
    example="A player can wave at another player. Both of them gain 1 point.",
)
def _both_of_them(found: re.Match[str], lexicon: Lexicon) -> str:
    head = _granted(found, lexicon, " another player")
    return f"{head} e {found[4]} {found[5]}; that player {found[4]} {found[5]}" if head else found[0]


@REWORDINGS.by(
    rf"{_GRANT} {_YIELDS} (?P<sum>{_SUM})$",
    example="A player can take a bath once per day. Taking a bath earns them 2 points.",
)
def _deed_yields(found: re.Match[str], lexicon: Lexicon) -> str:
    """Only if the deed is the one just granted."""
    (verb, *rest), (granted, *words) = found["deed"].lower().split(), re.findall(r"\w+", found[3].lower()) or [""]
    same = verb == "doing" or (verb in forms(granted) and words[: len(rest)] == rest)
    head = same and _granted(found, lexicon)
    return f"{head} e gains {found['sum']}" if head else found[0]


@REWORDINGS.by(
    rf"{_GRANT} roll (an? (?:d\d+|die)),? and (?:@e |you )?(@gain|@lose)s? (that many \w+)$",
    example="A player can forage. Roll a die and gain that many Hats.",
)
def _then_a_roll(found: re.Match[str], lexicon: Lexicon) -> str:
    head = _granted(found, lexicon)
    return f"{head} e rolls {found[4]} and {third_person(found[5])} {found[6]}" if head else found[0]


@REWORDINGS.by(
    rf"{_GRANT} {_ON}heads,? (?:@e|you) ((?:@gain|@lose)s? {_SUM})[,;] (?:and |but )?{_ON}tails,? (?:@e|you)"
    rf" ((?:@gain|@lose)s? {COUNT})( \w+)?$",
    example="A player can toss a coin. On heads e gains 3 points, and on tails e loses 2.",
    only="(?:can|may) (?:flip|toss) a coin",
)
def _heads_or_tails(found: re.Match[str], lexicon: Lexicon) -> str:
    head, unit = _granted(found, lexicon), found[6] or f" {found[4].split()[-1]}"
    return f"{head} if 1d2 is 1: e {found[4]}; otherwise: e {found[5]}{unit}" if head else found[0]


@REWORDINGS.by(
    rf"{_CAN}(?:,? which|\. this) (?:costs ({COUNT} \w+) and )?(?:gives|earns) (?:@em|you|((?:each|every)"
    rf" (?:other )?player|everyone|everybody)) ({_SUM})$",
    example="A player can host a dance, which costs 3 Hats and gives each player 2 points.",
)
def _costs_and_gives(found: re.Match[str], lexicon: Lexicon) -> str:
    head, price = _granted(found, lexicon), f", by paying {found[4]}" if found[4] else ""
    return f"{head[:-1]}{price}: {found[5] or 'e'} gains {found[6]}" if head else found[0]


@REWORDINGS.by(
    rf"{_CAN}(?:\.(?: {_HAVING_DONE_IT})?|;(?= (?:@e then|then,? @e) ))"
    rf" (?:((?:{COUNT}|a) {PERIOD}s?) later,? |then,? )?(?:@e|that player|you) (?:then )?([^.]*)$",
    example="Once per cycle, a player may plant a seed by paying 1 point. Three cycles later, e gains 4 points.",
)
def _effects_follow(found: re.Match[str], lexicon: Lexicon) -> str:
    """Not if `e` could be someone else, or if the verb already says what it does, since the colon would undo that."""
    addressed = says(found[3], _ADDRESSING) if says(found[0], _HAVING_DONE_IT) else None
    head = _granted(found, lexicon, addressed[1] if addressed else "")
    return f"{head} {f'after {found[4]}: ' if found[4] else ''}e {found[5]}" if head else found[0]


add(
    "can_be_negative",
    r"\. \(?this (?:can|may) be (?:negative|a loss)\.?\)?$",
    "",
    example="When a proposal is resolved, its author gains points equal to the votes for it minus the votes against it."
    " This can be negative.",
    only="minus",
)
add(
    "ties_are_meant",
    rf"\. {_A_TIE}, (?:(?:all|each of)(?: the)? tied players|they all|(?:all|each) of them)"
    r" (?:(\w+?)s? (\d+ \w+)|do(?:es)?)$",
    lambda found, _: (
        ""
        if says(found.string[: found.start()], f"{found[1]}s? {found[2]}" if found[1] else "most|fewest|highest|lowest")
        else found[0]
    ),
    example="Each cycle, the player with the fewest points gains 2 points."
    " If there is a tie, all tied players gain 2 points.",
)


@REWORDINGS.by(
    rf"^(when(?:ever)? a proposal (?:is )?{_FATE}), ((?:its|the) author)( [^.]*)\. if (?:it|the vote) is"
    rf" (?:unanimous|adopted unanimously), (?:@e|its author)( \w+ (?:{COUNT} (?:extra|more|additional|bonus)|an"
    r" (?:extra|additional)) .*)",
    example="When a proposal is adopted, its author gains 5 points. If it is unanimous, e gains 10 extra points.",
)
def _if_unanimous(found: re.Match[str], lexicon: Lexicon) -> str:
    """Without `extra`, the second award might replace the first."""
    return f"{found[1]}, {found[2]}{found[3]}\n{found[1]} unanimously, {found[2]}{found[4]}"


@REWORDINGS.by(
    rf"^(when(?:ever)? a proposal (?:is )?({_FATE}), ((?:(?!\b(?:if|unless|per {PERIOD})\b)[^.])*))\. otherwise,?"
    r" (@e|its author|the author) (.*)",
    example="When a proposal is adopted, its author gains 5 points. Otherwise, e loses 2.",
)
def _otherwise(found: re.Match[str], lexicon: Lexicon) -> str:
    """It means the proposal's other fate."""
    if "author" not in found[4].lower() and not says(found[3], "^(?:its|the) author"):
        return found[0]
    unit = re.findall(rf"\b{COUNT} (\w+)", found[3])[-1:] if re.fullmatch(rf"\w+ {COUNT}", found[5]) else []
    fate = "rejected" if found[2].lower() in ("adopted", "passes") else "adopted"
    return f"{found[1]}\nwhen a proposal is {fate}, its author {' '.join([found[5], *unit])}"
