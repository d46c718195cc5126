"""Numbers, names, and the small words that the other parts share."""

import re
from collections.abc import Iterator
from fractions import Fraction

from nomicbot.everyday.parsing import Grammar, Parser
from nomicbot.everyday.terms import POINTS, Dice, Status

g = Grammar()

MOST_DICE = 20
_ORDINALS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}


@g.terminal("integer")
def integer(parser: Parser, at: int) -> Iterator[tuple[int, int]]:
    if (value := parser.tokens[at].value) is not None:
        yield at + 1, value


@g.terminal("ratio")
def ratio(parser: Parser, at: int) -> Iterator[tuple[int, tuple[str, Fraction]]]:
    if (found := re.fullmatch(r"(\d+)([./:])(\d+)", parser.words[at])) and (found[2] == "." or int(found[3])):
        yield at + 1, (found[2], Fraction(found[0].replace(":", "/")))


@g.terminal("dice notation")
def dice_notation(parser: Parser, at: int) -> Iterator[tuple[int, Dice]]:
    found = re.fullmatch(r"(\d*)d(\d+)", parser.words[at])
    if found and int(found[2]) and 0 < int(found[1] or 1) <= MOST_DICE:
        yield at + 1, Dice(int(found[2]), int(found[1] or 1))


@g.terminal("currency")
def currency(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    return ((end, found.plural) for end, found in parser.names.assets.at(parser.words, at))


@g.terminal("status name")
def status_name(parser: Parser, at: int) -> Iterator[tuple[int, Status]]:
    return parser.names.statuses.at(parser.words, at)


@g.terminal("nickname")
def nickname(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    """A player who is called Nobody or Judge cannot be meant."""
    if parser.words[at] not in g.lexicon:
        yield from parser.names.players.at(parser.words, at)


@g.terminal("teams")
def teams(parser: Parser, at: int) -> Iterator[tuple[int, tuple[Status, ...]]]:
    if parser.words[at] in ("team", "teams", "faction", "factions") and (found := parser.names.teams()):
        yield at + 1, found


@g.terminal("no status")
def no_status(parser: Parser, at: int) -> Iterator[tuple[int, bool]]:
    """A rule may have given a word such as "leader" a meaning of its own."""
    if not any(parser.names.statuses.at(parser.words, at)):
        yield at, True


g.means("leader", True, "<no status> leader")
g.means("number", lambda integer: integer if integer >= 0 else None, "{integer}")
g.same("signed", "{integer}")
g.means("signed", lambda number: -number, "minus|negative {number}")
g.same("count", "{number}")
g.means("count", 1, "a [single]", "one single")
g.means("decimal", lambda ratio: ratio[1] if ratio[0] == "." else None, "{ratio}")
g.means("decimal", lambda number: Fraction(number), "{number}")

for _word, _parts in _ORDINALS.items():
    g.means("part", _parts, _word)
g.means("share", lambda part, count=1: Fraction(count, part), "[{count}] {part}")
g.means("share", lambda decimal: decimal / 100, "{decimal} %")
g.means("share", lambda ratio: ratio[1] if ratio[0] == "/" else None, "{ratio} [rd|th]")
g.means("multiple", Fraction(2), "twice|double")
g.means("multiple", Fraction(3), "thrice|triple")
g.same("multiple", "{decimal} times|x")
g.same("times", "{number} time")
g.means("times", 1, "once", "a single time")
g.means("times", 2, "twice")
g.means("times", 3, "thrice")

g.same("asset", "{currency}")
g.same("balance", "{currency} [total|balance|holding|count|score]", "number|total|balance|amount of {currency}")
g.means("balance", POINTS, "[total] score")

g.means("period", "cycle", "[single|one|given] cycle")
g.means("period", "week", "[single|one|given|calendar] week")
g.same("per", "(per | a | each | in|during|within (a | each | any [one] | one | the same)) {period}")
g.means("per", "game", "(per | a | in|during the [whole|entire] | in a) game", "ever", "in total|all")

g.means("at most", "<=", "at most", "up to", "no|not more than", "a maximum|max|limit of", "up to a maximum|total of")
g.means("at least", ">=", "at least", "no|not fewer than", "a minimum of")
g.same("op", "{op:at most}", "{op:at least}")
g.means("op", ">=", "at or above|over", "(greater|more than or equal to | equal to or greater|more than)", "not below")
g.means("op", "<=", "at or below|under", "(fewer than or equal to | equal to or fewer than)", "not above")
g.means("op", ">", "[strictly] more|greater|higher than", "over|above", "in excess of")
g.means("op", "<", "[strictly] fewer|lower than", "under|below")
g.means("op", "=", "exactly|precisely", "equal to")
g.means("or more", ">=", "or more|higher|greater|above|over|better")
g.means("or more", "<=", "or fewer|lower|below|under|worse")

g.means("rounding", "up", "round~ up|upward")
g.means("rounding", "down", "round~ down|downward")
g.means("rounding", "to the nearest", "round~ [off] to the nearest <whole number>")
g.means("rounding", "towards zero", "round~ towards zero|0", "ignoring|dropping|discarding [any] fraction|remainder")
g.means("whole number", True, "(whole number|point|player|vote | integer | point)")
g.same("rounded", "{rounding} [to (the nearest|next | a) <whole number>] [if necessary|needed]")

g.means("not", True, "not|never")
g.means("that", True, "who|that|which")
g.means("has", True, "[currently|ever|still|already|then] has~|hold~|own~|possess~")
g.means("it", True, "it", "(the | that | this | the same | such a | said) proposal")
g.means("a proposal", True, "[a|any|each|all|the|that] [new] proposal", "it")
g.means("own proposal", True, "[(one|any|each) of] eir [own] proposal", "a|any proposal (of eir own | <by em>)")
g.means("by em", True, "[<that>] e [has] <submit>", "[<submit>] by em", "of eirs|theirs|yours")
g.means("submit", True, "make~|submit~|propose~|author~|write~|file~|create~|publish~", "put forward")
g.means("case", True, "[a|the|that|any|each|eir] (case|statement|cfj|question | call for judgement)", "it")
g.means("voting period", True, "[the | its | eir | a|the|that proposal 's] voting [period] [on|for|of <a proposal>]")
g.means("start", True, "[the] [very] start|beginning|opening")
g.means("end", True, "[the] [very] end|close|conclusion")
g.means("starts", True, "start~|begin~|open~|commence~")
g.means("ends", True, "[has] end~|close~|finish~|conclude~|expire~", "is over")
g.means("deemed", True, "is [automatically|always] deemed|considered|counted|treated|assumed|taken|presumed|recorded")
g.means("adopted", True, "adopted|passed|accepted|approved|enacted|carried")
g.means("rejected", True, "rejected|defeated|failed", "voted down", "not adopted|passed")
g.means("passes", True, "(is | get~ | has been | end~ up [being]) [later|then|eventually|successfully] <adopted>")
g.means("passes", True, "[has|later] pass~|succeed~|carry")
g.means("fails", True, "(is | get~ | has been | end~ up [being]) [later|then|eventually] <rejected>", "[has] fail~")
g.means("fails", True, "(does not | fail~ to) (pass | is|get adopted)")
g.means("choice", "for", "for|yes|aye|yea", "in favour|support [of]")
g.means("choice", "against", "against|no|nay")
g.means("abstention", "abstain", "abstain|present|abstention")
for _verdict in ("TRUE", "FALSE", "UNDECIDED", "DISMISSED"):
    g.means("verdict", _verdict, _verdict.lower())
g.joins("verdicts", "{verdict} {more:another verdict}*")
g.same("another verdict", "(or | ,) {verdict}")


@g.terminal("ing")
def gerund_ahead(parser: Parser, at: int) -> Iterator[tuple[int, bool]]:
    if parser.words[at].endswith("ing"):
        yield at, True


@g.terminal("known verb")
def known_verb(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    return parser.names.verbs.at(parser.words, at)


@g.terminal("the teams")
def all_teams(parser: Parser, at: int) -> Iterator[tuple[int, tuple[Status, ...]]]:
    if found := parser.names.teams():
        yield at, found


@g.terminal("opposite of")
def opposite_of(parser: Parser, at: int) -> Iterator[tuple[int, Status]]:
    """Whoever is not inactive is active."""
    if status := parser.names.opposite(parser.words[at]):
        yield at + 1, status
