"""Who can be Judge."""

from nomicbot.everyday.clauses import Bench, Restriction
from nomicbot.everyday.drafts import CAN, CANNOT, ONLY, Items, Remark
from nomicbot.everyday.grammar.procedure import JUDGE_A_CASE
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import Among, Extreme, Test, Who, find, negated


def _bench(who: Who, which: str = "all", exception: tuple[Test, ...] = ()) -> Items | None:
    if who.role == "e":
        return None
    if who.role == "some" and who.tests and not who.random:
        # "The Judge must be a player with 5 points" is a qualification, and leaves the draw as it was.
        return (Restriction(JUDGE_A_CASE.name, Who("each", (negated(*who.tests),))),) if which == "all" else None
    others = Who("each" if who.role == "some" else who.role, (*exception, *who.tests))
    return (Bench(others, which),)  # type: ignore[arg-type]


def _from_among(who: Who, which: str) -> Items | None:
    """ "Judges must be chosen from players with 5 points" is a qualification too, and does not let the invoker in."""
    qualifies = who.role == "each" and who.tests and not find(Extreme, who) and not find(Among, who)
    return _bench(Who("some", who.tests) if qualifies else who, which)


g.means("for a case", True, "(of|for|on|in | [to be] selected to judge) <case>")
g.means("which judge", "all", "(the | a | each) judge [<for a case>]", "judges", "a|the|each case|statement 's judge")
g.means("which judge", "first", "(the | a|the|each case|statement 's) first judge [<for a case>]")
g.means(
    "which judge",
    "later",
    "(a|any|each | the) (later|subsequent|replacement|further|new) judge [<for a case>]",
    "later|subsequent judge",
)
g.means("chosen", True, "chosen|selected|picked|drawn")
g.means("from among", True, "from [among]", "among")
g.means("drawn at random from", True, "(randomly <chosen> | <chosen> (at random | randomly)) <from among>")
g.means("drawn from", True, "<drawn at random from>", "<chosen> <from among>")
g.means(
    "clause",
    lambda who: (ONLY, who, CAN, JUDGE_A_CASE),
    "(judges | the|a judge) ([shall|can] (only is <drawn from> | is only <drawn from> | is <drawn from> only | "
    "is chosen|selected|picked|drawn only (from [among] | among))) {who}",
)
g.means(
    "tie break",
    True,
    "(with ties broken | ties (is|being) broken | breaking ties) (at random | randomly)",
    "chosen (at random | randomly) (if there is a tie | among ties | in case of a tie)",
)
g.means(
    "provision",
    _bench,
    "{which:which judge} [shall] [always] is [always] {who} [<tie break>]",
    "{which:which judge} ([always] is [always] <drawn from> | shall [always] is <drawn at random from>) {who} "
    "[<tie break>]",
)
g.means("provision", _from_among, "{which:which judge} shall [always] is <chosen> <from among> {who} [<tie break>]")
g.means(
    "provision",
    _bench,
    "{who:simple who} [shall] (is [always] [selected|chosen as] {which:which judge} | judge each|all case|statement) "
    "[<tie break>]",
)
g.means(
    "provision",
    _bench,
    "when judgement is invoked ({who} (is|become) [selected as] [the] judge | the speaker [shall] select {who} as "
    "[the] judge)",
)
g.means(
    "provision",
    (Remark("Bench"),),
    "(ties is broken | (if there is a tie | in (case | the event) of a tie) "
    "(one [of (em | the tied player)] | the judge) is chosen|selected|picked|drawn) (at random | randomly) "
    "[from|among (em | the tied player)]",
)
g.means(
    "clause",
    lambda who: (who, CANNOT, JUDGE_A_CASE),
    "the speaker (shall|can|does not | never) select|choose|pick|appoint "
    "({who} (as | to be) [a|the] judge | as [a|the] judge {who})",
    "(when selecting|choosing|picking a|the judge | when a|the judge is selected|chosen) {who} is "
    "skipped|excluded|ineligible",
    "{who} is (excluded|exempt|excused from (judging | judge selection | selection as [a] judge | "
    "being [selected|chosen as] [a|the] judge) | (skipped | passed over) "
    "(when a|the judge is selected|chosen | when selecting|choosing a|the judge))",
    "{who} is (never selected|chosen|picked|drawn|appointed [as | to be] [a|the] judge | (ineligible | not eligible) "
    "(as [a] judge | for selection as [a] judge) | never [a|the] judge)",
)
g.means("clause", lambda traits: (ONLY, Who("each", traits), CAN, JUDGE_A_CASE), "(the | a) judge shall {traits}")
g.means("clause", lambda who: (who, CANNOT, JUDGE_A_CASE), "(the | a) judge (can|shall <not> is | is never) {who}")
g.means("modal", CAN, "(is eligible|qualified | qualify) to")
g.means(
    "clause",
    lambda who: (ONLY, who, CAN, JUDGE_A_CASE),
    "only {who} is eligible (as [a] judge | for selection as [a] judge)",
)
g.means(
    "clause",
    lambda traits: (ONLY, Who("each", traits), CAN, JUDGE_A_CASE),
    "judges shall {traits}",
    "to is eligible (to <judging> | as [a] judge) (a player | e) shall {traits}",
)
g.means("judging", lambda faculty: True if faculty == JUDGE_A_CASE else None, "{faculty}")
