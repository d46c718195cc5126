"""What a message says, before the gamestate gives its references a meaning. These records are stored."""

from typing import Any

from msgspec import Struct


class Deed(Struct, tag="deed", omit_defaults=True):
    name: str
    text: str
    arguments: dict[str, Any] = {}


class Statement(Struct, tag="sentence", omit_defaults=True):
    text: str


class Query(Struct, omit_defaults=True):
    """A request that is answered only if the mail is private."""

    topic: str
    argument: str = ""


class Reading(Struct, omit_defaults=True):
    announcements: list[Deed | Statement] = []
    preview: bool = False
    queries: list[Query] = []
    distribution: list[int] = []
