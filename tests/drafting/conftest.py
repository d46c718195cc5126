from tests.drafting.scripted import model  # noqa: F401
