"""The archive's threads. A reply belongs with the latest message of its subject that was not itself a reply."""

import re
from typing import NamedTuple

from nomicbot.store.list_mail import ListMail

_LEADS = re.compile(r"(?:\s*(?:\[[^\]]{0,60}\]|(re|aw|sv|vs|antw|odp|r)(?:\[\d+\])?\s?:))*", re.IGNORECASE)


class Place(NamedTuple):
    """A post of the Speaker's by its number in the outbox, or a player's by its entry in the journal."""

    by_speaker: bool
    number: int


class Threads:
    """It lasts from page to page, and reads only the mail that is new."""

    def __init__(self) -> None:
        self._latest: dict[str, list[Place]] = {}
        self._places: dict[Place, tuple[list[Place], int]] = {}
        self._identities: dict[int, Place] = {}
        self._read = {False: 0, True: 0}

    def update(self, mail: ListMail) -> None:
        for by_speaker, number, subject, identity in mail.subjects(self._read[False], self._read[True]):
            place = Place(by_speaker, number)
            self._read[by_speaker] = max(self._read[by_speaker], number)
            # Mail that waited for its author's confirmation is journalled twice.
            if identity is not None and (first := self._identities.setdefault(identity, place)) != place:
                thread, index = self._places[place] = self._places[first]
                thread[index] = place
                continue
            leads = _LEADS.match(subject)
            assert leads
            topic = " ".join(subject[leads.end() :].casefold().split())
            thread = self._latest[topic] = self._latest.get(topic, []) if leads[1] and topic else []
            self._places[place] = thread, len(thread)
            thread.append(place)

    def places(self) -> list[Place]:
        """Of all the mail, oldest first."""
        return [place for place, (thread, index) in self._places.items() if thread[index] == place]

    def around(self, place: Place, reach: int) -> tuple[list[Place], int]:
        """The message with its neighbours in its thread, and the length of the whole."""
        thread, index = self._places.get(place, ([], 0))
        return thread[max(0, index - reach) : index + reach + 1], len(thread)
