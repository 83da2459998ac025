"""A campaign's runs. Their prose is in its notes, and a scene's opposition is in the game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from secrets import token_hex
from typing import Any

from django.conf import settings

from shadowtable.campaign import cast
from shadowtable.campaign.actions import members
from shadowtable.campaign.actions.encounters import check_room, replacing
from shadowtable.campaign.actions.scenes import ending
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.state import State
from shadowtable.engine.actions.action import Action
from shadowtable.engine.model.maps import Site
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Encounter, Member
from shadowtable.errors import InputError, StaleError
from shadowtable.files import bundles
from shadowtable.files.cast_files import public_name, read_member
from shadowtable.files.pictures import free_name
from shadowtable.files.run_files import read_sidecar, read_site, write_run, write_sidecar
from shadowtable.files.tiles import check_size, read_backdrop
from shadowtable.files.vaults import Vault, read_vault
from shadowtable.runs.links import PICTURE, links_in
from shadowtable.runs.names import MAX_TITLE, name_key, one_line
from shadowtable.runs.notes import UNFILED, Kind, Note, free_title
from shadowtable.store import campaigns, models, notes, pictures, tiles
from shadowtable.store.models import Campaign, new_token

# In the data of a note that is in the bin.
PUT_AWAY, WITH_ITS_RUN = "opposition", "with_its_run"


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


def rename(campaign: Campaign, old: Note, title: str) -> None:
    new, encounter = notes.rename(campaign, old, title), campaigns.load(campaign).world.encounters.get(old.key)
    was = campaigns.load(campaign).world.cast.get(old.key)
    # A name that players know already changes only under Line and side.
    if (
        was
        and was.name == public_name(old.title)
        and not (member(campaigns.load(campaign), old).met or was.contact_of)
    ):
        name = public_name(new.title)
        perform(campaign, members.changing(old.key, was, f"{was.name} is now called {name}", name=name))
    if encounter and encounter.name != new.title:
        renamed = replace(encounter, name=new.title)
        perform(campaign, replacing(f"{encounter.name} is now called {new.title}", {old.key: renamed}))


def throw_away(campaign: Campaign, gone: Note) -> None:
    """Into the bin, and a run with all that is in it. A scene takes its opposition along."""
    state = campaigns.load(campaign)
    going = notes.read(notes.of(campaign).filter(run=gone.key)) if gone.kind is Kind.RUN else [gone]
    fought = {each.key: write_sidecar(state, each) for each in going if each.key in state.world.encounters}
    for each in going:
        data = {PUT_AWAY: fought.get(each.key), WITH_ITS_RUN: each.key != gone.key}
        notes.change(campaign, each, lambda old: old.with_data(**data).but(deleted=True))  # noqa: B023
    if state.world.staged and any(each.key == state.world.staged.key for each in going):
        perform(campaign, ending())
    if leaving := [each.key for each in going if each.key in state.world.cast]:
        perform(campaign, members.binning(leaving, binned=True))
    if fought:
        perform(campaign, replacing(f"{gone.title} is deleted", dict.fromkeys(fought)))


def bring_back(campaign: Campaign, back: Note) -> None:
    state, binned = campaigns.load(campaign), notes.read(notes.of(campaign, deleted=True).filter(run=back.run))
    along = [each for each in binned if back.kind is Kind.RUN and each.data.get(WITH_ITS_RUN)]
    home = back.kind is Kind.RUN or notes.of(campaign).filter(key=back.run).exists()
    encounters = {
        each.key: read_sidecar(state.system, state.world, each, each.data[PUT_AWAY])[1]
        for each in (back, *along)
        if PUT_AWAY in each.data and each.key not in state.world.encounters
    }
    if encounters:
        perform(campaign, replacing(f"{back.title} is brought back", encounters))
    if returning := [each.key for each in (back, *along) if each.key in state.world.cast]:
        perform(campaign, members.binning(returning, binned=False))
    unpacked = dict.fromkeys((PUT_AWAY, WITH_ITS_RUN))
    for each in (*along, notes.file_under(campaign, back, back.run if home else UNFILED)):
        notes.change(campaign, each, lambda old: old.with_data(**unpacked).but(deleted=False))


def empty_bin(campaign: Campaign) -> None:
    binned = set(notes.of(campaign, deleted=True).values_list("key", flat=True))
    if gone := binned & campaigns.load(campaign).world.cast.keys():
        perform(campaign, members.forgetting(gone))
    world = campaigns.load(campaign).world
    waiting = (each for kept in world.removed.values() for each in kept.characters)
    sitters = (*world.cast.values(), *world.characters.values(), *waiting)
    notes.empty_bin(campaign, {each.portrait for each in sitters})


def exported(campaign: Campaign, run: str) -> Iterator[bytes]:
    """With its own pictures, and any other that its notes show, and all the cast of its scenes."""
    written, index = notes.read(notes.of(campaign).filter(run=run)), notes.index(campaign)
    taken = {name_key(each.title) for each in written}
    state, loose = campaigns.load(campaign), unwritten(campaign) if run == UNFILED else []
    keys = {each.key for each in (*written, *loose)}
    guests = [key for key, each in state.world.cast.items() if key not in keys and keys & set(each.scenes)]
    for other in (*loose, *notes.read(notes.of(campaign).filter(key__in=guests))):
        written.append(other.but(title=free_title(other.title, taken)))
        taken.add(name_key(written[-1].title))
    shown = (index.find(link, run) for each in written for link in links_in(each.text))
    targets = [*filter(None, shown), *(each for each in index.targets if each.run == run)]
    drawn = {each.name: partial(_content, campaign, each.key) for each in targets if each.kind == PICTURE}
    portraits = {each.key: each.name for each in targets if each.kind == PICTURE}
    sitters = {
        state.world.cast[each.key].portrait: each.title for each in written if each.key in state.world.cast
    }
    for key, kind in (
        pictures.of(campaign).filter(key__in=sitters.keys() - portraits).values_list("key", "format")
    ):
        name = free_name(f"{sitters[key]}.{kind}", set(map(name_key, drawn)))
        portraits[key], drawn[name] = name, partial(_content, campaign, key)
    return write_run(state, written, index, drawn.items(), portraits, partial(tiles.whole, campaign))


def imported(campaign: Campaign, run: str, title: str, files: Sequence[bundles.Member]) -> Vault:
    """As a new run with this key. A file that cannot be read is named, and any other refusal leaves nothing."""
    with tiles.importing(campaign):
        if notes.find(campaign, run):
            return Vault()
        try:
            vault = read_vault(files, run, lambda picture: pictures.keep(campaign, picture, run).name)
            encounters = _with_sidecars(campaign, vault)
            own = [] if any(each.key == run for each in vault.notes) else [_own_note(run, title, vault)]
            joining = _with_cast(campaign, vault)
            sheets = {key: encounters.pop(key).npcs[0] for key in joining if key in encounters}
            check_room(world := campaigns.load(campaign).world, encounters)
            cast.with_members(world, joining)
            notes.add(campaign, [*vault.notes, *own])
        except Exception:
            pictures.discard(
                campaign, list(pictures.of(campaign).filter(run=run).values_list("key", flat=True))
            )
            tiles.discard_strays(campaign)
            raise
        if encounters:
            perform(campaign, replacing("A run's opposition is imported", encounters))
        if joining:
            sheets = {key: each.later_by(world.clock) for key, each in sheets.items()}
            perform(campaign, members.adding(joining, sheets, "A run's cast is imported"))
    return vault


def _with_cast(campaign: Campaign, vault: Vault) -> dict[str, Member]:
    index, joining = notes.index(campaign), dict[str, Member]()
    scenes = [each for each in vault.notes if each.kind is Kind.SCENE]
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
