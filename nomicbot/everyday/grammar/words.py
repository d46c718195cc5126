"""Numbers, names, and the small words that the other parts share."""

import re
from collections.abc import Iterator
from fractions import Fraction

from nomicbot.everyday.drafts import Wording
from nomicbot.everyday.names import TEAMS
from nomicbot.everyday.parsing import Grammar, Parser
from nomicbot.everyday.terms import POINTS, Dice, Status
from nomicbot.everyday.tokens import QUOTED, words_of

g = Grammar()

MOST_DICE = 20
_TAKEN_VERBS = words_of("vote abstain retract forfeit register deregister submit propose invoke judge")
_TEAM_WORDS = words_of(TEAMS.replace("|", " "))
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
    if parser.words[at] in _TEAM_WORDS and (found := parser.names.teams()):
        yield at + 1, found


@g.terminal("no status")
def no_status(parser: Parser, at: int) -> Iterator[tuple[int, bool]]:
    """A rule may have given a word such as "leader" a meaning of its own."""
    if not any(parser.names.statuses.at(parser.words, at)):
        yield at, True


@g.terminal("only points")
def only_points(parser: Parser, at: int) -> Iterator[tuple[int, bool]]:
    """A rule that names no other currency can leave the unit unsaid."""
    if parser.names.has_only_points():
        yield at, True


def _looks_for(part: str, words: str) -> None:
    """A part of no length, which is there if the rule has one of these words anywhere."""
    forms = words_of(words)
    g.terminal(part)(lambda parser, at: [] if forms.isdisjoint(parser.names.words) else [(at, True)])


_looks_for("about own proposals", "own author")
_looks_for("about voting", "voter")
_looks_for("about dice", "roll~ throw~ die dice")
g.terminal("no dice")(lambda parser, at: [] if parser.read("about dice", at) else [(at, True)])
_looks_for("about proposals", "proposal")
_looks_for("about buying", "buy~ purchase~")
_looks_for("about joining", "join~")

g.means("leader", True, "<no status> leader [in point | on point]", "<no status> front runner")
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
g.means("balance", POINTS, "[total|overall] score", "<only points> <no dice> total|tally|balance")

g.means("period", "cycle", "[single|one|given|game] cycle")
g.means("period", "week", "[single|one|given|calendar] week")
g.means("period", "day", "[single|one|given|game] day")
g.same("per", "(per | a | each | in|during|within|for (a | each | any [one] | one | the same)) {period}")
g.means("per", "game", "(per | a | in|during the [whole|entire] | in a) game", "ever", "in total|all")
g.means("this period", lambda period: period, "[in|during] (this|that [same] | the same|current) {period}")

g.means(
    "at most",
    "<=",
    "at most",
    "up to",
    "no|not|never more [often|frequently] than",
    "not exceeding",
    "not to exceed",
    "[a] maximum|max|limit of",
    "maximum|max",
    "up to a maximum|total|limit of",
)
g.means("at least", ">=", "at least", "no|not fewer than", "a minimum of")
g.same("op", "{op:at most}", "{op:at least}")
g.means("op", ">=", "at or above|over", "(greater|more than or equal to | equal to or greater|more than)", "not below")
g.means("op", "<=", "at or below|under", "(fewer than or equal to | equal to or fewer than)", "not above")
g.means("op", ">", "[strictly] more|greater|higher than", "over|above", "in excess of")
g.means("op", "<", "[strictly] fewer|lower than", "under|below")
g.means("op", "=", "exactly|precisely", "equal to")
g.means("or more", ">=", "or more|higher|greater|above|over|better")
g.means("or more", "<=", "or fewer|lower|below|under|worse")

g.means("rounding", "up", "round~ [any] [fraction] up|upward", "[with] [any] fraction rounded up")
g.means("rounding", "down", "round~ [any] [fraction] down|downward", "[with] [any] fraction rounded down")
g.means("rounding", "to the nearest", "round~ [off] to the nearest <whole number>")
g.means("rounding", "towards zero", "round~ towards zero|0", "ignoring|dropping|discarding [any] fraction|remainder")
g.means("whole number", True, "(whole number|point|player|vote | integer | point)")
g.same("rounded", "{rounding} [to (the nearest|next | a) <whole number>] [if necessary|needed]")

g.means("not", True, "not|never")
g.means("that", True, "who|that|which")
g.means("has", True, "[currently|ever|still|already|then|now] has~|hold~|own~|possess~")
g.means("it", True, "it", "(the | that | this | the same | such a | said) proposal")
g.means("a proposal", True, "[a|any|each|all|the|that] [new|future|given] proposal", "it")
g.means(
    "own proposal",
    True,
    "[(one|any|each|all) of | all] eir [own] proposal",
    "a|any|each|all proposal (of eir own | <by em> | of which e is the author)",
)
g.means("by em", True, "[<that>] e [emself] [has] <submit> [emself]", "[<submit>] by em", "of eirs|theirs|yours")
g.means("submit", True, "make~|submit~|propose~|author~|write~|file~|create~|publish~", "put forward")
g.means("case", True, "[a|the|that|any|each|eir] (dispute|case|statement|cfj|question | call for judgement)", "it")
g.means(
    "voting period", True, "[the | its | eir | a|the|that proposal 's] voting [period|window] [on|for|of <a proposal>]"
)
g.means("start", True, "[the] [very] start|beginning|opening|dawn|top|outset|commencement")
g.means("end", True, "[the] [very] end|close|conclusion|finish")
g.means("starts", True, "[has] start~|begin~|open~|commence~|dawn~")
g.means("ends", True, "[has] end~|close~|finish~|conclude~|expire~", "is over|up", "come~|draw~ to a end|close")
g.means(
    "deemed",
    True,
    "[shall] [automatically|always] is [automatically|always] "
    "deemed|considered|counted|treated|assumed|taken|presumed|recorded|regarded|held|understood",
)
g.means("adopted", True, "adopted|passed|accepted|approved|enacted|carried", "voted in|through")
g.means("rejected", True, "rejected|defeated|failed", "voted|turned|shot|struck down", "not adopted|passed")
g.means(
    "passes",
    True,
    "(is | get~ | has been | end~ up [being] | go~ on to is) "
    "[just|later|then|eventually|successfully|subsequently|ultimately|nevertheless] <adopted> [anyway]",
)
g.means(
    "passes", True, "[has|later|then|eventually|ultimately | go~ on to | end~ up] (pass~|succeed~|carry | go~ through)"
)
g.means(
    "fails",
    True,
    "(is | get~ | has been | end~ up [being] | go~ on to is) "
    "[later|then|eventually|subsequently|ultimately|nevertheless] <rejected> [anyway]",
    "[has|later|then|eventually|ultimately | go~ on to | end~ up] fail~",
)
g.means("fails", True, "(does not | fail~ to) (pass | is|get adopted)")
g.means("choice", "for", "for|yes|aye|yea", "in favour|support [of]", "in its favour|support")
g.means("choice", "against", "against|no|nay", "in opposition [to]")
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


@g.terminal("back from")
def back_from(parser: Parser, at: int) -> Iterator[tuple[int, Status]]:
    """Whoever is back "from Vacation" was "on Vacation"."""
    for word in ("on", "in") if parser.words[at] == "from" else ():
        yield from parser.names.statuses.at([*parser.words[:at], word, *parser.words[at + 1 :]], at)


@g.terminal("quoted")
def quoted(parser: Parser, at: int) -> Iterator[tuple[int, Wording]]:
    if (start := parser.tokens[at].start) and (found := QUOTED.match(parser.sentence, start - 1)):
        if parser.words[at + 1] in _TAKEN_VERBS:
            return
        yield parser.place_after(found.end()), Wording(found[1].strip())


@g.terminal("unquantified")
def unquantified(parser: Parser, at: int) -> Iterator[tuple[int, bool]]:
    """ "To Monks" leaves the giver to choose one, which "to each Monk" does not."""
    if parser.words[at] not in ("each", "all", "everyone"):
        yield at, True


@g.terminal("not for")
def not_for(parser: Parser, at: int) -> Iterator[tuple[int, bool]]:
    """To trade one thing "for" another, or "to gain" it, is an exchange and no gift."""
    if not {"for", "to", "at"} & set(parser.words[at : at + 1]) and "for" not in parser.words[at:]:
        yield at, True
