"""Rule 101, Immutable: Obedience

Every player is bound by the rules in force, as they stand at the time. A game starts with this set of rules, which
retells in other words the Initial Set that Peter Suber wrote when he invented Nomic.
"""
