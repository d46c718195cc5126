import mailbox

import pytest

from nomicbot.errors import NomicError
from nomicbot.mail.parse import parse
from nomicbot.mail.saved import SavedMail, write_mbox

LATER = b"From: alice@example.org\n\nFrom here on\n\n>From there\n"
EARLIER = b"From: bob@example.org\nDate: 1 Jan 1970 00:01 +0000\n\nFOR\n"


@pytest.fixture
def mbox(tmp_path):
    write_mbox(tmp_path / "a.mbox", [("alice@example.org", 2000, LATER), ("", 1000, EARLIER)])
    return tmp_path / "a.mbox"


def test_an_mbox_comes_back_in_order_of_receipt(mbox):
    saved = SavedMail([mbox])
    assert list(saved) == [(EARLIER, 1000, "a.mbox, message 2"), (LATER, 2000, "a.mbox, message 1")]
    assert [message.raw for message in saved.in_file_order()] == [LATER, EARLIER]
    assert len(mailbox.mbox(mbox)) == len(saved) == 2


@pytest.mark.parametrize(("lead", "end"), [(b"", b"\r\n"), (b"", b"\r"), (b"\xef\xbb\xbf", b"\n"), (b"\n \n", b"\n")])
def test_the_way_a_file_was_saved_changes_nothing(mbox, lead, end):
    def letters():
        return [(parse(message.raw, "nomic@example.org"), message.received) for message in SavedMail([mbox])]

    clean = letters()
    mbox.write_bytes(lead + mbox.read_bytes().replace(b"\n", end))
    assert letters() == clean


def test_a_large_mbox_loses_nothing_between_chunks(tmp_path):
    write_mbox(tmp_path / "a", [("bob@example.org", n, EARLIER) for n in range(25_000)])
    assert [(m.received, m.raw) for m in SavedMail([tmp_path / "a"])] == [(n, EARLIER) for n in range(25_000)]


@pytest.mark.parametrize("folder", [".", "new"])
def test_a_folder_is_dated_by_its_headers(tmp_path, folder):
    (tmp_path / folder).mkdir(exist_ok=True)
    for n, raw in enumerate([LATER, b"Received: by a; 1 Jan 1970 00:02 +0000\n" + EARLIER, EARLIER, b""]):
        (tmp_path / folder / f"{n}.eml").write_bytes(raw)
    assert [message.received for message in SavedMail([tmp_path])] == [60, 120, None]


@pytest.mark.parametrize(("content", "cause"), [("From a".encode("utf-16"), "UTF-16"), (b"Hello there", "not mail")])
def test_a_file_that_cannot_be_read_says_why(mbox, content, cause):
    mbox.write_bytes(content)
    with pytest.raises(NomicError, match=cause):
        SavedMail([mbox])
