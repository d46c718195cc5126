"""Clauses that only spell out what their sentence brings about anyway. Each is dropped from that sentence alone."""

from nomicbot.readers.rules.short_forms.rewording import Rewordings

REWORDINGS = Rewordings()

_LINK = r"[.,;]? (?:and |but )?"
_HAS = r"(?:@e|he or she|the (?:giver|donor)) (?:has|have|owns?|holds?)"


def drop(name: str, *clauses: str, only: str, example: str) -> None:
    REWORDINGS.add(name, rf"(?:{'|'.join(clauses)})(?=$|,)", "", example=example, only=only)


drop(
    "giver_has_enough",
    rf",? (?:but )?(?:(?:never|not|no|cannot \w+) more (?:\w+ )?than|not exceeding what|up to what) {_HAS}",
    rf",? if {_HAS} them",
    r",? if (?:this does not leave @em with (?:a negative score|fewer than 0 points)"
    r"|(?:@eir|the (?:giver|donor)'s) score does not go (?:below (?:zero|0)|negative))",
    only=r"can (?:@give) (?![^,]* for )",
    example="A player can give points to another player, but never more than e has.",
)
REWORDINGS.add(
    "own_holding",
    r"(?<=\w) (?:in @eir possession|(?:that )?@e (?:owns?|holds?))(?= to\b)",
    "",
    only="can (?:@give|spend|destroy)",
    example="A player can give Hats in eir possession to another player.",
)
drop(
    "later_vote_counts",
    rf"{_LINK}(?:the (?:new|later) (?:vote|one) replaces (?:the|@eir) (?:old|previous|earlier) (?:one|vote)"
    r"|only the (?:last|latest|most recent) (?:vote |one )?counts)",
    " by voting again",
    only="can (?:be )?changed?",
    example="A player can change eir vote by voting again.",
)
drop(
    "retracted_vote_is_gone",
    r",? (?:and can then|after which @e can) vote again",
    r",? in which case it is as if @e had (?:never|not) voted",
    only="can (?:@withdraw|cancel) @eir vote",
    example="A player can retract eir vote, and can then vote again.",
)
drop(
    "withdrawn_is_not_resolved",
    r",? in which case it (?:is (?:never|not) resolved|has no effect)",
    only="can (?:@withdraw|cancel) .*proposal",
    example="A player can withdraw eir proposal, in which case it is never resolved.",
)
drop(
    "fee_is_paid_at_once",
    r", (?:which is )?(?:@deduct~ed|paid|payable)(?: from the author's score)?"
    r" (?:at the time of submission|(?:up)?on submission|when (?:it|the proposal) is submitted)",
    only="proposals? costs?",
    example="Submitting a proposal costs 1 point, payable on submission.",
)
drop(
    "what_is_barred_fails",
    r"[;,] (?:and )?(?:any )?(?:extra|further|additional) proposals are (?:ignored|invalid|void)",
    r",? (?:failing which|or(?: else)?) it (?:is (?:void|invalid)|(?:does not|doesn't) count)",
    only="cannot submit|a title",
    example="Every proposal must have a title, failing which it is void.",
)
drop(
    "ties_share",
    r"[,;]? \(?(?:ties are all paid|all of them,? if tied|ties: all tied players \w+)\)?",
    only="most|fewest|least|highest|lowest",
    example="Each cycle, the player with the most points loses 2 points (all of them, if tied).",
)
drop(
    "whatever_else",
    r",? (?:no matter|regardless of) (?:how many players there are|the number of players)",
    r",? (?:no matter|regardless of) (?:the verdict|what the (?:@judgement|verdict) is)",
    only="quorum is|@judgement|judges",
    example="Quorum is 3, no matter how many players there are.",
)
drop(
    "any_recipient",
    r"(?<=player) of @eir (?:choice|choosing)",
    only="(?:another|any|a|other) player of",
    example="A player can give 1 point to another player of eir choice.",
)
