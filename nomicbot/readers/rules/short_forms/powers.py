"""An action that is named for what it does, with no verb of its own: `A player can give points to another player.`"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from nomicbot.meaning.language import effects as e
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.phrases import Phrase, Select, Variable
from nomicbot.readers.rules.short_forms import lots
from nomicbot.readers.rules.short_forms.lots import LOTS, Figure

TOTAL = Variable("total")
"""What a limit on the total adds up."""
PROPOSAL, _SIDE = Variable("_proposal"), Variable("_way")
Deed = Literal[
    "", "give", "take", "gain", "lose", "set", "roll", "become", "cease", "win", "lose the game", "leave", "withdraw",
    "buy votes",
]  # fmt: skip


class Title(NamedTuple):
    """A status, and how it is spoken of: a Monk, Asleep, the Mayor, the Red team, the Guild."""

    name: str
    kind: str = "noun"

    @property
    def joined(self) -> bool:
        return self.kind in ("team", "group")

    def __str__(self) -> str:
        if self.kind == "noun":
            return f"{'an' if self.name[0].lower() in 'aeiou' else 'a'} {self.name}"
        return self.name if self.kind == "adjective" else f"the {self.name}{' team' * (self.kind == 'team')}"


class Point(NamedTuple):
    """The change that an action is known by. It is `targeted` if it is done to another player."""

    deed: Deed = ""
    asset: str = ""
    amount: Phrase | None = None
    title: Title = Title("?")
    targeted: bool = False
    stages: tuple[str, ...] = ("open",)
    """Those at which a proposal can be withdrawn, or have votes bought."""


class Power(NamedTuple):
    """An amount that the player chooses is `LOTS`, which `least` and `most` bound.

    `verb` is a name that the rule gives to the action, and `wording` an announcement that it quotes.
    """

    who: Select
    point: Point = Point()
    effects: tuple[e.Effect, ...] = ()
    target: Select | None = None
    prices: tuple[core.Price, ...] = ()
    terms: tuple[core.Term, ...] = ()
    least: int = 1
    most: Phrase | None = None
    verb: str = ""
    wording: str = ""

    @property
    def name(self) -> str:
        point = self.point
        match point.deed:
            case _ if self.verb:
                return self.verb
            case "give" | "take" | "set":
                return f"{point.deed} {point.asset}"
            case "gain":
                return f"{'award' if point.targeted else 'buy' if self.prices else 'claim'} {point.asset}"
            case "lose":
                return f"{'deduct' if point.targeted else 'destroy'} {point.asset}"
            case "become":
                return f"{'appoint' if point.targeted else 'join' if point.title.joined else 'become'} {point.title}"
            case "cease":
                return f"{'leave' if point.title.joined else 'cease to be'} {point.title}"
            case "":
                return f"spend {self.prices[0].asset}" if self.prices else "act"
        return {"withdraw": "withdraw a proposal", "lose the game": "lose"}.get(point.deed, point.deed)

    @property
    def repeats(self) -> bool:
        """Whether it is an exchange at a fixed rate, which can be made several times at once."""
        amounts = (self.point.amount, *(price.amount for price in self.prices))
        fixed = all(isinstance(amount, p.Number) and amount.value > 0 for amount in amounts)
        return bool(self.prices) and self.point.deed in ("gain", "lose", "buy votes") and fixed


def expanded(power: Power, wordings: Sequence[str]) -> Iterator[core.Sentence]:
    point, repeats = power.point, power.repeats
    prices = [replace(price, amount=lots.times(price.amount)) if repeats else price for price in power.prices]
    figures = [Figure(slot, price.amount, price.asset) for slot, price in zip(("cost", "also"), prices, strict=False)]
    if point.amount:
        figures.append(Figure("amount", lots.times(point.amount) if repeats else point.amount, point.asset or "votes"))
    arguments = _arguments(power, figures)
    most = power.most or (p.Number(lots.MOST_AT_ONCE) if repeats else None)
    terms = (
        *_requirements(power),
        *lots.checks(figures, power.least, most),
        *(_counted(term) if repeats else term for term in power.terms),
        *prices,
    )
    parameters = tuple(core.Parameter(p.Type(argument.kind)) for argument, _ in arguments)
    # Each way of buying votes counts only its own, or two rules that sell them would double every one.
    price = "".join(f" {each.asset} {getattr(each.amount, 'value', '')}" for each in power.prices)
    key = f"{power.name}({price.strip()})" if point.deed == "buy votes" else f"{power.name}()"
    verb = core.declared_verb(power.verb, parameters) if power.verb else core.Verb(key, power.name, parameters)
    yield core.Action(
        verb,
        power.who,
        tuple(argument for argument, _ in arguments),
        terms,
        _repeated(power.effects) if repeats else power.effects,
        tuple(wordings),
        tuple(default for _, default in arguments),
    )
    if point.deed == "buy votes":
        yield core.Provision("may buy votes")
        yield _bought(verb)


def _counted(term: core.Term) -> core.Term:
    """Each lot is one use."""
    return replace(term, total=LOTS.name) if isinstance(term, core.Limit) and not term.total else term


def _repeated(effects: tuple[e.Effect, ...]) -> tuple[e.Effect, ...]:
    match effects:
        case (e.Do(p.Act(arguments=(p.Number() as amount,)) as act),):
            return (e.Do(replace(act, arguments=(lots.times(amount),))),)
    return (e.Repeat(LOTS, effects),) if effects else ()


def _arguments(power: Power, figures: list[Figure]) -> list[tuple[Select, Phrase | None]]:
    """Each with what it is when no wording names it."""
    point, actor, found = power.point, Variable(power.who.variable), list[tuple[Select, Phrase | None]]()
    if target := power.target:
        other = p.Not(p.Among(Variable(target.variable), actor))
        needed = point.deed in ("give", "take") and other not in target.where
        found.append((replace(target, where=(*target.where, *[other] * needed)), None))
    if point.deed in ("withdraw", "buy votes"):
        own = [p.Among(p.Property("proposal", "author", PROPOSAL), actor)] * (point.deed == "withdraw")
        stages = tuple(p.Is(PROPOSAL, stage, "proposal") for stage in point.stages)
        proposal = Select(PROPOSAL.name, "proposal", (*own, p.Or(stages) if stages[1:] else stages[0]))
        found.append((proposal, lots.one_proposal(proposal)))
    if lots.varies(tuple(figure.amount for figure in figures)):
        unstated = lots.all_of_it(p.Holding(point.asset, actor)) if point.deed == "give" else lots.ONE
        found.append((Select(LOTS.name, "number"), lots.stated_lots(figures, unstated)))
    if point.deed == "buy votes":
        side = p.Conditional(p.Exists(Variable("side")), Variable("side"), p.Text(("any",)))
        known = p.Or(tuple(p.Compare(_SIDE, "=", p.Text((word,))) for word in ("any", "for", "against")))
        found.append((Select(_SIDE.name, "text", (known,)), side))
    if figures:
        sure = [figure.amount for figure in figures if not lots.is_drawn(figure.amount)]
        found.append((Select(TOTAL.name, "number"), sure[-1] if sure else lots.ONE))
    return found


def _requirements(power: Power) -> Iterator[core.Requirement]:
    point = power.point
    holder = Variable((power.target if point.targeted and power.target else power.who).variable)
    whom = "that player" if point.targeted else "e"
    held = f"{'on ' if point.title.kind == 'team' else 'in ' * point.title.joined}{point.title}"
    if point.deed == "cease":
        yield core.Requirement(p.Is(holder, point.title.name), (f"{whom} is {held}",))
    elif point.deed == "become":
        yield core.Requirement(p.Not(p.Is(holder, point.title.name)), (f"{whom} is not already {held}",))
    elif point.deed == "buy votes":
        yield core.Requirement(p.Provided("may buy votes"), ("no rule that takes precedence allows only one vote",))


def taking(who: Phrase, title: Title, length: Phrase | None = None) -> tuple[e.Effect, ...]:
    """A bar only skips an effect, so the action must see for itself that the status was taken."""
    taken = e.Do(p.Act("become", who, (length,) if length else (), title.name))
    return taken, e.Require(p.Is(who, title.name), f"the rules let em have the status {title.name}")


def _bought(verb: core.Verb) -> core.Sentence:
    """Votes that were bought for one side count only on that side."""
    voter = Variable("voter")
    sides = [
        p.And((p.Compare(_SIDE, "=", p.Text((side,))), p.Did(p.Act(f"vote {side}", voter, (PROPOSAL,)))))
        for side in ("for", "against")
    ]
    way = Select(_SIDE.name, "text", (p.Or((p.Compare(_SIDE, "=", p.Text(("any",))), *sides)),))
    between = [None] * (len(verb.parameters) - 3)
    act = p.Act(verb.key, voter, (PROPOSAL, *between, way, Select(TOTAL.name, "number")))
    return core.Formula("player", "extra votes", p.NUMBER, p.Times(act, total=TOTAL), voter.name, PROPOSAL.name)
