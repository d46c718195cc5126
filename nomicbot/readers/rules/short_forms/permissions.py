"""Other ways to say what a player can and cannot do. The terms go to the end, where an action has them."""

import re

from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.short_forms.people import teams
from nomicbot.readers.rules.short_forms.rewording import COUNT, PERIOD, Rewordings, is_mere_deed, says
from nomicbot.readers.rules.short_forms.wordings import TEAMS

REWORDINGS = Rewordings()
add = REWORDINGS.add

_EACH = rf"(?:per|each|every|a|in (?:a|any one|any single|one)) ({PERIOD})"
_OFTEN = (
    rf"(?:(?:at most|only) )?(?:once|twice|{COUNT} times) (?:per|a|each|every|during each) (?:{PERIOD}|game|proposal)"
)
_SUM = rf"(?:{COUNT}|an?) (?:of @eir )?\w+"
_PRICE = rf"{_SUM}(?: and {COUNT} \w+)?"
_SPEND = "(?:spend|pay|use|destroy|eat)"
_SUBMIT = "(?:submit|make)"
_WHO = r"(?:(?!can)[\w'-]+ )+?"
_NAME = r"(?-i:[A-Z]\w*(?: [A-Z]\w*)*)"

# Limits and prices on the game's own verbs

add(
    "proposals_per_period",
    rf"(?:cannot {_SUBMIT} more than|can (?:only )?{_SUBMIT} (?:at most|up to|only|no more than)|(?:is|are) limited"
    rf" to) ({COUNT}) proposals? {_EACH}$",
    r"can submit a proposal only \1 times per \2",
    example="A player cannot submit more than 2 proposals per cycle.",
)
add(
    "proposing_costs",
    rf"^(?:(?:(?:submitting|making) a|each) proposal costs(?: its author)? ({_SUM})|it costs"
    rf" ({_SUM}) to {_SUBMIT} a proposal|(?:a|each) player (?:pays?|must spend) ({_SUM})"
    rf" (?:in order )?to {_SUBMIT} a proposal|proposals cost ({_SUM}))$",
    r"a player can submit a proposal only by paying \1\2\3\4",
    example="Submitting a proposal costs 1 point.",
)
add(
    "be_judge",
    r"^(only )?(.*?) (?:(cannot|(?:is|are) ineligible to)|can) (?:be|serve)(?:"
    r" (?:selected|picked|chosen))?(?: as| to be)?(?: an?| the)? judges?$",
    lambda found, _: (
        found[0]
        if bool(found[1]) == bool(found[3])
        else f"the Speaker cannot select {f'a player other than ({found[2]})' if found[1] else found[2]} for a case"
    ),
    example="A player with fewer than 0 points cannot be selected as Judge.",
)

add(
    "voted_by_then",
    r"((?:if|unless) (?:[\w%-]+ ){1,7}?)votes? (on|against) (?:it|them)$",
    r"\1voted \2 it",
    example="A proposal fails if fewer than three players vote on it.",
    only="^(?:a )?proposals?",
    unless="gets?|has|receives?",
)
add(
    "needed_for_quorum",
    r"^(?:at least |a minimum of )?(.*?) (?:(?:make|constitute) a|(?:is|are) (?:needed|required)"
    r" (?:for|to reach)) quorum$|^at least (.*?) must vote on a proposal(?: (?:in order )?for it to"
    r" (?:count|be quorate))?$",
    r"quorum is \1\2",
    example="Three players make a quorum.",
)

# Actions

add(
    "not_already",
    rf",? if @e (?:has|have) not (?:already )?done so (?:already )?(?:this|in the same) ({PERIOD})",
    r", once per \1",
    example="A player can claim 2 points if e has not done so already this cycle.",
)
add(
    "can_be_bought",
    rf"^(?:each )?((?:extra |additional )?\w+) can be (?:(bought)|sold) for ({_SUM})(?: each)?$",
    lambda found, _: f"a player can {'buy' if found[2] else 'sell'} a {found[1]} for {found[3]}",
    example="Hats can be bought for 2 points each.",
    only="each",
)

add(
    "offer",
    rf"^((?:{_OFTEN}, )?)(?=(?:spend|pay) {_PRICE} (?:to (?:become|gain|buy)|for an extra vote))",
    r"\1a player can ",
    example="Spend 10 points to become a Monk.",
    unless=rf"(?:each|every) {PERIOD}$",
)
add(
    "terms_in_front",
    rf"^({_OFTEN}(?=,| (?:an?|any|each|the) )|if [^,]+(?=,)),? ({_WHO}can [^:]*[^: ])(:.*)?$",
    r"\2, \1\3",
    example="Once per cycle, a player can claim 1 point.",
)
add(
    "each_for_per",
    rf"(once|twice|times) (?:during )?(?:each|every) ({PERIOD})",
    r"\1 per \2",
    example="A player can claim 1 point by announcement, once each cycle.",
)
add("terms_after_can", rf"can, ({_OFTEN}), (.*)", r"can \2, \1", example="A player can, once per cycle, claim 1 point.")
add(
    "but_only",
    r",? (?:but (?:only|no more than|at most)|no more (?:often )?than|limited to) (?=once|twice|\w+ times)",
    ", ",
    example="A player can claim 1 point, but only once per week.",
    only="can",
)
add(
    "up_to_per_period",
    rf"up to ({COUNT}) ((?:of @eir )?(\w+))( to [^,]+?)? {_EACH}([^,]*)",
    r"\2\4\6, up to \1 \3 per \5",
    example="A player can give up to 5 points per cycle to another player.",
    only="can (?:@give|claim)",
)
add(
    "but_no_more",
    rf",? but (?:no more|not more|cannot \w+ more) than ({COUNT} \w+) {_EACH}",
    r", up to \1 per \2",
    example="A player can give points to another player, but no more than 5 points per cycle.",
)
add(
    "can_be_given",
    r"^(\w+) can be (?:given|transferred) (?:between players|to other players|from one player to another)",
    r"a player can give \1 to another player",
    example="Hats can be transferred between players.",
)
add(
    "each_other",
    r"(@give) (?:each other (\w+)|(\w+) to each other)",
    r"\1 \2\3 to another player",
    example="Players can give each other points.",
)
add(
    "spend_to",
    rf"can {_SPEND} ({_PRICE}),? (?:in order )?to (?!{_SUBMIT} a proposal|another|the|a\b)([^,]*)",
    r"can \2, by paying \1",
    example="A player can spend 3 Hats to gain 1 point.",
)


@REWORDINGS.by(
    rf"can ([a-z]+(?: [a-z]+){{0,3}}?)((?:,? {_OFTEN})?)((?:,? by paying {_PRICE})?),?"
    r" (?:(?:(?:in order )?to|and) (?:@gain|earn|collect|score)|(?:thereby )?(?:gain|earn|receiv|collect|scor|gett)ing)"
    rf" ((?:{COUNT}|an?|\d*d\d+) \w+(?-i: [A-Z]\w+)*(?: and {COUNT} (?!times)\w+)?)"
    rf"((?:,? (?:{_OFTEN}|if |by paying ).*)?)$",
    example="A player can juggle to gain 2 points, once per day.",
    unless=":",
)
def _verb_to_gain(found: re.Match[str], lexicon: Lexicon) -> str:
    mere = is_mere_deed(found[1], lexicon, paid=bool(found[3]))
    return f"can {found[1]}{found[2]}{found[3]}{found[5]}: e gains {found[4]}" if mere else found[0]


add(
    "exchange_for",
    rf"can (?:exchange|trade|swap|sell|convert|{_SPEND}) ({_PRICE}) (?:for|into) ({_SUM}(?: vote)?)",
    r"can gain \2, by paying \1",
    example="A player can exchange 3 Hats for 1 point.",
)
add(
    "buy_for_each",
    r"can (?:buy|purchase) ((?:extra |additional )?\w+)((?: on a proposal)?) (?:for|at(?: a (?:cost|price) of)?)"
    rf" ({_SUM}) (?:each|per (?!{PERIOD})\w+)",
    r"can buy a \1\2, by paying \3",
    example="A player can buy Hats for 2 points each.",
)
add(
    "at_a_cost",
    r"(can (?:buy|purchase|become|cast) [^,]*?) (?:for|at a cost of) (?!\w+"
    rf" (?:{PERIOD}|hour)s?\b)({COUNT} \w+)(?=$|,)",
    r"\1, by paying \2",
    example="A player can buy a Hat for 4 points.",
)
add(
    "buy_a_title",
    r"(?:buy|purchase) the (?:title|status|rank)(?: of)?",
    "become",
    example="A player can buy the title of Monk for 10 points.",
)
add(
    "resign",
    rf"^((?:the|an?) ({_NAME})) can (?:resign|abdicate|step down|(?:cease to be|stop being) one)(?=$|,)",
    r"\1 can cease to be \2",
    example="The Chair can resign by announcement.",
)


@REWORDINGS.by(
    rf"(join or leave|join|leave) (?:a|either|any|one of the) (?:{TEAMS})s?(,? or leave (?:it|@eir (?:{TEAMS})))?",
    example="There are two teams, Red and Blue. A player can join a team.",
    only="can",
)
def _any_team(found: re.Match[str], lexicon: Lexicon) -> str:
    verbs = [*found[1].split(" or "), *["leave"] * bool(found[2])]
    return " or ".join(f"{verb} {team}" for verb in verbs for team in teams(lexicon)) or found[0]


add(
    "named_team",
    rf"(join|leave) (?:the )?(?:(?:{TEAMS}) )?({_NAME.replace('(?: ', '(?: (?!Team)')})(?: (?:{TEAMS}))?(?: or"
    rf" (?:the )?(?:(?:{TEAMS}) )?((?-i:[A-Z])\w*)(?: (?:{TEAMS}))?)?",
    lambda found, _: " or ".join(f"{found[1]} {name}" for name in found.groups()[1:] if name),
    example="A player can join the Red Team or the Blue Team.",
    only="can",
)
add(
    "but_not_both",
    r"(can join .*?),? but (?:not both|cannot be on both|can (?:only be|be) on (?:only )?one team(?: at a time)?)$",
    r"\1\na player cannot be on both teams",
    example="A player can join the Red Team or the Blue Team, but not both.",
)


@REWORDINGS.by(
    r"(?:(?:take|claim|assume|hold) (?:it|the office)|pass the office to (another player))|if"
    r" (?:it|the office) is vacant|if (?:nobody|no one) holds (?:it|the office)",
    example="A player can become the Chair if the office is vacant.",
    only="can",
)
def _the_office(found: re.Match[str], lexicon: Lexicon) -> str:
    """It is the one that the sentence names, or else the one that the rule declares."""
    offices = [name for name in lexicon.vocabulary.all("status") if name.office]
    meant = [name for name in offices if says(found.string, re.escape(name.name))] or [n for n in offices if not n.rule]
    if len(meant) != 1:
        return found[0]
    name = meant[0].name
    return (
        f"if there is no {name}"
        if says(found[0], "^if")
        else f"make {found[1]} the {name}"
        if found[1]
        else f"become the {name}"
    )
