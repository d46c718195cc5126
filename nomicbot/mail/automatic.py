"""Mail that a program wrote, which must neither act nor be answered (RFC 3834)."""

import re

from nomicbot.letter import Inert
from nomicbot.mail.authors import is_from_sympa
from nomicbot.mail.fields import Headers, Mailbox, first
from nomicbot.mail.mime import Part

_RESPONDERS_HEADERS = frozenset({"x-autoreply", "x-autorespond", "x-autoresponder", "x-vacationmessage"})
_DAEMONS = ("mailer-daemon", "mailer_daemon", "mail-daemon", "mmdf")
_NO_PERSON = ("no-reply", "do-not-reply", "donotreply", "post_master")
_ROBOT = re.compile(r"(?:owner-)?(?P<list>.+?)(?:[-+](?:bounces?|request|admin|confirm|help|digest|owner)(?:[-+].*)?)?")
_LIST_SERVERS = ("majordomo", "listserv", "listproc", "mailman", "mailman-owner", "sympa", "noreply")
_DIGEST = re.compile(r"\b(?:digest|abridged summary)\b", re.IGNORECASE)
_HELD = re.compile(r"awaits? moderator|moderator approval|requires approval|being held|pending approval", re.IGNORECASE)
# A person may well write "Out of office next week", so a subject counts only in a responder's own form.
_AWAY = re.compile(
    r"(?:\[[^\]]{1,40}\] ?)?(?:"
    r"(?:automatic reply|automated (?:reply|response)|auto[- ]?(?:reply|response)"
    r"|out of (?:the )?office (?:auto ?)?reply|automatische antwort|abwesenheitsnotiz"
    r"|réponse automatique|respuesta automática|resposta automática"
    r"|risposta automatica|automatisch antwoord|automatiskt? svar|autosvar|automaattinen vastaus"
    r"|odpowiedź automatyczna|automatická odpověď|автоматический ответ|自動応答|自动答复) ?(?::|$)"
    r"|out of (?:the )?office:? re:|auto: .{1,80} is out of the office|away from my mail$|\[auto-?reply\])"
)
_UNDELIVERED = (
    "undeliverable",
    "undelivered",
    "returned mail",
    "delivery status",
    "delivery failure",
    "failure notice",
    "mail could not be delivered",
)


def why_inert(root: Part, headers: Headers, sender: Mailbox | None, subject: str, list_address: str) -> Inert | None:
    local, _, domain = sender.address.lower().rpartition("@") if sender else ("", "", "")
    subject = subject.lower()
    if any(part.content_type == "multipart/digest" for part in (root, *root.children)):
        return "digest"
    is_post = sender and is_from_sympa(sender, headers, list_address)
    if (_is_list_server(local, domain, list_address) and not is_post) or "x-list-administrivia" in headers:
        return "hold notice" if _HELD.search(subject) else "digest" if _DIGEST.search(subject) else "list notice"
    if sender and f"{local}@{domain}" == list_address and "via" not in sender.name and _DIGEST.search(subject):
        return "digest"
    if _is_bounce(root, headers, local, subject):
        return "bounce"
    return "automatic" if local in _NO_PERSON or _is_automatic(headers, subject) else None


def _is_list_server(local: str, domain: str, list_address: str) -> bool:
    name, _, host = list_address.rpartition("@")
    if domain != host or local == name:
        return False
    if local in _LIST_SERVERS:
        return True
    robot = name in local and _ROBOT.fullmatch(local)
    return bool(robot and robot["list"] == name)


def _is_bounce(root: Part, headers: Headers, local: str, subject: str) -> bool:
    if root.content_type == "multipart/report":
        return "disposition-notification" not in first(headers, "content-type").lower()
    return (
        local in _DAEMONS
        or "x-failed-recipients" in headers
        or first(headers, "return-path").lower().strip("<>").partition("@")[0] in _DAEMONS
        or (local in ("postmaster", "") and subject.startswith(_UNDELIVERED))
    )


def _is_automatic(headers: Headers, subject: str) -> bool:
    for value in headers.get("auto-submitted", ()):
        if re.split(r"[;(\s]", value.strip().lower(), maxsplit=1)[0] != "no":
            return True
    return (
        first(headers, "return-path") == "<>"
        or first(headers, "precedence").lower() == "auto_reply"
        or first(headers, "content-type").lower().startswith("multipart/report")
        or not headers.keys().isdisjoint(_RESPONDERS_HEADERS)
        or _AWAY.match(subject) is not None
    )
