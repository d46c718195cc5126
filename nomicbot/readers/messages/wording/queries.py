"""Questions for the Speaker, such as "rule 114" or "Could you send me the scores, please?"."""

from nomicbot.meaning.messages.mentions import words_of
from nomicbot.meaning.messages.stored import Query
from nomicbot.readers.messages.layout.shapes import Shape, single_spaced
from nomicbot.readers.messages.wording.words import Phrase, Words, add

_LONGEST_MESSAGE = 400
_MOST_WORDS = 5

_CUES = frozenset("help send show what what's rules ruleset scores status history mechanics reminders receipts".split())  # noqa: SIM905
_PARTS = Shape(r"[^\n.?!]+(?:\.(?= \d)[^\n.?!]+)?", "rule no. 114")
_ASKING = Phrase(
    "asking",
    """(hi|hiya|hello|hey|dear [speaker|there|bot] | speaker | please|kindly | could|can|would|will you
    | could|can|may i [please] have|get|see | i (would like [to see|know|have] | need|want [to see])
    | send|resend|show|give|tell|email|mail|get|list|me|about|the|my|current|latest|full|some
    | what is|are|does|'s [in|on &my] | [a] copy of | the [full] text of) [,|:|-]""",
    "could you",
)
_THANKING = Phrase("thanking", "([,] (please|thanks|again|now|say | thank you | to|for me))+ $", ", please")
_COURTESY = Phrase(
    "courtesy", "hi|hiya|howdy|hello|hey|dear|all|folks|everyone | good morning|afternoon|evening | <sign_off>", "Hello"
)
_NUMBER = "[# | no [.] | number] {argument:figure}"


def _topic(name: str, pattern: str, example: str) -> None:
    add("query", pattern, example, lambda argument="": Query(name, argument))


_topic("help", "help [me] | commands | instructions | how (do i play | does this|it work) | what can i do", "help")
_topic("rules", "rules | ruleset | rulebook | rule set|book", "rules")
_topic("rule", f"rule|r {_NUMBER}", "rule 114")
_topic(
    "scores",
    "score|scores|points|standings|scoreboard|leaderboard|players | who is|'s winning | how many points do i have",
    "scores",
)
_topic("proposal", f"[status of] (proposal|p {_NUMBER} | !<number> {{argument:figure}})", "proposal 3")
_topic("case", f"[status of] case|cfj {_NUMBER}", "case 1")
_topic(
    "status",
    "[game] status [of the game] | state of (play | the game) | [open] proposals | open | where do i stand",
    "status",
)
_topic("applications", f"[open] applications | application {_NUMBER}", "applications")
_topic("history", "history | log | why do i have [-] (<number>|no) point|points", "history")
_topic("mechanics", f"mechanics|code|source [of|for] [rule] {_NUMBER}", "mechanics 118")
add("switch", "off | stop [sending] [me] | disable | no [more] | do not (send [me] | want)", "stop", "off")
add("switch", "[back] on|start|enable|resume", "on", "on")
add(
    "query",
    """[turn|switch|set] ({switch} [my|the|any] topic=(reminder~|receipt~) | [my|the] topic=(reminder~|receipt~) [:]
    {switch})""",
    "turn off reminders",
    lambda switch, topic: Query(topic.removesuffix("s") + "s", switch),
)
add(
    "queries",
    "<asking>* {query} ((, | [,] and) <asking>* {query})* [<thanking>]",
    "rules and scores, please",
    lambda query: query,
)
_STATEMENT = Shape(r"i (?!would|need|want)\w+ \w", "I buy 3 Tiles")
_RULE = Shape(r"\br(?=\d+\b)", "R114")


def read_queries(text: str, names: frozenset[str], acted: bool) -> list[Query]:
    """The requests in a short message. If it does nothing else, any short line may be one that a rule defines."""
    if len(text) > _LONGEST_MESSAGE:
        return []
    vocabulary = words_of(text)
    cued = not _CUES.isdisjoint(vocabulary)
    if not cued and (acted or len(vocabulary) > _MOST_WORDS * 5):
        return []
    queries: list[Query] = []
    for part in _PARTS.finditer(text):
        line = single_spaced(part[0]).strip("\0")
        if not line or line.count(" ") > (15 if cued else 7) or (not cued and _STATEMENT.match(line)):
            continue
        words = Words(_RULE.compiled.sub("rule ", line))
        if known := words.whole("queries"):
            queries += [query for query in known[0] if query not in queries]
        elif not acted and words.end < _MOST_WORDS * 3:
            start = words.skip(_ASKING.part)
            request = words.part(start, (_THANKING.find(words, start) or (words.end,))[0])
            plain = request.words[0].isalpha() and request.words[0] not in names and not _COURTESY.opens(request)
            queries += [Query("other", str(request))] if plain and str(request).count(" ") < _MOST_WORDS else []
    return queries
