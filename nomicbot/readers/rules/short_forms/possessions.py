"""Other ways to declare, trade and give up currencies and statuses."""

import re

from nomicbot.english.inflection import singular
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.short_forms.rewording import COUNT, Rewordings

REWORDINGS = Rewordings()
add = REWORDINGS.add

_NEW = r"(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+)*)"
_CURRENCY = r"a (?:new |second )?currency"
_CALLED = r"(?:,? (?:called|named)|[,:]) (?:the )?"

add(
    "currency_introduced",
    r"^(?:in addition to points, )?(?:(?:there (?:is|shall be)|(?:the game|we) (?:now )?(?:has|have)|let's have"
    rf"|introduce|create) {_CURRENCY}{_CALLED}({_NEW})|{_CURRENCY}{_CALLED}({_NEW}),? is (?:created|introduced)"
    rf"|(?:this rule declares|introduce) ({_NEW}) (?:to be|as) {_CURRENCY}"
    rf"|({_NEW}) (?:is|are) (?:(?:declared to be )?{_CURRENCY}|a resource)"
    rf"|the currency of (?:this|the) game is (?:the )?({_NEW})"
    rf"|(?:players|a player) can (?:now )?(?:own|hold|possess) ({_NEW}), (?:which (?:is|are) )?{_CURRENCY})"
    r"(?:$|, and (?=(?:all|each|every) players? start))",
    r"\1\2\3\4\5\6 is a currency\n",
    example="The game has a currency, the Florin.",
)
add(
    "created_and_destroyed",
    rf"(?:(?<=,\s)|^)({COUNT} \w+) (?:(?:is|are) created in ([^,]+)'s possession"
    r"|in ([^,]+)'s possession (?:is|are) destroyed)$",
    lambda found, _: f"{found[2] or found[3]} {'gains' if found[2] else 'loses'} {found[1]}",
    example="At the start of each week, 5 Hats are created in each player's possession.",
)


@REWORDINGS.by(
    r"^(?:(\w+) can be (?:(?:converted|exchanged) (?:into|for) (\w+)|bought(?: with (\w+))?)"
    r"|a player can (?:convert|exchange|spend) (\w+) (?:into|for|to gain) (\w+)),?"
    rf" at a (?:rate|price) of ({COUNT}) (\w+) (?:per|to|for) (?:({COUNT}) )?(\w+)$",
    example="Points can be converted into Hats at a rate of 2 points per Hat.",
)
def _at_a_rate(found: re.Match[str], lexicon: Lexicon) -> str:
    """The rate can name either currency first."""
    rate = {
        singular(found[7].lower()): f"{found[6]} {found[7]}",
        singular(found[9].lower()): f"{found[8] or 1} {found[9]}",
    }
    given, got = (
        (found[1], found[2]) if found[2] else (found[3] or found[7], found[1]) if found[1] else found.group(4, 5)
    )
    price, goods = rate.get(singular(given.lower())), rate.get(singular(got.lower()))
    return f"a player can gain {goods}, by paying {price}" if price and goods and price != goods else found[0]


add(
    "price_first",
    rf"^for ({COUNT} \w+), (a player can [^,]*)$|^for every ({COUNT} \w+) a player spends(?: by"
    r" announcement)?, @e gains ([^,]*)$",
    lambda found, _: f"{found[2] or f'a player can gain {found[4]}'}, by paying {found[1] or found[3]}",
    example="For 5 points, a player can become a Monk.",
)
add(
    "given_up_for",
    rf"can (?:give up|sell) ((?:{COUNT}|an?) \w+) (?:in (?:return|exchange) for|back(?: to the bank)? for)",
    lambda found, _: f"can exchange {re.sub('(?i)^an? ', '1 ', found[1])} for",
    example="A player can give up 2 Hats in return for 3 points.",
)
add(
    "and_give_it_up",
    rf"can (?:become|go) ((?:an? |the )?({_NEW}))(?: by announcement)?,? (?:or|and) (?:can )?(?:later )?"
    r"(?:(?:cease to be|stop being) (?:one|\1)|lay it down(?: again)?|end it"
    r"|(?:give up|renounce|revoke) (?:it|that (?:status|title|declaration)))(?:,? (?:in )?the same way)?",
    r"can become \1 or cease to be \1",
    example="A player can become a Monk, and can later renounce that status.",
)
add(
    "and_leave_it",
    rf"can join ((?:the )?{_NEW}),? (?:and|or) (?:can )?leave it",
    r"can join \1 or leave \1",
    example="A player can join the Guild, and can leave it.",
)
add(
    "become_one",
    rf"^(a player who is not (an? {_NEW}) can become) one",
    r"\1 \2",
    example="A player who is not a Monk can become one.",
)
