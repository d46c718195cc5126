"""One edit to a rule's text: a verb, with the phrases that say what and where."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from nomicbot.english.expressions import phrase
from nomicbot.english.numbers import number
from nomicbot.meaning.changes.model import Edit, Place, Quote, Unit
from nomicbot.meaning.prose import LABEL
from nomicbot.readers.proposals.grammar import cues, provisos
from nomicbot.readers.proposals.grammar.cursor import MOST_CHANGES, Cursor, Unclear
from nomicbot.readers.proposals.grammar.insertions import BESIDE, Insertion, new_text
from nomicbot.readers.proposals.grammar.passages import passage, quotations
from nomicbot.readers.proposals.grammar.places import Scope, figure, part, place, place_or_rule, qualified
from nomicbot.readers.proposals.grammar.series import at_once

SINGLE = (
    r"(?:all )?(?:as(?: part of)?|in) (?:a single|one(?: single)?|an? (?:single )?atomic|the same)"
    r" (?:amendment|change|rule change)|atomically"
)
_WHOLLY = rf"(?:,? *(?:{cues.IN_FULL}|entirely|wholly|instead|simply)\b,?| *\({cues.IN_FULL}\))"
TO_READ = (
    rf"{_WHOLLY}?,? *(?:(?:to|so as to|(?:so|such) (?:that )?(?:it|they|its text)|(?:shall|should|will))"
    r" (?:now |instead )?(?:read|say|state|be(?! (?:re|en)?titled))s?"
    rf"|(?:now )?(?:reads|says)|to have the (?:following )?text){_WHOLLY}?(?:,? as follows)?{_WHOLLY}?"
)
REPLACEMENTS = rf" (?:replacements|substitutions)(?= in\b|:\s*(?:{LABEL} )?[\"\u201c])"
"""Pairs of quotations follow, with no verb of their own."""
_REPLACE = r"(?:replac|chang|am+end|rewrit|reword|updat|alter|modify|revis|correct)(?:e|es|s|ing)?"
_DELETE = r"(?:delet|remov|strik|omit|drop|cut|eras|repeal)(?:e|es|s|[tp]?ing)?(?: out)?"
_INSERT = r"(?:append|prepend|prefix|add|insert|put|plac)(?:e|es|s|t?ing)?"
_NO_DESCRIPTION = "in|from|to|rule|title|name|power|text|sentence|paragraph|item|list|first|second|third|last|final"
_DOUBT = r"(?:never|no|may|might|can|cannot|could|would|that|which|\w+ly(?<!daily)(?<!weekly)(?<!monthly)|\w+n't)\b"
_DESCRIPTION = rf"(?: (?!(?:{_NO_DESCRIPTION})s?\b|{provisos.CONDITIONAL}|{provisos.TIMING}|{_DOUBT})[\w']+){{1,5}}"
"""Words such as "weekly fee", which say what a figure is for, and not where it stands or when it changes."""
_MOVED = (
    rf"{cues.IS}(?:@increase~ed|@decrease~ed|raised|lowered|cut|changed|amended)"
    r"|(?:goes|go)(?: up| down)?|(?:rise|fall|drop|change|increase|decrease)s?"
)
_NOW = r"(?:is|are) now(?= \d)|becomes?(?= \d)"
_AMOUNT = re.compile(r"(\d{1,9}|one|two|three|four|five|ten)(?: ([a-z]+))?")
_OFTEN = r"(?:once|twice|\w+ times) (?:per|a|each) (?:cycle|day|week)"
_INSTEAD = r",? *(?:instead of|rather than|in place of)"
_WITH = "with|by|to|for|into"
_THE_ITEMS = (
    r"(?:(?:(?:each|all) of )?(?:the|any|all(?: the)?|that|its) )?"
    r"(?:(?:remaining|following|subsequent|other|later|rest of the) )?(?:top-level )?"
    r"(?:(?:list )?(?:items|elements|entries|bullets)|list|rest|others)(?: (?:of|in) (?:the|that) list)?"
)
_SUITABLY = (
    r"accordingly|appropriately|as (?:needed|necessary|appropriate|required)|consecutively|sequentially|to match"
)
_IN_SEQUENCE = (
    r"so (?:that|as to) (?=[^.\n]{0,200}\b(?:consecutive|sequential|in (?:order|sequence)|one (?:above|higher|more)))"
    r"(?![^.\n]{0,200}\b(?:if|unless|(?:start|begin)\w* (?:at|with|from) (?!1\b|one\b)))[^.\n\"{]{1,250}(?=\.|\n|$)"
)
_SPELLED_OUT = r"[;,] (?:that is|i\.e\.),? (?:[\d(), ]|\b(?:the|old|pre-amendment|items?|and|becomes?|respectively)\b)+"
_THEN_REPLACE = r"(?:then,? )?(?:by )?replac(?:e|ing) (?:it|them) (?:with|by)"
_AND_REPLACE = (
    rf"(?:[,;]? *and |[,;]? *(?=then)|[.;]\s+){_THEN_REPLACE}"
    r"|,? *and (?:by )?substitut(?:e|ing)(?! .{1,200} for )"
)
_SED = r"[,:]?\s*(?-i:s)/([^/\\.*+?^$&|()[\]{}\n]{1,200})/(?:([^/\\&\n]{0,200})/(g)?|(\w+)(?= *\n| *$))"
"""`s/old/new/`, if neither side has a character that `sed` would take for more than itself."""
_QUOTED = r"[\"\u201c][^\"\u201d]{1,300}[\"\u201d]"
_BULLET = rf":?\s*{LABEL}(?= {_QUOTED} with [\"\u201c])"
_NUMBERED = r"(?:item|paragraph|sentence) \(?\w\w?\b"
_ITEM = r"\(?(\d{1,2}|[a-z])\b\)?"
_ITEMS = rf"(?:(?:list )?items? )?{_ITEM}(?: *(?:[-\u2013]|through) *{_ITEM})?"


def edit(cursor: Cursor, scope: Scope) -> list[Edit]:
    """Most wordings are one edit, but `replace "a" with "b" and "c" with "d"` is two."""
    if cursor.peek(r"(?:in|within|from) "):
        cursor.need(r"\w+")
        scope.within = scope.opening = _part_only(place_or_rule(cursor, scope))
        cursor.take(r"[,:]")
        cursor.take("by")
    cursor.attempt(lambda cursor: _aim(cursor, scope))
    edits = cursor.attempt(lambda cursor: _active(cursor, scope)) or _passive(cursor, scope)
    return [replace(each, place=_inside(each.place, scope.within)) for each in edits]


def _aim(cursor: Cursor, scope: Scope) -> bool:
    """In `raise the limit by replacing "5" with "6"`, the edit alone says what is done."""
    by = rf",? *by(?= {cues.EDITING}(?<=ing) )"
    cursor.need(rf"(?:to )?(?:{provisos.AIMS})(?! (?:of|R\d+)\b){_DESCRIPTION}?(?={by}| (?:in|of) )")
    if cursor.take("in|of"):
        if not cursor.peek(rf"[^.\"\u201c]{{1,60}}{by}"):
            raise Unclear
        scope.within = _inside(_part_only(place_or_rule(cursor, scope)), scope.within)
    return bool(cursor.need(by))


def reworded(cursor: Cursor, old: Place) -> Edit:
    quote, unit = _replacement(cursor)
    # In `change Rule 5 to be 3 points`, the figure cannot be all of the rule.
    if old == Place() and _AMOUNT.fullmatch(quote.text) and cursor.at not in cursor.passages:
        raise Unclear
    return Edit("replace", old, quote, unit)


def _part_only(found: Place) -> Place | None:
    return None if found == Place() else found


def _inside(inner: Place | None, outer: Place | None) -> Place | None:
    if inner is None or inner == Place():
        return outer
    return replace(inner, within=_inside(inner.within, outer))


def _active(cursor: Cursor, scope: Scope) -> list[Edit]:
    # "Increase 5 by 2" adds, and "swap A with B" may go both ways.
    if cursor.take(r"(?:increas|decreas|rais|lower|reduc)(?:e|es|ing)?|(?:bump|boost)(?:s|ing)?(?: up)?"):
        return _series(cursor, scope, partial(_replace, joints="to"))
    if cursor.take(r"swap(?:s|ping)?"):
        return _series(cursor, scope, partial(_replace, joints="for"))
    if found := cursor.take(rf"{_REPLACE}|set(?= the text of)"):
        anew = bool(phrase(cues.ANEW).match(found[0]))
        return cursor.attempt(_respectively) or _series(cursor, scope, partial(_replace, anew=anew))
    if cursor.take(rf"mak(?:e|es|ing) (?:the following|these){REPLACEMENTS}"):
        _narrow(cursor, scope)
        return _series(cursor, scope, _replace)
    if found := cursor.take(_SED):
        return [Edit("replace", Place(quote=Quote(found[1]), every=bool(found[3])), Quote(found[2] or found[4] or ""))]
    if cursor.take(r"substitut(?:e|es|ing)"):
        return [_substitute(cursor, scope)]
    if outcome := cursor.attempt(_new_outcome):
        return [outcome]
    if cursor.take(r"(?:so (?:that )?it |should |shall |will )?(?:now )?(?:say|read)(?:s|ing)?"):
        quote, unit = _replacement(cursor)
        cursor.need(_INSTEAD)
        return [Edit("replace", place(cursor, scope), quote, unit)]
    if cursor.take(_DELETE):
        return _series(cursor, scope, _delete)
    if cursor.take(r"(?:re-?number|re-?letter|relabell?)(?:ing)?"):
        return [_renumber(cursor)]
    if cursor.take(r"mov(?:e|es|ing)"):
        return [_move(cursor, scope)]
    if cursor.peek(r"(?:after|before|at the|to the|to rule|immediately)\b"):
        insertion = Insertion(cursor, scope)
        cursor.take(",")
        return [insertion.finish(cursor.need(_INSERT)[0])]
    if cursor.take(r"include (?:the following|this|these) [\w()]+(?=:)"):
        return [_included(passage(cursor))]
    if cursor.take("if"):
        return [_supplied(cursor, scope)]
    verb = cursor.need(_INSERT)[0]
    made = Insertion(cursor, scope).finish(verb)
    return [cursor.attempt(lambda cursor: _unless_there(cursor, made)) or made]


def _new_outcome(cursor: Cursor) -> Edit:
    """`so that each player gains 7 Hats instead of 5`. Unless they only mean the rule, the words must be its own."""
    found = cursor.need(
        r"(?:(?:so (?:that )?it |should |to )?(?:gives?|pays?|awards?|costs?)|so (?:that )?it(?: is|'s) worth"
        r"|(?:so (?:that )?)?(?P<words>(?:[a-z']+ ){1,5}?(?:@gain~s|@lose~s)))"
        rf" (?P<new>\d{{1,9}}) (?P<unit>[a-z]+){_INSTEAD} (?P<old>\d{{1,9}})(?: (?P=unit))?"
    )
    plural = found["unit"].removesuffix("s") + "s"
    unit = {count: plural[: -1 if found[count] == "1" else None] for count in ("old", "new")}
    old, new = (f"{found[count]} {unit[count]}" for count in ("old", "new"))
    within = Place(quote=Quote(f"{found['words']} {old}")) if found["words"] else None
    return Edit("replace", Place(quote=Quote(old), within=within), Quote(new), paraphrase=True)


def _included(new: Quote) -> Edit:
    """To "include" text does not say where it goes, unless it is an item of a list."""
    if not phrase(LABEL).match(new.text):
        raise Unclear
    return Edit("end", new=new, unit="item")


def _lacking(cursor: Cursor) -> Quote:
    cursor.need(r"does(?: not|n't) (?:already )?end (?:in|with)")
    return _replacement(cursor)[0]


def _unless_there(cursor: Cursor, made: Edit) -> Edit | None:
    """`append a comma to item 2, if it does not already end in a comma`"""
    cursor.need(",? *if it")
    return replace(made, if_missing=True) if made.how == "end" and _lacking(cursor) == made.new else None


def _supplied(cursor: Cursor, scope: Scope) -> Edit:
    """`if item 2 does not end with a comma, append a comma to it`"""
    where, missing = part(cursor, scope), _lacking(cursor)
    cursor.need(",? *(?:then )?(?:append|add)")
    if _replacement(cursor)[0] != missing:
        raise Unclear
    cursor.need("to (?:the end of )?it")
    return Edit("end", where, missing, if_missing=True)


def _renumber(cursor: Cursor) -> Edit:
    if found := cursor.take(rf"{_ITEMS} (?:to be|to|as) {_ITEMS}(?: (?:in|of) the (?:new )?list)?"):
        first, last, new_first, new_last = found.groups()
        through = Place("item", Quote(last), "label") if last else None
        if bool(last) != bool(new_last):
            raise Unclear
        return Edit("renumber", Place("item", Quote(first), "label", through=through), Quote(new_first))
    cursor.take(_THE_ITEMS)
    if cursor.take(_SUITABLY):
        cursor.take(_SPELLED_OUT)
    else:
        cursor.take(_IN_SEQUENCE)
    return Edit("renumber")


def _move(cursor: Cursor, scope: Scope) -> Edit:
    moved = place(cursor, scope, "to")
    cursor.take(rf"(?:to(?: be)?|so (?:that )?it (?:is|comes|falls))(?= (?:{BESIDE}|between)\b)")
    target = Insertion(cursor, scope)
    if moved == Place() or moved.every or target.new or target.how in (None, "replace"):
        raise Unclear
    return Edit(target.how or "end", target.place, unit=moved.unit, moved=_inside(moved, scope.within))


def _series(cursor: Cursor, scope: Scope, read: Callable[[Cursor, Scope], Edit]) -> list[Edit]:
    def another(cursor: Cursor) -> Edit | None:
        if not (bulleted and cursor.take(rf"[,;.]? *(?:and)?{_BULLET}", far=True)):
            cursor.need(r",? *and|,")
        scope.depth = 0
        # In `the paragraphs beginning "A" and "B"`, the second quotation is no edit of its own.
        if (last := edits[-1].place) and last.match != "is" and cursor.peek(f"{cues.OPENER}|:"):
            return None
        return (
            read(cursor, scope)
            if cursor.peek(rf"{cues.OPENER}|:|(?:the|this|its|each|every|all) |{_NUMBERED}")
            else None
        )

    scope.single = bool(cursor.take(rf"[,(] *(?:{SINGLE})[,)]"))
    bulleted = cursor.take(_BULLET, far=True)
    edits = [read(cursor, scope)]
    while len(edits) <= MOST_CHANGES and (more := cursor.attempt(another)):
        edits.append(more)
    return at_once(edits)


def _respectively(cursor: Cursor) -> list[Edit] | None:
    """`replacing "a" and "b" with "c" and "d", respectively`"""
    if not cursor.peek(rf"{_QUOTED}(?:,| and)"):
        return None
    olds = quotations(cursor, passage(cursor))
    cursor.need("with|to|by")
    news = quotations(cursor, passage(cursor))
    cursor.need(",? *respectively")
    if len(olds) != len(news):
        raise Unclear
    return at_once([Edit("replace", Place(quote=old), new) for old, new in zip(olds, news, strict=True)])


def _replacement(cursor: Cursor) -> tuple[Quote, Unit]:
    if cursor.take(r"nothing|the empty string"):
        return Quote(""), "text"
    return cursor.attempt(new_text) or (figure(cursor), "text")


def _narrow(cursor: Cursor, scope: Scope) -> None:
    if cursor.take(r",? *(?:in|within)"):
        scope.within = _inside(_part_only(place_or_rule(cursor, scope)), scope.within)
        cursor.take(",")


def _replace(cursor: Cursor, scope: Scope, joints: str = _WITH, *, anew: bool = True) -> Edit:
    _narrow(cursor, scope)
    scope.replaces_it = bool(cursor.peek("it"))
    old = (
        cursor.attempt(lambda cursor: _described(cursor, scope))
        or cursor.attempt(lambda cursor: place(cursor, scope, _WITH))
        or place_or_rule(cursor, scope)
    )
    if old.quote is None and (often := cursor.take(rf"from ({_OFTEN}) to ({_OFTEN})")):
        was = Place(quote=Quote(often[1]), within=_part_only(old))
        return Edit("replace", was, Quote(often[2]), paraphrase=True)
    if moves := old.quote is None and cursor.take("from"):
        old = replace(place(cursor, scope, _WITH), within=_part_only(old))
    follows = "|(?P<follows>as follows)" if old.unit != "text" and old.match != "contains" else ""
    joint = cursor.need(rf"{TO_READ}|{_WHOLLY}?,? *(?:{joints}|->|\u2192)|\. (?-i:with){follows}", far=True)
    made = _from_to(cursor, scope, old) if moves else _replaced(cursor, scope, old)
    return replace(made, maybe_excerpt=joint.lastgroup == "follows" and not anew)


def _described(cursor: Cursor, scope: Scope) -> Place | None:
    """In `change the fee from "5" to "6"`, the quotation alone finds the text."""
    cursor.need(rf"the(?: (?!(?:{_NO_DESCRIPTION})s?\b)[\w']+){{1,5}}(?= (?:from|in|of) )")
    outer = place_or_rule(cursor, scope) if cursor.take("in|of") else Place()
    return outer if cursor.peek("from") else None


def _replaced(cursor: Cursor, scope: Scope, old: Place) -> Edit:
    made = reworded(cursor, old)
    if old.quote and made.new and _has_loose_comma(old.quote, made.new) and cursor.peek("and|then"):
        raise Unclear("The mark before the closing quote may end the clause or be part of the text. Put it in braces.")
    return replace(made, place=qualified(cursor, scope, old))


def _from_to(cursor: Cursor, scope: Scope, old: Place) -> Edit:
    quoted = cursor.peek(cues.OPENER)
    made = _replaced(cursor, scope, old)
    return made if quoted else _with_units(made)


def _with_units(made: Edit) -> Edit:
    """In `from 2 to 3 points` and `from 2 points to 3`, the unit belongs to both figures."""
    if not (made.place and made.place.quote and made.new):
        return made
    was, now = (_AMOUNT.fullmatch(each.text) for each in (made.place.quote, made.new))
    if not (was and now) or bool(was[2]) == bool(now[2]):
        return made
    unit = (was[2] or now[2]).removesuffix("s")
    before, after = (
        Quote(each[0] if each[2] else f"{each[1]} {unit}{'s' * (number(each[1]) != 1)}") for each in (was, now)
    )
    return replace(made, place=replace(made.place, quote=before), new=after)


def _has_loose_comma(old: Quote, new: Quote) -> bool:
    """American style puts the instruction's own comma inside the quotation."""
    plain = all(word.isalnum() and word not in ("and", "or") for word in old.text.split())
    return plain and not new.block and new.text.endswith((",", ";")) and old.text not in new.text


def _substitute(cursor: Cursor, scope: Scope) -> Edit:
    first = place(cursor, scope, _WITH)
    if cursor.take("with|by"):
        return _replaced(cursor, scope, first)
    cursor.need("for|in place of")
    if first.quote is None:
        raise Unclear
    return Edit("replace", place(cursor, scope), first.quote)


def _delete(cursor: Cursor, scope: Scope) -> Edit:
    old = place(cursor, scope, "from")
    if old == Place():
        raise Unclear
    cursor.take(_WHOLLY)
    if cursor.take(_AND_REPLACE) or (cursor.at in cursor.passages and cursor.take(_THEN_REPLACE, far=True)):
        return _replaced(cursor, scope, old)
    return cursor.attempt(lambda cursor: _in_its_place(cursor, scope, old)) or Edit("delete", old)


def _in_its_place(cursor: Cursor, scope: Scope, old: Place) -> Edit | None:
    cursor.need(r",? *(?:and|then)(?: by)?")
    insertion = Insertion(cursor, scope)
    cursor.take(",")
    verb = cursor.need(_INSERT)[0]
    insertion.gather()
    # "Strike X and insert Y" is the legislator's way to say "replace".
    implied = verb.lower().startswith("insert") and insertion.how is None and insertion.place is None
    if insertion.new and (insertion.how == "replace" or implied):
        return Edit("replace", old, insertion.new, insertion.unit)
    return None


def _passive(cursor: Cursor, scope: Scope) -> list[Edit]:
    if added := cursor.attempt(lambda cursor: _passive_insertion(cursor, scope)):
        return [added]
    if moved := cursor.attempt(lambda cursor: _passive_figure(cursor, scope)):
        return [moved]
    old = place(cursor, scope, "is")
    if cursor.take(rf",? *{cues.IS}(?:deleted|removed|struck(?: out)?|stricken|repealed)"):
        return [Edit("delete", qualified(cursor, scope, old))]
    changed = rf"{cues.IS}(?:replaced|changed|amended|reworded|rewritten)(?:{TO_READ}| (?:{_WITH}))"
    cursor.need(rf",? *(?:{changed}|becomes?|->|\u2192|{TO_READ})")
    return [_replaced(cursor, scope, old)]


def _passive_figure(cursor: Cursor, scope: Scope) -> Edit:
    """`the fee is raised from 2 points to 3 points`"""
    cursor.need(rf"the{_DESCRIPTION}?(?= (?:in|of|(?:{_MOVED}) ?from|{_NOW}) )")
    outer = place_or_rule(cursor, scope) if cursor.take("in|of") else Place()
    if cursor.take(_NOW):
        new = _replacement(cursor)[0]
        cursor.need(r",? *(?:instead of|rather than|not|up from|down from)")
        return _with_units(Edit("replace", Place(quote=figure(cursor), within=_part_only(outer)), new))
    cursor.need(rf"(?:{_MOVED}) ?from")
    old = replace(place(cursor, scope, _WITH), within=_part_only(outer))
    cursor.need("to")
    return _from_to(cursor, scope, old)


def _passive_insertion(cursor: Cursor, scope: Scope) -> Edit:
    insertion = Insertion(cursor, scope)
    return insertion.finish(cursor.need(rf"{cues.IS}(append|prepend|add|insert)ed")[1])
