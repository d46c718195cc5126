"""The headers that differ for each recipient: eir personal addresses, and eir link for leaving the hosted list.

They are added as mail is sent, so the outbox never holds them and a retry bears the latest.
"""

import re
from collections.abc import Callable, Sequence

from nomicbot.live.health import explain
from nomicbot.live.outbound.relay import Refusal, Relay
from nomicbot.live.proof.personal import Secrets, sub_address
from nomicbot.live.site import Site
from nomicbot.mail.mime import head


class PersonalRelay:
    """A relay that sends a copy of eir own to each who needs one."""

    def __init__(self, relay: Relay, site: Site, secrets: Callable[[], Secrets]) -> None:
        self._relay = relay
        self._site = site
        self._secrets = secrets

    def send(self, sender: str, recipients: Sequence[str], raw: bytes) -> dict[str, Refusal]:
        is_post = self._site.settings.hosts_list and b"\nList-Post:" in head(raw)
        own = {address: fields for address in recipients if (fields := self._headers(address, is_post))}
        rest = [address for address in recipients if address not in own]
        copies = [([address], fields) for address, fields in own.items()]
        if rest:
            copies.insert(0, (rest, {}))
        refusals: dict[str, Refusal] = {}
        for sent, (some, fields) in enumerate(copies):
            try:
                refusals |= self._relay.send(sender, some, _with(raw, fields) if fields else raw)
            except OSError as error:
                if not sent:
                    raise
                # Those who have had it must not get it again.
                unsent = [address for later, _ in copies[sent:] for address in later]
                return refusals | dict.fromkeys(unsent, Refusal(explain(error), final=False, general=True))
        return refusals

    def close(self) -> None:
        self._relay.close()

    def _headers(self, address: str, is_post: bool) -> dict[str, str]:
        site, secrets = self._site, self._secrets()
        private = secrets.tag(address, "mail") if site.settings.personal_addresses else None
        if not is_post:
            return {"Reply-To": sub_address(site, private)} if private else {}
        fields, leave = {}, f"<mailto:{sub_address(site, private) if private else site.speaker}?subject=unsubscribe>"
        if private:
            posting = sub_address(site, str(secrets.tag(address, "post")))
            fields = {"Reply-To": posting, "List-Post": f"<mailto:{posting}>", "List-Unsubscribe": leave}
        if site.settings.web and site.settings.web_url:
            # RFC 8058.
            link = f"<{site.settings.web_url}/unsubscribe/{secrets.leaving_token(address)}>"
            fields |= {
                "List-Unsubscribe": f"{link},\r\n {leave}",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            }
        return fields


def _with(raw: bytes, fields: dict[str, str]) -> bytes:
    """Each replaces any header of its name."""
    section = head(raw)
    old = re.compile(rf"^(?:{'|'.join(fields)}):.*\n(?:[ \t].*\n)*".encode(), re.IGNORECASE | re.MULTILINE)
    new = "".join(f"{name}: {value}\r\n" for name, value in fields.items()).encode()
    return new + old.sub(b"", section) + raw[len(section) :]
