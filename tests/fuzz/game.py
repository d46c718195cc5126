"""Fuzz all that follows reading, with atheris: `python -m tests.fuzz.game message|rule [libFuzzer options]`."""

import logging
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["nomicbot"]):
    import nomicbot.readers.proposals.grammar.statements  # noqa: F401
    from nomicbot.mail.parse import parse
    from nomicbot.readers.rules.short_forms.expanding import REWORDINGS
    from nomicbot.speaker import intake
    from nomicbot.speaker.dry_run import tried
    from tests.table import LIST, Table, raw_mail

MESSAGES = [
    "I vote FOR 1 and AGAINST the rest. I register as Zed. I forfeit.",
    "> Proposal 2: Hats (by Bob)\nFOR\n\nI judge case 1 TRUE. I CFJ: Bob is a hat.",
    'I spend A and T to append "AT" to my Rack. I give Bob 5 Yaks and my Q Tile. I buy 3 Tiles.',
    'I spend Q and A to remove the last letter of Rack 1, making "bE". I change my Keyword to EAT.',
    "Ruling: set Bob's Tiles to C, A, T.\nRuling: extend all deadlines by 2 days.\nRuling: Rule 118 has no mechanics.",
    'Ruling: message <1@example.org> means "I vote FOR 1".\nI support ruling 1. I dispute this.',
    'Proposal: Hats\n{\nAmend Rule 119 by replacing "24 hours" with "two days". Give Bob 3 points.\n}',
]


class Fail(logging.Handler):
    """The bot survives its own bugs by logging them, which would hide them from the fuzzer."""

    def emit(self, record):
        raise AssertionError(self.format(record))


def answer(table, text):
    letter = parse(raw_mail("Alice", text, table.now, "<fuzz@example.org>"), LIST)
    with tried(table.store, intake.read(table.store, letter, True), table.now) as results:
        assert table.speaker.mailer.receipt(table.now, 0, results, preview=True, subject="")


if __name__ == "__main__":
    wrap, examples = {
        "message": ("{}", MESSAGES),
        "rule": (
            "I submit the following proposal:\n{{\nEnact a rule:\n\n    {}\n}}",
            [each.example for each in REWORDINGS],
        ),
    }[sys.argv.pop(1)]
    scratch = Path(tempfile.mkdtemp(prefix="nomicbot-fuzz-"))
    table = Table(scratch / "game", word_game=True, referee="alice@example.org")
    table.says("Alice", "Ruling: set Alice's Tiles to A, T, Q, B.")
    table.propose("Repeal Rule 124.")
    table.propose("Give Bob 1 point.", "Bob", "Hats")
    table.at("2h").says("Bob", 'I invoke judgement on the statement "Hats exist."')
    logging.getLogger("nomicbot").addHandler(Fail(logging.WARNING))
    (corpus := scratch / "corpus").mkdir()
    for number, example in enumerate(examples):
        (corpus / str(number)).write_text(example)
    atheris.Setup(
        [*sys.argv, f"-artifact_prefix={scratch}/", str(corpus)],
        lambda data: answer(table, wrap.format(data.decode(errors="replace"))),
    )
    atheris.Fuzz()
