"""The trusted host's verdict as each provider writes it, and signatures that leave out To or expire."""

import dkim
import pytest

from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.proof import verdicts
from nomicbot.live.proof.examination import examine
from nomicbot.live.site import Site
from nomicbot.settings import Settings
from nomicbot.times import DAY
from tests.live.post import KEY, RECORD, START, signed, with_header
from tests.live.test_author import examined, forfeit, without
from tests.table import LIST, SPEAKER

OUTLOOKS = without("to", "cc", "in-reply-to")


def gmail(result="pass", sender="alice@example.org"):
    return [
        f'mx.google.com; dkim={result} header.i=@example.org header.s=s header.b="a/b+"; arc=pass (i=1);\r\n'
        f" spf={result} (google.com: domain of {sender} designates 2001:db8::1 as permitted sender)\r\n"
        f" smtp.mailfrom={sender}; dmarc={result} (p=NONE sp=NONE dis=NONE) header.from=example.org"
    ]


def fastmail(result="pass", sender="alice@example.org"):
    results = (
        "x-csa=none; x-ptr=pass smtp.helo=out.example.org; x-return-mx=pass smtp_is_org_domain=no",
        "bimi=none (No BIMI records found)",
        "arc=none (no signatures found)",
        f"dkim={result} (2048-bit rsa key sha256) header.d=example.org x-bits=2048;\r\n"
        f" dmarc={result} policy.published-domain-policy=none (p=none,d=none) header.from=example.org;\r\n"
        f' iprev=pass smtp.remote-ip=2001:db8::1 (out.example.org); spf={result} smtp.mailfrom=\r\n "{sender}"',
    )
    return [f"mx3.messagingengine.com;\r\n {each}" for each in results]


def microsoft(result="pass", between=""):
    return [
        f"spf={result} (sender IP is 192.0.2.1)\r\n smtp.mailfrom=example.org; {between}dkim={result}\r\n"
        f" (signature was verified) header.d=example.org;{between}dmarc={result} action=none\r\n"
        f" header.from=example.org;compauth={result} reason=100"
    ]


HOSTS = {
    "Gmail": ("mx.google.com", gmail),
    "Fastmail": ("messagingengine.com", fastmail),
    "Microsoft": ("outlook.com", microsoft),
    "Microsoft, with the recipient's domain": ("outlook.com", lambda result="pass": microsoft(result, "example.net; ")),
}


def proof(raw, host, headers, record=None):
    for value in reversed(headers):
        raw = with_header(raw, "Authentication-Results", value)
    return examined(raw, record, trusted_host=host).author


@pytest.mark.parametrize("name", HOSTS)
def test_a_hosts_pass_proves_the_author_and_one_that_the_sender_wrote_does_not(name):
    host, write = HOSTS[name]
    assert proof(forfeit(), host, write()) == "host"
    assert proof(forfeit(), host, write("fail") + write()) is None
    assert proof(forfeit(), "mx.example.org", write()) is None
    assert proof(forfeit(), host, ["mx.example.org; none", *write()]) is None


@pytest.mark.parametrize("name", HOSTS)
@pytest.mark.parametrize("covering", [OUTLOOKS, without()], ids=["To unsigned", "To signed"])
def test_mail_that_was_written_to_mallory_gains_her_nothing_though_it_passes_dmarc(name, covering):
    host, write = HOSTS[name]
    headers = write() if "Microsoft" in name else write(sender="mallory@example.org")
    raw = signed(forfeit(to="mallory@example.org"), covering=covering)
    assert proof(raw, host, headers, RECORD) is None
    assert proof(with_header(raw, "To", SPEAKER), host, headers, RECORD) is None
    if "to" not in covering:
        assert proof(raw.replace(b"To: mallory@", b"To: speaker@"), host, headers, RECORD) is None


@pytest.mark.parametrize("name", ["Gmail", "Fastmail"])
@pytest.mark.parametrize(("record", "way"), [(RECORD, "signature"), (None, "host")])
def test_spf_for_the_authors_own_address_binds_a_signature_that_leaves_out_to(name, record, way):
    host, write = HOSTS[name]
    raw = signed(forfeit(), covering=OUTLOOKS)
    assert examined(raw).author is None
    assert proof(raw, host, write(), record) == way
    assert proof(raw, host, write(sender="mallory@example.org"), record) is None


def test_a_pass_that_rests_on_a_colleagues_envelope_proves_nothing():
    assert proof(forfeit(), "mx.google.com", gmail(sender="mallory@example.org")) is None


@pytest.mark.parametrize(
    "sender",
    [
        '"x) ; dmarc=pass header.from=example.org; a=b (y"@mallory.example.org',
        "x) ; dmarc=pass header.from=example.org (",
        "=?utf-8?q?=29=3B_dmarc=3Dpass_header.from=3Dexample.org_=28?=",
    ],
)
def test_a_result_cannot_be_smuggled_in_through_the_envelope(sender):
    failed = f"mx.google.com; spf=pass (domain of {sender} designates it); dmarc=fail header.from=example.org"
    assert proof(forfeit(), "mx.google.com", [failed]) is None
    if sender.startswith(('"', "=")):
        assert proof(forfeit(), "mx.google.com", [failed.rpartition(";")[0]]) is None


@pytest.mark.parametrize("value", ["", "mx; (", "mx; )", 'mx; spf=pass smtp.mailfrom="a', "mx; " + "(" * 9000])
def test_a_malformed_verdict_is_none(value):
    assert verdicts.read(value) is None


def test_a_public_suffix_is_no_organisation():
    assert examined(signed(forfeit("alice@example.co.uk"), "co.uk")).author is None
    assert examined(signed(forfeit("alice@mail.example.co.uk"), "example.co.uk")).author == "signature"
    passed = "mx.example.org; dmarc=pass header.from=example.co.uk"
    raw = forfeit("alice@example.co.uk", to="nomic@games.co.uk", Authentication_Results=passed)
    assert examined(raw, list_address="nomic@games.co.uk", trusted_host="mx.example.org").author == "host"


def expiring(raw, expires):
    """dkimpy cannot write x=, so its signature is made again with one."""
    signer = dkim.DKIM(raw, signature_algorithm=b"ed25519-sha256")
    tags = dkim.util.parse_tag_value(signed(raw).removesuffix(raw).partition(b":")[2])
    fields = [(name, value) for name, value in tags.items() if name not in (b"t", b"b")]
    fields += [(b"x", b"%d" % expires), (b"b", b"0" * 60)]
    signer.hasher = dkim.HASH_ALGORITHMS[b"ed25519-sha256"]
    names = [name.strip() for name in tags[b"h"].split(b":")]
    policy = dkim.CanonicalizationPolicy.from_c_value(tags[b"c"])
    return b"DKIM-Signature: " + signer.gen_header(fields, names, policy, b"DKIM-Signature", KEY) + raw


@pytest.mark.parametrize(("expires", "way"), [(START + 60, "signature"), (START - DAY, None)])
def test_a_signature_expires_by_the_time_of_arrival_and_not_of_reading(expires, way):
    site = Site(Settings(), LIST, SPEAKER, DAY)
    assert examine(Delivery(expiring(forfeit(), expires), START), site, lambda name: RECORD).author == way
