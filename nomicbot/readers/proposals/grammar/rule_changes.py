"""Changes to a rule as a whole: repealing, retitling and transmuting it."""

from nomicbot.meaning.changes.model import IT, Repeal, Repower, Retitle, RuleName, Transmute
from nomicbot.readers.proposals.grammar import cues
from nomicbot.readers.proposals.grammar.cursor import Cursor, Unclear
from nomicbot.readers.proposals.grammar.names import IN_ORDER, listed_rules, rule_name, rule_names, title

_MUTABILITY = (
    rf"{cues.HEREBY}(?:an? )?(?P<kind>(?:im)?mutable)(?: rules?| ones?| status)?(?: (?:again|{cues.HENCEFORTH}))?"
)
_BECOMES = rf"(?:(?:shall|will) )?{cues.HEREBY}(?:is|are|be|becomes?)"
_NUMBERED = r"(?:rule |R)(\d{1,9})"
_A_TITLE = r"(?:the|a|this) (?:new |following )?(?:title|name)(?: of)?,?"
_TITLING = (
    rf"(?:give {_NUMBERED} {_A_TITLE}|(?:(?:en)?title|name|call) {_NUMBERED}(?: as)?"
    rf"|the (?:title|name) of {_NUMBERED} (?:is (?:now|hereby)|becomes|shall be|{cues.IS}(?:changed|set) to)"
    rf"|{_NUMBERED} (?:(?:{cues.IS}given|gets|takes) {_A_TITLE}"
    r"|(?:is (?:now|hereby)|shall be) (?:(?:en)?titled|named|called)))"
    r"(?=:? *[\"\u201c'\u2018{])"
)
_REPEAL = r"(?:(repeal)|delet|remov|strik|abolish|rescind|revok|scrap)(?:e|es|s|ing)?|get rid of|do away with|ditch"
_POWER_CHANGE = r"(?:chang|sett?|increas|decreas|rais|lower|reduc|am+end)(?:e|es|s|ing)?"


def repeal(cursor: Cursor) -> Repeal:
    if verb := cursor.take(_REPEAL):
        # Text may be deleted too, so only "repeal" can do without the word "rule".
        if not verb[1] and not cursor.peek(r"(?:the )?(?:rules? |R\d+)|the (?:\S+ ){1,4}rule *(?:[.,]|$)"):
            raise Unclear
        cursor.take(rf"(?:{IN_ORDER}),?")
        rules = _some(rule_names(cursor))
    else:
        rules = rule_names(cursor)
        cursor.need(rf",? *{cues.IS}(?:repealed|deleted|removed|abolished|rescinded)")
        cursor.take(IN_ORDER)
        rules = rules or listed_rules(cursor)
    cursor.take(r",? *(?:in (?:its|their) entirety|entirely|in full|completely|outright|from the rule(?:set|s))")
    return Repeal(rules)


def transmutation(cursor: Cursor) -> Transmute:
    if verb := cursor.take(r"(?P<plain>transmut)(?:e|es|ing)|mak(?:e|es|ing)|chang(?:e|es|ing)|turn|convert|declare"):
        rules, explicit = _some(rule_names(cursor)), verb["plain"]
    else:
        rules = _some(rule_names(cursor))
        explicit = cursor.need(
            rf",? *(?:{cues.IS}(?:(transmuted)|made|declared)|(?:shall )?becomes?|is (?:hereby|{cues.HENCEFORTH}))"
        )[1]
    cursor.take(r"back|from (?:an? )?(?:im)?mutable(?: rule)?")
    kind = cursor.take(
        r",? *(?:(?:to be|to become|into|to|(?:making|to make) (?:it|them|both)|so as to be(?:come)?|becoming"
        rf"|(?:so|such) (?:that )?(?:it|they) {_BECOMES}) )?{_MUTABILITY}"
    )
    if not kind and not explicit:
        raise Unclear
    return Transmute(rules, kind["kind"].lower() == "mutable" if kind else None)


def retitling(cursor: Cursor) -> Retitle:
    # Otherwise the title would be taken for part of the rule's name.
    if found := cursor.take(_TITLING):
        return Retitle([RuleName(int(next(filter(None, found.groups()))))], title(cursor))
    if cursor.take(r"re-?(?:titl|nam)(?:e|es|ing)|(?:change|set|amend) the (?:title|name) of"):
        name = IT if cursor.peek("to|as") else rule_name(cursor, bare=True)
        if name.number and name.title and not name.gloss and not cursor.peek(r",? *(?:to|as|from|[\"\u201c])"):
            return Retitle([RuleName(name.number)], name.title)
    else:
        verb = cursor.take("change|set|give")
        name = rule_name(cursor)
        cursor.need("(?:'s|the) title" if verb else rf"{cues.IS}re-?(?:titled|named)")
    if cursor.take("from"):
        name = RuleName(name.number, title(cursor))
    cursor.take(r",? *(?:to be|to read|to|as)")
    return Retitle([name], title(cursor))


def power_change(cursor: Cursor) -> Repower:
    cursor.need(_POWER_CHANGE)
    if cursor.take("the power of"):
        rules = _some(rule_names(cursor))
    elif cursor.take("its power"):
        rules = [RuleName()]
    else:
        rules = [rule_name(cursor)]
        cursor.need("'s power")
    cursor.need(r",? *(?:from [\d.]*\d )?to [\d.]*\d")
    return Repower(rules)


def _some(rules: list[RuleName]) -> list[RuleName]:
    if not rules:
        raise Unclear
    return rules
