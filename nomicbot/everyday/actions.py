"""What a power is called, and the ways in which a player may announce it."""

from nomicbot.everyday.clauses import (
    AddVotes,
    Change,
    Finish,
    Gain,
    Give,
    Leave,
    Power,
    Roll,
    Set,
    Spend,
    Take,
    Withdraw,
)
from nomicbot.everyday.names import TEAMS, singular
from nomicbot.everyday.terms import CHOSEN, POINTS, Dice, Status, find, walk

_SPEND = "spend|pay|use|destroy|burn|sacrifice|redeem|eat|consume|expend"
_PAYMENT = "bonus|income|allowance|stipend|salary|wage|reward|dividend|pay|grant|pension|welfare|handout|subsidy"
_REGULAR = "[daily|weekly|cycle|free]"
_NUMBERED = "[proposal [number]] {proposal:int}"
_ON_PROPOSAL = f"[on|for|to {_NUMBERED}]"
_WITHDRAW = "(withdraw|retract|cancel|rescind|revoke|pull|recall | take back)"
_FACES = {2: "two", 3: "three", 4: "four", 6: "six", 8: "eight", 10: "ten", 12: "twelve", 20: "twenty"}


def titled(status: Status) -> str:
    """As it follows "is" or "joins"."""
    if status.kind == "noun":
        return f"{'an' if status.name[0].lower() in 'aeiou' else 'a'} {status.name}"
    return status.name if status.kind == "adjective" else f"the {status.name}{' team' if status.kind == 'team' else ''}"


def price_and_point(power: Power) -> tuple[Spend | None, Change | None, bool]:
    """What the actor pays, the change that the action is known by, and whether that is done to its target."""
    changes = [(deed.who.role, change) for deed in power.deeds for change in deed.changes]
    price = next((change for role, change in changes if role == "actor" and isinstance(change, Spend)), None)
    rest = [(role, change) for role, change in changes if not isinstance(change, Spend) and role in ("actor", "target")]
    rest.sort(key=lambda found: not (found[0] == "target" or (isinstance(found[1], Give) and power.target)))
    return (price, rest[0][1], rest[0][0] == "target") if rest else (price, None, False)


def second_price(power: Power) -> Spend | None:
    """Of "2 Wood and 1 Stone"."""
    prices = find(Spend, power)
    return prices[1] if len(prices) == 2 and prices[0].asset != prices[1].asset else None


def action_name(power: Power) -> str:
    price, point, targeted = price_and_point(power)
    if power.verb:
        return power.verb
    match point:
        case Give(asset, taking=taking):
            return f"{'take' if taking else 'give'} {asset}"
        case Gain(asset, loss=loss) if targeted:
            return f"{'deduct' if loss else 'award'} {asset}"
        case Gain(asset, loss=loss):
            return f"{'destroy' if loss else 'buy' if price else 'claim'} {asset}"
        case Set(asset):
            return f"set {asset}"
        case Take(status):
            verb = "appoint" if targeted else "join" if status.kind in ("team", "group") else "become"
            return f"{verb} {titled(status)}"
        case Leave(status):
            return f"{'leave' if status.kind in ('team', 'group') else 'cease to be'} {titled(status)}"
        case Finish(how):
            return how
        case Roll():
            return "roll"
        case Withdraw():
            return "withdraw a proposal"
        case AddVotes():
            return "buy votes"
    return f"spend {price.asset}" if price else "act"


def _rolling(dice: Dice) -> str:
    sides, count = dice.sides, dice.count
    faces = _FACES.get(sides, sides)
    many = f"{count}|{_FACES.get(count, count)}" if count > 1 else "a|one"
    return f"roll|throw (the | [my|{many}]) [{faces}-sided | {sides}-sided] (die | [dice|d{sides}|{count}d{sides}])"


def _status(status: Status) -> str:
    match status.kind:
        case "team":
            return f"(the | [the] [{TEAMS}]) {status.name} (team | [{TEAMS}])"
        case "adjective":
            return f"( | [the] [status of]) {status.name} [status]"
    article = titled(status).split()[0]
    kind = "[office|title|status|role|position|rank|post of [the]]"
    return f"({article} | [a|the] [new|vacant]) {kind} {status.name} [status|title|role]"


def _taking(status: Status) -> list[str]:
    name = _status(status)
    if status.kind in ("team", "group"):
        return [
            f"(join | enter|choose|pick | switch|move|defect [teams] to | become a member of | sign up for|with|to | "
            f"enlist|enrol|enroll in|with|on | declare myself a member of) {name}"
        ]
    return [
        f"become|go {name} [again]",
        f"(declare|make|name|appoint|proclaim|mark|crown myself [as | to be] | am now) {name}",
        f"(register|volunteer|enlist|enrol|enroll as | sign up (as | to be) | opt in to being | take office as) {name}",
        f"set my status to {name}",
        f"take|claim|assume|seize|buy|purchase|gain|adopt|accept [up|on|over] {name}",
        *([f"join the {status.name}"] if status.kind == "noun" else []),
    ]


def _leaving(status: Status) -> list[str]:
    name = _status(status)
    if status.kind in ("team", "group"):
        return [f"(leave | quit | resign from | cease to be (on|in | a member of)) ({name} | my|the team)"]
    return [
        f"(cease to be | cease|stop|quit being | am no longer | no longer am | opt out of being) {name}",
        f"declare myself no longer [to be] {name}",
        *(
            [f"(return | come back | am back) from {status.name.split()[1]}"]
            if status.name.lower().startswith("on ")
            else []
        ),
        f"(resign|abdicate|retire [as|from] | step|stand down as|from | give up [being] | "
        f"leave|vacate|renounce|relinquish|drop|abandon|quit | lay down) [my] {name}",
        *(
            [f"(become|go | declare|make myself) {status.name[2:]} [again]"]
            if status.name.lower().startswith(("in", "un")) and status.kind == "adjective"
            else []
        ),
        *(
            ["abdicate", "step down", "(resign [from] | vacate|leave | give up) my|the office"]
            if status.kind == "office"
            else []
        ),
    ]


def _holding(change: Gain | Give | Set, targeted: bool, priced: bool) -> list[str]:
    asset, stated = change.asset, "[{amount:int}]" if CHOSEN not in walk(change) else "{amount:int}"
    unit = f"[of my|eir|their|his|her] [more|extra] {asset}{'|pts' if asset == POINTS else ''}"
    counted = f"{{amount:int}} {unit}"
    if find(Dice, change) or isinstance(change, Set):
        thrown = "".join(f"[{dice.count}d{dice.sides} | [a] d{dice.sides}] " for dice in find(Dice, change)[:1])
        counted = f"[my|some] {thrown}{asset}"
    elif stated.startswith("["):
        counted = f"({{amount:int}} | [another [{{amount:int}}]]) {unit}"
    match change:
        case Give(taking=True):
            return [
                f"take|steal {counted} from {{to:player}}",
                f"rob {{to:player}} of {counted}",
                f"take|steal {{amount:int}} of {{to:player}} 's {asset}",
            ]
        case Give():
            verbs = "give|transfer|pay|send|donate|gift|hand|pass|tip|grant|award"
            share = f"[{{share:word}} [of]] my {asset}"
            return [
                f"{verbs} {{to:player}} {counted}",
                f"({verbs} [away|over] | make a gift|donation|transfer of) {counted} [from (myself | my score)] to "
                f"{{to:player}}",
                f"{verbs} to {{to:player}} {counted}",
                f"{verbs} ({{to:player}} {share} | {share} to {{to:player}})",
            ]
        case Set():
            owner = "{to:player} 's" if targeted else "my"
            return [f"reset|set|double|halve|raise {owner} ({asset} | score) [to {{amount:int}} [{asset}]]"]
        case Gain(loss=False) if targeted:
            return [
                f"award|grant|give {{to:player}} {counted}",
                f"award|grant|give {counted} to {{to:player}}",
                f"(make {{to:player}} | cause {{to:player}} to) gain {counted}",
            ]
        case Gain(loss=True) if targeted:
            return [
                f"(make {{to:player}} | cause|force {{to:player}} to) lose {counted}",
                f"fine|dock|penalise|penalize {{to:player}} {counted}",
                f"deduct|remove|subtract {counted} from {{to:player}} ['s score]",
                f"reduce|lower {{to:player}} 's ({asset} | score) by {{amount:int}} [{asset}]",
            ]
        case Gain(loss=True):
            return [f"destroy|lose|discard|burn {counted}"]
    rolls = [f"{_rolling(dice)} [for|and|to [gain] [my | that many] {asset}]" for dice in find(Dice, change)[:1]]
    if priced:
        return [f"(gain|get|receive|earn|obtain|buy|purchase|claim|acquire) [myself] {counted}", *rolls]
    return [
        f"(claim|collect|take|gain|draw|mint|create|gather|harvest|mine|request | award|grant|give myself) "
        f"[my|the | this cycle|week 's] {_REGULAR} "
        f"{counted.replace(' [of my|eir|their|his|her]', ' [free|bonus|daily|weekly]')} [for this cycle|week]",
        f"claim|collect|take|draw [my|the|a | this cycle|week 's] {_REGULAR} "
        f"[{{amount:int}} (-{singular(asset)} | {asset})] {_PAYMENT} "
        f"[of {{amount:int}} {asset}] [for this cycle|week]",
        *rolls,
    ]


def _doings(point: Change | None, targeted: bool, priced: bool) -> list[str]:
    """What follows "I", the plainest first."""
    match point:
        case Gain() | Give() | Set():
            return _holding(point, targeted, priced)
        case Take(status) if targeted:
            return [
                f"appoint|make|name|declare|designate|crown {{to:player}} [as | to be] {_status(status)}",
                f"pass|give|hand|transfer {_status(status)} to {{to:player}}",
            ]
        case Take(status):
            return _taking(status)
        case Leave(status):
            return [f"remove {{to:player}} as|from {_status(status)}"] if targeted else _leaving(status)
        case Finish() if targeted:
            return [
                f"make {{to:player}} {point.how} [the game]",
                *(["eliminate {to:player}"] if point.how == "lose" else []),
            ]
        case Finish("win"):
            return ["win [the game]", "claim|declare (victory | a|the|my win|victory | myself [to be] [the] winner)"]
        case Finish(how):
            return [f"{how} the game"]
        case Roll(dice):
            return [f"{_rolling(dice)} [(for | and|to gain [that many]) points | and|to gain the result [in points]]"]
        case Withdraw():
            return [
                f"{_WITHDRAW} [my] proposal [number] {{proposal:int}}",
                f"{_WITHDRAW} my [last|latest] proposal",
                "withdraw {proposal:int}",
            ]
        case AddVotes():
            votes = (
                "(buy|purchase|cast|gain|get) ({amount:int} | [another | a second]) (extra | [additional|more]) votes"
            )
            return [
                f"{votes} (on proposal {{proposal:int}} | {_ON_PROPOSAL})",
                f"(double my vote | have|make my vote count twice|double) {_ON_PROPOSAL}",
                "have|make my vote on [proposal] {proposal:int} count twice|double",
                f"{votes} {{side:word}} [on] [proposal] {{proposal:int}}",
                f"{votes} on [proposal] {{proposal:int}} {{side:word}}",
                f"buy|purchase|cast {{amount:int}} extra|additional|more {{side:word}} votes on {_NUMBERED}",
            ]
    return []


def phrases(power: Power) -> list[str]:
    return [*([f"I {power.wording}"] if power.wording else []), *_usual_phrases(power)]


def _usual_phrases(power: Power) -> list[str]:
    price, point, targeted = price_and_point(power)
    doings = _doings(point, targeted, price is not None)
    if power.verb:
        doings = [f"{power.verb} {{to:player}}" if power.target else power.verb]
    if not price:
        return [f"I {doing}" for doing in doings or ["act"]]
    cost = f"{{cost:int}} [of my] {price.asset}"
    if second := second_price(power):
        also = f"{{also:int}} [of my] {second.asset}"
        cost = f"({cost} and {also} | {also} and {cost})"
    if not doings:
        return [f"I {_SPEND}|discard {cost}"]
    found = [f"I {_SPEND} {cost} (to | in order to | and) {doing}" for doing in doings]
    if isinstance(point, Gain | AddVotes) and not targeted and not power.verb:
        bought = (
            f"[{{amount:int}}] {point.asset}"
            if isinstance(point, Gain)
            else f"[{{amount:int}}] [extra|additional] votes {_ON_PROPOSAL}"
        )
        found.append(
            f"I ({_SPEND}|exchange|trade|convert|swap|sell|cash|turn) [in|back] {cost} [back] [to the bank] "
            f"[(gaining | for|into|to|on | in exchange|return for) {bought}]"
        )
    return found + [f"I {doing} [(for|with | by spending|paying | at a cost of) {cost}]" for doing in doings]
