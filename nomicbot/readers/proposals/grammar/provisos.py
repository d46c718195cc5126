"""Whether a sentence that was not understood may govern the changes around it."""

from typing import Literal

from nomicbot.english.expressions import phrase

Reach = Literal["all", "later", "earlier", "paragraph", "orders"]
"""Which changes must wait.

"paragraph" is those before it in its paragraph, or all of them if there are none there. "orders" is the later changes
that are not to rules, since a definition cannot alter what an amendment quotes.
"""

_LONGEST = 3000
"""Nobody can say what a longer sentence governs."""
_EFFECT = (
    r"(?:takes?|took|taking|comes? into|goes into|go into|has no|have no|of no|without) (?:effect|force)|void|nothing"
    r"|(?:not|n't|never) (?:\w+ )?(?:happen|occur|apply|applied|count|made)|expires?|lapses?|lasts?"
    r"(?= (?:for|only|until|\d))"
    r"|revert(?:s|ed)?|undone|revers(?:e|ed)|cancel(?:l?ed)?|ignored?|disregard(?:ed)?|skip(?:ped)?|delayed|postponed"
    r"|temporary|simultaneous(?:ly)?|in (?:\w+ ){1,2}order|retroactive(?:ly)?|effective|cho(?:ose|oses|ice)|picks?"
    r"|applies|apply|happens?|occurs?"
)
CONDITIONAL = (
    r"\b(?:if|unless|only|provid(?:ed|ing)|except|until|instead|otherwise|(?:as|so) long as|contingent|conditional"
    r"|on (?:the )?condition|subject to|depend(?:s|ing|ent)|assuming|in (?:the )?(?:event|case)|whichever|either)\b"
)
TIMING = r"\b(?:next|after|before|when(?:ever)?|once|later|tomorrow|starting|temporar\w+|effect|proposal|not)\b"
_PLAIN_WORDS = rf"(?: (?!(?!in case \d){CONDITIONAL}|{TIMING})[\w'-]+){{1,20}}?"
_ENDS = (
    r"make|keep|stop|prevent|help|reward|thank|fix|avoid|(?:en|dis)courage|speed|slow|allow|let|give|ensure|balance"
    r"|clarify|simplify|compensate|celebrate|correct"
)
AIMS = (
    rf"{_ENDS}|raise|lower|increase|decrease|reduce|cut|double|halve|boost|extend|shorten|lengthen|relax|tighten"
    r"|close|adjust|change|update|improve|strengthen|weaken"
)
"""Verbs that only give a purpose if `by replacing` or the like follows."""
_TO_WHAT_END = rf"(?:in order |so as )?to (?:{_ENDS}|[a-z]+(?= (?:them|him|em|us|things)\b))"
PURPOSE = rf"(?:so(?: that)?(?! long| far)|{_TO_WHAT_END}){_PLAIN_WORDS}"
TRAILING_PURPOSE = rf",? *{_TO_WHAT_END}(?!.*\b(?:\d|and\b|but\b)){_PLAIN_WORDS}(?=\.|$)"
"""Why a change is made, in words that cannot say when or whether."""
GROUNDS = rf"(?:since|because){_PLAIN_WORDS}|(?-i:[A-Z])[\w-]*'s{_PLAIN_WORDS} having been{_PLAIN_WORDS}"
_LIMITS = rf"{CONDITIONAL}|\b(?:{_EFFECT})\b"
_NO_MERE_REMARK = (
    rf"{_LIMITS}|{TIMING}|\b(?:\d\w*|\w+n't|and|but|or|can(?:not)?|may|must|shall|should|will|to|in|for|by|with|from|now"
    r"|back|again|I|kidding|jok\w+|draft|example|test|typo|wrong|mistake|optional|gets?|gains?|loses?|keeps?|pays?"
    r"|else|both(?= *(?:\.|$))|(?:replac|renumber|renam|amend|repeal|enact|mov)\w+|(?:im)?mutable)\b"
)
_PASSING_WORD = rf"(?: (?!{_NO_MERE_REMARK})[\w'-]+)"
REMARK = (
    rf", *(?:just because|(?:(?:nobody|no one)(?:'s)?|(?:it|that)(?:'s| is)|they(?:'re| are)){_PASSING_WORD}{{1,6}})"
    r"(?=[.!](?!\S)|$)"
)
"""A clause that says how things stand, in words that cannot say when, where or whether the change is made."""
_CHANGES = r"(?:rule )?(?:changes?|amendments?|repeals?|edits?|steps?|enactments?|provisions?|instructions?)"
_WHOLE = (
    rf"\b(?:(?:none|nothing|no part|all|any|each|neither|both|which|one) (?:of|in) (?:this|these|it|them)\b(?! rule)"
    rf"|(?:these|those|the|all|both|no|its) {_CHANGES}(?<=s)\b(?! above| below)|this proposal's|everything here"
    r"|(?:ignore|disregard|cancel|void|undo|withdraw) (?:all of )?this|proposal (?:is|shall be) void)"
)
_PROPOSAL = (
    r"(?P<before>\w+ )?\b(?:this|the) (?:whole |entire )?proposal\b(?! (?:has|does|makes) (?:no other|nothing else))"
    r"(?! (?:fixes|clarifies|corrects|patches) (?:an?|the) \w+ (?:where|whereby|in which|that)\b)"
)
_MERE_MENTION = "if when after before once upon for against by of on to with from as since time adopting that which"
_LATER = (
    r"^wait \w+|\b(?:what follows|(?:rest|remainder) of (?:this|the) proposal"
    rf"|(?:following|next|remaining|subsequent|later) (?:\w+ )?{_CHANGES}"
    rf"|(?:{_CHANGES}|everything|anything) below|the below(?! rule| text| list)"
    r"|(?:(?:one|either|none|any) of|do|does|then) the following(?! \w*(?:text|rule|sentence|paragraph|item|word))"
    r"|the following "
    r"(?:only|happen|appl|take|occur|ha[sv]|(?:is|are)(?! (?:hereby )?(?:destroy|award|grant|revok|flipp)))\w*)\b"
)
_EARLIER = (
    rf"\b(?:(?<!before.)(?<!prior.to.)the (?:above|foregoing)|(?:{_CHANGES}|everything) above"
    rf"|(?:previous|preceding|last|first|second|earlier|prior) {_CHANGES})\b"
)
_THIS = (
    rf"\b(?:this|that|the) {_CHANGES}\b|\b(?:do|doing) (?:this|that|so|it)\b|^\W*(?:but|however|actually)\b"
    r"|^\W*(?:this|that|it|they|these|he|she|e) (?!proposal)(?:(?:is|are|shall|will|should|does|do|not|be|to|only) )*"
    rf"(?:{_LIMITS}|done|.{{0,60}}\b(?:only (?:if|when|after|once)|unless|provided)\b)"
)
_AFTERTHOUGHT = (
    r"^\W*(?:unless|except|provid(?:ed|ing)|only|or|sorry|oops|make that|I meant?|correction|alternatively"
    r"|(?:as|so) long as"
    r"|on (?:the )?condition|subject to|assuming|(?:actually|wait|no)[,.!]|on second thoughts?|scratch|never ?mind"
    r"|(?:just )?kidding|effective|until|starting|for (?:\w+ ){1,3}(?:cycle|day|week|month)s?"
    r"|(?:if|when|once|after)\b(?![^,:]*(?:[,:]|\bthen\b))(?! this proposal))(?!\w)|\binstead\b(?! of)"
    r"|\bmust (?:first|(?:\w+ ){1,3}first)\b|\bcomes? back\b"
)
_ABOUT_THE_TEXT = (
    r"^\W*(?:(?:place|put|insert|move) (?:it|this|that|them)"
    r"|(?:this|that|it|they|the new)(?: \w+){0,3} (?:go(?:es)?|placed|inserted|comes?) (?:\w+ )?(?:after|before|at))\b"
    r"|^(?=.*\b(?:above|preceding|foregoing|new) (?:rule )?text\b).*\b(?:replac|substitut|stands? for)\w*"
)
"""It says where the new text goes, or fills a blank in it."""


def reach(words: str) -> Reach | None:
    """`words` are the sentence's own, without the passages that it quotes."""
    if len(words) > _LONGEST:
        return "all"
    limits = phrase(_LIMITS).search(words)
    later, earlier = phrase(_LATER).search(words), limits and phrase(_EARLIER).search(words)
    if later:
        return "all" if earlier else "later"
    if earlier:
        return "earlier"
    if limits and (phrase(_WHOLE).search(words) or _about_the_proposal(words)):
        return "all"
    if phrase(f"{_AFTERTHOUGHT}|{_ABOUT_THE_TEXT}").search(words) or (limits and phrase(_THIS).search(words)):
        return "paragraph"
    if phrase("purposes? of this proposal").search(words):
        return "later" if phrase(r"\brules?").search(words) else "orders"
    return None


def _about_the_proposal(words: str) -> bool:
    """Phrases such as "who voted for this proposal" mention it without limiting it."""
    mentions = _MERE_MENTION.split()
    return any((found["before"] or "").strip().lower() not in mentions for found in phrase(_PROPOSAL).finditer(words))
