"""Names that a rule declares by using them: a status by giving it to somebody, and teams by listing or joining them."""

import re
from collections.abc import Iterator

from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.phrases import And
from nomicbot.readers.rules.lexicon import Lexicon, singular
from nomicbot.readers.rules.short_forms.expansions import declaration, has_no_long_form
from nomicbot.readers.rules.short_forms.powers import Title
from nomicbot.readers.rules.short_forms.rewording import COUNT, is_named, says
from nomicbot.readers.rules.short_forms.wordings import TEAMS

_NAME = r"(?-i:[A-Z][a-z]+(?: (?:of (?:the )?)?[A-Z][a-z]+)*)"
_TEAM = r"(?-i:[A-Z][a-z]+)"
_GIVEN = re.compile(
    r"\b(?:becomes?|is (?P<crowned>crowned)|is named|is (?P<first>the first)|declare \w+sel(?:f|ves)|(?:title"
    r"|status|role|rank)(?: of)?|(?P<office>office (?:of|called))) "
    rf"(?:(?P<article>an?|the) )?(?P<name>{_NAME}|inactive|idle)(?!\w|'s)",
)
_DESCRIBED = re.compile(
    r"^(?:(?:the|a|each|any) player|players|whoever) (?:with|who|has) [^,]* (?:is|are) (?:an?"
    rf" |the )?({_NAME})\.?$|^an? ({_NAME}) is a player (?:who|with) ",
    re.IGNORECASE,
)
LISTED_TEAMS = re.compile(
    rf"^there are {COUNT} (?:{TEAMS})s[,:]? (?:called |named )?((?:(?:the )?{_TEAM}(?:,? and"
    rf" |, ))+(?:the )?{_TEAM})\.?$",
    re.IGNORECASE,
)
_JOINED = re.compile(rf"\b(?:join|or) (?:the ({_TEAM}) team|team ({_TEAM})|the ({_TEAM})(?! [A-Z]))", re.IGNORECASE)
_RULERS = (
    r"^(?:king|queen|emperor|empress|monarch|ruler|tsar|czar|sultan|pope|dictator|overlord|president|chancellor|"
    r"governor|mayor|treasurer|sheriff|captain|chief|boss|chair(?:man)?|leader|champion)(?: of .*)?$|of the"
    r" (?:week|cycle|day)$"
)
_THE_GAMES_OWN = r"speaker|judge|referee|winner|game|rules?|votes?|points?|debt|case"
UNREAD = And(())
"""Stands for the description of a status until its sentence is read."""


def implied(sentences: list[str], lexicon: Lexicon) -> list[core.Status | core.Adjective]:
    """A sentence with a colon is in the long form, where an unknown name is more likely a slip."""
    found: dict[str, core.Status | core.Adjective] = {}
    text = " ".join(sentences)
    for sentence in sentences:
        if ":" not in sentence or "(a)" in sentence or LISTED_TEAMS.match(sentence):
            for each in _implied(sentence, text):
                if not is_named(each.name, lexicon) and not says(each.name, _THE_GAMES_OWN):
                    found.setdefault(each.name.lower(), each)
    return list(found.values())


def declarations(coined: list[core.Status | core.Adjective], sentences: list[str]) -> list[tuple[core.Sentence, str]]:
    """Each with words that declare it. Teams come first, since one sentence or none declares them all."""
    statuses = [each for each in coined if isinstance(each, core.Status)]
    listing = " ".join(sentence for sentence in sentences if LISTED_TEAMS.match(sentence))
    teams = [(each, "" if place else listing) for place, each in enumerate(filter(has_no_long_form, statuses))]
    return [*teams, *((each, f"{each.name} is a status.") for each in statuses if not has_no_long_form(each))]


def _implied(sentence: str, text: str) -> Iterator[core.Status | core.Adjective]:
    if listed := LISTED_TEAMS.match(sentence):
        yield from (declaration(Title(name, "team")) for name in re.findall(r"\b[A-Z][a-z]+", listed[1]))
    elif described := _DESCRIBED.match(sentence):
        name = described[2] or (singular(described[1]) if says(sentence, "are") else described[1])
        # `is Banned` may mean more than a label.
        if described[2] or says(sentence, f"(?:is an?|is the|are) {described[1]}") or text.count(name) > 1:
            yield core.Adjective("player", name, "", UNREAD, listed=True)
    for given in _GIVEN.finditer(sentence):
        name, article = given["name"], given["article"]
        shown = given["crowned"] or given["first"] or given["office"] or says(sentence, "vacant") or says(name, _RULERS)
        office = article == "the" or (not article and (shown or says(text, f"the {name}(?! title| status)")))
        yield declaration(
            Title(
                name,
                "office"
                if office
                else "noun"
                if article or says(text, f"{name}s|title (?:of )?{name}")
                else "adjective",
            )
        )
    for team, other, group in _JOINED.findall(sentence) if says(sentence, "(?:can|may) join") else ():
        yield declaration(Title(group, "group") if group else Title(team or other, "team"))
