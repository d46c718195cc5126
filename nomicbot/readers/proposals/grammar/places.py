"""How a part of a rule is picked out: by quoting it, by counting, or by what it begins with or contains."""

import re
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from nomicbot.english.expressions import keyword
from nomicbot.english.numbers import ORDINALS, number
from nomicbot.meaning.changes.model import IT, Match, Place, Quote, RuleName, Unit
from nomicbot.meaning.prose import squeeze
from nomicbot.readers.proposals.grammar.cursor import Cursor, Unclear
from nomicbot.readers.proposals.grammar.labels import by_label
from nomicbot.readers.proposals.grammar.names import rule_name, rule_names
from nomicbot.readers.proposals.grammar.passages import maybe_passage, passage, quotations

_NTHS = "|".join(ORDINALS)
_COUNT = r"(?:two|three|four|five|six|seven|eight|nine|ten|\d{1,2})"
_ORDINAL = (
    rf"(?:(?:second|third|next)[- ](?:to[- ]|from[- ])?last|{_NTHS}|\d{{1,3}}(?:st|nd|rd|th)"
    r"|last|final|penultimate|opening|closing|initial|concluding)"
)
ORDINAL = rf"(?P<nth>{_ORDINAL})"
UNIT = (
    r"(?:(?:(?P<numbered>numbered|lettered|ordered)|(?P<bulleted>bullet(?:ed)?(?= list)|bulleted|un(?:order|number)ed)"
    r"|top-level) )?(?P<unit>sentence|paragraph|para|sub-?(?:bullet|item|point)"
    r"|(?:list|bullet|numbered)[- ](?:item|point|entry|element|bullet)|item|bullet|entry|list|word"
    r"|line(?=s? (?:start|beginn|contain)ing| that | which ))(?P<plural>s)?"
)
WORDS = (
    r"(?:text|words?|wording|phrase|string|clause|term|number|figure|value|passage|line|language|section|definition"
    r"|substring|portion|fragment)s?"
)
_STILL = r"(?:(?:current|existing|entire|whole|sole|only|new|\(new\)|now|exact|original|old|resulting) ){0,2}"
_MATCHES: dict[Match, str] = {
    "begins": r"(?:(?:that|which) (?:begin|start)s?|beginning|starting)(?: with| in)?",
    "ends": r"(?:(?:that|which) ends?|ending)(?: with| in)?",
    "contains": r"(?:that|which) (?:contain|include|mention)s?|(?:contain|includ|mention)ing",
    "is": r"(?:(?:that|which) (?:currently )?(?:reads|says)|(?:currently )?reading|saying)(?: as follows)?",
}
_INSTANCES = r"(?:instance|occurr?[ea]nce|appearance|use|mention)s?"
_EVERYWHERE = (
    r",? *\(?(?:(?:wherever|everywhere|(?:each|every) (?:time|place)|(?:in )?both (?:times|places)|in "
    r"(?:all|each|every) places?)"
    r"(?: (?:that |where )?(?:it|they|that \w+) (?:appears?|occurs?|is used))?|throughout(?! rule| R\d| the)"
    rf"|(?:in )?(?:all|both|each|every) {_INSTANCES})\)?"
)
_ONE_TIME = (
    rf",? *\(?(?:the {ORDINAL} (?:time|{_INSTANCES})(?: only)?(?: (?:that )?it (?:appears|occurs))?"
    r"|where it (?P<where>first|last) (?:appears|occurs))\)?(?! of)"
)
_FIGURE = r"(?:\d*d\d+|\d+(?:[.,]\d+)*%?|one|two|three|four|five|ten)(?: (?:points?|cycles?|hours?|days?|weeks?))?"
_WHOLE = (
    r"(?:(?:the (?:entirety|whole)|all) of )?"
    rf"(?:the|its) {_STILL}(?:text|contents?|body|wording|entirety|whole)(?: in (?:full|its entirety))?"
    r"(?= (?:of|with|to|by|so)\b)|its text(?= the following)|the (?:rule's text|(?:whole|entire) rule(?! *\d))"
)
_MARKS = {"full stop": ".", "period": ".", "comma": ",", "semicolon": ";", "colon": ":"}
_RESTATED = (
    r"\((?:(?:that is|i\.e\.),? [^()]{1,100}|(?:including|excluding|and) (?:the|its) (?:preceding |leading )?"
    r"(?:bullet(?: point)?|label|number|hyphen|dash|asterisk))\)"
)
_WITH_LIST = (
    r",? *\(?(?:and|including|(?:along|together) with) (?:all )?(?:of )?(?:the |its )?"
    r"(?:(?:included|following|subsequent|associated|accompanying|attached|contained|numbered|bulleted) )?"
    r"(?:list(?: items)?|items|bullet points)(?: (?:that follows?|following|after|in|within|under)(?: it)?)?\)?"
    r"(?=[,.:]| *$| *\n| (?:with|from|to|of)\b)"
)
_AND_THE_REST = (
    r",? *and (?:(?:all (?:the )?text|everything) (?:after|following|that follows)(?: it)?(?=[,.]| with| from| *$)"
    r"|all (?:subsequent|following) (?:text|paragraphs))"
)
_ITEM = r"(?:list )?(?:item|entry|bullet(?: point)?)"
_TERM = r"(?:[\"\u201c]([^\"\u201d\n]{1,60})[\"\u201d]|((?-i:(?!Rule\b|R\d)[A-Z][a-z][\w-]*(?: [A-Z][\w-]*){0,3})))"
_DEFINITION = rf"the (?:definition of|{_ITEM} (?:for|defining)) (?:the )?{_TERM}|the {_TERM} {_ITEM}"
_NUMBERED = (
    rf"{UNIT} (?:number |#)?(?P<first>one|{_COUNT})(?![.)]\S|\()"
    rf"(?: (?P<joint>and|to|through) (?P<last>{_COUNT}))?\)?"
)
_CONTEXT = r"the following(?: text| sentence| paragraph| passage)? *[:{\"\u201c]"
UNQUOTED = "the|this|insert|add|reading"
"""What is awaited after a place, when an insertion has announced new text and not yet given it."""
IF_PRESENT = r"if (?:it is |still )?(?:present|possible|there)|if it (?:still )?(?:appears|exists|is there)"
_INCLUSIVE = r",? *\(?(?:(?:both )?inclusive(?:ly| (?:on|at|of) both(?: ends)?)?|including both(?: ends)?)\)?"
_PLAIN_WORD = (
    r"(?!(?:the|this|these|an?|in|of|to|with|by|at|as|from|and|then|if|unless|that|which|after|before|between|so"
    r"|immediately|directly|just|right|below|above|\w+ing)\b)[^\W\d]+"
)
_MOST_PLACES = 16


@dataclass
class Scope:
    """What one edit has said so far of where it applies."""

    rules: list[RuleName] = field(default_factory=list)
    within: Place | None = None
    depth: int = 0
    single: bool = False
    unit: Unit = "text"
    """What "the one" would be."""
    written: Quote | None = None
    """The new text of the edit before."""
    opening: Place | None = None
    """The part that it began by naming, which may be meant for the edits after it too."""
    replaces_it: bool = False
    """It says "replace it", which may mean the rule or something just quoted."""
    pronoun: bool = False
    """It says "it" or "its" for where it applies."""


def nth(word: str) -> int:
    word = keyword(word)
    if word[0].isdigit():
        return max(int(word[:-2]), 1)
    if word in ORDINALS:
        return ORDINALS[word]
    if word in ("opening", "initial"):
        return 1
    return -1 if word in ("last", "final", "closing", "concluding") else -3 if word.startswith("third") else -2


def unit(word: str) -> Unit:
    units: dict[str, Unit] = {"sen": "sentence", "par": "paragraph", "wor": "word"}
    return "list" if keyword(word) == "list" else units.get(keyword(word)[:3], "item")


def just_written(scope: Scope) -> Place:
    """Were the edit before to fail, the same words might be found elsewhere. So the two stand or fall together."""
    scope.single = True
    return Place(quote=scope.written)


def figure(cursor: Cursor) -> Quote:
    """Only a figure or a punctuation mark is plain enough to be quoted with no marks."""
    return punctuation(cursor) or Quote(squeeze(cursor.need(_FIGURE)[0]))


def punctuation(cursor: Cursor) -> Quote | None:
    found = cursor.take(rf"(?:an?|the) ({'|'.join(_MARKS)})")
    return found and Quote(_MARKS[keyword(found[1])])


def place(cursor: Cursor, scope: Scope, until: str | None = None) -> Place:
    scope.depth += 1
    if scope.depth > _MOST_PLACES:
        raise Unclear
    scope.pronoun |= bool(cursor.peek("its"))
    found = cursor.attempt(lambda cursor: _stretch(cursor, scope)) or _one_place(cursor, scope, until)
    return qualified(cursor, scope, found)


def qualified(cursor: Cursor, scope: Scope, found: Place) -> Place:
    """Add whatever follows of "wherever it appears", "in the last sentence" and "of Rule 114"."""
    while not cursor.peek(r"\.|with|to|$"):
        if cursor.take(_EVERYWHERE):
            found = replace(found, every=True)
        elif time := cursor.take(_ONE_TIME):
            found = replace(found, nth=nth(time["nth"] or time["where"]))
        elif cursor.take(rf"{_RESTATED}|\((?:{IF_PRESENT})\)|, (?:{IF_PRESENT})(?=:)"):
            continue
        elif found.unit == "paragraph" and cursor.take(_WITH_LIST):
            found = replace(found, with_list=True)
        elif cursor.take(_AND_THE_REST):
            found = replace(found, through=Place())
        elif cursor.peek("throughout") and not found.every:
            found = replace(found, every=True)
        elif not (outer := cursor.attempt(partial(_container, scope=scope, quoted=found.quote is not None))):
            return found
        elif outer != Place():
            if found.within:
                raise Unclear
            found = replace(found, within=outer)
    return found


def place_or_rule(cursor: Cursor, scope: Scope) -> Place:
    """A rule stands for the whole of its text."""
    scope.pronoun |= bool(cursor.peek("it"))
    if not cursor.peek("the rule's text") and (names := cursor.attempt(_rules)):
        if names != [IT] or not scope.rules:
            if scope.rules not in ([], [IT], names):
                raise Unclear
            scope.rules = names
        return part(cursor, scope) if cursor.take("'s") else Place()
    return place(cursor, scope)


def part(cursor: Cursor, scope: Scope, until: str | None = None) -> Place:
    """A sentence, paragraph, item or list."""
    if found := cursor.take(_NUMBERED):
        first = number(found["first"])
        last = number(found["last"]) if found["last"] else first
        if last < first or (found["joint"] == "and" and last != first + 1):
            raise Unclear
        if unit(found["unit"]) == "item" and last == first:
            return Place("item", Quote(str(first)), "label")
        return Place(unit(found["unit"]), nth=first, count=last - first + 1)
    if labelled := by_label(cursor):
        return labelled
    if scope.unit != "text" and (
        found := cursor.take(rf"the {ORDINAL}(?: one)?(?=[,:.]| (?:with|reading|that reads)\b)")
    ):
        return Place(scope.unit, nth=nth(found["nth"]))
    if scope.unit != "text" and cursor.take("the one"):
        if described := _described(cursor, Place(scope.unit), until):
            return described
        raise Unclear
    if not cursor.peek(rf"the (?:{_ORDINAL}|following)") and (found := cursor.take(_DEFINITION)):
        return Place("item", Quote(next(filter(None, found.groups()))), "defines")
    if cursor.take(r"the list items(?=[,.:]| but| with)"):
        return Place("list")
    found = cursor.need(
        rf"(?:(?:the|its|this|that|(?P<every>each|every|all(?: of)?(?: the)?)) )?{_STILL}(?P<quoted>following )?"
        rf"(?:{ORDINAL} (?:(?P<joint>and|through|to) (?P<other>{_ORDINAL}) )?)?(?:(?P<count>{_COUNT}) )?{_STILL}{UNIT}"
    )
    picked = Place(unit(found["unit"]), nth=nth(found["nth"]) if found["nth"] else None, every=bool(found["every"]))
    if picked.unit == "list" and (found["numbered"] or found["bulleted"]):
        picked.numbered = bool(found["numbered"])
    if picked.nth:
        picked.count = _how_many(found, picked.nth)
        if bool(found["plural"]) != (picked.count > 1):
            raise Unclear
        return cursor.attempt(lambda cursor: _described(cursor, picked, until)) or picked
    if picked.unit == "list":
        cursor.take(rf"of (?!rules? \d|R\d|it\b|the\b|th\w+ rule)[^\W\d]+(?: {_PLAIN_WORD}){{0,3}}")
    if not found["quoted"]:
        picked = qualified(cursor, scope, picked)
        if described := cursor.attempt(lambda cursor: _described(cursor, picked, until)):
            while described.every and described.match != "is" and cursor.take(r',? *or(?= ["\u201c])'):
                described.alternatives = [*described.alternatives, passage(cursor)]
            several = found["plural"] and described.match != "is" and not described.every
            return _run(cursor, described, found["count"]) if several else described
        if picked.unit == "list" or picked.within:
            return picked
    if picked.unit == "word" or found["plural"]:
        picked.unit = "text"
    picked = qualified(cursor, scope, picked)
    return replace(picked, quote=passage(cursor, until))


def _how_many(found: re.Match[str], first: int) -> int:
    """`the first two`, `the second and third` or `the second through fourth`."""
    if not found["other"]:
        return number(found["count"]) if found["count"] else 1
    last = nth(found["other"])
    if last <= first or first < 0 < last or (keyword(found["joint"]) == "and" and last != first + 1):
        raise Unclear
    return last - first + 1


def _run(cursor: Cursor, first: Place, counted: str | None) -> Place:
    """`the two paragraphs beginning "A" and "B"` are next to each other. With one quotation, they begin there."""
    others = [replace(first, quote=quote, within=None) for quote in quotations(cursor, first.quote or Quote(""))[1:]]
    count = number(counted) if counted else len(others) + 1
    if len(others) not in (0, count - 1) or (counted and not others and first.match != "begins"):
        raise Unclear
    return replace(first, count=count, run=others)


def _rules(cursor: Cursor) -> list[RuleName]:
    return rule_names(cursor) if cursor.peek(r"(?:both |each of )?(?:rules? |R)\d+(?!\d*'s)") else [rule_name(cursor)]


def _container(cursor: Cursor, scope: Scope, *, quoted: bool) -> Place:
    bracketed = cursor.take(r"\((?=(?:in|of) )")
    if quoted and not bracketed and cursor.take(r"at the (?:end|start|beginning) of"):
        return place_or_rule(cursor, scope)
    cursor.need(r",? *(?:(?:where |as )?it (?:appears|occurs) )?(?-i:of|in|from|within|under|throughout|OF|IN|FROM)")
    edge = cursor.take(r"the (?:end|text|body) of")
    if cursor.peek(r"the following(?! rules)") and not edge and not (quoted and cursor.peek(_CONTEXT)):
        raise Unclear
    outer = place_or_rule(cursor, scope)
    if bracketed:
        cursor.need(r"\)")
    return outer


def _described(cursor: Cursor, picked: Place, until: str | None) -> Place | None:
    for match, words in _MATCHES.items():
        if match == "is" and picked.nth and until == UNQUOTED:
            continue  # In `a paragraph after the first, reading: ...`, what is quoted is the new one.
        if cursor.take(
            rf",? *(?:{words})(?:,(?= [\"\u201c]))?(?: (?:the|this) (?:following )?{WORDS}| the following)?"
        ):
            return replace(picked, quote=passage(cursor, until), match=match)
    if picked.nth and until and cursor.take(r"[,(](?= *[\"\u201c])"):
        quoted = replace(picked, quote=passage(cursor))
        cursor.take(r"\)")
        return quoted
    return None


def _one_place(cursor: Cursor, scope: Scope, until: str | None) -> Place:
    cursor.take(r"the (?:instance|occurrence) of")
    if found := cursor.take(
        rf"(?:(?:each|every|all|both|any)(?: of)?(?: the)?(?: {_COUNT})?|the {_COUNT}"
        rf"|the (?:(?:first|one) and )?(?P<one>only|sole|single|one)|(?:the |its )?{ORDINAL})"
        rf"(?: {_INSTANCES} of|(?= [\"\u201c]))"
    ):
        quoted = _quoted(cursor, scope, until)
        return replace(quoted, nth=nth(found["nth"])) if found["nth"] else replace(quoted, every=not found["one"])
    if not cursor.peek(":") and (picked := cursor.attempt(lambda cursor: part(cursor, scope, until))):
        return picked
    if cursor.peek(r"(?:rule |R)\d+'s"):
        return place_or_rule(cursor, scope)
    if cursor.take(_WHOLE):
        return Place()
    if scope.written and cursor.take(rf"the (?:replaced|replacement|inserted) {WORDS}"):
        return just_written(scope)
    if found := cursor.take(r"the (?:(trailing)|leading)"):
        quote = maybe_passage(cursor, until) or Quote(_MARKS[keyword(cursor.need("|".join(_MARKS))[0])])
        return Place(quote=quote, match="ends" if found[1] else "begins")
    if cursor.take(r"(?:any|all)(?: of)?(?: the| its)? (?:double )?quot(?:e|ation) marks"):
        return Place(quote=Quote('"'), every=True)
    return _quoted(cursor, scope, until)


def _quoted(cursor: Cursor, scope: Scope, until: str | None) -> Place:
    found = Place()
    if cursor.take(rf"(?:the|this|these|its) {_STILL}(?:(?:following )?{WORDS}|following)(?: {_MATCHES['is']})?"):
        found = qualified(cursor, scope, found)
        if (untitled := _taken_for_a_title(cursor, scope)) is not None:
            return replace(found, quote=untitled)
    else:
        cursor.take(rf"the(?= {_FIGURE} (?:in|of|to|with) )")
    found = replace(found, quote=maybe_passage(cursor, until) or figure(cursor))
    cursor.take("characters?")
    return found


def _taken_for_a_title(cursor: Cursor, scope: Scope) -> Quote | None:
    """In `the following text in Rule 5 "a" with "b"`, the first quotation must be the text."""
    name = scope.rules[0] if len(scope.rules) == 1 else IT
    if not (name.number and name.title and cursor.at in cursor.passages and cursor.peek("with|to")):
        return None
    scope.rules = [RuleName(name.number)]
    return Quote(name.title)


def _to_the_end(cursor: Cursor) -> Place | None:
    found = cursor.take(
        rf"onwards?|(?:to|through|until) the end(?: of (?:the|that|its) {UNIT}"
        rf"(?: containing (?:it|that {WORDS})|(?! \w+ing| that)))?"
    )
    return found and Place(unit(found["unit"]) if found["unit"] else "text")


def _stretch(cursor: Cursor, scope: Scope) -> Place:
    if cursor.take(r"(?:everything|(?:all )?(?:the )?(?:text|words)) (?:after|following)"):
        cursor.take(r"\((?:but |and )?not including\)")
        last_kept = _one_place(cursor, scope, "with")
        if last_kept.every or last_kept.match != "is" or (last_kept.quote and last_kept.unit != "text"):
            raise Unclear
        return replace(last_kept, match="follows", through=_to_the_end(cursor))
    cursor.need(
        r"(?:(?:all )?(?:of )?(?:the|its|all) (?:text|words)|everything) (?:from|(?:start|beginn)ing (?:with|at|from))"
        r"|from(?= [\"\u201c{])"
    )
    first = _quoted(cursor, scope, "to")
    cursor.take(_INCLUSIVE)
    if end := _to_the_end(cursor):
        return replace(first, through=end)
    cursor.need(r"(?:up )?to and including|through(?: to)?|to|and ending (?:with|at)")
    last = _quoted(cursor, scope, None)
    cursor.take(_INCLUSIVE)
    return replace(first, through=last)
