"""The commands, as an operator types them."""

import json
import mailbox
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from click.testing import CliRunner

from nomicbot.cli import main
from nomicbot.mail.saved import write_mbox
from nomicbot.store import tables
from tests.table import LIST, SPEAKER, moment, raw_mail

MAIL = [
    ("1m", "Alice", "I register."),
    ("2m", "Bob", "I register."),
    ("1h", "Alice", 'I submit the following proposal, titled "Manners":\n{\nEnact a rule reading "Be nice."\n}'),
    ("25h", "Bob", "I vote FOR 1."),
    ("26h", "Alice", "I vote FOR 1. Keep this quiet."),
]


def nomicbot(*words, fails=False):
    done = CliRunner().invoke(main, list(map(str, words)))
    assert bool(done.exit_code) is fails, done.output
    if fails:
        assert len(done.stderr.strip().splitlines()) == 1
        assert "bug" not in done.stderr
    return done.stderr if fails else done.stdout


def init(folder, *more, fails=False):
    (words := folder.parent / "words.txt").write_text("be\nbet\n")
    usual = ["--list", LIST, "--speaker", SPEAKER, "--start", "2027-01-05", "--words", words, "--seed", "tests"]
    return nomicbot("init", folder, *usual, *more, fails=fails)


def saved(path, mail):
    raws = [(at, raw_mail(name, text, moment(at), f"<{at}@example.org>", "quiet" in text)) for at, name, text in mail]
    write_mbox(path, [("someone@example.org", moment(at), raw) for at, raw in raws])
    return path


@pytest.fixture
def game(tmp_path):
    init(tmp_path / "game")
    nomicbot("replay", tmp_path / "game", saved(tmp_path / "mail.mbox", MAIL), "--until", "2027-01-06T12:00Z")
    return tmp_path / "game"


def state(game, *more):
    return json.loads(nomicbot("state", game, "--json", *more))


def test_replay_can_be_repeated_to_go_on(game):
    assert state(game)["proposals"]["1"]["votes"] == {"Alice": "for", "Bob": "for"}
    nomicbot("replay", game, game.parent / "mail.mbox", "--until", "2027-01-08")
    assert (len(state(game)["proposals"]), state(game)["players"]["Alice"]["points"]) == (1, 10)
    assert "follows from" in nomicbot("verify", game)


def test_a_long_replay_plays_each_message_in_order_and_sets_aside_what_it_cannot_read(game, tmp_path):
    talk = [(f"37h{second}s", "Bob", f"This is remark {second}.") for second in range(1200)]
    mbox = saved(
        tmp_path / "long.mbox", [*talk, ("38h", "Carol", "I register."), ("39h", "Carol", "I vote AGAINST 1.")]
    )
    with mbox.open("ab") as file:
        file.write(b"From x Wed Jan  6 16:00:00 2027\nSubject: " + b"long " * 60_000 + b"\n\nHello.\n")
    assert "1 could not be read" in nomicbot("replay", game, mbox, "--until", "2027-01-06T20:00Z")
    assert state(game)["proposals"]["1"]["votes"]["Carol"] == "against"


def test_state_can_look_back(game):
    assert list(state(game, "--at", "2027-01-05 00:01 UTC")["players"]) == ["Alice"]
    assert "clock" in nomicbot("state", game, "--at", "2030-01-01", fails=True)
    assert "Manners (by Alice): open, 2 to 0" in nomicbot("state", game)


def test_read_changes_nothing(game, tmp_path):
    before = state(game)
    mbox = saved(tmp_path / "new.mbox", [("30h", "Carol", "I register as Caz. I vote FOR 1. I vote AGAINST 2.")])
    (row,) = map(json.loads, nomicbot("read", game, mbox, "--json").splitlines())
    assert [(action["action"], action["ok"]) for action in row["actions"]] == [
        ("register", True),
        ("vote", True),
        ("vote", False),
    ]
    assert "There is no Proposal 2" in nomicbot("read", game, mbox)
    assert state(game) == before


def test_read_says_when_private_mail_would_draw_a_blank(game, tmp_path):
    letter = tmp_path / "private.eml"
    letter.write_text("From: bob@example.org\nTo: speaker@example.org\n\nWell, the one about hats is fine by me.")
    row = json.loads(nomicbot("read", game, letter, "--json"))
    assert [each["reason"] for each in row["unclear"]] == ["no action or question was found in it"]


@pytest.mark.parametrize(
    ("name", "phrase"), [("speaker", "Manners"), ("ruleset", "Rule 101"), ("lexicographor", "VLOP")]
)
def test_reports(game, name, phrase):
    assert phrase in nomicbot("report", game, name)


def test_the_outbox_holds_private_mail_and_the_export_does_not(game, tmp_path):
    def texts(command):
        nomicbot(command, game, "--mbox", tmp_path / command)
        with closing(mailbox.mbox(tmp_path / command)) as box:
            plain = [(it["To"], part) for it in box for part in it.walk() if part.get_content_type() == "text/plain"]
            return [(to, part.get_payload(decode=True).decode()) for to, part in plain]

    assert {to for to, _ in texts("outbox")} == {LIST, "alice@example.org", "bob@example.org"}
    assert {to for to, _ in texts("export")} == {LIST}
    assert [text for _, text in texts("export") if text.startswith("I vote")] == ["I vote FOR 1.\n"]


def test_the_export_hides_how_mail_was_delivered(game, tmp_path):
    raw = raw_mail("Bob", "Hello.", moment("37h"), "<hello@example.org>", headers={"Delivered-To": "speaker+secret@x"})
    (tmp_path / "hello.eml").write_bytes(raw)
    nomicbot("replay", game, tmp_path / "hello.eml", "--until", "2027-01-07")
    exported = nomicbot("export", game)
    assert "<hello@example.org>" in exported
    assert "secret@" not in exported


@pytest.mark.parametrize("command", ["outbox", "export"])
def test_only_an_mbox_is_overwritten(game, command):
    assert "not overwritten" in nomicbot(command, game, "--mbox", game / "game.sqlite", fails=True)
    nomicbot(command, game, "--mbox", game.parent / "mail.mbox")
    assert state(game)["players"]


def test_the_log_names_the_message_and_the_rule(game):
    assert '@Bob - -> "for"  [Rule 113, <25h@example.org>' in nomicbot("log", game, "--player", "bob")
    assert "Bob" not in nomicbot("log", game, "--message", "26h@example.org")
    assert '"pending" -> "open"  [Rule 112, distribute/1' in nomicbot("log", game, "--proposal", 1, "--rule", 112)
    assert "Zed" in nomicbot("log", game, "--player", "Zed", fails=True)


@pytest.mark.parametrize(
    ("tampering", "place"),
    [
        ("UPDATE objects SET properties = '{\"points\": 99}' WHERE kind = 'holdings' AND key = 'Bob'", "holdings Bob"),
        ("DELETE FROM journal WHERE message_id = '<25h@example.org>'", "2027-01-06 02:00 UTC"),
        ("UPDATE facts SET value = '\"another\"' WHERE name = 'seed'", "seed"),
    ],
)
def test_verify_says_where_the_game_differs(game, tampering, place):
    with closing(sqlite3.connect(game / "game.sqlite")) as database, database:
        database.execute(tampering)
    assert place in nomicbot("verify", game, fails=True)


def test_init_never_overwrites_a_game(game):
    assert "never overwrites" in init(game, fails=True)
    assert state(game)["players"]


@pytest.mark.parametrize(
    ("option", "value"),
    [("--cycle", "soon"), ("--cycles", "0"), ("--rules", "chess"), ("--start", "noon"), ("--referee", "nobody")],
)
def test_a_bad_argument_is_named_and_founds_nothing(tmp_path, option, value):
    assert option in init(tmp_path / "game", option, value, fails=True)
    assert not (tmp_path / "game").exists()


def test_a_missing_game_or_file_is_named(game, tmp_path):
    assert "no game" in nomicbot("state", tmp_path / "nowhere", fails=True)
    assert "absent.mbox" in nomicbot("replay", game, tmp_path / "absent.mbox", "--until", "2027-02-01", fails=True)


@pytest.mark.parametrize("save", [str.encode, lambda text: text.replace("\n", " \r\n").encode("utf-8-sig")])
def test_a_game_can_be_founded_on_the_operators_own_wording(game, tmp_path, save):
    ruleset = nomicbot("report", game, "ruleset").partition("Rule 125, ")[0]
    (tmp_path / "rules.txt").write_bytes(save(ruleset.replace("20%", "50%").replace("voted against", "spoke against")))
    assert "Rule 118 is stale" in init(tmp_path / "own", "--text", tmp_path / "rules.txt", "--rules", "blitz")
    rules = state(tmp_path / "own")["rules"]
    assert [number for number, rule in rules.items() if rule["mechanics"] == "stale"] == ["118"]
    assert "50%" in rules["114"]["text"]


def test_the_migrations_make_the_schema(table):
    differences = compare_metadata(MigrationContext.configure(table.store.connection), tables.metadata)
    assert [difference for difference in differences if "remove" not in difference[0]] == []


def test_a_game_from_a_later_release_is_left_alone(game):
    with closing(sqlite3.connect(game / "game.sqlite")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "later nomicbot" in nomicbot("state", game, fails=True)


def test_a_relative_database_is_in_the_games_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOMICBOT_DATABASE", "sqlite:///other.sqlite")
    nomicbot("init", "game", "--list", "nomic@example.org", "--speaker", "speaker@example.org", "--rules", "blitz")
    assert [path.parent.name for path in tmp_path.rglob("*.sqlite")] == ["game"]
    assert state(tmp_path / "game")["players"] == {}
    assert "too far" in nomicbot("state", "game", "--at", "0001-01-01T00:00+05:00", fails=True)


def test_read_explains_which_check_stopped_what(game, tmp_path):
    mbox = saved(tmp_path / "new.mbox", [("30h", "Bob", "I vote FOR 1 if Alice does. Do I forfeit? Then I forfeit?")])
    assert "vote: unclear by condition-after" in nomicbot("read", game, mbox, "--explain")
    parts = json.loads(nomicbot("read", game, mbox, "--explain", "--json"))["parts"]
    assert [[fate["check"] for fate in part["fates"]] for part in parts] == [["condition-after"], [], ["question"]]
