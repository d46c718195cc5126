"""Calls for judgement, and their statements."""

from nomicbot.meaning.messages.stored import Deed
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.clause import Said
from nomicbot.readers.messages.layout.brackets import quotation_end
from nomicbot.readers.messages.layout.delimiters import RULED_LINE, delimited
from nomicbot.readers.messages.layout.page import QUOTE
from nomicbot.readers.messages.layout.sentences import sentence_at
from nomicbot.readers.messages.layout.shapes import Shape, single_spaced
from nomicbot.readers.messages.scene import Finding, Scene
from nomicbot.readers.messages.texts import is_sign_off, line_words
from nomicbot.readers.messages.wording.common import BOUNDARY
from nomicbot.readers.messages.wording.words import NO_WORDS, Phrase, Words

MOST_STATEMENTS = 20

_BEFORE_STATEMENT = Phrase(
    "before_statement",
    """, | <aside> | on|upon|of|regarding|about|with|concerning|namely | as to | the truth | to wit
    | statement|statements | the|this|these|each (following|two|three)*
    [statement|statements|claim|assertion|sentence|question] | [set out | given|quoted|shown] below | as|that follows
    | (under|per | pursuant to) rule <figure> | to the speaker | as <few> &(, on) | barring (<capitalised> [.]
    [,|and])+""",
    "the following statement",
)
_REMARK = Phrase("call_remark", "i|my|please|h|thanks|barred|barring|caller|arguments|argument", "I")
_FIELD = Shape(
    r"(?:(?<=\n)[^\S\n]*+(?:the |cfj )?statement ?(?::|(?=\n))|\bthe statement is(?: this| as follows)?:?)\s*+",
    "\nStatement: ",
)
_EARLIER = Shape(r'(?m)^statement: ?(?![\s\S]*\bstatement:)|^[^\S\n]*(?="[^"]+"\n\n[^\n"]*\Z)', "Statement: Bob won.")
_JUDGE_FIELD = Shape(r"\n[|* \t]*(?:judge|(?:the )?judge?ment) ?:", "\nJudge: Bob")
_ARGUMENTS = Shape(
    r"\s[\[(]?(?:(?:caller's |my )?(?:arguments?|evidence|reasons?(?: and arguments)?|reasoning|rationale"
    r"|context|barred) ?:"
    r"|\d[.)]\s(?<=\n\d..))|\n[^\S\n]*[-=#*]{2}|\n[-~]",
    " Arguments: none",
)
_NEXT = Shape(
    r"[\s,.]*+(?:and (?:also )?(?:on )?(?:the statement )?)?(?P<item>(?:\(?\d[.)]|[-*](?!-)|\(?[a-c]\)"
    r"|statement(?: \w)?:)\s)?",
    "2. ",
)
_SECTION = Shape(r"\s*+[-=]{3,}+\s++[^\n]{1,40}:\n", "====\nReasoning:\n")
_NUMBERED_PAIR = Shape(r"cfj 1: (?!true|false)[\s\S]*?\ncfj 2: (?!true|false)", "CFJ 1: A.\nCFJ 2: B.")


def read_call(said: Said) -> list[Finding]:
    scene, words, clause = said.scene, said.words, said.clause
    text, heading = scene.page.text, not said.act.formal
    if heading and _JUDGE_FIELD.search(text, said.sentence.start, said.sentence.start + 600):
        return []  # The record of an old one.
    if said.act.details.get("number") and not _NUMBERED_PAIR.search(
        text, max(said.sentence.start - 600, 0), said.sentence.start + 600
    ):
        return []
    at = words.skip(_BEFORE_STATEMENT.part, clause.after)
    inline = words.words[at] in ('""', "that", "whether") or (words.words[at] == "-" and at + 1 < words.end)
    mark = at if inline else next((place for place in range(at, words.end) if words.words[place] == ":"), words.end)
    remark = words.part(at, min(mark, clause.stop))
    if mark + 1 < words.end or inline:
        start: int | None = said.offset(mark + (words.words[mark] != '""'))
        start = said.offset(mark + 2) if words.words[mark + 1 : mark + 2] == ["whether"] else start
    else:
        pointed = mark < words.end or words.has("following", "below") or words.words[-2] != "."
        start = _ahead(scene, said.sentence.end, pointed and (not heading or mark < words.end or "rgument" in text))
    if start is None and (
        earlier := _EARLIER.search(text, max(said.sentence.start - 600, 0), said.offset(clause.start))
    ):
        return [_finding(said, _statement(scene, earlier.end(), True)[0], remark)]
    if start is None:
        return [_finding(said, "", remark)] if clause.personal and BOUNDARY.opens(remark) else []
    plural = words.part(0, mark).has("statements", "cfjs", "calls")
    found: list[Finding] = []
    while len(found) < MOST_STATEMENTS:
        begin = _NEXT.skip(text, start) if plural else start
        statement, end, tail = _statement(scene, begin, mark + 1 >= words.end and not inline)
        mentioned = not clause.personal and inline and statement.startswith('"')
        if mentioned or (
            not clause.personal and (not statement or (statement.endswith("?") and statement[0].islower()))
        ):
            break
        found.append(_finding(said, statement, remark))
        found[-1].last_tail = tail
        if statement.endswith("?") and text[begin] not in '"{':
            found[-1].said.doubt = doubts.QUESTION
        elif text[begin : begin + 1] not in '"{' and _is_unbounded(text[begin:end], plural):
            found[-1].said.doubt = doubts.WHERE_IT_ENDS
        scene.take(begin, end, "statement")
        following = _NEXT.match(text, start := end)
        assert following
        quoted = text.startswith(('"', "{"), following.end())
        plural = plural or ("and" in following[0] and quoted)
        if not (plural and statement and (following["item"] or quoted)):
            break
    return found


def labelled_statement(scene: Scene) -> str:
    """The words after "Statement:", in a message that is no record of a case."""
    field = _FIELD.search(f"\n{scene.page.text[:1000]}")
    recorded = field and _JUDGE_FIELD.search(field.string, 0, field.end() + 300)
    return _statement(scene, field.end() - 1, True)[0] if field and ":" in field[0] and not recorded else ""


def _is_unbounded(written: str, plural: bool) -> bool:
    """Whether it may be several statements, or the next section of the message under its heading."""
    return (plural and ".\n" in written) or bool(_SECTION.match(written))


def _ahead(scene: Scene, at: int, pointed: bool) -> int | None:
    """Where the statement begins: after a label if there is one, else after any remarks."""
    page = scene.page
    start = page.next_word(at)
    arguments = _ARGUMENTS.search(page.text, page.line_end(start), start + 500) if start < len(page.text) else None
    limit = arguments.start() if arguments and ":" in arguments[0] else start + 500
    if page.text[start : start + 1] not in '"{' and (field := _FIELD.search(page.text, at, limit)):
        return field.end()
    if not pointed or start == len(page.text):
        return None
    follows_on = (
        page.text[at - 1] == "." and start == at + 1 and page.next_word(page.paragraph_end(start)) < len(page.text)
    )
    if (follows_on or not page.starts_line(start)) and _REMARK.opens(line_words(page, start)):
        return page.next_word(page.paragraph_end(start))
    return start


def _statement(scene: Scene, at: int, displayed: bool) -> tuple[str, int, Words]:
    """Its words, its end, and the rest of its sentence. One that is displayed runs to the end of its paragraph."""
    page, text = scene.page, scene.page.text
    if at >= len(text) or text[at] == QUOTE:
        quote = page.quotes.get(at)
        return single_spaced((quote and quote.between_angles()) or "").strip('"'), at, NO_WORDS
    if (
        (rule := RULED_LINE.match(text, at))
        and (inner := page.next_word(rule.end())) < len(text)
        and not RULED_LINE.match(text, inner)
    ):
        return _statement(scene, inner, True)
    if span := delimited(page, at):
        tail = Words(page.line(span.after)[:300].partition(". ")[0])
        ended = text[span.end - 1] in ".\n"
        if ended or text[at] == "{" or BOUNDARY.opens(tail):
            new_sentence = ended and tail.spelling(0)[:1].isupper()
            return single_spaced(page.verbatim(span.start, span.end)), span.after, NO_WORDS if new_sentence else tail
    end = sentence_at(page, at)[0]
    if text.endswith(":", 0, end) and page.is_wrapped(end):
        end = sentence_at(page, page.next_word(end))[0]
    if page.starts_line(at) and (displayed or page.indent(at)):
        end = max(end, page.paragraph_end(at))
    # A statement that stops at a colon or comma goes on in the passage that it quotes.
    while text.endswith((":", ","), 0, end) and page.next_word(end) < page.passage_end(end) and end - at < 2000:
        end = page.paragraph_end(page.next_word(end))
    if text.count('"', at, end) % 2 and (closed := quotation_end(text, text.rfind('"', at, end))):
        end = closed if text[closed] == "\n" else end
    if stop := _ARGUMENTS.search(text, at, end):
        end = stop.start()
    last_line = text.rfind("\n", at, end)
    if last_line > 0 and text[last_line - 1] == "." and is_sign_off(text[last_line + 1 : end], scene):
        end = last_line
    statement = single_spaced(page.verbatim(at, end))
    return ("", at, NO_WORDS) if " " not in statement or is_sign_off(statement, scene) else (statement, end, NO_WORDS)


def _finding(said: Said, statement: str, remark: Words) -> Finding:
    found = said.finding(
        Deed("invoke", {"statement": statement}, text=said.text, doubt=None if statement else doubts.NO_STATEMENT)
    )
    found.tail = remark
    return found
