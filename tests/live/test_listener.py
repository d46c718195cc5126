"""Mail in by SMTP and LMTP."""

import asyncio
import smtplib
import ssl

import pytest
import trustme
from sqlalchemy import text

from nomicbot.errors import NomicError
from nomicbot.live.inbound import smtp_data
from tests.live.post import OPERATOR, PROPOSAL, SECRET, Game, listed, signed
from tests.live.servers import eventually
from tests.table import SPEAKER


def connect(game, kind=smtplib.SMTP):
    client = kind("127.0.0.1", game.service.port, "client.example.org", timeout=60)
    client.ehlo_or_helo_if_needed()
    return client


def send(game, raw, to=SPEAKER, kind=smtplib.SMTP):
    with connect(game, kind) as client:
        return client.sendmail("alice@example.org", to, raw)


def proposal(game, padding=""):
    return signed(game.message("Alice", PROPOSAL + padding, SPEAKER))


def test_a_message_has_acted_by_the_time_of_its_250_and_a_retry_does_not_act_again(game):
    raw = proposal(game)
    for _ in range(2):
        send(game, raw)
        assert list(game.state["proposals"]) == ["1"]


def test_lmtp_answers_for_each_recipient_of_commands_that_are_pipelined(game):
    game.restart(listen="lmtp://127.0.0.1:0")
    with connect(game, smtplib.LMTP) as client:
        assert client.has_extn("pipelining") and client.has_extn("enhancedstatuscodes")
        client.send(f"MAIL FROM:<alice@example.org>\r\nRCPT TO:<{SECRET}>\r\nRCPT TO:<{SPEAKER}>\r\nDATA\r\n")
        assert [client.getreply()[0] for _ in range(4)] == [250, 250, 250, 354]
        client.send(listed(signed(game.message("Alice", "I forfeit."))) + b".\r\nNOOP\r\n")
        assert [(code, text[:2]) for code, text in (client.getreply() for _ in range(3))] == [(250, b"2.")] * 3
    assert game.players == ["Bob"]


def test_it_relays_for_nobody(game):
    with pytest.raises(smtplib.SMTPRecipientsRefused, match="550"):
        send(game, proposal(game), "bob@example.org")


def test_long_lines_and_bare_line_feeds_are_taken(game):
    send(game, proposal(game, "\n\n" + "la " * 3000).replace(b"\r\n", b"\n").removesuffix(b"\n") + b"\r\n")
    assert list(game.state["proposals"]) == ["1"]


@pytest.mark.parametrize("raw", [b"", b"\r\n", b".\r\n", b"a\r\n..\r\n.b\r\n", b"a\n.\nb\r\n", b"x" * 40 + b"\r\n"])
@pytest.mark.parametrize("block", [1, 4, 100])
def test_data_is_read_alike_however_it_is_cut_up(raw, block, monkeypatch):
    async def read():
        reader = asyncio.StreamReader()
        reader.feed_data((b"\r\n" + raw).replace(b"\r\n.", b"\r\n..")[2:] + b".\r\n")
        return await smtp_data.read_data(reader, limit=20)

    monkeypatch.setattr(smtp_data, "_BLOCK", block)
    assert asyncio.run(read()) == (raw if len(raw) <= 20 else None, b"")


def test_a_message_past_the_size_limit_is_refused(game):
    game.restart(max_message_kb=2)
    with pytest.raises(smtplib.SMTPResponseException, match="552"):
        send(game, proposal(game, "\nla" * 1000))


def test_a_sender_past_a_limit_is_asked_to_try_later(game):
    game.restart(messages_per_hour=1)
    send(game, proposal(game))
    with pytest.raises(smtplib.SMTPDataError, match=r"451.*Too many"):
        send(game, proposal(game))


@pytest.mark.faulty
def test_a_full_disk_is_a_temporary_failure_that_the_operator_hears_of(game):
    raw = proposal(game, "\n\n" + "Padding.\n" * 20_000)
    # SQLite then fails just as it does on a full disk, until it is opened again.
    game.look(lambda pipeline: pipeline.store.connection.execute(text("PRAGMA max_page_count = 1")).all())
    with pytest.raises(smtplib.SMTPDataError, match="451") as raised:
        send(game, raw)
    assert b"disk" not in raised.value.smtp_error
    assert "disk is full" in eventually(lambda: [mail for mail in game.sent if mail.recipient == OPERATOR])[0].text
    assert not game.service.is_healthy()
    send(game, raw)
    assert (list(game.state["proposals"]), game.service.is_healthy()) == (["1"], True)


def test_a_second_service_on_one_game_is_refused(game):
    with pytest.raises(NomicError, match="already being run"):
        Game(game.folder)


def test_a_port_that_is_taken_is_named(folder, exchange):
    with pytest.raises(NomicError, match="the setting listen"):
        Game(folder, listen=f"smtp://127.0.0.1:{exchange.port}")


def test_mail_for_the_postmaster_goes_to_the_operator_and_never_acts(game):
    send(game, proposal(game), "Postmaster")
    game.service.settle()
    assert "Repeal Rule 118" in game.mail(OPERATOR)[0].text
    assert game.state["proposals"] == {}


def test_starttls_is_offered_with_a_certificate_that_is_renewed_while_it_runs(game):
    def renew():
        authority, context = trustme.CA(), ssl.create_default_context()
        authority.configure_trust(context)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(game.folder / "mx.pem")
        return context

    def send_by_tls(context):
        with connect(game) as client:
            client.starttls(context=context)
            client.sendmail("alice@example.org", SPEAKER, proposal(game, "\n\n" + "Padding.\n" * 20_000))

    old = renew()
    game.restart(listen_certificate="mx.pem")
    (game.folder / "mx.pem").write_text("half written")
    send_by_tls(old)
    send_by_tls(renew())
    with pytest.raises(ssl.SSLCertVerificationError):
        send_by_tls(old)
    send(game, proposal(game))
    assert list(game.state["proposals"]) == ["1", "2", "3"]


def test_a_certificate_that_cannot_be_used_is_named(folder):
    with pytest.raises(NomicError, match=r"listen_certificate.*No such file"):
        Game(folder, listen_certificate="missing.pem")
