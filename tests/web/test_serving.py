"""The server that `run` starts."""

import multiprocessing
import socket

import httpx2
import pytest

from nomicbot.errors import NomicError
from nomicbot.settings import Settings
from nomicbot.web import serving
from tests.live.process import Bot
from tests.live.servers import eventually, free_port


def get(port, path):
    return httpx2.get(f"http://127.0.0.1:{port}{path}", timeout=60, trust_env=False)


def test_it_follows_the_game_and_its_health_and_then_frees_the_port(table):
    health = [True]
    with serving(table.folder, Settings(web="127.0.0.1:0"), lambda: health[0]) as port:
        front = get(port, "/")
        assert "Dave" not in front.text
        assert "default-src 'none'" in front.headers["content-security-policy"]
        assert not {"etag", "last-modified"} & front.headers.keys()
        table.says("Dave", "I register.")
        assert "Dave" in get(port, "/").text
        assert get(port, "/healthz").status_code == 200
        health[0] = False
        assert get(port, "/healthz").status_code == 503
    with pytest.raises(httpx2.ConnectError):
        get(port, "/")


@pytest.mark.slow
@pytest.mark.faulty
def test_a_server_that_dies_is_started_again(table):
    with serving(table.folder, Settings(web="127.0.0.1:0"), lambda: True) as port:
        assert get(port, "/healthz").status_code == 200
        (server,) = [child for child in multiprocessing.active_children() if child.name == "web"]
        server.kill()
        multiprocessing.connection.wait([server.sentinel])
        assert get(port, "/healthz").status_code == 200


@pytest.mark.slow
def test_the_port_is_freed_when_run_is_killed(tmp_path):
    port = free_port()
    bot = Bot(tmp_path / "game", listen="smtp://127.0.0.1:0", senders="trusted", web=f"127.0.0.1:{port}")
    bot.output("init", "--list", "nomic@example.org", "--speaker", "speaker@example.org")
    with bot:
        assert get(port, "/healthz").text == "ok\n"

    def refused():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) != 0

    assert eventually(refused)


def test_a_port_that_is_taken_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = Settings(web=f"127.0.0.1:{taken.getsockname()[1]}")
        with pytest.raises(NomicError, match=r"the setting web.*in use"), serving(tmp_path, settings, lambda: True):
            pass
