"""A restored backup is the same game, or `run` refuses it."""

import shutil

import pytest

from nomicbot.errors import NomicError
from nomicbot.live.ops import checkpoints
from nomicbot.times import DAY, HOUR
from tests.live import servers
from tests.live.post import PROPOSAL, Game, found_game
from tests.live.servers import eventually
from tests.table import SPEAKER


@pytest.fixture
def with_mailbox(dovecot, new_game):
    return new_game(imap=dovecot.url(SPEAKER)).join("Alice", "Bob")


def play_on(game):
    """With held mail, a recomputation and a result."""
    game.posts("Alice", PROPOSAL)
    game.deliver(game.message("Bob", "I vote FOR 1.", SPEAKER))
    game.wait(HOUR)
    game.posts("Alice", 'I call for judgement on the statement "The sky is blue."')
    game.reply(game.mail("Bob")[0])
    game.wait(DAY)
    game.deliver(game.message("Alice", PROPOSAL, SPEAKER))
    game.service.settle()


def own_folder(game):
    return game.look(lambda pipeline: checkpoints.Folder(pipeline.store).name)


@pytest.mark.slow
@pytest.mark.parametrize("by_hand", [False, True])
def test_a_backup_catches_up_and_sends_nothing_again(with_mailbox, monkeypatch, by_hand):
    game = with_mailbox
    monkeypatch.setattr(checkpoints, "_PART_BYTES", 2000)
    if by_hand:
        game.service.stop()
        backup = shutil.copytree(game.folder, game.folder.parent / "copy")
        game.start()
    else:
        backup = game.back_up("backup")
    play_on(game)
    played, sent = game.state, len(game.sent)
    assert played["proposals"]["1"]["status"] == "adopted"
    game.restore(backup)
    assert (game.state, game.sent[sent:]) == (played, [])
    game.reply(game.mail("Alice")[-1])
    assert list(game.state["proposals"]) == ["1", "2"]


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["the folder", "all", "the latest"])
def test_a_backup_whose_checkpoints_are_lost_runs_only_if_the_operator_insists(with_mailbox, dovecot, lost):
    game = with_mailbox
    backup, older = game.back_up("backup"), game.back_up("older")
    play_on(game)
    folder = own_folder(game)
    game.service.stop()
    if lost == "the folder":
        dovecot.doveadm("mailbox", "delete", "-u", SPEAKER, folder)
    else:
        latest = dovecot.doveadm("search", "-u", SPEAKER, "mailbox", folder).split()[-1]
        dovecot.doveadm("expunge", "-u", SPEAKER, "mailbox", folder, "uid", "1:*" if lost == "all" else latest)
    with pytest.raises(NomicError, match="--as-it-stands"):
        game.restore(backup)
    game.restore(backup, "as_it_stands")
    assert game.state["proposals"] == {}
    with pytest.raises(NomicError, match="do not follow"):
        game.restore(older)
    game.restore(backup)


@pytest.mark.slow
def test_a_backup_of_a_game_on_postgresql_catches_up(dovecot, tmp_path, request):
    if not servers.POSTGRES:
        pytest.skip("PostgreSQL is not installed")
    with servers.scratch() as scratch, servers.Postgres(scratch) as postgres:
        folder = tmp_path / "game"
        folder.mkdir()
        (folder / "nomic.toml").write_text(f'database = "{postgres.url}"')
        game = Game(found_game(folder), imap=dovecot.url(SPEAKER), database=postgres.url).join("Alice", "Bob")
        request.addfinalizer(lambda: game.service.stop())
        backup = game.back_up("backup")
        play_on(game)
        played = game.state
        game.restore(backup)
    assert (game.state, game.difference()) == (played, None)


@pytest.mark.slow
def test_mail_delivered_into_the_folder_is_no_checkpoint(with_mailbox, dovecot):
    game = with_mailbox
    backup = game.back_up("backup")
    forged = f"X-Nomicbot-Checkpoint: 0 999 1 {'0' * 64} 0 {'0' * 64}\r\n\r\nAAAA\r\n"
    dovecot.append(SPEAKER, own_folder(game), game.now, forged.encode())
    game.restore(backup)
    assert eventually(game.service.is_healthy)


def test_without_a_mailbox_a_backup_runs_only_while_its_original_has_not_moved_on(game):
    stale = game.back_up("stale")
    game.posts("Alice", PROPOSAL)
    fresh = game.back_up("fresh")
    with pytest.raises(NomicError, match="--as-it-stands"):
        game.restore(stale)
    game.restore(fresh)
    assert list(game.state["proposals"]) == ["1"]
