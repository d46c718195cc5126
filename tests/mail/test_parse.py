import base64

import pytest

from nomicbot.mail import mime
from nomicbot.mail.parse import Unreadable, headers, parse

LIST = "nomic@lists.example.org"
ALICE = "From: Alice <alice@example.org>\n"
VIA = f"List-Id: <nomic.lists.example.org>\nFrom: Alice via Nomic <{LIST}>\n"
MAILMAN = f"{VIA}X-Mailman-Version: 3.3.10\n"


def read(head, body="FOR\n", charset="utf-8"):
    return parse(f"{head}\n\n{body}".encode(charset), LIST)


@pytest.mark.parametrize(
    ("head", "author"),
    [
        ("From: alice@example.org (Alice)", "alice@example.org"),
        ("FROM: Ames, Alice <alice@example.org>", "alice@example.org"),
        (f"{MAILMAN}Reply-To: bob@example.org, alice@example.org\nX-MailFrom: alice@example.org", "alice@example.org"),
        (f"{VIA}Reply-To: Bob <bob@example.org>\nCc: Alice <alice@example.org>", "alice@example.org"),
        (f"{VIA}X-Original-From: Alice <alice@example.org>", "alice@example.org"),
        (f"{ALICE}X-Original-From: bob@example.org", "alice@example.org"),
        ("List-Id: <nomic.lists.example.org>\nFrom: alice=example.org@lists.example.org", "alice@example.org"),
        (f"{MAILMAN}Reply-To: Alice <alice@example.org>\nX-MailFrom: b-12@out.example.org", "alice@example.org"),
        (f"{MAILMAN}Reply-To: Alice <alice@example.org>\nCc: bob@example.org\nX-MailFrom: b-12@example.org", ""),
        (f"{VIA.replace('via Nomic', 'via')}Reply-To: Alice <alice@example.org>", "alice@example.org"),
        (
            f"{VIA.replace(LIST, 'noreply@lists.example.org')}X-Original-From: alice@example.org\n"
            "List-Help: <mailto:sympa@lists.example.org?subject=HELP>",
            "alice@example.org",
        ),
        (f"{MAILMAN}Reply-To: alice@example.org\nX-MailFrom: bob@example.org", ""),
        (f"{VIA}X-Original-From: alice@example.org\nX-Original-Sender: bob@example.org", ""),
        (f"From: Alice via Nomic <{LIST}>\nReply-To: Alice <alice@example.org>", ""),
        (f"{ALICE}FROM: bob@example.org", ""),
        ("From: alice@example.org <bob@example.org>", ""),
        ("Subject: Hats", ""),
    ],
)
def test_the_author_is_recovered_or_in_doubt(head, author):
    letter = read(head)
    assert (letter.author, letter.inert) == (author, None if author else "doubtful author")


def test_a_wrapped_post_has_its_own_id_and_text():
    head = f"{MAILMAN}Reply-To: alice@example.org\nMessage-ID: <out@example.org>\nContent-Type: message/rfc822"
    letter = read(head, f"{ALICE}Message-ID: <in@example.org>\n\nFOR")
    assert (letter.author, letter.message_id, letter.own_text) == ("alice@example.org", "<in@example.org>", "FOR")


@pytest.mark.parametrize(
    ("head", "inert"),
    [
        (f"{ALICE}Auto-Submitted: auto-replied", "automatic"),
        (f"{ALICE}Subject: Automatic reply: Hats", "automatic"),
        (f"{ALICE}Subject: Out of office next week\nPrecedence: bulk", None),
        (f"{ALICE}Subject: Re: Nomic Digest, Vol 1, Issue 1", None),
        ("From: nomic-request@lists.example.org\nSubject: Nomic Digest, Vol 1, Issue 1", "digest"),
        ("From: nomic-bounces@lists.example.org\nSubject: Your post awaits moderator approval", "hold notice"),
        ("From: MAILER-DAEMON@example.org", "bounce"),
    ],
)
def test_mail_from_programs_is_inert(head, inert):
    assert read(head).inert == inert


def test_only_this_lists_marks_make_mail_listed():
    assert read(f"{ALICE}X-BeenThere: {LIST}").listed
    other = read(f"{ALICE}List-Id: <chess.lists.example.org>\nX-BeenThere: {LIST}")
    assert (other.listed, other.inert) == (False, "another list")


@pytest.mark.parametrize(
    ("kind", "body", "text"),
    [
        ("plain; charset=iso-8859-1", "Café", "Café"),
        ("plain\nContent-Transfer-Encoding: base64 ", "Rk9S \n", "FOR"),
        ("plain; format=flowed", "I vote \nFOR. \n\nBye", "I vote FOR.\n\nBye"),
        ("plain; format=flowed; DelSp=Yes", "AGA \nINST", "AGAINST"),
        ("html", "<blockquote>4</blockquote><div>FOR</div><pre>  a\n    b</pre>", "FOR\n  a\n    b"),
        (
            "html",
            '<style>.a{display:none}</style>FOR<b class=a>x</b><i hidden>x</i><!--x--><u style="font-size:0">x',
            "FOR",
        ),
    ],
)
def test_the_text_is_what_a_person_sees(kind, body, text):
    assert read(f"{ALICE}Content-Type: text/{kind}", body, "latin-1").own_text == text


def test_an_attachment_gives_no_lines():
    body = "--b\n\nFOR\n--b\nContent-Disposition: attachment\n\nI forfeit.\n--b--\n"
    assert read(f"{ALICE}Content-Type: multipart/mixed; boundary=b", body).own_text == "FOR"


def test_old_dates_and_headers_are_read():
    assert read(f"{ALICE}Date: Mon, 3 Jan 94 10:00 EST").date == 757609200
    assert headers(b"SUBJECT: a\n b\n\nTo: c")["subject"] == ["a b"]


def nested(depth):
    return b"".join(b"Content-Type: multipart/mixed; boundary=%dx\n\n--%dx\n" % (n, n) for n in range(depth))


@pytest.mark.parametrize(
    "make",
    [
        lambda: b"\n\n" + b"a" * mime.MAX_BYTES,
        lambda: b"To: a@example.org\n\n" + b"a" * (mime.MAX_TEXT + 1),
        lambda: b"A: b\n" * 100_000,
        lambda: nested(30),
        lambda: nested(900),
        lambda: nested(50_000),
        lambda: b"Content-Type: message/rfc822\n\n" * 50_000,
        lambda: b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\n" * 1_000_000,
        lambda: (
            b"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n" + base64.encodebytes(nested(50_000))
        ),
        lambda: b"Content-Type: text/html\n\n" + b"<div>" * 50_000,
    ],
)
def test_mail_past_a_limit_is_refused(make):
    with pytest.raises(Unreadable, match=r"limit|forbids"):
        parse(make(), LIST)
