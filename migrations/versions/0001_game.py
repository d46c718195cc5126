"""The journal, the gamestate and the outbox."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _numbered(name: str, *columns: sa.Column[Any]) -> None:
    serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(name, sa.Column("id", serial, primary_key=True, autoincrement=False), *columns)


def _index_where(name: str, table: str, columns: list[str], condition: str) -> None:
    op.create_index(name, table, columns, sqlite_where=sa.text(condition), postgresql_where=sa.text(condition))


def upgrade() -> None:
    op.create_table("facts", sa.Column("name", sa.Text, primary_key=True), *_required(sa.Text, "value"))
    _numbered(
        "journal",
        *_required(sa.BigInteger, "received", "stamp"),
        *_required(sa.Text, "message_id", "author", "subject"),
        *_required(sa.Boolean, "public"),
        sa.Column("identity", sa.BigInteger),
        *_required(sa.Text, "body", "outcome"),
    )
    op.create_index("journal_order", "journal", ["stamp", "id"])
    op.create_index("journal_public", "journal", ["public", "stamp"])
    _numbered("mail", *_required(sa.LargeBinary, "raw"))

    for name in ("objects", "notes"):
        op.create_table(
            name,
            sa.Column("kind", sa.Text, primary_key=True),
            sa.Column("key", sa.Text, primary_key=True),
            sa.Column("status", sa.Text),
            *_required(sa.Text, "properties"),
        )
    _index_where("objects_status", "objects", ["kind", "status"], "status IS NOT NULL")

    _numbered(
        "events",
        *_required(sa.BigInteger, "stamp", "entry"),
        *_required(sa.Text, "cause", "kind", "key", "name", "old", "new"),
        *_required(sa.Integer, "rule"),
    )
    op.create_index("events_order", "events", ["stamp", "entry"])
    op.create_index("events_object", "events", ["kind", "key"])
    # Holds all that the chart of scores must scan.
    _index_where("events_holdings", "events", ["kind", "key", "name", "stamp"], "kind = 'holdings'")

    _numbered(
        "outbox",
        *_required(sa.BigInteger, "time"),
        *_required(sa.Text, "kind", "recipient", "subject", "body", "message_id"),
        sa.Column("in_reply_to", sa.Text),
        *_required(sa.Text, "concerns"),
        sa.Column("sent", sa.BigInteger),
    )
    _index_where("outbox_unsent", "outbox", ["id"], "sent IS NULL")
    _index_where("outbox_notices", "outbox", ["recipient", "time"], "kind = 'notice'")
