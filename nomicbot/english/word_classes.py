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
        "auxiliary": "am is are was were be have has had do does did will would shall should can could may might must",
        # What goes on in a writer's mind, which no announcement brings about.
        "think": """think believe know guess suppose hope expect suspect doubt wonder feel like love hate prefer agree
            disagree see understand mean say assume imagine reckon remember recall forget need want wish plan promise
            swear suggest recommend admit note notice realise realize apologise apologize appreciate tend seem keep fear
            worry gather presume mind care hear urge argue thank look try""",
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
