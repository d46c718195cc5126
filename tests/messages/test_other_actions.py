import pytest

from nomicbot.meaning.messages.bound import Sentence
from nomicbot.meaning.messages.stored import Query
from tests.messages.docket import bound, done, reading

CODE = 'from nomic import Rule\n\ndef f():\n    # }\n    return "}}}" + f"{1}"'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("I submit the following proposal:\n{\n}", "propose:"),
        ("I submit the following proposal:\n{\nRepeal Rule 124.\n\nI vote FOR 4.", "?"),
        ("I submit a proposal called Less:\n\nRepeal Rule 124.\n\nThoughts?\n\nCarol", "propose:Less:Repeal Rule 124."),
        ("Proposal: Less\n\nRepeal Rule 124.\n\nI vote FOR 4.", "propose:Less:Repeal Rule 124. 4+"),
        ("I submit these proposals:\n\nA\n{ One. }\n\nB\n{ Two. }", "propose:A:One. propose:B:Two."),
        ("I submit this proposal. It is short.\n\n{Repeal Rule 124.}", "propose:Repeal Rule 124."),
        ("{Repeal Rule 124.}\n\nI submit the above as a proposal.", "propose:Repeal Rule 124."),
        ("I propose to repeal Rule 124.", "propose:repeal Rule 124."),
        ("I submit the following proposal if 4 fails:\n{Repeal Rule 124.}", "?"),
        ("Proto: Less\n{Repeal Rule 124.}\n\nI vote FOR 4.", "4+"),
        ("Answers:\n4. Yes\n5. No\n6. No", ""),
        ("I move to amend the bylaws.", ""),
        ("Proposal: LOOP-FIX\n-----\nAdd a keyword.\n-----", "propose:LOOP-FIX:Add a keyword."),
        ("Call for Judgement: Rule 5 is void.\nJudge: Ian", ""),
        ("Proposal: we all go to bed.", ""),
        ("Proposal 301 (Steve):\nI propose that Rule 105 be repealed.", "?"),
        ("I CFJ that Bob is a player.", "invoke:Bob is a player."),
        ('I CFJ on "Saying "I forfeit" forfeits."', 'invoke:Saying "I forfeit" forfeits.'),
        ("I call for judgement on these statements:\n\n1. A is B.\n2. B is C.", "invoke:A is B. invoke:B is C."),
        ("I call for judgement.\n\nCarol", "?"),
        ("Found in an archive.\n\nCFJ 112\nJudgement: TRUE", ""),
        ("I sumbit this proposal: {Repeal Rule 124.}", "propose:Repeal Rule 124."),
        ("I call for judgement on this.", "?"),
        ("Bob has none.\n\nTRUE.", "judge:1:TRUE"),
        ("Judgement: TRUE\n\nHe has ten, so I judge it TRUE.", "judge:1:TRUE"),
        ("I judge TRUE. I judge FALSE.", "?"),
        ("I judge case 1 IRRELEVANT.", "?"),
        ("I find that true of most rules.", ""),
        ("I vote FOR 4 and forfeit.", "4+ forfeit"),
        ("I leave the game.", "forfeit"),
        ("I forfeit my turn.", ""),
        ("I forfeit. Before that, I vote FOR 4.", "? ?"),
        (
            "Ruling: proposal 1 means\n{\nGive Bob 4 points.\n}\nThanks",
            "ruling:proposal 1 means\n{\nGive Bob 4 points.\n}",
        ),
        ("Ruling: set Bob's points\nto 7.\nRuling: Bob loses.", "ruling:set Bob's points\nto 7. ruling:Bob loses."),
        ("I object to ruling 2.", "object:2"),
        ("I dispute the reading of <a@example.org>.", "dispute:<a@example.org>"),
        ("Carol wrote:\n> I vote FOR 4.\n\nTTttPF", "4+"),
        ("Carol wrote:\n> I intend to forfeit.\n\nI do so.", "forfeit"),
        ("TTttPF\n\nCarol wrote:\n> I vote FOR 4.\n\nBob wrote:\n> I forfeit.", "4+"),
        ("Bob wrote:\n> I forfeit.\n\nTTttPF", "?"),
        ("Bob wrote:\n> I vote FOR 4.\n\nMe too.", "?"),
    ],
)
def test_actions(body, expected):
    assert done(body) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("I register as Frank Moss.", "register:Frank Moss"),
        ("I register and vote FOR 4.", "register 4+"),
        ("I register.\n\nNickname: Moss\n\nFrank", "register:Moss"),
        ("I'd like to join the game.", "register"),
        ("I join Bob in his complaint.", ""),
        ("Please sign me up for this list.", ""),
    ],
)
def test_joining(body, expected):
    assert done(body, sender="Frank") == expected


@pytest.mark.parametrize(("opening", "closing"), [("{{{", "}}}"), ("```python", "```")])
def test_code_is_kept_exactly(opening, closing):
    text = f"Give Rule 118 these mechanics:\n{opening}\n{CODE}\n{closing}"
    assert done(f"I submit the following proposal:\n{{\n{text}\n}}\nI vote FOR 4.") == f"propose:{text} 4+"


def test_other_sentences_are_left_to_the_rules():
    said = bound("Then I hereby give Bob 50 Yaks and then I buy 3 Tiles. I think so. I tip Bob 7 if he wins.")
    assert said[:2] == [Sentence("I give Bob 50 Yaks"), Sentence("I buy 3 Tiles")]
    assert [bool(each.doubt) for each in said[2:]] == [True]


@pytest.mark.parametrize(
    ("body", "query"),
    [
        ("Hi Speaker,\n\nCould you send me the rules, please?\n\nThanks,\nCarol", Query("rules")),
        ("What does rule 114 say?", Query("rule", "114")),
        ("mechanics 118", Query("mechanics", "118")),
        ("turn off reminders", Query("reminders", "off")),
        ("receipts on", Query("receipts", "on")),
        ("word XYZ", Query("other", "word XYZ")),
        ("Show me my hand please", Query("other", "hand")),
    ],
)
def test_queries(body, query):
    assert reading(body).queries == [query]


@pytest.mark.parametrize("words", ["I spend A, I, R and T to make X", "I spend P and I to make X", "I move the t"])
def test_a_move_is_handed_on_whole(words):
    assert bound(f"{words}.") == [Sentence(words)]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("I'm giving Bob 3 points.", "I give Bob 3 points"),
        ("I'm now a Hermit.", "I am now a Hermit"),
        ("I am no longer a Patron.", "I am no longer a Patron"),
        ("I assume the office of Treasurer.", "I assume the office of Treasurer"),
        ("I choose to become a Monk.", "I become a Monk"),
    ],
)
def test_a_sentence_is_handed_on_in_the_simple_present(body, words):
    assert bound(body) == [Sentence(words)]


def test_a_wish_is_handed_on_in_doubt():
    assert [bool(each.doubt) for each in bound("I'd like to buy 2 Tiles. I'm tired.")] == [True]


def test_the_subject_asks_only_when_the_body_is_empty():
    assert reading("", "scores").queries == [Query("scores")]
    assert reading("I vote FOR 4.", "scores").queries == []


def test_a_preview_is_read_as_usual():
    assert reading("Preview: I vote FOR 4.").preview
    assert done("Preview: I vote FOR 4.") == "4+"


def test_a_brief_thought_is_handed_on_in_case_a_rule_knows_it():
    assert bound("I thank Bob.") == [Sentence("I thank Bob")]
    assert bound("I thank Bob?") == []


def test_a_text_is_not_cut_at_a_heading_that_looks_like_a_name():
    rules = "".join(f"Each member has hat number {n}.\n\n" for n in range(25))
    assert done(f"I submit this proposal:\n\nEnact a rule about hats.\n\nLesser Hats\n\n{rules}") == "?"


def test_a_judge_is_asked_about_a_verdict_that_long_reasoning_hides():
    reasoning = "Suppose that the hat was worn. " + "Then the brim was worn too. " * 12
    assert done(reasoning + "FALSE.", "Re: Case 1") == "?"
    assert done(reasoning + "FALSE.", "Re: Case 1", "Dave") == ""
    assert done(f"Some first thoughts, nothing final. {reasoning}So it is FALSE.", "Re: Case 1") == ""


@pytest.mark.parametrize(
    "first",
    [
        "i vote for 4 and 6, against 5 and 7. (5 is a dud, i tried to take it back)",
        "i buy a hat for the long cold winter lying ahead (a red one)",
        "i buy a hat" + " and a scarf" * 9,
    ],
)
def test_a_full_line_that_its_writer_ended_does_not_swallow_the_next(first):
    assert Sentence("I sell a coat") in bound(f"{first}\ni sell a coat.")


def test_a_request_on_a_line_of_its_own_is_found_beside_votes():
    assert reading("I vote for 4, and against the rest.\n\nmoves\n\nCarol").queries == [Query("other", "moves")]


def test_a_proposal_that_is_asked_about_keeps_its_title():
    (asked,) = bound('Now for a proposal to end them all, namely "Less":\n{\nRepeal Rule 124.\n}')
    assert asked.offer[0].arguments["title"] == "Less"
