"""Indexes by which the public archive finds a day's mail."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_index("journal_public", "journal", ["public", "stamp"])
    notice = sa.text("kind = 'notice'")
    op.create_index("outbox_notices", "outbox", ["recipient", "time"], sqlite_where=notice, postgresql_where=notice)
