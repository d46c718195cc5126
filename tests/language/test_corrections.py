"""Correcting an open proposal, and judging a private one by when it was sent."""

from nomicbot.engine.language_kinds import STATUS
from tests.language.playing import DAY, does, enact, told
from tests.rules import test_guide
from tests.table import Table


def test_a_correction_is_announced_and_keeps_private_votes(table):
    enact(table, "A player can correct a proposal to some text (the wording): correct it to read the wording.")
    table.propose("Carol gains 3 points.")
    table.says("Alice", "I vote FOR proposal 2.", private=True)
    table.says("Bob", "I vote FOR proposal 2.", private=True)
    does(table, "Bob", 'I correct proposal 2 to "Carol gains 4 points.".')
    table.wait(DAY + 3600)
    assert 'Proposal 2 is corrected, and the votes on it stand. It now reads: "Carol gains 4 points."' in told(table)
    assert table.points["Carol"] == 4
    table.says("Bob", 'I correct proposal 2 to "Carol gains 5 points.".')
    assert table.store.kernel.state.get("proposal", "2", "text") == "Carol gains 4 points."


def test_private_proposals_are_judged_by_when_they_were_sent(tmp_path):
    table = Table(tmp_path / "game", distribute="each cycle")
    with table.speaker:
        table.propose(f"Enact a rule reading {{{{{{ {test_guide.GAMES['Hasty proposals'][1]} }}}}}}")
        table.wait(DAY)
        for voter in ("Alice", "Bob"):
            table.says(voter, "I vote FOR proposal 1.")
        table.wait(DAY + 3600)
        for rule, gap in ((122, 3600), (123, 300), (124, 0)):
            table.says("Bob", f"I submit the following proposal: {{ Repeal Rule {rule}. }}", private=True)
            table.wait(gap)
        table.wait(DAY)
        assert table.store.kernel.state.get(STATUS, "proposal/hasty", "holders") == ["4"]
