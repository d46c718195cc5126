"""The word game, a rule in sentences and one in code, with a private vote and a case still open at the end."""

OPTIONS = {"word_game": True}
TIPPING = """Enact a rule reading "Tipping is a custom of this game."

Give it these mechanics:
{{{
from nomic import Game, Rule

rule = Rule()

@rule.action("tip", "I tip {to:player} {amount:int}")
def tip(game: Game, actor: str, to: str, amount: int) -> None:
    game.spend(actor, "points", amount)
    game.grant(to, "points", amount)
}}}"""


def play(table):
    table.says("Frank", "I register.", id="frank")
    table.rules("set Alice's Tiles to A, T, Q.")
    table.says("Alice", 'I spend A and T to append "AT" to my Rack. I buy 3 Tiles.')
    table.adopt('Amend Rule 118 by replacing "10 points" with "twelve points". Repeal Rule 124. Repeal Rule 109.')
    table.adopt(
        'Enact a rule reading "Hats are a currency. At the start of each cycle, each player gains 2 Hats."', "Bob"
    )
    table.adopt(TIPPING, "Carol")
    table.says("Carol", "I tip Bob 3.", id="tip")
    table.adopt('Amend Rule 114 by appending "Be reasonable." Whoever wrote the limerick gets 4 points.')
    table.rules("proposal 4 means { Give Carol 4 points. }")
    table.at("6d1h").says("Bob", 'I invoke judgement on the statement "Hats are forever."')
    table.propose("Give Bob 7 points.", "Bob", private=True)
    table.at("6d2h").says("Carol", "I vote FOR 5.", private=True, dated="6d1h58m")


def go_on(table):
    table.rules("message <tip@example.org> has no effect.")
    table.at("7d2h")
