"""What introduces a proposal."""

from nomicbot.meaning.messages.stored import Announcement, Deed
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.conditions import doubt_after
from nomicbot.readers.messages.documents import CHANGE, INSTRUCTION, Span, is_opening, undelimited
from nomicbot.readers.messages.mood import Clause
from nomicbot.readers.messages.patterns import Phrase, either, single_spaced
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.texts import (
    FIELD,
    NAMING,
    read_body,
    title_in_opener,
    title_in_sentence,
    title_line,
    titled,
)
from nomicbot.readers.messages.vocabulary import DASH, PROPOSAL

VERBS = "submit make create offer present introduce put table file publish propose resubmit re-submit enter move lodge"
KEYWORDS = "proposal proposals prop propsal proposing submitting another one"
_NOT_NEW = either("""
    proto\\w*, draft, possible, hypothetical, sample, example, same, last, previous, earlier, original, your, his, her,
    their, of, to, for, about, on, with, that, in, as, is, no, \\w+'s, vote, votes, case, sure
""")
_OPENER = Phrase(
    rf"(?:(?:(?:{VERBS.replace(' ', '|')}|submitting|proposing)(?: forward| forth)?"
    r"|(?:please|(?:would|could) you(?: please| kindly)?) (?:distribute|accept|submit|add|circulate|put)"
    rf"|please (?:consider|treat|take)|here(?:'s| is| are)|i have|(?:this|the following|below) is)"
    r"(?:,? (?:to the speaker|for \w+ consideration(?: of (?:the )?\w+)?),?)? "
    r"(?:(?:this|the (?:following|above|below|text)|it|that|them|everything|what follows)(?: \w+){0,6}? as (?:an?|my) "
    r"(?:\w+ )?"
    rf"|(?:(?!{_NOT_NEW})[\w-]+,? ){{0,5}}?)"
    rf"(?P<noun>{PROPOSAL})(?![\w-]| \d| that (?!reads))"
    r"|(?:propose|submit|proposing)(?= ?[:{\"]|,? (?:en)?titled)"
    r"|(?:propose|submit|proposing|submitting|please (?:distribute|put)) (?:the (?:following|above)|this|as follows)"
    r"(?: (?:(?:new )?rule(?:[-\s]change)?|change|amendment)s?(?: to the rules)?)?"
    r"(?: for (?:voting|a vote|distribution)| to (?:a|the) vote)?(?= ?[:.,{(]|\n(?!\w+ of\b)| (?:en)?titled| called)"
    # Looser words will do if a rule change follows at once.
    r"|(?:propose|submit) (?:it|the following|this)(?: fix| solution| patch| version| one)?"
    r"(?: instead| to \w+[^:.]{0,60})?"
    r"(?=: (?:\{|(?:amend|repeal|enact|transmute) )))"
)
_HEADING = Phrase(
    rf"(?=proposal (?:title|name):)|\[proposal\]|"
    rf"(?:(?:new|my|a|another|formal|official|first|second|third|submitting|the following|one|more|two|three|quick) )*"
    rf"(?:(?P<noun>{PROPOSAL})"
    r"(?: submission| time| from me| for (?:this|the next) \w+| is(?: this| as follows| (?:hereby )?submitted)?(?=:)"
    r"| [a-c]\b)?[*_]*"
    rf"(?: ?\((?:ai|by)[^()]{{0,30}}\))?(?: ?:[*_]*|\s{DASH}+\s|(?=,? (?:\(?\"|(?:en)?titled|\([^()]{{1,60}}\):))"
    rf"|[.!]?(?=\n ?(?:\{{|title:|(?:amend|repeal|enact|transmute) ))))"
)
_BANNER = Phrase(r"(?:(?:begin|start)(?: of)? )?proposal[^\S\n]*(?:[-=*\#~]{3,})?\n(?! ?(?:i|proposal)\b)")
_DESCRIBED = Phrase(
    rf"(?:the (?:text|following)|what follows|everything|this)(?: \w+){{0,7}} is (?:an?|my) (?:new )?{PROPOSAL}"
    r",? (?:which|that) i (?:hereby |now )?submit\b"
)
_ANOTHER = Phrase(r"(?:another(?: one)?|(?:this|a second) one|one more)(?=[,:]| (?:en)?titled| called| \")")
_TEXT_ABOVE = Phrase(r"(?m)^(?:(?=title:)|([-=~\#*]{3,})\n(?=[\s\S]+\n\1\n))")
_PROTO = Phrase(
    rf"(?:(?:rough|first|a|my) )*(?:(?:proto|draft)(?:[-\s]?{PROPOSAL})?"
    rf"|{PROPOSAL} \(?(?:draft|idea|proto)\)?)(?: \w+)? ?(?::|\s{DASH})"
)
_SUGGESTION = Phrase(
    r"(?:propose|move(?=,? (?:that|to)\b)),? (?!an? (?!new|rule|amend|change)|(?:the following|this) \w+ of\b"
    r"|to (?:vote|oppose|support|judge|argue|ignore|treat|read|interpret|call|wait|submit|propose|write|draft"
    r"|discuss)\b"
    r"|that .{0,30} (?:is|are|was|means) (?!hereby|amended|repealed))(?:that |to )?"
)
_THINKING_ON = Phrase(r"\. I (?:lose|win|gain|get)\b")
_TO_COLON = Phrase(r"(?:[^\n:.{\0]|\n(?!\n)){0,300}+")
_ITEM = Phrase(rf" ?(?:and:?\n ?)?(?:(?:{PROPOSAL} )?(?:\d|[a-c])[.):]\s|{PROPOSAL}: ?)?")
_NUMBERED = Phrase(r"(\s*)(\d)([.)]) ?")
_IMPERATIVE = Phrase(rf"(?:{VERBS.replace(' ', '|')})\b|please\b")
_LEGISLATING = Phrase(r"\b(?:enact|repeal|create) (?:an?|the)(?: new| following)? rule\b|\bcycles?\b|\brule \d")
_GAME_WORD = Phrase(r"\b" + either("rules?, players?, points?, cycles?, quorum, speaker, judge, yaks?, tiles?"))


def read_proposal(clause: Clause, scene: Progress) -> list[Announcement] | None:
    text = scene.page.text
    if opener := _OPENER.match(text, clause.start):
        plural = (opener["noun"] or "").lower().endswith("s")
        labelled = bool(opener["noun"] and clause.verb) or clause.words.lower().startswith(("please", "submitting"))
        return _introduced(clause, scene, opener.end(), plural, labelled)
    if clause.verb and (suggestion := _SUGGESTION.match(text, clause.start)):
        asked = "propos" in scene.subject.topic.lower() and not scene.subject.reply and _GAME_WORD.search(clause.words)
        if not (asked or CHANGE.search(clause.words[:200])) or "record" in scene.muted:
            return []
        span = undelimited(scene, suggestion.end())
        scene.end = span.after
        body = scene.page.verbatim(span.start, span.end)
        return _in_game(_deed(clause, None, body, doubts.UNLABELLED if _THINKING_ON.search(body) else None), scene)
    return None


def read_heading(clause: Clause, scene: Progress) -> list[Announcement] | None:
    """A proposal with no "I submit"."""
    text = scene.page.text
    if heading := _HEADING.match(text, clause.start):
        if (heading["noun"] or "").lower().endswith("s") and heading[0].endswith(":"):
            return _introduced(clause, scene, heading.end() - 1, plural=True, labelled=False)
        return _headed(clause, scene, heading.end())
    if _BANNER.match(text, clause.start) and is_opening(scene.page, line := text.rfind("\n", 0, clause.start) + 1):
        return _headed(clause, scene, line)
    if described := _DESCRIBED.match(text, clause.start):
        return _introduced(clause, scene, described.end(), plural=False, labelled=True)
    follows = any(isinstance(each, Deed) and each.name == "propose" for each in scene.latest)
    if follows and (another := _ANOTHER.match(text, clause.start)):
        return _introduced(clause, scene, another.end(), plural=False, labelled=False)
    return None if _IMPERATIVE.match(clause.words) else read_proposal(clause, scene)


def skip_proto(start: int, scene: Progress) -> bool:
    """Passes over a draft that a heading such as "Proto:" introduces."""
    if heading := _PROTO.match(scene.page.text, start):
        _, at = title_line(scene, heading.end())
        read_body(scene, at, None)
    return bool(heading)


def _introduced(clause: Clause, scene: Progress, at: int, plural: bool, labelled: bool) -> list[Announcement]:
    page, sentence_end = scene.page, scene.end
    title, at = title_in_opener(scene, at)
    begun = is_opening(page, page.next_word(at)) or FIELD.match(page.text, at) or page.text.startswith('"', at)
    stop = at if begun else _TO_COLON.skip(page.text, at)
    doubt = None
    if not title and (naming := NAMING.search(page.text, at, stop)):
        title = title_in_opener(scene, naming.start())[0]
    if page.text[stop : stop + 1] in (":", ".", "{") or stop == sentence_end:
        doubt, at = doubt_after(single_spaced(page.text[at:stop])), stop
    if page.text.startswith(":", at):
        at += 1
        if not title and not plural and page.text[at : page.line_end(at)].strip():
            title, at = title_line(scene, at)
    elif not page.text.startswith(("{", '"'), at):
        at += page.text.startswith(".", at)
        if not title:
            title, at = title_in_sentence(scene, at)
        pointing = any(word in clause.words.lower() for word in ("following", "this", "below", "these", "here"))
        if (document := _document_ahead(scene, at, pointing or bool(title))) is not None:
            at = document
        elif (labelled or clause.verb == "propose") and (above := _text_above(clause, scene, title)):
            return [_deed(clause, *above)]
        elif not (pointing and labelled) or page.text.startswith("\0", page.next_word(at)) or "above" in clause.words:
            bare = clause.verb and (
                pointing or title or clause.words.lower().endswith("proposal") or clause.verb == "submit"
            )
            meant = labelled and bare and (title or clause.words.lower().endswith("proposal") or scene.is_about_game())
            return [_deed(clause, title, "", doubts.NO_TEXT)] if meant else []
    found: list[Announcement] = []
    while True:
        if plural:
            title, at = title_line(scene, _ITEM.skip(page.text, at))
        marked = is_opening(page, page.next_word(at))
        title, body, fault = read_body(scene, at, title, _next_item(scene, at) if plural else None)
        if not (
            labelled
            or CHANGE.search(f"{clause.words[:60]} {body[:2000]}")
            or (marked and clause.verb)
            or (clause.verb == "propose" and _GAME_WORD.search(body, 0, 2000))
        ):
            scene.end = sentence_end
            return found
        # On any list, people "make the following proposal" that everyone calm down.
        formal = marked or title or clause.verb in ("submit", "create") or "prop" in scene.subject.topic.lower()
        if not (formal or CHANGE.search(f"{clause.words[:60]} {body[:2000]}") or _GAME_WORD.search(body, 0, 2000)):
            doubt = doubt or doubts.UNLABELLED
        deed = _deed(clause, title, body, doubt or fault)
        found += [deed] if labelled and (formal or not doubt) else _in_game(deed, scene)
        at = scene.end
        if not plural or fault or len(found) > 50 or not _another(scene, at):
            return found


def _text_above(clause: Clause, scene: Progress, title: str | None) -> tuple[str | None, str] | None:
    """The title and text of "I submit the above"."""
    page = scene.page
    pointing = any(word in clause.words.lower() for word in ("above", "that as", "this as", "it as"))
    top = max(page.text.rfind("\0", 0, clause.start), clause.start - 10_000, 0)
    line = clause.start - len(page.margin(clause.start))
    if pointing and not scene.found and (found := _TEXT_ABOVE.search(page.text, top, line)):
        end = scene.end
        title, body, fault = read_body(scene, found.start(), title)
        read, scene.end = scene.end, end
        if not fault and read <= line:
            return title, body
    return titled(scene, Span(*scene.block, 0), title) if scene.block else None


def _in_game(proposal: Deed, scene: Progress) -> list[Announcement]:
    """Words short of "I submit a proposal" are common on any list, and need a text or a thread that is Nomic's."""
    text = proposal.arguments["text"]
    if scene.is_about_game() or _LEGISLATING.search(text, 0, 2000):
        return [proposal]
    if scene.subject.reply or not CHANGE.search(text, 0, 2000):
        return []
    proposal.doubt = proposal.doubt or doubts.UNLABELLED
    return [proposal]


def _next_item(scene: Progress, at: int) -> int | None:
    """Where "2." begins, if the text at `at` stands under "1." in a list of proposals."""
    page = scene.page
    if not (item := _NUMBERED.fullmatch(page.margin(at))):
        return None
    following = page.text.find(f"\n{item[1]}{int(item[2]) + 1}{item[3]} ", at, at + 20_000)
    return following if following > 0 else None


def _another(scene: Progress, at: int) -> bool:
    page = scene.page
    item = _ITEM.skip(page.text, at)
    after_title = page.next_word(title_line(scene, item)[1])
    numbered = any(map(str.isalnum, page.text[at:item].replace("and", "")))
    return is_opening(page, after_title) or numbered or bool(FIELD.match(page.text, at))


def _headed(clause: Clause, scene: Progress, at: int) -> list[Announcement]:
    """With no verb, the text must bear the heading out: other lists have their "Proposal:" too."""
    sentence_end = scene.end
    title, start = (None, at) if scene.page.text[at - 1] in ":*_ ]\n" else title_in_opener(scene, at)
    title, start = (title, start + scene.page.text.startswith(":", start)) if title else title_line(scene, at)
    marked = scene.page.text.startswith("{", scene.page.next_word(start))
    ruled = is_opening(scene.page, scene.page.next_word(start))
    title, body, fault = read_body(scene, start, title)
    named = "prop" in scene.subject.topic.lower() and not scene.subject.reply
    borne_out = (
        CHANGE.search(body, 0, 2000) or marked or ((ruled or (title and named)) and _GAME_WORD.search(body, 0, 2000))
    )
    if borne_out and not body.endswith("?"):
        deed = _deed(clause, title, body, fault)
        return [deed] if marked and not body.endswith(";") else _in_game(deed, scene)
    if title and body and (named or _GAME_WORD.search(body, 0, 2000)):
        return _in_game(_deed(clause, title, body, doubts.UNLABELLED), scene)
    scene.end = sentence_end
    return []


def _document_ahead(scene: Progress, at: int, pointing: bool) -> int | None:
    """Where the text begins, if it follows the opening sentence or the rest of its paragraph."""
    page = scene.page
    for place in (at, page.line_end(at), page.paragraph_end(at)):
        word = page.next_word(place)
        if is_opening(page, word) or FIELD.match(page.text, word) or (pointing and INSTRUCTION.match(page.text, word)):
            return word
    return None


def _deed(clause: Clause, title: str | None, text: str, doubt: str | None = None) -> Deed:
    words = f'I submit the proposal "{title}"' if title else clause.text
    return Deed("propose", {"title": title, "text": text}, text=words, doubt=doubt)
