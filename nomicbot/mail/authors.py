"""Whether a message bears the marks of the game's list, and who wrote it if the list rewrote its From."""

import re
from functools import lru_cache

from nomicbot.letter import person
from nomicbot.mail.fields import Headers, Mailbox, addresses, first, mailbox, mailboxes

_OLDER_MARKS = ("list-post", "x-beenthere", "mailing-list", "x-mailing-list")
_VIA = re.compile(r"(.*\S)\s+\(?via(?:\s+\S.*)?", re.IGNORECASE)
# BATV and SRS tag an envelope sender without changing whose it is.
_TAGGED = re.compile(r"(?:ms)?prvs\d?=[^=]+=(.+)|srs0[=+-][^=]+=[^=]+=([^=]+)=(.+)@.+", re.IGNORECASE)


def is_listed(headers: Headers, list_address: str) -> bool:
    if ids := headers.get("list-id"):
        name = ids[0].rpartition("<")[2].partition(">")[0].strip().lower()
        return name in _list_ids(list_address) or _is_other_name(name, headers, list_address)
    return any(list_address in addresses(value) for mark in _OLDER_MARKS for value in headers.get(mark, ()))


@lru_cache(maxsize=16)
def _list_ids(list_address: str) -> tuple[str, ...]:
    local, _, domain = list_address.rpartition("@")
    return f"{local}.{domain}", list_address


def _is_other_name(list_id: str, headers: Headers, list_address: str) -> bool:
    """Some hosts name a list by a number or by another of their domains, and give its address in List-Post."""
    local, _, domain = list_address.rpartition("@")
    label, _, host = list_id.partition(".")
    alike = label == local or (host == domain and label.isdigit())
    return alike and any(list_address in addresses(first(headers, mark)) for mark in _OLDER_MARKS)


def written_from(headers: Headers) -> Mailbox | None:
    """From as it stands, if there is exactly one, with one address."""
    values = headers.get("from", ())
    return mailbox(values[0]) if len(values) == 1 else None


def is_rewritten(sender: Mailbox, headers: Headers, list_address: str) -> bool:
    """From names a list, this one or another, in place of the author."""
    address = sender.address.lower()
    if address == list_address or ("=" in address and _is_groups_io(address, list_address)):
        return True
    return is_from_sympa(sender, headers, list_address) or (
        "via " in sender.name and address in addresses(first(headers, "list-post"))
    )


def is_from_sympa(sender: Mailbox, headers: Headers, list_address: str) -> bool:
    """Sympa can put any address of the site's in From, such as noreply."""
    is_the_sites = sender.address.lower().endswith("@" + list_address.rpartition("@")[2])
    return is_the_sites and "x-original-from" in headers and "sympa" in first(headers, "list-help").lower()


def original_author(sender: Mailbox, headers: Headers, list_address: str) -> Mailbox | None:
    """The author of a listed message whose From is rewritten, unless the clues are missing or disagree."""
    via = _VIA.fullmatch(sender.name)
    name = via[1].strip("'") if via else sender.name
    if sender.address.lower() != list_address and not is_from_sympa(sender, headers, list_address):
        address = _from_groups_io(sender.address, headers, list_address)
    elif "x-mailman-version" not in headers and ("x-original-from" in headers or "x-original-sender" in headers):
        # Mailman passes on a poster's own copies of these headers, so there they mean nothing.
        address = _agreed(_named_by(headers, "x-original-from", "x-original-sender"))
    elif "x-mailfrom" in headers and not first(headers, "x-mailman-version").startswith("2."):
        address = _from_mailman_3(name, headers, list_address)
    else:
        address = _from_mailman_2(name, headers, list_address) if via else None
    return Mailbox(name, address) if address and address.lower() != list_address else None


def reply_addresses(headers: Headers, field: str, list_address: str) -> list[Mailbox]:
    found = mailboxes(",".join(headers.get(field, ())))
    return [entry for entry in found if entry.address.lower() != list_address]


def _is_groups_io(address: str, list_address: str) -> bool:
    host, list_host = address.rpartition("@")[2], list_address.rpartition("@")[2]
    return host == "groups.io" or (host == list_host and "." in address.rpartition("@")[0].rpartition("=")[2])


def _from_groups_io(rewritten: str, headers: Headers, list_address: str) -> str | None:
    """`user=example.org@groups.io` stands for `user@example.org`."""
    local, _, host = rewritten.rpartition("@")
    if not list_address.endswith((f"@{host.lower()}", f".{host.lower()}")):
        return None
    user, _, domain = local.rpartition("=")
    return _agreed([mailbox(f"{user}@{domain}"), *_named_by(headers, "x-original-from")])


def _named_by(headers: Headers, *fields: str) -> list[Mailbox | None]:
    return [mailbox(value) for field in fields for value in headers.get(field, ())]


def _agreed(clues: list[Mailbox | None]) -> str | None:
    found = [clue.address for clue in clues if clue]
    return found[0] if len(found) == len(clues) and len({person(address) for address in found}) == 1 else None


def _from_mailman_3(name: str, headers: Headers, list_address: str) -> str | None:
    """The author is somewhere in Reply-To or Cc, and the last X-MailFrom is the envelope sender."""
    envelope = headers["x-mailfrom"][-1].strip()
    if tagged := _TAGGED.fullmatch(envelope[:320]):
        envelope = tagged[1] or f"{tagged[3]}@{tagged[2]}"
    candidates = reply_addresses(headers, "reply-to", list_address) + reply_addresses(headers, "cc", list_address)
    # The envelope may hold an unrelated address for bounces.
    if [entry.name for entry in candidates] == [name]:
        return candidates[0].address
    poster = person(envelope)
    named = [entry for entry in candidates if entry.name == name] or candidates
    return next((entry.address for entry in named if person(entry.address) == poster), None)


def _from_mailman_2(name: str, headers: Headers, list_address: str) -> str | None:
    """The author is in Reply-To or first in Cc, and only the name in From tells which."""
    candidates = reply_addresses(headers, "reply-to", list_address) + reply_addresses(headers, "cc", list_address)[:1]
    named: list[Mailbox | None] = [entry for entry in candidates if _is_called(entry, name)]
    return _agreed(named or [entry if not entry.name else None for entry in candidates])


def _is_called(entry: Mailbox, name: str) -> bool:
    if entry.name:
        # An encoded "Ames, Alice" is split at its comma once it is decoded.
        return entry.name in (name, name.rpartition(", ")[2])
    return entry.address.partition("@")[0] == name.removesuffix("---")
