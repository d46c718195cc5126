"""How much mail one sender, and all unproved senders together, may cause."""

from collections import OrderedDict, deque
from collections.abc import Callable
from dataclasses import dataclass

from nomicbot.letter import Letter, person
from nomicbot.settings import Settings
from nomicbot.store.outbox import Post
from nomicbot.times import DAY, HOUR, MINUTE

LONGEST_EXCHANGE = 10
ALERTS_PER_DAY = 30
UNREADABLE_PER_DAY = 100
_PROMPTLY = 10 * MINUTE
_SENDERS_KEPT = 10_000


class Allowance:
    """So many for each key in any one period. Mail counts at its time of receipt, so a backlog is not a flood."""

    def __init__(self, most: int, period: int = HOUR) -> None:
        self._most = most
        self._period = period
        self._spent: OrderedDict[str, deque[int]] = OrderedDict()

    def spend(self, time: int, key: str = "") -> bool:
        times = self._spent.setdefault(key, deque(maxlen=self._most))
        self._spent.move_to_end(key)
        if len(self._spent) > _SENDERS_KEPT:
            self._spent.popitem(last=False)
        if len(times) == self._most and abs(time - times[0]) < self._period:
            return False
        times.append(time)
        return True


@dataclass
class _Exchange:
    answer: str
    answered: int
    length: int


class Limits:
    """They are counted in memory, so a restart forgives."""

    def __init__(self, settings: Settings) -> None:
        self.messages = Allowance(settings.messages_per_hour)
        self.answers = Allowance(settings.answers_per_hour)
        self.warnings = Allowance(1)
        self.alerts = Allowance(ALERTS_PER_DAY, DAY)
        self.unreadable = Allowance(UNREADABLE_PER_DAY, DAY)
        self._unproved = Allowance(settings.unproved_per_hour)
        self._quarters = Allowance(max(1, settings.unproved_per_hour // 4))
        self._exchanges: OrderedDict[str, _Exchange] = OrderedDict()

    def spend_unproved(self, time: int, share: str | None) -> bool:
        """Strangers have no `share`, and get a quarter of the one budget. A share is a quarter that is always there."""
        if share is None:
            return self._quarters.spend(time) and self._unproved.spend(time)
        return self._quarters.spend(time, share) | self._unproved.spend(time)

    def note_answer(self, post: Post) -> None:
        who = person(post.recipient)
        last = self._exchanges.pop(who, None)
        self._exchanges[who] = _Exchange(post.message_id, post.time, last.length if last else 0)
        if len(self._exchanges) > _SENDERS_KEPT:
            self._exchanges.popitem(last=False)

    def is_talking_back(self, letter: Letter, received: int, wants_something: Callable[[], bool]) -> bool:
        """A responder that does not own up to being one still meets each answer promptly, with a reply or with talk."""
        if not (last := self._exchanges.get(person(letter.author))):
            return False
        prompt = 0 <= received - last.answered <= _PROMPTLY
        goes_on = prompt and (letter.in_reply_to == last.answer or not wants_something())
        last.length = last.length + 1 if goes_on else 0
        return last.length >= LONGEST_EXCHANGE
