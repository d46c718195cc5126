"""An index that holds all that the chart of scores must scan."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    holding = sa.text("kind = 'holdings'")
    columns = ["kind", "key", "name", "stamp"]
    op.create_index("events_holdings", "events", columns, sqlite_where=holding, postgresql_where=holding)
