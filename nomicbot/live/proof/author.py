"""Proof that a message is from the person whom it names. A list authenticates nobody."""

import authres

from nomicbot.letter import Letter, person
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.proof import route
from nomicbot.live.proof.signatures import Signature, Signatures, is_unambiguous
from nomicbot.live.site import Site, domain_of, is_within
from nomicbot.mail.authors import written_from
from nomicbot.mail.fields import Headers, addresses, first, recipients
from nomicbot.settings import server

_LONGEST_VERDICT = 4096
_LISTS_VERDICT = "x-original-authentication-results"


class Claim:
    """A message's claim to its author, and the ways to test it."""

    def __init__(self, site: Site, delivery: Delivery, letter: Letter, headers: Headers, signatures: Signatures):
        self._site = site
        self._delivery = delivery
        self._letter = letter
        self._headers = headers
        self._signatures = signatures
        self._domain = domain_of(letter.author)

    def aligned(self) -> list[Signature]:
        return [signature for signature in self._signatures.claimed if self._is_aligned(signature)]

    def signature(self) -> Signature | None:
        """The author's own domain signed it, for this game, lately."""

        def useful(signature: Signature) -> bool:
            # A signature over a List-Id is a list's, which signs whatever it is sent.
            relayed = "list-id" in signature.covers and "list-id" in self._headers
            return (
                self._is_aligned(signature)
                and signature.covers >= {"from", "date"}
                and self._names_the_game(signature.covers)
                and not relayed
                and not self._may_be_the_lists(signature.domain)
            )

        return self._signatures.valid(useful) if self._is_direct_and_recent() else None

    def has_hosts_verdict(self) -> bool:
        """The host that the operator named recorded a DMARC pass. Only the topmost can be its own (RFC 8601)."""
        settings = self._site.settings
        if not settings.trusted_host or "authentication-results" not in self._headers or self._reached_us_first():
            return False
        # The pass may rest on any of these signatures, and a header that it omits may have been added since.
        covered = frozenset({"to", "cc"}).intersection(*[signature.covers for signature in self.aligned()])
        return (
            self._is_direct_and_recent()
            and self._names_the_game(covered)
            and is_unambiguous(self._delivery.raw, self._headers)
            and not self._shares_the_lists_organisation()
            and is_within(self._passed_by(self._headers["authentication-results"][0]), settings.trusted_host)
        )

    def has_lists_verdict(self, signature: Signature) -> bool:
        """The list recorded a DMARC pass under its signature. Mailman would pass on a poster's own record."""
        verdicts = self._headers.get(_LISTS_VERDICT, ())
        senders = addresses(",".join(self._headers.get("x-original-sender", ())))
        if len(verdicts) != 1 or not signature.covers >= {_LISTS_VERDICT, "x-original-sender"}:
            return False
        host, trusted = self._passed_by(verdicts[0]), self._site.settings.trusted_host
        return (
            bool(host)
            and (signature.domain == route.GOOGLE_GROUPS or bool(trusted and is_within(host, trusted)))
            and [person(sender) for sender in senders] == [person(self._letter.author)]
            and self._names_the_game(signature.covers)
        )

    def _is_aligned(self, signature: Signature) -> bool:
        # Stricter than DMARC, under which lists.example.org could sign for anyone at example.org.
        return "." in signature.domain and is_within(self._domain, signature.domain)

    def _is_direct_and_recent(self) -> bool:
        written = written_from(self._headers)
        return (
            written is not None
            and written.address == self._letter.author
            and self._site.is_recent(self._letter.date, self._delivery.received)
        )

    def _names_the_game(self, covered: frozenset[str]) -> bool:
        named = [address for name in covered & {"to", "cc"} for address in recipients(first(self._headers, name))]
        return any(self._site.is_ours(address) for address in named)

    def _may_have_been_relayed(self) -> bool:
        site, letter = self._site, self._letter
        return not site.settings.hosts_list and (letter.listed or site.list_address in letter.recipients)

    def _may_be_the_lists(self, domain: str) -> bool:
        return self._may_have_been_relayed() and domain in (self._site.list_domain, route.signer(self._site))

    def _shares_the_lists_organisation(self) -> bool:
        """Then the list's own SPF record or signature passes DMARC for whatever From it relays."""
        organisation = self._site.list_domain.split(".")[-2:]
        return self._may_have_been_relayed() and self._domain.split(".")[-2:] == organisation

    def _reached_us_first(self) -> bool:
        """No host stands before a public SMTP listener to delete a forged verdict."""
        if not self._delivery.envelope or not self._site.settings.listen:
            return False
        listener = server(self._site.settings.listen)
        return listener.scheme == "smtp" and not listener.on_loopback

    def _passed_by(self, verdict: str) -> str:
        """The host that says that the author's domain passed DMARC, or nothing."""
        if len(verdict) > _LONGEST_VERDICT:
            return ""
        try:
            header = authres.AuthenticationResultsHeader.parse_value(verdict)
        except (authres.AuthResError, RecursionError):
            return ""
        results = [result for result in header.results if getattr(result, "method", None) == "dmarc"]
        if len(results) != 1 or results[0].result != "pass":
            return ""
        domains = [str(item.value).lower() for item in results[0].properties if item.name == "from"]
        return str(header.authserv_id).lower() if domains == [self._domain] else ""
