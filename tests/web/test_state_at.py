"""nomicbot state --at"""

from nomicbot.reports import snapshot
from nomicbot.reports.view import View
from nomicbot.times import HOUR
from tests.table import START


def test_the_past_is_the_same_from_either_end_of_the_log(game):
    store = game.store
    store.flush()
    for time in (0, *range(START, store.now, 6 * HOUR)):
        kernels = snapshot.kernel_at(store, time), store.before((time + 1, 0))
        forward, back = (snapshot.operators(View(store, kernel, time), kernel) for kernel in kernels)
        assert forward == back
