"""The deployment files, as far as they can be checked without a Docker engine or a running systemd."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from nomicbot.live.ops.readiness import obstacles
from nomicbot.live.site import Site
from nomicbot.settings import load_settings, server
from tests.table import LIST, SPEAKER

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def installed(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def test_the_compose_file_is_valid_and_its_settings_can_run_a_game(tmp_path, monkeypatch):
    command, environment = [installed("docker-compose"), "config"], os.environ | {"POSTGRES_PASSWORD": "secret"}
    services = yaml.safe_load(subprocess.check_output(command, cwd=ROOT, env=environment))["services"]
    for name, value in services["bot"]["environment"].items():
        monkeypatch.setenv(name, value)
    settings = load_settings(tmp_path)
    assert list(obstacles(Site(settings, LIST, SPEAKER, 1), tmp_path, seeded=False)) == []
    assert server(settings.smtp).on_loopback
    assert settings.database == "postgresql://nomic:secret@database/nomic"


def test_the_systemd_unit_is_valid(tmp_path):
    unit = tmp_path / "nomicbot@game.service"
    unit.write_text((ROOT / "deploy/nomicbot@.service").read_text().replace("/opt/nomicbot/bin/nomicbot", "/bin/true"))
    checked = subprocess.run([installed("systemd-analyze"), "verify", unit], capture_output=True, text=True, check=True)
    assert unit.name not in checked.stdout + checked.stderr
