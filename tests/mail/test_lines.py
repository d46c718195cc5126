import random

import pytest

from nomicbot.letter import Line
from nomicbot.mail.lines import classify


def own(text):
    return [line.text for line in classify(text) if line.kind == "own" and line.text]


@pytest.mark.parametrize(
    "below",
    [
        "On Tue, Mar 9, 2027 at 8:33 PM Bob via nomic <\nnomic@example.org> wrote:\n> I forfeit.",
        "Am 05.01.2027 um 09:14 schrieb Erin <erin@example.org>:\n\n> I forfeit.",
        "Le mar. 9 mars 2027 à 10:00, Bob <bob@example.org> a écrit\xa0:\n> I forfeit.",
        "In article <1@example.org>, bob@example.org (Bob) writes:\n: I forfeit.",
        "Bob writes:\n# I forfeit.",
        "Bob writes:\n    I forfeit.",
        "Bob scribbled:\n* I forfeit.\n* Really.",
        "Bob stated:\n_ I forfeit.",
        ">>> Bob Ash <bob@example.org> 03/09/97 04:31pm >>>\nI forfeit.",
        " >> I vote for 5.\n I forfeit. <<",
        "> Anyone who can add can see that the statement that she made has to be\nTRUE.\n> So there.",
        "} I forfeit.\n} Really.",
        "  Bob> I forfeit.",
        "| I forfeit.",
        "|> I forfeit.",
        "On Tuesday, March 9, 2027, 08:56:12 PM EST, Bob <bob@example.org> wrote:\n\nI forfeit.",
        "-----Original Message-----\nFrom: Bob\nSent: Monday\n\n> 4 Hats\nAGAINST",
        "Von: Bob <bob@example.org>\nGesendet: Montag\nAn: Nomic\nBetreff: Hut\n\nI forfeit.",
        "Begin forwarded message:\n\nFrom: Bob\nSubject: Hats\nDate: Monday\n\nI forfeit.",
        "--\nI forfeit.",
        "Envoyé de mon iPhone",
        "_" * 47 + "\nNomic mailing list\nnomic@example.org",
        "-- \nYou received this message because you are subscribed to a group.",
        "-=-=-=-=-=-=-=-=-=-=-=-\nGroups.io Links: all of them.\nMute this topic",
    ],
)
def test_what_a_client_or_list_adds_is_not_the_senders(below):
    assert own(f"FOR\n\n{below}\n") == ["FOR"]


@pytest.mark.parametrize(
    "above",
    [
        "----- Original Message -----\nFrom: Bob <bob@example.org>\n\n> I forfeit.",
        "    Date: Wed\n    From:  Bob <bob@example.org>\n    Message-ID:  <1@example.org>\n\n  | I forfeit.",
    ],
)
def test_a_reply_may_go_on_below_headers_and_a_marked_quote(above):
    lines = classify(f"{above}\n\nFOR\n", is_reply=True)
    assert [line.text for line in lines if line.kind == "own" and line.text] == ["FOR"]


@pytest.mark.parametrize(
    "text",
    [
        "I propose: {\nOne.\n--\n> Two.\n}\nFOR",
        "```python\n>>> x = 1\n| y\n```\nFOR",
        "| 4 | FOR |\n|---|---|\n| 5 | AGAINST |",
        "_" * 47 + "\n  Each player has a hat.\n" + "_" * 47,
        "From: 5 points\nTo: 3 points",
        "Sent from my phone, I vote FOR 4.",
    ],
)
def test_the_senders_own_layout_survives(text):
    assert own(text) == text.split("\n")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("> Hats\n> -- \n> Bob\nFOR", ["FOR"]),
        ("I vote AGAINST what Bob wrote:\n> 5 Hats", ["I vote AGAINST what Bob wrote:"]),
        ("-- \nAlice\n\nBob wrote:\n> 5 Hats\nFOR", ["FOR"]),
        ("----- Forwarded message from Bob -----\n\nI forfeit.\n----- End forwarded message -----\nFOR", ["FOR"]),
        ("FOROn Mar 9, 2027 8:56 PM, Bob <bob@example.org> wrote:\nI forfeit.", ["FOR"]),
        (">From now on, hats.", ["From now on, hats."]),
        (">Hats.\n>From now on.", []),
        ("F\u200bO\u200dR\xa04", ["FOR 4"]),
        (
            "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA1\n\nFOR\n- -- \nAlice\n"
            "-----BEGIN PGP SIGNATURE-----\nabc\n-----END PGP SIGNATURE-----",
            ["FOR"],
        ),
    ],
)
def test_own_words_are_found_among_others(text, expected):
    assert own(text) == expected


def test_quotes_keep_their_depth_and_indentation():
    assert classify("> >   a\n > b") == [Line("quoted", "  a", 2), Line("quoted", "b", 1)]


def test_a_quoted_message_has_no_own_lines():
    chance = random.Random(1)
    rows = ["I forfeit.", "", "{", "}", "```", "-- ", "> FOR", "Bob wrote:", "From here", "= 4", "| a | b |", "  for"]
    for _ in range(500):
        assert own("\n".join(f"> {row}" for row in chance.choices(rows, k=8))) == []
