"""Passives and orders, which have the player after the verb."""

from collections.abc import Iterator

from msgspec.structs import replace

from nomicbot.everyday.clauses import Finish, Roll, Take
from nomicbot.everyday.drafts import (
    ENDS,
)
from nomicbot.everyday.grammar.changes import adjusted, for_player, gains, give, losses, multiplied, setting
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.parsing import Parser
from nomicbot.everyday.terms import (
    AUTHOR,
    POINTS,
    PRONOUN,
    Holds,
    Number,
    Who,
)

g.means("awarded", True, "awarded|given|granted|paid|credited|added|issued", "paid|handed|given out")
g.same("payee", "{who}", "{who:owner} (score|total | <balance>)", "the score|total of {who}")
g.means("deducted", True, "deducted|taken|subtracted|removed|docked [away]")
g.means(
    "passive",
    lambda who, quantities: for_player(who, gains(quantities)),
    "{quantities} ([shall] is [<adverb>] <awarded> | go) to {who:payee}",
    "{quantities} [shall] is [<adverb>] created in ({who:owner} possession | the possession of {who})",
)
g.means(
    "passive",
    lambda who, quantities: for_player(who, losses(quantities)),
    "{quantities} [shall] is [<adverb>] <deducted> from {who:payee}",
    "{quantities} in {who:owner} possession [shall] is [<adverb>] destroyed",
)
g.means(
    "passive",
    lambda who, quantity, other: (who, *give(quantity, other)),
    "{quantity} [shall] is transferred|moved|taken from {who} [and given] to {other:who}",
)
g.means("order", True, "<bank> [shall] [<adverb>]", "")
g.means(
    "passive",
    lambda who, quantities: for_player(who, gains(quantities)),
    "<order> award|give|grant|pay|credit|add ({who} {quantities} | {quantities} to {who:payee})",
)
g.means(
    "passive",
    lambda who, quantities: for_player(who, losses(quantities)),
    "<order> (fine|penalise|dock {who} {quantities} | deduct|subtract|take|remove {quantities} from {who:payee})",
)
g.means(
    "passive",
    lambda who, balance, value: (who, *setting(balance, value)),
    "<order> set|reset {who:owner} {balance} to {value}",
)
g.means("passive", lambda who, fortune: (who, *fortune), "{who:owner} [shall] {fortune}")
g.means(
    "passive",
    lambda fortune: (Who(), *fortune),
    "(all | [all] unspent|unused|remaining) {fortune}",
    "<every holding> {fortune}",
)
g.means(
    "passive",
    lambda balance, who, value: (who, *setting(balance, value)),
    "the {balance} of {who} [shall] (is <set to> | become) {value}",
)
g.means(
    "passive",
    lambda balance, who, factor, rounded=None: (who, *multiplied(balance, factor, rounded)),
    "the {balance} of {who} is {factor} [{rounded}]",
)
g.means("passive", lambda status, who: (who, Take(status)), "{status} (go|pass | is <awarded>) to {who}")
g.means(
    "passive",
    (ENDS,),
    "the game [then|thereby] [shall] (<ends> | is won) [at once | early | there and then | then and there]",
)
g.means(
    "passive", lambda who: (who, Finish("win")), "the winner [of the game] [shall] is {who}", "the game is won by {who}"
)
g.means(
    "passive",
    lambda quantities, eventful: (items := gains(quantities)) and (*eventful, *items),
    "{quantities} ([shall] is [<adverb>] <awarded> | go) to {eventful}",
    "<order> award|give|grant|pay ({eventful} {quantities} | {quantities} to {eventful})",
)
g.means(
    "passive",
    lambda quantities, eventful: (items := losses(quantities)) and (*eventful, *items),
    "{quantities} [shall] is [<adverb>] <deducted> from {eventful}",
    "<order> (fine|penalise|dock {eventful} {quantities} | deduct|subtract {quantities} from {eventful})",
)
g.means(
    "passive",
    lambda share, who, balance, rounded=None: (who, *adjusted(balance, True, share, rounded)),
    "{share} of {who:owner} {balance} [{rounded}] is lost|deducted|destroyed|removed|taken [away]",
)
g.means(
    "passive",
    lambda eventful: (*eventful, Finish("win")),
    "(the winner [of the game] [shall] is | the game is won by | victory go to) {eventful}",
)
g.means(
    "passive",
    lambda dice, change: (Who(), Roll(dice), *change),
    "(the speaker [shall] roll {dice} | {dice} is rolled) for each player ([and] (that player | e) | who) {change}",
)
g.means(
    "passive",
    lambda balance, who, loss, value, rounded=None: (who, *adjusted(balance, loss, value, rounded)),
    "the {balance} of {who} [shall] [is] {loss:way} by ({value} | {value:share} [{rounded}])",
    "<order> {loss:way} ({who:owner} {balance} | the {balance} of {who}) by ({value} | {value:share} [{rounded}])",
)
g.means(
    "passive",
    lambda extreme, value: (Who("each", (replace(extreme, overall=False),)), *setting(extreme.asset, value)),
    "{extreme} [shall] is <set to> {value}",
)
g.means(
    "passive",
    lambda outcome, fortune: (outcome, AUTHOR, *fortune),
    "the author of {outcome:fated proposal} 's {fortune}",
)
g.means(
    "passive",
    lambda fortune: (Who("each", (Holds(POINTS, "<", Number(0)),)), *fortune) if fortune[0].asset == POINTS else None,
    "[all|any|each] negative {fortune}",
)
g.means("levied", True, "levied|imposed on|against", "charged to")
g.means(
    "passive",
    lambda who, quantities: for_player(who, losses(quantities)),
    "{quantities} [shall] is <levied> {who:payee}",
)
g.means(
    "passive",
    lambda eventful, quantities: (items := losses(quantities)) and (*eventful, *items),
    "{quantities} [shall] is <levied> {eventful}",
)
g.means(
    "passive",
    lambda value, who, balance: None if isinstance(value, Number) else (who, *adjusted(balance, False, value)),
    "{value} [shall] is added to {who:owner} {balance}",
    "<order> add ({value} to {who:owner} {balance} | to {who:owner} {balance} {value})",
)
g.means(
    "passive",
    lambda value, who, balance: None if isinstance(value, Number) else (who, *adjusted(balance, True, value)),
    "{value} [shall] is <deducted> from {who:owner} {balance}",
    "<order> subtract|deduct {value} from {who:owner} {balance}",
)
# "Distributed to the voters" could mean shared among them.
g.means(
    "passive",
    lambda quantities, noun, qualifier=(): for_player(Who("each", (*noun, *qualifier)), gains(quantities)),
    "{quantities} [shall] is distributed to each {noun} [{qualifier}]",
)
g.means(
    "passive",
    lambda doing: (doing, PRONOUN, Finish("win")) if doing.name == "crossed" else None,
    "to win [the game] [is the first [player] to] {doing}",
    "[is the first [player] to] {doing} to win [the game]",
)
g.means(
    "passive",
    lambda occasion, who, quantities: (items := for_player(who, gains(quantities))) and (*occasion, *items),
    "the speaker shall {occasion} award|give|grant|pay ({who} {quantities} | {quantities} to {who})",
)
g.means(
    "passive",
    lambda balance, level, value: (Who("each", (Holds(balance, *level),)), *setting(balance, value)),
    "[a|any|all|each] {balance} [<that> is] {level} [shall] is <set to> {value}",
)


@g.terminal("every holding")
def every_holding(parser: Parser, at: int) -> Iterator[tuple[int, bool]]:
    """ "Scores are halved" is said of everyone's."""
    if parser.words[at] == "scores":
        yield at, True
