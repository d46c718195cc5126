"""The game in SQLAlchemy tables. Rows are gathered in memory and written in bulk."""
