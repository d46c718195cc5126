"""Translates a game that release 1.0.0 stored, once: its "everyday sentences" become the core of the rule language.

The old nodes are read as the JSON that was stored, in which a default is left out. `clauses`, `powers`, `deeds` and
`terms` translate them, `notes` finds them, and `replaying` plays the game again to fill in the language's own records.
"""

from nomicbot.engine.kernel import Kernel
from nomicbot.store.events import Events
from nomicbot.store.journal import Journal
from nomicbot.store.objects import Objects
from nomicbot.store.translating.notes import Notes
from nomicbot.store.translating.replaying import Replay


def translate(kernel: Kernel, objects: Objects, journal: Journal, events: Events, until: int) -> None:
    """The kernel has the game's notes and none of its objects."""
    notes = Notes(kernel, objects.many("phrases"), objects.many("asset"))
    notes.translate()
    kernel.read_once = notes.following(kernel.read_once)  # type: ignore[method-assign]
    Replay(kernel, journal, events).run(until)
    objects.clear()
    objects.save(kernel.state)
