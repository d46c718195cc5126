"""A game records the version under which each part of it was played."""

VERSION = "2.0.0"
