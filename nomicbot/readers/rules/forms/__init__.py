"""The productions of the rule language. Importing this adds them all to `trees.GRAMMAR`."""

from nomicbot.readers.rules.forms import actions, changes, currencies, definitions, lists, predicates, triggers

__all__ = ["actions", "changes", "currencies", "definitions", "lists", "predicates", "triggers"]
