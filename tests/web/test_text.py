"""Masking, reflowing and comparing people's text, and naming their pages."""

from random import Random

import pytest
from selectolax.lexbor import LexborHTMLParser

from nomicbot.reports.layout import reflow
from nomicbot.reports.masking import HIDDEN, Mask
from nomicbot.web.chart import chart
from nomicbot.web.links import Links, slug
from nomicbot.web.markup import Typesetter


@pytest.fixture
def typeset(game):
    return Typesetter(game.view, Links("rules/101.html", str), Mask(game.view).examine)


@pytest.mark.parametrize(
    "address",
    [
        "someone@example.org",
        "o'brien+nomic@mail.example.org",
        '"a b"@example.org',
        "zoë@bücher.example",
        "alice%40example.org",
        "alice [at] example.org",
        "Alice at example.org",
        "referee at\n    example.org",
        "speaker+secret@example.org",
        "list-bounces+alice=example.org@lists.example.org",
        "someone AT example.net",
        "someone%2540example.net",
        "someone--at--example.net",
        "some.one (at) example (dot) net",
        "someone&#64;example.net",
        "someone@[192.0.2.1]",
        "20270105.4242@localhost",
        "bob at example dot org",
        "b.o.b+nomic at NOSPAM example org",
        "CAROL#example,org",
        "carol%20at%20example%2Eorg",
        "al\x00ice\u202e@example.org",
    ],
)
def test_an_address_is_hidden(typeset, address):
    assert typeset.clean(f"Mail me at <{address}>, or at {address}.") == f"Mail me at <{HIDDEN}>, or at {HIDDEN}."


@pytest.mark.parametrize(
    "text",
    [
        "Post to nomic@lists.example.org.",
        "<Speaker@example.org>",
        "@rule.on(Adopted)",
        "Look at example.org.",
        "Tiles cost 3@80 Yaks, or 10@2.50, or 3 @ 80.",
        "Ask Bob. Example.org is down.",
        "Thanks @Alice.",
    ],
)
def test_other_text_is_kept(typeset, text):
    assert typeset.clean(text) == text


def test_an_address_is_hidden_across_a_blank_line_and_when_it_ends_like_the_speakers(table):
    table.says("Loudspeaker", "I register.")
    mask = Mask(table.view)
    assert mask("So.\n\nzed\n\n@\n\nexample.net\n\nzed@example.com") == f"So.\n\n{HIDDEN}\n\n{HIDDEN}"
    assert mask("loud speaker@example.org") == HIDDEN


def test_a_message_id_needs_no_domain(typeset):
    assert typeset.clean("Ruling: message <a@b> has no effect.") == f"Ruling: message <{HIDDEN}> has no effect."


def test_cutting_leaves_no_half_address(typeset):
    assert typeset.brief("alexandra.smith@example.org", 10) == HIDDEN


def test_reflowing_joins_wrapped_lines_and_keeps_lists():
    long = "Each of these words is here only to make the line quite long enough"
    assert reflow(f"  {long}\n  to wrap:\n  - {long}\n  - two\n\n  End.") == f"{long} to wrap:\n- {long}\n- two\n\nEnd."


def test_mail_keeps_its_lines_and_marks_those_that_were_folded(typeset):
    text = f"{'word ' * 13}and\n  more.\nA line of its own."
    tree = LexborHTMLParser(typeset.lines(text))
    assert (tree.text(), [fold.text() for fold in tree.css(".fold")]) == (text, ["\n  "])


def test_code_stays_exact(typeset):
    code = f"def f():\n    return {'1 + ' * 20}(\n        2 < 3)"
    assert LexborHTMLParser(typeset.prose(f"Give it this:\n{{{{{{\n{code}\n}}}}}}")).css_first("pre").text() == code


def test_only_what_exists_is_linked(typeset):
    text = "Rule 114, Rule 999, Proposal 1, Proposal 7, "
    text += "mailto:x@example.org?body=a mailto:speaker@example.org?cc=b&body=I%20vote"
    links = [node.attributes["href"] for node in LexborHTMLParser(typeset.linked(text)).css("a")]
    assert links == [
        "../rules/114.html",
        "../proposals/1.html",
        "mailto:speaker@example.org?subject=Vote&body=I%20vote",
    ]


@pytest.mark.parametrize("seed", range(30))
def test_a_difference_holds_both_texts(typeset, seed):
    chance, words = Random(seed), ["a", "rule", "<b>", "10", "points.", "&"]
    old = chance.choices(words, k=chance.choice([0, 5, 40, 700]))
    new = [part for word in old for part in chance.choice([[word]] * 6 + [[], chance.choices(words, k=2)])]
    for expected, other in ((old, "ins"), (new, "del")):
        tree = LexborHTMLParser(typeset.diff(" ".join(old), " ".join(new)))
        tree.strip_tags([other])
        assert tree.text().split() == expected


def test_each_nickname_has_a_safe_file_name_of_its_own():
    slugs = [slug(name) for name in ("Alice", "Al ice", "Al-ice", "../x", "李", "王", "CON", "page-2")]
    assert slugs[0] == "alice"
    assert len(set(slugs)) == len(slugs)
    assert all(name.isascii() and not {".", "/"} & set(name) and name not in ("con", "page-2") for name in slugs)


def test_a_chart_has_round_levels_that_hold_every_score():
    drawn = chart({"Alice": [(0, 0), (50, 37)], "Bob": [(0, 0), (100, -10)]}, 0, 100)
    assert [score for score, _ in drawn.levels] == [-10, 0, 10, 20, 30, 40]
    assert drawn.paths["Bob"] == "M0.0 80.0H96.0V100.0H100"
