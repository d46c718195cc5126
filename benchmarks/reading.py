"""From the bytes of a message to its announcements: typical mail, and a megabyte of awkward text."""

import time
from collections.abc import Sequence

from nomicbot.mail.parse import parse
from nomicbot.readers.messages import read_message

LIST = "nomic@lists.example.org"


def mail(body: str, kind: str = "plain") -> bytes:
    head = (
        f"From: Alice Ames <alice@example.org>\nTo: {LIST}\nSubject: [Nomic] Re: Proposals 4-9\n"
        "Date: Tue, 09 Mar 2027 21:00:00 +0000\nMessage-ID: <2@example.org>\nIn-Reply-To: <1@example.org>\n"
        f"List-Id: <nomic.lists.example.org>\nList-Post: <mailto:{LIST}>\nContent-Type: text/{kind}; charset=utf-8\n"
    )
    return f"{head}\n{body}".encode()


ATTRIBUTION = "On Tue, Mar 9, 2027 at 8:56 PM Bob <bob@example.org> wrote:\n"
FOOTER = f"{'_' * 47}\nNomic mailing list -- {LIST}\nTo unsubscribe, write to nomic-leave@lists.example.org\n"
TALK = "Hats seem harmless enough, but somebody will find a way to sell\nthem twice. Has anyone checked the wording?\n"
QUOTE = "".join(f"> {line}\n" for line in TALK.splitlines() * 6)
TYPICAL = [
    mail(ATTRIBUTION + "".join(f"> {n}    Bob    Free Hats\nFOR\n" for n in range(4, 10)) + QUOTE + FOOTER),
    mail(f"{ATTRIBUTION}{QUOTE}\n{TALK}\n-- \nAlice\n{FOOTER}"),
    mail(f"{TALK}\n{ATTRIBUTION}{QUOTE}{FOOTER}", "plain; format=flowed"),
    mail(f'I submit this proposal, "Hats":\n{{\nEnact a rule: Each player has a hat.\n}}\n\n{TALK}{FOOTER}'),
    mail(f"I vote FOR 4 and AGAINST 5.\n\nFrom: Bob <bob@example.org>\nSent: Tuesday\nSubject: Hats\n\n{TALK * 5}"),
    mail(f'<div style="color:red">I vote FOR 4.</div><blockquote><p>{TALK * 5}</p></blockquote>', "html"),
]
AWKWARD = {
    "one line": "I vote for ",
    "short lines": "word\n",
    "ballots": "> 4 Hats\nFOR\n",
    "quote marks": "> ",
    "open braces": "{\n",
    "attributions": ATTRIBUTION,
    "header labels": "From: a\n",
    "wrapped headers": "Received: a\n",
    "ruled lines": "-----\n",
    "colons": "Note:\n",
    "unfinished lines": "9: undecided\nRest: FOR ",
    "bargains": "Add a sunset clause and I vote FOR 4. ",
    "combining marks": "\u0301\u0323",
}


def seconds(messages: Sequence[bytes]) -> float:
    start = time.process_time()
    for raw in messages:
        read_message(parse(raw, LIST))
    return time.process_time() - start


def main() -> None:
    messages = TYPICAL * 200
    rate = len(messages) / min(seconds(messages) for _ in range(3))
    print(f"typical mail: {rate:,.0f} messages a second (goal: at least 5,000)")
    for name, piece in AWKWARD.items():
        taken = seconds([mail(piece * (1_000_000 // len(piece.encode())))])
        print(f"1 MB of {name}: {taken:.2f} s (goal: under 1)")


if __name__ == "__main__":
    main()
