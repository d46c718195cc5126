"""Mail seen, held and on its way out, and the hosted list's members."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table("marks", sa.Column("key", sa.Text, primary_key=True), sa.Column("value", sa.Text, nullable=False))
    op.create_table(
        "held",
        sa.Column("token", sa.Text, primary_key=True),
        *[sa.Column(name, sa.Text, nullable=False) for name in ("purpose", "address", "about")],
        *[sa.Column(name, sa.BigInteger, nullable=False) for name in ("due", "received")],
        sa.Column("envelope", sa.Text, nullable=False),
        sa.Column("route", sa.Text),
        sa.Column("raw", sa.LargeBinary, nullable=False),
    )
    op.create_index("held_about", "held", ["about"])
    op.create_table(
        "members",
        sa.Column("person", sa.Text, primary_key=True),
        *[sa.Column(name, sa.Text, nullable=False) for name in ("address", "status")],
        sa.Column("approved", sa.Boolean, nullable=False),
    )
    op.create_table(
        "parcels",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("rank", sa.Integer, nullable=False),
        *[sa.Column(name, sa.BigInteger, nullable=False) for name in ("queued", "due")],
        sa.Column("recipients", sa.Text, nullable=False),
        sa.Column("post", sa.BigInteger),
        sa.Column("raw", sa.LargeBinary),
        sqlite_autoincrement=True,
    )
    op.create_index("parcels_order", "parcels", ["rank", "id"])
    op.create_index("parcels_post", "parcels", ["post"])
