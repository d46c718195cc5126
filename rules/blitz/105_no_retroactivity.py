"""Rule 105, Immutable: No Reaching Back

Whatever a proposal or rule may say, a rule change that it causes cannot take effect before that proposal is adopted,
or that rule is enacted or amended. Nor does any rule change apply to the past.
"""

from nomic import Rule

# The bot's kernel refuses such changes itself.
rule = Rule()
