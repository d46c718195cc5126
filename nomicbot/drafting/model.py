"""Asks an OpenAI-compatible chat endpoint. Nothing here knows the game."""

import logging
from concurrent.futures import Future
from threading import Thread
from typing import Any, Literal, TypedDict

import msgspec

from nomicbot.errors import NomicError
from nomicbot.settings import Settings

LONGEST_ANSWER = 200_000
"""In bytes. It leaves room for a model's reasoning, which some servers send along."""


class Turn(TypedDict):
    role: Literal["user", "assistant"]
    content: str


class ModelFault(NomicError):
    """Its words are the bot's own. A server's could hold anything, the key included."""


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class Model:
    def __init__(self, settings: Settings) -> None:
        try:
            import openai
        except ImportError:
            raise NomicError(
                'The setting drafter needs an extra: in the checkout, run pip install ".[drafter]".'
            ) from None
        # At the level DEBUG, the client logs each request.
        logging.getLogger("openai").setLevel(logging.WARNING)
        self._name, self._seconds = settings.drafter_model or "", settings.drafter_timeout
        # Given no key, the client would send the one in OPENAI_API_KEY to whatever server this is.
        key = settings.drafter_key.get_secret_value() if settings.drafter_key else "none"
        self._client = openai.OpenAI(base_url=settings.drafter, api_key=key, timeout=self._seconds, max_retries=0)

    def ask(self, turns: list[Turn]) -> str:
        """The client's own limit is on each read, and a server that drips its answer would never reach that."""
        answer: Future[str] = Future()
        Thread(target=self._answer, args=(turns, answer), name="model", daemon=True).start()
        try:
            return answer.result(self._seconds)
        except TimeoutError:
            answer.cancel()
            raise ModelFault(f"The model did not answer within {self._seconds} seconds.") from None

    def _answer(self, turns: list[Any], answer: Future[str]) -> None:
        import openai

        try:
            completions, body = self._client.chat.completions.with_streaming_response, b""
            with completions.create(model=self._name, messages=turns) as response:
                for chunk in response.iter_bytes():
                    if answer.cancelled() or len(body := body + chunk) > LONGEST_ANSWER:
                        raise ModelFault(f"The model's answer was longer than {LONGEST_ANSWER:,} bytes.")
            text = msgspec.json.decode(body, type=_Completion).choices[0].message.content or ""
        except Exception as error:
            if isinstance(error, openai.APIStatusError):
                error = ModelFault(
                    f"The model's server {_STATUSES.get(error.status_code, 'failed')} ({error.status_code})."
                )
            elif isinstance(error, openai.APITimeoutError):
                error = ModelFault(f"The model did not answer within {self._seconds} seconds.")
            elif isinstance(error, msgspec.DecodeError | IndexError):
                error = ModelFault("The model's server did not answer as a chat endpoint does.")
            elif not isinstance(error, ModelFault):
                error = ModelFault("The model's server could not be reached.")
            if answer.set_running_or_notify_cancel():
                answer.set_exception(error)
        else:
            if answer.set_running_or_notify_cancel():
                answer.set_result(text)


_STATUSES = {
    400: "refused the request",
    401: "refused the key",
    403: "refused the key",
    404: "knows no such model or address",
    429: "is too busy, or its quota is used up",
}
