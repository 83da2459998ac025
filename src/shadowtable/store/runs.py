"""A campaign's runs. Their prose is in its notes, and a scene's opposition is in the game."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from django.conf import settings

from shadowtable.campaign.actions.encounters import check_room, replacing
from shadowtable.campaign.actions.scenes import ending
from shadowtable.campaign.commands import Prepared
from shadowtable.engine.actions.action import Action
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Encounter
from shadowtable.errors import InputError, StaleError
from shadowtable.files.bundles import Member
from shadowtable.files.run_files import read_sidecar, write_run, write_sidecar
from shadowtable.files.vaults import Vault, read_vault
from shadowtable.runs.links import PICTURE, links_in
from shadowtable.runs.names import MAX_TITLE, name_key, one_line
from shadowtable.runs.notes import UNFILED, Kind, Note, free_title
from shadowtable.store import campaigns, models, notes, pictures
from shadowtable.store.locks import taking_turns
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


def note(campaign: Campaign, key: str, *, to_change: bool = False) -> Note:
    if found := notes.find(campaign, key):
        return found
    scenes = unwritten(campaign)
    if found := next((each for each in scenes if each.key == key), None):
        if not to_change:
            return found
        notes.add(campaign, scenes)  # All of them, so that they keep their order.
        return note(campaign, key)
    raise StaleError("There is no such note. It may have been deleted for good.")


def perform(campaign: Campaign, action: Action, key: str = "") -> None:
    campaigns.submit(campaign, GM, key or new_token(), Prepared(action), settings.DICE)


def rename(campaign: Campaign, old: Note, title: str) -> None:
    new, encounter = notes.rename(campaign, old, title), campaigns.load(campaign).world.encounters.get(old.key)
    if encounter and encounter.name != new.title:
        renamed = Encounter(new.title, encounter.npcs, encounter.ground, encounter.per_blast)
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
    for each in (back, *along):
        notes.file_under(campaign, each, each.run if home else UNFILED)
        notes.change(campaign, each, lambda old: old.with_data(**{PUT_AWAY: None, WITH_ITS_RUN: None}))


def exported(campaign: Campaign, run: str) -> Iterator[bytes]:
    """With its own pictures, and any other that its notes show."""
    written, index = notes.read(notes.of(campaign).filter(run=run)), notes.index(campaign)
    taken = {name_key(each.title) for each in written}
    for scene in unwritten(campaign) if run == UNFILED else ():
        written.append(scene.but(title=free_title(scene.title, taken)))
        taken.add(name_key(written[-1].title))
    shown = (index.find(link, run) for each in written for link in links_in(each.text))
    targets = [*filter(None, shown), *(each for each in index.targets if each.run == run)]
    drawn = {each.name: partial(_content, campaign, each.key) for each in targets if each.kind == PICTURE}
    return write_run(campaigns.load(campaign), written, index, drawn.items())


def imported(campaign: Campaign, run: str, title: str, members: Sequence[Member]) -> Vault:
    """As a new run with this key. A file that cannot be read is named, and any other refusal leaves nothing."""
    with taking_turns(f"importing {campaign.id}"):
        if notes.find(campaign, run):
            return Vault()
        try:
            vault = read_vault(members, run, lambda picture: pictures.keep(campaign, picture, run).name)
            encounters = _with_sidecars(campaign, vault)
            own = [] if any(each.key == run for each in vault.notes) else [_own_note(run, title, vault)]
            check_room(campaigns.load(campaign).world, encounters)
            notes.add(campaign, [*vault.notes, *own])
        except Exception:
            pictures.discard(
                campaign, list(pictures.of(campaign).filter(run=run).values_list("key", flat=True))
            )
            raise
        if encounters:
            perform(campaign, replacing("A run's opposition is imported", encounters))
    return vault


def _own_note(run: str, title: str, vault: Vault) -> Note:
    taken = {name_key(each.title) for each in vault.notes}
    title = one_line(title)[: MAX_TITLE - 6] or "Imported notes"
    return Note(key=run, run=run, kind=Kind.RUN, title=f"{title} (run)" if name_key(title) in taken else title)


def _with_sidecars(campaign: Campaign, vault: Vault) -> Mapping[str, Encounter[Any]]:
    state, encounters = campaigns.load(campaign), {}
    for at, scene in enumerate(vault.notes):
        if sidecar := vault.sidecars.get(scene.key):
            try:
                vault.notes[at], encounters[scene.key] = read_sidecar(state.system, state.world, scene, sidecar)
            except InputError as error:
                vault.warnings.append(f"The opposition and devices of {scene.title} are left out. {error}")
    return {key: each for key, each in encounters.items() if each.npcs}


def _content(campaign: Campaign, key: str) -> bytes:
    found = pictures.content(campaign, key)
    return found[1] if found else b""
