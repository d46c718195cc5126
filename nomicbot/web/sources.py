"""What pages are written from."""

from functools import cached_property

from nomicbot.reports.archive import Archive, public_view
from nomicbot.reports.chronicle import Chronicle
from nomicbot.reports.corrections import Corrections
from nomicbot.reports.masking import Mask
from nomicbot.reports.threads import Threads
from nomicbot.store.game import Store
from nomicbot.web.search import Search


class Indexes:
    """What is kept from one page to the next, even when the game has changed."""

    def __init__(self) -> None:
        self.threads = Threads()

    @cached_property
    def search(self) -> Search:
        return Search()


class Sources:
    """The public game at one moment. Each part remembers what it has looked up."""

    def __init__(self, store: Store, indexes: Indexes, in_bulk: bool = False) -> None:
        self.indexes = indexes
        self.game = public_view(store)
        self.mask = Mask(self.game)
        self.archive = Archive(self.game, indexes.threads, in_bulk)
        self.corrections = Corrections(self.game, self.archive)
        self.chronicle = Chronicle(self.game)
