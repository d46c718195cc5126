"""Other ways to put the sentences about voting and proposals that `procedure` and `actions` read."""

import re

from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.short_forms.rewording import COUNT, PERIOD, Rewordings

REWORDINGS = Rewordings()
add = REWORDINGS.add

_SUM = rf"{COUNT} \w+"
_EXTRA = r"(?:extra|additional)"
_VOTERS = r"(?:players|people|voters)"

add(
    "while_open",
    r"(?:if|while) (?:(?:its|the) voting period|voting) (?:has not (?:yet )?(?:ended|closed)|is (?:still )?open)"
    r"|unless (?:its|the) voting period has ended|if it is still being voted on"
    r"|(?:at any time )?before (?:its|the) voting period is over",
    lambda found, _: "while voting is open" if re.search(r"open|being", found[0]) else "before the voting period ends",
    example="A player can withdraw eir proposal unless its voting period has ended.",
    only="can (?:be )?(?:@withdraw|cancel|change)[dn]?",
)
add(
    "whose_proposal_it_is",
    r"^(?:proposers|authors|an author)(?= can)|^the player who submitted a proposal(?= can)"
    r"|(?:(?<=withdraw\s)|(?<=retract\s)|(?<=cancel\s))a proposal (?:that )?@e (?:has |have )?submitted",
    lambda found, _: (
        "the author of a proposal"
        if found[0].lower().startswith("the")
        else "eir proposal"
        if found.start()
        else "a player"
    ),
    example="A player can retract a proposal e submitted.",
    only="can (?:@withdraw|cancel) (?:it|@eir (?:own )?proposals?|a proposal)",
)
add(
    "vote_again",
    r"^(?:a player(?: who has (?:already )?voted on a proposal)?|players|voters) can (?:vote again(?: on a proposal)?"
    r"(?=[,;] (?:and )?the new (?:vote|one) replaces)|recast @eir votes?|change @eir (?:minds?(?="
    r" until (?:the )?voting)"
    r"|vote as often as @e (?:likes?|wants?|wish(?:es)?)))",
    "a player can change eir vote",
    example="A player can recast eir vote.",
)
add(
    "choose_to_abstain",
    r"^(?:(?:besides|in addition to) (?:voting )?for (?:and|or) against, )?(a player|players) can"
    r" (?:formally |choose to )?"
    r"(abstain|vote (?:present|abstain))(?: (?:on|from) a (?:proposal|vote))?",
    r"\1 can \2",
    example="In addition to FOR and AGAINST, a player can vote PRESENT.",
)
add(
    "abstention_counts",
    r"(^an abstention|^abstentions|(?:(?<=present)|(?<=abstain)), which) (?:counts?|is counted) (?:as a vote )?"
    r"(?:towards?|for) quorum(?: purposes)?(?: only|,? but (?:is neither a vote for nor against|not towards? the result"
    r"|(?:is )?ignored when deciding whether the proposal passes))?$",
    lambda found, _: "\nabstentions count towards quorum",
    example="A player can vote PRESENT, which counts towards quorum.",
)

_SUPPOSED = r"(?:is|are) (?:automatically |always )?(?:deemed|assumed|presumed|considered|treated|counted|recorded)"
_FOR = (
    r"(?:(?:to (?:vote|have voted)|as (?:voting|having voted)) (?:for|yes)|to (?:support|be in"
    r" favou?r of)|as a for vote)"
)
add(
    "authors_vote",
    r"^(?:(?:the author(?: of a proposal)?|(?:an|each) author(?: who (?:casts no|does not) vote on @eir own proposal)?"
    rf"|authors|proposers) (?:{_SUPPOSED}|(?:always|automatically) counts?) {_FOR}(?: it| @eir own proposals?)?"
    rf"|(?:a|each) player {_SUPPOSED} {_FOR} (?:each|every) proposal (?:that )?@e submits?"
    r"|(?:each|every|a) proposal (?:is deemed to have received|counts as having) a for vote from its author"
    r"|the author's vote is for by default)"
    r"(?:,? unless (?:@e|the author) (?:votes?|says?) (?:otherwise|against(?: it)?))?$",
    "the author of a proposal is deemed to vote for it",
    example="Proposers are presumed to support their own proposals.",
)

add(
    "price_of_votes",
    rf"^(?:{_EXTRA} votes (?:cost|are available (?:at|for)) ({_SUM}) each(?:, and can be bought(?: by announcement)?)?"
    rf"|a player can (?:pay ({_SUM}) (?:per|for each) {_EXTRA} vote on a proposal"
    rf"|cast {_EXTRA} votes on a proposal,? by paying ({_SUM}) (?:for )?each))$",
    r"a player can buy an extra vote on a proposal, by paying \1\2\3",
    example="Additional votes are available at 5 points each.",
)
add(
    "when_votes_are_bought",
    rf"^during the voting period (?:on|of|for) a proposal, (.* {_EXTRA} vote) on it",
    r"\1 on a proposal",
    example="During the voting period on a proposal, a player can spend 5 points to cast an extra vote on it.",
)

add(
    "majority_needed",
    r"^(?:adoption (?:requires|needs)|the threshold for (?:adoption|adopting a proposal) is"
    r"|a proposal (?:must be approved by|cannot (?:be adopted|pass) (?:without|with less than))"
    r"|(?:proposals pass|a proposal passes) only with) (.*?)(?: or better)?(?: to (?:be adopted|pass))?$",
    r"a proposal needs \1",
    example="A proposal cannot be adopted without at least 2 votes FOR.",
)
add(
    "purpose_first",
    r"^for a proposal to (?:be adopted|pass), (.*) must (?:(be) (?=for|in favou?r)|(?=outnumber))(.*)",
    lambda found, _: f"a proposal passes only if {found[1]} {'are ' if found[2] else ''}{found[3]}",
    example="For a proposal to pass, at least three quarters of the votes cast must be FOR.",
)
add(
    "votes_outnumber",
    rf"for votes outnumber against votes (?:by (?:at least )?({COUNT})|({COUNT}) to (?:one|1))$",
    lambda found, _: (
        f"it gets at least {found[1]} more votes for than against"
        if found[1]
        else f"it gets at least {found[2]} times as many votes for as against"
    ),
    example="A proposal passes only if FOR votes outnumber AGAINST votes two to one.",
)
add(
    "turnout_for_quorum",
    r"^(?:a proposal (?:only (?:reaches|achieves) quorum if|(?:reaches|achieves) quorum (?:only )?(?:if|when))"
    rf"|no proposal (?:reaches|achieves) quorum unless) (?:at least ({COUNT})|({COUNT}) or more) {_VOTERS}"
    rf" (?:have )?voted? on it$|^a proposal on which fewer than ({COUNT}) {_VOTERS} voted? fails quorum$",
    r"quorum is \1\2\3",
    example="No proposal reaches quorum unless at least three players vote on it.",
)
add(
    "size_of_quorum",
    r"^(?:a quorum consists of (.*)|a proposal needs a quorum of (.*)|a quorum of (.*) is (?:required|needed)"
    r"(?: for (?:each|every|a) proposal)?|(?:it takes|a proposal needs) (?:at least )?(.*) to (?:make|reach) quorum"
    r"|the quorum for a vote is (.*))$",
    r"quorum is \1\2\3\4\5",
    example="A quorum consists of three players.",
)


@REWORDINGS.by(
    r"^(?:(?:a player|players|each player) (?:can submit up to|(?:is|are) restricted to(?: a maximum of)?)"
    rf"|proposals are (?:capped at|limited to)|max(?:imum)?(?: of)?|(?={COUNT} proposals? )) ?({COUNT})(?: proposals?)?"
    rf"( per player| each)? (?:per|each|a) ({PERIOD})( per player| each)?$",
    example="Proposals are capped at two per player per cycle.",
    only="proposals?",
)
def _proposals_each(found: re.Match[str], lexicon: Lexicon) -> str:
    """With no word of players, the limit might be on all proposals together."""
    each = found[2] or found[4] or "player" in found[0].lower()
    return f"a player can submit a proposal only {found[1]} times per {found[3]}" if each else found[0]


add(
    "proposal_fee",
    rf"^(?:there is a (?:fee|charge) of ({_SUM}) for submitting a proposal"
    rf"|(?:players|a player|each player) pays? ({_SUM}) for each proposal @e submits?)$",
    r"submitting a proposal costs \1\2",
    example="Players pay 1 point for each proposal they submit.",
)
add(
    "lacking_a_title",
    r"without giving it a title|that (?:does not (?:have|bear)|lacks) a title|that has no title",
    "without a title",
    example="A proposal that has no title is invalid.",
)
add(
    "eligible_to_judge",
    r"(?:is|are) never (?:picked|chosen|selected) as(?= (?:a |the )?judge$)"
    r"|(qualif(?:y|ies)|(?:is|are) eligible) to be(?= (?:a |the )?judges?$)",
    lambda found, _: "can be" if found[1] else "cannot be",
    example="Only Monks are eligible to be Judge.",
)
add(
    "select_as_judge",
    r"^the speaker cannot (?:select|pick|choose) as judge (?:any|a) (.*)|^(a .*) cannot be (?:picked|chosen|selected)"
    r" to judge(?: a case)?$",
    lambda found, _: f"{found[2] or f'a {found[1]}'} cannot be Judge",
    example="A Monk cannot be picked to judge a case.",
)
