"""The opening and the suggested moves of a playground with Suber's rules. The moves' words are in the template."""

import time
from functools import partial

from nomicbot.playground.game import SPEAKER, Playground
from nomicbot.playground.guide import Progress
from nomicbot.playground.opening import Say, proposal, say_at
from nomicbot.reports.personal import Personal
from nomicbot.reports.view import View

STEPS = ("join", "wait", "propose", "vote", "count")


def play(game: Playground, hear: Say) -> None:
    """Carol's proposal is still open at its end, and a guest comes next in the alphabet."""
    say = partial(say_at, game, hear)
    say(0.2, "Alice", "Hello", "I register.")
    say(0.5, "Bob", "Re: Hello", "This looks like fun. I register as Bob.")
    say(0.8, "Carol", "Re: Hello", "I join the game.")

    say(24.5, "Alice", "My turn", proposal("A Shorter Game", 'Amend Rule 208 by replacing "200" with "100".'))
    say(25, "Alice", "Vote", "I vote FOR proposal 301.", SPEAKER)
    say(26, "Bob", "Re: My turn", "Good idea. I vote FOR proposal 301.")
    say(27, "Carol", "Vote", "I vote FOR proposal 301.", SPEAKER)

    say(49, "Bob", "My turn", proposal("No Pay for Dissent", "Repeal Rule 204."))
    say(50, "Bob", "Vote", "I vote FOR proposal 302.", SPEAKER)
    say(51, "Alice", "Re: My turn", "I vote FOR proposal 302.")
    say(52, "Carol", "Re: My turn", "Never. I vote AGAINST proposal 302.")
    say(53, "Bob", "A question", 'I call for judgement on the statement "One vote against is enough to defeat it."')
    say(54, "Alice", "Re: A question", "Rule 203 still asks for unanimity.\n\nI judge case 1 TRUE.")

    pay = 'Enact a rule reading "When a player votes, e gains 1 point."'
    say(80, "Carol", "My turn", proposal("Pocket Money", pay))
    say(81, "Carol", "Vote", "I vote FOR proposal 303.", SPEAKER)
    say(82, "Bob", "Re: My turn", "No hard feelings. I vote FOR proposal 303.")
    game.wait_until(int(time.time()))


def progress(view: View, name: str) -> Progress:
    """It is read from the game, so a step done in other words counts too."""
    own, turn = Personal(view, name), view.turn
    made = [it for it in view.proposals() if it.author == name]
    if not turn or (own.playing and any(it.resolved for it in made)):
        return Progress(len(STEPS), made[-1].number if made else 0)
    if not own.playing:
        return Progress(0)
    if made:
        return Progress(4 if own.vote(made[-1].number) or made[-1].closed else 3, made[-1].number)
    return Progress(2 if turn["player"] == name else 1)
