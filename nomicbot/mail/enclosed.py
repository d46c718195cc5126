"""The banners and header blocks under which clients put an earlier message without quote marks."""

import re

_ORIGINAL = (
    "original message|original mail|original email|reply message|reply separator|forward header|included message"
    "|ursprüngliche nachricht|original-?nachricht|message d['\u2019]origine|message original|mensaje original"
    "|messaggio originale|mensagem original|oorspronkelijk bericht|origineel bericht|ursprungligt meddelande"
    "|originalmeddelande|oprindelig meddelelse|opprinnelig melding|alkuperäinen viesti|wiadomość oryginalna"
    "|oryginalna wiadomość|původní (?:zpráva|e-mail)|eredeti üzenet"
    "|исходное сообщение|原始邮件|邮件原件|元のメッセージ|원본 메시지"
)
_FORWARDED = (
    "forwarded (?:message|mail|by)|weitergeleitete nachricht|message (?:transféré|réexpédié)|mensaje reenviado"
    "|messaggio inoltrato|mensagem encaminhada|doorgestuurd bericht|vidarebefordrat meddelande|videresendt \\w+"
    "|välitetty viesti|wiadomość przekazana|пересылаемое сообщение|пересланное сообщение|转发的?邮件|転送メッセージ"
)
_BANNER = re.compile(
    rf"[-_=*]{{2,}}+ ?(?:(?:begin|start)(?: of)? )?(?:{_ORIGINAL}|{_FORWARDED})"
    r"(?: follows| ?[-_=*]++|:|$| from | .*(?:--|\d$))"
    r"|(?:begin forwarded message|forwarded message|original message(?: follows)?|anfang der weitergeleiteten \S++"
    r"|début du message \w++|inicio del mensaje reenviado|inizio messaggio inoltrato|begin doorgestuurd bericht) ?:?$"
)
_OPENS_PAIR = re.compile(r"-++ ?(?:(?:begin|start)(?: of)? \w++ message|forwarded message(?:$| from ))")
_CLOSES_PAIR = re.compile(r"-++ ?end (?:of )?(?:forwarded|included) message")

_LABELS = {
    "from": "from|von|de|da|van|från|fra|lähettäjä|od|feladó|от|від|kimden|发件人|寄件者|差出人|보낸 사람",
    "date": "sent|date|gesendet|datum|envoyé|enviado|enviado el|enviada|enviada em|fecha|inviato|data|verzonden|skickat"
    "|sendt|dato|lähetetty|wysłano|odesláno|elküldve|отправлено|дата|gönderildi|发送时间|日期|送信日時|보낸 날짜",
    "to": "to|an|à|a|para|pour|aan|till|til|vastaanottaja|do|komu|címzett|кому|kime|收件人|收件者|宛先|받는 사람",
    "cc": "cc|bcc|kopie|copie à|kopia|kopi|dw|копия|抄送",
    "subject": "subject|subj|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|aihe|temat|předmět|tárgy"
    "|тема|konu|主题|主旨|件名|제목",
    "other": "reply-to|message-id|received|return-path|importance|attachments|sent by|in-reply-to|references|sender",
}
_FIELDS = {label: field for field, labels in _LABELS.items() for label in labels.split("|")}
_LONGEST_LABEL = 16
_LONGEST_BLOCK = 14


def is_banner(text: str) -> bool:
    return len(text) < 200 and _BANNER.match(text.lower()) is not None


def opens_pair(text: str) -> bool:
    """It is a banner of a client that also marks the end of the enclosed message."""
    return _OPENS_PAIR.match(text.lower()) is not None


def closes_pair(text: str) -> bool:
    return _CLOSES_PAIR.match(text.lower()) is not None


def field_of(row: str) -> str | None:
    """Which header a row shows, in any of the languages and with or without *bold* marks."""
    label, colon, _ = row.lstrip()[: _LONGEST_LABEL + 2].replace("\uff1a", ":").partition(":")
    return _FIELDS.get(label.strip("* ").lower()) if colon else None


def header_block(rows: list[str], start: int, *, announced: bool) -> int:
    """The row after a block of headers that begins at `start`, or `start` if what is there is not one.

    Less will do if it was `announced` by a banner or a ruled line.
    """
    seen: dict[str, str] = {}
    end = start
    for number, row in enumerate(rows[start : start + _LONGEST_BLOCK], start):
        if field := field_of(row):
            if field in seen and field != "other":
                break
            seen[field], end = row, number + 1
        elif number - end >= 2 or (not row and "subject" in seen and "from" in seen and len(seen) > 3):
            break
    fields = len(seen.keys() - {"other"})
    if "from" in seen:
        # "From: 5 points / To: 3 points" is how some write an amendment.
        enough = fields >= 3 or (fields == 2 and ("@" in seen["from"] or (announced and "to" not in seen)))
    else:
        enough = seen.keys() >= {"to", "cc", "subject"}
    return end if enough else start
