"""Which mail goes next, and what comes of sending it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.outages import Outages
from nomicbot.live.outbound import digests
from nomicbot.live.outbound.budget import Budget
from nomicbot.live.outbound.delays import Delays
from nomicbot.live.outbound.posting import size_limit
from nomicbot.live.outbound.relay import Refusal
from nomicbot.live.site import Site
from nomicbot.store.outbox import Post
from nomicbot.store.send_queue import Queued, SendQueue
from nomicbot.times import DAY, HOUR, MINUTE, NEVER

log = logging.getLogger(__name__)

GIVE_UP_AFTER = 5 * DAY
_AT_ONCE = 25
_FIRST_RETRY = 2
_LONGEST_PAUSE = 15 * MINUTE
_PAUSE_FOR_NO_MAILBOX = HOUR
_TELL_AFTER = 15 * MINUTE


class Outgoing(NamedTuple):
    """One message for the relay. If it has several items, it is their digest."""

    items: list[Queued]
    posts: list[Post]
    raw: bytes | None
    """None if it is yet to be made from its one post."""
    as_digest: bool = False
    """The budget let it go only in a digest's turn."""

    @property
    def recipients(self) -> list[str]:
        return self.items[0].addresses


Report = tuple[Outgoing, dict[str, Refusal]]


@dataclass
class Queue:
    site: Site
    items: SendQueue
    budget: Budget
    delays: Delays
    outages: Outages
    mailer: AdminMail
    clock: Callable[[], int]
    on_dead_address: Callable[[str], None]
    on_revived_address: Callable[[str], None]
    _begun: set[int] = field(default_factory=set)
    """The items that some recipients had been sent when the relay failed."""

    def next_batch(self) -> list[Outgoing]:
        chosen, as_digest = self._singly()
        groups = self._in_a_digest() if as_digest else [[item] for item in chosen]
        posts = {post.id: post for post in self.items.posts(item.post for some in groups for item in some if item.post)}
        if expired := [post.id for post in posts.values() if (post.concerns.expires or NEVER) <= self.clock()]:
            self.items.drop_posts(expired)
            return self.next_batch()
        return [
            Outgoing(
                items,
                [posts[item.post] for item in items if item.post],
                digests.digest_of(items, posts, self.site, self.mailer, self.clock()) if items[1:] else items[0].raw,
                as_digest,
            )
            for items in groups
        ]

    def _singly(self) -> tuple[list[Queued], bool]:
        """What may go by itself, and whether there is none because all that is due must wait."""
        chosen: list[Queued] = []
        ranks: set[int] = set()
        shares: set[tuple[int, str]] = set()
        while not chosen and (waiting := self.items.due(self.clock(), _AT_ONCE, ranks, shares)):
            # While little is waiting, the list reads its mail in the order written: a post, then the notice of it.
            first = min((each for each in waiting if each.raw), default=waiting[0])
            if waiting[0].raw and len(waiting) < _AT_ONCE:
                waiting.sort(key=lambda each: each is not first)
            for item in waiting:
                if item.rank in ranks or (item.rank, item.share) in shares:
                    continue
                match self.budget.obstacle(item, chosen):
                    case "rank":
                        ranks.add(item.rank)
                    case "share":
                        shares.add((item.rank, item.share))
                    case None:
                        chosen.append(item)
                        # A kill repeats what has been sent and not yet recorded, so the list's mail goes singly.
                        if item.raw:
                            break
        if not chosen and (shares or ranks - {Rank.EXCESS}):
            self.mailer.alert("budget")
        return chosen, not chosen and bool(ranks or shares)

    def _in_a_digest(self) -> list[list[Queued]]:
        now = self.clock()
        for rank, recipients in self.items.audiences(now, below_rank=Rank.UNPROVED):
            if self.budget.allows_digest(Rank(rank), recipients):
                candidates = self.items.candidates(now, rank, recipients)
                # Of many requests, the latest is the likeliest to be the person's own, so it goes alone.
                latest = [self.items.get([candidates.pop().id])] if rank == Rank.REQUEST and candidates[1:] else []
                return [*latest, self.items.get(digests.choose(candidates, size_limit(self.site, recipients)))]
        return []

    def next_retry(self) -> int | None:
        return self.items.next_retry(self.clock())

    def record(self, reports: list[Report]) -> None:
        done: list[Queued] = []
        for outgoing, refusals in reports:
            if taken := [address for address in outgoing.recipients if address not in refusals]:
                self.outages.relay_worked()
                self.budget.spend(outgoing.items[0], len(taken), as_digest=outgoing.as_digest)
                self.delays.handed_over(outgoing.posts, outgoing.raw)
                for address in taken if outgoing.items[0].others_have_it else ():
                    self.on_revived_address(address)
            elif any(each.general for each in refusals.values()) or (outgoing.raw and not self._has_begun(outgoing)):
                self.outages.relay_failed()
            done += self._put_off(outgoing, refusals) if refusals else outgoing.items
        self._begun -= {item.id for item in done}
        self.items.remove_sent(done, self.clock())
        if posts := {post.id: post for outgoing, _ in reports for post in outgoing.posts if post.kind == "notice"}:
            owed = self.items.still_owed(posts)
            self.delays.went_out([post for post in posts.values() if post.id not in owed])

    def tidy(self) -> None:
        """Only mail to strangers is dropped for having waited."""
        self.budget.tidy()
        if count := self.items.drop_older(self.clock() - GIVE_UP_AFTER, Rank.UNPROVED):
            self.mailer.alert("given up", count=count, after=GIVE_UP_AFTER)

    def _put_off(self, outgoing: Outgoing, refusals: dict[str, Refusal]) -> list[Queued]:
        """Keep the message for those who were refused. It returns the items that are given up."""
        now, given_up = self.clock(), []
        if took_others := len(refusals) < len(outgoing.recipients):
            self._begun.update(item.id for item in outgoing.items)
        is_theirs = outgoing.items[0].id in self._begun and not any(each.general for each in refusals.values())
        no_mailbox = all(each.final for each in refusals.values())
        for item in outgoing.items:
            since = item.queued if item.due else now
            is_copy = is_theirs or item.others_have_it
            if now - since >= GIVE_UP_AFTER and self._is_hopeless(item, is_copy, refusals):
                given_up.append(item)
            else:
                pause = min(
                    max((now - since) // 4, _FIRST_RETRY), _PAUSE_FOR_NO_MAILBOX if no_mailbox else _LONGEST_PAUSE
                )
                again = "\n".join(refusals)
                self.items.replace(
                    item._replace(queued=since, due=now + pause, recipients=again, others_have_it=is_copy)
                )
        for address, refusal in refusals.items():
            log.warning("The relay refused mail for %r: %r", address, refusal.reply)
            if refusal.final and took_others:
                self.on_dead_address(address)
            if item.rank < Rank.UNPROVED and (is_theirs or now - since >= _TELL_AFTER or refusal.reply.startswith("5")):
                who = address if is_copy else ""
                self.mailer.alert("refused", who, address=address, reply=refusal.reply, again=not given_up)
        return given_up

    def _has_begun(self, outgoing: Outgoing) -> bool:
        return outgoing.items[0].others_have_it or outgoing.items[0].id in self._begun

    def _is_hopeless(self, item: Queued, is_copy: bool, refusals: dict[str, Refusal]) -> bool:
        """A notice that the list has not had is never given up, and nor is anything while the relay is at fault."""
        if item.raw and item.post and not is_copy:
            return False
        return all(not each.general or each.reply.startswith("552") for each in refusals.values())
