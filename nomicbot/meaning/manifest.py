"""What a rule's mechanics declare. It is stored with the rule, so that looking at a game runs no code."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Phrase = Annotated[str, Meta(min_length=1, max_length=600)]
HookKind = Literal["action", "veto", "on", "define", "contribute", "deadline", "duty", "setting", "query", "report"]


class Declaration(Struct, omit_defaults=True, forbid_unknown_fields=True):
    kind: HookKind
    name: Name
    phrases: Annotated[list[Phrase], Meta(max_length=50)] = []
    clause: int = 0
    private: bool = False
    sealed: bool = False
    anyone: bool = False
    fallback: bool = False
    office: Name = "speaker"


class Manifest(Struct, omit_defaults=True, forbid_unknown_fields=True):
    hooks: Annotated[list[Declaration], Meta(max_length=200)] = []
    figures: Annotated[list[tuple[str, Annotated[int, Meta(ge=0)]]], Meta(max_length=50)] = []
    assets: Annotated[list[tuple[Name, Name]], Meta(max_length=50)] = []
    raises: Annotated[list[Name], Meta(max_length=50)] = []
