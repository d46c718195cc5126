"""Rules are compiled to the core of the rule language, which keeps a history of what has been done.

The game must be played once to translate it, and only the latest schema can be played. So this only marks the game,
and `nomicbot.store.translating` does the rest when it is opened.
"""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute("INSERT INTO facts (name, value) SELECT 'untranslated', 'true' FROM facts WHERE name = 'seed'")
