"""A rule as the visitor writes it: what the bot makes of it, and what would happen in a copy of the game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from nomicbot.errors import NomicError
from nomicbot.mail.compose import compose
from nomicbot.mail.saved import Saved
from nomicbot.meaning.language.sentences import Fault
from nomicbot.reports import differences
from nomicbot.reports.checks import Check, check
from nomicbot.speaker import trial
from nomicbot.store.game import Store
from nomicbot.store.outbox import Post

LONGEST = 20_000
_MOST_MESSAGES = 20


class Marked(NamedTuple):
    """A sentence, cut around the words at fault."""

    before: str
    words: str
    after: str
    cause: str


@dataclass
class Workbench:
    prose: str = ""
    sentences: str = ""
    messages: str = ""
    waits: bool = False
    checked: Check | None = None
    faults: list[Marked] = field(default_factory=list)
    posts: list[Post] | None = None
    changes: list[differences.Difference] = field(default_factory=list)
    refusal: str = ""

    @property
    def proposal(self) -> str:
        """Either box alone is the rule's whole text."""
        enactment = f"Enact a rule reading:\n{{{{{{\n{self.prose or self.sentences}\n}}}}}}"
        mechanics = f"\n\nIt works like this:\n{{{{{{\n{self.sentences}\n}}}}}}"
        return enactment + (mechanics if self.prose and self.sentences else "")


def _marked(fault: Fault) -> Marked:
    before, words, after = fault.sentence.partition(fault.words) if fault.words else ("", fault.sentence, "")
    return Marked(before, words, after, fault.cause)


def work(store: Store, form: Mapping[str, str], name: str, address: str, now: int) -> Workbench:
    prose, sentences, messages = (
        form.get(it, "").replace("\r", "").strip() for it in ("prose", "sentences", "messages")
    )
    bench = Workbench(prose, sentences, messages, "waits" in form)
    if len(prose + sentences + messages) > LONGEST:
        bench.refusal = f"The workbench takes at most {LONGEST:,} characters."
    elif prose or sentences:
        bench.checked = check(store.kernel, None, bench.proposal, now)
        bench.faults = [_marked(fault) for fault in bench.checked.faults]
        try:
            if "try" in form:
                _try(store, bench, name, address)
        except NomicError as error:
            bench.refusal = str(error)
    return bench


def _try(original: Store, bench: Workbench, name: str, address: str) -> None:
    """Each line is a post of the visitor's."""
    with trial.scratch_copy(original) as speaker:
        store, start = speaker.store, speaker.store.now
        earlier = max((post.id for post in store.outbox.latest(1)), default=0)
        trial.adopt(speaker, bench.proposal, name)
        lines = [line for line in bench.messages.split("\n") if line.strip()][:_MOST_MESSAGES]
        sent = {"sender": address, "to": speaker.list_address, "subject": "A trial", "date": start}
        headers = {"Auto-Submitted": "", "X-Auto-Response-Suppress": ""}
        raws = [
            compose(body=line, message_id=f"<trial{place}@example.org>", headers=headers, **sent)  # type: ignore[arg-type]
            for place, line in enumerate(lines)
        ]
        trial.play(speaker, [Saved(raw, None, "the workbench") for raw in raws])
        if bench.waits:
            speaker.play_until(store.now + speaker.mailer.view(store.now).cycle)
        events = (logged.event for logged in store.events.onward((start + 1, 0)))
        changed = differences.describe(store.kernel.state, differences.before(events))
        bench.changes = [change for change in changed if change.kind not in ("proposal", "case")]
        bench.posts = [post for post in store.outbox.after(earlier) if post.kind == "receipt"]
