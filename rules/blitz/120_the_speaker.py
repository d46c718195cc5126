"""Rule 120, Mutable: The Speaker

[speaker] is the Speaker. Besides whatever other rules ask of em, e shall keep a) a list of the players with their
scores, and b) a faithful list of the rules.
"""

from nomic import Rule

# The bot keeps both lists itself, and publishes them each week.
rule = Rule()
