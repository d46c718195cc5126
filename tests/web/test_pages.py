"""What each page tells a player."""

import json
import logging
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from nomicbot.reports import paging
from nomicbot.speaker.founding import Charter, found
from nomicbot.web.site import Site
from nomicbot.word_list import WordList
from tests.table import LIST, SPEAKER, START, Table
from tests.web.games import MALLORY, read


def page(table, path, **query):
    document = read(table, path, **query)
    assert document.found
    return LexborHTMLParser(document.content)


def texts(tree, selector):
    return [" ".join(node.text().split()) for node in tree.css(selector)]


def link(tree, words):
    return next(node.attributes["href"] for node in tree.css("main a") if node.text().strip() == words)


def follow(table, path, words):
    return page(table, urljoin(path, link(page(table, path), words)))


def test_the_front_page_says_where_the_game_stands(game):
    front = page(game, "index.html")
    assert texts(front, "h1") == [f"Carol and {MALLORY} lead with 15 points"]
    assert texts(front, ".scores tbody td:last-child") == [str(points) for points in game.points.values()]
    assert len(front.css(".chart path")) == 4
    assert "Consolation Bob · closes Sat 9 Jan, 00:00 UTC" in texts(front, ".rows li > div")
    assert texts(front, ".note") == ["The bot may differ from the rules. Rule 114 is stale."]
    assert "1Rule 114 is stale. Do its mechanics still fit its text?" in texts(front, ".rows li")


def test_a_rule_shows_its_history_as_differences(game):
    rule = page(game, "rules/118.html")
    assert texts(rule, ".timeline li:first-child del, .timeline li:first-child ins") == ["10", "15"]
    assert texts(rule, ".timeline li")[0].startswith("Amended by Proposal 1 (Alice)")
    assert [texts(page(game, f"rules/{number}.html"), ".badge")[1] for number in (118, 114, 136, 124)] == [
        "Live",
        "Stale",
        "Text only",
        "Repealed",
    ]


@pytest.mark.parametrize(
    ("time", "award", "numbers"),
    [("2027-01-07T00:04:59", "10 points", ["124"]), ("2027-01-07 00:05 UTC", "15 points", ["136"])],
)
def test_the_ruleset_at_a_past_time(game, time, award, numbers):
    rules = page(game, "rules.html", at=time)
    assert award in texts(rules, '[id="118"]')[0]
    assert [node.id for node in rules.css('[id="124"], [id="136"]')] == numbers


def test_the_rules_can_be_searched(game):
    assert [node.id for node in page(game, "rules.html", q="QUORUM fair").css(".rule")] == ["114"]
    assert "is not a time" in texts(page(game, "rules.html", at="yesterday"), ".note")[0]


def test_a_resolved_proposal_shows_every_vote_and_what_came_of_it(game):
    adopted, rejected = page(game, "proposals/1.html"), page(game, "proposals/3.html")
    assert texts(adopted, ".votes > *") == ["3 for", "Alice (2), Bob (1)", "1 against", "Dave (1)"]
    assert texts(adopted, "del, ins") == ["10", "15"]
    assert "Rejected: it had no majority." in texts(rejected, ".meta")
    assert texts(rejected, "del")[0].startswith("A proposal's quorum is")
    assert "Repeal Rule 101" in texts(page(game, "proposals/4.html"), ".outcomes .void")[0]
    assert texts(follow(game, "proposals/1.html", "Adopted"), "h1") == ["Resolution of Proposals 1-4"]


def test_public_ballots_show_as_sent_and_a_stranger_as_one(game):
    ballots = texts(page(game, "proposals/5.html"), ".ballots li > :not(:last-child)")
    assert ballots == ["Carol", "for", "Alice (not a player)", "for"]


def test_a_case_shows_its_reasoning(game):
    assert texts(page(game, "cases/1.html"), "article .card")[0].startswith("It has angle brackets")
    assert texts(page(game, "cases/2.html"), "article .empty") == ["It was sent privately."]


def test_a_players_history_leads_to_each_rule_and_message(game):
    alice = page(game, "players/alice.html")
    assert texts(alice, ".rack b") == ["b", "E"]
    assert all(line.css('a[href*="/archive/"]') for line in alice.css(".ledger li"))
    assert texts(alice, ".ledger li:first-child > *")[1:] == [
        "+10 points, making 10",
        "Rule 118 · the resolution of Proposal 1",
    ]
    assert texts(follow(game, "players/alice.html", "the message"), ".mail") == ['I spend B to make Rack 1 "bE".']


def test_a_ruling_on_the_past_shows_wherever_it_changed_something(table):
    table.propose("Give Carol 1 point.")
    table.says("Alice", "I vote FOR 1.")
    table.says("Carol", "I vote FOR 1.")
    table.says("Bob", "I vote AGAINST 1.", id="slip")
    assert table.at("1d1h").points["Bob"] == 5
    table.rules('message <slip@example.org> means "I vote FOR 1".')

    bob = page(table.at("1d2h"), "players/bob.html")
    assert texts(bob, ".corrected > div") == ["Bob's points: was 5, now 0."]
    ruling = texts(follow(table, "players/bob.html", "the past was corrected"), ".mail")
    assert "I vote FOR 1" in ruling[0]
    assert "votes AGAINST: was 1, now 0" in texts(page(table, "proposals/1.html"), ".corrected")[0]
    assert texts(follow(table, "proposals/1.html", "as ruled"), ".mail") == ruling
    assert texts(follow(table, "proposals/1.html", "Adopted"), ".corrected a") == ["Wed 6 Jan 2027, 01:00"]
    assert texts(follow(table, "proposals/1.html", "Distributed"), ".corrected") == []


def test_each_case_shows_its_own_draw_its_judge_and_the_quotations(table):
    for statement in ("One is odd.", "Two is even."):
        table.says("Alice", f'I call for judgement on the statement "{statement}"')
    assert "Case 2" in texts(follow(table, "cases/2.html", "the Speaker's draw"), "h1")[0]
    judge = table.case(2)["judge"]
    table.says(judge, "The book says:\n\n> Two divides two.\n\nI judge case 2 TRUE.")
    assert texts(page(table, "cases/2.html"), "article h2, article blockquote")[:2] == [
        f"The reasoning of {judge}, its Judge",
        "Two divides two.",
    ]


def test_two_amendments_in_one_resolution_each_show_their_own_result(table):
    for old, new in (("10 points", "11 points"), ("11 points", "12 points")):
        table.propose(f'Amend Rule 118 by replacing "{old}" with "{new}".')
    table.says("Bob", "I vote FOR 1 and 2.")
    table.at("1d1h")
    assert [texts(page(table, f"proposals/{n}.html"), "del, ins") for n in (1, 2)] == [["10", "11"], ["11", "12"]]


def test_a_reply_shows_its_thread_and_a_new_message_starts_one(table):
    for name, subject in (("Alice", "Hats"), ("Bob", "Re: [Nomic] hats"), ("Carol", "Hats"), ("Alice", "AW: Hats")):
        table.wait(60).says(name, f"{name} on {subject}", headers={"Subject": subject})
    threads = [texts(follow(table, "archive/2027-01-05.html", it), "nav .rows p") for it in ("Hats", "AW: Hats")]
    assert threads == [["Alice on Hats", "Bob on Re: [Nomic] hats"], ["Carol on Hats", "Alice on AW: Hats"]]


def test_search_finds_rules_proposals_cases_and_mail_as_they_come(table):
    site = Site(table.store, live=True)

    def hits(words):
        return texts(LexborHTMLParser(site.page("search.html", {"q": words}).content), ".rows .title")

    assert hits("otter") == []
    table.adopt('Enact a rule reading "Otters are welcome."')
    table.says("Bob", 'I call for judgement on the statement "I am an otter."', headers={"Subject": "Who I am"})
    assert {"Rule 125", "Proposal 1", "Case 1", "Who I am"} < set(hits("otter"))
    table.adopt("Repeal Rule 125.")
    assert "Rule 125" not in hits('"are welcome" otter')
    assert hits('" OR * NEAR( \0') == hits("OR near")


def test_the_cycle_is_right_before_the_start_and_after_quiet_days(table, tmp_path):
    assert "This is cycle 5, until Sun 10 Jan" in texts(page(table.at("4d1h"), "index.html"), ".lede")[0]
    found(
        tmp_path / "early",
        Charter(list_address=LIST, speaker=SPEAKER, start=START, word_game=False, words=WordList("none", "", "")),
        START - 999,
    )
    with (early := Table.of(tmp_path / "early")).speaker:
        assert texts(page(early, "index.html"), ".lede")[0].startswith("The first cycle begins on Tue 5 Jan")


def test_no_case_awaits_a_judge_after_the_end(new_table):
    table = new_table(cycles=2)
    table.at("1d23h").says("Alice", 'I call for judgement on the statement "It is late."')
    table.at("2d1h")
    assert texts(page(table, "cases.html"), ".badge") == ["Never judged"]
    assert "Open cases" not in texts(page(table, "index.html"), "h2")


def test_mailto_links_start_messages_that_work(table):
    def send(name, path, words):
        parts = urlsplit(link(page(table, path), words))
        return table.says(name, parse_qs(parts.query)["body"][0], private=parts.path != LIST)

    assert "You are now a player" in send("Dave", "index.html", "Join the game")
    assert "It is Proposal 1" in send("Dave", "rules/109.html", "Propose to make it mutable")
    send("Bob", "proposals/1.html", "Vote against")
    assert table.proposal(1)["votes"] == {"Bob": "against"}
    send("Bob", "cases.html", "Call for judgement")
    send(table.case(1)["judge"], "cases/1.html", "False")
    assert table.case(1)["verdict"] == "FALSE"


def test_long_lists_are_paged_and_lose_nothing(table):
    count = paging.SIZE + 2
    table.says("Alice", "\n".join(["I submit the following proposal:\n{\nGive Bob 1 point.\n}"] * count))
    numbers = texts(page(table, "proposals.html"), ".number")
    numbers += texts(follow(table, "proposals.html", "Older →"), ".number")
    assert numbers == [str(number) for number in range(count, 0, -1)]
    assert not read(table, "proposals/page-3.html").found
    earlier = json.loads(read(table, "state.json").content)["earlier"]
    assert list(json.loads(read(table, earlier).content)["proposals"]) == ["1", "2"]


def test_the_seed_shows_once_the_result_is_final(new_table):
    table = new_table(cycles=2, seed="sesame")
    table.adopt("Give Bob 20 points.")
    assert texts(page(table.at("2d5m"), "index.html"), "h1") == ["Bob has won"]
    assert "sesame" not in texts(page(table, "play.html"), "pre")
    assert "sesame" in texts(page(table.at("9d"), "play.html"), "pre")


@pytest.mark.parametrize("path", ["index", "rules", "proposals", "cases", "players", "archive", "play"])
def test_a_game_without_players_has_its_pages(new_table, path):
    assert texts(page(new_table(()), f"{path}.html"), "h1")


@pytest.mark.parametrize(
    "path",
    [
        "game.sqlite",
        "base.html",
        "playground",
        "..%2Fnomic.toml",
        "rules/999.html",
        f"rules/{'9' * 5000}.html",
        "rules/page-2.html",
        "rules/at/9999-99-99.html",
        "players/nobody.html",
        "players/alice/page-999999.html",
        "archive/2027-02-30.html",
        "archive/9999-12-31.html",
        "archive/2027-01-05/250000-speaker1.html",
        "archive/2027-01-05/000000-speaker99.html",
    ],
    ids=lambda path: path[:40],
)
def test_anything_else_is_not_found(client, path):
    response = client.get(path)
    assert (response.status_code, "No such page" in response.text) == (404, True)


@pytest.mark.faulty
def test_a_game_can_override_a_template_but_not_break_the_site(table, caplog):
    own = table.folder / "templates" / "web"
    own.mkdir(parents=True)
    (own / "play.html").write_text("{{ 'Ask <bob@example.org>' }}")
    (own / "cases.html").write_text("{% if %}")
    assert read(table, "play.html").content.decode() == "Ask &lt;•••@•••&gt;"
    assert texts(page(table, "cases.html"), "h1") == ["Cases"]
    assert [record.levelno for record in caplog.records] == [logging.ERROR]
