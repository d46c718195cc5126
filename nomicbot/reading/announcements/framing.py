"""Sentences that change how others are read: preambles, disclaimers, introductions and second thoughts.

`Scene.muted` holds what the message has disclaimed: "vote", "propose", "invoke" or "judge"; "all"; "draft", for
whichever of those comes next; "rows", for votes with no verb; and "record", for what a pasted report holds.
"""

from nomicbot.reading.announcements import doubts
from nomicbot.reading.announcements.conditions import doubt_before
from nomicbot.reading.announcements.documents import delimited, is_opening
from nomicbot.reading.announcements.patterns import Phrase, either, word_set
from nomicbot.reading.announcements.scene import Scene
from nomicbot.reading.announcements.unbound import Announcement, Ballot, Deed, Verdict
from nomicbot.reading.announcements.vocabulary import CASE, CONDITION, DASH, GREETING, JUDGEMENT, LEAD_IN, PROPOSAL

# A sentence with none of these words, and no closing colon, frames nothing, so it is spared the searches below.
_DISCLAIMING = word_set("""
    not isn't aren't don't nothing actions none draft proto sample example illustration hypothetical mock tentative
    provisional preliminary practice joke straw
""")
ORDERING = word_set("order simultaneously bottom before first")
INTRODUCING = word_set("""
    votes voting voted ballot here here's following below follows guess prediction predictions guide how
    reproduce reproduced paste pasted pasting copied across dug reference comparison archive archives
""")
CUES = (
    _DISCLAIMING
    | ORDERING
    | word_set("""
    suppose imagine pretend assume picture experiment consider scam plan puzzle trick works would
    happens then deal wins options choices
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
    ),
    "draft": Phrase(
        rf"{_HERE}(?:(?:rough |first )?draft|proto|hypothetical|joke"
        rf"|(?:just|only) an (?:example|illustration)){_ENDS}|^\W*not (?:final|official|binding){_ENDS}"
    ),
}
# A disclaimer is sought only in a sentence that has one of its words.
_DISCLAIMED = {
    "vote": word_set("vote votes ballot voting count straw"),
    "propose": word_set("submitting proposing submitted submission proposal proposals prop protoproposal"),
    "judge": word_set("judgement judgment verdict ruling judging"),
    "invoke": word_set("cfj call calling"),
    "all": word_set("nothing none actions"),
    "draft": word_set("draft proto hypothetical joke example illustration final official binding"),
}
MUSING = word_set("""
    submitted formal formally official officially reactions comment comments feedback opinions discussion baked straw
    strawman brainstorm brainstorming thinking balloon floating
    submit submitting propose proposing think idea rule judge judgement judgment ballot votes leaning call
""")
_SOON = r"(?:'ll|\bwill|\bmight|\bmay|\b(?:going|plan|planning|intend|about) to|\bbefore i|\bshould i)(?: \w+ly)? "
_INDECISION = {
    "propose": Phrase(
        rf"(?:{_SOON}|\b(?:thinking (?:of|about)|considering) )(?:submit|propos)\w* (?:this|it|the following)\b"
        r"(?! again)"
        r"|\b(?:neither|none|not|nothing)\b.{0,30}\b(?:submitted|submitting|formal(?:ly)?|official(?:ly)?)\b"
        r"|\b(?:just|only) (?:want|looking for|after|for) (?:\w+ )?(?:reactions|comments?|feedback|opinions|discussion)"
        r"|\b(?:half-baked|straw ?man|brainstorm\w*|thinking (?:aloud|out loud)|trial balloon|floating)\b"
        r"|\bidea for an? (?:new )?proposal|^what do (?:you|people|folks)(?: all)? think (?:of|about) "
        r"(?:this|the following)"
    ),
    "invoke": Phrase(rf"{_SOON}call (?:it|this)\b"),
    "judge": Phrase(
        rf"{_SOON}(?:rule|judge|(?:post|send|give|deliver) (?:an?|the|my) (?:\w+ )?{JUDGEMENT})\b|\bi(?:'m| am) leaning"
    ),
    "vote": Phrase(
        r"\b(?:real|actual|proper|official) (?:ballot|votes) (?:to follow|to come|will|tomorrow|later|tonight)"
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
_PREAMBLE = Phrase(
    r"\b(?:my (?:own |actual |real |final )?(?:votes|ballot)(?: (?:are|is|on|for|this|follow|below|differ|inline"
    r"|interleaved)\b|[.,:]"
    r"|$)|how i(?:'m| am) voting|how i vote|i(?:'m| am) voting(?: \w+){0,3}:$)"
    r"|(?:^\W*|, (?=.*:$))(?:votes?|voting|ballot)(?: (?:below|follow|inline|interleaved|on [^:]{1,30}))?[.:]?$"
    r"|\bi vote (?:as follows|like (?:this|so):)|\bmy votes (?:go|to)\b.*:$"
    r"|\bplease (?:count|record|accept) (?:the following|these) votes"
)
_UNCAST = Phrase(
    r"'(?:d|ll)\b|\b"
    + either("""
        would, were, was, might, will, should, voted, guess(?:es)?, predict\\w*, forecast, expect, tally,
        (?<!please\\s)count,
        results?, so far, example, hypothetical\\w*, lean\\w*, plan\\w*, intend\\w*, thinking, recommend\\w*,
        suggest\\w*, advi[cs]e, last (?:round|time|week|cycle), earlier, yesterday, previous, already, received,
        format, template, probably, likely, guide
    """)
)
_SHOWING = Phrase(
    r"\b"
    + either("""
        sa(?:ys?|id|ying), writ(?:es?|ing|ten), wrote, typ(?:e[sd]?|ing), sen(?:ds?|t|ding), post(?:s|ed|ing), reads?,
        told, states?, quot\\w+, like (?:this|so), such as, e\\.g, instance, evidence, exhibit, excerpt, extract,
        from (?!me)\\w+, message, e?-?mail, wording, words, syntax, phrase, sentences?, text, lines?, forms?, use, try,
        suppose, imagine, consider, compare, options, possibilities, choices, transcript, log, signature, forward\\w*,
        archive, \\w+(?<!here)(?<!that)'s (?:\\w+ )?(?:votes?|ballot|proposal|judge?ment), arguments? (?:for|against),
        proto\\w*, draft, submitted, proposed, judged, original, samples?, examples?, inputs?, output, tests?, script,
        parser?, program, topics, subjects?, contents, headlines, index, joke, poem, song, lyrics, verse, story, dream,
        dialogue, conversation, exchange, scene, scenario, sequence, steps, recipe, instructions, faq, glossary,
        translations?, phrasebook, minutes, diary, history, went, looked, used to, template, boilerplate, macro, alias
    """)
)
_WHOLE_MESSAGE = Phrase(
    r"\b" + either("wr(?:ote|ites), sent, posted, message, e?-?mail, forward\\w*, evidence, transcript")
)
_DOING = Phrase(
    r"\b"
    + either("""
        vot(?:e|es|ing), ballot, business, actions?, things, items, hereby, do, goes, go, decided, anyway, so, speaker,
        therefore, record, officially, formally, announce\\w*, judge?ment, verdict, proposals?, cfj, moves?, turn, mine
    """)
)
_BEFORE_DISPLAY = word_set("with say says said saying write writes wrote writing type send post like words reads reply")
_BEFORE_LIST = word_set("is are was were be recommends recommend suggests suggest predicts predict")
_GOING_ON = Phrase(r" (?-i:and|or|but|then|which|to|in|is|would|will|instead) (?!i\b)")
_LISTED = Phrase(r"(?:\(?\w[.)]|[-*]|step \d|day \d)")
_POINTER = Phrase(
    r"\b"
    + either(
        "here(?:'s| is| are), following, below, like (?:this|so), as follows, my (?:guess|predictions?), voting guide"
    )
)
_SUPPOSITION = Phrase(
    rf"(?:{LEAD_IN},? )*"
    + either(
        "suppose, imagine, pretend, (?:let's |let us )?say(?! what), hypothetically, scenario, "
        "for (?:example|instance), what if, assume, picture (?:this|the), thought experiment, "
        "consider (?:this|the following|an?) (?:\\w+ )?(?:scenario|sequence|situation|case|example|scam|puzzle), "
        "here(?:'s| is) (?:how (?:it|the \\w+) (?:would |could )?(?:works?|go(?:es)?)|(?:the|my|an?) "
        "(?:scam|plan|puzzle)), "
        "(?:i have|there are|i see) \\w+ (?:options|choices)(?=[.:]\\W*$), "
        "the (?:scam|plan|trick) (?:is|goes|works), it (?:works|would work|would go) like (?:this|so)"
    )
)
_WHAT_IF = Phrase(
    r"would (?:that|this) (?:work|be legal|count)\W*\?|what (?:would happen|happens|then)(?: then| next)?\?"
    r"|(?:deal|who wins)\?"
)
_RECORD = Phrase(
    r"(?:(?:caller|called by|proposer|proposed by|submitted by|result|outcome|quorum|ayes|nays) ?:"
    rf"|(?:{PROPOSAL}|rule|cfj) \#?\d+(?:/\d+)?(?:,? \(|,? (?:by|from) |:?$))"
)
_JUDGE_FIELD = Phrase(r"judged?(?::| by:?) (?!me\b|true|false|undecided|dismiss)((?-i:[A-Z])\w+)(?: \w+)?\.?")
_BORROWED = Phrase(
    r"^(?:this|these|the following|what follows) (?:(?:is|are|comes?) from (?:an? |the )?(?:old|another|earlier"
    r"|archive)"
    r"|(?:isn't|aren't|is not|are not) mine)|^\w+ asked me to (?:pass|forward|post|relay|send) (?:this|these|on)\b"
)
_VOTER = Phrase(rf"(?!{LEAD_IN}|{GREETING}|vot|ballot|mine|prop|choices|done|thanks|here)(?-i:[A-Z][a-z]+):?")
_ROWS_BELOW = Phrase(r"\n[^\S\n]*(?:\d+:? (?:for|against)\b|(?:for|against):? \d)")
_CASE_HEADING = Phrase(rf"{CASE} \#?(\d{{1,9}})(?: ?$|:| \(| {DASH}| ==)")
_PASTING = Phrase(
    r"\b"
    + either(
        "reproduce\\w*, past(?:ed?|ing), copied, came across, dug up, for (?:interest|reference|comparison), "
        "(?:an)?other (?:nomic|game), archives?"
    )
)
_TAKING_BACK = Phrase(
    r"\W*(?:(?:actually|no|oh|ok|wait|sorry|oops|er+|um+|hm+|on second thoughts?)\W+)*(?:"
    + either("""
        (?:just|only) (?:kidding|joking), kidding, j/?k, not really\\W*$,
        (?:scratch|strike|ignore|disregard|cancel|forget) (?:that|the above), never ?mind(?=\\W*$),
        i take (?:that|it) back, i meant? (?:to say )?(?:\\d+|for|against|proposal|true|false), make that, correction,
        (?:that was|i'm|i am|i was) (?:just |only )?(?:a joke|joking|kidding), (?:no\\W+wait|wait\\W+no)
    """)
    + ")"
)
_DANGLING_CONDITION = Phrase(
    rf"\W*(?:(?:but|and|that is|well),? )?(?:(?:only if|unless|provided|assuming|as long as"
    rf"|so long as)\b[^,]*$|only {CONDITION}"
    r"|(?:this|that|these|those|both|all of (?:this|these)|the above)(?: \w+){0,2} (?:conditional|contingent"
    r"|void if|only (?:counts?|appl\w+|stands?|if))\b"
    r"|(?:except|apart from|other than|not)(?: for| on)?(?: proposals?)? \d)"
)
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


def is_reordering(words: str, scene: Scene) -> bool:
    found = _REORDERING.search(words)
    return bool(found and _ABOUT_ACTIONS.search(words) and (scene.found or "order" in found[0] or "simul" in found[0]))


def is_supposition(words: str) -> bool:
    return bool(_SUPPOSITION.match(words))


def is_what_if(words: str) -> bool:
    """Whether a question shows that the sentence before it was only supposed."""
    return bool(_WHAT_IF.fullmatch(words))


def reconsider(words: str, latest: list[Announcement]) -> bool:
    """Applies "Just kidding" or "But only if Bob does" to the announcements just before it."""
    doubt = (
        doubts.TAKEN_BACK
        if _TAKING_BACK.match(words)
        else doubts.CONDITIONAL
        if _DANGLING_CONDITION.match(words)
        else None
    )
    for each in latest:
        each.doubt = each.doubt or doubt
    return doubt == doubts.TAKEN_BACK


def disclaim(words: str, vocabulary: frozenset[str], scene: Scene) -> None:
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
    elif scene.found and _BACKWARD.search(words) and not words.endswith(":") and not _POINTER.search(words):
        last = kind_of(scene.found[-1])
        if last in kinds or ("draft" in kinds and not scene.talk[1:]):
            scene.found[:] = [each for each in scene.found if kind_of(each) != last]
            return
    scene.muted |= kinds - {"draft"} or kinds


def note_indecision(words: str, scene: Scene) -> None:
    scene.undecided.update(kind for kind, sign in _INDECISION.items() if sign.search(words))


def note_record(words: str, scene: Scene) -> None:
    if _RECORD.match(words):
        scene.muted.add("record")
    if (judge := _JUDGE_FIELD.fullmatch(words)) and judge[1].lower() not in scene.names:
        scene.muted |= {"judge", "record"}
    if _BORROWED.search(words, 0, 200):
        scene.doubt = doubts.SHOWN
    if _VOTER.fullmatch(words) and _ROWS_BELOW.match(scene.page.text, scene.end):
        own = words.rstrip(":").lower() in scene.names
        scene.muted = scene.muted - {"rows"} if own else scene.muted | {"rows"}
    if heading := _CASE_HEADING.match(words):
        scene.case = int(heading[1])


def introduce(words: str, scene: Scene) -> None:
    """Reads a sentence that leads up to what follows: to the sender's votes, or to something that is only shown."""
    colon = words.endswith(":")
    preamble = _PREAMBLE.search(words)
    own = any(f"{name}'s" in words.lower() for name in scene.names)
    if not (colon or preamble or own or _POINTER.search(words) or _PASTING.search(words)):
        return
    last_part = words[max(words.rfind(" so "), words.rfind(" but "), 0) :]
    uncast = _UNCAST.search(last_part)
    if not uncast and (preamble or (own and "vote" in words)) and " not " not in words.lower():
        scene.balloting = True
        scene.muted -= {"rows", "record"}
    elif _PASTING.search(words) and (colon or is_opening(scene.page, scene.page.next_word(scene.end))):
        _pass_over(words, scene)
        return
    elif (not colon and not _POINTER.search(words)) or (not uncast and scene.next_quote()):
        return
    elif uncast or _SHOWING.search(last_part):
        about_votes = uncast or "vot" in words.lower() or "ballot" in words.lower()
        if about_votes and (colon or not scene.balloting):
            scene.muted.add("rows")
        if colon and (_SHOWING.search(last_part) or "would" in words or "'d" in words or "example" in words):
            _pass_over(words, scene)
            return
    if colon:
        scene.doubt = scene.doubt or doubt_before(words)
        page = scene.page
        start = page.next_word(scene.end)
        # What is set off under a colon is on display, unless the introduction says that something is being done.
        if page.indent(start) > page.indent(scene.end - 1) and words.count(" ") > 2 and not _DOING.search(words):
            scene.shown_until = page.indented_end(start, page.indent(scene.end - 1))


def pass_over_display(words: str, scene: Scene) -> None:
    """Passes over the middle of a sentence such as "Just reply with / I register. / and you are in"."""
    page = scene.page
    start, depth = page.next_word(scene.end), page.indent(scene.end - 1)
    last = words.rpartition(" ")[2].lower()
    if " " not in words or start == len(page.text):
        return
    if last in _BEFORE_DISPLAY:
        _pass_over("", scene)
    elif page.indent(start) > depth and _GOING_ON.match(page.text, end := page.indented_end(start, depth)):
        scene.end = end
    elif last in _BEFORE_LIST:
        introduce(f"{words}:", scene)


def pass_over_supposition(words: str, start: int, scene: Scene) -> None:
    """It runs to the end of its paragraph, and over any list of steps below."""
    page = scene.page
    scene.end = page.paragraph_end(start)
    scene.muted.add("rows")
    pointing = bool(_POINTER.search(words)) or page.text.endswith(":", 0, scene.end)
    while (at := page.next_word(scene.end)) < len(page.text) and at not in page.quotes:
        if not (pointing or _LISTED.match(page.text, at) or page.indent(at) > page.indent(start)):
            break
        scene.end, pointing = page.paragraph_end(at), False


def _pass_over(introduction: str, scene: Scene) -> None:
    page = scene.page
    start = page.next_word(scene.end)
    if start == len(page.text) or start in page.quotes:
        return
    depth = page.indent(scene.end - 1)
    if span := delimited(page, start):
        scene.end = span.after
    elif page.indent(start) > depth:
        scene.end = page.indented_end(start, depth)
    else:
        scene.end = page.paragraph_end(start)
        if _WHOLE_MESSAGE.search(introduction):
            scene.doubt = doubts.SHOWN
    if scene.muted & {"draft", "propose"}:
        scene.muted = scene.muted - {"draft", "propose"} | {"record"}
