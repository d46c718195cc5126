"""What can stand before, among or after the verbs of a statement: limits, prices, windows and manners."""

from nomicbot.everyday.clauses import Period, Quota
from nomicbot.everyday.drafts import (
    ALSO,
    ANNOUNCED,
    BY_HAVING,
    OTHERWISE,
    THEN,
    UNTIL_CLOSED,
    UNTIL_RESOLVED,
    WHEN,
    WHILE_OPEN,
    WHILE_PENDING,
    Price,
    Qualifier,
    Quantity,
    Range,
)
from nomicbot.everyday.grammar.changes import gain, spend
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import Exists, Number, Who


def _quota(times: int, per: Period) -> Quota:
    return Quota(times, per)


def _in_total(quantity: Quantity, per: Period) -> Quota | None:
    return Quota(quantity.amount.value, per, total=True) if isinstance(quantity.amount, Number) else None


g.means("limited", True, "[but|and] (only | <at most> | just | limited to)", "but")
g.means(
    "quota", _quota, "[<limited>] {times} ({per} | {per:per proposal}) [per player | each]", "{times} {per} at most"
)
g.means("quota", lambda times: Quota(times, "game"), "[but] only {times}", "{times} only", "<at most> {times}")
g.means("quota", _quota, "[the] limit [is | of] {times} {per}")
g.means("quota", _in_total, "<limited> {quantity:plain quantity} [in total] {per}")
g.means(
    "per proposal", "proposal", "per|each proposal", "on|for (each | any [one|single] | a [single] | the same) proposal"
)
g.means(
    "announced",
    ANNOUNCED,
    "[[and|but] only] by|via|through|with [a] [public] announcement [of|by|from the giver|sender|donor|owner]",
    "by [publicly] (announcing|saying|declaring|stating|posting) "
    "(it|so|this|that | as much | the fact | that e does so|this | eir intention|intent [to do so] | the <this act>) "
    "[<to the list>]",
    "by (announcing | making a [public] announcement [to that effect]) [<to the list>]",
    "(by|with|in|via a [public] announcement|message|post|email | by announcement) (<to the list> | to that effect)",
    "[in] the same way|manner",
    "by the same means",
)
g.means("announced", ANNOUNCED, "by (posting|writing | sending a message) <to the list>", "publicly")
g.means("to the list", True, "on|to|in the ([mailing] list | [public] forum)")
g.means("this act", True, "gift|transfer|claim|purchase|exchange|withdrawal|change|donation|amount")
g.means("announced", ANNOUNCED, "by (telling|notifying the speaker publicly | a public message)")
g.means("adverb", True, "automatically|thereby|each|all|both|freely|voluntarily|always|explicitly|formally")
g.means(
    "adverb",
    True,
    "at once",
    "at any time|point|moment",
    "anytime",
    "on the spot",
    "straight away",
    "at will",
    "(if|when|as e [so] wish|want|choose|like|please) [to]",
    "right away",
    "in return",
)
g.means(
    "window",
    WHILE_OPEN,
    "(during|within|in <voting period> | while (<voting period> | <it>) "
    "(is [still] (open | being voted on | up for vote | open for voting | going [on] | running|ongoing | "
    "in progress | under way) | lasts))",
)
g.means(
    "window",
    UNTIL_CLOSED,
    "(before|until|till | up until|to | prior to) (<voting period> <ends> | <end> of <voting period> | <it> closes | "
    "the [voting] deadline)",
)
g.means(
    "window",
    UNTIL_CLOSED,
    "unless <voting period> (has [already] ended|closed | is [already] over)",
    "(<if> | when) <voting period> (has not [yet] ended|closed|finished | is not [yet] over)",
    "whose voting period has not [yet] ended|closed",
)
g.means(
    "window",
    WHILE_PENDING,
    "(before|until (<it> | e) (is | has been) | (<if> <it> | <that>) (has not [yet] been | is not [yet])) distributed",
)
g.means(
    "window",
    WHILE_PENDING,
    "before|until ([its] distribution | <voting period> <starts> | the speaker distributes it)",
    "while <it> is pending",
)
g.means(
    "window",
    UNTIL_RESOLVED,
    "(before|until (<it> | e) (is | has been) | (<if> (<it> | e) | <that>) (has not [yet] been | is not [yet])) "
    "resolved [yet]",
)
g.means(
    "window",
    UNTIL_RESOLVED,
    "(before|until | prior to) [its|eir] resolution",
    "unless <it> has [already] been resolved",
)
g.joins(
    "adjunct",
    "{occasion}",
    "{proviso}",
    "{quota}",
    "{announced}",
    "<adverb>",
    "[only | any time] {window}",
    "{price}",
    "{also}",
)
g.means(
    "adjunct", (), "as often|many [times] as e like|wish|want|please|choose", "any number of times", "without limit"
)
g.means(
    "adjunct",
    (),
    "<if> e (has | can afford) (em|it | enough [<asset>] | [at least] that many [<asset>] | the <asset>) "
    "[to give|spend|pay | to do so]",
    "<either way>",
)
g.means("also", ALSO, "also|additionally|furthermore|moreover|likewise", "in addition", "as well", "too")
g.means("also", OTHERWISE, "otherwise", "if [it is|does] not")
g.means("also", THEN, "then|afterwards|next", "after that")
g.means(
    "price", lambda quantity: (Price(spend(quantity)[0], True),), "[in exchange|return] for {quantity:plain quantity}"
)
g.means(
    "price",
    lambda quantity: (Price(spend(quantity)[0]), *spend(quantity)[1:]),
    "(by <spend> | at|for a|the cost|price|fee of | on payment of) {quantity:plain quantity}",
    "by <spend> {quantity}",
)
g.means(
    "adjunct", lambda holding: (WHEN, BY_HAVING, Exists(Who("e", (holding,)))), "by having|holding|owning {holding}"
)
g.means(
    "adjunct",
    lambda doing: (BY_HAVING, doing) if doing.name == "crossed" else None,
    "by [being the first [player] to] {doing}",
)
g.means(
    "adjunct",
    lambda quantity: gain(quantity),
    "([thereby] gaining|receiving|earning | (and|for) which e gains|receives | which give|earn em) {quantity}",
)

g.means(
    "window",
    WHILE_OPEN,
    "<if> (<voting period> | <it>) (is [still] | remains) "
    "(open [for voting] | going [on] | running|ongoing | in progress)",
    "whose voting period is [still] (open|running|ongoing | in progress)",
    "<that> is [still|currently] (open [for voting] | being voted on)",
    "while voting is [still] (in progress | under way)",
)
g.means(
    "adjunct",
    (),
    "(and | or) [e] can not (<submit> one|it | does so) (otherwise | if e can not [pay|afford] [it])",
    "if e can afford [to] [it]",
)
g.means("adjunct", (), "publicly or privately", "privately or publicly", "in public or [in] private")
g.means(
    "adjunct",
    lambda period: (Quota(1, period),),
    "(<if> e has not | unless e has) [already|yet] (does~ so | claimed [it]) [already] {period:this period}",
)
g.means("adjunct", lambda number, per: (Quota(number, per, total=True),), "[but] <at most> {number} [in total] {per}")
g.means(
    "adjunct",
    lambda number: (Qualifier("limit", (Range(None, number),)),),
    "[but] <at most> {number} [<asset>] (at a time | per gift|transfer|announcement|claim | each time | "
    "in [any] one gift|transfer|go)",
)
g.means(
    "adjunct",
    (Qualifier("covered"),),
    "<if> (this|that|it | doing so | the gift|transfer) does|would not <overdraws>",
    "<if> (e | the giver|donor|sender | (eir [own] | the giver|donor|sender 's) <balance>) does not "
    "(<falls> below 0|zero | go|become negative) [as a result]",
    "<if> (eir [own] | the giver 's) <balance> stay|remain "
    "(at (0|zero or above|more | or above 0|zero) | non negative)",
    "[but] (<at most> | not [to] exceed~) (eir [own|current] <balance> | "
    "(the number|amount | what) e [currently] <has>)",
    "[but] (never|not|no more | up to as many) [<asset>] than|as e [currently] <has>",
)
g.means("window", UNTIL_RESOLVED, "before|until a proposal is resolved")
g.means("window", WHILE_PENDING, "before|until a proposal is distributed")
g.means(
    "overdraws",
    True,
    "leave (em | the giver) with [a] negative <balance>",
    "take|bring|put (em | eir [own] <balance>) below 0|zero",
    "make eir [own] <balance> negative",
)
g.means(
    "saying",
    lambda quoted: (ANNOUNCED, quoted),
    "[publicly] announce~|say~|post~|declare~|write~ {quoted} [<to the list> | publicly]",
)
g.same("adjunct", "by {saying}")
g.means("said so", ANNOUNCED, "")
g.joins("adjuncts", "{adjunct}*")
g.means(
    "announced",
    ANNOUNCED,
    "by (the giver|sender|donor|owner 's | eir [own]) announcement",
    "by announcing|declaring|saying [that] e is one",
)
