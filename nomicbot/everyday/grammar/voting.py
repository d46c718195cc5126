"""Ballots: how they are cast, changed and weighed."""

from fractions import Fraction

from nomicbot.everyday.clauses import AddVotes, Provision, Quota, Weight
from nomicbot.everyday.drafts import HAVING_VOTED, OR, Faculty, Items, Remark
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    AGAINST,
    EACH,
    FOR,
    Cast,
    Compare,
    Count,
    Number,
    Who,
)

HALF = Fraction(1, 2)
SIMPLE = Compare(FOR, ">", AGAINST)
VOTERS = Count(Who("each", (Cast("any"),)))

# What a voter can do

g.means(
    "eir vote",
    True,
    "(eir [own] | a | the | any | that | any of eir) [earlier|previous] vote|ballot "
    "[[<that>] e [has] [already] cast | once cast] [on <a proposal>]",
)
g.means(
    "ballots",
    (Faculty("vote"),),
    "[either] (for or against | for , against | yes or no)",
    "[either] for it or against it",
)
g.means(
    "ballots",
    (Faculty("vote"), OR, Faculty("abstain")),
    "[either] for [or] against [it] (or|and | ,) [to] (<abstention> | abstaining)",
)
g.means("change", (Faculty("vote"),), "(vote~ | cast a [single] vote | cast one vote) [on <a proposal>] [<by telling>]")
g.same(
    "change",
    "(vote | cast (a [single] | one) vote) [once] [on <a proposal>] [of] {ballots} [[on] <a proposal>] [<by telling>]",
)
g.means(
    "change",
    lambda choice="any": (Faculty("vote", choice, own=True),),
    "(vote~ | cast a vote) (on | {choice}) <own proposal>",
)
g.means(
    "change",
    (Faculty("abstain"),),
    "[instead] (abstain [from voting | from a vote] | (vote | cast a vote of | cast a) <abstention> [vote]) "
    "[on|from <a proposal>] "
    "[<besides>]",
)
g.means("change", (Faculty("abstain"),), "abstain [on|from <a proposal>] by voting <abstention>")
g.means(
    "besides",
    True,
    "(instead of | rather than | as well as | in addition to | besides | as a alternative to) [voting] for or|and "
    "against [it | <a proposal>]",
    "instead [of voting]",
    "if e (does not want|wish | prefer not) to (pick|take|choose [a] side | vote (for or against [it] | either way))",
)
g.means(
    "sentence", lambda statement: (statement,) if Faculty("abstain") in statement else None, "<besides> {statement}"
)
g.means("alter", True, "change~|alter~|switch~|revise~|amend~|replace~|update~")
g.means(
    "change",
    (Faculty("change vote"),),
    "<alter> <eir vote> [by (voting again | (casting|sending|submitting (a new | another)) vote|one "
    "[to the speaker]) | <by telling>]",
    "<alter> <eir vote> from (for to against | against to for) or (vice versa | back | the other way round|around)",
    "replace <eir vote> with (a new|different | another) one|vote",
    "change eir mind (about | on) (eir | a) vote",
    "<about voting> change eir mind",
    "revote|recast [eir vote] [on <a proposal>]",
)
g.means(
    "change",
    (Faculty("retract vote"),),
    "<withdraw> <eir vote> [<by telling>] [and [can] [then] (vote again | cast (a new | another) [one|vote])]",
)
g.means(
    "by telling",
    True,
    "by (telling|notifying|informing|messaging the speaker [so] | "
    "(a message | sending (it | eir vote)) to the speaker)",
)
g.means(
    "change",
    (Faculty("change vote"), OR, Faculty("retract vote")),
    "(<alter> or|and <withdraw> | <withdraw> or|and <alter>) <eir vote> [<by telling>]",
    "(<alter> <eir vote> or <withdraw> | <withdraw> <eir vote> or <alter>) it [entirely|altogether]",
)
g.means(
    "a vote",
    True,
    "[a|the|all|any|each | a player 's | eir] [cast] vote|ballot [on <a proposal>] "
    "[once|already cast | <that> has been cast]",
)
g.means("revised", (Faculty("change vote"),), "<alter>")
g.means("revised", lambda times: (Faculty("change vote"), Quota(times, "proposal")), "<alter> {times}")
g.means("change", lambda times: (Faculty("change vote"), Quota(times, "proposal")), "<alter> <eir vote> {times}")
g.means("revised", (Faculty("retract vote"),), "<withdraw>")
g.means(
    "revisions",
    lambda revised, more=None: (*revised, OR, *more) if more else revised,
    "{revised} [or|and {more:revised}]",
)
g.joins(
    "clause",
    "{who:any voter} {before:adjunct}* [once cast] <a vote> {modal} [<adverb>] is [<adverb>] {revisions} "
    "[by (the voter | its caster | the player who cast it)] {after:adjunct}*",
)
g.means("any voter", EACH, "")
g.means(
    "provision",
    (Provision("may change vote", False), Provision("may retract vote", False)),
    "[once cast] <a vote> is final",
)
g.means(
    "provision",
    (Provision("may change vote"),),
    "<a vote> is (not final | no longer final | changeable)",
    "[[a] player | e] can change eir mind [<window>] (, | and) <supersedes>",
)
g.means(
    "last vote",
    True,
    "[only] (the | eir | a|each|the player|voter 's) (last|latest|final | most recent) [valid] vote|one|ballot "
    "[cast|received|sent | [<that>] (e | a|each player) cast|send|submit | cast by a|each player] [on <a proposal>] "
    "[<window>]",
)
g.means(
    "provision",
    (Provision("may change vote"),),
    "[if|when (a player | e) (votes (more than once | twice | again | multiple|several times) | "
    "cast (more than one | several|multiple) vote | does so) [on (<a proposal> | <it>)]] <supersedes>",
)
g.means(
    "provision",
    (Provision("may abstain"),),
    "<abstention> is [also|now] a [valid|legal|third|permitted] [voting] vote|option|choice [on <a proposal>] "
    "[<besides>]",
    "there is a third [voting] option|choice|vote [<called>] <abstention>",
    "the valid|legal|possible vote|option [on <a proposal>] is for against and|or <abstention>",
    "(abstention|abstaining | a third kind|type of vote <abstention>) is [now] allowed|permitted",
)
g.means(
    "abstentions",
    True,
    "[a|the|such] <abstention> [vote]",
    "[a] vote of <abstention>",
    "abstaining",
    "such [a] vote",
    "it|this|which|e",
    "[a] player who abstains",
    "abstainer",
    "doing so",
)
g.means(
    "to quorum",
    True,
    "[as (voting | having voted | a vote | a voter)] (towards|for|to|in [meeting|reaching] [the] | "
    "for [the] purpose of [determining] | when determining|calculating) quorum",
    "[as (voting | a vote)] for quorum purpose",
)
g.means(
    "no side",
    True,
    "(not | neither) [as | towards] [[a] vote] (for or|nor [as] against [<a proposal>] | the majority|result|outcome)",
    "not otherwise",
)
g.means(
    "no side",
    True,
    "(is | count [as]) neither [a vote] for nor against [<a proposal>]",
    "[otherwise] has no [other] effect [on (the outcome|result|majority|tally | whether <it> <passes>)]",
    "[is] [otherwise] ignored [otherwise | (for | when|in determining|calculating|deciding) "
    "(the majority|result|outcome | whether <it> <passes>)]",
    "not as (a vote for or [a vote] against | a for or [a] against vote | either) [<a proposal>]",
    "(count | is counted) for neither side",
)
g.means(
    "no side",
    True,
    "(does not count | is not counted) (as|towards [[a] vote] | [a vote]) "
    "(for or against [<a proposal>] | the majority|result|outcome | either side)",
    "does not [otherwise] affect (the outcome|result|majority|tally | whether <it> <passes>)",
    "(does not count | is not counted) as [either] (a for or [a] against vote | for or against)",
)
g.means(
    "provision",
    (Provision("abstentions count"),),
    "<abstentions> ([shall|still] (count | is counted | does count) [only] <to quorum> [only] | "
    "help [<a proposal>] <reach> quorum) [(but|and | ,) <no side>]",
    "<abstentions> <no side> but [it|e] [still|does] (count | is counted) <to quorum>",
)
g.means(
    "provision", (Provision("abstentions count", False),), "<abstentions> (does not count | is not counted) <to quorum>"
)
g.means("provision", (Remark("Provision"),), "<abstentions> [count] <no side>")
g.means(
    "provision",
    (Remark("Provision"),),
    "a retracted|withdrawn|cancelled vote (does not count | is not counted | has no effect | "
    "is treated as never having been cast)",
    "(e | a player who (<withdraw> <eir vote> | does so)) can [then|later] "
    "(vote again | cast (a new | another) vote|one)",
    "(a retracted|withdrawn vote is treated | [in which case] it is [treated]) as if|though "
    "(it has never been | it is never) cast",
    "([in which case] it is | e is [then] treated) as if|though e has never|not voted",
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

# Votes that weigh more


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
    "([a|each] player [who has [already] voted [on <a proposal>]] | e) can "
    "(vote again | revote | cast (a new | another) vote | "
    "vote [on <a proposal>] (more than once | as often as e like)) [on <a proposal>] [<window>] "
    "(in which case | and|but | ,) <supersedes>",
)
g.means(
    "supersedes",
    True,
    "<last vote> [shall] (count|stand | is counted|used | "
    "is (the one | what) (that count|stand | [that is] counted | count))",
    "(<last vote> | (a | the | eir | each) later|new|newer|second vote|one [on (<a proposal> | <it>)]) "
    "replace|supersede|override|cancel (a|the|any|eir|all) earlier|old|older|previous|first|original [vote|one]",
    "only the (last|latest | most recent) count",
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
    (Provision("may abstain"), Provision("abstentions count")),
    "(abstention|abstaining is allowed|permitted | <abstention> is a valid|legal vote|option) and count <to quorum> "
    "[(but|and | ,) <no side>]",
)
g.means("change", (Faculty("retract vote"),), "take <eir vote> back")
