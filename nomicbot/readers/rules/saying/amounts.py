"""The words for amounts, texts and times."""

from datetime import UTC, datetime
from decimal import Decimal

from nomicbot.english.inflection import article
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.phrases import Phrase, Select
from nomicbot.readers.rules.forms.words import FRACTIONS, MONTHS
from nomicbot.readers.rules.saying.mentions import SUBJECT, Mentions
from nomicbot.readers.rules.saying.phrases import Level, Role, Said, figure, measure, say, type_of, words_for
from nomicbot.readers.rules.typed import is_thing, listed

_PARTS = {over: word for word, over in FRACTIONS.items()}


@words_for.register
def _number(node: p.Number, m: Mentions, role: Role) -> Said:
    return f"{Decimal(node.value) / node.over:f}", Level.ATOM


@words_for.register
def _arithmetic(node: p.Arithmetic, m: Mentions, role: Role) -> Said:
    level = Level.SUM if node.operator in ("plus", "minus") else Level.PRODUCT
    if node.operator == "to the power of":
        return f"{say(m, node.left, Level.ATOM)} to the power of {say(m, node.right, Level.ATOM)}", Level.PRODUCT
    extreme = node.operator in ("lesser", "greater", "difference")
    with m.followed():
        # A product inside a sum needs no brackets, but they show how it was read.
        same = isinstance(node.left, p.Arithmetic) and node.left.operator == node.operator and not extreme
        left = say(m, node.left, level if same else _tight(node.left))
        right = say(m, node.right, _tight(node.right))
    return (
        (
            f"the {node.operator} {'between' if node.operator == 'difference' else 'of'} {left} and {right}",
            Level.PRODUCT,
        )
        if extreme
        else (f"{left} {node.operator} {right}", level)
    )


def _tight(node: Phrase) -> Level:
    return Level.ATOM if isinstance(node, p.Share | p.Root | p.RandomNumber | p.Aggregate) else Level.OPERAND


@words_for.register
def _share(node: p.Share, m: Mentions, role: Role) -> Said:
    if node.over == 100 or node.over not in _PARTS:
        part = f"{Decimal(100 * node.times) / node.over:f}%"
    else:
        word = _PARTS[node.over]
        part = f"{node.times} {word}s" if node.times != 1 else word if node.over == 2 else f"{article(word)} {word}"
    return f"{part} of {say(m, node.of)}", Level.OPERAND


@words_for.register
def _rounded(node: p.Rounded, m: Mentions, role: Role) -> Said:
    match node.amount, node.direction:
        case p.Arithmetic(
            "divided by", p.Arithmetic("minus", p.Clock("now"), start), p.Length(p.Number(1, 1), unit)
        ), "down":
            return f"the number of {unit} since {say(m, start)}", Level.OPERAND
    return f"{say(m, node.amount, Level.SUM)}, rounded {node.direction}", Level.PHRASE


@words_for.register
def _dice(node: p.Dice, m: Mentions, role: Role) -> Said:
    return f"{node.count}d{node.sides}", Level.ATOM


@words_for.register
def _pick(node: p.Pick, m: Mentions, role: Role) -> Said:
    return f"a random one of {listed([say(m, item, Level.ATOM) for item in node.items])}", Level.PRODUCT


@words_for.register
def _root(node: p.Root, m: Mentions, role: Role) -> Said:
    return f"the square root of {say(m, node.of)}", Level.OPERAND


@words_for.register
def _random_number(node: p.RandomNumber, m: Mentions, role: Role) -> Said:
    return f"a random number from {say(m, node.low, Level.ATOM)} to {say(m, node.high, Level.ATOM)}", Level.OPERAND


@words_for.register
def _count(node: p.Count, m: Mentions, role: Role) -> Said:
    with m.inside():
        words = say(m, node.of, role="list")
    if (type_ := type_of(m, node.of)) and type_.many and is_thing(type_):
        return f"the number of {m.plural(type_.name)} in {words}", Level.OPERAND
    bare = isinstance(node.of, p.Pieces) or (isinstance(node.of, Select) and not (node.of.rank and node.of.rank.count))
    return f"the number of {words.removeprefix('the ') if bare else words}", Level.OPERAND


@words_for.register
def _occurrences(node: p.Occurrences, m: Mentions, role: Role) -> Said:
    return f"the number of times that {say(m, node.part, Level.ATOM)} occurs in {say(m, node.text)}", Level.OPERAND


@words_for.register
def _aggregate(node: p.Aggregate, m: Mentions, role: Role) -> Said:
    with m.inside():
        over = say(m, node.over, role="list")
    return f"the {node.how} {measure(m, node.amount, node.over)} of {over}", Level.OPERAND


@words_for.register
def _clock(node: p.Clock, m: Mentions, role: Role) -> Said:
    return "now" if node.reading == "now" else f"the {node.reading}", Level.ATOM


@words_for.register
def _date(node: p.Date, m: Mentions, role: Role) -> Said:
    at = datetime.fromtimestamp(node.time, UTC)
    return f"{at.day} {MONTHS[at.month - 1]} {at.year} at {at:%H:%M}", Level.ATOM


@words_for.register
def _length(node: p.Length, m: Mentions, role: Role) -> Said:
    unit = node.unit.removesuffix("s") if node.amount == p.Number(1) else node.unit
    return f"{figure(m, node.amount)} {unit}", Level.OPERAND


@words_for.register
def _text(node: p.Text, m: Mentions, role: Role) -> Said:
    with m.inside():
        parts = [
            part if isinstance(part, str) else f"{{{say(m, part, Level.PHRASE, case=SUBJECT)}}}" for part in node.parts
        ]
    return f'"{"".join(parts)}"', Level.ATOM


@words_for.register
def _option(node: p.Option, m: Mentions, role: Role) -> Said:
    return node.name, Level.ATOM
