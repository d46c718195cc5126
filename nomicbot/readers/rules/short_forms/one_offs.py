"""Ways to order an effect in a proposal. In a rule the same words would lay down a duty or a limit."""

from nomicbot.english.inflection import third_person
from nomicbot.readers.rules.short_forms.manner import PAYMENT
from nomicbot.readers.rules.short_forms.rewording import Rewordings

REWORDINGS = Rewordings()
add = REWORDINGS.add

add(
    "is_to",
    r"(?:shall|will|must|(?:has|have|is|are) to) (@give|@gain|@lose)",
    lambda found, _: third_person(found[1].lower()),
    example="Bob must give each other player 2 points.",
    unless="^(?:an?|any|no|nobody|players)",
)
add(
    "only_this_once",
    rf"(?:one[- ]time|one-off) (?={PAYMENT})",
    "",
    example="The player with the fewest points gains a one-off bonus of 4 points.",
)
add(
    "multiplying",
    r"^(double|halve) (every(?:one|body)|(?:each|every) player)'s (\w+)$",
    r"each player's \3 is \1d",
    example="Double everybody's points.",
)
