"""What a player wants drafted: the proposal that would carry the mechanics, and a prompt for each of its rules."""

import re
from typing import NamedTuple

from nomicbot import shipped
from nomicbot.engine import declared
from nomicbot.errors import NomicError
from nomicbot.meaning.changes import edits_rules
from nomicbot.meaning.language import built_in
from nomicbot.meaning.language.vocabulary import Name, Vocabulary
from nomicbot.reports.checks import check, submitted
from nomicbot.reports.writer import Writer
from nomicbot.store.game import Store

LONGEST = 10_000
MOST_RULES = 3
_MOST_NAMES = 400
_OWN = frozenset(built_in.NAMES)
_RULE = re.compile(r"(?:rule|r)\s*#?(\d{1,9})\.?", re.IGNORECASE)
_BRACED = re.compile(r"\{(.*)\}", re.DOTALL)


class Wanted(NamedTuple):
    """A rule that needs mechanics."""

    number: int
    text: str
    new: bool
    prompt: str


class Request(NamedTuple):
    title: str | None
    text: str
    """Of the proposal, as yet without mechanics. It is empty for a rule that is in force."""
    rules: list[Wanted]


def read_request(store: Store, written: str, now: int, even_if_live: bool = False) -> Request:
    """`written` is a proposal, a rule's prose, or words such as "rule 131". It may raise NomicError."""
    kernel, written = store.kernel, written.strip()
    if not written or len(written) > LONGEST:
        raise NomicError(f'Give a proposal, a rule\'s text or "rule 131", in at most {LONGEST:,} characters.')
    if named := _RULE.fullmatch(written):
        rule = kernel.state.object("rule", key := str(int(named[1])))
        if rule.get("status", "repealed") == "repealed" or not rule["mutable"]:
            raise NomicError(f"There is no mutable Rule {key} in force.")
        return Request(None, "", [_wanted(store, int(key), rule["text"], new=False)])
    title, text = submitted(kernel, written)
    if not any(map(edits_rules, kernel.readers.changes(text))):
        text = f"Enact a rule reading:\n{{\n{braced[1].strip() if (braced := _BRACED.fullmatch(text)) else text}\n}}"
    forecast = check(kernel, title, text, now).forecast
    effects = [it for it in (forecast.effects if forecast else []) if it.new and (it.reworded or not it.old)]
    lacking = [it for it in effects if it.status != "live"] or (effects if even_if_live else [])
    if not lacking:
        raise NomicError(
            "The bot would enforce that as it is written." if effects else "It would give no rule a new text."
        )
    if len(lacking) > MOST_RULES:
        raise NomicError(f"It has {len(lacking)} rules that need mechanics, and one draft is of at most {MOST_RULES}.")
    return Request(title, text, [_wanted(store, it.number, it.new.text, not it.old) for it in lacking if it.new])


def _wanted(store: Store, number: int, text: str, new: bool) -> Wanted:
    """The prompt holds only what every player can see."""
    names = declared.names_in_force(store.kernel.state, without=number)
    reference, examples = _guide()
    data = {"reference": reference, "examples": examples, "names": _names(names), "players": names.players[:50]}
    fence = "~" * max([4, *(len(run) + 1 for run in re.findall("~+", text))])
    return Wanted(number, text, new, Writer(store.folder).render("drafting/prompt", rule=text, fence=fence, **data))


def _names(names: Vocabulary) -> list[Name]:
    return [name for name in names.names.values() if name not in _OWN][:_MOST_NAMES]


def _guide() -> tuple[str, str]:
    """The guide from its advice on, and the rules of the cookbook without their games."""
    guide, cookbook = ((shipped.folder("docs") / f"{name}.md").read_text("utf-8") for name in ("language", "cookbook"))
    rules = re.findall(r"^### ([^\n]*)\n(?:(?!^###).)*?^```rule\n(.*?)^```", cookbook, re.DOTALL | re.MULTILINE)
    return guide.partition("## Say no more than the rule does\n")[2].strip(), "\n".join(
        f"{title}:\n```\n{rule}```\n" for title, rule in rules
    )
