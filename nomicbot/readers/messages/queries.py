"""Questions for the Speaker, such as "rule 114" or "Could you send me the scores, please?"."""

from nomicbot.meaning.messages.stored import Query
from nomicbot.readers.messages.patterns import Phrase, either, single_spaced, word_set, words_of
from nomicbot.readers.messages.vocabulary import GREETING, SIGN_OFF

_LONGEST_MESSAGE = 400
_MOST_WORDS = 5

_CUES = word_set("help send show what what's rules ruleset scores status history mechanics reminders receipts")
_ASKING = Phrase(
    rf"(?:{GREETING}(?: speaker| there| bot)?\W+)?(?:"
    + either("""
        please, pls, kindly, (?:could|can|would|will) you, (?:could|can|may) i (?:please )?(?:have|get|see),
        i(?:'d| would) like(?: to (?:see|know|have))?, i (?:need|want)(?: to see)?, (?:re)?send, show, give, tell,
        e?-?mail, get, list, me, what(?:'s| is| are| does), (?:a )?copy of, the(?: full)? text of, about, the, my,
        current, latest, full, some
    """)
    + r",? )*"
)
_THANKING = Phrase(r"(?:,? (?:please|pls|thanks|thank you|again|now|say|to me|for me))*[\s?.!]*$")
_NUMBER = r" ?(?:\#|no\.? ?|number )?(?P<argument>\d{1,9})"
_TOPICS = {
    "help": Phrase(r"help(?: me)?|commands|instructions|how (?:do i play|does (?:this|it) work)|what can i do"),
    "rules": Phrase(r"rules|rule ?set|rule ?book"),
    "rule": Phrase(rf"(?:rule|r){_NUMBER}"),
    "scores": Phrase(
        r"scores?|points|standings|scoreboard|leaderboard|players|who(?:'s| is) winning|how many points do i have"
    ),
    "proposal": Phrase(rf"(?:status of )?(?:proposal|prop|p){_NUMBER}"),
    "case": Phrase(rf"(?:status of )?(?:case|cfj){_NUMBER}"),
    "status": Phrase(
        r"(?:game )?status(?: of the game)?|state of (?:play|the game)|(?:open )?proposals|open|where do i stand"
    ),
    "history": Phrase(r"history|log|why do i have \S+ points?"),
    "mechanics": Phrase(rf"(?:mechanics|code|source)(?: of| for)?(?: rule)?{_NUMBER}"),
}
_SWITCH = Phrase(
    r"(?:(?:turn|switch|set) )?(?:(?P<off>off|stop(?: sending)?(?: me)?|disable|no(?: more)?"
    r"|(?:don't|do not) (?:send(?: me)?|want))|(?P<on>on|start|enable|resume))? ?"
    r"(?:(?:my|the|any) )?(?P<topic>reminder|receipt)s?:?(?: back)?(?: (?:(?P<off_after>off)|(?P<on_after>on)))?"
)
_COURTESY = Phrase(rf"{GREETING}\b.{{0,15}}|{SIGN_OFF}.*|[-~].*")
_PARTS = Phrase(r"[^\n.?!]+(?:[.?!]+|$|(?=\n))")
_AND = Phrase(r",\sand\s|\sand\s|,\s")


def read_queries(text: str, names: frozenset[str], acted: bool) -> list[Query]:
    """The requests in a short message. If it does nothing else, any short line may be one that a rule defines."""
    if len(text) > _LONGEST_MESSAGE:
        return []
    words = words_of(text)
    cued = not _CUES.isdisjoint(words)
    if not cued and (acted or len(words) > _MOST_WORDS * 5):
        return []
    queries: list[Query] = []
    for part in _PARTS.finditer(text):
        line = single_spaced(part[0]).strip("\0")
        if line.count(" ") > (15 if cued else 7):
            continue
        request = line[_ASKING.skip(line) :]
        if not request or len(request) > 60 or (acted and request.count(" ") > 3):
            continue
        thanking = _THANKING.search(request)
        request = request[: thanking.start()] if thanking else request
        known = [_known(each[_ASKING.skip(each) :]) for each in _AND.compiled.split(request)]
        if all(known):
            queries += [query for query in known if query and query not in queries]
        elif not acted and request.count(" ") < _MOST_WORDS and request[:1].isalpha():
            courteous = _COURTESY.fullmatch(request) or request.lower().split()[0] in names
            queries += [] if courteous else [Query("other", request)]
    return queries


def _known(request: str) -> Query | None:
    for topic, phrase in _TOPICS.items():
        if found := phrase.fullmatch(request):
            return Query(topic, found.groupdict().get("argument", ""))
    if (found := _SWITCH.fullmatch(request)) and (
        found["off"] or found["on"] or found["off_after"] or found["on_after"]
    ):
        return Query(f"{found['topic'].lower()}s", "off" if found["off"] or found["off_after"] else "on")
    return None
