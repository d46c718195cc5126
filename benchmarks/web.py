"""Every kind of page of a 100,000-message game, from a real `nomicbot run`, and receipts while it is crawled."""

import shutil
import smtplib
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from urllib.request import ProxyHandler, build_opener

from benchmarks.games import long_game
from benchmarks.live import Bench, report
from nomicbot.reports import paging
from nomicbot.reports.archive import Archive, public_view
from nomicbot.reports.chronicle import Chronicle
from nomicbot.store import tables
from nomicbot.store.game import Store
from nomicbot.web.links import Links
from tests.live.servers import Exchange, eventually, free_port, scratch

REPEATS = 7
CRAWLERS = 4
_OPENER = build_opener(ProxyHandler({}))


def paths(store: Store) -> list[str]:
    """Of each kind of page the heaviest that is easy to name, and of each list its far end."""
    game = public_view(store)
    archive, chronicle, to = Archive(game), Chronicle(game), Links("", str)
    proposals, middle = game.proposals(), (game.start + game.now) // 2
    latest = {proposal.status: proposal.number for proposal in proposals}
    amended = max(game.rules(), key=lambda rule: rule.revisions)
    person = next(iter(chronicle.people()))
    oldest = next(page for page in range(1, 10_000) if not chronicle.of_person(person, page).more)
    mail = archive.last_of_day(middle, 1)[0].citation
    (posted,) = store.outbox.latest(
        1, tables.outbox.c.kind == "notice", tables.outbox.c.subject.startswith("The ruleset")
    )
    ruleset = archive.cite_notice(posted.time, "ruleset")
    assert ruleset
    return [
        *(f"{name}.html" for name in ("index", "play", "rules", "proposals", "cases", "players", "archive")),
        *("rules.html?q=points", to.edition(middle), "rules/history.html", to.rule(amended.number)),
        *map(to.proposal, latest.values()),
        f"proposals/page-{len(proposals) // paging.SIZE}.html",
        *(to.case(case.number) for case in game.cases("judged")[-1:]),
        to.person(person),
        to.person(person).replace(".html", f"/page-{oldest}.html"),
        *(to.day(middle), to.mail(mail), to.mail(ruleset), "feed.atom", "state.json"),
    ]


def fetch(site: str, path: str) -> float:
    """In milliseconds."""
    began = time.perf_counter()
    with _OPENER.open(site + path, timeout=60) as response:
        response.read()
    return 1000 * (time.perf_counter() - began)


@contextmanager
def crawling(site: str, wanted: list[str]) -> Iterator[list[float]]:
    stopping, fetched = threading.Event(), list[float]()

    def crawl() -> None:
        for path in cycle(wanted):
            if stopping.is_set():
                return
            fetched.append(fetch(site, path))

    crawlers = [threading.Thread(target=crawl) for _ in range(CRAWLERS)]
    for crawler in crawlers:
        crawler.start()
    try:
        yield fetched
    finally:
        stopping.set()
        for crawler in crawlers:
            crawler.join()


def main() -> None:
    game = long_game(100_000)
    with scratch() as folder, Exchange() as exchange:
        shutil.copytree(game.played, folder / "game")
        bench, port, web = Bench(folder / "game", exchange), free_port(), free_port()
        with Store.open(folder / "game", None) as store:
            wanted = paths(store)
        site = f"http://127.0.0.1:{web}/"
        bench.bot.configure(listen=f"smtp://127.0.0.1:{port}", web=f"127.0.0.1:{web}")
        with bench.bot, smtplib.SMTP("127.0.0.1", port, "client.example.org") as client:
            send = partial(client.sendmail, "list@example.org", bench.speaker)
            # The first receipt waits for the Speaker to catch up with the present.
            message_id, raw = bench.message("Alice", "I register.")
            send(raw)
            bench.receipt(message_id, 0)
            eventually(partial(fetch, site, "healthz"))
            for path in wanted:
                took = statistics.median(fetch(site, path) for _ in range(REPEATS))
                print(f"{path}: {took:.0f} ms (goal: under 100 ms)")
            report("Receipt, with no visitors", bench.latencies(send), "under 50 ms")
            with crawling(site, wanted) as fetched:
                latencies = bench.latencies(send)
            report(f"Receipt, while {len(fetched)} pages were served", latencies, "the same")


if __name__ == "__main__":
    main()
