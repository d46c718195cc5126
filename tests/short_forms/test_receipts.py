"""What players are told of the things that short forms do."""

from tests.short_forms.test_play import enact

HATS = "Hats are a currency. Each player starts with 5 Hats. A player can give Hats to another player by announcement."


def hats(table, name):
    return table.player(name)["assets"].get("Hat", 0)


def test_a_gift_of_all_is_made_and_one_of_no_stated_size_is_refused(new_table):
    table = new_table()
    enact(table, HATS)
    assert "given as a number" in table.says("Alice", "I give my Hat to Bob.")
    assert "given as a number" in table.says("Alice", "I give Bob some of my Hats.")
    table.says("Alice", "I give Bob 2 of my Hats.")
    assert hats(table, "Bob") == 7
    table.says("Alice", "I give Carol all my Hats.")
    assert (hats(table, "Alice"), hats(table, "Carol")) == (0, 8)


def test_several_lots_are_refused_at_their_whole_price(new_table):
    table = new_table()
    enact(table, f"{HATS} A player can spend 3 Hats to gain 2 points.")
    assert "takes 6 Hats, and Carol has 5" in table.says("Carol", "I spend 6 Hats to gain 4 points.")


def test_a_status_that_an_event_gives_is_announced_once(new_table):
    table = new_table()
    enact(table, "When a proposal is rejected, its author becomes a Pariah.")
    for until, told in (("3d", 1), ("5d", 0)):
        table.mail()
        table.propose("Repeal Rule 124.", "Bob")
        assert " ".join(table.at(until).mail("list")).count("Bob is now a Pariah.") == told
