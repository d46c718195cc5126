"""Sentences that lead up to others: preambles, introductions, suppositions and the headings of pasted records."""

from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.conditions import doubt_before
from nomicbot.readers.messages.documents import delimited, is_opening
from nomicbot.readers.messages.mood import SPEAKER_LABEL
from nomicbot.readers.messages.patterns import Phrase, either, word_set
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.vocabulary import CASE, DASH, EXCUSE, GREETING, JUDGEMENT, LEAD_IN, PROPOSAL

INTRODUCING = word_set("""
    votes voting voted ballot here here's following below follows guess prediction predictions guide how
    reproduce reproduced paste pasted pasting copied across dug reference comparison archive archives like syntax magic
    posted wrote sent said
""")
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
        format, template, probably, likely, guide, things stand, standings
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
        translations?, phrasebook, minutes, diary, history, went, looked, used to, once had, template, boilerplate,
        macro, alias
    """)
)
_EXCUSE = Phrase(rf"(?!.*(?:'d\b|\b(?:would|example|predict|guess|tally|result|wrote|said|(?!let)\w+'s))).*?{EXCUSE}")
_CITING = Phrase(
    r"\b(?:(?:reply|write|send|say|type|post|something)\b.{0,30} like (?:this|so)\W*$|"
    r"(?:posted|wrote|sent|said) this\b|syntax|magic words"
    r"|here(?:'s| is) what (?!i\b)\w+(?: \w+)? (?:posted|wrote|sent|said)|here(?:'s| is) \w+'s (?:\w+ )?proposal)"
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
_NARRATING = Phrase(r"(?!.*\b(?:i|my|vot\w+|ballot)\b)(?-i:[A-Z]).* (?:\w+ed|went|stood)")
_LISTED = Phrase(r"(?:\(?\w[.)]|[-*]|step \d|day \d)")
_ASKS_ABOUT = Phrase(r"\b(?:this|these|following)\b")
_ASKS_TO_WRITE = Phrase(r"\b(?:write|send|say|type|post) (?:this|these|the following)\?$")
_INDENTED_OPENING = Phrase(r"\n*(?=\s+i\s)(?:(?:\t|\x20{4})[^\n]*\n){1,10}(?=\n\w[^\n]{25})")
POINTER = Phrase(
    r"\b"
    + either(
        "here(?:'s| is| are), following, below, like (?:this|so), as follows, my (?:guess|predictions?), "
        "vot\\w+(?:'s?)? guide, how i (?:expect|predict)"
    )
)
_SUPPOSITION = Phrase(
    rf"(?:{LEAD_IN},? )*"
    + either(
        "suppose, imagine, pretend, (?:let's |let us )?say(?! what), hypothetically, scenario, "
        "for (?:example|instance), what if, assume, picture (?:this|the|it), thought experiment, "
        "(?:last night's|my|a) dream(?=:), (?:last night )?i (?:dream(?:t|ed)|had a dream), "
        "consider (?:this|the following|an?) (?:\\w+ )?(?:scenario|sequence|situation|case|example|scam|puzzle), "
        "here(?:'s| is) (?:how (?:it|the \\w+) (?:would |could )?(?:works?|go(?:es)?)|(?:the|my|an?) "
        "(?:scam|plan|puzzle)), "
        "(?:i have|there are|i see) \\w+ (?:options|choices)(?=[.:]\\W*$), "
        "let me (?:see|check) (?:if|whether|that) i, the (?:scam|plan|trick) (?:is|goes|works), it "
        "(?:works|would work|would go) like (?:this|so)"
    )
)
_EARNEST_AGAIN = Phrase(
    r"(?<=[.!]\s)(?:(?:therefore|thus|hence|accordingly),? i(?: hereby)?|i (?:therefore|thus|accordingly)(?: hereby)?) "
    r"(?:judge|find|rule)\b|(?<=[.!]\s)i (?:\w+ )?(?:submit|offer) the following proposal,? (?:en)?titled"
)
"""As at the end of a proof by contradiction."""
_JUDGING_AT_LAST = Phrase(r"(?:(?!\bi\b)[^\0]){1,2000}?[.!] (?=(?:so,? )?i (?:\w+ )?(?:judge|find|rule)\b)")
_PROMISE = Phrase(r"\b(?:votes?|ballot)(?: (?:are|is))? (?:inline|interleaved|below|above|follows?|attached)\b")
_RECORD = Phrase(
    r"(?:(?:caller|called by|proposer|proposed by|submitted by|result|outcome|quorum|ayes|nays) ?:"
    r"|(?:an? |the )?(?:glossary|jargon|abbreviations)\b"
    rf"|(?:{PROPOSAL}|rule|cfj) \#?\d+(?:/\d+)?(?:,? \(|,? (?:by|from) |:?$))"
)
_JUDGE_FIELD = Phrase(r"judged?(?::| by:?) (?!me\b|true|false|undecided|dismiss)((?-i:[A-Z])\w+)(?: \w+)?\.?")
_BORROWED = Phrase(
    r"^(?:this|these|the following|what follows) (?:(?:is|are|comes?) from (?:an? |the )?(?:old|another|earlier"
    r"|archive)"
    r"|(?:isn't|aren't|is not|are not) mine)"
    r"|^\w+ asked me to (?:pass|forward|post|relay|send|repost) (?:this|these|on|what)\b"
    r"|^(?:his|hers|eirs|theirs|\w+'s),? not mine\b"
)
_VOTER = Phrase(rf"(?!{LEAD_IN}|{GREETING}|vot|ballot|mine|prop|choices|done|thanks|here)(?-i:[A-Z][a-z]+):?")
_ROWS_BELOW = Phrase(r"\n[^\S\n]*(?:\d+:? (?:for|against)\b|(?:for|against):? \d)")
_WRITER = Phrase(r"\[?(\w+)[\]:]")
_FIRST_PERSON_BELOW = Phrase(r"\n[^\S\n]*i\b")
_CASE_HEADING = Phrase(rf"(?:{JUDGEMENT}:? (?:of |on |in )?)?{CASE} \#?(\d{{1,9}})(?: ?$|:| \(| {DASH}| ==)")
_PASTING = Phrase(
    r"\b"
    + either(
        "reproduce\\w*, past(?:ed?|ing), copied, came across, dug up, for (?:interest|reference|comparison), "
        "(?:an)?other (?:nomic|game), archives?"
    )
)


def is_supposition(words: str) -> bool:
    return bool(_SUPPOSITION.match(words))


def note_record(words: str, scene: Progress) -> None:
    if _RECORD.match(words):
        scene.muted.add("record")
    if (judge := _JUDGE_FIELD.fullmatch(words)) and judge[1].lower() not in scene.names:
        scene.muted |= {"judge", "record"}
        scene.undecided.add("judge")
    if _BORROWED.search(words, 0, 200):
        scene.doubt = doubts.SHOWN
    if _VOTER.fullmatch(words) and _ROWS_BELOW.match(scene.page.text, scene.end):
        own = words.rstrip(":").lower() in scene.names
        scene.muted = scene.muted - {"rows"} if own else scene.muted | {"rows"}
    if words.endswith(":") and is_anothers_name(words, scene) and _is_set_off_below(scene):
        scene.end = scene.page.paragraph_end(scene.end + 1)
    if heading := _CASE_HEADING.match(words):
        scene.case = int(heading[1])


def is_anothers_name(words: str, scene: Progress) -> bool:
    """A label such as "[Alice]" before her own words."""
    named = _WRITER.fullmatch(words)
    return bool(named and named[1].lower() not in scene.names and SPEAKER_LABEL.fullmatch(f"{named[1]}:"))


def _is_set_off_below(scene: Progress) -> bool:
    page = scene.page
    below = _FIRST_PERSON_BELOW.match(page.text, scene.end)
    return bool(below and page.indent(below.end() - 1) > page.indent(scene.end - 1))


def introduce(words: str, scene: Progress) -> None:
    """Reads a sentence that leads up to what follows: to the sender's votes, or to something that is only shown."""
    colon = words.endswith(":")
    preamble = _PREAMBLE.search(words)
    own = any(f"{name}'s" in words.lower() for name in scene.names)
    if not (colon or preamble or own) and _CITING.search(words):
        _note_citation(words, scene)
    if not (colon or preamble or own or POINTER.search(words) or _PASTING.search(words)):
        return
    last_part = words[max(words.rfind(" so "), words.rfind(" but "), 0) :]
    excused = colon and scene.subject.voting and _EXCUSE.match(words, 0, 200)
    uncast = not excused and _UNCAST.search(last_part)
    attributing = not uncast or words.endswith(("wrote:", "writes:", "said:"))
    if not uncast and (preamble or (own and "vote" in words)) and " not " not in words.lower():
        scene.balloting = True
        scene.promise = words if _PROMISE.search(words) else scene.promise
        scene.muted -= {"rows", "record"}
    elif _PASTING.search(words) and (colon or is_opening(scene.page, scene.page.next_word(scene.end))):
        _pass_over(words, scene)
        return
    elif (not colon and not POINTER.search(words)) or (attributing and scene.next_quote()):
        return
    elif not excused and (uncast or _SHOWING.search(last_part)):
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


def note_question(words: str, scene: Progress) -> None:
    """What stands under "Would this do?" is only shown."""
    if _ASKS_ABOUT.search(words):
        _note_display(scene, flush=bool(_ASKS_TO_WRITE.search(words)))


def _note_citation(words: str, scene: Progress) -> None:
    """So is what stands under "Reply like this." or "Here is what Bob sent."."""
    if scene.end < scene.shown_until:
        return
    page, pointing = scene.page, bool(POINTER.search(words))
    scene.steps += 20
    start = page.next_word(page.paragraph_end(scene.end))
    if pointing and is_opening(page, start) and (span := delimited(page, start)):
        scene.shown_until = span.after
    else:
        _note_display(scene, flush=pointing)


def _note_display(scene: Progress, flush: bool) -> None:
    page = scene.page
    start, depth = page.next_word(scene.end), page.indent(scene.end - 1)
    if page.margin(start).strip() or start in page.quotes or start < scene.shown_until:
        return
    if page.indent(start) > depth:
        scene.shown_until = page.indented_end(start, depth)
    elif flush:
        scene.shown_until = page.paragraph_end(start)


def note_indented_opening(scene: Progress) -> None:
    """Some quote by indenting, and answer at the margin."""
    if scene.subject.reply and (quote := _INDENTED_OPENING.match(scene.page.text)):
        scene.shown_until = quote.end()


def pass_over_display(words: str, scene: Progress) -> None:
    """Passes over the middle of a sentence such as "Just reply with / I register. / and you are in"."""
    page = scene.page
    start, depth = page.next_word(scene.end), page.indent(scene.end - 1)
    last = words.rpartition(" ")[2].lower()
    if " " not in words or start == len(page.text):
        return
    if last in _BEFORE_DISPLAY:
        _pass_over("", scene)
    elif page.indent(start) > depth or _NARRATING.fullmatch(words):
        end = page.indented_end(start, depth) if page.indent(start) > depth else page.paragraph_end(start)
        scene.end = end if _GOING_ON.match(page.text, end) else scene.end
    if last in _BEFORE_LIST and scene.end < start:
        introduce(f"{words}:", scene)


def pass_over_supposition(words: str, start: int, scene: Progress) -> None:
    """It runs to the end of its paragraph, and over any list of steps below."""
    page = scene.page
    scene.end = page.paragraph_end(start)
    scene.muted.add("rows")
    if earnest := _EARNEST_AGAIN.search(page.text, start, scene.end):
        scene.end = earnest.start()
        return
    if scene.subject.case and (argument := _JUDGING_AT_LAST.match(page.text, start, scene.end)):
        scene.end = argument.end()
        return
    pointing = bool(POINTER.search(words)) or page.text.endswith((":", " this."), 0, scene.end)
    while (at := page.next_word(scene.end)) < len(page.text) and at not in page.quotes:
        if not (pointing or _LISTED.match(page.text, at) or page.indent(at) > page.indent(start)):
            break
        scene.end = page.paragraph_end(at)
        if pointing and scene.end - at < 40 and not _LISTED.match(page.text, at):
            scene.doubt = doubts.SHOWN  # A story told a line at a time has no clear end.
        pointing = False


def _pass_over(introduction: str, scene: Progress) -> None:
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
