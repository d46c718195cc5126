"""nomicbot try"""

import json

import pytest
from click.testing import CliRunner

from nomicbot.cli import main
from tests.sandbox.code import EXAMPLES, enacting, poke
from tests.table import LIST


@pytest.fixture
def tried(table, tmp_path):
    def run(proposal, *mail, options=(), fails=False):
        (tmp_path / "proposal.txt").write_text(proposal, "utf-8")
        files = [tmp_path / f"{place}.eml" for place in range(len(mail))]
        for file, (sender, text, *more) in zip(files, mail, strict=True):
            file.write_text("\n".join([f"From: {sender}@example.org", f"To: {LIST}", *more, "", text]))
        words = ["try", table.folder, tmp_path / "proposal.txt", *files, *options]
        done = CliRunner().invoke(main, list(map(str, words)))
        assert bool(done.exit_code) is fails, done.output
        return done.output

    table.rules("set Alice's points to 9.")
    table.speaker.mark_live()
    table.at("1h").mail()
    before = table.state
    yield run
    table.reopen()
    assert (table.state, table.mail()) == (before, [])


def test_it_shows_the_changes_the_mail_and_the_outcome(tried):
    shown = tried((EXAMPLES / "tipping.txt").read_text(), ("alice", "I tip Bob 7."), ("alice", "I tip Bob 4."))
    for part in ("Rule 125 has new mechanics", "tip is 1 to 5 points", "Bob <bob@example.org>: 4 points"):
        assert part in shown


def test_old_mail_is_played_after_the_adoption_and_keeps_its_gaps(tried):
    dates = [f"Date: {day} Jan 2020 12:00:00 +0000" for day in (1, 2)]
    mail = [("alice", f"I tip Bob {amount}.", date) for amount, date in enumerate(dates, 1)]
    state = json.loads(tried((EXAMPLES / "tipping.txt").read_text(), *mail, options=["--json"]))
    assert state["players"]["Bob"]["points"] == 3


def test_time_can_pass_and_the_author_can_be_chosen(tried):
    proposal = 'Give me 3 points.\n\nEnact a rule reading "At the start of each cycle, each player gains 2 points."'
    state = json.loads(tried(proposal, options=["--json", "--author", "carol", "--until", "2027-01-07T01:00"]))
    assert state["players"]["Carol"]["points"] == 7


def test_a_void_change_is_shown_and_fails_the_command(tried):
    shown = tried(enacting("def f(game: Game) -> None:\n    game.grnt()"), fails=True)
    assert "line 4" in shown
    assert "1 would not be made" in shown


def test_it_does_not_show_the_games_own_draws(tried):
    proposal = enacting(poke("game.grant(actor, 'points', game.random(10**12))"))
    states = [json.loads(tried(proposal, ("bob", "I poke."), options=["--json"])) for _ in range(2)]
    assert states[0]["players"]["Bob"]["points"] != states[1]["players"]["Bob"]["points"]
