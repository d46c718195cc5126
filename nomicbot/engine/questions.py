"""The referee's queue. With no referee, it is the players'."""

from nomicbot.engine import calendar, chance, roster
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.records import REFEREE
from nomicbot.engine.state import State


def ask(kernel: Kernel, about: str, topic: str, **details: object) -> int:
    """`about` is what a ruling must concern to answer it, such as "proposal 3". `topic` chooses the wording."""
    number = chance.number(kernel, "question", kernel.context.nth(f"question/{about}"))
    asked = {"status": "open", "about": about, "topic": topic, "details": details, "asked": kernel.context.now}
    kernel.state.update("question", str(number), asked)
    calendar.owe(kernel, "ask", str(number))
    return number


def open_about(state: State, about: str, topic: str | None = None) -> list[str]:
    return [
        key
        for key, question in state.objects("question", "open")
        if about in (question["about"], f"question {key}") and topic in (None, question["topic"])
    ]


def is_public(kernel: Kernel, key: str) -> bool:
    """One that would show that somebody had sent private mail is for the referee alone."""
    question = kernel.state.object("question", key)
    details = question["details"]
    if question["topic"] == "dispute":
        posted = any(copy.public for copy in kernel.journal.cited(str(details["says"])))
        return posted or (details["public"] and not roster.referee(kernel.state))
    return question["topic"] != "aside" or bool(details["public"])


def close(state: State, keys: list[str]) -> None:
    for key in keys:
        state.set("question", key, "status", "answered")


def ask_again(kernel: Kernel) -> None:
    for key in kernel.state.keys("question", "open"):
        calendar.owe(kernel, "ask", key)


def _send(kernel: Kernel, key: str) -> None:
    if kernel.state.get("question", key, "status") == "open" and (
        roster.referee(kernel.state) or is_public(kernel, key)
    ):
        kernel.notify("question", REFEREE if roster.referee(kernel.state) else None, question=int(key))


DUTIES: dict[str, calendar.Handler] = {"ask": _send}
