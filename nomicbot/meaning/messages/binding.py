"""From stored announcements to actions, as each one's turn comes. No rule is checked here."""

from collections.abc import Iterator

from nomicbot.meaning.messages import reasons
from nomicbot.meaning.messages.bound import Action, Bound, Docket, Sentence, Unclear
from nomicbot.meaning.messages.resolving import Resolver, UnresolvedError, listed
from nomicbot.meaning.messages.stored import Ballot, Declaration, Deed, Reading, Verdict

_SUGGESTIONS = {
    "vote": "I vote FOR proposal 1.",
    "register": "I register.",
    "forfeit": "I forfeit.",
    "propose": 'I submit the following proposal, titled "Title": { its text }',
    "ruling": "Ruling: set Alice's points to 7.",
    "invoke": 'I invoke judgement on the statement "the statement".',
}


def bind(reading: Reading, docket: Docket) -> Iterator[Bound]:
    """What the sender does, in the order written. Apply each item before asking for the next."""
    resolver = Resolver(reading, docket)
    judged = False
    for each in reading.announcements:
        match each:
            case Ballot():
                yield from _votes(each, resolver, docket)
            case Verdict():
                if not judged:
                    yield from _judgements([one for one in reading.announcements if isinstance(one, Verdict)], docket)
                judged = True
            case Declaration():
                yield Sentence(each.text, each.doubt)
            case Deed() if each.tentative and (not docket.is_referee() if each.name == "ruling" else docket.sender()):
                pass  # A player who says "sign me up" or "I rule that..." means something else.
            case Deed() if each.doubt:
                yield Unclear(each.text, each.doubt, _SUGGESTIONS.get(each.name))
            case Deed():
                yield Action(each.name, dict(each.arguments), each.text)


def _votes(ballot: Ballot, resolver: Resolver, docket: Docket) -> Iterator[Bound]:
    resolver.left_out, resolver.withheld = [], []
    numbers: list[int] = []
    for reference in ballot.references:
        try:
            numbers += resolver.numbers([reference])
        except UnresolvedError as fault:
            if fault.near or not ballot.tentative:
                yield Unclear(ballot.text, ballot.doubt or fault.reason, _vote_for(ballot, [], docket))
    if ballot.tentative and not any((found := docket.proposal(n)) and found.status == "open" for n in numbers):
        return
    if ballot.references and not numbers:
        return
    doubt = ballot.doubt or (None if ballot.choice in (*docket.choices(), "retract") else reasons.NO_ABSTAINING)
    if not doubt and ballot.thread and not resolver.bears_on(ballot.thread, numbers):
        doubt = reasons.OFF_TOPIC
    if doubt:
        yield Unclear(ballot.text, doubt, _vote_for(ballot, numbers, docket))
        return
    left_out, withheld = resolver.left_out, resolver.withheld
    note = f"This leaves out proposal{'s' * (len(left_out) > 1)} {listed(left_out)}." if left_out else None
    for number in dict.fromkeys(numbers):
        if ballot.choice == "retract":
            yield Action("retract", {"proposal": number}, ballot.text, note)
        else:
            yield Action("vote", {"proposal": number, "choice": ballot.choice}, ballot.text, note)
        note = None
    if withheld:
        reason = f"the message also speaks of {listed(withheld)}, so that was not counted among the rest"
        yield Unclear(ballot.text, reason, _vote_for(ballot, withheld, docket))


def _vote_for(ballot: Ballot, numbers: list[int], docket: Docket) -> str:
    numbers = numbers[:10] or [each.number for each in docket.open_proposals()[:1]] or [1]
    choice = "AGAINST" if ballot.choice == "against" else "FOR"
    return f"I vote {choice} proposal{'s' * (len(numbers) > 1)} {listed(numbers)}."


def _judgements(verdicts: list[Verdict], docket: Docket) -> Iterator[Bound]:
    """One judgement for each case, however often the reasoning repeats it. A plain "I judge" outweighs a heading."""
    awaiting = docket.open_cases()
    by_case: dict[int | None, list[Verdict]] = {}
    for each in verdicts:
        case = each.case or (awaiting[0] if len(awaiting) == 1 else None)
        if not each.tentative or case in awaiting or (case is None and awaiting):
            by_case.setdefault(case, []).append(each)
    for case, given in by_case.items():
        given = [each for each in given if not each.tentative and not each.doubt] or given
        clear = [each for each in given if not each.doubt]
        last = (clear or given)[-1]
        doubt = last.doubt or (reasons.TWO_VERDICTS if len({each.verdict for each in clear}) > 1 else None)
        if case is None or doubt:
            reason = doubt or (reasons.WHICH_CASE if awaiting else reasons.NO_CASE)
            yield Unclear(last.text, reason, f"I judge case {case or (*awaiting, 1)[0]} TRUE.")
        else:
            yield Action("judge", {"case": case, "verdict": last.verdict}, last.text)
