"""Rule 101, Immutable: Obedience

Every player is bound at all times by the rules as they then stand. Whatever the rules neither forbid nor regulate,
any person is free to try, which does not mean that e is able to.

Unless the rules say or imply something else, "can", "cannot" and the like speak of what is possible, while "shall",
"shall not", "may" and the like speak of what is legal. An illegal action may still be possible, if no rule says that
it is not.
"""
