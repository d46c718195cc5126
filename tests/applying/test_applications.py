import pytest


def statuses(game):
    return [it["status"] for it in game.state["applications"].values()]


def test_a_harmless_one_stands_is_listed_and_is_upheld_by_silence(game):
    assert "It is Application 1" in game.says("Bob", "Under Rule 125, I gain 43 points.")
    assert (game.points["Bob"], game.mail("list")) == (43, [])
    (post,) = game.at("49h").mail("list")
    assert "Application 1, by Bob under Rule 125" in post
    assert "43" in post
    assert statuses(game.at("71h")) == ["standing"]
    assert "has been settled" in game.at("72h").says("Carol", "I challenge application 1.")
    assert statuses(game) == ["upheld"]
    assert game.at("5d").mail("list") == []


def test_it_adds_no_post_to_a_day_with_a_distribution(new_table):
    game = new_table(distribute="each cycle")
    game.propose('Enact a rule reading "Be kind, and be rewarded for it."')
    game.at("25h").says("Bob", "I vote FOR 1.")
    game.at("50h").says("Bob", "Under Rule 125, I gain 3 points.")
    game.propose("Repeal Rule 124.")
    game.mail()
    (post,) = game.at("73h").mail("list")
    assert post.startswith("Distribution")
    assert "Application 1, by Bob" in post


@pytest.mark.parametrize(
    ("words", "number", "text"),
    [
        ("I repeal Rule 118.", 118, None),
        ('I amend Rule 114 by replacing "20%" with "35%".', 114, "35%"),
        ('I enact a rule reading "Bob is splendid."', 127, "Bob is splendid."),
    ],
)
def test_a_rule_change_waits_and_is_credited_to_its_application(game, words, number, text):
    before = game.rule(number)
    assert "It waits" in game.says("Bob", f"Under Rule 125, {words}")
    assert game.at("71h").rule(number) == before
    after = game.at("72h").rule(number)
    assert after is None if text is None else text in after["text"]
    assert "under Application 1" in game.says("Carol", f"rule {number}", private=True)


def test_what_it_sets_off_decides_whether_it_waits(new_game):
    game = new_game(more='Enact a rule reading "A player with fewer than 0 points loses the game."')
    game.says("Bob", "Under Rule 125, Carol loses 1 point.\nUnder Rule 125, Alice loses 1 point.")
    assert (statuses(game), game.points) == (["waiting", "standing"], {"Alice": 9, "Bob": 0, "Carol": 0})
    assert game.at("73h").player("Carol") is None


@pytest.mark.parametrize(
    "words",
    [
        "Under Rule 114, I gain 1 point.",
        "Under Rule 101, I gain 1 point.",
        "Under Rule 126, I gain 1 point.",
        "Under Rule 199, I gain 1 point.",
        "Under Proposal 1, I gain 1 point.",
        "Under Rule 125, Bob votes against proposal 2.",
        'Under Rule 125, tell Carol "Psst".',
        "Under Rule 125, I repeal Rule 109.",
        "Under Rule 125, I gain 1 point and repeal Rule 109.",
        "Under Rule 125, I transmute Rule 109.",
        "Under Rule 125, I gain 2 Acorns and pay Bob 50 points.",
        "Under Rule 125, I do whatever seems best.",
    ],
)
def test_what_fails_when_posted_has_no_number_and_changes_nothing(game, words):
    game.propose("Repeal Rule 124.")
    before = game.state
    assert "Failed" in game.says("Alice", words)
    assert game.state == before


def test_citing_a_rule_in_talk_or_before_an_action_makes_no_application(game):
    assert game.says("Bob", "Under Rule 114, quorum is a fifth of us, which is silly.") == ""
    game.propose("Repeal Rule 124.")
    assert "Vote FOR" in game.says("Bob", "Under Rule 113, I vote FOR proposal 2.")
    game.says("Alice", "Under Rule 126, I give Bob 3 points.")
    assert (statuses(game), game.points["Bob"]) == ([], 3)


def test_a_new_name_takes_its_type_from_its_use_and_goes_with_the_rule(game):
    receipt = game.says("Bob", 'Under Rule 125, I gain 3 Acorns, become a Monk and set my Location to "C4".')
    assert all(name in receipt for name in ("Acorn", "Monk", "Location", "new"))
    assert "Acorn" in game.says("Carol", "Under Rule 125, I gain 2 Acorms.")
    assert "Failed" in game.says("Carol", "Under Rule 125, I increase my Location by 1.")
    bob = game.player("Bob")
    assert (bob["assets"], bob["statuses"], bob["properties"]) == ({"Acorn": 3}, ["Monk"], {"Location": "C4"})
    game.at("73h").adopt("Repeal Rule 125.")
    assert game.player("Bob")["properties"] == {}


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("I gain 3 points for shaking the Oak.", 3),
        ("I gain 3 points (for shaking the Oak).", 3),
        ("I gain 3 points, as rolled in draw 2.", 3),
        ("I gain 3 points because I helped Carol.", 3),
        ("I gain 3 points, for ten coffees.", 3),
        ("I gain 3 points for ENKI last week.", 3),
        ("I gain 3 points for 2 points.", 0),
        ("I gain 3 points for Carol.", 0),
        ("I gain 3 points for now.", 0),
        ("I gain 3 points (if Carol agrees).", 0),
        ("I gain 3 points from the purse of Alice.", 0),
        ("I gain 3 points for a week.", 0),
        ("I gain 3 points as soon as Carol agrees.", 0),
    ],
)
def test_a_reason_is_passed_over_unless_it_might_govern(game, words, points):
    game.says("Bob", f"Under Rule 125, {words}", headers={"Subject": "My poem"})
    assert game.points["Bob"] == points


@pytest.mark.parametrize("words", ["set the Tile Fee to 40", "set the tile fee to 40", "each player gains 2 Tiles"])
def test_no_copy_is_made_of_what_code_keeps(new_table, words):
    table = new_table(word_game=True)
    table.adopt('Enact a rule reading "Be fair."')
    receipt = table.says("Bob", f"Under Rule {max(map(int, table.state['rules']))}, {words}.")
    assert "Failed" in receipt
    assert "Application 1" not in receipt


def test_things_and_offices_can_be_new_too(game):
    game.says("Bob", 'Under Rule 125, I become the Mayor and create a Boat called "Nutshell".')
    game.says("Carol", "Under Rule 125, I become the Mayor and set the owner of Boat 1 to me.")
    assert game.state["things"]["Boat 1"]["properties"] == {"name": "Nutshell", "owner": "Carol"}
    assert [game.player(name)["statuses"] for name in ("Bob", "Carol")] == [[], ["Mayor"]]
    assert "Say only what changes" in game.says("Bob", "Under Rule 125, I wander to the Brook.")


@pytest.mark.parametrize(
    ("words", "answer"),
    [("a six-sided die for luck", "1d6"), ("two dice", "2d6"), ("a d20 + 1", "1d20+1"), ("some dice", "Unclear")],
)
def test_dice_as_people_name_them(game, words, answer):
    assert answer in game.says("Bob", f"I roll {words}.")


@pytest.mark.parametrize("words", ["two dice and gain the total minus 1 points", "2d6, and gain that many points"])
def test_a_cited_roll_whose_result_is_used_is_an_application(game, words):
    game.says("Bob", f"Under Rule 125, I roll {words}.")
    assert game.player("Bob")["points"] > game.player("Carol")["points"]


def test_a_cited_roll_alone_is_a_draw(game):
    receipt = game.says("Bob", "Under Rule 125, I roll 2d6 for luck.")
    assert "Draw 1" in receipt
    assert "pplication" not in receipt


def test_five_a_cycle_and_a_hint_on_the_third_alike(game):
    receipts = [game.says("Bob", "Under Rule 125, I gain 2 points.") for _ in range(6)]
    assert ["works like this" in receipt for receipt in receipts] == [False, False, True, False, False, False]
    assert "5 applications a cycle" in receipts[5]
    sentence = receipts[2].partition("propose: ")[2].partition("}")[0] + "}"
    game.adopt(sentence)
    game.says("Carol", "I claim.")
    assert game.points["Carol"] == 2


def test_a_verb_of_a_rule_played_by_hand_earns_one_hint_a_cycle(game):
    assert 'post "Under Rule 125,"' in game.says("Bob", "I put things right.")
    assert game.says("Bob", "I put things right.") == ""
    assert game.says("Carol", "I have a headache. I juggle.") == ""


def test_an_application_answers_a_proposals_question_once(game):
    game.adopt("Whoever wrote Monday's limerick gets 4 points.")
    game.says("Carol", "Under Proposal 2, I gain 4 points.")
    game.says("Bob", "Under Proposal 2, I gain 4 points.")
    game.at("4d1h")
    assert (statuses(game), game.state["questions"]) == (["upheld", "struck"], {})
    assert (game.points["Carol"], game.points["Bob"]) == (4, 0)


def test_a_forecast_shows_nothing_of_sealed_ballots(new_game):
    told = []
    for choice in ("FOR", "AGAINST"):
        game = new_game()
        game.propose("Repeal Rule 124.")
        game.says("Carol", f"I vote {choice} 2.", private=True)
        told.append(game.says("Bob", "Under Rule 125, adopt proposal 2."))
    assert told[0] == told[1]
    assert "It waits" in told[0]


def test_draws_are_numbered_published_and_never_given_back(game):
    assert "Draw 1" in game.says("Bob", "Under Rule 125, I gain 1d6 points and pay Carol 50 points.")
    assert "Draw 2" in game.says("Bob", "Under Rule 125, I gain 1d900 points.")
    assert "cannot be withdrawn" in game.says("Bob", "I withdraw application 1.")
    assert "Draw" not in game.says("Carol", "Preview\n\nI roll 2d6.", private=True)
    rolls = [game.says("Carol", f"I roll {dice}d6.") for dice in range(1, 7)]
    assert ["Draw" in roll for roll in rolls] == [True] * 5 + [False]
    (post,) = game.at("49h").mail("list")
    assert "1. Bob under Rule 125" in post
    assert "7. Carol, 5d6" in post


def test_history_and_the_site_lead_to_the_application(game):
    from nomicbot.web.site import Site

    game.says("Bob", "Under Rule 125, I gain 3 points.")
    assert "Rule 125, on Application 1" in game.says("Bob", "history", private=True)
    with game.speaker.transaction():
        site = Site(game.store, live=False)
        assert "applications/1.html" in site.page("players/bob.html").links & site.page("rules/125.html").links
        links = site.page("applications/1.html").links
    assert "rules/125.html" in links
    assert any(link.startswith("archive/") for link in links)


def test_bare_numbers_answer_the_applications_that_are_open(game):
    game.says("Bob", "Under Rule 125, I gain 3 points.\nUnder Rule 125, I gain 4 points.")
    game.says("Carol", "Bob got there second. I challenge 1 and 2, no luck for you")
    assert statuses(game) == ["challenged", "challenged"]
