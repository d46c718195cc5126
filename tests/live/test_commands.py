"""`run` and `backup`, as an operator uses them."""

import resource
import smtplib
import stat
import threading
import time
from contextlib import nullcontext
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from nomicbot.cli import main
from tests.live import servers
from tests.live.excess import past_limits
from tests.live.post import OPERATOR, PROPOSAL, found_game, listed, message
from tests.live.process import Bot
from tests.live.servers import eventually, free_port
from tests.table import LIST, SPEAKER


def nomicbot(*words, **environment):
    return CliRunner().invoke(main, list(map(str, words)), env=environment)


def test_a_backup_of_a_running_game_is_a_private_game_with_its_own_database(game, tmp_path):
    (game.folder / "nomic.toml").write_text(f'database = "sqlite:///{game.folder}/game.sqlite"\n')
    assert nomicbot("backup", game.folder, tmp_path / "copy").exit_code == 0
    game.posts("Carol", "I register.")
    state = nomicbot("state", tmp_path / "copy", "--json").output
    assert "Bob" in state and "Carol" not in state
    assert nomicbot("verify", tmp_path / "copy").exit_code == 0
    assert stat.S_IMODE((tmp_path / "copy").stat().st_mode) == 0o700
    assert "never overwrites" in nomicbot("backup", game.folder, tmp_path / "copy").output


def test_a_game_that_has_run_live_cannot_be_replayed(game):
    game.service.stop()
    assert "live" in nomicbot("replay", game.folder, "--until", "2027-02-01").output
    game.start()


class Running(Bot):
    def __init__(self, folder, exchange, **settings):
        self.port = free_port()
        smtp, listen = f"smtp://127.0.0.1:{exchange.port}", f"smtp://127.0.0.1:{self.port}"
        super().__init__(folder, senders="trusted", smtp=smtp, listen=listen, operator=OPERATOR, **settings)
        self.output("init", "--list", LIST, "--speaker", SPEAKER, "--rules", "blitz", "--distribute", "at once")

    def send(self, raw):
        with smtplib.SMTP("127.0.0.1", self.port, "client.example.org", timeout=60) as client:
            client.sendmail("alice@example.org", SPEAKER, raw)

    def post(self, sender, body, **headers):
        self.send(listed(message(sender, body, time.time(), **headers)))


@pytest.mark.slow
def test_run_pings_its_monitor_refuses_a_twin_and_stops_cleanly(tmp_path, exchange):
    pings, web = [], f"127.0.0.1:{free_port()}"

    class Pinged(BaseHTTPRequestHandler):
        def do_GET(self):
            pings.append(self.path)
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Pinged) as monitor:
        threading.Thread(target=monitor.handle_request, daemon=True).start()
        bot = Running(tmp_path / "game", exchange, monitor=f"http://127.0.0.1:{monitor.server_port}/ping", web=web)
        bot.folder.chmod(0o755)
        with bot:
            assert eventually(lambda: pings) == ["/ping"]
            assert stat.S_IMODE(bot.folder.stat().st_mode) == 0o700
            second = bot.command("run")
            assert (second.returncode, second.stderr.count("\n"), "already" in second.stderr) == (1, 1, True)
            assert urlopen(f"http://{web}/healthz", timeout=60).status == 200
            bot.post("Alice", "I register.")
            assert bot.stop() == 0
    assert list(bot.state["players"]) == ["Alice"]
    assert "Traceback" not in bot.log.read_text()


@pytest.mark.slow
def test_a_seeded_game_cannot_run(tmp_path):
    result = Bot(found_game(tmp_path / "game", seed="known"), senders="trusted", listen="smtp://127.0.0.1:0").command(
        "run"
    )
    assert (result.returncode, "--seed" in result.stderr) == (1, True)


@pytest.mark.slow
def test_a_wrong_password_is_logged_without_being_shown(tmp_path, exchange, dovecot):
    with Running(tmp_path / "game", exchange, imap=dovecot.url(SPEAKER), imap_password="hunter2") as bot:
        eventually(lambda: "refused the login" in bot.log.read_text())
    assert "hunter2" not in bot.log.read_text()


@pytest.mark.slow
def test_input_past_each_limit_is_refused_within_512_mb(tmp_path, exchange):
    with Running(tmp_path / "game", exchange) as bot:
        resource.prlimit(bot.process.pid, resource.RLIMIT_DATA, (512 << 20, 512 << 20))
        bot.post("Alice", "I register.")
        for limit, (headers, body) in past_limits().items():
            with pytest.raises(smtplib.SMTPResponseException, match="552") if limit == "size" else nullcontext():
                bot.send(headers.replace("\n", "\r\n").encode() + listed(message("Alice", body, time.time())))
        eventually(lambda: len([mail for mail in exchange.to("alice@example.org") if "limit" in mail.text]) >= 3)
        bot.post("Bob", "I register.")
        assert bot.stop() == 0
    assert sorted(bot.state["players"]) == ["Alice", "Bob"]
    assert "MemoryError" not in bot.log.read_text()


@pytest.mark.slow
def test_a_game_on_postgresql_survives_the_loss_of_its_database_and_is_backed_up(tmp_path, exchange):
    if not servers.POSTGRES:
        pytest.skip("PostgreSQL is not installed")
    with servers.scratch() as folder, servers.Postgres(folder) as postgres:
        bot = Running(tmp_path / "game", exchange, database=postgres.url, hosts_list=True, members="alice@example.org")
        with bot:
            twin = Bot(tmp_path / "twin")
            twin.folder.mkdir()
            twin.environment = bot.environment
            assert "already being run" in twin.command("run").stderr

            bot.post("Alice", "I register.")
            raw = message("Alice", PROPOSAL, time.time())
            postgres.stop()
            with pytest.raises(smtplib.SMTPDataError, match="451"):
                bot.send(raw)
            eventually(lambda: [mail for mail in exchange.to(OPERATOR) if "cannot be saved" in mail.subject])
            postgres.start()
            bot.send(raw)
            eventually(lambda: [mail for mail in exchange.to("alice@example.org") if "Proposal 1" in mail.subject])
            bot.output("backup", tmp_path / "copy")
            bot.output("verify")
            state = bot.state
    copy = Bot(tmp_path / "copy")
    assert (copy.state, list(state["proposals"])) == (state, ["1"])
    copy.output("verify")
