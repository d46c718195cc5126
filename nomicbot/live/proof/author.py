"""Proof that a message is from the person whom it names. A list authenticates nobody.

A signature, or a DMARC pass that rests on one, shows who wrote a message but not to whom. So each proof also needs
something that binds the message to this game, or whoever was sent "I forfeit." could pass it on as a move.
"""

from functools import cached_property

from nomicbot.letter import Letter, person
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.proof import route, verdicts
from nomicbot.live.proof.organisations import are_related, organisation
from nomicbot.live.proof.seals import Seal
from nomicbot.live.proof.signatures import Signature, Signatures, is_unambiguous
from nomicbot.live.proof.verdicts import Verdict
from nomicbot.live.site import Site, domain_of, is_within
from nomicbot.mail.authors import reply_addresses, written_from
from nomicbot.mail.fields import Headers, addresses, first, recipients
from nomicbot.settings import server

_LISTS_VERDICT = "x-original-authentication-results"
ADDRESSING = frozenset({"to", "cc"})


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
        return [signature for signature in self._signatures.claimed if signature.covers and self._is_aligned(signature)]

    def signature(self) -> Signature | None:
        """The author's own domain signed it, for this game, lately."""

        def useful(signature: Signature) -> bool:
            # A signature over a List-Id is a list's, which signs whatever it is sent.
            relayed = "list-id" in signature.covers and "list-id" in self._headers
            return (
                self._is_aligned(signature)
                and signature.covers >= {"from", "date"}
                and (self._names_the_game(signature.covers) or self._came_from_the_author(self._hosts_verdict))
                and not relayed
                and not self._may_be_the_lists(signature.domain)
            )

        return self._signatures.valid(useful) if self._is_direct() and self._is_recent() else None

    def has_hosts_verdict(self) -> bool:
        """The host that the operator named recorded a DMARC pass."""
        verdict = self._hosts_verdict
        return (
            verdict is not None
            and self._is_direct()
            and is_unambiguous(self._delivery.raw, self._headers)
            and not self._shares_the_lists_organisation()
            and self._is_proved_by(verdict, self._possible_grounds)
        )

    def has_lists_verdict(self, signature: Signature) -> bool:
        """The list recorded a DMARC pass under its signature. Mailman would pass on a poster's own record."""
        recorded = self._headers.get(_LISTS_VERDICT, ())
        senders = addresses(",".join(self._headers.get("x-original-sender", ())))
        if len(recorded) != 1 or not signature.covers >= {_LISTS_VERDICT, "x-original-sender"}:
            return False
        verdict, trusted = verdicts.read(recorded[0]), self._site.settings.trusted_host
        return (
            verdict is not None
            and (signature.domain == route.GOOGLE_GROUPS or bool(trusted and is_within(verdict.host, trusted)))
            and [person(sender) for sender in senders] == [person(self._letter.author)]
            and self._names_the_game(signature.covers)
            # Such a list deletes the author's signatures.
            and self._is_proved_by(verdict, [])
        )

    def has_sealed_verdict(self, seal: Seal, *, intact: bool) -> bool:
        """The list sealed a DMARC pass. Unless the copy is `intact`, a subscriber may have altered what is unsealed.

        A seal seldom covers the author's signature, which could then be made to claim that it signs more than it does.
        """
        verdict, grounds = seal.verdict, self._possible_grounds
        if not verdict or not self._names_the_game(seal.covers) or not self._is_the_only_candidate(seal):
            return False
        if not grounds and any(result.passed for result in verdict.of("dkim")):
            grounds = [frozenset()]
        return self._is_proved_by(verdict, grounds if intact else [covers - {"cc"} for covers in grounds])

    def came_straight_from_the_list(self) -> bool:
        """The trusted host recorded an SPF pass for the list's domain."""
        verdict = self._hosts_verdict
        return bool(verdict and verdict.passes("spf") and domain_of(verdict.envelope_sender) == self._site.list_domain)

    def leaves_to_unsigned(self) -> bool:
        return any("to" not in covers for covers in self._possible_grounds)

    def rests_on_a_signed_to(self, seal: Seal) -> bool:
        return bool(self._possible_grounds) and not self._came_from_the_author(seal.verdict)

    def _is_proved_by(self, verdict: Verdict, grounds: list[frozenset[str]]) -> bool:
        """`grounds` are the headers covered by each signature on which the pass may rest."""
        if not verdict.passes_dmarc(self._domain) or not self._is_recent():
            return False
        if self._came_from_the_author(verdict):
            return True
        if not grounds:
            # The pass rests on SPF, which holds for all of a domain's users. Microsoft records only the domain.
            sender = verdict.envelope_sender
            is_anothers = "@" in sender or (sender and not are_related(sender, self._domain))
            return not is_anothers and self._names_the_game(ADDRESSING)
        covered = frozenset.intersection(*grounds)
        return "date" in covered and self._names_the_game(covered)

    def _came_from_the_author(self, verdict: Verdict | None) -> bool:
        """The author's provider handed it over for em. Somebody who passed it on would have eir own envelope."""
        return (
            verdict is not None
            and verdict.passes("spf")
            and person(verdict.envelope_sender) == person(self._letter.author)
            and self._names_the_game(ADDRESSING)
        )

    @cached_property
    def _hosts_verdict(self) -> Verdict | None:
        host = self._site.settings.trusted_host
        if not host or "authentication-results" not in self._headers or self._reached_us_first():
            return None
        verdict = verdicts.topmost(self._delivery.raw)
        return verdict if verdict and verdicts.is_by(verdict, host) else None

    @cached_property
    def _possible_grounds(self) -> list[frozenset[str]]:
        """DMARC takes any signature of the author's organisation, and a host may read one that we cannot."""
        claimed = self._signatures.claimed
        return [each.covers for each in claimed if not each.domain or are_related(each.domain, self._domain)]

    def _is_aligned(self, signature: Signature) -> bool:
        # Stricter than DMARC, under which lists.example.org could sign for anyone at example.org.
        domain = signature.domain
        return domain == self._domain or (is_within(self._domain, domain) and bool(organisation(domain)))

    def _is_direct(self) -> bool:
        written = written_from(self._headers)
        return written is not None and written.address == self._letter.author

    def _is_recent(self) -> bool:
        return self._site.is_recent(self._letter.date, self._delivery.received)

    def _is_the_only_candidate(self, seal: Seal) -> bool:
        """DMARC passes a domain, and a list that rewrites From puts the author among addresses that e chose."""
        if self._is_direct():
            return True
        fields = [name for name in ("reply-to", "cc") if name in self._headers]
        named = [
            entry.address for name in fields for entry in reply_addresses(self._headers, name, self._site.list_address)
        ]
        candidates = {person(address) for address in named if domain_of(address) == self._domain}
        # A seal covers only the last of two such headers.
        is_sealed = all(name in seal.covers and len(self._headers[name]) == 1 for name in fields)
        return is_sealed and candidates == {person(self._letter.author)}

    def _names_the_game(self, covered: frozenset[str]) -> bool:
        named = [address for name in covered & ADDRESSING for address in recipients(first(self._headers, name))]
        return any(self._site.is_ours(address) for address in named)

    def _may_have_been_relayed(self) -> bool:
        site, letter = self._site, self._letter
        return not site.settings.hosts_list and (letter.listed or site.list_address in letter.recipients)

    def _may_be_the_lists(self, domain: str) -> bool:
        return self._may_have_been_relayed() and domain in (self._site.list_domain, route.signer(self._site))

    def _shares_the_lists_organisation(self) -> bool:
        """Then the list's own SPF record or signature passes DMARC for whatever From it relays."""
        return self._may_have_been_relayed() and are_related(self._domain, self._site.list_domain)

    def _reached_us_first(self) -> bool:
        """No host stands before a public SMTP listener to delete a forged verdict."""
        if not self._delivery.envelope or not self._site.settings.listen:
            return False
        listener = server(self._site.settings.listen)
        return listener.scheme == "smtp" and not listener.on_loopback
