"""Rulings, the referee's queue, and recomputation."""

import pytest

from nomicbot.engine import timeline

NICE = 'Enact a rule reading "Be nice."'
LIMERICK = "Whoever wrote the limerick gets 4 points."


@pytest.mark.parametrize(
    ("sender", "ruling", "reason"),
    [
        ("Alice", "set Alice's points to 99.", "Only the referee"),
        ("referee", "repeal Rule 124.", "Rule 103"),
        ("referee", "enact the word game.", "Rule 103"),
        ("referee", "message <nothing@example.org> has no effect.", "no message"),
        ("referee", "proposal 7 means { Give Bob 1 point. }", "not been adopted"),
        ("referee", "set Bob's points to 1. Set Zed's points to 1.", "Zed"),
        ("referee", "let there be light.", "no ruling that the bot knows"),
    ],
)
def test_a_bad_ruling_changes_nothing_and_says_why(table, sender, ruling, reason):
    before = table.state
    assert reason in table.says(sender, f"Ruling: {ruling}")
    assert (table.state, table.mail("list")) == (before, [])


def test_a_ruling_on_the_present_is_published_with_its_before_and_after(table):
    assert "Rule 107" in table.says("referee", "Ruling: set Bob's points to 7.", private=True)
    table.rules("set Bob's points to 7.")
    assert "Bob's points: was 0, now 7." in table.mail("list")[0]


def test_a_missed_vote_corrects_the_tally_in_place(table):
    table.says("Carol", "When pigs fly.", id="early")
    table.propose(NICE)
    table.says("Carol", "When pigs fly.", id="riddle")
    table.says("Alice", "I vote FOR 1.")
    table.says("Bob", "I vote FOR 1.")
    table.at("30h").mail()
    table.rules('message <riddle@example.org> means "I vote AGAINST 1".')
    assert (table.proposal(1)["against"], table.points["Carol"], table.rule(125)["text"]) == (1, 5, "Be nice.")
    (correction,) = table.mail("list")
    assert "Proposal 1, votes AGAINST: was 0, now 1." in correction


def test_a_struck_vote_undoes_an_adoption_and_all_that_followed(table):
    table.propose(f'Amend Rule 118 by replacing "10 points" with "50 points".\n\n{NICE}')
    table.says("Bob", "I vote FOR 1.", id="forged")
    table.at("26h").adopt('Enact a rule reading "Be brief."', "Carol")
    assert table.points == {"Carol": 50, "Alice": 10, "Bob": 0}
    table.mail()
    table.rules("message <forged@example.org> has no effect.")
    assert table.points == {"Carol": 10, "Alice": 0, "Bob": 0}
    assert (table.rule(125), table.rule(126)["text"]) == (None, "Be brief.")
    assert [post.recipient[:3] for post in table.store.outbox.latest(4)].count("bob") == 1
    assert "REJECTED" in table.mail("list")[-1]


def test_a_delayed_vote_is_restamped(table):
    table.propose(NICE)
    table.at("26h").says("Bob", "I vote FOR 1.", id="greylisted", dated="23h")
    table.at("28h").rules("message <greylisted@example.org> was sent at 2027-01-05 23:00 UTC.")
    assert table.proposal(1)["status"] == "adopted"


def test_a_later_ruling_on_a_message_replaces_an_earlier_one(table):
    table.says("Frank", "I register.", id="frank")
    table.at("1h").rules("message <frank@example.org> has no effect.")
    assert table.player("Frank") is None
    table.at("2h").rules('message <frank@example.org> means "I register as Francis".')
    assert table.player("Francis")


def test_a_reused_message_id_is_not_guessed_at(table):
    table.says("Frank", "I register.", id="same")
    table.says("Grace", "I register.", id="same")
    receipt = table.at("1h").rules("message <same@example.org> has no effect.")
    assert "Several messages" in receipt
    table.rules(f"message {table.store.journal.cited('<same@example.org>')[1].entry} has no effect.")
    assert (bool(table.player("Frank")), table.player("Grace")) == (True, None)


def test_a_ruling_on_a_private_vote_reveals_nothing(table):
    table.propose(NICE)
    table.says("Bob", "Aye aye, as they say on the first.", id="secret", private=True)
    table.at("1h").mail()
    table.says("referee", 'Ruling: message <secret@example.org> means "I vote FOR 1".', private=True)
    assert table.proposal(1)["votes"] == {"Bob": "for"}
    assert table.mail("list") == []


def test_the_referee_restates_what_the_bot_could_not_read(table):
    table.adopt(LIMERICK)
    assert "Ruling: proposal 1 means" in table.mail("referee")[0]
    assert LIMERICK in table.at("6d").mail("list")[0]
    table.rules("proposal 1 means { Give Carol 4 points. }")
    assert (table.points["Carol"], table.state["questions"]) == (4, {})


def test_a_question_can_be_closed_without_a_change(table):
    table.adopt(LIMERICK)
    table.rules("question 1 needs no ruling.")
    assert table.state["questions"] == {}


def test_a_ruling_on_mechanics_reaches_back_to_the_amendment(table):
    table.adopt('Amend Rule 118 to read "Virtue is its own reward."')
    table.adopt(NICE, "Carol")
    table.rules("Rule 118 has no mechanics.")
    assert (table.rule(118)["mechanics"], table.points) == ("none", {"Alice": 10, "Bob": 0, "Carol": 0})


def test_a_void_rule_stays_listed_and_does_nothing(table):
    table.rules("Rule 118 is void under Rule 106.")
    table.adopt(NICE)
    assert (table.rule(118)["void"], table.points["Alice"]) == (True, 0)
    table.rules("Rule 118 is no longer void.")
    table.adopt(NICE)
    assert table.points["Alice"] == 10


def test_extending_deadlines_moves_votes_cases_and_the_end(new_table):
    table = new_table(["Alice", "Bob"], cycles=3)
    table.propose(NICE)
    table.says("Alice", 'I invoke judgement on the statement "Time flies."')
    table.at("20h").rules("extend all deadlines by 2 days.")
    told = next(text for text in table.mail() if "Every deadline has been moved" in text)
    assert "Voting on Proposal 1 now ends at 2027-01-08" in told
    assert "The game now ends at 2027-01-10" in told
    table.at("71h").says("Bob", "I vote FOR 1. I judge case 1 TRUE.")
    assert not table.at("4d23h").state["over"]
    assert table.at("5d").points == {"Alice": 10, "Bob": 0}
    assert table.state["over"]


def test_new_deadlines_are_not_published_again_when_the_past_changes(new_table):
    table = new_table(["Alice", "Bob"], cycles=3)
    table.at("1h").says("Bob", "Hello.", id="hello")
    table.propose("Extend all deadlines by 1 day.")
    assert not any("has been moved" in text for text in table.mail())
    table.at("20h").rules("extend all deadlines by 2 days.")
    table.mail()
    table.at("21h").rules('message <hello@example.org> means "I forfeit."')
    assert "Bob" not in table.points
    assert not any("has been moved" in text for text in table.mail())


def test_undecided_asks_what_is_undetermined(new_table):
    table = new_table(["Alice", "Bob"], cycles=2)
    table.rules("set Alice's points to 10.\nRuling: set Bob's points to 5.")
    table.says("Alice", 'I invoke judgement on the statement "Alice has 10 points."')
    table.says("Bob", "I judge case 1 UNDECIDED.")
    assert "Alice has 10 points" in table.mail("referee")[-1]
    table.rules("8 of Alice's points are undetermined.")
    assert (table.at("2d5m").state["winners"], table.state["questions"]) == (["Bob"], {})


def test_a_proposal_can_neither_reach_back_nor_touch_immutable_mechanics(table):
    table.says("Frank", "I register.", id="frank")
    changes = table.adopt("Message <frank@example.org> has no effect.\n\nRule 109 has no mechanics.")["changes"]
    assert [change["outcome"] for change in changes] == ["void", "void"]


def test_a_preview_of_a_ruling_shows_its_effects_and_has_none(table):
    table.propose(NICE)
    table.says("Bob", "I vote FOR 1.", id="forged")
    before = table.at("30h").state
    table.mail()
    answer = table.says("referee", "Preview\n\nRuling: message <forged@example.org> has no effect.", private=True)
    assert "Alice's points: was 10, now 0." in answer
    assert (table.state, len(table.mail())) == (before, 1)


def test_replying_to_a_receipt_disputes_its_reading(table):
    table.says("Bob", "The first gets my blessing.", id="blessing", private=True)
    (receipt,) = table.store.outbox.latest(1)
    table.at("1h").says("Bob", "I dispute this.", private=True, headers={"In-Reply-To": receipt.message_id})
    assert "do not quote this to the list): The first gets my blessing." in table.mail("referee")[0]
    report = table.at("6d").mail("list")[0]
    assert "disputed" not in report
    assert "blessing" not in report
    table.says("referee", "Ruling: message <blessing@example.org> has no effect.", private=True)
    assert table.state["questions"] == {}


def test_nobody_can_dispute_or_probe_anothers_private_message(table):
    table.says("Bob", "Hello.", id="secret", private=True)
    answers = [table.says("Carol", f"I dispute the reading of <{name}@example.org>.") for name in ("secret", "absent")]
    assert all("is no message that you can dispute" in answer for answer in answers)


def test_with_no_referee_the_players_settle_open_questions_and_nothing_else(new_table):
    table = new_table(referee=None)
    table.adopt(LIMERICK)
    assert "any player can offer" in table.mail("list")[-1]
    assert "open question" in table.says("Bob", "Ruling: set Bob's points to 99.")
    for name in ("Bob", "Alice", "Carol"):
        table.says(name, f"Ruling: proposal 1 means {{ Give {name} 4 points. }}")
    table.says("Alice", "I support ruling 1. I support ruling 2. I support ruling 3.")
    table.says("Carol", "I object to ruling 1.")
    assert table.wait(24 * 3600).points["Carol"] == 0
    assert table.wait(300).points == {"Alice": 10, "Carol": 4, "Bob": 0}
    assert not any("Correction" in mail for mail in table.mail())


@pytest.mark.faulty
def test_a_recomputation_that_fails_leaves_the_game_as_it_was(table, monkeypatch):
    table.propose(NICE)
    table.says("Bob", "I vote FOR 1.", id="forged")
    table.at("26h").adopt(NICE)
    before, real = table.state, timeline.play

    def play(kernel, entry, fresh=False):
        if getattr(entry.body, "duty", "") == "resolve/2":
            raise ZeroDivisionError
        return real(kernel, entry, fresh)

    with monkeypatch.context() as patch:
        patch.setattr(timeline, "play", play)
        assert "could not be applied" in table.rules("message <forged@example.org> has no effect.")
    assert table.state | {"questions": {}} == before
    assert table.difference() is None


@pytest.mark.parametrize(
    ("more", "status", "paid"), [("", "live", 2), (' Amend Rule 118 by appending "Be glad."', "stale", 10)]
)
def test_kept_mechanics_never_pass_over_a_figure_in_silence(table, more, status, paid):
    reworded = "When a proposal is adopted, its author gains 10 points."
    table.adopt(f'Amend Rule 118 to read "{reworded}"')
    table.adopt(f"Give Carol 1 point.{more}")
    table.rules("Rule 118 keeps its mechanics.")
    table.adopt('Amend Rule 118 by replacing "10 points" with "2 points".')
    table.adopt("Give Carol 1 point.", "Bob")
    assert (table.rule(118)["mechanics"], table.points["Bob"]) == (status, paid)


def test_undetermined_points_are_named_at_the_end_and_leave_with_their_owner(new_table):
    table = new_table(cycles=2)
    table.rules("set Alice's points to 9. Set Bob's points to 7.")
    table.rules("8 of Alice's points are undetermined. 3 of Bob's points are undetermined.")
    table.says("Alice", "I forfeit. I register.")
    table.rules("set Alice's points to 5.")
    assert table.at("2d1h").state["winners"] == ["Alice"]
    assert "Of Bob's points, 3 are undetermined" in table.mail("list")[-1]


def test_a_correction_names_later_changes_that_now_fail_and_no_bookkeeping(new_table):
    table = new_table(word_game=True)
    table.propose('Enact a rule reading "Be nice."')
    table.says("Bob", "I vote FOR 1.", id="aye")
    table.at("25h").adopt('Amend Rule 136 by replacing "nice" with "good".')
    table.says("Dave", "I register.", id="dave")
    table.mail()
    table.rules("message <aye@example.org> has no effect. Message <dave@example.org> has no effect.")
    notice = next(post for post in table.mail("list") if "ruling has been made" in post)
    assert "Proposal 2's changes: were applied; now void" in notice
    assert "newcomer" not in notice


def test_no_ruling_is_offered_once_it_could_not_take_effect(new_table):
    table = new_table(referee=None, cycles=2)
    table.adopt("Whoever wrote the limerick gets 4 points.")
    assert "will be final" in table.at("2d1h").says("Bob", "Ruling: proposal 1 means { Give Bob 4 points. }")


def test_citing_a_message_before_it_arrives_fails_for_good(table):
    assert "There is no message" in table.rules("message <slow@example.org> has no effect.")
    assert "no message that you can dispute" in table.says("Bob", "I dispute message <slow@example.org>.")
    table.at("1h").says("Alice", "I forfeit.", id="slow")
    assert table.difference() is None


@pytest.mark.parametrize(
    "slip", ["Ruling - set Bob's points to 3.", "My ruling: set Bob's points to 3.", "I rule that Bob loses the game."]
)
def test_the_referee_is_told_of_a_misworded_ruling(new_table, slip):
    table = new_table(["Alice", "Bob"])
    assert 'must begin its line with "Ruling:"' in table.says("referee", slip)
    assert not table.says("Alice", slip)
    assert table.points == {"Alice": 0, "Bob": 0}


def test_a_correction_names_a_player_by_eir_present_nickname(new_table):
    table = new_table(["Alice", "Bob"])
    table.says("Bob", "I forfeit.")
    table.says("Bob", "I register as Moss.")
    table.rules("set Moss's points to 9.\nRuling: 8 of Moss's points are undetermined.")
    assert "Moss's undetermined points: were 0, now 8." in " ".join(table.mail("list"))


def test_status_tells_the_referee_of_questions_and_a_loser_of_eir_loss(new_table):
    table = new_table(["Alice", "Bob", "Carol"])
    table.adopt("Whoever wrote the limerick gets 4 points.")
    table.rules("Bob loses the game.")
    assert "questions to answer: 1." in table.says("referee", "status", private=True)
    assert "questions to answer" not in table.says("Alice", "status", private=True)
    assert "You have lost the game" in table.says("Bob", "status", private=True)


def test_with_no_referee_a_private_dispute_reaches_the_list_only_when_it_is_posted(new_table):
    table = new_table(referee=None)
    table.says("Bob", "I vote FOR proposal 9.", private=True, id="secret")
    assert "have not been told" in table.says("Bob", "I dispute the reading of <secret@example.org>.", private=True)
    assert (table.mail("list"), table.view.questions()) == ([], [])
    table.says("Bob", "I dispute the reading of <secret@example.org>.")
    assert "a ruling is needed" in table.mail("list")[0]
    assert table.difference() is None


def test_a_receipt_that_bears_a_distributions_subject_can_be_disputed(new_table):
    table = new_table(referee=None)
    table.propose("Repeal Rule 124.")
    table.says("Bob", "I vote FOR 1.", headers={"Subject": "Re: Distribution of Proposal 1"})
    (receipt,) = table.store.outbox.latest(1)
    reply = {"Subject": f"Re: {receipt.subject}", "In-Reply-To": receipt.message_id}
    table.mail()
    assert "It is Question 1" in table.says(
        "Bob", "I dispute this. That vote was miscounted.", private=True, headers=reply
    )
    (question,) = table.mail("list")
    assert "sent in private, so its reasons are not shown" in question
    assert "miscounted" not in question
    assert "Vote FOR on" not in question


def test_a_public_dispute_shows_its_reason_and_votes_that_have_closed(new_table):
    table = new_table(referee=None)
    table.propose("Repeal Rule 124.")
    table.says("Bob", "I vote FOR 1.", id="ballot")
    table.at("25h").says("Bob", "I dispute the reading of <ballot@example.org>. That vote was miscounted.")
    question = table.mail("list")[-1]
    assert "That vote was miscounted." in question
    assert "The bot made this of it: Done: Vote FOR on Proposal 1." in question
