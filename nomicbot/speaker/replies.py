"""What the sender of a message is told: a receipt, a preview, or answers to eir questions."""

from functools import partial
from typing import Any

from nomicbot.engine.ballots import CONFIRMED_LATE
from nomicbot.engine.records import Entry, Message, Result
from nomicbot.meaning.messages.bound import Talk
from nomicbot.meaning.messages.stored import Reading
from nomicbot.reports import differences, personal
from nomicbot.speaker.answers import answers
from nomicbot.speaker.dry_run import file_refused, tried
from nomicbot.speaker.intake import Arrival, Restamped, is_also_posted
from nomicbot.speaker.mailer import Mailer
from nomicbot.speaker.recorder import Recorder
from nomicbot.store.game import Store

_MOST_TALK = 3


def reply(
    mailer: Mailer,
    arrival: Arrival,
    entry: Entry,
    results: list[Result],
    talk: list[Talk],
    restamped: Restamped | None,
    now: int,
) -> None:
    store, letter, message = mailer.store, arrival.letter, entry.body
    assert isinstance(message, Message)
    about: dict[str, Any] = {"subject": letter.subject, "message_id": letter.message_id}
    if message.reading.preview and (message.reading.announcements or not message.public):
        mailer.answer("answer", letter, _preview(mailer, message, now, about), now)
        return
    answered = [result.text for result in results]
    if message.twin and arrival.confirmed is None:
        results = _untold(store, message.twin, results)
    elif message.twin:
        results = _with_late_ballots(store, message.twin, results)
    both = not message.public and is_also_posted(store, letter)
    if results and personal.wants_receipt(store, letter.author, results):
        if message.reading.distribution or any(result.action == "vote" for result in results):
            about["unvoted"] = personal.unvoted(store, letter.author)
        idle = [] if message.reading.assent else _unanswered(talk, answered)
        about["talk"] = [each.text for each in sorted(idle[:_MOST_TALK], key=lambda each: each.start)]
        about["more_talk"] = len(idle[_MOST_TALK:])
        text = mailer.receipt(now, entry.id, results, stamp=entry.stamp, restamped=restamped, both=both, **about)
        offer = [each for result in results for each in result.offer]
        mailer.answer("receipt", letter, text, now, offer=offer, failure=not all(result.ok for result in results))
    if not message.public:
        texts = list(answers(mailer, letter.author, message.reading.queries, now))
        if not (texts or results or both):
            mailer.answer("receipt", letter, mailer.render("mail/nothing", now, **about), now, failure=True)
        for text in texts:
            mailer.answer("answer", letter, text, now)


def _unanswered(talk: list[Talk], answered: list[str]) -> list[Talk]:
    """The sentences that the receipt does not quote already, each once and likeliest first."""
    quoted = {text.rstrip(".! ") for text in answered}
    return list({each.text: each for each in talk if each.text.rstrip(".! ") not in quoted}.values())


def _untold(store: Store, twin: int, results: list[Result]) -> list[Result]:
    """Nobody gets a receipt twice for the direct copy and the list's."""
    earlier = store.journal.get(twin)
    told = earlier.outcome.results if earlier else []
    return [result for result in results if not result.repeated and result not in told]


def _with_late_ballots(store: Store, twin: int, results: list[Result]) -> list[Result]:
    """A vote on "all" no longer names the proposals that closed before it was confirmed."""
    late = [result for result in store.journal.refused(twin) if result.reason.endswith(CONFIRMED_LATE)]
    deeds = [(result.action, result.arguments) for result in late]
    return late + [result for result in results if result.ok or (result.action, result.arguments) not in deeds]


def _preview(mailer: Mailer, message: Message, now: int, about: dict[str, Any]) -> str:
    """It is tried as if posted to the list, since that is where most things must be done."""
    store, receipt = mailer.store, partial(mailer.receipt, now, 0, preview=True, **about)
    public = Message(message.author, message.reading, message.name, public=True, answers=message.answers)
    with tried(store, public, now) as results:
        if not store.kernel.context.recomputations:
            ruled = any(result.action == "ruling" for result in results)
            before = differences.before(store.kernel.state.trail) if ruled else {}
            file_refused(store, public, results)
            return receipt(results, changes=differences.describe(store.kernel.state, before))
    public.reading = Reading(message.reading.announcements)
    return Recorder(store).try_out(
        Entry(store.journal.next_id(), now, public),
        lambda news: receipt(results, changes=differences.describe(store.kernel.state, news.before)),
    )
