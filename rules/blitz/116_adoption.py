"""Rule 116, Mutable: Adoption

A proposal is adopted or rejected the moment that the Speaker resolves it with the right votes and the right result. It
is adopted if it reached quorum and got more votes for than against, or whatever higher majority another rule asks for,
and otherwise it is rejected.

The changes in an adopted proposal then happen one after another, in the order written, unless the proposal itself
fixes another order beyond doubt.
"""

from nomic import Adopted, Game, Rejected, Resolving, Rule

rule = Rule()
rule.raises(Adopted, Rejected)


@rule.define("majority", clause=2)
def majority(game: Game, votes_for: int, votes_against: int) -> bool:
    return votes_for > votes_against


@rule.on(Resolving)
def decide(game: Game, event: Resolving) -> None:
    number = event.proposal
    proposal = game.properties("proposal", number)
    tally = {"votes_for": proposal["for"], "votes_against": proposal["against"]}
    uncounted = "abstain" if game.value("abstentions count") is False else None
    weights = proposal.get("weights", {})
    voters = len([voter for voter in weights if weights[voter] > 0 and proposal["votes"].get(voter) != uncounted])
    quorum = 0 if any(game.values("quorum waived")) else game.value("quorum", proposal=number) or 0

    reasons = []
    if voters < quorum:
        reasons.append(f"quorum was {quorum}, and {voters} voted")
    if game.value("majority", **tally):
        reasons.extend(game.values("shortfall", proposal=number, **tally))
    elif voters >= quorum:
        reasons.append("it had no majority")

    game.set("proposal", number, "quorum", quorum)
    game.set("proposal", number, "status", "rejected" if reasons else "adopted")
    author = game.player(proposal["author"]) or proposal["author"]
    if reasons:
        game.set("proposal", number, "reasons", reasons)
        game.emit(Rejected(number, author))
    else:
        game.emit(Adopted(number, author))
        game.enact(number)
