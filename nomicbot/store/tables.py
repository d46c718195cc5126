"""The schema. A change here needs a migration. Columns that hold records are JSON text.

The migrations make the partial indexes on PostgreSQL too; naming its dialect here would slow every command's start.
"""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, MetaData, Table, Text, text

metadata = MetaData()
Serial = BigInteger().with_variant(Integer, "sqlite")


def _id() -> Column[int]:
    return Column("id", Serial, primary_key=True, autoincrement=False)


facts = Table("facts", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False))

journal = Table(
    "journal",
    metadata,
    _id(),
    Column("received", BigInteger, nullable=False),
    Column("stamp", BigInteger, nullable=False),
    Column("message_id", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("identity", BigInteger),
    Column("body", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Index("journal_order", "stamp", "id"),
    Index("journal_public", "public", "stamp"),
)

mail = Table("mail", metadata, _id(), Column("raw", LargeBinary, nullable=False))


def _objects(name: str) -> Table:
    return Table(
        name,
        metadata,
        Column("kind", Text, primary_key=True),
        Column("key", Text, primary_key=True),
        Column("status", Text),
        Column("properties", Text, nullable=False),
    )


objects = _objects("objects")
notes = _objects("notes")
_has_status = text("status IS NOT NULL")
Index("objects_status", objects.c.kind, objects.c.status, sqlite_where=_has_status)

_is_holding = text("kind = 'holdings'")
events = Table(
    "events",
    metadata,
    _id(),
    Column("stamp", BigInteger, nullable=False),
    Column("entry", BigInteger, nullable=False),
    Column("cause", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("old", Text, nullable=False),
    Column("new", Text, nullable=False),
    Column("rule", Integer, nullable=False),
    Index("events_order", "stamp", "entry"),
    Index("events_object", "kind", "key"),
    Index("events_holdings", "kind", "key", "name", "stamp", sqlite_where=_is_holding),
)

outbox = Table(
    "outbox",
    metadata,
    _id(),
    Column("time", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("recipient", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("message_id", Text, nullable=False),
    Column("in_reply_to", Text),
    Column("concerns", Text, nullable=False),
    Column("sent", BigInteger),
    Index("outbox_unsent", "id", sqlite_where=text("sent IS NULL")),
)
is_notice = text("kind = 'notice'")
Index("outbox_notices", outbox.c.recipient, outbox.c.time, sqlite_where=is_notice)
