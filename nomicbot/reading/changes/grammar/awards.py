"""Orders about players and what they hold."""

from nomicbot.reading.changes import orders
from nomicbot.reading.changes.grammar import cues
from nomicbot.reading.changes.grammar.cursor import Cursor, Unclear, phrase
from nomicbot.reading.changes.grammar.passages import maybe_passage
from nomicbot.reading.changes.model import AnyOrder
from nomicbot.reading.numbers import COUNT, NUMBER, number
from nomicbot.reading.prose import squeeze

_EVERYONE = r"(?:each|every|all)(?: of)?(?: the)?(?: current)? players?|every(?:one|body)"
_AUTHOR = r"(?:the|its) (?:author|proposer)(?: of this proposal)?|this proposal's (?:author|proposer)|myself|me|(?-i:I)"
_NO_NAME = (
    r"who\w*|what\w*|no\w*(?:body|one)|no|some\w*|any\w*|the|an?|it|its|he|she|e|em|they|them|him|her|we|us|you|this|that|these|those"
    r"|each|every|all|and|or|to|from|if|rules?|R\d+|proposal|players?|nothing|there|then|also|hereby|points?|is|give|set|my"
)
_NAME = rf"(?!(?:{_NO_NAME})\b)(?:[\w.+-]+@[\w.-]*\w|(?-i:(?:[A-Z]\.? )?[^\W\d][\w-]*(?: (?!I\b)[A-Z][a-z][\w-]*){{0,2}}|[A-Z]\.))"
_ASSET = r"(?:(?:extra|additional|more|bonus) )?(?P<asset>(?!(?:to|from|each|of|and|for|if)\b)[^\W\d][\w-]*(?-i: [A-Z][a-z]+(?= *(?:[.,;]|$|to |from |each )))?)"
_GAINS = rf"(?:gain|get|receive|earn|score)s?|{cues.IS}(?:awarded|given|granted|paid|credited(?: with)?)|becomes? eligible for"
_LOSES = rf"(?:lose|forfeit)s?|{cues.IS}(?:fined|penali[sz]ed|docked)"
_AT_ONCE = r"(?:(?:each|both|all|shall|will|hereby|immediately|also|now) )*"
_REASON = r"(?:for|as (?:a |an )?(?:thanks|reward|bonus|prize|compensation|thank-you))(?! (?:each|every|all|per|a (?:cycle|week|day)|\d))(?: (?!if|unless|each|every|per|when|and|provided|only)[\w'-]+){0,12}(?= *(?:\.|$|\n))"


def award(cursor: Cursor) -> list[AnyOrder]:
    """`Give Bob 7 points and Carol 2.`"""
    verb = cursor.need(
        r"(?:(give|grant|award|pay|credit|add)|take(?: away)?|deduct|subtract|remove|revoke|fine|dock|penali[sz]e)s?"
    )
    sign = 1 if verb[1] else -1
    grants = [_share(cursor, sign, None)]
    while more := cursor.attempt(lambda cursor: cursor.need(r",? *and|,") and _share(cursor, sign, grants[0].asset)):
        grants.append(more)
    cursor.take(_REASON)
    return [*grants]


def _share(cursor: Cursor, sign: int, asset: str | None) -> orders.Grant:
    if amount := cursor.attempt(lambda cursor: _amount(cursor, asset)):
        cursor.need("(?:each )?to" if sign > 0 else "(?:each |away )?from")
        names = players(cursor)
        cursor.take("'s (?:score|total|points)")
    else:
        names = players(cursor)
        cursor.take("each|with|by")
        amount = _amount(cursor, asset)
    return orders.Grant(names, amount[1], sign * amount[0])


def gain(cursor: Cursor) -> list[AnyOrder]:
    """`Bob gains 7 points.` `Bob loses the game.`"""
    if amount := cursor.attempt(_amount):
        verb = cursor.need(rf"{cues.IS}(?:((?:awarded|given|granted) to)|(?:taken|deducted) from)")
        return [orders.Grant(players(cursor), amount[1], amount[0] if verb[1] else -amount[0])]
    names = players(cursor)
    if cursor.take(rf"{_AT_ONCE}(?:loses?|ha(?:s|ve) lost)(?: the game|(?= *(?:\.|$)))"):
        return [orders.Lose(names)]
    verb = cursor.need(rf"{_AT_ONCE}(?:({_GAINS})|{_LOSES})")
    count, asset = _amount(cursor)
    cursor.take(_REASON)
    return [orders.Grant(names, asset, count if verb[1] else -count)]


def transfer(cursor: Cursor) -> list[AnyOrder]:
    if source := cursor.attempt(_player) if not cursor.peek("transfer|move|take") else None:
        cursor.need("gives|pays|transfers")
        target = cursor.attempt(_player) if not cursor.peek(COUNT) else None
        count, asset = _amount(cursor)
    else:
        cursor.need("(?:transfer|move|take)s?")
        count, asset = _amount(cursor)
        target = _player(cursor) if cursor.take("to") else None
        cursor.need("from")
        source = _player(cursor)
    if target is None:
        cursor.need("to|and give (?:them|it) to")
        target = _player(cursor)
    if count < 0:
        raise Unclear
    return [orders.Transfer(source, target, asset, count)]


def adjustment(cursor: Cursor) -> list[AnyOrder]:
    """`Increase Bob's score by 3.`"""
    verb = cursor.take(r"(increase|raise)|decrease|reduce|lower")
    name, owners = _property(cursor)
    verb = verb or cursor.need(rf"{cues.IS}(?:(increased|raised)|decreased|reduced|lowered)")
    amount = number(squeeze(cursor.need(rf"by ({NUMBER})(?: points?)?")[1]))
    if not owners:
        raise Unclear
    return [orders.Grant(owners, name, amount if verb[1] else -amount)]


def assignment(cursor: Cursor) -> list[AnyOrder]:
    """`Set the Tile Fee to 80 and the Rack Fee to 300.`"""
    verb = cursor.take(r"(?:re)?sets?|changes?")

    def one(cursor: Cursor) -> orders.Assign:
        name, owners = _property(cursor)
        cursor.need("to(?: be)?" if verb else rf"{cues.IS}(?:re)?set to|becomes?|(?:is|are) now")
        return orders.Assign(name, owners, _value(cursor))

    made = [one(cursor)]
    while more := cursor.attempt(lambda cursor: cursor.need(r",? *and|,") and one(cursor)):
        made.append(more)
    return [*made]


def undetermined(cursor: Cursor) -> list[AnyOrder]:
    amount = number(squeeze(cursor.need(rf"({NUMBER}) of")[1]))
    name, owners = _property(cursor)
    cursor.need(rf"{cues.IS}(?:deemed )?undetermined")
    if len(owners) != 1:
        raise Unclear
    return [orders.Undetermined(owners[0], name, amount)]


def appointment(cursor: Cursor) -> list[AnyOrder]:
    office = r"(?:as |to be )?(?:the |our )?(?:new )?referee"
    if cursor.take(
        r"there (?:is|shall be|will be) (?:now )?no (?:longer a )?referee|(?:remove|dismiss) the referee|the game has no referee"
    ):
        return [orders.Appoint(None)]
    if cursor.take(
        r"the (?:new )?referee (?:is|shall be|will be|becomes)(?: now| hereby)?|(?:set|change) the referee to|replace the referee with"
    ):
        return [orders.Appoint(_player(cursor))]
    verb = cursor.take("make|appoint|name")
    name = _player(cursor)
    cursor.need(office if verb else rf"(?:{cues.IS}(?:appointed |made )?|(?:shall )?becomes? ){office}")
    return [orders.Appoint(name)]


def players(cursor: Cursor) -> list[str]:
    def another(cursor: Cursor) -> str | None:
        cursor.need(r",? *(?:and|&)|,")
        if cursor.peek(COUNT):
            return None
        name = _player(cursor)
        return name if name[0].islower() == names[0][0].islower() else None

    cursor.take(r"(?:each of|both)(?! the players)")
    names = [_player(cursor)]
    while more := cursor.attempt(another):
        names.append(more)
    cursor.take("each")
    return names


def _player(cursor: Cursor) -> str:
    if cursor.take(_EVERYONE):
        return orders.EVERYONE
    if cursor.take(_AUTHOR):
        return orders.AUTHOR
    if found := cursor.take(r"<([^\s<>@]+@[^\s<>]+)>"):
        return found[1]
    cursor.take("player(?= (?-i:[A-Z]))")
    start = cursor.ahead(paragraphs=False)
    found = phrase(_NAME).match(cursor.flat, start, cursor.line_end(start))
    if not found:
        raise Unclear
    cursor.at = found.end()
    return squeeze(found[0])


def _amount(cursor: Cursor, implied: str | None = None) -> tuple[int, str]:
    cursor.take(r"an? (?:extra|additional|further|bonus of)|another(?= \d)")
    found = cursor.need(rf"(?P<sign>[-+\u2212]|minus )?(?P<count>{COUNT})")
    named = cursor.take(_ASSET)
    asset = squeeze(named["asset"]) if named else implied
    if asset is None:
        raise Unclear
    cursor.take("each|apiece")
    count = number(squeeze(found["count"]))
    return -count if found["sign"] not in (None, "+") else count, _usual(asset)


def _usual(asset: str) -> str:
    return "points" if asset.lower() in ("point", "points", "pts", "score", "scores", "point total") else asset


def _property(cursor: Cursor) -> tuple[str, list[str]]:
    name = r"(?!(?:rule|text|title|following)\b)[^\W\d]+(?: (?!(?:to|of|by|is|are|becomes?|shall|will|and)\b)[^\W\d]+){0,2}"
    if cursor.take("my"):
        owners = [orders.AUTHOR]
    elif cursor.take("all(?= (?:scores|points))"):
        owners = [orders.EVERYONE]
    else:
        owners = cursor.attempt(lambda cursor: [players(cursor), cursor.need("'s?")][0]) or []
    if not owners:
        cursor.need("the")
    named = _usual(squeeze(cursor.need(name)[0]))
    if not owners and cursor.take("of"):
        thing = cursor.take(r"(?!rule)[a-z]+ #?\d{1,9}")
        owners = [squeeze(thing[0])] if thing else players(cursor)
    return named, owners


def _value(cursor: Cursor) -> str:
    if found := cursor.take(rf"(?P<sign>[-\u2212]|minus )?(?P<count>{NUMBER})(?: (?:points?|yaks?))?"):
        return ("-" if found["sign"] else "") + str(number(squeeze(found["count"])))
    if cursor.peek("[\"\u201c'\u2018]") and (quote := maybe_passage(cursor, bare=False)):
        return quote.text.removesuffix("." if quote.loose_stop else "")
    return squeeze(cursor.need(r"[a-z](?:(?:,? and |, *| )[a-z]\b)+|[^\W\d]+")[0])
