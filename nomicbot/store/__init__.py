"""The game in SQLAlchemy tables. Rows are gathered in memory and written in bulk.

`game.Store` is one opened game. It has the `journal` of messages, the `objects` as they stand, the `events` that
changed them, and the `outbox`. All of the project's SQL is here, apart from the queries of `reports` and `web`.
"""
