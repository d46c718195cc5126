"""Private answers to private questions."""

from collections.abc import Iterator

from nomicbot.engine import roster
from nomicbot.engine.faults import Declined, Stop
from nomicbot.engine.kernel import Kernel
from nomicbot.meaning.messages.stored import Query
from nomicbot.meaning.phrases import Words, phrase
from nomicbot.reports import by_name, personal
from nomicbot.speaker.mailer import Mailer

MOST_QUERIES = 5
_NUMBERED = ("rule", "proposal", "case", "mechanics", "applications")
_PREFERENCES = ("reminders", "receipts")


def answers(mailer: Mailer, sender: str, queries: list[Query], now: int) -> Iterator[str]:
    store = mailer.store
    asker = roster.at(store.kernel.state, sender)
    for query in queries[:MOST_QUERIES]:
        if query.topic == "other":
            if answer := ask_rules(store.kernel, asker, query.argument, now):
                yield mailer.render("answers/other", now, question=query.argument, answer=answer)
            elif found := by_name.look_up(mailer.view(now).declared, query.argument):
                yield mailer.render("answers/declared", now, question=query.argument, found=found)
        elif query.topic in _PREFERENCES:
            if asker:
                personal.prefer(store, asker, query.topic, query.argument == "on")
            yield mailer.render("answers/preference", now, player=asker, topic=query.topic, choice=query.argument)
        elif query.topic == "rules":
            yield mailer.render("reports/ruleset", now)
        else:
            number = int(query.argument[:15]) if query.topic in _NUMBERED and query.argument.isdecimal() else 0
            own = personal.Personal(mailer.view(now), asker)
            referee = roster.is_referee(store.kernel.state, sender)
            yield mailer.render(f"answers/{query.topic}", now, number=number, own=own, referee=referee)


def ask_rules(kernel: Kernel, asker: str, text: str, now: int) -> str | None:
    words, state = Words(text.rstrip("?")), kernel.state
    for hook in kernel.ruleset.of_kind("query"):
        for pattern in hook.declared.phrases:
            match = phrase(pattern).match(words, lambda name: roster.player(state, roster.named(state, name) or ""))
            if not match or match.doubt:
                continue
            with kernel.dry_run(now):
                try:
                    return str(kernel.call(hook, (asker,), match.slots, asker))
                except Declined:
                    break
                except Stop as stop:
                    return f"Rule {hook.rule} gives no answer: {stop}."
    return None
