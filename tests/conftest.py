import logging
import os

import pytest

from tests.postgresql import new_database, postgresql_server  # noqa: F401
from tests.table import Table

pytest_plugins = ["tests.sandbox.plugin"]


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="keep each test's game in PostgreSQL")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs every server, so a skip there means that something went unchecked."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture
def new_table(request, tmp_path, caplog):
    """Founds games. When the test ends, each must pass `verify`, and no error may have been logged."""
    tables = []

    def found(*players, **choices):
        folder = tmp_path / f"game{len(tables)}"
        if request.config.getoption("postgresql"):
            folder.mkdir()
            (folder / "nomic.toml").write_text(f'database = "{request.getfixturevalue("new_database")()}"')
        tables.append(Table(folder, *players, **choices))
        return tables[-1]

    yield found
    try:
        if not request.node.get_closest_marker("faulty"):
            assert [record.message for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
            assert [table.difference() for table in tables] == [None] * len(tables)
    finally:
        for table in tables:
            table.speaker.close()


@pytest.fixture
def table(new_table):
    return new_table()
