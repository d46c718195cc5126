"""Parts that every kind of announcement can have: lead-ins, adverbs, conditions, and what may follow it."""

from collections.abc import Iterable

from nomicbot.english.parser import Parser
from nomicbot.english.patterns import ADVERB, END, FIGURE, MARK, WORD
from nomicbot.readers.messages.wording.words import GRAMMAR, Phrase, add

_NOT_MANNER = frozenset(
    f"{stem}ly"
    for stem in """usual normal general typical probab possib rare hard near bare scarce occasional frequent regular
    most on real actual current hypothetical tentative provisional conditional habitual routine like app rep supp re imp
    comp multip tal ral al f previous recent original mere theoretical potential consistent invariab initial former
    apparent reported presumab supposed part partial arguab ideal traditional ordinari unofficial informal ju fami
    ug sil dai week ear eventual retroactive simultaneous respective kel sal mol emi bil hol""".split()  # noqa: SIM905
)


@GRAMMAR.terminal("manner", first_words=[ADVERB])
def _manner(parser: Parser, at: int) -> Iterable[tuple[int, bool]]:
    """An adverb that says how, and not whether or how often."""
    word = parser.words[at]
    return [(at + 1, True)] if word.endswith("ly") and len(word) > 4 and word not in _NOT_MANNER else ()


@GRAMMAR.terminal("aside", first_words="(")
def _aside(parser: Parser, at: int) -> Iterable[tuple[int, str]]:
    """Whatever stands in brackets."""
    if parser.words[at] == "(" and ")" in parser.words[at : at + 40]:
        end = parser.words.index(")", at) + 1
        yield end, parser.written(at, end)[1:-1]


@GRAMMAR.terminal("capitalised", first_words=[WORD, ADVERB, FIGURE])
def _capitalised(parser: Parser, at: int) -> Iterable[tuple[int, str]]:
    written = parser.written(at, at + 1)
    return (
        [(at + 1, written)] if written[:1].isupper() and parser.words[at] != "i" and not is_shouted(parser, at) else ()
    )


@GRAMMAR.terminal("capitals", first_words=[WORD, ADVERB, FIGURE])
def _capitals(parser: Parser, at: int) -> Iterable[tuple[int, bool]]:
    return [(at + 1, True)] if is_shouted(parser, at) else ()


@GRAMMAR.terminal("letter", first_words=[WORD])
def _letter(parser: Parser, at: int) -> Iterable[tuple[int, bool]]:
    return [(at + 1, True)] if len(parser.words[at]) == 1 and parser.written(at, at + 1).isupper() else ()


@GRAMMAR.terminal("mark", first_words=[MARK])
def _mark(parser: Parser, at: int) -> Iterable[tuple[int, bool]]:
    """Any punctuation or picture, but no quotation."""
    word = parser.words[at]
    return [(at + 1, True)] if len(word) == 1 and not word.isalnum() else ()


@GRAMMAR.terminal("tag", first_words=[FIGURE])
def _tag(parser: Parser, at: int) -> Iterable[tuple[int, bool]]:
    """An author's own name for a proposal, such as "Bob12"."""
    return [(at + 1, True)] if parser.words[at][:1].isalpha() else ()


@GRAMMAR.terminal("glued_case", first_words=[FIGURE])
def _glued_case(parser: Parser, at: int) -> Iterable[tuple[int, int]]:
    word = parser.words[at]
    return [(at + 1, int(word[3:]))] if word.startswith("cfj") and word[3:].isdecimal() and len(word) < 13 else ()


@GRAMMAR.terminal("first")
def _first(parser: Parser, at: int) -> Iterable[tuple[int, bool]]:
    """The start of the sentence, but for marks."""
    return () if at > 4 or any(word.isalnum() for word in parser.words[:at]) else [(at, True)]


@GRAMMAR.terminal("few")
def _few(parser: Parser, at: int) -> Iterable[tuple[int, bool]]:
    """Up to twelve words, or none, within a clause."""
    for end in range(at, at + 13):
        yield end, True
        if parser.words[end] in (END, ",", ";", ":", "."):
            return


def is_shouted(parser: Parser, at: int) -> bool:
    token = parser.tokens[at]
    return token.end - token.start > 1 and parser.text[token.start : token.end].isupper()


CHAT = (
    "lol lmao haha hahaha hehe heh hah eh huh omg obv obvs obvi ofc def tbh imo imho fwiw btw k kk aight dude yo ah aw"
)
"""Words of chat that can stand before or after any clause, and change nothing."""
_CHAT = CHAT.replace(" ", "|")

LEAD_IN = Phrase(
    "lead_in",
    """and|but|so|then|now|also|therefore|thus|hence|accordingly|consequently|anyway|anyways|anyhow|however|first|firstly
    | second|secondly|third|thirdly|next|lastly|finally|meanwhile|additionally|further|furthermore|moreover|still|plus
    | nevertheless|nonetheless|regardless|instead|likewise|similarly|separately|again|yet|ergo|overall|today|hereby
    | herewith|obviously|naturally|sadly|reluctantly|regretfully|regrettably|unfortunately|actually|basically|honestly
    | happily""",
    "therefore",
    f"""{_CHAT}|ok|okay|alright|right|well|oh|fine|sure|yeah|ps|pps|hm|hmm|hmmm|ugh|meh|sigh|oops|um|er|welp
    | hi|hiya|hello|hey|howdy|speaker""",
    "lol",
    """p . [p .] s | what the hell|heck | screw|sod it | (why not | whatever) &, | nah|nope|yep|yup &i
    | sorry !for | go on | very well | all right | tl ; dr
    | here|there &([,] i | $) | it|that is|'s &(a|an <capitals>) | of course | once again|more | '@' speaker
    | hi|hey|hello|dear all|everyone|folks|speaker""",
    "what the heck",
)
add(
    "adverb",
    """hereby|herewith|also|now|then|therefore|thus|hence|too|still|again|instead|further|likewise|first|next|so
    | do !(so|not|it|that|this|the) | for one | of course | once again|more | <manner> | <aside>""",
    "solemnly",
)
CONDITION = Phrase(
    "condition",
    """if|iff|unless|provided|providing|assuming|supposing|conditional|conditionally|contingent|depending|when|whenever
    | until|otherwise|pending | so|as long as | on [the] condition|understanding|proviso|assumption | with the proviso
    | subject to | in the event | only when|once|after | once !(again|more|<mark>|$ | and) | as soon as | [or] else
    | failing that | in exchange|return | to the extent | dependent on | in case !(<number>|#|of|number|no)
    | should !(be|have|like|not|say|add) (<word>|<number>) <word>""",
    "so long as",
)
LATER = Phrase(
    "later",
    """tomorrow|tonight|later|eventually|someday|retroactively | next week|cycle|round|time|turn|month | some day
    | on|from monday|tuesday|wednesday|thursday|friday|saturday|sunday | at midnight|noon | in advance
    | at the end|start|close of [the|this] [next] cycle|vote|voting|game|week|day|period|round
    | (effective | as of | starting | with effect) !([from] (now|immediately|today|this|right | at once))
    | in (<number>|a|an) minute~|hour~|day~|cycle~|week~""",
    "at the end of this cycle",
)
PROXY = Phrase(
    "proxy",
    "on (<word> 's | his|her|eir|their) behalf | on behalf of | as|by proxy | acting for",
    "on Bob's behalf",
    needs="behalf proxy acting",
)
HEDGE = Phrase(
    "hedge",
    "would|will|might|may|should|could|said|say~|lean~|probably|maybe|perhaps|either|tempted|inclined|was|were",
    "leaning",
)
PREDICATE = Phrase(
    "predicate", "is|are|was|were|would|will|means|seems|seem|looks|needs|has|can|does|closes|ends", "seems"
)

REMARK = Phrase(
    "remark",
    f"""because|since|as|though|although|tho|even|but|and|which|with|without|despite|too|also|now|again|anyway|then|so
    | please|thanks|thank|regardless|instead|here|today|thx|ty|cheers|ok|{_CHAT}|just|whether
    | whatever|before|while|hoping|knowing|being|having|trusting|noting|per|pursuant|sorry|alas|forthwith|except""",
    "because",
    """b / c | for now|the|obvious|reason|reasons|what|all|sure|me|once|my|its|being|want|lack | of course | out of
    | on [the] [same|following] principle|grounds|balance|merits|account|basis | this time|round | after all | from me
    | in protest|the|spite|full|that|this|principle|accordance|light|view|good|solidarity|its|order|favour | at last
    | by the|announcement|this | all the same | i guess|suppose|think | no matter | right now | only|once &(<mark> | $)
    | to spite|be|keep|make|get|see|annoy|stop|avoid | under protest|rule | due to | rather than
    | effective now|immediately | for <few> reason|reasons""",
    "on principle",
)
BOUNDARY = Phrase(
    "boundary",
    "$ | !(# <number>) <mark> | <remark> | <manner> | <condition> | <later> | <proxy>",
    "tomorrow",
)
"""What may follow an announcement. Any other word shows that it was none: "I register my dismay", "7 pm"."""
