"""Mail in: the listener and the poller, their limits, and what becomes of each message."""
