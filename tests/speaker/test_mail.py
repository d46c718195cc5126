"""What the Speaker writes, to whom, and how little."""

import pytest

from nomicbot import prereading
from tests.table import moment, raw_mail

NICE = 'Enact a rule reading "Be nice."'


def test_talk_robots_and_the_speakers_own_mail_get_no_answer(table):
    table.says("Carol", "What a quiet game this is. I like it.")
    table.says("Bob", "I forfeit.", headers={"Auto-Submitted": "auto-replied"})
    table.says("speaker", "I register.")
    assert (table.mail(), len(table.points)) == ([], 3)


def test_private_mail_with_nothing_in_it_gets_a_short_answer(table):
    assert "no action or question" in table.says(
        "Bob", "Thanks for running all of this for us, it is a lot of fun.", private=True
    )


def test_a_receipt_goes_to_the_address_on_record(table):
    table.says("Bob", "I vote FOR 7.", headers={"From": "bob+phone@example.org", "Reply-To": "mallory@example.org"})
    assert [post.recipient for post in table.store.outbox.latest(1)] == ["bob@example.org"]


def test_a_receipt_tells_each_line_apart(table):
    table.propose(NICE)
    receipt = table.says("Bob", "I vote FOR 1.\nI vote AGAINST 7.\nI vote PRESENT on 1.", id="mixed")
    assert (
        "Done: Vote FOR on Proposal 1. Failed: Vote AGAINST on Proposal 7. There is no Proposal 7. (Rule 113)"
        in receipt
    )
    assert "Unclear:" in receipt
    assert "Message: <mixed@example.org>" in receipt


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("help", "I register as NICKNAME"),
        ("rules", "Rule 124, Mutable"),
        ("rule 114", "20% of the number of players"),
        ("rule 999", "no Rule 999"),
        ("mechanics 118", "def award("),
        ("scores", "Alice 10"),
        ("proposal 1", "It was adopted"),
        ("proposal 2", "You have not voted on it"),
        ("case 1", "Time flies"),
        ("status", "Proposal 2 (by Alice) You have not voted"),
        ("history", "+10 points, making 10 Rule 118, on the resolution of Proposal 1"),
    ],
)
def test_private_questions_are_answered_in_private(table, question, answer):
    table.adopt(NICE)
    table.propose(NICE)
    table.says("Bob", 'I invoke judgement on the statement "Time flies."')
    table.mail()
    assert answer in table.says("Alice", question, private=True)
    assert len(table.mail()) == 1
    assert table.says("Alice", question) == ""


def test_a_private_vote_or_proposal_shows_in_nobody_elses_mail(new_table):
    def others_see(privately):
        table = new_table(distribute="each cycle")
        table.at("5d").propose(NICE)
        table.at("6d").mail()
        if privately:
            table.says("Bob", "I vote AGAINST 1.", private=True, id="vote")
            table.propose("Give Bob 9 points.", "Bob", private=True, id="proposal")
        table.says("Bob", "I vote FOR 1.")
        for question in ("status", "scores", "proposal 1", "proposal 2", "history"):
            table.says("Carol", question, private=True)
        table.at("6d23h59m")
        return [
            (post.subject, post.body) for post in table.store.outbox.after(0) if not post.recipient.startswith("bob")
        ]

    assert others_see(privately=True) == others_see(privately=False)


def test_a_preview_does_nothing(table):
    answer = table.says(
        "Bob", f"Preview\n\nI submit the following proposal:\n{{\n{NICE}\n}}\n\nI forfeit.", private=True
    )
    assert "Works: Forfeit." in answer
    assert "Rule 125 is enacted" in answer
    assert (table.state["proposals"], len(table.points), table.mail("list")) == ({}, 3, [])


def test_a_quiet_day_brings_two_posts_and_at_most_one_reminder(new_table):
    table = new_table(distribute="each cycle")
    for day in range(3):
        table.at(f"{day}d1h").propose(NICE)
    table.says("Alice", "I vote FOR 2.")
    table.says("Carol", "reminders off", private=True)
    last = table.store.outbox.latest(1)[0].id
    table.at("3d1h")
    written = [(post.recipient.partition("@")[0], post.subject) for post in table.store.outbox.after(last)]
    assert written == [
        ("bob", "Reminder: you have not voted on Proposal 2"),
        ("nomic", "Distribution of Proposal 3"),
        ("nomic", "Resolution of Proposal 2"),
    ]


def test_receipts_for_what_succeeded_can_be_turned_off(table):
    table.propose(NICE)
    table.says("Bob", "receipts off", private=True)
    assert table.says("Bob", "I vote FOR 1.", private=True) == ""
    assert "final" in table.says("Bob", "I vote FOR 1.")


def test_each_week_brings_the_report_and_the_ruleset(table):
    table.adopt(NICE)
    table.at("5d23h").propose(NICE, title="Manners")
    table.mail()
    report, ruleset = table.at("6d").mail("list")
    assert "Alice 10 (+10)" in report
    assert "Proposal 2: Manners (by Alice) Voting closes at 2027-01-11 23:00 UTC" in report
    assert "Rule 125, Mutable Be nice." in ruleset


def test_mail_fits_72_columns_but_for_links(table):
    table.adopt(f"{NICE} Repeal Rule 109. " + "Whoever wrote the long limerick about quorum gets 4 points. " * 3)
    table.says("Bob", "help", private=True)
    table.at("7d")
    lines = [line for post in table.store.outbox.after(0) for line in post.body.splitlines()]
    assert [line for line in lines if len(line) > 76] == []


def test_players_text_is_never_a_template(table):
    assert "{{ 6 * 7 }}" in table.propose('Enact a rule reading "{{ 6 * 7 }}"')


@pytest.mark.faulty
def test_a_game_can_override_a_template_and_survives_a_broken_one(table):
    (table.folder / "templates" / "answers").mkdir(parents=True)
    (table.folder / "templates" / "answers" / "help.txt").write_text("Ahoy\n\nWrite to {{ game.speaker }}.")
    (table.folder / "templates" / "answers" / "scores.txt").write_text("{% if %}")
    (table.folder / "nomic.toml").write_text(
        (table.folder / "nomic.toml").read_text() + '\noperator = "op@example.org"'
    )
    table.reopen()
    assert table.says("Bob", "help", private=True) == "Ahoy Write to speaker@example.org."
    assert "Alice 0" in table.says("Bob", "scores", private=True)
    assert "answers/scores failed" in table.mail("op")[0]


@pytest.mark.faulty
def test_mail_that_trips_a_bug_is_set_aside_and_a_ruling_can_rescue_it(table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(prereading, "read_with_talk", lambda letter: 1 / 0)
        assert "could not be applied" in table.says("Frank", "I register.", id="unlucky")
    assert "was set aside" in table.at("1h").mail("referee")[0]
    (cited,) = table.store.journal.cited("<unlucky@example.org>")
    assert table.store.journal.raw(cited.entry) == raw_mail("Frank", "I register.", moment("0s"), cited.message_id)
    table.rules('message <unlucky@example.org> means "I register".')
    assert (table.points["Frank"], table.state["questions"], table.difference()) == (0, {}, None)


@pytest.mark.parametrize(
    ("sentence", "tiles", "yaks"),
    [
        ("I give a U Tile and 20 Yaks to Bob.", "U", {"Bob": 320}),
        ("I give Bob 20 Yaks and my U Tile.", "U", {"Bob": 320}),
        ("I give Bob 20 Yaks and Carol 5 Yaks.", "", {"Bob": 320, "Carol": 305}),
        ("I give 20 Yaks and a Z Tile to Bob.", "", {"Bob": 300}),
    ],
)
def test_two_gifts_in_one_sentence_are_both_made_or_neither(new_table, sentence, tiles, yaks):
    table = new_table(word_game=True)
    table.rules("set Alice's Tiles to U.\nRuling: set Bob's Tiles to Q.")
    assert table.says("Alice", sentence)
    assert table.player("Bob")["tiles"] == "Q" + tiles
    assert {name: table.player(name)["yaks"] for name in yaks} == yaks
