"""Dresses a message's text as the usual mail programs and lists do."""

import base64
import binascii
import html
import textwrap
from collections.abc import Callable
from email.utils import formatdate
from random import Random

LIST = "nomic@lists.example.org"
SPEAKER = "speaker@example.org"
_PLAIN = 'Content-Type: text/plain; charset="utf-8"'
_FOOTER = f"{'_' * 47}\nNomic mailing list -- {LIST}\nTo unsubscribe send an email to nomic-leave@lists.example.org\n"


def _markup(text: str) -> str:
    quoted = '<blockquote class="gmail_quote"><div>{}</div></blockquote>'
    lines = [html.escape(line.removeprefix("> ")).replace("  ", "&nbsp; ") or "<br>" for line in text.splitlines()]
    return "\n".join(
        quoted.format(line) if original.startswith(">") else f"<div>{line}</div>"
        for line, original in zip(lines, text.splitlines(), strict=True)
    )


def _plain(text: str) -> str:
    return f"{_PLAIN}\nContent-Transfer-Encoding: 8bit\n\n{text}\n"


def _with_footer(text: str) -> str:
    encoded = base64.encodebytes(f"{text}\n{_FOOTER}".encode()).decode()
    return f"{_PLAIN}\nContent-Transfer-Encoding: base64\n\n{encoded}"


def _flowed(text: str) -> str:
    lines = [line if line[:1] in "> " else " \n".join(textwrap.wrap(line, 50)) for line in text.splitlines()]
    return f"{_PLAIN}; format=flowed\n\n" + "\n".join(" " + line if line[:1] == " " else line for line in lines) + "\n"


def _gmail(text: str) -> str:
    return (
        f'Content-Type: multipart/alternative; boundary="0000a1"\n\n--0000a1\n{_PLAIN}\n\n{text}\n\n'
        f'--0000a1\nContent-Type: text/html; charset="utf-8"\n\n<div dir="ltr">{_markup(text)}</div>\n\n--0000a1--\n'
    )


def _html_only(text: str) -> str:
    return f'Content-Type: text/html; charset="utf-8"\n\n<html><body>{_markup(text)}</body></html>\n'


def _outlook(text: str) -> str:
    earlier = f"{'_' * 32}\nFrom: Erin <erin@example.org>\nSent: Tuesday, January 5, 2027 9:14 AM\nTo: {LIST}\n"
    body = f"{text}\n\n{earlier}Subject: Re: Nomic\n\nI vote AGAINST everything.\n".replace("'", "\u2019")
    head = 'Content-Type: text/plain; charset="windows-1252"\nContent-Transfer-Encoding: quoted-printable'
    return f"{head}\n\n{binascii.b2a_qp(body.encode('cp1252', 'replace')).decode()}"


FORMS: list[Callable[[str], str]] = [
    _plain,
    _plain,
    _gmail,
    _gmail,
    _gmail,
    _with_footer,
    _flowed,
    _html_only,
    _outlook,
]


def dress(chance: Random, name: str, subject: str, text: str, received: int, public: bool) -> bytes:
    """Each player keeps to one mail program, and mail takes some seconds to arrive."""
    address, sent = f"{name.lower()}@example.org", received - int(chance.expovariate(1 / 8))
    signature = "\n\t".join(textwrap.wrap(base64.b64encode(chance.randbytes(256)).decode(), 70))
    head = [
        f"Return-Path: <{address}>",
        *(
            f"Received: from relay{hop}.example.org by mx{hop}.example.org with ESMTPS id {chance.getrandbits(48):X}\n"
            f"\tfor <{SPEAKER}>; {formatdate(received)}"
            for hop in range(3)
        ),
        f"DKIM-Signature: v=1; a=rsa-sha256; d=example.org; s=mail; h=from:to:subject:date;\n\tb={signature}",
        f"From: {name} <{address}>",
        f"To: {LIST if public else SPEAKER}",
        f"Subject: {'[Nomic] ' if public else ''}{subject}",
        f"Date: {formatdate(sent)}",
        f"Message-ID: <{chance.getrandbits(96):x}@example.org>",
        "MIME-Version: 1.0",
    ]
    if public:
        head += [f"List-Id: <{LIST.replace('@', '.')}>", f"List-Post: <mailto:{LIST}>", "Precedence: list"]
        head += ["List-Unsubscribe: <mailto:nomic-leave@lists.example.org>", "X-Mailman-Version: 3.3.10"]
    return ("\n".join(head) + "\n" + FORMS[sum(name.encode()) % len(FORMS)](text)).encode()
