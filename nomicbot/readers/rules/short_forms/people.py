"""Other ways to say who, and how much."""

import re

from nomicbot.english.numbers import number
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.short_forms.rewording import CLAUSE_START, COUNT, PERMITS, Rewordings, Words, is_named
from nomicbot.readers.rules.short_forms.wordings import TEAMS
from nomicbot.readers.rules.wordings import words_of

REWORDINGS = Rewordings()
add = REWORDINGS.add

FOR, AGAINST = "that proposal's votes FOR", "that proposal's votes AGAINST"
CAST = f"({FOR} plus {AGAINST})"
_IN_FAVOUR = r"in favou?r(?: of)?"
_IT = r"(?: (?:it|(?:the|that) proposal))?"
_SIDE = rf"(?:(?P<side>(?-i:FOR|AGAINST)) votes?|(?P<any>votes?)(?: cast)? (?P<way>for|against){_IT})(?: it received)?"


def _unless_named(words: str) -> Words:
    return lambda found, lexicon: found[0] if is_named(found[0].split()[-1], lexicon) else words


def teams(lexicon: Lexicon) -> list[str]:
    return [name.name for name in lexicon.vocabulary.all("status") if name.other == f"{name.name} team"]


# Who

add(
    "in_favour",
    rf"(vot(?:e|es|ed|ing)) {_IN_FAVOUR}",
    r"\1 for",
    example="When a proposal is adopted, each player who voted in favour of it gains 1 point.",
)
add(
    "player_or_players",
    r"the player or players|whichever player(?= has)|the player\(s\)",
    lambda found, _: "the player" + " who" * found[0].lower().startswith("wh"),
    example="Each cycle, the player or players with the most points gain 1 point.",
)
add(
    "supporters",
    r"(?:each of )?(?:its (?:(supporters)|opponents)|those (?:who voted|voting) (?:(for)|against) it)(?: each)?(?= \w)",
    lambda found, _: f"each player who voted {'for' if found[1] or found[2] else 'against'} it",
    example="When a proposal is rejected, each of its supporters loses 1 point.",
)
add(
    "whoever",
    r"whoever|those who|anyone who",
    "each player who",
    example="Each cycle, whoever has the most points gains 1 point.",
    unless=f"{PERMITS}|of those",
)
add(
    "anyone",
    r"^(?:any player|anyone|anybody|each player|every player|players)(?=(?: (?!can)[\w'-]+)*,? (?:can|cannot)\b)",
    "a player",
    example="Players may vote FOR, AGAINST or ABSTAIN.",
)
add(
    "any_player",
    rf"{CLAUSE_START}any(?= player (?:who|whose|with))",
    "each",
    example="At the start of each week, any player whose score is below the average gains 2 points.",
    unless=PERMITS,
)
add(
    "exception_set_off",
    r"((?:each|every) player)( (?:who|with) [^,]+), (?:other than|except(?: for)?) ([^,]+),(?= (?:@gain~s|@lose~s))",
    r"\1 other than (\3)\2",
    example="When a proposal is adopted, each player who voted for it, other than its author, gains 2 points.",
)
add(
    "existing_players",
    r"(?:existing|current) (players?)",
    r"other \1",
    example="When a player joins, each existing player gains 1 point.",
    only="joins?|registers?|enters|signs up",
)
add(
    "randomly_chosen",
    r"(?:a|one) (?:randomly (?:chosen|selected) player|player (?:chosen|selected) at random)",
    "a random player",
    example="Each cycle, a randomly chosen player gains 1 point.",
)
add(
    "leader",
    r"the (?:leader|top scorer)|each player who is winning|the player in (?:first place|the lead)",
    _unless_named("the player with the most points"),
    example="Each cycle, the leader loses 1 point.",
    unless="(?:is|becomes?) the leader",
)
add(
    "last_place",
    r"the (?:bottom scorer|player in last place)|^a player in last place|each player who is in last place",
    "the player with the fewest points",
    example="Each cycle, the player in last place gains 1 point.",
)
add(
    "same_measure",
    r"(the player (?:with|who has) the (?:most|fewest|least|highest|lowest) (\w+) .* the player (?:with|who has) the"
    r" (?:most|fewest|least|highest|lowest))(?= (?:@gain~s|@lose~s)|$)",
    r"\1 \2",
    example="Each week, the player with the most points loses 1 point and the player with the fewest gains 1 point.",
)
add(
    "place_for_player",
    rf"{CLAUSE_START}(?:(?:the )?(?:(first place|highest score)|last place|lowest score)(?= (?:@gain~s|@lose~s))"
    r"|player with (?:the )?(most|fewest)(?= \w+ (?:@gain~s|@lose~s))(?P<unit> \w+))",
    lambda found, _: (
        f"the player with the {found[2] or ('most' if found[1] else 'fewest')}{found['unit'] or ' points'}"
    ),
    example="Each cycle, last place gets 3 points.",
)
add(
    "scoring_player",
    r"the (?:(highest|top)|lowest)[- ]scoring player",
    lambda found, _: f"the player with the {'most' if found[1] else 'fewest'} points",
    example="Each cycle, the lowest-scoring player gains 1 point.",
)
add(
    "newcomers",
    r"^(?:new (?:joiners|participants|members)|newcomers|late arrivals|players joining the game"
    r"|a (?:player|person) (?:who joins|joining) the game(?= starts? with))",
    _unless_named("new players"),
    example="Newcomers start with 5 points.",
)
add(
    "than_they_do",
    r"than (@e) (?:do|does|has|have)(?=$|,)",
    "than em",
    example="A player can steal 1 point from a player who has more points than e does.",
    only="can",
)
add(
    "negative_score",
    r"(with|has|have) (?:a )?(?:(negative)|positive) (?:scores?|points)",
    lambda found, _: f"{found[1]} {'fewer' if found[2] else 'more'} than 0 points",
    example="A player with negative points cannot vote.",
)
add(
    "proposer",
    r"(its|the) proposer|the player who (?:proposed|submitted) it",
    "its author",
    example="When a proposal is adopted, the proposer gains 1 point.",
    unless=PERMITS,
)
add(
    "invoker",
    r"the player who invoked (?:@judgement|it)",
    "the invoker",
    example="The Judge is the player with the most points, other than the player who invoked judgement.",
)
add(
    "voter",
    r"(each|every|the|all) voters?",
    lambda found, lexicon: found[0] if is_named("voter", lexicon) else "each player who voted on it",
    example="When a proposal is adopted, each voter gains 1 point.",
    unless="of the voters",
)


@REWORDINGS.by(
    r"(?:(?:each|every) (?:member of|player (?:on|in))|(members of|players (?:on|in))) (?:the |team )?(\w+)(?:"
    rf" (?:{TEAMS}))?",
    example="Each cycle, each member of the Red team gains 1 point. There are two teams, Red and Blue.",
)
def _members(found: re.Match[str], lexicon: Lexicon) -> str:
    if not lexicon.quality("player", words_of(found[2])):
        return found[0]
    return f"{found[2]} players" if found[1] else f"each {found[2]} player"


@REWORDINGS.by(
    rf"is (not )?(?:on|in|a member of) (?:(?:a|any|either) (?:{TEAMS})|the (\w+) (?:{TEAMS}))",
    example="A player who is not on a team cannot vote. There are two teams, Red and Blue.",
)
def _on_a_team(found: re.Match[str], lexicon: Lexicon) -> str:
    meant = found[2] or " or ".join(teams(lexicon))
    return f"is {found[1] or ''}{meant}" if meant else found[0]


# How much

_DIE = rf"(?:(?:an?|one|({COUNT})) (?:(\w+)-sided )?(?:die|dice)|(?:an? )?(\d*)d(\d+))"


def _dice(found: re.Match[str]) -> str:
    count, sides = found[1] or found[3] or "1", found[2] or found[4] or "6"
    return f"{number(count.lower())}d{number(sides.lower())}" if re.fullmatch(rf"\d+|{COUNT}|twelve", sides) else "?"


@REWORDINGS.by(
    rf"rolls? {_DIE},? (?:and|to) (@gain~s|@lose~s) (?:that many (\w+)|the (?:result|total|number rolled)(?: in"
    r" (\w+))?)",
    example="Each cycle, each player rolls a die and gains that many points.",
)
def _rolls_and_gains(found: re.Match[str], lexicon: Lexicon) -> str:
    return f"{found[5]} {_dice(found)} {found[6] or found[7] or 'points'}"


@REWORDINGS.by(
    rf"(?:the speaker )?rolls? {_DIE}( for each player)?(?:,? and|;) ((?:its|the) author|that player)"
    r" (@gain~s|@lose~s) that many (\w+)",
    example="When a proposal is adopted, the Speaker rolls a die and its author gains that many points.",
)
def _speaker_rolls(found: re.Match[str], lexicon: Lexicon) -> str:
    return (
        f"{'each player' if found[5] and found[6] == 'that player' else found[6]} {found[7]} {_dice(found)} {found[8]}"
    )


add(
    "in_points",
    r"(@gain~s|@lose~s) ((?:twice |half |the )[^,]*) in (points)$",
    r"\1 \3 equal to \2",
    example="Each cycle, each player gains the number of Monks in points.",
)
add(
    "changes_by",
    r"(score|points) (?:changes?|(?:is|are) adjusted) by(?= .* minus)",
    r"\1 increases by",
    example="When a proposal is resolved, its author's score changes by the votes for it minus the votes against it.",
)
add(
    "whichever",
    r"is ([^,]+?) or ([^,]+), whichever is (?:(greater|higher|larger|more)|less|lower|smaller)",
    lambda found, _: f"is the {'greater' if found[3] else 'lesser'} of ({found[1]}) and ({found[2]})",
    example="Quorum is 20% of the players or 2, whichever is greater.",
)
add(
    "roll_of",
    rf"(?:a|the) roll of {_DIE}",
    lambda found, _: _dice(found),
    example="Each cycle, each player gains points equal to the roll of a six-sided die.",
)
add(
    "random_number_of",
    r"a random number of (\w+) (between \d+ and \d+|from \d+ to \d+)",
    r"\1 equal to a random number \2",
    example="Each cycle, each player gains a random number of points between 1 and 9.",
)
add(
    "percent_alone",
    r"((?:score|points) (?:is )?(?:@increase|@decrease)[sd]? by \d+%)(?! of)",
    r"\1 of eir points",
    example="Each cycle, each player's score increases by 10%.",
)


@REWORDINGS.by(
    r"(@gain~s|@lose~s) (\(?[\w+*/ -]{1,20}?\)?) (\w+), where ((?-i:[A-Z]) is .*)",
    example="When a proposal is adopted, its author gains 2N points, where N is the number of votes for it.",
)
def _letters(found: re.Match[str], lexicon: Lexicon) -> str:
    meanings = dict(re.findall(r"(?:^|,? and )([A-Z]) is (.+?)(?=,? and [A-Z] is |$)", found[4]))
    formula = re.sub(r"(?<=\d)(?=[A-Z(])", " times ", re.sub(r"([-+*/])", r" \1 ", found[2]))
    if set(re.findall(r"\b[A-Z]\b", formula)) != set(meanings):
        return found[0]
    formula = re.sub(r"\b[A-Z]\b", lambda letter: f"({meanings[letter[0]]})", formula)
    return f"{found[1]} {found[3]} equal to {formula}"


def _side(found: re.Match[str]) -> str:
    return FOR if (found["side"] or found["way"]).lower() == "for" else AGAINST


add(
    "for_each_vote",
    rf"({COUNT}|an?) (\w+) (?:for each|for every|per) {_SIDE}",
    lambda found, _: f"({_figure(found[1])} times {_side(found)}) {found[2]}",
    example="When a proposal is adopted, its author gains 1 point for each vote for it.",
)
add(
    "votes_on_a_side",
    rf"(?:(?:the )?number of|(?<!of\s)the|(?<=\()|(?<=minus\s)|(?<=-\s)) *{_SIDE}(?! than| as)",
    lambda found, _: _side(found),
    example="When a proposal is adopted, its author gains points equal to the votes for it.",
)
add(
    "votes_cast",
    r"(?:the number of|(?:all )?the|all) (?:votes(?: cast)?(?: (?:up)?on it)?|voters)(?="
    r" (?:are|is|must|to|in order)\b|,|$)",
    CAST,
    example="A proposal needs at least two thirds of the votes cast.",
)


def _figure(count: str) -> str:
    return "1" if count.lower() in ("a", "an") else count


@REWORDINGS.by(
    rf"({COUNT}|an?) (\w+) (?:for each|for every|per) (?:({COUNT}) )?((?:other )?\w+)( (?:that )?@e"
    r" (?:has|have|holds?|owns?))?",
    example="Each cycle, each player gains 1 point for every 3 Hats e holds.",
    unless=PERMITS,
)
def _for_each_held(found: re.Match[str], lexicon: Lexicon) -> str:
    if is_named(found[4], lexicon, "currency"):
        counted = f"eir {found[4]}"
    elif is_named(found[4].split()[-1], lexicon, "quality") or found[4].lower().endswith(("player", "players")):
        counted = f"the number of {found[4].removesuffix('s')}s"
    else:
        return found[0]
    counted = f"({counted} divided by {found[3]}, rounded towards zero)" if found[3] else counted
    return f"({_figure(found[1])} times {counted}) {found[2]}" if is_named(found[2], lexicon, "currency") else found[0]


@REWORDINGS.by(
    r"(than )?the (lowest|highest|average)(?: (score|number of points))?(?: (?:of|among)"
    r" (?:(?:the|all|any) )*(existing |other )?players?(?:' scores)?| in the game)?",
    example="Each cycle, each player with fewer points than the average gains 1 point.",
    unless="(?:players? with|has|from) the (?:lowest|highest)",
)
def _statistic(found: re.Match[str], lexicon: Lexicon) -> str:
    """A newcomer is no part of it."""
    rest = found.string[found.end() :]
    if not found[3] and not re.match(r"$|,| (?:gain|lose|get|receive)", rest):
        return found[0]
    others = found[4] == "other " or re.search(r"\b(?:joins|registers|enters|signs up)\b", found.string)
    return f"{found[1] or ''}(the {found[2]} points of {'the players other than em' if others else 'the players'})"


add(
    "fewer_points_than",
    r"(more|fewer|less) points than (?=\()",
    r"\1 than ",
    example="Each cycle, each player with more points than the average loses 1 point.",
)
add(
    "as_many_as",
    r"as many (\w+) as (the player with the \w+ \w+)",
    r"\1 equal to the highest \1 of \2",
    example="When a player joins, e gains as many points as the player with the most points.",
)
add(
    "same_score",
    r"the same (?:score|number of points) as (the player with the \w+ points)|a score equal to(?= \()",
    lambda found, _: f"points equal to the highest points of {found[1]}" if found[1] else "points equal to",
    example="New players start with the same score as the player with the fewest points.",
)
add(
    "all_scores",
    r"all (?:players' )?scores|(?<=,\s)scores",
    "each player's score",
    example="Each week, all scores are reset to 0.",
)
add(
    "halved",
    r"('s|@eir) (\w+) (?:is|are) (?:(halved)|doubled)",
    lambda found, _: f"{found[1]} {found[2]} is set to {'half of' if found[3] else 'twice'} eir {found[2]}",
    example="Each week, each player's score is halved.",
)
add(
    "to_a_minimum",
    rf"(@lose~s) ({COUNT}) (\w+),? (?:to a minimum of|but not below) (-?\d+|zero)",
    r"\1 \3 equal to the lesser of \2 and (the greater of 0 and (eir \3 minus \4))",
    example="When a proposal is rejected, its author loses 5 points, to a minimum of 0.",
)
