"""What rulings, challenges and late mail have changed in the past, each with the notice that told of it."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from nomicbot.reports.archive import Archive, Citation
from nomicbot.reports.differences import Difference
from nomicbot.reports.view import View
from nomicbot.store.list_mail import ListMail


class Correction(NamedTuple):
    notice: Citation
    since: int
    """What the Speaker wrote from then until the notice may be out of date."""
    changes: list[Difference]

    def covers(self, time: int) -> bool:
        return self.since <= time <= self.notice.time


class Corrections:
    """Lists are oldest first."""

    def __init__(self, view: View, archive: Archive) -> None:
        self._mail = ListMail(view.store.connection, view.list_address)
        self._archive = archive

    @cached_property
    def _all(self) -> list[Correction]:
        return [
            Correction(self._archive.cite_post(notice), made.since, [Difference(*change) for change in made.changes])
            for notice, made in self._mail.corrections()
        ]

    @cached_property
    def _by_object(self) -> dict[tuple[str, str], list[Correction]]:
        found = defaultdict(list)
        for correction in self._all:
            for changed in {one[:2] for one in correction.changes}:
                own = [one for one in correction.changes if one[:2] == changed]
                found[changed].append(correction._replace(changes=own))
        return found

    def of(self, kind: str, key: object) -> list[Correction]:
        """Each with only its changes to that object."""
        return self._by_object.get((kind, str(key)), [])

    def after(self, notice: Citation) -> list[Correction]:
        return [it for it in self._all if it.covers(notice.time) and it.notice > notice]
