"""Tell the sender's own lines from quotes, attributions, signatures and footers."""

from nomicbot.letter import Line, LineKind


def classify(text: str) -> list[Line]:
    lines = []
    kind: LineKind = "own"
    for line in text.replace("\xa0", " ").rstrip().split("\n"):
        line = line.rstrip()
        if depth := line[: len(line) - len(line.lstrip("> "))].count(">"):
            lines.append(Line("quoted", line.lstrip("> "), depth))
            continue
        if line == "--" or line == "_" * 47:
            kind = "signature"
        elif line == "_" * 32 or "Original Message" in line or "Forwarded message" in line:
            kind = "quoted"
        lines.append(Line("attribution" if line.endswith("wrote:") else kind, line, int(kind == "quoted")))
    return lines
