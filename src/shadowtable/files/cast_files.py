"""A member of the cast in a note's front matter. Whether players have met them stays with the campaign."""

from collections.abc import Iterable, Mapping
from typing import Any

from shadowtable.engine.actions.forms import MAX_NAME, MAX_TEXT
from shadowtable.engine.model.world import Member, Stance
from shadowtable.runs.for_players import public_title
from shadowtable.runs.links import Index, Link
from shadowtable.runs.names import name_key, one_line
from shadowtable.runs.notes import Kind, Note
from shadowtable.runs.secrets import Sifted

SIDES = {each.value: each for each in Stance} | {"enemy": Stance.FOE, "friend": Stance.ALLY}


def public_name(title: str) -> str:
    return public_title(title)[:MAX_NAME].strip() or "Someone"


def write_member(member: Member, note: Note, scenes: Mapping[str, str], portrait: str) -> dict[str, Any]:
    """`scenes` has the titles of the run's own, by key."""
    properties = {
        "side": member.stance.value,
        "known_as": member.name != note.title and member.name,
        "line": member.line,
        "portrait": portrait,
        "scenes": [title for key, title in scenes.items() if key in member.scenes],
    }
    return {name: value for name, value in properties.items() if value}


def scenes_by_name(run: Iterable[Note]) -> dict[str, str]:
    return {name_key(each.title): each.key for each in run if each.kind is Kind.SCENE}


def read_member(note: Note, scenes: Mapping[str, str], index: Index) -> tuple[Note, Member, list[str]]:
    """Also says what could not be used, which stays among the note's properties."""
    rest, faults = dict(note.data.get("properties", {})), list[str]()

    def stated(name: str, read: Any, wanted: str) -> Any:
        key = next((each for each in rest if each.lower() == name), None)
        if key is None or not rest[key]:
            return None
        if found := read(rest[key]):
            del rest[key]
        else:
            faults.append(f"{note.title}: “{name}” is not {wanted}, and is left out.")
        return found

    def text(name: str, most: int) -> Any:
        def read(value: object) -> object:
            fits = isinstance(value, str) and len(value) <= most and value.isprintable()
            return fits and Sifted(str(value)).public() == value and one_line(str(value))

        return stated(name, read, f"one line of up to {most} characters, without comments or secrets")

    def scene_keys(value: object) -> tuple[str, ...]:
        keys = [
            scenes.get(name_key(_bare(each)), "") for each in (value if isinstance(value, list) else [value])
        ]
        return tuple(keys) if all(keys) else ()

    member = Member(
        text("known_as", MAX_NAME) or public_name(note.title),
        text("line", MAX_TEXT) or "",
        stated("portrait", lambda name: index.picture(Link(_bare(name)), note.run), "one of the pictures")
        or "",
        stated("side", lambda side: SIDES.get(str(side).lower()), "ally, neutral or foe") or Stance.NEUTRAL,
        scenes=stated("scenes", scene_keys, "a list of this run's scenes") or (),
    )
    return note.with_data(properties=rest), member, faults


def _bare(name: object) -> str:
    """Obsidian writes a link in its properties as "[[Title]]"."""
    return str(name).removeprefix("!").removeprefix("[[").removesuffix("]]")
