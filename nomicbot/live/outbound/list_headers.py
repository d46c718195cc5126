"""The headers that the Speaker adds to what goes to the list."""

from nomicbot.live.site import Site

UNMARKED = {"Auto-Submitted": ""}
"""For posts to an existing list. Sourcehut and Sympa silently drop any that is marked as automatic."""


def headers_for(site: Site, recipient: str) -> dict[str, str]:
    if recipient.lower() != site.list_address:
        return {}
    return list_headers(site) if site.settings.hosts_list else UNMARKED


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
