"""Queues mail for the list: for its address, or for its members if the bot hosts it."""

from collections.abc import Callable
from dataclasses import dataclass

from nomicbot.live.admin_mail import Rank
from nomicbot.live.outbound.budget import Budget
from nomicbot.live.outbound.list_headers import headers_for
from nomicbot.live.outbound.splitting import split
from nomicbot.live.people import People
from nomicbot.live.site import Site
from nomicbot.reports.writer import Writer
from nomicbot.speaker.archive import as_bytes
from nomicbot.store.outbox import Post
from nomicbot.store.send_queue import SendQueue

_MOST_RECIPIENTS = 50
_RELAY_BYTES = 1 << 20
"""Far below any relay's limit."""
_ADDED_ON_THE_WAY = 4096
"""Bytes left for the headers and signatures that servers add."""


def size_limit(site: Site, recipient: str) -> int:
    """For a part of a long notice, or for a digest."""
    is_existing_list = recipient.lower() == site.list_address and not site.settings.hosts_list
    return (site.settings.max_post_kb * 1024 if is_existing_list else _RELAY_BYTES) - _ADDED_ON_THE_WAY


@dataclass
class Posting:
    site: Site
    people: People
    send_queue: SendQueue
    budget: Budget
    writer: Writer
    clock: Callable[[], int]

    def publish(self, post: Post, rank: Rank, share: str) -> bool:
        """A notice of the Speaker's, in parts if it is long. False if the list has no subscribers."""
        return all(self.queue(rank, share, part, post.id) for part in self._parts(post))

    def queue(self, rank: Rank, share: str, raw: bytes, post: int | None = None) -> bool:
        recipients = self.people.subscribers() if self.site.settings.hosts_list else [self.site.list_address]
        # The groups are of one size, since a relay that refuses a whole group is taken to be at fault itself.
        groups = -(-len(recipients) // min(_MOST_RECIPIENTS, self.budget.allowed(rank)))
        for group in range(groups):
            self.send_queue.add(rank, share, self.clock(), recipients[group::groups], post, raw)
        return bool(recipients)

    def _parts(self, post: Post) -> list[bytes]:
        """The first keeps the Message-ID, and the others answer it."""
        limit = size_limit(self.site, post.recipient)
        if len(post.body) <= limit and len(whole := self._bytes(post)) <= limit:
            return [whole]
        bodies = split(
            post.body, lambda body: len(body) <= limit and len(self._bytes(post._replace(body=body))) <= limit
        )
        parts = [
            post._replace(
                body=body,
                subject=f"{post.subject} ({number}/{len(bodies)})",
                message_id=post.message_id.replace("@", f".{number}@", 1) if number > 1 else post.message_id,
                in_reply_to=post.message_id if number > 1 else post.in_reply_to,
            )
            for number, body in enumerate(bodies, 1)
        ]
        return list(map(self._bytes, parts))

    def _bytes(self, post: Post) -> bytes:
        writer = self.writer if self.site.settings.hosts_list else None
        return as_bytes(post, self.site.speaker, headers_for(self.site, post.recipient), writer)
