"""Rules in the rule language, put into play."""

HOUR, DAY = 3600, 86400
PREVAILS = "In case of conflict, this rule prevails."


def beside(sentences, text=PREVAILS):
    return (
        f'Enact a rule reading "The game is played well. {text}"\n\nIt works like this:\n{{{{{{\n{sentences}\n}}}}}}\n'
    )


def enact(table, *rules, then="", text=PREVAILS):
    """Adopt them in one proposal, and take back its author's award. It is then just after 1d1h."""
    before = table.points["Alice"]
    proposal = table.adopt(
        f"Set Alice's points to {before}.\n\n" + "\n".join(beside(it, text) for it in rules) + f"\n{then}"
    )
    assert proposal["status"] == "adopted"
    assert [change for change in proposal["changes"] if change["outcome"] != "applied"] == []
    table.mail()


def does(table, player, words, **how):
    receipt = table.says(player, words, **how)
    assert "Done:" in receipt and "Failed:" not in receipt and "Unclear:" not in receipt, receipt
    return receipt


def fails(table, player, words, **how):
    receipt = table.says(player, words, **how)
    assert "Failed:" in receipt and "Done:" not in receipt, receipt
    return receipt


def points(table):
    """Of those who have any."""
    return {name: score for name, score in table.points.items() if score}


def value(table, name):
    return table.state["values"][name]


def told(table, to="list"):
    return " ".join(table.mail(to))
