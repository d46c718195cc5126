"""How an order names players, what they hold, and how much of it."""

from nomicbot.english.expressions import phrase
from nomicbot.english.numbers import COUNT, NUMBER, number
from nomicbot.meaning.changes import orders
from nomicbot.meaning.prose import squeeze
from nomicbot.readers.proposals.grammar.cursor import Cursor, Unclear
from nomicbot.readers.proposals.grammar.passages import maybe_passage

_MOST_PLAYERS = 500
_EVERYONE = r"(?:@each|all)(?: of)?(?: the)?(?: current)? players?|@everyone"
_AUTHOR = r"(?:the|its) (?:author|proposer)(?: of this proposal)?|this proposal's (?:author|proposer)|myself|me|(?-i:I)"
_NO_NAME = (
    r"who\w*|what\w*|no\w*(?:body|one)|no|some\w*|any\w*|the|an?|it|its|he|she|e|em|they|them|him|her|we|us|you|this"
    r"|that|these|those"
    r"|each|every|all|and|or|to|from|if|rules?|R\d+|proposal|players?|nothing|there|then|also|hereby|points?|is|give"
    r"|set|my|take|award|grant|deduct|remove|fine|add|repeal|amend|make|transfer"
)
_NAME = (
    rf"(?!(?:{_NO_NAME})\b)(?:[\w.+-]+@[\w.-]*\w|(?-i:(?:[A-Z]\.? )?[^\W\d][\w-]*(?: (?!I\b)[A-Z][a-z][\w-]*){{0,2}}"
    r"|[A-Z]\.))"
)
_ASSET = (
    r"(?:(?:extra|additional|more|bonus) )?(?P<asset>(?!(?:to|from|each|of|and|for|if)\b)[^\W\d][\w-]*"
    r"(?-i: [A-Z][a-z]+(?= *(?:[.,;]|$|to |from |each )))?)"
)


def players(cursor: Cursor) -> list[str]:
    def another(cursor: Cursor) -> str | None:
        cursor.need(r",? *(?:and|&)|,")
        if cursor.peek(COUNT):
            return None
        name = player(cursor)
        return name if name[0].islower() == names[0][0].islower() else None

    cursor.take(r"(?:each of|both)(?! the players)")
    names = [player(cursor)]
    while len(names) < _MOST_PLAYERS and (more := cursor.attempt(another)):
        names.append(more)
    cursor.take("each")
    return names


def excepted(cursor: Cursor, names: list[str]) -> list[str]:
    """Those left out of "every player"."""
    if names != [orders.EVERYONE] or not cursor.take(r",? *(?:other than|except(?: for)?|but|apart from|besides)"):
        return []
    left_out = players(cursor)
    cursor.take(",(?! and)")
    return left_out


def player(cursor: Cursor) -> str:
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


def quantity(cursor: Cursor, implied: str | None = None) -> tuple[int, str]:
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


def holding(cursor: Cursor) -> tuple[str, list[str]]:
    name = (
        r"(?!(?:rule|text|title|following)\b)[^\W\d]+(?: "
        r"(?!(?:to|of|by|is|are|becomes?|shall|will|and)\b)[^\W\d]+){0,2}"
    )
    if cursor.take("my"):
        owners = [orders.AUTHOR]
    elif cursor.take("all(?= (?:scores|points))"):
        owners = [orders.EVERYONE]
    else:
        owners = cursor.attempt(_possessors) or []
    if not owners:
        cursor.need("the")
    named = _usual(squeeze(cursor.need(name)[0]))
    if not owners and cursor.take("of"):
        thing = cursor.take(r"(?!rule)[a-z]+ #?\d{1,9}")
        owners = [squeeze(thing[0])] if thing else players(cursor)
    return named, owners


def _possessors(cursor: Cursor) -> list[str]:
    """`Bob and Carol's`, or `Bob's and Carol's`."""

    def some(cursor: Cursor) -> list[str]:
        names = players(cursor)
        cursor.need("'s?")
        return names

    names = some(cursor)
    while len(names) < _MOST_PLAYERS and (more := cursor.attempt(lambda it: it.need(r",? *(?:and|&)|,") and some(it))):
        names += more
    return names


def value(cursor: Cursor) -> str:
    if found := cursor.take(rf"(?P<sign>[-\u2212]|minus )?(?P<count>{NUMBER})(?: (?:points?|yaks?))?"):
        return ("-" if found["sign"] else "") + str(number(squeeze(found["count"])))
    if cursor.peek("[\"\u201c'\u2018]") and (quote := maybe_passage(cursor, bare=False)):
        return quote.text.removesuffix("." if quote.loose_stop else "")
    return squeeze(cursor.need(r"[a-z](?:(?:,? and |, *| )[a-z]\b)+|[^\W\d]+")[0])
