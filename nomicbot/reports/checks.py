"""Whether a proposal's text would do all that it says."""

from dataclasses import dataclass
from typing import Any

from nomicbot.engine import proposals, roster
from nomicbot.engine.compiled import compiled
from nomicbot.engine.faults import Refusal
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.references import PublicFacts
from nomicbot.errors import NomicError
from nomicbot.meaning.language.sentences import Fault
from nomicbot.meaning.messages.binding import bind
from nomicbot.meaning.messages.bound import Action
from nomicbot.meaning.prose import squeeze
from nomicbot.reports.cautions import Caution, caution
from nomicbot.reports.forecasts import Effect, Forecast, forecast_of


@dataclass
class Check:
    forecast: Forecast | None
    faults: list[Fault]
    rules: dict[int, tuple[str, list[str]]]
    """The status and restatement of each rule that would be touched, and still be in force."""

    @property
    def ok(self) -> bool:
        return not self.faults

    @property
    def has_mechanics(self) -> bool:
        """Whether it would put sentences beside some rule's text."""
        return self.ok and self.forecast is not None and any(each.beside for each in self.forecast.effects)

    @property
    def cautions(self) -> list[Caution]:
        """With each conflict, which a forecast words for itself."""
        effects = self.forecast.effects if self.forecast else []
        return [each for effect in effects for each in (*conflicts(effect), *effect.cautions)]

    def as_json(self) -> dict[str, Any]:
        rules = {
            str(number): {"mechanics": status, "says": " ".join(says)} for number, (status, says) in self.rules.items()
        }
        faults = [{"sentence": each.sentence, "cause": each.cause, "words": each.words} for each in self.faults]
        notes = [each._asdict() for each in self.cautions]
        return {"ok": self.ok, "rules": rules, "faults": faults, "notes": notes}


def conflicts(effect: Effect) -> list[Caution]:
    return [
        caution("", "outranked" if mutable else "void" if effect.void else "entrenched", str(rival))
        for rival, mutable in effect.outranked_by
    ]


def submitted(kernel: Kernel, text: str) -> tuple[str | None, str]:
    """The title and text of a proposal, given with or without the words that submit it."""
    actions = (item for item in bind(kernel.readers.message(text), PublicFacts(kernel, "")) if isinstance(item, Action))
    found = [action.arguments for action in actions if action.name == "propose"]
    if len(found) > 1:
        raise NomicError(f"That submits {len(found)} proposals, and only one can be tried at a time.")
    return (found[0]["title"], found[0]["text"]) if found else (None, text)


def check(kernel: Kernel, title: str | None, text: str, now: int) -> Check:
    """As if the first player had submitted it. Nothing changes."""
    with kernel.dry_run(now):
        try:
            number = proposals.file(kernel, next(iter(roster.players(kernel.state)), "nobody"), title, text)
        except Refusal as refusal:
            return Check(None, [Fault(squeeze(text)[:80], f"It cannot be submitted, since {refusal}.")], {})
        forecast = forecast_of(kernel, number, now)
    rules, faults = {}, list(forecast.faults)
    for result in forecast.results:
        if result.outcome != "applied" and not any(each.cause in result.reason for each in forecast.faults):
            faults.append(Fault(squeeze(result.text), result.reason))
    refused = any(each.outcome != "applied" and "like this" in each.text for each in forecast.results)
    for effect in (each for each in forecast.effects if each.new):
        kept = compiled(kernel.state.object("rule", str(effect.number))).says if effect.old else ()
        rules[effect.number] = effect.status, [each for each in effect.enforced or kept if each]
        # Prose is no fault of its own where the sentences beside it were refused.
        if effect.status != "live" and not refused:
            faults += effect.faults or [_not_live(effect)]
    if not forecast.results:
        faults.append(Fault(squeeze(text)[:80], "No change could be worked out from it."))
    return Check(forecast, faults, rules)


def _not_live(effect: Effect) -> Fault:
    sentence = (effect.doubt or {}).get("sentence") or squeeze(effect.new.text if effect.new else "")
    if effect.lacks:
        return Fault(
            sentence, f"Rule {effect.number} would be stale, since no rule would declare {', '.join(effect.lacks)}."
        )
    if effect.beside and effect.status == "none":
        return Fault(sentence, f"Its mechanics are all in brackets, so Rule {effect.number} would be played by hand.")
    fate = "be stale" if effect.status == "stale" else "not be enforced"
    return Fault(sentence, f'Rule {effect.number} would {fate}. Say how it works, after "It works like this:".')
