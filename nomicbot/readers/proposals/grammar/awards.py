"""Orders about players and what they hold."""

from nomicbot.english.numbers import COUNT, NUMBER, number
from nomicbot.meaning.changes import orders
from nomicbot.meaning.changes.model import AnyOrder
from nomicbot.meaning.prose import squeeze
from nomicbot.readers.proposals.grammar import cues
from nomicbot.readers.proposals.grammar.cursor import Cursor, Unclear
from nomicbot.readers.proposals.grammar.holdings import excepted, holding, player, players, quantity, value

_GAINS = rf"@gain~s|{cues.IS}(?:@award~ed(?: with)?|given|paid)|becomes? eligible for"
_LOSES = rf"@lose~s|{cues.IS}@fine~ed"
_AT_ONCE = r"(?:(?:each|both|all|shall|will|hereby|immediately|also|now) )*"
_REASON = (
    r"to (?:start|begin) with(?= *(?:\.|$|\n))"
    r"|(?:, *)?(?:for|in (?:return|thanks|compensation) for|as (?:an? (?:welcome |small |one-time )?)?"
    r"(?:thanks|reward|bonus|prize|compensation|thank-you|costs|damages|apology|consolation|gift|penalty|fine|refund))"
    r"(?! (?:each|every|all|per|a (?:cycle|week|day)|\d))"
    r"(?: (?!(?:if|unless|each|every|per|when|and|provided|only|next|cycles?|weeks?|days?)\b)[\w'-]+){0,12}"
    r"(?: \((?:see |under |per )?(?:rule |R)\d+\))?(?= *"
    r"(?:\.|$|\n))"
)


def award(cursor: Cursor) -> list[AnyOrder]:
    """`Give Bob 7 points and Carol 2.`"""
    verb = cursor.need(r"(@award~s|(?:give|pay|add)s?)|takes?(?: away)?|@deduct~s|@fine~s|(?:remove|revoke)s?")
    sign = 1 if verb[1] else -1
    grants = [_share(cursor, sign, None)]
    while more := cursor.attempt(lambda cursor: cursor.need(r",? *and|,") and _share(cursor, sign, grants[0].asset)):
        grants.append(more)
    cursor.take(_REASON)
    return [*grants]


def _share(cursor: Cursor, sign: int, asset: str | None) -> orders.Grant:
    amount = cursor.attempt(lambda cursor: quantity(cursor, asset))
    if amount:
        cursor.need("(?:each )?to" if sign > 0 else "(?:each |away )?(?:from|off(?: of)?)")
    names = players(cursor)
    but = excepted(cursor, names)
    cursor.take("'s (?:score|total|points)" if amount else "each|with|by")
    count, asset = amount or quantity(cursor, asset)
    return orders.Grant(names, asset, sign * count, but)


def gain(cursor: Cursor) -> list[AnyOrder]:
    """`Bob gains 7 points.` `Bob loses the game.`"""
    if amount := cursor.attempt(quantity):
        verb = cursor.need(rf"{cues.IS}(?:((?:@award~ed|given) to)|(?:taken|@deduct~ed) (?:from|off))")
        return [orders.Grant(players(cursor), amount[1], amount[0] if verb[1] else -amount[0])]
    names = players(cursor)
    if cursor.take(rf"{_AT_ONCE}(?:loses?|ha(?:s|ve) lost)(?: the game|(?= *(?:\.|$)))"):
        return [orders.Lose(names)]
    but = excepted(cursor, names)
    verb = cursor.need(rf"{_AT_ONCE}(?:({_GAINS})|{_LOSES})")
    count, asset = quantity(cursor)
    cursor.take(_REASON)
    return [orders.Grant(names, asset, count if verb[1] else -count, but)]


def transfer(cursor: Cursor) -> list[AnyOrder]:
    if source := cursor.attempt(player) if not cursor.peek("transfer|move|take") else None:
        cursor.need("@give~s")
        target = cursor.attempt(player) if not cursor.peek(COUNT) else None
        count, asset = quantity(cursor)
    else:
        cursor.need("(?:transfer|move|take)s?")
        count, asset = quantity(cursor)
        target = player(cursor) if cursor.take("to") else None
        cursor.need("from")
        source = player(cursor)
    if target is None:
        cursor.need("to|and give (?:them|it) to")
        target = player(cursor)
    if count < 0:
        raise Unclear
    cursor.take(_REASON)
    return [orders.Transfer(source, target, asset, count)]


def adjustment(cursor: Cursor) -> list[AnyOrder]:
    """`Increase Bob's score by 3.`"""
    verb = cursor.take(r"(@increase)|@decrease")
    name, owners = holding(cursor)
    verb = verb or cursor.need(rf"{cues.IS}(?:(@increase~ed)|@decrease~ed)")
    amount = number(squeeze(cursor.need(rf"by ({NUMBER})(?: points?)?")[1]))
    if not owners:
        raise Unclear
    return [orders.Grant(owners, name, amount if verb[1] else -amount)]


def assignment(cursor: Cursor) -> list[AnyOrder]:
    """`Set the Tile Fee to 80 and the Rack Fee to 300.`"""
    verb = cursor.take(r"(?:re)?sets?|changes?")
    made: list[orders.Assign] = []

    def one(cursor: Cursor) -> orders.Assign:
        name, owners = holding(cursor)
        cursor.need(
            "to(?: be)?" if verb else rf"(?:each )?{cues.IS}(?:each |all |both )?(?:re)?set to|becomes?|(?:is|are) now"
        )
        return orders.Assign(name, owners, value(cursor))

    def by_player(cursor: Cursor) -> orders.Assign:
        """`Set Bob and Carol to 5 points.` `Bob has eir score set to 5.`"""
        owners = players(cursor)
        if made and cursor.take("'s?(?= to )"):
            cursor.need("to")
            return orders.Assign(made[-1].name, owners, value(cursor))
        scored = not verb and cursor.take(rf"{_AT_ONCE}ha(?:s|ve) (?:@eir|his|her) (?:scores?|points) (?:re)?set to")
        if not scored:
            cursor.need("to" if verb else rf"{_AT_ONCE}{cues.IS}{_AT_ONCE}(?:re)?set to")
        count, asset = quantity(cursor, "points" if scored else made[-1].name if made else None)
        if asset != "points":
            raise Unclear
        return orders.Assign(asset, owners, str(count))

    def either(cursor: Cursor) -> orders.Assign:
        found = cursor.attempt(one) or by_player(cursor)
        cursor.take("(?:each|apiece)(?= *(?:[.,;]|$|and ))")
        return found

    made.append(either(cursor))
    while more := cursor.attempt(lambda cursor: cursor.need(r",? *and|,") and either(cursor)):
        made.append(more)
    return [*made]


def undetermined(cursor: Cursor) -> list[AnyOrder]:
    amount = number(squeeze(cursor.need(rf"({NUMBER}) of")[1]))
    name, owners = holding(cursor)
    cursor.need(rf"{cues.IS}(?:deemed )?undetermined")
    if len(owners) != 1:
        raise Unclear
    return [orders.Undetermined(owners[0], name, amount)]


def appointment(cursor: Cursor) -> list[AnyOrder]:
    office = r"(?:as |to be )?(?:the |our )?(?:new )?referee"
    if cursor.take(
        r"there (?:is|shall be|will be) (?:now )?no (?:longer a )?referee|(?:remove|dismiss) the referee"
        r"|the game has no referee"
    ):
        return [orders.Appoint(None)]
    if cursor.take(
        r"the (?:new )?referee (?:is|shall be|will be|becomes)(?: now| hereby)?|(?:set|change) the referee to"
        r"|replace the referee with"
    ):
        return [orders.Appoint(player(cursor))]
    verb = cursor.take("make|appoint|name")
    name = player(cursor)
    cursor.need(office if verb else rf"(?:{cues.IS}(?:appointed |made )?|(?:shall )?becomes? ){office}")
    return [orders.Appoint(name)]
