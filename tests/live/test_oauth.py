"""Signing in, and staying signed in. A whole game through Dovecot by XOAUTH2 is in test_games.py."""

import logging
import stat
import time
import urllib.request

import pytest
from click.testing import CliRunner

from nomicbot.cli import main
from nomicbot.errors import NomicError
from nomicbot.live.health import SignInNeeded
from nomicbot.live.oauth import tokens as tokens_module
from nomicbot.live.oauth.client import OAuthFault
from nomicbot.live.oauth.sign_in import sign_in
from nomicbot.live.oauth.tokens import Tokens, account
from nomicbot.live.outbound.relay import SmtpRelay
from nomicbot.settings import Settings
from tests.live.issuer import Issuer, Submission
from tests.live.post import OPERATOR, Game
from tests.live.servers import eventually
from tests.table import SPEAKER

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::DeprecationWarning")


def login(folder, **settings):
    environment = {f"NOMICBOT_{name.upper()}": value for name, value in settings.items()}
    return CliRunner().invoke(main, ["login", str(folder)], env=environment)


@pytest.fixture
def issuer(folder):
    with Issuer(SPEAKER) as issuer:
        said = login(folder, **issuer.settings).output
        assert "WDJB-MJHT" in said and "Signed in" in said and not any(token in said for token in issuer.issued)
        yield issuer


def test_tokens_are_private_and_go_to_no_other_client(folder, issuer):
    assert stat.S_IMODE((folder / tokens_module.FILE).stat().st_mode) == 0o600
    assert Tokens(folder, Settings(**issuer.settings)).bearer() in issuer.access
    with pytest.raises(SignInNeeded):
        Tokens(folder, Settings(**issuer.settings | {"oauth": "http://127.0.0.1:1"})).bearer()


def test_a_game_does_not_run_until_somebody_has_signed_in(folder):
    with Issuer(SPEAKER) as issuer:
        with pytest.raises(NomicError, match="nomicbot login"):
            Game(folder, **issuer.settings)
        refused = login(folder, **issuer.settings | {"oauth_client_id": "another"})
    assert refused.exit_code and "invalid_client" in refused.output
    assert "Set oauth and oauth_client_id" in login(folder).output


@pytest.mark.parametrize("pasted", [False, True], ids=["the browser is here", "its last address is pasted"])
def test_signing_in_by_a_browser(folder, pasted):
    lines = []

    class Stops(urllib.request.HTTPRedirectHandler):
        def http_error_302(self, request, response, code, message, headers):
            lines.extend([f"{headers['Location']}\n", "http://127.0.0.1/?code=forged&state=guessed\n"])
            return response

    def browse(url, code):
        urllib.request.build_opener(*[Stops] * pasted).open(url, timeout=60).close()

    with Issuer(SPEAKER, by_device=False) as issuer:
        settings = Settings(**issuer.settings)
        sign_in(settings, tokens := Tokens(folder, settings), browse, lambda: lines.pop() if lines else "")
        assert tokens.bearer() in issuer.access


def test_a_token_is_refreshed_halfway_and_serves_on_while_the_issuer_is_down(folder, issuer):
    now = [time.time()]
    tokens = Tokens(folder, Settings(**issuer.settings), lambda: now[0])
    first = tokens.bearer()
    tokens.renew()
    now[0] += 2000
    issuer.is_down = True
    with pytest.raises(OAuthFault):
        tokens.renew()
    assert tokens.bearer() == first
    issuer.is_down = False
    for _ in range(2):
        tokens.renew()
        now[0] += 2000
    assert len(issuer.access) == 3 and tokens.bearer() != first


def test_a_token_that_the_relay_refuses_early_is_refreshed(folder, issuer):
    with Submission(issuer) as relay:
        settings = Settings(smtp=f"smtp://{SPEAKER}@127.0.0.1:{relay.port}", **issuer.settings)
        issuer.access.clear()
        client = SmtpRelay(account("smtp", settings, Tokens(folder, settings)), SPEAKER)
        assert client.send(SPEAKER, ["alice@example.org"], b"Subject: Hello\r\n\r\n") == {}
        client.close()


@pytest.mark.faulty
def test_a_revoked_sign_in_alerts_the_operator_and_login_mends_the_running_game(new_game, folder, issuer, caplog):
    caplog.set_level(logging.DEBUG, "nomicbot")
    issuer.life = 1
    login(folder, **issuer.settings)
    issuer.refresh.clear()
    time.sleep(1)
    game = new_game(**issuer.settings)
    assert "nomicbot login" in eventually(lambda: game.mail(OPERATOR))[0].text
    assert not game.service.is_healthy()
    issuer.life = 3600
    login(folder, **issuer.settings)
    eventually(game.service.is_healthy)
    written = caplog.text + "".join(mail.text for mail in game.sent)
    assert "revoked" in caplog.text and not any(token in written for token in issuer.issued)
