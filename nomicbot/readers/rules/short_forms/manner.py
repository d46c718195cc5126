"""Words that change nothing, and other ways to put the verbs. Lists are closed: an unknown word may be a proviso."""

import re

from nomicbot.english.expressions import phrase
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.short_forms.implied import LISTED_TEAMS
from nomicbot.readers.rules.short_forms.rewording import COUNT, PERIOD, PERMITS, Rewordings, is_named

REWORDINGS = Rewordings()
add = REWORDINGS.add

PAYMENT = (
    r"(?:(?:welcome|signing|consolation|wealth|basic) )?(?:bonus|income|allowance|stipend|salary|wage|reward|award|"
    r"dividend|prize|gift|present|compensation|fee|fine|penalty|tax|rent|upkeep)"
)
_VIRTUE = (
    "participation|voting|activity|turnout|engagement|competition|generosity|consensus|fairness|inflation|hoarding|"
    "spam|inactivity|dissent|promptness|judging|proposing|newcomers|trade|(?:good|bad|frivolous) (?:ideas|proposals)"
)
_ASIDES = (
    rf"(?:in order )?to (?:encourage|promote|reward|discourage|deter|prevent|curb) (?:{_VIRTUE})",
    rf"as (?:(?:an? )?{PAYMENT}|thanks|interest)(?! of| for| on)|in (?:tax(?:es)?|rent|upkeep|compensation|interest)",
    r"(?:on top of|in addition to) (?:(?:any|all) other|the usual) (?:awards?|rewards?|points)",
    r"(?:on top of|in addition to) whatever Rule \d+ gives",
    r"for (?:@eir|your) (?:trouble|services)|(?:, )which (?:can|may) be negative|(?<=[a-z]\s)\(\d+\)|for doing so"
    r"|whatever the verdict|no matter how @e voted|whichever way @e votes?",
    r"at any time|from now on|hereby|freely|apiece|on the spot|in this game|(?:instead of|rather than)"
    r" (?:0|zero)(?: points)?",
)

add(
    "heading",
    rf"^(?:{PAYMENT}|victory|scoring|taxation|(?:win|victory) condition|proposal (?:limit|fee)):",
    "",
    example="Income: at the start of each cycle, each player gains 1 point.",
)
add(
    "aside",
    rf",? *\(?(?:{'|'.join(_ASIDES)})\)?(?:,(?= (?:@gain|@lose)~s))?",
    " ",
    example="To encourage participation, when a player votes, e gains 1 point as a reward.",
)
add(
    "adverb",
    r"^however,|also|ever|now(?= (?:needs?|requires?))|(?<=\bis\s)now|immediately(?= @gain~s| @lose~s| wins)",
    "",
    example="When a player joins, e also gains 1 point.",
)
add(
    "contraction",
    r"you're|there's",
    lambda found, _: found[0][:-3] + " are" if "you" in found[0].lower() else "there is",
    example="If your proposal fails, you're fined 1 point.",
)
add(
    "does_not",
    r"(do|does)n't",
    r"\1 not",
    example="Anyone who doesn't vote on a proposal loses 1 point.",
)
add(
    "may_not",
    r"(?:may|shall|must|can) (?:not|never)|can't|(?:is|are) not allowed to",
    "cannot",
    example="A Monk may not be selected as Judge.",
)
add(
    "may",
    r"may|(?:is|are) (?:allowed|permitted|free|able) to(?! not)",
    "can",
    example="A player is allowed to abstain.",
)
add("shall_be", r"(?:shall|will) be", "is", example="When a player joins, e shall be paid 1 point.")
add(
    "shall",
    r"(?:shall|will) (?=@gain|@lose|become|win|start|need|last)|must (?=pay|forfeit)",
    "",
    example="When a player joins, e shall gain 1 point.",
)
add(
    "nobody_can",
    r"^(?:nobody|no one|no ([\w']+))((?: (?!can)[\w'-]+)*?) can",
    lambda found, _: f"a {found[1] or 'player'}{found[2]} cannot",
    example="No player's score can go below 0.",
)
add(
    "by_announcement",
    r",? *(?:just )?by (?:(?:public )?announcement|making an announcement|saying so|announcing it)(?:,(?= \w+"
    r" \w+)(?! (?:and|or|but|once|at|if|provided)\b))?",
    " ",
    example="A player can, by announcement, claim 1 point.",
    only=PERMITS,
)
add(
    "provided",
    r"(?:provided|so long as|as long as)(?: that)?|while(?= (?:it|there|the office) is)|when(?= it is vacant)",
    "if",
    example="A player can claim 2 points, provided e has not already done so in the same week.",
    only=PERMITS,
)
add(
    "every_time",
    r"(?:each|every|any) time|in the event that|as soon as",
    "when",
    example="Score 1 point each time you vote.",
)

# Gains and losses

add(
    "periodic_payment",
    rf"an? (dai|week)ly {PAYMENT} of ({COUNT} \w+)",
    lambda found, _: f"{found[2]} per {'day' if found[1].lower() == 'dai' else 'week'}",
    example="Each player gains a weekly bonus of 2 points.",
)
add(
    "periodically",
    r"(dai|week)ly(?=$|,)",
    lambda found, _: f"per {'day' if found[1].lower() == 'dai' else 'week'}",
    example="Each player gains 1 point daily.",
)
add(
    "sum_as_adjective",
    rf"an? ({COUNT})[- ]point {PAYMENT}",
    r"\1 points",
    example="A player can claim a 5-point bonus, once per week.",
)
add(
    "each_of_them",
    rf"((?:@gain|@lose) {COUNT} \w+) each(?=$|,)",
    r"\1",
    example="Each cycle, the Monks gain 3 points each.",
)


def _currencies_moved(words: str, lexicon: Lexicon) -> list[str]:
    moved = phrase(rf"\b(?:@gain~s|@lose~s|@gain|@lose) (?:{COUNT}|an?) (\w+)").findall(words)
    return [word for word in moved if is_named(word, lexicon, "currency")]


@REWORDINGS.by(
    rf"(@gain~s|@lose~s|@gain|@lose) (?:(?:another|a further) ({COUNT})|({COUNT}) more(?=$|[,;]))( \w+)?",
    example="When a player joins, each player gains 2 Hats, and the player with the fewest points gains another 3.",
)
def _as_much_again(found: re.Match[str], lexicon: Lexicon) -> str:
    """With no currency of its own, it is more of what was last gained or lost."""
    amount, following = f"{found[1]} {found[2] or found[3]}", found[4] or ""
    if following and is_named(following.strip(), lexicon, "currency"):
        return amount + following
    earlier = _currencies_moved(found.string[: found.start()], lexicon)
    return f"{amount} {earlier[-1]}{following}" if earlier else found[0]


add(
    "payment_of",
    rf"an? {PAYMENT} of|an (?:extra|additional)(?= {COUNT})",
    "",
    example="When a player joins, e gains a bonus of 5 points.",
)
add(
    "so_many_more",
    rf"({COUNT}) (?:extra|additional|bonus|more)(?! votes?\b| than| \w+ than)",
    r"\1",
    example="When a player joins, e gains 5 extra points.",
)
add(
    "is_awarded",
    r"(?:is|are) (?:immediately )?(?:@award~ed|given|paid|rewarded|entitled to|welcomed(?= with))(?: with)?(?="
    r" (?!to\b|by\b)\S)|collects|regains?|picks? up",
    "gains",
    example="When a player joins, e is awarded 5 points.",
    unless="title",
)
add("is_fined", r"(?:is|are) (?:@fine~ed|taxed|charged)", "loses", example="When a player joins, e is fined 5 points.")
add(
    "pays_nobody",
    rf"pays?(?= {COUNT} \w+(?:$|[,;]| (?:at|each|per|every|and|when)\b))",
    "loses",
    example="Each cycle, each player pays 1 point.",
    unless=rf"{PERMITS}|paying|you|^pay|for each|to do so",
)
add(
    "awarded_to",
    rf"(^|, )({COUNT} \w+) (?:is|are) (?:(@award~ed|given|paid) to|@deduct~ed from) ([^,]+?)(?:'s"
    r" (?:score|points))?(?=$|,)",
    lambda found, _: f"{found[1]}{found[4]} {'gains' if found[3] else 'loses'} {found[2]}",
    example="When a proposal is adopted, 5 points are awarded to its author.",
)
add(
    "taken_from",
    rf"(?:^|(?<=,\s))(?:take|deduct) ({COUNT} \w+) (?:off|(?:away )?from) ((?-i:[A-Z])\w*)$",
    r"\2 loses \1",
    example="When a player joins, take 12 points off Carol.",
)
add(
    "is_eliminated",
    r"(?:is|are) (?:eliminated|out of the game)(?: and loses the game)?|(?<!\bor\s)loses$"
    r"|(?:is deemed to have|has) lost(?: the game)?$|is removed from the game and loses(?: the game)?",
    "loses the game",
    example="A player with fewer than 0 points is eliminated.",
)
add(
    "wins_and_ends",
    r"(?:wins?(?: the game)?,? and the game ends(?: immediately)?|is the winner|is victorious"
    r"|(?:declare|claim) victory)",
    "wins the game",
    example="A player with at least 9 points wins and the game ends.",
)

# Currencies and statuses

_NEW = r"(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+)*)"
add(
    "currency_kept",
    r"(a currency)(?: that players can hold|,? (?:and (?:is|are) )?tracked"
    r" (?:by the Speaker|in the Speaker's report))$",
    r"\1",
    example="Karma is a currency, tracked by the Speaker.",
)
add(
    "currency_given",
    rf"^({_NEW}) (is|are) a currency(?: that players can|, and can be) (?:give to each other|given to other players)$",
    r"\1 \2 a currency\na player can give \1 to another player",
    example="Coins are a currency that players can give to each other.",
)
add(
    "currency_held",
    rf"^each player has (?:a number|an amount) of ({_NEW}), (?:initially|starting at|which starts at) (\w+)$",
    r"\1 is a currency\neach player starts with \2 \1",
    example="Each player has a number of Coins, initially 5.",
)
add(
    "status_defined",
    rf"^(an? {_NEW}) is (a player (?:who|with) [^,]*)$",
    r"\2 is \1",
    example="A Pauper is a player who has fewer than 5 points.",
)
add(
    "office_called",
    rf"^(?:there is an office (?:of|called) (?:the )?{_NEW}(?: of (?:the )?{_NEW})?|the office of {_NEW} exists)"
    r"(?:, (?:which is )?initially vacant|, held by (?:no more than|at most) one player)?$",
    "",
    example="There is an office called the Banker.",
)
add(
    "initially_vacant",
    r"(?<=is\san\soffice), (?:which is |and is )?initially vacant$",
    "",
    example="Jester is an office, initially vacant.",
)
add("listed_teams", LISTED_TEAMS.pattern, "", example="There are two teams, Red and Blue.")

_TITLE = r"the (?:vacant )?(?:title|status|role|office|rank)(?: of)?"
add("is_named", r"(?:is|are) crowned(?: the)?", "becomes the", example="When a player joins, e is crowned Duke.")
add(
    "takes_a_title",
    rf"(?:(?:gain|take|claim|assume)s?(?: up| on)? {_TITLE}|declare @emself(?: to be)?|is named)(?= (?:an?"
    r" |the )?(?-i:[A-Z]))",
    "become",
    example="When a player joins, e gains the title of Elder.",
)
add(
    "worth_at_the_end",
    rf"^(?=.*end of the game)(?:at the end of the game,? )?(?:each|every) (\w+) is worth ({COUNT} points?)"
    r"(?: at the end of the game)?$",
    lambda found, lexicon: (
        f"when the game ends, each player gains {found[2]} for each {found[1]} e has"
        if is_named(found[1], lexicon, "currency")
        else found[0]
    ),
    example="At the end of the game, each Hat is worth 3 points.",
)
add("for_a_period", r"for a period of", "for", example="When a player joins, e becomes a Monk for a period of 2 days.")


@REWORDINGS.by(
    rf"(@gain~s|@lose~s) ({COUNT})(?=$|[,;]| and\b| for\b| if\b| per {PERIOD})",
    example="When a proposal fails, its author gets 1 point and loses 1 for each vote against.",
    unless=PERMITS,
)
def _same_currency(found: re.Match[str], lexicon: Lexicon) -> str:
    before = re.findall(r"\w+", found.string[: found.start()])
    named = [word for word in before if is_named(word, lexicon, "currency")]
    return " ".join([found[0], *(_currencies_moved(found.string[: found.start()], lexicon) or named)[-1:]])


@REWORDINGS.by(
    rf"((\w+) (?:@gain~s|@lose~s) {COUNT} \w+),? as an? (?:[\w']+ )?(?:fee|commission|salary|stipend|wage)$",
    example="Each cycle, each Monk gains 2 points, and Bob gains 1 point as a handling fee.",
)
def _named_fee(found: re.Match[str], lexicon: Lexicon) -> str:
    """Only of a named player, since a label could otherwise say who is meant."""
    return found[1] if is_named(found[2], lexicon, "thing") else found[0]
