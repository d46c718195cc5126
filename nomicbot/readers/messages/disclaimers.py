"""Sentences that disown others: disclaimers, signs of indecision and second thoughts."""

from nomicbot.meaning.messages.stored import Announcement, Ballot, Deed, Verdict
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.framing import POINTER
from nomicbot.readers.messages.patterns import Phrase, either, word_set
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.vocabulary import CONDITION, DASH, JUDGEMENT, PROPOSAL

# A sentence with none of these words, and no closing colon, frames nothing, so it is spared the searches below.
_DISCLAIMING = word_set("""
    not isn't aren't don't nothing actions none draft proto sample example illustration hypothetical mock tentative
    provisional preliminary practice joke straw send write post
""")
ORDERING = word_set("order simultaneously bottom before first")
CUES = (
    _DISCLAIMING
    | ORDERING
    | word_set("""
    suppose imagine pretend assume picture experiment consider scam plan puzzle trick works would
    dream dreamt dreamed happens then deal wins options choices see check loophole correct want
    say scenario hypothetically instance real actual officially formally separately meanwhile
    meantime kidding joking jk scratch strike ignore disregard cancel forget wait mean meant back mind correction make
    if unless provided assuming long conditional contingent void only except apart than
""")
)
_UNREAL = (
    r"(?:(?:rough|first|quick) )?(?:draft|proto|sample|example|hypothetical|mock|tentative|provisional"
    r"|preliminary|practice)"
)
_HERE = (
    r"(?:^\W*|\b(?:(?:this|here|that|it|below|the following|the above|what follows)(?: is|'s| was)"
    r"|(?:these|here|those) are|submit the following|consider this) )(?:(?:just|only|merely|still|an?|my|the) )*"
)
_REAL = r"(?:(?:yet|actually|really|formally|officially|an?|my|the|actual|real|official|final|formal) )*"
_NOT = r"(?:\bnot|n't) "
_ENDS = rf"(?= ?(?:$|[.,:;!)]|{DASH}|yet|here|now|just|only|below|follows|in this|(?:for|on|in) case))"
_DISCLAIMERS = {
    "vote": Phrase(
        rf"{_NOT}{_REAL}(?:votes?|ballot|voting){_ENDS}(?<!\bvote)|{_NOT}(?:yet )?(?:an?|my) {_REAL}vote{_ENDS}"
        rf"|{_HERE}{_UNREAL}[-\s]?(?:ballot|votes?){_ENDS}|{_NOT}count (?:this|these|them)|\bstraw poll"
    ),
    "propose": Phrase(
        rf"{_NOT}{_REAL}(?:(?:submitting|proposing)(?: this| it| anything)?|submitted|{PROPOSAL}"
        rf"|submission){_ENDS}|{_HERE}{_UNREAL}[-\s]?{PROPOSAL}"
    ),
    "judge": Phrase(
        rf"{_HERE}{_UNREAL}[-\s]?(?:{JUDGEMENT}|verdict|ruling){_ENDS}|{_NOT}{_REAL}(?:{JUDGEMENT}|verdict"
        rf"|judging){_ENDS}"
    ),
    "invoke": Phrase(rf"{_HERE}{_UNREAL}[-\s]?(?:cfj|call for)|{_NOT}{_REAL}(?:calling(?: it| this)?|cfj){_ENDS}"),
    "all": Phrase(
        r"\b(?:nothing|none) (?:in|of) (?:this|the following|what follows)(?: message| e?-?mail| post)? "
        r"(?:is (?:an? |meant|real)|counts|should)"
        r"|\b(?:contains|takes?|performs?) no (?:game )?actions|\bnothing (?:below|here) (?:counts|is an action)"
        r"|\bnone of (?:it|that|those|these|the above) "
        r"(?:counts?|(?:is|are|has been) (?:cast|official|for real|a vote))"
        r"|^\W*(?:(?:that|this|the above) ?)?(?:is|'s) (?:what|how) i(?:'d| would| might) (?:send|write|post)\b"
    ),
    "draft": Phrase(
        rf"{_HERE}(?:(?:rough |first )?draft|proto(?!-\w+ (?:\w+ ){{0,3}}(?:said|was|had)\b)|hypothetical|joke"
        rf"|(?:just|only) an (?:example|illustration)){_ENDS}|^\W*not (?:final|official|binding){_ENDS}"
    ),
}
# A disclaimer is sought only in a sentence that has one of its words.
_DISCLAIMED = {
    "vote": word_set("vote votes ballot voting count straw"),
    "propose": word_set("submitting proposing submitted submission proposal proposals prop protoproposal"),
    "judge": word_set("judgement judgment verdict ruling judging"),
    "invoke": word_set("cfj call calling"),
    "all": word_set("nothing none actions send write post"),
    "draft": word_set("draft proto hypothetical joke example illustration final official binding"),
}
MUSING = word_set("""
    submitted formal formally official officially reactions comment comments feedback opinions discussion baked straw
    strawman brainstorm brainstorming thinking balloon floating impressions thoughts final convinced how
    submit submitting propose proposing think idea rule judge judgement judgment ballot votes leaning call
""")
_SOON = r"(?:'ll|\bwill|\bmight|\bmay|\b(?:going|plan|planning|intend|about) to|\bbefore i|\bshould i)(?: \w+ly)? "
_INDECISION = {
    "propose": Phrase(
        rf"(?:{_SOON}|\b(?:thinking (?:of|about)|considering) )(?:submit|propos)\w* (?:this|it|the following)\b"
        rf"(?! again)|\bwhat i ?{_SOON}(?:submit|propose)\b|^how about this\?"
        r"|\b(?:neither|none|not|nothing)\b.{0,30}\b(?:submitted|submitting|formal(?:ly)?|official(?:ly)?)\b"
        r"|\b(?:just|only) (?:want|looking for|after|for) (?:\w+ )?(?:reactions|comments?|feedback|opinions|discussion)"
        r"|\b(?:half-baked|straw ?man|brainstorm\w*|thinking (?:aloud|out loud)|trial balloon|floating)\b"
        r"|\bidea for an? (?:new )?proposal|^what do (?:you|people|folks)(?: all)? think (?:of|about) "
        r"(?:this|the following)"
    ),
    "invoke": Phrase(rf"{_SOON}call (?:it|this)\b"),
    "judge": Phrase(
        rf"{_SOON}(?:rule|judge|(?:post|send|give|deliver) (?:an?|the|my) (?:\w+ )?{JUDGEMENT})\b|\bi(?:'m| am) leaning"
        r"|\b(?:(?:first|initial) (?:thoughts|impressions)|nothing final|not convinced yet)\b"
    ),
    "vote": Phrase(
        r"\b(?:real|actual|proper|official) (?:ballot|votes) (?:to follow|to come|will|tomorrow|later|tonight)"
        r"|\b(?:first|initial) (?:thoughts|impressions)\b.*\b(?:will|'ll) vote"
    ),
}
_BACKWARD = Phrase(r"\b(?:above|that(?:'s| is| was)|those|these|this|submitting)\b")
_EARNEST = Phrase(
    r"\b"
    + either(
        "for real, (?:real|actual) (?:votes?|ballot|one|thing), officially, formally, separately, meanwhile, meantime"
    )
)
_FUTURE = Phrase(
    r"'ll\b|\b" + either("will, before, later, tomorrow, tonight, until, once, when, if, to (?:follow|come), not")
)
_WHAT_IF = Phrase(
    r"would (?:that|this) (?:work|be legal|count)\W*\?|what (?:would happen(?: next)?|happens|then)(?: then)?\?"
    r"|(?:deal|who wins|see the problem|is that really what \w+ want)\?|that(?:'s| is) the (?:loophole|scam)\W*"
)
_TAKING_BACK = Phrase(
    r"\W*(?:(?:actually|no|oh|ok|wait|sorry|oops|er+|um+|hm+|on second thoughts?)\W+)*(?:"
    + either("""
        (?:just|only) (?:kidding|joking), kidding, j/?k, not(?: really|(?=!))\\W*$,
        (?:scratch|strike|ignore|disregard|cancel|forget) (?:that|the above), never ?mind(?=\\W*$),
        i take (?:that|it) back, i meant? (?:to say )?(?:\\d+|for|against|proposal|true|false), make that, correction,
        (?:that was|i'm|i am|i was) (?:just |only )?(?:a joke|joking|kidding), (?:no\\W+wait|wait\\W+no)
    """)
    + ")"
)
_DANGLING_CONDITION = Phrase(
    rf"\W*(?:(?:but|and|that is|well),? )?(?:(?:only if|unless|provided|assuming|as long as"
    rf"|so long as)\b[^,]*$|only {CONDITION}"
    r"|(?:this|that|these|those|both|all of (?:this|these)|the above)(?: \w+){0,3} (?:conditional|contingent"
    r"|void if|only (?:counts?|appl\w+|stands?|if))\b"
    r"|(?:except|apart from|other than|not)(?: for| on)?(?: proposals?)? \d)"
)
_ALL_OF_THEM = Phrase(r"\W*(?:(?:but|and) )?(?:these|those|both|all|the above)\b")
_REORDERING = Phrase(
    r"\b(?:(?:reverse|opposite|different|following) order|simultaneously|bottom to top)\b"
    r"|^\W*(?:but |and )?(?:before (?:that|this|doing (?:so|that|this)|(?:all |any )?(?:of )?"
    r"(?:that|the above))|but first)\W+i\b"
)
_ABOUT_ACTIONS = Phrase(
    r"\b(?:actions?|these|following|above|this message|happen|occur|take effect)\b|^\W*(?:but|and|before|in|simul)"
)


def kind_of(announcement: Announcement) -> str:
    if isinstance(announcement, Deed):
        return announcement.name
    return "vote" if isinstance(announcement, Ballot) else "judge" if isinstance(announcement, Verdict) else "sentence"


def is_reordering(words: str, scene: Progress) -> bool:
    found = _REORDERING.search(words)
    return bool(found and _ABOUT_ACTIONS.search(words) and (scene.found or "order" in found[0] or "simul" in found[0]))


def is_what_if(words: str) -> bool:
    """Whether a question shows that the sentence before it was only supposed."""
    return bool(_WHAT_IF.fullmatch(words))


def suppose(first: int, scene: Progress) -> None:
    """The last announcement was only supposed, and so perhaps were the others from `first` on."""
    del scene.found[len(scene.found) - len(scene.latest) :]
    for each in scene.found[first:]:
        each.doubt = each.doubt or doubts.SHOWN


def reconsider(words: str, scene: Progress) -> bool:
    """Applies "Just kidding" or "But only if Bob does" to the announcements just before it."""
    doubt = (
        doubts.TAKEN_BACK
        if _TAKING_BACK.match(words)
        else doubts.CONDITIONAL
        if _DANGLING_CONDITION.match(words)
        else None
    )
    for each in scene.found if doubt and _ALL_OF_THEM.match(words) else scene.latest:
        each.doubt = each.doubt or doubt
    return doubt == doubts.TAKEN_BACK


def disclaim(words: str, vocabulary: frozenset[str], scene: Progress) -> None:
    """Mutes what a sentence disowns, or ends the muting where it says that the rest is in earnest."""
    sought = () if _DISCLAIMING.isdisjoint(vocabulary) else _DISCLAIMED.items()
    kinds = {kind for kind, cues in sought if not cues.isdisjoint(vocabulary) and _DISCLAIMERS[kind].search(words)}
    if not kinds:
        if scene.muted and _EARNEST.search(words) and not _FUTURE.search(words):
            scene.muted &= {"all"}
        return
    if scene.focus and not scene.spoke and kinds == {"vote"}:
        return  # "Not voting yet" under one row is about that row.
    if "all" in kinds:
        scene.found.clear()
    elif scene.found and _BACKWARD.search(words) and not words.endswith(":") and not POINTER.search(words):
        last = kind_of(scene.found[-1])
        if last in kinds or ("draft" in kinds and not scene.talk[1:]):
            scene.found[:] = [each for each in scene.found if kind_of(each) != last]
            return
    scene.muted |= kinds - {"draft"} or kinds


def note_indecision(words: str, scene: Progress) -> None:
    scene.undecided.update(kind for kind, sign in _INDECISION.items() if sign.search(words))
