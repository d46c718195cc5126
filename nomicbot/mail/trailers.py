"""What phones, mail services and lists add to the end of a message."""

import re

_TAGLINE_OPENINGS = (
    "[Ss]ent (?:from|via|with|using|on)|Get Outlook for|Get BlueMail for|Typed on|Von (?:meinem|Samsung|Outlook)"
    "|Gesendet (?:von|mit|über)|Diese Nachricht wurde von|Envoyé (?:de|depuis|à partir|avec)|Obtenir Outlook"
    "|Télécharge[rz] Outlook|Enviado (?:desde|do|de|a partir|com)|Obtener Outlook|Obter o Outlook"
    "|Inviato (?:da|dal|con)"
    "|Verzonden (?:vanaf|met|vanuit)|Verstuurd vanaf|Skickat från|Sendt fra|Lähetetty|Wysłane z|Odesláno z|Trimis de pe"
    "|Отправлено (?:с|из)|Надіслано з|Στάλθηκε από|Dikirim dari|Outlook für|iPhone'?(?:umdan|から|-omról)|iPadから"  # noqa: RUF001
    "|发自我的|从我的|從我的|나의 "
)
_DEVICE = re.compile(
    r"phone|ipad|ipod|android|samsung|galaxy|blackberry|mobil|móvil|celular|cell|telef|télé|tablet|outlook|mail|pixel"
    r"|nexus|huawei|xperia|windows|kindle|handy|device|gerät|appareil|ios\b|watch|superhuman|palm|nokia|htc|手机"
)
_ANNOUNCING = re.compile(r"\b(?:I|[Vv]ot(?:e|es|ing)|FOR|AGAINST|[Pp]ropos\w++|player)\b")
_FOOTER_OPENINGS = (
    r"You received this message because you|Groups\.io Links:|Links: You receive all|Yahoo!? Groups Links"
    r"|Your use of Yahoo!? Groups|Do [Yy]ou Yahoo!\?|Get Your Private, Free E-?mail|_\._,_\._,_$|__\._,_\.___$"
    r"|Sie erhalten diese Nachricht, weil Sie|Vous recevez ce message,? (?:car|parce)|Has recibido este mensaje porque"
    r"|CONFIDENTIALITY NOTICE|This e-?mail has been (?:checked|scanned) for"
    r"|This (?:e-?mail|message) and any (?:attachments|files).{0,40}(?:confidential|intended)"
)
_LEAVING = r"To (?:unsubscribe|leave this list|be removed|sign off)|Unsubscribe:|Posted by: "
_TRAILER = re.compile(rf"(?P<tagline>{_TAGLINE_OPENINGS})|(?P<footer>{_FOOTER_OPENINGS})|(?P<leaving>{_LEAVING})")
_GLUED = re.compile(r"(?m)^([^>\n]{0,2000}?[\w.!)])((?:Sent (?:from|via) |Get Outlook for )[^\n]{1,80})$")
_LIST_NAME = re.compile(r"(?:\S++ ){1,4}?[Mm]ailing [Ll]ist(?: ++(?:--? ++)?\S++)?")
_RULE = re.compile(r"[-_=*~]{2}[-_=*~ ]*+")
_MAILMAN_RULE = "_" * 47
_LONGEST_FOOTER = 12

opening = _TRAILER.match
"""A quick first test of whether a line is a tagline or starts a footer."""


def unglued(text: str) -> str:
    """Some phones put their tagline straight after the last word."""
    if "Sent " not in text and "Get Outlook" not in text:
        return text
    return _GLUED.sub(lambda row: f"{row[1]}\n{row[2]}" if (it := opening(row[2])) and is_tagline(it) else row[0], text)


def is_rule(text: str) -> bool:
    return _RULE.fullmatch(text) is not None


def is_tagline(found: re.Match[str]) -> bool:
    text = found.string
    if found.lastgroup != "tagline" or len(text) > 120 or _ANNOUNCING.search(text):
        return False
    return _DEVICE.search(text.lower()) is not None


def starts_footer(found: re.Match[str], rows: list[str], number: int) -> bool:
    if found.lastgroup == "leaving":
        return len(rows) - number <= 2 * _LONGEST_FOOTER and _gives_address(rows[number : number + 3])
    return found.lastgroup == "footer"


def rules_off_footer(rows: list[str], number: int, *, closes_passage: bool) -> bool:
    """Whether a ruled line begins Mailman's footer, whose wording a list's owner can change."""
    below = rows[number + 1 : number + 4]
    if below and len(below[0]) < 200 and _LIST_NAME.fullmatch(below[0]):
        return _gives_address(below)
    if rows[number] != _MAILMAN_RULE or closes_passage or len(rows) - number > _LONGEST_FOOTER:
        return False
    rest = rows[number + 1 :]
    return _MAILMAN_RULE not in rest and _gives_address(below) and not _ANNOUNCING.search(" ".join(rest))


def _gives_address(rows: list[str]) -> bool:
    return any("@" in row or "://" in row for row in rows)
