"""A period starts when everyone has been told: a notice that is late, or kept back, extends its periods."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from nomicbot.engine import agenda
from nomicbot.letter import Letter
from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.outbound.posting import Posting
from nomicbot.live.proof.examination import Examined
from nomicbot.live.site import Site
from nomicbot.mail.parse import headers
from nomicbot.speaker import Speaker
from nomicbot.store.marks import Marks
from nomicbot.store.outbox import Post
from nomicbot.store.send_queue import SendQueue
from nomicbot.times import DAY, MINUTE, NEVER, WEEK

_OVERDUE = 20 * MINUTE
_RECENT_POSTS = 20
_LEAST_OF_SUBJECT = 40


class Watch(NamedTuple):
    """A notice that starts periods, and that players may not have seen."""

    since: int
    """Its periods have been extended for all lateness up to this time."""
    sent: bool = False
    """Every part has gone to everyone whom the relay will take."""
    held: bool = False
    credit: int = 0
    """How much longer the list is believed to be holding it, if it never comes back."""
    parts: Sequence[str] = ()
    """The Message-IDs under which it went to an existing list."""
    again: int = NEVER
    """When it is to be posted again."""


class Delays:
    def __init__(
        self,
        speaker: Speaker,
        site: Site,
        marks: Marks,
        send_queue: SendQueue,
        posting: Posting,
        mailer: AdminMail,
        clock: Callable[[], int],
    ) -> None:
        self._speaker = speaker
        self._site = site
        self._marks = marks
        self._posting = posting
        self._send_queue = send_queue
        self._mailer = mailer
        self._clock = clock
        self._watches = {int(post): Watch(*watch) for post, watch in speaker.store.facts.get("watched", {}).items()}
        self._saved = dict(self._watches)
        self._posts = {post.id: post for post in send_queue.posts(self._watches)}

    def flush(self) -> None:
        if self._watches != self._saved:
            recent = self._clock() - max(2 * self._site.cycle, DAY)
            self._watches = {n: it for n, it in self._watches.items() if it.since > recent or it.credit or not it.sent}
            self._posts = {number: self._posts[number] for number in self._watches}
            self._speaker.store.facts.set("watched", {str(number): list(it) for number, it in self._watches.items()})
            self._saved = dict(self._watches)

    def watch(self, post: Post) -> None:
        if post.concerns.periods:
            self._watches[post.id], self._posts[post.id] = Watch(post.time), post

    def handed_over(self, posts: Iterable[Post], raw: bytes | None) -> None:
        """The relay has taken a part of a notice, or a digest of some."""
        watched = [post.id for post in posts if post.id in self._watches]
        if watched and raw and not self._site.settings.hosts_list:
            message_id = headers(raw)["message-id"][0].strip()
            for number in watched:
                self._change(number, parts=sorted({*self._watches[number].parts, message_id}))

    def went_out(self, posts: Iterable[Post]) -> None:
        now = self._clock()
        late = {post.id: now - it.since for post in posts if (it := self._watches.get(post.id)) and not it.sent}
        self._extend(late, least=self._tolerance)
        for number in late:
            self._change(number, since=now, sent=True)
            if self._site.settings.hosts_list or self._is_back(number):
                del self._watches[number]

    def before_deadlines(self, time: int) -> None:
        """The game is about to reach that time. A period does not end while its notice is still on the way."""
        state = self._speaker.store.kernel.state
        if not any(item.at <= time for item in agenda.queue(state, "deadline").prompt[:1]):
            return
        late = {}
        for number, it in list(self._watches.items()):
            ends = [agenda.find(state, "deadline", period) for period in self._posts[number].concerns.periods]
            if not any(ends) and it.credit:
                del self._watches[number]
            elif any(end and end.at <= time for end in ends):
                late[number] = seconds = min(time - it.since, it.credit) if it.sent else time - it.since
                self._change(number, since=it.since + seconds, credit=max(0, it.credit - seconds))
        self._extend(late, least=0)

    def made_up(self, seconds: int) -> None:
        """Every period has been extended for an outage, which must not count again as lateness."""
        for number, it in self._watches.items():
            self._change(number, since=min(it.since + seconds, self._clock()))

    def came_back(self, echo: Examined) -> None:
        if echo.route not in (None, "hosted"):
            self._seen(echo.letter.message_id, echo.delivery.received)
            # A list that gives posts new Message-IDs shows nothing by sending them back.
            if not self._come_back and self._speaker.store.outbox.find(echo.letter.message_id):
                self._speaker.store.facts.set("notices come back", True)

    def answered(self, letter: Letter, received: int) -> None:
        """A reply shows that the list passed a notice on, even if the Speaker's own copy is lost."""
        if any(it.credit and letter.in_reply_to in it.parts for it in self._watches.values()):
            self._seen(str(letter.in_reply_to), received)

    def notice_silence(self, read_through: int) -> None:
        """Lists hold and drop mail without a word. Some providers hide a sender's own posts, so silence counts only
        where notices have come back before."""
        for number, it in list(self._watches.items()):
            post = self._posts[number]
            if it.sent and not it.held and read_through - it.since > min(_OVERDUE, self._site.cycle // 2):
                self._change(number, held=True)
                if self._come_back:
                    self._change(number, credit=NEVER, again=it.since + self._site.cycle)
                    self._mailer.alert("missing", subject=post.subject)
                else:
                    self._mailer.alert("never back", every=WEEK, subject=post.subject)
            elif it.again <= read_through:
                self._change(number, again=read_through + self._site.cycle, parts=())
                self._posting.publish(post, Rank.NOTICE, "again")
                self._mailer.alert("missing", subject=post.subject)

    def held(self, notice: Examined) -> None:
        """Anyone can imitate a hold notice. It is believed if it is proved, or if the post is overdue to come back."""
        text = " ".join(" ".join([notice.letter.subject, *(line.text for line in notice.letter.lines)]).split())
        recent = self._send_queue.latest_notices(_RECENT_POSTS)
        named = [post for post in recent if post.subject[:_LEAST_OF_SUBJECT] in text]
        self._mailer.alert("held", subject=named[0].subject if named else "")
        cycle = self._site.cycle
        for post in named:
            if (it := self._watches.get(post.id)) and it.sent and not it.held:
                if self._come_back:
                    self._change(post.id, held=True, credit=NEVER, again=it.since + cycle)
                else:
                    self._change(post.id, held=True, credit=cycle if notice.author or notice.route else 0)

    @property
    def _come_back(self) -> bool:
        return bool(self._speaker.store.facts.get("notices come back"))

    @property
    def _tolerance(self) -> int:
        return self._site.settings.date_tolerance + 1

    def _change(self, number: int, **changes: object) -> None:
        self._watches[number] = self._watches[number]._replace(**changes)  # type: ignore[arg-type]

    def _is_back(self, number: int) -> bool:
        parts = self._watches[number].parts or [self._posts[number].message_id]
        return all(self._marks.get(f"came back {part}") for part in parts)

    def _seen(self, message_id: str, time: int) -> None:
        self._marks.add(f"came back {message_id}", "seen")
        back = {
            number: it
            for number, it in self._watches.items()
            if it.sent and message_id in (it.parts or [self._posts[number].message_id]) and self._is_back(number)
        }
        late = {number: time - it.since for number, it in back.items() if it.held or time - it.since > _OVERDUE}
        for number in [number for number in late if late[number] > self._tolerance and not self._is_running(number)]:
            self._speaker.delay(self._posts[number], late.pop(number), self._clock())
        self._extend(late, least=self._tolerance)
        for number in back:
            del self._watches[number]

    def _is_running(self, number: int) -> bool:
        state = self._speaker.store.kernel.state
        return all(agenda.find(state, "deadline", period) for period in self._posts[number].concerns.periods)

    def _extend(self, late: dict[int, int], least: int) -> None:
        state, seconds = self._speaker.store.kernel.state, dict[str, int]()
        for number in [number for number in late if late[number] > least]:
            for period in self._posts[number].concerns.periods:
                if agenda.find(state, "deadline", period):
                    seconds[period] = max(late[number], seconds.get(period, 0))
        self._speaker.extend(seconds, self._clock())
