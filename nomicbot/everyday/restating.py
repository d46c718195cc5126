"""Clauses in plain words, so that players can see what the bot took a rule to mean."""

from msgspec.structs import replace

from nomicbot import times
from nomicbot.everyday import clauses, terms
from nomicbot.everyday.actions import titled
from nomicbot.everyday.clauses import Change, Clause, Deed, Quota, Restriction
from nomicbot.everyday.names import singular
from nomicbot.everyday.terms import Amount, Condition, Status, Test, Who
from nomicbot.everyday.tokens import third_person

_OPS = {"<": "less than", "<=": "at most", "=": "exactly", ">=": "at least", ">": "more than"}
_ROLES = {
    "each": "each player",
    "actor": "that player",
    "target": "a player whom e names",
    "author": "the author",
    "judge": "the Judge",
    "invoker": "the invoker",
    "last judge": "the latest Judge",
}
_VARIABLES = {
    "chosen": "a chosen number",
    "rolled": "the roll",
    "proposal": "the proposal's number",
    "cycle": "the cycle's number",
}
_DAY = "day (counted from the start of the game)"
_EVENTS = {
    "adopted": "When a proposal is adopted",
    "rejected": "When a proposal is rejected",
    "resolved": "When a proposal is adopted or rejected",
    "proposed": "When a player submits a proposal",
    "distributed": "When a proposal is distributed",
    "voted": "When voting on a proposal closes, for each player who voted",
    "joined": "When a player joins",
    "left": "When a player leaves",
    "invoked": "When a player invokes judgement",
    "selected": "When a Judge is selected",
    "judged": "When a Judge gives a judgement in time",
    "overdue": "When a Judge's time runs out",
    "cycle start": "At the start of each cycle",
    "cycle end": "At the end of each cycle",
    "day start": f"At the start of each {_DAY}",
    "day end": f"At the end of each {_DAY}",
    "week start": "At the start of each week",
    "week end": "At the end of each week",
    "enacted": "When this rule is enacted",
    "always": "At any moment",
}
_PROVISIONS = {
    "may vote": ("A player can vote FOR or AGAINST", ""),
    "may abstain": ("A player can vote to abstain", "Nobody can vote to abstain"),
    "may change vote": ("A player can change eir vote while voting is open", "A vote cannot be changed"),
    "may retract vote": ("A player can retract eir vote while voting is open", "A vote cannot be retracted"),
    "abstentions count": ("An abstention counts towards quorum", "An abstention does not count towards quorum"),
    "public votes": ("A vote must be posted to the list", ""),
    "private votes": ("A vote must be sent privately to the Speaker", ""),
    "ties pass": ("A tied vote is enough to adopt a proposal", ""),
    "titles": ("A proposal with no title is refused", ""),
    "needs quorum": ("A proposal must reach quorum", "A proposal need not reach quorum"),
}
_ACTIONS = {"propose": "submit a proposal", "invoke": "invoke judgement", "change vote": "change eir vote"}
_STAGES = {"pending": "it is distributed", "open": "voting closes", "closed": "it is resolved"}


def amount(value: Amount) -> str:
    match value:
        case terms.Number(number):
            return str(number)
        case terms.Scaled(part, times, over):
            return f"{times} times {_inner(part)}" if over == 1 else f"{times}/{over} of {_inner(part)}"
        case terms.Pair("plus" | "minus" as how, left, right):
            return f"{amount(left)} {how} {_inner(right)}"
        case terms.Pair(how, left, right):
            return f"the {how} of {_inner(left)} and {_inner(right)}"
        case terms.Rounded(part, how):
            return f"{amount(part)}, rounded {how}"
        case terms.Dice(sides, count):
            return f"a roll of {count}d{sides}"
        case terms.Holding(asset, role):
            return f"eir {asset}" if role == "subject" else f"{_ROLES[role]}'s {asset}"
        case terms.Statistic(which, asset, among):
            return f"the {which} holding of {asset}" + (f" among {_plural(among)}" if among.tests else "")
        case terms.Count(counted):
            return f"the number of {_plural(counted)}"
        case terms.Votes(choice):
            return {"any": "the votes cast", "abstain": "the abstentions"}.get(choice, f"the votes {choice.upper()}")
        case terms.Variable(name):
            return _VARIABLES.get(name, f"the number of {name} of voting")


def _inner(value: Amount) -> str:
    return f"({amount(value)})" if isinstance(value, terms.Pair | terms.Rounded) else amount(value)


def _quantity(asset: str, value: Amount) -> str:
    if isinstance(value, terms.Number):
        return f"{value.value} {singular(asset) if value.value == 1 else asset}"
    return f"a chosen number of {asset}" if value == terms.CHOSEN else f"{asset} equal to {amount(value)}"


def _being(status: Status) -> str:
    return {"team": "on ", "group": "in "}.get(status.kind, "") + titled(status)


def _test(test: Test, denied: bool = False) -> str:
    has, is_ = ("does not have", "is not") if denied else ("has", "is")
    match test:
        case terms.Holds(asset, op, value):
            if isinstance(value, terms.Number):
                return f"{has} {_OPS[op].replace('less', 'fewer')} {_quantity(asset, value)}"
            return f"{has} {asset} that come to {_OPS[op]} {_inner(value)}"
        case terms.Extreme(asset, most, _, alone):
            return f"{has} the {'most' if most else 'fewest'} {asset} ({'with no tie' if alone else 'ties included'})"
        case terms.Has(statuses):
            return f"{is_} {' or '.join(map(_being, statuses))}"
        case terms.Cast(choice):
            way = {"any": "", "winning": " on the winning side", "losing": " on the losing side"}.get(
                choice, f" {choice.upper()}"
            )
            return ("did not vote" if denied else "voted") + way
        case terms.Among(Who("each", tests)) if tests:
            return _test(terms.Not(tests), not denied) if tests[1:] else _test(tests[0], denied)
        case terms.Among(among):
            return f"{is_} {who(among).replace('each ', 'a ', 1)}"
        case terms.Named(nickname):
            return f"{is_} {nickname}"
        case terms.Not((inner,)):
            return _test(inner, not denied)
        case terms.Not(tests) | terms.Either(tests):
            inverted = denied != isinstance(test, terms.Not)
            return f"({(' and ' if denied else ' or ').join(_test(inner, inverted) for inner in tests)})"


def _tests(tests: tuple[Test, ...]) -> str:
    words = [
        f"{'among those ' if place and not getattr(test, 'overall', True) else ''}{_test(test)}"
        for place, test in enumerate(tests)
    ]
    return " and ".join(words)


def who(players: Who) -> str:
    head = "one random player" if players.random else _ROLES[players.role]
    if players.role == "each" and players.tests[-1:] == (terms.Not((terms.Among(terms.ACTOR),)),):
        return who(replace(players, tests=players.tests[:-1])).replace(" player", " other player", 1)
    if not players.tests:
        return head
    return f"{head} who {_tests(players.tests)}" if players.role == "each" else f"{head} (if e {_tests(players.tests)})"


def _plural(players: Who) -> str:
    return f"players (each who {_tests(players.tests)})" if players.tests else "players"


def _condition(condition: Condition) -> str:
    match condition:
        case terms.Compare(left, op, right):
            return (
                f"{amount(left)} {'come' if isinstance(left, terms.Votes) else 'comes'} to {_OPS[op]} {amount(right)}"
            )
        case terms.Exists(Who(role, tests)):
            return f"{'some player' if role == 'each' else _ROLES[role]} {_tests(tests) or 'exists'}"
        case terms.Verdict(verdicts):
            return f"the judgement is {' or '.join(verdicts)}"
        case terms.Quorate():
            return "it reached quorum"
        case terms.Unless((terms.Exists(Who("each", tests)),)):
            return f"nobody {_tests(tests)}"
        case terms.Unless(inner):
            return f"it is not so that ({conditions(inner)})"


def conditions(all_of: tuple[Condition, ...]) -> str:
    return " and ".join(map(_condition, all_of))


def quota(limit: Quota) -> str:
    count = f"{limit.most} in total" if limit.total else {1: "once", 2: "twice"}.get(limit.most, f"{limit.most} times")
    if limit.period == "time":
        return f"{limit.most} unresolved at a time"
    period = _DAY if limit.period == "day" else limit.period
    return f"{count} per {period} for {'all players together' if limit.shared else 'each player'}"


def _length(seconds: int, cycles: int) -> str:
    return times.spoken(seconds) if seconds else f"{cycles} cycle{'s' * (cycles != 1)}"


def _change(change: Change) -> str:
    """With its verb in the plain form."""
    match change:
        case clauses.Gain(asset, value, loss, bound):
            limit = "" if bound is None else f" (but not past {bound})"
            return f"{'lose' if loss else 'gain'} {_quantity(asset, value)}{limit}"
        case clauses.Spend(asset, value):
            return f"spend {_quantity(asset, value)}"
        case clauses.Set(asset, value):
            return f"get eir {asset} set to {amount(value)}"
        case clauses.Give(asset, value, other, taking):
            return f"{'take' if taking else 'give'} {_quantity(asset, value)} {'from' if taking else 'to'} {who(other)}"
        case clauses.Roll(dice):
            return f"roll {dice.count}d{dice.sides}"
        case clauses.Take(status, ousting, term):
            verb = "join" if status.kind in ("team", "group") else "become"
            lasting = f" for {_length(term.seconds, term.cycles)}" if term else ""
            return f"{verb} {titled(status)}{lasting}{' in place of its holder' if ousting else ''}"
        case clauses.Leave(status):
            return f"cease to be {_being(status)}"
        case clauses.Finish(how):
            return "win (which ends the game)" if how == "win" else f"{how} the game"
        case clauses.Withdraw(stages):
            since = "" if "pending" in stages else " once it is distributed,"
            return f"withdraw eir own proposal{since} until {_STAGES[stages[-1]] if stages else 'it is made'}"
        case clauses.AddVotes(value):
            return f"add {amount(value)} to the weight of eir vote on an open proposal"


def _deed(deed: Deed) -> str:
    verbs = [
        f"{third_person(verb)} {rest}" for verb, _, rest in (_change(change).partition(" ") for change in deed.changes)
    ]
    return f"{'then ' if deed.later else ''}{who(deed.who)} {' and '.join(verbs)}{_provided(deed.conditions)}"


def _provided(all_of: tuple[Condition, ...], quotas: tuple[Quota, ...] = ()) -> str:
    return (f", if {conditions(all_of)}" if all_of else "") + "".join(f", at most {quota(limit)}" for limit in quotas)


def _trigger(trigger: clauses.Trigger) -> str:
    match trigger.about:
        case terms.Holds():
            when = f"When a player comes to have {_test(trigger.about).removeprefix('has ')}"
        case Status():
            when = f"When a player {'comes' if trigger.event == 'became' else 'ceases'} to be {_being(trigger.about)}"
        case _:
            when = _EVENTS[trigger.event]
    if (actors := trigger.actors) and actors != terms.ACTOR:
        when += f", if e {_tests(actors.tests)}" if actors.role == "actor" else f", for {who(actors)}"
    return f"{when}{_provided(trigger.conditions, trigger.quotas)}, {'; and '.join(map(_deed, trigger.deeds))}"


def _power(power: clauses.Power) -> str:
    own = [
        _change(change)
        for deed in power.deeds
        if deed.who == terms.ACTOR and not deed.conditions
        for change in deed.changes
    ]
    rest = [_deed(deed) for deed in power.deeds if deed.who != terms.ACTOR or deed.conditions]
    verbs = " and ".join(filter(None, [power.verb, *own])) or "act"
    how = f' ("I {power.wording}")' if power.wording else ""
    text = f"By announcement{how}, {who(power.who).replace('each', 'a', 1)} can {verbs}"
    text += f", so that {'; and '.join(rest)}" if rest else ""
    text += _provided(power.conditions, power.quotas)
    text += f". The number is at most {amount(power.ceiling)}" if power.ceiling else ""
    if power.most is not None or power.least != 1:
        text += f". The number is at least {power.least}" + ("" if power.most is None else f" and at most {power.most}")
    return text + (
        f". E can name {who(power.target).replace('each', 'any', 1)}" if power.target and power.target.tests else ""
    )


def restriction(clause: Restriction) -> str:
    action = _ACTIONS.get(clause.action, clause.action) + (
        "" if clause.choice == "any" else f" {clause.choice.upper()}"
    )
    subject = who(clause.who).replace("each", "a", 1)
    action += " on eir own proposal" if clause.who.role == "author" else ""
    if not clause.quotas and not clause.price:
        return f"{subject} cannot {action}"
    price = f" only by spending {_quantity(clause.price.asset, clause.price.amount)}" if clause.price else ""
    return f"{subject} can {action}{price}{_provided((), clause.quotas)}"


def _clause(clause: Clause, seated: set[Status]) -> str:
    match clause:
        case clauses.Trigger():
            return _trigger(clause)
        case clauses.Power():
            return _power(clause)
        case clauses.Currency(_, plural):
            return f"Players can hold {plural}, a currency"
        case clauses.Endowment(asset, value, newcomers):
            return f"Each {'new player' if newcomers else 'player, old or new,'} starts with {_quantity(asset, value)}"
        case clauses.Roster(status, None):
            ousts = "; whoever takes it replaces its holder" if status.kind == "office" and status not in seated else ""
            return f"The reports show who is {_being(status)}{ousts}"
        case clauses.Roster(status, Who() as holders):
            return f"At any moment, {who(holders)} is {_being(status)}"
        case clauses.Seats(status, most):
            return f"At most {most} can be {_being(status)} at a time"
        case clauses.Exclusive(statuses, switching):
            return f"Nobody has more than one of {', '.join(s.name for s in statuses)}" + (
                "; taking one gives up the others" if switching else ""
            )
        case Restriction():
            return restriction(clause)
        case clauses.Provision(name, value):
            return _PROVISIONS[name][not value]
        case clauses.Majority(needs, instead):
            usual = "In place of a simple majority" if instead else "Besides a simple majority"
            return f"{usual}, a proposal is adopted only if {conditions(needs)}"
        case clauses.Quorum(value, bound):
            return f"Quorum is {f'as usual, but at {bound} ' if bound else ''}{amount(value)}"
        case clauses.DefaultVote(voters, choice):
            return f"Unless e votes, {who(voters)} is counted as voting {choice.upper()}"
        case clauses.Weight(voters, value, extra):
            return f"The vote of {who(voters)} weighs {amount(value)}{' more' if extra else ''}"
        case clauses.Bench(judges, which):
            judge = "Every Judge" if which == "all" else f"A {which} Judge"
            return f"{judge} is drawn from {who(replace(judges, random=False))}"
        case clauses.Victory(winners):
            return f"When the game has run its course, {who(winners)} wins"
    assert isinstance(clause, clauses.Length)
    return f"A {clause.name} lasts {_length(clause.seconds, clause.cycles)}"


def restated(compiled: list[Clause]) -> list[str]:
    seated = {seats.status for seats in terms.find(clauses.Seats, compiled)}
    return [f"{text[0].upper()}{text[1:]}." for text in (_clause(clause, seated) for clause in compiled)]
