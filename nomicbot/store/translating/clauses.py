"""Whole sentences."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from nomicbot.meaning.language import effects as e
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as s
from nomicbot.meaning.language.phrases import Act, Select, Variable
from nomicbot.meaning.language.sentences import Sentence
from nomicbot.readers.rules.short_forms import expansions as x
from nomicbot.readers.rules.short_forms.expansions import A_CASE, A_PLAYER, A_PROPOSAL
from nomicbot.readers.rules.short_forms.powers import PROPOSAL
from nomicbot.store.translating.deeds import effects
from nomicbot.store.translating.powers import action, limit
from nomicbot.store.translating.terms import ACTOR, AUTHOR, BALLOTS, Old, Scope, all_of, length, title

_EVENTS = {
    "adopted": [Act("adopt", None, (A_PROPOSAL,))],
    "rejected": [Act("reject", None, (A_PROPOSAL,))],
    "resolved": [Act("adopt", None, (A_PROPOSAL,)), Act("reject", None, (A_PROPOSAL,))],
    "distributed": [Act("distribute", None, (A_PROPOSAL,))],
    "proposed": [Act("submit", A_PLAYER, (A_PROPOSAL,))],
    "voted": [Act("vote on", A_PLAYER, (A_PROPOSAL,))],
    "joined": [Act("join", A_PLAYER)],
    "left": [Act("leave", A_PLAYER)],
    "became": [Act("become", A_PLAYER)],
    "ceased": [Act("cease", A_PLAYER)],
    "invoked": [Act("invoke", A_PLAYER, (A_CASE,))],
    "selected": [Act("select", None, (A_PLAYER, A_CASE))],
    "judged": [Act("judge", A_PLAYER, (A_CASE,))],
    "overdue": [Act("fail to judge", A_PLAYER, (A_CASE,))],
    "enacted": [Act("enact", None, (p.ThisRule(),))],
    **{
        f"{period} {edge}": [Act(f"{period} {edge}s")]
        for period in ("cycle", "day", "week")
        for edge in ("start", "end")
    },
}
_RESTRICTED = {
    "propose": Act("submit", A_PLAYER, (A_PROPOSAL,)),
    "vote": Act("vote on", A_PLAYER, (A_PROPOSAL,)),
    "change vote": Act("change vote", A_PLAYER, (A_PROPOSAL,)),
    "invoke": Act("invoke", A_PLAYER),
    "judge": Act("judge", A_PLAYER),
    "register": Act("join", A_PLAYER),
    "forfeit": Act("leave", A_PLAYER),
    "be Judge": Act("select", None, (A_PLAYER, A_CASE)),
}


def translated(clauses: list[Old], wordings: Mapping[str, str]) -> tuple[Sentence, ...]:
    """`wordings` are those that were stored for the rule, each with the name of its action."""
    return tuple(dict.fromkeys(_sentences(sorted(clauses, key=_place), wordings)))


def _place(old: Old) -> int:
    """A bound on quorum answers before the quorum. A threshold looks after players have had what they start with."""
    return -1 if "bound" in old else old.get("event") == "always"


def _sentences(clauses: list[Old], wordings: Mapping[str, str]) -> Iterator[Sentence]:
    for old in clauses:
        match old["type"]:
            case "Currency":
                yield s.Currency(old["singular"], old["plural"])
            case "Trigger":
                yield from _trigger(old)
            case "Power":
                yield from action(old, wordings)
            case "Endowment":
                amount = Scope(joining=True).amount(old["amount"])
                yield from x.starting_with(old["asset"], amount, newcomers=old.get("newcomers", False))
            case "Roster" | "Seats" | "Exclusive":
                yield from _status(old, clauses)
            case "Restriction":
                yield from _restriction(old)
            case "Provision":
                yield from _provision(old["name"], old.get("value", True))
            case _:
                yield from _procedure(old)


def _trigger(old: Old) -> Iterator[Sentence]:
    event, about, actors = old["event"], old.get("about", {}), old.get("actors", {"role": "actor"})
    of_a_proposal = event in ("adopted", "rejected", "resolved", "distributed")
    scope = Scope(AUTHOR if of_a_proposal else ACTOR, joining=event == "joined")
    limits = tuple(map(limit, old.get("quotas", [])))
    if event == "always":
        wins = any(change.get("how") == "win" for deed in old["deeds"] for change in deed["changes"])
        looking = replace(scope, deciding=wins)
        who = looking.who(old.get("actors") or old["deeds"][0]["who"], ACTOR)
        yield s.Whenever(
            p.Exists(who, all_of(*looking.conditions(old)) if "conditions" in old else None),
            effects(old["deeds"], scope),
            limits=limits,
        )
        return
    if actors.get("role", "each") == "each":
        each = replace(scope, actor=scope.fresh())
        assert isinstance(each.actor, Variable)
        done = effects(old["deeds"], each)
        done = (e.If(all_of(*each.conditions(old)), done),) if "conditions" in old else done
        tests, done = [], (e.ForEach(scope.who(actors, each.actor), done),)
    else:
        scope = replace(scope, actor=scope.role(actors["role"]))
        tests, done = [*scope.includes(actors, scope.actor), *scope.conditions(old)], effects(old["deeds"], scope)
    if event == "crossed":
        crossing = p.Exists(Select(ACTOR.name, "player", (scope.test(about, ACTOR),)))
        yield s.Whenever(crossing, (e.If(all_of(*tests), done),) if tests else done, changes=True, limits=limits)
        return
    for act in _EVENTS[event]:
        act = Act(act.verb, act.subject, act.arguments, about.get("name", ""))
        yield s.Trigger(act, done, all_of(*tests) if tests else None, limits=limits)


def _status(old: Old, clauses: list[Old]) -> Iterator[Sentence]:
    if old["type"] == "Exclusive":
        yield from x.exclusive([status["name"] for status in old["statuses"]], switching=old.get("switching", False))
        return
    status = title(old["status"])
    if old["type"] == "Seats":
        yield x.seats(status.name, old["most"])
    elif "holders" in old:
        fitting = all_of(*Scope().includes(old["holders"], ACTOR))
        yield s.Adjective("player", status.name, ACTOR.name, fitting, listed=True)
    else:
        seats = max(
            (it["most"] for it in clauses if it["type"] == "Seats" and it["status"] == old["status"]), default=1
        )
        yield x.declaration(status, office=status.kind == "office" and seats == 1)


def _restriction(old: Old) -> Iterator[Sentence]:
    scope, quotas = Scope(), old.get("quotas", [])
    act = _RESTRICTED.get(old["action"], Act(old["action"], A_PLAYER))
    if old["action"] == "vote":
        act = Act(BALLOTS[old.get("choice", "any")], A_PLAYER, (A_PROPOSAL,))
    tests = scope.includes(old.get("who", {}), ACTOR)
    who = Select(ACTOR.name, "player", tuple(tests))
    if not quotas and "price" not in old:
        yield s.Bar(act, all_of(*tests) if tests else None)
    terms: list[s.Term] = []
    for quota in quotas:
        if quota["period"] == "time":
            yield x.unresolved_at_most(p.Number(quota["most"]), who)
        else:
            terms.append(limit(quota))
    if "price" in old:
        terms.append(s.Price(old["price"]["asset"], scope.amount(old["price"]["amount"])))
    if terms:
        yield s.Only(Act(act.verb, who, act.arguments), tuple(terms))


def _provision(name: str, value: bool) -> Iterator[Sentence]:
    match name:
        case "titles":
            yield x.needing_a_title()
        case "public votes" | "private votes":
            yield x.voting_only(in_public=name == "public votes")
        case "ties pass":
            yield x.ties_pass()
        case "may vote":
            pass
        case _:
            yield s.Provision(name, value)  # type: ignore[arg-type]


def _procedure(old: Old) -> Iterator[Sentence]:
    scope = Scope()
    match old["type"]:
        case "Majority":
            if old.get("instead"):
                yield x.any_vote_for_passes()
            yield x.adopted_only_if(all_of(*scope.conditions(old)))
        case "Quorum":
            yield x.quorum(scope.amount(old["amount"]), old.get("bound", ""))
        case "DefaultVote":
            yield s.DefaultVote(PROPOSAL.name, scope.who(old["who"]), old["choice"])
        case "Weight":
            extra = scope.amount(old["amount"])
            extra = extra if old.get("extra") else p.Arithmetic("minus", extra, p.Number(1))
            yield from x.extra_votes(extra, *scope.includes(old["who"], ACTOR))
        case "Bench":
            yield x.candidates(scope.who(old["who"] | {"random": False}), old.get("which", ""))
        case "Victory":
            yield s.Formula("", "winners", p.PLAYERS, Scope(deciding=True).who(old["who"]))
        case "Length" if old["name"] == "cycle":
            yield s.Formula("", "cycle length", p.LENGTH, length(old))
        case "Length":
            yield s.Formula("proposal", "voting period", p.LENGTH, length(old), PROPOSAL.name)
