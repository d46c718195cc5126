"""Sentences that only spell out what the bot does anyway, given an earlier one."""

from nomicbot.everyday.drafts import CANNOT, Remark
from nomicbot.everyday.grammar.words import g

g.means(
    "rider",
    (Remark("Power"),),
    "<this> [shall] <done> <announced>",
    "<anyone> <so> <announced>",
    "[to do so|this] [e | a player] [shall] [just] (announce|say it|so|this | make a announcement) [<to the list>]",
)
g.means(
    "rider",
    (Remark("Give"),),
    "the (amount | number [of <asset>]) [given|transferred] shall is "
    "(positive | a [positive] (whole number | integer))",
    "only whole [number of] <asset> can is given|transferred",
    "(the|these|those <asset> [given|transferred] | e) is <deducted> from the giver|sender|donor and "
    "(added|given|credited to the recipient|receiver)",
    "(no <a gift> can | a|the|such <a gift> can not) (<overdraws> | "
    "take|bring|put the giver|sender|donor ['s <balance>] below 0|zero)",
    "(a|the <a gift> | this|it) (fail | has no effect) if (the giver|sender|donor | e) "
    "(has too few <asset> | does not has (enough [<asset>] | em | that many [<asset>]))",
    "(the|these|those <asset> [given|transferred] | e) (come (out of | from) | is <deducted> from) "
    "(the giver|sender|donor 's | eir) [own] <balance> [and [is] added to the recipient 's [<balance>]]",
    "the giver|sender|donor lose (that many <asset> | em | the|those <asset>) and the recipient|receiver gain|receive "
    "(em | that many | the same (amount | number))",
)
g.means(
    "rider",
    (Remark("Spend"),),
    "(<too poor> | if (e | a|the player) <can not pay> e) can not "
    "(<faculty> | does so | <submit> (one|it | the proposal))",
    "[e] can not (<faculty> | does so) if e <can not pay>",
    "if (e | a|the player | the author) <can not pay> (the proposal | it) <is refused>",
    "(the|this fee|cost|price is | the|these <asset> is) (not refunded|returned|refundable | non refundable) "
    "[<either way> | [even] if <it> <fails>]",
    "(the spent <asset> | [the] <asset> spent [[in] this way] | spent <asset>) is destroyed|lost|gone",
)
g.means("too poor", True, "([a|any] player | anyone) (who <can not pay> | without enough <asset> | unable to pay)")
g.means(
    "can not pay",
    True,
    "can not (pay|afford) [to pay] [it | this | the|this fee|cost|price]",
    "does not has enough [<asset>]",
    "lack the <asset>",
)
g.means(
    "rider",
    (Remark("Quota"),),
    "([any|all] further|additional|extra|excess|later proposal|attempt|claim | "
    "[any] proposal|claim (beyond|over|past | in excess of) (this|that|the) [limit|cap]) [<this period>] "
    "(<is refused> | fail)",
)
g.means("rider", (Remark("Set"),), "(any|the) excess [<asset>] is lost|discarded|destroyed|forfeited")
g.means("rider", (Remark("Gain"),), "this [<payment>] is <on top>")
g.means(
    "rider",
    (Remark("Withdraw"),),
    "[any|all|the] vote [already] [cast] on (it | a withdrawn proposal) is discarded|ignored|void|cancelled",
)
g.means("overdraw", True, "more [<asset>] than e [currently] <has>", "<asset> [<that>] e does not <has>")
g.means(
    "rider",
    (Remark("Power"),),
    "([<anyone>] can|shall <not> | (no player | nobody) can|shall) (<give> | spend) [away] <overdraw>",
    "the (giver | giving player) shall has (enough <asset> | the <asset> [to give])",
)
g.means(
    "rider",
    (Remark("Power"),),
    "(<anyone> can|shall <not> | (no player | nobody) can|shall) <so> if "
    "(e does not has enough [<asset>] | e can not afford it)",
)
g.means("rider", (Remark("Power"),), "unused claim|allowance does not (carry over | accumulate)")
g.means(
    "rider",
    (Remark("Withdraw"),),
    "a withdrawn|retracted|cancelled proposal <lapses> [(and | ,) <lapses>]",
    "(once withdrawn|retracted <a proposal> | [in which case] <it>) [then] <lapses> [(and | ,) <lapses>]",
)
g.means(
    "lapses",
    True,
    "lapses",
    "has no effect",
    "is (not | never) (resolved|adopted|distributed | voted on) [or resolved|adopted|rejected]",
    "is neither adopted nor rejected",
    "can not is (adopted | voted on) | is void|discarded|dropped|cancelled",
    "is (removed from | no longer under) consideration",
    "is [then] treated as if|though it has never been distributed",
    "(earn|cost|score|award) (no <asset> | nothing)",
)
g.means(
    "rider",
    (Remark("AddVotes"),),
    "[a|each|the] extra|additional vote [shall] (count | is cast | go) "
    "([in] the same way|direction as | on the same side as | with) "
    "(eir | the [player|buyer 's]) [own|first|original|ordinary|normal|main|regular] [vote|one]",
)
g.means(
    "rider",
    (Remark("Pair"),),
    "if (this|that|the) [number|amount|difference|result] is negative e loses [that many] <asset> [instead]",
    "(this|that|the|which) [number|amount|difference|result] can is (negative | a loss | a negative number|amount)",
    "(even if|when | whether or not) (this|that|it|the) [number|amount|difference|result] is negative",
    "a negative (number|amount|difference|result) (is|mean | count as) a loss",
)
g.means(
    "rider",
    (Remark("Currency"),),
    "(nobody | no player) (has any (initially | at first | to begin|start with) | start|begin with any)",
    "[e|it|which] is tracked|recorded|listed|reported (by the speaker [<in reports>] | <in reports>)",
)
# What is left of "This rule applies notwithstanding Rule 113" once its claim is taken out.
g.means("rider", (Remark(),), "this [rule] (apply | hold | is in force|effect)")
# The Speaker is the bot, and no player.
g.means("rider", (Remark(),), "the speaker (<barred> (<judging> | vote~ | win~ [the game]) | is not a player)")
g.means("barred", lambda modal: modal == CANNOT or None, "{modal}")
