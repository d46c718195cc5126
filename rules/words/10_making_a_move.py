"""Rule, Mutable: Making a Move

A player can make a move by an announcement that describes it. E thereby spends the Tiles that it costs, and the Keyword
changes. An attempt that fails costs nothing.
"""

import re
from typing import Any

from nomic import Game, Rule, Signal

rule = Rule()
Facts = dict[str, Any]

# Each family of verbs goes by the name of its first.
FAMILIES = [
    "spend pay use expend burn sacrifice discard",
    "play lay",
    "add insert put place stick slot slip attach affix tack tag pop throw toss chuck bung slap squeeze tuck restore",
    "append",
    "prepend prefix",
    "extend lengthen grow expand stretch finish complete pluralise pluralize",
    "remove delete drop cut strip strike knock chop trim erase lop snip pull pluck excise shorten truncate slice clip"
    " shave prune hack yank",
    "take",
    "move shift slide relocate reposition",
    "swap switch transpose",
    "change turn transform convert set alter update amend modify rearrange reorder reduce shrink attack go"
    " upgrade improve promote morph evolve edit rewrite respell vandalise vandalize",
    "replace",
    "make form spell get produce create build",
]
# These can bring in a result, but "I give Rack 1 to Bob" is no move.
LATER_VERBS = "make give yield leave become obtain"
VERBS = {
    form: family.split()[0]
    for family in [*FAMILIES, LATER_VERBS]
    for verb in family.split()
    for form in (verb, verb + "s", verb.removesuffix("e") + "ing", verb + verb[-1] + "ing")
}
KINDS = {"prepend": "add", "extend": "add", "take": "remove", "swap": "move"}
KINDS |= {kind: kind for kind in ("add", "append", "remove", "move")}
EXAMPLE = 'I spend A and T to make Rack 1 "EAT"'


def settle_kind(said: Facts) -> None:
    """The verbs must agree, but "take" and "extend" give way to one that says more."""
    verbs = said["verbs"]
    kinds = [KINDS[verb] for verb in verbs if verb in KINDS and verb not in ("take", "extend")]
    if not kinds and "change" not in verbs:
        kinds = [KINDS[verb] for verb in verbs if verb in KINDS]
    outcomes = ("make",) if kinds else ("make", "change", "replace")
    results = [word for word, verb in said["words"] if verb in outcomes]
    said["words"] = [word for word, _ in said["words"]]
    if results:
        said.setdefault("new", results[-1])
    # "I play an S" and "I spend J, K and V for a capital F" add a letter without saying so.
    if kinds or ("new" not in said and ("play" in verbs or ("using" in said and "case" in said))):
        said["kind"] = [*kinds, "add"][0]
    if "prepend" in verbs:
        said["spots"] = [*said["spots"], {"index": 1, "from": False}]
    said["swap"] = "swap" in verbs
    said["clash"] = len(set(kinds)) > 1


def settle_tiles(said: Facts) -> None:
    """In "with an S", S is the Tile or else the letter, whichever is not yet known. "It" is the Tile's letter."""
    tiles, using = said.get("tiles"), said.get("using")
    if tiles and using and using["letters"] not in ("", tiles["letters"]):
        said["clash"] |= said.setdefault("letters", using["letters"]) != using["letters"]
    tiles = tiles or using or said.get("offered")
    if tiles is None:
        if said.get("small") and said.get("kind") == "add" and len(said["letters"]) == 1:
            said.setdefault("case", "lowercase")
        return
    said["paid"], said["count"] = tiles["letters"], 0 if "besides" in said else tiles["count"]
    singular = said.get("pronoun") == "it" or said.get("pronoun", "").endswith("letter")
    if "pronoun" in said and said["paid"] and (len(said["paid"]) == 1 or not singular):
        said.setdefault("letters", said["paid"])
    if "in_order" in said and "letters" in said:
        said["ordered"] = True


def description(game: Game, actor: str, sentence: str) -> Facts:
    said: Facts | None = game.value("facts in a sentence", actor=actor, sentence=sentence, verbs=VERBS)
    if said is None:
        game.decline()
    settle_kind(said)
    settle_tiles(said)
    if "mine" in said:
        said["clash"] |= said.setdefault("owner", actor) != actor
    return said


def chosen(game: Game, actor: str, sentence: str) -> Facts:
    """Refuses an attempt at a move that is not one move, and declines talk."""
    said = description(game, actor, sentence)
    aimed = "new" in said or ("kind" in said and (said["verbs"][-1] != "make" or "case" in said))
    direct = sentence.split()[1:2] != ["that"]
    mentioned = direct and re.search(r"(?i)\b(?:racks?|keywords?|tiles?)\b", sentence)
    capitals = direct and re.search(r"\b[A-HJ-Z]\b|[A-Za-z][A-Z]", sentence)
    if not mentioned and re.search(r"\b[A-Z]\d", sentence):
        game.decline()  # "I move to B4" is about a board.
    if said["unread"] or said["clash"] or not aimed:
        spelt = capitals and (said.get("paid") or ("kind" in said and "letters" in said))
        if not (spelt or (aimed and (mentioned or said.get("paid")))):
            game.decline()
        trouble = f'I could not follow "{said["unread"][:60]}"' if said["unread"] else "that is not one whole move"
        game.refuse(f"{trouble}. Give each move a sentence of its own, such as: {EXAMPLE}")

    move: Facts | str | None = game.value("move described", actor=actor, said=said)
    lettered = capitals or ("kind" in said and len(said.get("letters", "")) == 1)
    if not (mentioned or lettered or said.get("paid") or re.search(r"""["']\w+["']|case\b""", sentence)):
        # "I make tea" and "I turn water into wine" are talk, unless the Racks happen to suggest otherwise.
        appending = "append" in said["verbs"]
        if not (isinstance(move, dict) and (appending or "new" in said)):
            game.decline()
        from_and_to = "old" in said or any(word != said.get("new") for word in said["words"])
        if not (appending or from_and_to or sentence.split()[0].lower() in ("make", "spell", "form")):
            game.decline()  # "I go on" and "I get it".
        game.require(appending or from_and_to, "if that is a move, name the Rack or the Tiles")
    if not isinstance(move, dict):
        game.refuse(move or "no rule says which move a description means")
    return move


@rule.define("may move")
def may_move(game: Game) -> bool:
    return True


@rule.action(
    "move",
    "I spend {tiles:word} to make Rack {rack:int} {word:word}",
    "I " + "|".join(" ".join(FAMILIES[:7]).split()) + " {rest:text}",
    "I (give up | " + "|".join(" ".join(FAMILIES[7:]).split()) + ") {rest:text}",
)
def make_move(game: Game, actor: str, **slots: object) -> None:
    move = chosen(game, actor, game.sentence()[2:])
    game.emit(Signal("Tiles lost", {"player": actor, "tiles": move["spent"]}))
    game.set("racks", move["owner"], move["rack"], move["new"])
    made = {name: move[name] for name in ("rack", "owner", "old", "new", "spent")}
    game.emit(Signal("moved", made | {"player": actor}))
    spent, held = ", ".join(move["spent"]), ", ".join(game.value("hand", player=actor) or "")
    game.reply(f'Rack {move["rack"]} goes from "{move["old"]}" to "{move["new"]}", for {spent or "nothing"}.')
    game.reply(f"Your Tiles: {held or 'none'}.")
