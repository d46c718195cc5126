import pytest

from nomicbot.english.grammar import Grammar
from nomicbot.english.parser import Parser, Refusal, TooComplex, unread_examples


def arithmetic():
    grammar = Grammar(quotations=True)
    grammar.add("sum", "term", "{term}", example="2")
    grammar.add("sum", "addition", "{a:sum} plus {b:term}", lambda a, b: a + b, example="1 plus 2")
    grammar.add("term", "figure", "{number}", example="twenty-one")
    grammar.add("term", "brackets", "'(' {sum} ')'", example="(1 plus 2)")

    @grammar.production("term", "{a:term} over {b:number}", example="6 over 2")
    def division(a, b):
        if not b:
            raise Refusal("division by zero")
        return a // b

    return grammar


def readings(pattern, text, meaning=None, **options):
    grammar = Grammar(**options)
    grammar.add("it", "it", pattern, meaning, example=text)
    return Parser(grammar, text).whole("it")


@pytest.mark.parametrize(
    ("pattern", "fits", "misfit"),
    [
        ("I pay", "i PAY", "I paid"),
        ("pay~ up", "paid up", "payer up"),
        ("@give~ it", "transferred it", "took it"),
        ("a|the [big red] hat", "the hat", "a big hat"),
        ("(a b | c)+ d", "a b c c d", "d"),
        ("<word> 's hat", "Bob\u2019s hat", "Bob hat"),
        ("!if <word>", "when", "if"),
        ("can not go $", "cannot go", "cannot go on"),
        ("a , b", "a, b", "a b"),
    ],
)
def test_the_notation(pattern, fits, misfit):
    assert readings(pattern, fits) == [True]
    assert readings(pattern, misfit) == []


def test_what_a_pattern_passes_on():
    assert readings("{number} (, {number})*", "1, two hundred and six, 1,000") == [(1, 206, 1000)]
    assert readings("go way=(far up | down)", "go Far up") == ["far up"]
    assert readings("say {quotation}", "say \u201cIt's, so\u201d", quotations=True) == ["It's, so"]
    assert readings("go on", " go  on", lambda span: span) == [(1, 7)]


def test_a_pause_can_be_asked_for_and_need_not_be_allowed_for():
    assert readings("a b", "a, b", pauses=",") == readings("a , b", "a, b", pauses=",") == [True]
    assert readings("a , b", "a b", pauses=",") == []


def test_a_part_can_begin_with_itself():
    assert Parser(arithmetic(), "1 plus 8 over 2 over 2 plus (3 plus 4)").whole("sum") == [10]


def test_parts_can_begin_with_each_other():
    grammar = Grammar()
    grammar.add("thing", "name", "{word}", example="Bob")
    grammar.add("thing", "possession", "{owner} {word}", lambda owner, word: f"{word}({owner})", example="Bob's hat")
    grammar.add("owner", "owner", "{thing} 's", example="Bob's")
    assert Parser(grammar, "Bob's patron's hat").whole("thing") == ["hat(patron(Bob))"]


def test_a_part_that_can_be_empty_hides_nothing_after_it():
    grammar = Grammar()
    grammar.add("maybe", "maybe", "[very]", example="very")
    grammar.add("it", "it", "<maybe> good", example="good")
    assert Parser(grammar, "good").whole("it") == [True]


def test_every_reading_is_found_within_a_bound():
    grammar = Grammar()
    grammar.add("it", "one", "{word}", example="a")
    grammar.add("it", "two", "{a:it} - {b:it}", lambda a, b: [a, b], example="a - b")
    assert len(Parser(grammar, "a - b - c - d").whole("it")) == 5
    with pytest.raises(TooComplex):
        Parser(grammar, " - ".join("a" * 40)).whole("it")
    with pytest.raises(TooComplex):
        Parser(arithmetic(), "(" * 5000).whole("sum")


def test_a_failure_says_what_could_have_come_next():
    failure = Parser(arithmetic(), "(1 plus 2 minus 3)").failure("sum")
    assert failure.offset == 10
    assert set(failure.words) == {"plus", "over", ")"}
    failure = Parser(arithmetic(), "1 plus hats").failure("sum")
    assert failure.parts[0] == "term"


def test_a_refusal_is_kept_with_its_place():
    parser = Parser(arithmetic(), "1 plus 2 over 0")
    assert parser.whole("sum") == []
    assert [(span, str(cause)) for span, cause in parser.refusals] == [((7, 15), "division by zero")]


def test_examples_are_tried_on_their_own_productions():
    grammar = arithmetic()
    assert unread_examples(grammar) == []
    grammar.add("term", "dozen", "dozen", 12, example="12")
    assert unread_examples(grammar) == ["dozen"]
