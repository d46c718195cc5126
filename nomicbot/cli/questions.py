"""What `init` asks on a terminal, to fill in nomic.toml."""

import json
import secrets
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

import click
from pydantic import ValidationError

from nomicbot.letter import person
from nomicbot.live.proof.route import known_signer
from nomicbot.live.site import domain_of, plus_address
from nomicbot.settings import Settings, complaint


class Provider(NamedTuple):
    domains: tuple[str, ...]
    imap: str
    smtp: str
    """With {} in place of the login."""
    trusted_host: str | None = None
    oauth: str | None = None


PROVIDERS = {
    "gmail": Provider(("gmail.com", "googlemail.com"), "imap.gmail.com", "smtps://{}@smtp.gmail.com", "mx.google.com"),
    "fastmail": Provider(
        ("fastmail.com", "fastmail.fm"), "imap.fastmail.com", "smtps://{}@smtp.fastmail.com", "messagingengine.com"
    ),
    "outlook": Provider(
        ("outlook.com", "hotmail.com", "live.com"),
        "outlook.office365.com",
        "smtp://{}@smtp-mail.outlook.com:587",
        "outlook.com",
        "microsoft",
    ),
    "microsoft365": Provider(
        (), "outlook.office365.com", "smtp://{}@smtp.office365.com:587", "outlook.com", "microsoft"
    ),
}


def ask_for_settings(speaker: str, list_address: str) -> dict[str, Any]:
    operator = _ask("operator", "Your own address, for alerts")
    return _account(speaker) | _list(speaker, list_address) | {"operator": operator}


def as_toml(settings: dict[str, Any]) -> str:
    """TOML's strings, lists and booleans are JSON's, but for one control character."""
    lines = (f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in settings.items() if value)
    return "".join(lines).replace("\x7f", "\\u007f")


def _account(speaker: str) -> dict[str, Any]:
    name = next((name for name, known in PROVIDERS.items() if domain_of(speaker) in known.domains), None)
    name = name or click.prompt(f"Who hosts {speaker}?", "other", type=click.Choice([*PROVIDERS, "other"]))
    local, _, domain = speaker.rpartition("@")
    login = quote(f"{local.partition('+')[0]}@{domain}", safe="@")
    found: dict[str, Any]
    if provider := PROVIDERS.get(name):
        found = {"imap": f"imaps://{login}@{provider.imap}", "smtp": provider.smtp.format(login)}
        found |= {"trusted_host": provider.trusted_host, "oauth": provider.oauth}
    else:
        found = {"imap": _ask("imap", "Its mailbox", f"imaps://{login}@imap.{domain}")}
        found["smtp"] = _ask("smtp", "Its relay", f"smtps://{login}@smtp.{domain}")
    if found.get("oauth"):
        click.echo("Microsoft takes no password. Register an app in Entra, with public client flows allowed.")
        return found | {"oauth_client_id": _ask("oauth_client_id", "The app's client ID")}
    password = click.prompt("An app password for it" if provider else "Its password", hide_input=True)
    return found | {"imap_password": password, "smtp_password": password}


def _list(speaker: str, list_address: str) -> dict[str, Any]:
    if known_signer(domain_of(list_address)):
        click.echo(f"Subscribe {speaker} to the list, with each post sent singly.")
        return {}
    if click.confirm(f"Is the bot itself to host {list_address}?", default=person(list_address) == person(speaker)):
        members = _ask("members", "The players' addresses, with commas between")
        return {"hosts_list": True, "members": Settings.model_validate({"members": members}).members}
    secret = plus_address(speaker, secrets.token_hex(8))
    click.echo(f"Subscribe {secret} to the list, and keep that address secret.")
    click.echo(f"Subscribe {speaker} too, with delivery off, so that it may post.")
    return {"subscribed_as": secret}


def _ask(setting: str, question: str, default: str | None = None) -> str:
    answer: str = click.prompt(question, default, value_proc=partial(_checked, setting))
    return answer


def _checked(setting: str, text: str) -> str:
    try:
        Settings.model_validate({setting: text})
    except ValidationError as error:
        raise click.UsageError(f"{'Each' if setting == 'members' else 'That'} {complaint(error)}.") from None
    return text.strip()
