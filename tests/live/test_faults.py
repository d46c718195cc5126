"""A seeded random game under random faults. No ballot is lost, and nothing is resolved unseen."""

import random
import re
import sqlite3
from contextlib import closing

import pytest

from nomicbot.live.health import StorageFault
from nomicbot.live.outbound.relay import Refusal
from nomicbot.store.game import Store
from nomicbot.times import DAY, HOUR, MINUTE
from tests.live.post import OPERATOR, Game, found_game, signed, with_header
from tests.table import LIST, SPEAKER, address

pytestmark = [pytest.mark.slow, pytest.mark.faulty]

HONEST = ("Alice", "Bob", "Carol")
MEMBERS = [address(name) for name in (*HONEST, "Mallory")]
TOLERANCE = 5 * MINUTE + 1


class Ordeal(Game):
    """Players know only what has reached them. They vote as soon as they like, and confirm when asked."""

    def __init__(self, folder, chance, dovecot, monkeypatch):
        self.chance, self.dovecot, self.monkeypatch = chance, dovecot, monkeypatch
        self.arrivals, self.deferred, self.backups = [], [], []
        self.ballots = {}
        self.proposed = self.remarks = 0
        self.kill_at_next_mail = False
        source = {"imap": dovecot.url(SPEAKER), "listen": None} if dovecot else {}
        super().__init__(folder, hosts_list=True, members=MEMBERS, deliveries_per_day=300, **source)
        self.join(*HONEST, "Mallory")

    def send(self, sender, recipients, raw):
        before = len(self.sent)
        refusals = super().send(sender, recipients, raw)
        self.arrivals += [(self.now, mail) for mail in self.sent[before:]]
        if self.kill_at_next_mail:
            self.kill_at_next_mail, self.relay_is_down = False, True
            self.copy_database(self.folder / "game.sqlite", self.folder / "killed")
        return refusals

    def deliver(self, raw, to=SPEAKER):
        if self.dovecot:
            self.dovecot.append(SPEAKER, "INBOX", self.now, with_header(raw, "Delivered-To", to))
            return self.service.settle()
        try:
            if not super().deliver(raw, to):
                self.deferred.append((raw, to))
        except StorageFault:
            self.deferred.append((raw, to))

    @staticmethod
    def copy_database(source, target):
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)

    def had(self, name, words):
        """When those words first reached em."""
        return next((at for at, mail in self.arrivals if mail.recipient == address(name) and words in mail.text), None)

    # What players do

    def propose(self):
        self.proposed += 1
        text = f'Enact a rule reading "Motion {self.proposed} is carried."'
        self.writes(self.chance.choice(HONEST), f"I submit the following proposal:\n{{\n{text}\n}}")

    def open_to(self, name, proposals):
        """Those that e may take to be open, with some hours in hand."""
        seen = {number: self.had("Mallory", found["text"]) for number, found in proposals.items()}
        return [n for n, at in seen.items() if at and self.now < at + 20 * HOUR and (name, n) not in self.ballots]

    def vote(self, proposals=None):
        name = self.chance.choice(HONEST)
        for number in self.open_to(name, proposals or self.state["proposals"])[:2]:
            choice = self.ballots[name, number] = self.chance.choice(["for", "against"])
            raw = self.message(name, f"I vote {choice.upper()} {number}.", SPEAKER)
            self.deliver(raw if name == "Carol" else signed(raw))

    def answer_mail(self):
        deferred, self.deferred = self.deferred, []
        for raw, to in deferred:
            self.deliver(raw, to)
        for mail in self.mail("Carol"):
            for token in re.findall(r"confirm your message \[(\w+)\]", f"{mail.subject} {mail.text}"):
                self.deliver(self.message("Carol", "CONFIRM", SPEAKER, Subject=token))

    # What goes wrong

    def kill(self):
        """The relay has taken a message, and the bot has yet to record that."""
        self.kill_at_next_mail = True
        self.propose()
        self.service.stop()
        if (self.folder / "killed").exists():
            self.copy_database(self.folder / "killed", self.folder / "game.sqlite")
            (self.folder / "killed").unlink()
        self.kill_at_next_mail = self.relay_is_down = False
        self.start()

    def lose_the_relay(self):
        self.refusals = dict.fromkeys([*MEMBERS, OPERATOR], Refusal("550 5.1.8 Bad sender", False, general=True))
        self.propose()
        self.vote()
        self.wait(self.chance.randrange(30) * HOUR)
        self.refusals = {}
        self.wait(20 * MINUTE)

    def fill_the_disk(self):
        def fail(store):
            raise OSError(28, "No space left on device")

        proposals = self.state["proposals"]
        with self.monkeypatch.context() as patch:
            patch.setattr(Store, "flush", fail)
            if proposals:
                self.vote(proposals)
            self.now += self.chance.randrange(30) * HOUR
            self.service.stop()
        self.start()

    def flood(self):
        for _ in range(20):
            self.remarks += 1
            raw = self.message("Mallory", f"Remark {self.remarks} is mine.")
            self.deliver(self.chance.choice([raw, signed(raw)]), LIST)
            self.deliver(self.message("Mallory", "scores", SPEAKER))

    def restore_a_backup(self):
        self.backups.append(self.back_up(f"backup {self.now}"))
        if self.dovecot:
            played = self.state["proposals"]
            self.restore(self.backups.pop(0) if self.backups[1:] else self.back_up(f"latest {self.now}"))
            assert self.state["proposals"] == played


@pytest.mark.parametrize("seed", range(4))
def test_no_ballot_is_lost_and_nothing_is_resolved_unseen(seed, tmp_path, request, monkeypatch):
    chance = random.Random(seed)
    dovecot = request.getfixturevalue("dovecot") if seed % 2 else None
    game = Ordeal(found_game(tmp_path / "game", cycles=100), chance, dovecot, monkeypatch)
    request.addfinalizer(lambda: game.service.stop())
    faults = [game.kill, game.lose_the_relay, game.fill_the_disk, game.flood, game.restore_a_backup] * 2
    steps = [*faults, *[game.propose] * 8, *[game.vote] * 22]
    chance.shuffle(steps)
    resolved = {}
    for step in [game.propose, *steps, *[lambda: game.wait(12 * HOUR)] * 8]:
        step()
        game.answer_mail()
        game.answer_mail()
        game.wait(chance.randrange(MINUTE, 3 * HOUR))
        resolved = {n: game.now for n, it in game.state["proposals"].items() if it["status"] != "open"} | resolved

    proposals = game.state["proposals"]
    assert len(resolved) == len(proposals) == game.proposed
    counted = {(name, number): choice for number, it in proposals.items() for name, choice in it["votes"].items()}
    assert counted == game.ballots
    assert len(counted) > 10
    for number, found in proposals.items():
        closed = game.look(lambda pipeline, key=number: pipeline.store.kernel.state.get("proposal", key, "closed"))
        notices = [(at, mail) for at, mail in game.arrivals if mail.message["List-Id"] and found["text"] in mail.text]
        for member in MEMBERS:
            assert min(at for at, mail in notices if mail.recipient == member) + DAY <= closed + TOLERANCE
    assert all(game.had("Alice", f"Remark {n} is mine.") for n in range(1, game.remarks + 1))
    assert game.difference() is None
