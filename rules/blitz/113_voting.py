"""Rule 113, Mutable: Voting

While a proposal's voting period lasts, every player can cast a single vote, for it or against it, by telling the
Speaker in public or in private. A vote that has been cast is final.
"""

from nomic import Closed, Game, Rule, Voted

rule = Rule()
rule.raises(Voted)
PERIOD = "voting period"


def require_open(game: Game, proposal: int) -> None:
    if game.deadline(PERIOD, proposal) is not None and game.get("proposal", proposal, "status") == "open":
        return
    status = game.get("proposal", proposal, "status")
    game.require(status, f"there is no Proposal {proposal}")
    game.require(status != "pending", f"Proposal {proposal} has not been distributed yet, so vote again once it has")
    game.refuse(f"the voting period on Proposal {proposal} is over")


@rule.action("vote", private=True, sealed=True)
def vote(game: Game, actor: str, proposal: int, choice: str) -> None:
    require_open(game, proposal)
    game.require(choice != "abstain" or game.value("may abstain"), "a vote is FOR or AGAINST")
    earlier = game.sealed(PERIOD, proposal)
    if earlier is not None and not game.value("may change vote"):
        game.refuse(f"you have already voted {earlier.upper()} on Proposal {proposal}, and that vote is final")
    game.seal(PERIOD, proposal, choice)


@rule.action("retract", private=True, sealed=True)
def retract(game: Game, actor: str, proposal: int) -> None:
    require_open(game, proposal)
    game.require(game.sealed(PERIOD, proposal), f"you have not voted on Proposal {proposal}")
    game.require(game.value("may retract vote"), "a vote cannot be taken back")
    game.seal(PERIOD, proposal, None)


@rule.on(Closed)
def count(game: Game, event: Closed) -> None:
    cast = game.unseal(PERIOD, event.proposal)
    votes = dict(cast)
    for defaults in game.values("default votes", proposal=event.proposal):
        for voter, choice in defaults.items():
            votes.setdefault(voter, choice)
    weights = {}
    for voter in votes:
        extra = sum(game.values("extra votes", proposal=event.proposal, voter=voter))
        weights[voter] = max(0, game.value("weight", voter=voter) + extra)
    game.set("proposal", event.proposal, "votes", votes)
    game.set("proposal", event.proposal, "weights", weights)
    for voter, choice in cast.items():
        game.emit(Voted(event.proposal, voter, choice))


@rule.define("weight")
def single_vote(game: Game, voter: str) -> int:
    return 1


@rule.define("may buy votes")
@rule.define("may weigh votes")
def no_extra_votes(game: Game) -> bool:
    return False


@rule.define("may change vote", clause=2)
def no_changing(game: Game) -> bool:
    return False


@rule.define("may retract vote", clause=2)
def no_retracting(game: Game) -> bool:
    return False
