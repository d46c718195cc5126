"""How soon a receipt leaves, and how long a backlog takes: a real `nomicbot run` and Dovecot, on loopback."""

import shutil
import smtplib
import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import formatdate, make_msgid
from functools import partial
from pathlib import Path

from benchmarks.games import long_game
from nomicbot.reports.view import View
from nomicbot.store.game import Store
from tests.live.excess import past_limits
from tests.live.process import Bot
from tests.live.servers import Dovecot, Exchange, eventually, free_port, scratch

PLAYERS = [f"Runner{letter}" for letter in "ABCDEFGHJKMNPQRSTUVW"]
SAMPLES = 40
BACKLOG = 5000


class Bench:
    def __init__(self, folder: Path, exchange: Exchange) -> None:
        self.exchange = exchange
        self.bot = Bot(folder, senders="trusted", smtp=f"smtp://127.0.0.1:{exchange.port}", deliveries_per_day=10**6)
        with Store.open(folder, None) as store, store.transaction():
            # The copy is thrown away, so its draws need be no secret.
            store.facts.set("seeded", False)
            game = View(store)
            self.list, self.speaker = game.list_address, game.speaker
            if store.now > time.time() or game.ended:
                raise SystemExit("The game must be in progress, with its clock no later than the present.")

    def catch_up(self) -> None:
        """Let the cycles pass that have gone by since the game was last played."""
        with self.bot, Store.open(self.bot.folder, None) as store:

            def caught_up() -> bool:
                store.refresh()
                return (View(store).next_cycle or 0) > time.time() and not store.outbox.unsent()

            eventually(caught_up, 600, pause=0.5)

    def message(self, name: str, body: str) -> tuple[str, bytes]:
        message_id = make_msgid(domain="example.org")
        head = f"From: {name} <{name.lower()}@example.org>\nTo: {self.list}\nSubject: Nomic\nDate: {formatdate()}\n"
        head += f"Message-ID: {message_id}\nList-Id: <{self.list.replace('@', '.')}>\n"
        return message_id, f"{head}\n{body}\n".replace("\n", "\r\n").encode()

    def receipt(self, message_id: str, among: int) -> float:
        """When it reached the relay."""
        wanted = f"In-Reply-To: {message_id}".encode()
        return eventually(lambda: [mail.at for mail in self.exchange.sent[among:] if wanted in mail.raw], 300)[0]

    def latencies(self, deliver: Callable[[bytes], object]) -> list[float]:
        """Milliseconds from the start of delivery. The pauses vary, so that some mail finds the poller idle."""
        seconds = []
        for number in range(SAMPLES):
            body = "I register." if number < len(PLAYERS) else proposal(number)
            message_id, raw = self.message(PLAYERS[number % len(PLAYERS)], body)
            time.sleep(0.05 + (number % 5) ** 2 / 10)
            among, began = len(self.exchange.sent), time.perf_counter()
            deliver(raw)
            seconds.append(self.receipt(message_id, among) - began)
        return [1000 * each for each in seconds]

    def refusals(self, deliver: Callable[[bytes], object]) -> list[float]:
        milliseconds = []
        for headers, body in past_limits().values():
            raw = headers.replace("\n", "\r\n").encode() + self.message(PLAYERS[0], body)[1]
            began = time.perf_counter()
            with suppress(smtplib.SMTPResponseException):
                deliver(raw)
            milliseconds.append(1000 * (time.perf_counter() - began))
        return milliseconds

    def peak_megabytes(self) -> int:
        status = Path(f"/proc/{self.bot.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) // 1024

    def backlog(self, dovecot: Dovecot) -> tuple[float, float]:
        """Seconds from starting the process until the last message has acted, and until its receipt has left."""
        with Store.open(self.bot.folder, None) as store:
            entries = len(store.journal)
            newest = max(int(key) for key in store.kernel.state.keys("proposal"))
        mail = [self.message(PLAYERS[n % len(PLAYERS)], backlog_body(n, newest)) for n in range(BACKLOG - 1)]
        mail.append(self.message(PLAYERS[0], proposal(BACKLOG)))
        dovecot.deliver(self.speaker, *(raw for _, raw in mail))
        among, began = len(self.exchange.sent), time.perf_counter()
        with self.bot, Store.open(self.bot.folder, None) as store:

            def journalled() -> bool:
                store.refresh()
                return len(store.journal) >= entries + BACKLOG

            eventually(journalled, 300, pause=0.1)
            return time.perf_counter() - began, self.receipt(mail[-1][0], among) - began


def proposal(number: int) -> str:
    return f'I submit the following proposal:\n{{\nAmend Rule 118 by replacing "10 points" with "{number} points".\n}}'


def backlog_body(number: int, newest: int) -> str:
    """Mostly votes, with talk and a few proposals."""
    if number % 50 == 0:
        return proposal(number)
    if number % 3 == 0:
        return f"> Somebody wrote this.\n\nThat seems fair to me, though point {number} needs more thought."
    return f"I vote {'FOR' if number % 2 else 'AGAINST'} proposal {newest - number // len(PLAYERS) % 20}."


def report(what: str, milliseconds: list[float], goal: str) -> None:
    print(f"{what}: median {statistics.median(milliseconds):.0f} ms, worst {max(milliseconds):.0f} ms (goal: {goal})")


def measure(original: Path | None) -> None:
    """On a copy of a game, or on a new one."""
    with scratch() as folder, Dovecot(folder) as dovecot, Exchange() as exchange:
        if original:
            shutil.copytree(original, folder / "game")
        else:
            addresses = "--list", "nomic@example.org", "--speaker", "speaker@example.org"
            Bot(folder / "game").output("init", *addresses, "--distribute", "at once")
        bench, port = Bench(folder / "game", exchange), free_port()

        bench.bot.configure(listen=f"smtp://127.0.0.1:{port}")
        if original:
            bench.catch_up()
        with bench.bot, smtplib.SMTP("127.0.0.1", port, "client.example.org") as client:
            send = partial(client.sendmail, "list@example.org", bench.speaker)
            report("Receipt after SMTP delivery", bench.latencies(send), "under 50 ms")
            print(f"Peak memory of run: {bench.peak_megabytes()} MB (goal: under 250 MB)")
            report("Refusal of input past each limit", bench.refusals(send), "under 1 s")
            print(f"Peak memory with that input: {bench.peak_megabytes()} MB (goal: under 512 MB)")

        bench.bot.configure(listen="", imap=dovecot.url(bench.speaker))
        with bench.bot:
            report("Receipt after IMAP delivery", bench.latencies(partial(dovecot.deliver, bench.speaker)), "under 1 s")

        acted, answered = bench.backlog(dovecot)
        print(
            f"Backlog of {BACKLOG:,} over IMAP: {acted:.1f} s (goal: under 10 s); all receipts out in {answered:.1f} s"
        )


if __name__ == "__main__":
    print("A new game")
    measure(None)
    print("A game of 100,000 messages")
    measure(long_game(100_000).played)
