"""How much mail one sender, and all unproved senders together, may cause."""

from collections import OrderedDict, deque

from nomicbot.letter import Letter, person
from nomicbot.settings import Settings
from nomicbot.times import DAY, HOUR

LONGEST_EXCHANGE = 10
ALERTS_PER_DAY = 30
UNREADABLE_PER_DAY = 100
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


class Limits:
    """They are counted in memory, so a restart forgives."""

    def __init__(self, settings: Settings) -> None:
        self.messages = Allowance(settings.messages_per_hour)
        self.answers = Allowance(settings.answers_per_hour)
        self.warnings = Allowance(1)
        self.alerts = Allowance(ALERTS_PER_DAY, DAY)
        self.unreadable = Allowance(UNREADABLE_PER_DAY, DAY)
        self._unproved = Allowance(settings.unproved_per_hour)
        self._strangers = Allowance(max(1, settings.unproved_per_hour // 4))
        self._exchanges: OrderedDict[str, tuple[str, int]] = OrderedDict()

    def spend_unproved(self, time: int, *, stranger: bool) -> bool:
        """Strangers get a quarter of the one budget, so that spam cannot shut the players out."""
        return (not stranger or self._strangers.spend(time)) and self._unproved.spend(time)

    def note_answer(self, address: str, message_id: str) -> None:
        _, length = self._exchanges.pop(person(address), ("", 0))
        self._exchanges[person(address)] = message_id, length
        if len(self._exchanges) > _SENDERS_KEPT:
            self._exchanges.popitem(last=False)

    def is_talking_back(self, letter: Letter) -> bool:
        """A responder that does not own up to being one still replies to each answer as it comes."""
        sender = person(letter.author)
        if sender not in self._exchanges:
            return False
        answer, length = self._exchanges[sender]
        length = length + 1 if letter.in_reply_to == answer else 0
        self._exchanges[sender] = answer, length
        return length >= LONGEST_EXCHANGE
