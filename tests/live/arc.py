"""A list's ARC key, and posts as Mailman seals them."""

import base64

import dkim
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.live.post import RECORD, USUAL, listed, with_header

SEALER = "lists.example.org"
_KEY = rsa.generate_private_key(65537, 2048)
SECRET_KEY = _KEY.private_bytes(
    serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
)
PUBLIC = b"v=DKIM1; p=" + base64.b64encode(
    _KEY.public_key().public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)
)
PASSED = "dkim=pass header.d=example.org; dmarc=pass header.from=example.org"


def dns(name):
    return PUBLIC if name.startswith("arc.") else RECORD


def sealed(raw, verdict=PASSED, domain=SEALER, covering=(*USUAL, "list-id", "reply-to")):
    """With a footer, which breaks the author's signature."""
    raw = with_header(listed(raw, footer=True), "Authentication-Results", f"{domain}; arc=none; {verdict}")
    names = [name.encode() for name in covering]
    return (
        b"".join(dkim.arc_sign(raw, b"arc", domain.encode(), SECRET_KEY, domain.encode(), include_headers=names)) + raw
    )
