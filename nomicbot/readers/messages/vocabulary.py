"""Words that several parts of the grammar share. A word that only one part needs is listed there."""

from nomicbot.readers.messages.patterns import Phrase, either, word_set

PROPOSAL = r"(?:pro?[op]{1,3}s?[aoe]ls?|propo[aelos]{1,3}s?\b|porposal|propositions?|props?\b\.?)"
JUDGEMENT = r"judge?ments?\b"
CASE = rf"(?:case|cfj|call for {JUDGEMENT})"
NUMBER_SIGN = r"(?:\#|no\b\.?|nos\b\.?|numbers?\b)"
DASH = r"[-\u2013\u2014]"

CONDITION = either("""
    if, iff, unless, provided, providing, assuming, so long as, as long as, on (?:the )?condition,
    conditional(?:ly)?, contingent, depending, subject to, in the event, only (?:when|once|after), when(?:ever)?,
    once(?! (?:again|more|and for all)), as soon as, until, otherwise, or else, else, failing that, in exchange,
    in return, except (?:if|when), pending, to the extent,
    should (?!(?:be|have|like|not|say|add)\\b)(?=\\w+ \\w)\\w+,
    on the (?:understanding|proviso|assumption), with the proviso, in case(?! \\#?\\d| number| no\\b| of\\b), supposing,
    barring, dependent on
""")
LATER = either("""
    tomorrow, tonight, later, next (?:week|cycle|round|time|turn|month), eventually, some ?day,
    (?:on|from) (?:mon|tues|wednes|thurs|fri|satur|sun)day, at (?:midnight|noon),
    at the (?:end|start|close) of (?:the |this )?(?:next )?(?:cycle|vot\\w+|game|week|day|period|round),
    (?:effective|as of|starting|with effect)(?! (?:from )?(?:now|immediately|today|this|at once|right)),
    in (?:\\d+|an?|one|two|three) (?:minute|hour|day|cycle|week)s?, retroactively, in advance
""")
AFTERTHOUGHT = either("will, shall, i, we, leave, hope, urge, look, reserve, thank, expect, encourage, invite, promise")
"""After "and", these begin a remark on an announcement, and not more of it."""
PROXY = either("on (?:\\w+'s|his|her|eir|their) behalf, on behalf of, (?:as|by) proxy, acting for")

EXCUSE = either("""
    (?:sorry|apolog\\w+) (?:\\S+ ){1,3}(?:delay|late(?:ness)?), forgot to vote, (?:n't|not) voted yet, better late,
    keep (?:this|it) (?:short|brief), try(?:ing)? (?:this |that |it )?again, re-?sending,
    my (?:\\w+ )?(?:message|e?-?mail|post) (?:bounced|got lost|did(?:n't| not) (?:arrive|(?:go|get) through))
""")
"""Why a message is late, short or sent twice. What follows its colon is in earnest."""

# A lead-in or an adverb that leaves an announcement as it is.
LEAD_IN = either("""
    and, but, so, then, now, also, therefore, thus, hence, accordingly, consequently, anyway, anyhow, however,
    first(?:ly)?, second(?:ly)?, third(?:ly)?, next, last(?:ly)?, finally, meanwhile, additionally, further(?:more)?,
    moreover, ok(?:ay)?, alright, right, well, oh, fine, sure, yeah, sorry, hi, hello, hey, btw, p\\.?p?\\.?s, still,
    nevertheless, nonetheless, regardless, instead, likewise, similarly, obviously, naturally, sadly, reluctantly,
    regretfully, regrettably, unfortunately, separately, again, plus, yet, ergo, overall, today, actually,
    lol, hm+, ugh, meh, sigh, oops, um+, er+, whatever(?=,), what the (?:hell|heck), (?:screw|sod) it, why not(?=,),
    anyways, go on(?= then), very well, all right, tl;dr, fwiw, basically, honestly, happily, herewith, hereby,
    (?:here|there)(?=,? i\\b| ?$)
""")
_NOT_MANNER = either("""
    (?:usual|normal|general|typical|probab|possib|rare|hard|near|bare|scarce|occasional|frequent|regular|most|on|real|
    actual|current|hypothetical|tentative|provisional|conditional|habitual|routine|like|app|rep|supp|re|imp|comp|multip|
    tal|ral|al|f|previous|recent|original|mere|theoretical|potential|consistent|invariab|initial|former|apparent|
    reported|presumab|supposed|part|partial|arguab|ideal|traditional|ordinari)ly,
    (?:kel|sal|mol|emi|bil|hol|pol|li|lil|wal|wil|shel|dol|car|ol|el|bever|kimber|ju|ita|fami|ug|sil|dai|week)ly
""")
MANNER = rf"(?=\w+ly\b)(?!{_NOT_MANNER})\w+"
ADVERB = either(f"""
    hereby, herewith, also, now, then, therefore, thus, hence, too, still, again, instead, further, likewise, first,
    next, so, do(?! (?:so|not|it|that|this|the)\\b), for one, of course, once (?:again|more), {MANNER}
""")

HEDGE = Phrase(
    r"'(?:d|ll)\b|\b"
    + either("would, will, might, may, should, could, said, says?, lean\\w*, probably, maybe, perhaps, either, tempted")
)

# After one of these words, a line break is only wrapping.
CONNECTIVES = word_set("""
    a an the and or but nor if unless that which who when whenever while whether because since as so than then
    of on in to for against with by from at about except through thru until between under per
    i i'm i'd i'll we you he she e they my your his her eir their our is are was were be been am not no
    will would could should might may can shall must do does did have has had hereby also both all each every
    vote votes voted voting cast judge find proposal proposals prop rule rules case cfj number
    say says said write writes wrote think thinks thought like time reason way why how suppose
""")

SIGN_OFF = either("""
    (?:many )?thanks(?: all| again| everyone)?, thank you, cheers, (?:best |kind |warm )?regards, (?:all the )?best,
    best wishes, respectfully(?: submitted)?, yours(?: \\w+)?(?: \\w+)?, sincerely, ta, thx, bye, ciao, love
""")
GREETING = either(
    "hi, hiya, howdy, hello, hey, dear, greetings, good (?:morning|afternoon|evening), speaker, all, folks, everyone"
)
