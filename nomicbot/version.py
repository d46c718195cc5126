"""A game records the version under which each part of it was played."""

VERSION = "1.0.0"
