"""A throw-away PostgreSQL server, on a socket in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from uuid import uuid4

import pytest


@pytest.fixture(scope="session")
def postgresql_server():
    """Yields the folder of its socket."""
    installed = [*map(str, Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")), shutil.which("pg_ctl")]
    if not installed[0]:
        pytest.skip("PostgreSQL is not installed")
    pytest.importorskip("psycopg")
    # The server refuses to run as root.
    user = "postgres" if os.getuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def control(*words):
            command = [installed[0], "--silent", "--pgdata", f"{folder}/data", *words]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        control("init", "-o", "--auth=trust --username=nomic --encoding=UTF8 --no-sync")
        control("start", "--log", f"{folder}/log", "-o", f"-k {folder} -c listen_addresses= -c fsync=off")
        try:
            yield folder
        finally:
            control("stop", "--mode", "immediate")


@pytest.fixture
def new_database(postgresql_server):
    """Makes empty databases, and returns their URLs."""
    import psycopg

    def create():
        name = f"game_{uuid4().hex}"
        with psycopg.connect(host=postgresql_server, user="nomic", dbname="postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"postgresql://nomic@/{name}?host={postgresql_server}"

    return create
