"""Ballots: how they are cast, changed, presumed and weighed."""

from fractions import Fraction

from nomicbot.everyday.clauses import AddVotes, DefaultVote, Provision, Quota, Weight
from nomicbot.everyday.drafts import HAVING_VOTED, OR, Faculty, Items, Remark
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    AGAINST,
    AUTHOR,
    EACH,
    FOR,
    Cast,
    Compare,
    Count,
    Not,
    Number,
    Who,
)

HALF = Fraction(1, 2)
SIMPLE = Compare(FOR, ">", AGAINST)
VOTERS = Count(Who("each", (Cast("any"),)))

# What a voter can do

g.means("eir vote", True, "(eir [own] | a | the | any) vote|ballot [[<that>] e has cast | once cast] [on <a proposal>]")
g.means(
    "ballots",
    (Faculty("vote"),),
    "[either] (for or against | for , against | yes or no)",
    "[either] for it or against it",
)
g.means("ballots", (Faculty("vote"), OR, Faculty("abstain")), "[either] for [or] against (or|and | ,) <abstention>")
g.means("change", (Faculty("vote"),), "(vote~ | cast a [single] vote | cast one vote) [on <a proposal>]")
g.same("change", "(vote | cast (a [single] | one) vote) [once] [on <a proposal>] [of] {ballots} [[on] <a proposal>]")
g.means(
    "change",
    lambda choice="any": (Faculty("vote", choice, own=True),),
    "(vote~ | cast a vote) (on | {choice}) <own proposal>",
)
g.means(
    "change",
    (Faculty("abstain"),),
    "[instead] (abstain [from voting] | (vote | cast a vote of | cast a) <abstention> [vote]) [on|from <a proposal>] "
    "[<besides>]",
)
g.means("change", (Faculty("abstain"),), "abstain [on|from <a proposal>] by voting <abstention>")
g.means(
    "besides",
    True,
    "(instead of | rather than | as well as | in addition to | besides) [voting] for or|and against [it]",
    "instead [of voting]",
)
g.means("alter", True, "change~|alter~|switch~|revise~|amend~|replace~|update~")
g.means(
    "change",
    (Faculty("change vote"),),
    "<alter> <eir vote> [by (voting again | (casting|sending a new | casting another) vote|one)]",
)
g.means(
    "change",
    (Faculty("retract vote"),),
    "<withdraw> <eir vote> [and [can] [then] (vote again | cast (a new | another) [one|vote])]",
)
g.means(
    "change",
    (Faculty("change vote"), OR, Faculty("retract vote")),
    "(<alter> or|and <withdraw> | <withdraw> or|and <alter>) <eir vote>",
)
g.means("a vote", True, "[a|the|all|any|each | a player 's | eir] vote|ballot [on <a proposal>] [once cast]")
g.means("revised", (Faculty("change vote"),), "<alter>")
g.means("revised", lambda times: (Faculty("change vote"), Quota(times, "proposal")), "<alter> {times}")
g.means("change", lambda times: (Faculty("change vote"), Quota(times, "proposal")), "<alter> <eir vote> {times}")
g.means("revised", (Faculty("retract vote"),), "<withdraw>")
g.means(
    "revisions",
    lambda revised, more=None: (*revised, OR, *more) if more else revised,
    "{revised} [or|and {more:revised}]",
)
g.joins("clause", "{who:any voter} [once cast] <a vote> {modal} is {revisions} {after:adjunct}*")
g.means("any voter", EACH, "")
g.means(
    "provision",
    (Provision("may change vote", False), Provision("may retract vote", False)),
    "(<a vote> | a vote that has been cast) is final",
)
g.means("provision", (Provision("may change vote"),), "<a vote> is (not final | changeable)")
g.means(
    "last vote",
    True,
    "[only] (the | eir | a|each|the player 's) (last|latest|final | most recent) [valid] vote|one|ballot "
    "[cast | e cast] [on <a proposal>] [<window>]",
)
g.means(
    "provision",
    (Provision("may change vote"),),
    "[if a player votes (more than once | twice | again) [on <a proposal>]] <last vote> "
    "(count|stand | is counted | is the one that counts)",
    "(a | the | eir) later|new|latest|last vote replaces|supersedes|overrides "
    "(a|the|any|eir earlier|old|previous|first) [vote|one]",
)
g.means(
    "provision",
    (Provision("may abstain"),),
    "<abstention> is [also] a [valid|legal|third] vote|option|choice",
    "abstention|abstaining is allowed|permitted",
)
g.means(
    "abstentions",
    True,
    "[a|the|such] <abstention> [vote]",
    "[a] vote of <abstention>",
    "abstaining",
    "such [a] vote",
    "it|this|which|e",
    "a player who abstains",
)
g.means("to quorum", True, "(towards|for|to|in [the] | for the purpose of) quorum")
g.means(
    "no side",
    True,
    "(not | neither) [as | towards] [a vote] (for or|nor [as] against [<a proposal>] | the majority|result|outcome)",
    "not otherwise",
)
g.means(
    "no side",
    True,
    "(is | count [as]) neither [a vote] for nor against [<a proposal>]",
    "[otherwise] has no [other] effect [on the outcome|result]",
)
g.means(
    "no side",
    True,
    "(does not count | is not counted) (as|towards [a vote] | [a vote]) "
    "(for or against [<a proposal>] | the majority|result|outcome | either side)",
    "does not affect the outcome|result",
)
g.means(
    "provision",
    (Provision("abstentions count"),),
    "<abstentions> (count | is counted) [only] <to quorum> [only] [(but|and | ,) <no side>]",
)
g.means(
    "provision", (Provision("abstentions count", False),), "<abstentions> (does not count | is not counted) <to quorum>"
)
g.means("provision", (Remark("Provision"),), "<abstentions> [count] <no side>")
g.means(
    "provision",
    (Remark("Provision"),),
    "a retracted|withdrawn vote (does not count | is not counted)",
    "(e | a player who <withdraw> <eir vote>) can [then] (vote again | cast (a new | another) vote|one)",
)

g.means(
    "channel",
    "public votes",
    "publicly",
    "in public",
    "(on|to|in|via) the (public forum | [mailing] list)",
    "by announcement",
)
g.means("channel", "private votes", "privately|secretly", "in private|secret", "by private message")
g.means("sent", True, "is cast|sent|made|submitted [to the speaker]")
g.means(
    "provision",
    lambda channel: (Provision(channel),),
    "<a vote> (shall | can only) <sent> [only] {channel} [to the speaker]",
    "<a vote> [can] <sent> only {channel}",
)
g.means(
    "provision",
    lambda channel: (Provision(channel),),
    "[a|each|all] player (shall | can only) (vote | cast eir vote) {channel}",
    "<a vote> (count | is valid) only if [it|e] [is] cast|sent {channel}",
)
g.means(
    "provision",
    (Provision("public votes"),),
    "<a vote> shall is public",
    "private|secret vote|voting (is not allowed|permitted|counted|valid | does not count | is invalid)",
    "only public vote (count | is valid|counted)",
)
g.means(
    "provision",
    (Provision("public votes"),),
    "(<a vote> can not <sent> | [a] player can not vote) (privately | in private)",
)
g.means("provision", (Provision("private votes"),), "<a vote> shall is private|secret")

# Votes that need no casting, and votes that weigh more

g.means(
    "unless e votes",
    True,
    "(unless|until e [explicitly|actually] (vote|say|state|specify) "
    "(otherwise | against [it] | differently | [on it] [emself]))",
)
g.means(
    "unless e votes",
    True,
    "if e (does not | has not) (vote~ | cast a vote) [on it] [otherwise]",
    "by default|automatically",
    "if e cast no [other] vote [on it]",
    "unless e cast (a|another [different] vote [on it] | a vote against [it])",
)
g.means(
    "deemed to vote",
    True,
    "<deemed> (to (vote | has voted | is voting | has cast a vote) | as (voting | having voted | a vote))",
)
g.means(
    "deemed to vote",
    True,
    "count as (voting | having voted | a vote)",
    "(automatically|always|implicitly) (vote | cast a vote)",
    "is automatically counted",
)
g.means("role author", True, "(the | a | its | each | the|a|each proposal 's) author|proposer [<of it>]", "authors")
g.means("on the proposal", True, "[on] (<a proposal> | <own proposal>)")
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "[<unless e votes>] [when a proposal is distributed|submitted] <role author> <deemed to vote> {choice} "
    "[<on the proposal>] <unless e votes>*",
)
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "[<unless e votes>] ([a|each] player|e <deemed to vote> {choice} <own proposal> | <role author> vote {choice} "
    "<on the proposal> <unless e votes>) <unless e votes>*",
)
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "(if <role author> does not vote [<on the proposal>] | when a player <submit> a proposal | unless <role author> "
    "votes otherwise) e <deemed to vote> {choice} [<on the proposal>] <unless e votes>*",
)
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "(<role author> who does not vote [<on the proposal>] <deemed to vote> | <submit> a proposal [automatically] "
    "count as (voting | a vote)) {choice} [<on the proposal>] <unless e votes>*",
)
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "<a proposal> [automatically] (receive|get|has | start|begin with) (a [automatic] | one) "
    "(vote {choice} [it] | {choice} vote) from its author <unless e votes>*",
)
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "(the | a) author 's vote [<on the proposal>] (is automatically | default to | is by default) {choice} "
    "<unless e votes>*",
)
g.means("default", lambda choice: choice, "<deemed to vote> {choice} [<on the proposal>]")
g.means(
    "provision",
    lambda who, default: (
        (DefaultVote(Who("each", who.tests[:-1]), default),) if who.tests[-1:] == (Not((Cast("any"),)),) else None
    ),
    "{who} {default}",
)


def _weight(who: Who, count: int, extra: bool = False) -> Items | None:
    return (
        (Weight(Who("each", who.tests) if who.role == "some" else who, Number(count), extra),)
        if who.role in ("each", "some", "author")
        else None
    )


g.means(
    "weighs",
    lambda count: count,
    "(count | is counted | is worth) [as] {count} [vote|time]",
    "has a weight of {count}",
    "count {count:times}",
)
g.means("weighs", 2, "(count | is counted | is worth) double", "is counted twice", "is doubled")
g.means(
    "provision",
    _weight,
    "({who:owner} vote | the vote of {who}) [on <a proposal>] {count:weighs}",
    "{who} has|get|cast {count} vote [on <a proposal>] [instead of one]",
)
g.means(
    "provision",
    lambda who, count: _weight(who, count, True),
    "{who} has|get {count} extra|additional vote [on <a proposal>]",
)
g.means("adjunct", (), "(and | after which) [e] [can] [then] (vote again | cast (a new | another) vote|one)")
g.means("change", (Faculty("abstain"),), "instead vote <abstention> [on <a proposal>]")
g.means(
    "provision",
    (Provision("may change vote"),),
    "([a|each] player | e) can (vote again | revote | cast (a new | another) vote) [on <a proposal>] [<window>] "
    "(in which case | and | ,) <supersedes>",
)
g.means(
    "supersedes",
    True,
    "<last vote> (count|stand | is counted | replaces|supersedes|overrides (the|any|eir earlier|old|previous|first) "
    "[vote|one])",
    "replacing eir earlier|previous|old vote",
)
g.means(
    "change",
    lambda weighs: (AddVotes(Number(weighs - 1)), Quota(1, "proposal")) if weighs > 1 else None,
    "has|make eir vote [<on a proposal>] {weighs}",
)
g.means("change", (AddVotes(Number(1)), Quota(1, "proposal")), "double eir vote [<on a proposal>]")
g.means("adjunct", (HAVING_VOTED,), "after (voting | casting a|eir vote) [on <a proposal>]")
g.means("no side", True, "[for] nothing else", "for no other purpose")
g.means(
    "provision",
    (Provision("may change vote"),),
    "<a vote> (is not | does not become) final until (<voting period> <ends> | <end> of <voting period>)",
)
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "by <submit> a proposal (a player | e | its|the author) [automatically] (vote | <deemed to vote>) {choice} it "
    "<unless e votes>*",
    "<a proposal> start|begin with a|one ({choice} vote | vote {choice} [it]) cast by its author <unless e votes>*",
)
