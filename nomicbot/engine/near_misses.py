"""Answers a player's words that no rule takes, where the game shows that they were an attempt."""

import re

from nomicbot.engine import claims, roster, suggestions
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.applying import citing, hints
from nomicbot.engine.hooks import Hook, example_of
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.performing import Performer
from nomicbot.engine.records import Message, Result
from nomicbot.engine.references import PublicFacts
from nomicbot.engine.sayings import Sayings
from nomicbot.engine.state import State
from nomicbot.meaning.messages.bound import Action, Sentence
from nomicbot.meaning.messages.stored import Declaration, Deed
from nomicbot.meaning.phrases import second_word

_MOST_WORDS = 14
_MOST_NAMED = 3
_SIDES = dict.fromkeys(("support", "accept", "confirm", "second"), "support") | {
    "object": "object to",
    "challenge": "challenge",
}
_COMMON = frozenset(
    """that this these those with from your their them they have than then each every some other more into what when
    which player point rule time game proposal number""".split()  # noqa: SIM905
)
_CLAUSAL = frozenset({"is", "are", "was", "were", "would", "should"})
"""They show a remark, as in "I add that my Rack is bare"."""
_NO_DEEDS = frozenset(
    """agree believe feel hope know like love hate mean need see think want wish miss prefer doubt wonder remember find
    suspect understand thank propose suggest recommend intend expect guess suppose disagree say assume
    imagine forget plan promise admit note notice appreciate fear hear urge admire welcome enjoy regret""".split()  # noqa: SIM905
)
_DEALING = frozenset({"buy", "purchase", "acquire", "sell", "dump", "cash", "redeem", "collect", "claim", "exchange"})
_TERM = re.compile(r"\b[A-Z]\w+")
_NUMBERED = re.compile(r"[A-Za-z] ?\d")
_SPELT = re.compile(r"[A-Za-z][A-Z]|\b[B-HJ-Z]\b|\b(?:the|an?) [a-z]\b")
_LEAD_IN = re.compile(
    r"(?:(?:ok|okay|and|also|then|now|so),? )*(?:i must |i have to |let me |time to |i(?:'| a)m (?=\w+ing\b))?",
    re.IGNORECASE,
)
_TIMES = re.compile(r",? \(?(?:twice|thrice|\w+ times|x ?\d+|\d+ ?x)\)?$")
_NEW_WORD = re.compile(r"\bmy (?:key)?word (?:is now|becomes|->) ", re.IGNORECASE)
_REPEATING = re.compile(
    r"(?:i )?(?:do|repeat) (?:this|that|so|it|the same)\b.{0,20}\b(?:times?|again|twice|more)$"
    r"|(?:and )?(?:again|once more|twice|thrice|\w+ (?:more )?times|x ?\d+)$"
)
_PLANNED = re.compile(r"(?:(?:and|also|then|now|so),? )*I(?:'ll| will| shall)(?: also| just)? (?=(\w+))", re.IGNORECASE)
_NUMBERED_CLAIM = re.compile(r"(?:to )?(?:application|ruling|motion) #?\d{1,9}$")
_AFTERTHOUGHT = re.compile(r"(?:[,;:]| \(| -+ | (?:because|since) ).*")
"""Whatever it holds, it does not make the clause before it a remark."""
_SHORT_DEED = re.compile(r"I ([a-z]+) (?:(?:out|up|in|off|back|down|for|on) )?(?:an?|another|the|my|\d+)(?: \w+){1,2}")
_UNDOING = re.compile(
    r"I (?:withdraw|retract|rescind|revoke|cancel|drop|take back) (?:my |the )?(?P<noun>challenge|objection|support"
    r"|proposal(?= #?\d))(?:\b.{0,12}?(?P<claim>(?:application|ruling) #?\d{1,9})|\b)",
    re.IGNORECASE,
)
_OWN = re.compile(r"(?:\w+ )?(?:\d|my\b)")
_UNSAID = 'an action must say "I", and be in the present tense'

_STANDING = re.compile(
    r"\b(?:i|im|me|my|myself)\b.*\b(?:stand|standing|run|running|candida\w+|nominat\w+|volunteer\w*|hat|name)\b"
    r"|^(?:standing|running|candidate) (?:for|as)\b|\b(?:nominate|put|count|sign|elect|vote(?: for)?) me\b|^me for\b"
)
_VOTING = re.compile(r"\b(?:votes?|voting|ballot|elect|choose|choice|pick|back|support|endorse|nominate)\b")
_ELECTING = re.compile(r"I vote (?i:for) (?:myself|[A-Z]).{0,25}? (?:(?:as|for) [A-Z]|in .*[Ee]lection)")
_UNMEANT = re.compile(
    r"\b(?:not|never|no|if|unless|would|might|may|should|could|maybe|voted|was|were|against|who|think|thanks?)\b|n't\b"
)


def on_citing(kernel: Kernel, action: Action) -> Result | None:
    """People cite rules in talk too, but "Under Rule N, I ..." is the very form of an application."""
    reason = citing.why_not_citable(kernel, action.arguments["under"])
    own = action.arguments["text"].casefold().split()[:1] == ["i"]
    return Result(action.text, reason=reason) if reason and own else None


def on_remarks(kernel: Kernel, message: Message, remarks: list[str], done: set[str]) -> list[Result]:
    """For words that are no announcement, such as "Buy 5 hats" or "Carol for Chair"."""
    if not remarks or kernel.over or not roster.player(kernel.state, roster.at(kernel.state, message.author)):
        return []
    facts = PublicFacts(kernel, message.author)
    return [
        found
        for it in remarks
        if (found := _on_election(facts, kernel.state, it) or _as_deed(kernel, facts, message, it, done))
        and not facts.knows(it)
    ]


def _as_deed(kernel: Kernel, facts: PublicFacts, message: Message, remark: str, done: set[str]) -> Result | None:
    if done and _REPEATING.match(remark.casefold()):
        return Result(remark, reason='to repeat an action, say so in its own sentence, as with "twice" or "3 times"')
    # Beside other actions, "I'll dig" is more likely to be one than to be a plan.
    if done and (planned := _PLANNED.match(remark)) and planned[1] not in done:
        sentence = f"I {remark[planned.end() :]}"
        if facts.knows(_TIMES.sub("", sentence)):
            return Result(remark, reason=_UNSAID, suggestion=f"{sentence}.", likely=True)
    first, _, rest = _LEAD_IN.sub("", remark, 1).partition(":")[0].partition(" ")
    first = first.casefold()
    if first in _SIDES and _NUMBERED_CLAIM.match(rest.casefold()):
        return Result(remark, reason=_UNSAID, suggestion=f"I {first} {rest}.", likely=True)
    if _NEW_WORD.match(remark) and _is_move(kernel, message, sentence := _NEW_WORD.sub("I make my Keyword ", remark)):
        return Result(remark, reason=_UNSAID, suggestion=f"{sentence}.", likely=True)
    stem = first.removesuffix("ing")
    for verb in [first] if stem == first else [first, stem, f"{stem}e", stem[:-1]]:
        known = verb in _SIDES or verb in kernel.ruleset.verbs
        if not (known or not verb.isalpha() or kernel.ruleset.closed_phrases_with(verb)):
            continue
        if facts.knows(_TIMES.sub("", sentence := f"I {verb} {rest}".strip())) or _is_move(kernel, message, sentence):
            return Result(remark, reason=_UNSAID, suggestion=f"{sentence}.", likely=True)
        # With no subject, it takes an amount or a "my" to show that the words are the sender's own deed.
        if (
            known
            and (verb == "challenge" or _OWN.match(rest))
            and (near := on_saying(kernel, message, Sentence(sentence), done))
        ):
            near.text = remark
            return near
    return None


def _is_move(kernel: Kernel, message: Message, sentence: str) -> bool:
    if second_word(sentence) not in kernel.ruleset.verbs or not _SPELT.search(sentence):
        return False
    return Sayings(kernel, PublicFacts(kernel, message.author), Performer(kernel, message)).would_be_read(sentence)


def _on_election(facts: PublicFacts, state: State, text: str) -> Result | None:
    """A candidacy or a vote, in other words than an open election takes."""
    offices = state.keys(kinds.ELECTION)
    if not offices and _ELECTING.match(text):
        return Result(text, reason="no election is open")
    if not offices or _UNMEANT.search(said := text.casefold()):
        return None
    named = [office for office in offices if re.search(rf"\b{re.escape(office.casefold())}\b", said)]
    on_topic = named or re.search(r"\b(?:election|candida\w+)\b", said)
    words = re.findall(r"[\w-]+(?:'s)?", text)
    people = list(dict.fromkeys(filter(None, map(facts.player, words))))
    if on_topic and _STANDING.search(said) and set(people) <= {facts.sender()}:
        meant, offered = [f"I stand for {office}" for office in named or offices], False
    elif len(people) == 1 and (
        (_VOTING.search(said) and (on_topic or re.fullmatch(r"i (?:\w+ my )?vote (?:for )?\S+", said)))
        or any(re.fullmatch(rf"\S+ (?:for|as) (?:the )?{re.escape(each.casefold())}\W*", said) for each in named)
    ):
        meant, offered = [f"I vote for {people[0]} as {office}" for office in named or offices], True
    else:
        return None
    result = Result(text, reason="it does not have the form that the election takes", likely=len(meant) == 1)
    result.suggestion = " or ".join(f"{each}." for each in meant[:_MOST_NAMED])
    result.offer = [Declaration(text=meant[0])] if offered and result.likely else []
    return result


def on_saying(kernel: Kernel, message: Message, sentence: Sentence, done: set[str]) -> Result | None:
    """`done` has the verbs of what the message has already done."""
    state, words = kernel.state, re.findall(r"\w+", sentence.text.casefold())
    facts = PublicFacts(kernel, message.author)
    voter = not (sentence.doubt or kernel.over) and roster.player(state, facts.sender())
    if voter and (about_election := _on_election(facts, state, sentence.text)):
        return about_election
    if voter and (undoing := _on_taking_back(sentence.text)):
        return undoing
    if sentence.doubt or not 1 < len(words) <= _MOST_WORDS or kernel.over or not claims.allowed(state):
        return None
    verb, nouns = words[1], _nouns(words[2:])
    remarks = verb in _NO_DEEDS or not _CLAUSAL.isdisjoint(_AFTERTHOUGHT.sub("", sentence.text).casefold().split())
    if remarks or not voter:
        return None
    hooks = [(hook, pattern.verbs or ()) for hook, pattern in kernel.ruleset.phrases if not hook.declared.fallback]
    if verb in _SIDES and (waiting := _waiting(state, verb, words[2:], [hook for hook, _ in hooks])):
        suggestion = " or ".join(f"I {_SIDES[verb]} {each}." for each in waiting[-_MOST_NAMED:])
        return Result(sentence.text, reason="it does not give the number of what it answers", suggestion=suggestion)
    bare = set(words[2:]) <= {"again", "twice", "too"}
    fitting = [
        hook
        for hook, verbs in hooks
        if verb in verbs
        and (
            verb in done
            or nouns & _nouns(_text_of(state, hook))
            or (hook.sentence and (bare or _has_object(hook, words)))
        )
    ]
    if fitting:
        nearest = max(fitting, key=lambda hook: len(set(words) & set(example_of(hook).casefold().split())))
        reason = "it does not have the form that the rule gives"
        return Result(sentence.text, reason=reason, suggestion=suggestions.suggestion(kernel, nearest, sentence.text))
    if near := _in_other_words(kernel, list(dict.fromkeys(hook for hook, _ in hooks)), sentence.text, verb, nouns):
        meant = " or ".join(suggestions.suggestion(kernel, hook, sentence.text) for hook in near[:_MOST_NAMED])
        return Result(sentence.text, reason="no rule has an action in those words", suggestion=meant)
    return None


def _on_taking_back(text: str) -> Result | None:
    if not (found := _UNDOING.match(text)):
        return None
    noun, claim = found["noun"].casefold(), found["claim"]
    if not claim:
        return Result(text, reason=f"no rule has an action that takes back that {noun}")
    reason = f"your {noun} cannot be taken back, but you can change sides, and your latest answer counts"
    other = "challenge" if noun == "support" else "support"
    return Result(text, reason=reason, suggestion=f"I {other} {claim.casefold()}.")


def among_moves(kernel: Kernel, message: Message, sentence: Sentence) -> Result | None:
    """A short deed beside actions that rules define was probably meant as one, whatever its verb."""
    found, facts = _SHORT_DEED.fullmatch(sentence.text), PublicFacts(kernel, message.author)
    if not found or sentence.doubt or found[1] in _NO_DEEDS or kernel.over:
        return None
    announcements = message.reading.announcements
    if not roster.player(kernel.state, facts.sender()) or any(
        isinstance(each, Deed) and each.name == "apply" for each in announcements
    ):
        return None
    others = [it.text for it in announcements if isinstance(it, Declaration) and it.text != sentence.text]
    beside = any(map(facts.knows, others))
    return Result(sentence.text, reason="no rule has an action in those words") if beside else None


def _in_other_words(kernel: Kernel, hooks: list[Hook], text: str, verb: str, nouns: set[str]) -> list[Hook]:
    """The actions at which another verb may aim, going by what it is done to."""
    declared = [hook for hook in hooks if hook.sentence]
    if named := [it for it in declared if nouns & _nouns(re.findall(r"\w+", example_of(it).casefold())[1:])]:
        return named[:1]
    as_verbs = hints.stems(" ".join(re.findall(r"\b(?:the|an?|my) (\w+)", text)))
    if meant := [
        it for it in declared if second_word(example_of(it)) in as_verbs and suggestions.given(kernel, it, text)
    ]:
        return meant
    if placed := [it for it in declared if _NUMBERED.search(" ".join(suggestions.given(kernel, it, text).values()))]:
        return placed
    if verb in _DEALING and (dealt := [it for it in declared if nouns & _nouns(_TERM.findall(it.says[1:]))]):
        return dealt
    spelling = [it for it in hooks if _SPELT.search(text) and ":word}" in it.declared.phrases[0] and not it.sentence]
    return [it for it in spelling if nouns & _nouns(_text_of(kernel.state, it))]


def _has_object(hook: Hook, words: list[str]) -> bool:
    last = example_of(hook).casefold().split()[-1]
    return len(last) > 2 and last not in _COMMON and not {last, f"{last}s"}.isdisjoint(words[2:])


def _nouns(words: list[str]) -> set[str]:
    return {word.casefold().removesuffix("s") for word in words if len(word) > 3 and word not in _COMMON} - _COMMON


def _text_of(state: State, hook: Hook) -> list[str]:
    return re.findall(r"\w+", f"{example_of(hook)} {state.get('rule', str(hook.rule), 'text', '')}".casefold())


def _maker(state: State, claim: claims.Claim) -> str | None:
    return roster.player(state, claim.record(state).get("by", ""))


def _waiting(state: State, verb: str, rest: list[str], hooks: list[Hook]) -> list[str]:
    """What awaits an answer, of the kind that the words name. A bare "I accept" may be about any."""
    bare = set(rest) <= {"this", "that", "it", "to"}
    fitting = [
        claim
        for claim in claims.open_ones(state)
        if claim.noun in rest or (claim.noun == "ruling" and "offer" in rest) or (bare and verb == "challenge")
    ]
    owned = [claim for claim in fitting if rest[:2] == [str(_maker(state, claim)).casefold(), "s"]]
    found = [str(claim) for claim in owned or fitting]
    motions = sorted(map(int, state.keys(kinds.MOTION, "open"))) if verb != "challenge" else []
    if motions and (
        bare
        or "motion" in rest
        or any(hook.sentence and _nouns(rest) & _nouns(example_of(hook).casefold().split()) for hook in hooks)
    ):
        found += [f"motion {number}" for number in motions]
    return found
