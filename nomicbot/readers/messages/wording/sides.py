"""A side beside a proposal, in words that the grammar cannot follow.

No wording is listed here. Each word gets a letter for its class, and a clause takes a side if it has a word for one,
names a proposal, and says little else. `R` is for numbers, and `x` for a word in no class.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from nomicbot.meaning.messages.mentions import expand
from nomicbot.meaning.messages.stored import Authored, Blanket, Implied, Numbered, Reference, Titled
from nomicbot.readers.messages.wording.common import CHAT

_FOR = """yes yeah yea yep yup ya yah yay aye ayes approve support supporting backing favour favor lgtm +1 thumbsup
    \U0001f44d \u2705"""
_AGAINST = "nope nah naw nay nays veto reject oppose opposed opposing -1 thumbsdown passon noway \U0001f44e \u274c"
_CLASSES = {
    "S": f"{_FOR} {_AGAINST} abstain abstaining",
    # These are a side only where they govern no other word, unlike those in "no idea" and "thanks for 4".
    "W": "for against present",
    "n": "no",
    # And these only before a number.
    "B": "back behind y n",
    "V": "vote votes voting ballot",
    "I": "i im ill me my am",
    "A": "all both everything rest",
    "T": "this it",
    "M": "mine own",
    "C": "is are has have youhave gets get goes",
    "f": f"""{CHAT} a an the on to of as with in from be do will ll shall gonna going gotta got guess say go put count
    mark down please pls must just too also still again now here one proposal proposals prop props p them em its thats
    that s m ok okay well oh sure fine big hard strong firm definitely obviously absolutely very much give lend cast
    your these those up whynot""",
    "N": "not never neither nor either or t dont cant wont isnt",
    # Another's vote, or a past one. It governs the clauses that follow.
    "O": """he she e they we us you his her eir their who anyone anybody everyone everybody someone nobody people
    guys folks says said claims wrote asked voted did didnt had was were went yesterday why how what whether think hope
    takeback""",
    # A doubt. It governs the whole sentence.
    "H": """if unless when whenever until once provided assuming would d might may could should maybe perhaps probably
    probs lean leaning leans tempted inclined thinking later tomorrow tonight yet decided undecided suppose""",
    "/": ", ; : . ! - ( ) and then",
    "|": "but so because since cuz cos coz bc though tho although",
}
_CLASS_OF = {word: letter for letter, words in _CLASSES.items() for word in words.split()} | {"\n": "/"}
_CHOICES = dict.fromkeys([*_FOR.split(), "for", "back", "behind", "y"], "for") | dict.fromkeys(
    ["present", "abstain", "abstaining"], "abstain"
)
_TOKEN = re.compile(
    r"(?<![\w-])[-+]1\b|\n(?=\d)|(?:(?:rules?|cases?|cfjs?|applications?|rulings?|motions?|r)\s?#?|\$)\d+"
    r"|(?P<numbers>\d{1,9}(?:(?: ?- ?| to |,? (?:and|&) |, ?)\d{1,9})*)"
    r"(?![\w%]|[.:]\d|\s(?:points?|votes?|times|hours?|days?|cycles?|of)\b)"
    r"|thumbs (?:up|down)|pass on|no way(?! i)|no (?:strong|big|hard|firm|one)\b|why not|take back|you have(?= my)"
    r"|for (?:and|or) against|the support|(?:prop|p)(?=\d)|\w+|[^\s'*_\ufe0f\U0001f3fb-\U0001f3ff#]"
)
SIGN = re.compile("-1|sss|ooo|[\U0001f44d\u2705\U0001f44e\u274c]")
DOUBTS = frozenset(_CLASSES["H"].split())
CUES = frozenset(f"{_CLASSES['S']} {_CLASSES['W']} no back y n vote voting thumbs pass".split())

_LOOSE = re.compile(r"(?<=x)W|[Wn](?=x|V|C)|B(?!f{0,2}R)")
_SIDE = str.maketrans("WnB", "SSS")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_OWN_VOTE = re.compile(r"If*V")
_DISOWNED = re.compile(r"[NO].*S|S[^R]*[NO]|RO|^O")
_UNSIDED = re.compile(r"(?:f*|x?I[fI]*)Vf*x?(?P<named>[RT])f*")
"""The sender votes on a proposal, but no word says how."""
_COUNT = re.compile(r"R[^S]*RS|^[^I]*VCRS")
_CLAUSE = re.compile(r"(?:[fVCT]*(?:x?I[fxIVC]{0,6})?|xf*)(?P<core>[SRATM](?:[fIVCTx]{0,6}[SRATM])*)(?P<rest>.*)")
_MOST_UNKNOWN = 3


class Side(NamedTuple):
    choice: str
    references: list[Reference]


class _Clause(NamedTuple):
    letters: str
    words: list[str]


def sides(text: str, expected: bool) -> list[Side]:
    """Where a vote is `expected`, other words may follow it or be a title, and the proposal may go without saying."""
    clauses = list(_clauses(text))
    if any("H" in each.letters or _COUNT.search(each.letters) for each in clauses) or _opens_talk(clauses, expected):
        return []
    found: list[Side] = []
    topic: list[Reference] = []
    buried: list[Side] = []
    for clause in clauses:
        buried += _at_end(clause, text)
        if expected and (unsided := _UNSIDED.fullmatch(clause.letters)):
            found.append(Side("", [_reference(clause, unsided.start("named"))]))
        elif "S" not in clause.letters or _DISOWNED.search(clause.letters):
            topic += [_reference(clause, at) for at, letter in enumerate(clause.letters) if letter == "R"]
        elif paired := _paired(clause, expected):
            found, topic = found + paired, []
        elif expected and len(topic) < 2 and not _urges(clause):
            # In "Not a fan of 5, so no", the side has a clause to itself.
            found, topic = found + _unpaired(clause, topic), []
    # Once a sentence is known to be a ballot, no part of it is left out of the answer.
    named = [each.references for each in found]
    return found and [each for each in buried if each.references not in named] + found


def _at_end(clause: _Clause, text: str) -> list[Side]:
    """A side and its numbers, after any amount of talk. A "for" in lower case may be no side."""
    letters, words = clause
    at = len(words) - 2 - (words[-2:-1] in (["on"], ["to"]))
    if at < 0 or letters[-1] != "R" or {*"ON"} & {*letters} or _CLASS_OF.get(words[at], "x") not in "SWn":
        return []
    unsure = words[at] == "for" and f"FOR {words[-1]}" not in text
    return [Side("" if unsure else _CHOICES.get(words[at], "against"), [_reference(clause, len(words) - 1)])]


def _clauses(text: str) -> Iterator[_Clause]:
    letters, others = "", False
    words: list[str] = []
    for token in _TOKEN.finditer(_DRAWN_OUT.sub(r"\1", f"{text.lower()}.")):
        word = token["numbers"] or token[0].replace(" ", "")
        letter = "R" if token["numbers"] else _CLASS_OF.get(word, "x")
        if letter not in "/|":
            letters, words = letters + letter, [*words, word]
            continue
        if letters:
            letters = _LOOSE.sub("x", letters).translate(_SIDE)
            if "S" not in letters and "C" in letters and "my" in words and (own := _OWN_VOTE.search(letters)):
                # What has "my vote" has it for.
                letters, words[own.end() - 1] = f"{letters[: own.end() - 1]}S{letters[own.end() :]}", "for"
            others |= "O" in letters
            yield _Clause("O" + letters[1:] if others and "I" not in letters else letters, words)
        letters, words, others = "", [], others and letter != "|"


def _opens_talk(clauses: list[_Clause], expected: bool) -> bool:
    """As "For 4, see the manual" and "No, there is not" do."""
    if len(clauses) < 2 or "S" not in "".join(each.letters for each in clauses[:2]):
        return False
    (first, words), *later = clauses[clauses[0].letters in ("f", "x") and len(clauses) > 2 :]
    opener = first == "S" or (words[0] == "for" and re.fullmatch("Sf*R", first))
    rest = "".join(each.letters for each in later)
    return bool(opener and "S" not in rest and len(rest) > (2 if expected else 1) and rest.strip("f"))


def _urges(clause: _Clause) -> bool:
    return "I" not in clause.letters and not {"please", "pls", "plz"}.isdisjoint(clause.words[:2])


def _reference(clause: _Clause, at: int) -> Reference:
    letter, word = clause.letters[at], clause.words[at]
    if letter == "R":
        numbers = expand(word)
        return Numbered(numbers[0]) if len(numbers) == 1 else Blanket(among=numbers or [0])
    if letter == "A":
        return Blanket(count=2 if word == "both" else None, rest=word == "rest")
    return Authored() if letter == "M" else Implied()


def _paired(clause: _Clause, expected: bool) -> list[Side]:
    """Each side goes with what follows it, or if the clause begins with a proposal, with what comes before."""
    letters, words = clause
    shape = _CLAUSE.fullmatch(letters)
    if not shape or letters[: shape.end("core")].count("x") > 1 + ("I" in letters) or _urges(clause):
        return []
    kinds = "R" if "R" in shape["core"] else "AM" if {*"AM"} & {*shape["core"]} else "T"
    places = [at for at in range(*shape.span("core")) if letters[at] in f"S{kinds}"]
    if len(places) < 2:
        return []
    named_first, bare = letters[places[0]] != "S", words[places[0]] == "for" and len(places) == 2 and "I" not in letters
    loose = _MOST_UNKNOWN if expected and kinds == "R" and not bare else 0
    if (
        "C" in shape["rest"]
        or shape["rest"].count("x") > loose
        or (named_first and not expected and not {*"IC"} & {*letters})
    ):
        return []
    if named_first and words[places[-1] + 1 : places[-1] + 2] in (["the"], ["a"], ["an"]):
        return []  # As in "5 goes against the spirit of the game".
    pairs = [(at, following) if named_first else (following, at) for at, following in pairwise(places)]
    return [
        Side(_CHOICES.get(words[side], "against"), [_reference(clause, named)])
        for named, side in pairs
        if letters[side] == "S" != letters[named]
    ]


def _unpaired(clause: _Clause, topic: list[Reference]) -> list[Side]:
    letters, words = clause
    choices = {_CHOICES.get(word, "against") for word, letter in zip(words, letters, strict=True) if letter == "S"}
    if len(choices) > 1 or {*"RM"} & {*letters}:
        return []
    if "A" not in letters and ("x" not in letters or (letters.count("x") == 1 and ("I" in letters or letters == "xS"))):
        return [Side(choices.pop(), topic)]
    first, last = letters.find("x"), letters.rfind("x")
    title = "x" in letters and not topic and "S" not in letters[first:last]
    return [Side(choices.pop(), [Titled(" ".join(words[first : last + 1]))])] if title else []
