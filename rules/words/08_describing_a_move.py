"""Rule, Mutable: Describing a Move

A description of a move is a sentence, in ordinary words, that gives at least its kind or its result. It may also give
the letters concerned, their case and place, the Rack and the Tiles spent. A sentence with any part that the
Lexicographor cannot follow is no description.
"""

import re
from typing import Any

from nomic import Game, Rule

rule = Rule()
Facts = dict[str, Any]

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
CARDINALS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBERS = {word: place % 10 + 1 for place, word in enumerate(ORDINALS + CARDINALS)} | {"penultimate": -2}
NUMBERS |= dict.fromkeys(["a", "leading", "initial", "opening", "front", "start", "beginning", "head"], 1)
NUMBERS |= dict.fromkeys(["last", "final", "trailing", "closing", "end", "back", "tail", "new", "newest"], -1)
NTH = rf"(?:{'|'.join(ORDINALS)}|last|final|leading|initial|opening|trailing|closing|penultimate|[1-9]\d?[snrt][tdh])"
COUNT = rf"(?:{'|'.join(CARDINALS)}|[1-9]\d?)"

# The grammar's own words are in lower case, so quotes or a capital mark a word as letters of the game.
MARKED = r'(?:"[A-Za-z]+"|[a-z]*[A-Z][A-Za-z]*)'
LONG = rf'(?!"?\w"? ){MARKED}'
WORD = r'"?[A-Za-z]+"?'
LETTER = r"""(?:"?[A-Za-z]"?(?:'s)?|[A-Z]s|"[A-Za-z]{2,}"|[A-Z]{2,}) """
AMONG = (
    rf"(?:{COUNT}|an|the|my|of|all|both|pair|any|another|other|more|own|only|last|spare|remaining|single|extra|new"
    r"|lowercase|capital|letters?|tiles?|namely|including|and|plus|,|that|those|these|matching|corresponding"
    r"|necessary) "
)
TILES = rf"(?:{AMONG}|{LETTER}){{0,40}}(?:{LETTER}|tiles? )(?!-> |becomes )"
PAYING = r"(?:spend(?:ing)?|pay(?:ing)?|us(?:e|ing)|expending|burning|sacrificing|discarding|giv(?:e|ing) up) "
ON = r"(?:on ?to|in ?to|off of|out of|to|on|in|from|of|off|within|inside|against|upon) "
AT = rf"(?:{ON}|at |for )?"
THE = r"(?:(?:the|its|an?|that|this|one) )?"
RACK = r"(?:rack's keyword|rack|keyword|word)s? "
WHICH = rf"(?:own |only |sole |current |existing |other |(?P<nth_rack>{NTH}|new|newest) )*(?P<empty>empty |blank )?"
TO = r"(?:down |back |up |over )?(?:to|into) (?:be |the word )?"
PLACE = r"(?:position|place|spot|slot|space)"
SIDE = r"(?:to )?(?:just |right |directly |immediately )?(?P<side>before|after|behind|past|following) "
ANCHOR = rf"(?:(?P<mine>my) |{THE})(?:(?P<anchor_nth>{NTH}) )?(?:lowercase |capital |existing )?"
WAY = r"(?:left|right|earlier|later|forwards?|back|backwards?|along|over)"
IT = r"(?:which |that |it |to |whose keyword )?"
VLOP = r"(?:(?:my|her|his|eir|their|your|a|@\d+'s) )?vlop"
CAPITAL = r"\S*[A-Z]"
# As in "turning my hERO into a fine hERON".
RESULTING = r"into|it|(?:mak|giv|leav|creat|produc|becom)(?:es?|ing)|(?:spell|form|gett?|yield)(?:s|ing)?"
PRAISE = r"(?:whole|full|fine|nice|lovely|proper|grand|splendid|mighty|handsome|tidy|good|big|long|longer|shiny|new)"
SPELT = r'"?[A-Za-z]+[A-Z]'

ADDING, REMOVING, MOVING = "add append prepend play", "remove take", "move swap"
EDITING = f"{ADDING} {REMOVING} {MOVING}"

# A clause is the verbs after which it counts (any, if none), its pattern, and what it says besides its named groups.
# The first that fits is taken, so the narrow ones come first.
CLAUSES: list[tuple[str, str, Facts]] = [
    ("spend", rf", (?P<new>{LONG}) (?:, )?$", {}),
    ("spend", rf"(?:, |and |so )+my {RACK}(?:is now|now reads) (?P<new>{LONG}) $", {"mine": True}),
    # Asides
    ("", r"(?:, |and |then |so that |so as |so |in order |thereby |thus |hereby |simply )+", {}),
    ("", r"(?:because |since \S+ \S+ |as promised |as agreed |(?:sorry|thanks) (?:, )?(?:\S+ )?(?:, )?$).*", {}),
    ("", r"(?:please|by announcement|instead|as well|too|again|(?:under|per) rule \d+) ", {}),
    ("", rf"(?:to |which )?(?:[a-z]{{3,}} (?:me )?)?{VLOP} (?:[a-z]+ ){{0,2}}(?:\d+ (?:to \d+ )?)?", {}),
    ("", rf"(?:for |worth )?{COUNT} (?:more |extra )?votes? |an? {COUNT} (?:, )?letter word ", {}),
    # Verbs of several words
    ("take", rf"(?=(?:it|(?:my|her|his|rack|@\S+) \w+) (?:from \S+ )?to {CAPITAL})", {"verb": "change"}),
    ("", r"(?:to |by )?get(?:ting)? rid of ", {"verb": "remove"}),
    ("", r"(?:to |by )?drop(?:ping)? (?=.*\b(?:into|onto) )", {"verb": "add"}),
    (
        "",
        r"(?:to )?(?:end(?:ing)? up with|(?:for )?(?:the |a )?result(?:ing in| in| is| being| of)?) ",
        {"verb": "make"},
    ),
    ("", r"(?:for )?(?:the |my |a )?(?:new|resulting) (?:keyword|word) (?:is |being |of )?", {"verb": "make"}),
    ("", rf"{IT}(?:is )?(?:currently|presently|was|formerly) (?:reads |reading )?(?P<old>{WORD}) ", {}),
    ("", rf"{IT}(?:now |will )?(?:is|reads?|reading|says?|be|now) (?:now )?(?P<word>{WORD}) ", {}),
    # Tiles
    ("", rf"(?:for |at |with )?(?:a |the )?(?:cost|price|expense) (?:of |, )?(?P<paid>{TILES})", {}),
    ("", rf"(?:also {PAYING}|plus |along with |together with )(?P<paid>{TILES})", {"besides": True}),
    ("", rf"(?:{PAYING}|with )(?P<paid>{TILES})as (?:the|my) (?:second|other|extra) (?:tile )?", {"besides": True}),
    (
        "",
        rf"(?:by |which |it )?(?:{PAYING}(?:up |with )?|cost(?:s|ing) (?:me )?|in exchange for )(?P<paid>{TILES})",
        {},
    ),
    ("", r"(?:from|in|out of) my hand |as (?:the )?(?:payment|cost) ", {}),
    # Places
    ("", rf"(?!back ){AT}{THE}(?:very |far )?(?P<place>front|start|beginning|head|end|back|tail) ", {}),
    ("", rf"up front |before (?=my (?!{MARKED})|rack |@|the keyword )|before it ", {"place": "front"}),
    ("", rf"after (?=my (?!{MARKED})|rack |@|the keyword )|after it ", {"place": "end"}),
    ("", rf"{AT}the middle ", {"side": "inside"}),
    ("", rf"{SIDE}{ANCHOR}(?:(?:letters? )?(?P<anchor>{MARKED}|[a-z]) |letter )", {}),
    ("", rf"(?:as |{AT}){THE}(?:{PLACE} (?P<index>{COUNT})|(?P<place>{NTH}) {PLACE}) ", {}),
    ("", rf"(?:as|to be|to become) {THE}(?P<place>{NTH}) letter ", {}),
    ("move", rf"(?:{WAY} )?(?:by )?(?P<steps>{COUNT}|a) (?:{PLACE}|step)s? (?:(?:to the )?{WAY} )?", {}),
    # Racks
    ("", rf"{AT}(?:the )?rack (?:number |no )?(?P<rack>\d{{1,9}}|{COUNT})(?:'s)? ", {}),
    ("", rf"{AT}my {WHICH}(?:(?=rack (?:\d|{COUNT} ))|{RACK})", {"mine": True}),
    ("", rf"{AT}(?:the|that|this) (?:(?P<nth_rack>new|newest) |(?P<empty>empty|blank) ){{1,2}}{RACK}", {"mine": True}),
    ("", rf"{AT}(?P<owner>@\d+)'s {WHICH}(?:(?=rack \d)|{RACK})?", {}),
    ("", rf"{AT}(?:his|her|eir|their|your) {WHICH}(?:(?=rack \d)|{RACK})", {"rival": True}),
    ("", r"(?:of|owned by|belonging to|held by) (?P<owner>@\d+) ", {}),
    ("", rf"{AT}mine ", {"mine": True}),
    ("", rf"{AT}(?:the|its) (?:current |existing )?{RACK}(?:with (?:the )?keyword )?|keyword ", {}),
    ("", r"(?:to|on|onto|in|into|from|of|off) it |there ", {}),
    # Keywords, before and after
    ("", rf"-> (?P<new>{WORD}) ", {}),
    ("", rf"(?P<old>{WORD}) (?=-> )", {}),
    ("replace swap", rf"(?:with|for|by|to) (?P<new>{LONG}) ", {"verb": "change"}),
    (f"{REMOVING} extend", rf"(?P<old>{LONG}) {TO}(?P<new>{MARKED}) ", {}),
    (f"{REMOVING} {MOVING} change make extend", rf"{TO}(?P<new>{MARKED}|[a-z]+(?= (?:,|$|by |with |{PAYING}))) ", {}),
    ("", rf"for (?:the word )?(?P<new>{LONG}) (?!tiles )", {}),
    ("", rf"{ON}(?P<mine>my )?(?:the (?:word )?)?(?P<old>{MARKED}) (?!tile)", {}),
    ("change extend replace make", rf"my (?P<old>{MARKED}) ", {"mine": True}),
    # Letters
    ("", rf"(?:in |as )?{THE}(?P<case>lowercase|capital) (?:form |letters? (?!{LETTER}))?", {}),
    ("swap", rf"{THE}(?P<letters>{LETTER}(?:with|for) {THE}{LETTER})", {}),
    (EDITING, rf"(?P<pronoun>it|them|(?:its|that|the same|those|these|their) letters?|both) (?!{CAPITAL})", {}),
    ("", r"(?:(?:to|by|which|that|it|this|will|I) )*(?P<verb>[a-z]+) ", {}),
    (ADDING, r"a second ", {}),
    (EDITING, rf"{THE}(?P<nth>{NTH}) (?:(?P<size>{COUNT}) )?(?:(?P<case>lowercase|capital) )?(?P<any>letters? )?", {}),
    (EDITING, rf"(?P<size>{COUNT}|a) (?:consecutive )?letters? (?!{LETTER})", {}),
    (REMOVING, rf"{THE}(?:consecutive )?(?:run|string|sequence|substring|block|ending|suffix|letters) (?:of )?", {}),
    ("spend play", rf"(?P<paid>{TILES})", {}),
    (EDITING, rf"(?P<letters>{TILES})", {}),
    ("", rf"(?:with|for|by) (?P<using>{TILES})", {}),
    (EDITING, rf"{THE}(?:letters? )?(?P<run>{MARKED}) ", {}),
    # Words that stand alone
    ("", rf"(?P<word>{MARKED}) ", {}),
    ("make change", r"(?:it|that|this|me|her|him|em|them|just) ", {}),
    (EDITING, r"in (?:that|this|the same) order ", {"in_order": True}),
    (EDITING, r"in (?:the|any|some) order ", {}),
    ("", r"(?:to|onto|into|in|from) (?P<old>[a-z]+) ", {}),
    (EDITING, r"(?:once|off|out|away|on|in|down|up|around|over|back) ", {}),
    (EDITING, rf"{THE}(?:letters )?(?P<run>[a-z]+) ", {}),
    ("make change replace", r"(?:with )?(?!my |the |an? |your )(?P<word>[a-z]+) ", {}),
]
SPELLINGS = [
    (r"""(?<![\w"'])['"`*_]+([A-Za-z]+)[.,!]?['"`*_]+(?!\w)""", r'"\1"'),
    (r'\b(?:[Ll]ower[- ]?cased?|small|little|minuscule)\b(?!")', "lowercase"),
    (r'\b(?:[Uu]pper[- ]?cased?|capitali[sz]ed|[Cc]apitals?|(?<=in )caps)\b(?!")', "capital"),
    (r"\b(?:in )?between (?:the |its |my |both )?(?:two )?([A-Za-z])'?s\b", r"after \1 before \1"),
    (rf"\b({RESULTING}) (?:an? |the (?=\w+ word ))(?:{PRAISE} ){{0,2}}(?:word )?(?={SPELT})(?!\S+ [Tt]ile)", r"\1 "),
    (r"\b(?:in )?between (.{1,30}?) and ", r"after \1 before "),
    (r"(?<=\b[A-Z]),? then (?=[A-Z]\b)(?!I [a-z])", " and "),
    (r"(?<=\b[A-Z]) \((?=[A-Za-z]{3})([a-z]*[A-Z][A-Za-z]*)\)$", r" to make \1"),
    (r"(?<=\bleaving )(?:me|him|her|em|them) with ", ""),
    (r"\b(?:in front|ahead) of\b", "before"),
    (r"\bin (?=(?:just |right )?(?:before|after|behind|at) )", ""),
    ("-+>|=>|\u2192", " -> "),
    (r"-(?=[Tt]ile)|[#.!*_`]", " "),
    (r"[&+/]", " and "),
    (r"(?<=and )I (?=(?:then )?(?:add|append|remove|move|make|change|spend|pay|use) )", ""),
    ("[\\[\\]():;=\u2013\u2014]|-(?!>)", ","),
]


def tidy(text: str, players: list[str]) -> str:
    """Tokens with a space after each, the game's nouns in lower case, and each player as @ and eir place."""
    text = text.lower() if re.fullmatch(r"\w+ [^a-z]*\b(?:RACK|KEYWORD|TILES?)\b[^a-z]*", text) else text
    firsts = [player.split()[0] for player in players]
    names = [(name, place) for place, name in enumerate(players)]
    names += [(name, place) for place, name in enumerate(firsts) if firsts.count(name) == 1]
    text = text.replace("@", "")
    for name, place in sorted(names, key=lambda entry: -len(entry[0])):
        if name.lower() in text.lower():
            text = re.sub(rf"(?i)(?<![\w@]){re.escape(name)}'s?(?!\w)", f"@{place}'s", text)
            text = re.sub(rf"(?i)(?<=ack of |ned by |ing to ){re.escape(name)}(?!\w)", f"@{place}", text)
    for pattern, spelling in SPELLINGS:
        text = re.sub(pattern, spelling, text)
    tokens = re.findall(r""""[A-Za-z]+"|->|[0-9]+[a-z]{2}\b|(?:@?[0-9]+|[A-Za-z]+)(?:'s)?|[^\s"']""", text)
    nouns = r"(?:Rack|Key[wW]ord|Tile|Rule)(?:'?s)?|VLOP"
    return "".join([(token.lower() if re.fullmatch(nouns, token) else token) + " " for token in tokens])


def number(word: str) -> int:
    return NUMBERS[word] if word in NUMBERS else int(word.rstrip("dhnrst"))


def written_letters(letters: str, text: str) -> Facts:
    ordered = re.search(rf"(?i)\b{letters}\b", text) is not None
    return {"letters": letters.upper(), "ordered": ordered, "small": text.islower()}


def listed(game: Game, actor: str, verb: str, found: Facts) -> Facts | None:
    """The facts in a list of Tiles or of letters."""
    text = found.get("paid") or found.get("using") or re.sub("with|for", "and", found["letters"])
    named = game.value("Tiles named", player=actor, text=text)
    if named is None:
        return None
    case = re.search("lowercase|capital", text)
    facts: Facts = {"case": case[0]} if case else {}
    if "letters" not in found:
        return (
            facts
            | {"using" if "using" in found else "tiles": named}
            | ({"besides": True} if "besides" in found else {})
        )
    if named["letters"]:
        facts |= written_letters(named["letters"], text)
    if verb in ADDING.split() and re.search(r"\b(?:my|tiles?)\b", text):
        facts["offered"] = named
    return facts


def placed(clause: str, found: Facts) -> Facts:
    """The facts about where letters come from or go."""
    origin = clause.startswith(("from", "off"))
    size = {"size": number(found["size"])} if "size" in found else {}
    if "any" in found:
        return {"size": 1} | size | {"spots": [{"index": number(found["nth"]), "from": True}]}
    if "nth" in found:
        return size | {"nth": number(found["nth"])}
    if "steps" in found:
        ways = [-1] if re.search("left|earlier", clause) else [1] if re.search("right|later", clause) else [-1, 1]
        return {"steps": [way * number(found["steps"]) for way in ways]}
    if "place" in found or "index" in found:
        return {"spots": [{"index": number(found.get("place") or found["index"]), "from": origin}]}
    if "side" in found:
        side = found["side"] if found["side"] in ("before", "inside") else "after"
        nth = number(found["anchor_nth"]) if "anchor_nth" in found else 0
        return {"spots": [{"side": side, "letters": found.get("anchor", "").strip('"'), "nth": nth, "from": False}]}
    return size


def facts_in(game: Game, verb: str, clause: str, found: Facts) -> Facts:
    facts = placed(clause, found) | {name: True for name in ("mine", "rival", "in_order") if name in found}
    facts |= {name: found[name].strip('"') for name in ("old", "new", "case", "pronoun") if name in found}
    if "owner" in found:
        facts["owner"] = game.players()[int(found["owner"][1:])]
    if "rack" in found:
        facts["rack"] = str(number(found["rack"]))
    if "nth_rack" in found:
        facts["nth_rack"] = number(found["nth_rack"])
    if "empty" in found:
        facts["old"] = ""
    if "run" in found:
        facts |= written_letters(found["run"].strip('"'), found["run"])
    if "word" in found:
        facts["words"] = [[found["word"].strip('"'), verb]]
    return facts


def first_clause(game: Game, actor: str, text: str, heard: Facts, verbs: dict[str, str]) -> tuple[int, Facts | None]:
    """How much of the text its first clause takes, and what that says."""
    verb = heard["verbs"][-1]
    for contexts, pattern, implied in CLAUSES:
        clause = None if contexts and verb not in contexts.split() else re.match(pattern, text)
        if clause is None:
            continue
        found = {name: value for name, value in clause.groupdict().items() if value} | implied
        if "verb" in found and found["verb"] not in verbs:
            continue
        if ("letters" in found or "run" in found) and ("letters" in heard or "pronoun" in heard):
            continue
        is_list = "paid" in found or "using" in found or "letters" in found
        facts = listed(game, actor, verb, found) if is_list else facts_in(game, verb, clause[0], found)
        if facts is not None:
            return clause.end(), facts | ({"verbs": [verbs[found["verb"]]]} if "verb" in found else {})
    return 0, None


@rule.define("facts in a sentence")
def read(game: Game, actor: str, sentence: str, verbs: dict[str, str]) -> Facts:
    """What its clauses say, with the text left `unread` from the first that is unknown or contradicts another.

    `verbs` gives the family of every form of every verb. The facts are named as the rule on choices names them.
    """
    text = tidy(sentence, game.players())
    heard: Facts = {"verbs": ["spend"], "words": [], "spots": []}
    while text:
        length, facts = first_clause(game, actor, text, heard, verbs)
        if facts is None:
            break
        if "old" in facts and "old" in heard and text.startswith(("to ", "into ")):
            facts["new"] = facts.pop("old")
        lists = {name: heard[name] + facts.pop(name, []) for name in ("verbs", "words", "spots")}
        if [name for name, value in facts.items() if heard.get(name, value) != value]:
            break
        heard |= facts | lists
        text = text[length:]
    for place, player in enumerate(game.players() if "@" in text else []):
        text = text.replace(f"@{place}'s", f"{player}'s").replace(f"@{place} ", f"{player} ")
    return heard | {"unread": text.replace(" ,", ",").strip()}
