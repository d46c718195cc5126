"""A game in progress: proposals 4 to 9 are open, and Carol judges case 1."""

from dataclasses import dataclass

from nomicbot.letter import Letter
from nomicbot.mail.lines import classify
from nomicbot.meaning.messages.binding import bind
from nomicbot.meaning.messages.bound import Action, Proposal, Sentence
from nomicbot.readers.messages import read_message

OPEN = [
    Proposal(4, "Longer Cycles", "Alice", "open", 0),
    Proposal(5, "Tax the Rich", "Bob", "open", 0),
    Proposal(6, "For Great Justice", "Carol", "open", 0),
    Proposal(7, "Against All Odds", "Dave", "open", 0),
    Proposal(8, "Quorum Fix", "Bob", "open", 0),
    Proposal(9, "Free Hats", "Erin", "open", 0),
]


@dataclass
class FakeDocket:
    name: str = "Carol"
    fresh: tuple = ()
    phrases: tuple = ()
    voted: tuple = ()
    applications: tuple = (69, 75, 83, 121, 123)
    private: bool = False
    motions: bool = False
    allowed: tuple = ("for", "against")

    def sender(self):
        return "" if self.name == "Frank" else self.name

    def proposal(self, number):
        return next((each for each in OPEN if each.number == number), None)

    def open_proposals(self):
        return OPEN

    def seasoned(self, proposal):
        return proposal.number not in self.fresh

    def filed(self):
        return [10]

    def unvoted(self, proposals):
        return [each for each in proposals if self.sender() and each not in self.voted]

    def open_under(self, number):
        return ["application"] if number in self.applications else []

    def has_open_motions(self):
        return self.motions

    def was_judge(self, case):
        return self.name == "Carol" and case == 3

    def choices(self):
        return self.allowed

    def is_referee(self):
        return self.name == "Referee"

    def knows(self, sentence):
        return sentence in self.phrases

    def is_private(self):
        return self.private

    def open_cases(self):
        return [1] if self.name == "Carol" else []


def reading(body, subject="Nomic", sender="Carol"):
    author = f"{sender.lower()}@example.org"
    return read_message(Letter(message_id="<a>", author=author, name=sender, subject=subject, lines=classify(body)))


def bound(body, subject="Nomic", sender="Carol", **docket):
    return list(bind(reading(body, subject, sender), FakeDocket(sender, **docket)))


def done(body, subject="Nomic", sender="Carol", **docket):
    """In short: "4+ 5-" for two votes, "?" for something unclear, and other actions by name and arguments."""
    return " ".join(_short(each) for each in bound(body, subject, sender, **docket) if not isinstance(each, Sentence))


def _short(item):
    if not isinstance(item, Action):
        return "?"
    if item.name == "vote":
        return f"{item.arguments['proposal']}{ {'for': '+', 'against': '-', 'abstain': '0'}[item.arguments['choice']] }"
    return ":".join([item.name, *(str(value) for value in item.arguments.values() if value is not None)])
