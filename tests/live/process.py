"""The `nomicbot` command, in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from tests.live.servers import eventually

COMMAND = [sys.executable, "-m", "nomicbot"]


class Bot:
    def __init__(self, folder: Path, **settings: object) -> None:
        self.folder = folder
        self.log = folder.with_suffix(".log")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("NOMICBOT_")}
        self.configure(**settings)

    def configure(self, **settings: object) -> None:
        self.environment |= {f"NOMICBOT_{name.upper()}": str(value) for name, value in settings.items()}

    def command(self, name: str, *arguments: object) -> subprocess.CompletedProcess[str]:
        words = [*COMMAND, name, str(self.folder), *map(str, arguments)]
        return subprocess.run(words, env=self.environment, capture_output=True, text=True, timeout=300, check=False)

    def output(self, name: str, *arguments: object) -> str:
        result = self.command(name, *arguments)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    @property
    def state(self) -> Any:
        return json.loads(self.output("state", "--json"))

    def start(self) -> None:
        with self.log.open("w") as log:
            self.process = subprocess.Popen([*COMMAND, "run", str(self.folder)], env=self.environment, stderr=log)
        eventually(lambda: "is at work" in self.log.read_text() or self.process.poll() is not None, pause=0.005)
        assert self.process.poll() is None, self.log.read_text()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(60)

    def __enter__(self) -> "Bot":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
