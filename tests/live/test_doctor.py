"""What `doctor` finds. Its probe through real Mailman is in test_games.py."""

import pytest
from click.testing import CliRunner

from nomicbot.cli import main
from tests.live.post import OPERATOR, SECRET, Game
from tests.live.servers import free_port
from tests.table import LIST, SPEAKER


def doctor(folder, wait=60, **settings):
    environment = {f"NOMICBOT_{name.upper()}": str(value) for name, value in settings.items()}
    result = CliRunner().invoke(main, ["doctor", str(folder), "--wait", str(wait)], env=environment)
    assert (result.exit_code != 0) == ("FAULT" in result.output), result.output
    return " ".join(result.output.split())


@pytest.fixture
def settings(exchange):
    exchange.routes[LIST] = free_port()
    return {"smtp": f"smtp://127.0.0.1:{exchange.port}", "listen": f"lmtp://127.0.0.1:{exchange.routes[LIST]}"}


def test_a_new_game_is_told_which_settings_it_needs(folder):
    said = doctor(folder)
    assert all(words in said for words in ("set imap or listen", "set smtp", "set hosts_list", "Set operator"))


def test_a_relay_that_is_down_is_named(folder):
    assert "Check the host and port in smtp" in doctor(folder, smtp=f"smtp://127.0.0.1:{free_port()}")


@pytest.mark.parametrize("running", [False, True])
def test_a_sound_hosted_list_has_no_fault(folder, settings, running):
    settings |= {"hosts_list": True, "operator": OPERATOR}
    game = Game(folder, **settings) if running else None
    said = doctor(folder, **settings)
    if game:
        game.service.stop()
    assert "FAULT" not in said
    assert all(words in said for words in ("The probe came back", "confirms once", "fits the budget"))


@pytest.mark.parametrize("setting", ["listen", "web"])
def test_a_port_that_is_taken_is_a_fault(folder, settings, exchange, setting):
    settings[setting] = f"{'lmtp://' * (setting == 'listen')}127.0.0.1:{exchange.port}"
    assert f"in use. Change the setting {setting}" in doctor(folder, wait=0, **settings)


def test_with_no_probe_nothing_is_said_of_what_the_list_does(folder, settings):
    assert "has not been tested" in doctor(folder, wait=0, subscribed_as=SECRET, **settings)


def test_an_alias_is_not_a_list(folder, settings):
    assert "without the List-Id" in doctor(folder, subscribed_as=SECRET, **settings)


def test_a_probe_that_is_lost_or_refused_is_a_fault(folder, settings, exchange):
    exchange.routes.clear()
    said = doctor(folder, wait=1, subscribed_as=SECRET, **settings)
    assert "did not come back" in said and "s3cret" not in said
    exchange.refusals[LIST] = "550 5.7.1 Not yours"
    assert "Not yours" in doctor(folder, subscribed_as=SECRET, **settings)


def test_a_large_hosted_list_does_not_fit_a_small_budget(folder, settings):
    members = ",".join(f"player{n}@example.org" for n in range(20))
    said = doctor(folder, wait=0, hosts_list=True, members=members, deliveries_per_day=500, **settings)
    assert "does not fit the budget of 500" in said


@pytest.mark.slow
def test_a_wrong_password_is_named_and_not_shown(folder, dovecot):
    said = doctor(folder, imap=dovecot.url(SPEAKER), imap_password="hunter2")
    assert "imap_password" in said and "hunter2" not in said
    assert "to read INBOX" in doctor(folder, imap=dovecot.url(SPEAKER))
