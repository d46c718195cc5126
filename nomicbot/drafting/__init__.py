"""From a player's prose to sentences of the rule language, with a language model as the drafter.

The model is never trusted. Its answer is only text for the compiler, and nothing that is replayed depends on it.

- `requests` finds which rules a player wants mechanics for, and writes the prompt for each.
- `model` asks an OpenAI-compatible endpoint, within limits of time and size.
- `drafts` checks each answer, sends the faults back, and fills in the proposal.
"""
