import gzip
import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pooch
import pytest

from nomicbot import word_list
from nomicbot.errors import NomicError

WORDS = "ant\nbee\ncat"


@pytest.mark.parametrize(
    "saved",
    [
        b"cat\nant\nbee\n",
        b"CAT\r\nAnt\r\n\r\n  bee \r\ncat",
        b"cat\rant\rbee\r",
        b'"cat",\n"ant",\n"bee"\n',
        "cat\nant\nbee\n".encode("utf-8-sig"),
        "cat\r\nant\r\nbee\r\n".encode("utf-16"),
        "cat\ncafé\nant\nbee\n".encode("latin-1"),
        "# Some animals\ncat\ncafé\nant\nbee\nbee\n".encode(),
    ],
)
def test_a_file_gives_the_same_words_however_it_was_saved(tmp_path, saved):
    (tmp_path / "animals.txt").write_bytes(saved)
    assert word_list.load(str(tmp_path / "animals.txt")) == ('the word list "animals.txt"', WORDS, "")


@pytest.mark.parametrize(
    ("name", "saved", "cause"),
    [
        ("empty.txt", b"", "not a word list"),
        ("prose.txt", b"The cat sat.\nIt was\ntired\n", "not a word list"),
        ("cut.txt.gz", gzip.compress(WORDS.encode(), mtime=0)[:-9], "gzip"),
        ("plain.gz", WORDS.encode(), "gzip"),
        ("huge.txt", b"a\n" * 60, "larger than"),
        ("absent.txt", None, "No such file"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, monkeypatch, name, saved, cause):
    monkeypatch.setattr(word_list, "MOST_BYTES", 100)
    if saved is not None:
        (tmp_path / name).write_bytes(saved)
    with pytest.raises(NomicError, match=cause):
        word_list.load(str(tmp_path / name))


def test_the_stand_in_has_only_plain_words():
    builtin = word_list.load("builtin")
    words = builtin.words.split("\n")
    assert words == sorted(set(words))
    assert {"earth", "dearth"} <= set(words)
    assert all(word.isascii() and word.isalpha() and word.islower() and len(word) > 1 for word in words)
    assert "Copyright" in builtin.notice


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The file that a server on loopback offers in the place of the English Open Word List."""
    file = tmp_path / "eowl.txt.gz"
    file.write_bytes(gzip.compress(WORDS.encode()))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(pooch, "os_cache", lambda name: tmp_path / "cache" / name)
        monkeypatch.setattr(word_list, "EOWL_URL", f"http://127.0.0.1:{server.server_port}/{file.name}")
        monkeypatch.setattr(word_list, "EOWL_DOWNLOAD_HASH", hashlib.sha256(file.read_bytes()).hexdigest())
        monkeypatch.setattr(word_list, "EOWL_WORDS_HASH", hashlib.sha256(WORDS.encode()).hexdigest())
        yield file
        server.shutdown()


def test_the_download_is_cached(served):
    first = word_list.load("eowl")
    served.unlink()
    assert word_list.load("eowl") == first
    assert (first.name, first.words) == ("the English Open Word List", WORDS)
    assert "J Ross Beresford" in first.notice


def test_a_copy_in_a_file_is_recognised(served, tmp_path):
    (tmp_path / "mine.txt").write_text(WORDS.upper())
    assert word_list.load(str(tmp_path / "mine.txt")) == word_list.load("eowl")


def test_a_download_with_another_hash_is_refused_and_not_kept(served, tmp_path):
    served.write_bytes(gzip.compress(b"dog"))
    with pytest.raises(NomicError, match="hash differs"):
        word_list.load("eowl")
    assert not list((tmp_path / "cache" / "nomicbot").iterdir())


def test_a_failed_download_says_what_to_do(served):
    served.unlink()
    with pytest.raises(NomicError, match=r"could not be fetched.*--words"):
        word_list.load("eowl")
