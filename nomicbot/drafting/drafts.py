"""Asks for a rule's sentences until they compile, and puts them in the proposal."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nomicbot.drafting.model import ModelFault, Turn
from nomicbot.drafting.requests import Request, Wanted
from nomicbot.engine.kernel import Kernel
from nomicbot.errors import NomicError
from nomicbot.meaning.changes import model, orders
from nomicbot.meaning.prose import squeeze
from nomicbot.reports import checks
from nomicbot.reports.cautions import Caution
from nomicbot.reports.writer import Writer

TRIES = 3
LONGEST = 6000
_BLOCK = re.compile(r"^[ \t]*(`{3,}|~{3,})[^\n`]*\n(.*?)^[ \t]*\1", re.DOTALL | re.MULTILINE)
_LEFT_OUT = re.compile(r"^\W*not expressed\W*?:(.*)$", re.IGNORECASE | re.MULTILINE)
_MOST_LEFT_OUT = 6
_REASONING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_CLOSING = r"""[\s"'\u201d\u2019}`]*+(?:\.(?=\s|\Z))?"""


class Checked(NamedTuple):
    faults: list[str]
    says: list[str] = []  # noqa: RUF012
    cautions: list[Caution] = []  # noqa: RUF012


class Answer(NamedTuple):
    """One that compiled."""

    sentences: str
    checked: Checked
    left_out: list[str]
    """Words of the rule's own that the model says it could not express. One that it misquoted is empty."""


class Draft(NamedTuple):
    title: str | None
    text: str
    """The whole proposal."""
    sentences: dict[int, str]
    says: dict[int, list[str]]
    cautions: list[Caution]
    left_out: list[str]


class NotDrafted(NomicError):
    """The model answered, and gave nothing that compiled. None of its words are passed on."""


Check = Callable[[Request, dict[int, str]], Checked]


def draft(request: Request, ask: Callable[[list[Turn]], str], check: Check, writer: Writer) -> Draft:
    """`check` is `check_in`, given a game. Only it touches the game, so the model may be as slow as it likes."""
    sentences: dict[int, str] = {}
    answers: dict[int, Answer] = {}
    for rule in request.rules:
        answers[rule.number] = _answer(rule, ask, partial(_with_earlier, check, request, sentences, rule), writer)
        sentences[rule.number] = answers[rule.number].sentences
    return Draft(
        request.title,
        f"{filled_in(request, sentences)}\n\n{writer.render('drafting/notice')}",
        sentences,
        {number: each.checked.says for number, each in answers.items()},
        [caution for each in answers.values() for caution in each.checked.cautions],
        [words for each in answers.values() for words in each.left_out],
    )


def _with_earlier(check: Check, request: Request, earlier: dict[int, str], rule: Wanted, written: str) -> Checked:
    return check(request, earlier | {rule.number: written})


def _answer(rule: Wanted, ask: Callable[[list[Turn]], str], check: Callable[[str], Checked], writer: Writer) -> Answer:
    """The first that compiles is sent back once if it has cautions, and stands unless a later one compiles too."""
    turns: list[Turn] = [{"role": "user", "content": rule.prompt}]
    good: Answer | None = None
    for _ in range(TRIES):
        try:
            reply = _REASONING.sub("", ask(turns)).replace("\r\n", "\n")
        except ModelFault:
            if good:
                return good
            raise
        if not (block := _BLOCK.search(reply)):
            if good:
                return good
            raise NotDrafted("The model gave no sentences, so the rule may need human judgement.")
        checked, left_out = check(written := block[2].strip()), _left_out(reply, rule.text)
        if not checked.faults:
            reviewed, good = good is not None, Answer(written, checked, left_out)
            if reviewed or not checked.cautions:
                return good
        gaps = "".join(f'\nNot expressed: "{words}"' for words in left_out if words)
        turns.append({"role": "assistant", "content": f"```\n{written[:LONGEST]}\n```{gaps}"})
        template = "drafting/faults" if checked.faults else "drafting/review"
        turns.append({"role": "user", "content": writer.render(template, **checked._asdict())})
    if good:
        return good
    raise NotDrafted(f"Nothing that the model wrote would compile, in {TRIES} tries.")


def _left_out(reply: str, text: str) -> list[str]:
    """The model only points. What is shown is cut from the author's own text."""
    found = []
    for line in _LEFT_OUT.findall(reply)[:_MOST_LEFT_OUT]:
        words = re.findall(r"\w+", line)
        if [word.lower() for word in words] not in ([], ["none"], ["nothing"]):
            quoted = re.search(r"\b" + r"\W+".join(words[:200]) + r"\b", text, re.IGNORECASE)
            found.append(squeeze(quoted[0]) if quoted else "")
    return list(dict.fromkeys(found))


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
    return Checked([], [line for line in effect.enforced if line], checks.conflicts(effect) + effect.cautions)
