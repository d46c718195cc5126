"""Sentences to clauses, all or nothing."""

import re
import zlib
from collections.abc import Iterator
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from nomicbot.everyday import Misreading, Vocabulary
from nomicbot.everyday.binding.checks import check_together
from nomicbot.everyday.binding.draft import Draft, extend
from nomicbot.everyday.binding.overlaps import check_overlaps
from nomicbot.everyday.clauses import Clause, Currency, Power, Provision, Quota, Roster, loaded
from nomicbot.everyday.drafts import ALSO, AT_ONCE, EVERY, EXISTING, IF_ANY, YOU, Items
from nomicbot.everyday.grammar import GRAMMAR
from nomicbot.everyday.names import Names
from nomicbot.everyday.parsing import Parser, Tangled, Unclear
from nomicbot.everyday.terms import Status, find, rewrite
from nomicbot.everyday.tokens import QUOTED, Token, spellings, third_person, tokens, words_of

MOST_SENTENCES = 40
MOST_WORDS = 120
MOST_CLAUSES = 40
MOST_READINGS = 200
_DECLARING = words_of("""
    currency asset resource commodity token money number amount balance stock supply team faction office position post
    purse wallet status title role rank group club guild society party house clan tribe side camp score
""")
_NAMING = words_of("""
    is~ become~ go join~ can or emself appoint name make declare designate claim take seize hold buy announcement
    cycle week game first enter
""")
_MARKS = {
    YOU: re.compile(r"(?i)\b(?:you|your)\b"),
    EXISTING: re.compile(r"(?i)\b(?:(?:existing|current) players?|already (?:in the game|playing))\b"),
    IF_ANY: re.compile(r"(?i)\bif (?:any|some)(?:one|body| player) vote"),
    AT_ONCE: re.compile(r"(?i)\b(?:immediately|instantly)\b"),
    EVERY: re.compile(r"(?i), (?:then )?(?:each|every|all)\b"),
}
"""What a sentence shows as a whole."""
_GROUPED = re.compile(
    r"(?i)\b(?:times|twice|double|of|minus|less)\s*\([^()]*(?:\b(?:plus|minus|less)\b|[-+] )[^()]*\)"
    r"|(?:\b(?:plus|minus|less)\b|[-+] )[^()]*\)\s*(?:times|multiplied|divided)\b"
)
_DOUBLED = re.compile(r"(?i)\bvotes?\b.*\b(?:count\w*|worth|is|are) (?:twice|doubled?|\w+ times)\b")


def _parser(sentence: str, names: Names) -> Parser:
    found = tokens(sentence[: MOST_WORDS * 20])
    if len(found) > MOST_WORDS or len(sentence) > MOST_WORDS * 20:
        raise Unclear(f"it is longer than {MOST_WORDS} words")
    if _GROUPED.search(sentence):
        raise Unclear("the bot cannot multiply or subtract a sum in brackets")
    if ("yaks",) in names.assets.meanings and _DOUBLED.search(sentence):
        raise Unclear("the bot cannot multiply the weight that a ballot has in the word game")
    return Parser(GRAMMAR, sentence, found, names)


def _meanings(parser: Parser, part: str, starts: range) -> Iterator[object]:
    for start in starts:
        readings = parser.read(part, start)
        longest = max((end for end, _ in readings), default=0)
        yield from (meaning for end, meaning in readings if end == longest)


def _learn(parsers: list[Parser], names: Names) -> None:
    """A rule may use a name before it declares it. What it declares outright counts before what it only mentions."""
    for parser in parsers:
        starts = [0, *(at for at, token in enumerate(parser.tokens) if {";", ":"} & set(token.pause))]
        declared = [meaning for at in starts for meaning in _meanings(parser, "introduction", range(at, at + 1))]
        for currency in find(Currency, declared):
            names.add_currency(currency)
        for status in find(Status, declared):
            names.add_status(status)
    for parser in parsers:
        everywhere = range(len(parser.words) - 1)
        for status in find(Status, list(_meanings(parser, "mention", everywhere))):
            if tuple(status.name.lower().split()) not in {*names.assets.meanings, *names.players.meanings} and not {
                f"in{status.name.lower()}",
                f"un{status.name.lower()}",
            } & {*names.words, *names.known()}:
                names.add_status(names.as_used(status))
        for verb in map(str, _meanings(parser, "verb mention", everywhere)):
            names.verbs.add(verb, *spellings(f"{verb}~"))


def _unknown(token: Token) -> str:
    return f'the bot does not know the word "{token.text}" here'


def _hopeless(parsers: list[Parser], names: Names) -> Misreading | None:
    """Most rules are English of another kind. A word that is unknown, and cannot be a name, shows it at once."""
    known = names.known()
    strange, possible = [], set()
    for parser in parsers:
        declares = not _DECLARING.isdisjoint(parser.words)
        quotes = [range(*found.span()) for found in QUOTED.finditer(parser.sentence)]
        for at, token in enumerate(parser.tokens):
            if (
                token.word not in GRAMMAR.lexicon
                and token.word not in known
                and token.value is None
                and token.word.isalpha()
                and len(token.word) > 1
                and not any(token.start in quote for quote in quotes)
            ):
                strange.append((parser.sentence, token))
                if (
                    declares
                    or (at and token.text[0].isupper())
                    or _NAMING.intersection(parser.words[max(0, at - 3) : at])
                ):
                    possible.add(token.word[:2])
    # A name's other forms begin as it does, as "Lives" and "Life" do.
    return next(
        (Misreading(sentence, _unknown(token)) for sentence, token in strange if token.word[:2] not in possible), None
    )


def _not_understood(parser: Parser) -> str:
    known = GRAMMAR.lexicon | parser.names.known()
    words = parser.tokens[:-1]
    unknown = (
        t
        for t in words[parser.furthest :]
        if t.word not in known and not any(map(str.isdigit, t.word)) and t.value is None
    )
    if token := next(unknown, None):
        return _unknown(token)
    if parser.furthest >= len(words):
        return "it stops before saying something that the bot can enforce"
    return f'the bot cannot follow it from "{" ".join(parser.sentence[words[parser.furthest].start :].split()[:4])}"'


def _read(parser: Parser, draft: Draft) -> Draft:
    """The one meaning of a sentence. It is taken as several statements only if it makes no sense as one."""
    marks: Items = tuple(mark for mark, words in _MARKS.items() if words.search(parser.sentence))
    marks += (ALSO,) if ";" in parser.tokens[0].pause else ()
    reasons: list[str] = []
    for part in ("sentence", "sentences"):
        readings = parser.whole(part)
        if len(readings) > MOST_READINGS:
            raise Tangled
        for size in sorted({len(reading) for reading in readings}):
            meanings = set()
            for reading in (reading for reading in readings if len(reading) == size):
                try:
                    meanings.add(extend(draft, reading, marks))
                except Unclear as unclear:
                    reasons.append(str(unclear))
            if len({meaning.clauses for meaning in meanings}) > 1:
                raise Unclear("it can be read in more than one way")
            if meanings:
                return min(meanings, key=lambda meaning: meaning.recent)
    raise Unclear(reasons[0] if reasons else _not_understood(parser))


def _tallied(draft: Draft, start: int) -> Draft:
    """The quotas that one sentence sets are counted together."""
    tally = f"{zlib.crc32(msgspec.json.encode(draft.clauses[min(start, draft.recent) :])):08x}"
    named = rewrite(
        draft.clauses, lambda term: replace(term, tally=tally) if isinstance(term, Quota) and not term.tally else term
    )
    return Draft(named, draft.recent)


def _declared(clauses: list[Clause], others: list[Clause], names: Names) -> list[Clause]:
    """Each name has one meaning, and each new status a roster, so that it shows in the reports."""
    clauses = list(rewrite(tuple(clauses), lambda term: names.add_status(term) if isinstance(term, Status) else term))
    listed = {roster.status for roster in find(Roster, [clauses, others])}
    described = {roster.status for roster in find(Roster, clauses) if roster.holders}
    rosters = [Roster(status) for status in dict.fromkeys(find(Status, clauses)) if status not in listed]
    kept = [c for c in clauses if not (isinstance(c, Roster) and not c.holders and c.status in described)]
    return [
        *rosters,
        *(
            c
            for place, c in enumerate(kept)
            if not isinstance(c, Roster | Currency | Provision) or c not in kept[:place]
        ),
    ]


def compile_clauses(sentences: list[str], vocabulary: Vocabulary) -> list[Clause] | Misreading:
    """A proposal's rules are followed at its receipt, its distribution and its adoption, so answers are kept."""
    text = " ".join(sentences).lower()
    bearing = Vocabulary(
        vocabulary.assets,
        [other for other in vocabulary.sentences if "verb" in other or b'"Status"' in msgspec.json.encode(other)],
        [nickname for nickname in vocabulary.players if nickname.lower() in text],
    )
    found = _remembered(tuple(sentences), msgspec.json.encode(bearing))
    return found if isinstance(found, Misreading) else list(found)


@lru_cache(256)
def _remembered(sentences: tuple[str, ...], vocabulary: bytes) -> list[Clause] | Misreading:
    return _compiled(list(sentences), msgspec.json.decode(vocabulary, type=Vocabulary))


def _compiled(sentences: list[str], vocabulary: Vocabulary) -> list[Clause] | Misreading:
    if len(sentences) > MOST_SENTENCES:
        return Misreading(sentences[MOST_SENTENCES], f"the bot reads at most {MOST_SENTENCES} new sentences in a rule")
    others = loaded(vocabulary.sentences)
    names = Names(" ".join(sentences), vocabulary.assets, vocabulary.players)
    for status in find(Status, others):
        names.add_status(status)
    for verb in (power.verb for power in find(Power, others) if power.verb):
        names.verbs.add(verb, verb, third_person(verb))

    draft, sentence = Draft(), ""
    try:
        parsers = []
        for sentence in sentences:
            parsers.append(_parser(sentence, names))
        if hopeless := _hopeless(parsers, names):
            return hopeless
        _learn(parsers, names)
        for sentence in sentences:
            earlier, draft = draft, _tallied(_read(_parser(sentence, names), draft), len(draft.clauses))
            check_overlaps(earlier.clauses, draft.clauses, sentence)
            if len(draft.clauses) + len(set(find(Status, draft))) > MOST_CLAUSES:
                raise Unclear(f"a rule has at most {MOST_CLAUSES} provisions")
        clauses = _declared(list(draft.clauses), others, names)
        check_together(clauses, others)
    except Unclear as unclear:
        return Misreading(sentence, str(unclear))
    except Tangled:
        return Misreading(sentence, "it is too involved; split it into shorter sentences")
    return clauses
