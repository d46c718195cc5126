"""Every page, served and exported, of a game that has secrets to keep and markup to disarm."""

import json
import re
from html import unescape
from urllib.parse import unquote, urldefrag, urljoin

import feedparser
import pytest
from selectolax.lexbor import LexborHTMLParser

from nomicbot.web.export import export
from nomicbot.web.site import Site
from tests.table import LIST, SPEAKER, Table
from tests.web.games import MALLORY, MARKUP, SECRET, SEED, eventful

ROOT = "http://testserver/"


def crawl(fetch):
    """By the links as a browser reads them, so a broken one fails."""
    pages, waiting, anchors = {}, ["index.html"], set()
    while waiting:
        if (path := waiting.pop()) in pages:
            continue
        pages[path] = text = fetch(path)
        nodes = LexborHTMLParser(text).css("[href], [src], [action]") if path.endswith((".html", ".atom")) else []
        for node in nodes:
            link = next(filter(None, map(node.attributes.get, ("href", "src", "action"))))
            if not link.startswith(("mailto:", "pagefind/")):
                assert not re.match(r"/|\w+:", link), f"{path} has a link that is not relative: {link}"
                target, anchor = urldefrag(urljoin(f"{ROOT}site/{path}", link))
                waiting.append(target.removeprefix(f"{ROOT}site/"))
                anchors.add((waiting[-1], anchor))
    assert [(path, anchor) for path, anchor in anchors if anchor and f'id="{anchor}"' not in pages[path]] == []
    return pages


def exported(table, folder):
    paths = list(export(Site(table.store, live=False), folder))
    pages = crawl(lambda path: (folder / path).read_text("utf-8"))
    assert sorted(pages) == sorted(paths)
    return pages


def every_byte(table, folder):
    """With the search index."""
    list(export(Site(table.store, live=False), folder))
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture(scope="module")
def files(game, tmp_path_factory):
    return exported(game, tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module", params=["served", "exported"])
def pages(request, client, files):
    return files if request.param == "exported" else crawl(lambda path: client.get(path).raise_for_status().text)


def test_links_lead_to_every_public_thing(pages, game):
    expected = {f"rules/{number}.html" for number in range(101, 137)}
    expected |= {f"proposals/{number}.html" for number in range(1, 7)}
    expected |= {"cases/1.html", "cases/2.html", "players/dave.html", "feed.atom", "state.json", "play.html"}
    assert expected <= pages.keys()
    assert sum(bool(re.match(r"archive/.*/.*-[0-9a-f]{10}\.html", path)) for path in pages) == 20


def test_no_secret_shows(pages):
    for path, text in pages.items():
        plain = unquote(unescape(path + text))
        assert [secret for secret in (SECRET, SEED, "hunter2", "dave at", "roposal 7") if secret in plain] == [], path
        assert set(re.findall(r"[\w.+-]+@[\w-]+(?:\.\w+)*", plain)) <= {LIST, SPEAKER}, path


def test_private_mail_changes_not_one_byte(game, tmp_path):
    assert game.proposal(5)["votes"] == {"Bob": "for", "Carol": "against"}
    twin = eventful(tmp_path / "game", private_mail=False)
    with twin.speaker:
        assert twin.proposal(5)["votes"] == {"Carol": "for"}
        assert every_byte(twin, tmp_path / "twin") == every_byte(game, tmp_path / "site")


@pytest.mark.slow
def test_postgresql_gives_the_same_site(files, new_database, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "nomic.toml").write_text(f'database = "{new_database()}"')
    twin = eventful(tmp_path / "game")
    with twin.speaker:
        assert exported(twin, tmp_path / "site") == files


def test_markup_stays_text(pages):
    for path, text in pages.items():
        if path.endswith(".html") and path != "search.html":
            assert LexborHTMLParser(text).css("img, i, script, [onerror], [style]") == [], path
    for path in ("proposals/2.html", "proposals/5.html", "rules/136.html", "cases/1.html", "index.html"):
        assert MARKUP in LexborHTMLParser(pages[path]).css_first("main").text(), path
    assert MALLORY in LexborHTMLParser(pages["players.html"]).text()
    assert MALLORY in json.loads(pages["state.json"])["players"]


def test_a_feed_reader_gets_text_too(pages):
    feed = feedparser.parse(pages["feed.atom"].encode(), sanitize_html=False)
    assert (feed.version, feed.bozo) == ("atom10", False)
    assert all(entry.title and entry.updated_parsed for entry in feed.entries)
    contents = [LexborHTMLParser(entry.content[0].value) for entry in feed.entries]
    assert len({entry.id for entry in feed.entries}) == len(feed.entries) > 5
    assert not any(content.css("img, i") for content in contents)
    assert any(MARKUP in content.text() for content in contents)


def test_a_private_proposal_is_like_one_never_made(client, game):
    assert game.proposal(7)["title"] == SECRET
    hidden, absent = client.get("proposals/7.html"), client.get("proposals/8.html")
    assert (hidden.status_code, hidden.text) == (404, absent.text)


def test_a_search_cannot_spell_out_an_address(client):
    assert 'id="136"' in client.get("rules.html?q=write+to").text
    assert 'id="136"' not in client.get("rules.html?q=carol").text
    assert "rules/136.html" in client.get("search.html?q=write+to").text
    assert "rules/136.html" not in client.get("search.html?q=carol").text
    assert "Nothing has" in client.get(f"search.html?q={SECRET}").text


@pytest.mark.parametrize(
    ("sender", "body"),
    [
        ("jane.doe@example.net", "I register."),
        ("janedoe@example.net", "I register."),
        ('"janedoe@example.net" <janedoe@example.net>', "I register."),
        ('"jane.doe at example.net" <jane.doe@example.net>', "I register."),
        ("Jane <jane.doe@example.net>", 'I register as "jane.doe at example.net".'),
        ('"jane.doe" <jane.doe@example.net>', "I only watch."),
    ],
)
def test_a_name_made_from_an_address_reaches_no_page_or_path(tmp_path, sender, body):
    table = Table(tmp_path / "game")
    with table.speaker:
        table.says("Jane", body, headers={"From": sender})
        table.says("Jane", 'I call for judgement on the statement "All is well."', headers={"From": sender})
        pages = exported(table, tmp_path / "site")
        assert len(json.loads(pages["state.json"])["players"]) == 3 + ("register" in body)
    assert [path for path, text in pages.items() if re.search(r"(?i)jane\W?doe", path + text)] == []
