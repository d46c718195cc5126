"""The words with which each announcement begins.

An `act` follows "I". A `request` has no "I" and can begin any clause. A `heading` can only begin a sentence.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from nomicbot.meaning.messages.mentions import numbered, span
from nomicbot.readers.messages.wording.words import add


class Act(NamedTuple):
    name: str
    """The key of its reader in `reader.READERS`."""
    formal: bool = True
    """The words could hardly be about anything but a game."""
    details: dict[str, Any] = {}  # noqa: RUF012


def _act(name: str, formal: bool = True, **fixed: Any) -> Callable[..., Act]:
    return lambda **details: Act(name, formal, fixed | details)


# Votes. Their entries follow.

add(
    "a_vote",
    """[a [single] | an | my [one and only] | one | the following | these | the same] [!(<side>|no|and) <word>]
    vote|votes|ballot|ballots""",
    "my vote",
)
add(
    "how",
    """[,] (as follows | thus | like so|this | this way | accordingly | in the following way|ways|manner | the following
    | these &:) | is|are|goes|go [hereby] [cast] | of|as|to | <aside> | <manner> | : | , | - [-]
    | , with|without|despite|though|as|after|under|per <few> [: <few>] ,""",
    "as follows",
)
add(
    "voting",
    """vote | cast | join <word> in voting
    | cast|change|switch|record|register|submit|place|enter|give|lodge|make <a_vote>""",
    "cast my vote",
)
add("act", "<voting>", "vote", _act("vote"))
add(
    "act",
    "(abstain [from [voting]] | declare [my|myself | my self] presence|present) [for voting] [on|in|for]",
    "abstain on",
    _act("abstain"),
)
add("request", "<proxy> , <capitalised> [hereby] votes", "on his behalf, Bob votes", _act("proxy"))
add("act", "endorse|denounce", "endorse", _act("follow"))
add(
    "request",
    """[please|kindly [,]] put|mark|count|record me [down] [as | for &<capitals>] [voting] !(in !favour)
    | (please|kindly [,] record|register|count|log|put|cast|enter|change|accept | put down | count|record|change|switch
    &my) <a_vote> | ([please] count|consider|take|treat this [message] [as] | this|here is|'s) (my|a) vote | let me
    [just|now] vote | my [<word>] vote|votes|ballot | the undersigned [player] [hereby] votes | [a] vote &(<side> <few>
    from me) | voting &<side>""",
    "put me down as",
    _act("vote", formal=False),
)
add("heading", "[and] [here are] [my] vote|votes|ballot|voting (:|-)", "Votes:", _act("vote", formal=False))
add(
    "heading",
    "!(my | the undersigned) [the] !the {name:word} [<name>] [hereby] (votes | casts [<a_vote>])",
    "Dave votes",
    _act("vote", formal=False),
)
add(
    "act",
    """retract|withdraw|rescind|cancel|revoke ([all] my [<word>] | all) vote|votes|ballot [on|for|against] | take back
    my vote|votes [on]""",
    "retract my vote on",
    _act("retract"),
)
_COPY = "copy|mirror|match|follow|second|echo <word> 's vote|votes|ballot | [cast] [the] same vote|votes as"
add(
    "act",
    f"{_COPY} | vote (with|as|like|how|whatever|whichever (<capitalised> | the majority|author) | the way|opposite)",
    "copy Alice's votes",
    _act("follow"),
)
add("heading", f"{_COPY} | whatever|however <word> votes [,] i vote", "Same votes as", _act("follow"))
add(
    "act",
    """authorise|authorize|delegate|appoint|empower|give <few> (my vote|votes|proxy !(for|against | to <numbered>)
    | vote (for me | on my behalf))""",
    "give Bob my proxy",
    _act("proxy"),
)

# Proposals. A title and a text follow.

_SUBMIT = "submit|make|create|offer|present|introduce|put|table|file|publish|propose|resubmit|enter|move|lodge"
add(
    "new",
    "!(proto|protoproposal|draft|possible|hypothetical|sample|example|same|last|previous|earlier|original|your|his|her"
    """|their|of|to|for|about|on|with|that|in|as|is|no|not|vote|votes|case|like|sure|proposal|proposals|and)
    (<word> !'s | <number>) [-|,]""",
    "tiny",
)
add(
    "a_proposal",
    """[[,] (to the speaker | for <word> consideration [of [the] <word>]) [,]]
    ((this|it|that|them|everything | the following|above|below|text | what follows) <few> as a|an|my [<word>]
     | [<new> [<new> [<new> [<new> [<new>]]]]])
    {noun:the_noun}""",
    "yet another tiny proposal",
)
add("new", "&<capitals> in", "IN")
add("new", "<mark>+ delimited", "%%%-delimited")
add("the_noun", "noun=(proposal|proposals) !(- <word> | <figure> | that !reads | 's)", "proposal")
add(
    "act",
    f"({_SUBMIT} | re - submit) [forward|forth] {{noun:a_proposal}}",
    "submit the following proposal",
    _act("propose"),
)
add("act", "have {noun:a_proposal}", "have a proposal", _act("propose", formal=False))
add(
    "act",
    """propose|submit (&(: | <quotation> | [,] titled|entitled) | (the following|above | this | it | as follows) [[new]
    rule [-] [change|changes] | change|changes|amendment|amendments | fix|solution|patch|version|one] [to the rules]
    [instead] [for voting|distribution | for a vote | to <few>] &(:|.|,|$|'('|titled|entitled|called | <quotation>))""",
    "propose the following rule change",
    _act("propose", formal=False),
)
add(
    "act",
    """propose|move [,] (that | to
    !(vote|oppose|support|judge|argue|ignore|treat|read|interpret|call|wait|submit|propose|write
    | draft|discuss|the|a|<capitalised>)) | propose [,] !(a|an !(new|rule|amendment|change) | the|this|that|to | $)""",
    "propose that",
    _act("suggest"),
)
_ASK = "(please | would|could you [please|kindly]) distribute|accept|submit|add|circulate|put|consider|treat|take|note"
add("request", f"{_ASK} {{noun:a_proposal}}", "please distribute this proposal", _act("propose"))
add("request", f"{_ASK} (the following | this) [to a|the vote] &(:|.)", "please distribute this:", _act("propose"))
add(
    "request",
    "(here is|are|'s | (this|below | the following) is) {noun:a_proposal}",
    "here is my proposal",
    _act("propose", formal=False),
)
add(
    "heading",
    """(the text|following | what follows | everything | this) [, <few> ,] <few> is a|an|my [new] proposal
      &([,] (which|that i [hereby|now] submit | titled|entitled|called))
    | the following [<word>] proposal is ([hereby] submitted|proposed | [to be] &(titled|entitled|called))
    | [the following | this] message contains [exactly] one proposal
    | my [new] proposal is &((titled|entitled|called) <quotation> :)
    | my [new] proposal (follows | is (the text|following | below | as follows))""",
    "The following proposal is hereby submitted",
    _act("propose"),
)
add(
    "heading",
    "(another [one] | this one | a second one | one more) &(,|:|titled|entitled|called|<quotation>)",
    "another,",
    _act("another"),
)
_HEADED = """(new|my|a|another|formal|official|first|second|third|submitting|one|more|two|three|quick | the following)*
    [!(proto|draft|possible|sample|example|the|this|that|your|his|her|no|which|what|each|any|old|original|last)
     <capitalised> &(proposal ($|:))]"""
add(
    "heading",
    f"""{_HEADED} noun=(proposal|proposals) [submission|time | from me | of my own | from my <word>
    | for (this | the next) <word> | is [this | as follows] &: | is &(<quotation> :)
    | a|b|c | <tag> | title|name &:
    | [#] number=<figure> &(:|-) | <word> . <figure> &$]
    &([<aside>] (: | - | [.|'!'] $) | [,] (<quotation> (<mark>|$|<quotation>) | titled|entitled|called))""",
    "New proposal:",
    _act("headed"),
)
add("heading", "&<capitals> noun=proposal &(<name> $)", "PROPOSAL Free Hats", _act("headed"))
add(
    "heading",
    """[rough|first|a|my] (proto|draft [-] [proposal] | protoproposal | proposal draft|idea|proto) [<word>] [<figure>]
    (: | - &(<capitalised>|<quotation>) | $)""",
    "Proto:",
    _act("proto"),
)

# Calls for judgement. A statement follows.

add("a_call", "cfj|cfjs | call|calls|request|requests for judgement", "call for judgement")
_ON_STATEMENT = "&(on (the following|statement | this statement | <quotation>))"
add(
    "act",
    f"""(call|ask for | invoke|request|seek|call|demand) [a|an] [formal]
       (judgement !([to] be | and !i) | cfj | (ruling | rule <figure>) {_ON_STATEMENT})
    | cfj
    | call|invoke|request|submit|initiate|file|raise|make|issue|open|put|lodge|bring
      (a|an|the|following|this|these|linked|another|new|inquiry|quick|second|formal | pair of | <count>)*
      (<a_call> | case {_ON_STATEMENT})
    | submit|put|refer (the|following|this|these|two|a|an)* [statement|statements]
      ([to the speaker] [up] for|to judgement | &(<quotation> for|to judgement))""",
    "call for judgement",
    _act("invoke"),
)
add(
    "request",
    "please judge &(the following|statement | this statement) | i would like [a] judgement &on",
    "please judge this statement",
    _act("invoke"),
)
add(
    "heading",
    """(new|another|second|a|an|my|quick | time for | here is|'s)* (<a_call> [number=(1|2|3|a|b) &:] | statement for
    judgement) [on [the [following] statement | the following | this [statement]]] &(: | on whether | <quotation> | -
    !(call for) | '=' | # !<figure> | $)""",
    "New CFJ:",
    _act("invoke", formal=False),
)

# Judgements.

add(
    "verdict",
    """true|false|undecided | dismiss|dismissed|dismissal
    | undecidable|undetermined|irrelevant|paradoxical|insufficient|unknown""",
    "TRUE",
)
add("case_noun", "case|cases|cfj|cfjs | call for judgement", "CFJ")
add("case_number", "[# | no [.] | number] {figure}", "no. 1", lambda figure: int(figure))
add("cases", "{glued_case}", "CFJ1", lambda glued_case: (glued_case,))
add(
    "case_span",
    "[# | no [.] | number] {figure} [- {last:figure}]",
    "1-3",
    lambda figure, last=None: span(numbered(figure, last)),
)
add(
    "cases",
    "[both] <case_noun> {spans:case_span} (([,] and | , | '&') [<case_noun>] {spans:case_span})*",
    "cases 1 and 2",
    lambda spans: tuple(case for each in spans for case in each) or None,
)
add(
    "the_case",
    """((the|this|that|my | <word> 's) [<word> 's | above|present|quoted|original]
    (statement|call|claim|matter|question|one | <case_noun> !<figure>) [in|of ({cases} | this case|cfj | question)
    | above | before me] | [the] {cases} ['s statement] | {number:case_number} | this|it|that | <quotation>) [[,]
    (<quotation> | <aside> | that <few> &(to be | <capitals>)) [,]]""",
    "the statement of case 1",
    lambda cases=(), number=None: cases or ((number,) if number else ()),
)
add(
    "the_case",
    """(each|all|both|every) [of] [my|these|the] [above] (<case_noun> | statement|statements) | them all|both
    | (each|all|both) of these | these cfjs|cases | both""",
    "each of my cases",
    "every",
)
add(
    "is",
    """: | , | '=' | - | . . . | to [both|all] be | both|all | as follows | as|is|are|entered | must be
    | with [some] <word> &, | <adverb>""",
    "to be",
)
_FIND = "judge|find|rule|declare|hold|deem|pronounce|adjudge|conclude|decide|determine|opine"
_GIVE = "return|enter|deliver|render|assign|give|issue|submit|pass|hand|reach|record"
_A_JUDGEMENT = "judgement|judgements|verdict|ruling|decision"
_VERDICT = "<is>* verdict=<verdict>"
add("act", f"verb=({_FIND}) [that] [[on|in] {{cases:the_case}}] {_VERDICT}", "judge case 1 TRUE", _act("judge"))
add(
    "act",
    f"""verb=({_GIVE}) [down] [<the_case>] [a|an|the|my] [following] noun=({_A_JUDGEMENT}) [[,] [on|in|of|for]
    {{cases:the_case}}] [of | [is] that {{cases:the_case}}] {_VERDICT} | verb=(return|enter|assign) &<capitals>
    verdict=<verdict>""",
    "return a judgement of FALSE",
    _act("judge"),
)
add("act", "verb=dismiss [{cases:the_case}]", "dismiss the case", _act("judge", verdict="dismissed"))
add("act", "judge (&<the_case> | &<word> | &$ | &. | &:) | so judge|rule|find", "judge", _act("unread verdict"))
add(
    "act",
    "judge|rule|find (in favour of | for the caller|invoker) | side with | recuse | decline to judge",
    "recuse",
    _act("unread verdict", formal=False),
)
add(
    "request",
    f"""(here is | it is | a|my|the|final|official|formal | judge 's)* (noun=({_A_JUDGEMENT}) | noun=(answer|finding)
    &((is|:) <capitals>)) [[,] [on|in|of|for] {{cases:the_case}} | <aside>] [of | [is] that {{cases:the_case}}]
    {_VERDICT} [is [hereby] returned|entered|delivered|given]""",
    "A judgement of FALSE is hereby returned",
    _act("judge"),
)
add(
    "heading",
    f"""({{cases}} [[is] <adverb>* judged] | case &dismissed | judged
    | {{cases:the_case}} is|are <adverb>* (judged | &dismissed)) {_VERDICT}""",
    "Case 1: TRUE",
    _act("judge", noun="row"),
)

add(
    "request",
    f"""the|this court|judge <adverb>* (finds|rules|judges|holds [{{cases:the_case}}]
    | returns|enters a {_A_JUDGEMENT} of) {_VERDICT}""",
    "this Court finds FALSE",
    _act("judge", noun="row"),
)

# Joining and leaving.

add(
    "the_game",
    """the|this|your !(next|other|last|previous) [<word>] [nomic] game|nomic [of ([<word>] nomic | <capitalised>)]
    | [blitz|<capitalised>] nomic | this one &(under|as)""",
    "this game",
)
add("a_player", "[a|an] [new | <name>] player|voter [entity]", "a new player")
add(
    "in_game",
    """[,] (as <a_player> [in|of <name>] | [for|in|into|of|to|from] <the_game> | to play | [to|from|off] the (roster
    | list of players | player|players [list]))""",
    "as a player",
)
_JOINED = "{game:in_game}* [[once] again | now|too]"
add(
    "act",
    f"""(([re -] register | reregister) [myself] !me | be registered | become|be <a_player> | declare myself [to be]
    <a_player> | announce|declare [that] i am [now] <a_player> | (request | apply for | announce) [my|this] registration
    | am now|hereby <a_player> &(.|$)) {_JOINED}""",
    "register as a player",
    _act("register"),
)
add(
    "act",
    f"""(([re -] join | rejoin) [in|up] | sign [myself] up | enrol|enroll | enter &<the_game> | play &(.|$ | , my|call))
    {_JOINED}""",
    "join the game",
    _act("register", formal=False),
)
add(
    "request",
    f"[please] (consider me (registered | <a_player>) | register me) {_JOINED}",
    "consider me registered",
    _act("register"),
)
add(
    "request",
    f"""[please [,]] (add|enrol|enroll me | sign me up | (deal|count me in !favour | i am in &(.|'!'|$ | , call)))
    {_JOINED}""",
    "count me in",
    _act("register", formal=False),
)
_LEFT = "({game:in_game} | game=(my (place|playerhood | status as a player)))*"
add(
    "act",
    f"""(forfeit | (deregister|unregister | de - register) [myself] [from <capitalised>] | (cease to be | stop being)
    <a_player> | announce my forfeit|forfeiture|deregistration | am no longer <a_player> as of (now | this message))
    {_LEFT}""",
    "cease to be a player",
    _act("forfeit"),
)
add(
    "act",
    f"""(leave|quit|resign|withdraw|retire|exit|concede | drop|bow out
    | tender|announce my resignation|withdrawal|retirement|departure) {_LEFT}""",
    "leave the game",
    _act("forfeit", formal=False),
)
add(
    "request",
    f"[please] (deregister|unregister me | consider me deregistered|forfeited) {_LEFT}",
    "deregister me",
    _act("forfeit"),
)
add(
    "request",
    f"please remove|take|drop|strike me [out] {_LEFT}",
    "please remove me from the game",
    _act("forfeit", formal=False),
)

# Rulings, and what players say about them.

add("heading", "ruling : !<verdict>", "Ruling:", _act("ruling"))
add(
    "heading",
    "((my|official|a | referee 's) ruling [is] : | ruling -) &(!<verdict> <word>)",
    "My ruling: set",
    _act("nearly ruling"),
)
add("act", "rule that", "rule that", _act("nearly ruling"))
add(
    "act",
    """dispute (this|that|the|your reading|receipt|interpretation | this | &(message|'<')) [of] [[my|this|the] message]
    &<boundary>""",
    "dispute this",
    _act("dispute"),
)
