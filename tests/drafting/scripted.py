import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Scripted(ThreadingHTTPServer):
    """A chat endpoint. Each of its `answers` is a text, an HTTP status, or None to hang."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answers, self.requests, self.keys = [], [], []
        self.released = threading.Event()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"])
        self.server.keys.append(self.headers["Authorization"])
        if (answer := self.server.answers.pop(0)) is None:
            self.server.released.wait()
            return
        failed = isinstance(answer, int)
        body = {"error": self.headers["Authorization"]} if failed else {"choices": [{"message": {"content": answer}}]}
        self.send_response(answer if failed else 200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def model():
    with Scripted() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()
