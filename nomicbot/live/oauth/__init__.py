"""Logging in to the mailbox and the relay by OAuth 2, for providers that take no password."""
