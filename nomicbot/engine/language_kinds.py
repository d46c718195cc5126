"""The kinds of object, and the deadlines, that the rule language keeps. No code can write them, `STATUS` aside."""

THING = "language thing"
"""By "KIND/NAME": things that an effect has created or destroyed."""
PROPERTY = "language property"
"""By "KIND/NAME" of the thing that has them. Values are the properties of "/"."""
BELONGINGS = "language holdings"
"""By "KIND/NAME": the points and currencies of things other than players."""
STATUS = "status"
"""By name, in lower case: its "holders"."""
COINED = "language names"
"""By "rule N" or "proposal N": the "sentences" that declare names which belong to it, and are in no mechanics."""
MADE = frozenset({THING, PROPERTY, BELONGINGS, STATUS, COINED})
"""What players have made, and anyone may see."""

MOTION = "language motion"
ELECTION = "language election"
HISTORY = "language history"
"""By hour: each deed."""
BALLOTS = "language ballots"
"""By proposal, for each voter: the choice that e posted to the list, when e did so, and when eir true one was sent."""
SECRET = "language secret"
"""Sealed acts, votes in elections, and the prices of ballots."""
LIMIT = "language limit"
DUTY = "language duty"
TIMER = "language timer"
WATCH = "language watch"
"""By rule, for each sentence that has begun: what it last saw, or has counted."""
WAITING = "language waiting"
"""What waits its turn, such as the Speaker's barred duties and the end of the game, and other small records."""
BOOKKEEPING = frozenset({MOTION, ELECTION, HISTORY, BALLOTS, SECRET, LIMIT, DUTY, TIMER, WATCH, WAITING})

TIMER_DUE, MOTION_DUE, ELECTION_DUE, DAY_DUE = "language timer", "motion period", "election period", "language day"
DEADLINES = (TIMER_DUE, MOTION_DUE, ELECTION_DUE, DAY_DUE)


def is_own(kind: str, key: str) -> bool:
    """Whether an object is the interpreter's bookkeeping, and so nothing that players see."""
    return kind in BOOKKEEPING or (kind == "deadline" and key.partition("/")[0] in DEADLINES)
