"""A run as a zip that Obsidian opens. What only the rules can read of a scene is in a JSON file beside it."""

import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic import BaseModel, Field

from shadowtable.campaign import cast, envelope
from shadowtable.campaign.state import State
from shadowtable.engine.actions.stage import MAX_CHARACTERS
from shadowtable.engine.model.maps import Site
from shadowtable.engine.model.world import Encounter
from shadowtable.errors import InputError
from shadowtable.files.cast_files import write_member
from shadowtable.files.characters import as_document, from_document
from shadowtable.files.vaults import BACKDROP, SIDECAR
from shadowtable.rulesets import SYSTEMS
from shadowtable.runs import front_matter
from shadowtable.runs.contents import MOST_ROWS, Contents, Readied
from shadowtable.runs.links import Index, Link, relinked
from shadowtable.runs.names import name_for_a_file
from shadowtable.runs.notes import Kind, Note

FOLDERS = {Kind.RUN: "", Kind.SCENE: "Scenes/", Kind.HANDOUT: "Handouts/", Kind.CAST: "Cast/"}


class _Sidecar(BaseModel):
    opposition: list[dict[str, Any]] = Field([], max_length=MAX_CHARACTERS)
    ground: dict[str, str] = {}
    per_blast: int = Field(2, ge=1, le=MAX_CHARACTERS)
    prepared: list[Readied] = Field([], max_length=MOST_ROWS)
    map: Site | None = None


def write_run(
    state: State,
    notes: Sequence[Note],
    index: Index,
    pictures: Iterable[tuple[str, Callable[[], bytes]]],
    portraits: Mapping[str, str],
    backdrop: Callable[[Site], bytes],
) -> Iterator[bytes]:
    """In pieces. `pictures` has the name of each, and a way to fetch it, and `portraits` their names by key."""
    outlet = _Outlet()
    with ZipFile(outlet, "w", ZIP_DEFLATED) as zipped:
        scenes = {each.key: each.title for each in notes if each.kind is Kind.SCENE}
        order = {key: at for at, key in enumerate(scenes, 1)}
        for note in notes:
            name, properties = name_for_a_file(note.title), _properties(note)
            if note.kind is Kind.SCENE:
                properties["order"] = str(order[note.key])
            if note.key in state.world.cast:
                member = cast.member_of(state.world, note.key)
                properties |= write_member(member, note, scenes, portraits.get(member.portrait, ""))
            if note.kind in (Kind.SCENE, Kind.CAST) and (sidecar := write_sidecar(state, note)):
                properties["prepared"] = f"Shadowtable/{name}.json"
                if sidecar["map"] and (site := state.world.encounters[note.key].site):
                    # An import gives the cast new keys, so here they go by their titles.
                    sidecar["map"]["posts"] = {x.title: site.posts[x.key] for x in notes if x.key in site.posts}
                    if site.pixels:
                        sidecar[BACKDROP] = f"Shadowtable/{name}.map.png"
                        zipped.writestr(sidecar[BACKDROP], backdrop(site), ZIP_STORED)
                zipped.writestr(properties["prepared"], json.dumps(sidecar, indent=1, ensure_ascii=False))
            text = front_matter.joined(properties, _with_file_names(note, index))
            zipped.writestr(f"{FOLDERS.get(note.kind, 'Notes/')}{name}.md", text)
            yield outlet.drained()
        for name, fetch in pictures:
            zipped.writestr(f"Pictures/{name}", fetch(), ZIP_STORED)
            yield outlet.drained()
    yield outlet.drained()


def write_sidecar(state: State, scene: Note) -> dict[str, Any] | None:
    """For one of the cast, their sheet stands in the place of the opposition."""
    encounter = state.world.encounters.get(scene.key) or Encounter(scene.title)
    if scene.kind is Kind.CAST and (sheet := cast.sheet_of(state.world, scene.key)):
        left = state.world.removed[scene.key].clock if scene.key in state.world.removed else state.world.clock
        encounter = Encounter(scene.title, (state.ruleset.cast.packed(state.world, sheet).later_by(-left),))
    sidecar = _Sidecar(
        opposition=[as_document(state, each) | {"stem": each.stem} for each in encounter.npcs],
        ground=dict(encounter.ground),
        per_blast=encounter.per_blast,
        prepared=Contents.of(scene).prepared,
        map=encounter.site,
    )
    if not (sidecar.opposition or sidecar.prepared or sidecar.map):
        return None
    return envelope.labelled(SIDECAR, state.system, **sidecar.model_dump(mode="json"))


def read_site(content: dict[str, Any]) -> Site | None:
    """A map is the same in every system."""
    with envelope.checking("map"):
        return _Sidecar.model_validate({"map": content.get("map")}).map


def read_sidecar(system: str, world: Any, scene: Note, content: dict[str, Any]) -> tuple[Note, Encounter[Any]]:
    """The scene with its prepared things, and its opposition."""
    if (theirs := str(content.get("system"))) != system:
        raise InputError(f"They are for {SYSTEMS.get(theirs, 'another system')}, not for {SYSTEMS[system]}.")
    with envelope.checking(SIDECAR):
        sidecar = _Sidecar.model_validate(content)
    npcs = (
        replace(from_document(system, world, each, npc=True), stem=str(each.get("stem", "")))
        for each in sidecar.opposition
    )
    contents = Contents.of(scene).model_copy(update={"prepared": sidecar.prepared})
    site = sidecar.map
    posted = (
        each if site and each.post and site.layout.holds(each.post) else replace(each, post=None)
        for each in npcs
    )
    return contents.put_in(scene), Encounter(
        scene.title, tuple(posted), sidecar.ground, sidecar.per_blast, site
    )


def _properties(note: Note) -> dict[str, Any]:
    contents = Contents.of(note)
    ours = {
        "kind": note.kind is not Kind.NOTE and note.kind.value,
        "title": note.title,
        "aliases": list(note.aliases),
        "nuyen": contents.nuyen and str(contents.nuyen),
        "loot": [
            {name: str(value) for name, value in each.model_dump(exclude_defaults=True).items()}
            for each in contents.loot
        ],
    }
    return dict(note.data.get("properties", {})) | {name: value for name, value in ours.items() if value}


def _with_file_names(note: Note, index: Index) -> str:
    """Obsidian goes by the names of files. It knows no alias as a target, nor a folder that is no more."""

    def rewrite(link: Link) -> str | None:
        target = index.find(link, note.run)
        if target is None or (name := name_for_a_file(target.name)).casefold() == link.path.casefold():
            return None
        return link.to(name, "" if link.embeds or link.name == name else link.name)

    return relinked(note.text, rewrite)


class _Outlet(io.RawIOBase):
    """A file that cannot seek, so that a zip is written straight through it."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self._pieces.append(bytes(piece))
        return len(piece)

    def drained(self) -> bytes:
        content, self._pieces = b"".join(self._pieces), []
        return content
