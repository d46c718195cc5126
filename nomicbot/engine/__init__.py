"""The kernel: objects and their events, rules and their hooks. It knows no clock, mail server or database."""
