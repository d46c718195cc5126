import pytest

from nomicbot.engine.sandbox import workers


@pytest.fixture
def impatient(monkeypatch):
    """Endless loops are cut short sooner."""
    monkeypatch.setattr(workers, "SECONDS", 0.1)
