import email
import email.policy

import pytest

from nomicbot.mail.compose import compose

USUAL = {"sender": "speaker@example.org", "to": "bob@example.org", "subject": "Hats", "body": "Noted.\n", "date": 0}


def composed(**changes):
    raw = compose(**{**USUAL, "message_id": "<1@example.org>", **changes})
    assert all(len(line) <= 998 and b"\n" not in line for line in raw.split(b"\r\n"))
    return email.message_from_bytes(raw, policy=email.policy.default)


def test_an_answer_is_threaded_and_marked_as_one():
    answer = composed(in_reply_to="<b@example.org>", references=["<a@example.org>"])
    assert answer["References"].split() == ["<a@example.org>", "<b@example.org>"]
    assert (answer["Auto-Submitted"], composed()["Auto-Submitted"]) == ("auto-replied", "auto-generated")


@pytest.mark.parametrize("text", ["a\r\nBcc: x@example.org", "=?utf-8?q?a=0ABcc:_x?=", "é\u2028Bcc: x", "x" * 400])
def test_players_text_stays_text(text):
    message = composed(subject=text, in_reply_to=text, references=[text], sender_name=text)
    assert "Bcc" not in message
    assert message["Subject"].strip() == " ".join(text.split())


@pytest.mark.parametrize("line", ["mailto:speaker@example.org?body=" + "FOR%20" * 400, "Café = 1 "])
def test_the_body_survives(line):
    assert composed(body=line).get_content() == f"{line}\r\n"
