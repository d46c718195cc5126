"""A message as a mail server hands it over."""

from typing import NamedTuple


class Delivery(NamedTuple):
    raw: bytes
    received: int
    envelope: tuple[str, ...] = ()
    """The recipients given to the listener, in lower case. Mail from a mailbox has none."""
    null_sender: bool = False
    oversize: bool = False
    """It is past the size limit, and `raw` is only its headers."""
