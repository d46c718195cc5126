"""Which parcels go next, and what comes of sending them."""

import logging
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, func, select

from nomicbot.live.hosted import bounces
from nomicbot.live.office import Office, Rank
from nomicbot.live.outbound import budget, delays
from nomicbot.live.outbound.relay import Refusal
from nomicbot.store.outbox import NEVER_SENT, Post
from nomicbot.store.post_office import Parcel, parcels
from nomicbot.store.tables import outbox
from nomicbot.times import DAY, MINUTE, NEVER

log = logging.getLogger(__name__)

GIVE_UP_AFTER = 5 * DAY
_AT_ONCE = 25
_FIRST_RETRY = 2
_LONGEST_PAUSE = 15 * MINUTE
_TELL_AFTER = 15 * MINUTE


class Outgoing(NamedTuple):
    parcel: Parcel
    post: Post | None

    @property
    def recipients(self) -> list[str]:
        return self.parcel.recipients.split("\n")


Report = tuple[Outgoing, dict[str, Refusal]]


def next_parcels(office: Office) -> list[Outgoing]:
    query = select(parcels).where(parcels.c.due <= office.clock()).order_by(parcels.c.rank, parcels.c.id)
    spent = budget.spent(office)
    chosen: list[Parcel] = []
    waiting = [Parcel(*row) for row in office.connection.execute(query.limit(_AT_ONCE))]
    for parcel in _earlier_post(office, waiting, spent) or waiting:
        if not _is_affordable(office, parcel, spent):
            if not chosen:
                office.alert("budget")
            break
        spent += _size(parcel)
        chosen.append(parcel)
        # A kill repeats what has been sent and not yet recorded, so what the whole list reads goes singly.
        if parcel.raw:
            break
    wanted = [parcel.post for parcel in chosen if parcel.post]
    posts = {post.id: post for post in office.store.outbox.where(outbox.c.id.in_(wanted))} if wanted else {}
    if expired := [post.id for post in posts.values() if (post.concerns.expires or NEVER) <= office.clock()]:
        _drop(office, parcels.c.post.in_(expired))
        return next_parcels(office)
    return [Outgoing(parcel, posts.get(parcel.post or 0)) for parcel in chosen]


def _size(parcel: Parcel) -> int:
    return parcel.recipients.count("\n") + 1


def _is_affordable(office: Office, parcel: Parcel, spent: int) -> bool:
    return not spent or spent + _size(parcel) <= budget.allowed(office, Rank(parcel.rank))


def _earlier_post(office: Office, waiting: list[Parcel], spent: int) -> list[Parcel]:
    """While the budget allows, the hosted list reads a player's post before the notice that it caused."""
    posts = (each for each in waiting if each.rank == Rank.POST and each.id < waiting[0].id)
    return [post] if (post := next(posts, None)) and _is_affordable(office, post, spent) else []


def next_retry(office: Office) -> int | None:
    due: int | None = office.connection.scalar(select(func.min(parcels.c.due)).where(parcels.c.due > office.clock()))
    return due


def record(office: Office, reports: list[Report]) -> None:
    now = office.clock()
    budget.spend(office, sum(len(outgoing.recipients) - len(refusals) for outgoing, refusals in reports))
    done = [outgoing for outgoing, refusals in reports if not _put_off(office, outgoing, refusals)]
    office.connection.execute(parcels.delete().where(parcels.c.id.in_([outgoing.parcel.id for outgoing in done])))
    posts = [outgoing.post.id for outgoing in done if outgoing.post]
    finished = outbox.c.id.in_(posts) & ~exists().where(parcels.c.post == outbox.c.id)
    office.connection.execute(outbox.update().where(finished), {"sent": now})
    for outgoing, refusals in reports:
        if outgoing.post and len(refusals) < len(outgoing.recipients):
            delays.went_out(office, outgoing.post)


def give_up(office: Office) -> None:
    """The game's notices are never given up."""
    stale = (parcels.c.rank > Rank.NOTICE) & (parcels.c.queued < office.clock() - GIVE_UP_AFTER)
    if count := _drop(office, stale):
        office.alert("given up", count=count, after=GIVE_UP_AFTER)


def _drop(office: Office, which: ColumnElement[bool]) -> int:
    posts = select(parcels.c.post).where(which)
    office.connection.execute(outbox.update().where(outbox.c.id.in_(posts)), {"sent": NEVER_SENT})
    return office.connection.execute(parcels.delete().where(which)).rowcount


def _put_off(office: Office, outgoing: Outgoing, refusals: dict[str, Refusal]) -> bool:
    """Keep the parcel for those who may yet take it."""
    now, parcel, again = office.clock(), outgoing.parcel, []
    age = now - parcel.queued
    for address, refusal in refusals.items():
        log.warning("The relay refused mail for %r: %r", address, refusal.reply)
        to_list = address.lower() == office.site.list_address
        if refusal.final and not to_list:
            bounces.refused(office, address)
        elif to_list or age < GIVE_UP_AFTER:
            again.append(address)
        if parcel.rank < Rank.UNPROVED and (age >= _TELL_AFTER or refusal.reply.startswith("5")):
            office.alert("refused", address=address, reply=refusal.reply, again=address in again)
    if again:
        later = {"recipients": "\n".join(again), "due": now + min(max(age // 4, _FIRST_RETRY), _LONGEST_PAUSE)}
        office.connection.execute(parcels.update().where(parcels.c.id == parcel.id), later)
    return bool(again)
