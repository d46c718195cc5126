"""Fuzz the readers with atheris: `python -m tests.fuzz.readers mail|text|amend [libFuzzer options]`."""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["nomicbot"]):
    import nomicbot.mail.html  # noqa: F401
    from benchmarks.reading import LIST, TYPICAL, mail
    from nomicbot import RuleText, amend
    from nomicbot.mail.parse import Unreadable, parse
    from nomicbot.readers.messages import read_message

RULES = {101: RuleText("Each player has 2 hats. A hat costs 5 points.", title=None, mutable=True)}
CHANGES = [b'Amend Rule 101 by replacing "2" with "3".', b"Repeal Rule 101.", b"Enact a rule: Hats are free."]


def read_mail(raw):
    with suppress(Unreadable):
        letter = parse(raw, LIST)
        assert letter.author or letter.inert
        assert not any("\n" in line.text for line in letter.lines)
        read_message(letter)


TARGETS = {
    "mail": (read_mail, TYPICAL),
    "text": (lambda body: read_mail(mail("") + body), [raw.partition(b"\n\n")[2] for raw in TYPICAL]),
    "amend": (lambda text: amend(RULES, text.decode(errors="replace")), CHANGES),
}

if __name__ == "__main__":
    target, examples = TARGETS[sys.argv.pop(1)]
    corpus = Path(tempfile.mkdtemp(prefix="nomicbot-fuzz-"))
    for number, example in enumerate(examples):
        (corpus / str(number)).write_bytes(example)
    atheris.Setup([*sys.argv, f"-artifact_prefix={corpus}/", str(corpus)], target)
    atheris.Fuzz()
