"""What has been done, and the patterns that events, bars and questions to the history all match it with."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from sys import intern
from typing import Any

from msgspec import Struct

from nomicbot import times
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine import private_proposals, renumbering, roster
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language.scope import STEPS, Scope, cached
from nomicbot.engine.language.values import Thing, folded, is_of, members, pack, unpack
from nomicbot.engine.state import State
from nomicbot.meaning.language.hooks import BALLOTS, VOTING
from nomicbot.meaning.language.phrases import Act, Current, Last, Phrase, Previous, Select, Since, Window

Moment = tuple[int, int]
"""A time, and a place among all that was done in its hour."""
BEGINNING: Moment = (0, 0)
_LAST = 10**9
"""The place of a deed that is not recorded, so that it follows a period that began at the same instant."""
_BALLOTS = tuple(BALLOTS.values())
_ON_RULES = frozenset({"enact", "amend", "repeal", "transmute"})
POSTS = "posts/before"
"""The note of who posted before any rule asked. Until then talk is not played, so it is in no history."""


class Deed(Struct, frozen=True, gc=False):
    """One doing of a verb. Each argument is the value of a phrase."""

    verb: str
    subject: Thing | None = None
    arguments: tuple[Any, ...] = ()
    about: str = ""


def verbs_of(verb: str) -> tuple[str, ...]:
    """A deed's own, and any wider one that it is an instance of."""
    return (verb, "vote on") if verb in _BALLOTS else (verb,)


Done = tuple[Moment, Deed]


class Index:
    """The deeds of each verb, and of each verb and subject, in order."""

    def __init__(self) -> None:
        self.done: dict[object, list[Done]] = defaultdict(list)

    def replace(self, old: list[Any] | None, new: list[Any] | None) -> None:
        for record, adding in ((old, False), (new, True)):
            if record:
                time, place, verb, subject, arguments, about = record
                deed = Deed(verb, unpack(subject), unpack(arguments), about)
                for name in verbs_of(verb):
                    for done in (self.done[name], self.done[name, deed.subject]):
                        if adding:
                            insort(done, ((time, place), deed), key=_moment)
                        else:
                            del done[bisect_left(done, (time, place), key=_moment)]


def _moment(done: Done) -> Moment:
    return done[0]


_shared = lru_cache(1024)(pack)
"""A long game has millions of deeds, by few players and on few things at a time."""


def record(state: State, deed: Deed, now: int) -> None:
    hour = str(now // times.HOUR)
    place = len(state.object(kinds.HISTORY, hour))
    match deed.arguments:
        case () | ((Thing(),),):
            arguments = _shared(deed.arguments)
        case _:
            arguments = pack(deed.arguments)
    state.set(
        kinds.HISTORY, hour, intern(str(place)), [now, place, deed.verb, _shared(deed.subject), arguments, deed.about]
    )


def day(kernel: Kernel) -> int:
    """From 0. What happens as a day or cycle ends belongs to the day that is ending."""
    context = kernel.context
    ending = context.cause.startswith(("cycle end/", f"{kinds.DAY_DUE}/end"))
    return max(0, context.now - int(kernel.state.get("game", "", "start")) - ending) // times.DAY


def posted_ballots(s: Scope, proposal: str) -> dict[str, list[Any]]:
    """The choice and time of each, by person. Until the close they are all that a rule sees."""
    found = s.state.object("proposal", proposal)
    ballots = s.state.object(kinds.BALLOTS, proposal) if found.get("status") == "open" and "votes" not in found else {}
    return {voter: ballot[:2] for voter, ballot in ballots.items() if ballot[0]}


def _unrevealed(s: Scope) -> list[Done]:
    return [
        ((time, _LAST), Deed(BALLOTS[choice], Thing("player", voter), ((Thing("proposal", key),),)))
        for key in s.state.keys("proposal", "open")
        for voter, (choice, time) in sorted(posted_ballots(s, key).items())
    ]


def _early_posts(s: Scope, since: int) -> list[Done]:
    _, posts = s.state.note(POSTS) or (0, [])
    s.charge(STEPS, len(posts) // 50)
    names = [(time, roster.at(s.state, author)) for time, author in posts if since <= time <= s.context.now]
    return [
        ((time, _LAST), Deed("post", Thing("player", roster.person(s.state, name)))) for time, name in names if name
    ]


def _withheld(s: Scope) -> list[Done]:
    """A bar on submitting counts its subject's own private proposals."""
    keys = s.state.keys(private_proposals.WITHHELD, s.privy.name) if s.privy else []
    return [
        ((s.state.get("proposal", key, "submitted"), _LAST), Deed("submit", s.privy, ((Thing("proposal", key),),)))
        for key in keys
    ]


def _unrecorded(s: Scope, verb: str, since: int) -> list[Done]:
    if verb in VOTING:
        return _unrevealed(s)
    return _early_posts(s, since) if verb == "post" else _withheld(s) if verb == "submit" else []


def found(s: Scope, act: Act, since: Moment = BEGINNING) -> Iterator[Done]:
    """Newest first. The act's variables are bound to each in turn."""
    index, matches = s.state.index(kinds.HISTORY, Index).done, matcher(act)
    done = index.get(act.verb, [])
    subject = act.subject.among if isinstance(act.subject, Select) else act.subject
    if subject is not None:
        subjects = members(s.value(subject))
        done = index.get((act.verb, subjects[0]), []) if len(subjects) == 1 else done
    if unrecorded := _unrecorded(s, act.verb, since[0]):
        done = sorted(done[bisect_left(done, since, key=_moment) :] + unrecorded, key=_moment)
        s.charge(STEPS, len(done) // 4)
    for each in reversed(done):
        if each[0] < since:
            return
        s.charge(STEPS, 1)
        if matches(s, each[1]):
            yield each


def during(s: Scope, act: Act, window: Window | None) -> Iterator[Done]:
    if not isinstance(window, Previous):
        return found(s, act, start_of(s, window))
    end = start_of(s, Current(window.period))
    if window.period in ("day", "month"):
        start = (end[0] - times.DAY if window.period == "day" else times.month_start(end[0] - 1)), 0
    else:
        starts = islice(found(s, Act(f"{window.period} starts")), 1, None)
        start = next(((time, place + 1) for (time, place), _ in starts), BEGINNING)
    return (each for each in found(s, act, start) if each[0] < end)


def start_of(s: Scope, window: Current | Last | Since | None) -> Moment:
    if window is None:
        return BEGINNING
    if isinstance(window, Last):
        return s.context.now - int(s.value(window.length)) + 1, 0
    if window == Current("month"):
        return times.month_start(s.context.now), 0
    if window == Current("day"):
        return s.state.get("game", "", "start") + day(s.kernel) * times.DAY, 0
    act = Act(f"{window.period} starts") if isinstance(window, Current) else window.act
    return next(((time, place + 1) for (time, place), _ in found(s, act)), BEGINNING)


Matcher = Callable[[Scope, Any], bool]


@lru_cache(8192)
def fitter(pattern: Phrase) -> Matcher:
    """Whether a value is what a phrase describes. A noun phrase takes it as its variable."""
    if not isinstance(pattern, Select):
        evaluate = cached(pattern)

        def among(s: Scope, value: Any) -> bool:
            return not set(map(folded, members(evaluate(s)))).isdisjoint(map(folded, members(value)))

        return among
    variable, kind, tests = pattern.variable, pattern.kind, [cached(test) for test in pattern.where]
    chosen = cached(pattern) if pattern.among is not None or pattern.rank or pattern.random else None

    def fits(s: Scope, value: Any) -> bool:
        given = members(value)
        if not all(is_of(member, kind) for member in given):
            return False
        if chosen and not set(members(chosen(s))).issuperset(given):
            return False
        s.vars[variable] = value
        return bool(chosen) or all(test(s) for test in tests)

    return fits


def _under_present_numbers(state: State, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    rules, *others = arguments
    return tuple(Thing("rule", str(renumbering.present(state, int(rule.name)))) for rule in rules), *others


@lru_cache(8192)
def matcher(act: Act) -> Matcher:
    subject = None if act.subject is None else fitter(act.subject)
    arguments = [(place, fitter(each)) for place, each in enumerate(act.arguments) if each is not None]
    about = act.about.casefold()

    def matches(s: Scope, deed: Deed) -> bool:
        if act.verb not in verbs_of(deed.verb) or (about and about != deed.about.casefold()):
            return False
        if subject and (deed.subject is None or not subject(s, (deed.subject,))):
            return False
        given = _under_present_numbers(s.state, deed.arguments) if act.verb in _ON_RULES else deed.arguments
        return all(
            place < len(given) and given[place] is not None and fits(s, given[place]) for place, fits in arguments
        )

    return matches
