"""Mail out: what goes next, within the day's budget, and what comes of sending it."""
