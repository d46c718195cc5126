"""The first three days of the playground's game."""

import time
from collections.abc import Callable
from functools import partial

from nomicbot.playground.game import LIST, SPEAKER, Playground
from nomicbot.playground.guide import best_move
from nomicbot.times import HOUR

Say = Callable[[str, bool, str], None]
"""Hears of each message before it is sent: its sender, whether it is public, and its text."""


def proposal(title: str, text: str) -> str:
    return f'I submit the following proposal, titled "{title}":\n{{\n{text}\n}}'


def say_at(game: Playground, hear: Say, hour: float, name: str, subject: str, text: str, to: str = LIST) -> None:
    game.wait_until(game.start + int(hour * HOUR))
    hear(name, to == LIST, text)
    game.send(f"{name.lower()}@example.org", to, subject, text)


def play(game: Playground, hear: Say) -> None:
    say = partial(say_at, game, hear)

    def move(hour: float, name: str) -> None:
        if sentence := game.look(lambda view: best_move(view, name)):
            say(hour, name, "A move", sentence)

    say(0.2, "Alice", "Hello", "I register.")
    say(0.5, "Bob", "Re: Hello", "This looks like fun. I register as Bob.")
    say(0.8, "Carol", "Re: Hello", "I join the game.")
    prizes = 'Amend Rule 118 by replacing "10 points" with "15 points".'
    say(1.5, "Alice", "Bigger prizes", proposal("Bigger Prizes", prizes))
    move(3, "Bob")
    say(4, "Bob", "Re: Bigger prizes", "Good idea. I vote FOR proposal 1.")
    say(5, "Carol", "Vote", "I vote AGAINST proposal 1.", SPEAKER)
    say(6, "Alice", "Vote", "I vote FOR proposal 1.", SPEAKER)

    say(27, "Carol", "A question", 'I call for judgement on the statement "Alice should have gained 15 points."')
    judge = game.look(lambda view: view.cases()[0].judge) or "Bob"
    say(29, judge, "Re: A question", "The award came before the amendment took effect.\n\nI judge case 1 FALSE.")
    jokes = 'Enact a rule reading "Whoever tells the list a good joke deserves a point for it."'
    consolation = f'Amend Rule 118 by replacing "5 points" with "7 points".\n\n{jokes}'
    say(30, "Bob", "For the losers", proposal("Consolation", consolation))
    move(31, "Carol")
    say(33, "Bob", "Vote", "I vote FOR proposal 2.", SPEAKER)
    say(34, "Carol", "Re: For the losers", "I vote FOR proposal 2.")

    quorum = 'Amend Rule 114 by replacing "20%" with "25%".'
    say(70, "Carol", "Quorum", proposal("A Firmer Quorum", quorum))
    move(71, "Alice")
    game.wait_until(int(time.time()))
