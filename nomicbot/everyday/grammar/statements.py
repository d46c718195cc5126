"""Whole statements: subjects, their verbs, and the adjuncts that can stand before, among or after them."""

from nomicbot.everyday.clauses import Finish, Leave, Period, Quota, Roll, Withdraw
from nomicbot.everyday.drafts import (
    ALSO,
    ANNOUNCED,
    BOTH,
    BY_HAVING,
    CAN,
    CANNOT,
    ENDS,
    MUST,
    ONLY,
    ONLY_IF,
    OR,
    THEN,
    TO,
    UNTIL_CLOSED,
    UNTIL_RESOLVED,
    WHEN,
    WHILE_OPEN,
    WHILE_PENDING,
    Event,
    Items,
    Mark,
    Price,
    Qualifier,
    Quantity,
    Range,
)
from nomicbot.everyday.grammar.changes import ANOTHER, exchange, gain, give, spend
from nomicbot.everyday.grammar.moves import priced_votes
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import AUTHOR, EACH, PRONOUN, Dice, Exists, Number, Who

# Adjuncts


def _quota(times: int, per: Period) -> Quota:
    return Quota(times, per)


def _in_total(quantity: Quantity, per: Period) -> Quota | None:
    return Quota(quantity.amount.value, per, total=True) if isinstance(quantity.amount, Number) else None


g.means("limited", True, "[but] (only | <at most> | just)", "but")
g.means(
    "quota", _quota, "[<limited>] {times} ({per} | {per:per proposal}) [per player | each]", "{times} {per} at most"
)
g.means("quota", lambda times: Quota(times, "game"), "[but] only {times}", "{times} only", "<at most> {times}")
g.means("quota", _in_total, "<limited> {quantity:plain quantity} [in total] {per}")
g.means(
    "per proposal", "proposal", "per|each proposal", "on|for (each | any [one|single] | a [single] | the same) proposal"
)
g.means(
    "announced",
    ANNOUNCED,
    "by|via|through|with [a] [public] announcement",
    "by (announcing|saying|declaring) (it|so|this | that e does so)",
)
g.means("announced", ANNOUNCED, "by (posting|writing to | announcing [it] on|to) the (list | public forum)", "publicly")
g.means("announced", ANNOUNCED, "by (telling|notifying the speaker publicly | a public message)")
g.means(
    "adverb", True, "immediately|automatically|instantly|thereby|hereby|each|all|both|simply|freely|voluntarily|always"
)
g.means(
    "adverb",
    True,
    "at once",
    "at any time",
    "at will",
    "(if|when e wish|want|choose|like) [to]",
    "right away",
    "in return",
)
g.means(
    "window",
    WHILE_OPEN,
    "(during|within|in <voting period> | while (<voting period> | <it>) (is [still] open | lasts))",
)
g.means(
    "window",
    UNTIL_CLOSED,
    "(before|until | up until|to) (<voting period> <ends> | <end> of <voting period> | <it> closes)",
)
g.means(
    "window",
    UNTIL_CLOSED,
    "(<if> | when) <voting period> has not [yet] ended|closed",
    "whose voting period has not [yet] ended|closed",
)
g.means(
    "window",
    WHILE_PENDING,
    "(before|until (<it> is | <it> has been) | (<if> <it> | <that>) (has not [yet] been | is not [yet])) distributed",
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
    "(before|until (<it> is | <it> has been) | (<if> <it> | <that>) (has not [yet] been | is not [yet])) resolved",
)
g.means("window", UNTIL_RESOLVED, "before|until [its] resolution")
g.joins(
    "adjunct", "{occasion}", "{proviso}", "{quota}", "{announced}", "<adverb>", "[only] {window}", "{price}", "{also}"
)
g.means("adjunct", (), "as often|many [times] as e like|wish|want", "any number of times")
g.means("adjunct", (), "if e (has|can afford) (em|it | enough [<asset>] | that many)", "<either way>")
g.means("also", ALSO, "also|additionally|furthermore|moreover", "in addition", "as well", "too")
g.means("also", THEN, "then|afterwards|next", "after that")
g.means(
    "price",
    lambda quantity: (Price(spend(quantity)[0]), *spend(quantity)[1:]),
    "(by <spend> | at|for a|the cost|price|fee of | for) {quantity:plain quantity}",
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
    "(gaining|receiving|earning | (and|for) which e gains|receives) {quantity}",
)

# Verbs after one subject

g.means(
    "modal",
    CAN,
    "can [choose|elect|opt to]",
    "is allowed|permitted|able|entitled|free to",
    "has the right|option|ability to",
)
g.means(
    "modal", CANNOT, "can|shall <not>", "is not allowed|permitted|able|eligible to", "is unable|forbidden|ineligible to"
)
g.means("modal", CANNOT, "is barred|forbidden|prohibited|banned|disqualified from")
g.means("modal", MUST, "shall", "has|need to", "is required to")
g.means("modal", (CAN, ONLY_IF), "can only")
g.means("and", (), "and|but", ",")
g.means("and", (THEN,), "(and | ,) then", "after which")
g.means("and", (OR,), "[and] or [else]")
g.means("and", (TO,), "[in order | so as] to")
g.joins("predicate", "{before:adjunct}* [{modal} {between:adjunct}*] {change} {after:adjunct}*")
g.joins("next predicate", "{and} [{modal} {between:adjunct}*] [<adverb> | {also}] {change} {after:adjunct}*")
g.joins("predicates", "{predicate} {more:next predicate}*")

g.joins("subject", "{who}", "{eventful}", "{only:only mark} {who}", "{who:both}")
g.means("only mark", ONLY, "only")
g.means("both", lambda one, other: (one, BOTH, other), "[both] {one:who} and {other:who}")
g.joins("clause", "{subject} {predicates}", "{passive} {after:adjunct}*")
g.joins(
    "clause", "{nobody} {adjunct}* {modal:cannot} {between:adjunct}* {change} {after:adjunct}* {more:next predicate}*"
)
g.means("nobody", lambda noun=(), qualifier=(): Who("each", (*noun, *qualifier)), "(no {noun} | nobody) [{qualifier}]")
g.means("cannot", CANNOT, "can|shall [ever]", "is allowed|permitted|eligible|able|entitled to")
g.means(
    "clause", lambda who, quantity: (items := gain(quantity)) and (who, *items), "{who:role} is entitled to {quantity}"
)


def _earns(event: Event, who: Who, quantity: Quantity, loss: bool) -> Items | None:
    if loss and event.name in ("proposed", "invoked"):
        return None  # What an action "costs" is its price, which a player must be able to pay.
    return (items := gain(quantity, loss)) and (event, who, *items)


g.means("earns", False, "earn|pay|give|award|win|get|bring|grant|net")
g.means("earns", True, "cost|lose")
g.means("clause", _earns, "{event:cause} {loss:earns} {who} {quantity}")
g.joins("clause", "{cause} (cause {who} to | make {who} | result in {who}) {change} {after:adjunct}*")
g.means(
    "clause",
    lambda event, quantity, who=PRONOUN: _earns(event, who, quantity, False),
    "{event:gerund} (earn|pay|give|award|grant [{who}] | is worth | is rewarded with) {quantity}",
)
g.means(
    "clause",
    lambda event, quantity: _earns(event, AUTHOR, quantity, False),
    "{event:fated proposal} is worth {quantity} to its author",
)
g.joins("clause", "{movable} {after:adjunct}*")
g.means(
    "movable",
    lambda quantity, modal, who=ANOTHER: _moved(quantity, modal, who),
    "{quantity} {modal} [<adverb>] is [<adverb>] given|transferred|traded|gifted|sent "
    "[away | [from one player] to {who} | between|among player | from player to player | from one player to another]",
)
g.means(
    "movable",
    lambda quantity: _moved(quantity, CAN, ANOTHER),
    "{quantity} is [freely] transferable|transferrable|tradable|tradeable [between|among player]",
)
g.means(
    "movable",
    lambda quantity: _moved(quantity, CANNOT, ANOTHER),
    "{quantity} is (not|non transferable|transferrable|tradable|tradeable | untransferable)",
)


def _moved(quantity: Quantity, modal: Mark, who: Who) -> Items | None:
    return (EACH, modal, *give(quantity, who)) if modal in (CAN, CANNOT) else None


# Statements

g.means("joint", (), "(and|but|while|whereas | ,)")
g.means("joint", (THEN,), "(and | ,) then", "after which")
g.joins("next clause", "{joint} [{also}] {clause:plain clause}")
g.means("plain clause", lambda clause: clause if isinstance(clause[0], Who) or clause[0] == ENDS else None, "{clause}")
g.joins("statement", "{fronted:adjunct}* [<the following>] {clause} {more:next clause}*")
g.means("the following", True, "the following (happen|occur|apply | things happen) [in order]")
g.means("lead", True, "however|but|also|and|henceforth", "from now on")
g.same("whole", "{statement}", "{declaration}", "{provision}", "{rider}")
g.means("sentence", lambda whole: (whole,), "{whole}")
g.means("sentence", lambda whole: (whole,), "<lead> {whole}")
g.means(
    "sentences",
    lambda whole, rest: (whole, *rest),
    "{whole} (and|but|though|although | except that | ,) {rest:any sentences}",
)
g.same("any sentences", "{sentence}", "{sentences}")


# Passives of what a player can do


def _able(changes: Items | None, who: Who = EACH) -> Items | None:
    return changes and (who, CAN, *changes)


g.means(
    "movable",
    lambda quantity, other: _able(exchange(quantity, other)),
    "{quantity} can is (<exchange> <for> | spent (to gain|buy | for)) {other:quantity}",
    "{other:quantity} can is bought|purchased <at a price> {quantity:plain quantity}",
)
g.means(
    "movable",
    lambda votes, price, singly=None: _able(priced_votes(votes, price, singly)),
    "{votes:extra votes} can is bought|purchased|cast <at a price> {price:plain quantity} [{singly:per vote}]",
)
g.means(
    "movable",
    (AUTHOR, CAN, Withdraw()),
    "<a proposal> can is <withdraw> [only] by (its|the author|proposer | the player who <submit> it)",
)


def _rolled(dice: Dice, clause: Items) -> Items | None:
    """One roll for several players is not the same as a roll for each."""
    who = clause[0]
    return (who, Roll(dice), *clause[1:]) if isinstance(who, Who) and who.role not in ("each", "some") else None


g.means(
    "clause",
    _rolled,
    "([the speaker [shall]] roll {dice} | {dice} is rolled) (and | ,) {clause:plain clause}",
)
g.means(
    "movable",
    lambda quantity, change, announced=None: (
        EACH,
        CAN,
        *spend(quantity),
        *([announced] if announced else []),
        TO,
        *change,
    ),
    "{quantity} can is <spend> [{announced}] [by a|its owner|holder|player] to {change}",
)
g.means(
    "window",
    WHILE_OPEN,
    "<if> (<voting period> | <it>) (is [still] | remains) open",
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
    "clause",
    lambda event, quantity: _earns(event, PRONOUN, quantity, False),
    "{event:a vote cast} is worth {quantity} [to the voter]",
)
g.means(
    "clause",
    lambda gerund: (gerund, PRONOUN, Finish("win")) if gerund.name == "crossed" else None,
    "{gerund} wins the game",
)
g.means(
    "clause",
    lambda holding, change: (Who("each", (holding,)), *change),
    "having|holding {holding} (cause a player to | make a player) {change}",
)
g.means(
    "movable",
    lambda status: (EACH, CAN, Leave(status)),
    "{status} can is (given up | renounced|resigned|dropped|relinquished)",
)
g.means(
    "adjunct",
    lambda period: (Quota(1, period),),
    "(<if> e has not | unless e has) [already|yet] (does~ so | claimed [it]) [already] "
    "(this | that | in|during the|that|this [same|current]) {period}",
)
g.means("adjunct", lambda number, per: (Quota(number, per, total=True),), "[but] <at most> {number} [in total] {per}")
g.means(
    "adjunct",
    lambda number: (Qualifier("limit", (Range(None, number),)),),
    "[but] <at most> {number} [<asset>] (at a time | per gift|transfer|announcement | each time)",
)
g.means(
    "adjunct",
    (Qualifier("covered"),),
    "<if> (this|that|it | doing so) does not "
    "(leave em with [a] negative <balance> | take (em | eir <balance>) below 0|zero | make eir <balance> negative)",
)
g.means("window", UNTIL_RESOLVED, "before|until a proposal is resolved")
g.means("window", WHILE_PENDING, "before|until a proposal is distributed")
