"""TLS and logins. A private authority stands in for a provider's, and loopback for a host elsewhere."""

import smtplib
import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from nomicbot.live.health import explain
from nomicbot.live.inbound.mailbox import FAULTS, Mailbox
from nomicbot.live.outbound.relay import SmtpRelay
from nomicbot.settings import Server, server
from tests.live.servers import Dovecot, Exchange
from tests.table import SPEAKER

MAIL = b"Subject: Hello\r\n\r\nHello.\r\n"
AUTHORITY = trustme.CA()
CERTIFICATE = AUTHORITY.issue_cert("127.0.0.1")

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::DeprecationWarning")


@pytest.fixture
def trust(tmp_path, monkeypatch):
    monkeypatch.setattr(Server, "on_loopback", False)
    AUTHORITY.cert_pem.write_to_path(tmp_path / "authority.pem")
    return lambda: monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))


def provider(scheme):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    CERTIFICATE.configure_cert(context)

    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login == (SPEAKER.encode(), b"app pass word"), handled=False)

    tls = {"ssl_context": context, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": context}
    return Exchange(authenticator=check, auth_required=True, **tls)


def send(url, *recipients):
    relay = SmtpRelay(server(url), SPEAKER)
    try:
        return relay.send(SPEAKER, recipients or ["alice@example.org"], MAIL)
    finally:
        relay.close()


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_the_relay_is_verified_before_the_password_is_sent(trust, scheme):
    with provider(scheme) as exchange:
        url = f"{scheme}://{SPEAKER}:app pass word@127.0.0.1:{exchange.port}"
        with pytest.raises(ssl.SSLCertVerificationError):
            send(url)
        trust()
        with pytest.raises(smtplib.SMTPAuthenticationError) as raised:
            send(url.replace("word", "wrong"))
        assert explain(raised.value) == "the server refused the login"
        assert send(url) == {}
        assert len(exchange.sent) == 1


def test_a_relay_elsewhere_that_offers_no_tls_is_sent_nothing(trust, exchange):
    with pytest.raises(smtplib.SMTPNotSupportedError):
        send(f"smtp://127.0.0.1:{exchange.port}")
    assert exchange.sent == []


@pytest.mark.parametrize(
    ("reply", "final"),
    [
        ("550 5.1.1 No such user", True),
        ("550 Unknown user", True),
        ("450 4.2.0 Greylisted", False),
        ("550 5.4.5 Daily sending limit exceeded", False),
        ("550 Relaying denied", False),
        ("550 5.1.0 <speaker@example.org>: Sender address rejected: User unknown", False),
        ("550 5.1.8 Bad sender", False),
        ("550 Sender verify failed", False),
    ],
)
def test_only_a_missing_mailbox_is_a_final_refusal(exchange, reply, final):
    exchange.refusals["bob@example.org"] = reply
    url = f"smtp://127.0.0.1:{exchange.port}"
    assert send(url, "bob@example.org")["bob@example.org"][:2] == (reply, final)
    assert send(url, "alice@example.org", "bob@example.org") == send(url, "bob@example.org")
    assert [mail.recipient for mail in exchange.sent] == ["alice@example.org"]


@pytest.mark.slow
def test_the_mailbox_is_verified_before_the_password_is_sent(trust, dovecot_folder):
    pem = dovecot_folder / "server.pem"
    CERTIFICATE.private_key_and_cert_chain_pem.write_to_path(pem)
    with Dovecot(dovecot_folder, f"ssl = yes; ssl_cert = <{pem}; ssl_key = <{pem}") as dovecot:
        urls = [dovecot.url(SPEAKER), f"imaps://{SPEAKER}:secret@127.0.0.1:{dovecot.imaps}"]
        for url in urls:
            with pytest.raises(FAULTS, match="CERTIFICATE_VERIFY_FAILED"):
                Mailbox(server(url))
        trust()
        for url in urls:
            mailbox = Mailbox(server(url))
            assert mailbox.folders() == ["INBOX"]
            mailbox.close()
