"""Puts what the Speaker has written in the send queue, in the transaction that wrote it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from nomicbot.letter import person
from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.inbound.limits import Limits
from nomicbot.live.outbound.causes import Causes
from nomicbot.live.outbound.delays import Delays
from nomicbot.live.outbound.posting import Posting
from nomicbot.live.people import People
from nomicbot.live.site import Site
from nomicbot.store.game import Store
from nomicbot.store.outbox import NEVER_SENT, Post
from nomicbot.store.send_queue import SendQueue
from nomicbot.times import HOUR

log = logging.getLogger(__name__)


@dataclass
class Packing:
    store: Store
    site: Site
    people: People
    send_queue: SendQueue
    limits: Limits
    causes: Causes
    posting: Posting
    delays: Delays
    mailer: AdminMail
    clock: Callable[[], int]

    def pack(self) -> None:
        while posts := self.send_queue.unsent_posts(after=self.store.facts.get("packed", 0)):
            self.store.facts.set("packed", posts[-1].id)
            for post in posts:
                self._pack(post)
        self.mailer.ranks.clear()
        self.mailer.unanswered.clear()
        self.causes.senders.clear()

    def _pack(self, post: Post) -> None:
        now = self.clock()
        if post.recipient.lower() == self.site.list_address:
            if self.posting.publish(post, *self._notice_rank(post)):
                self.delays.watch(post)
            else:
                self.store.outbox.mark_sent(post.id, now)
        elif ranked := self._rank(post):
            due = now + HOUR if ranked[0] == Rank.EXCESS else 0
            self.send_queue.add(*ranked, now, [post.recipient], post.id, None, due)
        else:
            self.store.outbox.mark_sent(post.id, NEVER_SENT)

    def _notice_rank(self, post: Post) -> tuple[Rank, str]:
        """A player can also set off notices by the deadlines that e starts, so each kind but one has a share."""
        if sender := self.causes.senders.get(post.id):
            return Rank.CAUSED, sender
        return Rank.NOTICE, "" if post.concerns.proposals else post.concerns.topic

    def _rank(self, post: Post) -> tuple[Rank, str] | None:
        """Its rank, and whose share pays for it. None if it would keep up a loop of automatic mail."""
        limits, to = self.limits, post.recipient
        if (rank := self.mailer.ranks.get(post.id)) is not None:
            return rank, "" if rank == Rank.NOTICE else person(to)
        if post.kind == "notice":
            return self._notice_rank(post)
        if post.kind == "alert":
            return (Rank.NOTICE, "alerts") if limits.alerts.spend(post.time) else (Rank.EXCESS, "alerts")
        if post.in_reply_to in self.mailer.unanswered or self.site.is_ours(to):
            return None
        known = self.people.is_known(to)
        if not limits.answers.spend(post.time, person(to)):
            if limits.warnings.spend(post.time, f"answers {person(to)}"):
                log.warning("%r has had as many answers as an hour allows.", to)
                self.mailer.write("answers_paused", to, Rank.FAILURE if known else Rank.UNPROVED)
            return Rank.EXCESS, person(to)
        limits.note_answer(post)
        if not known:
            return Rank.UNPROVED, person(to)
        return Rank.FAILURE if post.concerns.failure else Rank.ANSWER, person(to)
