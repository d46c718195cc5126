"""Adopts a proposal without a vote in a scratch copy of a game, and plays mail against it."""

import secrets
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from nomicbot.engine import holdings, proposals, timeline
from nomicbot.engine.faults import Refusal
from nomicbot.engine.records import Outcome
from nomicbot.errors import NomicError
from nomicbot.mail.parse import Unreadable, parse
from nomicbot.mail.saved import Saved
from nomicbot.reports.checks import submitted
from nomicbot.reports.forecasts import Forecast, forecast_of
from nomicbot.settings import load_settings
from nomicbot.speaker.intake import Arrival
from nomicbot.speaker.speaker import Speaker
from nomicbot.store import database, tables
from nomicbot.store.game import Store


@contextmanager
def scratch_copy(original: Store) -> Iterator[Speaker]:
    """It has a seed of its own, so that a trial shows nothing of the real game's draws."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = database.connect(Path(scratch), None, create=True)
        for table in tables.metadata.sorted_tables:
            for rows in original.connection.execute(table.select()).mappings().partitions(1000):
                copy.execute(table.insert(), [dict(row) for row in rows])
        # The original's folder lends its templates, and its settings say how long the Speaker waits.
        with Speaker(Store(original.folder, copy), load_settings(original.folder)) as speaker:
            speaker.store.facts.set("seed", secrets.token_hex(16))
            speaker.play_until(speaker.store.now)
            yield speaker


def adopt(speaker: Speaker, text: str, author: str) -> Forecast:
    """Only its changes happen. No rule hears of a vote or an adoption, so nobody is paid for one."""
    kernel, now = speaker.store.kernel, speaker.store.now
    if kernel.over:
        raise NomicError("That game is over, so no proposal can be tried in it.")
    forecasts = []

    def work() -> Outcome:
        try:
            number = proposals.file(kernel, author, *submitted(kernel, text))
        except Refusal as refusal:
            raise NomicError(f"It cannot be tried, since {refusal}.") from None
        forecasts.append(forecast_of(kernel, number, now))
        adopted = {"status": "adopted"} | dict.fromkeys(("distributed", "closed", "resolved"), now)
        kernel.state.update("proposal", str(number), adopted)
        mark = len(kernel.state.trail)
        proposals.enact(kernel, number)
        holdings.tell_rules(kernel, mark)
        return Outcome()

    step = timeline.impose(kernel, now, "trial", work)
    # It is in no journal, so the trail must not let a later undo reach back past it.
    kernel.state.trail.clear()
    speaker.mailer.post([(notice, []) for notice in step.outcome.notices], now)
    return forecasts[0]


def play(speaker: Speaker, mail: Iterable[Saved]) -> None:
    """Mail from before the adoption is moved to just after it, and all that follows keeps its distance."""
    now, shift = speaker.store.now + 1, None
    for saved in mail:
        try:
            letter = parse(saved.raw, speaker.list_address)
        except Unreadable as error:
            raise NomicError(f"{saved.origin}: {error}") from None
        if saved.received is not None:
            shift = max(now - saved.received, 0) if shift is None else shift
            now = saved.received + shift
        letter.date = now
        speaker.play_until(now)
        public = letter.listed or speaker.list_address.lower() in letter.recipients
        speaker.receive(Arrival(saved.raw, letter, now, public), now)
    speaker.play_until(now)
