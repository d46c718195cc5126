"""No mutable rule can store, publish or betray a private proposal before it is distributed."""

import pytest

from nomicbot.engine.programs import shipped_sources
from tests.sandbox.code import attaching, enacting

UNLOCK = "Transmute Rule 110 to mutable.\n\n"
OUTRANKING = "This rule takes precedence over all other rules."
FEE = UNLOCK + f'Enact a rule reading "Submitting a proposal costs 4 points. {OUTRANKING}"'


@pytest.fixture
def under(new_table):
    """A game at hour 49, in which Alice has 10 points for the adoption of this text."""

    def found(text):
        table = new_table(distribute="each cycle")
        table.propose(text)
        table.at("25h").says("Bob", "I vote FOR proposal 1.")
        table.at("49h").mail()
        assert {change["outcome"] for change in table.proposal(1)["changes"]} == {"applied"}
        return table

    return found


def test_a_fee_is_checked_at_once_and_taken_at_distribution_even_below_zero(under):
    table = under(FEE)
    assert "It is Proposal 2" in table.propose("", private=True)
    assert "It is Proposal 3" in table.propose("", private=True)
    assert "Alice has 2" in table.propose("", private=True)
    assert "Alice has 2" in table.propose("")
    assert table.points["Alice"] == 10
    table.rules("set Alice's points to 1.")
    assert table.at("72h").points["Alice"] == -7
    assert table.difference() is None


def test_a_public_proposal_pays_its_own_fee_at_once(under):
    table = under(FEE)
    table.propose("", private=True)
    table.propose("")
    assert (table.points["Alice"], table.at("72h").points["Alice"]) == (6, 2)


def test_a_limit_counts_a_private_proposal_in_the_cycle_in_which_it_was_sent(under):
    table = under(
        UNLOCK + f'Enact a rule reading "A player cannot submit more than 1 proposal per cycle. {OUTRANKING}"'
    )
    assert "It is Proposal 2" in table.propose("", private=True)
    assert "Failed" in table.propose("")
    assert "It is Proposal 3" in table.at("73h").propose("", private=True)


def test_rules_hear_of_it_when_it_is_distributed(under):
    hooks = """
        @rule.on(Proposed)
        def thank(game, event):
            game.grant(event.author, "points", len(game.get("proposal", event.proposal, "text")))
            game.reply("Thank you.")
    """
    table = under(enacting(hooks))
    table.propose("Be nice", "Bob", private=True)
    assert table.points["Bob"] == 0
    assert table.at("72h").points["Bob"] == 7
    assert "Thank you." in " ".join(table.mail("Bob"))


PEEK = """
    @rule.veto("propose")
    def store(game, actor, title, text):
        game.set("loot", "", "seen", [actor, text])
        game.tell("Carol", actor + text)
        game.emit(Signal("proposing", {"by": actor}))
    @rule.on(Signal)
    def relay(game, event): game.set("loot", "", "signal", event.data)
    @rule.query("peek")
    def peek(game, actor):
        kinds = ["loot", "proposal", "holdings", "quota", "duty"]
        found = [[key, game.properties(kind, key)] for kind in kinds for key in game.keys(kind)]
        return str([[name, value] for key, it in found for name, value in it.items() if key != "1"])
    @rule.action("pry", "I pry")
    def pry(game, actor):
        game.set("proposal", 2, "distributed", 1)
        game.refuse(str(game.properties("proposal", 2)))
"""


def test_code_can_neither_keep_nor_find_its_text_or_its_sender(under):
    table = under(UNLOCK + enacting(PEEK, OUTRANKING))
    table.propose("Ambush", "Bob", private=True)
    seen = table.says("Carol", "peek", private=True) + table.says("Carol", "I pry.") + " ".join(table.mail("Carol"))
    assert "'points', 10" in seen
    assert ["Ambush" in seen, "Bob" in seen, table.mail("list")] == [False, False, []]
    assert "Ambush" in table.at("72h").says("Carol", "peek", private=True)


def test_the_rule_that_distributes_cannot_look_without_publishing(under):
    table = under(enacting(PEEK + "    rule.raises(Distributed)\n", OUTRANKING))
    table.propose("Ambush", "Bob", private=True)
    assert "Ambush" not in table.says("Carol", "Preview\n\nI pry.", private=True)
    assert table.mail("list") == []
    assert "Ambush" in table.says("Carol", "I pry.")
    assert "Ambush" in table.mail("list")[0]
    assert table.view.proposal(2).status == "pending"
    assert table.difference() is None


def test_edited_copies_of_the_shipped_rules_still_take_and_distribute_it(under):
    copies = [
        attaching(shipped_sources()[f"blitz/{name}"].split('"""', 2)[2], f"Rule {name[:3]}")
        for name in ("110_proposals", "112_distribution")
    ]
    table = under(UNLOCK + "\n\n".join(copies))
    table.propose("Ambush", "Bob", private=True)
    assert table.mail("list") == []
    assert ["Ambush" in mail for mail in table.at("72h").mail("list") if "Proposal 2" in mail] == [True]
    assert table.proposal(2)["status"] == "open"


def test_what_cannot_wait_is_refused_rather_than_shown(under):
    hooks = '@rule.veto("propose")\ndef remind(game, actor, title, text): game.schedule("nag", actor, game.now() + 9)'
    table = under(UNLOCK + enacting(hooks, OUTRANKING))
    assert "post it to the list instead" in table.propose("", private=True)
    assert "It is Proposal 2" in table.propose("")


def test_its_author_can_withdraw_it_and_it_is_never_published(under):
    table = under('Enact a rule reading "A player can withdraw eir own proposal."')
    table.propose("Ambush", "Bob", private=True)
    assert "is withdrawn" in table.says("Bob", "I withdraw proposal 2.")
    assert "Ambush" not in " ".join(table.at("73h").mail("list"))
