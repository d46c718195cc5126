"""`init` on a terminal."""

import pytest
from click.testing import CliRunner

from nomicbot.cli import init, main
from nomicbot.live.ops.doctor import Doctor
from nomicbot.settings import load_settings, server
from tests.live.post import OPERATOR
from tests.table import LIST, SPEAKER

PASSWORD = 'p"a\\ss %41 \u00e9'


@pytest.fixture
def answer(tmp_path, monkeypatch):
    monkeypatch.setattr(init, "_on_a_terminal", lambda: True)

    def answer(*lines):
        arguments = ["init", str(tmp_path / "game"), "--words", "builtin"]
        return CliRunner().invoke(main, arguments, input="".join(f"{line}\n" for line in lines))

    return answer


@pytest.fixture
def offline(monkeypatch):
    monkeypatch.setattr(Doctor, "examine", lambda self, wait: [])


def test_a_known_providers_servers_are_filled_in_and_a_bad_answer_is_asked_again(answer, offline, tmp_path):
    result = answer("nonsense", "nomic@example.org", "", "", OPERATOR, "gmail", PASSWORD, "", "a@b c", "a@example.org")
    settings = load_settings(tmp_path / "game")
    assert (result.exit_code, PASSWORD in result.output) == (0, False)
    assert "Each should be a bare mail address" in result.output
    assert server(settings.imap)[1:4] == ("imap.gmail.com", 993, "nomic@example.org")
    assert settings.smtp_password.get_secret_value() == PASSWORD
    assert (settings.hosts_list, settings.members, settings.operator) == (True, ("a@example.org",), OPERATOR)
    assert (tmp_path / "game" / "nomic.toml").stat().st_mode & 0o077 == 0


def test_an_existing_list_is_given_a_secret_address(answer, offline, tmp_path):
    result = answer(SPEAKER, LIST, "", OPERATOR, "fastmail", PASSWORD, "", "n")
    assert f"Subscribe {load_settings(tmp_path / 'game').subscribed_as} to the list" in result.output


def test_breaking_off_founds_nothing(answer, tmp_path):
    assert answer(SPEAKER, LIST, "", OPERATOR).exit_code != 0
    assert not (tmp_path / "game").exists()


@pytest.mark.slow
def test_the_answers_make_a_game_that_doctor_passes(answer, dovecot, exchange):
    exchange.routes["speaker+list@example.org"] = dovecot.lmtp
    urls = f"imap://{SPEAKER}@127.0.0.1:{dovecot.imap}", f"smtp://127.0.0.1:{exchange.port}"
    result = answer(SPEAKER, "", "", OPERATOR, "", *urls, "secret", "", "alice@example.org")
    assert (result.exit_code, "The probe came back" in result.output) == (0, True), result.output
