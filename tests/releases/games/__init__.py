"""The games that each release stores. Between them they must play every kind of thing that a game can store.

Each module has `OPTIONS` for `Table`, `play`, which is run before the game is stored, and `go_on`, which is run on the
stored game by every later version. Frank's registration, `<frank@example.org>`, comes first in each, so a ruling on it
recomputes the whole game. To cover a new kind, add a game: until a release has stored it, the tests play it afresh.
"""

from tests.releases.games import (
    applications,
    basics,
    changes,
    constructs,
    language,
    messages,
    offers,
    orders,
    procedure,
    statuses,
    suber,
    triggers,
)

_ALL = (
    applications,
    basics,
    changes,
    constructs,
    language,
    messages,
    offers,
    orders,
    procedure,
    statuses,
    suber,
    triggers,
)
GAMES = {module.__name__.rpartition(".")[2]: module for module in _ALL}
