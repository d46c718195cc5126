import pytest

from tests.words.positions import WORDS, position


def test_a_person_is_welcomed_once(table):
    alice = table.player("Alice")
    assert (alice["racks"], alice["vlop"], alice["yaks"], len(alice["tiles"])) == ({"1": "E"}, 1, 300, 5)
    table.says("Alice", "I forfeit.")
    table.says("Alice", "I register as Alicia.")
    alicia = table.player("Alicia")
    assert (alicia["racks"], alicia["yaks"], alicia["tiles"]) == ({"4": "E"}, 0, "")


def test_a_leaver_is_awarded_nothing(table):
    table.says("Alice", "I buy 3 Tiles.\nI forfeit.\nI register as Alice.")
    assert table.player("Alice")["tiles"] == ""


def test_the_week_brings_tiles_and_yaks_in_one_message(table):
    table.at("5d23h").mail()
    table.at("6d")
    assert [(len(player["tiles"]), player["yaks"]) for player in table.state["players"].values()] == [(7, 400)] * 3
    [award] = [mail for mail in table.mail("list") if mail.startswith("Tiles for Alice, Bob, Carol")]
    assert award.count("(for the week)") == 3


@pytest.mark.parametrize(("held", "after"), [(10, 13), (11, 13), (13, 13), (9, 12)])
def test_the_hand_is_cut_to_ten_before_an_award(table, held, after):
    table.rules(f"set Alice's Tiles to {'Q' * held}.")
    table.says("Alice", "I buy 3 Tiles.")
    assert len(table.player("Alice")["tiles"]) == after
    assert ("First destroyed" in table.mail("list")[-1]) == (held > 10)


def test_a_message_cannot_spend_what_it_buys(table):
    table.rules("set Alice's Tiles to Q.")
    assert "you have 1" in table.says("Alice", "I buy 3 Tiles.\nI destroy 4 Tiles.")


def test_late_mail_leaves_draws_as_they_were(table):
    table.at("1h2m").says("Alice", "I buy 3 Tiles.")
    tiles = table.player("Alice")["tiles"]
    table.at("1h3m").says("Bob", "I buy 3 Tiles.", dated="1h")
    assert (table.player("Alice")["tiles"], len(table.player("Bob")["tiles"])) == (tiles, 8)


def test_racks_cost_more_and_more_and_numbers_are_never_reused(table):
    table.rules("set Alice's Yaks to 1000.")
    assert "costs 300 Yaks, not 200" in table.says("Alice", "I spend 200 Yaks to create a Rack.")
    assert "900 Yaks" in table.says("Alice", "I create a Rack.\nI buy another Rack for 600 Yaks.\nI create a Rack.")
    assert "Say which" in table.says("Alice", "I destroy my Rack.")
    assert "do not own" in table.says("Alice", "I destroy Rack 2.")
    assert "never changes hands" in table.says("Alice", "I give Rack 4 to Bob.")
    assert (table.player("Alice")["racks"], table.player("Alice")["yaks"]) == ({"1": "E", "4": "", "5": ""}, 100)
    table.says("Bob", "I destroy my Rack.")
    assert table.player("Bob")["racks"] == {"6": "E"}


@pytest.mark.parametrize(
    ("sentence", "left", "given"),
    [
        ("I give Bob my A Tile.", "JQQXZ", "A"),
        ("I give Bob an A and a Q, because he asked.", "JQXZ", "AQ"),
        ("I give both my Qs to Bob, as promised.", "AJXZ", "QQ"),
        ("I transfer two Q tiles to bob.", "AJXZ", "QQ"),
        ("I give Bob all my Tiles.", "", "AJQQXZ"),
        ("I give Bob 2 Tiles.", "AJQQXZ", ""),
        ("I give Bob three Qs.", "AJQQXZ", ""),
        ("I give Alice my A.", "AJQQXZ", ""),
        ("I give Dave my A.", "AJQQXZ", ""),
        ("I give Bob an A for effort.", "AJQQXZ", ""),
        ("I discard my X and Z Tiles, destroying them.", "AJQQ", ""),
        ("I trade in J, Q, Q, X and Z.", "A", ""),
        ("I exchange five Tiles (J, Q, Q, X, Z) for three new ones.", "A", ""),
        ("I buy 3 Tiles with JQQXZ.", "A", ""),
        ("I spend 5 Tiles to become eligible for 3 Tiles.", "AJQQXZ", ""),
        ("I trade Q, Q, X and Z for 3 Tiles.", "AJQQXZ", ""),
        ("I trade J, Q, Q, X and Z for 4 Tiles.", "AJQQXZ", ""),
    ],
)
def test_dealing_in_tiles(board, sentence, left, given):
    with position(board, "AJQQXZ") as game:
        game.says(sentence)
        assert (game.tiles(), game.tiles("Bob")) == (left, given)


@pytest.mark.parametrize(
    ("sentence", "left"),
    [
        ("I buy Tiles.", 220),
        ("I purchase three more Tiles for 80 Yaks.", 220),
        ("I pay the Tile Fee.", 220),
        ("I buy 3 Tiles, twice.", 140),
        ("I pay the Tile Fee three times.", 60),
        ("I pay the Tile Fee four times.", 300),
        ("I spend eighty Yaks on new Tiles.", 220),
        ("I spend 70 Yaks to buy 3 Tiles.", 300),
        ("I buy 6 Tiles.", 140),
        ("I buy 7 Tiles.", 300),
        ("I buy 6 Tiles for 80 Yaks.", 300),
        ("I pay the Rack Fee for a second Rack.", 0),
        ("I give all my Yaks to Bob.", 0),
        ("I give Bob 301 Yaks.", 300),
        ("I give Bob -5 Yaks.", 300),
        ("I destroy 1 Yak.", 299),
        ("I spend 50 Yaks.", 300),
    ],
)
def test_spending_yaks(board, sentence, left):
    with position(board, "") as game:
        [result] = game.says(sentence)
        assert (board.player("Alice")["yaks"], result.ok) == (left, left != 300)


@pytest.mark.parametrize(
    "ruling", ["set Alice's Tiles to 7.", 'set the Keyword of Rack 1 to "a b".', 'set the Keyword of Rack 9 to "a".']
)
def test_a_ruling_cannot_set_nonsense(table, ruling):
    before = table.state["players"]
    assert "Done:" not in table.rules(ruling)
    assert table.state["players"] == before


def test_a_nickname_of_several_words_names_a_rack(new_table):
    table = new_table(("Alice",), word_game=True, words=WORDS)
    table.says("Mary", 'I register as "Mary Ann".')
    table.rules("set Alice's Tiles to B, T.")
    table.says("Alice", "I add b to Mary Ann's Rack.\nI add t to the end of mary's Keyword.")
    assert table.player("Mary Ann")["racks"] == {"2": "bEt"}


def test_one_sentence_can_make_many_purchases(table):
    table.rules("set the Tile Fee to 1.")
    assert "That cost 200 Yaks" in table.says("Alice", "I buy 3 Tiles 200 times.")
    table.at("2h")
