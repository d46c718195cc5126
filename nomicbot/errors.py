"""The one error that is meant for people."""


class NomicError(Exception):
    """Something that the operator can mend. The message is one sentence that names the cause."""
