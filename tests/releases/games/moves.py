"""What the stored games do alike."""


def enact(table, *texts, author="Alice"):
    """Adopt these rules by one proposal, and see that the bot enforces each."""
    before = set(table.state["rules"])
    table.adopt("\n\n".join(f"Enact a rule reading {{{{{{ {text} }}}}}}" for text in texts), author)
    new = {rule["text"]: rule["mechanics"] for number, rule in table.state["rules"].items() if number not in before}
    assert new == dict.fromkeys(texts, "live")


def does(table, sender, body, **how):
    """Send a message, and see that all of it succeeds."""
    receipt = table.says(sender, body, **how)
    results = table.store.journal.get(len(table.store.journal) - _acts_since(table)).outcome.results
    assert results, receipt
    assert all(result.ok for result in results), receipt


def _acts_since(table):
    """How many entries have followed the last message."""
    journal = table.store.journal
    return next(back for back in range(len(journal)) if journal.raw(len(journal) - back))


def last_proposal(table):
    return max(map(int, table.state["proposals"]))


def votes(table, **choices):
    for voter, choice in choices.items():
        does(table, voter, f"I vote {choice} on proposal {last_proposal(table)}.", private=True)
