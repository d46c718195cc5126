"""Answers a private message that begins "Draft": with the prompt, or later with what a model has made of it."""

from collections.abc import Callable

import msgspec

from nomicbot.drafting.drafts import Draft
from nomicbot.drafting.examples import examples
from nomicbot.drafting.requests import Request, read_request
from nomicbot.engine import roster
from nomicbot.errors import NomicError
from nomicbot.letter import Letter
from nomicbot.meaning.messages.stored import Deed
from nomicbot.speaker.mailer import Mailer
from nomicbot.times import DAY

_WAITING, _ASKED = "drafts waiting", "drafts asked"


class Asked(msgspec.Struct):
    author: str
    subject: str
    message_id: str
    written: str


class Drafts:
    """Requests wait among the game's facts, so a restart loses none. They are no part of the gamestate."""

    def __init__(self, mailer: Mailer, a_day: int) -> None:
        self._mailer = mailer
        self._store = mailer.store
        self._a_day = a_day
        self.wake_model: Callable[[], None] | None = None
        """Only the live bot sets it, so that `replay` never waits for a model."""

    def ask(self, letter: Letter, written: str, now: int) -> None:
        state, facts = self._store.kernel.state, self._store.facts
        asked = Asked(letter.author, letter.subject, letter.message_id, written)
        try:
            if not (player := roster.player(state, roster.at(state, letter.author))):
                raise NomicError("Only a player can ask for one.")
            request = read_request(self._store, written, now)
        except NomicError as fault:
            return self._answer(asked, now, fault=str(fault))
        if not self.wake_model:
            for rule in request.rules:
                self._answer(asked, now, prompt=rule.prompt)
            return None
        recent = [it for it in facts.get(_ASKED, []) if it[1] > now - DAY]
        if [who for who, *_ in recent].count(person := roster.person(state, player)) >= self._a_day:
            return self._answer(asked, now, fault=f"Each player can ask for {self._a_day} drafts in 24 hours.")
        facts.set(_ASKED, [*recent, [person, now]])
        facts.set(_WAITING, [*facts.get(_WAITING, []), msgspec.to_builtins(asked)])
        return self.wake_model()

    def next(self) -> Asked | None:
        return next(iter(msgspec.convert(self._store.facts.get(_WAITING, []), list[Asked])), None)

    def request(self, asked: Asked, now: int) -> Request | NomicError:
        """The game may have changed since it was asked for."""
        try:
            return read_request(self._store, asked.written, now)
        except NomicError as fault:
            return fault

    def finish(self, asked: Asked, made: Draft | NomicError, now: int) -> None:
        self._store.facts.set(_WAITING, self._store.facts.get(_WAITING)[1:])
        if isinstance(made, NomicError):
            return self._answer(asked, now, fault=str(made))
        offer = Deed("propose", {"title": made.title, "text": made.text}, text="I submit it")
        shown = examples(self._store.kernel, made, asked.author, now)
        return self._answer(asked, now, offer, draft=made, examples=shown)

    def _answer(self, asked: Asked, now: int, *offer: Deed, **data: object) -> None:
        text = self._mailer.render("mail/draft", now, subject=asked.subject, **data)
        self._mailer.queue("answer", self._mailer.address(asked.author), text, now, asked.message_id, offer=list(offer))
