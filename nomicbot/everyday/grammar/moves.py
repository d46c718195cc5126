"""The verbs of winning and losing, of buying votes and of withdrawing a proposal."""

from nomicbot.everyday.clauses import AddVotes, Finish, Quota, Spend, Withdraw
from nomicbot.everyday.drafts import (
    ENDS,
    OWN,
    WILLING,
    Faculty,
    Items,
    Quantity,
    Range,
)
from nomicbot.everyday.grammar.changes import LEAVE_IT
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    CHOSEN,
    Number,
    scaled,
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
g.means(
    "change",
    lambda votes, price: (
        (*(priced_votes(votes, price) or ()), Quota(1, "proposal")) if votes == extra_votes(1) else None
    ),
    "buy|purchase|cast {votes:extra votes} (per | on each) proposal <at a price> {price:plain quantity}",
)
