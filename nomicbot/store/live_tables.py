"""The tables that the live bot keeps beside the game: mail seen, held and waiting to be sent, and list members."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, Table, Text, false

from nomicbot.store.tables import Serial, metadata

marks = Table("marks", metadata, Column("key", Text, primary_key=True), Column("value", Text, nullable=False))

held = Table(
    "held",
    metadata,
    Column("token", Text, primary_key=True),
    Column("purpose", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("about", Text, nullable=False),
    Column("due", BigInteger, nullable=False),
    Column("received", BigInteger, nullable=False),
    Column("envelope", Text, nullable=False),
    Column("route", Text),
    Column("raw", LargeBinary, nullable=False),
    Index("held_about", "about"),
)

members = Table(
    "members",
    metadata,
    Column("person", Text, primary_key=True),
    Column("address", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("approved", Boolean, nullable=False),
)

send_queue = Table(
    "parcels",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("rank", Integer, nullable=False),
    Column("queued", BigInteger, nullable=False),
    Column("due", BigInteger, nullable=False),
    Column("recipients", Text, nullable=False),
    Column("post", BigInteger),
    Column("raw", LargeBinary),
    Column("share", Text, nullable=False, server_default=""),
    Column("others_have_it", Boolean, nullable=False, server_default=false()),
    Index("parcels_order", "rank", "id"),
    Index("parcels_post", "post"),
    sqlite_autoincrement=True,
)

counts = Table(
    "counts",
    metadata,
    Column("name", Text, nullable=False),
    Column("time", BigInteger, nullable=False),
    Index("counts_name", "name"),
)

unsaved = Table(
    "unsaved",
    metadata,
    Column("serial", BigInteger, primary_key=True, autoincrement=False),
    Column("touched", Text, nullable=False),
)
