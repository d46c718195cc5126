"""The forms of verbs and nouns. Words are given and returned in lower case."""

import re
from functools import lru_cache


def _table(text: str) -> dict[str, list[str]]:
    return {word: forms for word, *forms in map(str.split, text.split(","))}


# The past tense, then the participle where it differs. A slash divides accepted spellings, the usual one first.
_IRREGULAR_VERBS = _table("""
    arise arose arisen, awake awoke awoken, be was/were been, bear bore borne, beat beat beaten, become became become,
    begin began begun, bend bent, bet bet, bid bid, bind bound, bite bit bitten, bleed bled, blow blew blown,
    break broke broken, breed bred, bring brought, build built, burn burned/burnt, burst burst, buy bought, cast cast,
    catch caught, choose chose chosen, cling clung, come came come, cost cost, creep crept, cut cut, deal dealt,
    dig dug, do did done, draw drew drawn, dream dreamed/dreamt, drink drank drunk, drive drove driven, dwell dwelt,
    eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled, fling flung,
    fly flew flown, forbid forbade forbidden, forget forgot forgotten, forgive forgave forgiven,
    forsake forsook forsaken, freeze froze frozen, get got got/gotten, give gave given, go went gone, grind ground,
    grow grew grown, hang hung/hanged, have had, hear heard, hide hid hidden, hit hit, hold held, hurt hurt, keep kept,
    kneel knelt, know knew known, lay laid, lead led, leap leaped/leapt, learn learned/learnt, leave left, lend lent,
    let let, light lit/lighted, lose lost, make made, mean meant, meet met, mow mowed mown/mowed, pay paid,
    prove proved proved/proven, put put, quit quit, read read, rid rid, ride rode ridden, ring rang rung,
    rise rose risen, run ran run, say said, see saw seen, seek sought, sell sold, send sent, set set,
    sew sewed sewn/sewed, shake shook shaken, shed shed, shine shone, shoot shot, show showed shown/showed,
    shrink shrank shrunk, shut shut, sing sang sung, sink sank sunk, sit sat, slay slew slain, sleep slept, slide slid,
    sling slung, smite smote smitten, sow sowed sown/sowed, speak spoke spoken, speed sped, spell spelled/spelt,
    spend spent, spin spun, spit spat, split split, spread spread, spring sprang sprung, stand stood,
    steal stole stolen, stick stuck, sting stung, strike struck struck/stricken, swear swore sworn, sweep swept,
    swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told, think thought,
    throw threw thrown, thrust thrust, tread trod trodden, wake woke woken, wear wore worn, weave wove woven, wed wed,
    weep wept, win won, wind wound, write wrote written
""")
_PREFIXED = re.compile(r"(re|un|out|over|under|with|mis|fore|up|broad|proof|off|in|type|spell|sight)(?!lay$)(.+)")
_THIRD_PERSON = {"be": "is", "have": "has", "quiz": "quizzes"}
_TAKES_ES = re.compile(r"(?:[sxz]|[sc]h|^(?:re|un|out|for|under)?[dg]o|^(?:veto|echo|hero|potato|tomato|embargo))$")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_DOUBLES = re.compile(
    r"^(?:re|un|out|over|under)?(?:[^aeiou]*|s?qu)[aeiou][^aeiouwxy]$"
    r"|(?:[^i]mit|bid|[^fi]fer|cur|[^s]pel|trol|quip|quit|gret|get|gin|nap|^allot|^annul|^omit|^up?set)$"
)
_MAY_DOUBLE = re.compile(r"[^aeiou][aeiou][^aeiouwxy]$")
_PLURALS = {
    noun: forms[0]
    for noun, forms in _table("""
    cookie cookies, brownie brownies, zombie zombies, goodie goodies, pie pies, tie ties, calorie calories,
    person people, child children, man men, woman women, die dice, mouse mice, goose geese, foot feet, tooth teeth,
    ox oxen, sheep sheep, deer deer, fish fish, series series, species species, life lives, knife knives, wife wives,
    thief thieves, leaf leaves, loaf loaves, half halves, calf calves, elf elves, shelf shelves, wolf wolves,
    werewolf werewolves, dwarf dwarves, criterion criteria, crisis crises, thesis theses, chairman chairmen
    """).items()
}
_SINGULARS = {many: one for one, many in _PLURALS.items()}
_BASES = {
    form: verb for verb, forms in _IRREGULAR_VERBS.items() for spellings in forms for form in spellings.split("/")
} | {"is": "be", "are": "be", "am": "be", "has": "have"}


def third_person(verb: str) -> str:
    """`pay` gives `pays`."""
    if verb in _THIRD_PERSON:
        return _THIRD_PERSON[verb]
    if _CONSONANT_Y.search(verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if _TAKES_ES.search(verb) else f"{verb}s"


def past(verb: str) -> str:
    """`steal` gives `stole`."""
    return _pasts(verb)[0][0]


def participle(verb: str) -> str:
    """`steal` gives `stolen`."""
    return _pasts(verb)[-1][0]


def gerund(verb: str) -> str:
    """`rob` gives `robbing`."""
    if verb.endswith("ie"):
        return f"{verb[:-2]}ying"
    if verb.endswith("e") and verb != "be" and not verb.endswith(("ee", "oe", "ye")):
        return f"{verb[:-1]}ing"
    return f"{_stems(verb)[0]}ing"


def past_forms(verb: str) -> frozenset[str]:
    """Every accepted spelling of the past tense and the participle."""
    return frozenset(form for spellings in _pasts(verb) for form in spellings)


@lru_cache(4096)
def forms(word: str) -> frozenset[str]:
    """Every form that the word has as a verb or as a noun, itself included."""
    present = ("am", "are") if word == "be" else (third_person(word), plural(word))
    gerunds = [gerund(word), *(f"{stem}ing" for stem in _stems(word)[1:])]
    return past_forms(word) | {word, third_person(word), *present, *gerunds}


def bases(word: str) -> list[str]:
    """Every word of which this could be a form. Only a list of known words can tell `hope` from `hop`."""
    prefixed = _PREFIXED.fullmatch(word)
    guesses = [word, _BASES.get(word), _SINGULARS.get(word)]
    guesses += [prefixed[1] + _BASES[prefixed[2]]] if prefixed and prefixed[2] in _BASES else []
    guesses += [word[:-cut] + ending for cut in (1, 2, 3, 4) for ending in ("", "e", "y", "ie") if len(word) > cut]
    return [guess for guess in dict.fromkeys(guesses) if guess and word in forms(guess)]


def plural(noun: str) -> str:
    """Of a noun, or of a name whose last word is one."""
    before, space, last = noun.rpartition(" ")
    return before + space + (_PLURALS.get(last) or third_person(last))


def singulars(noun: str) -> list[str]:
    """Every noun of which this could be the plural, the likeliest first."""
    before, space, last = noun.rpartition(" ")
    guesses = [_SINGULARS.get(last), f"{last[:-3]}y", last[:-1], last[:-2]]
    if last.endswith(("sses", "shes", "ches", "xes", "oes", "tuses", "nuses", "ruses")):
        guesses[2:] = last[:-2], last[:-1]
    fitting = (one for one in dict.fromkeys(guesses) if one and last in plurals(one))
    return [] if last.endswith("ss") else [before + space + one for one in fitting]


def plurals(noun: str) -> tuple[str, ...]:
    """Every accepted one. Spelling cannot tell `monarch` from `march`."""
    return plural(noun), third_person(noun), *([f"{noun}s"] if noun.endswith("ch") else [])


def singular(noun: str) -> str:
    """The likeliest singular, or the noun itself if it is no plural."""
    return noun if noun.endswith(("us", "is")) else next(iter(singulars(noun)), noun)


def article(word: str) -> str:
    """`a` or `an`, as it would be said before the word."""
    return "an" if re.match(r"(?!uni(?![mn])|unanim|us[eu]|eu|on[ec]e?\b)[aeiou]|hour|hono|heir", word, re.I) else "a"


def _stems(verb: str) -> list[str]:
    """Before -ed and -ing. Doubling depends on stress and on country, so where it is possible both are accepted."""
    if not _MAY_DOUBLE.search(verb) and not _DOUBLES.search(verb):
        return [verb]
    doubled = verb + verb[-1]
    if _DOUBLES.search(verb):
        return [doubled]
    return [doubled, verb] if verb.endswith("l") else [verb, doubled]


def _pasts(verb: str) -> list[list[str]]:
    prefixed = _PREFIXED.fullmatch(verb)
    for prefix, root in [("", verb), *([prefixed.groups()] if prefixed else [])]:
        if root in _IRREGULAR_VERBS:
            return [[prefix + form for form in spellings.split("/")] for spellings in _IRREGULAR_VERBS[root]]
    if _CONSONANT_Y.search(verb):
        return [[f"{verb[:-1]}ied"]]
    return [[f"{stem.removesuffix('e')}ed" for stem in _stems(verb)]]
