"""Several waiting messages for the same people, made into one."""

from collections import Counter
from collections.abc import Sequence
from email import message_from_bytes, policy

from nomicbot.live.admin_mail import AdminMail
from nomicbot.live.outbound.list_headers import headers_for
from nomicbot.live.proof.examination import digest
from nomicbot.live.site import Site, domain_of
from nomicbot.mail.compose import compose
from nomicbot.mail.mime import head
from nomicbot.mail.stripping import stripped
from nomicbot.store.outbox import Post
from nomicbot.store.send_queue import Candidate, Queued

_MOST_MESSAGES = 500
_HEADING_BYTES = 200


def choose(candidates: Sequence[Candidate], size_limit: int) -> list[int]:
    """Senders take turns by size, so that one who writes much cannot keep out the others. There is at least one."""
    totals: Counter[str] = Counter()
    turns = []
    for each in candidates:
        totals[each.share] += each.size + _HEADING_BYTES
        turns.append((totals[each.share], each))
    chosen: list[int] = []
    for _, each in sorted(turns)[:_MOST_MESSAGES]:
        size_limit -= each.size + _HEADING_BYTES
        if chosen and size_limit < 0:
            break
        chosen.append(each.id)
    return chosen


def digest_of(items: Sequence[Queued], posts: dict[int, Post], site: Site, mailer: AdminMail, now: int) -> bytes:
    """The Speaker's own mail is joined as text, which every list takes. Others' posts are enclosed (RFC 2046)."""
    own = [_subject_and_text(item, posts[item.post]) for item in items if item.post]
    enclosed = [item.raw for item in items if item.raw and not item.post]
    to = posts[items[0].post].recipient if items[0].post else site.list_address
    tag = digest(
        *(part for item in items for part in (item.id, item.queued, item.raw or posts[item.post or 0].message_id))
    )
    subject, _, body = mailer.render("digest", own=own, enclosed=len(enclosed), rank=items[0].rank).partition("\n")
    raw = compose(
        sender=site.speaker,
        to=to,
        subject=subject,
        body=body.strip("\n"),
        date=now,
        message_id=f"<digest.{tag}@{domain_of(site.speaker)}>",
        headers=headers_for(site, to),
    )
    return _enclosing(raw, enclosed, tag.encode()) if enclosed else raw


def _subject_and_text(item: Queued, post: Post) -> tuple[str, str]:
    if not item.raw:
        return post.subject, post.body
    part = message_from_bytes(item.raw, policy=policy.default)
    text = part.get_body(("plain",))
    return str(part["Subject"]), text.get_content().replace("\r\n", "\n") if text else post.body


def _enclosing(raw: bytes, messages: list[bytes], tag: bytes) -> bytes:
    """The tag is a hash of the messages, so none of them can hold it."""
    fields = head(raw).splitlines(keepends=True)
    names = {line.partition(b":")[0].lower() + b":" for line in fields if line[:1].isalpha()}
    outer = stripped(head(raw), tuple(name for name in names if not name.startswith(b"content-"))).rstrip(b"\r\n")
    inner = b"".join(b"--d" + tag + b"\r\n\r\n" + message + b"\r\n" for message in messages)
    lines = [outer, b'Content-Type: multipart/mixed; boundary="m' + tag + b'"', b"", b"--m" + tag]
    lines += [stripped(raw, (b"content-",)), b"--m" + tag, b'Content-Type: multipart/digest; boundary="d' + tag + b'"']
    return b"\r\n".join([*lines, b"", inner + b"--d" + tag + b"--", b"--m" + tag + b"--", b""])
