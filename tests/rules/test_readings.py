"""How sentences are read. Each is compared with one that leaves no doubt, or with the core itself."""

from itertools import pairwise

import pytest

from nomicbot.meaning.language import effects as e
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.readers.rules import compile_effects
from tests.rules.game import NAMES, compiled, same

PRAYING = "When a player (the monk one) prays: {}."


def effects(text):
    return compiled(PRAYING.format(text.replace("ME", "the monk one")))


@pytest.mark.parametrize(
    ("loose", "exact", "other"),
    [
        ("set the Pot to half of 4 plus 2", "set the Pot to (half of 4) plus 2", "set the Pot to half of (4 plus 2)"),
        ("set the Pot to 1 plus 2 times 3", "set the Pot to 1 plus (2 times 3)", "set the Pot to (1 plus 2) times 3"),
        (
            "set the Pot to 9 minus 2 minus 3",
            "set the Pot to (9 minus 2) minus 3",
            "set the Pot to 9 minus (2 minus 3)",
        ),
        (
            "set the Pot to 1 plus half of 3, rounded up",
            "set the Pot to (1 plus half of 3), rounded up",
            "set the Pot to 1 plus (half of 3, rounded up)",
        ),
        (
            "if the Pot is odd: e prays; e gains 1 point",
            "if the Pot is odd: (e prays; e gains 1 point)",
            "(a) if the Pot is odd: e prays; (b) e gains 1 point",
        ),
        (
            "if the Pot is odd: if e is rich: e prays; otherwise: e leaves",
            "if the Pot is odd: (if e is rich: e prays; otherwise: e leaves)",
            "if the Pot is odd: (if e is rich: e prays); otherwise: e leaves",
        ),
        (
            "each Monk loses half of eir points",
            "each Monk (the x) loses half of the x's points",
            "each Monk loses half of ME's points",
        ),
        (
            "each Monk gains (the Rating of that player) points",
            "each Monk (the x) gains (the x's Rating) points",
            "each Monk gains (ME's Rating) points",
        ),
        (
            "each Monk pays em half of eir points",
            "each Monk (the x) pays ME half of the x's points",
            "each Monk pays ME half of ME's points",
        ),
        ("each player other than em prays", "each player other than ME prays", "each player prays"),
        ("each player who has more points than em prays", "each player who has more points than ME prays", "e prays"),
        ("destroy each Ticket whose owner is that player", "destroy each Ticket whose owner is ME", "e prays"),
        ("if the owner of Plot 1 is that player: e prays", "if the owner of Plot 1 is ME: e prays", "e prays"),
        ("the owner of Plot 1 pays that player 1 point", "the owner of Plot 1 pays ME 1 point", "e prays"),
        (
            "if eir patron is rich: that player prays",
            "if eir patron is rich: eir patron prays",
            "if eir patron is rich: e prays",
        ),
        ("destroy each Ticket that e owns", "destroy each Ticket whose owner is ME", "destroy each Ticket"),
        (
            "each player other than the Monk with the most points prays",
            "each player other than (the Monk with the most points) prays",
            "the player other than (the Monks) with the most points prays",
        ),
        (
            "each player whose patron is the Chair and whose Rating is 1 prays",
            "each player whose patron is (the Chair) and whose Rating is 1 prays",
            "each player whose patron is (the Chair whose Rating is 1) prays",
        ),
        (
            "if e has not prayed or robbed Bob today: e prays",
            "if not (e has prayed today or e has robbed Bob today): e prays",
            "if e has not prayed or e has robbed Bob today: e prays",
        ),
        (
            "if e does not own a Ticket: e prays",
            "if there is no Ticket whose owner is em: e prays",
            "if there is a Ticket whose owner is not em: e prays",
        ),
        ("if e has 5 points: e prays", "if eir points are 5: e prays", "if e has at least 5 points: e prays"),
        (
            "set the Pot to the total Hats of the electorate of proposal 1",
            "set the Pot to the total Hats of (the electorate of proposal 1)",
            "set the Pot to the Hats of the electorate of proposal 1",
        ),
        (
            "if e owns Plot 1 and Plot 2: e prays",
            "if for each of (Plot 1 and Plot 2), (its owner is em): e prays",
            "e prays",
        ),
    ],
)
def test_effects_are_read_as_the_guide_says(loose, exact, other):
    assert same(effects(loose), effects(exact))
    assert not same(effects(loose), effects(other))


@pytest.mark.parametrize("verb", ["submit a proposal", "pay another player", "vote on a proposal", "travel to a Place"])
@pytest.mark.parametrize("cannot", ["cannot", "can't", "can not", "may not"])
def test_a_bar_declares_no_verb(verb, cannot):
    (bar,) = compiled(f"A player {cannot} {verb} if e is rich.").sentences
    assert isinstance(bar, core.Bar)


def test_a_clause_about_an_argument_is_no_part_of_the_verb():
    (action,) = compiled(
        "A player can sell a Plot whose owner is em to a player in the Queue for some points: e prays."
    ).sentences
    assert action.verb.key == "sell(Plot, to player, for points)"
    assert action.arguments[0].where
    assert action.arguments[1].among == p.Value("Queue")


@pytest.mark.parametrize(
    ("bare", "in_full"),
    [
        ("repeal a rule, with 2 support", "repeal a rule, with 2 support: repeal it"),
        ("close a proposal: e loses 1 point", "close a proposal: close it; e loses 1 point"),
        ("end the game, with 2 support", "end the game, with 2 support: the game ends"),
    ],
)
def test_granting_one_of_the_speakers_verbs_does_it(bare, in_full):
    assert same(compiled(f"A player can {bare}."), compiled(f"A player can {in_full}."))


def test_winning_and_withdrawing_can_be_granted():
    found = compiled(
        "A player can win the game, by paying 50 points. A Monk can withdraw a proposal. Bob can withdraw."
    )
    assert [action.verb.key for action in found.sentences] == ["win", "withdraw", "withdraw()"]


def test_a_long_chain_of_formulas_is_worked_out_from_its_end():
    names = [f"Step{'x' * place}" for place in range(60)]
    chain = " ".join(f"The {name} is the {later} plus 1." for name, later in pairwise(names))
    assert len(compiled(f"{chain} The {names[-1]} is 1.").sentences) == 60


@pytest.mark.parametrize(
    ("loose", "exact"),
    [
        ("The author of a proposal cannot vote on it.", "A player cannot vote on a proposal whose author is em."),
        ("The Judge of a case can drop that case: e prays.", "A player can drop a case whose Judge is em: e prays."),
        (
            'A player (P) can boast, if each Monk is rich, if another player confirms "it is so".',
            'A player (P) can boast, if each Monk is rich, if a player other than P confirms "it is so".',
        ),
        (
            "A player can pray, bid or rob only if e is rich.",
            " ".join(f"A player can {verb} only if e is rich." for verb in ("pray", "bid", "rob")),
        ),
        (
            "A Monk can rob a player only once in all for each player.",
            "A Monk can rob a player only once for each player in all.",
        ),
        ("A Monk cannot pray or bid or rob.", "A Monk cannot pray, bid or rob."),
        ("When a day ends: the owner of each Plot prays.", "When a day ends: for each Plot: its owner prays."),
        (
            "When a day ends, if the Chair is rich: e ceases to be the Chair; e prays.",
            "When a day ends, if the Chair is rich: let P be the Chair; P ceases to be the Chair; P prays.",
        ),
        (
            "The fame of a player is the number of players whose patron is that player.",
            "The fame of a player (P) is the number of players whose patron is P.",
        ),
        ("Whenever the Location of a player is Sea: e prays.", "Whenever a player's Location is Sea: e prays."),
    ],
)
def test_sentences_are_read_as_the_guide_says(loose, exact):
    assert same(compiled(loose), compiled(exact))


def test_what_an_action_creates_is_no_argument():
    (action,) = compiled("A player can buy a Ticket: create a Ticket whose owner is em.").sentences
    assert (action.verb.words, action.arguments) == ("buy a Ticket", ())


def test_those_points_are_the_events_whatever_comes_between():
    (trigger,) = compiled(
        "When a player gains points: let the tax be half of those points; e loses those points."
    ).sentences
    assert trigger.effects[1].act.arguments == (p.Variable(trigger.event.arguments[0].variable),)


def test_events_joined_by_or_share_their_arguments_and_effects():
    assert same(
        compiled("When a player gains or loses points: increase the Pot by those points."),
        compiled(
            " ".join(f"When a player {verb} points: increase the Pot by those points." for verb in ("gains", "loses"))
        ),
    )


def test_names_can_be_declared_in_any_order():
    sentences = [
        "A Knight can joust a fit player who has trained: e gains (eir might) Gems.",
        "The might of a player is eir vigour plus the number of times that e has jousted.",
        "A player is fit if eir vigour is at least the Standard.",
        "The vigour of a player is eir Gems.",
        "The Standard is a number, at first 2.",
        "A player can train: e gains 1 Gem.",
        "Knight is a status.",
        "Gems are a currency.",
    ]
    forwards, backwards = compiled(" ".join(sentences)), compiled(" ".join(sentences[::-1]))
    assert forwards.sentences == backwards.sentences[::-1]


def test_prose_and_claims_of_precedence_are_no_sentences():
    found = compiled('[A. B [c].] When a day ends: announce "[x]. Y". This rule takes precedence over Rule 113.')
    assert found.prose == ("A. B [c].",)
    assert found.says == ('When a day ends: announce "[x]. Y".',)


def test_each_part_of_a_requirement_has_its_words():
    (action,) = compiled("A player can sing, if e is rich and (e is a Monk or the Pot is odd): e prays.").sentences
    assert action.terms[0].says == ("e is rich", "(e is a Monk or the Pot is odd)")


def test_effects_in_the_first_person():
    found = compile_effects("I gain 2 points and Bob loses 1", NAMES)
    assert found.effects == (
        e.Do(p.Act("gain", p.Variable(core.SPEAKING), (p.Number(2),), "points")),
        e.Do(p.Act("lose", p.Named("player", "Bob"), (p.Number(1),), "points")),
    )
    assert compile_effects("I repeal Rule 118.", NAMES).effects == compile_effects("Repeal Rule 118.", NAMES).effects
    carried = compile_effects("I set the Pot to 3 and become a Monk.", NAMES)
    assert carried.effects == compile_effects("Set the Pot to 3. I become a Monk.", NAMES).effects
    assert isinstance(compile_effects("I gain 2 points.", NAMES, speaking=False), core.Refused)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Carol gains 5 points as costs.", "Carol gains 5 points."),
        ("Bob loses 4 points because e was rude.", "Bob loses 4 points."),
        ("Bob and Carol each gain 4 points, for holding the tape.", "Bob and Carol gain 4 points."),
        ("Everyone gains 4 points for holding the tape.", None),
        ("Bob gains 4 points for voting on this proposal.", None),
        ("Bob gains 4 points as soon as e votes.", None),
        ("Bob gains 4 points for the tape and Carol loses 2.", None),
    ],
)
def test_a_reason_for_an_award_is_passed_over_unless_it_could_be_a_proviso(text, says):
    assert getattr(compile_effects(text, NAMES), "says", None) == says


@pytest.mark.parametrize("effect", ["Chair becomes vacant", "the Chair becomes vacant", "vacate the Chair"])
def test_an_office_is_vacated_by_its_name(effect):
    assert same(*(compiled(f"When a day ends: {it}.") for it in (effect, "the office of Chair becomes vacant")))


@pytest.mark.parametrize(
    "sentence",
    [
        "A Ticket is shared if there is a player in its Backers.",
        "A Ticket is spare if there is no player in its Backers.",
        "When a Ticket is created: each player in its Backers gains 2 points.",
    ],
)
def test_a_list_is_said_back_by_its_members(sentence):
    assert compiled(f"Each Ticket has Backers (a list of players). {sentence}").says[-1] == sentence
