"""Personal addresses: secret sub-addresses of the Speaker's, for those whose provider proves nothing.

Whoever has confirmed once gets two, as the Reply-To of what the bot sends em. Mail from em to either is proved.
"""

import hmac
import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from nomicbot.letter import person
from nomicbot.live.people import People
from nomicbot.live.proof import route
from nomicbot.live.proof.erasing import erased, texts
from nomicbot.live.proof.examination import Examined
from nomicbot.live.site import Site, plus_address
from nomicbot.mail.parse import headers, parse
from nomicbot.store.facts import Facts

Kind = Literal["post", "mail"]
"""Mail to the first is a post to the hosted list, and mail to the second is private."""

_KINDS: tuple[Kind, ...] = ("post", "mail")
_DIGITS = 20
_TAG = rf"(?:post|mail)-[0-9a-f]{{{_DIGITS}}}"
_TAGS = re.compile(_TAG, re.IGNORECASE)


@dataclass(frozen=True)
class Secrets:
    """Each is worked out from one key, so a restored backup knows those that were given out after it was made."""

    key: str = ""
    replaced: Mapping[str, Mapping[Kind, int]] = field(default_factory=dict)
    """For each person who has personal addresses, how many times each has been replaced."""

    def tag(self, address: str, kind: Kind) -> str | None:
        counts = self.replaced.get(who := person(address))
        return f"{kind}-{self._digest(kind, who, counts[kind])}" if counts else None

    def leaving_token(self, address: str) -> str:
        """What the member's unsubscribe link ends with."""
        return self._digest("leave", person(address))

    @cached_property
    def owners(self) -> dict[str | None, tuple[str, Kind]]:
        return {self.tag(who, kind): (who, kind) for who in self.replaced for kind in _KINDS}

    def _digest(self, *parts: object) -> str:
        return hmac.digest(self.key.encode(), repr(parts).encode(errors="replace"), "sha256").hex()[:_DIGITS]


def sub_address(site: Site, tag: str) -> str:
    return plus_address(site.speaker, tag)


class PersonalAddresses:
    def __init__(self, facts: Facts, site: Site, people: People) -> None:
        self._facts = facts
        self._site = site
        self._people = people
        # The seed would not do, since it is published at the end and the list goes on.
        facts.set("mail key", facts.get("mail key") or secrets.token_hex(16))
        self.secrets = Secrets(facts.get("mail key"), facts.get("personal addresses", {}))

    def grant(self, address: str) -> None:
        """E has shown that e reads the mail for that address."""
        if not self.secrets.tag(address, "mail"):
            self._count(person(address), {"post": 0, "mail": 0})

    def receive(self, mail: Examined) -> Examined:
        """The message with what a personal address proves, and without any such address."""
        if not self.secrets.replaced:
            return mail
        site, letter, delivery = self._site, mail.letter, mail.delivery
        named = (*letter.recipients, *route.delivered_to(delivery, headers(delivery.raw)))
        used = _tags(address for address in named if site.is_ours(address))
        written = _tags([letter.subject, letter.own_text])
        anywhere = written | _tags(texts(delivery.raw))
        if not (used or anywhere):
            return mail

        own = {tag for tag in used | anywhere if self._is_of(tag, letter.author)}
        is_post = site.settings.hosts_list and any(tag.startswith("post") for tag in used)
        others_have_it = letter.listed or any(self._is_anothers(address) for address in letter.recipients)
        self._replace((used | anywhere) - own)
        self._replace(anywhere if is_post or mail.public else written)
        if others_have_it:
            self._replace(used | anywhere)

        raw = erased(delivery.raw, self._erase)
        mail = replace(mail, delivery=delivery._replace(raw=raw), letter=parse(raw, site.list_address))
        mail.route = "hosted" if is_post else mail.route
        if used & own:
            mail.author = "personal address"
        return mail

    def _is_of(self, tag: str, author: str) -> bool:
        """A player may write from any of eir addresses."""
        owner, _ = self.secrets.owners.get(tag, ("", ""))
        nickname = self._people.nickname(author)
        return bool(owner) and (owner == person(author) or bool(nickname and nickname == self._people.nickname(owner)))

    def _is_anothers(self, address: str) -> bool:
        """The hosted list drops a post's To and Cc. Any other list passes them on."""
        site = self._site
        return not site.is_ours(address) or (address == site.list_address and not site.settings.hosts_list)

    def _replace(self, tags: set[str]) -> None:
        for who, kind in [self.secrets.owners[tag] for tag in tags & self.secrets.owners.keys()]:
            counts = self.secrets.replaced[who]
            self._count(who, {**counts, kind: counts[kind] + 1})

    def _count(self, who: str, counts: Mapping[Kind, int]) -> None:
        self.secrets = Secrets(self.secrets.key, {**self.secrets.replaced, who: counts})
        self._facts.set("personal addresses", self.secrets.replaced)

    def _erase(self, text: bytes) -> bytes:
        """Each becomes the public address that it stands for."""
        site = self._site
        posting = re.escape(sub_address(site, "\0")).replace("\0", f"post-[0-9a-f]{{{_DIGITS}}}")
        text = re.sub(f"(?i){posting}".encode(), lambda _: site.list_address.encode(), text)
        return re.sub(rf"(?i)(?:\+|%2B)?{_TAG}".encode(), b"", text)


def _tags(places: Iterable[str]) -> set[str]:
    return {tag.lower() for text in places for tag in _TAGS.findall(text)}
