"""Rule 202, Mutable: A Turn, and Its Score

In eir turn the mover proposes a single rule change, and it is voted on. Anything more or less is refused, and uses
neither a number nor the turn.

Then e scores, whether it was adopted or not: its number minus 291, times the share of the votes cast that were FOR it,
rounded to the nearest whole number. E scores nothing if it missed quorum.
"""

from nomic import Adopted, Game, Rejected, Rule

rule = Rule()
OFFSET = rule.figure("")


@rule.veto("propose")
def one_change(game: Game, actor: str, title: str | None, text: str) -> str | None:
    counts = game.count_changes(text)
    again = "it is still your turn, so send it again"
    if counts["rules"] > 1:
        return f"a proposal is a single rule change, and this is {counts['rules']}; {again} with just one"
    if counts["others"] or not (counts["rules"] or counts["unread"]):
        return f"a proposal enacts, amends, repeals or transmutes a rule, and does nothing else; {again} as that"
    return None


def queue(game: Game, event: Adopted | Rejected) -> None:
    """A deadline that is due now passes after the proposal's change, and so under the changed rules."""
    game.schedule("score", event.proposal, game.now())


rule.on(Adopted)(queue)
rule.on(Rejected)(queue)


@rule.deadline("score")
def score(game: Game, key: str) -> None:
    proposal = game.properties("proposal", key)
    cast = proposal.get("for", 0) + proposal.get("against", 0)
    voters = [voter for voter, weight in proposal.get("weights", {}).items() if weight > 0]
    if cast and len(voters) >= proposal.get("quorum", 0):
        doubled = 2 * (int(key) - game.figure(OFFSET)) * proposal["for"]
        game.grant(proposal["author"], "points", (doubled + cast) // (2 * cast))
