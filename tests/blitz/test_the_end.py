"""Rule 119."""

import hashlib
import hmac


def test_the_most_points_win_and_what_is_unresolved_lapses(new_table):
    table = new_table(cycles=2)
    table.adopt("Repeal Rule 124.")
    table.propose("Give Bob 99 points.")
    table.says("Bob", "I vote FOR 2.")
    assert not table.at("47h59m").state["over"]
    assert "over" in table.at("48h").says("Frank", "I register.")
    assert (table.state["over"], table.state["winners"], table.proposal(2)["status"]) == (True, [], "lapsed")
    table.mail()
    assert "Alice wins" in table.at("48h5m").mail("list")[0]
    assert table.state["winners"] == ["Alice"]


def test_all_who_tie_win(new_table):
    assert new_table(cycles=1).at("1d5m").state["winners"] == ["Alice", "Bob", "Carol"]


def test_a_ruling_can_change_the_winner_until_the_result_is_final(new_table):
    table = new_table(cycles=1)
    table.rules("set Alice's points to 10.\nRuling: set Bob's points to 5.")
    table.at("30h").mail()
    table.rules("8 of Alice's points are undetermined.")
    assert any("Bob wins" in mail for mail in table.mail("list"))
    assert "final" in table.at("48h").rules("set Carol's points to 99.")
    assert table.state["winners"] == ["Bob"]


def test_the_seed_is_published_at_the_end_and_accounts_for_every_draw(new_table):
    table = new_table(cycles=1, seed="open sesame")
    table.says("Alice", 'I invoke judgement on the statement "Dice are fair."')
    assert table.view.seed_hash == hashlib.sha256(b"open sesame").hexdigest()
    assert not any("open sesame" in mail for mail in table.at("47h").mail())
    assert "open sesame" in table.at("49h").mail("list")[0]
    (draw,) = table.view.draws()
    place = int.from_bytes(hmac.digest(b"open sesame", draw["key"].encode(), "sha256")) % 2
    assert ["Bob", "Carol"][place] == table.case(1)["judge"]
