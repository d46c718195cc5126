"""What the usual libraries need merely to parse and store mail, with no game at all."""

import email
import email.policy
import sys
from itertools import islice
from pathlib import Path
from uuid import UUID

from email_reply_parser import EmailReplyParser  # type: ignore[import-untyped]
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate

from nomicbot.mail.saved import SavedMail

_TO_A_COMMIT = 100


class Received(Aggregate):
    def __init__(self, sender: str, subject: str, message_id: str, date: str, text: str) -> None:
        self.fields = sender, subject, message_id, date, text


def _parsed(raw: bytes) -> Received:
    message = email.message_from_bytes(raw, policy=email.policy.default)
    body = message.get_body(("plain", "html"))
    text = EmailReplyParser.parse_reply(body.get_content()) if body else ""
    return Received(
        str(message["From"]), str(message["Subject"]), str(message["Message-ID"]), str(message["Date"]), text
    )


def main(mbox: Path, database: Path) -> None:
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(database)}
    application: Application[UUID] = Application(env=settings)
    mail = iter(SavedMail([mbox]))
    while batch := [_parsed(saved.raw) for saved in islice(mail, _TO_A_COMMIT)]:
        application.save(*batch)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
