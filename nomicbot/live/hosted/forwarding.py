"""A member's post as the hosted list sends it on."""

from email.utils import formataddr, formatdate

from nomicbot.letter import Letter
from nomicbot.live.inbound.delivery import Site
from nomicbot.mail.stripping import CONTENT, stripped, with_short_lines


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
    """The body reads the same. From is the list's, since the author's DMARC policy would reject anything else."""
    added = {
        "From": formataddr((name, site.list_address)),
        "To": site.list_address,
        "Message-ID": letter.message_id,
        "X-Original-From": letter.author,
        "Date": formatdate(letter.date or now),
        **list_headers(site),
    }
    written = "".join(f"{field}: {' '.join(value.split())}\r\n" for field, value in added.items()).encode()
    # All else is dropped: a poster's own List-*, verdict and receipt headers would speak for the list.
    return written + with_short_lines(stripped(raw, CONTENT))
