"""What a rule says of its currencies and statuses: starting amounts, limits, seats, and harmless remarks."""

from nomicbot.everyday.clauses import Deed, Endowment, Exclusive, Roster, Seats, Set, Take, Trigger
from nomicbot.everyday.drafts import IT, SAME, Items, Qualifier, Quantity, Remark
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import EACH, POINTS, Amount, Holds, Named, Number, Status, Who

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
    "[shall] [each|all] [now|instead] start|begin [the game | play | out | off] [the game] with|at|on",
    "is started [off] with",
    "initially has|hold",
    "join [the game] with",
    "enter the game with",
)
g.means("on joining", True, "when e join|register [the game]", "when e become a player", "on joining [the game]")
g.means("old and new", True, "(each player | [all] player | everyone | a player | e) [<new ones too>]")
g.means(
    "new ones too",
    True,
    "including ([any|all] (new|future player | newcomer) | (those | any player | anyone) who join [<hereafter>])",
    "(present|current|existing and|or future|new | new and|or old|existing | old and|or new)",
)
g.same("stake", "{quantities}")
g.means("stake", lambda number=0: (Quantity(SAME, Number(number)),), "{number}", "none")
g.means(
    "declaration",
    _endowment,
    "<old and new> <start with> {quantities:stake} [each] [(as does | and so does) (each|any new player | newcomer)]",
    "initially (each player | [all] player | everyone) has {quantities:stake}",
    "(each player | [all] player | everyone) has {quantities:stake} (initially | to start|begin [with] | at first)",
    "(each|all (current|existing | new) and (new|future | existing|current) player) <start with> {quantities:stake}",
)
g.means(
    "sentences",
    lambda introduction, stake: (introduction, _endowment(stake)),
    "{introduction} (of which <old and new> (<start with> | has initially) | and start|begin at) {stake}",
)
g.means(
    "sentences",
    lambda quantities, more: (_endowment(quantities), (EACH, *more)),
    "<old and new> <start with> {quantities:stake} and {more:predicates}",
)
g.means(
    "declaration",
    lambda quantities: _endowment(quantities, True),
    "(<newcomer> | ([a|each|any] [new] player|person | anyone|everyone) (who | <ing>) <joins> | "
    "<when> (a [new] player|person | "
    "someone|anyone | e) <joins> (e | that player) | on <joins> a [new] player) <start with> {quantities}",
)
g.means("joins", lambda doing: doing if doing.name == "joined" else None, "{doing}")
g.means(
    "declaration",
    lambda quantities: _endowment(quantities, True),
    "(each|a player | player) <start with> {quantities} <on joining>",
)
g.means(
    "declaration",
    lambda balance, value: _endowment((Quantity(balance, value),), True),
    "(<newcomer> 's [starting|initial] {balance} | the starting|initial {balance} [of|for <newcomer>]) [shall] "
    "(start|begin at | is [set|equal to] | equals) {value}",
)
g.means(
    "declaration",
    lambda balance, value: _endowment((Quantity(balance, value),)),
    "(each|a player 's | eir | all) {balance} (start|begin at | is initially) {value} [<on joining>]",
    "each player has a {balance} which (start|begin at | is initially | is set to) {value} <on joining>",
)

g.means("strays", lambda op, value: (op, value), "({op:crosses} | is|become|go {op}) {value}")
g.means("strays", ("<", Number(0)), "is|become|go negative")
g.means(
    "declaration",
    _kept,
    "({who:owner} {asset:balance} can|shall <not> | {who:owner} {asset:balance} never | no {who:head} 's "
    "{asset:balance} can|shall [ever]) {level:strays}",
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
    "[a|each player 's | eir | all] {asset:balance} is capped at {number} [<asset>] [per player]",
    "the maximum {asset:balance} is {number}",
)

g.means("declaration", _defined, "{status} is [defined as | [always] held by] {who:simple who}")
g.means("seats", lambda count: count, "(only | <at most>) {count}")
g.means("declaration", (Seats(IT, 1),), "[(which | <the status>) [can] is] held by (one | a single) player <at a time>")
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
    "([[a] player | e] can|shall <not> | (no player | nobody) can|shall) (is [a member] | belong) {teams:one team} "
    "[<at a time>]",
)
g.means(
    "declaration",
    lambda teams: (Exclusive(teams),),
    "[[a|each] player | e] [can] (only (is [a member] | belong) on|in|of|to | (is [a member] | belong) on|in|of|to "
    "(only | <at most>) | only join | join (only | <at most>)) one {teams} [<at a time>]",
    "[a|each] player can (is [a member] | belong) on|in|of|to one {teams} (at most | only | <at a time>)",
)
g.means(
    "declaration",
    lambda one, other: (Exclusive((one, other)),),
    "([a] player can|shall <not> | (no player | nobody) can|shall) is [both] {one:status} and {other:status} "
    "[<at a time>]",
)
g.means(
    "declaration",
    lambda teams: (Exclusive(teams, True),),
    "joining a|one {teams} (means leaving | removes (em | a|the player) from | leaves) <old team>",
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
    "the speaker [shall] (track|record|report|list|publish|maintain | keep [track of | a record of]) <records> "
    "[<in reports>]",
)
g.means(
    "declaration",
    (Remark(),),
    "(<records> | e) [shall] is tracked|recorded|reported|listed|kept (by the speaker [<in reports>] | <in reports>)",
)
g.means(
    "declaration",
    (Remark(),),
    "([a player 's] <balance> | this) can "
    "(is|go|become negative | <falls> below zero|0 | (take|make) (a|eir score | a player | em) "
    "(negative | below zero|0))",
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
    "(<the status> | <status> | which) (is initially | starts|begins [out|off]) vacant|empty|unfilled",
    "initially [(<the status> | <status>) is] vacant|empty|unfilled",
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


g.means(
    "rider",
    Qualifier("exclusive"),
    "[e | a player] [can|shall] not|never [(is [on|in | a member of] | join|hold | belong to)] "
    "(both | more than one [of em]) [<at a time>]",
    "[e | a player] can (only (is [on|in] | join | belong to) | (is [on|in] | join | belong to) only) one [of em] "
    "[<at a time>]",
    "only one [of em] <at a time>",
    "(nobody | no player) can (is [on|in] | join | belong to) both [<at a time>]",
)
g.means(
    "declaration",
    lambda seats: (Seats(IT, seats),),
    "(which | <the status>) [[can] is held by] {seats} player [can hold] [<at a time>]",
    "held by {seats} player [<at a time>]",
)
g.means(
    "declaration",
    (Remark(),),
    "[a|each] player [can] is [either] (<opposite of> or <status> | <status> or <opposite of>)",
    "[all|each|new] player (is initially | start|begin [out] [as]) <opposite of>",
    "[all|each] player is <opposite of> (by default | initially)",
)
g.means(
    "declaration",
    lambda teams: (Exclusive(teams),),
    "a player (who is | already) [already] on|in a|one {teams} can not join (another | the other | a second) "
    "[team|faction|one]",
)
g.means(
    "rider",
    Qualifier("no switching"),
    "([e | [a] player] can|shall not | (nobody | no player) can) [then|later] switch|change [<teams>] "
    "[later|afterwards]",
)
g.means("old team", True, "the|any other [one|team]", "eir old|previous|current team [if any]")
g.means("adjunct", (Qualifier("switching"),), "leaving <old team>")
g.means("rider", Qualifier("switching"), "(doing so | this | joining one) (mean leaving | remove em from) <old team>")
g.means(
    "declaration",
    lambda quantities: _endowment(quantities, True),
    "<newcomer> (does not | no longer) start|begin at|with (0|zero [point] | nothing) (, | but) [instead] [e] "
    "[instead] <start with> {quantities}",
)
