"""ARC seals (RFC 8617), by which a list signs both the post that it sends and its verdict on the one that it got."""

from typing import NamedTuple

import dkim

from nomicbot.live.proof import verdicts
from nomicbot.live.proof.signatures import FAILURES, QUIET, Signatures, covered_by, tags_of
from nomicbot.live.proof.verdicts import Verdict

_MOST_HEADERS = 3 * 50
"""Three to a set, and 50 sets at most (section 4.2.1)."""


class Seal(NamedTuple):
    covers: frozenset[str]
    verdict: Verdict | None


def valid(signatures: Signatures, domain: str) -> Seal | None:
    """That domain's latest seal, if it holds and the message is still as it was sealed. It may raise DnsTrouble.

    The hosts before and after the list seal too, and nothing rests on their word, so theirs are not checked.
    """
    if "arc-seal" not in signatures.headers or not signatures.can_be_verified:
        return None
    try:
        chain = dkim.ARC(signatures.raw, logger=QUIET)
        _, fields = chain.sorted_arc_headers()
        sets = [(number, name, tags_of(value)) for number, (name, value) in fields if name != dkim.ARC.ARC_HEADERS[2]]
        own = [(number, name, tags) for number, name, tags in sets if tags.get(b"d", b"").lower() == domain.encode()]
        latest = {name: tags for number, name, tags in own if number == own[0][0]}
        covers = covered_by(latest.get(b"arc-message-signature", {}))
        if not covers or b"arc-seal" not in latest or len(fields) > _MOST_HEADERS:
            return None
        found = chain.verify_instance(fields, own[0][0], signatures.key)
    except FAILURES:
        return None
    if not (found["ams-valid"] and found["as-valid"]) or found["cv"] == dkim.CV_Fail:
        return None
    # The verdict follows the number of its set.
    return Seal(covers, verdicts.read(found["aar-value"].decode("latin-1").partition(";")[2]))
