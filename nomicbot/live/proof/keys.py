"""DKIM keys from the DNS. A key that is absent and a DNS that is failing are different answers."""

from collections.abc import Callable
from time import monotonic

from nomicbot.times import HOUR

Dns = Callable[[str], bytes | None]
"""The TXT record at a name, or None if there is none. It raises DnsTrouble if it cannot tell."""

_TIMEOUT = 3
_KEYS_KEPT = 1000
_SHARE_OF_TIME = 0.1
_LONGEST_WAIT = 6.0


class DnsTrouble(Exception):
    """No answer for now, which is no sign of forgery."""


def system_dns(name: str) -> bytes | None:
    # dkimpy's own look-up takes a failing server for a missing key.
    import dns.exception
    import dns.name
    import dns.resolver

    try:
        return b"".join(dns.resolver.resolve(name, "TXT", lifetime=_TIMEOUT)[0].strings)
    except (dns.resolver.NXDOMAIN, dns.resolver.NoAnswer, dns.exception.SyntaxError, dns.name.NameTooLong):
        return None
    except (dns.exception.DNSException, OSError) as error:
        raise DnsTrouble(name) from error


class Keys:
    """Keys, remembered for an hour.

    A forger chooses the name that is looked up, and can make the answer slow. Hasty look-ups therefore get
    only a tenth of the time, so that the mailbox is still read, and beyond that they count as DNS trouble.
    """

    def __init__(self, dns: Dns, *, hasty: bool) -> None:
        self._dns = dns
        self._hasty = hasty
        self._known: dict[str, tuple[float, bytes]] = {}
        self._paid_until = 0.0

    def __call__(self, name: str) -> bytes | None:
        began = monotonic()
        expires, key = self._known.get(name, (0.0, None))
        if began < expires:
            return key
        if self._hasty and (self._paid_until - began) * _SHARE_OF_TIME > _LONGEST_WAIT:
            raise DnsTrouble(name)
        try:
            key = self._dns(name)
        finally:
            self._paid_until = max(self._paid_until, began) + (monotonic() - began) / _SHARE_OF_TIME
        if key:
            if len(self._known) >= _KEYS_KEPT:
                self._known.clear()
            self._known[name] = (began + HOUR, key)
        return key
