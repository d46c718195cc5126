"""Games as the cookbook writes them: a message, `2 days pass.` or `Now CONDITION.` on each line."""

import re

from nomicbot import times
from nomicbot.engine.language import one_off
from nomicbot.letter import Letter, Line
from nomicbot.meaning.language.sentences import OneOff
from nomicbot.speaker.dry_run import would_do
from tests.table import address

_UNITS = {"hour": times.HOUR, "day": times.DAY, "week": 7 * times.DAY}


def _holds(table, condition):
    kernel = table.store.kernel
    with kernel.dry_run(table.now):
        found = one_off.read(kernel, f"The action fails unless ({condition}).", "test")
        assert isinstance(found, OneOff), found
        one_off.run(kernel, found.effects)


def _play(table, line):
    if passing := re.fullmatch(r"(\d+) (hour|day|week)s? pass(?:es)?\.", line):
        table.wait(int(passing[1]) * _UNITS[passing[2]])
    elif line.startswith("Now "):
        _holds(table, line[4:-1])
    else:
        name, how, words = re.fullmatch(r"(\w+)(?: \((refused|privately)\))?: (.*)", line).groups()
        letter = Letter(message_id="<trial@example.org>", author=address(name), lines=[Line("own", words)])
        results = would_do(table.store, letter, public=how != "privately")
        receipt = table.says(name, words, private=how == "privately")
        expected = [how != "refused"] if words.startswith(("I ", "Ruling:")) else []
        assert [result.ok for result in results if result.action] == expected, (line, receipt)
        table.wait(60)


def play(table, text, lines, sort="rule"):
    """Each player starts with 10 points."""
    text = text if sort == "proposal" else f"Enact a rule with the following text:\n{{{{{{\n{text}}}}}}}"
    adopted = table.adopt(f"Bob and Carol gain 10 points.\n\n{text}")
    assert {change["outcome"] for change in adopted["changes"]} == {"applied"}, adopted
    assert table.rule(125)["mechanics"] == "live", table.mail("Alice")[0]
    for line in lines.strip().splitlines():
        _play(table, line.strip())
    assert table.view.troubled_rules() == [], table.view.troubled_rules()
