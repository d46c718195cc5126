"""Throw-away servers on loopback: a small mail exchanger, Dovecot, Postfix, Mailman 3 and PostgreSQL."""

import asyncio
import grp
import imaplib
import os
import pwd
import re
import shutil
import smtplib
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email import message_from_bytes, policy
from email.message import EmailMessage
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from aiosmtpd.controller import Controller

T = TypeVar("T")

DOVECOT = Path("/usr/sbin/dovecot")
POSTFIX = Path("/usr/sbin/postfix")
MAILMAN = Path(os.environ.get("MAILMAN_VENV") or Path(__file__).parents[2] / ".venv" / "mailman") / "bin"
POSTGRES = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)


def free_port() -> int:
    """Below the range of outgoing connections, which could take the port while its server restarts."""
    while True:
        port = 20_000 + int.from_bytes(os.urandom(2)) % 12_000
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def eventually(condition: Callable[[], T | None], seconds: float = 60, pause: float = 0.02) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still not so after {seconds} s")
        time.sleep(pause)
    return result


def answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def scratch() -> Iterator[Path]:
    """Short enough for a Unix socket's path, and open to the users that the servers run as."""
    with tempfile.TemporaryDirectory(prefix="nomic", ignore_cleanup_errors=True) as name:
        Path(name).chmod(0o755)
        yield Path(name)


class Sent:
    def __init__(self, recipient: str, raw: bytes) -> None:
        self.recipient = recipient
        self.raw = raw
        self.at = time.perf_counter()

    @cached_property
    def message(self) -> EmailMessage:
        return message_from_bytes(self.raw, policy=policy.default)

    @property
    def subject(self) -> str:
        return str(self.message["Subject"])

    @property
    def text(self) -> str:
        parts = [part.get_content() for part in self.message.walk() if part.get_content_type() == "text/plain"]
        return " ".join(" ".join(parts).split())


class Exchange:
    """An SMTP server that keeps what it is sent, and passes mail for some addresses on by LMTP."""

    def __init__(self, **options: Any) -> None:
        self.port = free_port()
        self.sent: list[Sent] = []
        self.routes: dict[str, int] = {}
        self.refusals: dict[str, str] = {}
        self._options = options

    def start(self) -> None:
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="mx.example.org", ready_timeout=60, **self._options
        )
        self._controller.start()

    def stop(self) -> None:
        self._controller.stop()

    def __enter__(self) -> "Exchange":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def to(self, address: str) -> list[Sent]:
        return [mail for mail in self.sent if mail.recipient == address]

    async def handle_RCPT(self, server: Any, session: Any, envelope: Any, address: str, options: Any) -> str:
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        for address in envelope.rcpt_tos:
            if port := self.routes.get(re.sub(r"\+(post|mail)-\w+", "", address)):
                await asyncio.to_thread(deliver, port, envelope.mail_from, address, envelope.original_content)
            self.sent.append(Sent(address, envelope.original_content))
        return "250 OK"


def deliver(port: int, sender: str, recipient: str, *messages: bytes) -> None:
    with smtplib.LMTP("127.0.0.1", port, "client.example.org", timeout=60) as client:
        for raw in messages:
            client.sendmail(sender, [recipient], raw)


class Dovecot:
    """Any user can log in with the password "secret", or only by an `issuer`'s token. Plus-tags share a mailbox."""

    def __init__(self, folder: Path, extra: str = "ssl = no", issuer: str | None = None) -> None:
        self.imap, self.lmtp, self.imaps = free_port(), free_port(), free_port()
        self._config = folder / "dovecot.conf"
        login = user = pwd.getpwuid(os.getuid()).pw_name
        group = grp.getgrgid(os.getgid()).gr_name
        (folder / "mail").mkdir()
        if os.getuid() == 0:
            login, user, group = "dovenull", "dovecot", "dovecot"
            shutil.chown(folder / "mail", user, group)
        logins = "passdb {; driver = static; args = password=secret; }"
        if issuer:
            checks = f"introspection_url = {issuer}/introspect; introspection_mode = post; username_attribute = email; "
            (folder / "oauth").write_text(f"{checks}active_attribute = active; active_value = true".replace("; ", "\n"))
            logins = f"auth_mechanisms = xoauth2; passdb {{; driver = oauth2; args = {folder}/oauth; }}"
        self._config.write_text(
            f"""base_dir = {folder}/run; state_dir = {folder}/state; log_path = {folder}/log
            protocols = imap lmtp; listen = 127.0.0.1; auth_failure_delay = 0; first_valid_uid = 1
            mail_location = maildir:{folder}/mail/%u; mail_fsync = never; recipient_delimiter = +
            lmtp_hdr_delivery_address = final; mail_max_userip_connections = 100
            default_login_user = {login}; default_internal_user = {user}; default_internal_group = {group}
            {logins}
            userdb {{; driver = static; args = uid={user} gid={group} home={folder}/mail/%u allow_all_users=yes; }}
            service anvil {{; chroot =; unix_listener anvil-auth-penalty {{; mode = 0; }}; }}
            service imap-login {{; chroot =; inet_listener imap {{; port = {self.imap}; }}
            inet_listener imaps {{; port = {self.imaps}; }}; }}
            service lmtp {{; inet_listener lmtp {{; port = {self.lmtp}; }}; }}
            {extra}
            """.replace("; ", "\n")
        )

    def start(self) -> None:
        self._process = subprocess.Popen([DOVECOT, "-F", "-c", self._config])
        eventually(lambda: answers(self.imap) and answers(self.lmtp))

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait()

    def __enter__(self) -> "Dovecot":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def url(self, user: str) -> str:
        return f"imap://{user}:secret@127.0.0.1:{self.imap}"

    def deliver(self, user: str, *messages: bytes) -> None:
        deliver(self.lmtp, "sender@example.org", user, *messages)

    def append(self, user: str, folder: str, received: int, raw: bytes) -> None:
        with imaplib.IMAP4("127.0.0.1", self.imap) as client:
            client.login(user, "secret")
            client.create(folder)
            client.append(folder, "", imaplib.Time2Internaldate(received), raw)

    def doveadm(self, *arguments: str) -> str:
        return subprocess.check_output(["doveadm", "-c", self._config, *arguments], text=True)


@contextmanager
def postfix(folder: Path, relay: Exchange, settings: str) -> Iterator[int]:
    """The mail server of game.example.org. It gives its port, and passes all other mail to the `relay`."""
    port = free_port()
    for name in ("queue", "etc"):
        (folder / name).mkdir()
    (folder / "etc" / "main.cf").write_text(
        f"compatibility_level = 3.6; queue_directory = {folder}/queue; data_directory = {folder}/data; "
        f"maillog_file = {folder}/log; maillog_file_prefixes = {folder}; inet_interfaces = 127.0.0.1; "
        "inet_protocols = ipv4; myhostname = game.example.org; mydestination = game.example.org; alias_maps =; "
        f"relayhost = [127.0.0.1]:{relay.port}; smtp_dns_support_level = disabled; smtpd_peername_lookup = no; "
        f"local_header_rewrite_clients =; {settings}\n".replace("; ", "\n")
    )
    services = {"cleanup": "n cleanup", "qmgr": "n qmgr", "rewrite": "y trivial-rewrite"}
    services |= dict.fromkeys(("bounce", "defer", "trace"), "y bounce")
    services |= {name: f"y {name}" for name in ("smtp", "lmtp", "proxymap", "error", "anvil", "scache")}
    lines = [f"127.0.0.1:{port} inet n - n - - smtpd", "postlog unix-dgram n - n - 1 postlogd"]
    for name, service in services.items():
        private, program = service.split()
        lines.append(f"{name} unix {private} - n {'1 1' if name == 'qmgr' else '- 0'} {program}")
    (folder / "etc" / "master.cf").write_text("\n".join([*lines, ""]))
    subprocess.run([POSTFIX, "-c", folder / "etc", "start"], check=True)
    try:
        eventually(lambda: answers(port))
        yield port
    finally:
        subprocess.run([POSTFIX, "-c", folder / "etc", "stop"], check=True)


_MAILMANS_DNS = """
from mailman.interfaces.plugin import IPlugin
from zope.interface import implementer

@implementer(IPlugin)
class Plugin:
    resource = None

    def pre_hook(self):
        pass

    def post_hook(self):
        from mailman.handlers import validate_authenticity
        validate_authenticity.dnsfunc = lambda name, **_: "v=DMARC1; p=none" if str(name)[:6] == "_dmarc" else %r
"""

_LISTS = """
import sys
from mailman.core.initialize import initialize
initialize(sys.argv[1])
from mailman.app.lifecycle import create_list
from mailman.config import config
from mailman.interfaces.domain import IDomainManager
from mailman.interfaces.mailinglist import DMARCMitigateAction
from mailman.interfaces.member import DeliveryStatus
from mailman.interfaces.usermanager import IUserManager
from zope.component import getUtility

getUtility(IDomainManager).add("lists.example.org")
people = getUtility(IUserManager)
for name in sys.argv[2:]:
    made = create_list(f"{name}@lists.example.org")
    made.send_welcome_message = False
    # Naming every address spares Mailman its look-ups in the DNS.
    made.dmarc_addresses = ["^.*"]
    made.dmarc_mitigate_action = DMARCMitigateAction[name]
    for local in ("alice", "bob", name, f"{name}+s3cret"):
        address = f"{local}@example.org"
        member = made.subscribe(people.get_address(address) or people.create_address(address))
        if local == name:
            member.preferences.delivery_status = DeliveryStatus.by_user
config.db.commit()
"""


@contextmanager
def mailman(folder: Path, exchange: Exchange, *mitigations: str, arc_key: bytes, dkim_record: bytes) -> Iterator[None]:
    """A list NAME@lists.example.org for each DMARC mitigation, whose Speaker is NAME@example.org. All seal by ARC."""
    (folder / "arc.pem").write_bytes(arc_key)
    (folder / "injected_dns").mkdir()
    (folder / "injected_dns" / "__init__.py").write_text(_MAILMANS_DNS % dkim_record)
    environment = os.environ | {"PYTHONPATH": str(folder)}
    lmtp, config = free_port(), folder / "mailman.cfg"
    unused = "archive bounces command digest nntp rest retry task"
    config.write_text(
        (
            f"[mailman]; layout: here; site_owner: owner@example.org; [paths.here]; var_dir: {folder}/var; "
            f"[mta]; incoming: mailman.mta.null.NullMTA; lmtp_host: 127.0.0.1; lmtp_port: {lmtp}; "
            f"smtp_host: 127.0.0.1; smtp_port: {exchange.port}; "
            "[plugin.dns]; class: injected_dns.Plugin; enabled: yes; component_package: injected_dns; "
            "[ARC]; enabled: yes; authserv_id: lists.example.org; domain: lists.example.org; selector: arc; "
            f"privkey: {folder}/arc.pem; "
            + "".join(f"[runner.{name}]; start: no; " for name in unused.split())
            + "".join(f"[runner.{name}]; sleep_time: 0.05s; " for name in ("in", "pipeline", "out", "virgin"))
        ).replace("; ", "\n")
    )
    subprocess.run([MAILMAN / "python", "-c", _LISTS, config, *mitigations], cwd=folder, env=environment, check=True)
    master = subprocess.Popen([MAILMAN / "master", "-C", config], cwd=folder, env=environment)
    try:
        eventually(lambda: answers(lmtp), 180)
        exchange.routes |= {f"{name}@lists.example.org": lmtp for name in mitigations}
        yield
    finally:
        master.terminate()
        master.wait()


class Postgres:
    def __init__(self, folder: Path) -> None:
        self._port, self._data = free_port(), folder / "data"
        self.url = f"postgresql://nomic@127.0.0.1:{self._port}/postgres"
        self._data.mkdir()
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.getuid() == 0 else None
        if self._user:
            shutil.chown(self._data, self._user)
        self._run("initdb", "--auth=trust", "--username=nomic", "--encoding=UTF8", "--no-sync")

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self._port} -k {self._data} -F"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", str(self._data / "log"))

    def stop(self) -> None:
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def __enter__(self) -> "Postgres":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _run(self, program: str, *arguments: str) -> None:
        command = [f"{POSTGRES}/{program}", "-D", str(self._data), *arguments]
        subprocess.run(command, user=self._user, cwd=self._data, stdout=subprocess.DEVNULL, check=True)
