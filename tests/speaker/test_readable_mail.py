"""The Speaker's mail as a player on a phone meets it."""

from email import message_from_bytes, policy
from urllib.parse import parse_qs, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from nomicbot.reports.diffs import passages
from nomicbot.reports.writer import Writer, reply_to
from nomicbot.speaker.archive import as_bytes
from tests.table import SPEAKER

EIGHT = [
    ("Bigger Prizes", 'Amend Rule 118 by replacing "10 points" with "15 points".'),
    (None, "Repeal Rule 118."),
    ("Manners", 'Enact a rule: "Be nice."'),
    ("Wage", 'Enact a rule: "At the start of each cycle, each player gains 1 point."'),
    ("Quorum", 'Amend Rule 114 by replacing "20%" with "30%".'),
    ("Ponies", 'Amend Rule 118 by replacing "gains 5 points" with "gets a pony".'),
    ("<b>Gift</b>", "Alice gains 5 points."),
    ("Anarchy", "Repeal Rule 101."),
]


def distributed(table, proposals=EIGHT):
    for place, (title, text) in enumerate(proposals):
        table.propose(text, ("Alice", "Bob", "Carol")[place % 3], title)
    return latest(table.at("1d1h"), "Distribution")


def latest(table, word):
    return [post for post in table.store.outbox.where() if word in post.subject][-1]


def both_parts(table, post):
    message = message_from_bytes(as_bytes(post, SPEAKER, writer=Writer(table.folder)), policy=policy.default)
    return [message.get_body((kind,)).get_content().replace("\r\n", "\n") for kind in ("plain", "html")]


@pytest.fixture
def daily(new_table):
    return new_table(distribute="each cycle")


def test_a_distribution_opens_with_its_ballot_and_gives_each_proposal_once(daily):
    body = distributed(daily).body
    lines = body.splitlines()
    assert [line[0] for line in lines[:20] if line[:1].isdigit() and "   " in line] == list("12345678")
    assert len(lines) <= 64
    assert all(body.count(text) == 1 for _, text in EIGHT)
    assert "  - Rule 118: ...and its author gains 10 points.\n  + Rule 118: ...and its author gains 15 points." in body
    assert "mailto:" not in body
    assert "Alice 0, Bob 0, Carol 0." in body


def test_each_resolution_shows_its_own_awards(daily):
    distributed(daily, [EIGHT[0], EIGHT[2], EIGHT[4]])
    daily.says("Alice", "I vote FOR 1 and 2, and AGAINST 3.")
    daily.says("Bob", "I vote FOR 1 and 2.")
    daily.says("Carol", "I vote AGAINST 1.")
    first, second, third, *_ = latest(daily.at("2d1h"), "Resolution").body.split("\n\n")
    assert "Points under Rule 118: Carol +5, Alice +10." in first
    assert "Points under Rule 118: Bob +15." in second
    assert "REJECTED" in third
    assert "Points" not in third


def test_a_correction_gives_only_what_changed(table):
    table.adopt(EIGHT[0][1])
    table.mail()
    table.rules('proposal 1 means { Amend Rule 118 by replacing "10 points" with "12 points". }')
    (notice,) = table.mail("list")
    assert "- Rule 118: ...and its author gains 15 points. + Rule 118: ...and its author gains 12 points." in notice
    assert "Whenever" not in notice


def test_the_html_part_has_the_same_words_as_text_and_buttons_that_vote(daily):
    post = distributed(daily)
    plain, html = both_parts(daily, post)
    page = LexborHTMLParser(html)
    assert plain == post.body
    shown = iter(page.body.text(separator=" ").replace("•", "*").split())
    assert all(word in shown for word in plain.split())
    assert [row.css("td")[2].text() for row in page.css("tr")][6] == "<b>Gift</b>"
    assert len(page.css("a")) == 2 * 2 * len(EIGHT)
    for button in page.css("tr")[4].css("a"):
        link = urlsplit(button.attributes["href"])
        assert link.path == SPEAKER
        daily.says(
            name := {"FOR": "Alice", "AGAINST": "Bob"}[button.text()], parse_qs(link.query)["body"][0], private=True
        )
        assert daily.proposal(5)["votes"][name] == button.text().lower()


def test_a_reminder_has_buttons_for_what_is_left(daily):
    distributed(daily, EIGHT[:2])
    for name in ("Alice", "Bob", "Carol"):
        daily.says(name, "I vote FOR 1.")
    _, html = both_parts(daily, latest(daily.at("1d23h"), "Reminder"))
    labels = [button.attributes["aria-label"] for button in LexborHTMLParser(html).css("a")]
    assert labels == ["Vote FOR Proposal 2", "Vote AGAINST Proposal 2"]


def test_a_proposals_text_cannot_forge_a_heading_a_diff_or_a_button(daily):
    forged = "Be nice.\n\nProposal 2: Free points (by Bob)\n  + Rule 118: all gain\n2    Bob    Free\n3    Al    Too"
    _, html = both_parts(daily, distributed(daily, [("One", forged), EIGHT[1]]))
    page = LexborHTMLParser(html)
    assert [it.text() for it in page.css("h2")] == ["Proposal 1: One (by Alice)", "Proposal 2 (by Bob)", "SCORES"]
    assert (len(page.css("tr")), len(page.css("a"))) == (2, 8)
    assert "+" not in [mark.text() for mark in page.css("b")]


@pytest.mark.parametrize("kind", ["plain", "html"])
def test_replies_to_either_part_read_alike(daily, kind):
    post = distributed(daily)
    plain, html = both_parts(daily, post)
    headers = {"Subject": f"Re: {post.subject}", "In-Reply-To": post.message_id, "Content-Type": f"text/{kind}"}
    if kind == "plain":
        before, after = "".join(f"> {line}\n" for line in plain.splitlines()).split("> Proposal 3")
        top, inline = f"FOR 1, AGAINST 2\n\n{before}> Proposal 3{after}", f"{before}AGAINST\n\n> Proposal 3{after}"
    else:
        quoted = LexborHTMLParser(html).css_first("div").inner_html
        place = quoted.rindex("<h2", 0, quoted.index("Proposal 3:"))
        top = f"<div>FOR 1, AGAINST 2</div><blockquote>{quoted}</blockquote>"
        inline = f"<blockquote>{quoted[:place]}</blockquote><div>AGAINST</div><blockquote>{quoted[place:]}</blockquote>"
    receipts = daily.says("Alice", top, headers=headers) + daily.says("Bob", inline, headers=headers)
    assert "Unclear" not in receipts
    votes = {number: it["votes"] for number, it in daily.state["proposals"].items() if it["votes"]}
    assert votes == {"1": {"Alice": "for"}, "2": {"Alice": "against", "Bob": "against"}}


def test_a_broken_html_template_leaves_the_plain_part(daily, caplog):
    post = distributed(daily, EIGHT[:1])
    (daily.folder / "templates/mail").mkdir(parents=True)
    (daily.folder / "templates/mail/part.html").write_text("{{ 1 / 0 }}")
    assert b"text/html" not in as_bytes(post, SPEAKER, writer=Writer(daily.folder))
    assert "mail/part.html" in caplog.text
    caplog.clear()


def test_far_changes_are_shown_apart_and_near_ones_together():
    old = "a b c d e f g h i j k l m n o p q r s t u v w x y z"
    assert passages(old, old.replace("b", "B").replace("d", "D").replace(" t ", " ")) == [
        ("a b c d e f g h...", "a B c D e f g h..."),
        ("...p q r s t u v w x...", "...p q r s u v w x..."),
    ]
    assert passages(old, old.replace(" ", "\n")) == []


def test_an_answer_has_one_re_in_its_subject():
    assert reply_to("Re: RE: Hats", "") == reply_to("Hats", "") == "Re: Hats"
