"""Finding and erasing a secret in a message's text, however that is encoded."""

from collections.abc import Callable, Iterator
from email import encoders, message_from_bytes, policy
from email.header import Header
from email.message import Message

from nomicbot.mail.fields import first
from nomicbot.mail.parse import headers

_AS_IT_CAME = policy.compat32.clone(linesep="\r\n", max_line_length=None, mangle_from_=False)


def texts(raw: bytes) -> Iterator[str]:
    """The content of each part. Only what is ASCII reads rightly."""
    for _, content in _parts(message_from_bytes(raw)):
        yield content.decode("latin-1")


def erased(raw: bytes, erase: Callable[[bytes], bytes]) -> bytes:
    """The message is written out afresh only if an encoding hides the secret."""
    raw = erase(raw)
    message, rewritten = message_from_bytes(raw, policy=_AS_IT_CAME), False
    for part, content in _parts(message):
        if (without := erase(content)) != content:
            del part["Content-Transfer-Encoding"]
            part.set_payload(without)
            encoders.encode_base64(part)
            rewritten = True
    if (without := erase(subject := first(headers(raw), "subject").encode())) != subject:
        message.replace_header("Subject", Header(without, "utf-8").encode())
        rewritten = True
    return message.as_bytes() if rewritten else raw


def _parts(message: Message) -> Iterator[tuple[Message, bytes]]:
    for part in message.walk():
        if isinstance(content := part.get_payload(decode=True), bytes):
            yield part, content
