"""Words by which an instruction is told from the text of a rule, when nothing else sets them apart."""

from nomicbot.meaning.prose import LABEL

HENCEFORTH = r"now|henceforth|henceforward|hereafter|thereafter|from now on"
HEREBY = rf"(?:(?:hereby|also|then|further|{HENCEFORTH}) )*"
IS = rf"(?:is|are|be|(?:shall|should|will|is to|are to) {HEREBY}be) {HEREBY}"
FILLER = (
    r"(?:and|then|also|next|finally|lastly|first(?:ly)?|second(?:ly)?|third(?:ly)?|afterwards?|after that"
    r"|additionally|in addition|further(?:more)?|likewise|similarly|please|hereby|therefore|thus(?:ly)?|now)"
)
EDITING = (
    r"(?:replac|chang|substitut|delet|remov|strik|append|prepend|add|insert|am+end|retitl|re-?number|mov)(?:e|ing)?"
)
ANEW = r"\bre(?:writ|word|place|placing)\w*"
"""A verb that leaves none of the old text, as "amend" and "change" may."""
IN_FULL = r"in (?:full|whole|(?:its|their) entirety)"
WORKS = r"(?:(?:now|shall|will|(?P<also>also)) )*works? (?:like (?:this|so)|as follows|thus)"
OPENER = r"""["\u201c\u201d{`]"""

_PART = r"(?:sentence|paragraph|item|list|text|word|phrase|instance|occurrence|following|title|rule|end)s?\b"
_OBJECT = rf"(?: *:| *{OPENER}| (?:(?:to|from|after|before) )?(?:the|its|this|each|every|all|a) (?:\S+ ){{0,2}}{_PART})"
_RULE = r"(?:rules? #?|R)\d+"

INSTRUCTION = (
    rf"(?:{LABEL} )?(?:{FILLER},? )*(?:I (?:also )?(?:propose (?:to|that(?: we)?) )?)?(?:"
    rf"(?:am+end|repeal|re-?title|transmute|re-?enact|make) (?:(?:the )?{_RULE}|\d+|it\b|the (?:\S+ ){{0,2}}rules?\b)"
    rf"|(?:modify|alter|edit|revise|update|rewrite|reword) {_RULE}|\w+ the power of {_RULE} (?:to|from)\b"
    rf"|(?:enact|create|add) (?:a|an|another|the) (?:\S+ ){{0,4}}rule\b|enact the"
    rf"|in {_RULE}|{_RULE}[^.\n]{{0,60}} {IS}(?:amended|repealed|transmuted|retitled)"
    rf"|if (?:{_RULE}|proposal \d+)[^.\n]{{0,200}}\b(?:amend|repeal|enact)\b"
    rf"|otherwise(?:, amend|, repeal|:(?= *(?:\n|amend|repeal)))"
    rf"|(?:give (?:it|{_RULE})|{_RULE} (?:has|keeps)) \w+ (?:\w+ )?mechanics"
    rf"|(?:it|{_RULE}|th(?:e|is|at) (?:new )?rule)(?: \w+){{0,2}} works? (?:like this|as follows)(?= *[:{{])"
    rf"|(?-i:To|In|At|From) the [^.\n]{{0,80}}\b{_RULE}[^.\n:]{{0,80}}, {EDITING}"
    rf"|{EDITING}{_OBJECT})"
)
"""The start of a rule change."""

SEQUEL = (
    rf"(?-i:(?:[,;] *)?(?:(?:[Aa]nd|[Tt]hen|by),? )+(?:{LABEL} )?{EDITING}\b)(?:{_OBJECT}|(?<=ing)(?= *\n|[ ]{{2}}))"
)
"""The start of a further edit in the same sentence."""

POSITION = (
    r"(?-i:(?:immediately |directly |right |just )?(?:after|before|at|to|from|in|as))"
    rf"(?::| {OPENER}| {_RULE}| (?:the|its|a) (?:\S+ ){{0,2}}{_PART})"
)
"""The start of words that say where some text goes."""

_NO_ONE_NAMED = r"The|Each|Every|Any|No|A|It|E|He|She|Nobody|Nothing|Neither|Whoever|(?:Any|Some)(?:one|body)"

ORDER = (
    r"(?:give|grant|award|set|transfer|take|deduct|destroy|revoke|flip|rename|ratify|make|appoint|create) "
    rf"|(?-i:(?!(?:{_NO_ONE_NAMED}) )[A-Z]\w+) (?:gains|gets|receives|loses|is (?:awarded|given|fined)) "
    r"|[^.\n]{0,200}\bthis proposal\b"
)
"""The start of a sentence that changes the game once, as no rule's text would."""
