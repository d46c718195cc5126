"""Other ways to say when. They all come to `When EVENT, EFFECTS`."""

import re
from functools import partial

from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.short_forms.people import AGAINST
from nomicbot.readers.rules.short_forms.rewording import CLAUSE_START, PERIOD, Rewordings, Words, says
from nomicbot.readers.rules.wordings import OWN_VERBS

REWORDINGS = Rewordings()
PROCEDURE = r"can|cannot|only if|quorum|needs?|requires?|must|^(?:a )?proposals? (?:is|are|fails|passes)|^a tied"


def add_to(
    to: Rewordings, name: str, pattern: str, words: Words | str, *, example: str, only: str = "", unless: str = ""
) -> None:
    """For sentences that are no part of the procedure."""
    to.add(name, pattern, words, example=example, only=only, unless="|".join(filter(None, (PROCEDURE, unless))))


add = partial(add_to, REWORDINGS)


_WHO_VOTE = re.compile(r"(?i)^(?:(?:a|any|each) player|players) who vote[sd]?")
_ADOPTED, _REJECTED = "adopted|passed|successful|winning", "rejected|failed|unsuccessful|defeated"
_FATE = "(?:adopted or rejected|adopted|rejected|submitted|distributed)"
DOES = r"(?:@gain~s|@lose~s|becomes?|wins?|gives?|pays?|ceases?|has eir)"
_JUDGES = (
    r"(?:delivers?|gives?|returns?) (?:a|@eir) @judgement(?: on a case)?|judges?(?: a"
    r" (?:case|statement))?|rules(?: on a case)?"
)
_DEEDS = {"voting": "votes on a proposal", "submitting": "submits a proposal"}
_DAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)days?"
_IN_TIME = r"(?: (?:on|in) time)?"
_HAPPENS = (
    rf"(?:a proposal is {_FATE}|a player (?:joins|leaves|votes|submits|invokes|judges|fails to judge)|a {PERIOD}"
    r" (?:starts|ends))"
)

# Events

add(
    "passes",
    r"(proposals?|it)( that)? (?:passes|is passed)",
    r"\1\2 is adopted",
    example="Each proposal that passes earns its author 5 extra points.",
)
add(
    "fails",
    r"(proposals?|it)( that)? (?:fails(?! to)|(?:is|gets) (?:voted down|defeated|rejected))",
    r"\1\2 is rejected",
    example="When a proposal fails, its author loses 1 point.",
)
add(
    "resolved",
    r"(proposals?) is resolved",
    r"\1 is adopted or rejected",
    example="When a proposal is resolved, its author gains 5 points if it is adopted, and otherwise loses 2 points.",
)
add(
    "fate_as_a_noun",
    r"^(?:(?:up)?on the (?:(adoption|passage)|rejection|failure) of a proposal"
    r"|in the event of a proposal being (?:(adopted)|rejected)"
    r"|when the speaker resolves a proposal as (?:(adopted)|rejected))(?=,)",
    lambda found, _: f"when a proposal is {'adopted' if any(found.groups()) else 'rejected'}",
    example="Upon the rejection of a proposal, its author loses 2 points.",
)
add(
    "voting_ends",
    r"voting on a proposal ends",
    "a proposal closes",
    example="When voting on a proposal ends, its author gains 1 point.",
)
add(
    "newcomer",
    r"(?:a new player|a newcomer|a person|someone|somebody)(?: new)? (?:joins|registers|signs up"
    r"|enters|becomes a player)(?: the game)?",
    "a player joins",
    example="When a new player joins the game, e gains 1 point.",
)
add(
    "judge_fails",
    rf"(?:a|the) judge( who)? (?:fails to|does not) (?:{_JUDGES}){_IN_TIME}",
    r"a player\1 fails to judge a case",
    example="When a Judge fails to judge in time, e loses 1 point.",
)
add(
    "judges",
    rf"(?:a|the) (?:judge|player)( who)? (?:{_JUDGES}){_IN_TIME}(?! a case)|(?<=when\s)(@e|you) (?:{_JUDGES})",
    lambda found, _: f"{found[2] or 'a player'}{found[1] or ''} judges a case",
    example="When a Judge delivers a judgement, e gains 1 point.",
)
add(
    "the_judge", r"(?<=a\scase,\s)the judge", "e", example="When a Judge delivers a judgement, the Judge gains 1 point."
)
add(
    "invokes",
    r"invokes? @judgement",
    "invokes a case",
    example="When a player invokes judgement, the invoker loses 1 point.",
)
add(
    "per_deed",
    r"(?:per|for each) (?:(vote(?: cast| @e casts?)?)|@judgement(?: @e delivers?| delivered)?"
    r"|case @e (?:decides?|judges?))$",
    lambda found, _: f"when e {'votes' if found[1] else 'judges a case'}",
    example="A player gains 2 points for each judgement e delivers.",
    unless="when",
)
add(
    "upon_reaching",
    r"^a player (wins(?: the game)?) (?:up)?on reaching (\d+ \w+)$",
    r"a player who has at least \2 \1",
    example="A player wins upon reaching 100 points.",
)
add(
    "judged",
    r"^(?:if|when) (?:the|a) (?:statement|case) is judged (\w+)",
    r"when a player judges a case \1",
    example="If a statement is judged TRUE, the invoker gains 2 points.",
)
add(
    "earns",
    r"^((?:each|every|a) (?:\w+ proposal|proposal that is \w+)) (?:(earns)|costs) its author (.*)",
    lambda found, _: f"the author of {found[1]} {'gains' if found[2] else 'loses'} {found[3]}",
    example="Each rejected proposal costs its author 1 point.",
)
add(
    "deed_earns",
    r"^(?:(voting|submitting)(?: on)? a proposal|(?:each|every) @judgement(?: delivered on time)?)"
    r" (?:earns|gains) (?:a player|its judge|the judge) ([^,]*)$|^the reward for judging a case is ([^,]*)$",
    lambda found, _: (
        f"when a player {_DEEDS[found[1].lower()] if found[1] else 'judges a case'}, e gains {found[2] or found[3]}"
    ),
    example="Voting on a proposal earns a player 1 point.",
)
add(
    "end_of_the_game",
    r"^at the end of the game(?=,)",
    "when the game ends",
    example="At the end of the game, each player gains 2 points.",
)
add(
    "not_voting",
    r"^(?:(?:(?:a|any|each|every) player|players|anyone) who (?:do(?:es)? not|fails? to) vote on a proposal"
    r" (?=@lose~s)|(not voting|failing to vote) on a proposal costs (?:you|a player) )\b([^,]*)$",
    lambda found, _: (
        "when a proposal is adopted or rejected, each player who has not voted on it "
        + ("loses " * bool(found[1]) + found[2])
    ),
    example="A player who does not vote on a proposal loses 1 point.",
)
add(
    "upon",
    r"(?:up)?on (?:(joining)(?: the game)?|(?:delivering|the delivery of) (?:a|@eir) @judgement)",
    lambda found, _: f"when e {'joins' if found[1] else 'judges a case'}",
    example="A player gains 5 points upon joining.",
)
add(
    "turn_of_a_period",
    rf"(?:at|on) the (?:(start|beginning|commencement|dawn|top)|end|close) of (?:each|every|a|the) (?:new )?({PERIOD})",
    lambda found, _: f"when a {found[2]} {'starts' if found[1] else 'ends'}",
    example="At the start of each cycle, gain 1 point.",
    unless="when",
)
add(
    "comma_after_the_time",
    rf"^(when a {PERIOD} (?:starts|ends)|(?:on|each|every) {_DAY}(?:(?:,|,? and) {_DAY})*+) (?!at\b)",
    r"\1, ",
    example="At the start of each week each player gains 1 point.",
)
add(
    "each_period",
    rf"^(?:each|every) ({PERIOD})(?=,)|(?<!\sonce\s)(?<!times\s)(?:each|every|per|(?<!for\s)a) ({PERIOD})$",
    r"when a \1\2 starts",
    example="Each player gains 2 points per cycle.",
    unless="when(?:ever)?|new players?|once|lasts?",
)

# The time goes in front.

add(
    "if_for_when",
    rf"^(?:if|whenever)(?= (?:{_HAPPENS}|(?:one of )?your proposals? is|a player's proposal is|you"
    r" (?:vote|join|submit)))",
    "when",
    example="If a proposal is adopted, its author gains 1 point.",
)
add(
    "pronoun_first",
    r"^when e ([^,]+), (?:a|each) player ",
    r"when a player \1, e ",
    example="Upon joining, a player gains 5 points.",
)
add(
    "condition_at_a_time",
    rf"^if ([^,]+) (when a {PERIOD} \w+), (.*)",
    r"\2, if \1, \3",
    example="If a player has more than 9 points at the end of a cycle, e wins.",
)
add(
    "time_in_the_subject",
    rf"^((?:a|each|the) player [^,]+) (when a {PERIOD} \w+) ({DOES} .*)",
    r"\2, \1 \3",
    example="The player with the most points at the end of each week gains 1 point.",
)


@REWORDINGS.by(
    r"^(?!when|if)([^,]+?(?:, rounded \w+)?),? when(?:ever)? ([^,]+)(, at most .*)?$",
    example="A player gains 1 point whenever e votes.",
    unless=PROCEDURE,
)
def _time_at_the_end(found: re.Match[str], lexicon: Lexicon) -> str:
    done, event = found[1], found[2]
    if (pronoun := says(event, "^(?:@e|@eir)")) and (verb := says(done, DOES)):
        who = re.sub(
            r"(?i)^(?:(?:each|every|any|a|the) )?(?:new )?(?:player|judge)s?$", "a player", done[: verb.start()].strip()
        )
        owner = "'s" * bool(says(event, "^@eir"))
        done, event = f"e {done[verb.start() :]}", f"{who}{owner}{event[pronoun.end() :]}"
    return f"when {event}, {done}{found[3] or ''}"


@REWORDINGS.by(
    rf"(?:an?|each|any|every) (?:(?:({_ADOPTED})|{_REJECTED}) proposal|proposal that is (?:(adopted)|rejected))",
    example="The author of a rejected proposal loses 3 points.",
    unless=f"{PROCEDURE}|when(?:ever)?|if",
)
def _fate_in_the_subject(found: re.Match[str], lexicon: Lexicon) -> str:
    return f"\0{'adopted' if found[1] or found[2] else 'rejected'}\0"


add(
    "fate_in_front",
    r"^([^\0]*)\0(\w+)\0([^\0]*)$",
    lambda found, _: (
        f"when a proposal is {found[2]}, {_WHO_VOTE.sub('each player who voted', found[1])}that proposal{found[3]}"
    ),
    example="A player who voted for a rejected proposal loses 1 point.",
)
add(
    "deed_in_the_subject",
    r"^(?:a|each|any) (?:player|person(?= who joins)) who (joins(?: the game)?|votes(?: on a"
    r" proposal)?|submits a proposal|invokes a case"
    rf"|(?:judges|fails to judge) a case) ({DOES} .*)",
    r"when a player \1, e \2",
    example="A Judge who delivers a judgement on time gains 3 points.",
)
add(
    "whose_proposal",
    rf"^(?:(?:a|each|any) player|anyone) whose proposal is ({_FATE}(?: unanimously)?) ({DOES} .*)",
    r"when a proposal is \1, its author \2",
    example="A player whose proposal is rejected loses 1 point.",
)
add(
    "newcomers_gain",
    r"^(?:(?:a|each|every) )?(?:new|newly registered) players? (@gain~s [^,]*)$",
    r"when a player joins, e \1",
    example="New players receive 5 points.",
    unless="when",
)


@REWORDINGS.by(
    r"^when (?:(?:one of )?your|a player's) proposals? is (.*)",
    example="If your proposal is rejected, you lose 2 points.",
)
def _own_proposal(found: re.Match[str], lexicon: Lexicon) -> str:
    rest = re.sub(r"^([^,]*, )(?=(?:gain|lose|score|become) )", r"\1you ", found[1])
    return "when a proposal is " + re.sub(r"\b(?:you|e|they|that player)\b", "its author", rest, count=1)


add(
    "order",
    rf"^(when (?:you [^,]+|a {PERIOD} \w+(?:, if you [^,]+)?)), (?=(?:gain|lose|score) (?!the game))",
    r"\1, you ",
    example="At the start of each cycle, gain 1 point.",
)
add(
    "order_before_when",
    r"^(when you [^,]+), (?=become|win|lose the game)",
    r"\1, you ",
    example="When you reach 50 points, become a Monk.",
)
add(
    "you_each_period",
    rf"^(when a {PERIOD} \w+), (?:you|if you ([^,]+), you)",
    lambda found, _: f"{found[1]}, each player{f' who {found[2]}' if found[2] else ''}",
    example="You get 3 points at the start of every week.",
    unless="if you .* and (?:each|every)",
)
REWORDINGS.add(
    "first_you",
    r"^((?:(?!you).)*)you(r)?",
    lambda found, _: f"{found[1]}a player{chr(39) + 's' if found[2] else ''}",
    example="You can claim 1 point.",
    unless=r"if you .* and (?:each|every)|(?:^|, )(?:each player|its author)\b(?!.*\byou\b).*"
    r"|its author .* your?|each player .* your?",
)
REWORDINGS.add(
    "later_you",
    r"you(r|rself)?",
    lambda found, _: {"": "e", "r": "eir"}.get((found[1] or "").lower(), "emself"),
    example="When you vote, you gain 1 point.",
)
add(
    "vote_before_its_fate",
    r"^when a player votes? (for|against|on) a proposal that is (adopted|rejected), (?:@e|that player) ",
    r"when a proposal is \2, each player who voted \1 it ",
    example="If you vote for a proposal that fails, you lose 1 point.",
)
add(
    "each_who_fits",
    rf"^(when a {PERIOD} \w+), (?:if )?(?:a|any) player (?:(?:who )?(has [^,]+?)(?:, (?:@e|that player))?|(with"
    rf" [^,]+?))(?= {DOES})",
    lambda found, _: f"{found[1]}, each player {f'who {found[2]}' if found[2] else found[3]}",
    example="A player with fewer than 5 points gains 1 point at the end of each week.",
)
add(
    "has_it_set",
    rf"{CLAUSE_START}((?:each|the|e|its)\b[^,]*?) (?:has|have) @eir (\w+) (?:re)?set to ([^,]*(?:, rounded \w+)?)$",
    lambda found, _: f"for each of ({found[1]}), set eir {found[2]} to {found[3]}",
    example="Each week, each player with negative points has eir score reset to 0.",
)

add(
    "limit_at_the_end",
    rf"^(when (?!a player comes)[^,]+), (.*), (at most (?:once|twice|\w+ times)(?: (?:per|a|each) {PERIOD})?)$",
    r"\1, \3, \2",
    example="When a player votes, e gains 1 point, at most 3 times per cycle.",
)

# Conditions of a proposal's fate

add(
    "by_fate",
    r"^when a proposal is adopted or rejected, ((?:its|the) author) ([^,]+) if it (?:is|was) adopted,? and"
    r" (?:otherwise ([^,]+)|([^,]+) (?:if it (?:is|was) rejected|otherwise))$",
    r"when a proposal is adopted, \1 \2\nwhen a proposal is rejected, \1 \3\4",
    example="When a proposal is resolved, its author gains 5 points if it was adopted and otherwise loses 2 points.",
)
add(
    "unanimously",
    r"^(when a proposal is adopted) (?:unanimously|with no votes against(?: it)?)[,:]?",
    rf"\1, if {AGAINST} is 0:",
    example="When a proposal is adopted unanimously, its author gains 1 point.",
)
add(
    "without_quorum",
    r"^when a proposal fails to reach quorum",
    "when a proposal is rejected, if it is not quorate",
    example="When a proposal fails to reach quorum, its author loses 1 point.",
)
REWORDINGS[-1] = REWORDINGS[-1]._replace(unless="")


add(
    "makes_a_move",
    r"makes a move(?: in the word game)?",
    "moves",
    example="A player can move. When a player makes a move, e gains 1 point.",
)


@REWORDINGS.by(
    r"^(?:an?|any|each) player who ((?!(?:has|is|was|does|owns|holds)\b)(\w+s)(?: (?!who\b|and\b|or\b)\w+){0,4}?)"
    r" (?=(?:@gain~s|@lose~s) )",
    example="A player can herd. A player who herds gains 2 points.",
    unless=f"when|whenever|{PROCEDURE}",
)
def _declared_deed_in_the_subject(found: re.Match[str], lexicon: Lexicon) -> str:
    own = any(each.verb.key in OWN_VERBS for each in lexicon.verbs(found[2].lower()))
    return found[0] if own else f"when a player {found[1]}, e "
