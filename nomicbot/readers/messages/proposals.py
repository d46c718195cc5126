"""What introduces a proposal."""

from nomicbot.meaning.messages.stored import Deed
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.clause import Said
from nomicbot.readers.messages.layout.delimiters import delimited, is_opening
from nomicbot.readers.messages.layout.shapes import Shape, shortened, single_spaced
from nomicbot.readers.messages.scene import Finding, Scene, Sentence
from nomicbot.readers.messages.texts import (
    CHANGE,
    FIELD,
    HEADING,
    INSTRUCTION,
    PROTO,
    Document,
    read_document,
    text_ahead,
    undelimited,
)
from nomicbot.readers.messages.wording.words import NO_WORDS, Phrase, Words

MOST_PROPOSALS = 50

_NAMING = Phrase(
    "naming",
    """((the|its|whose | it 's) name|title (is | will|shall be) | titled|entitled|title|named | call~ [it] | known as
    [the &<quotation>] | with|under [the] title|name [of]) [:]""",
    "under the title",
)
_TITLE_END = Phrase(
    "bare_title_end",
    "$|:|'('|<quotation> | [.|,] $ | . | [,] (with|and [the|this] [following] text | as follows | which reads)",
    ":",
)
_POINTING = Phrase("pointing", "following|follows|this|below|these|here|two|three", "below")
_BACKWARD = Phrase("backward", "above | that|this|it as", "above")
_NOT_A_CHANGE = Phrase("not_a_change", "<few> is|are|was|means|does !(hereby|amended|repealed)", "Rule 124 is")
_A_NEW_RULE = Phrase("a_new_rule", "following|this [new] rule !(-|change|changes|<figure>)", "following new rule")
_UNMEANT = Phrase(
    "unmeant", "<hedge> | <unreal> | possible|old|not|your | !here <word> 's [<word>] proposal", "possible"
)
_CHANGES_RULES = Shape(
    r"\W*(?:amend|repeal|transmute|enact|retitle|in rule|(?:an? )?new rule|(?:create|add) an? (?:new )?rule|rule \d)",
    "Enact",
)
_PROPOSING = frozenset({"proposal", "prop", "propose", "proposing"})
_HAS_MECHANICS = Shape(r"\bworks like this\b|\bthese mechanics\b", "works like this")
_ITEM = Shape(r"\s*+(?:and:?\n\s*+)?(?:(?:proposal )?(?:\d|[a-c]|(?-i:[IV]{1,3}))[.):]\s)?", "1. ")
_NUMBERED = Shape(r"(\s*)(\d)([.)]) ?", "1. ")
_TEXT_ABOVE = Shape(r"(?m)^(?=title:|\{|([-=~#*]{3,})\n[\s\S]+\n\1\n)", "Title: Hats")


def read_submission(said: Said) -> list[Finding]:
    """ "I submit the following proposal", with its title and text."""
    scene, words, clause = said.scene, said.words, said.clause
    plural = said.act.details.get("noun") == "proposals"
    title, at = _title(words, clause.after)
    body = next((place for place in range(at, words.end) if words.words[place] in (":", '""')), words.end)
    start = (
        said.offset_after(body + 1)
        if words.words[body] == ":"
        else said.offset(body)
        if body < words.end
        else said.sentence.end
    )
    inline = bool(scene.page.line(start).strip()) and body < words.end
    pointing = _POINTING.within(words.part(clause.verb, body)) or body < words.end or not clause.personal
    if not said.act.formal and PROTO.match(scene.page.text, start):
        return []
    ahead: int | None = start
    if not inline:
        title, start = (title, start) if title else _title_next(scene, start)
        above = _above(said) if _BACKWARD.within(words.part(clause.verb)) else None
        ahead = text_ahead(scene, start, pointing) if above is None else above
    if ahead is None:
        meant = clause.personal and said.act.formal and (title or words.words[clause.after] in ("", "."))
        meant = meant or (said.act.formal and pointing and scene.is_about_game())
        return [_finding(said, Document(title, "", 0, doubts.NO_TEXT), body)] if meant else []
    start = ahead
    heading, scene.title = scene.title, None
    if any(begin <= scene.page.next_word(start) < end for begin, end, kind in scene.parts if kind == "text"):
        # It announces again what the message has already introduced.
        for earlier in scene.findings:
            if earlier.kind == "propose" and isinstance(earlier.said, Deed):
                earlier.personal |= clause.personal
                earlier.formal |= said.act.formal
                earlier.said.arguments["title"] = earlier.said.arguments["title"] or title
        return []
    found: list[Finding] = []
    while len(found) < MOST_PROPOSALS:
        begin = _ITEM.skip(scene.page.text, start) if plural else start
        document = read_document(
            scene, begin, title, inline and words.words[body] == ":", _next_item(scene, begin) if plural else None
        )
        if not document.title and document.marked:
            document = document._replace(title=_title_next(scene, document.end)[0])
        document = document._replace(title=document.title or (None if found else heading))
        if _A_NEW_RULE.within(words.part(clause.verb, body)):
            document = _enacting(document)
        found.append(_finding(said, document, body))
        scene.take(start, max(document.end, start), "text")
        start, title = document.end, None
        if not (plural and not document.doubt and _has_another(scene, start)):
            break
    if plural and len(found) == 1 and not found[0].said.doubt:
        if said.act.formal:
            found.append(_finding(said, Document(None, "", 0, doubts.ONLY_ONE), body))
        else:
            found[0].said.doubt = doubts.ONLY_ONE
    return found


def _enacting(document: Document) -> Document:
    """After "I propose the following rule", the text is the rule's. Voters must see that it is to be enacted."""
    text, title = document.text, document.title
    if not text or _CHANGES_RULES.match(text):
        return document
    titled = f' titled "{title}"' if title and '"' not in title else ""
    body = f"\n{text}" if _HAS_MECHANICS.search(text) else f"{{\n{text}\n}}"
    return document._replace(text=f"Enact a rule{titled}:\n{body}")


def _title(words: Words, at: int) -> tuple[str | None, int]:
    """The title in an opening sentence, and the place after it."""
    colon = next((place for place in range(at, words.end) if words.words[place] == ":"), words.end)
    if (naming := _NAMING.find(words, at)) and naming[0] < colon and not words.part(at, naming[0]).has('""'):
        start = naming[1]
        if words.words[start] == '""':
            return single_spaced(words.spelling(start)[1:-1]).rstrip(".,"), start + 1
        end = next(end for end in range(start, words.end + 1) if _TITLE_END.opens(words, end))
        return single_spaced(words.written(start, end)).strip("*_ ") or None, end
    start = at + (words.words[at] == ",")
    written = words.spelling(start)
    if words.words[start] == '""' and written[0] != "{" and written[0] != "`":
        title = single_spaced(written[1:-1])
        is_text = len(title) > 80 or (title.endswith(".") and (CHANGE.search(title) or INSTRUCTION.opens(Words(title))))
        return (None, at) if is_text else (title.rstrip(".,"), start + 1)
    if aside := words.longest("aside", start):
        inner = Words(aside[1])
        named = (
            _title(inner, 0)[0] if _NAMING.opens(inner) or inner.words[0] == '""' else inner.whole("name") and aside[1]
        )
        return (named or None), aside[0]
    if start > at and (name := words.longest("name", start)) and words.words[name[0]] == ":":
        return words.written(start, name[0]), name[0]
    return None, at


def _title_next(scene: Scene, at: int) -> tuple[str | None, int]:
    """The title in a following sentence such as "Its title is Hats."."""
    start = scene.page.next_word(at)
    words = Words(scene.page.line(start)[:120])
    opening = words.skip("its")
    if not FIELD.match(scene.page.text, start) and _NAMING.opens(words, opening):
        title, end = _title(words, opening)
        if title and (title[0].isupper() or words.words[end - 1] == '""'):
            return title, start + words.tokens[min(end + (words.words[end] in ".:"), words.end) - 1].end
    return None, at


Phrase("its", "i [will] | let 's | please | it is|'s", "it is")


def _above(said: Said) -> int | None:
    """Where the text of "I submit the above" begins."""
    page, line = said.scene.page, said.sentence.start
    top = max(page.text.rfind("\0", 0, line), line - 10_000, 0)
    found = (
        None
        if any(each.kind != "sentence" for each in said.scene.findings)
        else _TEXT_ABOVE.search(page.text, top, line)
    )
    return found.start() if found and read_document(said.scene, found.start(), None).end <= line else None


def _next_item(scene: Scene, at: int) -> int | None:
    """Where "2." begins, if the text at `at` stands under "1." in a list of proposals."""
    if not (item := _NUMBERED.fullmatch(scene.page.margin(at))):
        return None
    following = scene.page.text.find(f"\n{item[1]}{int(item[2]) + 1}{item[3]} ", at, at + 20_000)
    return following if following > 0 else None


def _has_another(scene: Scene, at: int) -> bool:
    page = scene.page
    item = _ITEM.skip(page.text, at)
    if page.text[at:item].strip(" \nand:") or HEADING.match(page.text, item) or FIELD.match(page.text, item):
        return True
    after_title = item if is_opening(page, item) else page.next_word(page.line_end(item))
    return item < len(page.text) and bool(delimited(page, after_title)) and is_opening(page, after_title)


def read_another(said: Said) -> list[Finding]:
    return read_submission(said) if any(each.kind == "propose" for each in said.scene.before(said.sentence)) else []


def read_suggestion(said: Said) -> list[Finding]:
    """ "I propose that Rule 114 be repealed." is its own text."""
    scene, start = said.scene, said.offset(said.clause.after)
    if _NOT_A_CHANGE.opens(said.rest) and said.words.words[said.clause.after - 1] == "that":
        return []
    if said.clause.mood == "going" and scene.subject.reply:
        return []
    if not CHANGE.search(said.sentence.masked, start - said.sentence.start):
        return []
    span = undelimited(scene, start, len(scene.page.text))
    scene.take(start, span.after, "text")
    found = _finding(said, Document(None, scene.page.verbatim(span.start, span.end), span.after), said.clause.after)
    found.formal = False
    return [found]


def read_headed(said: Said) -> list[Finding]:
    """A proposal under a heading, with no "I submit"."""
    scene, words, clause = said.scene, said.words, said.clause
    if said.act.details["noun"] == "proposals":
        several = (
            read_submission(said) if words.words[clause.after] == ":" and _has_another(scene, said.sentence.end) else []
        )
        for each in several:
            each.formal = False
        return several
    number = said.act.details.get("number")
    if number and (scene.subject.reply or scene.is_firm(said.sentence) or len(number) > 1):
        return []
    title, at = _title(words, clause.after)
    start = said.offset_after(at + (words.words[at] in (":", "-", ".", "!") and at < words.end))
    start = said.offset(clause.after - 2) if words.words[clause.after - 1] in ("title", "name") else start
    if words.spelling(clause.start) == "PROPOSAL" and words.spelling(clause.start + 1).isalpha():
        start = said.offset_after(clause.start + 1)
    following = scene.page.next_word(scene.page.line_end(start))
    document = read_document(scene, start, title, announced=True)
    if _is_announced_below(scene, following):
        scene.title = document.title
        return []
    if not document.text or (number and not CHANGE.search(document.text)):
        return []
    found = _finding(said, document, clause.after)
    found.formal, found.tail = False, NO_WORDS
    if not is_borne_out(scene, found):
        return [found]
    scene.take(start, document.end, "text")
    return [found]


def _is_announced_below(scene: Scene, at: int) -> bool:
    """Whether a heading stands over the whole message, in which the proposal is still to be introduced."""
    text = scene.page.text
    found = _INTRODUCING.search(text, at, at + 1500)
    if not found or is_opening(scene.page, scene.page.next_word(at)):
        return False
    paragraphs = text[at : found.start()].split("\n\n")
    return all(
        each.lstrip().startswith("I ") or not (CHANGE.search(each) or INSTRUCTION.opens(Words(each[:70])))
        for each in paragraphs
    )


_INTRODUCING = Shape(
    r"\bi\s(?:hereby\s)?(?:submit|make|propose)\s(?:the\sfollowing|this|a)\s[^.]{0,40}proposal", "I submit a proposal"
)
_GAME_WORD = Shape(
    r"\b(?:rules?|players?|points?|cycles?|quorum|speaker|judge|yaks?|tiles?|rewards?|proposals?|voting)\b", "quorum"
)


def is_borne_out(scene: Scene, found: Finding) -> bool:
    """Words short of "I submit a proposal" are common on any list, and need a text or a thread that is Nomic's."""
    assert isinstance(found.said, Deed)
    text, title = found.said.arguments["text"][:2000], found.said.arguments["title"]
    headed = not (found.personal or scene.subject.reply) and (
        CHANGE.search(text) or (title and found.marked and INSTRUCTION.opens(Words(text[:80])))
    )
    if not (headed or scene.is_about_game()) or text.endswith(("?", ";")):
        return False
    named = scene.subject.labels == "propose" and bool(title)
    return bool(
        found.marked or named or CHANGE.search(f"{found.sentence.masked[:80]} {text}") or _GAME_WORD.search(text)
    )


def read_marked(scene: Scene, sentence: Sentence) -> None:
    """A text under a line such as "BEGIN PROPOSAL"."""
    if _is_announced_below(scene, sentence.end):
        return
    document = read_document(scene, sentence.start, None)
    scene.take(sentence.start, document.end, "text")
    found = Finding("propose", _deed(document, single_spaced(sentence.text)), sentence, formal=False, marked=True)
    sentence.findings.append(found)
    scene.findings.append(found)


def read_displayed(scene: Scene, at: int) -> None:
    """Rule changes in braces, under words about a proposal that the grammar cannot follow, may be one."""
    if not (scene.sentences and (above := scene.sentences[-1]).is_talk and above.text[-1] not in ".?"):
        return
    titled = above.masked.endswith('":') and len(scene.sentences) < 4
    if (_PROPOSING.isdisjoint(above.vocabulary) and not titled) or _UNMEANT.within(above.words):
        return
    if CHANGE.search((document := read_document(scene, at, None)).text, 0, 2000):
        title = document.title or _title(above.words, 0)[0] or _title(above.words, max(above.words.end - 2, 0))[0]
        deed = _deed(document._replace(title=title, doubt=doubts.UNLABELLED), shortened(above.text))
        deed.likely = True
        block = Sentence(at, "", "", above.index, above.place)
        scene.findings.append(Finding("propose", deed, block, formal=False, marked=True))


def read_proto(said: Said) -> list[Finding]:
    start = said.offset_after(said.clause.after)
    said.scene.take(start, max(read_document(said.scene, start, None, announced=True).end, start), "draft")
    return []


def _finding(said: Said, document: Document, stop: int) -> Finding:
    found = said.finding(_deed(document, said.text))
    found.tail, found.marked = said.words.part(said.clause.after, min(stop, said.clause.stop)), document.marked
    if document.marked and document.end < len(said.scene.page.text):
        found.last_tail = Words(said.scene.page.line(document.end)[:200].partition(". ")[0])
    return found


def _deed(document: Document, words: str) -> Deed:
    words = shortened(f'I submit the proposal "{document.title}"') if document.title else words
    return Deed("propose", {"title": document.title, "text": document.text}, text=words, doubt=document.doubt)
