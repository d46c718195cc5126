"""Whole statements: subjects, their verbs, and the ways in which they are joined."""

from msgspec.structs import replace

from nomicbot.everyday.clauses import Finish, Roll
from nomicbot.everyday.drafts import (
    BOTH,
    CAN,
    CANNOT,
    ENDS,
    MUST,
    ONLY,
    ONLY_IF,
    OR,
    THEN,
    TO,
    WILLING,
    Event,
    Items,
    Quantity,
)
from nomicbot.everyday.grammar.changes import gain
from nomicbot.everyday.grammar.quantities import for_each
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import ACTOR, AUTHOR, EACH, PRONOUN, Dice, Holding, Who

# Verbs after one subject

g.means(
    "modal",
    CAN,
    "can [choose|elect|opt to]",
    "is (now allowed|permitted | entitled|welcome) to",
    "can now|later|subsequently",
    "has the right|option|ability to",
)
g.means(
    "modal",
    CANNOT,
    "can|shall <not>",
    "is (not eligible | ineligible | no longer allowed|permitted) to",
    "can no longer",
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

g.joins("subject", "{who}", "{eventful}", "{only:only mark} {who}", "{who:both}", "{who:rank}")
# A rank stands for whoever has it: "Last place gets 3 points", "The highest score wins".
g.means("rank", lambda test: Who("each", (replace(test, overall=False),)), "<a rank> ({test:place} | {test:extreme})")
g.means("only mark", ONLY, "only")
g.means("both", lambda one, other: (one, BOTH, other), "[both] {one:who} and {other:who}")
g.joins("clause", "{subject} {predicates}", "{passive} {after:adjunct}*")
g.joins(
    "clause", "{nobody} {adjunct}* {modal:cannot} {between:adjunct}* {change} {after:adjunct}* {more:next predicate}*"
)
g.means("nobody", lambda noun=(), qualifier=(): Who("each", (*noun, *qualifier)), "(no {noun} | nobody) [{qualifier}]")
g.means("cannot", CANNOT, "can|shall [ever]", "is eligible|entitled to")
g.joins("clause", "{who:role} {entitlement} {adjunct}*", "{eventful} {entitlement} {adjunct}*")
g.means("entitlement", lambda quantity: gain(quantity), "[shall] is entitled to {quantity}")
g.means(
    "clause",
    lambda period, edge, who, change: (Event(f"{period} {edge}"), who, *change),  # type: ignore[arg-type]
    "each {period} {edge:turns} with {who} <ing> {change}",
)
g.means(
    "clause",
    lambda event, quantity, loss: _earns(event, PRONOUN, quantity, loss),
    "{event:gerund} result in a|the {loss:result} of {quantity}",
)
g.means("result", True, "loss|fine|penalty|deduction")
g.means("result", False, "gain|reward|bonus|award")


def _earns(event: Event, who: Who, quantity: Quantity, loss: bool) -> Items | None:
    if loss and event.name in ("proposed", "invoked"):
        return None  # What an action "costs" is its price, which a player must be able to pay.
    return (items := gain(quantity, loss)) and (event, who, *items)


g.means(
    "clause",
    lambda event, quantity, loss: (
        _earns(event, PRONOUN if event.player else AUTHOR, quantity, loss)
        if event.player or event.name in ("adopted", "rejected")
        else None
    ),
    "the {loss:reward} for {event:cause} is {quantity} [(paid|payable to|by | <deducted> from) its author]",
    "there is a {loss:reward} of {quantity} for {event:cause}",
    "there is a {quantity:plain quantity} {loss:reward} for {event:cause}",
)
g.means("reward", False, "reward|prize|bonus|award|pay|payment|wage")
g.means("reward", True, "penalty|fine")
g.means("earns", False, "[shall] earn|pay|give|award|win|get|bring|grant|net|score")
g.means("earns", True, "[shall] cost|lose")
g.means("clause", _earns, "{event:cause} {loss:earns} {who} {quantity} [each]")
g.means(
    "clause",
    lambda event, loss, quantity: _earns(event, AUTHOR, quantity, loss),
    "{event:fated proposal} {loss:earns} eir author|proposer {quantity} [each]",
)
g.means(
    "clause",
    lambda asset, loss, quantity: (
        (each := for_each(quantity, Holding(asset, "e"))) and (items := gain(each, loss)) and (EACH, *items)
    ),
    "each {asset} {loss:earns} its owner|holder {quantity:plain quantity}",
)
g.joins("clause", "{cause} (cause {who} to | make {who} | result in {who}) {change} {after:adjunct}*")
g.means(
    "clause",
    lambda event, quantity, who=PRONOUN: _earns(event, who, quantity, False),
    "{event:gerund} (earn|pay|give|award|grant [{who}] | is worth | is rewarded with) {quantity}",
)
g.means(
    "clause",
    lambda event, quantity: _earns(event, PRONOUN, quantity, True) if event.name in ("adopted", "rejected") else None,
    "{event:gerund} (cost | carry|incur) {quantity}",
)
g.means(
    "clause",
    lambda quantity, occasion: (
        _earns(occasion[0], PRONOUN, quantity, False) if len(occasion) == 1 and occasion[0].player == ACTOR else None
    ),
    "{quantity} is awarded|earned|paid {occasion}",
)
g.joins("clause", "{cause:gerund} mean [that] {who:pronoun} {change} {after:adjunct}*")

g.means(
    "clause",
    lambda event, quantity: _earns(event, AUTHOR, quantity, False),
    "{event:fated proposal} is worth {quantity} to|for its author|proposer",
)
# Statements

g.means("joint", (), "(and|but|while|whereas | ,)")
g.means("joint", (THEN,), "(and | ,) then", "after which")
g.means("joint", (), "whereupon", "in which case")
g.joins("next clause", "{joint} [{also}] {clause:plain clause}")
g.means("plain clause", lambda clause: clause if isinstance(clause[0], Who) or clause[0] == ENDS else None, "{clause}")
g.joins("statement", "{fronted:adjunct}* [<the following>] {clause} {more:next clause}*")
g.joins("statement", "{event:fated proposal} : {statement}")
g.means("the following", True, "the following (happen|occur|apply | things happen) [in order]")
g.means(
    "lead",
    True,
    "however|but|also|and|henceforth|additionally|furthermore|moreover|hereafter|similarly|conversely|meanwhile",
    "from (now | this point) on",
    "going forward",
    "in addition",
    "nevertheless|nonetheless",
    "as a exception [to this | to the above]",
    "despite|notwithstanding (this | the above|foregoing)",
)
g.same("whole", "{statement}", "{declaration} [<as before>]", "{provision} [<as before>]", "{rider}")
g.means("sentence", lambda whole: (whole,), "{whole}")
g.means("sentence", lambda whole: (whole,), "<lead> {whole}")
g.means(
    "sentences",
    lambda whole, rest: (whole, *rest),
    "{whole} (and|but|though|although | except that | ,) {rest:any sentences}",
)
g.means(
    "sentences",
    lambda introduction, movable, more: (introduction, (*movable, *more)),
    "{introduction} {movable} {more:adjuncts}",
)
g.same("any sentences", "{sentence}", "{sentences}")


def _roll_at(occasion: Items, dice: Dice) -> Items | None:
    """The next sentence says what comes of it."""
    match occasion:
        case (Event(player=player),) if player in (None, AUTHOR, ACTOR):
            return (*occasion, PRONOUN if player else AUTHOR, Roll(dice))
    return None


g.means("statement", _roll_at, "{occasion} ([the speaker [shall]] roll {dice} | {dice} is rolled)")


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
g.joins(
    "predicate",
    "{before:adjunct}* {modal} {between:adjunct}* {saying} {during:adjunct}* (to|and) [thereby] {change} "
    "{after:adjunct}*",
)
g.joins(
    "predicate",
    "{before:adjunct}* {modal} {between:adjunct}* announce {during:adjunct}* that e {change} {end:said so} "
    "{after:adjunct}*",
)
g.joins("change", "claim|collect|draw|take a|eir [<kind of payment>] <payment> {adjunct}* {paid}")
g.means(
    "paid",
    lambda quantity: (items := gain(quantity)) and (*items, WILLING),
    "(gaining|receiving | (and|to) gain|receive | worth | which is [worth]) {quantity}",
)
g.means(
    "clause",
    lambda event, quantity: _earns(event, PRONOUN, quantity, False) if event.name == "judged" else None,
    "{event:cause} is worth {quantity} [to|for the|its judge]",
)
g.means(
    "clause",
    lambda change: (Who(random=True), *change),
    "the speaker [shall] (pick|choose|select|draw a|one player at random | "
    "randomly pick|choose|select|draw a|one player | pick|choose|select|draw a random player) "
    "(who | and that player | , that player) {change}",
)
g.means("sentences", lambda introduction, more: (introduction, more), "{introduction} and {more:moved}")
