"""Each sender's share of the sending budget, and what is yet to be saved to the mailbox."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "counts", sa.Column("name", sa.Text, nullable=False), sa.Column("time", sa.BigInteger, nullable=False)
    )
    op.create_index("counts_name", "counts", ["name"])
    op.add_column("parcels", sa.Column("share", sa.Text, nullable=False, server_default=""))
    op.add_column("parcels", sa.Column("others_have_it", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute("UPDATE parcels SET rank = CASE rank WHEN 1 THEN 5 WHEN 2 THEN 4 WHEN 3 THEN 7 ELSE 0 END")
    op.create_table(
        "unsaved",
        sa.Column("serial", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("touched", sa.Text, nullable=False),
    )
