"""Parts an application's story from its effects, clause by clause.

A clause is an effect, which is put in the rule language or left for its compiler, or else story: it has no amount and
no change in it, or only such as the effects account for. Whatever is neither gives a doubt, and nothing is done.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nomicbot.english.inflection import bases, gerund, third_person
from nomicbot.english.word_classes import WORD_CLASSES
from nomicbot.meaning.language.sentences import OneOff
from nomicbot.meaning.numbers import COUNT, NUMBER, number
from nomicbot.readers.applications import dealings
from nomicbot.readers.applications.dealings import BUYING, DICE, GOVERNING, PARTING, SELLING, TAKING, Move, Setting
from nomicbot.readers.rules import compile_effects

_UNCLEAR = "It is not clear who gains or gives up what in \u201c{}\u201d."
_LONGEST, _MOST_CLAUSES = 1500, 16
_JOINT = re.compile(
    r"\([^()]*\)|(?P<joint>(?:[,;:]? (?:and|so|then),?|[,;:.]| -+>?| \u2014|(?<!\dd\d)(?= \+\d)"
    r"|,? (?:in order )?to(?= (?:gain|get|receive|earn|score|claim|collect) )) "
    r"(?:(?:so|thus|thereby|therefore|accordingly|hence|then|duly|also),? )*)"
)
_ADVERBS = re.compile(r"(?:(?:hereby|now|just|also|then|again|(?!apply|fly|reply|supply|rally|tally)[a-z]+ly) )*")
_ASIDE = re.compile(
    r"(?:(?:that|which|this)(?:['\u2019]?s| is| was)|it['\u2019]?s|being|thanks"
    r"|(?:my|the) \w+ (?:having|being|was|came))\b",
    re.IGNORECASE,
)
_SIGNED = re.compile(r"(?P<sign>[-+]) ?(?=\d)")
_SUBJECTS = frozenset({"a", "an", "the", "my", "e", "eir", "it", "its", "they", "we", "all", "that", "this", "nobody"})
_NO_STORY = frozenset(
    word
    for group in ("award", "fine", "deduct", "increase", "decrease", "auxiliary", "think")
    for word in WORD_CLASSES[group]
).union(
    ("set", "create", "destroy", "become", "cease", "add", "remove", "make", "appoint", "let", "tell", "announce"),
    ("enact", "amend", "repeal", "vote", "propose", "challenge", "support", "intend", "refuse", "pretend"),
) - {"gather", "look"}
_LIGHT = re.compile(r"(?:have|make) (?:an? )?[a-z]+(?![\w ]*[A-Z])")
""" "Have a flutter" and "make amends" are deeds like any other."""
_NAME = r"[A-Z][\w'\u2019]*(?: [A-Z][\w'\u2019]*)*"
_SETTING = re.compile(r"(?P<what>(?:set|change) .+? to) (?:the )?(?P<value>[^\W\d_][\w'\u2019]*(?: [\w'\u2019]+){0,3})")
_MAKING_IT = re.compile(r"mak(?:e|ing) (?:it|that) my (\w+)")
_OFFICE = re.compile(r"(?:take|claim|assume|seize) (?:up )?the (?:\w+ )?(?:office|post)(?: of .*)?")
_OFFICE_CALLED = re.compile(rf"\b(?:office|post) (?:of|called) (?:the )?({_NAME})")
_CHRISTENING = re.compile(rf"\b(?:an?|my) ({_NAME})(?: named| called)? ([\"\u201c].*[\"\u201d])")
_BEFORE_A_REASON = re.compile(r"([\w\"]+),? (?=\(|(?:because|since|as|for|from|by(?= \w+ing)) )")
_EXPLAINS = re.compile(r"\(|because|since|as|\w+ \w+ing")
_BY_DOING = re.compile(r"(?:for|by|from|after) (\w+ing) (.*)")
_DICE_IN_WORDS = re.compile(
    rf'"[^"]*"|\b(?:(?P<count>{COUNT}) (?:(?P<faces>{NUMBER})[- ]sided )?(?:die|dice)'
    rf"|(?:(?P<few>{COUNT}) )?d(?P<sides>\d+))\b",
    re.IGNORECASE,
)
_ROLL = re.compile(rf"(?:roll|throw)(?:ing)? ({DICE})")
_OFFSET = r"(?: (?:minus|plus|[-+]) ?\d+)?"
_ROLLED = r"(?:that many|(?:the|that|my) (?:total|result|roll|sum))"
_USE_OF_ROLL = re.compile(
    rf"\b(?:(?P<first>\w+) equal to )?{_ROLLED}(?P<offset>{_OFFSET})"
    rf"(?(first)| (?:in )?(?P<noun>\w+))(?P<late>{_OFFSET})"
)
_THRESHOLD = re.compile(
    r"on (?:an? )?(?P<least>\d+) or (?P<way>more|higher|above|better|less|lower|below|under)[,:]? (?P<then>.+?)"
    r"(?:[,;.]? (?:and )?(?:otherwise|else)[,:]? (?P<otherwise>.+))?",
    re.IGNORECASE,
)


class Plain(NamedTuple):
    effects: str
    story: str = ""
    doubt: str = ""
    likely: bool = False
    """Despite the doubt, the effects are probably all that was meant."""


@dataclass
class _Clause:
    joint: str
    written: str
    subject: str = ""
    verb: str = ""
    effect: str = ""
    """Its words for the compiler, unless it has `moves` or is story."""
    whole: bool = False
    """The effect has its own subject, and needs nothing of its neighbours."""
    moves: list[Move] = field(default_factory=list)
    plain: bool = False
    story: str = ""
    doubt: str = ""

    @property
    def said(self) -> str:
        return self.effect or "; ".join(move.said(self.subject) for move in self.moves)


def in_plain_words(text: str, setting: Setting) -> Plain:
    if len(text) > _LONGEST or "{" in text:
        return Plain(text)
    reader = _Reader(setting)
    clauses = reader.read(_DICE_IN_WORDS.sub(_dice, " ".join(text.split()).rstrip(".! ")))
    effects = _joined(clauses)
    story = " ... ".join(it.story for it in clauses if it.story)
    return Plain(effects and f"{effects}.", story, next((it.doubt for it in clauses if it.doubt), ""), reader.likely)


def _dice(found: re.Match[str]) -> str:
    if found[0].startswith('"'):
        return found[0]
    return f"{number(found['count'] or found['few'] or '1')}d{number(found['faces'] or found['sides'] or '6')}"


def _joined(clauses: list[_Clause]) -> str:
    text, whole = "", True
    for clause in clauses:
        if clause.said:
            text += ("" if not text else "; " if whole and clause.whole else clause.joint) + clause.said
            whole = clause.whole
    return text


def _cut(text: str) -> Iterator[tuple[str, str, str]]:
    """Each clause, after its joint, and with all the text from it on."""
    joint, start = "", 0
    for found in _JOINT.finditer(dealings.masked(text)):
        if found["joint"]:
            yield joint, text[start : found.start()], text[start:]
            joint, start = found["joint"], found.end()
    yield joint, text[start:], text[start:]


class _Reader:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._clauses: list[_Clause] = []
        self._roll: tuple[_Clause, str] | None = None
        """Dice that a clause has rolled, and none has yet used."""
        self.likely = True

    def read(self, text: str) -> list[_Clause]:
        for joint, written, remainder in _cut(text):
            clause = _Clause(joint, written)
            words = self._after_subject(clause)
            ends = self._read_threshold(clause, remainder)
            if not ends and (ends := self._governs(clause, words)):
                own = clause.subject and words == written and self._clauses and not self._clauses[-1].said
                clause.effect = f"{clause.subject} " * bool(own) + self._without_reason(clause, remainder)
            elif not ends:
                self._read_clause(clause, words)
            self._clauses.append(clause)
            if ends:
                break
        for clause in self._clauses:
            self._weigh_deed(clause)
        for clause in self._clauses:
            self._weigh_story(clause)
        if self._roll and self._roll[1] not in _joined(self._clauses):
            self._doubt(self._roll[0], f'Nothing in it uses the roll. To roll first, post "I roll {self._roll[1]}."')
        return self._clauses

    def _doubt(self, clause: _Clause, why: str, likely: bool = False) -> None:
        clause.doubt = clause.doubt or why
        self.likely &= likely

    def _after_subject(self, clause: _Clause) -> str:
        """A clause that names nobody has the subject of the one before."""
        first, _, rest = clause.written.partition(" ")
        player, after = self._setting.player_in(clause.written)
        if first.lower() in ("i", "having"):
            clause.subject, words = "I", re.sub(r"\Ahave (?=\w+e[dn]\b)", "", rest)
        elif player and player != "me":
            clause.subject, words = player, after
        elif first in ("who", "he", "she", "e") and len(named := self._named(self._clauses[-1:])) == 1:
            clause.subject, words = named[0], rest
        else:
            opens = first.lower() in _SUBJECTS or (first[:1].isupper() and not self._clauses)
            inherited = self._clauses[-1].subject if self._clauses else "I" * bool(_SIGNED.match(first))
            clause.subject, words = "" if opens else inherited, clause.written
        return _ADVERBS.sub("", words, 1)

    def _named(self, clauses: list[_Clause]) -> list[str]:
        return [name for it in clauses if it.story for name in self._setting.players_in(it.story)]

    def _governs(self, clause: _Clause, words: str) -> bool:
        """Whether it may reach over the clauses that follow, which must then be left as they are."""
        earlier = self._clauses[-1] if self._clauses else None
        # "I threaten to take 3 points" takes none.
        if earlier and clause.joint.endswith(" to ") and not (earlier.moves or self._setting.has_verb(earlier.verb)):
            earlier.effect, earlier.story = earlier.written, ""
            return True
        if not words and _SIGNED.match(clause.written) is None:
            return True
        governing = GOVERNING.search(dealings.masked(clause.written)) or re.match(r"(?i)(?:after|at|with) ", words)
        return bool(governing) or len(self._clauses) >= _MOST_CLAUSES

    def _read_threshold(self, clause: _Clause, remainder: str) -> bool:
        """ "On a 4 or more Bob pays me 3 points, otherwise I pay Bob 1 point", after a roll."""
        if not self._roll or not (found := _THRESHOLD.fullmatch(remainder)):
            return False
        bound = "most" if found["way"].lower() in ("less", "lower", "below", "under") else "least"
        then, otherwise = (_Reader(self._setting).read(it) if it else [] for it in found.group("then", "otherwise"))
        clause.effect, clause.whole = f"if {self._roll[1]} is at {bound} {found['least']}: {_joined(then)}", True
        clause.effect += f"; otherwise: {_joined(otherwise)}" if otherwise else ""
        for doubt in filter(None, (it.doubt for it in (*then, *otherwise))):
            self._doubt(clause, doubt)
        return True

    def _read_clause(self, clause: _Clause, words: str) -> None:
        setting, earlier = self._setting, self._clauses[-1] if self._clauses else None
        if _ASIDE.match(clause.written) or (setting.is_reason(clause.written) and (earlier or not clause.subject)):
            clause.story, clause.subject = clause.written, earlier.subject if earlier else "I"
            return
        if self._roll and (used := _USE_OF_ROLL.search(words)):
            amount = f"{self._roll[1]}{used['offset']}{used['late']} {used['first'] or used['noun']}"
            words, self._roll = words[: used.start()] + amount + words[used.end() :], None
        continues = earlier and earlier.moves and words == clause.written and re.match(rf"(?i){COUNT}|another ", words)
        if signed := _SIGNED.match(words):
            clause.verb, rest = "gain" if signed["sign"] == "+" else "lose", words[signed.end() :]
        elif earlier and continues:
            # In "gain 1 point and a Bottle" the verb serves twice. After an exchange it could be either side.
            alone = len(earlier.moves) == 1
            clause.subject, clause.verb = earlier.subject, earlier.verb * alone
            other = earlier.moves[0].other
            rest = f"{words} {'from' if earlier.moves[0].way == 'gain' else 'to'} {other}" if other else words
        else:
            first, _, rest = words.partition(" ")
            clause.verb = self._plain_form(first.lower(), clause)
        if clause.subject and clause.verb and self._read_deed(clause, rest):
            if earlier and continues and clause.moves and clause.moves[0].other and not earlier.moves[0].other:
                earlier.moves = [earlier.moves[0]._replace(other=clause.moves[0].other)]
                self._doubt(clause, _UNCLEAR.format(earlier.written), likely=True)
            return
        clause.whole = bool(clause.subject) and (words != clause.written or not earlier or not earlier.said)
        said = f"{clause.subject} {words}" if clause.whole else clause.written
        clause.effect = self._with_text(self._without_reason(clause, said))

    def _plain_form(self, word: str, clause: _Clause) -> str:
        """Of a verb that agrees with the subject. One in the past tense stays as it is, since it does nothing now."""
        stems = [it for it in bases(word) if word == gerund(it) or (clause.subject != "I" and word == third_person(it))]
        known = [it for it in stems if it in TAKING | PARTING | _NO_STORY]
        if known or (stems and not word.endswith("ing")):
            return (known or stems)[0]
        return word if word.isalpha() and (clause.subject == "I" or word.endswith("ed")) else ""

    def _read_deed(self, clause: _Clause, rest: str) -> bool:
        setting, words = self._setting, f"{clause.verb} {rest}".strip()
        clause.whole, mine = True, clause.subject == "I"
        if mine and (roll := _ROLL.fullmatch(words)):
            if self._roll:
                self._doubt(clause, "It is not clear which roll is for what.")
            self._roll = clause, roll[1]
        elif mine and _OFFICE.fullmatch(words) and (office := _OFFICE_CALLED.search(f"{words}; {setting.rule}")):
            clause.effect = f"I become the {office[1]}"
        elif mine and (making := _MAKING_IT.fullmatch(words)) and (place := self._place(self._clauses[-1:])):
            clause.effect = f'I set my {making[1]} to "{place}"'
        elif dealing := dealings.read_dealing(clause.verb, rest, setting):
            clause.moves, clause.plain, clause.story = dealing.moves, dealing.plain, dealing.reason
            if dealing.certainty != "sure":
                self._doubt(clause, _UNCLEAR.format(clause.written), dealing.certainty == "likely")
        elif self._is_story(clause, words):
            clause.story = clause.written
        else:
            return False
        return True

    def _is_story(self, clause: _Clause, words: str) -> bool:
        setting, stems = self._setting, {clause.verb, *bases(clause.verb)}
        # After an effect and a comma, words with no subject may qualify it: "less 2", "subject to a vote".
        trails = self._clauses and self._clauses[-1].said and not re.search("and|then", clause.joint)
        if trails and not clause.written.startswith(f"{clause.subject} ") and not setting.has_verb(clause.verb):
            return False
        said = set(re.findall(r"\w+", dealings.masked(words).casefold()))
        if not stems.isdisjoint(_NO_STORY) and not _LIGHT.match(words):
            return False
        if not stems.isdisjoint(TAKING | PARTING) and said & {"all", "half", "equal", "some", "game"}:
            return False
        if not stems.isdisjoint({*WORD_CLASSES["gain"], *WORD_CLASSES["lose"]}):
            return False
        verbs = [it for it in setting.vocabulary.all("verb") if it.verb and it.verb.words.split()[0] in stems]
        if verbs and said & {"proposal", "case", "game", "application"}:
            return False
        alone = f"{clause.subject} {third_person(clause.verb) if clause.subject != 'I' else clause.verb}"
        read = compile_effects(alone + words[len(clause.verb) :], setting.vocabulary, proposal=False)
        return not isinstance(read, OneOff)

    def _without_reason(self, clause: _Clause, words: str) -> str:
        """A reason can follow a name, a quotation or a holding. After other words, "for" may be the grammar's."""
        for found in _BEFORE_A_REASON.finditer(dealings.masked(words)):
            last, reason = found[1], words[found.end() :]
            complete = not last.islower() or self._setting.sort(last) == "currency" or _EXPLAINS.match(reason)
            if complete and len(list(_cut(reason))) == 1 and self._setting.is_reason(reason):
                clause.story = reason
                return words[: found.end(1)]
        return words

    def _with_text(self, words: str) -> str:
        """In "set my Location to the Marsh", a name that the game does not have can only be text."""
        setting, found = self._setting, _SETTING.search(words)
        if not found or found.end() < len(words):
            return words
        value = found["value"]
        spelt = re.search(rf"(?<=[a-z,] )(?=[A-Z])(?i:{re.escape(value)})\b", setting.rule)
        options = {it.casefold() for name in setting.vocabulary.names.values() if name.type for it in name.type.options}
        known = setting.sort(value) or value.casefold() in {*setting.players, *options, "speaker", "true", "false"}
        owned = re.split(r"['\u2019]s | \d", value)[0]
        if known or (owned != value and (setting.sort(owned) or owned.casefold() in setting.players)):
            return words
        if not (spelt or re.fullmatch(_NAME, value)):
            return words
        return f'{words[: found.end("what")]} "{spelt[0] if spelt else value}"'

    def _place(self, clauses: list[_Clause]) -> str:
        """Where the story goes, if the rule names it."""
        for clause in clauses:
            found = re.search(rf"\b(?:to|into) (?:the )?({_NAME})", clause.story)
            if found and found[1] in self._setting.rule and not self._setting.sort(found[1]):
                return found[1]
        return ""

    def _moves_of(self, subject: str) -> list[Move]:
        return [move for it in self._clauses if it.subject == subject for move in it.moves]

    def _weigh_deed(self, clause: _Clause) -> None:
        """A deed with an amount may only tell again what a plain effect says, and a trade must have both its sides."""
        if clause.plain or not clause.moves:
            return
        stated = [move for it in self._clauses if it.plain and it.subject == clause.subject for move in it.moves]
        known = clause.verb in TAKING | PARTING
        same = [(move.way if known else "", move.amount.size, move.amount.holding) for move in (*clause.moves, *stated)]
        own, theirs = same[: len(clause.moves)], same[len(clause.moves) :]
        if all(it in theirs for it in own):
            clause.moves, clause.story, clause.doubt, clause.plain = [], clause.written, "", True
        elif not known and not clause.doubt and any(it.way == "gain" for it in stated):
            self._doubt(clause, _UNCLEAR.format(clause.written))
        elif any(it[::2] == other[::2] for it in own for other in theirs) and (own[1:] or not known):
            self._doubt(clause, f"It is not clear whether {_quoted(clause)} is counted in the other amounts.")
        elif clause.verb in BUYING | SELLING and len({it.way for it in self._moves_of(clause.subject)}) < 2:
            self._doubt(clause, f"It does not say the price in {_quoted(clause)}.")

    def _weigh_story(self, clause: _Clause) -> None:
        """Whatever in a story might be a change must be among the effects."""
        if not clause.story or (clause.plain and not clause.moves):
            return
        setting, story, effects = self._setting, dealings.masked(clause.story), _joined(self._clauses)
        moves = [move for it in self._clauses for move in it.moves]
        deed, held = clause.story == clause.written and clause.verb, setting.holdings(story)
        if not deed and setting.players_in(story) and not dealings.CHANGING.isdisjoint(story.split()):
            self._doubt(clause, _UNCLEAR.format(clause.story))
        moved = {(move.amount.size, move.amount.holding) for move in moves}
        if any((it.size, it.holding) not in moved for it in setting.amounts(story)) or (
            (dice := re.search(DICE, story)) and dice[0] not in effects
        ):
            # "For selling 6 Fish" is probably the price.
            doing = _BY_DOING.fullmatch(story) if clause.moves else None
            price = dealings.read_dealing(doing[1], doing[2], setting) if doing else None
            if price and price.certainty != "unsure":
                clause.moves = price.moves + clause.moves
                self._doubt(clause, _UNCLEAR.format(clause.written), likely=True)
                return
            self._doubt(clause, f"\u201c{clause.story}\u201d has an amount, and nothing says who gains or loses it.")
        stems = {stem for word in re.findall(r"\w+", story.lower()) for stem in bases(word)}
        for way, verbs in (("lose", PARTING | BUYING), ("gain", TAKING - BUYING)):
            # A reason may be a kindness such as giving Bob a lift, but a deed that trades must change something.
            if (deed and not verbs.isdisjoint(bases(clause.verb))) or (held and stems & verbs - BUYING):
                about = held if way == "lose" and not stems & BUYING else set()
                if not any(it.way == way and (not about or it.amount.holding in about) for it in moves):
                    lacks = "given up" if way == "lose" else "gained"
                    self._doubt(clause, f"It does not say how much is {lacks} in \u201c{clause.story}\u201d.")
        if deed and held and not setting.has_verb(clause.verb) and not held <= {it for _, it in moved}:
            self._doubt(clause, f"It does not say how much is gained or lost in {_quoted(clause)}.")
        if deed and clause.subject == "I":
            self._weigh_setting(clause, effects.casefold())

    def _weigh_setting(self, clause: _Clause, effects: str) -> None:
        """A journey, or the naming of a pet, is probably meant to be recorded."""
        owned = re.findall(r"\b(?:eir|their|his|her) ([A-Z]\w+)", self._setting.rule)
        owned = [it for it in dict.fromkeys(owned) if self._setting.sort(it) in (None, "property") and it[-1] != "s"]
        if named := _CHRISTENING.search(clause.story):
            name, value = named.groups()
        elif len(owned) == 1 and owned[0] not in clause.story and (place := self._place([clause])):
            name, value = owned[0], f'"{place}"'
        else:
            return
        if name.casefold() not in effects:
            clause.effect = f"I set my {name} to {value}"
            self._doubt(clause, f"{_quoted(clause)} does not say that your {name} changes.", likely=True)


def _quoted(clause: _Clause) -> str:
    return f"\u201c{clause.written}\u201d"
