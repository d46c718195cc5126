"""A very small chat model behind a real server. It shows that the protocol works, and nothing about drafts."""

import os
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import pytest

from nomicbot.drafting.model import Model
from nomicbot.settings import Settings

pytestmark = pytest.mark.slow

SERVER = Path(os.environ.get("TRANSFORMERS") or Path(__file__).parents[2] / ".venv/chat/bin/transformers")
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def url():
    if not SERVER.exists():
        pytest.skip("transformers is not installed; see .ci/run")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        SERVER,
        "serve",
        MODEL,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "--device",
        "cpu",
        "--dtype",
        "float32",
    ]
    with subprocess.Popen(command) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
                    break
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def test_a_conversation_is_answered(url):
    model = Model(Settings(drafter=url, drafter_model=MODEL, drafter_timeout=600))
    turns = [
        {"role": "user", "content": "What is the capital of Italy?"},
        {"role": "assistant", "content": "Rome."},
        {"role": "user", "content": "What is the capital of France?"},
    ]
    assert "Paris" in model.ask(turns)
