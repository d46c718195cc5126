"""Where the playground's clock goes next."""

from typing import Literal, NamedTuple

from nomicbot.reports.view import View


class Stop(NamedTuple):
    time: int
    what: Literal["end", "final", "proposal", "case", "offer", "turn", "motion", "application", "ruling", "cycle"]
    number: int = 0


def next_stop(view: View) -> Stop | None:
    """The next deadline that players know of. Of several at one moment, the weightiest is named."""
    stops = [Stop(view.ends, "end"), Stop(view.final_at, "final")]
    stops += [Stop(it.closes or it.closed or 0, "proposal", it.number) for it in view.proposals("open")]
    stops += [Stop(it.due or 0, "case", it.number) for it in view.cases("open")]
    stops += [Stop(it.due or 0, "offer", it.number) for it in view.offers()]
    stops += [Stop(turn["ends"] or 0, "turn") for turn in [view.turn] if turn]
    stops += [Stop(it.closes or 0, "motion", it.number) for it in view.declared.motions()]
    stops += [Stop(it.due or 0, it.noun, it.number) for it in view.claims.unsettled() if it.status == "challenged"]
    stops += [Stop(view.next_cycle, "cycle", view.cycle_number + 1)]
    return min((stop for stop in stops if stop.time), key=lambda stop: stop.time, default=None)
