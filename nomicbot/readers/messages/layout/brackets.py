"""Where braces, fences, brackets and quotation marks close."""

from nomicbot.readers.messages.layout.shapes import Shape

_LONGEST_IN_DOUBLE_QUOTES = 20_000
_LONGEST_IN_SINGLE_QUOTES = 400

_MARK = Shape(r"""```+|(["'])[{}]{1,3}\1|[:;]-[{}]|[{}]""", "{")
_CODE_START = Shape(r"\{\{\{[^\S\n]*\n\s*+(?-i:from \w+ import|import \w|def \w|rule ?=|@rule|#|\"\"\")", "{{{\ndef f")
_CODE_END = Shape(r'''(?sm)""".*?"""|\'\'\'.*?\'\'\'|^[^\n{}#"']*+(\}\}\})''', "}}}")
_DOUBLE_QUOTE = Shape('"|\0', '"')
_SINGLE_QUOTE_END = Shape(r"(?<=\S)'(?!\w)|(\n[^\S\n]*\n)", "hats' ")
ENCLOSED = Shape(
    r"<<[^<\0]{1,1500}?>>|/\*[^\0]{1,1500}?\*/|``[^`\0]{1,1500}?''|`[^`'\0]{1,200}'(?!\w)|`[^`\n]{1,200}+`"
    r"|[\[<](quote|code|joke|sarcasm|example)\b[^\0]{1,1500}?[\[<]/\1[\]>]"
    r"|\((?:[^()\0]|\([^()\0]{0,200}\)){0,600}+\)|\[[^\[\]\0]{0,1500}+\]",
    "[quote]I forfeit.[/quote]",
)


def pair_blocks(text: str) -> dict[int, int]:
    """For each brace or fence that is closed, the offset after its closing mark. Braces in code do not count."""
    ends: dict[int, int] = {}
    opened: list[int] = []
    at, code_can_end = 0, True
    while mark := _MARK.search(text, at):
        start, at = mark.span()
        if mark[0].startswith("`"):
            if (end := text.find(mark[0], at)) >= 0:
                ends[start] = at = end + len(mark[0])
        elif mark[0] == "{":
            if code_can_end and _CODE_START.match(text, start):
                end = next((found.end() for found in _CODE_END.finditer(text, start + 3) if found[1]), 0)
                if code_can_end := end > 0:
                    ends[start] = at = end
                    continue
            opened.append(start)
        elif mark[0] == "}" and opened:
            ends[opened.pop()] = at
    return ends


def quotation_end(text: str, start: int) -> int | None:
    """The offset after the mark that closes the one at `start`. Double quotation marks nest."""
    if text[start] != '"':
        found = _SINGLE_QUOTE_END.search(text, start + 2, start + _LONGEST_IN_SINGLE_QUOTES)
        return found.end() if found and not found[1] else None
    depth, first = 1, None
    for count, mark in enumerate(_DOUBLE_QUOTE.finditer(text, start + 1, start + _LONGEST_IN_DOUBLE_QUOTES)):
        if mark[0] != '"' or count > 24:
            break
        at = mark.start()
        first = first or at + 1
        opens = (text[at - 1] in " \n([" or at == start + 1) and text[at + 1 : at + 2].strip(" \n.,;:)")
        depth += 1 if opens else -1
        if not depth:
            return at + 1
    return first
