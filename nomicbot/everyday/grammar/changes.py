"""What happens to a player, or what e does: the verbs, active and passive."""

from fractions import Fraction

from nomicbot.everyday.clauses import AddVotes, Finish, Gain, Give, Leave, Quota, Roll, Set, Spend, Take, Withdraw
from nomicbot.everyday.drafts import (
    BOUGHT,
    ENDS,
    IS,
    IT,
    OBJECT,
    OR,
    OWN,
    RESUME,
    SAME,
    WILLING,
    Faculty,
    Items,
    Qualifier,
    Quantity,
    Range,
)
from nomicbot.everyday.grammar.amounts import part_of
from nomicbot.everyday.grammar.players import OTHER
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    CHOSEN,
    POINTS,
    PRONOUN,
    Amount,
    Exists,
    Has,
    Holding,
    Number,
    Pair,
    Rounded,
    Rounding,
    Status,
    Who,
    scaled,
)

ANOTHER = Who("some", (OTHER,))
LEAVE_IT = Leave(IT)


def _bounded(quantity: Quantity) -> Amount:
    amount = quantity.amount
    if quantity.least is not None:
        amount = Pair("greater", amount, Number(quantity.least))
    return amount if quantity.most is None else Pair("lesser", amount, Number(quantity.most))


def _amount(quantity: Quantity) -> tuple[Amount, Items]:
    if quantity.amount == CHOSEN:
        return CHOSEN, (Range(quantity.least, quantity.most, quantity.ceiling),)
    return _bounded(quantity), ()


def gain(quantity: Quantity, loss: bool = False) -> Items | None:
    """A bound on a fixed amount must be meant for the holding, as must "to a minimum of 0" on any loss."""
    bound, fixed = quantity.least if loss else quantity.most, isinstance(quantity.amount, Number)
    if bound is not None and quantity.amount != CHOSEN and (fixed or (loss and bound == 0)):
        return (Gain(quantity.asset, quantity.amount, loss, bound),)
    amount, choice = _amount(quantity)
    return None if fixed and amount != quantity.amount else (Gain(quantity.asset, amount, loss), *choice)


def _gains(quantities: tuple[Quantity, ...], loss: bool = False) -> Items | None:
    gains = [gain(quantity, loss) for quantity in quantities]
    return tuple(item for items in gains for item in items or ()) if all(gains) else None


def _losses(quantities: tuple[Quantity, ...]) -> Items | None:
    return _gains(quantities, True)


def spend(quantity: Quantity) -> Items:
    amount, choice = _amount(quantity)
    return (Spend(quantity.asset, amount), *choice)


def give(quantity: Quantity, who: Who = ANOTHER, taking: bool = False) -> Items:
    amount, choice = _amount(quantity)
    return (Give(quantity.asset, amount, who, taking), *choice)


def _to(who: Who, changes: Items | None) -> Items | None:
    return changes and (who, *changes)


def _on(who: Who, changes: Items | None) -> Items | None:
    """Done to someone other than the subject."""
    return changes and (OBJECT, who, *changes, RESUME)


def _set(balance: str, value: Amount) -> Items:
    return (Set(balance, value),)


def _multiplied(balance: str, factor: Fraction, rounded: Rounding | None = None) -> Items:
    amount = part_of(factor, Holding(balance, "e"))
    return _set(balance, Rounded(amount, rounded) if rounded else amount)


def _adjusted(balance: str, loss: bool, value: Amount | Fraction, rounded: Rounding | None = None) -> Items:
    amount = part_of(value, Holding(balance, "e")) if isinstance(value, Fraction) else value
    return (Gain(balance, Rounded(amount, rounded) if rounded else amount, loss),)


g.joins("quantities", "{quantity} {more:and quantity}*")
g.same("and quantity", "(and | plus | as well as | ,) {quantity}")
g.means("gain", True, "gain|get|earn|receive|score|win|obtain|acquire|accrue|collect|gaining|receiving|earning|getting")
g.means(
    "gain",
    True,
    "(is | get) (awarded|given|granted|paid|issued|credited|rewarded|compensated|allotted|refunded) [with]",
)
g.means("lose", True, "lose|losing|forfeit|forfeiting|drop|surrender|incur|suffer", "give up")
g.means("lose", True, "(is | get) (fined|penalised|docked|charged|taxed|debited|deducted) [by]", "is stripped of")
g.means("bank", True, "the bank|speaker|game|house")
g.means("change", _gains, "<gain> {quantities} [from <bank>] [as a <payment>] [each | apiece]")
g.means("change", _losses, "<lose> {quantities} [as a <payment>] [each | apiece]")
g.means(
    "change",
    lambda quantity: (items := gain(quantity)) and (*items, WILLING),
    "claim~|take|draw|mint|create|request {quantity} [from <bank> | for emself]",
)
g.means(
    "change",
    lambda quantity: (items := gain(quantity)) and (*items, WILLING),
    "(award|grant|give emself | collect) {quantity}",
)

g.means(
    "spend", True, "spend~|pay~|destroy~|burn~|sacrifice~|discard~|expend~|use~|redeem~", "cash~|turn~|hand~|trade~ in"
)
g.means("change", spend, "<spend> {quantity} [to <bank> | in tax | as a <payment>]")
g.means("give", True, "give~|transfer~|pay~|send~|donate~|gift~|pass~|hand~|tip~")
g.means(
    "change",
    give,
    "<give> [away] {quantity} to {who}",
    "give|transfer|send|donate|gift [away] {quantity} [away]",
    "<give> {who} {quantity}",
    "<give> to {who} {quantity}",
)
g.means("change", lambda quantity, who: give(quantity, who), "lose|forfeit {quantity} to {who}")
g.means(
    "change",
    lambda quantity: give(quantity),
    "transfer|trade {quantity} (between|among emself | with (each other | one another))",
)
g.means(
    "change",
    lambda quantity, who: give(quantity, who, True),
    "take~|steal~|collect~|receive~|get~ {quantity} [away] from {who}",
)
g.means("change", lambda quantity, who: give(quantity, who, True), "rob {who} of {quantity}")
g.means(
    "change",
    lambda who, quantity: _on(who, gain(quantity)),
    "award~|grant~ ({who} {quantity} | {quantity} to {who})",
    "reward {who} with {quantity}",
)
g.means(
    "change",
    lambda who, quantity: _on(who, gain(quantity, True)),
    "fine|penalise|dock {who} {quantity}",
    "deduct|remove|subtract {quantity} from {who} ['s score]",
)
g.means("change", lambda who, change: _on(who, change), "(make~|has~ {who} | cause~|force~ {who} to) {change}")
g.means(
    "change",
    lambda who, balance, way, value: _on(who, _adjusted(balance, way, value)),
    "{way} {who:owner} {balance} by {value}",
)


def exchange(quantity: Quantity, other: Quantity) -> Items | None:
    return (items := gain(other)) and (*spend(quantity), *items)


def _at_rate(sold: Quantity, asset: str, rate: tuple[Quantity, Quantity]) -> Items | None:
    """In whole lots, as many as the player likes."""
    prices = {quantity.asset: quantity.amount for quantity in rate}
    if sold != Quantity(sold.asset, CHOSEN) or set(prices) != {sold.asset, asset} or asset == sold.asset:
        return None
    lots = {name: scaled(CHOSEN, price.value) for name, price in prices.items() if isinstance(price, Number)}
    return (Spend(sold.asset, lots[sold.asset]), Gain(asset, lots[asset]), Range())


def _bought_singly(quantity: Quantity, price: Quantity) -> Items | None:
    if not isinstance(price.amount, Number):
        return None
    items = gain(quantity)
    return items and (Spend(price.asset, scaled(quantity.amount, price.amount.value)), *items)


def _sold_singly(quantity: Quantity, price: Quantity) -> Items | None:
    if not isinstance(price.amount, Number):
        return None
    return (*spend(quantity), Gain(price.asset, scaled(quantity.amount, price.amount.value)))


g.means("exchange", True, "exchange~|trade~|convert~|swap|redeem~|sell|sold|turn~", "trade|cash|turn in")
g.means("for", True, "for|into|to", "in exchange|return for")
g.means("at a price", True, "for|with|at", "at|for a|the cost|price of")
g.means("singly", True, "each|apiece", "per <asset>")
g.joins("rate", "(at a|the rate of | at) {one:plain quantity} (per | for [each] | to) {other:unit}")
g.same("unit", "{quantity:plain quantity}")
g.means("unit", lambda asset: Quantity(asset, Number(1)), "{asset}")
g.means(
    "change",
    exchange,
    "<exchange> {quantity} [back] <for> {other:quantity}",
    "buy|purchase {other:quantity} <at a price> {quantity}",
)
g.means("change", exchange, "spend|pay {quantity} (for|on | in exchange|return for) {other:quantity}")
g.means("change", lambda quantity: (items := gain(quantity)) and (*items, BOUGHT), "buy|purchase {quantity}")
g.means(
    "change",
    _at_rate,
    "<exchange> {sold:quantity} <for> {asset} {rate}",
    "buy|purchase {asset} with {sold:quantity} {rate}",
)
g.means("change", _bought_singly, "buy|purchase {quantity} <at a price> {price:plain quantity} <singly>")
g.means("change", _sold_singly, "sell|redeem {quantity} [back] <at a price> {price:plain quantity} <singly>")

g.means("way", False, "increase~|raise~|rise~|grow~|increment~", "go~ up")
g.means("way", True, "decrease~|reduce~|lower~|drop~|fall~|shrink~|decrement~|cut", "go~ down")
g.means("factor", Fraction(1, 2), "halve~", "cut in half")
g.means("factor", Fraction(2), "double~")
g.means("factor", Fraction(3), "triple~")
g.same("factor", "multiplied by {decimal}")
g.means("factor", lambda number: Fraction(1, number) if number else None, "divided by {number}")
g.means("set to", True, "set|reset|changed|restored|returned|raised|lowered|reduced [back] (to|at | equal to)")
g.means(
    "fortune",
    _set,
    "{balance} [<adverb>] ([is [<adverb>]] <set to> | become|return|revert|drop|go|rise [back] [to]) {value}",
)
g.means(
    "fortune",
    lambda balance: _set(balance, Number(0)),
    "{balance} [<adverb>] [is] (reset | wiped [out] | destroyed|zeroed|lost)",
)
g.means("fortune", _multiplied, "{balance} [<adverb>] [is] {factor} [{rounded}]")
g.means("fortune", _adjusted, "{balance} [<adverb>] [is] {loss:way} by ({value} | {value:share} [{rounded}])")
g.same("change", "has eir {fortune}")
g.means("change", _set, "(set|reset|raise|lower|change eir [own] {balance} to) {value}")
g.means("change", _multiplied, "{factor} eir [own] {balance} [{rounded}]")
g.means("change", _adjusted, "{loss:way} eir [own] {balance} by {value}")
g.means(
    "change",
    lambda quantity: _set(quantity.asset, quantity.amount),
    "(is <set to> | go|return|drop|revert back to) {quantity:sized}",
)
g.means(
    "passive", lambda value: (PRONOUN, *_set(SAME, value)), "(it | e) [shall] (is [<adverb>] <set to> | become) {value}"
)
g.means("change", lambda dice: (Roll(dice),), "roll~|throw {dice}")

# Statuses


def _take(status: Status) -> Items:
    return (Take(status),)


def _one_of(teams: tuple[Status, ...]) -> Items:
    return tuple(item for team in teams for item in (OR, Take(team)))[1:]


def _switch(teams: tuple[Status, ...]) -> Items:
    options = [
        (OR, Take(team), Exists(Who("e", (Has(others),))), *map(Leave, others))
        for team in teams
        if (others := tuple(t for t in teams if t != team))
    ]
    return tuple(item for option in options for item in option)[1:]


g.means("the status", True, "it|one|so|such", "(the|that|this|eir) (status|office|title|role|position|post|rank)")
g.means(
    "become",
    True,
    "become~",
    "(is|get) (made|named|declared|appointed|crowned|designated|elected) [as]",
    "is now",
    "turn into",
)
g.means(
    "become",
    True,
    "declare|make|name|appoint|proclaim|designate|mark emself [as | to be]",
    "go",
    "register|enlist|volunteer as",
)
g.means(
    "become",
    True,
    "take~|claim~|assume~|seize~|gain~|get|receive~|earn~|acquire~|buy [up|on|over]",
    "is awarded|given|granted",
)
g.means("change", _take, "<become> {status} [again]")
g.means("change", lambda status: (Take(status), IS), "(is [known as | called | considered] | hold) {status}")
g.means("change", lambda one, other: _one_of((one, other)), "become [either] {one:status} or {other:status}")
g.means(
    "change",
    _one_of,
    "(join~|enter~|choose|pick | become a member of | is assigned to | is placed|put on|in) [either] {teams:any team}",
)
g.means(
    "change", _switch, "switch|change|swap {teams}", "switch|defect|move to (the other | another | a different) {teams}"
)
g.means(
    "change",
    lambda teams: tuple(item for team in teams for item in (OR, Leave(team)))[1:],
    "leave~|quit~ (eir [current] {teams} | {teams:any team})",
)
g.means("cease", True, "cease~ (to be | being)", "stop~|quit~ being", "is no longer", "no longer is")
g.means("cease", True, "resign~|abdicate~|retire~ [as|from | from being]", "step|stand down as|from")
g.means(
    "cease", True, "give~ up", "renounce~|relinquish~|lose~|drop~|leave~|vacate~|quit~|abandon~|shed", "is stripped of"
)
g.means("change", lambda status: (Leave(status),), "<cease> {status} [again]")
g.means(
    "change", (LEAVE_IT,), "<cease> <the status> [again]", "resign|abdicate|retire", "step|stand down", "give it up"
)
g.means("change", (LEAVE_IT,), "leave (it | that team) [again]", "cease to be", "stop")
g.means(
    "change",
    lambda who, status: _on(who, _take(status)),
    "appoint|name|make|declare|designate|crown {who} [as | to be] {status}",
)
g.means(
    "change",
    lambda who, status: (Leave(status), OBJECT, who, Take(status), RESUME),
    "pass|give|hand|transfer {status} [on|over] to {who}",
)
g.means("adjunct", (Qualifier("ousting"),), "(replacing|displacing|ousting | in place of | taking it from) <incumbent>")
g.means(
    "incumbent",
    True,
    "(the|any|its [previous|current|old|former|existing] (holder | one | <status name>) | whoever (held it | is <status>) [before]) [if any]",
)

# The end

g.means(
    "change",
    (Finish("win"),),
    "win~ [the game] [outright|jointly]",
    "(is|become) [declared] [the|a|joint] winner [of the game]",
)
g.means("change", (Finish("win"), WILLING), "claim|declare (victory | a|the win | emself the winner)")
g.means(
    "change",
    (Finish("lose"),),
    "lose~ [the game]",
    "is eliminated [from the game]",
    "is out of the game",
    "(is|become) [declared] a|the loser",
)
g.means("change", (Finish("leave"),), "cease to be a player", "is removed|deregistered [from the game]")
g.means("change", (ENDS,), "end~ the game")
g.means("change", (LEAVE_IT,), "return|come [back]")

# Procedure


def extra_votes(count: int | None = None, most: int | None = None) -> Items:
    return (AddVotes(Number(count)),) if count else (AddVotes(CHOSEN), Range(None, most))


def priced_votes(votes: Items, price: Quantity, singly: bool | None = None) -> Items | None:
    each = singly or votes[0].amount == CHOSEN
    if each and not isinstance(price.amount, Number):
        return None
    return (Spend(price.asset, scaled(votes[0].amount, price.amount.value) if each else price.amount), *votes)  # type: ignore[union-attr]


g.means(
    "on a proposal",
    True,
    "on it",
    "on (a | any | one | that | the | an open | any open) [single] proposal [of eir choice|choosing]",
)
g.means(
    "extra votes",
    extra_votes,
    "[{count} | <at most> {most:count} | any number of] extra|additional|more|further|bonus vote [<on a proposal>]",
)
g.means(
    "on a proposal",
    True,
    "[on <a proposal>] (the same way | in the same direction | on the same side) [as eir [own|first] vote]",
)
g.means("on a proposal", True, "[either] for or against <a proposal>")
g.means("extra votes", extra_votes(1), "(another | a second) vote [<on a proposal>]")
g.same("change", "buy|purchase|cast|gain|get|receive|obtain {votes:extra votes}")
g.means(
    "change",
    priced_votes,
    "buy|purchase|cast {votes:extra votes} <at a price> {price:plain quantity} [{singly:per vote}] [<on a proposal>]",
)
g.means("change", priced_votes, "spend|pay {price:plain quantity} for|on {votes:extra votes}")
g.means("per vote", True, "each|apiece", "per [extra] vote")
g.means("withdraw", True, "withdraw~|retract~|cancel~|rescind~|revoke~", "take~ back")
g.means("change", (Withdraw(), OWN), "<withdraw> <own proposal>")
g.means("change", (Withdraw(),), "<withdraw> <a proposal>")
g.means("change", (Withdraw(("pending",)), OWN), "<withdraw> [any|one of] eir [own] pending|undistributed proposal")
g.means("change", lambda verb, who=None: (Faculty(verb, new=True, target=who),), "{verb:known verb} [{who}]")

# Passives and orders, which have the player after the verb

g.means("awarded", True, "awarded|given|granted|paid|credited|added|issued|distributed")
g.means("deducted", True, "deducted|taken|subtracted|removed [away]")
g.means(
    "passive",
    lambda who, quantities: _to(who, _gains(quantities)),
    "{quantities} ([shall] is [<adverb>] <awarded> | go) to {who} ['s score]",
)
g.means(
    "passive",
    lambda who, quantities: _to(who, _losses(quantities)),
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
    lambda who, quantities: _to(who, _gains(quantities)),
    "<order> award|give|grant|pay|credit|add ({who} {quantities} | {quantities} to {who} ['s score])",
)
g.means(
    "passive",
    lambda who, quantities: _to(who, _losses(quantities)),
    "<order> (fine|penalise|dock {who} {quantities} | deduct|subtract|take|remove {quantities} from {who} ['s score])",
)
g.means(
    "passive",
    lambda who, balance, value: (who, *_set(balance, value)),
    "<order> set|reset {who:owner} {balance} to {value}",
)
g.means("passive", lambda who, fortune: (who, *fortune), "{who:owner} [shall] {fortune}")
g.means("passive", lambda fortune: (Who(), *fortune), "all {fortune}")
g.means(
    "passive",
    lambda balance, who, value: (who, *_set(balance, value)),
    "the {balance} of {who} [shall] (is <set to> | become) {value}",
)
g.means(
    "passive",
    lambda balance, who, factor, rounded=None: (who, *_multiplied(balance, factor, rounded)),
    "the {balance} of {who} is {factor} [{rounded}]",
)
g.means("passive", lambda status, who: (who, Take(status)), "{status} (go|pass | is <awarded>) to {who}")
g.means("passive", (ENDS,), "the game [then|immediately|thereby] [shall] (<ends> | is won) [immediately | at once]")
g.means(
    "passive", lambda who: (who, Finish("win")), "the winner [of the game] [shall] is {who}", "the game is won by {who}"
)
g.means(
    "passive",
    lambda quantities, eventful: (items := _gains(quantities)) and (*eventful, *items),
    "{quantities} ([shall] is [<adverb>] <awarded> | go) to {eventful}",
    "<order> award|give|grant|pay ({eventful} {quantities} | {quantities} to {eventful})",
)
g.means(
    "passive",
    lambda quantities, eventful: (items := _losses(quantities)) and (*eventful, *items),
    "{quantities} [shall] is [<adverb>] <deducted> from {eventful}",
    "<order> (fine|penalise|dock {eventful} {quantities} | deduct|subtract {quantities} from {eventful})",
)
g.means("change", (Take(IT),), "take|claim|assume|seize|fill|become <the status>")
g.means("change", _one_of, "join (one | either [one] | one of em | either of em) {teams:the teams}")
g.means(
    "change",
    lambda quantity, time, who: (*give(quantity, who), time),
    "<give> {quantity} {time} to {who}",
    "<give> {quantity} {time:quota} to {who}",
)
g.means("change", lambda status: (Leave(status),), "<become> {status:opposite of} [again]")
g.means(
    "change",
    lambda status, opposite: (Take(status), OR, Leave(opposite)),
    "<become> ({status} or {opposite:opposite of} | {opposite:opposite of} or {status}) [again]",
)
g.means(
    "change",
    lambda votes, price: (
        (*(priced_votes(votes, price) or ()), Quota(1, "proposal")) if votes == extra_votes(1) else None
    ),
    "buy|purchase|cast {votes:extra votes} (per | on each) proposal <at a price> {price:plain quantity}",
)
g.means("change", lambda value: None if isinstance(value, Number) else (Gain(POINTS, value),), "score {value}")
g.means("change", lambda team: (Take(team), OR, Leave(team)), "join or|and leave|quit {team}", "leave or join {team}")
g.means(
    "change",
    lambda teams: (*_one_of(teams), *(item for team in teams for item in (OR, Leave(team)))),
    "join or|and leave|quit {teams:any team}",
)
g.means(
    "change",
    lambda status: (Take(status), OR, Leave(status)),
    "(become or|and (cease to be | stop being) | take|claim|assume [up|on] or|and (give up | resign|leave|drop|relinquish)) {status}",
)
