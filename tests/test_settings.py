import os
import re
from pathlib import Path

import pytest

from nomicbot.errors import NomicError
from nomicbot.settings import Settings, load_settings, server, starter_file


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("NOMICBOT_")]:
        monkeypatch.delenv(name)

    def load(text="", **environment):
        (tmp_path / "nomic.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        for name, value in environment.items():
            monkeypatch.setenv(f"NOMICBOT_{name}", value)
        return load_settings(tmp_path)

    return load


def test_the_defaults_are_the_safe_ones(load):
    settings = load(starter_file())
    assert settings == Settings()
    assert (settings.senders, settings.open_list, settings.date_tolerance) == ("verified", False, 300)


def test_every_suggestion_in_the_starter_file_is_valid(load):
    assert load("\n".join(re.findall(r"^# (\w+ = .*)", starter_file(), re.MULTILINE))).hosts_list


def test_a_file_saved_on_windows_reads_the_same(load):
    text = 'operator = "op@example.org"\ndate_tolerance = "2 Minutes"\n'
    assert load("\ufeff" + text.replace("\n", "\r\n")) == load(text)
    assert load(text).date_tolerance == 120


def test_the_environment_overrides_the_file(load):
    settings = load(
        'senders = "list"\noperator = "op@example.org"',
        SENDERS="trusted\r",
        HOSTS_LIST="true",
        DATE_TOLERANCE="0",
        OPERATOR="",
        PORT="tcp://127.0.0.1:80",
    )
    assert (settings.senders, settings.hosts_list, settings.date_tolerance) == ("trusted", True, 0)
    assert settings.operator == "op@example.org"


@pytest.mark.parametrize("written", ["a@example.org, b@example.org", '["a@example.org","b@example.org"]'])
def test_members_can_be_listed_in_the_environment(load, written):
    assert load(MEMBERS=written).members == ("a@example.org", "b@example.org")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('imap_pasword = "hunter2"', "imap_pasword .* is unknown; did you mean imap_password"),
        ('imap = "pop3://me:hunter2@example.org"', "imap .* should look like imaps://user@host"),
        ('smtp = "smtp://me:hunter2@example.org:port"', "smtp .* should look like"),
        ('smtp = "smtp://me:hunter2"', "smtp .* should look like"),
        ('database = "hunter2"', "database .* should be a URL"),
        ("smtp_password = hunter2", "not valid TOML.*line 1"),
        ("smtp_password = \u201chunter2\u201d", "straight quotes"),
        ('senders = "all"', "senders .* should be 'verified', 'list' or 'trusted'"),
        ('date_tolerance = "soon"', "date_tolerance .* length of time"),
        ('members = ["alice"]', "members .* mail address"),
        ("deliveries_per_day = 0", "deliveries_per_day .* greater than 0"),
        ('web = "127.0.0.1:99999"', "web .* should look like"),
        ("hosts_list = true".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_shown(load, text, complaint):
    with pytest.raises(NomicError, match=complaint) as raised:
        load(text)
    assert "hunter2" not in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(("name", "complaint"), [("SENDER", "did you mean NOMICBOT_SENDERS"), ("OPEN_LIST", "boolean")])
def test_a_bad_variable_is_named(load, name, complaint):
    with pytest.raises(NomicError, match=f"NOMICBOT_{name} .*{complaint}"):
        load(**{name: "perhaps"})


def test_printed_settings_hold_no_secret(load):
    settings = load(IMAP="imaps://me:hunter2@example.org", SMTP_PASSWORD="hunter2", SUBSCRIBED_AS="hunter2@example.org")
    assert "hunter2" not in f"{settings} {settings!r} {server(settings.imap)} {server(settings.imap)!r}"


@pytest.mark.parametrize("login", ["me@example.org:p@ss/w#rd?", "me%40example.org:p%40ss%2Fw%23rd%3F"])
def test_a_login_may_be_typed_or_escaped(login):
    found = server(f"imaps://{login}@imap.example.org/Nomic")
    assert (found.user, found.password.get_secret_value()) == ("me@example.org", "p@ss/w#rd?")
    assert (found.host, found.port, found.path) == ("imap.example.org", 993, "Nomic")


def test_the_docs_describe_every_setting_and_their_examples_are_valid(load):
    docs = Path(__file__).parents[1] / "docs"
    text = (docs / "operators.md").read_text() + (docs / "mail-setup.md").read_text()
    assert [name for name in Settings.model_fields if f"`{name}`" not in text] == []
    examples = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)
    assert examples and all(load(example) != Settings() for example in examples)
