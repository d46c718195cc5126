"""Well-typed rules drawn at random, as text. They use the names of `DECLARATIONS`, and the players Alice and Bob.

It is written from the guide, and shares nothing with the grammar or the printer. In a template, `<amount>` is any
amount and `[amount]` is one that is bracketed if it needs to be. `<new player>` gives a name to the noun before it.
"""

import re
from random import Random

DECLARATIONS = """
Hats are a currency. Monk is a status. Chair is an office. A proposal can be Vetted.
Town, Forest and Sea are Places. The Bank is a thing. There are 3 Plots. A Ticket is a kind of thing.
The Board is a grid of 3 by 3 Squares. Each Square has a depth (a number).
Each Ticket has an owner (a player) and a price (a number). Each Plot has an owner (a player).
Each player has a Location, which is a Place, at first Town. Each player has a Position, which is a Square, at first A1.
Each player has a Rating (a number) and a patron (a player). Each player has a mood, which is one of calm and restless.
The Pot is a number, at first 5. The Motto is some text. The Queue is a list of players. The Curfew is a time.
A player is rich if e has at least 10 points. The levy of a player is 5 if e is rich, and otherwise 2.
A player can pray: e gains 1 point. A player can rob another player (the victim): the victim pays em 1 point.
A player can travel to a Place (the goal): set eir Location to the goal. A player can bid some points.
To bless a player (the pilgrim): the pilgrim gains 1 Hat.
"""

# The templates before a bar nest nothing.
_TEMPLATES = {
    "player": """Alice; Bob; the Chair; the first of the Queue | the patron of [player]; the owner of [Ticket];
        the author of [proposal]; the last of [players]; the player with the most [measure]; a random <people>;
        item [amount] of [players]; the player after [player] in the Queue; the Judge of case 1;
        a random player weighted by [measure]""",
    "players": """the players; the Queue; the Monks | the <peoples>; the electorate of [proposal];
        the 2 highest players by [measure]; 2 random Monks""",
    "people": "player; Monk; rich player | player <clause>; rich Monk <clause>; player in the Queue",
    "peoples": "players; Monks | players <clause>; Monks with the fewest [measure]",
    "clause": """who is rich; other than Bob | who <predicate>; whose Location is [Place]; other than [player];
        whose Rating is <comparison> [amount]; who <predicate> and whose patron is [player]""",
    "measure": "points; Hats; Rating; levy",
    "Ticket": "Ticket 1 | a random Ticket; the Ticket with the highest price; the first of (the Tickets that"
    " [player] owns)",
    "Place": "Town; Forest | the Location of [player]; a random Place",
    "Square": "B2; C3 | the Position of [player]; a random Square whose depth is [amount]",
    "proposal": "proposal 1 | the first of the open proposals; a random Vetted proposal",
    "currency": "points; Hats",
    "coin": "Hats; a random currency | the first of the currencies",
    "amount": """0; 1; 2; 7; 1d6; the Pot; the cycle number | [amount] plus [amount]; [amount] minus [amount];
        [amount] times [amount]; [amount] divided by [amount]; half of [amount]; a tenth of [amount]; 10% of [amount];
        [amount] modulo [amount]; [amount] to the power of 2; the number of days since [time];
        the lesser of [amount] and [amount]; [amount], rounded up; [amount] if <condition>, and otherwise [amount];
        the <measure> of [player]; the price of [Ticket]; the votes FOR of [proposal]; the number of <peoples>;
        the total <measure> of [players]; the highest depth of the Squares; the number of words in [text];
        a random number from [amount] to [amount]; the number of Tickets that [player] owns;
        the difference between [amount] and [amount]; the square root of [amount]; a random one of 1, 2 and [amount];
        the position of Bob in [players]; Bob's holding of [coin]; the median <measure> of [players];
        the row of [Square]; the number of times that [player] has <done> <window>""",
    "text": 'the Motto; "moon" | the nickname of [player]; the title of [proposal]',
    "quotation": '"Hello" | "The Pot is {the Pot}, says {Bob}"; [text]',
    "length": "1 day; 2 cycles; 90 minutes | [amount] hours",
    "time": """now; the Curfew; 9 January 2027; the end of the cycle |
        [time] plus [length]; the closing time of [proposal]""",
    "window": """this cycle; today; this week; this month; last cycle; yesterday; since Bob prayed |
        in the last [length]; since [player] became the Chair""",
    "comparison": "at least; at most; more than; less than",
    "done": "prayed; joined; voted; gained points | robbed [player]; travelled to [Place]; voted for [proposal]",
    "predicate": """is rich; is not a Monk; is in the Queue; has no Hats; has not been robbed |
        has <comparison> [amount] <currency>; does not have [amount] points; has <done> <window>; has not <done>;
        has <done> at least [amount] times; is [player]; is not in [players]; owns a Ticket""",
    "condition": "<simple> | <simple>; <simple>; [simple] and [simple]; [simple] or [simple]",
    "simple": """the Pot is odd; today is Friday; there is no Monk | [player] <predicate>; each [noun] <predicate>;
        a [noun] <predicate>; no [noun] <predicate>; there is a <people>; [amount] is <comparison> [amount];
        [amount] is not [amount]; [amount] is a multiple of [amount]; [text] contains the word [text];
        [text] does not begin with [text]; [time] is before [time]; [Square] is next to [Square];
        [proposal] would repeal a mutable rule; [proposal] is Vetted; the mood of [player] is calm; not (<condition>);
        the patron of [player] is nobody; [amount] is prime; (<condition>)""",
    "noun": "player; Monk",
    "effect": """increase the Pot by 1; nothing happens; elect the Chair | [player] gains [amount] <currency>;
        each <people> loses half of eir points; [player] pays [player] [amount] points; [player] pays the Bank 1 Hat;
        the Bank shares [amount] points among [players]; [player] gains points equal to <amount>;
        set the Pot to <amount>; set the Location of [player] to [Place]; set the Motto to [quotation];
        decrease the Rating of [player] by <amount>; set the Curfew to <time>; add [player] to the front of the Queue;
        remove [players] from the Queue; create a Ticket whose owner is [player] and whose price is [amount];
        destroy [Ticket]; [player] becomes a Monk for [length]; [player] ceases to be the Chair; [player] prays;
        [player] robs [player]; [player] blesses [player]; announce [quotation]; tell [player] [quotation];
        [player] votes for [proposal]; close [proposal]; [proposal] becomes Vetted; (<block>);
        [player] gains [amount] of [coin]; [player] becomes a Monk until [time];
        extend the voting on [proposal] by [length]; [player] pays the Bank all eir holdings;
        cancel the vote of [player] on [proposal]""",
    "block": """after 1 day: nothing happens | if <condition>: <effects>;
        if <condition>: <effect>~ otherwise: <effects>;
        for each [noun] <new player>: <effects>; for each Ticket <new Ticket>, from the highest price: <effects>;
        after [length]: <effects>; with a 50% chance: <effects>; let <let amount>~ <effects>""",
    "effects": "<effect> | <effect>; <effect>~ <effects>; <effect> and <effect>; <block>",
    "body": "<effects>; <effects>; (a) <effects>~ (b) <effects>",
    "term": """once per cycle; 3 times per week; secretly | once every [length]; if <condition>;
        by paying [amount] <currency>; by paying [player] 1 point""",
    "motion": """without objection; with 1 support; if another player confirms "it rhymes" | with [amount] support;
        with the consent of [player]; without [amount] objections, within [length]; by a vote of [players];
        by a 2 to 1 vote of [players]; with 2 days notice; with the consent of most of [players]""",
    "terms": "<term>; <term>, <term>; <motion>; once, <motion>",
    "event": """a Ticket <new Ticket> is created; a Ticket <new Ticket> is destroyed; a player <new player> leaves;
        the Pot changes;
        a cycle starts; a week ends; this rule is enacted; a player <new player> prays;
        a player <new player> joins;
        a proposal <new proposal> is adopted; a Monk <new player> gains points; a player <new player> becomes rich;
        a player <new player> robs another player <new player>;
        a player <new player> votes for a proposal <new proposal>""",
    "act": "pray; rob a player <new player>; travel to Forest; submit a proposal; vote on a proposal <new proposal>",
    "sentence": """A player <new player> can <verb>, <terms>: <body>; When <event>: <body>; When <event>: <body>;
        A Monk <new player> can <verb> a Ticket <new Ticket>, <terms>: <body>;
        A player <new player> can <verb> a number <new amount> to a Place <new Place>: <body>;
        To <verb> a player <new player>: <body>; When <event>, if <condition>: <body>; Whenever (<condition>): <body>;
        [length] after <event>: <body>; Every 2 cycles: <body>; Each Friday at 18:00: <body>;
        A player <new player> cannot <act> unless <condition>; A Monk <new player> can <act> only <motion>;
        When a player <new player> would <act>, instead: <body>;
        When a Monk <new player> would gain points, instead: <body>;
        When <event>, each Monk must pray or travel to [Place] within [length]. Otherwise: <effects>;
        A player <new player> is <adjective> if <condition>; The <formula> of a player <new player> is <amount>;
        The quorum of a proposal <new proposal> is the usual quorum plus [amount];
        A proposal <new proposal> passes if it would usually pass and [simple]""",
}  # fmt: skip
_PART = re.compile(r"<([\w ]+)>|\[(\w+)\]")
_SCOPED = ("block", "sentence", "effects")
_SIMPLE = re.compile(r'(the )?[\w"]+( \d)?')
_SYLLABLES = ("ba", "ko", "mi", "ru", "ze")


class Generator:
    """With `bare`, that share of the brackets is left out, and a sentence can then have two readings."""

    def __init__(self, random: Random, *, depth: int = 5, bare: float = 0) -> None:
        self.random = random
        self.depth = depth
        self.bare = bare
        self._names: list[tuple[str, str]] = []

    def sentence(self) -> str:
        while True:
            text = self.phrase("sentence", self.depth)
            if text.count("secretly") < 2 and len(text) < 700:
                return f"{text[0].upper()}{text[1:]}."

    def rule(self, sentences: int = 3) -> str:
        return "\n".join(self.sentence() for _ in range(sentences))

    def phrase(self, part: str, depth: int) -> str:
        if part in ("verb", "adjective", "formula"):
            return self._word()
        if part.startswith(("new ", "let ")):
            value = self.phrase(part[4:], depth) if part.startswith("let ") else ""
            self._names.append((part[4:], name := f"the {self._word()}"))
            return f"{name} be {value}" if value else f"({name})"
        if (known := [name for kind, name in self._names if kind == part]) and self.random.random() < 0.5:
            return self.random.choice(known)
        plain, _, nesting = _TEMPLATES[part].partition("|")
        choices = nesting if nesting and self.random.random() < depth / 3 else plain
        template = " ".join(self.random.choice(choices.split(";")).split()).replace("~", ";")
        names = len(self._names)
        text = _PART.sub(lambda found: self._filled(found, depth - 1), template)
        if part in _SCOPED:
            del self._names[names:]
        return text

    def _filled(self, found: re.Match[str], depth: int) -> str:
        text = self.phrase(found[1] or found[2], depth + (found[1] in ("body", "terms", "condition")))
        named = found[2] == "amount" and text.startswith("the")
        if found[1] or (_SIMPLE.fullmatch(text) and not named) or self.random.random() < self.bare:
            return text
        return f"({text})"

    def _word(self) -> str:
        return "".join(self.random.choices(_SYLLABLES, k=5)) + "nk"


def rule_text(random: Random, sentences: int = 3) -> str:
    """A rule that compiles where `DECLARATIONS` are in force."""
    return Generator(random).rule(sentences)
