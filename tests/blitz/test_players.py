"""Rules 107 to 109 and 117: joining, leaving and losing."""

import pytest


def test_a_newcomer_has_no_points_and_is_welcomed(table):
    assert "You are now a player, as Frank" in table.says("Frank", "I register.")
    assert table.points["Frank"] == 0
    assert any("Welcome" in mail and "I vote FOR" in mail for mail in table.mail("Frank"))


def test_joining_and_leaving_must_be_public(table):
    assert "Rule 107" in table.says("Frank", "I register.", private=True)
    assert "Rule 107" in table.says("Bob", "I forfeit.", private=True)
    assert list(table.points) == ["Alice", "Bob", "Carol"]


def test_joining_twice_does_nothing_and_rejoining_starts_again(table):
    table.rules("set Bob's points to 7.")
    assert "already a player" in table.says("Bob", "I register as Robert.")
    assert table.points["Bob"] == 7
    table.says("Bob", "I forfeit.")
    assert table.player("Bob") is None
    table.says("Bob", "I register.")
    assert table.points["Bob"] == 0


@pytest.mark.parametrize("wanted", ["alice", "AIice", "\u0410lice", "Al\u00edce", "Speaker"])
def test_a_confusing_nickname_is_made_distinct(table, wanted):
    receipt = table.says("Mallory", f'I register with the nickname "{wanted}".')
    assert "confusing" in receipt
    assert table.player(f"{wanted}-2")["address"] == "mallory@example.org"


def test_a_leavers_nickname_stays_eirs(table):
    table.says("Bob", "I forfeit.")
    table.says("Mallory", "I register as Bob.")
    assert table.player("Bob") is None


def test_a_nickname_is_never_an_address(table):
    table.says("Frank", "I register.", headers={"From": '"frank@example.org" <frank@example.org>'})
    assert table.player("frank")


@pytest.mark.parametrize("twin", ["BOB@Example.ORG", "bob+second@example.org"])
def test_a_person_is_an_address_however_it_is_spelt(table, twin):
    table.says("Bob", "I register as Robert.", headers={"From": twin})
    assert len(table.points) == 3


def test_a_player_can_add_an_address(table):
    table.propose("Repeal Rule 124.")
    with table.speaker.transaction():
        assert table.speaker.add_address("bob@example.org", "work@example.org", table.now, primary=True)
        assert not table.speaker.add_address("carol@example.org", "work@example.org", table.now, primary=False)
    table.says("Work", "I vote FOR 1.")
    assert table.proposal(1)["votes"] == {"Bob": "for"}
    assert table.player("Bob")["address"] == "work@example.org"


def test_a_loser_cannot_return(table):
    table.adopt("Carol loses the game.")
    assert "Rule 109" in table.says("Carol", "I register as Caroline.")
    assert list(table.points) == ["Alice", "Bob"]


def test_points_cannot_be_given_away(table):
    table.rules("set Bob's points to 7.")
    assert "Rule 117" in table.says("Bob", "I give Carol 3 points.")
    assert table.points == {"Bob": 7, "Alice": 0, "Carol": 0}


def test_a_player_can_be_named_by_a_word_of_eir_nickname_if_no_other_has_it(table):
    table.says("Dmitri", "I register.", headers={"From": '"Petrov, Dmitri" <dmitri@example.org>'})
    table.says("Chloe", 'I register as "Chlo\u00e9 Petrov".')
    table.rules("give Dmitri 1 point.\nRuling: give Chloe 2 points.\nRuling: give Petrov 4 points.")
    assert (table.points["Dmitri Petrov"], table.points["Chlo\u00e9 Petrov"]) == (1, 2)


@pytest.mark.parametrize("attempt", ["I withdraw proposal 1.", "I retract my proposal.", "I change my nickname to Bo."])
def test_what_newcomers_expect_to_be_allowed_is_refused_aloud(table, attempt):
    assert "No rule allows" in table.says("Bob", attempt)


def test_a_sentence_of_two_words_run_together_trips_no_rule(new_table):
    table = new_table(word_game=True)
    table.says("Bob", "I spend>A. I change\ufffd\ufffd.")
    assert table.view.troubled_rules() == []
