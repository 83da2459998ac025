"""A campaign's runs. Their prose is in its notes, and a scene's opposition is in the game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from secrets import token_hex
from typing import Any

from django.conf import settings

from shadowtable.campaign import cast
from shadowtable.campaign.actions import members
from shadowtable.campaign.actions.filing import arriving, renaming
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.state import State
from shadowtable.engine.actions.action import Action
from shadowtable.engine.model.maps import Site
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Encounter, Member
from shadowtable.errors import InputError, StaleError
from shadowtable.files import bundles
from shadowtable.files.cast_files import public_name, read_member, scenes_by_name
from shadowtable.files.pictures import claim_name
from shadowtable.files.run_files import read_sidecar, read_site, write_run
from shadowtable.files.tiles import check_size, read_backdrop
from shadowtable.files.vaults import Vault, read_vault
from shadowtable.runs.links import PICTURE, links_in
from shadowtable.runs.names import MAX_TITLE, Names, name_key, one_line
from shadowtable.runs.notes import UNFILED, Kind, Note, checked_title
from shadowtable.store import campaigns, filing, models, notes, pictures, strays, tiles
from shadowtable.store.models import Campaign, new_token
from shadowtable.store.notes import Revision

MOST_REPORTED = 200


def unwritten(campaign: Campaign) -> list[Note]:
    """Saved encounters are scenes too. Each gets a note of its own when it is first changed."""
    encounters = campaigns.load(campaign).world.encounters
    written = set(
        models.Note.objects.filter(campaign=campaign, key__in=list(encounters)).values_list("key", flat=True)
    )
    return [
        Note(key=key, kind=Kind.SCENE, title=each.name)
        for key, each in encounters.items()
        if key not in written
    ]


def unwritten_contacts(campaign: Campaign) -> list[Note]:
    """The party's contacts are of the cast too, and get their notes in the same way."""
    state = campaigns.load(campaign)
    known = cast.contacts(state.ruleset, state.world)
    written = set(
        models.Note.objects.filter(campaign=campaign, key__in=list(known)).values_list("key", flat=True)
    )
    return [
        Note(key=key, kind=Kind.CAST, title=one_line(each.name)[:MAX_TITLE])
        for key, each in known.items()
        if key not in written
    ]


def member(state: State, whose: Note) -> Member:
    if whose.key in state.world.cast:
        return cast.member_of(state.world, whose.key)
    contact = cast.contacts(state.ruleset, state.world).get(whose.key)
    return replace(contact, name=public_name(contact.name)) if contact else Member(public_name(whose.title))


def note(campaign: Campaign, key: str, *, to_change: bool = False) -> Note:
    if found := notes.find(campaign, key):
        return found
    scenes = unwritten(campaign)
    if found := next((each for each in scenes if each.key == key), None):
        if not to_change:
            return found
        notes.add(campaign, scenes)  # All of them, so that they keep their order.
        return note(campaign, key)
    if found := next((each for each in unwritten_contacts(campaign) if each.key == key), None):
        return next(iter(notes.add(campaign, [found])), found) if to_change else found
    raise StaleError("There is no such note. It may have been deleted for good.")


def perform(campaign: Campaign, action: Action, key: str = "") -> None:
    campaigns.submit(campaign, GM, key or new_token(), Prepared(action), settings.DICE)


def rename(campaign: Campaign, note: Note, title: str) -> None:
    """A name that players know already changes only under Line and side."""
    with notes.editing(campaign):
        old, title, revision = notes.current(campaign, note), checked_title(title), Revision(campaign)
        notes.rename(revision, old, title)
        state, name, action = campaigns.load(campaign), public_name(title), None
        was, encounter = state.world.cast.get(old.key), state.world.encounters.get(old.key)
        if was and was.name == public_name(old.title) and not (member(state, old).met or was.contact_of):
            action = members.changing(old.key, was, f"{was.name} is now called {name}", name=name)
        elif encounter and encounter.name != title:
            action = renaming(old.key, title)
        filing.commit(revision, Prepared(action) if action else None)


def add(campaign: Campaign, written: Sequence[Note], action: Action | None, key: str = "") -> None:
    """New notes with their part of the game. An undo of that puts them into the bin."""
    with notes.editing(campaign):
        revision = Revision(campaign)
        if added := tuple(each.key for each in revision.add(written)):
            filing.commit(revision, Prepared(action, filed=added) if action else None, key)


def exported(campaign: Campaign, run: str) -> Iterator[bytes]:
    """With its own pictures, and any other that its notes show, and all the cast of its scenes."""
    written, index = notes.read(notes.of(campaign).filter(run=run)), notes.index(campaign)
    titles = Names(each.title for each in written)
    state, loose = campaigns.load(campaign), unwritten(campaign) if run == UNFILED else []
    keys = {each.key for each in (*written, *loose)}
    guests = [key for key, each in state.world.cast.items() if key not in keys and keys & set(each.scenes)]
    for other in (*loose, *notes.read(notes.of(campaign).filter(key__in=guests))):
        written.append(other.but(title=titles.claim(other.title)))
    shown = (index.find(link, run) for each in written for link in links_in(each.text))
    targets = [*filter(None, shown), *(each for each in index.targets if each.run == run)]
    drawn = {each.name: partial(_content, campaign, each.key) for each in targets if each.kind == PICTURE}
    portraits = {each.key: each.name for each in targets if each.kind == PICTURE}
    sitters = {
        state.world.cast[each.key].portrait: each.title for each in written if each.key in state.world.cast
    }
    names = Names(drawn)
    for key, kind in (
        pictures.of(campaign).filter(key__in=sitters.keys() - portraits).values_list("key", "format")
    ):
        name = claim_name(f"{sitters[key]}.{kind}", names)
        portraits[key], drawn[name] = name, partial(_content, campaign, key)
    return write_run(state, written, index, drawn.items(), portraits, partial(tiles.whole, campaign))


def imported(campaign: Campaign, run: str, title: str, files: Sequence[bundles.Member]) -> None:
    """As a new run with this key. A file that cannot be read is named, and any other refusal leaves nothing."""
    with strays.making_room(campaign):
        if notes.find(campaign, run):
            return
        album = pictures.Album(campaign, run)
        try:
            vault = read_vault(files, run, lambda picture: album.keep(picture).name)
            encounters, joining = _with_sidecars(campaign, vault), _with_cast(campaign, vault)
            own = next((each for each in vault.notes if each.key == run), None) or _own_note(run, title, vault)
            written = {each.key: each for each in vault.notes} | {run: own.with_data(report=_report(vault))}
            action = arriving(f"“{own.title}” is imported", encounters, joining)
            add(campaign, list(written.values()), action if encounters or joining else None)
        except Exception:
            pictures.discard(
                campaign, list(pictures.of(campaign).filter(run=run).values_list("key", flat=True))
            )
            strays.discard(campaign)
            raise


def _report(vault: Vault) -> list[str]:
    lines = [*vault.warnings, *(f"No note or picture is called “{each}”." for each in vault.unresolved)]
    more = [f"And {len(lines) - MOST_REPORTED:,} more."] * (len(lines) > MOST_REPORTED)
    return [each.replace("\0", "") for each in lines[:MOST_REPORTED]] + more


def _with_cast(campaign: Campaign, vault: Vault) -> dict[str, Member]:
    index, joining = notes.index(campaign), dict[str, Member]()
    scenes = scenes_by_name(vault.notes)
    for at, each in enumerate(vault.notes):
        if each.kind is Kind.CAST:
            vault.notes[at], joining[each.key], faults = read_member(each, scenes, index)
            vault.warnings += faults
    return joining


def _own_note(run: str, title: str, vault: Vault) -> Note:
    taken = {name_key(each.title) for each in vault.notes}
    title = one_line(title)[: MAX_TITLE - 6] or "Imported notes"
    return Note(key=run, run=run, kind=Kind.RUN, title=f"{title} (run)" if name_key(title) in taken else title)


def _with_sidecars(campaign: Campaign, vault: Vault) -> dict[str, Encounter[Any]]:
    state, encounters = campaigns.load(campaign), {}
    for at, scene in enumerate(vault.notes):
        if sidecar := vault.sidecars.get(scene.key):
            try:
                vault.notes[at], encounters[scene.key] = read_sidecar(state.system, state.world, scene, sidecar)
            except InputError as error:
                what = "numbers" if scene.kind is Kind.CAST else "opposition and devices"
                vault.warnings.append(f"The {what} of {scene.title} are left out. {error}")
            site = _site(campaign, vault, scene) if scene.kind is Kind.SCENE else None
            encounters[scene.key] = replace(encounters.get(scene.key) or Encounter(scene.title), site=site)
    return {key: each for key, each in encounters.items() if each.npcs or each.site}


def _site(campaign: Campaign, vault: Vault, scene: Note) -> Site | None:
    """Under a new key, so that a run can be imported twice."""
    site, file = None, vault.backdrops.get(scene.key)
    try:
        if found := read_site(vault.sidecars[scene.key]):
            named = ((each.key, found.posts.get(each.title)) for each in vault.notes)
            posts = {key: post for key, post in named if post and found.layout.holds(post)}
            site = replace(found, key=token_hex(6), pixels=None, posts=posts)
            if file:
                check_size(file.path, file.size)
                with tiles.keeping(campaign, site.key, read_backdrop(file.path, file.read())) as pixels:
                    site = replace(site, pixels=pixels)
            elif found.pixels:
                raise InputError("Its file is missing.")
    except InputError as error:
        vault.warnings.append(f"The map{' picture' if site else ''} of {scene.title} is left out. {error}")
    return site


def _content(campaign: Campaign, key: str) -> bytes:
    found = pictures.content(campaign, key)
    return found[1] if found else b""
