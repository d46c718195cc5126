"""Changes to a rule as a whole: enacting, repealing, retitling and transmuting it."""

from nomicbot.reading.changes.grammar import cues
from nomicbot.reading.changes.grammar.cursor import Cursor, Unclear
from nomicbot.reading.changes.grammar.names import POWER, TITLED, rule_name, rule_names, title
from nomicbot.reading.changes.grammar.passages import maybe_passage, passage
from nomicbot.reading.changes.model import Enact, Repeal, Repower, Retitle, RuleName, Transmute

_ENACT = r"(?:enact|creat|add|adopt|introduc|establish|mak|insert|institut)(?:e|es|s|ing)?|replace it with"
_NEW_RULE = (
    r"(?:(?:a|an|another|one(?: more)?|the following|this|the)(?: as an?)? )?"
    rf"(?:(?:new|further|additional|second|third|brand[- ]new|(?P<kind>(?:im)?mutable)|\(?(?:{POWER})\)?),? )*rule"
)
_TEXT = (
    r"(?:(?:with|having|containing|whose) )?(?:(?:the|this|its) )?(?:following |full )?(?:text|wording|body|contents?|words)(?: of| is| being| reading| reads)?"
    r"|(?:(?:that|which) (?:shall |will )?|to )(?:read|say|state)s?|reading|saying|stating|with the following|as follows|in full"
)
_IS_ENACTED = rf"{cues.IS}(?:enacted|created|added)"
_MUTABILITY = r"(?:an? )?(?P<kind>(?:im)?mutable)(?: rules?| ones?| status)?"
_POWER_CHANGE = r"(?:chang|sett?|increas|decreas|rais|lower|reduc|am+end)(?:e|es|s|ing)?"


def enactment(cursor: Cursor) -> Enact:
    if cursor.take(r"re-?enact(?:s|ing)?|reinstat(?:e|es|ing)"):
        name = rule_name(cursor, bare=True)
        if name.number is None:
            raise Unclear("Give the number of the rule to re-enact.")
        return _described(cursor, Enact(None, None if name.gloss else name.title, name.number, again=True))
    proposed = cursor.flat.endswith("propose", 0, cursor.at)
    verb = cursor.take(_ENACT)
    rule = cursor.take(_NEW_RULE)
    if rule and rule["kind"] and rule["kind"].lower() == "immutable":
        raise Unclear("A new rule is mutable. Enact it, and then transmute it.")
    if verb and not rule and verb[0].lower().startswith("enact"):
        cursor.take("the following|this")
    elif not rule or not (verb or proposed or cursor.take(_IS_ENACTED) or "new" in rule[0].lower()):
        raise Unclear
    made = _described(cursor, Enact(None))
    if not made.text:
        raise Unclear
    return made


def _described(cursor: Cursor, made: Enact) -> Enact:
    """The title, the power and the text come in any order."""
    while True:
        start = cursor.at
        cursor.take(r",? *and(?: with)?|,")
        if cursor.take(rf"\(?(?:{POWER})\)?|to the rule(?:set|s| set)|{_IS_ENACTED}|\(mutable\)|as a (?:new )?rule"):
            continue
        if made.number is None and (
            found := cursor.take(r"\(?(?:(?:as |to be )?rule |numbered |number |with (?:the )?number )?(\d{3,9})\)?")
        ):
            made.number = int(found[1])
        elif cursor.take(TITLED):
            made.title = title(cursor)
        elif made.text is not None:
            cursor.at = start
            return made
        elif cursor.take(_TEXT):
            made.text = None if cursor.peek(rf",? *(?:{_TEXT}|and|{TITLED})") else passage(cursor).text
        elif made.title is None and (named := cursor.attempt(_title_before_text)):
            made.title = named
        elif quote := maybe_passage(cursor):
            made.text = quote.text
        elif cursor.take(r"\.(?= (?:its text|it reads|text))"):
            cursor.need(r"its text (?:is|reads|shall be)|it reads|text")
            cursor.take("as follows")
        else:
            cursor.at = start
            return made


def _title_before_text(cursor: Cursor) -> str | None:
    if cursor.peek(":"):
        return None
    bracketed = cursor.take(r"\(")
    named = title(cursor)
    if bracketed:
        cursor.need(r"\)")
    return named if cursor.peek(rf",? *(?::|\{{|(?:and )?(?:{_TEXT}|{POWER}))") and len(named) <= 100 else None


def repeal(cursor: Cursor) -> Repeal:
    if verb := cursor.take(r"(?:(repeal)|delet|remov|strik|abolish|rescind|revok|scrap)(?:e|es|s|ing)?"):
        # Text may be deleted too, so only "repeal" can do without the word "rule".
        if not verb[1] and not cursor.peek(r"(?:the )?(?:rules? |R\d+)"):
            raise Unclear
        rules = _some(rule_names(cursor))
    else:
        rules = _some(rule_names(cursor))
        cursor.need(rf",? *{cues.IS}(?:repealed|deleted|removed|abolished|rescinded)")
    cursor.take(r",? *(?:in (?:its|their) entirety|entirely|in full|completely|outright|from the rule(?:set|s))")
    return Repeal(rules)


def transmutation(cursor: Cursor) -> Transmute:
    if verb := cursor.take(r"(?P<plain>transmut)(?:e|es|ing)|mak(?:e|es|ing)|chang(?:e|es|ing)|turn|convert|declare"):
        rules, explicit = _some(rule_names(cursor)), verb["plain"]
    else:
        rules = _some(rule_names(cursor))
        explicit = cursor.need(
            rf",? *(?:{cues.IS}(?:(transmuted)|made|declared)|(?:shall )?becomes?|is (?:now|hereby))"
        )[1]
    cursor.take(r"from (?:an? )?(?:im)?mutable(?: rule)?")
    kind = cursor.take(
        rf",? *(?:(?:to be|to become|into|to|making it|to make it|so (?:that )?it (?:is|becomes)) )?{_MUTABILITY}"
    )
    if not kind and not explicit:
        raise Unclear
    return Transmute(rules, kind["kind"].lower() == "mutable" if kind else None)


def retitling(cursor: Cursor) -> Retitle:
    if cursor.take(r"re-?(?:titl|nam)(?:e|es|ing)|(?:change|set|amend) the (?:title|name) of"):
        name = rule_name(cursor, bare=True)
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
