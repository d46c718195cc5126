"""Rule 102, Immutable: Mutability

A rule is mutable or else immutable. Of the first rules, those numbered below two hundred are immutable, and the rest
are mutable. From then on a rule's number says nothing of its mutability, and any rule can be transmuted.
"""
