"""Rule 108, Immutable: Numbers

Proposals are numbered in order from 301, and each keeps its number whether or not it is adopted. A rule that a proposal
enacts, re-enacts, amends or transmutes takes the number of that proposal.
"""

from nomic import Game, Rule

rule = Rule()
FIRST = rule.figure("")


@rule.define("first proposal number")
def first_proposal(game: Game) -> int:
    return game.figure(FIRST)


@rule.define("rule number")
def rule_number(game: Game, proposal: int) -> int:
    return proposal
