"""What can be announced about claims, under no rule and so barred by none, and the deadlines and duties that follow."""

from collections.abc import Callable
from functools import partial

from nomicbot.engine import calendar, claims, rulings
from nomicbot.engine.applying import answers, applications, citing, decisions, draws, offers, settling
from nomicbot.engine.applying.decisions import Decision
from nomicbot.engine.claims import Claim
from nomicbot.engine.faults import Refusal
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.records import Message, Result

Answering = Callable[[Kernel, Claim, str], list[Decision]]


def _answer(
    how: Answering, kernel: Kernel, message: Message, actor: str, ruling: int | None = None, application: int = 0
) -> None:
    claim = Claim("application", application) if ruling is None else Claim("ruling", ruling)
    if offers.is_offer(kernel, claim) and how in (answers.support, answers.challenge, _object):
        offers.answer(kernel, message, actor, claim, how is answers.support)
        return
    if offers.is_offer(kernel, claim) and how is answers.withdraw:
        offers.withdraw(kernel, message, actor, claim)
        return
    decisions.require_public(kernel, message)
    settling.carry_out(kernel, decisions.once(kernel, lambda: how(kernel, claim, actor)))


def _object(kernel: Kernel, claim: Claim, actor: str) -> list[Decision]:
    """A challenge can cost its maker trust, so only an offer that is already before a Judge takes one for the other."""
    if claim.is_open(kernel.state) and "objection" not in claim.record(kernel.state):
        raise Refusal(f'only an offer is stopped by an objection; to take this to a Judge, post "I challenge {claim}."')
    return answers.challenge(kernel, claim, actor)


def _in_play(do: Callable[..., None], kernel: Kernel, message: Message, actor: str, **arguments: object) -> None:
    offers.require_player(kernel, message, actor)
    if kernel.over:
        raise Refusal("the game is over")
    do(kernel, actor, **arguments)


def _apply(kernel: Kernel, message: Message, actor: str, under: str, text: str) -> None:
    applications.post(kernel, actor, citing.present(kernel.state, under), text)


def _dispute(kernel: Kernel, sent: Message, actor: str, message: str | None) -> None:
    rulings.dispute(kernel, sent, actor, message)


PROCEDURES: dict[str, Callable[..., None]] = {
    "ruling": offers.rule,
    "dispute": _dispute,
    "support": partial(_answer, answers.support),
    "object": partial(_answer, _object),
    "challenge": partial(_answer, answers.challenge),
    "appeal": partial(_answer, answers.appeal),
    "withdraw application": partial(_answer, answers.withdraw),
    "apply": _apply,
    "roll": partial(_in_play, draws.roll),
    "draw": partial(_in_play, draws.draw),
}
"""Each takes the kernel, the message, its sender's nickname, and the announcement's arguments."""
_LISTED = ("apply", "roll", "draw")

DEADLINES: dict[str, calendar.Handler] = {
    offers.DEADLINE: lambda kernel, key: calendar.owe(kernel, offers.DUTY, key, patient=True),
    claims.RESUMING: settling.resume,
    **{Claim(noun, 0).window: partial(settling.uphold_in_silence, noun) for noun in claims.NOUNS},
    **{Claim(noun, 0).hearing: partial(settling.close_hearing, noun) for noun in claims.NOUNS},
}
DUTIES: dict[str, calendar.Handler] = {
    offers.DUTY: offers.settle,
    calendar.LISTING: settling.list_applications,
    **{Claim(noun, 0).duty: partial(settling.count, noun) for noun in claims.NOUNS},
}


def judge(kernel: Kernel, actor: str, case: int, verdict: str, under_the_rules: Callable[[], None]) -> None:
    """The rules take a judgement as usual. If the case is a challenge's, the judgement also decides something."""
    claim = claims.about(kernel.state, case)
    if claim is None:
        under_the_rules()
        return

    def decide() -> list[Decision]:
        answers.require_judge(kernel, claim, actor)
        return answers.judge(kernel, claim, actor, verdict)

    decided = decisions.once(kernel, decide)
    under_the_rules()
    settling.carry_out(kernel, decided)


def finish_message(kernel: Kernel, results: list[Result]) -> list[Result]:
    """Carries out what a message once decided, and this time did not."""
    if not claims.allowed(kernel.state):
        return results
    # Even one that failed may have made a draw.
    if any(result.action in _LISTED for result in results) and kernel.context.message and kernel.context.message.public:
        applications.owe_listing(kernel)
    if kernel.context.fresh:
        return results
    done = [(result.action, result.arguments) for result in results if result.ok]
    for noted in decisions.of_entry(kernel, kernel.context.entry):
        assert noted.result
        deed = noted.result.action, noted.result.arguments
        if deed in done:
            done.remove(deed)
            continue
        said = len(kernel.context.said)
        settling.carry_out(kernel, noted.decisions)
        noted.result.said = kernel.context.said[said:]
        results = [*(it for it in results if it.ok or (it.action, it.arguments) != deed), noted.result]
    return results


def redo_act(kernel: Kernel) -> None:
    """Carries out what an act once decided, though it is no longer due."""
    for noted in decisions.of_entry(kernel, kernel.context.entry) if claims.allowed(kernel.state) else []:
        settling.carry_out(kernel, noted.decisions)
