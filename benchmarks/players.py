"""Players who look at the game and write what people would: ballots, proposals, moves, cases and much talk."""

import re
import string
import textwrap
from random import Random
from typing import NamedTuple

from nomicbot.reports.records import Proposal
from nomicbot.reports.view import View

_NAMES = "Alice Bob Carol Dave Erin Frank Grace Heidi Ivan Judy Ken Lena Mo Nina Omar Peggy Quinn Rita Sam Trent"
_OPENINGS = ("I think", "I don't see why", "Surely", "Has anyone noticed that", "I suspect", "Honestly,", "I'd say")
_SUBJECTS = ("Proposal {n}", "Rule {rule}", "{name}'s last idea", "the quorum", "that Keyword", "the Judge's reasoning")
_PREDICATES = (
    "would pay the same people twice, which is not what its author meant",
    "only matters if somebody votes against it, and nobody will",
    "needs another draft before I would vote for it",
    "is harmless as long as the cycle stays at a day",
    "leaves a hole that {name} is going to drive straight through",
    "was discussed last week, and I haven't changed my mind since",
)
_REMARKS = ("", "", "", ", obviously", " (with regret)", ". This is overdue.", " - too generous")
_THINGS = ("hat", "garden", "lighthouse", "haiku", "teapot", "lantern", "bicycle", "parade")


class Draft(NamedTuple):
    name: str
    subject: str
    text: str
    public: bool = True


def names(count: int) -> list[str]:
    first = _NAMES.split()
    return [
        first[place % 20] + ("" if place < 20 else f"son{string.ascii_lowercase[place // 20]}")
        for place in range(count)
    ]


class Players:
    def __init__(self, chance: Random, count: int) -> None:
        self._chance = chance
        self.names = names(count)
        self._said = "Good luck, everyone."
        self._voted: dict[str, int] = {}
        self._hands: dict[str, tuple[str, dict[str, str]]] = {}

    def look(self, game: View) -> None:
        """Once a cycle, as people read a report."""
        self._hands = {it.name: (it.extras.get("tiles", ""), it.extras.get("racks", {})) for it in game.players()}

    def write(self, game: View) -> Draft:
        kinds = (self._talk, self._ballot, self._propose, self._move, self._judge, self._ask)
        kind = self._chance.choices(kinds, (52, 22, 6, 12, 3, 5))[0]
        name = self._chance.choice(self.names)
        return kind(game, name) or self._talk(game, name)

    def _paragraph(self) -> str:
        pick = self._chance.choice
        sentences = [f"{pick(_OPENINGS)} {pick(_SUBJECTS)} {pick(_PREDICATES)}." for _ in range(pick((1, 2, 3, 5)))]
        blanks = {"n": self._chance.randint(1, 999), "rule": self._chance.randint(101, 130), "name": pick(self.names)}
        return textwrap.fill(" ".join(sentences).format(**blanks), 72)

    def _talk(self, game: View, name: str) -> Draft:
        quoted = textwrap.indent(self._said, "> ", lambda line: True)
        self._said = "\n\n".join(self._paragraph() for _ in range(self._chance.choice((1, 1, 2, 3))))
        attribution = f"On Tue, 5 Jan 2027 at 09:14, {self._chance.choice(self.names)} <someone@example.org> wrote:"
        return Draft(name, "Re: the state of play", f"{attribution}\n{quoted}\n\n{self._said}\n\n-- \n{name}")

    def _ballot(self, game: View, name: str) -> Draft | None:
        proposals = [proposal for proposal in game.proposals("open") if proposal.closes]
        waiting = [other for other in self.names if proposals and self._voted.get(other) != proposals[-1].number]
        if not waiting:
            return None
        name = self._chance.choice(waiting)
        self._voted[name] = proposals[-1].number
        votes = [(proposal, self._choice(proposal)) for proposal in proposals]
        style = self._chance.random()
        if style < 0.45:
            rows = [
                f"> {it.number}    {it.author}    {it.title}\n{vote}{self._chance.choice(_REMARKS)}"
                for it, vote in votes
            ]
        elif style < 0.6:
            rows = [
                f"> Proposal {it.number}: {it.title} (by {it.author})\n>\n"
                f"{textwrap.indent(it.text, '>     ')}\n\n{vote}\n"
                for it, vote in votes
            ]
        elif style < 0.75:
            rows = [f"{it.number}: {vote}" for it, vote in votes]
        elif style < 0.9:
            rows = [textwrap.fill(" ".join(f"I vote {vote} proposal {it.number}." for it, vote in votes), 72)]
        else:
            rows = [f"I vote AGAINST {proposals[0].number} and FOR all the rest."]
        subject = f"Re: Distribution of Proposals {proposals[0].number}-{proposals[-1].number}"
        return Draft(name, subject, "\n".join(rows) + f"\n\n-- \n{name}", self._chance.random() < 0.6)

    def _choice(self, proposal: Proposal) -> str:
        return "FOR" if self._chance.random() < Random(proposal.number).random() + 0.05 else "AGAINST"

    def _propose(self, game: View, name: str) -> Draft:
        chance = self._chance
        thing, other, amount = chance.choice(_THINGS), chance.choice(self.names), chance.randint(2, 9)
        made = [number for number in game.store.kernel.state.keys("rule", "none") if int(number) > 124]
        award = re.findall(r"\d+ points", getattr(game.rule(118), "text", ""))[-1]
        custom = (
            f"Every player is encouraged to keep a {thing}.\n\n{other} may admire up to {amount} of them in a week."
        )
        changes = [
            f'Amend Rule 118 by replacing "author gains {award}" with "author gains {amount + 8} points".',
            f"Give {other} {amount} points.\n\n[For the {thing}.]",
            f'Enact a rule titled "The {thing}" with this text:\n\n{textwrap.indent(custom, "    ")}',
            f'Amend Rule {chance.choice(made or ["124"])} by appending "A {thing} counts as {amount} of them."',
        ]
        # As in real games, the ruleset levels off.
        text = (
            f"Repeal Rule {chance.choice(made)}."
            if len(made) > 60 and chance.random() < 0.5
            else chance.choice(changes)
        )
        if chance.random() < 0.01:
            text = f'Enact a rule reading "When a proposal is rejected, its author loses {amount} points."'
        title = f"{thing.title()} Act {chance.randint(1, 9999)}"
        body = (
            f'{self._paragraph()}\n\nI submit the following proposal, titled "{title}":\n{{\n{text}\n}}\n\n-- \n{name}'
        )
        return Draft(name, f"Proposal: {title}", body, chance.random() < 0.8)

    def _move(self, game: View, name: str) -> Draft | None:
        chance = self._chance
        if name not in self._hands:
            return None
        tiles, racks = self._hands.pop(name)
        for rack, keyword in racks.items():
            for tile in tiles:
                for place in range(len(keyword) + 1):
                    if (word := keyword[:place] + tile.lower() + keyword[place:]) in game.store.kernel.lexicon:
                        return Draft(name, "A move", f'I spend a {tile} to add it to Rack {rack}, making "{word}".')
        trade = f"I spend {', '.join(tiles[:4])} and {tiles[4:5]} to become eligible for 3 Tiles."
        gift = f"I give {chance.choice([other for other in self.names if other != name])} 5 Yaks."
        return Draft(name, "Shopping", chance.choice(["I buy 3 Tiles.", gift, trade if len(tiles) > 4 else gift]))

    def _judge(self, game: View, name: str) -> Draft:
        for case in game.cases("open"):
            if case.judge and case.due:
                verdict = self._chance.choice(("TRUE", "FALSE", "DISMISSED"))
                text = f"{self._paragraph()}\n\nFor these reasons I judge case {case.number} {verdict}."
                return Draft(case.judge, f"Re: Case {case.number} assigned to {case.judge}", text)
        statement = f"{self._chance.choice(self.names)} has {self._chance.randint(0, 500)} points."
        return Draft(
            name, "CFJ", f'I call for judgement on the statement "{statement}"\n\nArguments:\n\n{self._paragraph()}'
        )

    def _ask(self, game: View, name: str) -> Draft:
        questions = ("scores", "status", "rule 118", "hand", "help", "history", f"word {self._chance.choice(_THINGS)}")
        return Draft(name, "Question", self._chance.choice(questions), public=False)
