"""Which mail goes next, and what comes of sending them."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.outbound.budget import Budget
from nomicbot.live.outbound.delays import Delays
from nomicbot.live.outbound.relay import Refusal
from nomicbot.live.site import Site
from nomicbot.store.outbox import Post
from nomicbot.store.send_queue import Queued, SendQueue
from nomicbot.times import DAY, MINUTE, NEVER

log = logging.getLogger(__name__)

GIVE_UP_AFTER = 5 * DAY
_AT_ONCE = 25
_FIRST_RETRY = 2
_LONGEST_PAUSE = 15 * MINUTE
_TELL_AFTER = 15 * MINUTE


class Outgoing(NamedTuple):
    item: Queued
    post: Post | None

    @property
    def recipients(self) -> list[str]:
        return self.item.recipients.split("\n")


Report = tuple[Outgoing, dict[str, Refusal]]


@dataclass
class Queue:
    site: Site
    items: SendQueue
    budget: Budget
    delays: Delays
    mailer: AdminMail
    clock: Callable[[], int]
    on_dead_address: Callable[[str], None]

    def next_batch(self) -> list[Outgoing]:
        spent, now = self.budget.spent(), self.clock()
        chosen: list[Queued] = []
        waiting = self.items.due(now, _AT_ONCE)
        for item in self._earlier_post(waiting, spent) or waiting:
            if not self._is_affordable(item, spent):
                if not chosen:
                    self.mailer.alert("budget")
                break
            spent += _size(item)
            chosen.append(item)
            # A kill repeats what has been sent and not yet recorded, so what the whole list reads goes singly.
            if item.raw:
                break
        posts = {post.id: post for post in self.items.posts(item.post for item in chosen if item.post)}
        if expired := [post.id for post in posts.values() if (post.concerns.expires or NEVER) <= now]:
            self.items.drop_posts(expired)
            return self.next_batch()
        return [Outgoing(item, posts.get(item.post or 0)) for item in chosen]

    def _is_affordable(self, item: Queued, spent: int) -> bool:
        return not spent or spent + _size(item) <= self.budget.allowed(Rank(item.rank))

    def _earlier_post(self, waiting: list[Queued], spent: int) -> list[Queued]:
        """While the budget allows, the hosted list reads a player's post before the notice that it caused."""
        posts = (each for each in waiting if each.rank == Rank.POST and each.id < waiting[0].id)
        return [post] if (post := next(posts, None)) and self._is_affordable(post, spent) else []

    def next_retry(self) -> int | None:
        return self.items.next_retry(self.clock())

    def record(self, reports: list[Report]) -> None:
        self.budget.spend(sum(len(outgoing.recipients) - len(refusals) for outgoing, refusals in reports))
        done = [outgoing.item for outgoing, refusals in reports if not self._put_off(outgoing, refusals)]
        self.items.remove_sent(done, self.clock())
        for outgoing, refusals in reports:
            if outgoing.post and len(refusals) < len(outgoing.recipients):
                self.delays.went_out(outgoing.post)

    def give_up(self) -> None:
        """The game's notices are never given up."""
        if count := self.items.drop_older(self.clock() - GIVE_UP_AFTER, above_rank=Rank.NOTICE):
            self.mailer.alert("given up", count=count, after=GIVE_UP_AFTER)

    def _put_off(self, outgoing: Outgoing, refusals: dict[str, Refusal]) -> bool:
        """Keep the message for those who may yet take it."""
        now, item, again = self.clock(), outgoing.item, []
        age = now - item.queued
        for address, refusal in refusals.items():
            log.warning("The relay refused mail for %r: %r", address, refusal.reply)
            to_list = address.lower() == self.site.list_address
            if refusal.final and not to_list:
                self.on_dead_address(address)
            elif to_list or age < GIVE_UP_AFTER:
                again.append(address)
            if item.rank < Rank.UNPROVED and (age >= _TELL_AFTER or refusal.reply.startswith("5")):
                self.mailer.alert("refused", address=address, reply=refusal.reply, again=address in again)
        if again:
            self.items.retry(item, again, now + min(max(age // 4, _FIRST_RETRY), _LONGEST_PAUSE))
        return bool(again)


def _size(item: Queued) -> int:
    return item.recipients.count("\n") + 1
