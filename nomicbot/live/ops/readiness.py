"""What must be so before a game can run."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from nomicbot.letter import person
from nomicbot.live.oauth.tokens import Tokens
from nomicbot.live.proof import route
from nomicbot.live.site import Site
from nomicbot.settings import server


def obstacles(site: Site, folder: Path, *, seeded: bool) -> Iterator[str]:
    """Each is a sentence that names the setting that mends it."""
    settings = site.settings
    if seeded:
        yield "This game was founded with --seed, so its draws can be foreseen and it cannot run live."
    if not settings.imap and not settings.listen:
        yield "No mail can reach the Speaker: set imap or listen in nomic.toml."
    if not settings.smtp and settings.senders != "trusted":
        yield "The Speaker cannot send mail: set smtp in nomic.toml."
    if not route.is_provable(site):
        ways = "hosts_list, subscribed_as, list_signer or list_sealer"
        yield f"Nothing can prove that mail came through the list: set {ways}."
    if settings.subscribed_as and settings.subscribed_as.lower() in (site.speaker.lower(), site.list_address):
        yield "The setting subscribed_as must be a secret, and players know that address."
    if settings.hosts_list and not (settings.members or settings.open_list or settings.operator):
        yield "Nobody could join the hosted list: set members, operator or open_list."
    if settings.operator and person(settings.operator) == person(site.list_address) != person(site.speaker):
        yield "Alerts would go to the list: set operator to your own address."
    if settings.imap and not server(settings.imap).user:
        yield "The setting imap needs a login, as in imaps://user@host."
    if settings.listen_key and not settings.listen_certificate:
        yield "The setting listen_key needs its certificate: set listen_certificate."
    if settings.oauth:
        if not settings.oauth_client_id:
            yield "OAuth needs an app that you have registered with the provider: set oauth_client_id."
        elif not find_spec("authlib"):
            yield "The setting oauth needs an extra: install nomicbot[oauth]."
        elif not Tokens(folder, settings).is_signed_in():
            yield f"Nobody has signed in to the Speaker's account with these settings: run `nomicbot login {folder}`."
        return
    for name, url, password in (
        ("imap", settings.imap, settings.imap_password),
        ("smtp", settings.smtp, settings.smtp_password),
    ):
        if url and (found := server(url, password)).user and not found.password.get_secret_value():
            yield f"The setting {name} has a login but no password: set {name}_password, or oauth."
