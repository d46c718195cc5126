"""Checks on the words around an announcement in its own sentence."""

from nomicbot.meaning.messages.stored import Ballot, Deed
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.layout.shapes import Shape
from nomicbot.readers.messages.proposals import is_borne_out
from nomicbot.readers.messages.scene import Finding, Scene
from nomicbot.readers.messages.texts import CHANGE, INSTRUCTION
from nomicbot.readers.messages.wording.clauses import DECLARING, JOINTS, segment
from nomicbot.readers.messages.wording.common import CONDITION, LATER, PREDICATE, PROXY
from nomicbot.readers.messages.wording.words import Phrase, Words

_QUESTION_AFTER = Phrase(
    "question_after",
    """(,|;|-) ([but|and|so|because] (who|why|where|when|how|what|could | is there|not | can someone|anyone|somebody|you
    | does anyone|anybody | would|will you) | but|though can|should|shall|does|is|are|will !i)""",
    ", but can we",
)
_REPORTING = Phrase(
    "reporting",
    """(say~|write~|type~|send~|post~|read|reads|reply|replied|announce~|word|words|phrase|sentence|wording|syntax|format|form
    | line|quote|was|example|template|try|use|message|signature|slogan | told <word> | like [this|so] | such as | of
    these) (<few> : | , | -+) $""",
    "said,",
)
_NOT_REPORTING = Phrase("not_reporting", "as|like i say~|write~ | that|being|of|to say~ , | this message", "that said,")
EXCUSE = Phrase(
    "excuse",
    """sorry|apologies <few> delay|late|lateness | forgot to vote | not voted yet | better late | keep this|it
    short|brief | try~ [this|that|it] again | resending | my [<word>] message|email|mail|post (bounced | got lost | did
    not)""",
    "sorry for the delay",
)
"""Why a message is late, short or sent twice. What follows its colon is in earnest."""
SPEAKER_LABEL = Shape(
    r"(?!(?:\w+ )?(?:(?-i:Speaker)|votes?|voting|ballot|actions?|judge?ment|verdict|conclusion|update|note"
    r"|notice|decision"
    r"|announcement|business|important|official|summary|edit|addendum|ruling|proposal|cfj|case \d|thing|moves?"
    r"|preview)\b)"
    r"(?:(?-i:[A-Z][a-z]+|[A-Z]+(?: [A-Z]+){0,2}|[A-Z][a-z]+ [A-Z1-9]\b)(?: \([^()]*\))?:|<\w+>|\[(?-i:[A-Z])\w+\])",
    "Alice:",
)
"""As in a transcript or a tally."""
_SUPPOSING = Phrase(
    "supposing",
    """suppose|supposing|imagine|pretend|hypothetically|usually|normally|typically|generally|sometimes | let 's say
    | what if | picture it|this | in theory | for example|instance | e . g | as a rule | how|what about [this] :
    | every|each time|game|fall|week | maybe|perhaps $ | in (my dream|dreams | other games|nomics) | according to
    | worst|best [-] case | at worst|best | under (this|that|your | <word> 's) proposal|scheme|plan|system | yesterday
    | last week|year|time | heads|tails | on|by|under (your | <word> 's) reading|logic|interpretation|theory""",
    "in theory",
)
_BARGAIN = Phrase(
    "bargain",
    """(one|any more
    | another|you|give|vote|pass|do|keep|try|make|pay|send|call|say|fix|add|drop|change|remove|repeal|amend
    | cut|lower|raise|reduce|take|put|get|delete|strike|lose|promise|support|reword | i miss|make|lose|skip (one | a
    single)) <few> [,] and $ | you vote""",
    "Fix the typo and",
)
_SPOKEN_OF = Phrase(
    "spoken_of",
    ", (<word> says|said|wrote|writes | says|said|wrote|quoth <word> [<word>]) (,|.|$) | every|each time | as a rule",
    ", he says",
)
_MEANS_TO_END = Phrase("means_to_end", "apparently|rule|rules|means|then", "apparently")
_IDLE_CONDITION = Phrase(
    "idle_condition",
    """otherwise [,] what|why|how|we|there|nobody|the|they|you | in case this|that|it did not work|arrive | if only
    because|to|for | if|assuming nothing | if you (ask me | must know | please|insist | were wondering) | if anything
    | if anyone|anybody (cares|asks | is|was counting|wondering) | if <manner> (<mark>|$) | when all is said
    | in return (<mark>|$) | if i may
    | in case (i forget | it|that was|is not clear|obvious | anyone|anybody|you [<word>] wonder~|miss~|care~) | if
    that|it is|'s (ok|okay|alright | all right | not too late) | if you will have me | if you (do not mind | would [be
    so kind] | could) (<mark>|$) | if|when|once this|it (passes|fails | is adopted | goes through) [,]
    !(and|or|i|then|<capitals>) <word> <word>""",
    "if I may",
)
_REASON = Phrase(
    "reason",
    """,|;|:|'('|- | because|since|which|though|although|before|while|whether|regardless|hoping | as
    !(long|soon|of|a|an) | so that | no matter | and|but
    will|shall|i|we|leave|hope|urge|look|reserve|thank|expect|encourage|invite|promise|pay""",
    "because",
)
_OWN_CONSEQUENCE = Phrase(
    "own_consequence", "<few> , [then] i|we|you|it|they|he|she|there|nobody|everyone|the", "if it passes, we"
)
_IN_JEST = Phrase(
    "in_jest",
    """just|only kidding|joking | jk | j / k | not really | scratch|strike that | i take that|it back | wait [,] no
    | or (maybe|perhaps|rather | do i) | no|oh [,] wait | in my dreams | hypothetically | (,|and) you vote
    | is what|how|all you|i|he|she|e|they|one | (. . . | ,|'('|-) not <mark>* $""",
    "just kidding",
)
_LONGEST_SIGNATURE = 20
_BEFORE_IDLE_CONDITION = {"even", "as", "for", "at", "everything", "anything", "obliged", "grateful", "twice"}
_AFRESH = frozenset({";", "but", "so", "therefore", "anyway", "however"})
_PROVISIONAL = Phrase(
    "provisional", "(provisionally|tentatively|unofficially|informally | off the record) <mark>* $", "Provisionally,"
)
_ELISION = Shape(r"(?m)^[^\S\n]*+(?:\.{3,6}|[\[<](?:snip\w*|\.\.\.)[\]>])$", "[snip]")


def asks(found: Finding, _: Scene) -> bool:
    words = found.sentence.words
    if not found.sentence.masked.rstrip(")!.*_ ").endswith("?") or found.kind in ("invoke", "propose", "ruling"):
        return False
    if found.row and found.tail.words[0] == "?":
        return not found.sentence.inline
    return not _QUESTION_AFTER.within(words.part(found.lead.end))


def is_unsure_row(found: Finding, scene: Scene) -> bool:
    """As in "FOR, I guess?", straight under a proposal."""
    loud = found.entry is not None and found.entry.choice.loud
    return loud and found.sentence.inline and found.tail.words[0] == "," and asks(found, scene)


def _is_earnest(lead: Words) -> bool:
    return DECLARING.within(lead) or (lead.words[-2] == ":" and EXCUSE.within(lead))


def is_reported(found: Finding, scene: Scene) -> bool:
    lead = found.lead
    label = SPEAKER_LABEL.match(text := str(lead))
    if label and label[0].strip("[]<>:").lower() not in scene.names and not lead.whole("lead_ins"):
        rest = Words(text[label.end() :])
        if rest.skip("lead_ins") == rest.end and not Words(label[0]).whole("lead_ins"):
            return True
    if lead.words[:2] == ["subject", ":"]:
        return True
    return _REPORTING.within(lead) and not (_NOT_REPORTING.within(lead) or _is_earnest(lead) or found.row)


def may_be_addressed(found: Finding, scene: Scene) -> bool:
    """In a message that is only "Assessor: I vote FOR 4.", the officer may be its reader and not its writer."""
    alone = not found.sentence.index and scene.is_last(found.sentence)
    officer = found.lead.words[1:] == [":", ""] and found.lead.words[0].endswith(("or", "er", "ar", "ist", "clerk"))
    return alone and officer and is_reported(found, scene)


def is_supposed(found: Finding, _: Scene) -> bool:
    lead = found.lead
    says = lead.words[lead.skip("lead_ins")] in ("say", "assume")
    concludes = lead.words[-2] == "so" and "hereby" in found.sentence.vocabulary
    return (says or _SUPPOSING.within(lead)) and not (concludes or _is_earnest(lead))


def is_bargain(found: Finding, _: Scene) -> bool:
    return found.personal and _BARGAIN.opens(found.lead) and not _is_earnest(found.lead)


def is_mentioned(found: Finding, _: Scene) -> bool:
    if found.kind in ("propose", "invoke"):
        return False
    if found.said.text.lower().startswith("voting") and found.tail.words[0] == "and" and PREDICATE.within(found.tail):
        return True
    return (
        found.kind != "sentence" and (PREDICATE.opens(found.tail) or PREDICATE.opens(found.last_tail))
    ) or _SPOKEN_OF.within(found.tail)


def is_intended(found: Finding, _: Scene) -> bool:
    return found.mood == "intended"


def is_plural(found: Finding, _: Scene) -> bool:
    return found.mood == "plural"


def is_idle_wish(found: Finding, scene: Scene) -> bool:
    """ "I'd like to join, but...", and "To leave, I must forfeit"."""
    if found.mood == "wished":
        return found.sentence.words.part(found.lead.end).has("but")
    lead = found.lead
    if found.mood == "intended":
        return not (scene.is_firm(found.sentence) and found.entry and found.tail.words[0] in ("", ".", "!"))
    decisive = found.kind in ("vote", "judge", "forfeit", "propose", "challenge") or found.mood == "immediate"
    decisive = decisive or "decided" in found.sentence.vocabulary
    return found.mood in ("resolved", "immediate") and (
        not decisive or lead.words[0] == "to" or lead.words[:2] == ["in", "order"] or _MEANS_TO_END.within(lead)
    )


def is_wished_sentence(found: Finding, _: Scene) -> bool:
    return found.mood == "wished" and found.kind == "sentence"


def _text(found: Finding) -> str:
    return found.said.arguments.get("text", "") if isinstance(found.said, Deed) else ""


def is_not_for_game(found: Finding, scene: Scene) -> bool:
    if not (text := _text(found)) or _is_plain_proposal(found, scene):
        return False
    return scene.subject.reply or not (
        "prop" in scene.subject.topic.lower() or found.formal or CHANGE.search(text, 0, 2000)
    )


def _is_plain_proposal(found: Finding, scene: Scene) -> bool:
    """On any list, people "make the following proposal" that everyone calm down."""
    assert isinstance(found.said, Deed)
    signs = (found.personal, found.said.arguments["title"], CHANGE.search(_text(found), 0, 2000))
    if found.marked and sum(map(bool, signs)) > 1:
        return True
    submitted = (
        found.marked
        or found.said.arguments["title"]
        or found.sentence.words.has("submit", "create", "hereby", "distribute")
    )
    return bool(found.formal and (submitted or "prop" in scene.subject.topic.lower())) or is_borne_out(scene, found)


def is_suggestion(found: Finding, scene: Scene) -> bool:
    if not (text := _text(found)):
        return False
    thinks_on = not (found.formal or found.marked) and text.endswith("?")
    if not found.formal and found.tail.has("found", "saw", "heard"):
        return True
    discussing = scene.subject.reply and not (found.formal or found.marked) and "proto" in scene.subject.topic.lower()
    assert isinstance(found.said, Deed)
    owned = found.personal or (found.said.arguments["title"] and found.sentence.words.has("my"))
    return thinks_on or discussing or not _is_plain_proposal(found, scene) or (scene.subject.musing and not owned)


def has_loose_end(found: Finding, scene: Scene) -> bool:
    """Whether rule changes follow its text and belong to nothing, or the text is an excerpt, or stops short."""
    if not (text := _text(found)):
        return False
    if (not (found.personal or found.marked) and _ELISION.search(text)) or text.rstrip("\n #=-").endswith(":"):
        return True
    later = scene.sentences[found.sentence.index + 1 : found.sentence.index + 1 + _LONGEST_SIGNATURE]
    if not found.marked and len(later) == _LONGEST_SIGNATURE and all(each.is_talk for each in later):
        heading = later[0].text.istitle() and scene.names.isdisjoint(later[0].vocabulary)
        if heading and later[-1].place.above is found.sentence.place.above:
            return True  # It was taken for a name, but too much follows.
    for each in later[:4]:
        if not each.is_talk or each.place.above is not found.sentence.place.above:
            break
        if scene.page.starts_line(each.start) and CHANGE.search(each.masked) and INSTRUCTION.opens(each.words):
            return True
    return False


def is_arguing(found: Finding, scene: Scene) -> bool:
    """Deep in a reply, "I dispute this" may be about the argument, and "CFJ on that" may be advice."""
    sentence = found.sentence
    if found.kind == "dispute":
        return sentence.index > 2 and "<" not in sentence.text and bool(found.lead)
    if found.kind != "invoke" or found.formal or (":" in sentence.masked and sentence.words.words[1] != "on"):
        return False
    return scene.subject.reply and bool(found.lead or not scene.page.starts_line(sentence.start))


def is_verse(found: Finding, scene: Scene) -> bool:
    return (
        scene.subject.verse
        and not (found.formal and found.marked)
        and found.kind not in ("vote", "invoke", "ruling", "propose", "apply", "challenge", "support")
    )


def is_under_draft_subject(found: Finding, scene: Scene) -> bool:
    return scene.subject.draft and found.kind in ("propose", "judge", "invoke")


def is_taken_back(found: Finding, _: Scene) -> bool:
    return _IN_JEST.within(found.tail) or _IN_JEST.within(found.last_tail)


def conditions(words: Words) -> list[int]:
    """The places of the words that set a real condition."""
    places, at = [], 0
    while found := CONDITION.find(words, at):
        at = found[0] + 1
        idle = words.words[found[0] - 1] in _BEFORE_IDLE_CONDITION
        places += [] if idle or _IDLE_CONDITION.opens(words, found[0]) else [found[0]]
    return places


def opens_with_condition(lead: Words) -> bool:
    turns = [at for at, word in enumerate(lead.words) if word in _AFRESH]
    fresh = max((at for at in turns if lead.words[at - 1] not in ("do", "done", "doing")), default=0)
    lead = lead.part(fresh - (lead.words[fresh + (fresh < lead.end)] == "long" and fresh > 0))
    if lead.words[0] in ("if", "when", "once") and lead.has("pass", "passes"):
        return True
    return any(not at or lead.words[at - 1] in JOINTS or lead.words[at - 1] in ("only", ")") for at in conditions(lead))


def has_condition_before(found: Finding, _: Scene) -> bool:
    return opens_with_condition(found.lead)


def has_condition_after(found: Finding, _: Scene) -> bool:
    between = found.sentence.words.part(found.lead.end, found.entry.start) if found.entry and found.personal else None
    return _is_conditional(found.tail) or _is_conditional(found.last_tail) or bool(between and _is_conditional(between))


def _attached(tail: Words) -> Words:
    """The words before any comment."""
    return tail.part(0, reason[0]) if (reason := _REASON.find(tail)) else tail


def _is_conditional(tail: Words) -> bool:
    """A condition counts if it is attached, or begins a comment. One with its own consequence is a remark."""
    for at in range(tail.end) if "(" in tail.words else ():
        inner = (aside := tail.longest("aside", at)) and Words(aside[1])
        if (
            inner
            and 0 in (places := conditions(inner := inner.part(inner.skip("qualifier"))))
            and not _is_remark(inner, places[0])
        ):
            return True
    for at in conditions(tail):
        start = at
        while start and tail.words[start - 1] in ("but", "and", "though", "only", "just", "strictly", "least", "at"):
            start -= 1
        mark = tail.words[start - 1] if start else ""
        if at < _attached(tail).end or mark in ("", ",") or (mark in (";", ":", ".", "-") and not _is_remark(tail, at)):
            return True
    return False


Phrase("qualifier", "(but|and|though|only|just|strictly | that is | at least) [,]", "but")


def _is_remark(words: Words, at: int) -> bool:
    if "FOR" in words.text[words.tokens[at].start :] or "AGAINST" in words.text[words.tokens[at].start :]:
        return False
    return _OWN_CONSEQUENCE.opens(words, at)


def _nearest(found: Finding) -> list[Words]:
    """The phrases that touch it on either side."""
    lead = found.lead
    end = lead.end
    while end and lead.words[end - 1] in JOINTS:
        end -= 1
    before = lead.part(segment(lead, end), end)
    nearest = [] if before.has("i", "is", "are", "was", "will", "can", "would") else [before]
    for tail in found.tail, found.last_tail:
        comma = tail.words[0] == "," and (LATER.opens(tail, 1) or PROXY.opens(tail, 1))
        nearest.append(_attached(tail.part(1) if comma else tail))
    return nearest


def is_postponed(found: Finding, _: Scene) -> bool:
    if found.kind == "propose" and found.tail.words[0] == "for":
        return False  # "A proposal for the next round" is submitted now.
    return LATER.within(found.sentence.words) and any(map(LATER.within, _nearest(found)))


def is_for_another(found: Finding, _: Scene) -> bool:
    return PROXY.within(found.sentence.words) and any(map(PROXY.within, [found.lead, *_nearest(found)]))


def is_provisional(found: Finding, _: Scene) -> bool:
    return _PROVISIONAL.within(found.lead)


def is_repeated(found: Finding, scene: Scene) -> bool:
    """ "Count me in!" beside "I join the game.", or a vote that a summary gives again."""
    said = found.said
    if found.mood == "resent":
        later = [each for each in scene.findings if each.sentence.index > found.sentence.index and not each.dropped]
        return any(each.kind != "sentence" or "hereby" in each.sentence.vocabulary for each in later)
    if found.kind == "register" and said.tentative:
        return any(each.kind == "register" and not each.said.tentative for each in scene.findings)
    if said.doubt in (doubts.MAYBE_JOINING, doubts.MAYBE_LEAVING, doubts.MAYBE_VERDICT):
        return any(each.kind == found.kind and not each.said.doubt for each in scene.findings)
    if not isinstance(said, Ballot) or found.personal or not said.references:
        return False
    for each in scene.findings if found.sentence.index else ():
        if each is found:
            return False
        if (
            isinstance(other := each.said, Ballot)
            and other.references == said.references
            and not each.dropped
            and (other.choice, other.doubt) == (said.choice, said.doubt)
        ):
            return True
    return False
