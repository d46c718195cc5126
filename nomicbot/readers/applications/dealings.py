"""One clause in which holdings change hands, as in "sell Bob 2 Fish for 3 points", and the reasons that can follow."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from nomicbot.english.inflection import bases, forms
from nomicbot.english.word_classes import WORD_CLASSES
from nomicbot.meaning.language import built_in
from nomicbot.meaning.language.vocabulary import Vocabulary
from nomicbot.meaning.numbers import COUNT, NUMBER, number
from nomicbot.readers.rules.lexicon import plural, singular

Way = Literal["gain", "lose"]
DICE = r"\d+d\d+"
_GAINING = frozenset(WORD_CLASSES["gain"])
_PAYING = frozenset(WORD_CLASSES["give"])
_PLAIN = _GAINING | _PAYING | {"spend", *WORD_CLASSES["lose"]}
BUYING = frozenset({"buy", "purchase", "hire"})
SELLING = frozenset({"sell", "trade", "swap", "exchange", "convert", "redeem", "cash"})
TAKING = _GAINING | BUYING | {"claim", "collect", "take", "steal", "win", "obtain", "acquire", "pocket", "catch"}
PARTING = (
    (_PLAIN - _GAINING)
    | SELLING
    | {"surrender", "sacrifice", "discard", "use", "consume", "eat", "drink", "burn", "smash", "break"}
)
CHANGING = frozenset(form for verb in TAKING | PARTING for form in forms(verb))
GOVERNING = re.compile(
    r"\b(?:if|unless|when|until|provided|only|each|every|per|times|twice|thrice|but|otherwise|whose|chance|instead"
    r"|not|never|no|or|tomorrow|later|next|maybe|as (?:long|soon|do|does)|for (?:now|ever|good))\b|n['\u2019]t\b"
    r"|\b(?:in case|on condition)\b"
    rf"|\b(?:{COUNT}|the) (?:minute|hour|day|week|cycle|month|turn)s?\b(?!['\u2019])",
    re.IGNORECASE,
)
"""Words that make a condition, a multiple, a denial or a delay, and so are never mere story."""
_AMOUNT = re.compile(
    rf"(?<![\w-])(?P<own>my )?(?P<count>{DICE}(?: ?(?:minus|plus|[-+]) ?\d+)?|another|{COUNT}) (?:more |extra |new )?"
    r"(?P<noun>[^\W\d_]+(?: (?-i:[A-Z])\w+)*)(?![\w'\u2019])",
    re.IGNORECASE,
)
_PARTICLE = re.compile(r"(?:over|up|in|out|away|back|off)\b ?")
_SUM_CALLED = re.compile(r"(?:my|an?|the|eir) (?:[\w'\u2019]+ ){1,3}of ")
_PHRASE = re.compile(r" (?=\(|(?:in (?:exchange|return) )?(?<!exchange )(?<!return )(?:for|from|to|into|on) )")
_PRICE = re.compile(r"(?:(?:in (?:exchange|return) )?for|into|on) (.*)")
_REASON = re.compile(r"(?:\(|(?P<cause>because|since|as)\b|(?:for|from|by|in|on|at|with|after(?= \w+ing))\b)")
_WHEN = re.compile(r"\d|\b(?:noon|midnight|dawn|dusk|morning|evening|end|start|close|[a-z]+day)\b(?!['\u2019])", re.I)
_QUOTED = re.compile(r'"[^"]*"|\u201c[^\u201d]*\u201d')


class Amount(NamedTuple):
    size: str
    noun: str

    def __str__(self) -> str:
        return f"{self.size} {self.noun}"

    @property
    def holding(self) -> str:
        return singular(self.noun).casefold()


class Move(NamedTuple):
    """The subject gains or loses an amount, perhaps from or to another player."""

    way: Way
    amount: Amount
    other: str = ""
    overdraws: bool = False

    def said(self, subject: str) -> str:
        if self.other:
            payer, payee = (subject, self.other) if self.way == "lose" else (self.other, subject)
            payer, payee = "I" if payer == "me" else payer, "me" if payee == "I" else payee
            return f"{payer} pay{'s' * (payer != 'I')} {payee} {self.amount}"
        verb = "spend" if self.way == "lose" and not self.overdraws and self.amount.size.isdecimal() else self.way
        return f"{subject} {verb}{'s' * (subject != 'I')} {self.amount}"


class Dealing(NamedTuple):
    moves: list[Move]
    certainty: Literal["sure", "likely", "unsure"]
    plain: bool
    """Its verb says nothing but that they change hands, so it cannot be the story of another clause."""
    reason: str = ""


def masked(text: str) -> str:
    """With what is quoted blotted out."""
    return _QUOTED.sub(lambda found: '"' + "_" * (len(found[0]) - 2) + '"', text)


def _any_form(verbs: Iterable[str]) -> str:
    return "|".join(form for verb in verbs for form in forms(verb))


def _either_number(noun: str) -> str:
    return f"{re.escape(noun)}|{re.escape(plural(noun))}"


class Setting:
    """The game's names, and the words of the cited rule."""

    def __init__(self, vocabulary: Vocabulary, rule: str) -> None:
        self.vocabulary = vocabulary
        self.rule = " ".join(rule.split())
        self.players = {name.casefold(): name for name in vocabulary.players}
        self._words = set(re.findall(r"\w+", rule.casefold()))
        self._terms = {singular(it).casefold(): it for it in re.findall(r"(?<=[a-z\d,] )[A-Z]\w+", self.rule)}
        self._sorts: dict[str, str] = {"point": "currency"} | {
            word.casefold(): it.sort
            for it in (*built_in.NAMES, *vocabulary.names.values())
            for word in (it.name, it.other, singular(it.name))
            if word and it.sort != "verb"
        }

    def sort(self, name: str) -> str | None:
        return self._sorts.get(name.casefold()) or self._sorts.get(singular(name).casefold())

    def has_verb(self, verb: str) -> bool:
        return any(not self._words.isdisjoint(forms(stem)) for stem in bases(verb))

    def player_in(self, words: str) -> tuple[str, str]:
        """The player with whom they begin, if any, and the rest."""
        for name in sorted({*self.players, "me"}, key=len, reverse=True):
            if f"{words.casefold()} ".startswith(f"{name} "):
                return self.players.get(name, name), words[len(name) + 1 :]
        return "", words

    def players_in(self, words: str) -> list[str]:
        return [name for key, name in self.players.items() if re.search(rf"\b{re.escape(key)}\b", words.casefold())]

    def amount(self, found: re.Match[str] | None, *, any_noun: bool = False) -> Amount | None:
        """Only of something that can be held: a currency, or a new name with a capital here or in the rule."""
        if not found:
            return None
        size, noun, sort = found["count"].lower(), found["noun"], self.sort(found["noun"])
        term = self._terms.get(singular(noun).casefold())
        counted = size not in ("a", "an", "another")
        if sort != "currency" and (sort or not (term or noun[0].isupper() or (any_noun and counted))):
            return None
        if not re.match(DICE, size):
            size = "1" if size == "another" else str(number(size))
        if term and not sort and noun.islower():
            noun = noun.capitalize()
        return Amount(size, noun)

    def amounts(self, words: str) -> list[Amount]:
        """Those that might change hands. "My two kittens" says no more than "my kittens", unless they are traded."""
        words = masked(words)
        parts = not CHANGING.isdisjoint(words.casefold().split())
        found = (_AMOUNT.match(words, at.start()) for at in re.finditer(r"(?<!my )\b\w", words))
        return [
            amount
            for it in found
            if it and (parts or not it["own"]) and (amount := self.amount(it))
            if re.match(NUMBER, it["count"], re.IGNORECASE) or self.sort(amount.noun)
        ]

    def holdings(self, words: str) -> set[str]:
        """The currencies that they mention."""
        return {singular(it).casefold() for it in re.findall(r"\w+", masked(words)) if self.sort(it) == "currency"}

    def awards(self, verb: str, amount: Amount) -> bool:
        """Whether a sentence of the rule has that verb, and then a gain of that holding."""
        said, gains, held = _any_form(bases(verb)), _any_form(_GAINING), _either_number(amount.holding)
        return bool(re.search(rf"\b(?:{said})\b[^.]*\b(?:{gains}) (?:\w+ ){{1,2}}(?:{held})\b", self.rule, re.I))

    def asks(self, verb: str, amount: Amount) -> bool:
        """Whether the rule has that verb with a number of that holding, and then something more."""
        said, held = _any_form(bases(verb)), _either_number(amount.holding)
        return bool(re.search(rf"\b(?:{said}) (?:\w+ ){{0,3}}{COUNT} (?:{held})[, ]", self.rule, re.IGNORECASE))

    def is_nobody(self, words: str) -> bool:
        """Such as "the Land Office", which the rule names, but which can hold nothing."""
        name = words.removeprefix("the ")
        return name != words and name[:1].isupper() and name in self.rule and not self.sort(name)

    def is_reason(self, words: str) -> bool:
        """Whether they could not be a condition, a time or another party. Their amounts are for the caller."""
        words = masked(words)
        if not (opening := _REASON.match(words)) or GOVERNING.search(words):
            return False
        if opening["cause"] or opening[0] == "(" or re.match(r"(?:for|from|by|after) \w+ing\b", words):
            return True
        party = self.players_in(words) or any(it == "me" or self.sort(it) == "thing" for it in words.split())
        return not (party or (_WHEN.search(words) and opening[0] not in ("for", "from")))


def read_dealing(verb: str, rest: str, setting: Setting) -> Dealing | None:
    """Only a verb in its plain form is sure. One that has no direction of its own may take one from the rule."""
    written, verb = verb, next((it for it in bases(verb) if it in TAKING | PARTING), verb)
    if particle := _PARTICLE.match(rest):
        rest = rest[particle.end() :]
    other, rest = setting.player_in(rest)
    if called := _SUM_CALLED.match(rest):
        rest = rest[called.end() :]
    found = _AMOUNT.match(rest)
    if not found or not (amount := setting.amount(found, any_noun=verb in _PLAIN)):
        return None
    known = verb in TAKING | PARTING
    if not known and (found["own"] or not setting.amounts(found[0])):
        return None
    way: Way = "gain" if verb in TAKING or (not known and setting.awards(verb, amount)) else "lose"
    sure = (known or way == "gain") and not (other and way == "gain") and written == verb
    price, reasons = None, list[str]()
    for phrase in filter(None, map(str.strip, _PHRASE.split(rest[found.end() :]))):
        word, _, after = phrase.partition(" ")
        party, more = setting.player_in(after)
        asked = _PRICE.fullmatch(phrase)
        sum_ = _AMOUNT.match(asked[1]) if asked else None
        if party and not other and word == ("from" if way == "gain" else "to"):
            other, phrase = party, more
        elif word == "to" and way == "lose" and setting.is_nobody(after):
            continue
        elif asked and sum_ and not (price or sum_["own"]) and (price := setting.amount(sum_)):
            phrase = asked[1][sum_.end() :].strip()
        reasons += [phrase] * bool(phrase)
    reason = " ".join(reasons)
    if reason and not setting.is_reason(reason):
        return None
    moves = [Move(way, amount, other, overdraws=verb in WORD_CLASSES["lose"])]
    if price:
        # "I gain 3 Crowns for 1 Field" may give a price or a reason, and so may "I pay Bob 3 points for a Hat".
        sure &= verb in BUYING | SELLING or (way == "lose" and not other and verb not in WORD_CLASSES["lose"])
        moves.insert(way == "lose", Move("lose" if way == "gain" else "gain", price, other))
    likely = known or price or way == "gain" or setting.asks(verb, amount)
    if not (other or particle) and verb in ("steal", "give", "send", "transfer"):
        sure = likely = False
    plain = written in _PLAIN and not particle and not price
    return Dealing(moves, "sure" if sure else "likely" if likely else "unsure", plain, reason)
