"""The verbs of winning and losing, of buying votes and of withdrawing a proposal."""

from nomicbot.everyday.clauses import AddVotes, Finish, Quota, Spend, Withdraw
from nomicbot.everyday.drafts import (
    BOUGHT,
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
    "(is|become) [declared|crowned|named] [the|a|joint] winner|victor [of the game]",
    "[<deemed> to] has won [the game]",
    "win it all",
    "achieve|attain victory",
    "is victorious",
    "win [the game] (ending | which ends) (it | the game)",
)
g.means(
    "change",
    (Finish("win"), WILLING),
    "claim|declare (victory | a|the win | emself [to be] the winner)",
    "declare [that] e (win | has won) [the game]",
)
g.means(
    "change",
    (Finish("lose"),),
    "lose~ [the game]",
    "is eliminated [from the game]",
    "is [knocked] out [of the game]",
    "[<deemed> to] has lost [the game]",
    "(is|become) [declared] a|the loser",
)
g.means("change", (Finish("leave"),), "cease to be a player", "is removed|deregistered [from the game]")
g.means("change", (ENDS,), "end~ the game")
g.means("change", (LEAVE_IT,), "return|come [back]", "return to [active] play")

# Procedure


def extra_votes(count: int | None = None, most: int | None = None) -> Items:
    return (AddVotes(Number(count)),) if count else (AddVotes(CHOSEN), Range(None, most))


def _per_proposal(count: int) -> Items:
    votes = extra_votes(1) if count == 1 else extra_votes(most=count)
    return (*votes, Quota(count, "proposal", total=count > 1))


def priced_votes(votes: Items, price: Quantity, singly: bool | None = None) -> Items | None:
    each = singly or votes[0].amount == CHOSEN
    if each and not isinstance(price.amount, Number):
        return None
    return (Spend(price.asset, scaled(votes[0].amount, price.amount.value) if each else price.amount), *votes)  # type: ignore[union-attr]


g.means(
    "on a proposal",
    True,
    "on it",
    "on (a | any | one | that | the | an open | any open) [single|one|specified|given] proposal "
    "[of eir choice|choosing] [<that> is [currently|still] "
    "(open [for voting] | being voted on | in its voting period) | "
    "[currently] (open for voting | being voted on | in its voting period)]",
)
g.means(
    "extra votes",
    extra_votes,
    "[{count} | <at most> {most:count} | any number of] extra|additional|more|further|bonus vote [<on a proposal>]",
)
g.means("extra votes", extra_votes(), "as many extra|additional vote as e like|wish|want [<on a proposal>]")
g.means(
    "extra votes",
    _per_proposal,
    "[<at most>] {count} extra|additional vote (per | on each) proposal",
)
g.means(
    "on a proposal",
    True,
    "[on <a proposal>] (the same way | in the same direction | on the same side) [as eir [own|first] vote]",
)
g.means("on a proposal", True, "[either] for or against <a proposal>")
g.means("extra votes", extra_votes(1), "another vote [<on a proposal>]")
g.means("extra votes", (*extra_votes(1), Quota(1, "proposal")), "a second vote [<on a proposal>]")
g.same("change", "cast|gain|get|receive|obtain|acquire|add {votes:extra votes}")
g.means("change", lambda votes: (*votes, BOUGHT), "buy|purchase {votes:extra votes}")
g.means(
    "change",
    extra_votes,
    "add {count} to the weight of eir vote [<on a proposal>]",
    "increase|raise the weight of eir vote [<on a proposal>] by {count}",
)
g.means(
    "change",
    priced_votes,
    "buy|purchase|cast {votes:extra votes} [<announced>] <at a price> {price:plain quantity} [{singly:per vote}] "
    "[<on a proposal>]",
    "buy|purchase|cast {votes:extra votes} by <spend> {price:plain quantity} {singly:per vote}",
    "<spend> {price:plain quantity} {singly:per vote} to buy|purchase|cast {votes:extra votes}",
)
g.means("change", priced_votes, "spend|pay {price:plain quantity} for|on {votes:extra votes}")
g.means(
    "change",
    (*extra_votes(1), Quota(1, "proposal"), BOUGHT),
    "vote a second time [<on a proposal>]",
    "(cast|has two|2 vote | vote twice) <on a proposal> [instead of one|once]",
)
g.means("per vote", True, "each|apiece", "(per | for each) [extra|additional] vote", "for each [one]")
g.means("withdraw", True, "withdraw~|retract~|cancel~|rescind~|revoke~|pull~|recall~", "take~ back")
g.means("change", (Withdraw(), OWN), "<withdraw> <own proposal>")
g.means("change", (Withdraw(),), "<withdraw> <a proposal>")
g.means("change", (Withdraw(("pending",)), OWN), "<withdraw> [any|one of] eir [own] pending|undistributed proposal")
g.means("change", lambda verb, who=None: (Faculty(verb, new=True, target=who),), "{verb:known verb} [{who}]")
g.means(
    "change",
    lambda price: priced_votes(extra_votes(), price),
    "spend|pay {price:plain quantity} (per | for each) extra|additional vote [<on a proposal>]",
)
