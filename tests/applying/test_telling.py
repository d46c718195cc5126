"""What receipts and posts say of applications."""


def test_the_word_game_does_not_take_a_setting_for_a_move(new_table):
    table = new_table(word_game=True)
    table.adopt('Enact a rule reading "Whoever feels like it may wander."')
    assert "Application 1" in table.says("Bob", 'Under Rule 136, I set my Camp to "Ford".')
    assert table.player("Bob")["properties"] == {"Camp": "Ford"}
    assert "Application 2" in table.says("Bob", "Under Rule 136, I trade 2 Yaks for 1 point.")
    assert "Rack" not in table.says("Bob", "Under Rule 136, I set my Camp to whatever suits.")
    assert "Say only" not in table.says("Bob", "Under Rule 136, I buy 9000 Tiles.")


def test_a_roll_is_shown_with_all_its_dice(game):
    assert "Draw 1, 3d6 for Bob" in game.says("Bob", "Under Rule 125, I gain 3d6 points.")


def test_a_loss_below_zero_is_told_in_the_receipt_and_the_listing(game):
    assert "below zero" not in game.says("Alice", "Under Rule 125, I lose 10 points.")
    assert "takes Bob below zero, to -2 Figs" in game.says("Bob", "Under Rule 125, I lose 2 Figs.")
    assert "below zero" not in game.says("Bob", "Under Rule 125, I gain 1 Fig.")
    (post,) = game.at("49h").mail("list")
    assert (post.count("below zero"), post.count("is upheld if nobody challenges")) == (1, 1)


def test_a_withdrawal_is_blamed_for_what_it_changed_and_no_more(game):
    game.says("Alice", "Under Rule 125, I gain 3 points.")
    game.mail()
    game.wait(60).says("Alice", "I withdraw application 1.\nUnder Rule 125, I gain 50 points.")
    mail = " ".join(game.mail())
    assert "Alice's points: was 13, now 10." in mail
    assert "The withdrawal of application 1 has changed what this message did" in mail
    assert "trust" not in mail


def test_a_loss_of_trust_is_told_when_it_happens(game):
    game.says("Bob", "Under Rule 125, I gain 3 points.")
    game.says("Carol", "I challenge application 1.")
    assert "The challenge to application 1 has changed" in game.mail("Bob")[-1]
    assert "Bob loses trust until 2027-01-09" in game.says("Bob", "I withdraw application 1.")
    assert "Bob loses trust until 2027-01-09" in game.mail("list")[-1]


def test_one_that_waits_is_not_warned_of_an_end_that_is_far_off(game):
    receipt = game.says("Bob", "Under Rule 125, I repeal Rule 124.")
    assert "It waits" in receipt and "set to end" not in receipt


def test_the_weekly_report_only_numbers_the_open_ones(game):
    game.at("5d1h").says("Bob", "Under Rule 125, I gain 43 points.")
    posts = " ".join(game.at("6d1h").mail("list"))
    assert posts.count("I gain 43 points") == 1
    assert "Application 1: standing" in posts


def test_the_receipt_for_prose_says_first_how_to_play_it(table):
    prose = 'Enact a rule reading "Whoever would rather nap may do so. Naps refresh the weary, as all agree."'
    receipt = table.propose(prose)
    assert receipt.index("played by hand") < receipt.index("cannot follow 2 sentences")
    assert "slip" not in receipt and "could come" not in receipt
    preview = table.says("Bob", f"Preview\n\nI submit the following proposal:\n{{\n{prose}\n}}", private=True)
    assert "cannot follow this" in preview
