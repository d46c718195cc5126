"""The HTML part of the Speaker's mail, in real Chromium."""

import pytest

from tests.speaker.test_readable_mail import both_parts, distributed
from tests.web.accessibility import serious_faults

pytestmark = pytest.mark.slow


def test_each_kind_of_mail_fits_the_screen_and_passes_axe(page, new_table):
    table = new_table(distribute="each cycle", word_game=True)
    distributed(table)
    table.says("Bob", "I vote FOR all.", private=True)
    table.says("Carol", "help\nrules\nscores\nstatus", private=True)
    table.at("7d")
    posts = {post.subject.split()[0]: post for post in table.store.outbox.where()}
    assert {"Distribution", "Resolution", "Reminder:"} <= posts.keys()
    for post in posts.values():
        page.set_content(both_parts(table, post)[1])
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), post.subject
        assert serious_faults(page) == [], post.subject
    page.set_content(both_parts(table, posts["Distribution"])[1])
    assert page.get_by_role("link", name="AGAINST").first.bounding_box()["y"] < page.viewport_size["height"]
