"""Puts a sentence in the plain words of the actions that it announces, one sentence for each time that one is done.

Nothing comes of it unless every word is accounted for: as an action, a count, a further argument, or a remark.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from nomicbot.english.inflection import article, singular, singulars
from nomicbot.english.word_classes import WORD_CLASSES
from nomicbot.meaning.language.vocabulary import Vocabulary
from nomicbot.meaning.numbers import NUMBER, number
from nomicbot.meaning.sayings import MOST_ACTIONS, PRONOUN, TAKING_BACK, TOO_MANY, Grant, Reworded
from nomicbot.readers.sayings import objects, remarks
from nomicbot.readers.sayings.remarks import Terms

_LONGEST = 300
_MOST_JOINTS = 12
_WORDED_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_JOINT = re.compile(
    r"(?:[,;]? (?:and|&),? (?:then|also|finally|afterwards|after that|from there|thence),? "
    r"|[,;]? (?:and|&|then|thence|followed by|-+>|\u2192),? |[,;] )(?:I )?"
)
_PREPOSITION = r"(?:to|at|on|in|into|for|with|from|against)"
_ONWARD = re.compile(
    r"\b(?:(?:back|on|onwards?|over|across|off|straight|away|home|along|(?:north|south)?-?(?:east|west)|north|south) )+"
    r"(?=(?:in)?to )|\bon(?=to )"
)
_FILLER = re.compile(r"^myself (?=an? )|\byou, (?=[A-Z])|\banother (?=\d)|(?<=\d )more ")
_ANOTHER = re.compile(rf"\b(?:yet another|(?:an?|my) (?:{remarks.NTH}))(?= [A-Za-z]+$)(?! time)")
_EPITHET = re.compile(
    r"\b(?:(?:my|our|the) )??(?:(?:dear|dearest|darling|good|old|poor|lovely|mighty|dread|dreaded|fearsome|wicked|brave"
    r"|naughty|wonderful|esteemed|learned|noble|trusty|beloved|(?:shiny|nice)(?: new)?"
    r"|friend|ally|colleague|pal),? )+"
)
_ASIDE = re.compile(r" \(([^()]*)\)(?= )|, ([^,]*),(?= )")
_COUNTED = re.compile(
    rf"\b(?:another )?(?P<count>{NUMBER}|another)(?: more)?(?: of (?:my|the))? (?P<rest>[A-Za-z].*)", re.IGNORECASE
)
_ONE_THING = re.compile(
    rf"(I \w+(?: {_PREPOSITION})?) (?:(?:the|an?|my|that|this) )?+"
    r"([A-Za-z ]+(?:[^s\W]|ss))"
)
_AMOUNT = re.compile(rf"\b(?:{NUMBER}|all|an?)\b", re.IGNORECASE)
_BARE_AMOUNT = re.compile(rf"\b{NUMBER}(?= {_PREPOSITION} |$)")
_NAMES = r"(?P<names>\w+(?:, \w+)*,? and \w+)"
_SHARED = [
    re.compile(rf"(?P<before>I \w+ ){_NAMES}(?P<after> .+) each"),
    re.compile(rf"(?P<before>I \w+ .+?) each(?P<to> to ){_NAMES}"),
    re.compile(rf"(?P<before>I \w+ .+? to )each of {_NAMES}"),
]
_ONE_ARGUMENT = re.compile(r"I \w+ (?:\w+ )?(?:an? \w+|(?:[A-Z]\w+|motions?) \d+)")
_RANGE = re.compile(r"\bmotions (?P<first>\d{1,9})(?: to | through | ?[-\u2013] ?)(?P<last>\d{1,9})(?=$|[,;]| and )")
_ONE_OF_SEVERAL = re.compile(r"(?<=\bmotion)s(?= \d+$)")
_BOTH = re.compile(r"\bboth (?=\w+ and )")
_SLIP = re.compile(r"\b(?:sorry|er+|um+|well|actually|rather)\W*$")
_HOSTS_A_VERB = re.compile(r"\b(?:to|i|we|you|they|who|me|us|can|will|would|must|should|could)\b", re.IGNORECASE)


class _Step(NamedTuple):
    sentence: str
    times: int
    remark: str = ""
    """Any at its end that could go on, and so own the words that follow."""
    skipped: str = ""


def reword(
    text: str,
    vocabulary: Vocabulary,
    verbs: frozenset[str],
    knows: Callable[[str], bool],
    grants: list[Grant],
    named: str = "",
) -> Reworded:
    """`knows` says whether a rule takes a sentence just as it stands. `verbs` are those of the rules' actions.

    `named` is the player whom a pronoun would mean, unless the sentence names one itself.
    """
    if len(text) > _LONGEST or len(_JOINT.findall(text)) > _MOST_JOINTS:
        return Reworded()
    reader = _Reader(_terms(vocabulary, verbs), cache(knows), grants)
    text = text if '"' in text else _RANGE.sub(_listed, text)
    steps = reader.shared(text) or reader.series(text if '"' in text else _BOTH.sub("", text), "")
    if not steps and (spelt_out := _without_pronoun(text, vocabulary.players, named)):
        steps = reader.series(spelt_out, "")
    if not steps:
        return Reworded(doubt=reader.doubt(text))
    if not all(step.times for step in steps):
        return Reworded(doubt="an action is done at least once")
    if sum(step.times for step in steps) > MOST_ACTIONS:
        return Reworded(doubt=TOO_MANY)
    return Reworded([step.sentence for step in steps for _ in range(step.times)], steps[-1].skipped)


def _listed(found: re.Match[str]) -> str:
    numbers = range(int(found["first"]), int(found["last"]) + 1)
    if not 1 < len(numbers) <= _MOST_JOINTS:
        return found[0]
    return f"motions {' and '.join(map(str, numbers))}"


def _without_pronoun(text: str, players: tuple[str, ...], named: str) -> str:
    if not (found := PRONOUN.search(text)) or '"' in text:
        return ""
    before = text[: found.start()]
    meant = [it for it in players if re.search(rf"(?i)\b{re.escape(it.split()[0])}\b", before)] or [named]
    return f"{before}{meant[0]}{text[found.end() :]}" if meant[0] and not meant[1:] else ""


def without_remarks(text: str, vocabulary: Vocabulary, verbs: frozenset[str], knows: Callable[[str], bool]) -> Reworded:
    """For an action that reads its own words, such as a move of the word game. It is left all that it might need."""
    terms = _terms(vocabulary, verbs)
    for head, tail in remarks.cuts(text, len(text)) if len(text) <= _LONGEST else ():
        first, *others = remarks.pieces(tail)
        harmless = remarks.is_remark(first, head, terms, attached=True)
        harmless = harmless and all(remarks.is_remark(piece, head, terms) for piece in others)
        if tail and harmless and not remarks.may_describe_a_move(tail) and knows(head):
            return Reworded([head])
    return Reworded()


def _terms(vocabulary: Vocabulary, verbs: frozenset[str]) -> Terms:
    named = [it for it in vocabulary.names.values() if it.sort == "currency" or (it.rule and it.sort != "verb")]
    names = {word for it in named for word in f"{it.name} {it.other}".casefold().split()}
    units: dict[str, set[str]] = {}
    for verb in (it.verb for it in vocabulary.all("verb") if it.verb and it.rule):
        units.setdefault(verb.words.split()[0], set()).update(it.asset for it in verb.parameters if it.asset)
    types = [it.type for verb in vocabulary.all("verb") if verb.verb and verb.rule for it in verb.verb.parameters]
    choices = [{option.casefold() for option in it.options} for it in types if it.options]
    players = {word for player in vocabulary.players for word in player.casefold().split()}
    return Terms(players, names, verbs, units, choices)


def _times(found: re.Match[str]) -> int:
    written = found["count"] or found["after"] or found["before"]
    return number(written) if written else _WORDED_TIMES.get((found["word"] or "").lower(), 1)


class _Reader:
    def __init__(self, terms: Terms, knows: Callable[[str], bool], grants: list[Grant]) -> None:
        self._terms, self._knows, self._grants = terms, knows, grants
        self.series = cache(self._series)
        self._single = cache(self._read_single)

    def doubt(self, text: str) -> str:
        """A rule's own phrase takes some reasons whole, and would so pass over a count or an action after one."""
        for head, tail in remarks.cuts(text):
            if self._knows(head):
                lost = re.search(r"\b(?:and then .*|and [A-Z]\w+ for .*|(?:twice|thrice|\w+ times)$)", tail)
                return f'the words "{lost[0][:60]}" are not part of that action' if lost else ""
        return ""

    def shared(self, text: str) -> list[_Step]:
        """As in "I give Bob and Carol 5 Hats each"."""
        if not (found := next(filter(None, (shape.fullmatch(text) for shape in _SHARED)), None)):
            return []
        parts = found.groupdict()
        before, after = parts["before"] + parts.get("to", ""), parts.get("after", "")
        sentences = [before + name + after for name in re.split(r",? and |, ", parts["names"])]
        return [_Step(each, 1) for each in sentences] if all(map(self._knows, sentences)) else []

    def _series(self, text: str, joined_by: str) -> list[_Step]:
        """`joined_by` is a bare comma if the list has yet to show, by an "and" or a "then", that it is one."""
        for joint in _JOINT.finditer(text):
            before, after = text[: joint.start()], text[joint.end() :]
            enclosed = before.count('"') % 2 or before.count("(") > before.count(")")
            if enclosed or _SLIP.search(before) or not (step := self._single(before)):
                continue
            for following, pending in self._following(step, joint[0], after):
                if rest := self.series(following, pending):
                    return [step, *rest]
        return [step] if not joined_by and (step := self._single(text, last=True)) else []

    def _following(self, step: _Step, joint: str, words: str) -> Iterator[tuple[str, str]]:
        """The sentences for which the words after a joint may stand."""
        in_turn = bool(re.search(r"then|after|finally|\bI\b", joint))
        opening = words.split()[:2]
        verb = "".join(opening[1:] if opening and remarks.is_manner(opening[0]) else opening[:1])
        if verb.strip(",").casefold() in self._terms.verbs and (in_turn or not _HOSTS_A_VERB.search(step.remark)):
            yield f"I {words}", ""
        # "I praise Bob for his wit and Carol for her charm", but not "for helping Alice and Carol".
        names_nobody = not any(word in self._terms.players for word in step.remark.casefold().split())
        parallel = step.remark.startswith("for ") and opening[1:] == ["for"] and names_nobody
        if step.remark and not (in_turn or parallel):
            return
        if words in ("again", "once more") and joint.strip() != ",":
            yield step.sentence, ""
        if _AMOUNT.search(step.sentence) and not _ONE_ARGUMENT.fullmatch(step.sentence):
            # "I give 5 Hats to Bob and Carol" may be 5 in all, so each needs an amount of its own.
            yield from [(f"I {step.sentence.split()[1]} {words}", "")] if _AMOUNT.search(words) else []
            return
        pending, words = "," * (joint.strip() == ","), _ONWARD.sub("", words)
        said = step.sentence.split()
        for kept in range(len(said) - 1, 1, -1):
            # The words that are replaced are one argument, with or without its preposition.
            if not any(re.fullmatch(_PREPOSITION, word) for word in said[kept + 1 :]):
                yield f"{' '.join(said[:kept])} {words}", pending

    def _read_single(self, text: str, last: bool = False) -> _Step | None:
        for head, tail in remarks.cuts(text):
            for sentence, times in self._plain_forms(head):
                if self._knows(sentence) and (step := self._with_tail(_Step(sentence, times), tail, last)):
                    return step
        return None

    def _with_tail(self, step: _Step, tail: str, last: bool) -> _Step | None:
        counted = step.times != 1
        for place, piece in enumerate(remarks.pieces(tail)):
            if found := remarks.TIMES.match(piece):
                if counted:
                    return None
                counted, step, piece = True, step._replace(times=_times(found), remark=""), piece[found.end() :]
            if last and not step.remark and (sequel := re.fullmatch(r"and (?:then )?(.+)", piece)):
                if not remarks.is_sequel(sequel[1], self._terms):
                    return None
                step = step._replace(skipped=piece, remark=piece)
                continue
            if not remarks.is_remark(piece, step.sentence, self._terms, attached=not place):
                return None
            if not (remarks.is_courtesy(piece) or f"({piece})" in tail):
                step = step._replace(remark=piece)
        return step

    def _plain_forms(self, head: str) -> Iterator[tuple[str, int]]:
        yield _ONE_OF_SEVERAL.sub("", head), 1
        yield head, 1
        if '"' in head:
            return

        def aside(found: re.Match[str]) -> str:
            return "" if remarks.is_remark(found[1] or found[2] or "", head, self._terms) else found[0]

        subject, verb, *rest = _ASIDE.sub(aside, head).split()
        plain = " ".join(word for word in rest if not remarks.is_manner(word))
        plain = f"{subject} {verb} {_EPITHET.sub('', _FILLER.sub('', _ONWARD.sub('', plain)))}".strip()
        plain = _ANOTHER.sub("another", plain)
        yield plain, 1
        yield from ((each, 1) for each in objects.without_object(plain, self._grants, self._terms.names))
        yield from ((each, 1) for each in objects.in_declared_form(plain, self._grants, self._terms))
        yield from ((each, 1) for each in objects.without_possessive(plain))
        if found := TAKING_BACK.fullmatch(plain):
            yield from ((f"I {each} {found['what']}", 1) for each in sorted(WORD_CLASSES["withdraw"]))
        # A gift could be of anything, but "I bet 5 on B2" can only be of the one currency that bets are in.
        if len(units := self._terms.units.get(verb, ())) == 1 and verb not in WORD_CLASSES["give"]:
            yield _BARE_AMOUNT.sub(rf"\g<0> {min(units)}", plain, 1), 1
        # "The", "a" and "my" are often dropped or exchanged, where a rule has only one such thing.
        if found := _ONE_THING.fullmatch(plain):
            yield from ((f"{found[1]} {each} {found[2]}", 1) for each in ("the", article(found[2]), "my"))
        if found := _COUNTED.search(plain):
            times = 1 if found["count"].lower() == "another" else number(found["count"])
            noun = found["rest"]
            for one in dict.fromkeys([singular(noun), *singulars(noun), noun]):
                # With "a" for an amount, or before a price, one purchase would be taken for several.
                if not _AMOUNT.search(noun) and not self._knows(f"{plain[: found.start()]}1 {one}"):
                    yield f"{plain[: found.start()]}{article(one)} {one}", times
