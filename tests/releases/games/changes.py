"""Every kind of change that a proposal can make, and every kind of ruling."""

from tests.releases.games.moves import does

OPTIONS = {}
CODE = """{{{
from nomic import Game, Rule

rule = Rule()

@rule.action("%s", "I %s")
def act(game: Game, actor: str) -> None:
    %s
}}}"""
SPIN = CODE % ("spin", "spin", "while True:\n        pass")
WAVE = CODE % ("wave", "wave", 'game.grant(actor, "points", 1)')


def play(table):
    table.says("Frank", "I register.", id="frank")
    table.says("Carol", "When pigs fly.", id="riddle")
    table.adopt(
        'Enact a rule titled "Manners" reading "Be nice. Be brief."\n\n'
        'Amend Rule 125 by deleting the last sentence.\n\nRetitle Rule 125 to "Courtesy".\n\n'
        "Transmute Rule 109.\n\nRepeal Rule 124.\n\nChange the power of Rule 125 to 2.\n\n"
        "If Rule 124 exists, give Bob 1 point. Otherwise, give Bob 5 points.\n\n"
        "Transfer 3 points from Bob to Carol.\n\nSet Alice's points to 12.\n\n"
        "If Rule 125 exists, the rest of this proposal has no effect.\n\nGive Alice 100 points."
    )
    table.adopt(
        f'Enact a rule reading "Players can spin."\n\nGive it these mechanics:\n{SPIN}\n\n'
        'Enact a rule reading "Players can wave."\n\nEnact the word game.',
        "Bob",
    )
    table.says("Bob", "I spin.")
    table.adopt("Whoever wrote the limerick gets 4 points.", "Carol")
    table.adopt("Whoever wrote the sonnet gets 6 points.", "Carol")
    table.says("Dave", "I register.", id="dave")
    table.says("Carol", "I dispute the reading of <riddle@example.org>.")
    for ruling in (
        "Rule 126 is no longer suspended.",
        f"Rule 127 has these mechanics:\n{WAVE}",
        "proposal 3 means { Give Carol 4 points. }",
        f"Question {max(map(int, table.state['questions']))} needs no ruling.",
        "Rule 125 is void under Rule 106.",
        "2 of Alice's points are undetermined.",
        "message <dave@example.org> was sent at 2027-01-08 12:00 UTC.",
        'message <riddle@example.org> means "I vote AGAINST 9".',
        "Dave loses the game.",
        "extend all deadlines by 2 hours.",
        "the referee is referee@example.org.",
    ):
        does(table, "referee", f"Ruling: {ruling}")
    does(table, "Bob", "I wave.")


def go_on(table):
    does(table, "Carol", "I wave.")
    table.adopt('Amend Rule 125 by appending "Be kind."')
