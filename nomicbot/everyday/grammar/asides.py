"""Words that say why or what for, and change nothing. The lists are closed, since an unknown word may be a proviso."""

from nomicbot.everyday.drafts import EARNED, Remark
from nomicbot.everyday.grammar.words import g

g.means(
    "virtue",
    True,
    "participation|voting|activity|turnout|engagement|competition|generosity|consensus|fairness|inflation|hoarding",
    "spam|spamming|inactivity|apathy|laziness|dissent|promptness|judging|proposing|newcomers|recruitment|trade",
    "[good|bad|frivolous|careless|new|successful] (idea|proposal|legislation)",
    "prompt|timely|speedy judgement|judging",
    "player to vote|participate|propose",
)
g.means(
    "purpose",
    True,
    "[in order] to encourage|promote|reward|discourage|deter|prevent|curb|boost|stop|reduce|combat <virtue>",
    "[in order] to keep (things | the game) fair|moving|close|interesting|competitive|balanced",
    "[in order] to (level the playing field | help (em | newcomers | new player) (catch up | get started))",
    "to get [em] started",
    "to (start|begin with | start em off)",
)
g.means(
    "for what",
    True,
    "for eir trouble|effort|service|work|time|pains|participation|contribution|support|success|failure",
    "for (taking part | participating|participation | showing|turning up | the effort|trouble|privilege)",
)
g.means(
    "by way of",
    True,
    "as [a] [<kind of payment>] (<payment> | thanks|welcome|welfare|punishment)",
    "in (tax|rent|upkeep|interest|compensation|welfare|thanks|wages|dues)",
    "by way of [a] compensation|consolation|thanks|welcome|reward",
)
g.means(
    "other awards",
    True,
    "[any|all|the|eir] [other|usual|normal|existing|regular] (<payment> | <asset>) "
    "[e (gain|receive|earn|get) | [<awarded> | provided] (under|by|from|in) <other rules>]",
    "(whatever|what|anything) (<other rules> give|award|grant|pay|provide | else e gain|receive|earn|get)",
    "anything else",
)
g.means("other rules", True, "rule <number>", "(any other | another | [the] other) rule")
g.means("on top", True, "(in addition to | on top of | over and above) <other awards>")
g.means(
    "adjunct",
    (),
    "<purpose>",
    "<by way of>",
    "<on top>",
    "<any way>",
    "(whatever | regardless|irrespective of | no matter) [what] the verdict|judgement [is]",
    "from now on",
    "before the game <ends>",
    "leaving (it | the office|post|position) vacant",
    "at any time|point (during|in the game | before <end> of the game)",
    "(stating|specifying|naming) (the amount and [the] recipient | the recipient and [the] amount | "
    "how many and to whom)",
    "out of thin air",
)
g.means("adjunct", (EARNED,), "<for what>", "<by way of> for <virtue>")
g.means("lead", True, "<purpose>")
g.means(
    "as before",
    True,
    "(instead of | rather than | and not | not) [the usual|normal] "
    "(<signed> [<asset>] | <share> [of <roll>] | [just] a [simple|bare] majority | none|nothing | <length>)",
    "(no matter | regardless of) (how many player there is | the number of player)",
    "from now on",
)
g.means("rider", (Remark(),), "sorry|thanks|enjoy|congratulations|congrats", "good|tough|bad luck", "thank e")
