"""Motions and elections."""

from tests.language.playing import DAY, does, enact, fails, points, told


def statuses(table):
    return [motion["status"] for motion in table.state["motions"].values()]


def test_a_word_in_reply_to_the_notice_answers_it(table):
    enact(table, "A player can feast, with 1 support: e gains 1 point.")
    assert "motion 1" in does(table, "Bob", "I feast.")
    notice = table.store.outbox.latest(1)[0]
    assert "support of 1 other player" in notice.body
    table.says("Carol", "Support.", headers={"Subject": f"Re: {notice.subject}", "In-Reply-To": notice.message_id})
    assert (statuses(table), points(table)) == (["done"], {"Bob": 1})
    assert "Bob: +1 point." in told(table)


def test_every_term_must_be_met(table):
    enact(table, "A player can feast, with 1 support, without objection: e gains 1 point.")
    for _ in range(3):
        does(table, "Bob", "I feast.")
    does(table, "Carol", "I support motion 1. I support motion 2.")
    does(table, "Alice", "I object to motion 2.")
    assert statuses(table) == ["open", "failed", "open"]
    assert statuses(table.wait(DAY)) == ["done", "failed", "lapsed"]


def test_one_confirmation_of_several_will_do_and_each_needs_all(table):
    enact(
        table,
        """A player can recite, if another player confirms "it scans".
        A player can boast, if each player confirms "it is so".""",
    )
    does(table, "Bob", "I recite. I boast. I recite.")
    does(table, "Carol", "I refuse motion 1. I confirm motion 2. I refuse motion 3.")
    assert statuses(table) == ["open"] * 3
    does(table, "Alice", "I confirm motion 1. I confirm motion 2. I refuse motion 3.")
    assert statuses(table) == ["done", "done", "failed"]


def test_a_mover_consents_by_moving_and_a_vacant_office_cannot(table):
    enact(table, "Chair is an office. A player can feast, with the consent of the Chair: e gains 1 point.")
    assert "there is none" in fails(table, "Bob", "I feast.")
    table.rules("Bob becomes the Chair.")
    does(table, "Bob", "I feast.")
    assert (statuses(table), points(table)) == (["done"], {"Bob": 1})


def test_only_the_mover_withdraws_and_a_repeal_ends_a_motion(table):
    enact(table, "A player can feast, with 2 support, within 5 days.")
    does(table, "Bob", "I feast.")
    fails(table, "Carol", "I withdraw motion 1.")
    assert "I feast" in table.says("Carol", "status", private=True)
    table.adopt("Repeal Rule 125.")
    assert statuses(table) == ["lapsed"]


def test_the_games_own_verbs_can_need_a_motion(table):
    enact(table, "A person can join only with 1 support. A player can invoke a case only with 1 support.")
    fails(table, "Bob", "I register.")
    does(table, "Dave", "I register as Davey.")
    fails(table, "Dave", "I register as Davey.")
    assert "posted" in fails(table, "Bob", 'I call for judgement on the statement "Snow is white."', private=True)
    assert "dave@" not in told(table) + str(table.state["motions"])
    does(table, "Carol", "I support motion 1.")
    assert table.player("Davey")["address"] == "dave@example.org"


def test_a_tied_election_is_drawn_and_only_totals_are_published(table):
    enact(table, "Chair is an office. When this rule is enacted: elect the Chair.")
    assert "not standing" in fails(table, "Alice", "I vote for Bob as Chair.", private=True)
    for name in ("Bob", "Carol"):
        does(table, name, "I stand for Chair.")
        does(table, name, f"I vote for {name} as Chair.", private=True)
    assert "You voted for Bob" in table.says("Bob", "status", private=True)
    assert "Standing: Bob, Carol" in table.says("Alice", "elections", private=True)
    notice = told(table.wait(DAY))
    assert "by lot" in notice and "Bob: 1 vote" in notice
    assert sorted(table.player(name)["statuses"] for name in ("Bob", "Carol")) == [[], ["Chair"]]
    assert "No election" in fails(table, "Alice", "I stand for Chair.")


def test_one_who_cannot_hold_an_office_cannot_stand(table):
    enact(
        table,
        """Chair is an office. Outlaw is a status. An Outlaw cannot become the Chair.""",
        then="Bob becomes an Outlaw.\n\nElect the Chair.",
    )
    assert "cannot become" in fails(table, "Bob", "I stand for Chair.")
