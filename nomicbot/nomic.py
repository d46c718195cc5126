"""What a rule's mechanics import, as `nomic`. docs/rule-api.md is the guide.

This one file is the native module, the sandbox's module and the type checker's stub, so it keeps to the Python that
the sandbox knows. Players are named by nickname, times are seconds since the epoch, and stored values are None, bool,
int, str, and lists and string-keyed dicts of those.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Callable, NoReturn, TypeVar

if TYPE_CHECKING:
    E = TypeVar("E")
    F = TypeVar("F", bound=Callable[..., Any])


@dataclass
class Joined:
    player: str


@dataclass
class Left:
    player: str


@dataclass
class Lost:
    player: str


@dataclass
class HoldingChanged:
    """Heard once the action, deadline or duty that changed it is complete. `asset` is the plural name."""

    player: str
    asset: str
    old: int
    new: int


@dataclass
class CycleStarted:
    cycle: int


@dataclass
class CycleEnded:
    cycle: int


@dataclass
class WeekStarted:
    week: int


@dataclass
class WeekEnded:
    week: int


@dataclass
class RulesChanged:
    """Heard at the founding, and after all the changes of a proposal. `enacted` is true for a rule that is new."""

    enacted: bool


@dataclass
class Ruled:
    """A ruling has changed the gamestate."""

    text: str


@dataclass
class Ended:
    winners: list[str]


@dataclass
class Signal:
    """An event of a rule's own making. The bot fills in `rule`."""

    name: str
    data: dict[str, Any]
    rule: int = 0


@dataclass
class Proposed:
    proposal: int
    author: str


@dataclass
class Distributed:
    proposal: int
    author: str


@dataclass
class Closed:
    """The voting period has ended."""

    proposal: int


@dataclass
class Voted:
    """Heard at the close, so that it betrays no private vote."""

    proposal: int
    voter: str
    choice: str


@dataclass
class Resolving:
    proposal: int


@dataclass
class Adopted:
    """Heard before the proposal's own changes."""

    proposal: int
    author: str


@dataclass
class Rejected:
    proposal: int
    author: str


@dataclass
class Invoked:
    case: int
    invoker: str


@dataclass
class Selected:
    case: int
    judge: str


@dataclass
class Judged:
    case: int
    judge: str
    verdict: str


@dataclass
class Overdue:
    """The Judge has let the time for a judgement run out."""

    case: int
    judge: str


class Game:
    """The game as a hook sees it."""

    def __init__(self, call: Callable[[str, list[Any]], Any]) -> None:
        self._call = call

    def _ask(self, method: str, *arguments: Any) -> Any:
        return self._call(method, list(arguments))

    # Refusing

    def require(self, condition: object, reason: str) -> None:
        """Refuse unless the condition holds."""
        if not condition:
            self.refuse(reason)

    def refuse(self, reason: str) -> NoReturn:
        """Undo the whole action, and tell its sender why."""
        self._ask("refuse", reason)
        raise RuntimeError(reason)

    def decline(self) -> NoReturn:
        """The words fit this hook's phrase but mean something else: leave them to other rules, or to be talk."""
        self._ask("decline")
        raise RuntimeError("declined")

    # Time

    def now(self) -> int:
        return self._ask("now")

    def start(self) -> int:
        return self._ask("start")

    def cycle(self) -> int:
        """The length of a cycle."""
        return self._ask("cycle")

    def cycle_number(self) -> int:
        """The first cycle is 1."""
        return self._ask("cycle_number")

    def week_number(self) -> int:
        return self._ask("week_number")

    def next_cycle(self) -> int:
        return self._ask("next_cycle")

    def written(self, time: int) -> str:
        """A time as the Speaker writes it."""
        return self._ask("written", time)

    def schedule(self, name: str, key: int | str, at: int) -> None:
        """Set or move a deadline, at which this rule's `deadline(name)` hook is called with the key."""
        self._ask("schedule", name, key, at)

    def cancel(self, name: str, key: int | str) -> None:
        self._ask("cancel", name, key)

    def deadline(self, name: str, key: int | str) -> int | None:
        """When any rule's deadline falls, if it is still to come."""
        return self._ask("deadline", name, key)

    def owe(self, name: str, key: int | str, at: int | None = None, patient: bool = False) -> None:
        """Oblige the Speaker to call this rule's `duty(name)` hook. A patient duty first waits for delayed mail."""
        self._ask("owe", name, key, at, patient)

    # Players

    def players(self) -> list[str]:
        """In order of joining."""
        return self._ask("players")

    def player(self, name: str) -> str | None:
        """The present nickname of whoever has or had this one, if e is a player."""
        return self._ask("player", name)

    def person(self, name: str) -> str:
        """A key for whoever has or had this nickname, which lasts through leaving and renaming."""
        return self._ask("person", name)

    def admit(self, nickname: str | None) -> str:
        """Make the sender a player, under a nickname that nobody could confuse with another."""
        return self._ask("admit", nickname)

    def dismiss(self, player: str) -> None:
        """E ceases to be a player, and eir holdings are destroyed."""
        self._ask("dismiss", player)

    def lose(self, player: str) -> None:
        self._ask("lose", player)

    def end(self, winners: list[str]) -> None:
        self._ask("end", winners)

    # Holdings. Only players have any, so a grant to a leaver does nothing.

    def balance(self, player: str, asset: str) -> int:
        return self._ask("balance", player, asset)

    def grant(self, player: str, asset: str, amount: int) -> None:
        """A negative amount is a fine, and can take a holding below zero."""
        self._ask("grant", player, asset, amount)

    def spend(self, player: str, asset: str, amount: int) -> None:
        """Refuses to overdraw, and refuses a negative amount."""
        self._ask("spend", player, asset, amount)

    # Objects

    def get(self, kind: str, key: int | str, name: str, default: Any = None) -> Any:
        return self._ask("get", kind, key, name, default)

    def set(self, kind: str, key: int | str, name: str, value: Any) -> None:
        """An object exists while it has a property. None removes one."""
        self._ask("set", kind, key, name, value)

    def properties(self, kind: str, key: int | str) -> dict[str, Any]:
        return self._ask("properties", kind, key)

    def destroy(self, kind: str, key: int | str) -> None:
        self._ask("destroy", kind, key)

    def keys(self, kind: str, status: str | None = None) -> list[str]:
        """Of all objects of a kind, or of those whose "status" property is as given; numbers in ascending order."""
        return self._ask("keys", kind, status)

    def number(self, series: str) -> int:
        """The next number of a series, from 1. It stays with what caused it, however the past is corrected."""
        return self._ask("number", series)

    # Sealed values, which nobody else can read until a deadline has passed

    def seal(self, deadline: str, key: int | str, value: Any) -> None:
        """Set the actor's value, or with None withdraw it. For sealed actions only."""
        self._ask("seal", deadline, key, value)

    def sealed(self, deadline: str, key: int | str) -> Any:
        """The actor's own value. For sealed actions and queries only."""
        return self._ask("sealed", deadline, key)

    def unseal(self, deadline: str, key: int | str) -> dict[str, Any]:
        """Everyone's values by nickname, once the deadline has passed."""
        return self._ask("unseal", deadline, key)

    # Chance

    def random(self, below: int, label: str = "") -> int:
        """From 0 up to, but not including, `below`. A label tells apart the draws that one hook makes."""
        return self._ask("random", below, label)

    def choose(self, options: list[str], label: str = "") -> str:
        """An even draw. If the past is corrected, it stands as long as it is still among the options."""
        return self._ask("choose", options, label)

    # Rules

    def figure(self, figure: str, of: int = 1) -> int:
        """A figure in this rule's current text, times `of` and rounded up. A period is in seconds."""
        return self._ask("figure", figure, of)

    def value(self, name: str, **about: Any) -> Any:
        """The answer of the first rule, in order of precedence, that defines this and does not answer None."""
        return self._ask("value", name, about)

    def values(self, name: str, **about: Any) -> list[Any]:
        """Every rule's contribution that is not None, in order of precedence."""
        return self._ask("values", name, about)

    def emit(self, event: Any) -> None:
        """Raise a `Signal`, or an event that this rule `raises`."""
        self._ask("emit", event)

    def rules(self) -> list[int]:
        return self._ask("rules")

    def this_rule(self) -> int:
        """Its present number."""
        return self._ask("this_rule")

    def rule_text(self, number: int) -> str | None:
        return self._ask("rule_text", number)

    def file_proposal(self) -> int:
        """Number and record the proposal that the actor is making. For the "propose" action only."""
        return self._ask("file_proposal")

    def count_changes(self, text: str) -> dict[str, int]:
        """How many changes a proposal's text makes to "rules" and to "others", and how many parts are "unread"."""
        return self._ask("count_changes", text)

    def is_challenge(self, case: int) -> bool:
        """Whether the case is on a challenge to an application or a ruling."""
        return self._ask("is_challenge", case)

    def unlocks(self, proposal: int) -> bool:
        """Whether the proposal, adopted now, would make an immutable rule mutable."""
        return self._ask("unlocks", proposal)

    def enact(self, proposal: int) -> None:
        """Make the proposal's changes, once. For the rule that raises `Adopted` only."""
        self._ask("enact", proposal)

    # Words

    def in_public(self) -> bool:
        """Whether the action that is being taken was posted to the list."""
        return self._ask("in_public")

    def sentence(self) -> str:
        """All the words of the action that is being taken, from "I" on, for a hook that reads them itself."""
        return self._ask("sentence")

    def in_rules(self, word: str) -> bool:
        """Whether it is a whole run of letters in the text of a current rule, in any case."""
        return self._ask("in_rules", word)

    def in_word_list(self, word: str) -> bool:
        return self._ask("in_word_list", word)

    def known_words(self, words: list[str]) -> list[str]:
        """Those of the words that are in the rules or the word list, as they were given."""
        return self._ask("known_words", words)

    def words_from(self, prefix: str, letters: str) -> list[str]:
        """Words of the rules or the word list that are the prefix and then some of the letters, in any order.

        Each letter serves once. The words are in lower case, and sorted.
        """
        return self._ask("words_from", prefix, letters)

    # Mail

    def reply(self, text: str) -> None:
        """Add a line to the actor's receipt."""
        self._ask("reply", text)

    def announce(self, text: str) -> None:
        """Have the Speaker tell the list."""
        self._ask("announce", text)

    def tell(self, player: str, text: str) -> None:
        """Have the Speaker tell one player."""
        self._ask("tell", player, text)

    def post(self, template: str, to: str | None = None, **data: Any) -> None:
        """Send the notice templates/notices/TEMPLATE.txt. Those posted together share one message."""
        self._ask("post", template, to, data)

    def ask(self, about: str, question: str, answers: list[str]) -> None:
        """Put a question in the referee's queue, with rulings that would answer it."""
        self._ask("ask", about, question, answers)


class Rule:
    """A rule's hooks. `clause` ties one to a sentence of the text, from 1, so that it goes if that is swapped."""

    def __init__(self) -> None:
        self.functions: list[Callable[..., Any]] = []
        self.manifest: dict[str, list[Any]] = {"hooks": [], "figures": [], "assets": [], "raises": []}

    def _hook(self, kind: str, name: str, **details: Any) -> Callable[[F], F]:
        def add(function: F) -> F:
            self.functions.append(function)
            self.manifest["hooks"].append({"kind": kind, "name": name, **details})
            return function

        return add

    def action(
        self,
        name: str,
        *phrases: str,
        private: bool = False,
        sealed: bool = False,
        anyone: bool = False,
        fallback: bool = False,
        clause: int = 0,
    ) -> Callable[[F], F]:
        """`hook(game, actor, **slots)`, by announcement. Help shows the first phrase.

        It may also be done in `private`; is `sealed`, like a ballot; is open to `anyone`, player or not; or is only a
        `fallback`, tried when no other rule knows the words.
        """
        flags = {"private": private, "sealed": sealed, "anyone": anyone, "fallback": fallback}
        return self._hook("action", name, phrases=list(phrases), clause=clause, **flags)

    def veto(self, action: str, clause: int = 0) -> Callable[[F], F]:
        """`hook(game, actor, **slots)`, before the action: returns a reason to stop it, or None. May charge a fee."""
        return self._hook("veto", action, clause=clause)

    def on(self, event: type[E], clause: int = 0) -> Callable[[Callable[[Game, E], None]], Callable[[Game, E], None]]:
        return self._hook("on", event.__name__, clause=clause)

    def define(self, name: str, clause: int = 0) -> Callable[[F], F]:
        """`hook(game, **about)`, read-only, for `Game.value`."""
        return self._hook("define", name, clause=clause)

    def contribute(self, name: str, clause: int = 0) -> Callable[[F], F]:
        """`hook(game, **about)`, read-only, for `Game.values`."""
        return self._hook("contribute", name, clause=clause)

    def deadline(self, name: str, clause: int = 0) -> Callable[[F], F]:
        """`hook(game, key)`, with the key as a string."""
        return self._hook("deadline", name, clause=clause)

    def duty(self, name: str, clause: int = 0) -> Callable[[F], F]:
        """`hook(game, key)` returns what the Speaker found. If a corrected past alters that, e does the duty anew."""
        return self._hook("duty", name, clause=clause)

    def setting(self, name: str) -> Callable[[F], F]:
        """`hook(game, owner, value)`, for a proposal or ruling that says "set OWNER's NAME to VALUE"."""
        return self._hook("setting", name)

    def query(self, *phrases: str) -> Callable[[F], F]:
        """`hook(game, actor, **slots)`, read-only, returns the answer to a private question."""
        return self._hook("query", phrases[0], phrases=list(phrases))

    def report(self, title: str, office: str = "speaker") -> Callable[[F], F]:
        """`hook(game)`, read-only, returns a section of that officer's weekly report."""
        return self._hook("report", title, office=office)

    def figure(self, unit: str, place: int = 0) -> str:
        """Name a figure in the text for `Game.figure`: the first (0), second (1)... that has this unit.

        The unit is "period", "%", a noun such as "points", or "" for any number. "points?" may go unsaid.
        """
        self.manifest["figures"].append([unit, place])
        return f"{unit} {place}"

    def asset(self, singular: str, plural: str) -> None:
        """Declare a currency, so that reports list it and proposals can grant it."""
        self.manifest["assets"].append([singular, plural])

    def raises(self, *events: type[Any]) -> None:
        """Claim events. Of the rules that claim one, only the first in precedence can raise it."""
        self.manifest["raises"].extend([event.__name__ for event in events])
