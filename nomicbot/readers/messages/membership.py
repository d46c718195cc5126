"""Joining the game, with or without a nickname, and leaving it."""

from nomicbot.meaning.messages.stored import Deed
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.clause import Said
from nomicbot.readers.messages.layout.shapes import Shape
from nomicbot.readers.messages.scene import Finding
from nomicbot.readers.messages.wording.common import BOUNDARY, CONDITION, LATER
from nomicbot.readers.messages.wording.words import Phrase, Words

_NICKNAME = "nickname|nick|name|handle|alias|pseudonym|moniker"
_NAMED = Phrase(
    "named",
    f"""((with|under|using|by|taking|choosing | and take|choose|use|select|pick) [the|my] [nomic|player] {_NICKNAME}
    [of] | {_NICKNAME} | as | call me | named|called | whose name is) [:]""",
    "under the name",
)
_NAMING = Phrase(
    "naming_oneself",
    f"""call me | my [<capitalised>] (nickname|nick|handle | player name) [<apposed>] (is | will|shall be) | go~ by
    | known|play|playing as | take|choose|select|use|using|under|pick|like the {_NICKNAME} | use &(<word> as my
    {_NICKNAME}) | put me down as | i will|shall be &(<capitalised>|<quotation>) | nickname|nick :""",
    "call me",
)
_NAME = Shape(
    r"""["'{]([^"{}\n]{1,60}?)[.,]?["'}](?!\w)|((?:the (?=(?-i:[A-Z])))?"""
    r"(?!(?:an?|the|of|well|soon|such|follows|is|it|when|if|on|at|my|crazy|old|s?he|you|we|they|i|per|"
    r"(?-i:[a-z]{5,}ed))\b)"
    r"[^\W_][\w.'-]*(?: (?:(?:the|of|de|van|von) )*(?-i:(?!I\b)[A-Z])[\w'-]*){0,4})",
    "Ivan the Terrible",
)
_NARRATIVE = Phrase(
    "narrative", "and get|find|see|start|die | early|late|daily|regularly|occasionally | and so on|forth", "and so on"
)
_NEXT_EVENT = Phrase(
    "next_event",
    "(, <word> <few>)+ [,] and | [,] and|but [then] the|it|they|nothing|he|she|a | , usually|then",
    ", restart, and",
)
_OTHER_THING = Phrase("other_thing", "with|as|the|all|this|to|again | in|for the|this|classes", "with")
_ABOUT_PLAYING = Shape(r"\b(?:nomic|game|play\w*|regist\w+|nickname|rules)\b", "this game")
_ABOUT_LISTS = Shape(r"\b(?:subscri\w+|(?:this|the|your|mailing) list)\b", "this list")


def read_joining(said: Said) -> list[Finding]:
    scene, words, clause, rest = said.scene, said.words, said.clause, said.rest
    game = bool(said.act.details.get("game"))
    start = clause.after + (words.words[clause.after] == ",")
    nickname, after = _name_after(words, words.longest(_NAMED.part, start))
    if not nickname and (not BOUNDARY.opens(rest) or _is_story(said) or _is_other_thing(rest)):
        unread = said.act.formal and words.has("hereby", "please") and rest.has("game", "nomic", "player")
        return [said.finding(Deed("register", text=said.text, doubt=doubts.MAYBE_JOINING))] if unread else []
    if LATER.within(rest) and not (game or scene.is_about_game()):
        return []
    nickname = nickname or _name_elsewhere(said)
    # People also ask to join a mailing list, or a party.
    vague = not (game or nickname or said.act.formal)
    doubt = None
    if vague and (not clause.personal or clause.mood or said.verb != "join"):
        context = f"{scene.subject.topic} {scene.page.text[:2000]}"
        if not _ABOUT_PLAYING.search(context) and (
            _ABOUT_LISTS.search(context) or ("join" not in context.lower() and scene.subject.reply)
        ):
            return []
        unprompted = said.verb in ("count", "deal") and not (scene.subject.reply or scene.page.quotes)
        if said.verb in ("play", "i") or not (
            unprompted or _ABOUT_PLAYING.search(context) or "join" in context.lower()
        ):
            doubt = doubts.MAYBE_JOINING
    deed = Deed("register", {"nickname": nickname}, text=said.text, doubt=doubt, likely=bool(doubt), tentative=vague)
    deed.said = said.plain if clause.personal and not said.act.formal else ""
    return [said.finding(deed, after or None)]


def _is_other_thing(rest: Words) -> bool:
    return (
        _OTHER_THING.opens(rest)
        and (rest.words[0] != "as" or rest.words[1] in ("a", "an"))
        and not CONDITION.opens(rest)
    )


def _name_after(words: Words, naming: tuple[int, object] | None) -> tuple[str | None, int]:
    """The name that follows words such as "call me", and the place after it."""
    if not naming or not (found := _NAME.match(words.text, words.tokens[naming[0]].start)):
        return None, 0
    after = next((at for at in range(naming[0], words.end) if words.tokens[at].start >= found.end()), words.end)
    ended = (
        BOUNDARY.opens(words, after)
        or "\n" in words.text[found.end() : words.tokens[after].start]
        or words.words[after] in ("in", "for", "from")
    )
    return (found[1] or found[2].rstrip("."), after) if ended else (None, 0)


def _name_elsewhere(said: Said) -> str | None:
    rest, start = said.rest, said.sentence.start
    said.scene.steps += 10
    if aside := rest.longest("aside"):
        rest = Words(aside[1])
    at = 0
    while naming := _NAMED.find(rest, at):
        if (name := _name_after(rest, (at := naming[1], None))[0]) and rest.words[naming[0]] != "as":
            return name
    nearby = Words(said.scene.page.text[max(start - 500, 0) : start + 1000].replace("\0", "."))
    at = 0
    while naming := _NAMING.find(nearby, at):
        if name := _name_after(nearby, (at := naming[1], None))[0]:
            return name
    words, subject = said.words, said.clause.start
    apposed = words.words[subject + 1] == "," and words.longest("name", subject + 2)
    name = words.written(subject + 2, apposed[0]) if apposed and words.words[apposed[0]] == "," else None
    return name if (name and name.split()[0].lower() not in said.scene.names) or " " not in (name or " ") else None


def _is_story(said: Said) -> bool:
    """As in "I quit the game, restart, and it crashes"."""
    return _NARRATIVE.opens(said.rest) or (_NEXT_EVENT.opens(said.rest) and not said.scene.is_about_game())


def read_leaving(said: Said) -> list[Finding]:
    rest, plain = said.rest, said.act.formal or said.act.details.get("game")
    if not BOUNDARY.opens(rest) or rest.words[0] in ("the", "all", "this", "to") or _is_story(said):
        return []
    if not said.act.formal and CONDITION.within(said.lead) and not said.scene.is_about_game():
        return []
    deed = Deed("forfeit", text=said.text, said="" if said.act.formal or not said.clause.personal else said.plain)
    if rest.words[0] == "," and rest.words[1] in ("re", "rejoin", "reregister"):
        deed.doubt = doubts.MAYBE_LEAVING
    if not plain:
        if (
            said.verb not in ("quit", "resign", "drop", "bow")
            or rest.words[0] not in ("", ".", "!")
            or said.lead.end > 5
        ):
            return []
        # One who resigns may mean an office, so leaving the game is not suggested.
        deed.name, deed.doubt = (
            ("resign", doubts.NO_OFFICE) if said.verb == "resign" else ("forfeit", doubts.MAYBE_LEAVING)
        )
    return [said.finding(deed)]
