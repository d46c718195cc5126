"""From stored announcements to actions, as each one's turn comes. No rule is checked here."""

from collections.abc import Iterator

from nomicbot.meaning.messages import reasons
from nomicbot.meaning.messages.bound import Action, Bound, Docket, Sentence, Unclear
from nomicbot.meaning.messages.resolving import Resolver, UnresolvedError, listed
from nomicbot.meaning.messages.stored import Announcement, Ballot, Declaration, Deed, Numbered, Reading, Verdict

_VERDICTS = ("TRUE", "FALSE", "UNDECIDED", "DISMISSED")
_ANSWERS = {"object to": "object", "withdraw": "withdraw application"}
_SIDES = {"support": "FOR", "object to": "AGAINST"}
_SUGGESTIONS = {
    "register": "I register.",
    "forfeit": "I forfeit.",
    "dispute": "I dispute this.",
    "propose": 'I submit the following proposal, titled "Title": { its text }',
    "ruling": '"Ruling:" at the start of a line, and then the ruling.',
    "invoke": 'I invoke judgement on the statement "the statement".',
}


def bind(reading: Reading, docket: Docket) -> Iterator[Bound]:
    """What the sender does, in the order written. Apply each item before asking for the next."""
    resolver = Resolver(reading, docket)
    judged = False
    handed_on = ""
    for each in reading.announcements:
        if each.said and docket.knows(each.said):
            # One clause can hold several votes, and is still one sentence.
            yield from [] if each.said == handed_on else [Sentence(each.said, each.said_doubt)]
            handed_on = each.said
            continue
        if each.answer and (answers := list(_answers(each, *each.answer, docket))):
            yield from answers
            continue
        match each:
            case Ballot() if each.unread:
                yield from _unread_vote(each, resolver, docket)
            case Ballot():
                yield from _votes(each, resolver, docket)
            case Verdict():
                if not judged:
                    yield from _judgements([one for one in reading.announcements if isinstance(one, Verdict)], docket)
                judged = True
            case Declaration():
                yield from [] if each.unread and not docket.knows(each.text) else [Sentence(each.text, each.doubt)]
            case Deed() if each.tentative and (not docket.is_referee() if each.name == "ruling" else docket.sender()):
                pass  # A player who says "sign me up" or "I rule that..." means something else.
            case Deed() if each.doubt:
                yield _unclear(each, each.doubt)
            case Deed():
                yield Action(each.name, dict(each.arguments), each.text)


def _unclear(deed: Deed, doubt: str) -> Unclear:
    """A suggestion keeps what the sender gave, so that it cannot mean something else."""
    arguments, suggestion = deed.arguments, deed.suggestion or _SUGGESTIONS.get(deed.name)
    if nickname := arguments.get("nickname"):
        suggestion = f'I register as "{nickname}".'
    elif (statement := arguments.get("statement")) and not statement.endswith("?"):
        suggestion = f'I invoke judgement on the statement "{statement}"'
    elif deed.likely and (text := arguments.get("text")):
        titled = f', titled "{arguments["title"]}"' if arguments["title"] else ""
        suggestion = f"I submit the following proposal{titled}: {{ {text if len(text) < 300 else text[:297] + '...'} }}"
    private = deed.likely and deed.name in ("propose", "invoke")
    return Unclear(
        deed.text, doubt, suggestion, deed.likely, [Deed(deed.name, arguments, text=deed.text)] if private else []
    )


def _answers(said: Announcement, verb: str, numbers: list[int], docket: Docket) -> Iterator[Bound]:
    """Those of "I challenge 69 and 75", if it has the number of any open application or ruling."""
    kinds = {number: list(docket.open_under(number)) for number in numbers}
    if not (found := {noun for nouns in kinds.values() for noun in nouns} - {"motion"}):
        return
    for number, nouns in kinds.items():
        if verb != "challenge" and (proposal := docket.proposal(number)) and proposal.status in ("open", "pending"):
            nouns.append("proposal")
        nouns = nouns or sorted(found)
        meant = [
            f"I vote {_SIDES[verb]} {number}." if it == "proposal" and verb in _SIDES else f"I {verb} {it} {number}."
            for it in nouns
        ]
        if said.said_doubt or len(nouns) > 1 or nouns[0] not in found:
            yield Unclear(said.text, said.said_doubt or reasons.WHICH_KIND, " or ".join(meant))
        else:
            yield Action(_ANSWERS.get(verb, verb), {nouns[0]: number}, meant[0].rstrip("."))


def _unread_vote(ballot: Ballot, resolver: Resolver, docket: Docket) -> Iterator[Unclear]:
    if numbers := docket.unvoted(resolver.unanswered(ballot)):
        suggestion = _vote_for(ballot, numbers)
        offer = Ballot(ballot.choice, [Numbered(number) for number in numbers], text=suggestion)
        sided = ballot.choice in ("for", "against")
        reason = ballot.doubt if ballot.doubt and ballot.choice in ("", *docket.choices()) else reasons.NO_ABSTAINING
        yield Unclear(ballot.text, reason, suggestion, likely=sided, offer=[offer] if sided else [], sealed=True)


def _votes(ballot: Ballot, resolver: Resolver, docket: Docket) -> Iterator[Bound]:
    resolver.left_out, resolver.withheld = [], []
    numbers: list[int] = []
    among_numbers = len(ballot.references) > 1 and any(isinstance(each, Numbered) for each in ballot.references)
    for reference in ballot.references:
        try:
            numbers += resolver.numbers([reference])
        except UnresolvedError as fault:
            if fault.near or not ballot.tentative or docket.is_private() or among_numbers:
                yield Unclear(ballot.text, ballot.doubt or fault.reason, _vote_for(ballot, []))
    still_open = (
        [n for n in dict.fromkeys(numbers) if (found := docket.proposal(n)) and found.status == "open"]
        if ballot.tentative or ballot.doubt or ballot.thread
        else numbers
    )
    if ballot.tentative and not still_open:
        return
    if ballot.references and not numbers:
        return
    doubt = None if ballot.sure_in_private and docket.is_private() else ballot.doubt
    doubt = doubt or (None if ballot.choice in (*docket.choices(), "retract") else reasons.NO_ABSTAINING)
    if not doubt and ballot.thread and not resolver.bears_on(ballot.thread, numbers):
        doubt = reasons.OFF_TOPIC
    if doubt:
        likely = (
            (ballot.likely or doubt == reasons.OFF_TOPIC) and ballot.choice in docket.choices() and bool(still_open)
        )
        suggestion = _vote_for(ballot, still_open if likely else numbers)
        offer: list[Announcement] = [Ballot(ballot.choice, [Numbered(n) for n in still_open], text=suggestion)]
        yield Unclear(ballot.text, doubt, suggestion, likely, offer if likely else [])
        return
    left_out, withheld = [number for number in resolver.left_out if number not in resolver.voted], resolver.withheld
    note = f"This leaves out proposal{'s' * (len(left_out) > 1)} {listed(left_out)}." if left_out else None
    for number in dict.fromkeys(numbers):
        if ballot.choice == "retract":
            yield Action("retract", {"proposal": number}, ballot.text, note)
        else:
            yield Action("vote", {"proposal": number, "choice": ballot.choice}, ballot.text, note)
        note = None
    if withheld := [number for number in withheld if not resolver.is_answered_apart(number)]:
        reason = f"the message also speaks of {listed(withheld)}, so that was not counted among the rest"
        yield Unclear(ballot.text, reason, _vote_for(Ballot("", text=ballot.text), withheld))


def _vote_for(ballot: Ballot, numbers: list[int]) -> str:
    """Where the sender's choice or proposal is not known, none is put in eir mouth."""
    named = f"proposal{'s' * (len(numbers) > 1)} {listed(numbers)}" if numbers else "proposal NUMBER"
    if ballot.choice == "retract":
        return f"I retract my vote on {named}."
    if ballot.choice in ("for", "against"):
        return f"I vote {ballot.choice.upper()} {named}."
    return f'"I vote FOR {named}." or "I vote AGAINST {named}."'


def _judgements(verdicts: list[Verdict], docket: Docket) -> Iterator[Bound]:
    """One judgement for each case, however often the reasoning repeats it. A plain "I judge" outweighs a heading."""
    awaiting = docket.open_cases()
    by_case: dict[int | None, list[Verdict]] = {}
    for each in verdicts:
        only = [each.case or (awaiting[0] if len(awaiting) == 1 else None)]
        for case in awaiting if each.every and awaiting else only:
            if not each.tentative or case in awaiting or (case is None and awaiting):
                by_case.setdefault(case, []).append(each)
    for each in verdicts:
        if each.unread and each.case and each.case not in by_case and docket.was_judge(each.case):
            yield Unclear(each.text, reasons.CASE_OVER)
    for case, given in by_case.items():
        given = [each for each in given if not each.unread] or given
        given = [each for each in given if not each.tentative and not each.doubt] or given
        clear = [each for each in given if not each.doubt]
        last = (clear or given)[-1]
        doubt = last.doubt or (reasons.TWO_VERDICTS if len({each.verdict for each in clear}) > 1 else None)
        if case is None or doubt:
            reason = doubt or (reasons.WHICH_CASE if awaiting else reasons.NO_CASE)
            known = last.verdict in _VERDICTS and len({each.verdict for each in given}) == 1
            verdict = last.verdict if known else "TRUE (or FALSE, UNDECIDED or DISMISSED)"
            likely = last.likely and known and case is not None
            yield Unclear(last.text, reason, f"I judge case {case or 'NUMBER'} {verdict}.", likely)
        else:
            yield Action("judge", {"case": case, "verdict": last.verdict}, last.text)
