"""A notice that goes out late, or that the list holds, extends the periods that it starts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from nomicbot.engine import agenda
from nomicbot.live.admin_mail import AdminMail
from nomicbot.live.proof.examination import Examined
from nomicbot.live.site import Site
from nomicbot.speaker import Speaker
from nomicbot.store.outbox import Post
from nomicbot.store.send_queue import SendQueue
from nomicbot.times import DAY, MINUTE

_OVERDUE = 20 * MINUTE
_RECENT_POSTS = 20
_LEAST_OF_SUBJECT = 40


class Watch(NamedTuple):
    """A notice that starts periods, and that players may not have seen."""

    since: int
    """Its periods have been extended for all lateness up to this time."""
    sent: bool = False
    held: bool = False
    credit: int = 0
    """How much longer the list is believed to be holding it, if it never comes back."""


@dataclass
class Delays:
    speaker: Speaker
    site: Site
    send_queue: SendQueue
    mailer: AdminMail
    clock: Callable[[], int]

    def _watches(self) -> dict[int, Watch]:
        return {int(post): Watch(*watch) for post, watch in self.speaker.store.facts.get("watched", {}).items()}

    def _keep(self, post: int, watch: Watch | None) -> None:
        recent = self.clock() - max(2 * self.site.cycle, DAY)
        watches = (self._watches() | {post: watch}).items()
        self.speaker.store.facts.set(
            "watched", {str(n): list(w) for n, w in watches if w and (w.since > recent or not w.sent)}
        )

    def _watched(self) -> Iterator[tuple[Post, Watch]]:
        if watches := self._watches():
            yield from [(post, watches[post.id]) for post in self.send_queue.posts(watches)]

    def _extend(self, post: Post, seconds: int) -> None:
        if seconds > self.site.settings.date_tolerance + 1:
            self.speaker.delay(post, seconds, self.clock())

    def watch(self, post: Post) -> None:
        if post.concerns.periods:
            self._keep(post.id, Watch(post.time))

    def went_out(self, post: Post) -> None:
        if post.concerns.periods and (found := self._watches().get(post.id)) and not found.sent:
            now = self.clock()
            self._keep(post.id, Watch(now, sent=True))
            self._extend(post, now - found.since)

    def before_deadlines(self) -> None:
        """A period does not end while the notice that starts it is still on its way."""
        now = self.clock()
        for post, found in self._watched():
            late = min(now - found.since, found.credit) if found.sent else now - found.since
            ends = (
                agenda.find(self.speaker.store.kernel.state, "deadline", period) for period in post.concerns.periods
            )
            if late > self.site.settings.date_tolerance + 1 and any(end is None or end.at <= now for end in ends):
                self._keep(post.id, found._replace(since=found.since + late, credit=max(0, found.credit - late)))
                self._extend(post, late)

    def came_back(self, echo: Examined) -> None:
        """Some providers never show a sender eir own posts, so nothing waits for this."""
        if echo.route in (None, "hosted"):
            return
        self.speaker.store.facts.set("posts come back", True)
        for post, found in self._watched():
            if post.message_id == echo.letter.message_id:
                self._keep(post.id, None)
                if found.held or not found.sent:
                    self._extend(post, echo.delivery.received - found.since)

    def notice_silence(self, read_through: int) -> None:
        """Mailman 3 holds automatic mail without a word. That extends nothing unless the post then comes back."""
        if self.speaker.store.facts.get("posts come back"):
            for post, found in self._watched():
                if found.sent and not found.held and read_through - found.since > _OVERDUE:
                    self._keep(post.id, found._replace(held=True))
                    self.mailer.alert("missing", subject=post.subject)

    def held(self, notice: Examined) -> None:
        """Anyone can imitate a hold notice. It is believed if it is proved, or if the post is overdue to come back."""
        text = " ".join(" ".join([notice.letter.subject, *(line.text for line in notice.letter.lines)]).split())
        recent = self.send_queue.latest_notices(_RECENT_POSTS)
        named = [post for post in recent if post.subject[:_LEAST_OF_SUBJECT] in text]
        self.mailer.alert("held", subject=named[0].subject if named else "")
        believed = notice.author or notice.route or self.speaker.store.facts.get("posts come back")
        for post, found in self._watched():
            if post in named and found.sent and not found.held:
                self._keep(post.id, found._replace(held=True, credit=self.site.cycle if believed else 0))
