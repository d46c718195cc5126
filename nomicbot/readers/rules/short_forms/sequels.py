"""Sentences that go on with the one before them. The two are reworded together, into one sentence or two."""

import re

from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.short_forms.rewording import COUNT, PERIOD, PERMITS, Rewordings, is_mere_deed, says

REWORDINGS = Rewordings()
add = REWORDINGS.add

_A_TIE = (
    r"(?:(?:if there is|in (?:the )?case of|in) a tie|if (?:several|two or more|more than one)(?: players?)?"
    r" (?:(?:is|are) tied|ties?)(?: for (?:first|last)(?: place)?)?)"
)
_OPENING = (
    r"^(?:\(?this (?:can|may|does not|status|costs)|the (?:title|status) lasts|each \w+(?: vote)? costs|(?:@e|you)"
    r" (?:also |then )?(?:@gain~s|@lose~s)|then,? (?:@e|you)"
    rf"|if (?:it|the vote) is|(?:its|the) author also|{_A_TIE}|only the"
    r" (?:last|latest|most recent)|\w+ (?:cycle|day|week)s? later)"
)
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


@REWORDINGS.by(
    rf"^(?:(once (?:per|a|each) {PERIOD}),? )?((?:an?|any|each|the) [^.:,]*? (?:can|may) ([^.:]*))\."
    rf" (?:((?:{COUNT}|a) {PERIOD}s?) later,? |then,? )?(?:@e|that player) (?:then )?([^.]*)$",
    example="Once per cycle, a player may plant a seed by paying 1 point. Three cycles later, e gains 4 points.",
)
def _effects_follow(found: re.Match[str], lexicon: Lexicon) -> str:
    """Not if `e` could be someone else, or if the verb already says what it does, since the colon would undo that."""
    if not is_mere_deed(re.split(r",? (?:by (?:paying|spending)|once|twice) ", found[3])[0], lexicon):
        return found[0]
    return f"{found[2]}{f', {found[1]}' if found[1] else ''}: {f'after {found[4]}: ' if found[4] else ''}e {found[5]}"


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
