"""Declared verbs, their terms and their receipts."""

from benchmarks.language import RULE
from nomicbot.engine.language.scope import Scope
from tests.language.playing import DAY, HOUR, does, enact, fails, points, told, value

TRAVEL = """Town, Forest and Far Shore are Places. Each player has a Location, which is a Place, at first Town.
A player can travel to a Place (the goal), if e has at least 0 points and the goal is not eir Location,
by paying 2 points: set eir Location to the goal."""


def test_a_receipt_says_what_changed_and_a_refusal_the_part_that_was_false(table):
    enact(table, TRAVEL, then="Bob gains 3 points.")
    receipt = does(table, "Bob", "I travel to the far shore because it is sunny.")
    assert "Bob: -2 points." in receipt and "Bob's Location is now Far Shore." in receipt
    refusal = fails(table, "Bob", "I travel to Far Shore.")
    assert "Location" in refusal and "at least 0" not in refusal and "(Rule 125)" in refusal
    assert "takes 2 points, and Bob has 1" in fails(table, "Bob", "I travel to Town.")


def test_a_near_miss_is_pointed_out_and_talk_is_not(table):
    enact(table, TRAVEL + " A player can sing some text: e gains 1 point.", then="Bob gains 9 points.")
    assert "Nothing is called Narnia" in table.says("Bob", "I travel to Narnia.")
    assert "I travel to PLACE." in table.says("Bob", "I travel.")
    assert 'I sing "TEXT".' in table.says("Bob", "I sing hello.")
    assert table.says("Bob", "I intend to travel to Forest.") == ""
    assert "must be posted" in fails(table, "Bob", "I travel to Forest.", private=True)
    assert points(table) == {"Bob": 9}


def test_an_argument_can_be_an_option_a_number_or_a_thing_by_its_number(table):
    enact(
        table,
        """There are 2 Plots. Each Plot has a crop, which is one of wheat and barley. Each Plot has a size (a number).
        A player can sow a Plot with one of wheat and barley (the seed): set its crop to the seed.
        A player can widen a Plot by a number (the extent): increase its size by the extent.""",
    )
    does(table, "Bob", "I sow Plot 2 with Barley. I widen 2 by seven.")
    assert "not one of wheat, barley" in fails(table, "Bob", "I sow Plot 1 with rye.")
    assert "no Plot 3" in fails(table, "Bob", "I widen 3 by 1.")
    assert table.state["things"]["Plot 2"]["properties"] == {"crop": "barley", "size": 7}


def test_the_first_grant_that_fits_is_the_one_that_is_done(table):
    enact(
        table,
        "Monk is a status. A Monk can pray: e gains 10 points. A player can pray: e gains 1 point.",
        then="Bob becomes a Monk.",
    )
    does(table, "Bob", "I pray.")
    does(table, "Carol", "I pray.")
    assert points(table) == {"Bob": 10, "Carol": 1}


def test_a_declared_verb_can_share_its_word_with_one_of_the_games_own(table):
    enact(table, "A player can vote another player (the castaway) off, once: the castaway loses 1 point.")
    does(table, "Bob", "I vote Carol off.")
    assert points(table) == {"Carol": -1}


def test_an_act_is_not_in_the_history_that_its_own_effects_see(table):
    enact(
        table,
        """A player can dig: if e has not dug today: e gains 1 point.
        When a player digs, if e has dug at least 3 times: e gains 10 points.""",
    )
    does(table, "Bob", "I dig. I dig. I dig.")
    assert points(table) == {"Bob": 11}


def test_a_preview_changes_nothing_and_shows_no_draw(table):
    enact(table, "A player can gamble: e gains 1d1000 points.")
    assert "depends on a draw" in table.says("Bob", "Preview\n\nI gamble.", private=True)
    assert points(table) == {}


def test_a_day_is_counted_from_the_start_whatever_the_cycle(new_table):
    table = new_table(cycle="10 hours")
    enact(
        table,
        """The Age is a number. When a day starts: increase the Age by 1.
        A player can pray, once per day: e gains 1 point.""",
    )
    does(table.at("23h"), "Bob", "I pray.")
    assert "once per day" in fails(table, "Bob", "I pray.")
    does(table.at("24h"), "Bob", "I pray.")
    assert value(table.at("5d1h"), "Age") == 5


def test_a_sealed_act_is_checked_again_and_published_at_the_end(table):
    enact(
        table,
        """A player can bid some points (the offer), secretly, by paying (the offer) points.
        A player can squander: e loses 5 points.""",
        then="Each player gains 5 points.",
    )
    does(table, "Bob", "I bid 5 points.", private=True)
    does(table, "Carol", "I bid 4 points.", private=True)
    fails(table, "Alice", "I bid 6 points.", private=True)
    assert "I bid 4 points" in table.says("Carol", "status", private=True)
    assert "bid" not in table.says("Alice", "status", private=True)
    does(table, "Bob", "I squander.")
    assert told(table) == ""
    notice = told(table.at("2d"))
    assert 'Carol: "I bid 4 points"' in notice and "failed" in notice
    assert points(table) == {"Alice": 5, "Carol": 1}


def test_terms_can_be_put_on_the_action_of_a_rule_with_code(new_table):
    table = new_table(word_game=True)
    enact(
        table,
        """A player can give Yaks only once per cycle. When a player gives Yaks: e gains 1 point.
        A player cannot destroy Yaks.""",
    )
    does(table, "Bob", "I give Carol 5 Yaks.")
    assert "once per cycle" in fails(table, "Bob", "I give Carol 5 Yaks.")
    fails(table, "Bob", "I destroy 5 Yaks.")
    assert points(table) == {"Bob": 1}


def test_a_player_can_be_made_eligible_for_tiles(new_table):
    table = new_table(word_game=True)
    enact(table, "A player can beg: e becomes eligible for 2 Tiles; e gains points equal to eir number of Tiles.")
    held = len(table.player("Bob")["tiles"])
    does(table, "Bob", "I beg.")
    assert (len(table.player("Bob")["tiles"]), points(table)) == (held + 2, {"Bob": held})


def test_the_word_games_things_can_be_read(new_table):
    table = new_table(word_game=True)
    table.rules('set the Keyword of Rack 2 to "EARTH".')
    enact(
        table,
        """A player can admire a Rack: the owner of that Rack gains points equal to the number of characters
        in its Keyword; e gains (the VLOP of the owner of that Rack) Yaks.""",
    )
    yaks = table.player("Carol")["yaks"]
    does(table, "Carol", "I admire Rack 2.")
    assert (points(table), table.player("Carol")["yaks"]) == ({"Bob": 5}, yaks + 5)


def test_a_leaver_drops_out_of_lists_properties_and_statuses(table):
    enact(
        table,
        """The Queue is a list of players. Each player has a patron (a player). Chair is an office.
        When a player leaves: eir patron gains 3 points.""",
        then="Add the players to the Queue.\n\nSet the patron of Alice to Bob.\n\n"
        "Set the patron of Bob to Carol.\n\nBob becomes the Chair.",
    )
    does(table, "Bob", "I forfeit.")
    does(table, "Bob", "I register as Bob.")
    assert value(table, "Queue") == ["Alice", "Carol"]
    assert [table.player(name)["properties"]["patron"] for name in ("Alice", "Bob")] == [None, None]
    assert (table.player("Bob")["statuses"], points(table)) == ([], {"Carol": 3})


def test_posts_from_before_the_rule_and_mere_talk_count(table):
    table.wait(HOUR).says("Bob", "Lovely weather.")
    enact(
        table,
        """When a cycle starts: each player who has not posted in the last 47 hours loses 1 point.
        The Chatter is a number. When a player posts: increase the Chatter by 1.""",
    )
    table.at("47h30m").says("Bob", "Is anyone there?", private=True)
    assert points(table.at("2d")) == {"Alice": -1, "Bob": -1, "Carol": -1}
    table.says("Carol", "Still here.")
    table.wait(HOUR).says("Bob", "Me too.", dated="2d58m")
    assert points(table.wait(DAY)) == {"Alice": -2, "Bob": -1, "Carol": -1}
    assert value(table, "Chatter") == 2


def test_rules_that_a_message_does_not_concern_are_not_run(table, monkeypatch):
    enact(table, *(RULE.format(word) for word in ("ba", "ko", "mi")))
    table.propose("Repeal Rule 124.")
    charge, run = Scope.charge, set()
    monkeypatch.setattr(Scope, "charge", lambda self, *cost: run.add(self.rule) or charge(self, *cost))
    does(table, "Bob", "I vote FOR proposal 2. I konk Carol.")
    assert run - {0} == {126}


def test_late_mail_is_played_in_its_place(table):
    enact(
        table,
        """A Ticket is a kind of thing. Each Ticket has an owner (a player).
        A player can gamble: create a Ticket whose owner is em; after 1 hour: e gains 1d100 points.""",
    )
    does(table.at("30h30m"), "Bob", "I gamble.")
    does(table.at("30h31m"), "Carol", "I gamble.", dated="30h28m")
    owners = {name: it["properties"]["owner"] for name, it in table.state["things"].items()}
    assert owners == {"Ticket 1": "Bob", "Ticket 2": "Carol"}
    assert list(points(table.at("31h29m"))) == ["Carol"]


def test_a_chance_says_whether_it_came_up(table):
    enact(
        table, "A player can raid: with a 100% chance: e gains 1 point. A player can fish: with a 0% chance: e leaves."
    )
    assert "The 100% chance came up." in does(table, "Bob", "I raid.")
    assert "The 0% chance missed" in does(table, "Bob", "I fish.")


def test_a_private_vote_is_refused_where_votes_are_public(table):
    enact(table, "Bob can vote on a proposal only in public.")
    table.propose("Repeal Rule 124.")
    assert "only in public" in fails(table, "Bob", "I vote FOR proposal 2.", private=True)
    does(table, "Carol", "I vote FOR proposal 2.", private=True)
    does(table, "Bob", "I vote FOR proposal 2.")


def test_a_vote_by_default_is_not_private(table):
    enact(table, "Bob can vote on a proposal only in public. When a proposal closes: Bob votes against it.")
    table.propose("Repeal Rule 124.")
    table.says("Alice", "I vote FOR proposal 2.")
    assert table.at("3d").state["proposals"]["2"]["status"] == "rejected"


def test_a_verb_for_rules_only_can_be_applied_by_hand(table):
    enact(table, "To implement a proposal: nothing happens. When a player implements a proposal: e gains 1 point.")
    table.says("Bob", "I implement proposal 1.")
    assert points(table) == {}
    table.says("Bob", "Under Rule 125, Bob implements proposal 1.")
    assert table.at("4d").points["Bob"] == 1
