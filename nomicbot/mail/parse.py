"""From the bytes of a message to a Letter."""

import hashlib
import re

from fast_mail_parser import parse_email

from nomicbot.letter import Letter, person
from nomicbot.mail import authors, fields, mime
from nomicbot.mail.automatic import why_inert
from nomicbot.mail.fields import Headers, Mailbox, first
from nomicbot.mail.lines import classify
from nomicbot.mail.mime import Part
from nomicbot.mail.unreadable import Unreadable

__all__ = ["Unreadable", "headers", "parse"]

_REPLY = re.compile(r"(?:\[[^\]]*+\] ?)?re:", re.IGNORECASE)


def headers(raw: bytes) -> Headers:
    """The headers, unfolded and decoded, by name in lower case. The body is not looked at."""
    return mime.headers_of(mime.tree(mime.head(raw)))


def parse(raw: bytes, list_address: str) -> Letter:
    """Read a message as a person would see it, or raise Unreadable."""
    list_address = list_address.lower()
    root = mime.tree(raw)
    head = mime.headers_of(root)
    listed = authors.is_listed(head, list_address)
    author = _sender(raw, head)
    subject = " ".join(first(head, "subject").split())
    inert = why_inert(root, head, author, subject, list_address)

    if author and authors.is_rewritten(author, head, list_address):
        if not listed:
            author = None
        elif wrapped := _wrapped(root, head):
            root, outer, head = wrapped, head, mime.headers_of(wrapped)
            author = _wrapped_author(outer, head, list_address)
            inert = inert or why_inert(root, head, author, subject, list_address)
        else:
            author = authors.original_author(author, head, list_address)

    if not listed and "list-id" in head:
        inert = inert or "another list"
    answered = fields.message_ids(first(head, "in-reply-to"))
    text, is_reply = mime.visible_text(root, head), _REPLY.match(subject) is not None
    other = mime.other_text(root, head, text)
    return Letter(
        message_id=_message_id(raw, first(head, "message-id")),
        author=author.address if author else "",
        name=author.name if author else "",
        subject=subject,
        date=fields.timestamp(first(head, "date")),
        in_reply_to=answered[0] if answered else None,
        references=tuple(fields.message_ids(first(head, "references"))),
        recipients=tuple(fields.recipients(",".join([*head.get("to", ()), *head.get("cc", ())]))),
        listed=listed,
        inert=inert or (None if author else "doubtful author"),
        lines=classify(text, is_reply=is_reply),
        other_lines=None if other is None else classify(other, is_reply=is_reply),
    )


def _sender(raw: bytes, head: Headers) -> Mailbox | None:
    sender = authors.written_from(head)
    if sender and head["from"][0].count("@") > 1 and b"=?" in (section := mime.head(raw)):
        # Headers come decoded, and an encoded word may hold quote marks that make another address seem the real one.
        undecoded = parse_email(section, mode="metadata").from_
        return sender if undecoded and undecoded.address == sender.address else None
    return sender


def _wrapped(root: Part, head: Headers) -> Part | None:
    """The post inside Mailman's wrapper, which lacks the marks that it puts on a post that only forwards another."""
    if "x-mailman-version" not in head or "x-mailfrom" in head or "x-beenthere" in head:
        return None
    inner = [part for part in (root, *root.children) if part.is_message and part.disposition != "attachment"]
    return inner[0].children[0] if inner and inner[0].children else None


def _wrapped_author(outer: Headers, inner: Headers, list_address: str) -> Mailbox | None:
    author = authors.written_from(inner)
    named = [entry for field in ("reply-to", "cc") for entry in authors.reply_addresses(outer, field, list_address)]
    return author if author and any(person(entry.address) == person(author.address) for entry in named) else None


def _message_id(raw: bytes, written: str) -> str:
    ids = fields.message_ids(written) or fields.message_ids(f"<{written.strip()}>")
    if ids:
        return ids[0]
    # The same message gets the same id, whichever line ends it was saved with.
    digest = hashlib.sha256(raw.replace(b"\r", b"").rstrip()).hexdigest()
    return f"<{digest[:32]}@nomicbot.invalid>"
