"""What must be so before a game can run."""

from collections.abc import Iterator

from nomicbot.letter import person
from nomicbot.live.proof import route
from nomicbot.live.site import Site
from nomicbot.settings import server


def obstacles(site: Site, *, seeded: bool) -> Iterator[str]:
    """Each is a sentence that names the setting that mends it."""
    settings = site.settings
    if seeded:
        yield "This game was founded with --seed, so its draws can be foreseen and it cannot run live."
    if not settings.imap and not settings.listen:
        yield "No mail can reach the Speaker: set imap or listen in nomic.toml."
    if not settings.smtp and settings.senders != "trusted":
        yield "The Speaker cannot send mail: set smtp in nomic.toml."
    if not route.is_provable(site):
        yield "Nothing can prove that mail came through the list: set hosts_list, subscribed_as or list_signer."
    if settings.subscribed_as and settings.subscribed_as.lower() in (site.speaker.lower(), site.list_address):
        yield "The setting subscribed_as must be a secret, and players know that address."
    if settings.hosts_list and not (settings.members or settings.open_list or settings.operator):
        yield "Nobody could join the hosted list: set members, operator or open_list."
    if settings.operator and person(settings.operator) == person(site.list_address) != person(site.speaker):
        yield "Alerts would go to the list: set operator to your own address."
    if settings.imap and not server(settings.imap).user:
        yield "The setting imap needs a login, as in imaps://user@host."
    for name, url, password in (
        ("imap", settings.imap, settings.imap_password),
        ("smtp", settings.smtp, settings.smtp_password),
    ):
        if url and (found := server(url, password)).user and not found.password.get_secret_value():
            yield f"The setting {name} has a login but no password: set {name}_password."
