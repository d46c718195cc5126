"""Passives and orders, which have the player after the verb."""

from nomicbot.everyday.clauses import Finish, Roll, Take
from nomicbot.everyday.drafts import (
    ENDS,
)
from nomicbot.everyday.grammar.changes import adjusted, for_player, gains, give, losses, multiplied, setting
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    Who,
)

g.means("awarded", True, "awarded|given|granted|paid|credited|added|issued|distributed")
g.means("deducted", True, "deducted|taken|subtracted|removed [away]")
g.means(
    "passive",
    lambda who, quantities: for_player(who, gains(quantities)),
    "{quantities} ([shall] is [<adverb>] <awarded> | go) to {who} ['s score]",
)
g.means(
    "passive",
    lambda who, quantities: for_player(who, losses(quantities)),
    "{quantities} [shall] is [<adverb>] <deducted> from {who} ['s score]",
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
    "<order> award|give|grant|pay|credit|add ({who} {quantities} | {quantities} to {who} ['s score])",
)
g.means(
    "passive",
    lambda who, quantities: for_player(who, losses(quantities)),
    "<order> (fine|penalise|dock {who} {quantities} | deduct|subtract|take|remove {quantities} from {who} ['s score])",
)
g.means(
    "passive",
    lambda who, balance, value: (who, *setting(balance, value)),
    "<order> set|reset {who:owner} {balance} to {value}",
)
g.means("passive", lambda who, fortune: (who, *fortune), "{who:owner} [shall] {fortune}")
g.means("passive", lambda fortune: (Who(), *fortune), "all {fortune}")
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
g.means("passive", (ENDS,), "the game [then|immediately|thereby] [shall] (<ends> | is won) [immediately | at once]")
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
    "(the winner [of the game] [shall] is | the game is won by) {eventful}",
)
g.means(
    "passive",
    lambda dice, change: (Who(), Roll(dice), *change),
    "(the speaker [shall] roll {dice} | {dice} is rolled) for each player ([and] (that player | e) | who) {change}",
)
