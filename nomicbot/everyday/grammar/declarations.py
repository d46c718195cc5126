"""How a rule introduces a currency, a status or a verb. These are looked for first, to learn the names."""

import re
from collections.abc import Iterator

from nomicbot.everyday.clauses import Currency, Endowment, Roster
from nomicbot.everyday.drafts import Items
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.names import TEAMS, singular
from nomicbot.everyday.parsing import Parser
from nomicbot.everyday.terms import Number, Status
from nomicbot.everyday.tokens import words_of

LONGEST_NAME = 40
_NEVER_IN_A_NAME = words_of("""
    a all also another both either and any anyone as at by called can each e eir em everyone for from has how if in
    is it its known let plural named new no nobody not of on only or other shall some such than that the there these
    this those to unless until what when which while who whose with without does player proposal rule vote cycle week
    game currency
""")
# Words that promise more than a mere status would deliver.
_MEANS_MORE = words_of("""
    author banished banned dead deregistered disenfranchised disqualified ejected eliminated exiled expelled
    immutable ineligible judge kicked lexicographor loser member mutable muted office out point quorum referee
    removed score silenced speaker status suspended team victor victorious void winner
""")
_ONE_HOLDER = frozenset({"most", "highest", "fewest", "lowest", "vacant", "holder", "previous", "nobody", "office"})
# The grammar has these only as nouns, or with an object.
_ALSO_VERBS = frozenset({"work", "mine", "harvest", "gather", "eat", "spam", "camp", "party", "welcome"})


_TITLE = re.compile(r"(?P<head>[A-Z][a-z]+) of (?:the )?(?P<tail>[A-Z][a-z]+(?: [A-Z][a-z]+)?)\b")
_SPANS = ("week", "cycle", "day")


def _title(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    """ "Keeper of the Seal" is one name, whereas "Member of the Guild" and "Office of Mayor" only contain one."""
    head, found = parser.words[at], _TITLE.match(parser.sentence, parser.tokens[at].start)
    if found and head not in _MEANS_MORE and len(found[0]) <= LONGEST_NAME:
        tail = found["tail"].lower()
        is_noun = head in ("order", "house") or not (head in g.lexicon or head.endswith("ed"))
        # "Champion of the Game" may be its winner.
        is_plain = tail in _SPANS or tail not in _NEVER_IN_A_NAME | _MEANS_MORE
        if (is_noun and is_plain) or (head == "player" and tail in _SPANS):
            yield at + len(found[0].split()), found[0]


@g.terminal("new")
def new(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    yield from _plain_names(parser, at)
    yield from _title(parser, at)


def _plain_names(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    """Where the sentence says that it is a name: words in capitals, or one word or two that end in a plural."""
    for end in range(at + 1, min(at + 4, len(parser.words))):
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
    if _is_pastime(parser, at):
        return
    names = [(end, name) for end, name in new(parser, at) if singular(name.lower()) not in _MEANS_MORE]
    capitals = [(end, name) for end, name in names if name[0].isupper() and name.split()[-1][0].isupper()]
    yield from capitals[-1:] or [
        found for found in names[:1] if found[0] == at + 1 and parser.words[at] not in g.lexicon
    ]


@g.terminal("proper")
def proper(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    """With no article to show that it is a name, it must be in capitals or be used again."""
    for end, name in novel(parser, at):
        if name[0].isupper() or parser.names.words.count(name.lower()) > 1:
            yield end, name


def _is_pastime(parser: Parser, at: int) -> bool:
    """To "go fishing" is to do something, and not to become something."""
    word = parser.tokens[at].text
    return word.islower() and word.endswith("ing") and parser.words[at - 1] == "go" and word not in g.lexicon


@g.terminal("new verb")
def new_verb(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    word = parser.words[at]
    if word == "go" and _is_pastime(parser, at + 1):
        yield at + 2, f"go {parser.words[at + 1]}"
    if (
        word.isalpha()
        and (word not in g.lexicon or word in _ALSO_VERBS)
        and len(word) <= LONGEST_NAME
        and not word.endswith("ly")
    ):
        yield at + 1, word


@g.terminal("uncounted")
def uncounted(parser: Parser, at: int) -> Iterator[tuple[int, Currency]]:
    return ((end, parser.names.currency(name, False)) for end, name in new(parser, at))


@g.terminal("counted name")
def counted(parser: Parser, at: int) -> Iterator[tuple[int, Currency]]:
    return ((end, parser.names.currency(name, True)) for end, name in new(parser, at))


def _team(name: str) -> Status:
    words = name.split()
    return Status(" ".join(word for word in words if word.lower() not in TEAMS.split("|")) or name, "team")


def _roster(name: str, kind: str = "noun") -> Items:
    return (Roster(Status(singular(name) if kind == "noun" else name, kind)),)  # type: ignore[arg-type]


g.means(
    "money",
    True,
    "[brand] [new|second|secondary|additional|official] [[in] game | tradable] currency|asset|resource|commodity",
    "[new] kind|type|form|unit|sort of currency|token|asset|money|resource",
)
g.means(
    "of the game",
    True,
    "of|in the|this game|nomic",
    "of the realm|land",
    "[<that>] [each] player [can] hold|own|has|collect|earn|accumulate|possess",
    "<that> can is held|owned [by player]",
    "<that> the speaker [shall] (track|record | keep track of)",
    "held|owned by player",
    "[<that> is] tracked|recorded|kept by the speaker",
    "[<that> is] (separate|distinct|different from | besides | alongside | in addition to) point",
)
g.means("called", True, "[to is | <that> is | <that> shall is] (called|named | known as)", ",")
g.means(
    "there is",
    True,
    "there [shall] [now] is|exist [now] [created|established]",
    "let there is",
    "(the|this game | we | let us) [shall] [now] has",
    "(this rule | we | let us) create|establish|introduce|define|add",
    "create|introduce~|establish",
)
g.same("money name", "{currency:uncounted}", "a|the {currency:counted name}")
g.means("money name", lambda one, many: Currency(one, many), "[a|the] {one:new} plural {many:new}")
g.joins("monies", "{currency:money name} {more:and money}*")
g.same("and money", "(and | ,) {currency:money name}")
g.joins(
    "introduction",
    "{monies} [shall] [henceforth|now] is [now|henceforth] "
    "[established|created|introduced|recognised|recognized|designated|defined as | declared [to be]] [a|the|both] "
    "[game 's] <money> "
    "<of the game>*",
)
g.joins(
    "introduction",
    "<there is> (a | <number>) <money> <of the game>* <called> {monies} <of the game>*",
    "(<there is> | [each] player can [now] hold|own|has|collect|earn|possess) {monies} (, | as | <that> is) a <money> "
    "<of the game>*",
    "[(besides | in addition to) point] [each] player [can] [now|also] hold|own|has|collect a <money> <called> "
    "{monies}",
)
g.joins(
    "introduction",
    "a <money> <called> {monies} ([now] exists | is created|established|introduced|added [to the game]) <of the game>*",
    "the [game 's] [official] currency [of the|this game] [shall] is [called] {monies}",
    "let {monies} is a <money>",
    "this rule declare|establish|define|make {monies} [to be | as] [a] <money> <of the game>*",
    "(besides | in addition to) point <there is> a <money> <called> {monies}",
)
g.joins(
    "introduction",
    "(each player | players) has|hold|own (a [whole] number|amount|balance|stock|supply|purse|wallet of) "
    "{currency:uncounted} "
    "[[<that> is] a <money>]",
    "(each player | players) has a {currency:uncounted} score|balance|total|count",
)
g.means(
    "introduction",
    lambda currency, signed: (currency, Endowment(currency.plural, Number(signed))),
    "(each player | players) has|hold|own a [whole] number|amount|balance|stock|supply|purse|wallet of "
    "{currency:uncounted} "
    "<initially> {signed}",
    "(each player | players) has a {currency:uncounted} score|balance|total|count <initially> {signed}",
)
g.means("initially", True, "[<that>] (initially | is initially | start~|begin~ [out] at|from | initially set to)")

g.means("team name", lambda new: _team(new), f"[the] [{TEAMS}] {{new}} [{TEAMS}]")
g.means("team word", True, f"[rival|opposing|political] {TEAMS}")
g.means("team roster", lambda team: Roster(team), "{team:team name}")
g.joins("team list", "{team:team roster} {more:and team}*")
g.same("and team", "(and | ,) {team:team roster}")
g.joins(
    "introduction",
    "(<there is> | [the] player is divided|split into) <number> <team word> [in the game] [<called>] {teams:team list}",
    "the [<number>] <team word> is [called|named] {teams:team list}",
    "<number> <team word> (exist | is created|established|formed) [<called>] {teams:team list}",
    "<there is> a|one team <called> {one:team roster} and (a team | another [team] | one) <called> {other:team roster}",
)
g.joins(
    "introduction",
    "{teams:team list} is [the] [a | <number>] team|faction",
    "<there is> a team|faction <called> {team:team roster}",
)
g.means(
    "introduction",
    lambda new: _roster(new, "office"),
    "[the] [office|position|post of [the]] {new} is a [new] office|position|post",
    "<there is> a|the [new] office|position|post (<called> | of) [the] {new}",
)
g.means(
    "introduction",
    lambda new: _roster(new, "office"),
    "the office|position|post of [the] {new} (exists | is created|established)",
    "a [new] office|position|post (<called> | of) [the] {new} (exists | is created|established)",
)
g.means(
    "introduction",
    lambda new: _roster(new),
    "[a | being a] {new} is a [new|player] status|title|role|rank [<of the game>]",
    "<there is> a|the [new] status|title|role|rank (<called> | of) {new}",
    "(the | a [new]) status|title|role|rank (<called> | of) {new} (exists | is created|established)",
)
g.means(
    "introduction",
    lambda new: _roster(new, "group"),
    "[the] {new} is a group|club|guild|society|party [of player]",
    "<there is> a group|club|guild|society|party|order|union <called> [the] {new}",
)
g.same("declaration", "{introduction}")

# Uses that bring a name with them

g.means(
    "comes to be",
    True,
    "become~|is",
    "is promoted|elevated to",
    "is made|named|declared|appointed|crowned|called|designated|considered",
    "is known as",
    "declare|make|name|appoint|proclaim emself [as | to be]",
    "register|enlist|volunteer|enrol|enroll as",
    "opt in|into [to] being",
    "sign up (as | to be)",
    "appoint|name|make|declare|designate another player [as]",
)
g.means(
    "mention",
    lambda name: Status(name),
    "(<comes to be> [either] | cease to be | stop being | is not [already|yet]) a {name:novel}",
    "or a {name:proper}",
    "(status|rank|role of | <about many holders> title [of]) {name:novel}",
    "gain|take|get|receive|adopt|assume [on|up] the {name:novel} status|role",
    "gain|take|get|receive|adopt|assume [on|up] the status {name:proper}",
)
g.means(
    "mention",
    lambda name: Status(name, "office"),
    "(<comes to be> the | office|position|post of [the] | <about one holder> title of [the]) {name:novel}",
    "is the first {name:novel}",
    "claim|take|seize|hold|buy the {name:proper}",
)
g.means(
    "mention",
    lambda name: Status(name, "adjective"),
    "<comes to be> {name:proper}",
    "can (become|go | declare emself) [<novel> or] {name:novel}",
    "active or {name:novel}",
    "become~ {name:novel} by announcement",
)
g.means(
    "mention",
    lambda name: (
        _team(name) if name.lower().endswith(" team") or name.lower().startswith("team ") else Status(name, "group")
    ),
    "(join~ [either | or|and leave|quit] | can enter [or|and leave] | <about joining> or) [the] {name:proper}",
)
g.means("mention", lambda name: _team(name), "(join~ [either] | or) ([the] {name:novel} team | team {name:novel})")
g.means("mention", lambda name: Status(singular(name)), "a {name:proper} is a|any player")
g.means("mention", lambda name: Status(name, "office"), "the {name:proper} is (the|whichever player | whoever)")
g.means(
    "verb mention",
    lambda verb: verb,
    "can [<quota>] {verb:new verb} [another player] [<quota>] <announced>",
    "can <announced> {verb:new verb}",
    "can [<quota>] {verb:new verb} (a [different] | any [other] | one other) player [<quota>] <announced>",
)
g.means("mention", lambda name: Status(name, "adjective"), "(can go|is | declare emself [to be]) {name:away}")


@g.terminal("about one holder")
def one_holder(parser: Parser, at: int) -> Iterator[tuple[int, bool]]:
    """A title is an office if the rule shows that one player has it. Otherwise any number can."""
    if not _ONE_HOLDER.isdisjoint(parser.names.words) or any(
        f" the {name.lower()} " in f" {' '.join(parser.names.words)} "
        for _, name in novel(parser, min(at + 2, len(parser.words) - 1))
    ):
        yield at, True


g.terminal("about many holders")(lambda parser, at: [] if any(one_holder(parser, at)) else [(at, True)])


@g.terminal("away")
def away(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    """ "On Vacation", but not "on the Red team"."""
    if parser.words[at] in ("on", "in") and not any(parser.names.statuses.at(parser.words, at + 1)):
        names = [
            *novel(parser, at + 1),
            *([(at + 2, parser.tokens[at + 1].text)] if parser.words[at + 1] == "leave" else []),
        ]
        yield from ((end, f"{parser.tokens[at].text} {name}") for end, name in names[:1])


g.joins("introduction", "<there is> a {one:named team} (and | ,) a {other:named team}")
g.means("named team", lambda novel: Roster(_team(novel)) if novel.lower().endswith(" team") else None, "{novel}")
g.means("named team", lambda novel: Roster(_team(novel)), "{novel} team")
