"""Turns what the Speaker has written into parcels, in the transaction that wrote it."""

import logging
from collections.abc import Sequence

from nomicbot.letter import person
from nomicbot.live.hosted import members
from nomicbot.live.hosted.forwarding import list_headers
from nomicbot.live.office import Office, Rank
from nomicbot.live.outbound import budget, delays
from nomicbot.live.outbound.splitting import split
from nomicbot.speaker.archive import as_bytes
from nomicbot.store import tables
from nomicbot.store.outbox import NEVER_SENT, Post
from nomicbot.store.post_office import parcels

log = logging.getLogger(__name__)

_MOST_RECIPIENTS = 50
_ADDED_ON_THE_WAY = 4096
"""Bytes left for the headers and signatures that servers add."""


def pack_outbox(office: Office) -> None:
    columns, rows = tables.outbox.c, []
    while posts := list(office.store.outbox.where(columns.id > office.facts.get("packed", 0), columns.sent.is_(None))):
        office.facts.set("packed", posts[-1].id)
        for post in posts:
            if post.recipient.lower() == office.site.list_address:
                _pack_for_the_list(office, post)
            elif (rank := _rank(office, post)) is None:
                office.store.outbox.mark_sent(post.id, NEVER_SENT)
            else:
                rows.append(_row(office, rank, [post.recipient], post.id, None))
    if rows:
        office.connection.execute(parcels.insert(), rows)
    office.ranks.clear()
    office.unanswered.clear()


def pack_for_members(office: Office, rank: Rank, raw: bytes, post: int | None = None) -> bool:
    """False if the hosted list has no subscribers."""
    recipients = members.subscribers(office)
    size = min(_MOST_RECIPIENTS, budget.allowed(office, rank))
    for start in range(0, len(recipients), size):
        office.connection.execute(parcels.insert(), _row(office, rank, recipients[start : start + size], post, raw))
    return bool(recipients)


def _row(office: Office, rank: Rank, to: Sequence[str], post: int | None, raw: bytes | None) -> dict[str, object]:
    office.has_mail = True
    now = office.clock()
    return {"rank": int(rank), "queued": now, "due": 0, "recipients": "\n".join(to), "post": post, "raw": raw}


def _rank(office: Office, post: Post) -> Rank | None:
    """None if a limit stops it."""
    limits, to = office.limits, post.recipient
    if post.kind == "notice":
        return Rank.NOTICE
    if post.kind == "alert":
        return Rank.NOTICE if limits.alerts.spend(post.time) else None
    if post.id in office.ranks:
        return office.ranks[post.id]
    if post.in_reply_to in office.unanswered or office.site.is_ours(to):
        return None
    rank = Rank.ANSWER if office.is_known(to) else Rank.UNPROVED
    if not limits.answers.spend(post.time, person(to)):
        if limits.warnings.spend(post.time, f"answers {person(to)}"):
            log.warning("%r has had as many answers as an hour allows.", to)
            office.write("answers_paused", to, rank)
        return None
    limits.note_answer(post)
    return rank


def _pack_for_the_list(office: Office, post: Post) -> None:
    site = office.site
    if not office.settings.hosts_list:
        for part in _parts(office, post):
            row = _row(office, Rank.NOTICE, [post.recipient], post.id, as_bytes(part, site.speaker))
            office.connection.execute(parcels.insert(), row)
    elif not pack_for_members(office, Rank.NOTICE, as_bytes(post, site.speaker, list_headers(site)), post.id):
        office.store.outbox.mark_sent(post.id, office.clock())
        return
    delays.watch(office, post)


def _parts(office: Office, post: Post) -> list[Post]:
    """The first keeps the Message-ID, and the others answer it."""
    limit = office.settings.max_post_kb * 1024 - _ADDED_ON_THE_WAY
    bodies = split(post.body, lambda body: len(as_bytes(post._replace(body=body), office.site.speaker)) <= limit)
    if len(bodies) == 1:
        return [post]
    return [
        post._replace(
            body=body,
            subject=f"{post.subject} ({number}/{len(bodies)})",
            message_id=post.message_id.replace("@", f".{number}@", 1) if number > 1 else post.message_id,
            in_reply_to=post.message_id if number > 1 else post.in_reply_to,
        )
        for number, body in enumerate(bodies, 1)
    ]
