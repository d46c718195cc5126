r"""Each line of wordings/*.txt is `what it does | the message`, with \n for a line break and <4> for a quoted row.

A line in square brackets gives the sender and the subject of those below it. The labels are model-labelled.
"""

from pathlib import Path

import pytest

from nomicbot.readers.messages import scene
from tests.messages.docket import OPEN, done, reading


def wordings(files="wordings/*.txt"):
    for path in sorted(Path(__file__).parent.glob(files)):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.startswith("["):
                sender, subject = line[1:-1].split(", ", 1)
            elif line:
                expected, body = line.replace("\\n", "\n").split("| ", 1)
                for each in OPEN:
                    body = body.replace(f"<{each.number}>", f"> {each.number}    {each.author:10}{each.title}\n")
                yield pytest.param(body, subject, sender, expected.strip(), id=f"{path.stem}:{number}")


@pytest.mark.parametrize(("body", "subject", "sender", "expected"), list(wordings()))
def test_wording(body, subject, sender, expected, monkeypatch):
    assert done(body, subject, sender) == expected
    sieved = reading(body, subject, sender)
    monkeypatch.setattr(scene, "may_announce", lambda _: True)
    assert reading(body, subject, sender) == sieved
