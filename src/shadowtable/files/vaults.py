"""Reading a run from Markdown files and pictures: one that we wrote, an Obsidian vault, or any folder."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from shadowtable.campaign import envelope
from shadowtable.campaign.envelope import MEGABYTE
from shadowtable.errors import InputError
from shadowtable.files.bundles import Member
from shadowtable.files.paths import Paths
from shadowtable.files.pictures import ENDINGS, Picture, check_size, read_picture
from shadowtable.runs import front_matter
from shadowtable.runs.contents import Contents
from shadowtable.runs.links import PICTURE, Index, Link, Target, links_in, relinked
from shadowtable.runs.names import MAX_TITLE, Names, name_for_a_file, one_line
from shadowtable.runs.notes import MAX_NOTES, MAX_TEXT, Kind, Note, checked_text

MAX_PROSE = 100 * MEGABYTE
MARKDOWN = re.compile(r"\.(md|markdown)$", re.IGNORECASE)
KINDS = {each.value: each for each in (Kind.RUN, Kind.SCENE, Kind.NOTE, Kind.HANDOUT, Kind.CAST)}
FOLDERS = {"scenes": Kind.SCENE, "handouts": Kind.HANDOUT, "cast": Kind.CAST}
SIDECAR = "scene"
BACKDROP = "picture"  # In a sidecar: the file that has its map's picture.


@dataclass
class Vault:
    notes: list[Note] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    unresolved: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # By a note's key: a scene's opposition and devices, or a sheet, which only their own system can read.
    sidecars: dict[str, dict[str, Any]] = field(default_factory=dict)
    backdrops: dict[str, Member] = field(default_factory=dict)


def read_vault(members: Sequence[Member], run: str, keep: Callable[[Picture], str]) -> Vault:
    """`keep` is given each picture in turn, and says under which name it was kept."""
    texts = [each for each in members if MARKDOWN.search(each.path)]
    if not texts:
        raise InputError("There is no Markdown file in it.")
    if len(texts) > MAX_NOTES or sum(each.size for each in texts) > MAX_PROSE:
        raise InputError(f"A run is at most {MAX_NOTES:,} notes, and {MAX_PROSE // MEGABYTE} MB of text.")
    reader = _Reader(members, run)
    for member in texts:
        with reader.carrying_on():
            reader.note(member)
    for member in (each for each in members if each.path not in reader.used):
        with reader.carrying_on():
            if member.path.lower().endswith(ENDINGS):
                reader.picture(member, keep)
            elif not MARKDOWN.search(member.path):
                raise InputError(f"{member.path} is neither Markdown nor a picture that can be shown.")
    return reader.linked_up()


class _Reader:
    def __init__(self, members: Sequence[Member], run: str) -> None:
        self.vault, self.run, self.used = Vault(), run, set[str]()
        self._members = Paths[Member]()
        for each in members:
            self._members.enter(each.path, each)
        self._notes: list[tuple[float, str, Note]] = []  # Each with its order and its path.
        self._paths = Paths[Target]()
        self._targets: list[Target] = []
        self._titles = Names()
        self._has_own_note = False

    @contextmanager
    def carrying_on(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.vault.warnings.append(f"{error} It is left out.")

    def note(self, member: Member) -> None:
        text, properties = _text(member), dict[str, Any]()
        try:
            properties, text = front_matter.split(text)
        except InputError as error:
            self.vault.warnings.append(f"{member.path}: {error}, and stays in its text.")
        known = {name.lower(): properties.pop(name) for name in list(properties) if name.lower() in _KNOWN}
        stem = one_line(MARKDOWN.sub("", member.name))[:MAX_TITLE]
        title = self._titles.claim(next(iter(_names(known.get("title"))), stem or "Untitled"))
        kind = self._kind(member, known, properties)
        note = Note(run=self.run, kind=kind, title=title, aliases=_names(known.get("aliases")), text=text)
        note = note.with_data(properties=json.loads(json.dumps(properties).replace("\\u0000", "")))
        if kind is Kind.RUN:
            note, self._has_own_note = note.but(key=self.run), True
        if kind is Kind.SCENE:
            note = self._with_contents(member, note, known)
        else:
            rest = {name: known[name] for name in ("nuyen", "loot", "order") if name in known}
            note = note.with_data(properties=note.data.get("properties", {}) | rest)
        if kind in (Kind.SCENE, Kind.CAST) and known.get("prepared"):
            with self.carrying_on():
                self._sidecar(note, member.path, str(known["prepared"]))
        order = str(known.get("order"))
        self._notes.append((int(order) if re.fullmatch("[0-9]{1,6}", order) else 10**6, member.path, note))
        self._enter(MARKDOWN.sub("", member.path), Target(note.key, kind, self.run, title, note.aliases))

    def picture(self, member: Member, keep: Callable[[Picture], str]) -> None:
        check_size(member.path, member.size)
        name = keep(replace(read_picture(member.path, member.read()), name=member.name))
        self.vault.pictures.append(name)
        self._enter(member.path, Target(name, PICTURE, self.run, name))

    def linked_up(self) -> Vault:
        """Here there are no folders, so a link that went by its path is given a name that leads to the same."""
        index, unresolved = Index(self._targets), dict[str, str]()
        for _order, path, note in sorted(self._notes, key=lambda each: each[0]):

            def rewrite(link: Link, path: str = path) -> str | None:
                meant = self._paths.find(link.path, path)
                if meant and meant != index.find(link, self.run):
                    return link.to(name_for_a_file(meant.name))
                return None

            note = note.but(text=relinked(note.text, rewrite))
            self.vault.notes.append(note)
            for link in links_in(note.text):
                if link.remote and link.embeds:
                    self.vault.warnings.append(f"{path}: a picture from {link.target[:80]} will not be loaded.")
                elif link.target and not (link.remote or index.find(link, self.run)):
                    unresolved.setdefault(link.path.casefold(), link.path)
        self.vault.unresolved = list(unresolved.values())
        return self.vault

    def _kind(self, member: Member, known: dict[str, Any], properties: dict[str, Any]) -> Kind:
        stated = str(known.get("kind") or properties.get("type")).lower()
        if "kind" in known and stated not in KINDS:
            properties["kind"] = known["kind"]
        folder = posixpath.basename(posixpath.dirname(member.path)).lower()
        kind = KINDS.get(stated) or FOLDERS.get(folder, Kind.NOTE)
        return Kind.NOTE if kind is Kind.RUN and self._has_own_note else kind

    def _with_contents(self, member: Member, scene: Note, known: dict[str, Any]) -> Note:
        try:
            scene = Contents(**{name: known[name] for name in ("nuyen", "loot") if known.get(name)}).put_in(
                scene
            )
        except ValidationError:
            self.vault.warnings.append(f"{member.path}: its loot is not nuyen, and rows of a name and a price.")
            stated = {name: known[name] for name in ("nuyen", "loot") if name in known}
            scene = scene.with_data(properties=scene.data.get("properties", {}) | stated)
        return scene

    def _sidecar(self, note: Note, path: str, named: str) -> None:
        sidecar = self._members.nearest(named, path)
        if sidecar is None or sidecar.size > envelope.MAX_BYTES:
            what = "sheet" if note.kind is Kind.CAST else "opposition"
            raise InputError(f"{named}, with the {what} of {note.title}, is missing or too large.")
        self.used.add(sidecar.path)
        try:
            self.vault.sidecars[note.key] = envelope.opened(SIDECAR, envelope.parsed(SIDECAR, sidecar.read()))
        except InputError as error:
            raise InputError(f"{sidecar.path}: {error}") from None
        named = str(self.vault.sidecars[note.key].get(BACKDROP))
        if backdrop := self._members.nearest(named, path):
            self.used.add(backdrop.path)
            self.vault.backdrops[note.key] = backdrop

    def _enter(self, path: str, target: Target) -> None:
        self._targets.append(target)
        self._paths.enter(path, target)


_KNOWN = {"title", "aliases", "kind", "order", "nuyen", "loot", "prepared"}


def _text(member: Member) -> str:
    try:
        if member.size <= 4 * MAX_TEXT and len(text := member.read().decode("utf-8-sig")) <= MAX_TEXT:
            if "\0" in text:
                raise UnicodeError
            return checked_text(text)
    except UnicodeError:
        raise InputError(f"{member.path} is not UTF-8 text. Save it as that.") from None
    raise InputError(f"{member.path} is longer than {MAX_TEXT:,} characters.")


def _names(stated: object) -> tuple[str, ...]:
    names = (each for each in (stated if isinstance(stated, list) else [stated]) if isinstance(each, str))
    return tuple(filter(None, (one_line(each.encode(errors="replace").decode())[:MAX_TITLE] for each in names)))
