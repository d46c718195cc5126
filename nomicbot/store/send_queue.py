"""Mail that waits to be handed to the relay."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, func, select

from nomicbot.store.game import Store
from nomicbot.store.live_tables import send_queue
from nomicbot.store.outbox import NEVER_SENT, Post
from nomicbot.store.tables import outbox

_c = send_queue.c


class Queued(NamedTuple):
    """One message for some recipients: a post from the outbox, bytes that are ready, or one made into the other."""

    id: int
    rank: int
    queued: int
    due: int
    recipients: str
    """One to a line."""
    post: int | None
    raw: bytes | None


class SendQueue:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._connection = store.connection
        self._new: list[dict[str, object]] = []

    def add(self, rank: int, now: int, to: Sequence[str], post: int | None, raw: bytes | None) -> None:
        self._new.append({"rank": rank, "queued": now, "due": 0, "recipients": "\n".join(to), "post": post, "raw": raw})

    def flush(self) -> bool:
        """Whether anything had been added."""
        new, self._new = self._new, []
        if new:
            self._connection.execute(send_queue.insert(), new)
        return bool(new)

    def due(self, now: int, most: int) -> list[Queued]:
        query = select(send_queue).where(_c.due <= now).order_by(_c.rank, _c.id).limit(most)
        return [Queued(*row) for row in self._connection.execute(query)]

    def next_retry(self, now: int) -> int | None:
        due: int | None = self._connection.scalar(select(func.min(_c.due)).where(_c.due > now))
        return due

    def retry(self, item: Queued, recipients: Sequence[str], due: int) -> None:
        later = {"recipients": "\n".join(recipients), "due": due}
        self._connection.execute(send_queue.update().where(_c.id == item.id), later)

    def remove_sent(self, items: Sequence[Queued], now: int) -> None:
        self._connection.execute(send_queue.delete().where(_c.id.in_([item.id for item in items])))
        finished = outbox.c.id.in_([item.post for item in items if item.post]) & ~exists().where(_c.post == outbox.c.id)
        self._connection.execute(outbox.update().where(finished), {"sent": now})

    def drop_posts(self, posts: Sequence[int]) -> None:
        self._drop(_c.post.in_(posts))

    def drop_older(self, time: int, above_rank: int) -> int:
        return self._drop((_c.rank > above_rank) & (_c.queued < time))

    def _drop(self, which: ColumnElement[bool]) -> int:
        posts = select(_c.post).where(which)
        self._connection.execute(outbox.update().where(outbox.c.id.in_(posts)), {"sent": NEVER_SENT})
        return self._connection.execute(send_queue.delete().where(which)).rowcount

    def posts(self, ids: Iterable[int]) -> list[Post]:
        return list(self._store.outbox.where(outbox.c.id.in_(ids))) if (ids := list(ids)) else []

    def unsent_posts(self, after: int) -> list[Post]:
        return list(self._store.outbox.where(outbox.c.id > after, outbox.c.sent.is_(None)))

    def latest_notices(self, count: int) -> list[Post]:
        return self._store.outbox.latest(count, outbox.c.kind == "notice")
