"""`pytest --sandboxed` runs every shipped rule in the sandbox, as happens to a game after an upgrade."""

from contextlib import contextmanager

import pytest

from nomicbot.engine import programs


def pytest_addoption(parser):
    parser.addoption("--sandboxed", action="store_true", help="run the shipped rules in the sandbox")


@contextmanager
def all_sandboxed():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(programs, "runs_natively", lambda source: False)
        programs.program.cache_clear()
        try:
            yield
        finally:
            programs.program.cache_clear()


def pytest_configure(config):
    if config.getoption("sandboxed"):
        patched = all_sandboxed()
        patched.__enter__()
        config.add_cleanup(lambda: patched.__exit__(None, None, None))
