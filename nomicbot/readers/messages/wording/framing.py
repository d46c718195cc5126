"""The words of sentences that govern others. `checks.frames` says how far each reaches."""

from nomicbot.readers.messages.wording.words import Phrase, add

add(
    "unreal",
    "[rough|first|quick] draft|proto|sample|example|hypothetical|mock|tentative|provisional|preliminary|practice [-]",
    "rough draft",
)
add(
    "real",
    "(yet|actually|really|formally|officially|a|an|my|the|actual|real|official|final|formal|extra|additional)*",
    "my real",
)
add("ends", "$ | <mark> | yet|here|now|just|only|below|follows | in this | for|on|in case", "yet")
add(
    "here",
    """((this|here|that|it|below | the following|above | what follows) is|'s|was | these|here|those are | submit the
    following | consider this | <first>) (just|only|merely|still|a|an|my|the)*""",
    "this is only a",
)
_UNREAL = "not t draft proto sample example hypothetical mock tentative provisional preliminary practice"
_DENYING = f"{_UNREAL} yet actually really formally officially a an my the actual real official final formal extra"
DISCLAIMERS = {
    "vote": Phrase(
        "not_votes",
        """not (<real> votes|ballot|voting | [yet] a|an|my <real> vote) <ends> | <here> <unreal> ballot|vote|votes
        <ends> | not count this|these|them | straw poll""",
        "not my real votes",
        needs="votes vote ballot voting count straw",
        after=f"{_DENYING} additional is s",
        also=f"{_UNREAL} poll",
    ),
    "propose": Phrase(
        "not_a_proposal",
        """not <real> (submitting|proposing [this|it|anything] | submitted|proposal|submission) <ends> | <here> <unreal>
        proposal""",
        "not submitting this yet",
        needs="submitting proposing submitted submission proposal",
        after=_DENYING,
        also=_UNREAL,
    ),
    "judge": Phrase(
        "not_a_judgement",
        "(<here> <unreal> judgement|verdict|ruling | not <real> judgement|verdict|judging) <ends>",
        "Proto-judgement",
        needs="judgement judgment verdict ruling judging",
    ),
    "invoke": Phrase(
        "not_a_call",
        "<here> <unreal> (cfj | call for) | not <real> (calling [it|this] | cfj) <ends>",
        "a draft CFJ",
        needs="cfj call calling",
        after=_DENYING,
    ),
    "draft": Phrase(
        "draft",
        """(<here> ([rough|first] draft | proto !- | hypothetical|joke | just|only an example|illustration) | <first>
        not final|official|binding) <ends>""",
        "This is only a draft",
        needs="draft proto hypothetical joke example illustration final official binding",
        after="is s was are this following just only merely still a an my the rough first not",
    ),
}
NO_ACTIONS = Phrase(
    "no_actions",
    """nothing|none in|of (this | the following | what follows) [message|email|mail|post] (is a|an|meant|real
    | counts|should) | contains|take|takes|perform|performs no [game] actions | nothing below|here (counts | is an
    action) | none of (it|that|those|these | the above) (count|counts | (is|are | has been) (cast|official | for real
    | a vote)) | <first> [that|this | the above] is|'s what|how i would|might send|write|post""",
    "nothing here counts",
    needs="nothing none actions send write post",
)
BACKWARD = Phrase("looks_back", "above | that is|'s|was | those|these|this|submitting", "above")
EARNEST = Phrase(
    "earnest",
    "for real | real|actual vote|votes|ballot|one|thing | officially|formally|separately|meanwhile|meantime",
    "for real",
    needs="real actual officially formally separately meanwhile meantime",
)
FUTURE = Phrase("future", "will|before|later|tomorrow|tonight|until|once|when|if|not | to follow|come", "to follow")

add("soon", "(will|might|may | going|plan|planning|intend|about to | before|should i) [<manner>|probably]", "going to")
INDECISION = {
    "propose": Phrase(
        "may_propose",
        """(<soon> | thinking of|about | considering) submit~|propose~ (this|it | the following) !again | <first> how
        about this ? | what i <soon> submit|propose | neither|none|not|nothing <few>
        submitted|submitting|formal|formally|official|officially | just|only (want | looking for | after|for) [<word>]
        reactions|comment|comments|feedback|opinions|discussion | half - baked | straw man
        | strawman|brainstorm~|floating | thinking (aloud | out loud) | trial balloon | idea for a [new] proposal | what
        do you|people|folks [all] think of|about (this | the following)""",
        "thinking of submitting this",
        needs="""submit submitting submitted propose proposing formal formally official officially reactions comment
        comments feedback opinions discussion baked straw strawman brainstorm brainstorming floating thinking balloon
        idea think how""",
    ),
    "invoke": Phrase("may_call", "<soon> call it|this", "might call it", needs="call"),
    "judge": Phrase(
        "may_judge",
        """<soon> (rule|judge|enter|return | post|send|give|deliver a|the|my [<word>] judgement) | i am leaning
        | first|initial thoughts|impressions | nothing final | not convinced yet | need to check""",
        "I'm leaning",
        needs="rule judge judgement judgment leaning thoughts impressions final convinced check",
    ),
    "vote": Phrase(
        "may_vote",
        """real|actual|proper|official ballot|votes (to follow|come | will|tomorrow|later|tonight)
        | first|initial thoughts|impressions [,] <few> will vote""",
        "real ballot tomorrow",
        needs="ballot votes thoughts impressions",
    ),
}

SUPPOSITION = Phrase(
    "supposition",
    """suppose|imagine|pretend|hypothetically|scenario|assume | [let 's|us] say !what | for example|instance | what if
    | picture this|the|it | [purely|just] [as a] thought experiment | (last night 's | my | a) dream : | [last night] i
    (dreamt|dreamed | had a dream) | consider (this|a|an | the following) [<word>]
    scenario|sequence|situation|case|example|scam|puzzle | here is|'s (how (it | the <word>) [would|could] work~|go~
    | the|my|a scam|plan|puzzle) | (i have|see | there are) <number> options|choices (.|:) $ | let me see|check
    if|whether|that i | the scam|plan|trick is|goes|works | it (works | would work|go) like this|so""",
    "consider this scenario",
    needs="""suppose imagine pretend hypothetically scenario assume say example instance what whether let picture
    experiment dream dreamt dreamed consider works work goes scam plan puzzle trick options choices""",
)
WHAT_IF = Phrase(
    "what_if",
    """(would that|this (work|count | be legal) | what (would happen [next] | happens | then) [then] | deal | who wins
    | see the problem | is that really what <word> want) ? | that is|'s the loophole|scam <mark>*""",
    "Would that work?",
    needs="work count legal happen happens then deal wins problem want loophole scam",
)
CONCLUDING = Phrase(
    "concluding",
    """(therefore|thus|hence|accordingly [,] i | i therefore|thus|accordingly) [hereby] judge|find|rule
    | i [<adverb>] submit|offer the following proposal [,] titled|entitled""",
    "Therefore I judge",
)
JUDGING = Phrase("judging", "[so [,]] i [<adverb>] judge|find|rule", "So I judge")

POINTER = Phrase(
    "pointer",
    """here is|are|'s | the following | following votes|ballot | below | like this|so | as follows | my
    guess|prediction|predictions | how i expect|predict | voter|voters|voting ['s] guide""",
    "here is",
    needs="here following below like follows guess prediction predictions how guide",
)
SHOWING = Phrase(
    "showing",
    """say~|write~|type~|send~|post~|read|reads|told|state|states|quote~|instance|evidence|exhibit|excerpt|extract|message
    | email|mail|wording|words|syntax|phrase|sentence~|text|line|lines|form|forms|use|try|suppose|imagine
    | consider|compare
    | options|possibilities|choices|transcript|log|signature|forward~|archive|proto|draft|submitted|proposed|judged
    | original|sample~|example~|input~|output|test~|script|parser|program|topics|subjects|contents|headlines|index|joke
    | poem|song|lyrics|verse|story|dream|dialogue|conversation|exchange|scene|scenario|sequence|steps|recipe
    | instructions | faq|glossary|translation~|minutes|diary|history|went|looked|template|boilerplate|macro|alias""",
    "wrote",
    """like this|so | such as | e . g | from !me <word> | used to | once had | argument|arguments for|against
    | !(here|that|let|it) <word> 's [<word>] vote|votes|ballot|proposal|judgement""",
    "Bob's votes",
)
OTHERS_VOTES = Phrase(
    "others_votes",
    "!(i|my|hereby) <word> [hereby] votes|voted (as follows | thus) | recap",
    "club votes as follows",
    needs="follows thus recap",
)
PASTING = Phrase(
    "pasting",
    """reproduce~|paste~|copied|archive|archives | came across | dug up | for interest|reference|comparison
    | another|other nomic|game""",
    "for reference",
    needs="""reproduce reproduced paste pasted pasting copied archive archives across dug interest reference comparison
    nomic""",
)
CITING = Phrase(
    "citing",
    """reply|write|send|say|type|post|something <few> like this|so <mark>* $ | posted|wrote|sent|said this | syntax
    | magic words | here is|'s (what !i <word> [<word>] posted|wrote|sent|said | <word> 's [<word>] proposal)""",
    "reply with a line like this.",
    needs="like posted wrote sent said syntax magic here",
)
BORROWED = Phrase(
    "borrowed",
    """(this|these | the following | what follows) (is|are|come|comes from [a|an|the] old|another|earlier|archive
    | is|are not mine) | <word> asked me to pass|forward|post|relay|send|repost this|these|on|what
    | (his|hers|eirs|theirs | <word> 's) [,] not mine""",
    "This is from an old",
    needs="old another earlier archive mine asked",
)
OWN_DEEDS = Phrase("own_deeds", "i (hereby|now | need|have to)* do|perform the following :", "I do the following:")
ASKS_IF_RIGHT = Phrase("asks_if_right", "is|would|does|will this | how|what about", "is this")
EVIDENCE = Phrase("evidence", "[caller 's] evidence|references :", "Evidence:")
WHOLE_MESSAGE = Phrase(
    "whole_message", "wrote|writes|sent|posted|message|email|mail|forward~|evidence|transcript", "message"
)
DOING = Phrase(
    "doing",
    """note|notice|vote|votes|voting|ballot|business|action|actions|things|items|hereby|do|goes|go|decided|anyway|so|speaker|therefore
    | record|officially|formally|announce~|judgement|verdict|proposal|proposals|cfj|move|moves|turn|mine""",
    "business",
)
BEFORE_DISPLAY = Phrase("before_display", "with|say~|write~|type|send|post|like|words|reads|reply", "with")
BEFORE_LIST = Phrase("before_list", "is|are|was|were|be|recommend~|suggest~|predict~|finished|went|stood", "recommends")
ASKS_ABOUT = Phrase("asks_about", "this|these|following", "this")
ASKS_TO_WRITE = Phrase("asks_to_write", "write|send|say|type|post (this|these | the following) ? $", "write this?")
RECORD = Phrase(
    "record",
    """(caller|proposer|result|outcome|quorum|ayes|nays) : | called|proposed|submitted by (: | <name> $) | [a|an|the]
    glossary|jargon|abbreviations | proposal|rule|cfj [#] <figure> [/ <figure>] ([,] ('('|by|from) | [:] $)""",
    "Proposed by:",
    needs="""caller called proposed submitted proposer result outcome quorum ayes nays glossary jargon abbreviations
    proposal rule cfj judge judged""",
)
add("judge_field", "(judge|judged : | judged by [:]) [<figure> :] !(me|<verdict>) {capitalised}", "Judge: Alice")
POSTSCRIPT = Phrase("postscript", "p . [p .] s | ps|pps|oh|also", "P.S")

TAKING_BACK = Phrase(
    "taking_back",
    """(actually|no|oh|ok|wait|sorry|oops|er|um|hmm | on second thought|thoughts | <mark>)* ([just|only] kidding|joking
    | jk | j / k | not (really | &'!') <mark>* $ | make that | correction | no <mark>* wait | wait <mark>* no
    | scratch|strike|ignore|disregard|cancel|forget (that | the above) | (never mind | nevermind) <mark>* $ | i take
    that|it back | i mean|meant [to say] (<figure>|for|against|proposal|true|false) | (that was | i am|was) [just|only]
    (a joke | joking|kidding))""",
    "Oops, scratch that",
    needs="""kidding joking jk k not make correction wait scratch strike ignore disregard cancel forget mind nevermind
    back mean meant joke""",
)
DANGLING_CONDITION = Phrase(
    "dangling_condition",
    """<mark>* [(but|and|well | that is) [,]] ((only if | unless|provided|assuming | as|so long as) <few> [.|'!'] $
    | only <condition> | (this|that|these|those|both | all of this|these | the above) [<word> [<word> [<word>]]]
    (conditional|contingent | void if | only count~|apply~|stand~|if) | (except | apart from | other than | not)
    [for|on] <numbered>)""",
    "But only if Bob does.",
    needs="only unless provided assuming long conditional contingent void except apart than not",
)
PREMISE = Phrase("premise", "if|unless|provided|assuming", "if")
ALL_OF_THEM = Phrase("all_of_them", "<mark>* [but|and] (these|those|both|all | the above)", "These")
OTHER_ORDER = Phrase(
    "other_order",
    "reverse|opposite|different|following order | simultaneously | bottom to top",
    "reverse order",
    needs="order simultaneously bottom",
)
ABOUT_ACTIONS = Phrase(
    "about_actions",
    "action|actions|these|following|above|happen|occur | this message | take effect | <first> in|simultaneously",
    "actions",
)
BEFORE_THAT = Phrase(
    "before_that",
    "([but|and] before (that|this | doing so|that|this | [all|any] [of] (that | the above)) | but first) <mark>* i",
    "Before that, I",
    needs="before first",
)
