"""Asks for a rule's sentences until they compile, and puts them in the proposal."""

import re
from collections.abc import Callable
from typing import NamedTuple

from nomicbot.drafting.model import Turn
from nomicbot.drafting.requests import Request, Wanted
from nomicbot.engine.kernel import Kernel
from nomicbot.errors import NomicError
from nomicbot.meaning.changes import model, orders
from nomicbot.reports import checks
from nomicbot.reports.writer import Writer

TRIES = 3
LONGEST = 6000
_BLOCK = re.compile(r"^[ \t]*(`{3,}|~{3,})[^\n`]*\n(.*?)^[ \t]*\1", re.DOTALL | re.MULTILINE)
_REASONING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_CLOSING = r"""[\s"'\u201d\u2019}`]*+(?:\.(?=\s|\Z))?"""


class Checked(NamedTuple):
    faults: list[str]
    says: list[str] = []  # noqa: RUF012


class Draft(NamedTuple):
    title: str | None
    text: str
    """The whole proposal."""
    sentences: dict[int, str]
    says: dict[int, list[str]]


class NotDrafted(NomicError):
    """The model answered, and gave nothing that compiled. None of its words are passed on."""


Check = Callable[[Request, dict[int, str]], Checked]


def draft(request: Request, ask: Callable[[list[Turn]], str], check: Check, writer: Writer) -> Draft:
    """`check` is `check_in`, given a game. Only it touches the game, so the model may be as slow as it likes."""
    sentences: dict[int, str] = {}
    says: dict[int, list[str]] = {}
    for rule in request.rules:
        turns: list[Turn] = [{"role": "user", "content": rule.prompt}]
        for _ in range(TRIES):
            if not (block := _BLOCK.search(_REASONING.sub("", ask(turns)).replace("\r\n", "\n"))):
                raise NotDrafted("The model gave no sentences, so the rule may need human judgement.")
            sentences[rule.number] = block[2].strip()
            faults, says[rule.number] = check(request, sentences)
            if not faults:
                break
            turns.append({"role": "assistant", "content": f"```\n{sentences[rule.number][:LONGEST]}\n```"})
            turns.append({"role": "user", "content": writer.render("drafting/faults", faults=faults)})
        else:
            raise NotDrafted(f"Nothing that the model wrote would compile, in {TRIES} tries.")
    text = f"{filled_in(request, sentences)}\n\n{writer.render('drafting/notice')}"
    return Draft(request.title, text, sentences, says)


def filled_in(request: Request, sentences: dict[int, str]) -> str:
    """A new rule has no number yet, so its sentences must directly follow its text."""
    text = request.text
    for rule in request.rules:
        if rule.number in sentences:
            opening, closing = ("{{{", "}}}") if "{" in sentences[rule.number] else ("{", "}")
            subject = "It" if rule.new else f"Rule {rule.number}"
            mechanics = f"{subject} works like this:\n{opening}\n{sentences[rule.number]}\n{closing}"
            end = _end_of(rule, text) if rule.new else len(text)
            text = "\n\n".join(filter(None, [text[:end].rstrip(), mechanics, text[end:].strip()]))
    return text


def _end_of(rule: Wanted, text: str) -> int:
    found = re.search(r"[\s>]+".join(map(re.escape, rule.text.split())) + _CLOSING, text)
    return found.end() if found else len(text)


def check_in(kernel: Kernel, now: int, request: Request, sentences: dict[int, str]) -> Checked:
    """Of the last rule's sentences. They must give it mechanics, and make the proposal do nothing else that is new."""
    number, written = list(sentences.items())[-1]
    if not written or len(written) > LONGEST or not written.replace("\n", " ").replace("\t", " ").isprintable():
        return Checked([f"Give plain sentences, in at most {LONGEST:,} characters."])
    if "[" in re.sub(r'"[^"]*"', "", written):
        return Checked(["Leave out all text in square brackets. Give only sentences that the bot is to enforce."])
    earlier = {other: text for other, text in sentences.items() if other != number}
    before, after = (checks.check(kernel, None, filled_in(request, it), now).forecast for it in (earlier, sentences))
    assert before
    if after and (faults := [fault for fault in after.faults if fault not in before.faults]):
        return Checked([f'"{fault.sentence}" {fault.cause}' for fault in faults])
    effect = next((effect for effect in after.effects if effect.number == number), None) if after else None
    changes = [change.action for change in kernel.readers.changes(filled_in(request, sentences))]
    ordered = [action.order for action in changes if isinstance(action, model.Perform)]
    attached = [order.source.split() for order in ordered if isinstance(order, orders.Mechanics)]
    if not (effect and effect.beside and effect.status == "live" and written.split() in attached):
        return Checked(["The block must hold only sentences of the rule language, with no braces around them."])
    return Checked([], [line for line in effect.enforced if line])
