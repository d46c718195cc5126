"""Who: a noun for some players, and the tests that narrow it."""

from collections.abc import Iterator

from msgspec.structs import replace

from nomicbot.everyday.drafts import IT, SAME
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.parsing import Parser
from nomicbot.everyday.terms import (
    ACTOR,
    AUTHOR,
    EACH,
    JUDGE,
    POINTS,
    PRONOUN,
    SOME,
    TARGET,
    Among,
    Cast,
    Either,
    Extreme,
    Has,
    Holding,
    Holds,
    Named,
    Not,
    Number,
    Op,
    Statistic,
    Test,
    Who,
    find,
    negated,
)

OTHER = Not((Among(ACTOR),))
Tests = tuple[Test, ...]

# Statuses

g.same(
    "status",
    "[a|the] {status:status name}",
    "the office|title|status|role|position|rank|post [of [the]] {status:status name}",
)
g.same("status", "the {status:status name} office|title|status|role", "{status:status name} status")
g.same("status", "[a] member of {team}")
g.means(
    "team", lambda status: status if status.kind in ("team", "group") else None, "[the] [team] {status:status name}"
)
g.means("team", lambda status: status if status.kind == "team" else None, "[the] {status:status name} team|faction")
g.joins("any team", "{team} {more:or team}*", "[a | any | either | one | some | (one|either|any) of the [two]] {teams}")
g.same("or team", "or {team}")

g.means("being", lambda status: Has((status,)), "[currently|already] {status}")
g.means("being", lambda teams: Has(teams), "[currently|already|yet] (on | in | a member of | part of) {teams:any team}")
g.means("being", lambda who: Among(who), "{who:role}")
g.means(
    "being",
    Extreme(POINTS, True),
    "in (the lead | first place)",
    "the <leader>",
    "leading|ahead",
    "[currently] winning",
)
g.means("being", Extreme(POINTS, False), "in last [place]", "trailing", "furthest|farthest behind")
g.means("being", Holds(POINTS, "<", Number(0)), "in debt", "in the negative")
g.same("being", "tied for {test:extreme}")
g.same("being", "tied for {test:place}")
g.means("place", Extreme(POINTS, True), "first [place]", "the lead")
g.means("place", Extreme(POINTS, False), "last [place]")

# Holdings


def _bare(asset: str, signed: int, op: Op | None = None) -> Holds:
    """Whoever has 100 points has 50 too."""
    return Holds(asset, op or (">=" if signed > 0 else "<=" if signed else "="), Number(signed))


g.means("most", True, "most|highest|greatest|largest|top|best|biggest")
g.means("most", False, "fewest|least|lowest|smallest|worst")
g.means(
    "extreme",
    lambda most, balance: Extreme(balance, most),
    "[the] {most} [current] {balance} [of all | in the game | of any player | among all player]",
)
g.means("extreme", lambda most, balance: Extreme(balance, most, alone=True), "strictly the {most} {balance}")
g.means("extreme", lambda most, balance: Extreme(balance, most, alone=True), "the strictly|single {most} {balance}")
g.means("more", ">", "more|higher|greater")
g.means("more", "<", "fewer|lower")

g.means("being", _bare, "{op} {signed} {asset}")
g.same("holding", "{extreme}")
g.means("holding", _bare, "[a total of] [{op}] {signed} {asset}", "{signed} {op:or more} {asset}")
g.means("holding", _bare, "{signed} {asset} {op:or more}", "a {asset:balance} of {signed} [{op:or more}]")
g.means("holding", lambda asset: _bare(asset, 1), "(a | any | some | a positive | positive) {asset:balance}")
g.means("holding", lambda asset: _bare(asset, 0, "<="), "no {asset} [left|remaining]")
g.means("holding", lambda asset: _bare(asset, 0, "<"), "[a] negative {asset:balance}")
g.means("holding", lambda asset: _bare(asset, 0, ">="), "[a] (non negative | nonnegative) {asset:balance}")
g.means(
    "holding",
    lambda balance, op, value: Holds(balance, op, value),
    "a {balance} [of | that is] {op} {value}",
    "[a] {op:more} {balance} than {value}",
)
g.means(
    "holding",
    lambda balance, more: Extreme(balance, more == ">", alone=True),
    "{more} {balance} than (each|any|all other player | anyone|everyone else)",
)
g.means("holding", lambda op, value: Holds(value.asset, op, value), "[a] {op} [the] {value:statistic}")
g.means(
    "holding",
    lambda op, balance, who: (
        Holds(balance, op, Holding(balance, who.role))
        if who.role in ("author", "invoker", "judge") and not who.tests
        else None
    ),
    "[a] {op:more} {balance} than {who:simple who} [has|does]",
)

g.means(
    "holding",
    lambda op, balance: Holds(balance, op, Holding(balance, "actor")),
    "{op:more} {balance} than e|em|emself [has|does]",
)
g.means("level", lambda op, value: (op, value), "{op} {value}")
g.means("level", lambda signed, op: (op, Number(signed)), "{signed} [<asset>] {op:or more}")
g.means("level", ("<", Number(0)), "negative")
g.means("level", (">", Number(0)), "positive")
g.means("level", (">=", Number(0)), "non negative", "nonnegative", "no longer negative")
g.means("standing", lambda balance, level: Holds(balance, *level), "{balance} is [ever|currently] {level} [again]")
g.means("standing", _bare, "{asset:balance} is {signed}")
g.means("standing", lambda balance, most: Extreme(balance, most), "{balance} is [the] {most}")

# Votes

g.means("on it", True, "[on] <it>", "[on] a proposal")
g.means(
    "ballot", lambda choice: Cast(choice), "vote~ {choice}", "cast~ a|eir (vote|ballot {choice} | {choice} vote|ballot)"
)
g.means(
    "ballot",
    Cast("any"),
    "vote~ [at all | either way | [either] for or against]",
    "cast~ a|any|eir [valid] vote|ballot",
    "(take~ part | participate~) in (the vote | [the] voting)",
)
g.means("ballot", Cast("abstain"), "abstain~", "vote~ <abstention>")
g.means("ballot", Cast("for"), "support~|back~")
g.means("ballot", Cast("against"), "oppose~")
g.means("ballot", Cast("winning"), "(vote~|is on|with|for | is in) the (winning side | majority)")
g.means("side", Cast("winning"), "on the winning side", "in the majority")
g.means("side", Cast("losing"), "on the losing side", "in the minority")
g.means(
    "head",
    lambda side: Who("each", (side,)),
    "(anyone|everyone|those | [a|each|any|all|the] player|voter) {side} [of (the vote | <it>)]",
)
g.means("ballot", Cast("losing"), "(vote~|is on|with|for | is in) the (losing side | minority)")

# What can be said of a player

g.same("trait", "<has> {holding}", "is {being}", "[has] [already|actually] {ballot} [<on it>] [<any way>]")
g.means("trait", lambda status: Has((status,)), "<has> {status}", "belong to {status:team}")
g.means("trait", lambda teams: Has(teams), "belong to {teams:any team}", "has joined {teams:any team}")
g.means("trait", Among(AUTHOR), "<submit> <it>")
g.means("trait", Among(Who("invoker")), "<invoked>")
g.means("trait", Among(Who("last judge")), "is [most] recently|last selected [as] [the] judge [for|of|on <case>]")
g.means("trait", lambda test: negated(test), "is not {test:being}", "(does|has not | fail~ to) {test:trait}")
g.means("trait", lambda teams: negated(Has(teams)), "(is on|in | belong to | has) no {teams}")
g.means("trait", Not((Cast("any"),)), "cast no vote [<on it>]")
g.means("invoked", True, "invoke~|call~|request~|submit~|raise~|initiate~ ([for] [the] judgement [on <case>] | <case>)")
g.joins("traits", "{trait} {more:and trait}*")
g.same("and trait", "and|but [who] {trait}")
g.means("traits", lambda one, other: (Either((one, other)),), "{one:trait} or [who] {other:trait}")

g.same("qualifier", "who|that {traits}")
g.joins("qualifier", "with|holding|having|owning {holding} [and {more:holding}]", "whose {standing}")
g.joins("qualifier", "{being:placed}", "{ballot:voting} [<on it>]")
g.means("qualifier", lambda holding: (negated(holding),), "without {holding}")
g.means("qualifier", lambda teams: (negated(Has(teams)),), "(without | not on|in) {teams:any team}", "with no {teams}")
g.means("qualifier", (Among(Who("last judge")),), "(most recently | last) selected [as] [the] judge [for|of|on <case>]")
g.means("qualifier", (), "[<that> is] [already|currently|still] (in the game | playing)", "[<that> is] then playing")
g.means("placed", lambda teams: Has(teams), "on|in|of {teams:any team}")
g.means("placed", lambda status: Has((status,)), "holding|with {status}")
g.means("placed", Extreme(POINTS, True), "[currently] in (the lead | first place)", "at the top [of <the table>]")
g.means("the table", True, "the scoreboard|leaderboard|standings|table|ranking")
g.means("placed", Extreme(POINTS, False), "[currently] in last [place]", "at the bottom [of <the table>]")
g.means("placed", Holds(POINTS, "<", Number(0)), "in debt")
g.means("placed", lambda signed, asset: _bare(asset, signed, "<"), "below|under {signed} {asset}")
g.means("placed", lambda signed, asset: _bare(asset, signed, ">"), "above|over {signed} {asset}")
g.means(
    "placed",
    lambda status: Has((status,)) if " " in status.name and status.kind == "adjective" else None,
    "{status:status name}",
)
g.same("placed", "tied for {extreme}", "tied for {place}")
g.means("voting", lambda choice="any": Cast(choice), "voting [{choice}]")
g.means(
    "except", True, "other than", "except [for]", "excluding|besides", "apart|aside from", "but [not]", "not counting"
)
g.means("exception", lambda whos: tuple(negated(*tests_of(who)) for who in whos), "<except> {whos:excepted}")
# In "other than the author who voted", it is not the author who voted.
g.means("one excepted", lambda who: None if who.role in ("author", "judge") and who.tests else who, "{who:simple who}")
g.joins("excepted", "{who:one excepted} {more:and excepted}*")
g.same("and excepted", "and|or {who:one excepted}")


def tests_of(who: Who) -> Tests:
    """What it takes to be one of these players."""
    return who.tests if who.role in ("each", "some") and who.tests else (Among(who),)


# Nouns

g.means(
    "noun",
    (),
    "[current|registered|existing] player|person|people|participant",
    "player or players [if [there is a] tie|tied]",
    "one",
)
g.means("noun", (Cast("any"),), "voter")
g.means("noun", (Cast("for"),), "[its] supporter|backer [of <it>]")
g.means("noun", (Cast("against"),), "[its] opponent|dissenter [of <it>]", "dissenting player|voter")
g.means("noun", lambda choice: (Cast(choice),), "{choice} voter", "voter {choice} [<it>]")
g.means("noun", (Not((Cast("any"),)),), "non voter", "nonvoter", "non voting player")
g.means("noun", (Cast("abstain"),), "abstainer", "abstaining player")
g.means("noun", lambda test: (test,), "{test:adjective} player", "{test:member}")
g.means("noun", lambda member: (negated(member),), "non {member}")
g.means("member", lambda status: Has((status,)), "[current] {status:status name} [team] [player|member]")
g.means(
    "member",
    lambda status: Has((status,)),
    "member of {status:team}",
    "[current] holder of {status}",
    "{status:team} member",
    "team {status:status name} member",
)
g.means("member", lambda teams: Has(teams), "member of {teams:any team}", "{teams} member")
g.means("adjective", lambda most: Extreme(POINTS, most), "{most} scoring|ranked|placed")
g.means("adjective", Extreme(POINTS, True), "leading|richest|wealthiest", "first place|placed")
g.means("adjective", Extreme(POINTS, False), "poorest|trailing", "last place|placed")
g.means("noun", (Extreme(POINTS, True),), "[current|point] <leader>", "top|highest scorer")
g.means("noun", (Extreme(POINTS, False),), "lowest|bottom scorer")

g.means(
    "head",
    lambda noun: Who("each", noun),
    "(each | all [of] [the] | each of [the] | those | any and all | each and each) {noun}",
    "{noun:plural}",
)
g.means("head", lambda noun: Who("some", noun), "a|any [<specified>] {noun} [<of eir choice>]")
g.means("specified", True, "specified|named|chosen|single")
g.means("of eir choice", True, "of eir choice|choosing", "e chooses|names|specifies")
g.means(
    "any way",
    True,
    "at all",
    "either way",
    "[whether|either] for or against [it]",
    "(regardless|irrespective of | no matter) (how | which way) [e vote~]",
    "(whichever way | however) e vote~",
    "regardless of whether e vote~ for or against [it]",
)
g.means("head", lambda noun: Who("each", (*noun, OTHER)), "(each | all [the] | the) other {noun}")
g.means(
    "head",
    lambda noun=(): Who("some", (*noun, OTHER)),
    "(another [<specified>] | [any|one|some | a <specified>] other | a different) {noun} [<of eir choice>]",
)
g.means("head", EACH, "everyone")
g.means("head", SOME, "anyone|someone")
g.means("head", Who("each", (OTHER,)), "everyone else")
g.means("head", Who("some", (OTHER,)), "anyone|someone else", "(each other | one another | another | others)")
g.same("plural", "{noun}")
g.means("definite", lambda noun=(): Who("each", noun), "the|whichever {noun}", "[each|all|any [of]] those", "all")
g.means("at random", True, "random", "randomly [chosen|selected|picked|drawn]")
g.means("drawn", True, "[is] chosen|selected|picked|drawn [uniformly] (at random | randomly) [by the speaker]")
g.means("drawn", True, "at random", "randomly chosen|selected|picked|drawn [by the speaker]")
g.means("head", lambda noun: Who("each", noun, True), "a|one <at random> {noun}", "a|one {noun} <drawn>")

g.means("of it", True, "of (<it> | a|each|any proposal)")
g.means(
    "role",
    AUTHOR,
    "[the | a | its | each | any | the|that|a|each proposal 's] [proposal] author|proposer|submitter [<of it>]",
)
g.means("role", JUDGE, "[the | a | its | each | any | that | the case 's] [assigned|selected] judge [of|on|in <case>]")
g.means("role", Who("invoker"), "(the | its) invoker|caller|initiator [of <case>]", "the invoking player")
g.means("role", Who("last judge"), "(the | its | the statement|case 's) (last|latest|previous | most recent) judge")
g.means(
    "role",
    TARGET,
    "the recipient|receiver|target|victim",
    "(the | that) other|chosen|named|targeted|receiving|specified player",
    "that player",
)
g.means("role", ACTOR, "the giver|sender|donor|buyer|newcomer|spender", "the|that new|joining|giving player", "emself")
g.means("role", TARGET, "the <known verb> player")
g.means("pronoun", PRONOUN, "e|em", "(that | the | this | such a | said) player|person|voter")


def _described(head: Who, qualifier: Tests = (), more: Tests = (), exception: Tests = ()) -> Who | None:
    """ "The Monk with the most points" has the most among Monks, so that test comes last."""
    tests = [*head.tests, *qualifier, *more, *exception]
    ranks = [replace(test, overall=False) for test in tests if isinstance(test, Extreme)]
    others = [test for test in tests if not isinstance(test, Extreme)]
    match others, ranks:
        case [Among(who)], [] if not head.random:
            return who
    return replace(head, tests=(*others, *ranks)) if len(ranks) < 2 else None


def _definite(definite: Who, qualifier: Tests = (), more: Tests = (), exception: Tests = ()) -> Who | None:
    """ "The player", with no more said, is a pronoun."""
    return _described(definite, qualifier, more, exception) if definite.tests or qualifier else None


def _with_role(role: Who, qualifier: Tests = ()) -> Who:
    return Who(role.role, qualifier)


g.means("simple who", _described, "{head} [{qualifier} [{more:qualifier}]]")
g.means("simple who", _definite, "{definite} [{qualifier} [{more:qualifier}]]")
g.means("simple who", lambda traits: _described(EACH, traits), "whoever {traits}")
g.means("simple who", _with_role, "{role} [{qualifier}]")
g.means("simple who", lambda nickname: Who("each", (Named(nickname),)), "{nickname}")
g.same("who", "{who:simple who}", "{pronoun}")
g.means(
    "who",
    lambda who: who if who.role == "each" and not who.random and not find(Not, who) else None,
    "{who:simple who} (including <included> | <included> included) [if e voted [for|against it]]",
)
g.means("included", True, "its|the author|proposer [<of it>]", "the judge", "the newcomer", "the new player")
g.means("who", _described, "{head} [{qualifier}] {exception} [{more:qualifier}]")
g.means("who", _definite, "{definite} [{qualifier}] {exception} [{more:qualifier}]")
g.means("who", lambda traits, exception: _described(EACH, traits, exception), "whoever {traits} {exception}")
g.means("who", lambda definite: definite, "{definite:the players}")
g.means("the players", EACH, "the [current|existing|registered] players")
g.same("being", "{test:opposite}")
g.means("noun", lambda opposite: (opposite,), "{opposite} player")
g.means("opposite", lambda status: negated(Has((status,))), "{status:opposite of}")
g.means("simple who", lambda noun, traits: _described(Who("each", noun), traits), "whichever {noun} {traits}")
g.means("placed", lambda op, statistic: Holds(statistic.asset, op, statistic), "{op} [the] {statistic}")
g.means("placed", lambda op: Holds(POINTS, op, Statistic("average", POINTS)), "{op} [the] average")
g.means("head", Who("each", (Has((IT,)),)), "its holder")
g.means("member", Has((IT,)), "[current] holder of <the status>", "office holder", "officeholder")
g.means("trait", Among(JUDGE), "(<deliver> | judge~) (it | the judgement|verdict|case)")
g.means("being", Has((IT,)), "already one")
g.means("who", EACH, "the players [who is] already (in the game | playing)")
g.means("extreme", lambda most: Extreme(SAME, most), "the {most}")
g.means("trait", Has((IT,)), "hold (it | the|that|this office|title|position|post|status)")


@g.terminal("a rank")
def a_rank(parser: Parser, at: int) -> Iterator[tuple[int, bool]]:
    """ "The highest score" and "first place" stand for a player, as "the most points" and "first" do not."""
    if {"score", "place"} & set(parser.words[at + 1 : at + 3]):
        yield at, True
