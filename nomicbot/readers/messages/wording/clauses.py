"""The main clauses of a sentence in which the sender speaks in the present tense."""

from dataclasses import dataclass, replace
from functools import cache

from nomicbot.english.inflection import bases, past_forms
from nomicbot.english.word_classes import WORD_CLASSES
from nomicbot.readers.messages.wording.acts import Act
from nomicbot.readers.messages.wording.cues import NO_DEED, NO_VERB
from nomicbot.readers.messages.wording.framing import TAKING_BACK
from nomicbot.readers.messages.wording.words import GRAMMAR, Phrase, Words, add, is_slip

MOST_CLAUSES = 40

_THINKING = frozenset(WORD_CLASSES["auxiliary"] + WORD_CLASSES["think"])
_DEALING = frozenset({*WORD_CLASSES["give"], "buy", "trade", "claim", "become", "append", "support", "object"})
_CANDIDACY = {"standing": "stand", "running": "run"}
JOINTS = frozenset({",", ";", ":", "-", ".", "and", "but", "so", "then", "therefore"})

add("mood", "would|should <adverb>* like|love to | wish|want to", "would like to", "wished")
add(
    "mood",
    "choose|elect|request|ask|beg to | exercise my right [under rule <figure>] to | use|take this opportunity to",
    "choose to",
    "",
)
add(
    "mood",
    """must | [will | am going to] have [no choice|option|alternative but] to | can only | have decided to
    | am|feel [<word>] compelled|forced|obliged|bound|pleased|delighted|proud|happy|glad to""",
    "am going to have to",
    "resolved",
)
add("mood", "(will | shall | am going to | am gonna) [just] (hereby | now | go ahead and)", "will now", "immediate")
add("mood", "(will | shall | am going to | am gonna) ($ | &(vote <side>))", "am going to", "intended")
add("mood", "am !(now|hereby a|an|the|on | no longer)", "am", "going")
add("apposed", ", <few> [, being|having|of|a|an <few>] ,", ", Bob,")
add("padding", "[,] <adverb> [,]", ", too,")
_NEW_STATE = Phrase(
    "new_state",
    """am (now|hereby | no longer) a|an|the|on | assume the office|role|post|position|title | intend to | agree to
    <word> <figure>""",
    "am now a",
)
_OPENING = Phrase(
    "opening",
    """@preposition|without|as|after|having|being|given|since|because|under|per|pursuant|upon|despite|regarding|re|that|all
    | whatever|though|although|while|before|following|using|out|like|just|thanks|paying|spending|playing|acting|no
    | this time | either way | b / c | <condition> | <later>""",
    "having",
)
_EMBEDDING = Phrase(
    "embedding",
    """(if|unless|when|whenever|whether|because|since|as|before|after|until|while|once|though|although|that|which|why|how
    | where|what|whatever|time|way|reason|or|nor|like|case|provided|assuming|@auxiliary|day|moment|event|long|hell
    | say~|think~|claim~|mean~|know~|write~|put|type|send|use|try) $""",
    "when",
)
_STILL_OPEN = Phrase(
    "still_open",
    """(this time | either|any way | (by | out of) the way | the same time | now that | that [being] said
    | with|all|after|given|on that | this|that reason | that|this|any|which case) $""",
    "that case",
)
DECLARING = Phrase(
    "declaring",
    """(please|kindly (note|record | be advised) | take notice | let it be known|recorded|noted | notice is [hereby]
    given | let the record show|state | i [hereby] (announce|declare|confirm | give notice) | it is|'s [<word>] with
    <few> | this is to announce|say|confirm | i am (afraid | happy|pleased|sorry|sad to say|announce) | i
    fear|guess|suppose | i regret [to say|announce] | which|that|this is|'s why | it follows | (be it known | know all)
    <few> | it will|should (surprise | come as no surprise) <few>) [,] [that [i <few> [,] and that]] $""",
    "let the record show that",
)
_SETTLED = Phrase("settled", "have|am|agree|disagree|like|dislike|love|hate", "have")
_IDLE = Phrase(
    "idle",
    "<condition> | (you [all] | everyone|everybody|players|people|others|voters|judge|agorans) to | not",
    "you to",
)
_NEXT_TOPIC = Phrase("next_topic", "(,|;|and|but) (on | as for|to | regarding) !which <few> [,] $", "and on 4")
_SUBMITTING = [["submit", "the", "following", "proposal", mark] for mark in ",:."]
_OFTEN_MISTYPED = ("vote", "register", "deregister", "forfeit", "submit", "judge", "propose")


@dataclass(slots=True)
class Clause:
    start: int
    """Places in the sentence's words: where it begins, its verb, the end of its act, and its own end."""
    verb: int
    after: int
    stop: int
    act: Act | None
    """None if its verb is no action of the bot's own."""
    personal: bool = True
    """Its subject is "I"."""
    mood: str = ""
    """It is put as a wish ("wished"), a necessity ("resolved"), or with "will now" ("immediate")."""
    since: int = 0
    """Where the clause before it ended."""


def clauses(words: Words) -> list[Clause]:
    found: list[Clause] = []
    opening = words.skip("lead_ins")
    if words.words[opening] != "i" and (heading := words.longest("heading", opening) or _gerund(words, opening)):
        found.append(Clause(opening, opening, heading[0], words.end, heading[1], personal=False))
    subject, inside = -1, found[0].after if found else 0
    requests = GRAMMAR.first_words("request") or frozenset()
    for at, word in enumerate(words.words):
        clause = None
        if at < inside or len(found) == MOST_CLAUSES:
            continue
        begins = at <= opening or words.words[at - 1] in JOINTS or words.words[at - 1] in (")", "!")
        # After a long clause, "voting FOR" describes someone in it.
        begins = begins and not (word == "voting" and at > opening + 6 and words.words[at - 1] in (",", "and"))
        if word in requests and begins and (request := words.longest("request", at)):
            clause = Clause(at, at, request[0], words.end, request[1], personal=False)
        elif word == "i" and found and TAKING_BACK.opens(words, at):
            continue  # It stays in the tail of what it takes back.
        elif word in ("i", "im") and (at <= opening or _stands_alone(words, at, found[-1].after if found else 0)):
            subject, clause = at, _clause(words, at, at + 1)
            if not clause and found and words.words[at - 1] in ("and", "but", ";") and words.words[at + 1] in _THINKING:
                found[-1].stop = min(found[-1].stop, at - 1)
        elif word == "we" and begins:
            clause = _plural(words, at)
        elif word in ("and", "then", ",") and subject >= 0 and _shares_subject(words, subject, at, found):
            clause = _elided(words, at, found[-1] if found else None)
        if clause:
            _close(words, found, clause)
            found.append(clause)
            inside = max(clause.after, clause.verb + 1)
    return found


def unlikely_clause(words: Words, at: int) -> Clause | None:
    """The last clause, if its verb is mostly an auxiliary, a thought or a past tense: "have", "thank", "found"."""
    if "i" not in words.words[at:]:
        return None
    start = words.skip("lead_ins", at + (at > 0 and words.words[at] == ","))
    if words.words[start] != "i":
        return None
    verb = start + 1 if words.words[start + 1] == "do" else words.skip("padding", start + 1)
    word = words.words[verb]
    if not word.isalpha() or word in NO_VERB or _is_past(word) or _is_deed(word):
        return None
    following = words.words[verb + 1]
    if following in ("not", "no", "to", "been", "that", "never") or (word == "have" and _is_past(following)):
        return None
    return Clause(start, verb, verb + 1, words.end, None)


def _is_past(verb: str) -> bool:
    """By its ending, which in "shed" and "embed" is none."""
    return verb.endswith("ed") and len(verb) > 5


add("lead_ins", "<lead_in> (,|.|:|-|'!')*", "Well,")


def _close(words: Words, found: list[Clause], following: Clause) -> None:
    if not found:
        return
    before, stop = found[-1], following.start
    # In "I vote FOR 7, and on 4 I vote AGAINST", the 4 belongs to the second clause.
    names_none = following.act and following.act.name == "vote" and not any(map(str.isdigit, words.words[stop:]))
    place = 0
    while names_none and (topic := _NEXT_TOPIC.find(words.part(0, following.start), max(place, before.after))):
        stop, place = topic[0], topic[0] + 1
    while stop > before.after and (
        words.words[stop - 1] in JOINTS or words.words[stop - 1] in ("also", "that", "finally")
    ):
        stop -= 1
    following.since = before.stop = min(before.stop, stop)


def segment(words: Words, at: int, since: int = 0) -> int:
    """Where the run of words that ends at `at` begins."""
    return next((place for place in range(at, since, -1) if words.words[place - 1] in JOINTS), since)


def _stands_alone(words: Words, at: int, since: int) -> bool:
    """Whether a subject begins a main clause, unlike those in "if I vote" and "the way I vote"."""
    start = segment(words, at, since)
    before = words.part(start, at)
    lead = before.skip("aside", before.skip("lead_ins", before.skip("aside")))
    if lead == before.end:
        return not since or start > since
    if DECLARING.within(words.part(max(at - 30, 0), at)):
        return True
    if since and words.words[at + 1] == "vote" and _NEXT_TOPIC.within(words.part(since, at)):
        return True
    if since and start == since:
        return False
    if _OPENING.opens(before, lead):
        return _STILL_OPEN.within(before) or not _EMBEDDING.opens(before, before.end - 1)
    # The "and" of "On 4 and 5 I vote" or "After a bath and some thought I vote" is inside the opening phrase.
    listed = words.words[start - 1] in ("and", ",") and not words.part(0, at).has("i") and _OPENING.opens(words)
    last = before.words[-2]
    return listed and (last.isdigit() or last.endswith(("tion", "thought")))


def _clause(words: Words, start: int, at: int) -> Clause | None:
    """The clause whose subject ends at `at`."""
    places = [at, *(end for end, _ in words.read("apposed", at))] if words.words[at] == "," else [at]
    for place in places:
        place, mood = words.skip("padding", place), "going" if words.words[start] == "im" else ""
        if not mood and (found := words.longest("mood", place)):
            place, mood = words.skip("padding", found[0]), found[1]
        if mood == "going" and not _unbend(words, place):
            continue
        verb = words.words[place]
        if act := _commonest(words, place) or words.longest("act", place) or _mistyped(words, place):
            return Clause(start, place, act[0], words.end, act[1], mood=mood)
        if mood != "resolved" and verb.isalpha() and (_is_deed(verb) or _NEW_STATE.opens(words, place)):
            return Clause(start, place, place + 1, words.end, None, mood=mood)
    return None


def _plural(words: Words, at: int) -> Clause | None:
    """Some speak of themselves as "we". Only a solemn announcement is worth an answer."""
    clause = _clause(words, at, at + 1)
    if not (clause and clause.act and clause.act.formal and clause.act.name != "suggest"):
        return None
    solemn = clause.mood == "wished" or words.part(at, clause.verb).has("hereby", "officially", "formally")
    return replace(clause, mood="plural") if solemn else None


def _commonest(words: Words, at: int) -> tuple[int, Act] | None:
    """The usual opening of a proposal needs no search."""
    usual = words.words[at : at + 5] in _SUBMITTING
    return (at + 4, Act("propose", details={"noun": "proposal"})) if usual else None


def _is_deed(verb: str) -> bool:
    """Whether a word could be the verb of an action, in the present tense."""
    if verb in NO_DEED or len(verb) < 2 or (verb.endswith("ly") and not verb.endswith(("ply", "ally", "fly"))):
        return False
    if verb.endswith("ually") or (verb.endswith("ed") and not verb.endswith("eed")):
        return False
    return not any(base != verb and verb in past_forms(base) for base in bases(verb))


def _unbend(words: Words, at: int) -> bool:
    """Puts a verb such as "voting" in its plain form, if it is one that announces."""
    word = words.words[at]
    known = _verbs()
    plain = [base for base in bases(word) if base in known or base in _DEALING] if word.endswith("ing") else []
    if word in _CANDIDACY and words.words[at + 1] in ("for", "as"):
        plain = [_CANDIDACY[word]]
    if plain and plain[0] not in ("have", "be", "play", "make", "find", "hold", "ask", "take"):
        words.words[at] = plain[0]
    return words.words[at] != word


@cache
def _verbs() -> frozenset[str]:
    """The words with which an act can begin."""
    return GRAMMAR.first_words("act") or frozenset()


def _gerund(words: Words, at: int) -> tuple[int, Act] | None:
    """A sentence such as "Submitting this proposal:" or "Registering as Moss."."""
    word = words.words[at]
    if word in ("submitting", "proposing", "calling", "invoking", "requesting", "judging", "registering") and _unbend(
        words, at
    ):
        act = words.longest("act", at)
        if act and act[1].name in ("propose", "invoke", "judge", "register"):
            # "Judging it TRUE would be odd" has a verb of its own, before any comma.
            after = words.words[act[0] :]
            own = [] if after[0] == "," else words.words
            if {"is", "would", "was"}.isdisjoint(own) and not (after[0] == "," and words.has("would")):
                return act
        words.words[at] = word
    return None


def _mistyped(words: Words, at: int) -> tuple[int, Act] | None:
    word = words.words[at]
    for verb in _OFTEN_MISTYPED:
        near = word[:1] == verb[0] and is_slip(word, verb) and word not in ("voted", "propos", "forget")
        if near and (
            words.longest("side", at + 1) if verb == "vote" else len(verb) > 6 or sorted(word) == sorted(verb)
        ):
            return at + 1, Act("mistyped", details={"verb": verb})
    return None


def _shares_subject(words: Words, subject: int, at: int, found: list[Clause]) -> bool:
    """In "I will wait and vote later", the second verb is as idle as the first."""
    acting = bool(found) and found[-1].start >= subject
    if not (acting or _SETTLED.opens(words, subject + 1)):
        return False
    between = words.part(found[-1].after if acting else subject + 2, at)
    return not (_IDLE.within(between) or (not acting and between.has("to", "never")))


def _elided(words: Words, at: int, before: Clause | None) -> Clause | None:
    """Only an action that the bot knows can be told from the rest of a list."""
    verb = words.skip("adverb", at + 1)
    word = words.words[verb]
    if not (word in _DEALING or word in _verbs() or word in ("would", "wish")) or not (
        clause := _clause(words, at, at + 1)
    ):
        return None
    if not clause.act:
        paying = before is not None and words.words[before.verb] in ("spend", "pay", "use", "trade")
        return clause if words.words[at] != "," and word in _DEALING and not paying else None
    if words.words[at] == "," and not (before and before.act and before.act.name == "register"):
        return None
    return (
        clause
        if clause.act.formal or "proposal" in words.words or clause.mood or clause.act.details.get("game")
        else None
    )
