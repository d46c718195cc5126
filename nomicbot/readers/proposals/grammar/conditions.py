"""Conditions that the gamestate can answer."""

from msgspec.structs import replace

from nomicbot.meaning.changes.model import Condition, If, Quote
from nomicbot.readers.proposals.grammar.cursor import Cursor, Unclear
from nomicbot.readers.proposals.grammar.names import rule_name, title
from nomicbot.readers.proposals.grammar.passages import passage
from nomicbot.readers.proposals.grammar.places import WORDS

_IF = r"(?:but )?(?:only )?if(?: and only if)?|(?P<unless>unless)|provided(?: that)?|(?:as|so) long as"
_VERB = (
    r"(?:(?:has|have|had|is|was|does|did)(?:n't)? )?(?:(?:not|never|no longer|still|already|currently|yet|now|been) )*"
)
_QUOTED = rf"(?: the (?:following )?(?:{WORDS}|sentence))?"


def condition(cursor: Cursor) -> If:
    """`if Rule 125 exists`, as an `If` with nothing yet under it."""
    unless = cursor.need(_IF)["unless"]
    tests, joiners = [_test(cursor)], set()
    while more := cursor.attempt(lambda cursor: (cursor.need("and|or")[0].lower(), _test(cursor))):
        joiners.add(more[0])
        tests.append(more[1])
    if len(joiners) > 1:
        raise Unclear
    made = If(tests, [], either="or" in joiners)
    return opposite(made) if unless else made


def opposite(made: If) -> If:
    tests = [replace(test, wanted=not test.wanted) for test in made.conditions]
    return replace(made, conditions=tests, either=len(tests) > 1 and not made.either)


def _affirms(words: str) -> bool:
    return not any(denial in words.lower() for denial in ("not", "n't", "never", "no "))


def _test(cursor: Cursor) -> Condition:
    if found := cursor.take(
        r"(?:proposal |P)#?(\d{1,9})(?: \([^()]{1,100}\)|,? [\"\u201c][^\"\u201d]{1,100}[\"\u201d],?)?"
    ):
        verb = cursor.need(
            rf"({_VERB})(?:adopted|pass(?:ed|es)?|enacted|(?:taken?|took) effect|(rejected|fail(?:ed|s)?))"
        )
        return Condition("adopted", _affirms(verb[1]) != bool(verb[2]), proposal=int(found[1]))
    if found := cursor.take(r"(?:there (?:is|exists) )(?:(an?)|no)|(?:(an?)|no)(?= rule)"):
        name = rule_name(cursor)
        cursor.take("exists")
        return Condition("exists", bool(found[1] or found[2]), name)
    if cursor.take(rf"the {WORDS}(?= *[\"\u201c{{])") or cursor.peek('["\u201c{]'):
        quote = passage(cursor)
        verb = cursor.need(rf"({_VERB})(?:appears? |occurs? |present |found )?in")
        return Condition("contains", _affirms(verb[1]), rule_name(cursor), quote)
    cursor.take("the text of")
    name = rule_name(cursor)
    cursor.take(",")
    verb = cursor.need(
        rf"({_VERB})(?:(?P<exists>exists?|in (?:force|effect))|(?P<gone>repealed)|(?P<kind>(?:im)?mutable)"
        rf"|(?P<titled>(?:en)?titled|named|called)|(?:contain|include|say|mention)s?{_QUOTED})"
    )
    wanted = _affirms(verb[1])
    if verb["titled"]:
        return Condition("titled", wanted, name, Quote(title(cursor)))
    if verb["exists"] or verb["gone"]:
        return Condition("exists", wanted != bool(verb["gone"]), name)
    if verb["kind"]:
        return Condition("mutable", wanted == (verb["kind"].lower() == "mutable"), name)
    quote = passage(cursor)
    return Condition("contains", wanted, name, replace(quote, text=quote.text.removesuffix(",")))
