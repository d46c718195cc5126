"""The ways in which a player may announce a `Power`. They are stored with the rule, so new ones change no old game."""

from nomicbot.english.inflection import singular
from nomicbot.meaning.language import phrases as p
from nomicbot.readers.rules.short_forms.lots import varies
from nomicbot.readers.rules.short_forms.powers import Point, Power, Title

TEAMS = "team|faction|house|clan|tribe|guild|party|club|side|camp"
_SPEND = "spend|pay|use|destroy|burn|sacrifice|redeem|eat|consume|expend"
_PAYMENT = "bonus|income|allowance|stipend|salary|wage|reward|dividend|pay|grant|pension|welfare|handout|subsidy"
_REGULAR = "[daily|weekly|cycle|free]"
_NUMBERED = "[proposal [number]] {number:int}"
_ON_PROPOSAL = f"[on|for|to {_NUMBERED}]"
_WITHDRAW = "(withdraw|retract|cancel|rescind|revoke|pull|recall | take back)"
_FACES = {2: "two", 3: "three", 4: "four", 6: "six", 8: "eight", 10: "ten", 12: "twelve", 20: "twenty"}


def _dice(point: Point) -> list[p.Dice]:
    return [node for node in p.walk(point.amount) if isinstance(node, p.Dice)][:1]


def _rolling(dice: p.Dice) -> str:
    sides, count = dice.sides, dice.count
    faces = _FACES.get(sides, sides)
    many = f"{count}|{_FACES.get(count, count)}" if count > 1 else "a|one"
    return f"roll|throw (the | [my|{many}]) [{faces}-sided | {sides}-sided] (die | [dice|d{sides}|{count}d{sides}])"


def _status(status: Title) -> str:
    match status.kind:
        case "team":
            return f"(the | [the] [{TEAMS}]) {status.name} (team | [{TEAMS}])"
        case "adjective":
            return f"( | [the] [status of]) {status.name} [status]"
    article = str(status).split()[0]
    kind = "[office|title|status|role|position|rank|post of [the]]"
    return f"({article} | [a|the] [new|vacant]) {kind} {status.name} [status|title|role]"


def _taking(status: Title) -> list[str]:
    name = _status(status)
    if status.joined:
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


def _leaving(status: Title) -> list[str]:
    name = _status(status)
    if status.joined:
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


def _holding(point: Point, priced: bool) -> list[str]:
    asset, targeted, thrown = point.asset, point.targeted, _dice(point)
    unit = f"[of my|eir|their|his|her] [more|extra] {asset}{'|pts' if asset == p.POINTS else ''}"
    counted = f"{{amount:int}} {unit}"
    if thrown or point.deed == "set":
        named = "".join(f"[{dice.count}d{dice.sides} | [a] d{dice.sides}] " for dice in thrown)
        counted = f"[my|some] {named}{asset}"
    elif not varies(point.amount):
        counted = f"({{amount:int}} | [another [{{amount:int}}]]) {unit}"
    match point.deed:
        case "take":
            return [
                f"take|steal {counted} from {{a1:player}}",
                f"rob {{a1:player}} of {counted}",
                f"take|steal {{amount:int}} of {{a1:player}} 's {asset}",
            ]
        case "give":
            verbs = "give|transfer|pay|send|donate|gift|hand|pass|tip|grant|award"
            share = f"[{{share:word}} [of]] my {asset}"
            return [
                f"{verbs} {{a1:player}} {counted}",
                f"({verbs} [away|over] | make a gift|donation|transfer of) {counted} [from (myself | my score)] to "
                f"{{a1:player}}",
                f"{verbs} to {{a1:player}} {counted}",
                f"{verbs} ({{a1:player}} {share} | {share} to {{a1:player}})",
            ]
        case "set":
            owner = "{a1:player} 's" if targeted else "my"
            return [f"reset|set|double|halve|raise {owner} ({asset} | score) [to {{amount:int}} [{asset}]]"]
        case "gain" if targeted:
            return [
                f"award|grant|give {{a1:player}} {counted}",
                f"award|grant|give {counted} to {{a1:player}}",
                f"(make {{a1:player}} | cause {{a1:player}} to) gain {counted}",
            ]
        case "lose" if targeted:
            return [
                f"(make {{a1:player}} | cause|force {{a1:player}} to) lose {counted}",
                f"fine|dock|penalise|penalize {{a1:player}} {counted}",
                f"deduct|remove|subtract {counted} from {{a1:player}} ['s score]",
                f"reduce|lower {{a1:player}} 's ({asset} | score) by {{amount:int}} [{asset}]",
            ]
        case "lose":
            return [f"destroy|lose|discard|burn {counted}"]
    rolls = [f"{_rolling(dice)} [for|and|to [gain] [my | that many] {asset}]" for dice in thrown]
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


def _doings(point: Point, priced: bool) -> list[str]:
    """What follows "I", the plainest first."""
    status, targeted = point.title, point.targeted
    match point.deed:
        case "gain" | "lose" | "give" | "take" | "set":
            return _holding(point, priced)
        case "become" if targeted:
            return [
                f"appoint|make|name|declare|designate|crown {{a1:player}} [as | to be] {_status(status)}",
                f"pass|give|hand|transfer {_status(status)} to {{a1:player}}",
            ]
        case "become":
            return _taking(status)
        case "cease":
            return [f"remove {{a1:player}} as|from {_status(status)}"] if targeted else _leaving(status)
        case "lose the game" if targeted:
            return ["make {a1:player} lose [the game]", "eliminate {a1:player}"]
        case "win" | "leave" if targeted:
            return [f"make {{a1:player}} {point.deed} [the game]"]
        case "win":
            return ["win [the game]", "claim|declare (victory | a|the|my win|victory | myself [to be] [the] winner)"]
        case "lose the game" | "leave":
            return [f"{point.deed.split()[0]} the game"]
        case "roll":
            result = "[(for | and|to gain [that many]) points | and|to gain the result [in points]]"
            return [f"{_rolling(dice)} {result}" for dice in _dice(point)]
        case "withdraw":
            return [
                f"{_WITHDRAW} [my] proposal [number] {{number:int}}",
                f"{_WITHDRAW} my [last|latest] proposal",
                "withdraw {number:int}",
            ]
        case "buy votes":
            votes = (
                "(buy|purchase|cast|gain|get) ({amount:int} | [another | a second]) (extra | [additional|more]) votes"
            )
            return [
                f"{votes} (on proposal {{number:int}} | {_ON_PROPOSAL})",
                f"(double my vote | have|make my vote count twice|double) {_ON_PROPOSAL}",
                "have|make my vote on [proposal] {number:int} count twice|double",
                f"{votes} {{side:word}} [on] [proposal] {{number:int}}",
                f"{votes} on [proposal] {{number:int}} {{side:word}}",
                f"buy|purchase|cast {{amount:int}} extra|additional|more {{side:word}} votes on {_NUMBERED}",
            ]
    return []


def wordings(power: Power) -> list[str]:
    return [*([f"I {power.wording}"] if power.wording else []), *_usual(power)]


def _usual(power: Power) -> list[str]:
    point, prices = power.point, power.prices
    doings = _doings(point, bool(prices))
    if power.verb:
        doings = [f"{power.verb} {{a1:player}}" if power.target else power.verb]
    if not prices:
        return [f"I {doing}" for doing in doings or ["act"]]
    cost = f"{{cost:int}} [of my] {prices[0].asset}"
    if len(prices) == 2:
        also = f"{{also:int}} [of my] {prices[1].asset}"
        cost = f"({cost} and {also} | {also} and {cost})"
    if not doings:
        return [f"I {_SPEND}|discard {cost}"]
    found = [f"I {_SPEND} {cost} (to | in order to | and) {doing}" for doing in doings]
    if point.deed in ("gain", "buy votes") and not point.targeted and not power.verb:
        bought = (
            f"[{{amount:int}}] {point.asset}"
            if point.deed == "gain"
            else f"[{{amount:int}}] [extra|additional] votes {_ON_PROPOSAL}"
        )
        found.append(
            f"I ({_SPEND}|exchange|trade|convert|swap|sell|cash|turn) [in|back] {cost} [back] [to the bank] "
            f"[(gaining | for|into|to|on | in exchange|return for) {bought}]"
        )
    return found + [f"I {doing} [(for|with | by spending|paying | at a cost of) {cost}]" for doing in doings]
