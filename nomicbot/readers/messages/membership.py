"""Joining the game, with or without a nickname, and leaving it."""

from nomicbot.meaning.messages.stored import Announcement, Deed
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.conditions import doubt_after
from nomicbot.readers.messages.mood import Clause
from nomicbot.readers.messages.patterns import Phrase, either
from nomicbot.readers.messages.references import BOUNDARY
from nomicbot.readers.messages.scene import Progress

JOINING_VERBS = (
    "register reregister re-register join rejoin re-join become sign enter enrol enroll play be declare announce "
    "request apply"
)
LEAVING_VERBS = (
    "forfeit deregister de-register unregister cease leave quit resign withdraw retire stop drop concede bow "
    "announce tender exit"
)

_GAME = (
    r"(?:(?:the|this|your) (?!next|other|last|previous)(?:\w+ )?(?:game|nomic)(?: of (?:\w+ )?nomic)?"
    r"|this one(?= under| as)|it(?= as a player)|(?:blitz )?nomic)\b"
)
_PLAYER = r"(?:an? )?(?:new )?(?:player|voter)\b"
_JOINING = Phrase(
    rf"(?:(?P<plain>(?:re-?)?register(?: myself)?(?! me\b))|(?:become|be(?= a)) {_PLAYER}|enter(?= {_GAME})"
    rf"|registering(?= as )|declare myself (?:to be )?{_PLAYER}|(?:announce|declare) (?:that )?i(?: am|'m)"
    rf"(?: now)? {_PLAYER}"
    rf"|(?:request|apply for|announce my) registration|i am (?:now|hereby) {_PLAYER}(?=$)"
    rf"|(?:please )?consider me (?:registered|{_PLAYER})"
    r"|(?P<loose>(?:re-?)?join(?: in| up)?|sign (?:myself )?up|enroll?|play(?= ?$)"
    r"|(?:please,? )?(?:(?:register|add|enroll?) me|sign me up|(?:deal|count) me in)|i(?:'m| am) in(?=$|, call)))\b"
    rf"(?P<game>,? (?:as {_PLAYER}|(?:(?:for|in|of|to) )?{_GAME}|to play\b|to the (?:roster|list of players|players?"
    r"(?: list)?)\b))*(?: (?:again|now|too))*"
)
_LEAVING = Phrase(
    rf"(?:(?P<plain>forfeit|(?:de-?|un)register(?: myself)?|(?:cease|stop) (?:to be|being) {_PLAYER}"
    r"|(?:please )?(?:(?:de-?|un)register me|consider me (?:deregistered|forfeited))|announce my "
    r"(?:forfeit\w*|deregistration)"
    rf"|i am no longer {_PLAYER} as of (?:now|this message))"
    r"|leave|quit|resign|withdraw|retire|exit|(?:drop|bow) out|concede|please (?:remove|take|drop|strike) me"
    r"(?: off| out)?"
    r"|(?:tender|announce) my (?:resignation|withdrawal|retirement|departure))\b"
    rf"(?P<game> (?:as {_PLAYER}|(?:(?:from|of|in) )?{_GAME}|my (?:place|playerhood|status as a player)\b"
    r"|(?:from )?the (?:roster|list of players|player list)\b))*"
)
_NAME = (
    r"""(?:["'{](?P<quoted>[^"{}]{1,60}?)[.,]?["'}](?!\w)"""
    r"""|(?P<bare>(?!(?:an?|the|of|well|soon|such|follows|is|it|when|if|on|at|my|crazy"""
    r"|old|s?he|you|we|they|i|promised|agreed|requested|instructed|threatened|per|required|provided|permitted"
    r"|allowed)\b)"
    r"""[^\W_][\w.'-]*(?:\x20(?-i:(?!I\b)[A-Z])[\w'-]*){0,2}))"""
)
_NICKNAME = r"(?:nick(?:name)?|name|handle|alias|pseudonym|moniker)"
_NAMED = Phrase(
    r"(?:(?:with|under|using|by|taking|choosing|and (?:take|choose|use|select|pick)) (?:the|my) "
    rf"(?:nomic |player )?{_NICKNAME}"
    rf"(?: of)?|as|with {_NICKNAME}|{_NICKNAME}|call me|named|called):? {_NAME}"
)
_NAMING = Phrase(
    r"\b(?:"
    + either(
        "call me, my (?:nick(?:name)?|player name|handle) (?:is|will be|shall be), go(?:ing)? by, "
        "(?:known|play(?:ing)?) as, "
        f"(?:take|choose|select|use|using|under|pick|like) the {_NICKNAME}, use(?= \\S+ as my {_NICKNAME}), "
        "put me down as, i(?:'ll| will| shall) be"
        '(?= (?-i:[A-Z"]))'
    )
    + rf"|nick(?:name)?:) {_NAME}(?=\n| ?(?:$|[,.!;)\0]|(?<=\n)|please|if|in |for |from |as my ))"
)
_APPOSED = Phrase(rf"\bi, (?=(?-i:[A-Z])){_NAME},$")
_SUBJECTLESS = Phrase(r" me\b|^i am|^i'm|^registering")
_KEEN = Phrase(r"count me|^i(?:'m| am) in")
_NARRATIVE = Phrase(
    r" (?:and (?:get|find|see|start|die)|early|late|daily|regularly|occasionally|and so (?:on|forth))\b"
)
_NEXT_EVENT = Phrase(r"(?:, \w+(?: \w+){0,3})+,? and |,? (?:and|but) (?:then )?(?:the|it|they|nothing|he|she)\b")
_COMING_BACK = Phrase(r", re-?(?:join|register)\b")
_ABOUT_PLAYING = Phrase(r"\b(?:nomic|game|play\w*|regist\w+|nickname|rules)\b")
_ABOUT_LISTS = Phrase(r"\b(?:subscri\w+|(?:this|the|your|mailing) list)\b")


def read_joining(clause: Clause, scene: Progress) -> list[Announcement] | None:
    words = clause.words
    if not (found := _JOINING.match(words)):
        return None
    tail = words[found.end() :]
    if (
        not (clause.verb or _SUBJECTLESS.search(found[0]))
        or words.endswith("?")
        or (found["loose"] and _NARRATIVE.match(tail))
    ):
        return None
    named = _NAMED.match(tail.lstrip(", ("))
    if not (named or BOUNDARY.match(tail)) or (
        not named and tail.lower().startswith((" with", " as a", " in the", " for the", " this", " again"))
    ):
        return None
    if _is_story(tail, scene) or tail.startswith(" in this"):
        return None
    doubt = doubt_after(tail)
    if doubt == doubts.POSTPONED and not (found["game"] or scene.is_about_game()):
        return None
    if named and not BOUNDARY.match(named.string, named.end()):
        return None
    named = named or _NAMED.search(
        tail.replace(" as ", " ") if not tail.startswith(",") else tail.replace(" as ", " ", 0)
    )
    if named and named[0].startswith("as") and not BOUNDARY.match(named.string, named.end()):
        named = None
    scene.steps += 10
    named = named or _NAMING.search(scene.page.text, max(clause.start - 500, 0), clause.start + 1000)
    named = named or _APPOSED.search(_before_verb(clause, scene))
    # People also ask to join a mailing list, or a party.
    vague = not found["game"] and not named and bool(found["loose"] or clause.wished) and not found["plain"]
    if vague and (not clause.verb or clause.wished or clause.verb != "join"):
        context = f"{scene.subject.topic} {scene.page.text[:2000]}"
        if not _ABOUT_PLAYING.search(context) and (_ABOUT_LISTS.search(context) or "join" not in context.lower()):
            return []
        if clause.verb == "play" or _KEEN.search(words):
            doubt = doubt or doubts.MAYBE_JOINING
    nickname = (named["quoted"] or named["bare"].rstrip(".")) if named else None
    return [Deed("register", {"nickname": nickname}, text=clause.text, doubt=doubt, tentative=vague)]


def drop_hints(found: list[Announcement]) -> None:
    """ "Count me in!" needs no answer beside "I join the game."."""
    hints = (doubts.MAYBE_JOINING, doubts.MAYBE_LEAVING)
    if len(found) > 1 and any(each.doubt in hints for each in found):
        done = {each.name for each in found if isinstance(each, Deed) and not each.doubt}
        found[:] = [each for each in found if not (each.doubt in hints and getattr(each, "name", "") in done)]


def _before_verb(clause: Clause, scene: Progress) -> str:
    return scene.page.text[max(clause.start - 60, 0) : clause.start].rpartition(",")[0] + ","


def _is_story(tail: str, scene: Progress) -> bool:
    """As in "I quit the game, restart, and it crashes"."""
    return bool(_NEXT_EVENT.match(tail)) and not scene.is_about_game()


def read_leaving(clause: Clause, scene: Progress) -> list[Announcement] | None:
    if not (found := _LEAVING.match(clause.words)):
        return None
    tail = clause.words[found.end() :]
    if _NARRATIVE.match(tail) or not (clause.verb or _SUBJECTLESS.search(found[0])) or tail.endswith("?"):
        return None
    if not BOUNDARY.match(tail) or tail.lower().startswith((" the", " all", " this", " to ")):
        return None
    doubt = doubt_after(tail)
    if _is_story(tail, scene) or (clause.doubt and not found["plain"] and not scene.is_about_game()):
        return None
    if _COMING_BACK.match(tail):
        doubt = doubt or doubts.MAYBE_LEAVING
    if not (found["plain"] or found["game"]):
        if clause.verb not in ("quit", "resign", "drop", "bow") or tail or clause.doubt or clause.lead.count(" ") > 3:
            return None
        doubt = doubts.MAYBE_LEAVING
    return [Deed("forfeit", text=clause.text, doubt=doubt)]
