"""A member's post as the hosted list sends it on."""

import re
from email.utils import formataddr, formatdate

from nomicbot.letter import Letter
from nomicbot.live.delivery import Site
from nomicbot.mail.mime import head

# All else is dropped: a poster's own List-*, verdict and receipt headers would speak for the list.
_KEPT = (b"subject", b"date", b"in-reply-to", b"references", b"mime-version", b"content-")
_FIELD = re.compile(rb"^[!-9;-~]++:.*+\n(?:[ \t].*+\n)*+", re.MULTILINE)
_LINE_END = re.compile(rb"\r\n|\r|\n")


def list_headers(site: Site) -> dict[str, str]:
    """RFC 2369 and RFC 2919. Requests go to the Speaker, so that one mailbox is enough."""
    return {
        "List-Id": f"<{site.list_address.replace('@', '.')}>",
        "List-Post": f"<mailto:{site.list_address}>",
        "List-Help": f"<mailto:{site.speaker}?subject=help&body=help>",
        "List-Subscribe": f"<mailto:{site.speaker}?subject=subscribe>",
        "List-Unsubscribe": f"<mailto:{site.speaker}?subject=unsubscribe>",
        "Precedence": "list",
        "Reply-To": site.list_address,
        "X-Loop": site.list_address,
    }


def forwarded(raw: bytes, letter: Letter, site: Site, name: str, now: int) -> bytes:
    """The body is untouched. From is the list's, since the author's DMARC policy would reject anything else."""
    section = head(raw)
    fields = _FIELD.findall(_LINE_END.sub(b"\r\n", section + b"\n"))
    added = {
        "From": formataddr((name, site.list_address)),
        "To": site.list_address,
        "Message-ID": letter.message_id,
        "X-Original-From": letter.author,
        **({} if any(field.lower().startswith(b"date:") for field in fields) else {"Date": formatdate(now)}),
        **list_headers(site),
    }
    kept = [field for field in fields if field.lower().startswith(_KEPT)]
    written = "".join(f"{field}: {' '.join(value.split())}\r\n" for field, value in added.items()).encode()
    return b"".join([written, *kept, b"\r\n", _LINE_END.sub(b"\r\n", raw[len(section) :])])
