"""A notice that goes out late, or that the list holds, extends the periods that it starts."""

from collections.abc import Iterator
from typing import NamedTuple

from nomicbot.engine import agenda
from nomicbot.live.office import Office
from nomicbot.live.proof.examination import Examined
from nomicbot.store.outbox import Post
from nomicbot.store.tables import outbox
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


def _watches(office: Office) -> dict[int, Watch]:
    return {int(post): Watch(*watch) for post, watch in office.facts.get("watched", {}).items()}


def _keep(office: Office, post: int, watch: Watch | None) -> None:
    recent = office.clock() - max(2 * office.site.cycle, DAY)
    watches = (_watches(office) | {post: watch}).items()
    office.facts.set("watched", {str(n): list(w) for n, w in watches if w and (w.since > recent or not w.sent)})


def _watched(office: Office) -> Iterator[tuple[Post, Watch]]:
    if watches := _watches(office):
        yield from [(post, watches[post.id]) for post in office.store.outbox.where(outbox.c.id.in_(watches))]


def _extend(office: Office, post: Post, seconds: int) -> None:
    if seconds > office.settings.date_tolerance + 1:
        office.speaker.delay(post, seconds, office.clock())


def watch(office: Office, post: Post) -> None:
    if post.concerns.periods:
        _keep(office, post.id, Watch(post.time))


def went_out(office: Office, post: Post) -> None:
    if post.concerns.periods and (found := _watches(office).get(post.id)) and not found.sent:
        now = office.clock()
        _keep(office, post.id, Watch(now, sent=True))
        _extend(office, post, now - found.since)


def before_deadlines(office: Office) -> None:
    """A period does not end while the notice that starts it is still on its way."""
    now = office.clock()
    for post, found in _watched(office):
        late = min(now - found.since, found.credit) if found.sent else now - found.since
        ends = (agenda.find(office.store.kernel.state, "deadline", period) for period in post.concerns.periods)
        if late > office.settings.date_tolerance + 1 and any(end is None or end.at <= now for end in ends):
            _keep(office, post.id, found._replace(since=found.since + late, credit=max(0, found.credit - late)))
            _extend(office, post, late)


def came_back(office: Office, echo: Examined) -> None:
    """Some providers never show a sender eir own posts, so nothing waits for this."""
    if echo.route in (None, "hosted"):
        return
    office.facts.set("posts come back", True)
    for post, found in _watched(office):
        if post.message_id == echo.letter.message_id:
            _keep(office, post.id, None)
            if found.held or not found.sent:
                _extend(office, post, echo.delivery.received - found.since)


def notice_silence(office: Office, read_through: int) -> None:
    """Mailman 3 holds automatic mail without a word. That extends nothing unless the post then comes back."""
    if office.facts.get("posts come back"):
        for post, found in _watched(office):
            if found.sent and not found.held and read_through - found.since > _OVERDUE:
                _keep(office, post.id, found._replace(held=True))
                office.alert("missing", subject=post.subject)


def held(office: Office, notice: Examined) -> None:
    """Anyone can imitate a hold notice. It is believed if it is proved, or if the post is overdue to come back."""
    text = " ".join(" ".join([notice.letter.subject, *(line.text for line in notice.letter.lines)]).split())
    recent = office.store.outbox.latest(_RECENT_POSTS, outbox.c.kind == "notice")
    named = [post for post in recent if post.subject[:_LEAST_OF_SUBJECT] in text]
    office.alert("held", subject=named[0].subject if named else "")
    believed = notice.author or notice.route or office.facts.get("posts come back")
    for post, found in _watched(office):
        if post in named and found.sent and not found.held:
            _keep(office, post.id, found._replace(held=True, credit=office.site.cycle if believed else 0))
