"""Votes that need no casting."""

from nomicbot.everyday.clauses import DefaultVote
from nomicbot.everyday.drafts import Remark
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.parsing import Parser
from nomicbot.everyday.terms import AUTHOR, Cast, Not, Who, find

g.means(
    "role author",
    True,
    "(the | a | its | each | the|a|each proposal 's) author|proposer|submitter [<of it>]",
    "authors|proposers",
    "((the|a|each|any) player who | whoever) <submit> <a proposal>",
)
g.means("e the author", True, "e", "<role author>", "that player")
g.means("on the proposal", True, "[on] (<a proposal> | <own proposal>)")
g.means(
    "by the close",
    True,
    "(by|before <end> of | during) <voting period>",
    "(before | by the time) <voting period> <ends>",
)
g.means(
    "casts none",
    True,
    "(does not | has not | fail~ to) [explicitly|otherwise] (vote~ | cast a [explicit] vote) "
    "[on (<on the proposal> | em)] "
    "[otherwise|emself] [<by the close>]",
    "[has] cast no [other|explicit] vote [<on the proposal>] [<by the close>]",
)
g.means(
    "unless e votes",
    True,
    "unless|until <e the author> [explicitly|actually|expressly] vote~|say|state|specify|indicate "
    "[otherwise | differently | against [it] | on it] [emself|explicitly|instead] [<by the close>]",
    "unless|until <e the author> [explicitly|actually] cast (a|another [different|explicit|contrary] vote [of eir own] "
    "[on it] | a vote against [it] | a against vote) [emself] [<by the close>]",
    "if <e the author> <casts none>",
    "by default",
    "automatically",
    "(and (need not | does not need|has to) | without having|needing to) (vote | cast a vote | say so)",
)
g.means(
    "at the outset",
    True,
    "<unless e votes>",
    "(when | as soon as) (<a proposal> is distributed|submitted | <voting period> <starts>)",
    "on distribution [of <a proposal>]",
)
g.means(
    "deemed to vote",
    True,
    "(<deemed> | [automatically|always] count) "
    "(to (vote | has voted | is voting | has cast a vote) | as (voting | having voted | having cast a vote | a vote))",
    "[shall] (automatically|always|implicitly) (vote | cast a vote)",
    "is automatically counted",
)
g.same("a default", "(a [automatic|default|free|implicit] | one) ({choice} vote | vote {choice} [it])")
g.same(
    "default",
    "<deemed to vote> {choice}",
    "(<deemed> (to has | as having) cast | automatically cast|get|receive|has) {choice:a default}",
    "get|receive|has|cast a automatic ({choice} vote | vote {choice})",
    "(<deemed> | count) as a {choice} vote",
)
g.means("default", "for", "<deemed> (to support|favour | as supporting | to is in favour of)")
g.same(
    "authors default",
    "<role author> [who <casts none> | need not vote [on it] (, | and) [e]] {choice:default} [<on the proposal>]",
    "<unless e votes> <role author> vote {choice} <on the proposal>",
    "([a|each|all] player | e) {choice:default} [on] <own proposal>",
    "<about own proposals> e {choice:default} it",
    "(we|it [is] | the speaker [shall]) assume~|presume~ [that] "
    "(([a|each] player | e) vote~ {choice} <own proposal> | <role author> vote~ {choice} <on the proposal>)",
    "(<role author> vote {choice} <on the proposal> | ([a|each|all] player | e) vote {choice} <own proposal>) "
    "<unless e votes>",
    "(if <role author> <casts none> | when (a player | e) <submit> a proposal | unless <role author> votes otherwise) "
    "e {choice:default} [<on the proposal>]",
    "[the act of] <submit> a proposal [also|automatically] count as ((voting | a vote) {choice} | a {choice} vote) "
    "[<on the proposal>] [by|from its|the author|proposer]",
    "<a proposal> [automatically] (receive|get|has | <deemed> to has [received] | "
    "(count | <deemed>) as having [received] | start|begin [out] with) "
    "{choice:a default} "
    "(from | [cast] by) its author|proposer",
    "(the | a) author 's [own] vote [<on the proposal>] (is automatically | default to | is by default | <deemed> "
    "(to is | as)) {choice}",
    "(the | a) author 's [own] vote [<on the proposal>] is {choice} by default",
    "by <submit> a proposal (a player | e | its|the author) ([automatically] vote {choice} | {choice:default}) it",
    "{choice:a default} is [automatically] cast|recorded|entered [automatically] [on it] (on behalf of | for) "
    "<role author>",
)


@g.never("authors default")
def _cannot_be_overridden(parser: Parser, start: int, end: int) -> bool:
    """The bot lets an author vote otherwise, which one who "always" votes FOR could not."""
    return "always" in parser.words[start:end] and not {"unless", "until", "if", "default"} & set(parser.words)


g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "<at the outset>* {choice:authors default} <unless e votes>*",
)
g.means(
    "provision",
    lambda who, default: (
        (DefaultVote(Who("each", who.tests[:-1]), default),) if who.tests[-1:] == (Not((Cast("any"),)),) else None
    ),
    "{who} {default} [<on the proposal>]",
)
g.means(
    "provision",
    (Remark("DefaultVote"),),
    "[<e the author>] can [still] (override|overrule this [default|vote] by "
    "(voting [against [it] | otherwise | explicitly] "
    "| casting a [different|explicit] vote) | vote (against [it] | otherwise) [instead] "
    "[if e wish|want|choose|prefer])",
    "a explicit|actual vote [by <e the author>] override|replace (this|it | the default|automatic [vote])",
    "(this|the automatic|default|deemed vote | this vote) count <to quorum>",
    "<e the author> (need not | does not need|has to) (vote | cast a vote)",
)
g.means(
    "sentence",
    lambda provision: (provision,) if find(DefaultVote, provision) else None,
    "([a] player | e | <role author>) (does not has|need to | need not) vote [for] <on the proposal> , {provision}",
)
