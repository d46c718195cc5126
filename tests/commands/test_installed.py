"""Installed away from the checkout, the bot still finds its rules, templates and migrations."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from nomicbot.mail.saved import write_mbox
from tests.table import LIST, SPEAKER, moment, raw_mail

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_a_game(tmp_path, source):
    def run(*words):
        return subprocess.run(list(map(str, words)), cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    run(sys.executable, "-m", "venv", "venv")
    pip, nomicbot = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/nomicbot"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", ROOT)
    run(pip, "install", next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}")

    texts = ["I register.", "I submit the following proposal:\n{\nRepeal Rule 124.\n}", "I vote FOR 1."]
    mail = [(moment(f"{hour}h"), text) for hour, text in enumerate(texts)]
    write_mbox(
        tmp_path / "mbox", [("a@example.org", at, raw_mail("Alice", text, at, f"<{at}@x>")) for at, text in mail]
    )
    start = ["--start", "2027-01-05", "--cycles", 2, "--distribute", "at once"]
    run(nomicbot, "init", "game", "--list", LIST, "--speaker", SPEAKER, *start)
    run(nomicbot, "replay", "game", "mbox", "--until", "2027-01-09")
    state = json.loads(run(nomicbot, "state", "game", "--json"))
    assert (state["winners"], state["players"]["Alice"]["points"], "124" in state["rules"]) == (["Alice"], 10, False)
    run(nomicbot, "verify", "game")
    run(nomicbot, "site", "game", "site")
    assert "Alice" in (tmp_path / "site" / "index.html").read_text("utf-8")
