"""The ways in which a hook can stop short. Each undoes whatever the hook had done."""


class Stop(Exception):
    pass


class Refusal(Stop):
    """The rules do not allow it. The message is the reason, for a player."""

    def __init__(self, reason: str = "", rule: int = 0) -> None:
        """`rule` is the one to cite, if it is not the one that grants the action."""
        super().__init__(reason)
        self.rule = rule


class Declined(Stop):
    """The words were not meant for this hook."""


class RuleFault(Stop):
    """The rule's own code is wrong. The message says where, for its author."""


class Overrun(RuleFault):
    """The hook passed one of its own limits, which suspends its rule."""


class Exhausted(Exception):
    """The whole message has used up its budget. It is no `Stop`, so that no veto or penalty is skipped for it."""


MISTAKES = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
"""What a shipped hook raises when another rule has left nonsense in its objects. A lost database is not among them."""
