"""The operator's settings, from nomic.toml and NOMICBOT_<NAME>. The game's own facts are in its database."""

import difflib
import ipaddress
import os
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, ValidationError

from nomicbot import shipped
from nomicbot.errors import NomicError
from nomicbot.times import duration

FILE = "nomic.toml"
_PREFIX = "NOMICBOT_"
_PORTS = {"imap": 143, "imaps": 993, "smtp": 25, "smtps": 465, "lmtp": 24, "http": 80, "https": 443}
_DOMAIN = r"[\w-]+(\.[\w-]+)*"


class Server(NamedTuple):
    """A server's URL, taken apart."""

    scheme: str
    host: str
    port: int
    user: str = ""
    password: SecretStr = SecretStr("")
    path: str = ""
    bearer: Callable[[str | None], str] | None = None
    """For a login by OAuth: it gives an access token, other than the one that it is told has been refused."""

    @property
    def on_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def server(url: str, password: SecretStr | None = None) -> Server:
    """Logins are often addresses and passwords hold anything, so all before the last @ is taken as typed."""
    scheme, _, rest = url.partition("://")
    login, _, place = rest.rpartition("@")
    user, _, typed = login.partition(":")
    parts = urlsplit(f"//{place}")
    if scheme.lower() not in _PORTS or not parts.hostname or re.search(r"\s", parts.netloc):
        raise ValueError("not a server's URL")
    port = _PORTS[scheme.lower()] if parts.port is None else parts.port
    secret = password or SecretStr(unquote(typed))
    return Server(scheme.lower(), parts.hostname, port, unquote(user), secret, unquote(parts.path).strip("/"))


def _url(*schemes: str, example: str, prefix: str = "") -> AfterValidator:
    def check(url: str) -> str:
        try:
            if server(prefix + url).scheme in schemes:
                return url
        except ValueError:
            pass
        raise ValueError(f"should look like {example}")

    return AfterValidator(check)


def _web_address(*names: str, what: str) -> AfterValidator:
    """Secrets travel to it, so it is plain HTTP only on loopback."""

    def check(url: str) -> str:
        with suppress(ValueError):
            if (
                url in names
                or (place := server(url)).scheme == "https"
                or (place.scheme == "http" and place.on_loopback)
            ):
                return url.rstrip("/")
        raise ValueError(f"should be {what}")

    return AfterValidator(check)


def _shaped(pattern: str, what: str, tidy: Callable[[str], str] = str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"should be {what}")
        return tidy(text)

    return AfterValidator(check)


def _seconds(written: object) -> object:
    if not isinstance(written, str) or written.strip().isdecimal():
        return written
    try:
        return duration(written)
    except ValueError:
        raise ValueError('should be a length of time, such as "5 minutes"') from None


def _listed(written: object) -> object:
    return re.findall(r"[^\s,;\"\[\]]+", written) if isinstance(written, str) else written


Address = Annotated[str, _shaped(rf"[^\s@<>,;]+@{_DOMAIN}", "a bare mail address, such as alice@example.org")]
Domain = Annotated[str, _shaped(_DOMAIN, "a host name, such as mail.example.org", str.lower)]
Issuer = Annotated[
    str, _web_address("google", "microsoft", what='"microsoft", "google" or the https:// URL of an issuer')
]
Count = Annotated[int, Field(gt=0)]


class Settings(BaseModel):
    """docs/operators.md describes each setting."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, hide_input_in_errors=True)

    imap: Annotated[str, _url("imap", "imaps", example="imaps://user@host")] | None = Field(default=None, repr=False)
    imap_password: SecretStr | None = None
    smtp: Annotated[str, _url("smtp", "smtps", example="smtps://user@host")] | None = Field(default=None, repr=False)
    smtp_password: SecretStr | None = None
    oauth: Issuer | None = None
    oauth_client_id: str | None = None
    oauth_client_secret: SecretStr | None = None
    listen: Annotated[str, _url("smtp", "lmtp", example="smtp://127.0.0.1:2525")] | None = None
    listen_certificate: Path | None = None
    listen_key: Path | None = None
    web: Annotated[str, _url("http", example="127.0.0.1:8080", prefix="http://")] | None = None
    web_url: Annotated[str, _web_address(what="an address such as https://nomic.example.org")] | None = None
    database: Annotated[str, _shaped(r"[\w+]+://.*", "a URL such as postgresql://user@host/name")] | None = Field(
        default=None, repr=False
    )
    """None is game.sqlite in the game's folder."""

    hosts_list: bool = False
    members: Annotated[tuple[Address, ...], BeforeValidator(_listed)] = ()
    open_list: bool = False

    senders: Literal["verified", "list", "trusted"] = "verified"
    trusted_host: Domain | None = None
    list_signer: Domain | None = None
    list_sealer: Domain | None = None
    personal_addresses: bool = True
    subscribed_as: Address | None = Field(default=None, repr=False)
    date_tolerance: Annotated[int, Field(ge=0), BeforeValidator(_seconds)] = 300

    operator: Address | None = None
    monitor: Annotated[str, _url("http", "https", example="https://host/path")] | None = Field(default=None, repr=False)

    drafter: Annotated[str, _url("http", "https", example="http://127.0.0.1:8080/v1")] | None = Field(
        default=None, repr=False
    )
    drafter_model: str | None = None
    drafter_key: SecretStr | None = None
    drafter_timeout: Annotated[int, Field(gt=0), BeforeValidator(_seconds)] = 90
    drafts_per_day: Count = 5

    max_message_kb: Annotated[int, Field(gt=0, le=10_240)] = 10_240
    max_post_kb: Annotated[int, Field(ge=8)] = 40
    messages_per_hour: Count = 500
    answers_per_hour: Count = 300
    unproved_per_hour: Count = 200
    deliveries_per_day: Count | None = None

    @property
    def sending_budget(self) -> int:
        """A free Gmail account may make 500 deliveries a day. A mail server on this machine has no quota."""
        return self.deliveries_per_day or (10_000 if self.smtp and server(self.smtp).on_loopback else 500)


def load_settings(folder: Path) -> Settings:
    """The environment overrides the file. An empty value is no value."""
    written = _from_file(folder / FILE)
    exported = _from_environment()
    try:
        return Settings.model_validate({name: value for name, value in (written | exported).items() if value != ""})
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        where = f"{_PREFIX}{name.upper()}" if name in exported else f"The setting {name} in {folder / FILE}"
        if fault["type"] == "extra_forbidden":
            hint = f"; did you mean {meant}?" if (meant := _nearest(name, 0.6)) else "."
            raise NomicError(f"{where} is unknown{hint}") from None
        if fault["type"] in ("string_type", "path_type"):
            raise NomicError(f'{where} should be text, in "straight quotes".') from None
        raise NomicError(f"{where} {complaint(error)}.") from None


def complaint(error: ValidationError) -> str:
    """What a setting should be."""
    return error.errors()[0]["msg"].removeprefix("Value error, ").removeprefix("Input ").partition(", unable")[0]


def starter_file() -> str:
    """The commented nomic.toml of a new game."""
    return (shipped.folder("templates") / "live" / FILE).read_text(encoding="utf-8")


def _from_file(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise NomicError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise NomicError(f"{path} is not UTF-8 text; save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise NomicError(
            f'{path} is not valid TOML, with text in "straight quotes" and true or false in lower case: {error}.'
        ) from None


def _from_environment() -> dict[str, object]:
    exported: dict[str, object] = {}
    for variable, value in os.environ.items():
        if not variable.startswith(_PREFIX) or not value.strip():
            continue
        name = variable.removeprefix(_PREFIX).lower()
        if name in Settings.model_fields:
            exported[name] = value.strip()
        # Other programs set such variables too (NOMICBOT_PORT in Kubernetes), so only a near miss is an error.
        elif meant := _nearest(name, 0.8):
            raise NomicError(f"{variable} is not a setting; did you mean {_PREFIX}{meant.upper()}?")
    return exported


def _nearest(name: str, cutoff: float) -> str | None:
    return next(iter(difflib.get_close_matches(name.lower(), list(Settings.model_fields), 1, cutoff)), None)
