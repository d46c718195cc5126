"""Currencies and statuses: how a rule introduces them, and what it says of them."""

from collections.abc import Iterator

from nomicbot.everyday.clauses import Currency, Deed, Endowment, Exclusive, Roster, Seats, Set, Take, Trigger
from nomicbot.everyday.drafts import IT, Items, Qualifier, Quantity, Remark
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.names import LONGEST, singular
from nomicbot.everyday.parsing import Parser
from nomicbot.everyday.terms import EACH, POINTS, Amount, Holds, Named, Number, Status, Who
from nomicbot.everyday.tokens import spellings

LONGEST_NAME = 40
_NEVER_IN_A_NAME = {
    form
    for word in [
        "a",
        "all",
        "also",
        "another",
        "both",
        "either",
        "and",
        "any",
        "anyone",
        "as",
        "at",
        "by",
        "called",
        "can",
        "each",
        "e",
        "eir",
        "em",
        "everyone",
        "for",
        "from",
        "has",
        "how",
        "if",
        "in",
        "is",
        "it",
        "its",
        "known",
        "named",
        "new",
        "no",
        "nobody",
        "not",
        "of",
        "on",
        "only",
        "or",
        "other",
        "shall",
        "some",
        "such",
        "than",
        "that",
        "the",
        "there",
        "these",
        "this",
        "those",
        "to",
        "unless",
        "until",
        "what",
        "when",
        "which",
        "while",
        "who",
        "whose",
        "with",
        "without",
        "does",
        "player",
        "proposal",
        "rule",
        "vote",
        "cycle",
        "week",
        "game",
        "currency",
    ]
    for form in spellings(word)
}
_MEANS_MORE = {
    "speaker",
    "judge",
    "author",
    "winner",
    "loser",
    "referee",
    "lexicographor",
    "point",
    "score",
    "quorum",
    "eliminated",
    "banned",
    "expelled",
    "suspended",
    "disqualified",
    "removed",
    "deregistered",
    "out",
    "void",
    "kicked",
    "ejected",
    "exiled",
    "banished",
    "dead",
    "victor",
    "victorious",
    "member",
    "team",
    "office",
    "status",
    "mutable",
    "immutable",
    "silenced",
    "muted",
    "disenfranchised",
    "ineligible",
}
"""Words that promise more than a mere status would deliver."""


@g.terminal("new")
def new(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    """A name where the sentence says that it is one: words in capitals, or one word or two that end in a plural."""
    for end in range(at + 1, min(at + LONGEST, len(parser.words))):
        token = parser.tokens[end - 1]
        if token.word in _NEVER_IN_A_NAME or not token.text.isalpha() or (end > at + 1 and token.pause):
            return
        run = parser.tokens[at:end]
        name = parser.sentence[run[0].start : token.start + len(token.text)]
        fits = len(run) == 1 or all(word.text[0].isupper() for word in run) or (len(run) == 2 and name.endswith("s"))
        if fits and len(name) <= LONGEST_NAME and name.replace(" ", "").replace("-", "").isalpha():
            yield end, name


@g.terminal("novel")
def novel(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    """A name that is only used, never declared: the longest run in capitals, or one word that means nothing else."""
    names = [(end, name) for end, name in new(parser, at) if singular(name.lower()) not in _MEANS_MORE]
    capitals = [(end, name) for end, name in names if all(word[0].isupper() for word in name.split())]
    yield from capitals[-1:] or [
        found for found in names[:1] if found[0] == at + 1 and parser.words[at] not in g.lexicon
    ]


@g.terminal("proper")
def proper(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    """With no article to show that it is a name, it must be in capitals or be used again."""
    for end, name in novel(parser, at):
        if name[0].isupper() or parser.names.words.count(name.lower()) > 1:
            yield end, name


@g.terminal("new verb")
def new_verb(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    word = parser.words[at]
    if word.isalpha() and word not in g.lexicon and len(word) <= LONGEST_NAME and not word.endswith("ly"):
        yield at + 1, word


@g.terminal("uncounted")
def uncounted(parser: Parser, at: int) -> Iterator[tuple[int, Currency]]:
    return ((end, parser.names.currency(name, False)) for end, name in new(parser, at))


@g.terminal("counted name")
def counted(parser: Parser, at: int) -> Iterator[tuple[int, Currency]]:
    return ((end, parser.names.currency(name, True)) for end, name in new(parser, at))


def _team(name: str) -> Status:
    words = name.split()
    return Status(" ".join(word for word in words if word.lower() not in ("team", "faction")) or name, "team")


def _roster(name: str, kind: str = "noun") -> Items:
    return (Roster(Status(singular(name) if kind == "noun" else name, kind)),)  # type: ignore[arg-type]


# Declarations, which are also looked for before the sentences are read, to learn their names

g.means(
    "money",
    True,
    "[new|second|game|tradable] currency|asset|resource|commodity",
    "[new] kind|type|form|unit of currency|token|asset|money",
)
g.means(
    "of the game",
    True,
    "of|in the|this game",
    "[<that>] player [can] hold|own|has|collect",
    "held|owned by player",
    "[<that> is] tracked|recorded|kept by the speaker",
    "(separate|distinct from | besides | alongside) point",
)
g.means("called", True, "called|named", "known as", ",")
g.same("money name", "{currency:uncounted}", "a|the {currency:counted name}")
g.joins("monies", "{currency:money name} {more:and money}*")
g.same("and money", "(and | ,) {currency:money name}")
g.joins(
    "introduction",
    "{monies} [shall] is [hereby|now] [established|created|introduced as] [a|the|both] [game 's] <money> <of the game>*",
)
g.joins(
    "introduction",
    "(there (is|exist | shall is) | the|this game has | this rule creates|establishes|introduces | create|introduce) (a | <number>) <money> <called> {monies} <of the game>*",
)
g.joins(
    "introduction",
    "(a <money> <called> {monies} (exists | is [hereby] created|established|introduced) | the [game 's] currency [of the game] is [called] {monies})",
)
g.joins(
    "introduction",
    "(each player | players) has|hold|own (a [whole] number|amount|balance|stock|supply of) {currency:uncounted} [<that> is a <money>]",
)
g.means(
    "introduction",
    lambda currency, signed: (currency, Endowment(currency.plural, Number(signed))),
    "(each player | players) has|hold|own a [whole] number|amount|balance|stock|supply of {currency:uncounted} <initially> {signed}",
)
g.means("initially", True, "[<that>] (initially | is initially | start~|begin~ at|from)")

g.means("team name", lambda new: _team(new), "[the] [team] {new} [team|faction]")
g.means("team roster", lambda team: Roster(team), "{team:team name}")
g.joins("team list", "{team:team roster} {more:and team}*")
g.same("and team", "(and | ,) {team:team roster}")
g.joins(
    "introduction",
    "(there is | the game has | [the] player is divided|split into) <number> team|faction [<called>] {teams:team list}",
    "the [<number>] team|faction is {teams:team list}",
)
g.joins(
    "introduction",
    "{teams:team list} is [the] [a | <number>] team|faction",
    "there is a team|faction <called> {team:team roster}",
)
g.means(
    "introduction",
    lambda new: _roster(new, "office"),
    "[the] [office|position|post of [the]] {new} is a [new] office|position|post",
    "there (is|exist | shall is) a [new] office|position|post (<called> | of) [the] {new}",
)
g.means(
    "introduction",
    lambda new: _roster(new, "office"),
    "the office|position|post of [the] {new} (exists | is [hereby] created|established)",
)
g.means(
    "introduction",
    lambda new: _roster(new),
    "[a | being a] {new} is a [new|player] status|title|role|rank [<of the game>]",
    "there (is|exist) a [new] status|title|role|rank (<called> | of) {new}",
)
g.means(
    "introduction",
    lambda new: _roster(new, "group"),
    "[the] {new} is a group|club|guild|society|party [of player]",
    "there is a group|club|guild|society|party <called> [the] {new}",
)
g.same("declaration", "{introduction}")

# Uses that bring a name with them

g.means(
    "comes to be",
    True,
    "become~|is",
    "is made|named|declared|appointed|crowned|called|designated|considered",
    "is known as",
    "declare|make|name|appoint|proclaim emself [as | to be]",
    "appoint|name|make|declare|designate another player [as]",
)
g.means(
    "mention",
    lambda name: Status(name),
    "(<comes to be> [either] | cease to be | stop being) a {name:novel}",
    "or a {name:proper}",
    "(status|rank|role of) {name:novel}",
    "gain|take|get|receive the {name:novel} status",
)
g.means(
    "mention",
    lambda name: Status(name, "office"),
    "(<comes to be> the | office|title|position|post of [the]) {name:novel}",
    "is the first {name:novel}",
    "claim|take|seize|hold|buy the {name:proper}",
)
g.means(
    "mention",
    lambda name: Status(name, "adjective"),
    "<comes to be> {name:proper}",
    "can (become|go | declare emself) [<novel> or] {name:novel}",
    "become~ {name:novel} by announcement",
)
g.means(
    "mention",
    lambda name: (
        _team(name) if name.lower().endswith(" team") or name.lower().startswith("team ") else Status(name, "group")
    ),
    "(join~ [either | or|and leave|quit] | or) [the] {name:proper}",
)
g.means("mention", lambda name: _team(name), "(join~ [either] | or) ([the] {name:novel} team | team {name:novel})")
g.means("mention", lambda name: Status(singular(name)), "a {name:proper} is a|any player")
g.means("mention", lambda name: Status(name, "office"), "the {name:proper} is (the|whichever player | whoever)")
g.means(
    "verb mention",
    lambda verb: verb,
    "can [<quota>] {verb:new verb} [another player] [<quota>] <announced>",
    "can <announced> {verb:new verb}",
)

# What is said of them


def _endowment(quantities: tuple[Quantity, ...], newcomers: bool = False) -> Items:
    return tuple(
        Endowment(quantity.asset, quantity.amount, newcomers or quantity.asset == POINTS) for quantity in quantities
    )


def _kept(who: Who, asset: str, level: tuple[str, Amount]) -> Items | None:
    """A holding that strays past a limit is put back."""
    op, amount = level
    if op not in ("<", ">") or who.role not in ("each", "some") or not isinstance(amount, Number):
        return None
    strayed = Who("each", (*who.tests, Holds(asset, "<" if op == "<" else ">", amount)))
    return (Trigger("always", (Deed(strayed, (Set(asset, amount),)),)),)


def _defined(status: Status, who: Who) -> Items | None:
    return (
        (Roster(status, Who("each", who.tests)),)
        if who.role in ("each", "some") and who.tests and not who.random
        else None
    )


g.means(
    "start with",
    True,
    "[shall] start|begin [the game | play | out | off] with|at",
    "initially has|hold",
    "join [the game] with",
    "enter the game with",
)
g.means("on joining", True, "when e join|register [the game]", "when e become a player", "on|upon joining [the game]")
g.means(
    "declaration",
    _endowment,
    "(each player | [all] player | everyone | a player | e) <start with> {quantities}",
    "initially each player has {quantities}",
)
g.means(
    "declaration",
    lambda quantities: _endowment(quantities, True),
    "(<newcomer> | [a|each|any] player who joins|registers [the game] [later] | when a [new] player joins|registers [the game] e) <start with> {quantities} [instead of <number>]",
)
g.means(
    "declaration",
    lambda quantities: _endowment(quantities, True),
    "(each|a player | player) <start with> {quantities} <on joining>",
)
g.means(
    "declaration",
    lambda balance, value: _endowment((Quantity(balance, value),), True),
    "<newcomer> 's [starting|initial] {balance} (start|begin at | is [set|equal to]) {value}",
)
g.means(
    "declaration",
    lambda balance, value: _endowment((Quantity(balance, value),)),
    "(each|a player 's | eir | all) {balance} (start|begin at | is initially) {value}",
)

g.means("strays", lambda op, value: (op, value), "({op:crosses} | is|become|go {op}) {value}")
g.means("strays", ("<", Number(0)), "is|become|go negative")
g.means(
    "declaration",
    _kept,
    "({who:owner} {asset:balance} can|shall <not> | {who:owner} {asset:balance} never | no {who:head} 's {asset:balance} can|shall [ever]) {level:strays}",
)
g.means(
    "declaration",
    lambda asset, level: _kept(EACH, asset, level),
    "([a] {asset:balance} (can|shall <not> | never) | no {asset:balance} can|shall [ever]) {level:strays}",
)
g.means(
    "declaration",
    lambda who, holding: (
        _kept(who, holding.asset, (holding.op, holding.amount)) if isinstance(holding, Holds) else None
    ),
    "({who} can|shall <not> | {who:nobody} can|shall [ever]) <has> {holding} [<at a time>]",
)
g.means(
    "declaration",
    lambda who, op, signed, asset: _kept(who, asset, (op, Number(signed))),
    "({who} can|shall <not> | {who:nobody} can|shall [ever]) {op:crosses} {signed} {asset}",
)
g.means(
    "declaration",
    lambda who, number, asset: _kept(who, asset, (">", Number(number))),
    "{who} can <has> <at most> {number} {asset} [<at a time>]",
)
g.means(
    "declaration",
    lambda asset, number: _kept(EACH, asset, (">", Number(number))),
    "{asset:balance} is capped at {number} [<asset>] [per player]",
    "the maximum {asset:balance} is {number}",
)

g.means("declaration", _defined, "{status} is [defined as] {who:simple who}")
g.means("seats", lambda count: count, "(only | <at most>) {count}")
g.means(
    "declaration",
    lambda status, seats: (Seats(status, seats),),
    "there (can is | is) {seats} {status:status name} [<at a time>]",
    "{seats} player can (is|hold {status} | is on|in {status:team}) [<at a time>]",
)
g.means(
    "declaration",
    lambda status, count: (Seats(status, count),),
    "there (can <not> is more than | is never more than | can only is) {count} {status:status name} [<at a time>]",
    "{status} can (is held by | has) (only | <at most>) {count} player|member|holder [<at a time>]",
)
g.means("declaration", lambda seats: (Seats(IT, seats),), "{seats} player can hold <the status> [<at a time>]")
g.means("one team", lambda teams: teams, "(on|in|of|to) (more than one | two | both | multiple) {teams}")
g.means(
    "declaration",
    lambda teams: (Exclusive(teams),),
    "([a] player can|shall <not> | (no player | nobody) can|shall) (is [a member] | belong) {teams:one team} [<at a time>]",
)
g.means(
    "declaration",
    lambda teams: (Exclusive(teams),),
    "[a|each] player [can] (only (is [a member] | belong) on|in|of|to | (is [a member] | belong) on|in|of|to (only | <at most>)) one {teams} [<at a time>]",
)
g.means(
    "declaration",
    lambda one, other: (Exclusive((one, other)),),
    "([a] player can|shall <not> | (no player | nobody) can|shall) is [both] {one:status} and {other:status} [<at a time>]",
)
g.means(
    "declaration",
    lambda teams: (Exclusive(teams, True),),
    "joining a|one {teams} (means leaving | removes (em | a|the player) from | leaves) (the|any other [one|team] | eir old|previous|current team)",
)

# Remarks that ask nothing of the bot beyond what it does anyway

g.same(
    "holdings",
    "[each player 's | all | the] {balance}",
    "how many {asset} each player <has>",
    "[each] player 's {balance}",
    "the {balance} (of | held by) each player",
)
g.means(
    "records",
    True,
    "<holdings>",
    "(who is|hold <status> | [the|all] <status name> | [team] membership | em | it | the teams)",
    "a list of [the|all] <status name>",
)
g.means(
    "in reports", True, "in (the|eir|each) [weekly] report", "in the speaker 's [weekly] report", "each week", "weekly"
)
g.means(
    "declaration",
    (Remark(),),
    "the speaker [shall] (track|record|report|list|publish|maintain | keep [track of | a record of]) <records> [<in reports>]",
)
g.means(
    "declaration",
    (Remark(),),
    "(<records> | e) [shall] is tracked|recorded|reported|listed|kept (by the speaker [<in reports>] | <in reports>)",
)
g.means(
    "declaration",
    (Remark(),),
    "([a player 's] <balance> | this) can (is|go|become negative | <falls> below zero|0 | (take|make) (a|eir score | a player | em) (negative | below zero|0))",
)
g.means(
    "declaration",
    (Remark(),),
    "this rule is (called|titled|named|entitled | known as) [the] <new>",
    "<asset> is not point",
    "<asset> does not count towards (winning | [a player 's] score)",
)
g.means(
    "declaration",
    (Remark("Roster"),),
    "(initially | at first) (nobody | no player) (is <being> | holds <the status>)",
    "(nobody | no player) (is <being> | holds <the status>) (initially | at first)",
    "(<the status> | <status>) (is initially | starts [out]) vacant",
)
g.means(
    "declaration",
    (Remark("Roster"),),
    "[all] player (start|begin [out] | is initially) (on no team | without a team | not <being>)",
)
g.means(
    "declaration",
    lambda nickname, status: (Trigger("enacted", (Deed(Who("each", (Named(nickname),)), (Take(status),)),)),),
    "{nickname} is (the first|initial {status:status name} | initially {status})",
    "the first|initial {status:status name} is {nickname}",
    "initially ({nickname} is {status} | {status} is {nickname})",
)
g.means("mention", lambda name: Status(name, "adjective"), "(can go|is | declare emself [to be]) {name:away}")


@g.terminal("away")
def away(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    """ "On Vacation", but not "on the Red team"."""
    if parser.words[at] in ("on", "in") and not any(parser.names.statuses.at(parser.words, at + 1)):
        names = [
            *novel(parser, at + 1),
            *([(at + 2, parser.tokens[at + 1].text)] if parser.words[at + 1] == "leave" else []),
        ]
        yield from ((end, f"{parser.tokens[at].text} {name}") for end, name in names[:1])


g.means(
    "rider",
    Qualifier("exclusive"),
    "[e | a player] [can|shall] not [is|join|hold] (both | more than one [of em]) [<at a time>]",
    "(nobody | no player) can is|join both [<at a time>]",
)
g.means(
    "declaration",
    lambda seats: (Seats(IT, seats),),
    "(which | it) [can is held by] {seats} player [can hold] [<at a time>]",
)
g.means(
    "declaration",
    (Remark(),),
    "[a|each] player is [either] (<opposite of> or <status> | <status> or <opposite of>)",
    "[all|each|new] player (is initially | start|begin [out] [as]) <opposite of>",
    "[all|each] player is <opposite of> (by default | initially)",
)
