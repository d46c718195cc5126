"""Other ways to say that a holding reaches a level, or cannot pass one."""

from functools import partial

from nomicbot.readers.rules.short_forms.occasions import DOES, add_to
from nomicbot.readers.rules.short_forms.rewording import Rewordings, is_named

REWORDINGS = Rewordings()
add = partial(add_to, REWORDINGS)

_REACHES = r"(?:reach(?:es)?|hits?|gets? to)"
_LEVEL = r"(?:negative |-)?\w+"
add(
    "reaching_wins",
    r"^(?:(?:reaching|having) (.*) wins the game|(?:any|a) player reaching (.*) wins(?: the game)?"
    r"|victory goes to the first player to reach (.*)|(?:reach|get to) (.*) to win(?: the game)?)$",
    r"the first player to reach \1\2\3\4 wins the game",
    example="Reaching 100 points wins the game.",
)
add(
    "first_to",
    rf"^(?:the )?first (?:player |person )?(?:to (?:{_REACHES} |have |get )?|who {_REACHES}"
    rf" |with )(?:at least )?([1-9]\d*) (\w+)(?: or more)?(?= wins)|^each player who (?:first )?{_REACHES}"
    r" ([1-9]\d*) (\w+)(?: first)?(?= wins)",
    r"a player who has at least \1\3 \2\4",
    example="The first player to reach 100 points wins the game.",
)
add(
    "wins_if",
    r"^a player (wins?|loses? the game|wins? the game) (?:if|when(?:ever)?) (?:@e|(@eir)) (.*)",
    lambda found, _: f"a player {'whose' if found[2] else 'who'} {found[3]} {found[1]}",
    example="A player wins if e has at least 60 points.",
)
add(
    "if_then_wins",
    r"^(?:if|when(?:ever)?) (?:a|any) player('s)? ([^,]+), (?:@e|that player) (wins?(?: the game)?|loses? the game)$",
    lambda found, _: f"a player {'whose' if found[1] else 'who'} {found[2]} {found[3]}",
    example="If a player has 100 or more points, e wins.",
    only="has|have|reach(?:es)?|score|points",
)
add(
    "score_passes",
    rf"(?:'s| whose) (score|points) (?:({_REACHES})(?: or exceeds)?|(exceeds?|rises? above|goes above)|(?:drops?"
    rf"|falls?|goes) (?:below|beneath)) ({_LEVEL})(?: points)?",
    lambda found, _: (
        f"{' who' * (found[0][0] != chr(39))} comes to have"
        f" {'at least' if found[2] else 'more than' if found[3] else 'fewer than'} {found[4]} points"
    ),
    example="When a player's score drops below 0, e becomes a Monk.",
    unless="reach(?:es)? (?:0|zero)",
)
add(
    "falls_to",
    rf"^(?:a|any|each) player (?:whose (?:score|points(?: total)?)|who) (?:drops?|falls?) to ({_LEVEL})(?: points)?"
    r" or (?:below|less|lower)(?= loses the game)",
    lambda found, _: f"a player who has at most {found[1].replace('negative ', '-')} points",
    example="A player whose points fall to -20 or below loses the game.",
)
add(
    "reaches",
    rf"(player(?: who)?) (?:({_REACHES})|(?:drops?|falls?) below) ({_LEVEL} \w+)",
    lambda found, _: f"{found[1]} comes to have {'at least' if found[2] else 'fewer than'} {found[3]}",
    example="When a player reaches 12 points, e gains 1 Hat.",
    unless="reach(?:es)? (?:0|zero)",
)
add(
    "who_comes_to_have",
    rf"^(?:a|any|each) player who (comes to have [^,]+?) ((?!has){DOES}\b.*)",
    r"when a player \1, e \2",
    example="A player who reaches 25 points becomes a Monk.",
)
add(
    "if_comes_to_have",
    r"^(?:if|whenever)(?= a player comes to have)",
    "when",
    example="If a player reaches 25 points, e becomes a Monk.",
)
add(
    "first_time",
    r"^the first time (?:that )?(a player [^,]+, .*)",
    r"when \1, at most once",
    example="The first time a player reaches 20 points, e gains 1 Hat.",
)
REWORDINGS.add(
    "cannot_have",
    r"^(?:a player cannot have (fewer|less|more) than (-?\d+|zero) (\w+)"
    r"|(?:a player's )?(?:scores?|(\w+)) cannot (?:be|go|become) negative)$",
    lambda found, lexicon: (
        f"a player's {asset} cannot go {'above' if found[1] == 'more' else 'below'} {found[2] or 0}"
        if is_named(asset := found[3] or found[4] or "points", lexicon, "currency")
        else found[0]
    ),
    example="A player cannot have negative points.",
)
REWORDINGS.add(
    "floor_or_cap",
    r"^(?:a player's (\w+)|(scores)) (?:cannot (?:go|fall|drop|rise|be)"
    r" (?:(below|less than)|above|more than)|is capped at|cannot exceed) (-?\w+)(?: points)?$",
    lambda found, _: (
        f"whenever a player's {found[1] or 'points'} is {'less' if found[3] else 'more'} than {found[4]}, set eir"
        f" {found[1] or 'points'} to {found[4]}"
    ),
    example="No player's score can go below 0.",
)
