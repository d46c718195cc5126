"""Keeps each rule's mechanics, figures and status in step with its text."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec

from nomicbot.engine import budget, declared, holdings, renumbering
from nomicbot.engine.compiled import compiled, digest_of, joined
from nomicbot.engine.faults import RuleFault
from nomicbot.engine.hooks import checked
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language_kinds import WAITING
from nomicbot.engine.programs import program
from nomicbot.engine.ruleset import RUNNING, mechanics
from nomicbot.engine.state import Properties, State
from nomicbot.meaning import figures, prose
from nomicbot.meaning.language.sentences import Compiled, Refused
from nomicbot.meaning.language.vocabulary import Vocabulary
from nomicbot.meaning.manifest import Manifest
from nomicbot.meaning.originals import Retelling, retold
from nomicbot.meaning.precedence import split_claims
from nomicbot.meaning.wording import Basis, Carried, Comparison, masked, plain

_MECHANICS: tuple[str, ...] = (
    "source",
    "digest",
    "shipped",
    "manifest",
    "basis",
    "figures",
    "dropped",
    "doubt",
)
_MECHANICS += ("compiled", "compiled digest", "stopped", "lacks", "excused", "faults", "beside", "retelling")


class Check(msgspec.Struct, omit_defaults=True):
    manifest: Manifest | None = None
    fault: str = ""


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


def _stored(value: object) -> Any:
    """As it will come back from the database, with lists for tuples."""
    return msgspec.json.decode(msgspec.json.encode(value))


def check(kernel: Kernel, source: str) -> Manifest:
    """Raises RuleFault if the source cannot be a rule's mechanics."""

    def load() -> Check:
        budget.require()
        try:
            return Check(checked(program(source).manifest()))
        except RuleFault as fault:
            return Check(fault=str(fault))

    found = kernel.read_once(f"check/{digest(source)}", Check, load)
    if found.manifest is None:
        raise RuleFault(found.fault)
    return found.manifest


def vocabulary(state: State, number: int) -> Vocabulary:
    beside = msgspec.convert(state.get("rule", str(number), "basis", {}), Basis).compiled or Compiled()
    own = [name for sentence in beside.sentences for name in declared.names_of(sentence, number)]
    return declared.names_in_force(state, without=number).adding(own)


def sentences_beside(rule: Properties) -> str | None:
    """Unless it has code too."""
    return "\n\n".join(rule["beside"]) if "beside" in rule and "source" not in rule else None


def _compare(kernel: Kernel, number: int, wording: str, basis: Basis, manifest: Manifest) -> Comparison:
    state, readers = kernel.state, kernel.readers
    found = readers.compare(wording, basis, manifest, lambda: vocabulary(state, number))
    if not (found.doubt and (beside := sentences_beside(state.object("rule", str(number))))):
        return found
    carried = readers.carry_figures(wording, basis, beside, declared.names_in_force(state, without=number))
    if not isinstance(carried, Carried):
        return Comparison(found.claims, doubt=carried) if carried else found
    found = readers.compare(wording, carried.basis, manifest, lambda: vocabulary(state, number))
    return found if found.doubt else msgspec.structs.replace(found, carried=carried)


def match_to_text(kernel: Kernel, number: int, cause: str, text: str | None = None) -> Carried | None:
    """`text` stands in for the rule's own, to read the figures of a wording that it does not have."""
    state, key = kernel.state, str(number)
    rule = state.object("rule", key)
    wording = rule["text"] if text is None else text
    if text is None and "retelling" in rule:
        wording = retold(wording, msgspec.convert(rule["retelling"], Retelling))
    basis, manifest = msgspec.convert(rule.get("basis", {}), Basis), msgspec.convert(rule.get("manifest", {}), Manifest)
    found = kernel.read_once(
        f"following/{cause}/{number}/{digest(repr((wording, _stored(basis), rule.get('digest'))))}",
        Comparison,
        lambda: _compare(kernel, number, wording, basis, manifest),
    )
    changed: dict[str, Any] = {"doubt": found.doubt, "faults": found.faults or None}
    if found.carried:
        basis = found.carried.basis
        changed |= {"basis": basis, "beside": [found.carried.sentences]}
    beside = split_claims(prose.sentences(plain(" ".join(rule.get("beside", [])))))[0]
    claims = [own + [it for it in more if it not in own] for own, more in zip(found.claims, beside, strict=True)]
    changed["claims"] = renumbering.following(state, claims) if any(claims) else None
    if found.doubt:
        changed["status"] = "stale" if rule.get("status") in RUNNING else "none"
    else:
        sentences = joined(basis.compiled, found.compiled)
        changed |= {
            "compiled": sentences,
            "compiled digest": sentences and digest_of(sentences),
            "stopped": None,
            "lacks": None,
            "status": "live" if "source" in rule or sentences else "none",
            "figures": rule.get("figures", {}) | found.figures or None,
            "dropped": found.dropped or None,
        }
    state.update("rule", key, _stored(changed))
    _register(state, number)
    return found.carried


def _register(state: State, number: int) -> None:
    """Currencies and phrases outlast their rule, so that its actions are still recognised, and refused."""
    found = mechanics(number, state.object("rule", str(number)))
    for singular, plural in found.assets:
        holdings.declare(state, singular, plural)
    for hook in found.hooks:
        if hook.declared.kind == "action" and not hook.declared.fallback:
            for pattern in hook.declared.phrases:
                state.set("phrases", str(number), pattern, hook.declared.name)


def require_fit(kernel: Kernel, source: str, text: str) -> Manifest:
    manifest = check(kernel, source)
    if masked(text, manifest.figures) is None:
        raise RuleFault("the code reads a figure that the rule's text does not have")
    return manifest


def attach(kernel: Kernel, number: int, cause: str, source: str | None, basis: str, **origin: object) -> None:
    """Give a rule mechanics that carry out `basis`. Raises RuleFault if they fail their check."""
    state = kernel.state
    manifest = require_fit(kernel, source, basis) if source else Manifest()
    attached = {"source": source, "digest": source and digest(source), "manifest": source and manifest}
    _replace(state, number, attached | origin | {"basis": Basis(basis, manifest.figures)})
    match_to_text(kernel, number, cause, basis)
    if basis != state.get("rule", str(number), "text"):
        match_to_text(kernel, number, cause)


def read_sentences(kernel: Kernel, number: int, cause: str, text: str, more: bool) -> Compiled | Refused:
    state = kernel.state

    def read() -> Compiled | Refused:
        budget.require()
        return kernel.readers.sentences(text, declared.names_in_force(state, without=0 if more else number))

    key = f"sentences/{cause}/{number}/{digest(repr((text, more, declared.edition(state))))}"
    return kernel.read_once(key, Compiled | Refused, read)  # type: ignore[arg-type]


def attach_sentences(kernel: Kernel, number: int, cause: str, text: str, sentences: Compiled, more: bool) -> None:
    """`text` is what they were compiled from. They stand beside the rule's own text, which is taken to say the same."""
    state, key = kernel.state, str(number)
    beside = [*(state.get("rule", key, "beside", []) if more else []), text.strip()]
    if not more:
        detach(state, number)
    state.set("rule", key, "beside", beside)
    _vouch(kernel, number, cause, sentences)


def remember(state: State, number: int, proposal: int) -> None:
    """The mechanics that a proposal is about to replace, in case it is undone."""
    rule, key = state.object("rule", str(number)), f"mechanics/{proposal}"
    first = str(rule.get("formerly", [number])[0])
    if state.get(WAITING, key, first) is None:
        state.set(WAITING, key, first, {name: rule[name] for name in (*_MECHANICS, "status") if name in rule})


def put_back(kernel: Kernel, number: int, proposal: int, cause: str) -> None:
    first = str(kernel.state.get("rule", str(number), "formerly", [number])[0])
    if earlier := kernel.state.get(WAITING, f"mechanics/{proposal}", first):
        _replace(kernel.state, number, earlier)
        match_to_text(kernel, number, cause)


def detach(state: State, number: int) -> None:
    _replace(state, number, {"status": "none"})


def _replace(state: State, number: int, properties: Mapping[str, Any]) -> None:
    state.update("rule", str(number), dict.fromkeys(_MECHANICS) | _stored(properties))


def keep(kernel: Kernel, number: int, cause: str) -> None:
    """Vouch for the mechanics under the present text. Figures are read from it only if it has as many as before."""
    rule = kernel.state.object("rule", str(number))
    if rule.get("status") != "live":
        kernel.state.set("rule", str(number), "excused", rule.get("lacks"))
        _vouch(kernel, number, cause)


def _vouch(kernel: Kernel, number: int, cause: str, more: Compiled | None = None) -> None:
    state = kernel.state
    rule = state.object("rule", str(number))
    old = msgspec.convert(rule.get("basis", {}), Basis)
    # Where sentences have replaced a clause, they hold its figures, and the source no longer reads them.
    same = [
        (unit, place)
        for unit, place in ([] if rule.get("dropped") else old.figures)
        if len(figures.find(unit, plain(rule["text"]))) == len(figures.find(unit, plain(old.text)))
    ]
    basis = Basis(rule["text"], same, True, rule.get("dropped", []))
    basis.compiled = joined(compiled(rule), more)
    state.update("rule", str(number), {"basis": _stored(basis), "retelling": None})
    match_to_text(kernel, number, cause)


def upgrade(kernel: Kernel, number: int, source: str) -> None:
    """New shipped source must read the same figures and name the same clauses as the old."""
    replaced = {"source": source, "digest": digest(source), "manifest": check(kernel, source)}
    kernel.state.update("rule", str(number), _stored(replaced))
    _register(kernel.state, number)
