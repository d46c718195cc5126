"""Puts what the Speaker has written in the send queue, in the transaction that wrote it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from nomicbot.letter import person
from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.inbound.limits import Limits
from nomicbot.live.outbound.delays import Delays
from nomicbot.live.outbound.splitting import split
from nomicbot.live.people import People
from nomicbot.live.site import Site
from nomicbot.speaker.archive import as_bytes
from nomicbot.store.game import Store
from nomicbot.store.outbox import NEVER_SENT, Post
from nomicbot.store.send_queue import SendQueue

log = logging.getLogger(__name__)

_ADDED_ON_THE_WAY = 4096
"""Bytes left for the headers and signatures that servers add."""
UNMARKED = {"Auto-Submitted": ""}
"""For posts to an existing list. Sourcehut and Sympa silently drop any that is marked as automatic."""


@dataclass
class Packing:
    store: Store
    site: Site
    people: People
    send_queue: SendQueue
    limits: Limits
    delays: Delays
    mailer: AdminMail
    clock: Callable[[], int]

    def pack(self, publish: Callable[[Post], bool] | None) -> None:
        """`publish` queues a post for the hosted list's members, and says whether there are any."""
        while posts := self.send_queue.unsent_posts(after=self.store.facts.get("packed", 0)):
            self.store.facts.set("packed", posts[-1].id)
            for post in posts:
                if post.recipient.lower() == self.site.list_address:
                    if (publish or self._post_in_parts)(post):
                        self.delays.watch(post)
                    else:
                        self.store.outbox.mark_sent(post.id, self.clock())
                elif (rank := self._rank(post)) is None:
                    self.store.outbox.mark_sent(post.id, NEVER_SENT)
                else:
                    self.send_queue.add(rank, self.clock(), [post.recipient], post.id, None)
        self.mailer.ranks.clear()
        self.mailer.unanswered.clear()

    def _post_in_parts(self, post: Post) -> bool:
        for part in self._parts(post):
            self.send_queue.add(
                Rank.NOTICE, self.clock(), [post.recipient], post.id, as_bytes(part, self.site.speaker, UNMARKED)
            )
        return True

    def _rank(self, post: Post) -> Rank | None:
        """None if a limit stops it."""
        limits, to = self.limits, post.recipient
        if post.kind == "notice":
            return Rank.NOTICE
        if post.kind == "alert":
            return Rank.NOTICE if limits.alerts.spend(post.time) else None
        if post.id in self.mailer.ranks:
            return self.mailer.ranks[post.id]
        if post.in_reply_to in self.mailer.unanswered or self.site.is_ours(to):
            return None
        rank = Rank.ANSWER if self.people.is_known(to) else Rank.UNPROVED
        if not limits.answers.spend(post.time, person(to)):
            if limits.warnings.spend(post.time, f"answers {person(to)}"):
                log.warning("%r has had as many answers as an hour allows.", to)
                self.mailer.write("answers_paused", to, rank)
            return None
        limits.note_answer(post)
        return rank

    def _parts(self, post: Post) -> list[Post]:
        """The first keeps the Message-ID, and the others answer it."""
        limit = self.site.settings.max_post_kb * 1024 - _ADDED_ON_THE_WAY
        bodies = split(post.body, lambda body: len(as_bytes(post._replace(body=body), self.site.speaker)) <= limit)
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
