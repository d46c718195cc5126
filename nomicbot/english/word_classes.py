"""Words that mean the same to every reader. A pattern names a class as `@give`, or as `@give~` in any form."""

WORD_CLASSES: dict[str, tuple[str, ...]] = {
    name: tuple(words.split())
    for name, words in {
        # One player parts with something, and another gets it.
        "give": "give pay transfer send hand donate",
        # The game makes something for a player, or takes it from em.
        "award": "award grant credit",
        "fine": "fine dock penalise penalize",
        "deduct": "deduct subtract",
        "gain": "gain get receive earn score",
        "lose": "lose forfeit",
        "increase": "increase raise",
        "decrease": "decrease reduce lower",
        "support": "support accept confirm",
        "object": "refuse decline oppose",
        "withdraw": "withdraw retract",
        "can": "can may",
        "must": "must shall",
        "a": "a an",
        "each": "each every",
        "everyone": "everyone everybody",
        # The rules use the pronouns e, em and eir for a player of any gender.
        "e": "e they he she",
        "em": "em them him her",
        "eir": "eir their his her",
        "emself": "emself eirself themself themselves himself herself",
        "judgement": "judgement judgment",
        "preposition": "to from for on in at with into onto of by against about over",
    }.items()
}
