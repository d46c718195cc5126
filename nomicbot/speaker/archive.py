"""The game's mail as files hold it: an envelope sender, a time, and the bytes."""

import heapq
from collections.abc import Iterator, Mapping
from itertools import islice

from nomicbot.engine.records import Message
from nomicbot.mail.compose import compose
from nomicbot.mail.stripping import CONTENT, stripped
from nomicbot.reports.writer import Writer
from nomicbot.store import tables
from nomicbot.store.game import Store
from nomicbot.store.list_mail import ListMail
from nomicbot.store.outbox import Post
from nomicbot.times import NEVER

Mail = tuple[str, int, bytes]
_AT_ONCE = 200
_SHOWN: tuple[bytes, ...] = (
    *CONTENT,
    b"from:",
    b"to:",
    b"cc:",
    b"reply-to:",
    b"date:",
    b"message-id:",
    b"auto-submitted:",
)
_SHOWN += (b"x-original-from:", b"x-original-sender:", b"x-mailfrom:", b"x-mailman-version:", b"list-post:")


def as_bytes(post: Post, speaker: str, headers: Mapping[str, str] | None = None, writer: Writer | None = None) -> bytes:
    """With a `writer` it has an HTML part too. Lists often strip or refuse those, so a post to one has none."""
    return compose(
        sender=speaker,
        to=post.recipient,
        subject=post.subject,
        body=post.body,
        html=writer.html(post.subject, post.body, speaker, post.concerns.ballot) if writer else None,
        date=post.time,
        message_id=post.message_id,
        in_reply_to=post.in_reply_to,
        references=post.concerns.references,
        headers=headers or {},
    )


def as_mail(store: Store, post: Post, writer: Writer | None = None) -> Mail:
    speaker = store.kernel.state.get("game", "", "speaker")
    return speaker, post.time, as_bytes(post, speaker, writer=writer)


def _posted(store: Store, mail: ListMail) -> Iterator[Mail]:
    records = (
        (entry.id, received)
        for entry, _, received, _ in store.journal.public(0, NEVER)
        if isinstance(entry.body, Message) and not entry.body.ballots_only
    )
    while some := dict(islice(records, _AT_ONCE)):
        sources = mail.sources(list(some))
        for entry, received in some.items():
            author, raw = sources.get(entry, ("", b""))
            yield author, received, raw


def public_mail(store: Store) -> Iterator[Mail]:
    """Without the headers of delivery, which hold the secret address under which the Speaker subscribes."""
    list_address = store.kernel.state.get("game", "", "list")
    list_id = f"List-Id: <{list_address.replace('@', '.')}>\r\n".encode()
    posted = (
        (author or "unknown", received, list_id + stripped(raw, _SHOWN))
        for author, received, raw in _posted(store, ListMail(store.connection, list_address))
    )
    notices = store.outbox.where(tables.outbox.c.recipient == list_address)
    return heapq.merge(posted, (as_mail(store, post) for post in notices), key=lambda mail: mail[1])
