"""Mail that waits to be handed to the relay."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, func, select, tuple_

from nomicbot.store.game import Store
from nomicbot.store.live_tables import send_queue
from nomicbot.store.outbox import NEVER_SENT, Post
from nomicbot.store.tables import outbox
from nomicbot.store.touched import touched

_c = send_queue.c


class Queued(NamedTuple):
    """One message for some recipients: a post from the outbox, bytes that are ready, or one made into the other."""

    id: int
    rank: int
    queued: int
    """When it was queued, or else when the relay first refused it."""
    due: int
    recipients: str
    """One to a line."""
    post: int | None
    raw: bytes | None
    share: str = ""
    """Whose share of the budget pays for it. With none, only its rank limits it."""
    others_have_it: bool = False
    """The relay refused these recipients while it took the rest."""

    @property
    def addresses(self) -> list[str]:
        return self.recipients.split("\n")


class Candidate(NamedTuple):
    """For a digest."""

    id: int
    share: str
    size: int


class SendQueue:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._connection = store.connection
        self._new: list[dict[str, object]] = []

    def add(
        self, rank: int, share: str, now: int, to: Sequence[str], post: int | None, raw: bytes | None, due: int = 0
    ) -> None:
        self.put(Queued(0, rank, now, due, "\n".join(to), post, raw, share))

    def put(self, item: Queued) -> None:
        """It is given a new id."""
        self._new.append({name: value for name, value in item._asdict().items() if name != "id"})

    def flush(self) -> bool:
        """Whether anything had been added."""
        new, self._new = self._new, []
        if new:
            self._connection.execute(send_queue.insert(), new)
        return bool(new)

    def due(
        self, now: int, most: int, but_ranks: Collection[int], but_shares: Collection[tuple[int, str]]
    ) -> list[Queued]:
        query = select(send_queue).where(_c.due <= now).order_by(_c.rank, _c.id).limit(most)
        if but_ranks:
            query = query.where(_c.rank.not_in(but_ranks))
        if but_shares:
            query = query.where(tuple_(_c.rank, _c.share).not_in(but_shares))
        return [Queued(*row) for row in self._connection.execute(query)]

    def audiences(self, now: int, below_rank: int) -> list[tuple[int, str]]:
        """The rank and recipients of all that is due, in order of rank."""
        query = select(_c.rank, _c.recipients).where(_c.due <= now, _c.rank < below_rank).distinct().order_by(_c.rank)
        return [(rank, recipients) for rank, recipients in self._connection.execute(query)]

    def candidates(self, now: int, rank: int, recipients: str) -> list[Candidate]:
        """Oldest first."""
        size = func.coalesce(func.length(_c.raw), func.length(outbox.c.body), 0)
        query = select(_c.id, _c.share, size).outerjoin(outbox, outbox.c.id == _c.post).order_by(_c.id)
        query = query.where(_c.due <= now, _c.rank == rank, _c.recipients == recipients)
        return [Candidate(*row) for row in self._connection.execute(query)]

    def get(self, ids: Sequence[int]) -> list[Queued]:
        return [
            Queued(*row) for row in self._connection.execute(select(send_queue).where(_c.id.in_(ids)).order_by(_c.id))
        ]

    def still_owed(self, posts: Collection[int]) -> set[int]:
        """Those of these posts of which some part has reached nobody, or has not been tried for somebody."""
        query = select(_c.post).where(_c.post.in_(posts), ~_c.others_have_it)
        return set(self._connection.scalars(query))

    def has_rank(self, rank: int) -> bool:
        return bool(self._connection.scalar(select(exists().where(_c.rank == rank))))

    def next_retry(self, now: int) -> int | None:
        due: int | None = self._connection.scalar(select(func.min(_c.due)).where(_c.due > now))
        return due

    def replace(self, item: Queued) -> None:
        changed = {name: getattr(item, name) for name in ("queued", "due", "recipients", "others_have_it")}
        self._connection.execute(send_queue.update().where(_c.id == item.id), changed)

    def remove_sent(self, items: Sequence[Queued], now: int) -> None:
        touched(self._connection).other |= bool(items)
        self._connection.execute(send_queue.delete().where(_c.id.in_([item.id for item in items])))
        finished = outbox.c.id.in_([item.post for item in items if item.post]) & ~exists().where(_c.post == outbox.c.id)
        self._connection.execute(outbox.update().where(finished), {"sent": now})

    def drop_posts(self, posts: Sequence[int]) -> None:
        self._drop(_c.post.in_(posts))

    def drop_older(self, time: int, rank: int) -> int:
        return self._drop((_c.rank == rank) & (_c.queued < time))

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
