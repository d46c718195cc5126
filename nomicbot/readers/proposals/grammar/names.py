"""How a rule is named: by number, by title, by both, or as "it"."""

from functools import partial

from nomicbot.english.expressions import phrase
from nomicbot.meaning.changes.model import IT, RuleName
from nomicbot.meaning.prose import LABEL, squeeze
from nomicbot.readers.proposals.grammar import cues
from nomicbot.readers.proposals.grammar.cursor import Cursor, Unclear
from nomicbot.readers.proposals.grammar.passages import maybe_passage

TITLED = (
    r"(?:(?:which is |that is |currently )?(?:(?:en)?titled|called|named|headed|known as)"
    r"|(?:with |under |having |bearing )?(?:the |a )?(?:title|name)(?: of| *=)?)"
)
POWER = (
    r"(?:(?:with|at|of|having) )?(?:an? |the )?(?:power(?: *[-=:] *| of | equal to | )|P *= *|AI(?: *[-=] *| ))"
    r"(?:\d*\.?\d+|one|two|three|four)"
    r"|\d+(?:\.\d+)?[- ]power(?:ed)?"
)
MOST_RULES = 200

_LONGEST_TITLE, _LONGEST_VERB = 100, 10
_NUMBER = r"#?(?P<number>\d{1,9})(?:/\d+)?(?![%\d]|[.,]\d\b)"
_RULE = (
    r"(?:the )?(?:(?:im)?mutable |existing |current |new )?"
    r"(?:rules? *(?:no\.? *|numbered |(?:with )?(?:ID number|number|ID) )?|R\.? ?)"
)
_IT = r"it|(?:that|the same|the said|said|this|the newly[- ]\w+|the) rule(?! *\d)"
_JUST_MADE = r"just (?:enacted|created)|(?:enacted|created) (?:above|(?:earlier )?(?:by|in) this proposal)"
_ENACTED = rf"(?:the|that|this) (?:(?:new )?rule (?:{_JUST_MADE})|(?:new|newly[- ](?:enacted|created)) rule(?! *\d))"
_DESCRIBED = (
    r"the ((?:(?!(?:rules?|same|said|new|newly|following|above|first|last|next|previous|preceding|whole|entire|other"
    r"|current|existing|(?:im)?mutable|the|an?|of|in|to|from|for|and|or|with|each|every|this|that)\b)[a-z'-]+ ){1,4})"
    r"rule(?! *\d)"
)
_NOT_A_TITLE = (
    r"\b(?:if|unless|except|only|provided|but|until|when|after|sentences?|paragraphs?|items?|parts?)\b|^(?:and|or)\b"
    r"|^the (?:bit|portion|section|clause)\b"
)
_NOT_EVEN_IN_TITLE_CASE = (
    r"(?:if|unless) |(?:first|second|third|last|final) (?:sentence|paragraph|item)$|(?:sentence|paragraph|item) \d+"
)
_TITLE_WORD = r"(?!Rules?\s\d|R\d)[A-Z][\w'&!?-]*"
_BARE_TITLE = rf"(?-i:{_TITLE_WORD}(?: (?:(?:of|the|and|for|on|a|in|by|to|is|&) ){{0,2}}{_TITLE_WORD}){{0,7}})"
_UNCLOSED_TITLE = rf",? *[\"\u201c]({_BARE_TITLE}),(?= by (?:replac|remov|delet|append|add|insert|chang)ing\b)"
ORDER = (
    r"in (?:the |this |that )?(?:(?:following|listed|given|ascending|increasing|numeric(?:al)?) ){0,2}order"
    r"(?:(?: (?:in which |that )?they (?:are|appear))?(?: (?:given|listed|shown|written|specified))?(?: below| here)?"
    r"(?: (?:by|of) (?:their )?(?:rule )?(?:ID(?: number)?|number)s?)?)"
)
_LISTED = (
    r"(?:(?:each|all|both) of )?(?:(?:the following|these)(?: \w+)? rules"
    rf"|the following(?=(?:,? {ORDER})?:\s*(?:{LABEL} )?(?:rule |R)\d+))"
    rf"(?:,? {ORDER},?| \({ORDER}\))?"
)
_IN_TURN = rf"(?:{ORDER}|in turn|respectively)"
IN_ORDER = rf",? *{_IN_TURN}|\({_IN_TURN}\)|(?:--?|[\u2013\u2014]) *{_IN_TURN} *(?:--?|[\u2013\u2014])"


def rule_name(cursor: Cursor, *, bare: bool = False) -> RuleName:
    """If `bare`, a verb has made it plain that a lone number or title is a rule's."""
    if found := cursor.take(f"(?:{_RULE}){'?' if bare else ''}{_NUMBER}(?! (?:points|cycles|hours|days))"):
        return _with_title(cursor, int(found["number"]))
    if name := cursor.attempt(_title_first):
        return name
    if cursor.take(rf"(?:the |any )?(?:new )?rules?,? *(?:{TITLED}|(?=[\"\u201c']))") or (
        bare and cursor.peek('["\u201c]')
    ):
        return RuleName(title=title(cursor))
    if found := cursor.take(rf'the (?:["\u201c]([^"\u201d\n]{{1,100}})["\u201d]|({_BARE_TITLE})) (?-i:rule)(?! *\d)'):
        return RuleName(title=squeeze(found[1] or found[2]), gloss=not found[1])
    if bare and (found := cursor.peek(rf"({_BARE_TITLE})(?=\.(?!\S)|,|$| (?-i:so|by|to read)\b)")):
        lead = cursor.flat[max(found.start() - _LONGEST_VERB, 0) : found.start()]
        edited = phrase(rf' so |, {cues.EDITING} ["\u201c]').match(cursor.flat, found.end())
        if edited or phrase(r"(?:repeal|amend) $").search(lead):
            cursor.at = found.end()
            return RuleName(title=squeeze(found[1]), gloss=True)
    if cursor.take(_ENACTED):
        return RuleName(enacted=True)
    if found := cursor.take(_DESCRIBED):
        return RuleName(title=squeeze(found[1]), gloss=True)
    cursor.need(_IT)
    return IT


def rule_names(cursor: Cursor) -> list[RuleName]:
    """One rule or several. The list is empty if it is promised, for `listed_rules` to read later."""
    if cursor.take(_LISTED):
        return listed_rules(cursor) if cursor.peek(r":|\{|(?:rule |R)\d+", far=True) else []
    cursor.take("each of|both(?: of)?")
    names = [rule_name(cursor, bare=True)]
    while more := cursor.attempt(partial(_next_names, last=names[-1])):
        names += more
        if len(names) > MOST_RULES:
            raise Unclear
    if len(names) > 1:
        cursor.take(IN_ORDER)
    return names


def listed_rules(cursor: Cursor) -> list[RuleName]:
    cursor.take(":")
    braced = cursor.take(r"\{", far=True)
    names = [_listed_rule(cursor)]
    while len(names) < MOST_RULES and (name := cursor.attempt(_listed_rule)):
        names.append(name)
    if braced:
        cursor.need(r"\}", far=True)
    return names


def title(cursor: Cursor) -> str:
    if cursor.peek(r":? *[\"\u201c\u201d'\u2018{]") and (quote := maybe_passage(cursor, bare=False)):
        return squeeze(quote.text).removesuffix("." if quote.loose_stop else ",")
    cursor.take(":")
    start = cursor.ahead()
    found = phrase(_BARE_TITLE).match(cursor.flat, start, cursor.line_end(start))
    if not found:
        raise Unclear
    cursor.at = found.end()
    return squeeze(found[0])


def _with_title(cursor: Cursor, number: int) -> RuleName:
    cursor.take(rf"\((?:{POWER})\)(?=,? [\"\u201c(])")
    name = cursor.attempt(lambda cursor: _title_after(cursor, number)) or RuleName(number)
    cursor.take(rf",? *\((?:{POWER}|(?:im)?mutable)\)")
    return name


def _title_after(cursor: Cursor, number: int) -> RuleName | None:
    start = cursor.ahead(paragraphs=False)
    if cursor.flat.startswith("(", start) and start + 3 < cursor.parentheses.get(start, 0) < start + 120:
        words = squeeze(cursor.flat[start + 1 : cursor.parentheses[start]])
        quoted = words[:1] in "\"\u201c'\u2018"
        if (
            not quoted
            and phrase(_NOT_A_TITLE).search(words)
            and (not words.istitle() or phrase(_NOT_EVEN_IN_TITLE_CASE).match(words))
        ):
            return None
        cursor.at = cursor.parentheses[start] + 1
        if phrase(rf"{POWER}|(?:im)?mutable").fullmatch(words):
            return RuleName(number)
        return RuleName(number, words.strip("\"\u201c\u201d'\u2018\u2019"), gloss=not quoted)
    if cursor.take(rf",? *{TITLED}"):
        return RuleName(number, title(cursor))
    if found := cursor.peek(_UNCLOSED_TITLE):
        cursor.at = found.end()
        return RuleName(number, squeeze(found[1]))
    if cursor.peek(r",? *[\"\u201c\u2018]|, '|'(?-i:[A-Z])\w*"):
        comma = cursor.take(",")
        words = title(cursor)
        # In `Append to Rule 5 "x."` and `In Rule 5, "x" becomes "y"`, what is quoted is no title.
        is_text = cursor.flat[cursor.at - 2] == "." or (comma and cursor.peek(r"is|are|becomes?|sh\w+|->|\u2192"))
        return None if is_text or len(words) > _LONGEST_TITLE else RuleName(number, words)
    if found := cursor.take(rf"- ({_BARE_TITLE}) -|[:-] [\"\u201c]([^\"\u201d\n]{{1,100}})[\"\u201d](?=,? by \w+ing)"):
        return RuleName(number, squeeze(found[1] or found[2]), gloss=not found[2])
    if found := cursor.take(r", ((?-i:[A-Z])[^,\"\n.:]{1,60}),(?= (?:by|to)\b)"):
        return (
            None
            if phrase(rf"{_NOT_A_TITLE}|(?:rule |R)\d+").search(found[1])
            else RuleName(number, squeeze(found[1]), gloss=True)
        )
    if found := cursor.take(rf"[,:-]? *({_BARE_TITLE})(?=,| (?-i:by|to|with|as)\b|\.(?!\S)| *\n| *$)"):
        on_its_line = "\n" not in cursor.source[cursor.at - len(found[0]) - 1 : found.start(1)] or found[0][0] == ","
        return RuleName(number, squeeze(found[1]), gloss=True) if on_its_line else None
    return None


def _title_first(cursor: Cursor) -> RuleName | None:
    named = rf'(?:the rule (?:{TITLED} )?)?(?:["\u201c]([^"\u201d\n]{{1,100}})["\u201d]|({_BARE_TITLE}))'
    found = cursor.take(rf"{named} \({_RULE}{_NUMBER}\)")
    return found and RuleName(int(found["number"]), squeeze(found[1] or found[2]), gloss=not found[1])


def _next_names(cursor: Cursor, last: RuleName) -> list[RuleName] | None:
    if last.number and (
        found := cursor.take(r"(?:to|through|[-\u2013]) *(?:rule |R)?(\d{1,9})(?:,? inclusive| \(inclusive\))?")
    ):
        numbers = range(last.number + 1, int(found[1]) + 1)
        return [RuleName(number) for number in numbers] if 0 < len(numbers) < MOST_RULES else None
    cursor.need(r",? *(?:(?:and )?then(?= (?:rule |R)\d+)|and|&)|,")
    name = rule_name(cursor, bare=(last.number is None) == bool(cursor.peek('["\u201c]')) and last != IT)
    return None if name == IT or cursor.peek("'s|is (?!repealed)|has|keeps") else [name]


def _listed_rule(cursor: Cursor) -> RuleName:
    cursor.take(r"[,;]? *and|[,;]")
    cursor.at = cursor.ahead()
    cursor.take(rf"(?!\d{{3}}){LABEL}")
    name = rule_name(cursor, bare=True)
    ended = cursor.peek(r"[,;.}]|and|\n|$") or not cursor.source[cursor.at : cursor.line_end(cursor.at)].strip()
    if not ended or name == IT:
        raise Unclear
    return name
